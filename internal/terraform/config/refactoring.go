package config

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/planward/planward/internal/terraform/addr"
)

// A Fault is why Terraform rejects a moved, removed or import block on sight.
type Fault struct {
	Kind     FaultKind
	Argument string // such as "from" or "count"
	Range    hcl.Range
}

// A FaultKind classifies a [Fault].
type FaultKind uint8

// The kinds of fault.
const (
	Missing      FaultKind = iota + 1 // a required argument is absent
	Quoted                            // an address is in quotes; the endpoint is still read
	NotAnAddress                      // an expression, or a name of the wrong shape
	Unexpected                        // an argument that the block does not take
	Keyed                             // a removed block names an instance; the endpoint is still read
)

// A Moved is a moved block. An endpoint that cannot be read is zero.
type Moved struct {
	*Block
	From, To addr.Endpoint // relative to the block's module
	Faults   []Fault
}

// A Removed is a removed block.
type Removed struct {
	*Block
	From addr.Endpoint
	// Destroy is lifecycle.destroy. Unless DestroySet, the tool's default holds.
	Destroy, DestroySet bool
	Faults              []Fault
}

// An Import is an import block.
type Import struct {
	*Block
	// To is the target. If Computed, some of its keys are expressions, and To
	// has no keys at all: it names only the resource block.
	To       addr.Endpoint
	Computed bool
	ID       string // empty unless it is a constant
	ForEach  hclsyntax.Expression
	Provider ProviderRef // zero unless written
	Faults   []Fault
}

func decodeMoved(b *Block) *Moved {
	m := &Moved{Block: b, Faults: unexpected(b, "from", "to")}
	m.From, m.To = endpoint(b, "from", &m.Faults), endpoint(b, "to", &m.Faults)
	return m
}

func decodeRemoved(b *Block) *Removed {
	r := &Removed{Block: b, Faults: unexpected(b, "from")}
	r.From = endpoint(b, "from", &r.Faults)
	if from := r.From.Instance; !from.Key.IsZero() || from.Module != from.Module.Block() {
		r.Faults = append(r.Faults, Fault{Keyed, "from", b.Expr("from").Range()})
	}
	r.Destroy, r.DestroySet = b.Nested("lifecycle").Bool("destroy")
	return r
}

func decodeImport(b *Block) *Import {
	i := &Import{Block: b, ForEach: b.Expr("for_each"), Provider: providerRef(b.Expr("provider"))}
	i.Faults = unexpected(b, "to", "id", "identity", "for_each", "provider")
	i.ID, _ = b.Text("id")
	if b.Attr("id") == nil && b.Attr("identity") == nil {
		i.Faults = append(i.Faults, Fault{Missing, "id", b.DefRange})
	}
	if _, plain := b.Expr("to").(*hclsyntax.ScopeTraversalExpr); !plain {
		if to, err := addr.FromTraversal(withoutKeys(b.Expr("to"))); err == nil {
			i.To, i.Computed = to, true
		}
	}
	if !i.Computed {
		i.To = endpoint(b, "to", &i.Faults)
	}
	if !i.To.IsZero() && i.To.IsModule() {
		i.To, i.Faults = addr.Endpoint{}, append(i.Faults, Fault{NotAnAddress, "to", b.Expr("to").Range()})
	}
	return i
}

// withoutKeys returns the names in a chain of attributes and indexes, or nil
// for any other expression.
func withoutKeys(e hclsyntax.Expression) hcl.Traversal {
	var t hcl.Traversal
	switch e := e.(type) {
	case *hclsyntax.ScopeTraversalExpr:
		t = slices.Clone(e.Traversal)
	case *hclsyntax.IndexExpr:
		return withoutKeys(e.Collection)
	case *hclsyntax.RelativeTraversalExpr:
		if t = withoutKeys(e.Source); t != nil {
			t = append(t, e.Traversal...)
		}
	}
	return slices.DeleteFunc(t, func(step hcl.Traverser) bool { _, index := step.(hcl.TraverseIndex); return index })
}

func endpoint(b *Block, name string, faults *[]Fault) addr.Endpoint {
	e := b.Expr(name)
	if e == nil {
		*faults = append(*faults, Fault{Missing, name, b.DefRange})
		return addr.Endpoint{}
	}
	t, quoted, ok := Traversal(e)
	end, err := addr.FromTraversal(t)
	switch {
	case !ok || err != nil:
		*faults = append(*faults, Fault{NotAnAddress, name, e.Range()})
		return addr.Endpoint{}
	case quoted:
		*faults = append(*faults, Fault{Quoted, name, e.Range()})
	}
	return end
}

func unexpected(b *Block, allowed ...string) []Fault {
	var faults []Fault
	for _, a := range b.Attrs() {
		if !slices.Contains(allowed, a.Name) {
			faults = append(faults, Fault{Unexpected, a.Name, a.SrcRange})
		}
	}
	return faults
}
