package config

import "github.com/planward/planward/internal/terraform/addr"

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
		// An empty block only asks the caller to pass a configuration.
		if own != nil && (len(own.Body.Blocks) > 0 || len(own.Body.Attributes) > 0 && (ref.Alias == "" || len(own.Body.Attributes) > 1)) {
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
