package config

import (
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	tfjson "github.com/hashicorp/terraform-json"

	"github.com/planward/planward/internal/terraform/addr"
)

// PlannedAddr returns the address, within its module, of a managed or data
// block in a plan's outline of its configuration.
func PlannedAddr(r *tfjson.ConfigResource) (addr.Resource, bool) {
	a := addr.Resource{Type: r.Type, Name: r.Name}
	if r.Mode == tfjson.DataResourceMode {
		a.Mode = addr.Data
	}
	return a, r.Mode == tfjson.DataResourceMode || r.Mode == tfjson.ManagedResourceMode
}

// PlannedReferences returns the references that were written in an expression
// of a plan's outline. The plan follows each with its own prefixes, as in
// a.b[0].id, a.b[0], a.b; those are left out.
func PlannedReferences(e *tfjson.Expression) []hcl.Traversal {
	if e == nil || e.ExpressionData == nil {
		return nil
	}
	var references []hcl.Traversal
	previous := ""
	for _, text := range e.References {
		rest, prefix := strings.CutPrefix(previous, text)
		if previous = text; prefix && rest != "" && (rest[0] == '.' || rest[0] == '[') {
			continue
		}
		if t, diags := hclsyntax.ParseTraversalAbs([]byte(text), "", hcl.InitialPos); !diags.HasErrors() {
			references = append(references, t)
		}
	}
	return references
}
