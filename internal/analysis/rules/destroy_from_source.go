package rules

import (
	"slices"

	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/catalog"
	"github.com/planward/planward/internal/terraform/plan"
)

// withLikelySuccessor adds to a destroy that only the source predicts where the object may
// have gone. A plan would have more to pair it by, so the author is told what the
// source could not show.
func withLikelySuccessor(p *Pass, s *State, c *plan.Change, f report.Finding) report.Finding {
	if !s.FromSource() {
		return f
	}
	added := perState(p, s, func() *additions { return findAdditions(p, s) })
	keysChanged := c.Reason == plan.DeleteEachKey || c.Reason == plan.DeleteWrongRepetition ||
		c.Reason == plan.DeleteNoModule
	var lead report.Text
	switch successor, nearest := added.successor(c.Addr), added.nearest[c]; {
	case c.Moved():
	case keysChanged && c.Addr.Symbolic():
		f.Advice = report.Say("Its keys change, and the source does not show them. Keep the old keys, " +
			"or give each a `moved` block, in the caller if that chooses them.")
	case keysChanged:
	case !successor.IsZero() && catalog.ConversionOf(c.Addr.Type, successor.Type).Verdict == catalog.Converts:
		lead = report.Say("If it became %s, write a `moved` block: the provider converts the type.", successor)
	case !successor.IsZero():
		lead = report.Say("If it became %s, it takes a `removed` and an `import` block, which a plan can fill in.",
			successor)
	case c.Addr.IsContents() && added.any && !added.callsSameModule(s, c):
		lead = report.Say("If its objects have new addresses, write `moved` blocks for them. " +
			"The module is remote, so only a plan can pair them.")
	case !nearest.IsZero():
		lead = report.Say("If it became %s, write the `moved` block.", nearest)
	case len(added.remote) > 0:
		lead = report.Say("If it moved into %s, write a `moved` block to its address there. "+
			"After `terraform init`, planward can read a remote module.", report.List(added.remote, maxNamed))
	}
	if lead != nil {
		f.Advice = report.Say("%s %s", lead, f.Advice)
	}
	return f
}

// additions are what a predicted plan creates, and no pair accounts for.
type additions struct {
	any     bool
	remote  []addr.Instance                // calls of remote modules
	byType  map[string][]addr.Instance     // the rest
	nearest map[*plan.Change]addr.Instance // for a destroy, the likeliest that the matcher turned down
}

func findAdditions(p *Pass, s *State) *additions {
	a := &additions{byType: map[string][]addr.Instance{}, nearest: map[*plan.Change]addr.Instance{}}
	result, paired := p.Fates.Pairs(s), map[*plan.Change]bool{}
	for _, pair := range result.Pairs {
		paired[pair.New] = pair.Old.Addr.Type == pair.New.Addr.Type
	}
	for _, r := range result.Rejected {
		if r.Nearest != nil && !paired[r.Nearest] {
			a.nearest[r.Old] = r.Nearest.Addr
		}
	}
	for _, c := range s.Plan.Changes {
		if c.Action != plan.Create || paired[c] {
			continue
		}
		if a.any = true; c.Addr.IsContents() {
			a.remote = append(a.remote, c.Addr)
		} else {
			a.byType[c.Addr.Type] = append(a.byType[c.Addr.Type], c.Addr)
		}
	}
	return a
}

// callsSameModule reports whether the nearest candidate for a remote module is another call of its source.
func (a *additions) callsSameModule(s *State, old *plan.Change) bool {
	nearest := s.Plan.Change(a.nearest[old])
	return nearest != nil && plan.Equal(old.Before().Attr("source"), nearest.After().Attr("source"))
}

// successor returns the new object of a type that succeeds old's, if there is
// just one, or just one with old's name.
func (a *additions) successor(old addr.Instance) addr.Instance {
	const maxCompared = 64
	var candidates []addr.Instance
	for resourceType, created := range a.byType {
		if _, succeeds := catalog.Succeeds(old.Type, resourceType); succeeds {
			if len(created) > maxCompared {
				return addr.Instance{}
			}
			candidates = append(candidates, created...)
		}
	}
	if len(candidates) > 1 {
		candidates = slices.DeleteFunc(candidates, func(at addr.Instance) bool {
			return at.Name != old.Name || at.Key != old.Key
		})
	}
	if len(candidates) != 1 {
		return addr.Instance{}
	}
	return candidates[0]
}
