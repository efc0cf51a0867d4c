package predict

import (
	"maps"
	"sync"

	"github.com/zclconf/go-cty/cty"

	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/plan"
)

// spareOverridable keeps the objects that are lost only if some variable has its
// default, as under a new `count = var.env == "staging" ? 0 : 1`. The pipeline
// may well set that variable.
func (p *prediction) spareOverridable(r root) {
	if r.head.published {
		return
	}
	possible := sync.OnceValue(func() *side { return newSide(r.head.overridden(r.base), p.head.tree, p.head.unread) })
	for i := range p.outcomes {
		o := &p.outcomes[i]
		if o.action != plan.Delete || p.head.undeclared(o.at) != "" { // no variable brings back a block
			continue
		}
		// A rekeyed object is declared at its address on both sides, and lost all the same.
		if declared, _ := p.head.find(o.at); declared != o.at {
			if home, _ := possible().find(o.at); home == o.at {
				*o = outcome{at: o.at}
			}
		}
	}
}

// overridden returns g with a symbol for each variable that has no value but its
// default. A default that differs on the other side of the change is meant to
// take effect, and stays.
func (g given) overridden(other given) given {
	values := map[string]cty.Value{}
	for _, v := range g.tree.Root.Module.Variables {
		if !defaultEdited(other.tree.Root.Module.Variable(v.Name), v) {
			values[v.Name] = cty.DynamicVal
		}
	}
	maps.Copy(values, g.values)
	g.values = values
	return g
}

func defaultEdited(a, b *config.Variable) bool {
	if a == nil {
		return false
	}
	x, _ := config.Constant(a.Expr("default"))
	y, _ := config.Constant(b.Expr("default"))
	return !x.RawEquals(y)
}
