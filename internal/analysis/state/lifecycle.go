package state

import (
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/plan"
)

// ignores reports whether a block, which may be nil, ignores changes to an argument or to a part of it.
func ignores(block *config.Resource, argument string) bool {
	return block != nil && (block.Lifecycle.IgnoreAll ||
		slices.ContainsFunc(block.Lifecycle.IgnoreChanges, func(ignored config.IgnoredPath) bool {
			return ignored.Path == nil || ignored.Path.RootName() == argument
		}))
}

// triggers finds an object that the plan keeps, although the change has it replaced along with one that changes.
func (r *recomputation) triggers() *Mismatch {
	for _, c := range r.plan.Changes {
		if !staysManaged(c) || c.Action != plan.NoOp && c.Action != plan.Update || c.Importing != nil {
			continue
		}
		block := r.head.Resource(c.Addr.Resource)
		if block == nil || block.Lifecycle.ReplaceTriggeredBy == nil {
			continue
		}
		before := r.base.Resource(c.Addr.Resource)
		for _, trigger := range block.Lifecycle.ReplaceTriggeredBy {
			isNew := before != nil && !slices.ContainsFunc(before.Lifecycle.ReplaceTriggeredBy,
				func(old hclsyntax.Expression) bool { return config.SameExpr(old, trigger) })
			if isNew && r.fires(c.Addr.Module, trigger) {
				return &Mismatch{Kind: BaseSource, Differs: c.Addr.Block().String() + ".lifecycle.replace_triggered_by"}
			}
		}
	}
	return nil
}

// fires reports whether a trigger names a single object that is updated or replaced, or an attribute that changes then.
func (r *recomputation) fires(in addr.Module, trigger hclsyntax.Expression) bool {
	reference, ok := trigger.(*hclsyntax.ScopeTraversalExpr)
	if !ok {
		return false
	}
	names := config.Names(reference.Traversal)
	if len(names) < 2 || len(names) != len(reference.Traversal) {
		return false
	}
	block := addr.Resource{Module: in, Mode: addr.Managed, Type: names[0], Name: names[1]}
	c := r.plan.Change(block.Instance(addr.Key{}))
	if c == nil || c.Action != plan.Update && !c.Action.Replaces() {
		return false
	}
	attribute := plan.PathOf(names[2:]...)
	return len(attribute) == 0 || !plan.Equal(c.Before().At(attribute), c.After().At(attribute))
}
