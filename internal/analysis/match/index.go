package match

import (
	"slices"
	"strings"

	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/catalog"
	"github.com/planward/planward/internal/terraform/plan"
	"github.com/planward/planward/internal/words"
)

// An index answers questions about the described objects. It works each answer out when first asked, and keeps it.
// No answer depends on which pairs have been made.
type index struct {
	*description
	comparisons          map[couple]*comparison
	mentioned            map[string][]string
	holders              map[string][]holder
	strangers            map[shift[addr.Module]]bool
	calls                map[shift[addr.Module]]outcome
	existingOf, outgoing map[*family][]*object
	generations          map[words.Rename]string
	cores                map[shift[addr.Module]]shift[addr.Module]
}

func (x *index) familyOf(n *object) *family { return x.families[n.Addr.Type] }

// mentions returns the values of other objects that an old string embeds.
func (x *index) mentions(v plan.Value) []string {
	return memo(&x.mentioned, v.Text(), func() []string { return x.olds[0].Source.Text.Mentions(v) })
}

// A family is the new objects of one type, and the old ones that could become them.
type family struct {
	name       string
	listed     bool // the catalogue knows its identity
	recorded   bool // or at least its schema
	olds, news []*object
	handles    []string // the attributes by which other objects name one of the type

	roles     map[string]catalog.Role
	spellings map[*object]spelling
	byValue   map[string]map[string][]*object // by path, then by value
	byLoose   map[string]map[string][]*object // the same by [catalog.LooseKey]
	sorted    map[string][]bearer
	crowds    map[string][]*object
	seats     map[seat][]*object
	labels    map[string]int
}

func newFamily(resourceType string) *family {
	_, recorded := catalog.SchemaOf(resourceType)
	listed, handles := catalog.Listed(resourceType), catalog.Handles(resourceType)
	return &family{name: resourceType, listed: listed, recorded: listed || recorded, handles: handles}
}

func (fam *family) role(path string) catalog.Role {
	return memo(&fam.roles, path, func() catalog.Role { return catalog.RoleOf(fam.name, path) })
}

// withField returns the old objects with a value at or below path. With loose, it compares by [catalog.LooseKey].
func (fam *family) withField(path, text string, loose bool) []*object {
	table, spell := &fam.byValue, func(text string) string { return text }
	if loose {
		table, spell = &fam.byLoose, catalog.LooseKey
	}
	return memo(table, path, func() map[string][]*object {
		byText := make(map[string][]*object, len(fam.olds))
		for _, o := range fam.olds {
			for _, text := range plan.Canons(o.at(path)) {
				byText[spell(text)] = append(byText[spell(text)], o)
			}
		}
		return byText
	})[spell(text)]
}

// having is withField, but where it finds none and the path identifies, it takes those that may have respelled text.
func (fam *family) having(path, text string) []*object {
	found := fam.withField(path, text, false)
	if len(found) == 0 && fam.role(path) >= catalog.Place {
		return fam.withField(path, text, true)
	}
	return found
}

// owners returns the old objects that text may have been a reference to. A provider may store another name of the
// object than the one that it was given, or respell that.
func (fam *family) owners(path, text string) []*object {
	found := fam.withField(path, text, false)
	for i := 0; len(found) == 0 && i < len(fam.handles); i++ {
		found = fam.withField(fam.handles[i], text, false)
	}
	if len(found) > 0 {
		return found
	}
	found = fam.withField(path, text, true)
	return slices.DeleteFunc(slices.Clone(found[:min(len(found), few)]), func(o *object) bool {
		return !catalog.SameID(text, o.at(path)[0].Text())
	})
}

// A bearer is one value of one object that exists.
type bearer struct {
	text   string
	object *object
}

// existing returns all the objects of a family's type that exist: old, kept or unchanged.
func (x *index) existing(fam *family) []*object {
	return memo(&x.existingOf, fam, func() []*object {
		all := slices.Clone(fam.olds)
		for _, o := range x.Unchanged(fam.name) {
			all = append(all, &object{Object: o, number: -1, values: o.Values})
		}
		for _, k := range x.kept {
			if k.Addr.Type == fam.name {
				all = append(all, k.was)
			}
		}
		return all
	})
}

// bearers returns the values at path that start with prefix, of all that exist. It stops after more than a few.
func (x *index) bearers(fam *family, path, prefix string) []bearer {
	byText := func(a, b bearer) int { return strings.Compare(a.text, b.text) }
	all := memo(&fam.sorted, path, func() (all []bearer) {
		for _, o := range x.existing(fam) {
			for _, text := range plan.Canons(o.at(path)) {
				all = append(all, bearer{text, o})
			}
		}
		slices.SortStableFunc(all, byText)
		return all
	})
	start, _ := slices.BinarySearchFunc(all, bearer{text: prefix}, byText)
	end := start
	for end < len(all) && end <= start+few && strings.HasPrefix(all[end].text, prefix) {
		end++
	}
	return all[start:end]
}

// namesakes returns how many objects of a family exist under a label, in any module and with any key.
func (x *index) namesakes(fam *family, label string) int {
	if fam.labels == nil {
		fam.labels = map[string]int{}
		for _, o := range x.existing(fam) {
			fam.labels[o.Addr.Name]++
		}
	}
	return fam.labels[label]
}

// A holder is an attribute in which an old or kept object has, or embeds, some value before the change.
type holder struct {
	object *object // an old object, or a kept one as it is after the change
	path   string
}

// holdersOf returns where the old and the kept objects have or embed a text.
func (x *index) holdersOf(text string) []holder {
	if x.holders == nil {
		x.holders = map[string][]holder{}
		for _, h := range x.olds {
			x.addHolder(h, h.fields)
		}
		for _, k := range x.kept {
			x.addHolder(k, k.was.fields)
		}
	}
	if holders := x.holders[text]; len(holders) <= 4*few {
		return holders
	}
	return nil
}

// namesAnother reports whether a value of o is the name of a changing object of another type.
func (x *index) namesAnother(o *object, text string) bool {
	return slices.ContainsFunc(x.holdersOf(text), func(h holder) bool {
		named := h.path == "id" || h.path == "name" || h.path == "path"
		return named && h.object.Addr.Type != o.Addr.Type && h.object.values.Attr(h.path).Text() == text
	})
}

// usersOf returns where other objects hold a value that o's provider made for o alone. The provider makes whatever
// n's block does not set.
func (x *index) usersOf(o, n *object) (users []holder) {
	for _, f := range o.fields {
		made := n.fields.at(f.path)
		if made != nil && !made.open || len(f.values) != 1 || n.sets(f.path) {
			continue
		}
		// Some types fill their id with a fixed "-" or "none".
		text := f.values[0].Canon()
		own := f.values[0].Sensitive() || catalog.IsGenerated(f.path) && len(text) > 2 && text != "none" ||
			o.Source.Sparse && !o.sets(f.path)
		if own && len(x.familyOf(n).having(f.path, text)) == 1 {
			users = append(users, x.holdersOf(text)...)
		}
	}
	return slices.DeleteFunc(users, func(h holder) bool { return h.object.Object == o.Object })
}

func (x *index) addHolder(h *object, before fields) {
	for _, f := range before {
		for _, v := range f.values {
			if v.Kind() == plan.String {
				for _, text := range append([]string{v.Canon()}, x.mentions(v)...) {
					x.holders[text] = append(x.holders[text], holder{h, f.path})
				}
			}
		}
	}
}
