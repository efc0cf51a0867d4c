package predict

import (
	"regexp"
	"slices"
	"sync"

	"github.com/zclconf/go-cty/cty"

	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/plan"
)

// upgraded returns the head of a published module as those callers meet it who
// have objects to lose. They wrote their calls for the base, so they set no input
// that the change introduces. That tells which of two new blocks takes the old
// objects, and what a name that became a variable still is.
//
// It serves pairing only: a loss is judged for any inputs. Where the defaults
// leave a lost object nothing of its type to become, its callers have to edit
// their calls, and the head is returned as it is.
func (p *prediction) upgraded() *side {
	if !p.head.published || p.head.cutShort() {
		return p.head
	}
	in := given{
		published: true, values: newDefaults(p.base.tree, p.head.tree), unset: newAttributes(p.base.tree, p.head.tree),
	}
	upgraded := newSide(in, p.head.tree, p.head.unread)
	possible, certain := p.typesCreated(p.head), p.typesCreated(upgraded)
	stranded := func(at addr.Instance) bool { return possible[at.Type] && !certain[at.Type] }
	if upgraded.cutShort() || slices.ContainsFunc(p.lost(), stranded) {
		return p.head
	}
	return upgraded
}

// typesCreated returns the types of which head has an object that is not a kept one.
func (p *prediction) typesCreated(head *side) map[string]bool {
	kept, types := map[addr.Instance]bool{}, map[string]bool{}
	for _, o := range p.outcomes {
		if o.action == plan.NoOp {
			kept[o.home] = true
		}
	}
	for _, at := range head.objects {
		types[at.Type] = types[at.Type] || !kept[at]
	}
	return types
}

// newDefaults returns the defaults of the variables that only the head declares.
func newDefaults(base, head *config.Tree) map[string]cty.Value {
	values := map[string]cty.Value{}
	for _, v := range head.Root.Module.Variables {
		if e := v.Expr("default"); e != nil && base.Root.Module.Variable(v.Name) == nil {
			if value, ok := config.Constant(e); ok {
				values[v.Name] = value
			}
		}
	}
	return values
}

var identifier = regexp.MustCompile(`[\pL_][\pL\d_-]*`)

// newAttributes returns a test for the names that the base never spells, and that
// none of its callers had a reason to set. A name in one of the head's type
// constraints fails it, since an input has every attribute of its type.
func newAttributes(base, head *config.Tree) func(string) bool {
	spelled := sync.OnceValue(func() map[string]bool {
		words := map[string]bool{}
		add := func(text string) {
			for _, word := range identifier.FindAllString(text, -1) {
				words[word] = true
			}
		}
		for _, m := range modulesOf(base) {
			for _, f := range m.Files {
				add(string(f.Source))
			}
		}
		for _, m := range modulesOf(head) {
			for _, v := range m.Variables {
				if e := v.Expr("type"); e != nil {
					add(v.File.Text(e.Range()))
				}
			}
		}
		return words
	})
	return func(name string) bool { return name != "" && identifier.FindString(name) == name && !spelled()[name] }
}

// modulesOf returns each module of a tree once, however often it is called.
func modulesOf(t *config.Tree) []*config.Module {
	var modules []*config.Module
	seen := map[*config.Module]bool{nil: true}
	for _, n := range t.Nodes() {
		if !seen[n.Module] {
			modules, seen[n.Module] = append(modules, n.Module), true
		}
	}
	return modules
}
