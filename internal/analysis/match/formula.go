package match

import (
	"cmp"
	"slices"
	"strings"

	"github.com/planward/planward/internal/analysis/objects"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/eval"
	"github.com/planward/planward/internal/terraform/plan"
)

// A formula is a configured value that is unknown until apply. It is a template, a document, or else vague: known
// only to draw on its references.
type formula struct {
	refs []ref
	// text is set for a template, whose value is text[0], the value of refs[0], text[1], and so on.
	text []string
	// members is set for a JSON document. Their paths start at [documentRoot].
	members fields
	// choice means that a vague formula draws on some of refs, not on all.
	choice bool
	// words are strings that a vague formula is known to hold, though not where.
	words []plan.Value
	// marks are those of the blocks and maps that it lies in, or nil.
	marks *objects.Marks
}

const documentRoot = "document"

// A ref is a reference to an attribute of another object. In a template, the zero ref stands for hidden text.
type ref struct {
	to     addr.Instance
	path   string  // as a field has it
	target *object // nil unless it is a new or a kept object
}

func (r ref) isNew() bool { return r.target != nil && r.target.number >= 0 }

// whole reports whether the value is just its one reference.
func (f *formula) whole() bool {
	return len(f.text) == 2 && f.text[0]+f.text[1] == "" && !f.refs[0].to.IsZero()
}

// evaluate returns one top-level argument of an object.
func (o *object) evaluate(ev *eval.Evaluator, argument string) *eval.Value {
	if o.Output != "" {
		return ev.Output(o.Output)
	}
	return ev.Attr(o.Declared, argument)
}

// A formulaReader turns what the evaluator says of an argument into fields.
type formulaReader struct {
	flattener
	after map[addr.Instance]*object
	// open is where the plan does not know the argument. It is nil if all of the argument is wanted.
	open  fields
	blind bool // see [objects.Marks]
}

// readAll returns the fields of a whole value that lies at path.
func readAll(after map[addr.Instance]*object, path string, v *eval.Value) fields {
	r := formulaReader{after: after}
	r.read(path, v, nil)
	return r.finish()
}

// addUnknown adds the unknown parts of an argument, whose planned value the flattener holds from index start.
func (r *formulaReader) addUnknown(start int, name string, v *eval.Value) {
	r.open = r.open[:0]
	for _, f := range r.list[start:] {
		if f.open {
			r.open = append(r.open, f)
		}
	}
	slices.SortFunc(r.open, func(x, y field) int { return strings.Compare(x.path, y.path) })
	r.read(name, v, nil)
	// The source does not show which of its keys is one that a packed plan hides.
	r.spread(v, func(f field) bool { return plan.HasSealed(f.path) })
}

func (r *formulaReader) read(path string, v *eval.Value, m *objects.Marks) {
	at := field{path: path, public: int32(len(topOf(path)))}
	own, wanted := r.open.at(path), r.open == nil || r.open.openAbove(path)
	switch v.Kind() {
	case eval.Absent:
	case eval.Object:
		if m == nil || m.Of != v {
			m = &objects.Marks{Depth: len(path), Of: v, Blind: r.blind, Outer: m}
		}
		for name, member := range v.Fields() {
			r.read(path+"."+name, member, m)
		}
	case eval.List:
		for _, item := range v.Items() {
			r.read(path, item, &objects.Marks{Depth: len(path), Of: item, Listed: v.Len() > 1, Blind: r.blind, Outer: m})
		}
	case eval.Known:
		// The plan's own copy is better, where it has one.
		if at.values, at.written = []plan.Value{v.Scalar()}, true; (wanted || r.listIsUnknown(own)) && !v.Scalar().Empty() {
			r.list = append(r.list, at)
		}
	default:
		if own == nil && !wanted {
			r.spread(v, func(f field) bool { return strings.HasPrefix(f.path, path+".") && !plan.HasSealed(f.path) })
			return
		}
		if own != nil {
			at.public = own.public
		}
		f := r.formulaOf(v)
		f.marks, at.formulas, at.open = m, []*formula{f}, true
		r.list = append(r.list, at)
	}
}

