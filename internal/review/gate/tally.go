package gate

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/planward/planward/internal/analysis/rules"
	"github.com/planward/planward/internal/report"
)

const (
	// StartGrace is how long a workflow that should start may take to do so.
	StartGrace = 5 * time.Minute
	// ShortGrace is the wait where no workflow is seen to be due. One may
	// start all the same, such as from a file that only the base branch has.
	ShortGrace = 20 * time.Second
)

// A Situation is all that decides whether a commit's plans are there.
type Situation struct {
	Change
	Trigger
	CI
	Workflows Workflows
	// Version tells one content of a file at the head commit from another.
	Version func(file string) string
	// Seen is when planward first saw the commit.
	Seen, Now time.Time
}

// A Tally sets the plans that have come against those that should.
type Tally struct {
	Expected int
	Plans    []Credit
	// Waiting lists the states whose plans may yet come, until Deadline.
	Waiting  []report.StateID
	Deadline time.Time
	Missing  []rules.MissingPlan
}

// Complete reports whether every expected plan is there.
func (t Tally) Complete() bool { return len(t.Waiting)+len(t.Missing) == 0 }

// Tally credits each plan to its state, and says of each other expected
// state whether to wait for it or why it has none.
func (s Situation) Tally() Tally {
	jobs := &jobIndex{states: s.index(), matchers: map[string]func(report.StateID) match{}}
	runs := slices.DeleteFunc(slices.Clone(s.Runs), s.Workflows.Bystander)
	expected := s.Expected()
	credits, strays := s.credit(s.Uploads, expected, jobs)
	t := Tally{Expected: len(expected), Plans: credits, Deadline: s.deadline(runs)}
	waiting := s.Now.Before(t.Deadline)

	told := map[*Upload]bool{}
	for _, e := range expected {
		switch exact, variant := covers(credits, e.StateID); {
		case exact, variant && (!waiting || !slices.ContainsFunc(jobs.of(e.StateID, runs...), isRunning)):
		case waiting && !spoiled(strays, e.StateID, len(expected) == 1, runs, jobs):
			t.Waiting = append(t.Waiting, e.StateID)
		default:
			m := s.absence(e.StateID, runs, jobs)
			if st, ok := blame(strays, e.StateID, jobs); ok {
				m, told[st.Upload] = st.missing(e.StateID), true
			}
			m.Inputs = digestFiles(e.Files, s.Version)
			t.Missing = append(t.Missing, m)
		}
	}
	for _, st := range strays {
		if !told[st.Upload] && len(t.Waiting) == 0 && !s.harmless(st, credits, jobs) {
			m := st.missing(report.StateID{})
			m.Inputs = digestFiles(s.Files, s.Version)
			t.Missing = append(t.Missing, m)
		}
	}
	return t
}

func isRunning(j Job) bool { return j.Outcome == Running }

// spoiled reports whether a state's plan has come and cannot be read. That
// fails the check whatever follows, so there is nothing to wait for, unless
// the same workflow is running again.
func spoiled(strays []stray, state report.StateID, alone bool, runs []*Run, jobs *jobIndex) bool {
	st, ok := blame(strays, state, jobs)
	if !ok || st.why != rules.Unreadable || st.Binary || !alone && st.relation(state, jobs) != namesIt {
		return false
	}
	return !slices.ContainsFunc(runs, func(r *Run) bool {
		return r.Outcome == Running && r.File == st.Run.File && (r != st.Run || r.Repeated && !st.Created.After(r.Started))
	})
}

// covers reports whether a state has its plan. Where the settings list no
// workspaces, nobody knows how many variants of the root CI plans: the plan
// of one then counts, but only once the jobs that may bring more have ended.
func covers(credits []Credit, state report.StateID) (exact, variant bool) {
	for _, c := range credits {
		if c.Root == state.Root {
			workspace, _, _ := strings.Cut(c.Workspace, variantMark)
			exact = exact || c.Workspace == state.Workspace || workspace == state.Workspace
			variant = variant || state.Workspace == ""
		}
	}
	return exact, variant
}

// deadline returns the time after which no plan is awaited. It is zero or
// past if CI has ended.
func (s Situation) deadline(runs []*Run) time.Time {
	limit := s.Settings.Deadline()
	var until time.Time
	wait := func(from time.Time, d time.Duration) {
		if end := from.Add(min(d, limit)); end.After(until) {
			until = end
		}
	}
	for _, r := range runs {
		if r.Outcome == Running {
			wait(s.Seen, limit)
			wait(r.Started, limit)
		}
	}
	switch {
	case len(s.Settings.CIApps) > 0 && !s.MergeGroup && !slices.ContainsFunc(runs, func(r *Run) bool { return r.External }) &&
		(len(runs) == 0 || len(s.Workflows.Planners) == 0):
		wait(s.Seen, limit) // nothing tells when another CI will start
	case s.Workflows.due(s.Runs, s.Trigger, s.Files):
		wait(s.Seen, StartGrace)
	case len(runs) == 0 && (!s.MergeGroup || s.Workflows.mayPlan(s.Trigger, s.Files)):
		wait(s.Seen, ShortGrace)
	}
	return until
}

