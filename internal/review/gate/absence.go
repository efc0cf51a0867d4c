package gate

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"time"

	"github.com/planward/planward/internal/analysis/rules"
	"github.com/planward/planward/internal/layout"
	"github.com/planward/planward/internal/report"
)

// rerunLimit is how long after its start GitHub lets a run be repeated.
const rerunLimit = 30 * 24 * time.Hour

// dependabot's runs get none of the repository's secrets, like a fork's.
const dependabot = "dependabot[bot]"

// absence says what CI did instead of uploading a state's plan, given the jobs that should have.
func (a *account) absence(state report.StateID, jobs []*planJob) rules.MissingPlan {
	m := rules.MissingPlan{StateID: state, Why: rules.NotUploaded, Detail: a.artifactNames()}
	job := &planJob{run: &Run{}}
	if len(jobs) > 0 {
		job = slices.MinFunc(jobs, func(a, b *planJob) int { return cmp.Compare(a.Outcome, b.Outcome) })
		m.Job, m.Link, m.TooOld = job.Name, job.URL, a.tooOld(job.run)
	} else if len(a.runs) > 0 {
		m.Link = a.runs[0].URL
	}
	unplanned := len(a.Workflows.planners)+len(a.Settings.CIApps)+len(a.Uploads) == 0
	mayPlan := layout.SpeaksOfPlans(job.Name) || slices.ContainsFunc(a.runs, a.Workflows.isOfUnknownWorkflow)
	switch {
	case job.Outcome == Running && a.endsUnnoticed(job.run):
		m.Why, m.Detail = rules.NotFollowed, report.Say("%s", job.run.Name)
	case job.Outcome == Running:
		m.Why, m.Detail = rules.Overdue, report.Say("within %s", a.Settings.Deadline())
	case job.Outcome == Unapproved:
		m.Why = rules.Unapproved
	case a.Direct && job.Outcome == 0:
		m.Why = rules.NotDelivered
	case unplanned && (job.Outcome == 0 || job.Outcome == Succeeded || !mayPlan):
		m.Why = rules.NoWorkflow
	case len(a.runs) == 0 && a.Conflicts:
		m.Why = rules.Conflicting
	case a.Fork && job.Outcome != Cancelled:
		m.Why = rules.NoCredentials
	case len(a.runs) == 0:
		m.Why = rules.NotStarted
	case (a.Author == dependabot || job.run.Actor == dependabot) && job.Outcome != Cancelled:
		m.Why = rules.Dependabot
	case job.Outcome == Failed:
		m.Why = rules.JobFailed
	case job.Outcome == Cancelled:
		m.Why = rules.JobCancelled
	case job.Outcome == Skipped:
		m.Why = rules.JobSkipped
	}
	return m
}

func (a *account) tooOld(run *Run) bool {
	return !run.Created.IsZero() && a.Now.Sub(run.Created) > rerunLimit
}

func (a *account) artifactNames() report.Text {
	var t report.Text
	for i, pattern := range a.Settings.ArtifactPatterns() {
		if i > 0 {
			t = append(t, report.Say(" or ")...)
		}
		t = append(t, report.Say("%s", pattern)...)
	}
	return t
}

// digest changes whenever one of the files does.
func (a *account) digest(files []string) string {
	h := sha256.New()
	for _, file := range files {
		fmt.Fprintf(h, "%q %q\n", file, a.Version(file))
	}
	return hex.EncodeToString(h.Sum(nil))
}

// unusable says why an upload is not a state's plan.
func (a *account) unusable(st stray, state report.StateID) rules.MissingPlan {
	return rules.MissingPlan{
		StateID: state, Why: st.why, Source: st.Name, Detail: st.detail, Link: st.Run.URL, TooOld: a.tooOld(st.Run),
	}
}

// relation says whether a stray was meant for a state.
func (a *account) relation(st stray, state report.StateID) match {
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

// strayInPlaceOf returns the stray that stands where a state's plan should be.
func (a *account) strayInPlaceOf(state report.StateID) (stray, bool) {
	for _, want := range []match{namesIt, namesNone} {
		for _, binary := range []bool{false, true} {
			for _, st := range a.strays {
				if st.Binary == binary && a.relation(st, state) == want && !a.jobs.isOutdated(st.Upload, state) {
					return st, true
				}
			}
		}
	}
	return stray{}, false
}

// hasUnreadablePlan reports whether a state's plan has come and cannot be read. That
// fails the check whatever follows, so there is nothing to wait for, unless
// the same workflow is running again.
func (a *account) hasUnreadablePlan(state report.StateID) bool {
	st, ok := a.strayInPlaceOf(state)
	if !ok || st.why != rules.Unreadable || st.Binary || len(a.Expected) > 1 && a.relation(st, state) != namesIt {
		return false
	}
	return !slices.ContainsFunc(a.runs, func(r *Run) bool {
		return r.Outcome == Running && r.File == st.Run.File &&
			(r != st.Run || r.Repeated && !st.Created.After(r.Started))
	})
}

// harmless reports whether a stray hides nothing: it is the binary twin of a
// plan that was read, it is of an ignored root, or a later attempt has planned
// its state again. That an upload has expired does not make it harmless.
func (a *account) harmless(st stray) bool {
	roots := named(st.Name, a.jobs.states.roots)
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
