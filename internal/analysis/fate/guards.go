package fate

import (
	"github.com/planward/planward/internal/analysis/state"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/plan"
)

// Guarded says whether a block is guarded. It is not known for an
// expression, which OpenTofu allows, or for source that is not at hand.
func Guarded(r *config.Resource) (guarded, known bool) {
	if r == nil {
		return false, false
	}
	guarded, known = r.Lifecycle.Bool("prevent_destroy")
	return guarded, known || r.Lifecycle.Attr("prevent_destroy") == nil
}

// findDroppedGuards marks the losses that prevent_destroy would have stopped
// before the change.
func (set *Set) findDroppedGuards(s *search) {
	if s.Head == nil || s.Base == nil {
		return
	}
	for _, c := range s.Plan.Changes {
		if !c.Action.Destroys() || c.Deposed != "" {
			continue
		}
		if old := s.Base.Resource(c.Former().Resource); old == nil || !old.Lifecycle.PreventDestroy || outlives(c) {
			continue
		}
		now := s.Head.Resource(c.Addr.Resource)
		stays, known := Guarded(now)
		if stays || !known && s.Plan.Errored && (now != nil || s.causeOf(c) == nil) {
			continue // a guard that cannot be read may be what made the plan fail
		}
		if set.record(s, c).GuardDropped = true; s.causeOf(c) == nil {
			set.add(s, &Cause{Kind: GuardDropped}, c)
		}
	}
}

// findStoppedPlan claims the losses for which prevent_destroy failed a plan.
func (set *Set) findStoppedPlan(s *search) {
	if !s.Plan.Errored {
		return
	}
	if stopped := GuardedLosses(s.State); len(stopped) > 0 {
		set.add(s, &Cause{Kind: GuardStopped}, stopped...)
	}
}

// GuardedLosses returns the destroys and replacements that prevent_destroy forbids.
func GuardedLosses(s *state.State) []*plan.Change {
	var stopped []*plan.Change
	for _, c := range s.Plan.Changes {
		if !c.Action.Destroys() || c.Deposed != "" {
			continue
		}
		if r := s.Head.Resource(c.Addr.Resource); r != nil && r.Lifecycle.PreventDestroy {
			stopped = append(stopped, c)
		}
	}
	return stopped
}
