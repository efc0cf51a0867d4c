package rules

import (
	"github.com/planward/planward/internal/analysis/fate"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/config"
)

var planIncomplete = &Rule{
	ID:       "plan-incomplete",
	Severity: report.High,
	Summary:  "The plan failed, only refreshes or destroys, leaves objects out, or holds an unknown action",
	Doc: Doc{
		Why: "A plan that fails is often saved all the same, with what it had found by then. One made with `-target` " +
			"or `-exclude` leaves objects out, and one made with `-refresh-only` leaves out all. Each may hide a " +
			"destroy, and so may an action that is newer than planward.\n\n" +
			"A plan made with `-destroy` shows nothing of the change, unless that deletes the root. Where " +
			"`prevent_destroy` stopped the plan, the finding names that guard.",
		Example:  "terraform plan -target=module.network -out=tfplan",
		Language: "sh",
		Remedy: "Mend the error in the plan's log, or plan without `-target`, `-exclude`, `-refresh-only` and " +
			"`-destroy`. For an unknown action, upgrade planward.",
	},
	Run: func(p *Pass) {
		stopped := map[*State]bool{}
		for c := range p.Causes(fate.GuardStopped) {
			stopped[c.State] = true
			p.Explain(c, stoppedPlanFinding(c.State))
		}
		for _, s := range p.States {
			switch _, guarded := unplannedGuard(s); {
			case stopped[s]:
			case s.RefreshOnly() && !guarded:
				p.Report(report.Finding{
					StateID: s.StateID, Cause: "partial",
					Message: report.Say("The plan says nothing of any object, as one made with `-refresh-only` does. " +
						"So it does not show what this change does."),
					Advice: report.Say("Plan the whole root, without `-refresh-only`, `-target` or `-exclude`."),
				})
			case s.DestroyOnly():
				p.Report(report.Finding{
					StateID: s.StateID, Cause: "destroy only",
					Message: report.Say("The plan destroys objects that the configuration keeps, as one made with " +
						"`-destroy` does. So it does not show what this change does."),
					Advice: report.Say("Plan without `-destroy`. To retire the root, delete its blocks or its folder."),
				})
			case s.Plan.Errored || s.Plan.Partial():
				reportCutShort(p, s)
			}
		}
		for c := range p.Causes(fate.UnknownAction) {
			p.Explain(c, report.Finding{
				Cause: "unknown action",
				Message: report.Say("The plan does something to %s that this release of planward does not know, so "+
					"that was not reviewed.", c.Change.Addr),
				Advice: report.Say("Read that part of the plan yourself, and upgrade planward."),
			})
		}
	},
}

func reportCutShort(p *Pass, s *State) {
	f := report.Finding{StateID: s.StateID}
	if !s.Plan.Errored {
		f.Cause = "partial"
		f.Message = report.Say("The plan is not complete: it was made with `-target` or `-exclude`, or some changes " +
			"were deferred. What it leaves out may be destroyed.")
		if left := s.Plan.Unplanned(); len(left) > 0 {
			f.Message = report.Say("The plan leaves out %s, as `-target` and `-exclude` do. What it leaves out may "+
				"be destroyed.", report.List(left, maxNamed))
		}
		if at, ok := unplannedGuard(s); ok {
			f.Message = report.Say("%s This version does not mark a failed plan, so `prevent_destroy` on %s may have "+
				"stopped it.", f.Message, at)
			f.Place = guardPlace(s.Head.Resource(at.Resource))
		}
		f.Advice = report.Say("Plan the whole root, with no `-target` or `-exclude`, and check that the plan ends " +
			"without an error.")
		p.Report(f)
		return
	}
	f.Message = report.Say("The plan failed, and shows only what it had found by then.")
	f.Advice = report.Say("Mend the error in the plan's log, and plan again.")
	p.Report(f)
}

func stoppedPlanFinding(s *State) report.Finding {
	var f report.Finding
	stopped := fate.GuardedLosses(s)
	first := stopped[0]
	guard := s.Head.Resource(first.Addr.Resource)
	f.Address, f.Place, f.Cause = first.Addr.String(), config.Place(guard.Lifecycle.RangeOf("prevent_destroy")),
		blockCause(guard.Block)
	f.Message = report.Say("The plan failed: `prevent_destroy` stops %s from being destroyed. The plan shows only "+
		"what it had found by then.", first.Addr)
	if first.Action.Replaces() {
		f.Message = report.Say("The plan failed: `prevent_destroy` stops %s from being replaced (%s). The plan shows "+
			"only what it had found by then.", first.Addr, forcedBy(s, first))
	}
	if len(stopped) > 1 {
		others := make([]addr.Instance, len(stopped)-1)
		for i, c := range stopped[1:] {
			others[i] = c.Addr
		}
		f.Message = report.Say("%s A guard also protects %s.", f.Message, report.List(others, maxNamed))
	}
	f.Advice = report.Say("Undo the change that would destroy the object. Remove the guard only if it is really " +
		"meant to go.")
	return f
}

// unplannedGuard returns a guarded object that a release before 1.6 left out,
// which is all that shows of a plan that the guard stopped.
func unplannedGuard(s *State) (addr.Instance, bool) {
	if s.Plan.OlderThan("1.6") {
		for _, at := range s.Plan.Unplanned() {
			if guarded, _ := fate.Guarded(s.Head.Resource(at.Resource)); guarded {
				return at, true
			}
		}
	}
	return addr.Instance{}, false
}
