package fate

import (
	"github.com/planward/planward/internal/analysis/match"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/plan"
)

// pairCountedCall pairs a remote module with itself where its call only gains or loses a count of at most one. The
// call's label and source stay, so an edit to its arguments is an edit to the same module, whatever it replaces there.
func (d *diagnosis) pairCountedCall(s *search, old *plan.Change) *match.Pair {
	if !old.Addr.IsContents() || s.taken[old] {
		return nil
	}
	call := addr.ModuleEndpoint(old.Addr.Module)
	at := func(key addr.Key) addr.Instance { return addr.Contents(call.WithKey(key).Instance.Module) }
	var created *plan.Change
	switch call.Key() {
	case addr.Key{}:
		created = s.vacant(at(addr.IntKey(0)))
	case addr.IntKey(0):
		created = s.vacant(at(addr.Key{}))
	}
	if created == nil || s.Plan.Change(at(addr.IntKey(1))) != nil || d.unpaired(old, created) ||
		!plan.Equal(old.Before().Attr("source"), created.After().Attr("source")) {
		return nil
	}
	return s.assume(old, created, report.Say("The call keeps its name and its source"))
}
