package match

import (
	"cmp"
	"maps"
	"slices"

	"github.com/planward/planward/internal/analysis/objects"
	"github.com/planward/planward/internal/parallel"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/catalog"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/plan"
)

// A description is a set of objects, each turned into fields.
type description struct {
	*objects.Set
	// olds may outnumber Old: see [description.asType]. Its first ones are those of Old, in order.
	olds, news, kept []*object
	// families holds, for each new type, the old objects that could become it.
	families map[string]*family
	// after finds the new and the kept objects, which are what a reference can lead to.
	after  map[addr.Instance]*object
	oldsIn map[addr.Module][]*object
	newsIn map[addr.Module]int
	// users lists, for each new object, the new and the kept objects that refer to it.
	users [][]*object
}

// describe leaves out the fields where no two objects could be one, unless always is set.
func describe(in *objects.Set, always bool) *description {
	d := &description{Set: in, families: map[string]*family{}, after: make(map[addr.Instance]*object, len(in.New))}
	var before, after map[addr.Resource]*declaration
	newObject := func(from *objects.Object, number int, side *map[addr.Resource]*declaration) *object {
		declared := memo(side, from.Declared.Block(), func() *declaration { return declare(from) })
		return &object{Object: from, number: number, order: number, declaration: declared, values: from.Values}
	}
	d.oldsIn, d.newsIn, d.users = map[addr.Module][]*object{}, map[addr.Module]int{}, make([][]*object, len(in.New))
	for i, from := range in.Old {
		o := newObject(from, i, &before)
		d.olds, d.oldsIn[o.Addr.Module] = append(d.olds, o), append(d.oldsIn[o.Addr.Module], o)
	}
	for i, from := range in.New {
		n := newObject(from, i, &after)
		d.news, d.after[n.Addr] = append(d.news, n), n
		d.newsIn[n.Addr.Module]++
		fam := memo(&d.families, n.Addr.Type, func() *family { return newFamily(n.Addr.Type) })
		fam.news = append(fam.news, n)
	}
	for _, k := range in.Kept {
		n := newObject(k.After, -1, &after)
		if d.after[n.Addr] = n; k.Before != nil {
			n.was, d.kept = newObject(k.Before, -1, &before), append(d.kept, n)
		}
	}
	if d.joinFamilies() || always {
		parallel.BothFor(len(d.olds), d.describeOld, d.describeNew)
	}
	return d
}

func declare(o *objects.Object) *declaration {
	d, ev := &declaration{block: o.Declared.Block(), resource: &noResource}, cmp.Or(o.Source.Planned, o.Source.Written)
	if o.Output != "" {
		d.arguments = []string{"value"}
	} else if ev != nil && (ev.Tree().Resource(d.block) != nil || o.Source.Planned != nil) {
		d.resource = cmp.Or(ev.Tree().Resource(d.block), d.resource)
		d.arguments = append([]string{}, ev.Arguments(d.block)...)
	}
	return d
}

const anyAzure = "azapi_resource"

var noResource config.Resource

// joinFamilies puts each old object in the family of its own type, and in that of each type that succeeds it.
// It reports whether any found one.
func (d *description) joinFamilies() (joined bool) {
	successors, newTypes := map[string][]*family{}, slices.Sorted(maps.Keys(d.families))
	for _, o := range d.olds[:len(d.Old)] {
		if own := d.families[o.Addr.Type]; own != nil {
			own.olds, joined = append(own.olds, o), true
		}
		for _, fam := range memo(&successors, o.Addr.Type, func() (found []*family) {
			for _, newType := range newTypes {
				// An azapi_resource may be any kind of object, so its name is no evidence.
				if _, ok := catalog.Succeeds(o.Addr.Type, newType); ok && o.Addr.Type != anyAzure && newType != anyAzure {
					found = append(found, d.families[newType])
				}
			}
			return found
		}) {
			fam.olds, joined = append(fam.olds, d.asType(o, fam.name)...), true
		}
	}
	return joined
}

// asType describes an old object under the attribute names of a type that succeeds its own. An object with a list
// whose members each become an object is split, and each part gets a number of its own.
func (d *description) asType(o *object, newType string) []*object {
	succession, _ := catalog.Succeeds(o.Addr.Type, newType)
	for name, want := range succession.Only {
		if v := o.values.Attr(name); !v.Sealed() && v.Text() != want {
			return nil
		}
	}
	var common, members []plan.Field
	for name, v := range o.values.Fields() {
		if single, ok := succession.Spread[name]; ok {
			for _, member := range v.Items() {
				members = append(members, plan.Field{Name: single, Value: member})
			}
			continue
		}
		if renamed, ok := succession.Renamed[name]; ok {
			name = renamed
		}
		common = append(common, plan.Field{Name: name, Value: v})
	}
	var parts []*object
	for i := range max(1, len(members)) {
		part := *o
		part.values = plan.ObjectValue(slices.Concat(common, members[i:min(i+1, len(members))])...)
		if part.fields, parts = new(flattener).known(part.values), append(parts, &part); i > 0 {
			part.number, d.olds = len(d.olds), append(d.olds, &part)
		}
	}
	return parts
}

func (d *description) describeOld() {
	var b flattener
	for _, o := range d.olds[:len(d.Old)] {
		o.fields = b.known(o.values)
	}
	for _, k := range d.kept {
		k.was.fields = b.known(k.was.values)
	}
	// The search will look up names and titles first. The new side takes longer, which leaves time to index them.
	for _, fam := range d.families {
		for i := 0; len(fam.olds) > few && i < len(fam.olds[0].fields); i++ {
			if path := fam.olds[0].fields[i].path; fam.role(path) >= catalog.Label && fam.news[0].sets(path) {
				fam.withField(path, "", false)
			}
		}
	}
}

// known returns the fields of an object that exists.
func (b *flattener) known(values plan.Value) fields {
	for name, v := range values.Fields() {
		if !catalog.IsBookkeeping(name) {
			b.add(name, 0, v)
		}
	}
	return b.finish()
}

// describeNew takes each planned value, and asks the source for what the plan does not know yet.
func (d *description) describeNew() {
	r := formulaReader{after: d.after, blind: len(d.news) > 0 && d.news[0].Source.Written == nil}
	for _, n := range slices.Concat(d.news, d.kept) {
		for name, v := range n.values.Fields() {
			if catalog.IsBookkeeping(name) || v.Kind() == plan.Null {
				continue
			}
			start := len(r.list)
			r.add(name, 0, v)
			if n.sets(name) && !v.Known() {
				r.addUnknown(start, name, n.evaluate(n.Source.Planned, name))
			}
		}
		n.fields = r.finish()
		for i := range n.fields {
			for target := range n.fields[i].targets {
				d.users[target.number] = append(d.users[target.number], n)
			}
		}
	}
}

// targets yields the new objects that a field refers to.
func (f *field) targets(yield func(*object) bool) {
	for _, formula := range f.formulas {
		for _, r := range formula.refs {
			if r.isNew() && !yield(r.target) {
				return
			}
		}
	}
}
