package match

import (
	"cmp"
	"slices"
	"sort"
	"strings"

	"github.com/planward/planward/internal/terraform/plan"
)

// A field is everything that an object has at one attribute path. Indexes are left out of the path, so the items of a
// list or set share a field and their order cannot matter.
type field struct {
	path     string
	values   []plan.Value // known and not empty
	formulas []*formula   // configured, but unknown until apply
	// public is the length of the part of path that may be printed. The keys of a sensitive map may be secret.
	public  int32
	written bool // some of values are as the source has them, and so never hidden
	open    bool // some of it, or of what lies below it, is unknown
}

func (f *field) isSet() bool { return f != nil && len(f.values)+len(f.formulas) > 0 }
func (f *field) isText() bool {
	return f.isSet() && (len(f.formulas) > 0 || f.values[0].Kind() >= plan.String)
}

// fields are sorted by path.
type fields []field

func (fs fields) at(path string) *field {
	i, ok := sort.Find(len(fs), func(i int) int { return strings.Compare(path, fs[i].path) })
	if !ok {
		return nil
	}
	return &fs[i]
}

// openAbove reports whether a block or map around path is unknown.
func (fs fields) openAbove(path string) bool {
	for path = parentOf(path); path != ""; path = parentOf(path) {
		if f := fs.at(path); f != nil && f.open {
			return true
		}
	}
	return false
}

// texts appends the text that the fields are known to hold, but for secrets.
func (fs fields) texts(texts []string) []string {
	for _, f := range fs {
		if key, ok := strings.CutPrefix(f.path, documentRoot+"."); ok {
			texts = append(texts, key)
		}
		for _, v := range f.values {
			if !v.Sensitive() && !v.Sealed() {
				texts = append(texts, v.Text())
			}
		}
		for _, formula := range f.formulas {
			texts = formula.members.texts(append(texts, formula.text...))
		}
	}
	return texts
}

func topOf(path string) string {
	top, _, _ := strings.Cut(path, ".")
	return top
}

func parentOf(path string) string { return path[:max(0, strings.LastIndexByte(path, '.'))] }

// A flattener gathers the fields of one value after another.
type flattener struct{ list fields }

// add takes the leaves of v. hidden is the length that path had where it entered a sensitive value, or 0.
func (b *flattener) add(path string, hidden int, v plan.Value) {
	if hidden == 0 && v.Sensitive() {
		hidden = len(path)
	}
	f := field{path: path, public: int32(cmp.Or(hidden, len(path)))}
	switch v.Kind() {
	case plan.Object:
		for name, member := range v.Fields() {
			if member.Kind() != plan.Null {
				b.add(path+"."+name, hidden, member)
			}
		}
	case plan.List:
		for _, item := range v.Items() {
			b.add(path, hidden, item)
		}
	case plan.Unknown:
		f.open = true
		b.list = append(b.list, f)
	default:
		if !v.Empty() {
			f.values = []plan.Value{v}
			b.list = append(b.list, f)
		}
	}
}

// finish returns what was added, with one field for each path.
func (b *flattener) finish() fields {
	slices.SortStableFunc(b.list, func(x, y field) int { return strings.Compare(x.path, y.path) })
	merged := make(fields, 0, len(b.list))
	for _, f := range b.list {
		if n := len(merged); n > 0 && merged[n-1].path == f.path {
			last := &merged[n-1]
			last.values, last.formulas = append(last.values, f.values...), append(last.formulas, f.formulas...)
			last.written, last.open, last.public = last.written || f.written, last.open || f.open, min(last.public, f.public)
		} else {
			merged = append(merged, f)
		}
	}
	b.list = b.list[:0]
	return merged
}

// flatten returns the fields of one value that lies at path.
func flatten(path string, v plan.Value) fields {
	var b flattener
	b.add(path, 0, v)
	return b.finish()
}
