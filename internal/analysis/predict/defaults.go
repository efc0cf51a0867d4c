package predict

import (
	"maps"
	"slices"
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

// withoutEmptyDefaults returns r with a symbol for each variable whose default is false or empty, if that is called
// for: the pipeline passes values that no file shows, and the change takes away a block to which the defaults give no
// instance. Such a block, as under `for_each = var.databases`, was written for the values that are passed.
func (r root) withoutEmptyDefaults(base *side) (_ root, calledFor bool) {
	variables := base.tree.Root.Module.Variables
	unseen := func(v *config.Variable) bool {
		_, given := r.base.values[v.Name]
		return !given && v.Attr("default") == nil
	}
	if base.published || !slices.ContainsFunc(variables, unseen) || !base.hasEmptyBlockOutside(r.head.tree) {
		return r, false
	}
	for _, g := range []*given{&r.base, &r.head} {
		values := map[string]cty.Value{}
		for _, v := range variables {
			if now := r.head.tree.Root.Module.Variable(v.Name); now != nil && isOff(v) && isOff(now) {
				values[v.Name] = cty.DynamicVal
			}
		}
		maps.Copy(values, g.values)
		g.values = values
	}
	return r, true
}

// hasEmptyBlockOutside reports whether s has a block without instances that other does not declare.
func (s *side) hasEmptyBlockOutside(other *config.Tree) bool {
	for block, found := range s.blocks {
		if len(found.Keys) == 0 {
			if declared, _ := other.Declaration(block); declared == nil {
				return true
			}
		}
	}
	return false
}

// isOff reports whether a variable's default is null, false, zero or empty.
func isOff(v *config.Variable) bool {
	value, constant := config.Constant(v.Expr("default"))
	return constant && (value.IsNull() || value.CanIterateElements() && value.LengthInt() == 0 ||
		slices.ContainsFunc([]cty.Value{cty.False, cty.Zero, cty.StringVal("")}, value.RawEquals))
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
