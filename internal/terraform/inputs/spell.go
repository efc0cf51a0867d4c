package inputs

import (
	"cmp"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/planward/planward/internal/terraform/eval"
)

// Limits on spelling one root's paths. Past them, text is unknown.
const (
	maxSteps     = 200_000
	maxDepth     = 500
	maxSpellings = 4096 // of one expression
	maxLength    = 4096 // of one path
)

// Spellings are all the strings that an expression may be. None means that it
// is no string, as with null or an item of an empty list.
type spellings []string

var unknown = spellings{anyText}

// A step leads into a collection. An expression is spelled together with the
// steps that lead from it to the wanted string, so that the rest of a large
// value need not be known.
type step struct {
	kind stepKind
	name string // of a member
}

type stepKind uint8

const (
	member     stepKind = iota
	anyElement          // of a list, a set or a map
	anyKey
	flattened // through any number of lists
	anyLeaf   // through any number of collections
)

type steps []step

func (path steps) after(first ...step) steps { return slices.Concat(first, path) }

// enter returns the steps that are left inside one element of a collection.
// name is the element's key, if that is known. It reports false if the steps
// do not lead there.
func (path steps) enter(list bool, name string, named bool) (steps, bool) {
	if len(path) == 0 {
		return nil, false
	}
	switch first := path[0]; first.kind {
	case member:
		return path[1:], !list && (!named || name == first.name)
	case anyElement:
		return path[1:], true
	case flattened:
		if !list {
			return path[1:].enter(list, name, named)
		}
		return path, true
	case anyKey:
		return nil, list // a set's keys are its items
	}
	return path, true
}

// wantKeys reports whether the steps end at the keys of the map that they start at.
func (path steps) wantKeys() bool { return len(path) > 0 && path[0].kind == anyKey }

// wantString reports whether the steps end at the string that they start at.
func (path steps) wantString() bool {
	return !slices.ContainsFunc(path, func(s step) bool { return s.kind != flattened && s.kind != anyLeaf })
}

// spell returns the strings that the steps may find in e. The evaluator is
// asked first. Where it cannot tell, the expression is taken apart.
func (s *scope) spell(e hclsyntax.Expression, path steps) spellings {
	t := s.trace
	if t.steps++; t.steps > maxSteps || t.depth > maxDepth {
		t.exhausted = true
		return unknown
	}
	if e == nil {
		return nil
	}
	if !s.usesLoops(e) {
		if found, ok := project(s.eval.Expr(s.node.Path, e), path); ok {
			return found.tidy()
		}
	}
	t.depth++
	defer func() { t.depth-- }()
	return s.takeApart(e, path).tidy()
}

func (all spellings) tidy() spellings {
	if len(all) > 1 {
		all = slices.Compact(slices.Sorted(slices.Values(all)))
	}
	if len(all) > maxSpellings {
		return spellings{commonPrefix(all[0], all[len(all)-1]) + anyText}
	}
	return all
}

func commonPrefix(a, b string) string {
	for i, r := range a {
		if end := i + len(string(r)); isMark(r) || end > len(b) || a[i:end] != b[i:end] {
			return a[:i]
		}
	}
	return a
}

// project follows the steps through an evaluated value. It fails at any unknown part.
func project(v *eval.Value, path steps) (found spellings, ok bool) {
	into := func(item *eval.Value, rest steps, enters bool) bool {
		if !enters {
			return true
		}
		more, ok := project(item, rest)
		found = append(found, more...)
		return ok
	}
	switch v.Kind() {
	case eval.Known:
		if text, clear := v.Text(); clear && path.wantString() {
			return spellings{text}, true
		}
	case eval.List:
		if path.wantKeys() {
			found = append(found, anyIndex)
		}
		for _, item := range v.Items() {
			if rest, enters := path.enter(true, "", false); !into(item, rest, enters) {
				return nil, false
			}
		}
	case eval.Object:
		for name, item := range v.Fields() {
			if rest, enters := path.enter(false, name, true); path.wantKeys() {
				found = append(found, name)
			} else if !into(item, rest, enters) {
				return nil, false
			}
		}
	default:
		return nil, false
	}
	return found, true
}

var anyIndex = asGlob("[0-9]") + anyName

