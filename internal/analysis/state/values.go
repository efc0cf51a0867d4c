package state

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/planward/planward/internal/layout"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/inputs"
	"github.com/planward/planward/internal/terraform/plan"
)

// oldValue returns a variable that the plan gives the value which the change
// takes out of a file, if no other file of the head gives it that value.
func (f *Finder) oldValue(tree *config.Tree, o *outline) string {
	edits := f.edits.get(struct{}{}, f.editedValues)
	for _, name := range slices.Sorted(maps.Keys(edits)) {
		planned := plannedFact(o.plan.Variables().Attr(name))
		for _, e := range edits[name] {
			if planned == incomparable || planned != e.old || e.stillGiven || e.root != tree.Dir {
				continue
			}
			// With a file that a flag must load, the plan may be another variant's, which has the default.
			declared := f.factsOf(tree.Root.Module)[subject{"var." + name, "default"}]
			if _, automatic := tree.Values()[name]; automatic == e.automatic && (automatic || declared != planned) {
				return "var." + name
			}
		}
	}
	return ""
}

// A valueEdit is a value that the change takes out of a file of values.
type valueEdit struct {
	root       string // that the file lies with
	old        fact
	automatic  bool // the file loads by itself
	stillGiven bool // a file that a flag may load has that value
}

// editedValues returns the change's edits to files of values, by variable.
func (f *Finder) editedValues() map[string][]valueEdit {
	type given struct {
		name  string
		value fact
	}
	flagged := map[given]bool{}
	for _, file := range f.Head.Paths() {
		if config.IsVarsFile(file) && !isAutomatic(f.Head, file) {
			for name, value := range valuesIn(f.Head.File(file)) {
				flagged[given{name, value}] = true
			}
		}
	}
	edits := map[string][]valueEdit{}
	for _, file := range f.Base.Paths() {
		if !config.IsVarsFile(file) || !f.Head.Exists(file) {
			continue
		}
		now := valuesIn(f.Head.File(file))
		for name, old := range valuesIn(f.Base.File(file)) {
			if now[name] != old && now[name] != "" && now[name] != incomparable {
				edits[name] = append(edits[name], valueEdit{
					inputs.Owner(f.Head, file), old, isAutomatic(f.Head, file), flagged[given{name, old}],
				})
			}
		}
	}
	return edits
}

func isAutomatic(repo *config.Repo, file string) bool {
	return layout.Plannable(repo, path.Dir(file)) &&
		slices.ContainsFunc(repo.VarFiles(path.Dir(file)), func(f *config.File) bool { return f.Path == file })
}

func valuesIn(f *config.File) map[string]fact {
	values := map[string]fact{}
	for name, a := range f.Body.Attributes {
		v, _ := config.Constant(a.Expr)
		values[name] = valueFact(v)
	}
	return values
}

// valueFact spells a variable's value. A plan may list a set's items in another order, so they are sorted.
func valueFact(v cty.Value) fact {
	switch {
	case !v.IsWhollyKnown() || v.IsNull():
		return incomparable
	case v.Type().IsPrimitiveType():
		var text strings.Builder
		spell(&text, v)
		return constantMark + fact(text.String())
	}
	var items []fact
	for key, element := range v.Elements() {
		name := ""
		if key.Type() == cty.String && !v.Type().IsSetType() {
			name = key.AsString()
		}
		items = append(items, keyed(name, valueFact(element)))
	}
	return collection(items)
}

// plannedFact is [valueFact] for a plan's value.
func plannedFact(v plan.Value) fact {
	var items []fact
	switch v.Kind() {
	case plan.String, plan.Number, plan.Bool:
		if v.Sealed() {
			return incomparable
		}
		return valueFact(cty.StringVal(v.Text()))
	case plan.List:
		for _, item := range v.Items() {
			items = append(items, keyed("", plannedFact(item)))
		}
	case plan.Object:
		for name, field := range v.Fields() {
			items = append(items, keyed(name, plannedFact(field)))
		}
	default:
		return incomparable
	}
	return collection(items)
}

func keyed(name string, value fact) fact {
	if value == incomparable {
		return value
	}
	return fact(name) + value
}

func collection(items []fact) fact {
	if slices.Contains(items, incomparable) {
		return incomparable
	}
	slices.Sort(items)
	var text strings.Builder
	for _, item := range items {
		text.WriteString(string(item) + ",")
	}
	return fact(constantMark + "[" + text.String() + "]")
}
