package release

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/config"
)

func (r *reasons) variables(base, head *config.Module) {
	for _, was := range base.Variables {
		if head.Variable(was.Name) == nil {
			r.add(report.Breaking, hcl.Range{}, "Variable %s is removed.", was.Name)
		}
	}
	var added []string // the variables and attributes that no caller sets yet
	for _, now := range head.Variables {
		switch {
		case base.Variable(now.Name) != nil:
		case now.Attr("default") == nil:
			r.add(report.Breaking, now.DefRange, "Variable %s is new, and required.", now.Name)
		default:
			r.add(report.Feature, now.DefRange, "Variable %s is new.", now.Name)
			added = append(added, now.Name)
		}
	}
	for _, now := range head.Variables {
		if was := base.Variable(now.Name); was != nil {
			attributes := r.variableType(was, now)
			r.variableDefault(was, now)
			r.variableFlags(was, now)
			r.validations(was, now, append(attributes, added...))
		}
	}
}

func (r *reasons) variableDefault(was, now *config.Variable) {
	old, current := was.Expr("default"), now.Expr("default")
	switch {
	case old != nil && current == nil:
		r.add(report.Breaking, now.DefRange, "Variable %s is now required.", now.Name)
	case old == nil && current != nil:
		r.add(report.Feature, current.Range(), "Variable %s is now optional.", now.Name)
	case !config.SameExpr(old, current):
		// Both are read as the new type, so that 3 and "3" are one default.
		a, _ := config.Constant(old)
		b, _ := config.Constant(current)
		a, b = asInput(a, typeOf(now)), asInput(b, typeOf(now))
		if !a.IsWhollyKnown() || !b.IsWhollyKnown() || !a.RawEquals(b) {
			r.add(report.Breaking, current.Range(), "Variable %s has another default%s.", now.Name,
				fromTo(a, b, was.Sensitive || now.Sensitive))
		}
	}
}

// fromTo shows two values if they are numbers, switches or null. Text may be a secret.
func fromTo(a, b cty.Value, sensitive bool) report.Text {
	var shown []any
	for _, v := range []cty.Value{a, b} {
		switch {
		case sensitive || !v.IsKnown():
		case v.IsNull():
			shown = append(shown, "null")
		case v.Type() == cty.Number || v.Type() == cty.Bool:
			text, _ := convert.Convert(v, cty.String) // both convert
			shown = append(shown, text.AsString())
		}
	}
	if len(shown) < 2 {
		return nil
	}
	return report.Say(": %s becomes %s", shown...)
}

func (r *reasons) variableFlags(was, now *config.Variable) {
	flag := func(v *config.Variable, name string, unset bool) bool {
		if value, ok := v.Bool(name); ok {
			return value
		}
		return unset
	}
	switch old, current := flag(was, "nullable", true), flag(now, "nullable", true); {
	case old && !current:
		r.add(report.Breaking, now.RangeOf("nullable"), "Variable %s is no longer nullable.", now.Name)
	case current && !old:
		r.review(report.Patch, now.DefRange, "Variable %s is now nullable, so `null` no longer gives its default.",
			now.Name)
	}
	switch {
	case now.Sensitive && !was.Sensitive:
		r.add(report.Breaking, now.RangeOf("sensitive"),
			"Variable %s is now sensitive, and so is all that is made from it.", now.Name)
	case was.Sensitive && !now.Sensitive:
		r.review(report.Patch, now.DefRange, "Variable %s is no longer sensitive, so plans will show it.", now.Name)
	}
	if flag(was, "ephemeral", false) && !flag(now, "ephemeral", false) {
		r.add(report.Breaking, now.DefRange, "Variable %s no longer takes an ephemeral value.", now.Name)
	}
	if was.Attr("deprecated") == nil && now.Attr("deprecated") != nil {
		r.add(report.Feature, now.RangeOf("deprecated"), "Variable %s is deprecated.", now.Name)
	}
}

