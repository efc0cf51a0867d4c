package disclose

import (
	"crypto/sha256"
	"encoding/hex"

	"github.com/planward/planward/internal/terraform/plan"
)

// Stored acceptances are bound to what this file computes, so none of it may change.

// Identity tells the object that c starts from apart from another that may come to have its address. It consists of
// names alone, and is not to be shown. It lacks those that packing has sealed: see [Judge.Binding].
func (j *Judge) Identity(c *plan.Change) []string {
	before := c.Before()
	for _, attr := range []string{"arn", "id"} {
		if name, ok := j.Handle(c.Addr.Type, plan.PathOf(attr), before.Attr(attr)); ok {
			return []string{name}
		}
	}
	var parts []string
	for attr, v := range before.Fields() {
		if name, ok := j.Handle(c.Addr.Type, plan.PathOf(attr), v); ok && holdsName(c.Addr.Type, attr) {
			parts = append(parts, attr, name)
		}
	}
	return parts
}

// Binding digests a change by itself, as [Judge.Bind] does. It is the same in a plan and in every packing of it, since
// packing records it where it seals the identity.
func (j *Judge) Binding(c *plan.Change) string {
	if c.Binding != "" {
		return c.Binding
	}
	return j.Bind("", c, c)
}

// Bind extends a binding by one change: its address, its action, the identity of the object that from starts from, and
// what forces its replacement.
func (j *Judge) Bind(binding string, c, from *plan.Change) string {
	parts := append(make([]string, 0, 8), binding, c.Addr.String(), c.Deposed, c.Action.String())
	parts = append(parts, j.Identity(from)...)
	for _, path := range c.ReplacePaths {
		parts = append(parts, j.Path(path))
	}
	return Digest(parts...)
}

// Digest returns a binding to the given parts.
func Digest(parts ...string) string {
	joined := make([]byte, 0, 512)
	for i, part := range parts {
		if i > 0 {
			joined = append(joined, 0)
		}
		joined = append(joined, part...)
	}
	sum := sha256.Sum256(joined)
	return hex.EncodeToString(sum[:16])
}
