package match

import (
	"slices"
	"strings"

	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/catalog"
	"github.com/planward/planward/internal/terraform/plan"
)

// An index answers questions about the described objects. It works each answer out when first asked, and keeps it.
// No answer depends on which pairs have been made.
type index struct {
	*description
	comparisons map[couple]*comparison
	mentioned   map[string][]string
	holders     map[string][]holder
	strangers   map[shift[addr.Module]]bool
	calls       map[shift[addr.Module]]outcome
	cores       map[shift[addr.Module]]shift[addr.Module]
	byModule    map[addr.Module][]*object // the old objects
}

func newIndex(d *description) *index {
	return &index{description: d, comparisons: make(map[couple]*comparison, len(d.news))}
}

func (x *index) familyOf(n *object) *family { return x.families[n.Addr.Type] }

// mentions returns the values of other objects that an old string embeds.
func (x *index) mentions(v plan.Value) []string {
	if v.Kind() != plan.String {
		return nil
	}
	return memo(&x.mentioned, v.Text(), func() []string { return x.olds[0].Source.Text.Mentions(v) })
}

// A family is the new objects of one type, and the old ones that could become them.
type family struct {
	name             string
	listed, verbatim bool
	retyped          bool // some of olds have another type
	olds, news       []*object
	handles          []string // the attributes by which other objects name one of the type

	roles     map[string]catalog.Role
	spellings map[*object]spelling
	byValue   map[valueKey]map[string][]*object
	sorted    map[string][]bearer
	crowds    map[string][]*object
	seats     map[seat][]*object
	others    []*object // see [index.others]
	labels    map[string]int
}

// A valueKey names one index of a family's old objects.
type valueKey struct {
	path      string
	reference bool // path is that of a reference, which may have indexes
	loose     bool // the values are spelled by [looseKey]
}

func newFamily(resourceType string) *family {
	noun := resourceType[strings.LastIndexByte(resourceType, '_')+1:]
	return &family{
		name: resourceType, listed: catalog.Listed(resourceType), verbatim: catalog.Verbatim(resourceType),
		handles: append([]string{noun + "_id", noun + "_name", "metadata.name"}, handleNames...),
	}
}

func (fam *family) role(path string) catalog.Role {
	return memo(&fam.roles, path, func() catalog.Role { return catalog.RoleOf(fam.name, path) })
}

func (fam *family) lookUp(key valueKey, text string, valuesOf func(*object) []plan.Value) []*object {
	spell := func(text string) string {
		if key.loose {
			return looseKey(text)
		}
		return text
	}
	return memo(&fam.byValue, key, func() map[string][]*object {
		byText := make(map[string][]*object, len(fam.olds))
		for _, o := range fam.olds {
			for _, v := range valuesOf(o) {
				if text := spell(v.Canon()); !slices.Contains(byText[text][max(0, len(byText[text])-1):], o) {
					byText[text] = append(byText[text], o)
				}
			}
		}
		return byText
	})[spell(text)]
}

// withField returns the old objects with a value at path.
func (fam *family) withField(path, text string, loose bool) []*object {
	return fam.lookUp(valueKey{path: path, loose: loose}, text, func(o *object) []plan.Value {
		if f := o.fields.at(path); f != nil {
			return f.values
		}
		return nil
	})
}

// having is withField, but if it finds none and the path identifies, it returns those that may have respelled the value.
func (fam *family) having(path, text string) []*object {
	found := fam.withField(path, text, false)
	if len(found) == 0 && fam.role(path) >= catalog.Place {
		return fam.withField(path, text, true)
	}
	return found
}

// giving returns the old objects for which a reference to path would give text, or a list that holds it.
func (fam *family) giving(path plan.Path, text string, loose bool) []*object {
	return fam.lookUp(valueKey{path.String(), true, loose}, text, func(o *object) []plan.Value {
		return leavesAt(o.Values.At(path), "", nil)
	})
}

// owners returns the old objects that text may have been a reference to. A provider may store another name of the
// object than the one that it was given, or respell that.
func (fam *family) owners(path plan.Path, text string) []*object {
	if found := fam.giving(path, text, false); len(found) > 0 {
		return found
	}
	for _, handle := range fam.handles {
		if found := fam.withField(handle, text, false); len(found) > 0 {
			return found
		}
	}
	found := fam.giving(path, text, true)
	if len(found) > few {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(found), func(o *object) bool { return !sameID(text, o.Values.At(path).Text()) })
}

// sameID reports whether a provider that was given one id of an object may have stored the other.
func sameID(stored, given string) bool {
	a, b := fold(stored), fold(given)
	return a == b || endsWith(a, b) || isFullID(b) && endsWith(b, a)
}

// A bearer is one value of one object that exists.
type bearer struct {
	text   string
	object *object
}

// others returns the objects of a family's type that exist and are no candidates.
func (x *index) others(fam *family) []*object {
	if fam.others == nil {
		fam.others = []*object{}
		var b flattener
		for _, o := range x.unchanged(fam.name) {
			fam.others = append(fam.others, &object{Object: o, number: -1, values: o.Values, fields: b.known(o.Values)})
		}
		for _, k := range x.kept {
			if k.Addr.Type == fam.name {
				fam.others = append(fam.others, k.was)
			}
		}
	}
	return fam.others
}

