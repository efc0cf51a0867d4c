package inputs

import (
	"path"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/planward/planward/internal/terraform/config"
)

// readVariables finds the values that the root's variables may have. It
// returns them as the evaluator may take them: unknown where there are several.
func (t *trace) readVariables(tree *config.Tree) map[string]cty.Value {
	for _, v := range tree.Root.Module.Variables {
		if v.Expr("default") != nil {
			value, _ := config.Constant(v.Expr("default"))
			t.values[v.Name] = []cty.Value{value}
		}
		// Terragrunt's inputs are often merged from other files, and then not known by name.
		if tree.Unit != nil && tree.Unit.InputsUnknown {
			t.values[v.Name] = append(t.values[v.Name], cty.DynamicVal)
		}
	}
	// A stronger source replaces a weaker one only if it is sure to be passed.
	give := func(name string, v cty.Value, sure bool) {
		if sure {
			t.values[name] = nil
		}
		t.values[name] = append(t.values[name], v)
	}
	load := func(file string, sure bool) {
		for name, a := range t.repo.File(file).Body.Attributes {
			value, _ := config.Constant(a.Expr)
			give(name, value, sure)
		}
	}
	for name, text := range t.Environment {
		give(name, flagValue(text), t.Seen)
	}
	for name, v := range tree.Values() {
		give(name, v, true)
	}
	for _, file := range t.VarFiles {
		for _, match := range t.flagFiles(file) {
			load(match, t.Seen && isExact(file))
		}
	}
	for name, text := range t.Variables {
		give(name, flagValue(text), t.Seen)
	}
	if !t.Seen {
		for _, file := range Offered(t.repo, t.set.Root, t.repo.Paths()) {
			if config.IsVarsFile(file) {
				load(file, false)
			}
		}
	}

	settled := map[string]cty.Value{}
	for _, v := range tree.Root.Module.Variables {
		if settled[v.Name] = cty.DynamicVal; t.Seen && len(t.values[v.Name]) == 1 {
			settled[v.Name] = t.values[v.Name][0]
		}
	}
	return settled
}

// flagValue reads what -var or the environment gives. Only a string is followed.
func flagValue(text string) cty.Value {
	if !isExact(text) || strings.HasPrefix(text, "[") || strings.HasPrefix(text, "{") {
		return cty.DynamicVal
	}
	return cty.StringVal(text)
}

// flagFiles returns the files that the value of -var-file or -backend-config
// may name. Those in another root's folder are not guessed at.
func (t *trace) flagFiles(given string) []string {
	located, ok := locate(".", given)
	if !ok {
		return nil
	}
	if isExact(located) {
		return []string{located}
	}
	p := newPattern(located, everyFile)
	return slices.DeleteFunc(slices.Clone(below(t.repo.Paths(), p.dir)), func(file string) bool {
		if !IsFlagFile(file) && p.suffix == "" || !p.covers(file) {
			return true
		}
		owner := Owner(t.repo, file)
		_, isRoot := slices.BinarySearch(t.repo.Roots(), owner)
		return isRoot && owner != t.set.Root
	})
}

func (in *instance) rootVariable(v *config.Variable, to steps) spellings {
	values := in.trace.values[v.Name]
	if len(values) == 0 {
		return unknown
	}
	var found spellings
	for _, value := range values {
		found = append(found, in.top().spell(&hclsyntax.LiteralValueExpr{Val: value}, to)...)
	}
	if in.trace.Seen {
		return found
	}
	// CI may pass another value unseen. It is taken to name a sibling of a known one.
	for _, text := range found {
		if dir, _ := path.Split(text); text != "" {
			found = append(found, dir+anyName)
		}
	}
	return found
}
