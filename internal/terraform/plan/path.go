package plan

import (
	"slices"
	"strconv"
	"strings"

	"github.com/planward/planward/internal/terraform/addr"
)

// A Step leads from an object to a member, or from a list to an item.
// Equal steps compare equal with ==.
type Step struct {
	name  string
	index int // one more than the item's index; 0 for a member
}

// AttrStep returns the step to an attribute or a map's key.
func AttrStep(name string) Step { return Step{name: name} }

// IndexStep returns the step to a list's item.
func IndexStep(i int) Step { return Step{index: i + 1} }

// Name returns the member's name, if s leads to one.
func (s Step) Name() (string, bool) { return s.name, s.index == 0 }

// Index returns the item's index, if s leads to one.
func (s Step) Index() (int, bool) { return s.index - 1, s.index != 0 }

// A Path leads from an object to one of its parts.
type Path []Step

// PathOf returns the path through the named members.
func PathOf(names ...string) Path {
	path := make(Path, len(names))
	for i, name := range names {
		path[i] = AttrStep(name)
	}
	return path
}

// Attr returns a new path, one member further than p.
func (p Path) Attr(name string) Path { return append(slices.Clip(p), AttrStep(name)) }

// Index returns a new path, one item further than p.
func (p Path) Index(i int) Path { return append(slices.Clip(p), IndexStep(i)) }

// Root returns the top-level attribute that p starts with.
func (p Path) Root() string {
	if len(p) == 0 {
		return ""
	}
	return p[0].name
}

// HasPrefix reports whether p is prefix or leads through it.
func (p Path) HasPrefix(prefix Path) bool {
	return len(p) >= len(prefix) && slices.Equal(p[:len(prefix)], prefix)
}

// String prints p as HCL would: tags.Name, rule[0].port, labels["a/b"].
func (p Path) String() string {
	if len(p) == 1 && isIdentifier(p[0].name) {
		return p[0].name
	}
	var b strings.Builder
	for n, step := range p {
		if i, ok := step.Index(); ok {
			b.WriteString("[" + strconv.Itoa(i) + "]")
			continue
		}
		if !isIdentifier(step.name) {
			b.WriteString("[" + addr.Quote(step.name) + "]")
			continue
		}
		if n > 0 {
			b.WriteByte('.')
		}
		b.WriteString(step.name)
	}
	return b.String()
}

func isIdentifier(s string) bool {
	for i, c := range []byte(s) {
		if !isLetter(c) && c != '_' && (i == 0 || !isDigit(c) && c != '-') {
			return false
		}
	}
	return s != ""
}

// Unindexed returns the names in p joined by dots, as the catalogue spells
// an attribute: metadata.name for metadata[0].name.
func (p Path) Unindexed() string {
	if len(p) == 1 {
		return p[0].name
	}
	names := make([]string, 0, 8)
	for _, step := range p {
		if name, ok := step.Name(); ok {
			names = append(names, name)
		}
	}
	return strings.Join(names, ".")
}
