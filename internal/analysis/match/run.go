package match

import (
	"context"

	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/plan"
)

// Run pairs the objects of a request whose known values are all equal.
func Run(_ context.Context, req Request) Result {
	fits := func(o, n *plan.Change) bool {
		return o.Addr.Type == n.Addr.Type && len(plan.Diff(o.Before(), n.After())) == 0
	}
	var result Result
	rivals := map[*plan.Change]int{}
	for _, o := range req.Old {
		for _, n := range req.New {
			if fits(o, n) {
				rivals[o]++
				rivals[n]++
			}
		}
	}
	for _, o := range req.Old {
		for _, n := range req.New {
			if rivals[o] == 1 && rivals[n] == 1 && fits(o, n) {
				result.Pairs = append(result.Pairs, Pair{Old: o, New: n, Confidence: report.ConfidenceMedium})
			}
		}
	}
	return result
}
