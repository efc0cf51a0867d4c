package config

import (
	"bytes"
	"maps"
	"slices"

	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/plan"
)

// Infer returns, sorted, the folders that p may have been made in. One is the
// answer, several are ambiguous, and none means that the source is not here.
//
// A folder fits if it declares exactly the plan's resources, calls, variables
// and outputs. Among folders that fit, constants decide, and then the values
// that each gives its variables. Examples and called modules are tried only
// if no root fits.
func (r *Repo) Infer(p *plan.Plan) []string {
	if r == nil {
		return nil
	}
	outline := Outline(p)
	unfit := func(dir string) bool {
		t := r.Tree(dir, p.Tool)
		return t == nil || t.Root.Module == nil && t.Unit == nil || t.differs(outline, p) != ""
	}
	fits := slices.DeleteFunc(slices.Clone(r.Roots()), unfit)
	if len(fits) == 0 {
		fits = slices.DeleteFunc(slices.Clone(r.Dirs()), func(dir string) bool { return r.Module(dir) == nil || unfit(dir) })
	}
	// Source that is broken or downloaded fits anything, so it is the last resort.
	doubts := []func(*Tree) bool{
		func(t *Tree) bool { return t.Root.Module == nil || t.Root.Module.Partial },
		func(t *Tree) bool {
			return !p.Packed() && t.constantsDiffer(outline)
		},
		func(t *Tree) bool { return t.inputsDiffer(p) },
	}
	for _, doubt := range doubts {
		if len(fits) < 2 {
			break
		}
		if rest := slices.DeleteFunc(slices.Clone(fits), func(dir string) bool { return doubt(r.Tree(dir, p.Tool)) }); len(rest) > 0 {
			fits = rest
		}
	}
	return fits
}

// Differs returns the address of something that only one of the tree and the
// plan's configuration declares, or "" if the plan fits the tree.
func (t *Tree) Differs(p *plan.Plan) string { return t.differs(Outline(p), p) }

func (t *Tree) differs(outline *Tree, p *plan.Plan) string {
	generated := func(r addr.Resource) bool {
		c := p.Change(r.Instance(addr.Key{}))
		return c != nil && c.GeneratedConfig
	}
	for _, n := range t.Nodes() {
		if outlined := outline.Module(n.Path); n.Module != nil && outlined != nil {
			if name := n.Module.differs(outlined, generated); name != "" {
				return n.qualify(name)
			}
		}
	}
	return ""
}

func (n *Node) qualify(name string) string {
	if n.Path.IsRoot() {
		return name
	}
	return n.Path.String() + "." + name
}

// constantsDiffer reports whether the source writes some constant otherwise
// than the plan's outline has it.
func (t *Tree) constantsDiffer(outline *Tree) bool {
	for _, p := range outline.Root.Module.Providers {
		if own := t.Root.Module.provider(p.ProviderRef); own != nil && argumentsDiffer(own.Block, p.Block) {
			return true
		}
	}
	return slices.ContainsFunc(t.nodes, func(n *Node) bool {
		theirs := outline.At(n.Path)
		if theirs == nil {
			return false
		}
		if c := n.Call; c != nil && (c.Version.Text != theirs.Call.Version.Text || argumentsDiffer(c.Block, theirs.Call.Block)) {
			return true
		}
		return n.Module != nil && theirs.Module != nil && n.Module.constantsDiffer(theirs.Module)
	})
}

func (m *Module) constantsDiffer(outlined *Module) bool {
	for _, v := range outlined.Variables {
		// A default is converted to the variable's type, so only text compares safely.
		if theirs, isText := LiteralText(v.Expr("default")); isText && m.Variable(v.Name) != nil {
			if ours, ok := m.Variable(v.Name).Text("default"); ok && ours != theirs {
				return true
			}
		}
	}
	return slices.ContainsFunc(outlined.Resources, func(r *Resource) bool {
		return m.Resource(r.Addr) != nil && argumentsDiffer(m.Resource(r.Addr).Block, r.Block)
	})
}

func argumentsDiffer(b, outlined *Block) bool {
	for name, theirs := range outlined.Body.Attributes {
		if b.Attr(name) == nil {
			if b.RangeOf(name) == b.DefRange { // and so it is no nested block either
				return true
			}
			continue
		}
		ours, constant := Constant(b.Expr(name))
		if references, ok := theirs.Expr.(*References); ok {
			if constant && (len(references.Traversals) > 0 || !ours.IsNull()) {
				return true
			}
		} else if v, ok := Constant(theirs.Expr); ok && constant && !ours.IsNull() && !sameJSON(ours, v) {
			return true
		}
	}
	return false
}

func sameJSON(a, b cty.Value) bool {
	ours, err := ctyjson.SimpleJSONValue{Value: a}.MarshalJSON()
	theirs, theirErr := ctyjson.SimpleJSONValue{Value: b}.MarshalJSON()
	return err == nil && theirErr == nil && bytes.Equal(ours, theirs)
}

// Values returns the constant values that the root's own files give its
// variables: a unit's inputs, and over them the files that load by themselves.
// A value that is set but not constant is unknown.
func (t *Tree) Values() map[string]cty.Value {
	values := map[string]cty.Value{}
	if t == nil {
		return values
	}
	if t.Unit != nil {
		maps.Copy(values, t.Unit.Inputs)
	}
	for _, f := range t.Repo.VarFiles(t.Dir) {
		for name, a := range f.Body.Attributes {
			values[name], _ = Constant(a.Expr)
		}
	}
	return values
}

func (t *Tree) inputsDiffer(p *plan.Plan) bool {
	planned := p.Variables()
	for name, v := range t.Values() {
		theirs := planned.Attr(name)
		if theirs.Kind() == plan.String && !theirs.Sealed() && v.Type() == cty.String && v.IsKnown() && !v.IsNull() && theirs.Text() != v.AsString() {
			return true
		}
	}
	return false
}
