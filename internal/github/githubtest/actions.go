package githubtest

import (
	"cmp"
	"fmt"
	"slices"
	"time"
)

// A RunSpec describes a new workflow run. Every field is optional.
type RunSpec struct {
	Workflow string   // its file's name in .github/workflows; "terraform.yml" by default
	Event    string   // what started it
	Jobs     []string // one job, "plan", by default
	// Later are jobs that need others. As on GitHub, none is listed before [Run.Start].
	Later []string
	Actor string // who started it
	// NeedsApproval holds the run until [Run.Approve], as for a stranger's fork.
	NeedsApproval bool
}

// A Run is a workflow run. It completes when all its jobs have finished.
type Run struct {
	ID      int64
	HeadSHA string
	// MergeSHA is what the run checks out, its GITHUB_SHA: for a pull
	// request the test merge, on every attempt.
	MergeSHA string

	repo, from         *Repo
	spec               RunSpec
	branch             string
	suite              int64
	attempt            int
	status, conclusion string
	created, started   time.Time
	updated            time.Time
	jobs               []*job // of all attempts, oldest first
	artifacts          []*artifact
}

type job struct {
	id      int64
	attempt int
	*check
}

// StartRun starts CI on the head commit. With a conflict GitHub starts none, so this panics.
func (p *Pull) StartRun(spec RunSpec) *Run {
	return create(p.s, func() *Run {
		if p.merge == nil {
			panic(fmt.Sprintf("githubtest: pull request %d has a conflict", p.Number))
		}
		spec.Event = cmp.Or(spec.Event, "pull_request")
		return p.Repo.addRun(&Run{HeadSHA: p.head.sha, MergeSHA: p.merge.sha, from: p.from, branch: p.Branch,
			spec: spec})
	})
}

// RunCI plays a whole run of one job that succeeds and uploads the artifacts.
func (p *Pull) RunCI(artifacts ...Artifact) *Run {
	run := p.StartRun(RunSpec{})
	run.Finish("plan", "success", artifacts...)
	return run
}

// StartRun starts CI on the group's commit.
func (g *MergeGroup) StartRun(spec RunSpec) *Run {
	spec.Event = cmp.Or(spec.Event, "merge_group")
	return g.Repo.StartRun(g.Branch, spec)
}

// StartRun starts CI on a branch's tip.
func (r *Repo) StartRun(branch string, spec RunSpec) *Run {
	return create(r.s, func() *Run {
		sha := r.mustResolve(branch).sha
		spec.Event = cmp.Or(spec.Event, "push")
		return r.addRun(&Run{HeadSHA: sha, MergeSHA: sha, from: r, branch: branch, spec: spec})
	})
}

func (r *Repo) addRun(run *Run) *Run {
	run.ID, run.repo, run.suite, run.attempt = r.s.nextID(), r, r.s.nextID(), 1
	run.created, run.started = r.s.now(), r.s.now()
	run.spec.Workflow = cmp.Or(run.spec.Workflow, "terraform.yml")
	if len(run.spec.Jobs) == 0 {
		run.spec.Jobs = []string{"plan"}
	}
	run.spec.Actor = cmp.Or(run.spec.Actor, Author)
	r.runs = append(r.runs, run)
	run.advance("requested", "queued", "")
	if run.spec.NeedsApproval {
		run.advance("completed", "completed", "action_required")
	} else {
		run.begin(run.spec.Jobs)
	}
	return run
}

// Approve lets a held run begin.
func (r *Run) Approve() { r.repo.s.change(func() { r.begin(r.spec.Jobs) }) }

// Rerun starts another attempt of the named jobs, or of all. Earlier artifacts
// stay, under the same names, unless [Run.DeleteArtifacts] removes them.
func (r *Run) Rerun(jobs ...string) {
	r.repo.s.change(func() {
		if len(jobs) == 0 {
			jobs = slices.Concat(r.spec.Jobs, r.spec.Later)
		}
		r.attempt++
		// Times are sent in whole seconds, and a new attempt must be later than the last.
		r.repo.s.skew += time.Second
		r.begin(jobs)
	})
}

func (r *Run) begin(jobs []string) {
	r.started = r.repo.s.now()
	r.advance("in_progress", "in_progress", "")
	r.start(jobs)
}

// Start starts jobs of [RunSpec.Later].
func (r *Run) Start(jobs ...string) { r.repo.s.change(func() { r.start(jobs) }) }

func (r *Run) start(jobs []string) {
	s := r.repo.s
	branch := r.branch
	if r.from != r.repo {
		branch = "" // a check suite does not name a fork's branch
	}
	for _, name := range jobs {
		j := &job{id: s.nextID(), attempt: r.attempt}
		j.check = r.repo.addCheck(Check{
			Name: name, HeadSHA: r.HeadSHA, App: actionsApp, Status: "in_progress",
			DetailsURL: fmt.Sprint(r.htmlURL(), "/job/", j.id),
		}, r.suite, branch)
		r.jobs = append(r.jobs, j)
	}
}

