package predict

import (
	"regexp"
	"slices"
	"sync"

	"github.com/hashicorp/hcl/v2/ext/typeexpr"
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
	types := map[string][2]inputType{}
	for _, v := range head.Root.Module.Variables {
		if old := base.Root.Module.Variable(v.Name); old != nil {
			types[v.Name] = [2]inputType{inputTypeOf(old), inputTypeOf(v)}
		}
	}
	return func(variable string, path []string) (cty.Value, bool) {
		within, name := path[:len(path)-1], path[len(path)-1]
		was, is := types[variable][0].at(within), types[variable][1].at(within)
		if was.IsObjectType() && !was.HasAttribute(name) && is.IsObjectType() && is.HasAttribute(name) {
			return is.defaultOf(name), is.AttributeOptional(name)
		}
		return cty.NilVal, name != "" && identifier.FindString(name) == name && !spelled()[name]
	}
}

// An inputType is a variable's type, or a part of it, with the defaults of its optional attributes.
type inputType struct {
	cty.Type
	defaults *typeexpr.Defaults
}

func inputTypeOf(v *config.Variable) inputType {
	ty, defaults, _ := v.Constraint()
	return inputType{ty, defaults}
}

// at returns the part at a path, which is zero if the type does not tell.
func (t inputType) at(path []string) inputType {
	for _, step := range path {
		switch {
		case t.IsCollectionType():
			t.Type, step = t.ElementType(), ""
		case t.IsObjectType() && t.HasAttribute(step):
			t.Type = t.AttributeType(step)
		default:
			return inputType{}
		}
		if t.defaults != nil {
			t.defaults = t.defaults.Children[step]
		}
	}
	return t
}

// defaultOf returns the value of an optional attribute that is not set.
func (t inputType) defaultOf(name string) cty.Value {
	if t.defaults != nil {
		if value, ok := t.defaults.Apply(cty.EmptyObjectVal).AsValueMap()[name]; ok {
			return value
		}
	}
	return cty.NullVal(cty.DynamicPseudoType)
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