func (s *scope) takeApart(e hclsyntax.Expression, path steps) spellings {
	switch e := e.(type) {
	case *hclsyntax.ParenthesesExpr:
		return s.spell(e.Expression, path)
	case *hclsyntax.TemplateWrapExpr:
		return s.spell(e.Wrapped, path)
	case *hclsyntax.ObjectConsKeyExpr:
		return s.spell(e.Wrapped, path)
	case *hclsyntax.TemplateExpr:
		if !path.wantString() {
			return nil
		}
		found := spellings{""}
		for _, part := range e.Parts {
			found = found.then(s.spell(part, nil))
		}
		return found
	case *hclsyntax.ConditionalExpr:
		return s.spellAll(path, e.TrueResult, e.FalseResult)
	case *hclsyntax.ScopeTraversalExpr:
		return s.reference(e.Traversal.RootName(), path.after(stepsOf(e.Traversal[1:])...))
	case *hclsyntax.RelativeTraversalExpr:
		return s.spell(e.Source, path.after(stepsOf(e.Traversal)...))
	case *hclsyntax.IndexExpr:
		return s.spell(e.Collection, path.after(step{kind: anyElement}))
	case *hclsyntax.TupleConsExpr:
		return s.list(e.Exprs, path)
	case *hclsyntax.ObjectConsExpr:
		var found spellings
		for _, item := range e.Items {
			found = append(found, s.pair(item.KeyExpr, item.ValueExpr, path)...)
		}
		return found
	case *hclsyntax.ForExpr:
		inner := s.within(loop{over: e.CollExpr, key: e.KeyVar, value: e.ValVar})
		switch {
		case e.KeyExpr == nil:
			return inner.list([]hclsyntax.Expression{e.ValExpr}, path)
		case e.Group:
			return inner.pair(e.KeyExpr, &hclsyntax.TupleConsExpr{Exprs: []hclsyntax.Expression{e.ValExpr}}, path)
		}
		return inner.pair(e.KeyExpr, e.ValExpr, path)
	case *hclsyntax.FunctionCallExpr:
		return s.function(e, path)
	case *hclsyntax.BinaryOpExpr, *hclsyntax.UnaryOpExpr:
		return spellings{anyName} // a number or a boolean
	}
	return unknown
}

func (s *scope) spellAll(path steps, exprs ...hclsyntax.Expression) spellings {
	var found spellings
	for _, e := range exprs {
		found = append(found, s.spell(e, path)...)
	}
	return found
}

func (s *scope) list(items []hclsyntax.Expression, path steps) spellings {
	rest, enters := path.enter(true, "", false)
	switch {
	case !enters:
		return nil
	case path.wantKeys():
		return append(s.spellAll(rest, items...), anyIndex)
	}
	return s.spellAll(rest, items...)
}

// pair spells one member of a map.
func (s *scope) pair(key, value hclsyntax.Expression, path steps) spellings {
	keys := s.spell(key, nil)
	if path.wantKeys() {
		return keys
	}
	named := len(keys) == 1 && isExact(keys[0])
	if rest, enters := path.enter(false, cmp.Or(keys...), named); enters {
		return s.spell(value, rest)
	}
	return nil
}

// then returns each of all followed by each of next.
func (all spellings) then(next spellings) spellings {
	if len(all)*len(next) > maxSpellings {
		next = spellings{commonPrefix(slices.Min(next), slices.Max(next)) + anyText}
	}
	joined := make(spellings, 0, len(all)*len(next))
	for _, left := range all {
		for _, right := range next {
			if len(left)+len(right) > maxLength {
				right = anyText
			}
			joined = append(joined, left+right)
		}
	}
	return joined
}

func stepsOf(t hcl.Traversal) steps {
	path := make(steps, len(t))
	for i, traverser := range t {
		path[i] = step{kind: anyElement}
		switch traverser := traverser.(type) {
		case hcl.TraverseAttr:
			path[i] = step{member, traverser.Name}
		case hcl.TraverseIndex:
			if key := traverser.Key; key.Type() == cty.String && key.IsKnown() && !key.IsNull() {
				path[i] = step{member, key.AsString()}
			}
		}
	}
	return path
}
