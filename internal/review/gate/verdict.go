package gate

import (
	"slices"

	"github.com/planward/planward/internal/analysis/rules"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/settings"
)

// A Conclusion is how the check stands. Its values are GitHub's, and are
// stored. There is no neutral and no skipped: GitHub counts both as a pass.
type Conclusion string

// The conclusions.
const (
	Waiting        Conclusion = ""
	Success        Conclusion = "success"
	Failure        Conclusion = "failure"
	ActionRequired Conclusion = "action_required"
)

// stopsPlanning lists the rules whose finding makes init or plan fail.
var stopsPlanning = []string{
	"lock-invalid", "lock-missing", "lock-constraint-conflict", "lock-hashes-changed",
	"core-constraint-conflict", "move-source-declared", "move-invalid", "dependency-cycle",
}

// explicableAbsences lists the absences of a plan that such a finding can cause.
var explicableAbsences = []rules.Absence{
	rules.JobFailed, rules.JobSkipped, rules.NotUploaded, rules.NotDelivered, rules.NoCredentials, rules.Dependabot,
}

// Decide returns how the check concludes on a report whose acceptances are
// marked. It takes out of r each plan-missing that another finding explains,
// for as long as that one blocks: accepting the cause does not excuse the plan.
func Decide(r *report.Report, t Tally, s settings.Settings) Conclusion {
	explained, why := map[string]bool{}, map[report.StateID]rules.Absence{}
	for i := range r.Findings {
		if f := &r.Findings[i]; f.Blocks(s.Threshold()) && f.Root != "" && slices.Contains(stopsPlanning, f.Rule) {
			explained[f.Root] = true
		}
	}
	for _, m := range t.Missing {
		why[m.StateID] = m.Why
	}
	r.Findings = slices.DeleteFunc(r.Findings, func(f report.Finding) bool {
		return f.Rule == rules.PlanMissing && explained[f.Root] && slices.Contains(explicableAbsences, why[f.StateID])
	})

	authorCanAct := slices.ContainsFunc(r.Findings, func(f report.Finding) bool {
		return f.Blocks(s.Threshold()) && (f.Rule != rules.PlanMissing || !why[f.StateID].NeedsMaintainer())
	})
	switch {
	case len(t.Waiting) > 0:
		return Waiting
	case s.Advisory() || !r.Fails(s.Threshold()):
		return Success
	case authorCanAct:
		return Failure
	}
	return ActionRequired
}

// ConclusionWithoutReview returns how the check concludes when the review could not be made.
func ConclusionWithoutReview(s settings.Settings) Conclusion {
	if s.Advisory() {
		return Success
	}
	return Failure
}
