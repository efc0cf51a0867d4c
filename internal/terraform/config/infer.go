package config

import (
	"encoding/json"
	"maps"
	"reflect"
	"slices"

	tfjson "github.com/hashicorp/terraform-json"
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
	planned := p.Config()
	unfit := func(dir string) bool {
		t := r.Tree(dir, p.Tool)
		return t == nil || t.Root.Module == nil && t.Unit == nil || t.Differs(p) != ""
	}
	fits := slices.DeleteFunc(slices.Clone(r.Roots()), unfit)
	if len(fits) == 0 {
		fits = slices.DeleteFunc(slices.Clone(r.Dirs()), func(dir string) bool { return r.Module(dir) == nil || unfit(dir) })
	}
	// Source that is broken or downloaded fits anything, so it is the last resort.
	doubts := []func(*Tree) bool{
		func(t *Tree) bool { return t.Root.Module == nil || t.Root.Module.Partial },
		func(t *Tree) bool {
			return !p.Packed() && (providersDiffer(t.Root.Module, planned) || constantsDiffer(t.Root, planned.RootModule))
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
func (t *Tree) Differs(p *plan.Plan) string {
	if t == nil {
		return ""
	}
	generated := func(r addr.Resource) bool {
		c := p.Change(r.Instance(addr.Key{}))
		return c != nil && c.GeneratedConfig
	}
	return differs(t.Root, p.Config().RootModule, generated)
}

func differs(n *Node, planned *tfjson.ConfigModule, generated func(addr.Resource) bool) string {
	m := n.Module
	if m == nil || planned == nil {
		return ""
	}
	var odd []string
	both := func(name string, declared bool) {
		if !declared {
			odd = append(odd, name)
		}
	}
	inPlan := make(map[addr.Resource]bool, len(planned.Resources))
	for _, r := range planned.Resources {
		a, ok := PlannedAddr(r)
		if inPlan[a] = true; ok && !m.Partial && m.Resource(a) == nil && !generated(a) {
			return n.qualify(a.String())
		}
	}
	for _, r := range m.Resources {
		if !inPlan[r.Addr] && r.Addr.Mode != addr.Ephemeral && !r.InCheck {
			return n.qualify(r.Addr.String())
		}
	}
	compareNames(both, "module.", m.calls, planned.ModuleCalls, m.Partial)
	compareNames(both, "var.", m.variables, planned.Variables, m.Partial)
	compareNames(both, "output.", m.outputs, planned.Outputs, m.Partial)
	if len(odd) > 0 {
		return n.qualify(slices.Min(odd))
	}
	for _, child := range n.Children {
		if call := planned.ModuleCalls[child.Call.Name]; call != nil {
			if name := differs(child, call.Module, generated); name != "" {
				return name
			}
		}
	}
	return ""
}

func compareNames[S, P any](both func(string, bool), prefix string, source map[string]S, planned map[string]P, partial bool) {
	for name := range source {
		_, ok := planned[name]
		both(prefix+name, ok)
	}
	for name := range planned {
		_, ok := source[name]
		both(prefix+name, ok || partial)
	}
}

func (n *Node) qualify(name string) string {
	if n.Path.IsRoot() {
		return name
	}
	return n.Path.String() + "." + name
}

func providersDiffer(m *Module, planned *tfjson.Config) bool {
	for _, p := range planned.ProviderConfigs {
		if p.ModuleAddress != "" {
			continue
		}
		if own := m.provider(ProviderRef{p.Name, p.Alias}); own != nil && argumentsDiffer(own.Block, p.Expressions) {
			return true
		}
	}
	return false
}

func constantsDiffer(n *Node, planned *tfjson.ConfigModule) bool {
	m := n.Module
	if m == nil || planned == nil {
		return false
	}
	for _, v := range m.Variables {
		// A default is converted to the variable's type, so only text compares safely.
		if text, ok := v.Text("default"); ok && planned.Variables[v.Name] != nil {
			if theirs, ok := planned.Variables[v.Name].Default.(string); ok && theirs != text {
				return true
			}
		}
	}
	for _, r := range planned.Resources {
		if a, ok := PlannedAddr(r); ok && m.Resource(a) != nil && argumentsDiffer(m.Resource(a).Block, r.Expressions) {
			return true
		}
	}
	return slices.ContainsFunc(n.Children, func(child *Node) bool {
		c, call := child.Call, planned.ModuleCalls[child.Call.Name]
		return call != nil && (c.Source != "" && c.Source != call.Source || c.Version.Text != call.VersionConstraint ||
			argumentsDiffer(c.Block, call.Expressions) || constantsDiffer(child, call.Module))
	})
}

func argumentsDiffer(b *Block, planned map[string]*tfjson.Expression) bool {
	for name, e := range planned {
		if e == nil || e.ExpressionData == nil || len(e.NestedBlocks) > 0 || b.RangeOf(name) != b.DefRange && b.Attr(name) == nil {
			continue
		}
		if b.Attr(name) == nil {
			return true
		}
		v, constant := Constant(b.Expr(name))
		if constant && len(e.References) > 0 || constant && !v.IsNull() && !sameJSON(v, e.ConstantValue) {
			return true
		}
	}
	return false
}

func sameJSON(v cty.Value, planned any) bool {
	ours, err := ctyjson.SimpleJSONValue{Value: v}.MarshalJSON()
	theirs, theirErr := json.Marshal(planned)
	var a, b any
	return err == nil && theirErr == nil && json.Unmarshal(ours, &a) == nil && json.Unmarshal(theirs, &b) == nil && reflect.DeepEqual(a, b)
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
