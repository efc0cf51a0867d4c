package state

import (
	"maps"

	"github.com/zclconf/go-cty/cty"

	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/eval"
	"github.com/planward/planward/internal/terraform/plan"
)

// keptInstance returns an instance that a plan keeps, although the change takes
// its key out of a count or for_each of the top module. It is empty if there is none.
func keptInstance(p *plan.Plan, head, base, tip *config.Tree) string {
	if base == nil {
		return ""
	}
	now, before, onTip := newKeys(head), newKeys(base), newKeys(tip)
	for _, c := range p.Changes {
		if c.Action == plan.Delete || c.Action == plan.Forget {
			continue
		}
		block, key := repeatedBlock{resource: c.Addr.Resource}, c.Addr.Key
		if calls := c.Addr.Module.Calls(); len(calls) > 0 {
			block, key = repeatedBlock{call: calls[0].Name}, calls[0].Key
		}
		if key.IsZero() {
			continue
		}
		// If the base branch has edited the keys too, the test merge may have any.
		if keys := now.of(block); keys != nil && !keys[key] && before.of(block)[key] &&
			(tip == nil || maps.Equal(onTip.of(block), before.of(block))) {
			return block.String() + key.String()
		}
	}
	return ""
}

// A repeatedBlock is a resource or a module call of the top module.
type repeatedBlock struct {
	resource addr.Resource
	call     string
}

func (b repeatedBlock) String() string {
	if b.call != "" {
		return "module." + b.call
	}
	return b.resource.String()
}

// instanceKeys evaluates the keys that a root's blocks have, whatever values its variables get.
type instanceKeys struct {
	tree    *config.Tree
	eval    *eval.Evaluator
	byBlock map[repeatedBlock]map[addr.Key]bool
}

func newKeys(t *config.Tree) *instanceKeys {
	return &instanceKeys{tree: t, byBlock: map[repeatedBlock]map[addr.Key]bool{}}
}

// of returns nil for a block that is absent, or whose keys are not known.
func (k *instanceKeys) of(b repeatedBlock) map[addr.Key]bool {
	found, done := k.byBlock[b]
	m := k.tree.Module(addr.Module{})
	if done || m == nil {
		return found
	}
	k.byBlock[b] = nil
	var meta config.Meta
	if call := m.Call(b.call); call != nil {
		meta = call.Meta
	} else if r := m.Resource(b.resource); r != nil {
		meta = r.Meta
	} else {
		return nil
	}
	if k.eval == nil {
		unknown := map[string]cty.Value{}
		for _, v := range m.Variables {
			unknown[v.Name] = cty.DynamicVal
		}
		k.eval = eval.New(k.tree, nil, "").WithVariables(unknown)
	}
	if keys, known := k.eval.Keys(addr.Module{}, meta); known {
		found = map[addr.Key]bool{}
		for _, key := range keys {
			found[key] = true
		}
	}
	k.byBlock[b] = found
	return found
}
