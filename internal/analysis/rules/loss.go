package rules

import (
	"slices"

	"github.com/planward/planward/internal/analysis/fate"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/catalog"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/plan"
)

// maxNamed is how many attributes or addresses one sentence names.
const maxNamed = 4

// explainLoss is [Pass.Explain] for a cause that is about one lost object.
func (p *Pass) explainLoss(c *fate.Cause, f report.Finding) {
	if len(c.Objects) > 0 {
		f = p.withLoss(c.Objects[0], f)
	}
	p.Explain(c, f)
}

// withLoss adds to f what depends on a lost object, and what goes with it.
func (p *Pass) withLoss(object *fate.Fate, f report.Finding) report.Finding {
	if object.Outcome != fate.Lost {
		return f
	}
	if object.Change != nil && object.Change.Deposed == "" {
		for _, r := range p.Fates.Dependents(object.State, object.Object) {
			f.Dependents = append(f.Dependents, r.String())
		}
	}
	if object.Object.IsContents() {
		f.Message = report.Say("%s Every object in that module goes with it.", f.Message)
	} else if object.Precious() {
		f.Message = report.Say("%s %s", f.Message, stakeSentences[object.Stake])
	}
	return f
}

var (
	stakeSentences = map[catalog.Stake]report.Prose{
		catalog.Data:    "The data in it is lost.",
		catalog.Outage:  "What relies on it stops working.",
		catalog.Unknown: "planward does not know what an object of its type holds.",
	}
	stakeLabels = map[catalog.Stake]report.Prose{
		catalog.Data: "its data is lost", catalog.Outage: "an outage", catalog.Unknown: "of an unknown type",
	}
)

// worstFirst returns the addresses of a cause's objects, the gravest loss first.
func worstFirst(c *fate.Cause) []addr.Instance {
	var addresses []addr.Instance
	for _, object := range slices.SortedStableFunc(slices.Values(c.Objects), fate.Worse) {
		addresses = append(addresses, object.Object)
	}
	return addresses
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
func pathNames(s *State, paths []plan.Path) []string {
	var names []string
	seen := map[string]bool{}
	for _, path := range paths {
		if name := s.Judge.Path(path); !seen[name] {
			seen[name], names = true, append(names, name)
		}
	}
	return names
}

// placeOfArgument returns where the first of paths that the head commit
// configures is set, or else where the object is declared.
func placeOfArgument(s *State, c *plan.Change, paths []plan.Path) report.Place {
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
func objectCause(s *State, c *plan.Change) string {
	for _, tree := range []*config.Tree{s.Head, s.Base} {
		if r := tree.Resource(c.Addr.Resource); r != nil {
			return r.File.Path + " " + r.Addr.String()
		}
	}
	return c.Addr.Block().String()
}