// absence says what CI did instead of uploading a state's plan.
func (s Situation) absence(state report.StateID, runs []*Run, index *jobIndex) rules.MissingPlan {
	m := rules.MissingPlan{StateID: state, Why: rules.NotUploaded, Detail: artifactNames(s.Change)}
	jobs := index.of(state, runs...)
	var job Job
	if len(jobs) > 0 {
		job = slices.MinFunc(jobs, func(a, b Job) int { return cmp.Compare(a.Outcome, b.Outcome) })
		m.Job, m.Link = job.Name, job.URL
	} else if len(runs) > 0 {
		m.Link = runs[0].URL
	}
	unplanned := len(s.Workflows.Planners)+len(s.Settings.CIApps)+len(s.Uploads) == 0
	mayPlan := speaksOfPlans(job.Name) || slices.ContainsFunc(runs, s.Workflows.unseen)
	switch {
	case job.Outcome == Running:
		m.Why, m.Detail = rules.Overdue, report.Say("within %s", s.Settings.Deadline())
	case job.Outcome == Unapproved:
		m.Why = rules.Unapproved
	case unplanned && (job.Outcome == 0 || job.Outcome == Succeeded || !mayPlan):
		m.Why = rules.NoWorkflow
	case len(runs) == 0 && s.Conflicts:
		m.Why = rules.Conflicting
	case s.Fork && job.Outcome != Cancelled:
		m.Why = rules.NoCredentials
	case len(runs) == 0:
		m.Why = rules.NotStarted
	case job.Outcome == Failed:
		m.Why = rules.JobFailed
	case job.Outcome == Cancelled:
		m.Why = rules.JobCancelled
	case job.Outcome == Skipped:
		m.Why = rules.JobSkipped
	}
	return m
}

func artifactNames(c Change) report.Text {
	var t report.Text
	for i, pattern := range c.Settings.ArtifactPatterns() {
		if i > 0 {
			t = append(t, report.Say(" or ")...)
		}
		t = append(t, report.Say("%s", pattern)...)
	}
	return t
}

func (st stray) missing(state report.StateID) rules.MissingPlan {
	return rules.MissingPlan{StateID: state, Why: st.why, Source: st.Name, Detail: st.detail, Link: st.Run.URL}
}

// relation says whether a stray was meant for a state.
func (st stray) relation(state report.StateID, jobs *jobIndex) match {
	if st.candidates == nil {
		return jobs.match(st.Name, state)
	}
	if slices.ContainsFunc(st.candidates, func(c report.StateID) bool { return c == state || state == report.StateID{Root: c.Root} }) {
		return namesIt
	}
	return namesAnother
}

// blame returns the stray that stands where a state's plan should be.
func blame(strays []stray, state report.StateID, jobs *jobIndex) (stray, bool) {
	for _, want := range []match{namesIt, namesNone} {
		for _, binary := range []bool{false, true} {
			for _, st := range strays {
				if st.Binary == binary && st.relation(state, jobs) == want && !jobs.overtaken(st.Upload, state) {
					return st, true
				}
			}
		}
	}
	return stray{}, false
}

// harmless reports whether a stray hides nothing: it is gone, it is the binary
// twin of a plan that was read, it is of an ignored root, or a later attempt
// has planned its state again.
func (s Situation) harmless(st stray, credits []Credit, jobs *jobIndex) bool {
	roots := named(st.Name, jobs.states.roots)
	if st.candidates != nil {
		roots = nil
		for _, c := range st.candidates {
			roots = append(roots, c.Root)
		}
	}
	if st.why == rules.Expired || len(roots) > 0 && !slices.ContainsFunc(roots, func(root string) bool { return !s.Settings.Ignores(root) }) {
		return true
	}
	return slices.ContainsFunc(credits, func(c Credit) bool {
		relation := st.relation(c.StateID, jobs)
		later := (c.Run != st.Run || c.Run.Repeated) && !st.Created.After(c.Run.Started) && c.Created.After(st.Created)
		return st.Binary && relation != namesAnother || later && relation == namesIt && len(st.candidates) < 2
	})
}
