package rules

import (
	"slices"

	"github.com/planward/planward/internal/analysis/cause"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/plan"
)

// maxNamed is how many attributes or addresses one sentence names.
const maxNamed = 4

// ownLoss reports f for an object that is destroyed or replaced, and adds what
// depends on it and whether data goes with it.
func (p *Pass) ownLoss(s *State, f report.Finding, c *plan.Change) *report.Finding {
	if c.Action.Destroys() && c.Deposed == "" {
		for _, r := range p.dependentsIn(s).Of(c.Addr) {
			f.Dependents = append(f.Dependents, r.String())
		}
	}
	if c.Action.Destroys() && p.HoldsData(c.Addr.Type) {
		f.Message = report.Say("%s The data in it is lost.", f.Message)
	}
	return p.Own(s, f, c)
}

func (p *Pass) dependentsIn(s *State) cause.Dependents {
	return perState(p, s, func() cause.Dependents { return cause.NewDependents(s.Plan) })
}

// perState returns a state's one value of type T, building it on first use.
func perState[T any](p *Pass, s *State, build func() T) T {
	byState := shared(p, func(*Pass) map[*State]T { return map[*State]T{} })
	v, ok := byState[s]
	if !ok {
		v = build()
		byState[s] = v
	}
	return v
}

// fateOf says "destroyed" or "replaced".
func fateOf(c *plan.Change) report.Prose {
	if c.Action.Replaces() {
		return "replaced"
	}
	return "destroyed"
}

// pathNames spells attribute paths for a message. A map's key may be a copy of
// a secret, and is then left off.
func (s *State) pathNames(paths []plan.Path) []string {
	var names []string
	for _, path := range paths {
		if name := cause.PathName(s.Plan, path); !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// placeOfArgument returns where the first of paths that the head commit
// configures is set, or else where the object is declared.
func (s *State) placeOfArgument(c *plan.Change, paths []plan.Path) report.Place {
	if r := s.Head.Resource(c.Addr.Resource); r != nil {
		for _, path := range paths {
			if at := r.RangeOf(path.Root()); at != r.DefRange {
				return config.Place(at)
			}
		}
	}
	return s.PlaceOf(c.Addr)
}

// blockCause is a Cause for whatever one block does, in every root that uses it.
func blockCause(b *config.Block) string { return b.DefRange.String() }

// objectCause is a Cause for the instances of an object's block.
func (s *State) objectCause(c *plan.Change) string {
	for _, tree := range []*config.Tree{s.Head, s.Base} {
		if r := tree.Resource(c.Addr.Resource); r != nil {
			return r.File.Path + " " + r.Addr.String()
		}
	}
	return c.Addr.Block().String()
}

// statesByRoot groups the states by their root's folder.
func (p *Pass) statesByRoot() map[string][]*State {
	byRoot := map[string][]*State{}
	for _, s := range p.States {
		byRoot[s.Root] = append(byRoot[s.Root], s)
	}
	return byRoot
}

// unplannedRoots returns those of roots for which no plan of this source is given.
func (p *Pass) unplannedRoots(roots []string) []string {
	byRoot := p.statesByRoot()
	return slices.DeleteFunc(slices.Clone(roots), func(root string) bool {
		return slices.ContainsFunc(byRoot[root], func(s *State) bool { return s.Head != nil })
	})
}
