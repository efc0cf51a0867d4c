package trace

import (
	"slices"

	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/plan"
)

// MaxDependents bounds the list for one object. Dependencies in a state are
// transitive, so full lists would grow with the square of a chain's length.
const MaxDependents = 20

// A scoped block stands for the instances of a resource block that lie within
// one module instance. No reference leaves the deepest module that both of its
// ends share, so that is all that an object can depend on.
type scoped struct {
	within addr.Module
	block  addr.Resource
}

// scopeOf returns the instances of block that an object in from can refer to.
func scopeOf(from addr.Module, block addr.Resource) scoped {
	for {
		if _, inside := block.Module.Rel(from.Block()); inside {
			return scoped{from, block}
		}
		from, _ = from.Parent()
	}
}

// scopesAround returns every scope that holds r, innermost first.
func scopesAround(r addr.Resource) []scoped {
	scopes := []scoped{{r.Module, r.Block()}}
	for m := r.Module; !m.IsRoot(); {
		m, _ = m.Parent()
		scopes = append(scopes, scoped{m, scopes[0].block})
	}
	return scopes
}

// Dependents knows which objects outlast a plan and depend on another. It goes
// by the state, which records blocks: it cannot tell one key from another.
type Dependents struct{ of map[scoped][]addr.Resource }

// NewDependents indexes the dependencies in a plan's prior state.
func NewDependents(p *plan.Plan) Dependents {
	lost := map[addr.Resource]bool{}
	for _, c := range p.Changes {
		if c.Action.Destroys() {
			lost[c.Addr.Block()] = true
		}
	}
	d := Dependents{of: map[scoped][]addr.Resource{}}
	for _, object := range p.Prior() {
		if c := p.Change(object.Addr); object.Addr.Mode != addr.Managed || object.Deposed != "" ||
			c != nil && c.Action == plan.Delete {
			continue
		}
		for _, block := range object.DependsOn() {
			if !lost[block] {
				continue
			}
			key := scopeOf(object.Addr.Module, block)
			if list := d.of[key]; len(list) < MaxDependents && !slices.Contains(list, object.Addr.Resource) {
				d.of[key] = append(list, object.Addr.Resource)
			}
		}
	}
	return d
}

// Of returns what depends on an object that the plan destroys, nearest modules first.
func (d Dependents) Of(at addr.Instance) []addr.Resource {
	var all []addr.Resource
	for _, key := range scopesAround(at.Resource) {
		all = append(all, d.of[key]...)
	}
	return all[:min(len(all), MaxDependents)]
}
