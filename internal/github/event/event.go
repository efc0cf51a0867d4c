// Package event has the few fields that planward reads from GitHub's events. A webhook and the file that Actions
// gives a job hold the same JSON.
//
// go-github's types are not used, since they fail on repositories with multi-select custom properties.
package event

import (
	"cmp"
	"strings"
)

// QueuePrefix starts the name of every merge group's branch.
const QueuePrefix = "gh-readonly-queue/"

// A Payload is the body of any event. The fields that its kind lacks are zero.
type Payload struct {
	Action       string  `json:"action"`
	Installation Object  `json:"installation"`
	Sender       Account `json:"sender"`
	Repository   struct {
		ID            int64   `json:"id"`
		Name          string  `json:"name"`
		Owner         Account `json:"owner"`
		DefaultBranch string  `json:"default_branch"`
	} `json:"repository"`

	Number      int         `json:"number"`
	PullRequest PullRequest `json:"pull_request"`
	Changes     struct {
		Base *struct{} `json:"base"`
	} `json:"changes"`

	CheckRun        Run `json:"check_run"`
	CheckSuite      Run `json:"check_suite"`
	WorkflowRun     Run `json:"workflow_run"`
	RequestedAction struct {
		Identifier string `json:"identifier"`
	} `json:"requested_action"`

	Issue struct {
		Number      int       `json:"number"`
		PullRequest *struct{} `json:"pull_request"`
	} `json:"issue"`
	Comment struct {
		ID   int64   `json:"id"`
		Body string  `json:"body"`
		User Account `json:"user"`
	} `json:"comment"`

	MergeGroup MergeGroup `json:"merge_group"`
}

// An Object is anything of which only the id matters.
type Object struct {
	ID int64 `json:"id"`
}

// An Account is a user, an organisation or an App's bot.
type Account struct {
	Login string `json:"login"`
	Type  string `json:"type"`
}

// IsBot reports whether the account is an App's.
func (a Account) IsBot() bool { return a.Type == "Bot" || strings.HasSuffix(a.Login, "[bot]") }

// A PullRequest is the one that an event is about, or one that a run lists.
type PullRequest struct {
	Number int `json:"number"`
	Head   struct {
		SHA string `json:"sha"`
	} `json:"head"`
	Base struct {
		Repo Object `json:"repo"`
	} `json:"base"`
}

// A MergeGroup is an entry of a merge queue.
type MergeGroup struct {
	HeadSHA string `json:"head_sha"`
	HeadRef string `json:"head_ref"`
	BaseSHA string `json:"base_sha"`
	BaseRef string `json:"base_ref"`
}

// Branch returns the group's own branch.
func (g MergeGroup) Branch() string { return strings.TrimPrefix(g.HeadRef, "refs/heads/") }

// BaseBranch returns the branch that the queue merges into.
func (g MergeGroup) BaseBranch() string { return strings.TrimPrefix(g.BaseRef, "refs/heads/") }

// A Run is a check run, a check suite or a workflow run.
type Run struct {
	ID    int64  `json:"id"`
	Name  string `json:"name"`
	Path  string `json:"path"`  // of a workflow run's file
	Event string `json:"event"` // that started a workflow run
	App   struct {
		ID   int64  `json:"id"`
		Slug string `json:"slug"`
	} `json:"app"`
	SuiteID      int64         `json:"check_suite_id"`
	HeadSHA      string        `json:"head_sha"`
	HeadBranch   string        `json:"head_branch"`
	Attempt      int           `json:"run_attempt"`
	PullRequests []PullRequest `json:"pull_requests"`
	Suite        struct {
		ID         int64  `json:"id"`
		HeadBranch string `json:"head_branch"`
	} `json:"check_suite"`
	HeadRepository Object `json:"head_repository"`
}

// IsOfActions reports whether a check run is a job of GitHub Actions.
func (r Run) IsOfActions() bool { return r.App.Slug == "" || r.App.Slug == "github-actions" }

// IsFromFork reports whether one of the event's runs is known to be of another repository's branch.
func (p *Payload) IsFromFork(r Run) bool {
	return r.HeadRepository.ID != 0 && p.Repository.ID != 0 && r.HeadRepository.ID != p.Repository.ID
}

// QueueBranch returns the branch of the merge group that one of the event's runs is for, or "". Anyone can give a
// branch of their fork the queue's prefix, so a fork's does not count.
func (p *Payload) QueueBranch(r Run) string {
	if branch := r.Branch(); strings.HasPrefix(branch, QueuePrefix) && !p.IsFromFork(r) {
		return branch
	}
	return ""
}

// Branch returns the branch that a run is for.
func (r Run) Branch() string { return cmp.Or(r.HeadBranch, r.Suite.HeadBranch) }
