package fate

import (
	"slices"
	"strings"
	"sync"

	"github.com/planward/planward/internal/analysis/fate/trace"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/catalog"
	"github.com/planward/planward/internal/terraform/plan"
)

// startTracing prepares the tracer. It must first know which creates stand for
// a destroyed object, since what they upset follows from that loss.
func (s *search) startTracing() {
	s.tracer = sync.OnceValue(func() *trace.Tracer {
		t := trace.New(s.State)
		for _, pair := range s.missed.Pairs {
			t.Pair(pair.Old, pair.New)
		}
		for _, group := range s.missed.Ambiguous {
			for _, created := range group.New {
				t.Pair(group.Old[0], created)
			}
		}
		for created, old := range s.retyped {
			t.Pair(old, created)
		}
		return t
	})
}

func (set *Set) findStillReplaced(s *search) {
	for c := range s.unclaimed() {
		if c.Moved() && c.Action.Replaces() && c.Deposed == "" && !s.followsRefactoring(c) {
			set.add(s, &Cause{Kind: StillReplaced}, c)
		}
	}
}

// followsRefactoring reports whether c is replaced only for values that come
// from an object which a missed or a futile move makes anew.
func (s *search) followsRefactoring(c *plan.Change) bool {
	for _, path := range c.ReplacePaths {
		var upstream bool
		for ref := range s.Eval.Attr(c.Addr, path.Root()).Refs() {
			if source := s.Plan.Change(ref.Instance); source != nil {
				missed := source.Action == plan.Create && s.pairs[source] != nil
				upstream = upstream || missed || source.Action.Replaces() && source.Moved()
			}
		}
		if !upstream || c.After().At(path).Known() {
			return false
		}
	}
	return len(c.ReplacePaths) > 0
}

// findCollisions marks the replacements that are created beside the old object
// under the same unique name.
func (set *Set) findCollisions(s *search) {
	for _, c := range s.Plan.Changes {
		if !c.Action.Replaces() || c.Action == plan.DeleteCreate {
			continue
		}
		forces := func(path plan.Path) bool { return slices.ContainsFunc(c.ReplacePaths, path.HasPrefix) }
		name := sharedName(c, c, forces)
		if name == nil {
			continue
		}
		// If it only follows from a loss that has a cause, mending that spares it.
		if upstream := s.causeOf(s.tracer().Why(c).Loss); upstream != nil && upstream.Kind != Collision {
			continue
		}
		if set.record(s, c).Collides = name; s.causeOf(c) == nil {
			set.add(s, &Cause{Kind: Collision}, c)
		}
	}
}

// sharedName returns the unique name that c takes from an old object, or nil if
// it has another name or lives in another place. willDiffer says which of its
// unknown values will not be the old one's.
func sharedName(old, c *plan.Change, willDiffer func(plan.Path) bool) plan.Path {
	unique := catalog.UniqueNames(c.Addr.Type)
	if len(unique) == 0 {
		return nil
	}
	var name plan.Path
	for path, before := range old.Before().Leaves() {
		attr, after := path.Unindexed(), c.After().At(path)
		same := after.Known() && plan.Equal(before, after)
		switch {
		case slices.Contains(unique, attr):
			if same && !before.Empty() {
				name = slices.Clone(path)
			}
		case same || !scopesName(c.Addr.Type, attr):
		case after.Known() || willDiffer(path):
			return nil // what is merely computed again stays as it was
		}
	}
	return name
}

// scopesName reports whether two objects that differ in attr may share a name.
func scopesName(resourceType, attr string) bool {
	if attr == "availability_zone" ||
		strings.HasPrefix(resourceType, "azurerm_") && (attr == "location" || attr == "zone") {
		return false
	}
	return catalog.RoleOf(resourceType, attr) >= catalog.Place && !catalog.IsPrefix(attr)
}

// settleReplacements traces every replacement. One that is still unclaimed goes
// under the cause of the loss that it follows from, or gets a plain one.
func (set *Set) settleReplacements(s *search) {
	var settle func(c *plan.Change) *Cause
	settle = func(c *plan.Change) *Cause {
		f := set.record(s, c)
		if !c.Action.Replaces() || f.Origin != nil {
			return f.Cause
		}
		if f.Origin = s.tracer().Why(c); f.Cause != nil {
			return f.Cause
		}
		if f.Origin.Kind == trace.Unexplained && f.Origin.Direct() {
			if how, ok := s.providerSwitch(c); ok {
				f.Switch = &how
			}
		}
		if upstream := f.Origin.Loss; upstream != nil && settle(upstream) != nil {
			f.Follows = s.fates[upstream]
			set.claim(s, f.Follows.Cause, c)
		} else {
			set.add(s, &Cause{Kind: f.plainKind()}, c)
		}
		return f.Cause
	}
	for _, c := range s.Plan.Changes {
		if c.Action.Replaces() && c.Addr.Mode == addr.Managed {
			settle(c)
		}
	}
}
