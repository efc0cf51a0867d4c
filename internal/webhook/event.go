package webhook

import (
	"cmp"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/planward/planward/internal/github/event"
	"github.com/planward/planward/internal/review/gate"
	"github.com/planward/planward/internal/store"
)

// actions lists the events that can change a verdict.
var actions = map[string][]string{
	"pull_request":              {"opened", "reopened", "synchronize", "edited", "ready_for_review", "closed"},
	"check_run":                 {"completed", "rerequested", "requested_action"},
	"check_suite":               {"rerequested"},
	"workflow_run":              {"requested", "in_progress", "completed"},
	"issue_comment":             {"created"},
	"merge_group":               {"checks_requested"},
	"installation":              {"deleted", "unsuspend", "new_permissions_accepted"},
	"installation_repositories": {"added"},
}

// Takes reports whether an event with this name and action can cause work.
func Takes(name, action string) bool { return slices.Contains(actions[name], action) }

// A payload is a webhook's body.
type payload struct {
	event.Payload
	typeError *json.UnmarshalTypeError // the first field that had another type than expected
}

// events returns what to store for an event that planward takes: often nothing.
func (p *payload) events(name, delivery string, appID int64) ([]store.Event, error) {
	repo := store.Repo{Installation: p.Installation.ID, ID: p.Repository.ID, Owner: p.Repository.Owner.Login,
		Name: p.Repository.Name}
	if repo.ID <= 0 || repo.Owner == "" || repo.Name == "" {
		return nil, errors.New("the event names no repository")
	}
	var subjects []store.Subject
	var command *store.Command
	switch name {
	case "pull_request":
		subjects = p.pullSubjects(repo)
	case "issue_comment":
		if command = p.commentCommand(); command != nil {
			subjects = []store.Subject{repo.Pull(p.Issue.Number)}
		}
	case "merge_group":
		g := p.MergeGroup
		subjects = []store.Subject{{
			Repo: repo, Kind: store.MergeGroup, SHA: g.HeadSHA, Branch: g.Branch(),
			BaseSHA: g.BaseSHA, BaseBranch: g.BaseBranch(),
		}}
	case "workflow_run":
		// The pull request's own event has announced a first attempt.
		if p.Action != "requested" || p.WorkflowRun.Attempt > 1 {
			subjects = p.runSubjects(repo, p.WorkflowRun)
		}
	case "check_run":
		subjects, command = p.checkSubjects(repo, p.CheckRun, delivery, appID)
	case "check_suite":
		subjects, command = p.checkSubjects(repo, p.CheckSuite, delivery, appID)
	}
	events := make([]store.Event, len(subjects))
	for i, s := range subjects {
		if s.Kind == store.PullRequest && s.Number <= 0 || s.Kind != store.PullRequest && s.SHA == "" {
			return nil, errors.New("the event names no pull request and no commit")
		}
		if s.Kind == store.Commit {
			s.BaseBranch = p.Repository.DefaultBranch
		}
		events[i] = store.Event{Subject: s, Delivery: delivery, Command: command, Suite: p.suite()}
	}
	return events, nil
}

// suite returns the check suite of the workflow run that the event is about.
func (p *payload) suite() store.Suite {
	if job := p.CheckRun; job.Suite.ID != 0 && p.Action == "completed" && job.IsOfActions() {
		return store.Suite{ID: job.Suite.ID, SHA: job.HeadSHA}
	}
	return store.Suite{ID: p.WorkflowRun.SuiteID, SHA: p.WorkflowRun.HeadSHA}
}

// pullSubjects takes a push whoever made it: the App's own commit needs a check too.
func (p *payload) pullSubjects(repo store.Repo) []store.Subject {
	if p.Action == "edited" && p.Changes.Base == nil {
		return nil // a new title or description
	}
	subject := repo.Pull(cmp.Or(p.PullRequest.Number, p.Number))
	subject.SHA = p.PullRequest.Head.SHA
	return []store.Subject{subject}
}

// commentCommand ignores every bot, planward included: two that answer each
// other would never stop.
func (p *payload) commentCommand() *store.Command {
	author := cmp.Or(p.Comment.User, p.Sender)
	if p.Issue.PullRequest == nil || author.IsBot() {
		return nil
	}
	lines := gate.CommandLines(p.Comment.Body)
	if len(lines) == 0 {
		return nil
	}
	return &store.Command{
		ID: fmt.Sprint("comment/", p.Comment.ID), Kind: store.CommentCommand, Sender: author.Login,
		CommentID: p.Comment.ID, Text: strings.Join(lines, "\n"),
	}
}

// checkSubjects takes the end of other Apps' checks, and people's clicks on our own.
func (p *payload) checkSubjects(
	repo store.Repo, check event.Run, delivery string, appID int64,
) ([]store.Subject, *store.Command) {
	ours, clicked := check.App.ID == appID, p.Action != "completed"
	switch {
	case ours != clicked:
		return nil, nil
	case !clicked:
		return p.runSubjects(repo, check), nil
	}
	command := &store.Command{
		ID: "click/" + cmp.Or(delivery, rand.Text()), Kind: store.RerunCommand, Sender: p.Sender.Login,
		CheckRunID: p.CheckRun.ID, SHA: check.HeadSHA,
	}
	if p.Action == "requested_action" {
		command.Kind, command.Action = store.ActionCommand, p.RequestedAction.Identifier
	}
	return p.runSubjects(repo, check), command
}

func (p *payload) runSubjects(repo store.Repo, r event.Run) []store.Subject {
	var subjects []store.Subject
	for _, pull := range r.PullRequests {
		// The list also has other repositories' pull requests from this branch.
		if base := pull.Base.Repo.ID; base == repo.ID || base == 0 {
			subjects = append(subjects, repo.Pull(pull.Number))
		}
	}
	// In one order, so that transactions on the same rows cannot deadlock.
	slices.SortFunc(subjects, func(a, b store.Subject) int { return a.Number - b.Number })
	if len(subjects) > 0 {
		return subjects
	}
	kind := store.Commit
	if p.QueueBranch(r) != "" {
		kind = store.MergeGroup
	}
	return []store.Subject{{Repo: repo, Kind: kind, SHA: r.HeadSHA, Branch: r.Branch()}}
}
