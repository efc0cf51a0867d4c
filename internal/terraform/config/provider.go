package config

import (
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/planward/planward/internal/terraform/addr"
)

// ProviderOf returns the provider configuration that r uses: the module that
// holds it, its name there, and its block. The block is nil for a default
// configuration that nobody wrote. The module is nil if r's source is not at
// hand.
func (t *Tree) ProviderOf(r addr.Resource) (*Node, ProviderRef, *Provider) {
	block := t.Resource(r)
	if block == nil {
		return nil, ProviderRef{}, nil
	}
	if block.providerIn != nil && t.At(*block.providerIn) != nil {
		return t.At(*block.providerIn).Provider(block.Provider)
	}
	return t.At(r.Module).Provider(block.Provider)
}

// Provider follows a name in n through the providers arguments of its callers,
// as [Tree.ProviderOf] does.
func (n *Node) Provider(ref ProviderRef) (*Node, ProviderRef, *Provider) {
	for ; ; n = n.Parent {
		own := n.Module.provider(ref)
		if n.Parent == nil {
			return n, ref, own
		}
		if own != nil && own.configures() {
			return n, ref, own
		}
		if passed, ok := n.Call.Providers[ref]; ok {
			ref = passed
		}
	}
}

func (m *Module) provider(ref ProviderRef) *Provider {
	if m == nil {
		return nil
	}
	for _, p := range m.Providers {
		if p.ProviderRef == ref {
			return p
		}
	}
	return nil
}

// configures reports whether the block sets anything. An empty one only asks
// the caller to pass a configuration.
func (p *Provider) configures() bool {
	for name := range p.Body.Attributes {
		if name != "alias" && name != "version" {
			return true
		}
	}
	return len(p.Body.Blocks) > 0
}

// ConfigurationAliases returns the provider configurations that the module's
// required_providers asks its callers to pass.
func (m *Module) ConfigurationAliases() []ProviderRef {
	var refs []ProviderRef
	for _, settings := range m.Terraform {
		for _, a := range settings.Nested("required_providers").Attrs() {
			if entry, ok := a.Expr.(*hclsyntax.ObjectConsExpr); ok {
				for _, t := range entry.Variables() { // the aliases are the only references in an entry
					refs = append(refs, providerRef(&hclsyntax.ScopeTraversalExpr{Traversal: t}))
				}
			}
		}
	}
	return refs
}

// needsCaller reports whether the module uses a provider configuration that only a caller can give it.
func (m *Module) needsCaller() bool {
	return slices.ContainsFunc(m.ConfigurationAliases(), func(ref ProviderRef) bool {
		return ref.Alias != "" && m.provider(ref) == nil
	})
}
