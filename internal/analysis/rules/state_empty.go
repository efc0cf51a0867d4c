package rules

import (
	"slices"

	"github.com/planward/planward/internal/analysis/fate"
	"github.com/planward/planward/internal/analysis/moves"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/eval"
	"github.com/planward/planward/internal/terraform/plan"
)

var stateEmpty = &Rule{
	ID:       "state-empty",
	Severity: report.High,
	Summary:  "The plan was made against an empty state, though the root is not new",
	Doc: Doc{
		Why: "A plan in the wrong workspace, or without its backend, creates everything and destroys nothing, " +
			"whatever the change would do to the real state. New and preview environments start empty too, so the " +
			"finding is high only if the change also renames or removes something. Otherwise it is low.",
		Example:  "terraform plan -out=tfplan # but the objects are in the workspace prod",
		Language: "sh",
		Remedy: "Plan with the root's real backend and workspace. If the environment is really new, accept the " +
			"finding.",
	},
	Run: func(p *Pass) {
		// These causes say why a state is empty, in its own root or in a moved one's.
		explained := map[string]bool{}
		for c := range p.Causes(fate.OtherState) {
			explained[c.State.String()] = true
		}
		for _, s := range p.States {
			if s.Head == nil || s.Base == nil || s.Plan.Errored || explained[s.String()] || !s.IsEmpty() {
				continue
			}
			if f, ok := emptyStateFinding(s); ok {
				p.Report(f)
			}
		}
	},
}

func emptyStateFinding(s *State) (report.Finding, bool) {
	f := report.Finding{
		StateID: s.StateID,
		Advice: report.Say("Plan with the root's real backend and workspace. " +
			"If this environment is new, there is nothing to mend."),
	}
	if left := vacatedAddresses(s); len(left) > 0 {
		f.Cause = "vacated"
		f.Message = report.Say("The plan of %s was made against an empty state, so it does not show what becomes "+
			"of %s, which this change renames or removes.", s.StateID, report.List(left, maxNamed))
		f.Advice = report.Say("Plan with the root's real backend and workspace. If this environment is new, accept " +
			"the finding.")
		return f, true
	}
	i := slices.IndexFunc(s.Plan.Changes, func(c *plan.Change) bool {
		return c.Action == plan.Create && moves.MayDeclare(s.Base, addr.Endpoint{Instance: c.Addr})
	})
	if i < 0 {
		return f, false
	}
	f.Severity, f.Cause = report.Low, "empty"
	f.Message = report.Say("The plan of %s was made against an empty state, though the base commit already declares "+
		"objects such as %s.", s.StateID, s.Plan.Changes[i].Addr)
	return f, true
}

// vacatedAddresses returns the resources, module calls and instances that the
// base commit declares and the head does not. The values are those of the plan,
// so a block that this environment switches off on both sides does not count.
func vacatedAddresses(s *State) []addr.Endpoint {
	var vacated []addr.Endpoint
	before := eval.New(s.Base, s.Plan, s.Workspace)
	compare := func(at addr.Endpoint, was config.Meta, now *config.Meta) (populated bool) {
		old, oldKnown := before.Keys(at.Holder(), was)
		if oldKnown && len(old) == 0 {
			return false
		}
		if now == nil {
			vacated = append(vacated, at)
			return false
		}
		keys, known := s.Eval.Keys(at.Holder(), *now)
		switch {
		case (was.ForEach == nil) != (now.ForEach == nil), at.IsModule() && was.Repeated() != now.Repeated():
			vacated = append(vacated, at)
		case oldKnown && known && was.Repeated() && now.Repeated():
			lasting := make(map[addr.Key]bool, len(keys))
			for _, key := range keys {
				lasting[key] = true
			}
			if slices.ContainsFunc(old, func(key addr.Key) bool { return !lasting[key] }) {
				vacated = append(vacated, at) // its keys may be secret, so they are not named
			}
		case known && len(keys) == 0 && !was.Repeated():
			vacated = append(vacated, at)
		}
		return true
	}
	var walk func(was *config.Node)
	walk = func(was *config.Node) {
		m := s.Head.Module(was.Path)
		if was.Module == nil || m == nil || m.Partial {
			return
		}
		for _, r := range was.Module.Resources {
			if r.Addr.Mode != addr.Managed {
				continue
			}
			at, now := addr.Endpoint{Instance: r.Addr.Instance(addr.Key{})}.In(was.Path), m.Resource(r.Addr)
			if now == nil {
				compare(at, r.Meta, nil)
			} else {
				compare(at, r.Meta, &now.Meta)
			}
		}
		for _, child := range was.Children {
			var meta *config.Meta
			if now := m.Call(child.Call.Name); now != nil {
				meta = &now.Meta
			}
			if compare(addr.ModuleEndpoint(child.Path), child.Call.Meta, meta) {
				walk(child)
			}
		}
	}
	walk(s.Base.Root)
	return vacated
}
