// Package catalog is what planward knows about resource types: which
// attributes identify an object, which types hold data, and which types
// succeed one another.
//
// The knowledge is data, in the text files beside this one. Nothing depends
// on a type being listed: an unknown type falls back on naming conventions.
// Attributes are named by their path without indexes, such as metadata.name.
package catalog

import (
	_ "embed"
	"strings"
	"sync"
)

var (
	//go:embed identity.txt
	identityText string
)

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

type entry struct {
	roles  map[string]Role
	unique []string
}

var identities = sync.OnceValue(func() map[string]entry {
	entries := map[string]entry{}
	for row := range rows(identityText) {
		e := entry{roles: map[string]Role{}}
		for _, field := range row[1:] {
			attr := strings.TrimLeft(field, "+!")
			e.roles[attr] = Name
			switch field[0] {
			case '+':
				e.roles[attr] = Place
			case '!':
				e.unique = append(e.unique, attr)
			}
		}
		for resourceType := range strings.SplitSeq(row[0], ",") {
			entries[resourceType] = e
		}
	}
	return entries
})

// Listed reports whether the catalogue states the type's whole identity,
// so that agreement on all of it settles a pair.
func Listed(resourceType string) bool {
	_, ok := identities()[resourceType]
	return ok
}

// RoleOf returns the role of an attribute of the type.
func RoleOf(resourceType, attr string) Role {
	e, listed := identities()[resourceType]
	if role, ok := e.roles[attr]; ok {
		return role
	}
	role := conventionalRole(resourceType, attr)
	if !listed && role == Setting && namesParent(attr) {
		return Place
	}
	if listed && role == Name && !IsPrefix(attr) && !isCondition(resourceType, attr) {
		// Not its identity, then. A user name, for one, is shared by many databases.
		if attr == "name" {
			return Label
		}
		return Setting
	}
	return role
}

// Identifying reports whether an attribute names its object or another one.
// Only such values may be shown, or kept in clear in a packed plan.
func Identifying(resourceType, attr string) bool {
	if attr == "id" && hasPrivateID(resourceType) || isFreeText(attr) {
		return false
	}
	return RoleOf(resourceType, attr) != Setting || isHandle(attr)
}

// UniqueNames returns the attributes whose value two live objects of the
// type cannot share, as far as the catalogue knows.
func UniqueNames(resourceType string) []string {
	if e, ok := identities()[resourceType]; ok {
		return e.unique
	}
	switch {
	case strings.HasPrefix(resourceType, "kubernetes_"):
		return []string{"metadata.name"}
	case strings.HasPrefix(resourceType, "azurerm_"), strings.HasPrefix(resourceType, "google_compute_"):
		return []string{"name"}
	}
	return nil
}
