package match

import (
	"slices"
	"strings"

	"github.com/planward/planward/internal/terraform/catalog"
	"github.com/planward/planward/internal/terraform/plan"
)

// roleOf returns what an attribute says about which object o is. For a type that the catalogue does not list, the
// object's own id has a say.
func (fam *family) roleOf(o, n *object, path string) catalog.Role {
	role := fam.role(path)
	if o.Addr.IsContents() && path == "source" {
		return catalog.Place // calls of two modules are two things, whatever they are given
	}
	if role == catalog.Label || role == catalog.Name || fam.listed || strings.Contains(path, ".") {
		return role
	}
	isName := func(f field) bool { return f.isSet() && fam.role(f.path) == catalog.Name }
	switch id := memo(&fam.spellings, o, func() spelling { return fam.spell(o) }); {
	case (path == "type" || path == "kind") && catalog.EffectOf(fam.name, path) != catalog.InPlace:
		return catalog.Place
	case !slices.Contains(id.attrs, path):
		return role
	case id.last == "" || slices.ContainsFunc(n.fields, isName) || role == catalog.Place && path != id.last:
		return catalog.Place // it only scopes a name, given or made up
	}
	return catalog.Name
}

// A spelling is what an object's id, ARN and resource identity are made of.
type spelling struct {
	attrs []string // top-level attributes
	last  string   // the one that ends the id; empty if the server made the end up
}

func (fam *family) spell(o *object) (found spelling) {
	var handles, names []string
	for _, name := range plan.IDAttributes {
		if v := o.values.Attr(name); !v.Empty() && !v.Sealed() && catalog.Identifying(o.Addr.Type, name) {
			handles = append(handles, strings.ToLower(v.Text()))
		}
	}
	for _, f := range o.fields {
		if fam.role(f.path) == catalog.Name || f.path == "region" {
			names = append(names, f.values[0].Text())
		}
	}
	for name, v := range o.values.Fields() {
		// A copy of the name, as a database's user may be, is not one more name.
		if v.Kind() != plan.String || v.Empty() || name == "name" || slices.Contains(plan.IDAttributes, name) ||
			slices.Contains(names, v.Text()) {
			continue
		}
		part, spelled := strings.ToLower(v.Text()), o.Identity.Has(name)
		// What no new object sets is made up by the server, as the statement_id of a permission may be.
		sets := func(n *object) bool { return n.fields.at(name).isSet() }
		for _, handle := range handles {
			spells := catalog.Spells(handle, part)
			if spells && strings.HasSuffix(handle, part) && slices.ContainsFunc(fam.news[:min(len(fam.news), few)], sets) {
				found.last = name
			}
			spelled = spelled || spells
		}
		if spelled {
			found.attrs = append(found.attrs, name)
		}
	}
	return found
}

// generates reports whether the provider makes up a secret, a random value or a time for the object, so that a new one
// has another.
func generates(o, n *object) bool {
	return catalog.Generates(n.Addr.Type) || slices.ContainsFunc(o.fields, func(f field) bool {
		return f.values[0].Sensitive() && n.values.Attr(topOf(f.path)).Kind() == plan.Unknown &&
			!n.sets(f.path)
	})
}
