package analysis

import (
	"slices"

	"github.com/planward/planward/internal/analysis/diff"
	"github.com/planward/planward/internal/analysis/match"
	"github.com/planward/planward/internal/analysis/state"
	"github.com/planward/planward/internal/disclose"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/settings"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/catalog"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/plan"
)

// policy says what may be disclosed of the plans that were made from the change's source.
func (in Input) policy() disclose.Policy {
	repository := disclose.Repository{Sides: []disclose.Side{
		{Files: in.Head, Withheld: in.Withheld}, {Files: in.Base, Withheld: in.BaseWithheld},
	}}
	return disclose.Policy{Degree: in.Settings.ShowValues, Source: disclose.NewSource(repository)}
}

// listChanges returns what a state's plan does to objects. It adds the plan's outputs and invocations to the report.
func listChanges(out *report.Report, s *state.State, pairs []match.Pair, with *settings.Settings) []report.Change {
	paired := make(map[*plan.Change]diff.Rename, 2*len(pairs))
	for _, pair := range pairs {
		paired[pair.Old], paired[pair.New] = diff.Rename{}, diff.Rename{Old: pair.Old, Edited: pair.Changes}
	}
	d := diff.New(s.Plan, s.Judge)
	changes := d.Objects(s.StateID, diff.Facts{
		Place:  s.PlaceOf,
		Weight: func(c *plan.Change) int { return weight(c, with) },
		Paired: paired,
	})
	out.Invocations = append(out.Invocations, d.Invocations(s.StateID)...)
	out.Outputs = append(out.Outputs, d.Outputs(s.StateID, func(name string) report.Place {
		if o := s.Head.Module(addr.Module{}).Output(name); o != nil {
			return config.Place(o.DefRange)
		}
		return report.Place{}
	})...)
	return changes
}

// weight puts the objects with the most at stake first. What is new has nothing at stake yet.
func weight(c *plan.Change, with *settings.Settings) int {
	if c.Action == plan.Create {
		return 0
	}
	return report.Gravity(with.Stake(c.Addr.Type, catalog.StakeOf(c.Addr.Type)))
}

// effect sums up the changes of all plans.
func effect(r *report.Report) report.Effect {
	destroys := func(c report.Change) bool {
		return c.Action == report.ActionDelete || c.Action == report.ActionReplace
	}
	switch {
	case len(r.States) == 0:
		return ""
	case slices.ContainsFunc(r.Changes, destroys):
		return report.EffectDestroys
	case len(r.Changes)+len(r.Outputs)+len(r.Invocations) > 0:
		return report.EffectChanges
	}
	return report.EffectNone
}
