package inputs

import (
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/planward/planward/internal/terraform/config"
)

// addComputedSource adds each module that a source which is not a constant may name.
func (t *trace) addComputedSource(in *instance, call *config.Call) {
	t.at = config.Place(call.RangeOf("source"))
	for _, source := range in.top().spell(call.Expr("source"), nil) {
		if !strings.HasPrefix(source, ".") && strings.IndexFunc(source, isUnknown) != 0 ||
			strings.Contains(source, ":") {
			continue // it is downloaded
		}
		located, ok := locate(in.node.Module.Dir, source)
		switch {
		case !ok:
		case isExact(located):
			t.set.computed = append(t.set.computed, located)
			t.addCalled(located, in, call)
		default:
			t.addGuessedModules(located, in, call)
		}
	}
}

// addGuessedModules adds the modules that a path which is not exact may name. A root is none of them.
func (t *trace) addGuessedModules(located string, in *instance, call *config.Call) {
	if isExact(located) {
		t.addCalled(located, in, call)
		return
	}
	p := newPattern(located, everyFile)
	for _, dir := range t.repo.Dirs() {
		if m := t.repo.Module(dir); m != nil && m.Backend == nil && !config.IsSample(dir) && p.covers(dir) {
			t.addCalled(dir, in, call)
		}
	}
}

func (t *trace) addCalled(dir string, in *instance, call *config.Call) {
	t.addModule(dir)
	tree := t.repo.ModuleTree(dir)
	if tree == nil || tree.Root.Module == nil || t.called[calledModule{call, tree.Root.Module}] {
		return
	}
	t.called[calledModule{call, tree.Root.Module}] = true
	variables := map[string]cty.Value{}
	for _, v := range tree.Root.Module.Variables {
		variables[v.Name] = cty.DynamicVal // the caller is asked instead
	}
	t.addTree(tree, variables, in, call)
}

type calledModule struct {
	call   *config.Call
	module *config.Module
}
