// Package disclose decides which values, map keys and attribute paths of a plan may be shown or packed.
package disclose

import "github.com/planward/planward/internal/terraform/plan"

// A Judge decides what may be disclosed of one plan. It is safe for concurrent use.
type Judge struct{ plan *plan.Plan }

// A Policy is what a [Judge] goes by, beyond the plan. The zero Policy is the default, with no source at hand.
type Policy struct{}

// New returns the judge of a plan. It does no work until it is asked.
func New(p *plan.Plan, _ Policy) *Judge { return &Judge{p} }

// Name returns v, found at path in an object of the given type, if it is a name or an id that any output may hold.
func (j *Judge) Name(resourceType string, path plan.Path, v plan.Value) (string, bool) {
	return j.plan.Show(resourceType, path, v)
}

// Secret reports whether s must stay out of every output.
func (j *Judge) Secret(s string) bool { return j.plan.Secret(s) }

// HasSecrets reports whether the plan holds a sensitive value in clear.
func (j *Judge) HasSecrets() bool { return j.plan.HasSecrets() }

// Path spells an attribute's path for output. It stops before a map's key that may not be disclosed.
func (j *Judge) Path(path plan.Path) string {
	for i, step := range path {
		if name, ok := step.Name(); ok && i > 0 && j.Secret(name) {
			return path[:i].String()
		}
	}
	return path.String()
}

// Identity tells the object that c starts from apart from another that may come to have its address.
func (j *Judge) Identity(c *plan.Change) []string {
	before := c.Before()
	for _, name := range []string{"arn", "id"} {
		if shown, ok := j.Name(c.Addr.Type, plan.PathOf(name), before.Attr(name)); ok {
			return []string{shown}
		}
	}
	var parts []string
	for name, v := range before.Fields() {
		if shown, ok := j.Name(c.Addr.Type, plan.PathOf(name), v); ok {
			parts = append(parts, name, shown)
		}
	}
	return parts
}
