package main

import (
	"slices"
	"strings"

	tfjson "github.com/hashicorp/terraform-json"
	"github.com/zclconf/go-cty/cty"
)

// An object is a part of a JSON document for Terraform to read.
type object = map[string]any

// A probe is a resource whose configuration differs from its state in many
// attributes at once. The plan's replace_paths then name those that force
// replacement. The configuration's values are unknown, because Terraform does
// not validate those, and because unknown differs from whatever the state has.
type probe struct {
	resourceType, name string
	schemaVersion      uint64
	config, state      object
	// changed has the paths of the attributes that differ.
	changed map[string]bool
}

func (p probe) address() string { return p.resourceType + "." + p.name }

// A reach is how much of a type a probe changes.
type reach struct {
	// depth is the longest path of an attribute that is changed. Deeper blocks
	// are left out, unless the schema requires them.
	depth int
	// optional says whether optional attributes are changed too.
	optional bool
}

// reaches are tried in turn, until the provider agrees to plan one.
var reaches = []reach{{maxDepth, true}, {1, true}, {1, false}}

// A prior is the values that fill a probe's state. Providers read unknown as
// empty, and some force replacement only when a number falls, a switch goes off
// or an argument is taken out. Each type is planned from both priors, and an
// effect that depends on the prior is not recorded.
type prior struct {
	name   string
	number int
	flag   bool
	// full says whether optional attributes have a value.
	full bool
}

var priors = []prior{{"low", 0, false, false}, {"high", 1, true, true}}

type probeBuilder struct {
	reach
	prior   prior
	choices map[string][2]string
	changed map[string]bool
	// blank leaves all but numbers and switches null in the state.
	blank bool
}

func newProbe(p provider, resourceType string, schema *tfjson.Schema, r reach, from prior) probe {
	b := probeBuilder{reach: r, prior: from, choices: p.choices, changed: map[string]bool{}}
	// Types built on the plugin framework check strings as they read the state, so
	// theirs stay null. Those on the older SDK, whose id is always optional, may
	// take null and unknown for equal, so theirs are filled.
	id := schema.Block.Attributes["id"]
	b.blank = id == nil || !id.Optional
	config, state := b.block(schema.Block, "")
	return probe{resourceType, from.name, schema.Version, config, state, b.changed}
}

// block returns a block's configuration and state. prefix is "" or "PATH.".
func (b probeBuilder) block(block *tfjson.SchemaBlock, prefix string) (config, state object) {
	config, state = object{}, object{}
	for name, a := range block.Attributes {
		path := prefix + name
		choice, limited := b.choices[path]
		switch {
		case a.WriteOnly && (a.Required || b.optional):
			config[name] = "${local.unknown}"
		case limited && a.Optional && a.Computed:
			state[name], config[name], b.changed[path] = choice[0], choice[1], true
		case a.Required || b.optional && a.Optional && path != "id" && path != "tags_all":
			config[name], b.changed[path] = "${local.unknown}", true
			if a.Required || b.prior.full {
				state[name] = b.value(a.AttributeType)
			}
		case path == "id" && a.AttributeType == cty.String:
			state[name] = b.prior.name
		}
	}
	for name, nested := range block.NestedBlocks {
		within := strings.Count(prefix, ".")+2 <= b.depth && name != "timeouts"
		if !within && nested.MinItems == 0 {
			continue
		}
		config[name], state[name] = b.block(nested.Block, prefix+name+".")
		if n := max(1, int(nested.MinItems)); shapeOfNesting(nested.NestingMode) != "" {
			config[name], state[name] = slices.Repeat([]any{config[name]}, n), slices.Repeat([]any{state[name]}, n)
		}
	}
	return config, state
}

// value returns an attribute's value in the state.
func (b probeBuilder) value(t cty.Type) any {
	switch {
	case t == cty.NilType || t == cty.DynamicPseudoType:
		return nil
	case t == cty.Bool:
		return b.prior.flag
	case t == cty.Number:
		return b.prior.number
	case b.blank:
		return nil
	case t == cty.String:
		return b.prior.name
	case t.IsMapType():
		return object{"key": b.value(t.ElementType())}
	case t.IsCollectionType():
		return []any{b.value(t.ElementType())}
	case t.IsObjectType():
		members := object{}
		for member, memberType := range t.AttributeTypes() {
			members[member] = b.value(memberType)
		}
		return members
	}
	return nil
}
