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

// upgrade evaluates a published module as those callers meet it who have objects to
// lose. Their calls suit both sides, so they set no input that only one side has.
// That tells which of two new blocks takes the old objects, and that a name is the
// same when it becomes a variable, or its variable is renamed.
//
// It serves pairing only: a loss is judged for any inputs. Where the defaults
// leave out a lost object, or all that it could become, its callers have to edit
// their calls, and that side stays as it is.
func (p *prediction) upgrade() {
	if !p.head.published || p.head.cutShort() {
		return
	}
	base, head := p.base.tree, p.head.tree
	in := given{published: true, set: requiredBy(base), values: ownDefaults(base, head)}
	if len(in.values) > 0 {
		if before := newSide(in, base, nil); !before.cutShort() && slices.Equal(before.objects, p.base.objects) {
			p.base = before
		}
	}
	in.values, in.unset = ownDefaults(head, base), newAttributes(base, head)
	after := newSide(in, head, p.head.unread)
	possible, certain := p.typesCreated(p.head), p.typesCreated(after)
	stranded := func(at addr.Instance) bool { return possible[at.Type] && !certain[at.Type] }
	if !after.cutShort() && !slices.ContainsFunc(p.lost(), stranded) {
		p.head = after
	}
}

// requiredBy returns a test for the variables that every caller of a tree has to set.
func requiredBy(t *config.Tree) func(string) bool {
	return func(name string) bool {
		v := t.Root.Module.Variable(name)
		return v != nil && v.Attr("default") == nil
	}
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

// ownDefaults returns the defaults of the variables that t declares and other does not.
func ownDefaults(t, other *config.Tree) map[string]cty.Value {
	values := map[string]cty.Value{}
	for _, v := range t.Root.Module.Variables {
		if e := v.Expr("default"); e != nil && other.Root.Module.Variable(v.Name) == nil {
			if value, ok := config.Constant(e); ok {
				values[v.Name] = value
			}
		}
	}
	return values
}

var identifier = regexp.MustCompile(`[\pL_][\pL\d_-]*`)

// newAttributes returns the head's [eval.Alone.Unset]. No caller had a reason to set
// an attribute that its variable's type gains, or whose name the base never spells.
// A name in any of the head's types is not of the second kind: it has a default there.
func newAttributes(base, head *config.Tree) func(string, []string) (cty.Value, bool) {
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
	oldTypes, newTypes := map[string]config.TypeConstraint{}, map[string]config.TypeConstraint{}
	for _, v := range head.Root.Module.Variables {
		if old := base.Root.Module.Variable(v.Name); old != nil {
			oldTypes[v.Name], _ = old.Constraint()
			newTypes[v.Name], _ = v.Constraint()
		}
	}
	return func(variable string, path []string) (cty.Value, bool) {
		within, name := path[:len(path)-1], path[len(path)-1]
		was, is := oldTypes[variable], newTypes[variable]
		for _, step := range within {
			was, is = was.Part(step), is.Part(step)
		}
		if was.IsObjectType() && !was.HasAttribute(name) && is.IsObjectType() && is.HasAttribute(name) {
			return is.Part(name).WithDefaults(is.DefaultOf(name)), is.AttributeOptional(name)
		}
		return cty.NilVal, name != "" && identifier.FindString(name) == name && !spelled()[name]
	}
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
