package state

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/planward/planward/internal/layout"
	"github.com/planward/planward/internal/terraform/addr"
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

// oldAutomaticValue returns a variable that the plan has as the base gave it, by default or otherwise, although the
// change sets another value in a file that loads by itself or in Terragrunt's inputs.
func (f *Finder) oldAutomaticValue(head, base, tip *config.Tree, o *outline) string {
	if base == nil || head.Unit != nil && head.Unit.InputsUnknown {
		return ""
	}
	now, before, onTip := head.Values(), base.Values(), tip.Values()
	for _, name := range slices.Sorted(maps.Keys(now)) {
		old := cmp.Or(factOrNone(before, name), f.factsOf(base.Module(addr.Module{}))[subject{"var." + name, "default"}])
		planned := plannedFact(o.plan.Variables().Attr(name))
		if planned == incomparable || planned != old || valueFact(now[name]) == old ||
			valueFact(now[name]) == incomparable || tip != nil && factOrNone(onTip, name) != factOrNone(before, name) {
			continue
		}
		if !f.flagged()[givenValue{name, old}] && !f.hasWithheldValues(head) {
			return "var." + name
		}
	}
	return ""
}

// hasWithheldValues reports whether a root takes values from a file that the plan's checkout may have lacked.
func (f *Finder) hasWithheldValues(t *config.Tree) bool {
	var files []string
	for _, file := range t.Repo.VarFiles(t.Dir) {
		files = append(files, file.Path)
	}
	if t.Unit != nil {
		files = slices.Concat(files, t.Unit.Includes, t.Unit.Reads)
	}
	return f.Withheld != nil && slices.ContainsFunc(files, f.Withheld)
}

func factOrNone(values map[string]cty.Value, name string) fact {
	if v, set := values[name]; set {
		return valueFact(v)
	}
	return ""
}

type givenValue struct {
	name  string
	value fact
}

// flagged returns the values in the head's files that a flag may load.
func (f *Finder) flagged() map[givenValue]bool {
	return f.flaggedValues.get(struct{}{}, func() map[givenValue]bool {
		flagged := map[givenValue]bool{}
		for _, file := range f.Head.Paths() {
			if config.IsVarsFile(file) && !isAutomatic(f.Head, file) {
				for name, value := range valuesIn(f.Head.File(file)) {
					flagged[givenValue{name, value}] = true
				}
			}
		}
		return flagged
	})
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
	edits := map[string][]valueEdit{}
	for _, file := range f.Base.Paths() {
		if !config.IsVarsFile(file) || !f.Head.Exists(file) {
			continue
		}
		now := valuesIn(f.Head.File(file))
		for name, old := range valuesIn(f.Base.File(file)) {
			if now[name] != old && now[name] != "" && now[name] != incomparable {
				edits[name] = append(edits[name], valueEdit{
					inputs.Owner(f.Head, file), old, isAutomatic(f.Head, file), f.flagged()[givenValue{name, old}],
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
