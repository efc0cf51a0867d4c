package githubtest

import (
	"cmp"
	"fmt"
	"slices"
	"time"
)

const maxPullFiles = 3000

// A PullSpec describes a new pull request. Every field is optional.
type PullSpec struct {
	Title  string
	Author string
	Base   string // the target branch
	Branch string // the head branch; if it exists and Files is nil, it is used as it stands
	Fork   bool   // the head branch is in the author's fork
	Draft  bool
	Files  Files // the first commit's change
}

// A Pull is a pull request.
type Pull struct {
	Repo   *Repo
	Number int
	Branch string

	s                *Server
	id               int64
	spec             PullSpec
	from             *Repo // holds Branch
	base             string
	head             *commit
	baseSeen         *commit // base.sha: the target's tip at the last push, not now
	merge            *commit // the test merge; nil in a conflict
	queued           *commit // its entry in the merge queue
	opened, closedAt time.Time
	merged, deleted  bool
	comments         []*Comment
	reviews          []*Review
	labels           map[string]bool
}

// OpenPull pushes a branch and opens a pull request for it.
func (r *Repo) OpenPull(spec PullSpec) *Pull {
	return create(r.s, func() *Pull {
		number := len(r.pulls) + 1
		spec.Author, spec.Title = cmp.Or(spec.Author, Author), cmp.Or(spec.Title, fmt.Sprint("Change ", number))
		p := &Pull{
			Repo: r, Number: number, Branch: cmp.Or(spec.Branch, fmt.Sprint("change/", number)),
			s: r.s, id: r.s.nextID(), spec: spec, from: r, base: cmp.Or(spec.Base, DefaultBranch), opened: r.s.now(),
			labels: map[string]bool{},
		}
		if spec.Fork {
			if p.from = r.s.repos[spec.Author+"/"+r.Name]; p.from == nil {
				p.from = r.s.addRepo(spec.Author, r.Name, r.git)
			}
		}
		if tip := p.from.branches[p.Branch]; tip == nil || spec.Files != nil {
			p.from.commit(p.Branch, cmp.Or(tip, r.mustResolve(p.base)), spec.Files, spec.Title, spec.Author)
		}
		r.pulls = append(r.pulls, p)
		p.sync()
		p.requestSuite(spec.Author)
		p.emit("opened", spec.Author, object{})
		return p
	})
}

// Pulls lists the repository's pull requests, oldest first.
func (r *Repo) Pulls() []*Pull { return read(r.s, func() []*Pull { return slices.Clone(r.pulls) }) }

func (p *Pull) open() bool { return p.closedAt.IsZero() }

func (p *Pull) sync() {
	p.head, p.baseSeen = p.from.branches[p.Branch], p.Repo.branches[p.base]
	p.testMerge()
}

func (p *Pull) testMerge() { p.merge = p.mergeOnto(p.Repo.branches[p.base]) }

// mergeOnto returns a merge of the head into base, or nil in a conflict.
func (p *Pull) mergeOnto(base *commit) *commit {
	files, clean := merge(base, p.head)
	if !clean {
		return nil
	}
	message := fmt.Sprintf("Merge pull request #%d from %s/%s", p.Number, p.from.Owner, p.Branch)
	return p.Repo.git.putCommit(files, message, "GitHub", p.s.now(), base, p.head)
}

func (p *Pull) mustMergeOnto(base *commit) *commit {
	merged := p.mergeOnto(base)
	if merged == nil {
		panic(fmt.Sprintf("githubtest: pull request %d has a conflict", p.Number))
	}
	return merged
}

// Head returns the head commit's SHA.
func (p *Pull) Head() string { return read(p.s, func() string { return p.head.sha }) }

// Push commits a change to the head branch, and returns the commit's SHA.
func (p *Pull) Push(change Files) string {
	return create(p.s, func() string { return p.from.commit(p.Branch, p.head, change, "Follow up", p.spec.Author).sha })
}

// Rebase force-pushes the change as one commit on the target's tip.
func (p *Pull) Rebase() string {
	return create(p.s, func() string {
		tip := p.Repo.branches[p.base]
		c := p.Repo.git.putCommit(p.mustMergeOnto(tip).files, p.spec.Title, p.spec.Author, p.s.now(), tip)
		p.from.moveBranch(p.Branch, c, p.spec.Author)
		return c.sha
	})
}

// Retarget changes the target branch.
func (p *Pull) Retarget(branch string) {
	p.s.change(func() {
		before := object{"ref": object{"from": p.base}, "sha": object{"from": p.baseSeen.sha}}
		p.base = branch
		p.sync()
		p.emit("edited", p.spec.Author, object{"changes": object{"base": before}})
	})
}

// Close closes the pull request without merging it.
func (p *Pull) Close() {
	p.s.change(func() {
		p.closedAt = p.s.now()
		p.emit("closed", p.spec.Author, object{})
	})
}

// Reopen opens a closed pull request again.
func (p *Pull) Reopen() {
	p.s.change(func() {
		p.closedAt = time.Time{}
		p.sync()
		p.emit("reopened", p.spec.Author, object{})
	})
}

// Merge merges the pull request, whatever its checks say.
func (p *Pull) Merge() {
	p.s.change(func() {
		p.merge, p.merged, p.closedAt = p.mustMergeOnto(p.Repo.branches[p.base]), true, p.s.now()
		p.Repo.moveBranch(p.base, p.merge, p.spec.Author)
		p.emit("closed", p.spec.Author, object{})
	})
}

