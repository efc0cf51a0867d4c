package rules

import (
	"github.com/planward/planward/internal/analysis/fate"
	"github.com/planward/planward/internal/analysis/moves"
	"github.com/planward/planward/internal/report"
)

// qualify marks a finding about a state that has no plan, says whom it concerns,
// and lowers it to medium unless the source leaves no doubt of a mistake.
func qualify(f *report.Finding, cause *fate.Cause) {
	if f.FromSource = true; !isEvident(cause) {
		f.Severity = min(f.Severity, report.Medium)
	}
	if cause.State.Published {
		f.Message = report.Say("%s The module's callers meet this when they upgrade.", f.Message)
	}
}

// isEvident reports whether the loss is one that a block of ours prevents, or one
// that a written block causes by sending the object where nothing is declared.
func isEvident(cause *fate.Cause) bool {
	m := cause.Move
	if m == nil {
		return false
	}
	return m.Offered() || m.Mistake != nil && (m.Mistake.Kind == moves.BadKey || m.Mistake.Kind == moves.BadTarget)
}
