package trace

import (
	"fmt"
	"slices"

	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/graph"
	"github.com/planward/planward/internal/terraform/plan"
)

// A Kind is a kind of first cause.
type Kind uint8

// The kinds of first cause.
const (
	Unexplained Kind = iota
	Edit             // an expression differs from the base commit's
	Variable         // a root variable, which may be set outside the repository
	Volatile         // a function whose result differs on every plan
	File             // a file that an expression reads
	Lookup           // a data source that answers differently
	Drift            // the object was changed outside the tool
	Upgrade          // a downloaded module has another version or source
	Taint
	Request  // -replace
	Trigger  // replace_triggered_by, whose culprit is not known
	Deferred // a data source that is not read until apply
	Created  // an object that is new
	Removed  // an object that is destroyed, or that is new only for want of a move
)

// An Origin is why an object changes in some of its attributes.
type Origin struct {
	Kind  Kind
	First report.Step // where it all starts
	// Loss is the nearest destroyed or replaced object that this change only
	// follows from, or nil if it has a cause of its own.
	Loss *plan.Change
	// Reads are the deferred data sources that make the attributes unknown,
	// with no loss in between. OnlyReads means that nothing else changes them.
	Reads     []*plan.Change
	OnlyReads bool

	up     *Origin       // of the object that the value comes from
	steps  []report.Step // after up's; the last is the object itself
	length int           // of the whole chain
}

// maxChain bounds a chain, or a long line of objects would cost its square.
const maxChain = 24

// Chain returns the steps from the first cause to the object. A long chain
// keeps its start and its end.
func (c *Origin) Chain() []report.Step {
	var chain []report.Step
	for at := c; at != nil && len(chain) < maxChain; at = at.up {
		for _, step := range slices.Backward(at.steps) {
			chain = append(chain, step)
		}
	}
	if c.length > maxChain {
		gap := report.Step{Name: fmt.Sprintf("%d more steps", c.length-maxChain+1)}
		chain = append(chain[:maxChain-2], gap, c.First)
	}
	slices.Reverse(chain)
	return chain
}

// Direct reports whether the cause lies in the object's own block.
func (c *Origin) Direct() bool { return c.length == 1 }

func begin(kind Kind, steps ...report.Step) *Origin {
	return &Origin{Kind: kind, First: steps[0], steps: steps, length: len(steps)}
}

// then returns the cause of what c leads to by way of steps.
func (c *Origin) then(steps ...report.Step) *Origin {
	return &Origin{Kind: c.Kind, First: c.First, up: c, steps: steps, length: c.length + len(steps)}
}

// route returns the steps from a hop down to, but without, the argument that it feeds.
func route(h *graph.Hop) []report.Step {
	var steps []report.Step
	for ; h != nil && h.From != nil; h = h.From {
		steps = append(steps, hopStep(h, nil))
	}
	return steps
}

func hopStep(h *graph.Hop, what report.Text) report.Step {
	name := h.Node.String()
	if h.Node.Kind == graph.Resource || h.Node.Kind == graph.Call {
		name = "for_each of " + name
	}
	return report.Step{Name: name, What: what, Place: config.Place(h.Range)}
}
