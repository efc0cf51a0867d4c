// Package match finds the old objects and new configurations that are one
// real object.
//
// A wrong pair is worse than a missed one: it binds state to the wrong
// object. So a pair needs positive evidence and no rival, a different
// identity outweighs any likeness, and ties are reported as ambiguous.
// Evidence is ranked by kind, not summed from weights.
//
// The package does no I/O, and input order never changes its result.
package match

import (
	"context"

	"github.com/planward/planward/internal/analysis/state"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/plan"
)

// Verdicts are what a person has said of pairs. They outrank all evidence.
type Verdicts struct {
	Pairs, Unpairs []report.Rename
}

// A Request asks which objects, as they are before the changes in Old, fit
// which configurations, as they are after the changes in New. One change may
// be in both, and may then be paired with itself.
type Request struct {
	// From holds Old, and To holds New. Between two states only an equal
	// identity makes a pair.
	From, To *state.State
	Old, New []*plan.Change
	Verdicts
	// Imports also pairs types that manage the same kind of object but
	// that no moved block can convert.
	Imports bool
}

// A Result is sorted by the old addresses.
type Result struct {
	Pairs     []Pair
	Ambiguous []Group
	Rejected  []Rejection // every old object that is in neither list
}

// A Pair is an old object and the new configuration that describes it.
type Pair struct {
	Old, New   *plan.Change
	Confidence report.Confidence
	Stated     bool // a person made the pair
	// Changes, Replaces, Unknown and Evidence are those of [report.Move].
	Changes, Replaces, Unknown []string
	Evidence                   []report.Text
}

// A Group is a set of objects too alike to pair.
type Group struct {
	Old, New []*plan.Change
	Settle   report.Text // what would tell them apart
}

// A Rejection says why an old object has no pair.
type Rejection struct {
	Old     *plan.Change
	Nearest *plan.Change // nil if nothing came near
	Reason  report.Text
}

// Missed pairs the objects that a plan only destroys with those that it only
// creates. A destroyed object may have been moved first: see its Previous.
func Missed(ctx context.Context, s *state.State, verdicts Verdicts) Result {
	req := Request{From: s, To: s, Verdicts: verdicts}
	for _, c := range s.Plan.Changes {
		switch {
		case c.Addr.Mode != addr.Managed || c.Deposed != "":
		case c.Action == plan.Delete:
			req.Old = append(req.Old, c)
		case c.Action == plan.Create:
			req.New = append(req.New, c)
		}
	}
	return Run(ctx, req)
}
