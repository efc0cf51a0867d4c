package fate

import (
	"context"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/planward/planward/internal/analysis/match"
	"github.com/planward/planward/internal/analysis/moves"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/catalog"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/plan"
)

// handOver records that an object goes to an heir by a removed and an import block.
// A list whose elements each become an object gains one heir after the other.
func (d *diagnosis) handOver(from, to *search, old, heir *plan.Change) {
	switch h := d.handoverOf[old]; {
	case to.filled[heir] || d.unpaired(old, heir):
	case h != nil && h.To == to.RootState && old.Addr.Type != heir.Addr.Type:
		h.Heirs, to.filled[heir] = append(h.Heirs, heir), true
	case !from.taken[old]:
		h = &moves.Handover{From: from.RootState, To: to.RootState, Object: old, Heirs: []*plan.Change{heir}}
		d.Handovers, d.handoverOf[old] = append(d.Handovers, h), h
		from.taken[old], to.filled[heir] = true, true
	}
}

// leaving returns the objects that a state destroys or forgets, and that nothing explains yet.
func (s *search) leaving() []*plan.Change {
	if s.DestroyOnly() { // the configuration keeps them
		return nil
	}
	var changes []*plan.Change
	for c := range s.unclaimed() {
		if c.Action.Vacates() && !s.taken[c] && s.pairOf(c) == nil {
			changes = append(changes, c)
		}
	}
	return changes
}

// isSpokenFor reports whether some object is known to belong at a create.
func (s *search) isSpokenFor(c *plan.Change) bool { return s.filled[c] || s.pairOf(c) != nil }

// arriving returns the objects that a state imports, or creates with no old object known.
func (s *search) arriving() []*plan.Change {
	var changes []*plan.Change
	for _, c := range s.Plan.Changes {
		if c.Importing != nil || c.Action == plan.Create && !s.isSpokenFor(c) {
			changes = append(changes, c)
		}
	}
	return changes
}

// findHandovers pairs what is left unexplained in one root with what arrives in
// another. An object that two equally close states could give or take is left alone.
func (d *diagnosis) findHandovers(ctx context.Context, states []*search) {
	if len(states) < 2 {
		return
	}
	for _, tier := range d.findPartners(states) {
		pairs := make([][]match.Pair, len(tier))
		partners := map[*plan.Change]map[*search]bool{}
		meet := func(c *plan.Change, other *search) {
			if partners[c] == nil {
				partners[c] = map[*search]bool{}
			}
			partners[c][other] = true
		}
		for i, p := range tier {
			pairs[i] = d.pairAcross(ctx, p.from, p.to)
			for _, pair := range pairs[i] {
				meet(pair.Old, p.to)
				meet(pair.New, p.from)
			}
		}
		for i, p := range tier {
			for _, pair := range pairs[i] {
				if len(partners[pair.Old]) == 1 && len(partners[pair.New]) == 1 {
					d.handOver(p.from, p.to, pair.Old, pair.New)
				}
			}
		}
	}
}

// pairAcross tries three kinds of evidence, the surest first: an import of the
// very object, the matcher's, and a block that changed roots as it was.
func (d *diagnosis) pairAcross(ctx context.Context, from, to *search) []match.Pair {
	olds, news := related(from.leaving(), without(to.arriving(), to.filled), func(oldType, newType string) bool {
		return oldType == newType || succeeds(oldType, newType)
	})
	var pairs []match.Pair
	paired := map[*plan.Change]bool{}
	followed := map[addr.Resource]bool{} // the resources that keep their address
	add := func(old, heir *plan.Change) {
		pairs, paired[old], paired[heir] = append(pairs, match.Pair{Old: old, New: heir}), true, true
		followed[old.Addr.Resource] = followed[old.Addr.Resource] || old.Addr == heir.Addr
	}

	imported := map[[2]string]*plan.Change{}
	for _, c := range news {
		if key, ok := to.realID(c); ok && isImported(c) {
			imported[key] = c
		}
	}
	for _, c := range olds {
		if key, ok := from.realID(c); ok && imported[key] != nil {
			add(c, imported[key])
		}
	}
	req := match.Request{From: from.State, To: to.State, Verdicts: d.verdicts}
	req.Old, req.New = without(olds, paired), without(news, paired)
	for _, pair := range match.Run(ctx, req).Pairs {
		if !hasOtherParent(pair) {
			add(pair.Old, pair.New)
		}
	}
	// An object may follow its parent, which may itself have to follow another.
	for known := -1; known < len(pairs); {
		known = len(pairs)
		for _, c := range without(olds, paired) {
			heir := to.vacant(c.Addr)
			// An empty block is like any other of its type, so it only follows others.
			if heir != nil && !paired[heir] && blockChangedRoot(from, to, c.Addr) &&
				(len(pairs) > 0 || from.Base.Resource(c.Addr.Resource).Fingerprint() != "") &&
				(hasSameValues(c, heir) || refersOnlyTo(followed, to, c.Addr)) {
				add(c, heir)
			}
		}
	}
	return pairs
}

