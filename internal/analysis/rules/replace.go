package rules

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/planward/planward/internal/analysis/cause"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/plan"
)

var replaceRule = &Rule{
	ID:       "replace",
	Severity: report.Medium,
	Summary:  "An object is replaced",
	Doc: Doc{
		Why: "The plan destroys an object and creates another in its place. The finding traces the attribute that forces this through locals, variables, modules and other objects to its first cause: " +
			"an edit, a variable's value, a taint, `-replace` or `replace_triggered_by`. An object that is replaced only because another is lost has no finding of its own, and is listed under that one. " +
			"The finding is high if any of them holds data.",
		Example: `resource "aws_db_instance" "main" {
  identifier        = "orders"
  storage_encrypted = true # was false
}`,
		Remedy: "Undo the first cause. If the replacement is intended, save the data beforehand and plan for the time in which the object is missing.",
	},
	Run: func(p *Pass) {
		for _, s := range p.States {
			settleReplacements(p, s)
		}
	},
}

// settleReplacements puts each replacement that is left under the finding of
// the loss that it follows from, or under one of its own.
func settleReplacements(p *Pass, s *State) {
	withData := map[*report.Finding][]addr.Instance{}
	var settle func(c *plan.Change) *report.Finding
	settling := map[*plan.Change]bool{}
	settle = func(c *plan.Change) *report.Finding {
		if s.Owner(c) != nil || !c.Action.Replaces() || settling[c] {
			return s.Owner(c)
		}
		settling[c] = true
		why := p.tracerOf(s).Why(c)
		var owner *report.Finding
		if why.Loss != nil {
			owner = settle(why.Loss)
		}
		if owner == nil {
			return p.ownLoss(s, replaceFinding(s, c, why), c)
		}
		p.Claim(s, owner, c)
		owner.Follows = append(owner.Follows, c.Addr.String())
		owner.Severity = max(owner.Severity, report.Medium)
		owner.Dependents = slices.DeleteFunc(owner.Dependents, func(name string) bool { return name == c.Addr.Resource.String() })
		if p.HoldsData(c.Addr.Type) {
			withData[owner] = append(withData[owner], c.Addr)
		}
		return owner
	}
	for _, c := range s.Plan.Changes {
		if !c.Action.Replaces() || c.Addr.Mode != addr.Managed {
			continue
		}
		// Another rule's finding shows the cause too, unless that rule's point
		// is that the object is held against the wrong configuration.
		if owner := s.Owner(c); owner != nil && owner.Chain == nil && owner.Address == c.Addr.String() &&
			owner.Rule != indexShift.ID && owner.Rule != moveWrongPair.ID {
			owner.Chain = p.tracerOf(s).Why(c).Chain()
		}
		settle(c)
	}
	for owner, lost := range withData {
		owner.Message = report.Say("%s That also replaces %s, with the loss of the data there.", owner.Message, report.List(lost, maxNamed))
		owner.Cause += " with data"
	}
}

// tracerOf returns the tracer of a state, which knows its missed moves.
func (p *Pass) tracerOf(s *State) *cause.Tracer {
	return perState(p, s, func() *cause.Tracer {
		t := cause.New(s.Plan, s.Head, s.Base, s.Eval)
		for _, pair := range s.Match.Pairs {
			t.Pair(pair.Old, pair.New)
		}
		for _, group := range s.Match.Ambiguous {
			for _, created := range group.New {
				t.Pair(group.Old[0], created)
			}
		}
		return t
	})
}

func replaceFinding(s *State, c *plan.Change, why *cause.Cause) report.Finding {
	f := report.Finding{
		Place:   cmp.Or(why.First.Place, s.placeOfArgument(c, c.ReplacePaths)),
		Cause:   fmt.Sprintf("%s, cause %d", s.objectCause(c), why.Kind),
		Chain:   why.Chain(),
		Message: report.Say("%s will be replaced: %s.", c.Addr, s.forcedBy(c)),
		Advice:  report.Say("%s If the replacement is intended, check what depends on the object.", replaceRemedy(why)),
	}
	if why.Kind == cause.Edit {
		f.Cause = fmt.Sprintf("%s:%d", f.File, f.Line)
	}
	switch {
	case !why.Direct():
		f.Message = report.Say("%s The cause: %s %s.", f.Message, why.First.Name, why.First.What)
	case why.Kind == cause.Edit:
		f.Message = report.Say("%s The cause is an edit to its block.", f.Message)
	case why.Kind == cause.Unexplained && s.Base.Resource(c.Addr.Resource) != nil:
		f.Message = report.Say("%s No edit to its block explains that: look for a provider's upgrade, or an earlier change that was never applied.", f.Message)
	}
	return f
}

func replaceRemedy(why *cause.Cause) report.Text {
	switch why.Kind {
	case cause.Edit:
		return report.Say("To keep the object, undo the edit.")
	case cause.Variable:
		return report.Say("To keep the object, give %s the value that it was last applied with.", why.First.Name)
	case cause.Volatile:
		return report.Say("Take the value from a resource such as `time_static`, or list the attribute in `ignore_changes`.")
	case cause.File:
		return report.Say("To keep the object, restore the file.")
	case cause.Lookup:
		return report.Say("To keep the object, pin what %s looks up, or list the attribute in `ignore_changes`.", why.First.Name)
	case cause.Drift:
		return report.Say("To keep the object, make the configuration match it.")
	case cause.Upgrade:
		return report.Say("To keep the object, keep the module's former version, or follow its upgrade guide.")
	case cause.Taint:
		return report.Say("If the object is sound, run `untaint` on it and plan again.")
	case cause.Request:
		return report.Say("To keep the object, plan without `-replace`.")
	case cause.Deferred:
		return report.Say("Apply what %s waits for first, so that it can be read during the plan.", why.First.Name)
	case cause.Trigger:
		return report.Say("To keep the object, undo the change to what `replace_triggered_by` lists.")
	}
	return report.Say("To keep the object, give the forcing attribute its former value.")
}

// forcedBy gives the plan's own reason for a replacement.
func (s *State) forcedBy(c *plan.Change) report.Text {
	switch {
	case c.Reason == plan.ReplaceTainted:
		return report.Say("it is tainted")
	case c.Reason == plan.ReplaceByRequest:
		return report.Say("the plan was made with `-replace`")
	case c.Reason == plan.ReplaceByTriggers:
		return report.Say("something in its `replace_triggered_by` changes")
	case len(c.ReplacePaths) == 1:
		path := c.ReplacePaths[0]
		name, after := cause.PathName(s.Plan, path), c.After().At(path)
		from, ok := s.Plan.Show(c.Addr.Type, path, c.Before().At(path))
		if to, alsoOK := s.Plan.Show(c.Addr.Type, path, after); ok && alsoOK {
			return report.Say("%s cannot change in place from %s to %s", name, from, to)
		}
		if !after.Known() {
			return report.Say("%s is unknown until apply and cannot change in place", name)
		}
		if before := c.Before().At(path); after.Empty() && before.Empty() && (after.Kind() == plan.Null) != (before.Kind() == plan.Null) {
			return report.Say("%s goes between unset and empty, which the provider takes for a change", name)
		}
		return report.Say("%s cannot change in place", name)
	case len(c.ReplacePaths) > 0:
		return report.Say("%s cannot change in place", report.List(s.pathNames(c.ReplacePaths), maxNamed))
	}
	return report.Say("the plan does not say why")
}
