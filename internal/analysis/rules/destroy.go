package rules

import (
	"slices"

	"github.com/planward/planward/internal/analysis/fate"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/plan"
)

var destroyRule = &Rule{
	ID:       "destroy",
	Severity: report.Medium,
	Summary:  "An object is destroyed",
	Doc: Doc{
		Why: "The plan destroys an object, and no other rule explains it. The finding gives the reason and what " +
			"depends on the object. It is high if the object holds data, if its loss is an outage, or if its type " +
			"is not known, and medium if its configuration can remake it whole. The leftover of a failed " +
			"replacement is low, unless it may hold data. A loss whose own rule is off is reported here too.",
		Example: `resource "aws_sqs_queue" "jobs" {
  for_each = toset(["mail"]) # "billing" was here too
  name     = each.key
}`,
		Remedy: "If the object should go, accept the finding. To keep it, restore its block or key. To stop " +
			"managing it, write a `removed` block with `destroy = false`.",
	},
	Run: func(p *Pass) {
		for c := range p.Causes(fate.PlainDestroy) {
			switch object := c.Objects[0]; {
			case object.Loss == fate.Stranded:
				p.Explain(c, strandedFinding(object))
			case c.Change.Deposed != "":
				p.explainLoss(c, deposedFinding(c.State, c.Change))
			case object.TakenOverBy != nil:
				p.explainLoss(c, withTakeover(p, object, destroyFinding(p, c.State, c.Change)))
			case object.Question != nil:
				p.explainLoss(c, withQuestion(object.Question, destroyFinding(p, c.State, c.Change)))
			default:
				p.explainLoss(c, withLikelySuccessor(p, c.State, c.Change, destroyFinding(p, c.State, c.Change)))
			}
		}
	},
}

func deposedFinding(s *State, c *plan.Change) report.Finding {
	return report.Finding{
		Severity: report.Low,
		Subject:  "deposed " + c.Deposed,
		Cause:    "deposed " + objectCause(s, c),
		Message:  report.Say("An old copy of %s, left over from a replacement that failed, is cleaned up.", c.Addr),
		Advice:   report.Say("Check that nothing still uses the old copy."),
	}
}

// withQuestion asks whether a destroyed object was meant to move, if it may have been.
func withQuestion(q *fate.Question, f report.Finding) report.Finding {
	if len(q.Old)+len(q.New) == 2 {
		f.Advice = report.Say("If it became %s, pair the two or write the `moved` block. %s", q.New[0].Addr, f.Advice)
	}
	return f
}

func destroyFinding(p *Pass, s *State, c *plan.Change) report.Finding {
	why := explainDestroy(p, s, c)
	f := report.Finding{
		Place: why.place, Cause: why.cause,
		Message: report.Say("%s will be destroyed: %s.", c.Addr, why.because),
		Advice:  report.Say("Check that this is intended."),
	}
	if why.keep != nil {
		f.Advice = report.Say("If it should stay, %s.", why.keep)
	}
	switch {
	case f.Cause != "":
	case c.Addr.Module.IsRoot():
		// Roots are often copies of each other, and one removal is made in all.
		f.Cause = string(c.Reason) + " " + c.Addr.Block().String()
	default:
		f.Cause = string(c.Reason) + " " + objectCause(s, c)
	}
	return f
}

// A destroyReason is why an object is destroyed, and the edit that would keep it.
type destroyReason struct {
	because, keep report.Text
	place         report.Place // of that edit, if not the object's own block
	cause         string       // set if it is shared with the objects of other blocks
}