// unpaired reports whether a reviewer has said that two objects are not one.
func (d *diagnosis) unpaired(old, created *plan.Change) bool {
	return slices.Contains(d.verdicts.Unpairs, report.Rename{From: old.Former(), To: created.Addr})
}

func (d *diagnosis) withoutUnpaired(pairs []match.Pair) []match.Pair {
	return slices.DeleteFunc(pairs, func(p match.Pair) bool { return d.unpaired(p.Old, p.New) })
}

// realID returns what tells an existing object from all others. It can be compared between plans.
func (s *search) realID(c *plan.Change) ([2]string, bool) {
	id := c.Before().Attr("id")
	digest := s.Plan.DigestOf(id)
	return [2]string{c.Addr.Type, digest}, id.Kind() == plan.String && digest != ""
}

// blockChangedRoot is the evidence for an object with no identity of its own:
// its very block left one root and entered the other, as it was.
func blockChangedRoot(from, to *search, at addr.Instance) bool {
	before, after, end := from.Base.Resource(at.Resource), to.Head.Resource(at.Resource), addr.Endpoint{Instance: at}
	return before != nil && after != nil && !moves.Declares(from.Head, end) && !moves.Declares(to.Base, end) &&
		before.Fingerprint() == after.Fingerprint() && sameProvider(from, to, at.Resource)
}

// hasSameValues rules out a block that is the same, but is given other inputs.
func hasSameValues(old, heir *plan.Change) bool {
	return !slices.ContainsFunc(differences(old, heir), func(path plan.Path) bool {
		return !holdsSealed(old.Before().At(path)) && !holdsSealed(heir.After().At(path))
	})
}

// refersOnlyTo reports whether a block takes nothing from outside but from the
// given resources. Its values then differ only as the provider respells them.
func refersOnlyTo(resources map[addr.Resource]bool, s *search, at addr.Instance) bool {
	var refers bool
	only := true
	_ = hclsyntax.VisitAll(s.Head.Resource(at.Resource).Body, func(n hclsyntax.Node) hcl.Diagnostics {
		if reference, ok := n.(*hclsyntax.ScopeTraversalExpr); ok {
			names := append(config.Names(reference.Traversal), "")
			if names[0] != "count" && names[0] != "each" {
				refers, only = true, only && resources[addr.Resource{Module: at.Module, Type: names[0], Name: names[1]}]
			}
		}
		return nil
	})
	return refers && only
}

// sameProvider reports whether two roots configure a resource's provider alike.
// If they do not, like objects probably live in different accounts.
func sameProvider(from, to *search, r addr.Resource) bool {
	_, _, before := from.Base.ProviderOf(r)
	_, _, after := to.Head.ProviderOf(r)
	if before == nil || after == nil {
		return before == after
	}
	var names []string
	for _, b := range []*config.Block{before.Block, after.Block} {
		for _, attr := range b.Attrs() {
			names = append(names, attr.Name)
		}
		for _, nested := range b.Body.Blocks {
			names = append(names, nested.Type)
		}
	}
	names = slices.DeleteFunc(names, func(name string) bool { return !catalog.SelectsAccount(name) })
	return before.FingerprintOf(names...) == after.FingerprintOf(names...)
}

func holdsSealed(v plan.Value) bool {
	for _, leaf := range v.Leaves() {
		if leaf.Sealed() {
			return true
		}
	}
	return false
}
