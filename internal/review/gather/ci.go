package gather

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/planward/planward/internal/artifact"
	"github.com/planward/planward/internal/github"
	"github.com/planward/planward/internal/review/gate"
)

// Plans are a commit's plans, set against those that it should have.
type Plans struct {
	gate.Tally
	// Uploaded reports whether CI saved anything as a plan, usable or not.
	Uploaded bool
	// Busy reports whether a job is seen running. If not, and plans are still
	// awaited, a run is about to start or to end.
	Busy bool
	// Release returns the plans' memory to the budget. Call it once.
	Release func()
}

// A run is a workflow run as both GitHub and the gate see it.
type run struct {
	github    github.Run
	gate      *gate.Run
	artifacts []github.Artifact
	listed    bool // its artifacts have been asked for
	detailed  bool // its jobs have
}

// Plans reads what CI has done for a commit, given the check suites that events
// have named for it. The situation's CI is filled in here.
//
// Calls are spent only as the answer needs them: jobs matter only for a
// plan that is absent or may be stale, and workflows that seem to upload no
// plan are searched last.
func (g *Gatherer) Plans(ctx context.Context, repo *github.Repo, commit string, suites []int64, s gate.Situation) (*Plans, error) {
	c := &collection{Gatherer: g, repo: repo, commit: commit, suites: suites, situation: s, release: func() {}}
	tally, err := c.collect(ctx)
	if err != nil {
		c.release()
		return nil, err
	}
	busy := slices.ContainsFunc(c.runs, func(r *run) bool {
		return slices.ContainsFunc(r.gate.Jobs, func(j gate.Job) bool { return j.Outcome == gate.Running })
	})
	return &Plans{Tally: tally, Uploaded: len(c.situation.Uploads) > 0, Busy: busy, Release: c.release}, nil
}

// A collection is one reading of a commit's CI.
type collection struct {
	*Gatherer
	repo      *github.Repo
	commit    string
	suites    []int64
	situation gate.Situation
	runs      []*run
	external  []*saved
	release   func()
}

func (c *collection) collect(ctx context.Context) (gate.Tally, error) {
	// Runs are read before artifacts, so one that has ended has listed them all.
	if err := c.readRuns(ctx); err != nil {
		return gate.Tally{}, err
	}
	if err := c.readOtherCI(ctx); err != nil {
		return gate.Tally{}, err
	}
	likely := slices.DeleteFunc(slices.Clone(c.runs), func(r *run) bool { return c.situation.Workflows.Bystander(r.gate) })
	if _, err := c.listArtifacts(ctx, likely); err != nil {
		return gate.Tally{}, err
	}
	if err := c.load(ctx); err != nil {
		return gate.Tally{}, err
	}
	tally := c.situation.Tally()
	if tally.Complete() {
		return tally, nil
	}
	for _, r := range likely {
		if err := c.readJobs(ctx, r); err != nil {
			return gate.Tally{}, err
		}
	}
	if len(tally.Waiting) == 0 {
		// An action from another repository may upload a plan unseen.
		found, err := c.listArtifacts(ctx, c.runs)
		if found && err == nil {
			err = c.load(ctx)
		}
		if err != nil {
			return gate.Tally{}, err
		}
	}
	return c.situation.Tally(), nil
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

func (c *collection) readRuns(ctx context.Context) error {
	runs, err := c.repo.Runs(ctx, c.commit, c.suites)
	for _, r := range runs {
		seen := &gate.Run{
			Job:  gate.Job{Name: r.Name, Outcome: outcome(r.Progress), Started: r.Started, URL: r.URL},
			File: r.Path, Repeated: r.Attempt > 1,
		}
		c.runs, c.situation.Runs = append(c.runs, &run{github: r, gate: seen}), append(c.situation.Runs, seen)
	}
	return err
}

func (c *collection) readJobs(ctx context.Context, r *run) error {
	if r.detailed {
		return nil
	}
	jobs, err := c.repo.Jobs(ctx, r.github.ID)
	for _, j := range jobs {
		r.gate.Jobs = append(r.gate.Jobs, gate.Job{Name: j.Name, Outcome: outcome(j.Progress), Started: j.Started, URL: cmp.Or(j.URL, r.gate.URL)})
	}
	r.detailed = true
	return err
}

// readOtherCI takes the check runs of the Apps that the settings name.
func (c *collection) readOtherCI(ctx context.Context) error {
	if len(c.situation.Settings.CIApps) == 0 {
		return nil
	}
	checks, err := c.repo.CheckRuns(ctx, c.commit)
	for _, check := range checks {
		if !c.situation.Settings.TrustsApp(check.AppSlug) {
			continue
		}
		r := &gate.Run{Job: gate.Job{Name: check.Name, Outcome: outcome(check.Progress), Started: check.Started, URL: check.URL}, External: true}
		c.situation.Runs = append(c.situation.Runs, r)
		if artifact.HasText(check.Text) {
			c.external = append(c.external, &saved{
				run: r, artifact: github.Artifact{Name: check.Name, Created: check.Started}, content: &spool{data: []byte(check.Text)},
			})
		}
	}
	return err
}

// listArtifacts reports whether the runs not yet searched have any plans.
func (c *collection) listArtifacts(ctx context.Context, runs []*run) (found bool, _ error) {
	for _, r := range runs {
		if r.listed {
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
		r.artifacts = slices.DeleteFunc(all, func(a github.Artifact) bool { return !c.situation.Settings.TakesArtifact(a.Name) })
		r.listed, found = true, found || len(r.artifacts) > 0
	}
	return found, nil
}

// newest returns each workflow's newest artifact of each name. Names that
// differ by run or by attempt count as one. Workflows are kept apart, since
// a team with one for each root may call every artifact tfplan.
func (c *collection) newest() []*saved {
	type key struct {
		workflow   int64
		file, name string
	}
	latest := map[key]*saved{}
	var order []key
	for _, r := range c.runs {
		for _, a := range r.artifacts {
			k := key{r.github.Workflow, r.github.Path, steadyName(a.Name, r.github.ID)}
			if state, _, ok := artifact.ParseName(a.Name); ok {
				k.name = artifact.Name(state, 0)
			}
			old, known := latest[k]
			if !known {
				order = append(order, k)
			}
			if !known || cmp.Or(a.Created.Compare(old.artifact.Created), cmp.Compare(a.ID, old.artifact.ID)) > 0 {
				latest[k] = &saved{run: r.gate, artifact: a}
			}
		}
	}
	list := make([]*saved, len(order))
	for i, k := range order {
		list[i] = latest[k]
	}
	slices.SortStableFunc(list, func(a, b *saved) int { return cmp.Compare(a.artifact.Name, b.artifact.Name) })
	return list
}

var attemptNumber = regexp.MustCompile(`(?i)attempt[-_. ]?\d+`)

// shortestRunID keeps a small id, as a new server gives, from being taken out
// of a name in which the same number is a region or an index.
const shortestRunID = 6

// steadyName drops from an artifact's name what plainly stands for its run or
// its attempt. A bare number may as well name a variant, and is left to the gate.
func steadyName(name string, run int64) string {
	if id := strconv.FormatInt(run, 10); len(id) >= shortestRunID {
		name = strings.ReplaceAll(name, id, "")
	}
	return attemptNumber.ReplaceAllString(name, "attempt")
}
