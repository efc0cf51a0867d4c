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
	switch id := memo(&fam.spellings, o, func() spelling { return fam.spell(o) }); {
	case path == "type" || path == "kind":
		return catalog.Place
	case !slices.Contains(id.attrs, path):
		return role
	case id.last == "" || fam.hasName(n) || role == catalog.Place && path != id.last:
		return catalog.Place // it only scopes a name, given or made up
	}
	return catalog.Name
}

// hasName reports whether n is given a name, rather than having one made up.
func (fam *family) hasName(n *object) bool {
	return slices.ContainsFunc(n.fields, func(f field) bool {
		return len(f.values)+len(f.formulas) > 0 && fam.role(f.path) == catalog.Name
	})
}

// A spelling is what an object's id, ARN and resource identity are made of.
type spelling struct {
	attrs []string // top-level attributes
	last  string   // the one that ends the id; empty if the server made the end up
}

func (fam *family) spell(o *object) (found spelling) {
	var handles, names []string
	for _, name := range plan.IDAttributes {
		if text := clear(o.values.Attr(name)); text != "" && catalog.Identifying(o.Addr.Type, name) {
			handles = append(handles, strings.ToLower(text))
		}
	}
	for _, f := range o.fields {
		if fam.role(f.path) == catalog.Name || f.path == "region" {
			names = append(names, f.values[0].Text())
		}
	}
	for name, v := range o.values.Fields() {
		// A copy of the name, as a database's user may be, is not one more name.
		if v.Kind() != plan.String || v.Empty() || slices.Contains(handleNames, name) || slices.Contains(names, v.Text()) {
			continue
		}
		part, spelled := strings.ToLower(v.Text()), o.Identity.Has(name)
		for _, handle := range handles {
			if !spells(handle, part) {
				continue
			}
			if spelled = true; strings.HasSuffix(handle, part) && !fam.madeUp(name) {
				found.last = name
			}
		}
		if spelled {
			found.attrs = append(found.attrs, name)
		}
	}
	return found
}

// madeUp reports whether the server chooses an attribute, as it does the statement_id of a permission that is given
// none: no new object sets it.
func (fam *family) madeUp(attr string) bool {
	return !slices.ContainsFunc(fam.news[:min(len(fam.news), few)], func(n *object) bool {
		f := n.fields.at(attr)
		return f != nil && len(f.values)+len(f.formulas) > 0
	})
}

// spells reports whether part is a run of whole segments of id.
func spells(id, part string) bool {
	const separators = "/:|,_ #"
	for from := 0; ; {
		i := strings.Index(id[from:], part)
		if i < 0 {
			return false
		}
		start, end := from+i, from+i+len(part)
		opens := start == 0 || strings.IndexByte(separators, id[start-1]) >= 0 || part[0] == '/'
		if opens && (end == len(id) || strings.IndexByte(separators, id[end]) >= 0) {
			return true
		}
		from = start + 1
	}
}

// respelled reports whether stored is how a provider may keep the identifier
// that was written: in another case, with or without a trailing dot, or as a
// full id where a short name was given, or the reverse.
func (fam *family) respelled(path, stored, written string) bool {
	ownName := path == "name" || fam.role(path) == catalog.Name && fam.verbatim
	if plan.IsSealed(stored) || plan.IsSealed(written) {
		return false
	}
	if ownName && fam.verbatim {
		return isFullID(stored) && endsWith(stored, written)
	}
	a, b := fold(stored), fold(written)
	if path == "location" {
		a, b = strings.ReplaceAll(a, " ", ""), strings.ReplaceAll(b, " ", "")
	}
	if len(a) < len(b) {
		a, b = b, a
	}
	// A name may hold slashes of its own: legacy/api is not api.
	return a == b || endsWith(a, b) && (isFullID(a) || !ownName && !fam.verbatim && isCollection(a[:len(a)-len(b)]))
}

// isCollection reports whether prefix is one segment such as "b/" or "roles/".
func isCollection(prefix string) bool {
	return strings.Count(prefix, "/") == 1 && (len(prefix) == 2 || strings.HasSuffix(prefix, "s/"))
}

func fold(s string) string { return strings.ToLower(strings.TrimSuffix(strings.TrimSpace(s), ".")) }

// endsWith reports whether short is the last whole segments of long.
func endsWith(long, short string) bool {
	rest, ok := strings.CutSuffix(long, short)
	return ok && rest != "" && short != "" && (strings.ContainsAny(rest[len(rest)-1:], "/:") || short[0] == '/' && isFullID(rest))
}

func isFullID(s string) bool {
	for _, prefix := range []string{"arn:", "https://", "//", "projects/", "organizations/", "folders/", "/subscriptions/", "/providers/"} {
		if strings.HasPrefix(s, prefix) {
			return true
		}
	}
	return false
}

// looseKey is equal for any two values that respelled accepts.
func looseKey(s string) string {
	s = strings.ReplaceAll(fold(s), " ", "")
	return s[strings.LastIndexAny(s, "/:")+1:]
}

// handleNames are the attributes by which other objects usually name one.
var handleNames = []string{"id", "arn", "name", "self_link"}

// holdsID reports whether an attribute is named as one that holds another object's id.
func holdsID(path string) bool {
	last := strings.TrimSuffix(path[strings.LastIndexAny(path, "._")+1:], "s")
	return last == "id" || last == "arn"
}

// makesSecret reports whether the provider generates a secret for the object, so that a new one has another.
func makesSecret(o, n *object) bool {
	for _, word := range []string{"_key", "_token", "_password", "_secret_id", "_credential", "_credentials"} {
		if strings.HasSuffix(n.Addr.Type, word) {
			return true
		}
	}
	return strings.HasPrefix(n.Addr.Type, "random_") || slices.ContainsFunc(o.fields, func(f field) bool {
		return f.values[0].Sensitive() && n.values.Attr(topOf(f.path)).Kind() == plan.Unknown &&
			!slices.Contains(n.arguments, topOf(f.path))
	})
}
