package graph

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"github.com/planward/planward/internal/terraform/addr"
)

// A reference is what a traversal names, from within its module.
type reference struct {
	target ID            // relative to the module
	key    addr.Key      // of a resource, if it is written as a constant
	rest   hcl.Traversal // the steps into the target's value
}

func stepName(t hcl.Traversal, i int) string {
	if i < len(t) {
		switch step := t[i].(type) {
		case hcl.TraverseRoot:
			return step.Name
		case hcl.TraverseAttr:
			return step.Name
		}
	}
	return ""
}

// skipKey drops a leading index, and returns it.
func skipKey(t hcl.Traversal) (addr.Key, hcl.Traversal) {
	if len(t) > 0 {
		if step, ok := t[0].(hcl.TraverseIndex); ok {
			key, _ := addr.KeyOf(step.Key)
			return key, t[1:]
		}
	}
	return addr.Key{}, t
}

var modes = map[string]addr.Mode{"resource": addr.Managed, "data": addr.Data, "ephemeral": addr.Ephemeral}

// parseReference reports false for what is no node, such as each.key.
func parseReference(t hcl.Traversal) (reference, bool) {
	root, name := stepName(t, 0), stepName(t, 1)
	if name == "" {
		return reference{}, false
	}
	switch root {
	case "each", "count", "self", "path", "terraform", "tofu":
		return reference{}, false
	case "var":
		return reference{target: named(Variable, addr.Module{}, name), rest: t[2:]}, true
	case "local":
		return reference{target: named(Local, addr.Module{}, name), rest: t[2:]}, true
	case "module":
		called := addr.ModuleOf(addr.Call{Name: name})
		if _, rest := skipKey(t[2:]); stepName(rest, 0) != "" {
			return reference{target: named(Output, called, stepName(rest, 0)), rest: rest[1:]}, true
		}
		return reference{target: named(WholeModule, called, "")}, true
	}
	mode, prefixed := modes[root]
	if prefixed {
		if t = t[1:]; stepName(t, 1) == "" {
			return reference{}, false
		}
	}
	key, rest := skipKey(t[2:])
	return reference{ID{Resource, addr.Resource{Mode: mode, Type: stepName(t, 0), Name: stepName(t, 1)}}, key, rest},
		true
}

func (id ID) in(m addr.Module) ID {
	id.Module = m.Join(id.Module)
	return id
}

// anyKey stands in a path for an index, or for a key that is not a constant.
const anyKey = "\x00"

func pathOf(steps hcl.Traversal) []string {
	path := make([]string, len(steps))
	for i, step := range steps {
		path[i] = anyKey
		if name := stepName(steps, i); name != "" {
			path[i] = name
		} else if index, ok := step.(hcl.TraverseIndex); ok && index.Key.Type() == cty.String && index.Key.IsKnown() &&
			!index.Key.IsNull() {
			path[i] = index.Key.AsString()
		}
	}
	return path
}
