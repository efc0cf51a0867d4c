package catalog

import (
	_ "embed"
	"strings"
	"sync"
)

//go:embed identity.txt
var identityText string

// A Role is what an attribute says about which object this is.
type Role uint8

// The roles, from the weakest.
const (
	// Setting is any other attribute.
	Setting Role = iota
	// Label is what people call the object. It may be edited in place.
	Label
	// Place is where the object lives. A difference rules a pair out,
	// but many objects share one place.
	Place
	// Name is part of the object's identity. A difference rules a pair out.
	Name
)

// An identity is what tells one object of a type from another.
type identity struct {
	roles  map[string]Role
	unique []string
	// whole says that no two live objects agree in all of roles.
	whole bool
}

var curatedIdentities = sync.OnceValue(func() map[string]identity {
	table := map[string]identity{}
	for row := range rows(identityText) {
		for resourceType := range strings.SplitSeq(row[0], ",") {
			id, ok := table[resourceType]
			if !ok {
				id = identity{roles: map[string]Role{}, whole: true}
			}
			for _, field := range row[1:] {
				attr := strings.TrimLeft(field, "+!")
				id.roles[attr] = Name
				switch field[0] {
				case '+':
					id.roles[attr] = Place
				case '!':
					id.unique = append(id.unique, attr)
				}
			}
			table[resourceType] = id
		}
	}
	return table
})

// identityOf returns the type's curated identity, or else the one that follows
// from its schema. A type with neither has only the conventions.
func identityOf(resourceType string) identity {
	if id, ok := curatedIdentities()[resourceType]; ok {
		return id
	}
	schema, _ := SchemaOf(resourceType)
	return schema.derived
}

// Listed reports whether the catalogue knows the type's whole identity,
// so that agreement on all of it settles a pair.
func Listed(resourceType string) bool { return identityOf(resourceType).whole }

// RoleOf returns the role of an attribute of the type.
func RoleOf(resourceType, attr string) Role {
	id := identityOf(resourceType)
	role := id.roleOf(resourceType, attr)
	if role != Setting {
		return role
	}
	schema, _ := SchemaOf(resourceType)
	recorded, ok := schema.Attribute(attr)
	switch {
	case !ok:
		// It is of another release, where it may take the place of one that we know.
		if role := id.roleOfRespelled(attr); role != Setting {
			return role
		}
		if namesParent(attr) {
			return Place
		}
	case fixesParent(resourceType, attr, recorded):
		return Place
	}
	return Setting
}

func (id identity) roleOf(resourceType, attr string) Role {
	if role, ok := id.roles[attr]; ok {
		return role
	}
	role := conventionalRole(resourceType, attr)
	if !id.whole && role == Setting && namesParent(attr) {
		return Place
	}
	if id.whole && role == Name && !IsPrefix(attr) && !isCondition(resourceType, attr) {
		// Not its identity, then. A user name, for one, is shared by many databases.
		if attr == "name" {
			return Label
		}
		return Setting
	}
	return role
}

// roleOfRespelled returns the role of the attribute that names the same object
// as attr in another way, as private_dns_zone_name does for private_dns_zone_id.
func (id identity) roleOfRespelled(attr string) Role {
	role := Setting
	for known, knownRole := range id.roles {
		if referent(known) == referent(attr) {
			role = max(role, knownRole)
		}
	}
	return role
}

// MayIdentify reports whether an attribute could be a part of the identity that the schema did not show, as the
// revision of an API is. Any that cannot change could, unless a curated line or the provider gives the identity.
func MayIdentify(resourceType, attr string) bool {
	schema, _ := SchemaOf(resourceType)
	_, curated := curatedIdentities()[resourceType]
	given := len(schema.Identity) > 0 && schema.derived.whole // and not made up by the server
	return !curated && !given && schema.attributes[attr].Effect == Replaces
}

// Identifying reports whether an attribute names its object or another one.
// It does not read the schemas, so that recording a new release shows no more.
func Identifying(resourceType, attr string) bool {
	if attr == "id" && hasPrivateID(resourceType) || isFreeText(attr) {
		return false
	}
	return curatedIdentities()[resourceType].roleOf(resourceType, attr) != Setting || isHandle(attr)
}

// UniqueNames returns the attributes whose value two live objects in one place
// cannot share, as far as the catalogue knows.
func UniqueNames(resourceType string) []string {
	if id := identityOf(resourceType); id.whole {
		return id.unique
	}
	switch {
	case strings.HasPrefix(resourceType, "kubernetes_"):
		return []string{"metadata.name"}
	case strings.HasPrefix(resourceType, "azurerm_"), strings.HasPrefix(resourceType, "google_compute_"):
		return []string{"name"}
	}
	return nil
}
