// Package match finds the old objects and new configurations that are one real object.
//
// A wrong pair is worse than a missed one: it binds state to the wrong object. So a pair needs evidence that tells an
// object from its successor, no veto, and no rival. What falls short of that becomes a question for the author.
//
// The rules are two lists, in evidence.go and veto.go, which docs/pairing.md explains. The rest is four stages,
// none of which changes the result of an earlier one:
//
//   - describe turns each [objects.Object] into fields, which are known values or formulas over other objects;
//   - index finds the few old objects that are worth comparing with a new one;
//   - compare says how two objects differ, and which other pairs their agreement would need;
//   - decide applies the two lists, surest evidence first.
//
// The package does no I/O, and input order never changes its result.
package match

import (
	"context"

	"github.com/planward/planward/internal/analysis/objects"
	"github.com/planward/planward/internal/analysis/state"
	"github.com/planward/planward/internal/parallel"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/plan"
)

// Verdicts are what a person has said of pairs. They outrank all evidence.
type Verdicts struct {
	Pairs, Unpairs []report.Rename
}

// A Request asks which objects, as they are before the changes in Old, fit which configurations, as they are after the
// changes in New. One change may be in both, and may then be paired with itself.
type Request struct {
	// From holds Old, and To holds New. Between two states every pair rests on an equal identity: its own, or that of
	// an object that it is tied to.
	From, To *state.State
	Old, New []*plan.Change
	Verdicts
	// Meanwhile, if set, runs beside the search, which uses only one core.
	Meanwhile func()
}

// A Result is sorted by the old addresses.
type Result struct {
	// Pairs may be of two types, one of which succeeds the other. An object whose members each become an object of their
	// own, as those of an IAM binding do, is then the Old of several.
	Pairs     []Pair
	Ambiguous []Group
	Rejected  []Rejection // every old object that is in none of the other lists
}

// A Pair is an old object and the new configuration that describes it.
type Pair struct {
	Old, New   *plan.Change
	Confidence report.Confidence
	Stated     bool // a person made the pair
	// These are the fields of [report.Move].
	Changes, Replaces, MayReplace, Unknown, Placeholders []string
	Evidence                                             []report.Text
}

// A Group is a question that only the author can answer: whether any of the old objects became one of the new.
// It may hold one of each.
type Group struct {
	Old, New []*plan.Change
	Settle   report.Text // why the evidence does not tell
}

// A Rejection says why an old object has no pair.
type Rejection struct {
	Old     *plan.Change
	Nearest *plan.Change // nil if nothing came near
	Reason  report.Text
}

// Unmoved asks which of the objects that a plan only destroys are among those that it only creates. A destroyed object
// may have been moved first: see its Previous.
func Unmoved(s *state.State, verdicts Verdicts) Request {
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
	return req
}

// Run pairs the objects of a request. If ctx ends first, the result is empty.
func Run(ctx context.Context, req Request) Result {
	return run(ctx, req, table{evidences, vetoes})
}

func run(ctx context.Context, req Request, rows table) Result {
	if len(req.Old) == 0 {
		return Result{}
	}
	req.Old, req.New = plan.ByAddress(req.Old), plan.ByAddress(req.New)
	described := describe(objects.Read(req.From, req.To, req.Old, req.New), len(req.Pairs) > 0)
	var d *pairing
	if search := func() { d = decide(ctx, &index{description: described}, req.Verdicts, rows) }; req.Meanwhile == nil {
		search()
	} else {
		parallel.BothFor(len(req.Old), req.Meanwhile, search)
	}
	if ctx.Err() != nil {
		return Result{}
	}
	return explain(d, req)
}