// listIsUnknown reports whether the plan has no value at all at an open path, as for a set with an unknown member.
func (r *formulaReader) listIsUnknown(open *field) bool {
	return open != nil && !slices.ContainsFunc(r.list, func(f field) bool {
		return f.path == open.path && len(f.values) > 0 && !f.written
	})
}

// spread gives one expression to some parts of it that the plan does not know. Each may use any of its references.
func (r *formulaReader) spread(v *eval.Value, takes func(field) bool) {
	var spread *formula
	for i, f := range r.open {
		if !takes(f) || i > 0 && r.open[i-1].path == f.path {
			continue
		}
		if spread == nil {
			spread = r.vague(v)
			spread.choice = spread.choice || len(spread.refs) > 1
		}
		f.formulas = []*formula{spread}
		r.list = append(r.list, f)
	}
}

func (r *formulaReader) formulaOf(v *eval.Value) *formula {
	if v.Kind() == eval.JSON {
		f := r.vague(v)
		f.members = readAll(r.after, documentRoot, v.Encoded())
		return f
	}
	f := &formula{text: make([]string, 1, 2)}
	for _, part := range v.Parts() {
		switch {
		case part.Hidden:
			f.refs, f.text = append(f.refs, ref{}), append(f.text, "")
		case part.Ref == nil:
			f.text[len(f.refs)] += part.Text
		case part.Ref.Instance.Mode != addr.Managed:
			return r.vague(v)
		default:
			f.refs, f.text = append(f.refs, r.refTo(part.Ref.Instance, part.Ref.Path)), append(f.text, "")
		}
	}
	if len(f.refs) == 0 {
		return r.vague(v)
	}
	return f
}

func (r *formulaReader) refTo(to addr.Instance, path plan.Path) ref {
	return ref{to: to, path: path.Unindexed(), target: r.after[to]}
}

// vague returns a formula that only says which objects v draws on.
func (r *formulaReader) vague(v *eval.Value) *formula {
	f := &formula{}
	r.gather(f, v, 0)
	// A document that a data source renders holds the words that it is given.
	if to, ok := v.Ref(); ok && r.after[to.Instance] != nil && strings.HasSuffix(to.Path.Root(), "json") {
		for _, leaf := range r.after[to.Instance].values.Leaves() {
			if leaf.Kind() == plan.String && !leaf.Empty() {
				f.words = append(f.words, leaf)
			}
		}
	}
	return f
}

// maxDataDepth is how many deferred data sources a reference is followed through.
const maxDataDepth = 4

func (r *formulaReader) gather(f *formula, v *eval.Value, depth int) {
	take := func(to addr.Instance, path plan.Path) {
		switch data := r.after[to]; {
		case len(f.refs) > few:
			f.choice = true
		case to.Mode == addr.Managed:
			if found := r.refTo(to, path); !slices.Contains(f.refs, found) {
				f.refs = append(f.refs, found)
			}
		case data != nil && depth < maxDataDepth:
			r.gather(f, data.Source.Planned.Attrs(to), depth+1)
		}
	}
	switch v = cmp.Or(v.Likely(), v); v.Kind() {
	case eval.Object:
		for _, member := range v.Fields() {
			r.gather(f, member, depth)
		}
	case eval.List:
		for _, item := range v.Items() {
			r.gather(f, item, depth)
		}
	case eval.JSON:
		r.gather(f, v.Encoded(), depth)
	case eval.OneOf:
		f.choice = true
		for _, choice := range v.Choices() {
			for _, to := range choice.Instances[:min(len(choice.Instances), few+1)] {
				take(to, choice.Path)
			}
		}
	default:
		for to := range v.Refs() {
			take(to.Instance, to.Path)
		}
	}
}
