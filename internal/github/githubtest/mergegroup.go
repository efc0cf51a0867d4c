package githubtest

import (
	"fmt"
	"maps"
)

// A MergeGroup is an entry of the merge queue.
type MergeGroup struct {
	Repo         *Repo
	SHA, BaseSHA string
	Branch       string

	base string
}

// Enqueue merges pull requests, in order, onto their target's tip, and asks
// for checks on the last. As on GitHub, each has a branch of its own, and
// BaseSHA is the commit of the entry before it.
func (r *Repo) Enqueue(first *Pull, more ...*Pull) *MergeGroup {
	return r.enqueue(append([]*Pull{first}, more...), (*Pull).mustMergeOnto)
}

// EnqueueRebased is [Repo.Enqueue] for a queue with the rebase method, whose
// commits name no pull request.
func (r *Repo) EnqueueRebased(first *Pull, more ...*Pull) *MergeGroup {
	return r.enqueue(append([]*Pull{first}, more...), func(p *Pull, tip *commit) *commit {
		return r.git.putCommit(p.mustMergeOnto(tip).files, p.head.message, p.spec.Author, r.s.now(), tip)
	})
}

func (r *Repo) enqueue(pulls []*Pull, onto func(*Pull, *commit) *commit) *MergeGroup {
	return create(r.s, func() *MergeGroup {
		g := &MergeGroup{Repo: r, base: pulls[0].base}
		tip := r.branches[g.base]
		for _, p := range pulls {
			g.BaseSHA, g.Branch = tip.sha, fmt.Sprintf("gh-readonly-queue/%s/pr-%d-%s", g.base, p.Number, tip.sha)
			tip = onto(p, tip)
			r.branches[g.Branch], p.queued = tip, tip
		}
		g.SHA = tip.sha
		g.emit("checks_requested", object{})
		return g
	})
}

// LeaveQueue merges a pull request from the front of the merge queue.
func (p *Pull) LeaveQueue() {
	p.s.change(func() {
		maps.DeleteFunc(p.Repo.branches, func(_ string, tip *commit) bool { return tip == p.queued })
		p.merged, p.closedAt = true, p.s.now()
		p.Repo.moveBranch(p.base, p.queued, p.spec.Author)
		p.emit("closed", p.spec.Author, object{})
	})
}

// Dequeue takes the group out of the queue.
func (g *MergeGroup) Dequeue() {
	g.Repo.s.change(func() {
		delete(g.Repo.branches, g.Branch)
		g.emit("destroyed", object{"reason": "dequeued"})
	})
}

func (g *MergeGroup) emit(action string, payload object) {
	g.Repo.emit("merge_group", action, Author, payload.plus(object{"merge_group": object{
		"head_sha": g.SHA, "head_ref": "refs/heads/" + g.Branch, "base_sha": g.BaseSHA,
		"base_ref":    "refs/heads/" + g.base,
		"head_commit": g.Repo.git.commits[g.SHA].wireSimple(),
	}}))
}
