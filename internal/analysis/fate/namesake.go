package fate

import (
	"slices"

	"github.com/planward/planward/internal/terraform/catalog"
	"github.com/planward/planward/internal/terraform/plan"
)

// findNamesakes marks each forgotten object whose unique name a create in the same state needs. That is a rename
// written with a removed block in place of a moved block.
func (s *search) findNamesakes() {
	forgotten := map[[2]string][]*Fate{}
	for _, c := range s.Plan.Changes {
		if f := s.fates[c]; f != nil && c.Action == plan.Forget && c.Deposed == "" && f.Outcome == Forgotten {
			if key := [2]string{c.Addr.Type, uniqueNamesIn(c.Addr.Type, c.Before())}; key[1] != "" {
				forgotten[key] = append(forgotten[key], f)
			}
		}
	}
	if len(forgotten) == 0 {
		return
	}
	for _, c := range s.Plan.Changes {
		if c.Action != plan.Create {
			continue
		}
		for _, f := range forgotten[[2]string{c.Addr.Type, uniqueNamesIn(c.Addr.Type, c.After())}] {
			if name := sharedName(f.Change, c, s.isSetLater(c)); name != nil && s.haveOneProvider(f.Change, c) {
				f.Collides, f.Namesake = name, c
				break
			}
		}
	}
}

// uniqueNamesIn joins the values of an object's unique names.
func uniqueNamesIn(resourceType string, object plan.Value) (names string) {
	unique := catalog.UniqueNames(resourceType)
	for path, leaf := range object.Leaves() {
		if leaf.Text() != "" && slices.Contains(unique, path.Unindexed()) {
			names += leaf.Text() + "\x00"
		}
	}
	return names
}

// isSetLater returns whether the configuration sets an unknown value of c, which then comes from a new object.
func (s *search) isSetLater(c *plan.Change) func(plan.Path) bool {
	return func(path plan.Path) bool {
		for range s.Eval.Attr(c.Addr, path.Root()).Refs() {
			return true
		}
		return false
	}
}

// haveOneProvider is false if the source shows two configurations, which may be for two accounts or regions.
func (s *search) haveOneProvider(old, created *plan.Change) bool {
	known, before, _ := s.Base.ProviderOf(old.Addr.Resource)
	_, after, _ := s.Head.ProviderOf(created.Addr.Resource)
	return known == nil || before == after
}
