package gate

import (
	"slices"

	"github.com/planward/planward/internal/analysis/rules"
	"github.com/planward/planward/internal/report"
)

// An unassigned upload counts for no state: it cannot be read, is of another commit, or fits no root or several.
type unassigned struct {
	*Upload
	why    rules.Absence
	detail report.Text
	// candidates are the states that it may have been meant for; nil if its
	// name is the only clue.
	candidates []report.StateID
}

// whyUnusable says why an upload is not a state's plan.
func (a *tallyBuilder) whyUnusable(st unassigned, state report.StateID) rules.MissingPlan {
	return rules.MissingPlan{
		StateID: state, Why: st.why, Source: st.Name, Detail: st.detail, Link: st.Run.URL, TooOld: a.tooOld(st.Run),
	}
}

// relation says whether an upload was meant for a state.
func (a *tallyBuilder) relation(st unassigned, state report.StateID) match {
	if st.candidates == nil {
		return a.jobs.match(st.Name, state)
	}
	if slices.ContainsFunc(st.candidates, func(c report.StateID) bool {
		return c == state || state == report.StateID{Root: c.Root}
	}) {
		return namesIt
	}
	return namesAnother
}

// unassignedFor returns the upload that stands where a state's plan should be.
func (a *tallyBuilder) unassignedFor(state report.StateID) (unassigned, bool) {
	for _, want := range []match{namesIt, namesNone} {
		for _, binary := range []bool{false, true} {
			for _, st := range a.unassigned {
				if st.Binary == binary && a.relation(st, state) == want && !a.jobs.isOutdated(st.Upload, state) {
					return st, true
				}
			}
		}
	}
	return unassigned{}, false
}

// hasUnreadablePlan reports whether a state's plan has come and cannot be read. That
// fails the check whatever follows, so there is nothing to wait for, unless
// the same workflow is running again.
func (a *tallyBuilder) hasUnreadablePlan(state report.StateID) bool {
	st, ok := a.unassignedFor(state)
	if !ok || st.why != rules.Unreadable || st.Binary || len(a.Expected) > 1 && a.relation(st, state) != namesIt {
		return false
	}
	return !slices.ContainsFunc(a.runs, func(r *Run) bool {
		return r.Outcome == Running && r.File == st.Run.File &&
			(r != st.Run || r.Repeated && !st.Created.After(r.Started))
	})
}

// hidesNothing reports whether an unassigned upload can be passed over: it is the binary twin of a
// plan that was read, it is of an ignored root, or a later attempt has planned
// its state again. That an upload has expired does not make it harmless.
func (a *tallyBuilder) hidesNothing(st unassigned) bool {
	roots := choicesNamedBy(st.Name, a.jobs.states.roots)
	if st.candidates != nil {
		roots = nil
		for _, c := range st.candidates {
			roots = append(roots, c.Root)
		}
	}
	if len(roots) > 0 && !slices.ContainsFunc(roots, func(root string) bool { return !a.Settings.Ignores(root) }) {
		return true
	}
	return slices.ContainsFunc(a.plans, func(c StatePlan) bool {
		relation := a.relation(st, c.StateID)
		again := (c.Run != st.Run || c.Run.Repeated) && !st.Created.After(c.Run.Started) && c.Created.After(st.Created)
		return st.Binary && relation != namesAnother || again && relation == namesIt && len(st.candidates) < 2
	})
}
