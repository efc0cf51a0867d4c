package match

import (
	"maps"
	"slices"
	"strings"

	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/catalog"
	"github.com/planward/planward/internal/terraform/plan"
)

// few is the most objects that one look-up may offer for comparison. A value
// that more of them share is no lead, which keeps the whole search linear.
const few = 32

// A family is the old objects that could become a new one of some type, with
// indexes of their values. Each index is built when it is first asked.
type family struct {
	name             string // the new type
	listed, verbatim bool
	olds             []*old
	news             []*fresh

	roles   map[string]catalog.Role
	indexes map[indexKey]map[string][]*old
	crowds  map[string][]*old
	bearers map[string]map[string]int // by path and value, over the whole plan
	seats   map[seat][]*old
}

type indexKey struct {
	path string
	form form
}

// A form is how an index spells its values.
type form uint8

const (
	exactly   form = iota
	loosely        // by looseKey
	attribute      // by the value at a referenced path, indexes included
)

// A seat is part of an address. Whatever is not set is zero.
type seat struct {
	module addr.Module
	name   string
	key    addr.Key
	placed bool // module is set
}

func newFamily(resourceType string) *family {
	return &family{
		name: resourceType, listed: catalog.Listed(resourceType), verbatim: catalog.Verbatim(resourceType),
		roles: map[string]catalog.Role{}, indexes: map[indexKey]map[string][]*old{}, crowds: map[string][]*old{},
		bearers: map[string]map[string]int{},
	}
}

func (fam *family) role(path string) catalog.Role {
	role, ok := fam.roles[path]
	if !ok {
		role = catalog.RoleOf(fam.name, path)
		fam.roles[path] = role
	}
	return role
}

func (fam *family) index(key indexKey, valuesOf func(*old) []plan.Value) map[string][]*old {
	index, ok := fam.indexes[key]
	if ok {
		return index
	}
	index = map[string][]*old{}
	for _, o := range fam.olds {
		for _, v := range valuesOf(o) {
			text := v.Canon()
			if key.form == loosely {
				text = looseKey(text)
			}
			if list := index[text]; !v.Empty() && (len(list) == 0 || list[len(list)-1] != o) {
				index[text] = append(list, o)
			}
		}
	}
	fam.indexes[key] = index
	return index
}

// having returns the objects with the given canonical value at path. If there
// are none and the path identifies, it returns those that may respell it.
func (fam *family) having(path, value string) []*old {
	list := fam.byField(path, exactly)[value]
	if len(list) == 0 && fam.role(path) >= catalog.Place {
		return fam.byField(path, loosely)[looseKey(value)]
	}
	return list
}

// varies reports whether the objects do not all have the same values at path.
func (fam *family) varies(path string) bool {
	index := fam.byField(path, exactly)
	for _, list := range index {
		if len(index) > 1 && len(list) < len(fam.olds) {
			return true
		}
	}
	return false
}

func (fam *family) byField(path string, form form) map[string][]*old {
	return fam.index(indexKey{path, form}, func(o *old) []plan.Value {
		if f := o.fields.at(path); f != nil {
			return f.values
		}
		return nil
	})
}

// yielding returns the objects for which a reference to path gives value.
func (fam *family) yielding(path plan.Path, value string) []*old {
	return fam.index(indexKey{path.String(), attribute}, func(o *old) []plan.Value {
		return []plan.Value{o.Before().At(path)}
	})[value]
}

// named returns the objects of which value is the id, ARN or name.
func (fam *family) named(value string) []*old {
	for _, name := range handleNames {
		if list := fam.having(name, value); len(list) > 0 && list[0].fields.at(name).values[0].Canon() == value {
			return list
		}
	}
	return nil
}

// seated returns the objects whose address has the given parts.
func (fam *family) seated(s seat) []*old {
	if fam.seats == nil {
		fam.seats = map[seat][]*old{}
		for _, o := range fam.olds {
			a := o.Addr
			for _, s := range []seat{{key: a.Key}, {name: a.Name, key: a.Key}, {module: a.Module, key: a.Key, placed: true}} {
				fam.seats[s] = append(fam.seats[s], o)
			}
		}
	}
	return fam.seats[s]
}

// A lead is one known value of a new configuration and the objects with it.
type lead struct {
	path, value string
	role        catalog.Role
	olds        []*old
}

// candidates returns the old objects worth comparing with n.
func (m *matcher) candidates(n *fresh, consumers *testimony) []*old {
	fam := n.family
	n.crowd, n.narrowed = nil, false
	if len(fam.olds) <= few {
		return fam.olds
	}
	leads := m.leads(n)
	for _, l := range leads {
		if l.role == catalog.Name && len(l.olds) <= few {
			return l.olds // any other object has another identity
		}
	}
	n.narrowed = true
	var found []*old
	for _, l := range leads {
		if len(l.olds) <= few {
			found = append(found, l.olds...)
		}
	}
	if len(found) == 0 {
		identity := slices.DeleteFunc(slices.Clone(leads), func(l lead) bool { return l.role < catalog.Place })
		if all := fam.withAll(identity); len(all) <= few {
			return all
		}
		if all := fam.withAll(leads); len(all) <= few {
			found = append(found, all...)
		} else {
			n.crowd = all
		}
	}
	if len(consumers.support) <= few {
		found = slices.AppendSeq(found, maps.Keys(consumers.support))
	}
	if !m.hasty {
		for _, list := range m.structure.leads(n) {
			if len(list) <= few {
				found = append(found, list...)
			}
		}
	}
	slices.SortFunc(found, func(a, b *old) int { return a.order - b.order })
	return slices.Compact(found)
}

// leads returns a list that holds until the next call.
func (m *matcher) leads(n *fresh) []lead {
	m.leadList = m.leadList[:0]
	add := func(path, value string, sure bool) {
		if olds := n.family.having(path, value); !m.mocks[value] && (sure || len(olds) > 0) {
			m.leadList = append(m.leadList, lead{path, value, n.family.role(path), olds})
		}
	}
	for i := range n.fields {
		f := &n.fields[i]
		for _, v := range f.values {
			if !f.written {
				add(f.path, v.Canon(), true)
			}
		}
		for _, formula := range f.formulas {
			// A stored reference may be spelled as another of its target's
			// names, so one that finds nothing rules nothing out.
			if value, ok := m.resolve(formula); ok {
				add(f.path, value, false)
			}
		}
	}
	return m.leadList
}

// withAll returns the objects that every lead offers. Twins ask the same
// question, so it is answered once.
func (fam *family) withAll(leads []lead) []*old {
	if len(leads) == 0 {
		return fam.olds
	}
	var question strings.Builder
	for _, l := range leads {
		question.WriteString(l.path + "\x00" + l.value + "\x00")
	}
	all, ok := fam.crowds[question.String()]
	if !ok {
		shortest := slices.MinFunc(leads, func(a, b lead) int { return len(a.olds) - len(b.olds) })
		all = slices.DeleteFunc(slices.Clone(shortest.olds), func(o *old) bool {
			return slices.ContainsFunc(leads, func(l lead) bool {
				_, found := slices.BinarySearchFunc(l.olds, o, func(a, b *old) int { return a.order - b.order })
				return !found
			})
		})
		fam.crowds[question.String()] = all
	}
	return all
}
