// Package plan reads the JSON that "show -json" prints for a saved plan, from
// Terraform 0.12 onwards and from OpenTofu, and planward's packed form of it.
//
// A plan is checked in one pass and decoded only where needed, so a
// review pays for what changes and not for the size of the estate. The price
// is that a Plan keeps its input in memory. It is safe for concurrent use.
//
// Plans hold secrets in clear, and their masks miss copies. Analysis may
// compare any value, but only package disclose makes one fit for output.
package plan

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"sync"

	tfjson "github.com/hashicorp/terraform-json"

	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/addr"
)

// A Tool is the program that made a plan.
type Tool string

// The tools. An empty Tool means that the plan does not tell.
const (
	Terraform Tool = "Terraform"
	OpenTofu  Tool = "OpenTofu"
)

// Program returns the name of the tool's command, which is terraform unless
// the tool is known to be OpenTofu.
func (t Tool) Program() string {
	if t == OpenTofu {
		return "tofu"
	}
	return "terraform"
}

// A Plan is one saved plan of one state. Its readers must not modify it.
type Plan struct {
	Tool    Tool
	Version string // of the tool
	Errored bool   // planning failed, and this is what it had by then
	// Complete is false only if the plan says so, which OpenTofu and
	// Terraform before 1.8 never do. [Plan.Partial] covers those too.
	Complete bool
	Changes  []*Change // in the plan's order, no-ops included
	Outputs  []*Output // by name
	// Invocations are the actions that the apply invokes.
	Invocations []*Invocation
	Origin      *Origin // nil unless the plan is packed
	PackFormat  int     // 0 unless the plan is packed
	// Downloads is what a packed plan carries of its downloaded modules, as JSON.
	Downloads string
	// Predicted means that no tool made the plan: see [NewPredicted]. Its values
	// are not those of real objects, and must never be shown or written.
	Predicted bool

	statesComplete bool // the plan has a "complete" member
	prior          []*Resource
	drift          []*Change
	// Undecoded parts.
	variablesJSON, configJSON, relevantJSON, priorOutputsJSON, diffsJSON string

	byAddr    lazy[map[addr.Instance]*Change]
	priorAt   lazy[map[addr.Instance]*Resource]
	variables lazy[Value]
	config    lazy[*tfjson.Config]
	outline   lazy[Value]
	diffs     lazy[*Diffs]
	names     lazy[*nameIndex]
	words     lazy[*nameIndex]
	// What pack found in each string, while it could still look.
	mentions, quotes map[string][]string
	digests          map[string]string // by token: see [Plan.DigestOf]
}

// A lazy value is computed once, when first asked for.
type lazy[T any] struct {
	once  sync.Once
	value T
}

func (l *lazy[T]) get(compute func() T) T {
	l.once.Do(func() { l.value = compute() })
	return l.value
}

// Packed reports whether the plan came from [Plan.Pack].
func (p *Plan) Packed() bool { return p.Origin != nil }

// Change returns the change of the current object at an address, or nil.
func (p *Plan) Change(at addr.Instance) *Change { return p.index()[at] }

// Index does now what the first call of [Plan.Change] would have to wait for.
func (p *Plan) Index() { p.index() }

func (p *Plan) index() map[addr.Instance]*Change {
	return p.byAddr.get(func() map[addr.Instance]*Change {
		index := make(map[addr.Instance]*Change, len(p.Changes))
		for _, c := range p.Changes {
			if c.Deposed == "" {
				index[c.Addr] = c
			}
		}
		return index
	})
}

// Prior returns every object of the prior state, data sources included.
func (p *Plan) Prior() []*Resource { return p.prior }

// PriorAt returns the prior state's current object at an address, or nil.
func (p *Plan) PriorAt(at addr.Instance) *Resource {
	return p.priorAt.get(func() map[addr.Instance]*Resource {
		index := make(map[addr.Instance]*Resource, len(p.prior))
		for _, r := range p.prior {
			if r.Deposed == "" {
				index[r.Addr] = r
			}
		}
		return index
	})[at]
}

// Drift returns what the refresh found changed outside the tool.
func (p *Plan) Drift() []*Change { return p.drift }

