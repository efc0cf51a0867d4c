package ci

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/planward/planward/internal/github"
	"github.com/planward/planward/internal/github/event"
	"github.com/planward/planward/internal/review"
)

// Event does for one event of Actions what the server does for a webhook.
// It reports nothing if the event concerns no open pull request and no merge group.
func (r *Runner) Event(ctx context.Context, name string, body []byte) error {
	var p event.Payload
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

func (r *Runner) sessions(ctx context.Context, name string, p *event.Payload) ([]*session, error) {
	s := &session{Runner: r}
	switch name {
	case "pull_request_target", "pull_request":
		s.subject = review.Subject{Number: max(p.PullRequest.Number, p.Number), Commit: p.PullRequest.Head.SHA}
	case "issue_comment":
		c := p.Comment
		written := github.Comment{ID: c.ID, Body: c.Body, Author: c.User.Login, Bot: c.User.IsBot()}
		if p.Issue.PullRequest == nil || p.Action != "created" || !hasCommands(written) {
			return nil, nil
		}
		s.subject, s.written = review.Subject{Number: p.Issue.Number}, written
	case "merge_group":
		g := p.MergeGroup
		if p.Action == "destroyed" {
			return nil, nil
		}
		s.subject = review.Subject{Commit: g.HeadSHA, Branch: g.Branch(), Parent: g.BaseSHA, BaseBranch: g.BaseBranch()}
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
func (r *Runner) sessionsOfRun(ctx context.Context, p *event.Payload, run event.Run) ([]*session, error) {
	if run.HeadSHA == "" {
		return nil, errors.New("the event at GITHUB_EVENT_PATH names no commit")
	}
	var suites []int64
	if run.SuiteID != 0 {
		suites = []int64{run.SuiteID}
	}
	if branch := p.QueueBranch(run); branch != "" {
		group := review.Subject{Commit: run.HeadSHA, Branch: branch}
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
