package match

import (
	"slices"
	"strings"

	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/catalog"
	"github.com/planward/planward/internal/terraform/plan"
)

// A field is everything that an object has at one attribute path. Indexes are
// left out of the path, so the items of a list or set share a field and their
// order cannot matter.
type field struct {
	path     string
	values   []plan.Value // known and not empty
	formulas []*formula   // configured, but unknown until apply
	public   int32        // the length of the path's part that is safe to print
	written  bool         // values are as the source has them, so never sealed
	open     bool         // some of it, or of what lies below it, is unknown
}

// name is the path as far as it may be printed: a sensitive map's keys may
// themselves be secret.
func (f *field) name() string { return f.path[:f.public] }

// fields are sorted by path.
type fields []field

func (fs fields) search(path string) (int, bool) {
	return slices.BinarySearchFunc(fs, path, func(f field, path string) int { return strings.Compare(f.path, path) })
}

func (fs fields) at(path string) *field {
	if i, ok := fs.search(path); ok {
		return &fs[i]
	}
	return nil
}

// within returns the values at path or, if it is a block or map, below it.
func (fs fields) within(path string) []plan.Value {
	if f := fs.at(path); f != nil {
		return f.values
	}
	var values []plan.Value
	prefix := path + "."
	for i, _ := fs.search(prefix); i < len(fs) && strings.HasPrefix(fs[i].path, prefix); i++ {
		values = append(values, fs[i].values...)
	}
	return values
}

// opens reports whether something above path is unknown.
func (fs fields) opens(path string) bool {
	for i := strings.LastIndexByte(path, '.'); i > 0; i = strings.LastIndexByte(path[:i], '.') {
		if f := fs.at(path[:i]); f != nil && f.open {
			return true
		}
	}
	return false
}

// A flattener gathers the fields of one object after another.
type flattener struct {
	list   fields
	values []plan.Value // backs the one-value slices, which are nearly all
}

// add takes the leaves of v. hidden is the length of path where it entered a
// sensitive value, or 0.
func (b *flattener) add(path string, hidden int, v plan.Value) {
	if hidden == 0 && v.Sensitive() {
		hidden = len(path)
	}
	f := field{path: path, public: int32(hidden)}
	if hidden == 0 {
		f.public = int32(len(path))
	}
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
		if v.Empty() {
			return
		}
		if len(b.values) == cap(b.values) {
			b.values = make([]plan.Value, 0, 256)
		}
		b.values = append(b.values, v)
		f.values = slices.Clip(b.values[len(b.values)-1:])
		b.list = append(b.list, f)
	}
}

// finish returns what was added, one field for each path.
func (b *flattener) finish() fields {
	slices.SortStableFunc(b.list, func(x, y field) int { return strings.Compare(x.path, y.path) })
	merged := make(fields, 0, len(b.list))
	for _, f := range b.list {
		if n := len(merged); n > 0 && merged[n-1].path == f.path {
			last := &merged[n-1]
			last.values, last.formulas = append(last.values, f.values...), append(last.formulas, f.formulas...)
			last.written = last.written || f.written
			last.open, last.public = last.open || f.open, min(last.public, f.public)
		} else {
			merged = append(merged, f)
		}
	}
	b.list = b.list[:0]
	return merged
}

// An old is an object as it is before the change.
type old struct {
	*plan.Change
	order   int
	block   addr.Resource
	family  *family
	fields  fields
	renamed map[string]string // attributes that its successor type calls otherwise
	mate    *fresh
	edges   []*edge // may hold dropped ones
	// dependents are the candidates whose comparison looked at this object.
	dependents []*fresh
	best       [2]*edge // without and with structure; as of the last refresh
	reranked   bool
	spelling   *spelling // see spelled
}

// A fresh is a configuration as it is after the change. One that is no
// candidate stands for a surviving object or an output, whose past is known.
type fresh struct {
	*plan.Change // nil for an output
	output       string
	order        int
	block        addr.Resource
	family       *family // nil unless it is a candidate
	fields       fields
	past         fields // a survivor's own fields before the change
	mate         *old
	edges        []*edge
	uses         []use  // where others refer to it
	crowd        []*old // too many equal objects to compare one by one
	narrowed     bool   // not every object of its identity was compared
	stale        bool
	stated       bool  // a person paired it
	settled      *edge // what paired it
}

// A use is one reference to a candidate.
type use struct {
	by      *fresh
	field   *field
	formula *formula
	ref     int // index into formula.refs
}

// before returns the fields that the object behind n has today, if known.
func (n *fresh) before() (fields, bool) {
	if n.mate != nil {
		return n.mate.fields, true
	}
	return n.past, n.family == nil
}

// whole returns the fields of an object, with some attributes renamed.
func (b *flattener) whole(object plan.Value, renamed map[string]string) fields {
	for name, v := range object.Fields() {
		if to, ok := renamed[name]; ok {
			name = to
		}
		if !catalog.IsBookkeeping(name) {
			b.add(name, 0, v)
		}
	}
	return b.finish()
}

// flattenNew takes the planned value, and asks the source for what the plan
// does not know yet.
func (m *matcher) flattenNew(c *plan.Change, block addr.Resource) fields {
	configured := m.configured(block)
	for name, v := range c.After().Fields() {
		if catalog.IsBookkeeping(name) || v.Kind() == plan.Null {
			continue
		}
		written := slices.Contains(configured, name)
		if c.Action != plan.Create && !written {
			// The plan carried this over from whichever object is at the
			// address now, which is the very thing in question.
			v = plan.UnknownValue()
		}
		start := len(m.flat.list)
		m.flat.add(name, 0, v)
		if written && !v.Known() {
			m.addFormulas(start, name, m.To.Eval.Attr(c.Addr, name))
		}
	}
	return m.flat.finish()
}
