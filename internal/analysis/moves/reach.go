package moves

import (
	"slices"

	"github.com/planward/planward/internal/terraform/addr"
)

// A reach finds the states that a block in one folder bears on.
//
// Many states may load one folder as their root: workspaces do, and so do plans that come without source. Where each
// needs blocks of its own, replaying every block in every state would take quadratic time. But a block does nothing to
// a state in which neither of its ends can exist, and an end cannot if the state knows nothing of one of its names or
// keys.
type reach struct {
	uses    []use
	always  []int          // the uses that are not indexed
	knowing map[term][]int // the others, by the terms that their states know
}

// A term is a name or a key in an address.
type term struct {
	name string
	key  addr.Key
}

// termsOf calls visit with each term of e.
func termsOf(e addr.Endpoint, visit func(term)) {
	step := func(name string, key addr.Key) {
		if visit(term{name: name}); !key.IsZero() {
			visit(term{key: key})
		}
	}
	for _, call := range e.Instance.Module.Steps {
		step(call.Name, call.Key)
	}
	if !e.IsModule() {
		step(e.Instance.Name, e.Instance.Key)
	}
}

func newReach(uses []use) *reach {
	r := &reach{uses: uses, knowing: map[term][]int{}}
	for i, u := range uses {
		// Without a plan, keys are not known. A block that names a resource stops its implied move, whatever the keys.
		if len(uses) == 1 || !u.path.IsRoot() || u.state.Plan == nil ||
			slices.ContainsFunc(u.state.objects, func(o *object) bool { return o.baseline.Implied }) {
			r.always = append(r.always, i)
			continue
		}
		u.state.terms(func(t term) {
			if known := r.knowing[t]; len(known) == 0 || known[len(known)-1] != i {
				r.knowing[t] = append(known, i)
			}
		})
	}
	return r
}

// terms calls visit with each term of the state's objects, its configuration and its written blocks.
func (rs *RootState) terms(visit func(term)) {
	for _, c := range rs.Plan.Changes {
		if termsOf(addr.Endpoint{Instance: c.Addr}, visit); c.Moved() {
			termsOf(addr.Endpoint{Instance: c.Previous}, visit)
		}
	}
	for _, o := range rs.objects {
		termsOf(addr.Endpoint{Instance: o.start}, visit)
	}
	for _, s := range rs.Written {
		termsOf(s.From, visit)
		termsOf(s.To, visit)
	}
	for _, n := range rs.Eval.Tree().Nodes() {
		termsOf(addr.ModuleEndpoint(n.Path), visit)
		for r := range n.Resources {
			visit(term{name: r.Name})
		}
	}
}

// reachedBy returns, in order, the uses of a folder that a block may bear on.
func (repo *Repository) reachedBy(c candidate) []use {
	r := repo.reaches[c.dir]
	if r == nil {
		r = newReach(repo.uses[c.dir])
		repo.reaches[c.dir] = r
	}
	if len(r.always) == len(r.uses) {
		return r.uses
	}
	found := slices.Concat(r.always, r.rarest(c.from), r.rarest(c.to))
	slices.Sort(found)
	reached := make([]use, 0, len(found))
	for _, i := range slices.Compact(found) {
		reached = append(reached, r.uses[i])
	}
	return reached
}

// rarest returns the uses that know the least known of an end's terms.
func (r *reach) rarest(e addr.Endpoint) (fewest []int) {
	first := true
	termsOf(e, func(t term) {
		if first || len(r.knowing[t]) < len(fewest) {
			fewest, first = r.knowing[t], false
		}
	})
	return fewest
}
