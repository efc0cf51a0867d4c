package gather

import (
	"cmp"
	"context"
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/planward/planward/internal/artifact"
	"github.com/planward/planward/internal/github"
	"github.com/planward/planward/internal/review/gate"
)

// Plans are a commit's plans, set against those that it should have.
type Plans struct {
	gate.Tally
	// Watch says which of CI's events can change this.
	Watch gate.Watch
	// New are the uploads that the history lacks. Each replaces any of the same ID.
	New []Kept
	// Release returns the plans' memory to the budget. Call it once.
	Release func()
}

// A run is a workflow run as both GitHub and the gate see it.
type run struct {
	github       github.Run
	gate         *gate.Run
	artifacts    []github.Artifact
	hasArtifacts bool // its artifacts have been asked for
	hasJobs      bool // its jobs have
}

// Plans reads what CI has done for the head commit of some sources.
func (g *Gatherer) Plans(
	ctx context.Context, repo *github.Repo, s *Sources, trigger gate.Trigger, history History, now time.Time,
) (*Plans, error) {
	c := &ciReader{
		Gatherer: g, repo: repo, commit: s.HeadTree.Commit, history: history, release: func() {},
		situation: gate.Situation{
			Change: s.Change, Trigger: trigger, Delivery: history.Delivery, Workflows: s.Workflows,
			Expected: s.Expected, Version: s.Version, Seen: history.FirstSeen, Now: now,
		},
	}
	tally, err := c.collect(ctx)
	if err != nil {
		c.release()
		return nil, err
	}
	var unrelatedSuites []int64
	for _, r := range c.runs {
		if s.Workflows.IsUnrelated(r.gate) {
			unrelatedSuites = append(unrelatedSuites, r.github.Suite)
		}
	}
	return &Plans{
		Tally: tally, Watch: c.situation.Watch(tally, unrelatedSuites),
		New: c.newUploads(), Release: c.release,
	}, nil
}

// A ciReader reads one commit's runs, jobs and artifacts.
type ciReader struct {
	*Gatherer
	repo      *github.Repo
	commit    string
	history   History
	situation gate.Situation
	runs      []*run
	external  []*planFile
	loaded    []*planFile
	direct    *gate.Run // stands for the CI that delivers plans
	delivered []*gate.Upload
	release   func()
}

// collect reads in three rounds, and stops as soon as the tally is certain.
func (c *ciReader) collect(ctx context.Context) (gate.Tally, error) {
	if err := c.readRuns(ctx); err != nil {
		return gate.Tally{}, err
	}
	if err := c.readOtherCI(ctx); err != nil {
		return gate.Tally{}, err
	}
	c.addKeptArtifacts()
	c.addDelivered()
	related := slices.DeleteFunc(slices.Clone(c.runs), func(r *run) bool {
		return c.situation.Workflows.IsUnrelated(r.gate)
	})

	// First, the artifacts of the runs that may plan. Unless a run has succeeded, its jobs
	// are read before them, so that a job which has ended has all its artifacts listed.
	notSucceeded := func(r *gate.Run) bool { return r.Outcome != gate.Succeeded }
	if _, err := c.readJobsWhere(ctx, related, notSucceeded); err != nil {
		return gate.Tally{}, err
	}
	if _, err := c.listArtifacts(ctx, related); err != nil {
		return gate.Tally{}, err
	}
	if err := c.load(ctx); err != nil {
		return gate.Tally{}, err
	}
	tally := c.situation.Tally()

	// Second, the jobs of each other run, unless its workflow file shows that none lacks a plan.
	inDoubt := func(r *gate.Run) bool { return !tally.Complete() || !c.situation.NeedsNoJobList(r) }
	if read, err := c.readJobsWhere(ctx, related, inDoubt); err != nil {
		return gate.Tally{}, err
	} else if read {
		tally = c.situation.Tally()
	}
	if len(tally.Missing) == 0 || len(tally.Waiting) > 0 {
		return tally, nil
	}

	// Last, before a plan is called missing, the artifacts of all other runs. An
	// action from another repository may upload one where no workflow file shows it.
	found, err := c.listArtifacts(ctx, c.runs)
	if !found || err != nil {
		return tally, err
	}
	if err := c.load(ctx); err != nil {
		return gate.Tally{}, err
	}
	return c.situation.Tally(), nil
}

// readJobsWhere reads the jobs of the runs that need it, and reports whether
// there were any. Jobs do not matter to a change that affects no root.
func (c *ciReader) readJobsWhere(ctx context.Context, runs []*run, need func(*gate.Run) bool) (read bool, _ error) {
	for _, r := range runs {
		if !r.hasJobs && len(c.situation.Expected) > 0 && need(r.gate) {
			if err := c.readJobs(ctx, r); err != nil {
				return false, err
			}
			read = true
		}
	}
	return read, nil
}

func outcome(p github.Progress) gate.Outcome {
	switch {
	case p.Status == "action_required", p.Conclusion == "action_required":
		return gate.Unapproved
	case !p.Done():
		return gate.Running
	case p.Conclusion == "success", p.Conclusion == "neutral":
		return gate.Succeeded
	case p.Conclusion == "skipped":
		return gate.Skipped
	case p.Conclusion == "cancelled", p.Conclusion == "stale":
		return gate.Cancelled
	}
	return gate.Failed
}

