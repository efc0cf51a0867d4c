package rules

import (
	"github.com/planward/planward/internal/analysis/fate"
	"github.com/planward/planward/internal/report"
)

// requireEmptyPlans reports the version-only changes that have no cause of their own and still plan something: a move
// that a module makes, a loss that another rule explains, or everything in a state that is empty.
func requireEmptyPlans(p *Pass) {
	reported := map[*State]bool{}
	for c := range p.Causes(fate.Upgrade) {
		reported[c.State] = true
	}
	for _, m := range p.Versions.Bumps {
		for _, s := range p.Fates.StatesOf(m) {
			empty := s.Plan.Counts() == report.Counts{} && len(changedOutputs(s))+len(s.Plan.Invocations) == 0
			if reported[s] || empty || s.FromSource() || !p.Versions.OnlyVersions(m.Root) {
				continue
			}
			reported[s] = true
			f := bumpFinding(m,
				report.Say("This change only takes %s, and the settings require that to plan nothing.", m.Describe()),
				report.Say("Read the plan's changes, and accept this finding if they are wanted."))
			f.StateID, f.Severity = s.StateID, report.High
			var planned []string
			for _, c := range plannedChanges(s) {
				planned = append(planned, c.Addr.String(), c.Action.String())
			}
			f.Binding = digest(append(planned, m.Cause())...)
			p.Report(f)
		}
	}
}
