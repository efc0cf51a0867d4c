package words

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/planward/planward/internal/terraform/addr"
)

// A Rename is two addresses, read for what their author says with them.
type Rename struct{ From, To addr.Instance }

// Reversed returns the rename that undoes r.
func (r Rename) Reversed() Rename { return Rename{r.To, r.From} }

// LosesWord reports whether the old address has a word that the new one lacks: see [Lost].
func (r Rename) LosesWord() bool { return len(Lost(r.From.String(), r.To.String(), r.To.Type)) > 0 }

// LostByLabel returns the words of the old resource's label that the whole new address lacks.
func (r Rename) LostByLabel() []string {
	if r.From.Name == r.To.Name {
		return nil
	}
	return Lost(r.From.Name, r.To.String(), r.To.Type)
}

// Relabels reports whether each of the two labels has a word that the other address lacks.
func (r Rename) Relabels() bool {
	return len(r.Reversed().LostByLabel()) > 0 && len(r.LostByLabel()) > 0
}

// GainsWord reports whether the label changes, and it or its key then has a word that the old address lacks.
func (r Rename) GainsWord() bool {
	return r.From.Name != r.To.Name && len(Lost(r.To.Name+r.To.Key.String(), r.From.String(), r.To.Type)) > 0
}

// KeepsNames reports whether one address has every name of the other, and that has one to keep. The labels that any
// resource may have are no names.
func (r Rename) KeepsNames() bool {
	from, to := r.names()
	was, is := from.own(), to.own()
	if len(is) < len(was) {
		was, is = is, was
	}
	return strings.ContainsFunc(strings.Join(was, ""), unicode.IsLetter) && len(Without(was, is)) == 0
}

// ChangedKeys returns the for_each keys that only the old address has and those that only the new has, of the resource
// or of a module around it.
func (r Rename) ChangedKeys() (lost, gained []string) {
	from, to := r.names()
	return Without(from.keys, to.keys), Without(to.keys, from.keys)
}

// MovesOn applies [MovesOn] to the labels and the keys of the two addresses.
func (r Rename) MovesOn() string {
	from, to := r.names()
	if len(from.indexes) > 0 {
		to.keys = nil // an index may become any key
	}
	split := func(n names) []string { return Split(strings.Join(append(n.labels, n.keys...), " ")) }
	return MovesOn(split(from), split(to))
}

// Rewords reports whether the comments on the two blocks say different things: each has several words that neither the
// other comment nor an address has.
func (r Rename) Rewords(was, is string) bool {
	own := func(comment, other string) int {
		return len(Lost(comment, other+" "+r.From.String()+" "+r.To.String(), ""))
	}
	return min(own(was, is), own(is, was)) > 1
}

// names are the parts of an address, from its outermost module call to its resource.
type names struct{ labels, keys, indexes []string }

// names leaves out the module calls that both addresses start with.
func (r Rename) names() (from, to names) {
	var was, is []addr.Call
	if r.From.Module != r.To.Module {
		was, is = r.From.Module.Calls(), r.To.Module.Calls()
	}
	for len(was) > 0 && len(is) > 0 && was[0] == is[0] {
		was, is = was[1:], is[1:]
	}
	return namesOf(was, r.From), namesOf(is, r.To)
}

func namesOf(calls []addr.Call, a addr.Instance) (n names) {
	for _, call := range append(calls, addr.Call{Name: a.Name, Key: a.Key}) {
		n.labels = append(n.labels, call.Name)
		if name, ok := call.Key.Name(); ok {
			n.keys = append(n.keys, name)
		} else if i, ok := call.Key.Index(); ok {
			n.indexes = append(n.indexes, strconv.Itoa(i))
		}
	}
	return n
}

// own returns all the parts in one spelling, but for the labels that any resource may have.
func (n names) own() []string {
	all := slices.Concat(n.labels, n.keys, n.indexes)
	for i, name := range all {
		all[i] = strings.ReplaceAll(strings.ToLower(name), "-", "_")
	}
	return Without(all, []string{"", "this", "main", "default"})
}
