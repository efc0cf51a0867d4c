package catalog

import (
	"path"
	"strings"
)

// This file knows how providers spell the ids that they store.

// Spells reports whether part is a run of whole segments of id.
func Spells(id, part string) bool {
	const separators = "/:|,_ #;=?&"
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

// Respelled reports whether stored is how a provider may keep the identifier
// that was written: in another case, with or without a trailing dot, or as a
// full id where a short name was given, or the reverse.
func Respelled(resourceType, attr, stored, written string) bool {
	if attr == "filename" {
		return path.Clean(stored) == path.Clean(written)
	}
	verbatim := Verbatim(resourceType)
	ownName := attr == "name" || verbatim && RoleOf(resourceType, attr) == Name
	if ownName && verbatim {
		return isFullID(stored) && endsWith(stored, written)
	}
	a, b := fold(stored), fold(written)
	if attr == "location" {
		a, b = strings.ReplaceAll(a, " ", ""), strings.ReplaceAll(b, " ", "")
	}
	if len(a) < len(b) {
		a, b = b, a
	}
	// A name may hold slashes of its own: legacy/api is not api.
	return a == b || endsWith(a, b) && (isFullID(a) || !ownName && !verbatim && isCollection(a[:len(a)-len(b)]))
}

// isCollection reports whether prefix is one segment such as "b/" or "roles/".
func isCollection(prefix string) bool {
	return strings.Count(prefix, "/") == 1 && (len(prefix) == 2 || strings.HasSuffix(prefix, "s/"))
}

func fold(s string) string { return strings.ToLower(strings.TrimSuffix(strings.TrimSpace(s), ".")) }

// endsWith reports whether short is the last whole segments of long.
func endsWith(long, short string) bool {
	rest, ok := strings.CutSuffix(long, short)
	return ok && rest != "" && short != "" &&
		(strings.ContainsAny(rest[len(rest)-1:], "/:") || short[0] == '/' && isFullID(rest))
}

func isFullID(s string) bool {
	for _, prefix := range []string{
		"arn:", "https://", "//", "projects/", "organizations/", "folders/", "/subscriptions/", "/providers/",
	} {
		if strings.HasPrefix(s, prefix) {
			return true
		}
	}
	return false
}

// LooseKey is equal for any two values that [Respelled] accepts.
func LooseKey(s string) string {
	s = strings.ReplaceAll(fold(s), " ", "")
	return s[strings.LastIndexAny(s, "/:")+1:]
}

// SameID reports whether a provider that was given one id of an object may have stored the other.
func SameID(stored, given string) bool {
	a, b := fold(stored), fold(given)
	return a == b || endsWith(a, b) || isFullID(b) && endsWith(b, a)
}

// Handles returns the attributes by which other objects name one of the type.
func Handles(resourceType string) []string {
	noun := resourceType[strings.LastIndexByte(resourceType, '_')+1:]
	return []string{"id", "arn", "name", "self_link", "metadata.name", noun + "_id", noun + "_name"}
}

// HoldsID reports whether an attribute is named as one that holds another object's id.
func HoldsID(attr string) bool {
	last := strings.TrimSuffix(attr[strings.LastIndexAny(attr, "._")+1:], "s")
	return last == "id" || last == "arn"
}

// Generates reports whether a type is named as one whose provider makes up a secret, a random value or a time.
func Generates(resourceType string) bool {
	return strings.HasPrefix(resourceType, "random_") || strings.HasPrefix(resourceType, "time_") ||
		hasAnySuffix(resourceType, "_key", "_token", "_password", "_secret_id", "_credential", "_credentials")
}

// IsGenerated reports whether providers fill an attribute with something that they make for one object alone, and not
// with what merely describes it, as an owner or a state does.
func IsGenerated(attr string) bool {
	switch attr {
	case "id", "arn", "name", "self_link", "result", "hex", "b64_url", "b64_std", "dec", "public_ip":
		return true
	}
	return hasAnySuffix(attr, "_pem", "_openssh")
}
