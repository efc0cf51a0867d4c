package match

import (
	"slices"
	"strings"

	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/eval"
	"github.com/planward/planward/internal/terraform/plan"
)

// configured returns the top-level attributes that a block sets.
func (m *matcher) configured(block addr.Resource) []string {
	names, ok := m.arguments[block]
	if !ok {
		names = m.To.Eval.Arguments(block)
		m.arguments[block] = names
	}
	return names
}

// configuredBefore is [matcher.configured] at the base commit, if the old
// object's block is at hand there.
func (m *matcher) configuredBefore(o *old) ([]string, bool) {
	block := m.From.Base.Resource(o.block)
	if block == nil {
		return nil, false
	}
	names, ok := m.oldArguments[block]
	if !ok {
		names = block.Arguments()
		m.oldArguments[block] = names
	}
	return names, true
}

// addFormulas says what the source makes of the unknown parts of one argument,
// whose planned value the flattener holds from index start.
func (m *matcher) addFormulas(start int, name string, v *eval.Value) {
	a := argument{m: m}
	for _, f := range m.flat.list[start:] {
		if f.open {
			a.open = append(a.open, f)
		}
	}
	slices.SortFunc(a.open, func(x, y field) int { return strings.Compare(x.path, y.path) })
	a.add(name, v)
}

// An argument is one that is being read from the source.
type argument struct {
	m    *matcher
	open fields // where the plan does not know it
}

func (a *argument) add(path string, v *eval.Value) {
	switch v.Kind() {
	case eval.Absent:
	case eval.Object:
		for name, member := range v.Fields() {
			a.add(path+"."+name, member)
		}
	case eval.List:
		for _, item := range v.Items() {
			a.add(path, item)
		}
	case eval.Known:
		// The plan's own copy is better, where it has one.
		if a.open.opens(path) && !v.Scalar().Empty() {
			a.m.flat.list = append(a.m.flat.list, field{path: path, public: int32(len(topOf(path))), values: []plan.Value{v.Scalar()}, written: true})
		}
	default:
		at := field{path: path, public: int32(len(topOf(path))), open: true}
		if own := a.open.at(path); own != nil {
			at.public = own.public
		} else if !a.open.opens(path) {
			a.addBelow(path, v)
			return
		}
		at.formulas = []*formula{a.m.formulaOf(v)}
		a.m.flat.list = append(a.m.flat.list, at)
	}
}

// addBelow spreads one expression over the parts of it that the plan does
// not know, each of which may use any of its references.
func (a *argument) addBelow(path string, v *eval.Value) {
	var spread *formula
	for i, f := range a.open {
		if !strings.HasPrefix(f.path, path+".") || i > 0 && a.open[i-1].path == f.path {
			continue
		}
		if spread == nil {
			spread = a.m.loose(v)
			spread.choice = spread.choice || len(spread.refs) > 1
		}
		f.formulas = []*formula{spread}
		a.m.flat.list = append(a.m.flat.list, f)
	}
}

func (m *matcher) formulaOf(v *eval.Value) *formula {
	f := &formula{exact: true, text: make([]string, 1, 2)}
	switch {
	case v.Kind() == eval.Term && f.addParts(v.Parts(), func(s string) string { return s }):
		return f
	case v.Kind() == eval.JSON && f.addJSON(v.Encoded()):
		return f
	}
	return m.loose(v)
}

func (f *formula) write(text string) { f.text[len(f.refs)] += text }

func (f *formula) refer(r ref) { f.refs, f.text = append(f.refs, r), append(f.text, "") }

// addParts reports false for what it cannot say exactly.
func (f *formula) addParts(parts []eval.Part, escape func(string) string) bool {
	for _, part := range parts {
		switch {
		case part.Hidden:
			f.refer(ref{})
		case part.Ref == nil:
			f.write(escape(part.Text))
		case part.Ref.Instance.Mode != addr.Managed:
			return false
		default:
			f.refer(ref{to: part.Ref.Instance, path: part.Ref.Path})
		}
	}
	return true
}

func (f *formula) addJSON(v *eval.Value) bool {
	ok := true
	switch v.Kind() {
	case eval.Object:
		f.write("{")
		separator := ""
		for name, member := range v.Fields() {
			f.write(separator + `"` + escapeJSON(name) + `":`)
			ok, separator = ok && f.addJSON(member), ","
		}
		f.write("}")
	case eval.List:
		f.write("[")
		for i, item := range v.Items() {
			if i > 0 {
				f.write(",")
			}
			ok = ok && f.addJSON(item)
		}
		f.write("]")
	case eval.Term:
		f.write(`"`)
		ok = f.addParts(v.Parts(), escapeJSON)
		f.write(`"`)
	case eval.Known:
		switch scalar := v.Scalar(); {
		case scalar.Sealed():
			f.refer(ref{})
		case scalar.Kind() == plan.String:
			f.write(`"` + escapeJSON(scalar.Text()) + `"`)
		case scalar.Kind() == plan.Null:
			f.write("null")
		default:
			f.write(scalar.Text())
		}
	default:
		return false
	}
	return ok
}

// loose returns a formula that only says which objects v draws on.
func (m *matcher) loose(v *eval.Value) *formula {
	f := &formula{}
	m.gather(f, v, 0)
	if r, ok := v.Ref(); ok && r.Instance.Mode == addr.Data && strings.HasSuffix(r.Path.Root(), "json") {
		// A document that a data source renders holds the words it is given.
		if c := m.To.Plan.Change(r.Instance); c != nil {
			for _, leaf := range c.After().Leaves() {
				if leaf.Kind() == plan.String && !leaf.Empty() {
					f.words = append(f.words, leaf)
				}
			}
		}
	}
	return f
}

// maxDataDepth is how many deferred data sources a reference is followed through.
const maxDataDepth = 4

func (m *matcher) gather(f *formula, v *eval.Value, depth int) {
	take := func(to addr.Instance, path plan.Path) {
		switch {
		case len(f.refs) > few:
			f.choice = true
		case to.Mode == addr.Managed:
			if !slices.ContainsFunc(f.refs, func(r ref) bool { return r.to == to && slices.Equal(r.path, path) }) {
				f.refs = append(f.refs, ref{to: to, path: path})
			}
		case depth < maxDataDepth:
			m.gather(f, m.To.Eval.Attrs(to), depth+1)
		}
	}
	if likely := v.Likely(); likely != nil {
		v = likely
	}
	switch v.Kind() {
	case eval.Object:
		for _, member := range v.Fields() {
			m.gather(f, member, depth)
		}
	case eval.List:
		for _, item := range v.Items() {
			m.gather(f, item, depth)
		}
	case eval.JSON:
		m.gather(f, v.Encoded(), depth)
	case eval.OneOf:
		f.choice = true
		for _, choice := range v.Choices() {
			for _, to := range choice.Instances[:min(len(choice.Instances), few+1)] {
				take(to, choice.Path)
			}
		}
	default:
		for r := range v.Refs() {
			take(r.Instance, r.Path)
		}
	}
	f.open = f.open || v.Open()
}