func explainDestroy(p *Pass, s *State, c *plan.Change) destroyReason {
	r := s.Head.Resource(c.Addr.Resource)
	switch call := missingCall(s, c.Addr.Module); {
	case c.Reason == plan.DeleteNoMoveTarget:
		return destroyReason{
			because: report.Say("it is moved there from %s, and nothing declares that address", c.Previous),
			keep:    report.Say("correct the `to` of its `moved` block"),
		}
	case !call.IsRoot():
		return callIsGone(p, s, call)
	case c.Reason == plan.DeleteNoModule:
		return destroyReason{
			because: report.Say("%s is no longer an instance of its module call", c.Addr.Module),
			keep: report.Say("restore that instance in the call's `count` or `for_each`, " +
				"or write a `moved` block to its new key"),
			place: placeOfRepeatedCall(s, c.Addr.Module),
			cause: string(c.Reason) + " " + c.Addr.Module.Block().String(),
		}
	case c.Reason == plan.DeleteNoResourceConfig, c.Reason == "" && s.Block(c.Addr.Resource) == nil:
		return blockIsGone(p, s, c.Addr.Resource)
	case c.Reason == plan.DeleteCountIndex:
		return destroyReason{
			because: report.Say("`count` no longer reaches its index"),
			keep:    report.Say("restore the `count`"),
			place:   placeOfMeta(r, "count"),
		}
	case c.Reason == plan.DeleteEachKey:
		return destroyReason{
			because: report.Say("`for_each` no longer has its key"),
			keep:    report.Say("restore the key, or write a `moved` block to its new key"),
			place:   placeOfMeta(r, "for_each"),
		}
	case c.Reason == plan.DeleteWrongRepetition:
		return destroyReason{
			because: report.Say("its block gained, lost or swapped `count` or `for_each`, which changes its address"),
			keep:    report.Say("write a `moved` block to its new address"),
			place:   placeOfMeta(r, "count", "for_each"),
		}
	case c.Reason == plan.DeleteEnabledFalse:
		return destroyReason{
			because: report.Say("`enabled` is false"),
			keep:    report.Say("make `enabled` true again"),
			place:   placeOfMeta(r, "lifecycle"),
		}
	case c.Reason == "" && p.destroysEverything(s):
		return destroyReason{
			because: report.Say("the plan destroys everything, as one made with `-destroy` does"),
			keep:    report.Say("plan without `-destroy`"),
			cause:   "everything",
		}
	case c.Reason == "":
		return destroyReason{
			because: report.Say("its block is still declared, but no longer yields this instance"),
			keep:    report.Say("restore the `count` or `for_each` of the block, or of a module call around it"),
			place:   placeOfMeta(r, "count", "for_each"),
		}
	}
	return destroyReason{because: report.Say("the plan gives the reason %s", string(c.Reason))}
}

func callIsGone(p *Pass, s *State, call addr.Module) destroyReason {
	why := destroyReason{
		because: report.Say("the call %s is no longer in the configuration", call),
		keep: report.Say("restore the call, " +
			"or keep its objects unmanaged with a `removed` block that says `destroy = false`"),
		cause: call.Block().String(),
	}
	if old := s.Base.At(call); old != nil {
		why.place = shared(p, newDeletionPlaces).of(old.Call.Block)
	}
	return why
}

func blockIsGone(p *Pass, s *State, r addr.Resource) destroyReason {
	why := destroyReason{
		because: report.Say("its block is no longer in the configuration"),
		keep: report.Say("restore the block, " +
			"or keep the object unmanaged with a `removed` block that says `destroy = false`"),
	}
	if old := s.Base.Resource(r); old != nil {
		why.place = shared(p, newDeletionPlaces).of(old.Block)
	} else if s.Head != nil && s.Head.Module(r.Module) == nil {
		why.because = report.Say("the downloaded module no longer declares it")
		why.keep = report.Say("keep the module's former version, " +
			"or write a `moved` block to the address that the new one uses")
	}
	return why
}

// A destroysAll is true for a plan that keeps no managed object.
type destroysAll bool

func (p *Pass) destroysEverything(s *State) bool {
	return bool(perState(p, s, func() destroysAll {
		return destroysAll(!slices.ContainsFunc(s.Plan.Changes, func(c *plan.Change) bool {
			return c.Addr.Mode == addr.Managed && c.Action != plan.Delete
		}))
	}))
}

func placeOfMeta(r *config.Resource, names ...string) report.Place {
	for _, name := range names {
		if r != nil && r.RangeOf(name) != r.DefRange {
			return config.Place(r.RangeOf(name))
		}
	}
	return report.Place{}
}

// placeOfRepeatedCall returns the count or for_each nearest above m.
func placeOfRepeatedCall(s *State, m addr.Module) report.Place {
	for n := s.Head.Nearest(m); n != nil && n.Call != nil; n = n.Parent {
		for _, name := range []string{"count", "for_each"} {
			if a := n.Call.Attr(name); a != nil {
				return config.Place(a.SrcRange)
			}
		}
	}
	return report.Place{}
}

// missingCall returns the outermost call on the way to m that is no longer
// declared, or the root if there is none.
func missingCall(s *State, m addr.Module) addr.Module {
	if m.IsRoot() || s.Head.At(m) != nil {
		return addr.Module{}
	}
	var path addr.Module
	tree := s.Eval.Tree()
	if top := tree.Module(path); s.Head == nil && (top == nil || len(top.Resources)+len(top.Calls) == 0) {
		return path // an outline that is missing looks the same as an empty one
	}
	for _, step := range m.Calls() {
		if holder := tree.Module(path); holder != nil && holder.Call(step.Name) == nil {
			return path.Child(step.Name, addr.Key{})
		}
		path = path.Child(step.Name, step.Key)
	}
	return addr.Module{}
}