// Finish has a job upload artifacts and end, with a conclusion such as
// "success", "failure", "skipped" or "cancelled".
func (r *Run) Finish(name, conclusion string, artifacts ...Artifact) {
	r.repo.s.change(func() {
		latest := r.latestJobs()
		j := find(latest, func(j *job) bool { return j.Name == name && j.Status != "completed" })
		if j == nil {
			panic(fmt.Sprintf("githubtest: run %d has no running job %q", r.ID, name))
		}
		r.upload(artifacts)
		j.conclude(conclusion)
		ended := each(latest, func(j *job) string { return j.Conclusion })
		if slices.Contains(ended, "") || len(latest) < len(r.spec.Jobs)+len(r.spec.Later) {
			return
		}
		for _, worst := range []string{"failure", "timed_out", "cancelled", "success", conclusion} {
			if slices.Contains(ended, worst) {
				r.advance("completed", "completed", worst)
				return
			}
		}
	})
}

// Delete removes the run with its jobs and artifacts, without an event.
func (r *Run) Delete() {
	r.repo.s.change(func() { r.repo.runs = where(r.repo.runs, func(other *Run) bool { return other != r }) })
}

// latestJobs has each job's most recent attempt.
func (r *Run) latestJobs() []*job {
	last := map[string]*job{}
	for _, j := range r.jobs {
		last[j.Name] = j
	}
	return where(r.jobs, func(j *job) bool { return last[j.Name] == j })
}

func (r *Run) advance(action, status, conclusion string) {
	r.status, r.conclusion, r.updated = status, conclusion, r.repo.s.now()
	workflow := object{
		"id": r.workflowID(), "node_id": nodeID("W", r.workflowID()), "name": r.spec.Workflow, "path": r.path(),
		"state": "active",
		"url":   r.repo.url(), "created_at": longAgo, "updated_at": longAgo,
	}.urls(r.repo.htmlURL(), "html badge")
	r.repo.emit("workflow_run", action, Author, object{"workflow_run": r.wire(), "workflow": workflow})
}

func (r *Run) path() string    { return ".github/workflows/" + r.spec.Workflow }
func (r *Run) url() string     { return fmt.Sprint(r.repo.url(), "/actions/runs/", r.ID) }
func (r *Run) htmlURL() string { return fmt.Sprint(r.repo.htmlURL(), "/actions/runs/", r.ID) }

func (r *Run) workflowID() int64 {
	return find(r.repo.runs, func(first *Run) bool { return first.spec.Workflow == r.spec.Workflow }).suite + 1<<32
}

func (c *call) run() *Run {
	return find(c.repo.runs, func(r *Run) bool { return r.ID == c.id("run_id") })
}

func (s *Server) listRuns(c *call) *reply {
	return page(s, c, "workflow_runs", where(newestFirst(c.repo.runs), func(r *Run) bool {
		return c.filter("head_sha", r.HeadSHA) && c.filter("check_suite_id", r.suite) &&
			c.filter("event", r.spec.Event) &&
			c.filter("branch", r.branch) && (c.filter("status", r.status) || c.filter("status", r.conclusion))
	}), (*Run).wire)
}

func (s *Server) getRun(c *call) *reply {
	if c.run() == nil {
		return notFound()
	}
	return ok(c.run().wire())
}

func (s *Server) listJobs(c *call) *reply {
	r := c.run()
	switch {
	case r == nil:
		return notFound()
	case c.query("filter") == "all":
		return page(s, c, "jobs", r.jobs, r.wireJob)
	}
	return page(s, c, "jobs", r.latestJobs(), r.wireJob)
}

func (r *Run) wire() object {
	head, pulls := r.repo.git.commits[r.HeadSHA], []object{}
	if r.from == r.repo {
		pulls = r.repo.wirePullsOf(head, r.branch)
	}
	return object{
		"id": r.ID, "node_id": nodeID("WFR", r.ID), "name": r.spec.Workflow, "display_title": head.message,
		"path":        r.path(),
		"workflow_id": r.workflowID(), "event": r.spec.Event, "status": r.status, "conclusion": orNull(r.conclusion),
		"head_sha": r.HeadSHA, "head_branch": r.branch, "head_commit": head.wireSimple(), "pull_requests": pulls,
		"run_number": slices.Index(r.repo.runs, r) + 1, "run_attempt": r.attempt, "previous_attempt_url": nil,
		"check_suite_id": r.suite, "check_suite_node_id": nodeID("CS", r.suite), "url": r.url(),
		"html_url":   r.htmlURL(),
		"created_at": stamp(r.created), "run_started_at": stamp(r.started), "updated_at": stamp(r.updated),
		"repository": r.repo.wire(), "head_repository": r.from.wire(),
	}.fill(r.repo.s.wireUser(r.spec.Actor), "actor triggering_actor").urls(r.url(),
		"jobs logs check_suite cancel rerun artifacts workflow")
}

func (r *Run) wireJob(j *job) object {
	return object{
		"id": j.id, "node_id": nodeID("J", j.id), "run_id": r.ID, "run_url": r.url(), "run_attempt": j.attempt,
		"name":          j.Name,
		"workflow_name": r.spec.Workflow, "head_sha": r.HeadSHA, "head_branch": r.branch,
		"labels": []string{"ubuntu-latest"},
		"url":    fmt.Sprint(r.repo.url(), "/actions/jobs/", j.id), "html_url": j.DetailsURL,
		"check_run_url": fmt.Sprint(r.repo.url(), "/check-runs/", j.ID), "status": j.Status,
		"conclusion": orNull(j.Conclusion),
		"created_at": stamp(j.started), "started_at": stamp(j.started), "completed_at": stamp(j.completed),
	}.fill(nil, "runner_id runner_name runner_group_id runner_group_name")
}
