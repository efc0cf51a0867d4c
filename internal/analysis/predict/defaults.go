package predict

import (
	"maps"

	"github.com/zclconf/go-cty/cty"

	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/plan"
)

// spareOverridable keeps the objects that are lost only if some variable has its
// default, as under a new `count = var.env == "staging" ? 0 : 1`. The pipeline
// may well set that variable. A default that the change itself edits is meant to
// take effect, and is trusted.
func (p *prediction) spareOverridable(r root) {
	if !r.head.defaults || len(p.lost()) == 0 {
		return
	}
	overridden := r.head
	overridden.values = map[string]cty.Value{}
	for _, v := range r.head.tree.Root.Module.Variables {
		if !defaultEdited(r.base.tree.Root.Module.Variable(v.Name), v) {
			overridden.values[v.Name] = cty.DynamicVal
		}
	}
	maps.Copy(overridden.values, r.head.values)
	possible := newSide(overridden, p.head.tree, p.head.unread)
	for i := range p.outcomes {
		// A rekeyed object is declared at its address on both sides, and lost all the same.
		o := &p.outcomes[i]
		if declared, _ := p.head.find(o.at); o.action == plan.Delete && declared != o.at {
			if home, _ := possible.find(o.at); home == o.at {
				*o = outcome{at: o.at}
			}
		}
	}
}

func defaultEdited(base, head *config.Variable) bool {
	if base == nil {
		return false
	}
	before, _ := config.Constant(base.Expr("default"))
	after, _ := config.Constant(head.Expr("default"))
	return !before.RawEquals(after)
}
