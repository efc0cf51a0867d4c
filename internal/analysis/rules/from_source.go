package rules

import (
	"slices"

	"github.com/planward/planward/internal/analysis/fate"
	"github.com/planward/planward/internal/analysis/moves"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/config"
)

// qualify marks a finding about a state that has no plan, says whom it concerns,
// and lowers it to medium unless the source leaves no doubt of a mistake.
func qualify(f *report.Finding, cause *fate.Cause) {
	if f.FromSource = true; !isEvident(cause) {
		f.Severity = min(f.Severity, report.Medium)
	}
	if call := ownProvider(cause); call != nil {
		f.Message = report.Say("%s In fact the plan will fail with \"Provider configuration not present\": "+
			"%s has a `provider` block of its own, which leaves with the call.", f.Message, call.Path)
		if cause.Move == nil {
			f.Advice = report.Say("If the call has a new name, move %s there with a `moved` block. "+
				"If its objects should go, first pass the provider in from the root and apply that.", call.Path)
		}
	}
	if cause.State.Published {
		f.Message = report.Say("%s The module's callers meet this when they upgrade.", f.Message)
	}
}

// ownProvider returns the call that a lost object's provider was configured in,
// if the change takes that call away. The tool then has nothing to destroy it with.
func ownProvider(cause *fate.Cause) *config.Node {
	if cause.Change == nil || cause.Change.Moved() {
		return nil
	}
	s, at := cause.State, cause.Change.Addr
	if s.Head.At(at.Module) != nil { // no call above it leaves
		return nil
	}
	r := s.Base.Resource(at.Resource)
	if r == nil {
		return nil
	}
	holder, _, _ := s.Base.ProviderOf(at.Resource)
	// A block with only an alias is the module's own if the call passes nothing for it.
	if n := s.Base.At(at.Module); n.Call != nil && r.Provider.Alias != "" && n.Call.Providers[r.Provider].Name == "" &&
		slices.ContainsFunc(n.Module.Providers, func(p *config.Provider) bool { return p.ProviderRef == r.Provider }) {
		holder = n
	}
	if holder.Call == nil || s.Head.At(holder.Path) != nil {
		return nil
	}
	return holder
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
