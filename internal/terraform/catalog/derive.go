package catalog

import (
	"slices"
	"strings"
)

// deriveIdentity reads a type's identity from its schema. The first way that
// fits decides. Where none does, the result is not whole, and the matcher must
// find its evidence elsewhere.
func deriveIdentity(resourceType string, s Schema) identity {
	for _, find := range []func(string, Schema) []string{grantKey, kubernetesKey, declaredKey, nameKey, linkKey} {
		if key := find(resourceType, s); len(key) > 0 {
			return identityFromKey(resourceType, s, key)
		}
	}
	// The server makes up a part of the identity. The other parts give the place.
	id := identity{roles: map[string]Role{}}
	for _, member := range s.Identity {
		if s.settable(member.Name) {
			id.roles[member.Name] = max(Place, conventionalRole(resourceType, member.Name))
		}
	}
	return id
}

// identityFromKey gives roles to the attributes that together identify an
// object. If one is the object's own name, the others are its place. If none
// is, the object is a link between the others, and each is a part of its name.
func identityFromKey(resourceType string, s Schema, key []string) identity {
	id := identity{roles: map[string]Role{}}
	var own, others []string
	for _, attr := range key {
		id.roles[attr] = Place
		switch role := conventionalRole(resourceType, attr); {
		case role == Name:
			own = append(own, attr)
		case role != Place:
			others = append(others, attr)
		}
	}
	if len(own) == 0 {
		// Some declared identities give only the parent of an entry in its list, so
		// all else that cannot change must agree too.
		for attr, a := range s.attributes {
			if a.Effect == Replaces && !a.Sensitive {
				id.roles[attr] = Place
			}
		}
	}
	names := slices.Concat(own, others)
	if len(own) == 1 && !isGrant(resourceType) {
		names, id.unique = own, own
	}
	for _, attr := range names {
		id.roles[attr] = Name
	}
	id.whole = len(names) > 0
	return id
}

// declaredKey is the provider's resource identity, if the configuration gives all of it.
func declaredKey(_ string, s Schema) []string {
	var key []string
	for _, member := range s.Identity {
		if s.settable(member.Name) {
			key = append(key, member.Name)
		} else if member.Required {
			return nil
		}
	}
	return key
}

// nameKey serves Azure and Google, whose ids are paths that end in the name.
// The rest of the path is in the attributes that fix a parent.
func nameKey(resourceType string, s Schema) []string {
	if provider := providerOf(resourceType); provider != "azurerm" && provider != "google" {
		return nil
	}
	names := s.topLevel(func(attr string, a Attribute) bool {
		return a.Required && a.Effect == Replaces && conventionalRole(resourceType, attr) == Name && !IsPrefix(attr)
	})
	if len(names) == 0 {
		return nil
	}
	key := append(s.parents(resourceType), names...)
	slices.Sort(key)
	return slices.Compact(key)
}

// kubernetesKey serves the types that own an object, and not those that patch one.
func kubernetesKey(resourceType string, s Schema) []string {
	_, patches := s.attributes["field_manager"]
	if providerOf(resourceType) != "kubernetes" || patches || !s.settable("metadata.name") {
		return nil
	}
	return []string{"metadata.name", "metadata.namespace"}
}

// grantKey serves Google's IAM types, in which all that cannot change is identity.
func grantKey(resourceType string, s Schema) []string {
	if !isGrant(resourceType) {
		return nil
	}
	return s.fixed()
}

func isGrant(resourceType string) bool {
	return providerOf(resourceType) == "google" &&
		hasAnySuffix(resourceType, "_iam_member", "_iam_binding", "_iam_policy")
}

// linkKey serves attachments and their like, which join two objects only once.
// It fits where the required arguments are nothing but the joined objects.
func linkKey(resourceType string, s Schema) []string {
	if !hasAnySuffix(resourceType, "_association", "_attachment", "_member", "_membership") || s.settable("name") {
		return nil
	}
	required := s.topLevel(func(_ string, a Attribute) bool { return a.Required })
	parents := s.parents(resourceType)
	isNoParent := func(attr string) bool { return !slices.Contains(parents, attr) }
	if len(required) < 2 || slices.ContainsFunc(required, isNoParent) {
		return nil
	}
	return s.fixed()
}

// fixed returns the plain values that cannot be changed.
func (s Schema) fixed() []string {
	return s.topLevel(func(_ string, a Attribute) bool {
		return a.Effect == Replaces && a.Shape == Single && !a.Sensitive
	})
}

// parents returns the attributes that fix what an object lives in or joins.
func (s Schema) parents(resourceType string) []string {
	return s.topLevel(func(attr string, a Attribute) bool { return fixesParent(resourceType, attr, a) })
}

// fixesParent reports whether attr names another object, and cannot be changed.
// Optional ones that name what objects merely use, such as a key, do not count.
func fixesParent(resourceType, attr string, a Attribute) bool {
	if a.Effect != Replaces || a.Shape != Single || a.Sensitive || attr == "name" || IsPrefix(attr) {
		return false
	}
	if !a.Required {
		return namesParent(attr) && conventionalRole(resourceType, attr) != Name
	}
	// A bare noun counts if it is in the type's name, as router is in google_compute_router_nat.
	return namesParent(attr) || isHandle(attr) || attr == "scope" || strings.Contains(resourceType, "_"+attr+"_")
}

// settable reports whether a configuration can give the attribute. Older
// providers mark id as optional, though the server makes it.
func (s Schema) settable(attr string) bool {
	a := s.attributes[attr]
	return !a.Sensitive && (a.Required || a.Optional && attr != "id")
}

// topLevel returns the chosen attributes that are in no block, sorted.
func (s Schema) topLevel(choose func(attr string, a Attribute) bool) []string {
	var chosen []string
	for attr, a := range s.attributes {
		if !strings.Contains(attr, ".") && choose(attr, a) {
			chosen = append(chosen, attr)
		}
	}
	slices.Sort(chosen)
	return chosen
}

// referent returns the noun of an attribute that names an object: "zone" for
// zone, zone_id, zone_name and zone_arn.
func referent(attr string) string {
	for _, suffix := range []string{"_resource_id", "_id", "_name", "_arn", "_identifier"} {
		if noun, ok := strings.CutSuffix(attr, suffix); ok {
			return noun
		}
	}
	return attr
}

func hasAnySuffix(s string, suffixes ...string) bool {
	return slices.ContainsFunc(suffixes, func(suffix string) bool { return strings.HasSuffix(s, suffix) })
}
