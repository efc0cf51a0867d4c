package fate

import (
	"cmp"
	"context"
	"slices"

	"github.com/planward/planward/internal/analysis/match"
	"github.com/planward/planward/internal/analysis/moves"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/catalog"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/plan"
)

// A Handover is an object that one root destroys or forgets and another takes up.
type Handover struct {
	From, To *moves.World
	Old, New *plan.Change // New is a create or an import

	from    *search
	company *company
}

// A company counts the instances of a resource block, and those handed over.
type company struct{ all, handed int }

// Release returns the blocks that take the object out of its old state and
// leave it alive. A removed block cannot name one instance, so unless the whole
// resource has gone, the object is first moved to a spare name. If other
// instances go the same way, alone is false: they need the same removed block.
func (h *Handover) Release() (hcl string, alone bool) {
	old, alone := addr.Endpoint{Instance: h.Old.Addr}, h.company.handed == 1
	if h.company.handed == h.company.all && !moves.Declares(h.From.Head, old) {
		return moves.RemovedHCL(old.Block()), alone
	}
	spare := addr.Resource{Type: h.Old.Addr.Type, Name: h.Old.Addr.Name + "_handed_over"}
	// Its address tells it from others that go the same way.
	target := addr.Endpoint{Instance: spare.Instance(addr.StringKey(h.Old.Addr.String()))}
	if alone && !old.Key().IsZero() {
		target.Instance.Key = addr.Key{}
	}
	return moves.MovedHCL(old, target) + "\n\n" + moves.RemovedHCL(target.Block()), alone
}

// findHandovers pairs what is left unexplained in one root with what arrives in
// another. Two states of one root never trade objects.
func (d *diagnosis) findHandovers(ctx context.Context, states []*search) {
	if len(states) < 2 {
		return
	}
	arriving := map[*search]map[string][]*plan.Change{}
	for _, s := range states {
		arriving[s] = s.unpaired(s.creates)
		for _, c := range s.Plan.Changes {
			if c.Importing != nil {
				arriving[s][c.Addr.Type] = append(arriving[s][c.Addr.Type], c)
			}
		}
	}
	for _, from := range states {
		leaving := slices.DeleteFunc(without(from.deletes, from.taken), func(c *plan.Change) bool { return from.pairOf(c) != nil })
		for c := range from.unclaimed() {
			if c.Action == plan.Forget && !from.taken[c] {
				leaving = append(leaving, c)
			}
		}
		first := len(d.Handovers)
		// A state of the same name is the likelier heir, so it chooses first.
		for _, sameName := range []bool{true, false} {
			for _, to := range states {
				if len(leaving) > 0 && to.Root != from.Root && (to.Workspace == from.Workspace) == sameName && (sameName || to.Workspace == "" || from.Workspace == "") {
					d.handOver(ctx, from, to, leaving, arriving[to])
					leaving = without(leaving, from.taken)
				}
			}
		}
		countCompanies(from, d.Handovers[first:])
	}
}

func countCompanies(s *search, handovers []*Handover) {
	if len(handovers) == 0 {
		return
	}
	companies := map[addr.Resource]*company{}
	for _, h := range handovers {
		block := h.Old.Addr.Block()
		companies[block] = cmp.Or(companies[block], &company{})
		h.company = companies[block]
		h.company.handed++
	}
	for _, c := range s.Plan.Changes {
		if company := companies[c.Addr.Block()]; company != nil {
			company.all++
		}
	}
}

func (d *diagnosis) handOver(ctx context.Context, from, to *search, leaving []*plan.Change, arriving map[string][]*plan.Change) {
	var old, created []*plan.Change
	seen := map[string]bool{}
	for _, c := range leaving {
		if kind := c.Addr.Type; len(arriving[kind]) > 0 {
			if old = append(old, c); !seen[kind] {
				seen[kind], created = true, append(created, without(arriving[kind], to.filled)...)
			}
		}
	}
	if len(created) == 0 {
		return
	}
	add := func(c, heir *plan.Change) {
		if heir != nil && !from.taken[c] && !to.filled[heir] {
			from.taken[c], to.filled[heir] = true, true
			d.Handovers = append(d.Handovers, &Handover{From: from.World, To: to.World, Old: c, New: heir, from: from})
		}
	}

	imported := map[[2]string]*plan.Change{}
	for _, c := range created {
		if key, ok := realID(c); ok && c.Importing != nil {
			imported[key] = c
		}
	}
	for _, c := range old {
		if key, ok := realID(c); ok {
			add(c, imported[key])
		}
	}
	for _, pair := range match.Run(ctx, match.Request{From: from.State, To: to.State, Old: without(old, from.taken), New: without(created, to.filled)}).Pairs {
		add(pair.Old, pair.New)
	}
	for _, c := range without(old, from.taken) {
		if heir := to.vacant(c.Addr); heir != nil && sameBlockChangedRoot(from, to, c, heir) {
			add(c, heir)
		}
	}
}

// realID returns what tells an existing object from all others. A packed
// plan's tokens mean nothing in another plan.
func realID(c *plan.Change) ([2]string, bool) {
	id := c.Before().Attr("id")
	return [2]string{c.Addr.Type, id.Canon()}, id.Kind() == plan.String && !id.Empty() && !id.Sealed()
}

// sameBlockChangedRoot is the evidence for an object with no identity of its
// own: its very block left one root and entered the other, as it was.
func sameBlockChangedRoot(from, to *search, old, heir *plan.Change) bool {
	at := addr.Endpoint{Instance: old.Addr}
	before, after := from.Base.Resource(old.Addr.Resource), to.Head.Resource(heir.Addr.Resource)
	if before == nil || after == nil || moves.Declares(from.Head, at) || moves.Declares(to.Base, at) {
		return false
	}
	if before.Fingerprint() == "" || before.Fingerprint() != after.Fingerprint() || !sameProvider(from, to, old.Addr.Resource) {
		return false
	}
	for _, path := range differences(old, heir) {
		if !holdsSealed(old.Before().At(path)) && !holdsSealed(heir.After().At(path)) {
			return false
		}
	}
	return true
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
