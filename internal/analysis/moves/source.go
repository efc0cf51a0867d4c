package moves

import (
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/config"
)

// firstStep returns the resource or call in n's module with which e begins.
func firstStep(n *config.Node, e addr.Endpoint) *config.Block {
	if n == nil {
		return nil
	}
	if calls := e.Instance.Module.Calls(); len(calls) > 0 {
		if call := n.Module.Call(calls[0].Name); call != nil {
			return call.Block
		}
	} else if r := n.Module.Resource(e.Instance.Resource); r != nil {
		return r.Block
	}
	return nil
}

// keyedByCaller reports whether a block in n's module would spell out keys
// that may come from the module's variables, and so differ by caller.
func keyedByCaller(n *config.Node, r route) bool {
	// A count that only switches a block on or off means the same to all.
	plain := func(key addr.Key) bool { return key.IsZero() || key == addr.IntKey(0) }
	from, to := r.from.Instance, r.to.Instance
	if n == nil || plain(r.from.Key()) && plain(r.to.Key()) && from.Module.IsRoot() && to.Module.IsRoot() {
		return false
	}
	if calls := to.Module.Calls(); len(calls) > 0 {
		call := n.Module.Call(calls[0].Name)
		switch {
		case call == nil:
			return true
		case r.to.IsModule() && len(calls) == 1 && plain(r.from.Key()) && plain(r.to.Key()):
			return false
		case len(calls) > 1 && to.Module.Block() != to.Module, !plain(to.Key):
			return true // keys from deeper down, which we do not trace
		}
		return !calls[0].Key.IsZero() && readsInputs(n.Module, call.Meta)
	}
	resource := n.Module.Resource(to.Resource)
	if resource == nil {
		return true
	}
	// Which old instance lives on in a single block is as much the caller's affair.
	return !resource.Repeated() && !plain(from.Key) || readsInputs(n.Module, resource.Meta)
}

// readsInputs reports whether count or for_each reads anything but constants
// and locals that are made of them.
func readsInputs(m *config.Module, meta config.Meta) bool {
	seen := map[string]bool{}
	var reads func(hclsyntax.Expression) bool
	reads = func(e hclsyntax.Expression) bool {
		if e == nil {
			return false
		}
		for _, t := range e.Variables() {
			names := config.Names(t)
			if len(names) < 2 || names[0] != "local" || m.Local(names[1]) == nil {
				return true
			}
			if !seen[names[1]] {
				if seen[names[1]] = true; reads(m.Local(names[1]).Expr) {
					return true
				}
			}
		}
		return false
	}
	return reads(meta.Count) || reads(meta.ForEach)
}
