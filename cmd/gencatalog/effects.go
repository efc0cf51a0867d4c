package main

import (
	"context"
	"fmt"
	"log"
	"maps"
	"slices"
	"strings"

	tfjson "github.com/hashicorp/terraform-json"
)

// The marks of what changing an attribute does. Where it is not known, there is none.
const (
	replaces = "!"
	inPlace  = "~"
)

// effects has a type's marks by the attribute's path.
type effects map[string]string

// batchSize bounds the probes that are validated again after a provider's crash.
const batchSize = 1200

// findEffects probes every type. One that the provider will not plan at any
// reach, as when it asks its API about the object, is left out.
func findEffects(ctx context.Context, w *workspace, schemas map[string]*tfjson.Schema) (map[string]effects, error) {
	found := map[string]effects{}
	pending := slices.Sorted(maps.Keys(schemas))
	for _, r := range reaches {
		probes := map[string][]probe{}
		for _, resourceType := range pending {
			for _, from := range priors {
				p := newProbe(w.provider, resourceType, schemas[resourceType], r, from)
				probes[resourceType] = append(probes[resourceType], p)
			}
		}
		changes, err := planAll(ctx, w, pending, probes)
		if err != nil {
			return nil, err
		}
		pending = slices.DeleteFunc(pending, func(resourceType string) bool {
			low, high := probes[resourceType][0], probes[resourceType][1]
			if changes[low.address()] == nil || changes[high.address()] == nil {
				return false
			}
			block := schemas[resourceType].Block
			found[resourceType] = agreed(
				readEffects(block, low, changes[low.address()]), readEffects(block, high, changes[high.address()]))
			return true
		})
	}
	return found, nil
}

// planAll plans the types' probes, and returns their changes by address.
func planAll(
	ctx context.Context, w *workspace, types []string, probes map[string][]probe,
) (map[string]*tfjson.Change, error) {
	var sturdy, fragile []probe
	for _, resourceType := range types {
		if slices.Contains(w.provider.fragile, resourceType) {
			fragile = append(fragile, probes[resourceType]...)
		} else {
			sturdy = append(sturdy, probes[resourceType]...)
		}
	}
	changes := map[string]*tfjson.Change{}
	if err := planQueue(ctx, w, sturdy, changes); err != nil {
		return nil, err
	}
	return changes, planQueue(ctx, w, fragile, changes)
}

// planQueue adds to changes until each probe is planned or its type is refused.
func planQueue(ctx context.Context, w *workspace, queue []probe, changes map[string]*tfjson.Change) error {
	for len(queue) > 0 {
		result, err := w.plan(ctx, queue[:min(batchSize, len(queue))])
		if err != nil {
			return err
		}
		maps.Copy(changes, result.planned)
		refusedTypes := map[string]bool{}
		for address, why := range result.refused {
			resourceType, _, _ := strings.Cut(address, ".")
			refusedTypes[resourceType] = true
			if *verbose {
				log.Printf("%s: %s", address, why)
			}
		}
		waiting := len(queue)
		queue = slices.DeleteFunc(queue, func(p probe) bool {
			return changes[p.address()] != nil || refusedTypes[p.resourceType]
		})
		if len(queue) == waiting {
			return fmt.Errorf("no probe was planned: %w", result.failure)
		}
	}
	return nil
}

// readEffects marks the attributes that a probe changed.
func readEffects(block *tfjson.SchemaBlock, p probe, change *tfjson.Change) effects {
	forcing := map[string]bool{}
	for _, path := range change.ReplacePaths {
		forcing[pathIn(block, path)] = true
	}
	marks := effects{}
	var walk func(block *tfjson.SchemaBlock, prefix string, forced bool)
	walk = func(block *tfjson.SchemaBlock, prefix string, forced bool) {
		for name := range block.Attributes {
			switch path := prefix + name; {
			case !p.changed[path]:
			case forced || forcing[path]:
				marks[path] = replaces
			case !change.Actions.NoOp():
				marks[path] = inPlace
			}
		}
		for name, nested := range block.NestedBlocks {
			path := prefix + name
			if forcing[path] && nested.NestingMode == tfjson.SchemaNestingModeSet {
				continue // the plan does not say which members of a set are to blame
			}
			if forced || forcing[path] {
				marks[path] = replaces
			}
			walk(nested.Block, path+".", forced || forcing[path])
		}
	}
	walk(block, "", false)
	return marks
}

// pathIn turns one of replace_paths into the path of an attribute or a block:
// without indexes, and without the keys of a map.
func pathIn(block *tfjson.SchemaBlock, replacePath any) string {
	steps, _ := replacePath.([]any)
	var names []string
	for _, step := range steps {
		name, ok := step.(string)
		if !ok {
			continue
		}
		names = append(names, name)
		nested, ok := block.NestedBlocks[name]
		if !ok || nested.NestingMode == tfjson.SchemaNestingModeSet {
			break
		}
		block = nested.Block
	}
	return strings.Join(names, ".")
}

// agreed keeps the marks that both probes gave.
func agreed(a, b effects) effects {
	maps.DeleteFunc(a, func(path, mark string) bool { return b[path] != mark })
	return a
}
