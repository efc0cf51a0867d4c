package objects

import (
	"strings"

	"github.com/planward/planward/internal/terraform/eval"
	"github.com/planward/planward/internal/terraform/plan"
	"github.com/planward/planward/internal/words"
)

// LeavesAt returns the values that lie at or below a path of v. It passes over the blocks and maps that bear other
// marks than the given ones, and says how the other values change in those that it enters.
func LeavesAt(v plan.Value, path string, marks *Marks) (leaves []plan.Value, beside words.Change) {
	var walk func(v plan.Value, at int) // at is how much of path leads to v
	walk = func(v plan.Value, at int) {
		switch v.Kind() {
		case plan.List:
			for _, item := range v.Items() {
				walk(item, at)
			}
		case plan.Object:
			if !marks.on(v, at, &beside) {
				return
			}
			rest := strings.TrimPrefix(path[at:], ".")
			for name, member := range v.Fields() {
				if rest == "" {
					walk(member, at)
				} else if after, ok := strings.CutPrefix(rest, name); ok && (after == "" || after[0] == '.') {
					walk(member, len(path)-len(after))
				}
			}
		default:
			if at == len(path) && !v.Empty() {
				leaves = append(leaves, v)
			}
		}
	}
	walk(v, 0)
	return leaves, beside
}

// Marks are the known values beside a reference, which may say whose it is: the name of an environment variable in a
// list of them, or the user beside a key.
type Marks struct {
	Depth  int // the length of the path to the block or map that bears them
	Of     *eval.Value
	Listed bool // it is one of several items, so any string may be what tells them apart
	Blind  bool // there is no source, and a packed plan may hide the values, so they are only compared
	Outer  *Marks
}

// on reports whether an old block or map, which lies at depth, may be the one that bears these marks. It raises beside
// to the largest change that does not rule that out.
func (m *Marks) on(v plan.Value, depth int, beside *words.Change) bool {
	for ; m != nil; m = m.Outer {
		if m.Depth != depth {
			continue
		}
		for name, member := range m.Of.Fields() {
			was, is := v.Attr(name), member.Scalar()
			if was.Kind() == plan.Null && is.Kind() == plan.String && words.NamesHolder(name) {
				*beside = max(*beside, words.Joined)
			}
			if was.Text() == "" || is.Text() == "" || plan.Equal(was, is) {
				continue
			}
			change := words.ChangeOf(name, was.Text(), is.Text(), !m.Blind)
			if words.NamesHolder(name) || m.Listed && (change == words.Edited || is.Kind() == plan.String) {
				return false
			}
			*beside = max(*beside, change)
		}
	}
	return true
}
