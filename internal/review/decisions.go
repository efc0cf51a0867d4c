package review

import (
	"context"
	"maps"
	"slices"

	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/review/gate"
)

// Decisions are what reviewers have told planward.
type Decisions struct {
	Accepted       map[gate.Key]report.Acceptance
	Pairs, Unpairs []report.Rename
}

// With returns the decisions after one more pairing. The latest word wins: it
// replaces any on the same two addresses, and a new pair drops earlier pairs
// that use either of them.
func (d Decisions) With(r report.Rename, paired bool) Decisions {
	d.Unpairs = slices.DeleteFunc(slices.Clone(d.Unpairs), func(old report.Rename) bool { return old == r })
	d.Pairs = slices.DeleteFunc(slices.Clone(d.Pairs), func(old report.Rename) bool {
		return old == r || paired && (old.From == r.From || old.To == r.To)
	})
	if paired {
		d.Pairs = append(d.Pairs, r)
	} else {
		d.Unpairs = append(d.Unpairs, r)
	}
	return d
}

// decisions joins those of several pull requests.
func (a *attempt) decisions(ctx context.Context, pulls []int) (Decisions, error) {
	all := Decisions{Accepted: map[gate.Key]report.Acceptance{}}
	for _, number := range pulls {
		d, err := a.Keeper.Decisions(ctx, number)
		if err != nil {
			return all, err
		}
		maps.Copy(all.Accepted, d.Accepted)
		for _, r := range d.Unpairs {
			all = all.With(r, false)
		}
		for _, r := range d.Pairs {
			all = all.With(r, true)
		}
	}
	return all, nil
}