// Partial reports whether the plan leaves objects out, as -target does.
func (p *Plan) Partial() bool {
	if p.statesComplete {
		return !p.Complete
	}
	return len(p.Unplanned()) > 0
}

// HasOutline reports whether the plan says what its configuration declares.
func (p *Plan) HasOutline() bool { return strings.Contains(p.configJSON, `"root_module"`) }

// Unplanned returns the managed objects of the prior state that the plan has
// no change for, not even a no-op: the trace of -target and -exclude.
func (p *Plan) Unplanned() []addr.Instance {
	var missing []addr.Instance
	for _, r := range p.prior {
		if r.Addr.Mode == addr.Managed && r.Deposed == "" && p.Change(r.Addr) == nil {
			missing = append(missing, r.Addr)
		}
	}
	return missing
}

// Counts sums up the changes to managed objects.
func (p *Plan) Counts() report.Counts {
	var n report.Counts
	for _, c := range p.Changes {
		if c.Addr.Mode != addr.Managed {
			continue
		}
		switch {
		case c.Action == Create:
			n.Create++
		case c.Action == Update:
			n.Update++
		case c.Action == Delete:
			n.Delete++
		case c.Action == Forget:
			n.Forget++
		case c.Action.Replaces():
			n.Replace++
		}
		if c.Importing != nil {
			n.Import++
		}
		if c.Moved() {
			n.Move++
		}
	}
	return n
}

// Variables returns an object of the root module's variables, as they were
// given: one from the command line may be a string whatever its type.
// Those declared sensitive are marked.
func (p *Plan) Variables() Value {
	return p.variables.get(func() Value {
		declared := p.Outline().Attr("root_module").Attr("variables")
		variables := decode(p.variablesJSON, p.Packed())
		for i, f := range variables.fields() {
			value := f.Value.Attr("value")
			if isTrue(declared.Attr(f.Name).Attr("sensitive")) ||
				value.kind == String && NamesSecret(f.Name) && p.predatesMasks() {
				markAll(&value)
			}
			variables.fields()[i].Value = value
		}
		return variables
	})
}

// Outline returns the plan's "configuration" member as it is. Its constants are as secret as any other value.
func (p *Plan) Outline() Value {
	return p.outline.get(func() Value { return decode(p.configJSON, p.Packed()) })
}

func isTrue(v Value) bool { return v.kind == Bool && !v.Empty() }

func (p *Plan) predatesMasks() bool { return p.OlderThan("0.15") }

// Relevant returns the attributes that the planned changes were computed from.
func (p *Plan) Relevant() []Attribute {
	var attributes []Attribute
	for _, item := range decode(p.relevantJSON, false).items() {
		if instance, err := addr.ParseInstance(item.Attr("resource").Text()); err == nil {
			attributes = append(attributes, Attribute{instance, pathFrom(item.Attr("attribute"))})
		}
	}
	return attributes
}

// Config returns the plan's outline of its configuration. Neither it, its
// RootModule nor any element within is nil; an outline that is missing or
// cannot be read is empty. Its constants are as secret as any other value,
// and in a packed plan [IsSealed] tells which are tokens.
func (p *Plan) Config() *tfjson.Config {
	return p.config.get(func() *tfjson.Config {
		config := new(tfjson.Config)
		if json.Unmarshal(bytesOf(p.configJSON), config) != nil {
			config = new(tfjson.Config)
		}
		dropNil(config.ProviderConfigs)
		config.RootModule = withoutNil(config.RootModule)
		return config
	})
}

func withoutNil(m *tfjson.ConfigModule) *tfjson.ConfigModule {
	if m == nil {
		return new(tfjson.ConfigModule)
	}
	m.Resources = slices.DeleteFunc(m.Resources, func(r *tfjson.ConfigResource) bool { return r == nil })
	dropNil(m.Outputs)
	dropNil(m.Variables)
	dropNil(m.ModuleCalls)
	for _, call := range m.ModuleCalls {
		call.Module = withoutNil(call.Module)
	}
	return m
}

func dropNil[T any](m map[string]*T) {
	maps.DeleteFunc(m, func(_ string, v *T) bool { return v == nil })
}