// Delete makes the pull request vanish without an event, as GitHub's staff can.
func (p *Pull) Delete() { p.s.change(func() { p.deleted, p.closedAt = true, p.s.now() }) }

func (p *Pull) emit(action, sender string, payload object) {
	p.Repo.emit("pull_request", action, sender, payload.plus(object{"number": p.Number, "pull_request": p.wire()}))
}

func (p *Pull) diff() []fileDiff { return p.Repo.git.diff(mergeBase(p.baseSeen, p.head), p.head) }

// pull returns the pull request that c's path names, or nil.
func (c *call) pull() *Pull {
	number := int(cmp.Or(c.id("pull_number"), c.id("issue_number")))
	return find(c.repo.pulls, func(p *Pull) bool { return p.Number == number && !p.deleted })
}

func (s *Server) getPull(c *call) *reply {
	p := c.pull()
	if p == nil {
		return notFound()
	}
	return ok(p.wire())
}

func (s *Server) listPulls(c *call) *reply {
	state := cmp.Or(c.query("state"), "open")
	return page(s, c, "", where(newestFirst(c.repo.pulls), func(p *Pull) bool {
		return !p.deleted && (state == "all" || state == p.state()) && c.filter("head", p.from.Owner+":"+p.Branch) &&
			c.filter("base", p.base)
	}), (*Pull).wireSimple)
}

// listCommitPulls misses pull requests from forks, as GitHub does.
func (s *Server) listCommitPulls(c *call) *reply {
	return page(s, c, "", where(c.repo.pulls, func(p *Pull) bool {
		return p.open() && p.from == c.repo &&
			slices.Contains(p.head.since(p.baseSeen), c.repo.git.commits[c.params["commit_sha"]])
	}), (*Pull).wireSimple)
}

func (s *Server) listFiles(c *call) *reply {
	p := c.pull()
	if p == nil {
		return notFound()
	}
	files := p.diff()
	return page(s, c, "", files[:min(len(files), maxPullFiles)], c.repo.wireDiff)
}

func (p *Pull) state() string   { return map[bool]string{true: "open", false: "closed"}[p.open()] }
func (p *Pull) url() string     { return fmt.Sprint(p.Repo.url(), "/pulls/", p.Number) }
func (p *Pull) htmlURL() string { return fmt.Sprint(p.Repo.htmlURL(), "/pull/", p.Number) }

// wireIssue has the fields that a pull request shares with its issue.
func (p *Pull) wireIssue() object {
	return object{
		"id": p.id, "node_id": nodeID("PR", p.id), "number": p.Number, "url": p.url(), "html_url": p.htmlURL(),
		"title": p.spec.Title, "user": p.s.wireUser(p.spec.Author), "state": p.state(), "draft": p.spec.Draft,
		"locked":     false,
		"created_at": stamp(p.opened), "updated_at": stamp(p.head.at), "closed_at": stamp(p.closedAt),
		"author_association": "CONTRIBUTOR", "labels": p.wireLabels(), "assignees": []object{},
	}.fill(nil, "body assignee milestone active_lock_reason")
}

func (p *Pull) wireSimple() object {
	side := func(r *Repo, branch string, c *commit) object {
		return object{"label": r.Owner + ":" + branch, "ref": branch, "sha": c.sha, "repo": r.wire(),
			"user": p.s.wireUser(r.Owner)}
	}
	o := p.wireIssue().plus(object{
		"head": side(p.from, p.Branch, p.head), "base": side(p.Repo, p.base, p.baseSeen),
		"_links": links(p.url(), "comments commits statuses html issue review_comments review_comment self"),
	}).urls(p.url(), "comments commits diff issue patch review_comment review_comments statuses").
		fill(nil, "auto_merge merged_at merge_commit_sha").fill([]object{}, "requested_reviewers requested_teams")
	if p.merge != nil {
		o["merge_commit_sha"] = p.merge.sha
	}
	if p.merged {
		o["merged_at"] = stamp(p.closedAt)
	}
	return o
}

func (p *Pull) wire() object {
	files, additions, deletions := p.diff(), 0, 0
	for _, file := range files {
		additions, deletions = additions+file.additions, deletions+file.deletions
	}
	return p.wireSimple().plus(object{
		"additions": additions, "deletions": deletions, "changed_files": len(files),
		"commits":  len(p.head.since(p.baseSeen)),
		"comments": len(p.comments), "review_comments": len(p.inline()), "merged": p.merged, "merged_by": nil,
		"mergeable":             p.merge != nil,
		"mergeable_state":       map[bool]string{true: "blocked", false: "dirty"}[p.merge != nil],
		"maintainer_can_modify": false,
	})
}

// wirePullsOf is the pull_requests field of runs and checks. It leaves out
// forks, and gives each pull request as it is now, not as it was at c.
func (r *Repo) wirePullsOf(c *commit, branch string) []object {
	side := func(branch string, c *commit) object {
		return object{"ref": branch, "sha": c.sha, "repo": object{"id": r.ID, "url": r.url(), "name": r.Name}}
	}
	pulls := where(r.pulls, func(p *Pull) bool {
		return p.open() && p.from == r && (p.head == c || p.Branch == branch)
	})
	return each(pulls, func(p *Pull) object {
		return object{"id": p.id, "number": p.Number, "url": p.url(), "head": side(p.Branch, p.head),
			"base": side(p.base, p.baseSeen)}
	})
}
