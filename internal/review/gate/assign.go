package gate

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/planward/planward/internal/analysis/rules"
	"github.com/planward/planward/internal/analysis/state"
	"github.com/planward/planward/internal/layout"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/words"
)

// A StatePlan is a usable plan and the state that it counts for.
type StatePlan struct {
	report.StateID
	*Upload
}

// assignPlans finds each upload's state. It then drops the plans that a later
// attempt has replaced, and tells apart those that still share a state.
//
// A plan is outdated once its job has started again. For an affected root that
// plan is dropped, so the new one is awaited. No other root's plan is awaited,
// so there the outdated one is still reviewed.
func (a *tallyBuilder) assignPlans() {
	finder := a.finder()
	for _, u := range a.Uploads {
		states := []report.StateID{u.Found}
		if u.Found.Root == "" {
			states = finder.Find(u.Plan, a.clues(u))
		}
		if len(states) == 1 {
			u.Found = states[0]
		}
		switch {
		case u.Fault != "":
			a.unassigned = append(a.unassigned, unassigned{u, u.Fault, u.Detail, states})
		case len(states) == 0:
			a.unassigned = append(a.unassigned,
				unassigned{u, rules.Ambiguous, report.Say("fits no root of this commit"), nil})
		case len(states) > 1:
			a.unassigned = append(a.unassigned,
				unassigned{u, rules.Ambiguous, report.Say("fits %s alike", report.List(states, 3)), states})
		case a.Settings.Ignores(u.Found.Root):
		case a.changed[u.Found.Root] != nil && a.jobs.isOutdated(u, u.Found):
		default:
			a.plans = append(a.plans, StatePlan{u.Found, u})
		}
	}
	byState := map[report.StateID][]StatePlan{}
	for _, c := range a.plans {
		byState[c.StateID] = append(byState[c.StateID], c)
	}
	a.plans = slices.DeleteFunc(a.plans, func(old StatePlan) bool {
		replaces := func(c StatePlan) bool { return a.jobs.replaced(old.Upload, c) }
		return slices.ContainsFunc(byState[old.StateID], replaces)
	})
	a.unassigned = slices.DeleteFunc(a.unassigned, func(old unassigned) bool {
		return len(old.candidates) < 2 && slices.ContainsFunc(a.plans, func(c StatePlan) bool {
			return a.relation(old, c.StateID) != namesAnother && a.jobs.replaced(old.Upload, c)
		})
	})
	a.plans = nameVariants(dropReplanned(a.plans))
}

// Locate sets the state that each upload is found to be for, if it fits just one.
func (s Situation) Locate(uploads ...*Upload) {
	finder := s.finder()
	for _, u := range uploads {
		if states := finder.Find(u.Plan, s.clues(u)); len(states) == 1 {
			u.Found = states[0]
		}
	}
}

// Differs names what shows that an upload was made from other source, or is empty. Sealing may take that sign away.
func (s Situation) Differs(u *Upload) string {
	m := s.finder().Check(u.Plan, u.Found, state.Clues{Made: u.Made}).Mismatch()
	if m == nil {
		return ""
	}
	return m.Differs
}

func (s Situation) finder() *state.Finder {
	return &state.Finder{Head: s.Head, Base: s.Base, Tip: s.Tip, States: s.Workflows.IDs()}
}

// clues returns what an upload's surroundings say of its state.
func (s Situation) clues(u *Upload) state.Clues {
	c := u.Clues()
	c.Declared, c.Run = u.Declared, u.Run.Name
	if file, _, _ := strings.Cut(u.Run.File, "@"); !u.Run.External {
		c.Sent = s.Workflows.Sent(file, u.Artifact, u.Declared)
	}
	return c
}

// dropReplanned drops a plan that names its state when a later attempt or run has
// planned that state again. Others may be variants that nobody named, and stay.
func dropReplanned(plans []StatePlan) []StatePlan {
	latest := map[report.StateID]StatePlan{}
	names := func(c StatePlan) bool { return c.Declared.Root != "" }
	for _, c := range plans {
		if other, ok := latest[c.StateID]; names(c) && (!ok || c.Created.After(other.Created)) {
			latest[c.StateID] = c
		}
	}
	return slices.DeleteFunc(plans, func(c StatePlan) bool {
		last := latest[c.StateID]
		return names(c) && c.Upload != last.Upload && (c.Run != last.Run || last.Run.Repeated) &&
			!c.Created.After(last.Run.Started)
	})
}

// nameVariants names the plans that share a state after their uploads, so that
// each is reviewed as a state of its own.
func nameVariants(plans []StatePlan) []StatePlan {
	slices.SortStableFunc(plans, func(a, b StatePlan) int {
		return cmp.Or(strings.Compare(a.Root, b.Root), strings.Compare(a.Workspace, b.Workspace),
			strings.Compare(a.Name, b.Name), strings.Compare(a.Run.Name, b.Run.Name))
	})
	for rest := plans; len(rest) > 0; {
		n := 1
		for n < len(rest) && rest[n].StateID == rest[0].StateID {
			n++
		}
		if n > 1 {
			labelVariants(rest[:n])
		}
		rest = rest[n:]
	}
	return plans
}

// labelVariants gives each plan the words of its upload's name that not all share.
func labelVariants(group []StatePlan) {
	names := make([]string, len(group))
	for i, c := range group {
		names[i] = c.Name + " " + c.Run.Name
	}
	taken := map[string]bool{}
	for i, own := range distinctWords(names) {
		name := strings.Join(own, "-")
		if taken[name] {
			name += strconv.Itoa(i + 1)
		}
		taken[name] = true
		if group[i].Workspace != "" && name != "" {
			name = layout.VariantMark + name
		}
		group[i].Workspace += name
	}
}

// variantName names a variant of a root after the words of its job's name.
func variantName(said []string, root string) string {
	folders := words.Of(root)
	return strings.Join(slices.DeleteFunc(slices.Clone(said), func(w string) bool {
		return isPlanWord(w) || slices.Contains(folders, w)
	}), "-")
}
