package githubtest

import (
	"cmp"
	"fmt"
	"strings"
)

// DefaultBranch is every repository's first branch.
const DefaultBranch = "main"

// Author opens pull requests and pushes, unless a scenario names someone else.
// This login has write access from the start.
const Author = "author"

// A Repo is a repository.
type Repo struct {
	ID           int64
	Owner, Name  string
	Installation *Installation // nil for a fork

	s        *Server
	git      *objects
	branches map[string]*commit
	public   bool
	roles    map[string]string
	pulls    []*Pull
	runs     []*Run
	checks   []*check
	statuses []Status
	jobUsage usage            // all jobs' tokens share one budget
	suites   map[string]int64 // other than Actions', by App and commit
}

// Repo makes the private repository OWNER/NAME with one commit, and installs
// the App for its owner.
func (s *Server) Repo(fullName string, files Files) *Repo {
	return create(s, func() *Repo {
		owner, name, _ := strings.Cut(fullName, "/")
		r := s.addRepo(owner, name, &objects{map[string]string{}, map[string][]entry{}, map[string]*commit{}})
		r.Installation = s.install(owner)
		r.branches[DefaultBranch] = r.git.putCommit(r.git.edit(nil, files), "Start "+fullName, Author, s.now())
		return r
	})
}

func (s *Server) addRepo(owner, name string, git *objects) *Repo {
	r := &Repo{
		ID: s.nextID(), Owner: owner, Name: name, s: s, git: git,
		branches: map[string]*commit{}, roles: map[string]string{Author: "write"}, suites: map[string]int64{},
	}
	s.repos[r.FullName()] = r
	return r
}

// FullName returns OWNER/NAME.
func (r *Repo) FullName() string { return r.Owner + "/" + r.Name }

// Publish makes the repository public, which gives everyone read access.
func (r *Repo) Publish() { r.s.change(func() { r.public = true }) }

// Grant gives a login a role: admin, maintain, write, triage or read.
func (r *Repo) Grant(login, role string) { r.s.change(func() { r.roles[login] = role }) }

// Push commits a change to a branch, made from the default one if it is new,
// and returns the commit's SHA.
func (r *Repo) Push(branch string, change Files) string {
	return create(r.s, func() string {
		return r.commit(branch, cmp.Or(r.branches[branch], r.branches[DefaultBranch]), change, "Change "+branch,
			Author).sha
	})
}

func (r *Repo) commit(branch string, parent *commit, change Files, message, author string) *commit {
	c := r.git.putCommit(r.git.edit(parent.files, change), message, author, r.s.now(), parent)
	r.moveBranch(branch, c, author)
	return c
}

// moveBranch sets a branch, and brings the open pull requests that use it up to date.
func (r *Repo) moveBranch(branch string, to *commit, sender string) {
	r.branches[branch] = to
	for _, base := range r.s.repos {
		for _, p := range base.pulls {
			switch {
			case !p.open():
			case p.from == r && p.Branch == branch:
				before := p.head.sha
				p.sync()
				p.emit("synchronize", sender, object{"before": before, "after": to.sha})
				p.requestSuite(sender)
			case base == r && p.base == branch:
				p.testMerge()
			}
		}
	}
}

// A Commit is a commit as a scenario sees it.
type Commit struct {
	SHA, Message, Author string
	Parents              []string
	Files                Files
}

// Commit returns the commit that a SHA or a branch names.
func (r *Repo) Commit(ref string) Commit {
	return read(r.s, func() Commit {
		c := r.mustResolve(ref)
		files := Files{}
		for path, file := range c.files {
			files[path] = r.git.blobs[file.sha]
		}
		return Commit{c.sha, c.message, c.author, each(c.parents, func(p *commit) string { return p.sha }), files}
	})
}

// resolve returns the commit that a SHA, a branch or a pull request's ref names, or nil.
func (r *Repo) resolve(ref string) *commit {
	ref = strings.TrimPrefix(ref, "refs/")
	for _, p := range r.pulls {
		switch ref {
		case fmt.Sprintf("pull/%d/head", p.Number):
			return p.head
		case fmt.Sprintf("pull/%d/merge", p.Number):
			return p.merge
		}
	}
	return cmp.Or(r.git.commits[ref], r.branches[strings.TrimPrefix(ref, "heads/")])
}

func (r *Repo) mustResolve(ref string) *commit {
	c := r.resolve(ref)
	if c == nil {
		panic(fmt.Sprintf("githubtest: %s has no commit %q", r.FullName(), ref))
	}
	return c
}

func (s *Server) getPermission(c *call) *reply {
	login := c.params["username"]
	role := c.repo.roles[login]
	if role == "" && c.repo.public {
		role = "read"
	}
	level := cmp.Or(map[string]string{"maintain": "write", "triage": "read"}[role], role, "none")
	return ok(object{"permission": level, "role_name": role, "user": s.wireUser(login).plus(object{"role_name": role})})
}