func (c *ciReader) readRuns(ctx context.Context) error {
	runs, err := c.repo.Runs(ctx, c.commit, c.history.Suites)
	if c.history.Direct && errors.Is(err, github.ErrForbidden) {
		return nil // another CI's token need not reach Actions
	}
	for _, r := range runs {
		if c.history.Own == nil || !c.history.Own(r) {
			c.addRun(r)
		}
	}
	return err
}

func (c *ciReader) addRun(r github.Run) *run {
	added := &run{github: r, gate: &gate.Run{
		Job:  gate.Job{Name: r.Name, Outcome: outcome(r.Progress), Started: r.Started, URL: r.URL},
		File: r.Path, Actor: r.Actor, Created: r.Created, Repeated: r.Attempt > 1,
	}}
	c.runs, c.situation.Runs = append(c.runs, added), append(c.situation.Runs, added.gate)
	return added
}

func (c *ciReader) readJobs(ctx context.Context, r *run) error {
	if r.hasJobs {
		return nil
	}
	jobs, err := c.repo.Jobs(ctx, r.github.ID)
	for _, j := range jobs {
		r.gate.Jobs = append(r.gate.Jobs, gate.Job{
			Name: j.Name, Outcome: outcome(j.Progress), Started: j.Started, Ended: j.Ended,
			URL: cmp.Or(j.URL, r.gate.URL),
		})
	}
	r.hasJobs = true
	return err
}

// readOtherCI takes the check runs of the Apps that the settings name.
func (c *ciReader) readOtherCI(ctx context.Context) error {
	if len(c.situation.Settings.CIApps) == 0 {
		return nil
	}
	checks, err := c.repo.CheckRuns(ctx, c.commit)
	for _, check := range checks {
		if !c.situation.Settings.TrustsApp(check.AppSlug) {
			continue
		}
		job := gate.Job{Name: check.Name, Outcome: outcome(check.Progress), Started: check.Started, URL: check.URL}
		r := &gate.Run{Job: job, External: true}
		c.situation.Runs = append(c.situation.Runs, r)
		if artifact.HasText(check.Text) {
			c.external = append(c.external, &planFile{
				run: r, artifact: github.Artifact{Name: check.Name, Created: check.Started},
				content: &spool{data: []byte(check.Text)},
			})
		}
	}
	return err
}

// listArtifacts reports whether the runs not yet searched have any plans.
func (c *ciReader) listArtifacts(ctx context.Context, runs []*run) (found bool, _ error) {
	for _, r := range runs {
		if r.hasArtifacts {
			continue
		}
		// Jobs go first here too: one that has succeeded has uploaded.
		if r.gate.Repeated {
			if err := c.readJobs(ctx, r); err != nil {
				return false, err
			}
		}
		all, err := c.repo.Artifacts(ctx, r.github.ID)
		if err != nil {
			return false, err
		}
		all = slices.DeleteFunc(all, func(a github.Artifact) bool {
			return !c.situation.Settings.TakesArtifact(a.Name)
		})
		// What GitHub lists takes the place of what was recalled.
		r.artifacts = append(slices.DeleteFunc(r.artifacts, func(recalled github.Artifact) bool {
			return slices.ContainsFunc(all, func(a github.Artifact) bool { return a.ID == recalled.ID })
		}), all...)
		r.hasArtifacts, found = true, found || len(all) > 0
	}
	return found, nil
}

// newest returns each workflow's newest artifact of each name. Names that
// differ by run or by attempt count as one. Workflows are kept apart, since
// a team with one for each root may call every artifact tfplan.
func (c *ciReader) newest() []*planFile {
	type key struct {
		workflow   int64
		file, name string
	}
	latest := map[key]*planFile{}
	var order []key
	for _, r := range c.runs {
		for _, a := range r.artifacts {
			k := key{r.github.Workflow, r.github.Path, nameAcrossRuns(a.Name, r.github.ID)}
			if state, _, ok := artifact.ParseName(a.Name); ok {
				k.name = artifact.Name(state, 0)
			}
			old, known := latest[k]
			if !known {
				order = append(order, k)
			}
			if !known || cmp.Or(a.Created.Compare(old.artifact.Created), cmp.Compare(a.ID, old.artifact.ID)) > 0 {
				latest[k] = &planFile{run: r.gate, source: r.github, artifact: a}
			}
		}
	}
	list := make([]*planFile, len(order))
	for i, k := range order {
		list[i] = latest[k]
	}
	slices.SortStableFunc(list, func(a, b *planFile) int { return cmp.Compare(a.artifact.Name, b.artifact.Name) })
	return list
}

var attemptNumber = regexp.MustCompile(`(?i)attempt[-_. ]?\d+`)

// shortestRunID keeps a small id, as a new server gives, from being taken out
// of a name in which the same number is a region or an index.
const shortestRunID = 6

// nameAcrossRuns drops from an artifact's name what plainly stands for its run or
// its attempt. A bare number may as well name a variant, and is left to the gate.
func nameAcrossRuns(name string, run int64) string {
	if id := strconv.FormatInt(run, 10); len(id) >= shortestRunID {
		name = strings.ReplaceAll(name, id, "")
	}
	return attemptNumber.ReplaceAllString(name, "attempt")
}
