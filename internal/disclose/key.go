package disclose

import (
	"strings"

	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/plan"
)

// Path spells an attribute's path for output. It stops before a map's key that may not be disclosed.
func (j *Judge) Path(path plan.Path) string {
	for i, step := range path {
		if name, ok := step.Name(); ok && i > 0 && !j.packsKey(name) {
			return path[:i].String()
		}
	}
	return path.String()
}

// Key reports whether the name of a member may be shown. at is the member's own spot.
func (j *Judge) Key(at Spot) bool {
	switch {
	case at.inSchema:
		return true
	case j.secrets().isKeyOf(at.name) && !j.source().spells(at.name):
		return false
	case at.inDocument && at.onNewSide && j.isPlainKey(at.name):
		return !j.Secret(at.name)
	}
	return j.isPublicKey(at.name)
}

// packsKey reports whether a key stays in clear throughout a packed plan.
func (j *Judge) packsKey(key string) bool {
	switch {
	case j.isReadAttribute(key):
		// Evaluation must still find it, even in a sensitive value, or if it is the word that a password consists of.
		return true
	case j.secrets().isKeyOf(key) || j.Secret(key):
		return j.plannedKeys()[key]
	}
	return j.isPublicKey(key)
}

func (j *Judge) isPublicKey(key string) bool {
	switch {
	case j.isReadAttribute(key):
		return true
	case j.Secret(key) && !isCommon(key):
		return false
	case j.degree == report.DiscloseUnmarked, j.source().spells(key), j.plannedKeys()[key]:
		return true
	}
	_, planned := j.plannedKeys()[key]
	return planned && j.isPlainKey(key) || j.isPublicAddress(key) || j.composed(key)
}

// isReadAttribute reports whether the configuration uses key as the name of an attribute, as in var.database.port.
func (j *Judge) isReadAttribute(key string) bool {
	return isAttributeName(key) && j.source().reads(key)
}

// maxPlainKey is longer than the keys that providers and modules choose.
const maxPlainKey = 64

// isPlainKey reports whether a planned key that the repository does not spell is taken for one that a downloaded
// module chose. With no source at hand, the key may also be one of the repository's own.
func (j *Judge) isPlainKey(key string) bool {
	allowed := letters + digits + "_"
	if !j.hasSource {
		allowed += "-./:"
	} else if !j.runsForeignCode() {
		return false // only a file or a value from outside is left to have chosen it
	}
	return len(key) <= maxPlainKey && strings.Trim(key, allowed) == "" && !looksRandom(key) &&
		!j.outside().sharesTextWith(key)
}

// findPlannedKeys returns the keys in the values that the apply leaves. Those that a provider's schema chose, as the
// members of a nested block, map to true, and are there for destroyed objects too.
func (j *Judge) findPlannedKeys() map[string]bool {
	keys := map[string]bool{}
	for _, c := range j.plan.Changes {
		if c.Action != plan.NoOp || c.Moved() || c.Importing != nil { // no path leads into the others
			addKeys(keys, Object(c.Addr.Type), c.Before(), false)
			addKeys(keys, Object(c.Addr.Type), c.After(), true)
		}
	}
	return keys
}

// addKeys adds the keys in v that a schema chose, as true. If v is planned, it adds its other keys as false.
func addKeys(keys map[string]bool, at Spot, v plan.Value, planned bool) {
	for _, item := range v.Items() {
		addKeys(keys, at.Item(), item, planned)
	}
	for name, member := range v.Fields() {
		inner := at.Member(name)
		if inner.inSchema || planned && !v.Sensitive() {
			keys[name] = keys[name] || inner.inSchema
		}
		addKeys(keys, inner, member, planned)
	}
}