// bearers returns the values at path that start with prefix, of all the objects of a family that exist: old, kept or
// unchanged. It stops after more than a few.
func (x *index) bearers(fam *family, path, prefix string) []bearer {
	all := memo(&fam.sorted, path, func() (all []bearer) {
		for _, o := range slices.Concat(fam.olds, x.others(fam)) {
			if f := o.fields.at(path); f != nil {
				for _, text := range canons(f.values) {
					all = append(all, bearer{text, o})
				}
			}
		}
		slices.SortStableFunc(all, func(a, b bearer) int { return strings.Compare(a.text, b.text) })
		return all
	})
	start, _ := slices.BinarySearchFunc(all, prefix, func(b bearer, text string) int { return strings.Compare(b.text, text) })
	end := start
	for end < len(all) && end <= start+few && strings.HasPrefix(all[end].text, prefix) {
		end++
	}
	return all[start:end]
}

// soleBearer reports whether no object of the family that exists has a value at path, but o.
func (x *index) soleBearer(fam *family, o *object, path string, v plan.Value) bool {
	text := v.Canon()
	return !slices.ContainsFunc(x.bearers(fam, path, text), func(b bearer) bool { return b.text == text && b.object != o })
}

// namesakes returns how many objects of a family exist under a label, in any module and with any key.
func (x *index) namesakes(fam *family, label string) int {
	if fam.labels == nil {
		fam.labels = map[string]int{}
		for _, o := range slices.Concat(fam.olds, x.others(fam)) {
			fam.labels[o.Addr.Name]++
		}
	}
	return fam.labels[label]
}

// A seat is part of an address: a module and a key, or a name that the address holds and a key.
type seat struct {
	module addr.Module
	name   string
	key    addr.Key
}

// seated returns the old objects whose addresses have a seat.
func (fam *family) seated(s seat) []*object {
	if fam.seats == nil {
		fam.seats = map[seat][]*object{}
		for _, o := range fam.olds {
			for _, s := range []seat{{module: o.Addr.Module, key: o.Addr.Key}, {name: o.Addr.Name, key: o.Addr.Key}} {
				fam.seats[s] = append(fam.seats[s], o)
			}
		}
	}
	return fam.seats[s]
}

// A lead is one value of a new object, and the old objects that have it.
type lead struct {
	path, text string
	olds       []*object
}

// withAll returns the old objects that every lead offers. Twins ask the same question, so it is answered once.
func (fam *family) withAll(leads []lead) []*object {
	if len(leads) == 0 {
		return fam.olds
	}
	var question strings.Builder
	for _, l := range leads {
		question.WriteString(l.path + "\x00" + l.text + "\x00")
	}
	return memo(&fam.crowds, question.String(), func() []*object {
		shortest := slices.MinFunc(leads, func(a, b lead) int { return len(a.olds) - len(b.olds) })
		return slices.DeleteFunc(slices.Clone(shortest.olds), func(o *object) bool {
			return slices.ContainsFunc(leads, func(l lead) bool {
				_, found := slices.BinarySearchFunc(l.olds, o, func(a, b *object) int { return a.Addr.Compare(b.Addr) })
				return !found
			})
		})
	})
}

// canons returns the distinct canonical texts of values, sorted.
func canons(values []plan.Value) []string {
	texts := make([]string, len(values))
	for i, v := range values {
		texts[i] = v.Canon()
	}
	slices.Sort(texts)
	return slices.Compact(texts)
}

// A holder is an attribute in which an old or kept object has, or embeds, some value before the change.
type holder struct {
	object   *object // an old object, or a kept one as it is after the change
	argument string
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
		named := h.argument == "id" || h.argument == "name" || h.argument == "path"
		return named && h.object.Addr.Type != o.Addr.Type && h.object.values.Attr(h.argument).Text() == text
	})
}

// usersOf returns where other objects hold a value that o's provider made for o alone. The provider makes whatever
// n's block does not set.
func (x *index) usersOf(o, n *object) (users []holder) {
	for _, f := range o.fields {
		made := n.fields.at(f.path)
		if made == nil || !made.open || len(f.values) != 1 || slices.Contains(n.arguments, topOf(f.path)) {
			continue
		}
		if text := f.values[0].Canon(); isOwnValue(f) && len(x.familyOf(n).having(f.path, text)) == 1 {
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
					x.holders[text] = append(x.holders[text], holder{h, topOf(f.path)})
				}
			}
		}
	}
}

// isOwnValue tells what is made for one object from what merely describes it, as an owner or a state does.
func isOwnValue(f field) bool {
	switch f.path {
	case "id", "arn", "name", "self_link", "result", "hex", "b64_url", "b64_std", "dec", "public_ip":
		return len(f.values[0].Text()) > len("none") // some types fill their id with a fixed "-" or "none"
	}
	return f.values[0].Sensitive() || strings.HasSuffix(f.path, "_pem") || strings.HasSuffix(f.path, "_openssh")
}