// validations compares the conditions that only one side has. One that names
// something new cannot fail a caller of today.
func (r *reasons) validations(was, now *config.Variable, added []string) {
	gone, come := conditionsOnlyIn(was, now), conditionsOnlyIn(now, was)
	for _, condition := range come {
		allowed, isList := allowedValues(condition)
		i := slices.IndexFunc(gone, func(old hclsyntax.Expression) bool {
			_, ok := allowedValues(old)
			return ok &&
				isList
		})
		switch {
		case i >= 0:
			before, _ := allowedValues(gone[i])
			gone = slices.Delete(gone, i, i+1)
			lost := slices.DeleteFunc(slices.Clone(before), func(v string) bool { return slices.Contains(allowed, v) })
			switch {
			case len(lost) > 0 && now.Sensitive:
				r.add(report.Breaking, condition.Range(), "Variable %s allows fewer values.", now.Name)
			case len(lost) > 0:
				r.add(report.Breaking, condition.Range(), "Variable %s no longer allows %s.", now.Name,
					report.List(lost, 4))
			case len(allowed) > len(before):
				r.add(report.Feature, condition.Range(), "Variable %s allows more values.", now.Name)
			default:
				r.review(report.Patch, condition.Range(), "A validation of variable %s is rewritten.", now.Name)
			}
		case mentions(condition, added):
		case len(gone) > 0:
			gone = gone[1:]
			r.review(report.Patch, condition.Range(), "A validation of variable %s is rewritten.", now.Name)
		default:
			r.add(report.Breaking, condition.Range(), "Variable %s is narrowed by a new validation.", now.Name)
		}
	}
	if len(gone) > 0 && len(come) == 0 {
		r.add(report.Feature, now.DefRange, "Variable %s allows more values.", now.Name)
	}
}

func conditionsOnlyIn(v, other *config.Variable) []hclsyntax.Expression {
	var only []hclsyntax.Expression
	for _, b := range v.Blocks("validation") {
		condition := b.Expr("condition")
		same := func(o *config.Block) bool { return config.SameExpr(o.Expr("condition"), condition) }
		if condition != nil && !slices.ContainsFunc(other.Blocks("validation"), same) {
			only = append(only, condition)
		}
	}
	return only
}

// allowedValues reads the list of a condition that has one contains([...], x),
// and negates nothing.
func allowedValues(condition hclsyntax.Expression) (values []string, ok bool) {
	lists, negated := 0, false
	_ = hclsyntax.VisitAll(condition, func(n hclsyntax.Node) hcl.Diagnostics {
		if op, isOp := n.(*hclsyntax.UnaryOpExpr); isOp && op.Op == hclsyntax.OpLogicalNot {
			negated = true
		}
		if call, isCall := n.(*hclsyntax.FunctionCallExpr); isCall && call.Name == "contains" && len(call.Args) == 2 {
			lists++
			list, constant := config.Constant(call.Args[0])
			list, err := convert.Convert(list, cty.List(cty.String))
			if ok = constant && err == nil && !list.IsNull(); ok {
				for _, v := range list.AsValueSlice() {
					if !v.IsNull() {
						values = append(values, v.AsString())
					}
				}
			}
		}
		return nil
	})
	return values, ok && lists == 1 && !negated
}

// mentions reports whether e reads an attribute or a variable by one of the names.
func mentions(e hclsyntax.Expression, names []string) (found bool) {
	_ = hclsyntax.VisitAll(e, func(n hclsyntax.Node) hcl.Diagnostics {
		var steps hcl.Traversal
		switch n := n.(type) {
		case *hclsyntax.ScopeTraversalExpr:
			steps = n.Traversal
		case *hclsyntax.RelativeTraversalExpr:
			steps = n.Traversal
		}
		for _, step := range steps {
			attr, ok := step.(hcl.TraverseAttr)
			found = found || ok && slices.Contains(names, attr.Name)
		}
		return nil
	})
	return found
}

func (r *reasons) outputs(base, head *config.Module) {
	for _, was := range base.Outputs {
		if head.Output(was.Name) == nil {
			r.add(report.Breaking, hcl.Range{}, "Output %s is removed.", was.Name)
		}
	}
	var rewritten []string
	for _, now := range head.Outputs {
		was := base.Output(now.Name)
		if was == nil {
			r.add(report.Feature, now.DefRange, "Output %s is new.", now.Name)
			continue
		}
		wasEphemeral, _ := was.Bool("ephemeral")
		switch ephemeral, _ := now.Bool("ephemeral"); {
		case now.Sensitive && !was.Sensitive:
			r.add(report.Breaking, now.RangeOf("sensitive"), "Output %s is now sensitive.", now.Name)
		case ephemeral && !wasEphemeral:
			r.add(report.Breaking, now.RangeOf("ephemeral"), "Output %s is now ephemeral.", now.Name)
		case was.Sensitive && !now.Sensitive:
			r.review(report.Patch, now.DefRange, "Output %s is no longer sensitive, so plans will show it.", now.Name)
		case !config.SameExpr(was.Expr("value"), now.Expr("value")):
			rewritten = append(rewritten, now.Name)
		}
	}
	if len(rewritten) > 0 {
		r.review(report.Patch, head.Output(rewritten[0]).RangeOf("value"), "The value of %s is rewritten: %s.",
			report.Count(len(rewritten), "output"), report.List(rewritten, maxNamed))
	}
}
