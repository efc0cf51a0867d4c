package fate

import (
	"context"
	"slices"
	"strings"

	"github.com/planward/planward/internal/analysis/match"
	"github.com/planward/planward/internal/analysis/state"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/plan"
)

// findGone accounts for the objects that the refresh did not find.
//
// If the change edits their provider, they are most likely alive where it used
// to look, and stranded there. Otherwise someone deleted them, and what the
// plan creates in their place is empty. A plan shows both as a plain create, or
// as no change at all where the new place has an object of the same name.
func (set *Set) findGone(ctx context.Context, s *search) {
	missing := append(s.missing(), s.leftBehind()...)
	if len(missing) == 0 {
		return
	}
	successors, stillFinding := s.successors(ctx, missing), s.switchesThatFindObjects(missing)
	causes := map[state.Switch]*Cause{}
	for _, gone := range missing {
		how, switched := s.providerSwitch(gone)
		if how.From == "" && stillFinding[how] {
			switched = false // other credentials for the same place
		}
		if switched && causes[how] == nil {
			causes[how] = set.add(s, &Cause{Kind: OtherAccount, Switch: &how})
		}
		lose := func(c *plan.Change, loss Loss) *Fate {
			f := set.record(s, c)
			f.Outcome, f.Loss, f.Stake, f.Gone = Lost, loss, set.stakeOf(gone), gone
			return f
		}
		switch next := successors[gone]; {
		case switched && next == nil:
			set.strand(causes[how], s.State, gone.Addr).Gone = gone
		case switched:
			lose(next, Stranded)
			set.claim(s, causes[how], next)
		case next != nil && next.Action == plan.Create:
			if f := lose(next, Recreated); f.Cause == nil {
				set.add(s, &Cause{Kind: DeletedOutside}, next)
			}
		}
	}
}

// missing returns the refresh's entries for the objects that it did not find,
// or found another in place of.
func (s *search) missing() []*plan.Change {
	var entries []*plan.Change
	for _, drift := range s.Plan.Drift() {
		if drift.Addr.Mode != addr.Managed || drift.Deposed != "" {
			continue
		}
		next := s.Plan.Change(drift.Addr)
		deleted := drift.Action == plan.Delete && (next == nil || next.Action == plan.Create)
		adopted := drift.Action == plan.Update && next != nil &&
			(next.Action == plan.NoOp || next.Action == plan.Update) && isNamesake(s.Plan, drift.Before(), drift.After())
		if deleted || adopted {
			entries = append(entries, drift)
		}
	}
	return entries
}

// leftBehind returns the objects that a refresh would not have found: their ARNs are of the account or region that the
// change takes their provider out of. It is for a plan that shows no sign of a refresh, as with -refresh=false.
func (s *search) leftBehind() (objects []*plan.Change) {
	if s.Base == nil || len(s.Plan.Drift()) > 0 {
		return nil
	}
	switches, scopes := map[addr.Resource]state.Switch{}, s.ScopesAfter()
	for _, c := range s.Plan.Changes {
		kept := c.Action == plan.NoOp || c.Action == plan.Update
		if !kept || c.Addr.Mode != addr.Managed || c.Importing != nil || !strings.HasPrefix(c.Addr.Type, "aws_") {
			continue
		}
		how, known := switches[c.Addr.Block()]
		if !known {
			how, _ = s.providerSwitch(c)
			switches[c.Addr.Block()] = how
		}
		if how.From == "" {
			continue
		}
		// The edit may be to another state's values, so the plan's own provider must have moved.
		arn, now := strings.Split(s.Plan.ARN(c.Before()), ":"), scopes.Of(c)
		if len(arn) > 5 && (arn[3] == how.From && now.Region == how.To || arn[4] == how.From && now.Account == how.To) {
			objects = append(objects, c)
		}
	}
	return objects
}

// isNamesake reports whether the refresh, which looks objects up by name, found
// another than the state had: one in another account or region, or with another uid.
func isNamesake(p *plan.Plan, before, after plan.Value) bool {
	home := func(object plan.Value) string {
		if fields := strings.Split(p.ARN(object), ":"); len(fields) > 5 {
			return fields[3] + fields[4]
		}
		for _, metadata := range object.Attr("metadata").Items() {
			if uid := metadata.Attr("uid"); !uid.Empty() {
				return uid.Canon()
			}
		}
		return ""
	}
	was, now := home(before), home(after)
	return was != "" && now != "" && was != now
}

// successors returns what the plan puts in the place of each missing object: at
// its own address, or at a new one if its block was renamed.
func (s *search) successors(ctx context.Context, missing []*plan.Change) map[*plan.Change]*plan.Change {
	successors, spoken := map[*plan.Change]*plan.Change{}, map[*plan.Change]bool{}
	renamed := match.Request{From: s.State, To: s.State}
	for _, gone := range missing {
		if next := s.Plan.Change(gone.Addr); next != nil {
			successors[gone], spoken[next] = next, true
		} else {
			renamed.Old = append(renamed.Old, gone)
		}
	}
	if len(renamed.Old) > 0 {
		renamed.New = slices.DeleteFunc(without(s.creates, spoken), s.isSpokenFor)
		for _, pair := range match.Run(ctx, renamed).Pairs {
			successors[pair.Old] = pair.New
		}
	}
	return successors
}

// switchesThatFindObjects returns the edits to providers after which the refresh
// still finds some object.
func (s *search) switchesThatFindObjects(missing []*plan.Change) map[state.Switch]bool {
	isMissing := map[addr.Instance]bool{}
	for _, gone := range missing {
		isMissing[gone.Addr] = true
	}
	finding := map[state.Switch]bool{}
	for _, c := range s.Plan.Changes {
		if c.Addr.Mode == addr.Managed && c.Action != plan.Create && c.Importing == nil && !isMissing[c.Addr] {
			how, _ := s.providerSwitch(c)
			finding[how] = true
		}
	}
	return finding
}

// providerSwitch returns the edit that may point an object's provider elsewhere.
func (s *search) providerSwitch(c *plan.Change) (state.Switch, bool) {
	return s.switches().Of(c.Former().Resource, c.Addr.Resource)
}
