package ci

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/planward/planward/internal/github"
	"github.com/planward/planward/internal/review"
	"github.com/planward/planward/internal/review/gate"
)

// A payload has the few fields that are read from an event.
type payload struct {
	Action      string `json:"action"`
	Number      int    `json:"number"`
	Repository  object `json:"repository"`
	PullRequest struct {
		Number int `json:"number"`
		Head   struct {
			SHA string `json:"sha"`
		} `json:"head"`
	} `json:"pull_request"`

	Issue struct {
		Number      int       `json:"number"`
		PullRequest *struct{} `json:"pull_request"`
	} `json:"issue"`
	Comment struct {
		ID   int64  `json:"id"`
		Body string `json:"body"`
		User struct {
			Login string `json:"login"`
			Type  string `json:"type"`
		} `json:"user"`
	} `json:"comment"`

	WorkflowRun run `json:"workflow_run"`
	CheckRun    run `json:"check_run"`

	MergeGroup struct {
		HeadSHA string `json:"head_sha"`
		HeadRef string `json:"head_ref"`
		BaseSHA string `json:"base_sha"`
		BaseRef string `json:"base_ref"`
	} `json:"merge_group"`
}

// A run is a workflow run, or another CI's check run.
type run struct {
	Suite          int64  `json:"check_suite_id"`
	HeadSHA        string `json:"head_sha"`
	HeadBranch     string `json:"head_branch"`
	HeadRepository object `json:"head_repository"`
}

type object struct {
	ID int64 `json:"id"`
}

// Event does for one event of Actions what the server does for a webhook.
// It reports nothing if the event concerns no open pull request and no merge group.
func (r *Runner) Event(ctx context.Context, name string, body []byte) error {
	var p payload
	if err := json.Unmarshal(body, &p); err != nil {
		return fmt.Errorf("the file at GITHUB_EVENT_PATH is not the JSON of a %s event: %w", name, err)
	}
	sessions, err := r.sessions(ctx, name, &p)
	if err == nil && len(sessions) > 0 {
		err = r.findOwnRun(ctx)
	}
	if err != nil {
		return err
	}
	for _, s := range sessions {
		err = errors.Join(err, r.review(ctx, s))
	}
	return err
}

func (r *Runner) sessions(ctx context.Context, name string, p *payload) ([]*session, error) {
	s := &session{Runner: r}
	switch name {
	case "pull_request_target", "pull_request":
		s.subject = review.Subject{Number: max(p.PullRequest.Number, p.Number), Commit: p.PullRequest.Head.SHA}
	case "issue_comment":
		c := p.Comment
		written := github.Comment{
			ID: c.ID, Body: c.Body, Author: c.User.Login,
			Bot: c.User.Type == "Bot" || strings.HasSuffix(c.User.Login, "[bot]"),
		}
		if p.Issue.PullRequest == nil || p.Action != "created" || !hasCommands(written) {
			return nil, nil
		}
		s.subject, s.written = review.Subject{Number: p.Issue.Number}, written
	case "merge_group":
		g := p.MergeGroup
		if p.Action == "destroyed" {
			return nil, nil
		}
		s.subject = review.Subject{
			Commit: g.HeadSHA, Branch: strings.TrimPrefix(g.HeadRef, "refs/heads/"),
			Parent: g.BaseSHA, BaseBranch: strings.TrimPrefix(g.BaseRef, "refs/heads/"),
		}
	case "workflow_run":
		return r.sessionsOfRun(ctx, p, p.WorkflowRun)
	case "check_run":
		return r.sessionsOfRun(ctx, p, p.CheckRun)
	default:
		return nil, fmt.Errorf("the event %q is not one that planward reviews for: run it on pull_request_target, "+
			"workflow_run, issue_comment and merge_group, or name a pull request with --repo and --pr", name)
	}
	if s.subject.Number <= 0 && s.subject.Branch == "" {
		return nil, fmt.Errorf("the %s event at GITHUB_EVENT_PATH names no pull request and no merge group", name)
	}
	return []*session{s}, nil
}

// sessionsOfRun goes by the run's commit, since its event lists no fork's pull request.
func (r *Runner) sessionsOfRun(ctx context.Context, p *payload, run run) ([]*session, error) {
	if run.HeadSHA == "" {
		return nil, errors.New("the event at GITHUB_EVENT_PATH names no commit")
	}
	var suites []int64
	if run.Suite != 0 {
		suites = []int64{run.Suite}
	}
	// Anyone can give a branch of their fork the queue's prefix.
	fork := run.HeadRepository.ID != 0 && p.Repository.ID != 0 && run.HeadRepository != p.Repository
	if strings.HasPrefix(run.HeadBranch, gate.QueuePrefix) && !fork {
		group := review.Subject{Commit: run.HeadSHA, Branch: run.HeadBranch}
		return []*session{{Runner: r, subject: group, suites: suites}}, nil
	}
	pulls, err := r.repo.PullRequestsAt(ctx, run.HeadSHA, suites)
	var sessions []*session
	for _, pr := range pulls {
		pull := review.Subject{Number: pr.Number, Commit: pr.Head}
		sessions = append(sessions, &session{Runner: r, subject: pull, suites: suites})
	}
	return sessions, err
}
