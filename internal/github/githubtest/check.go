package githubtest

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"
)

// A Check is a check run.
type Check struct {
	ID                   int64
	Name, HeadSHA        string
	App                  App
	Status, Conclusion   string
	ExternalID           string
	DetailsURL           string
	Title, Summary, Text string
	Annotations          []Annotation
	Actions              []Action
}

// An Annotation marks lines of a file.
type Annotation struct {
	Path        string `json:"path"`
	StartLine   int    `json:"start_line"`
	EndLine     int    `json:"end_line"`
	StartColumn int    `json:"start_column"`
	EndColumn   int    `json:"end_column"`
	Level       string `json:"annotation_level"`
	Title       string `json:"title"`
	Message     string `json:"message"`
	RawDetails  string `json:"raw_details"`
}

// An Action is a button on a check.
type Action struct{ Label, Description, Identifier string }

type check struct {
	Check
	repo               *Repo
	suite              int64
	branch             string
	started, completed time.Time
}

// Checks lists the App's check runs on a commit, oldest first.
func (r *Repo) Checks(sha string) []Check {
	return read(r.s, func() []Check { return each(r.ownChecks(sha), func(c *check) Check { return c.Check }) })
}

func (r *Repo) ownChecks(sha string) []*check {
	return where(r.checks, func(c *check) bool { return c.App == ownApp && c.HeadSHA == sha })
}

// Check returns the App's latest check run on a commit: the one that decides
// whether it may merge. Its ID is 0 when there is none.
func (r *Repo) Check(sha string) Check {
	if all := r.Checks(sha); len(all) > 0 {
		return all[len(all)-1]
	}
	return Check{}
}

// Check is [Repo.Check] for the head commit.
func (p *Pull) Check() Check { return p.Repo.Check(p.Head()) }

// AwaitVerdict waits until the App's latest check run on the head commit has completed.
func (p *Pull) AwaitVerdict(ctx context.Context) (check Check, err error) {
	err = p.s.Await(ctx, func() bool {
		check = p.Check()
		return check.Status == "completed"
	})
	if err != nil {
		err = fmt.Errorf("wait for the verdict on %s#%d (status %q, title %q): %w", p.Repo.FullName(), p.Number,
			check.Status, check.Title, err)
	}
	return check, err
}

// Click presses a button of the App's latest check run on the head commit.
func (p *Pull) Click(login, identifier string) (err error) {
	p.s.change(func() {
		all := newestFirst(p.Repo.ownChecks(p.head.sha))
		if len(all) == 0 || all[0].Status != "completed" ||
			!slices.ContainsFunc(all[0].Actions, func(a Action) bool { return a.Identifier == identifier }) {
			err = fmt.Errorf("the check shows no button %q", identifier)
			return
		}
		all[0].emit("requested_action", login, object{"requested_action": object{"identifier": identifier}})
	})
	return err
}

// RerunCheck presses "Re-run" on the App's latest check run on the head commit.
func (p *Pull) RerunCheck(login string) {
	p.s.change(func() { newestFirst(p.Repo.ownChecks(p.head.sha))[0].emit("rerequested", login, object{}) })
}

// RerunSuite presses "Re-run all checks" on the App's suite for the head commit.
func (p *Pull) RerunSuite(login string) { p.s.change(func() { p.emitSuite("rerequested", login) }) }

// requestSuite follows a push. One to a fork is not in the App's sight.
func (p *Pull) requestSuite(sender string) {
	if p.from == p.Repo {
		p.emitSuite("requested", sender)
	}
}

func (p *Pull) emitSuite(action, sender string) {
	r := p.Repo
	suite := r.wireSuite(r.suite(ownApp, p.head.sha), ownApp, p.head, r.branchAt(p.head)).plus(object{
		"latest_check_runs_count": len(r.ownChecks(p.head.sha)), "head_commit": p.head.wireSimple(),
	})
	r.emit("check_suite", action, sender, object{"check_suite": suite.urls(r.url(), "check_runs")})
}

// PostCheck has another App, such as another CI, report a check run. It needs
// App, Name and HeadSHA, and is completed if it has a Conclusion. It returns the id.
func (r *Repo) PostCheck(c Check) int64 {
	return create(r.s, func() int64 {
		added := r.addCheck(c, r.suite(c.App, c.HeadSHA), r.branchAt(r.mustResolve(c.HeadSHA)))
		if c.Conclusion != "" {
			added.conclude(c.Conclusion)
		}
		return added.ID
	})
}

func (r *Repo) suite(app App, sha string) int64 {
	key := fmt.Sprint(app.ID, " ", sha)
	if r.suites[key] == 0 {
		r.suites[key] = r.s.nextID()
	}
	return r.suites[key]
}

// branchAt names a branch of r whose tip is c, if there is one.
func (r *Repo) branchAt(c *commit) (first string) {
	for name, tip := range r.branches {
		if tip == c && (first == "" || name < first) {
			first = name
		}
	}
	return first
}

func (r *Repo) addCheck(public Check, suite int64, branch string) *check {
	c := &check{Check: public, repo: r, suite: suite, branch: branch, started: r.s.now()}
	c.ID, c.Conclusion = r.s.nextID(), ""
	if c.Status != "in_progress" {
		c.Status = "queued"
	}
	r.checks = append(r.checks, c)
	c.emit("created", c.App.Slug+"[bot]", object{})
	return c
}

func (c *check) conclude(conclusion string) {
	c.Status, c.Conclusion, c.completed = "completed", conclusion, c.repo.s.now()
	c.emit("completed", c.App.Slug+"[bot]", object{})
}

func (c *check) emit(action, sender string, payload object) {
	c.repo.emit("check_run", action, sender, payload.plus(object{"check_run": c.wire()}))
}

func (r *Repo) wireSuite(id int64, app App, head *commit, branch string) object {
	return object{
		"id": id, "node_id": nodeID("CS", id), "url": fmt.Sprint(r.url(), "/check-suites/", id),
		"app":      r.s.wireApp(app),
		"head_sha": head.sha, "head_branch": orNull(branch), "before": nil, "after": head.sha, "status": "queued",
		"conclusion":    nil,
		"pull_requests": r.wirePullsOf(head, branch), "created_at": stamp(head.at), "updated_at": stamp(head.at),
	}
}

func (c *check) wire() object {
	r := c.repo
	head, url := r.git.commits[c.HeadSHA], fmt.Sprint(r.url(), "/check-runs/", c.ID)
	return object{
		"id": c.ID, "node_id": nodeID("CR", c.ID), "name": c.Name, "head_sha": c.HeadSHA, "external_id": c.ExternalID,
		"url": url, "html_url": fmt.Sprint(r.htmlURL(), "/runs/", c.ID), "details_url": cmp.Or(c.DetailsURL, r.s.URL),
		"status": c.Status, "conclusion": orNull(c.Conclusion), "started_at": stamp(c.started),
		"completed_at": stamp(c.completed),
		"output": object{
			"title": orNull(c.Title), "summary": orNull(c.Summary), "text": orNull(c.Text),
			"annotations_count": len(c.Annotations), "annotations_url": url + "/annotations",
		},
		"check_suite": r.wireSuite(c.suite, c.App, head, c.branch), "app": r.s.wireApp(c.App),
		"pull_requests": r.wirePullsOf(head, c.branch),
	}
}
