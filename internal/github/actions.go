package github

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"slices"
	"time"

	gh "github.com/google/go-github/v62/github"
)

// A Progress is how far a run, a job or a check has come.
type Progress struct {
	Status     string // "completed", or one of the many ways of being under way
	Conclusion string // once completed: "success", "failure", "skipped", "cancelled" and so on
}

// Done reports whether the work has ended.
func (p Progress) Done() bool { return p.Status == "completed" || p.Status == "" && p.Conclusion != "" }

// A Run is the latest attempt of a workflow run.
type Run struct {
	Progress
	ID       int64
	Workflow int64
	Name     string
	Path     string // the workflow's file
	Event    string // what started it
	Actor    string // who did
	Suite    int64
	Attempt  int
	Created  time.Time // of the first attempt
	Started  time.Time // of this attempt
	URL      string

	head string // "owner:branch", if known
}

type runReply struct {
	gh.WorkflowRun
	Path string `json:"path"`
}

// Runs lists a commit's workflow runs, newest first. GitHub answers from a search
// index, which may lag behind its events, so each of the given check suites
// that the list lacks is asked for by itself.
func (r *Repo) Runs(ctx context.Context, commit string, suites []int64) ([]Run, error) {
	runs, err := r.runs(ctx, "head_sha="+url.QueryEscape(commit))
	if err != nil {
		return nil, err
	}
	for _, suite := range suites {
		if slices.ContainsFunc(runs, func(run runReply) bool { return run.GetCheckSuiteID() == suite }) {
			continue
		}
		more, err := r.runs(ctx, fmt.Sprint("check_suite_id=", suite))
		if err != nil {
			return nil, err
		}
		runs = append(runs, more...)
	}
	runs = slices.DeleteFunc(runs, func(run runReply) bool { return run.GetHeadSHA() != commit })
	slices.SortStableFunc(runs, func(a, b runReply) int { return cmp.Compare(b.GetID(), a.GetID()) })
	runs = slices.CompactFunc(runs, func(a, b runReply) bool { return a.GetID() == b.GetID() })
	return convert(runs, runReply.run), nil
}

func (r *Repo) runs(ctx context.Context, filter string) ([]runReply, error) {
	runs, err := list(ctx, r, "list runs",
		func(ctx context.Context, c *gh.Client, page gh.ListOptions) ([]runReply, *gh.Response, error) {
			reply, resp, err := getJSON[struct {
				Runs []runReply `json:"workflow_runs"`
			}](ctx, c, r.path("actions/runs?%s&%s", filter, pageQuery(page)))
			return reply.Runs, resp, err
		})
	return runs, ignore(err, ErrNotFound, ErrRejected) // a server without Actions, or without that filter
}

// Run reads one workflow run.
func (r *Repo) Run(ctx context.Context, id int64) (Run, error) {
	reply, err := retry(ctx, r, "get run", func(ctx context.Context, c *gh.Client) (runReply, *gh.Response, error) {
		return getJSON[runReply](ctx, c, r.path("actions/runs/%d", id))
	})
	return reply.run(), err
}

func (run runReply) run() Run {
	out := Run{
		Progress: Progress{run.GetStatus(), run.GetConclusion()},
		ID:       run.GetID(), Workflow: run.GetWorkflowID(),
		Name: run.GetName(), Path: run.Path,
		Event: run.GetEvent(), Actor: run.GetActor().GetLogin(), Suite: run.GetCheckSuiteID(),
		Attempt: run.GetRunAttempt(), Created: run.GetCreatedAt().Time, Started: run.GetRunStartedAt().Time,
		URL: run.GetHTMLURL(),
	}
	if owner := run.GetHeadRepository().GetOwner().GetLogin(); owner != "" && run.GetHeadBranch() != "" {
		out.head = owner + ":" + run.GetHeadBranch()
	}
	return out
}

func pageQuery(page gh.ListOptions) string {
	return fmt.Sprintf("per_page=%d&page=%d", page.PerPage, max(page.Page, 1))
}

// A Job is the latest attempt of one job of a run.
type Job struct {
	Progress
	Name    string
	Started time.Time
	Ended   time.Time
	URL     string
}

// Jobs lists a run's jobs.
func (r *Repo) Jobs(ctx context.Context, run int64) ([]Job, error) {
	jobs, err := list(ctx, r, "list jobs",
		func(ctx context.Context, c *gh.Client, page gh.ListOptions) ([]*gh.WorkflowJob, *gh.Response, error) {
			reply, resp, err := c.Actions.ListWorkflowJobs(ctx, r.Owner, r.Name, run,
				&gh.ListWorkflowJobsOptions{ListOptions: page})
			if reply == nil {
				return nil, resp, err
			}
			return reply.Jobs, resp, err
		})
	return convert(jobs, func(job *gh.WorkflowJob) Job {
		return Job{
			Progress: Progress{job.GetStatus(), job.GetConclusion()},
			Name:     job.GetName(), Started: job.GetStartedAt().Time, Ended: job.GetCompletedAt().Time,
			URL: job.GetHTMLURL(),
		}
	}), ignore(err, ErrNotFound)
}

// An Artifact is a file that a run uploaded. GitHub does not say which job
// or attempt did.
type Artifact struct {
	ID      int64
	Name    string
	Size    int64
	Expired bool
	Created time.Time
	Digest  string // "sha256:" and hex digits; empty on older servers and uploads
}

type artifactReply struct {
	gh.Artifact
	Digest string `json:"digest"`
}

// Artifacts lists a run's artifacts, those of earlier attempts among them.
func (r *Repo) Artifacts(ctx context.Context, run int64) ([]Artifact, error) {
	artifacts, err := list(ctx, r, "list artifacts",
		func(ctx context.Context, c *gh.Client, page gh.ListOptions) ([]artifactReply, *gh.Response, error) {
			reply, resp, err := getJSON[struct {
				Artifacts []artifactReply `json:"artifacts"`
			}](ctx, c, r.path("actions/runs/%d/artifacts?%s", run, pageQuery(page)))
			return reply.Artifacts, resp, err
		})
	return convert(artifacts, func(a artifactReply) Artifact {
		return Artifact{
			ID: a.GetID(), Name: a.GetName(), Size: a.GetSizeInBytes(),
			Expired: a.GetExpired(), Created: a.GetCreatedAt().Time, Digest: a.Digest,
		}
	}), ignore(err, ErrNotFound) // the run was deleted
}
