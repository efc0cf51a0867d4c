package githubtest

import "fmt"

// A MergeGroup is an entry of the merge queue.
type MergeGroup struct {
	Repo         *Repo
	SHA, BaseSHA string
	Branch       string

	base string
}

// Enqueue merges pull requests, in order, onto their target's tip, and asks
// for checks on the result. As on GitHub, the branch's name and BaseSHA tell
// only of the last one and of the commit before it.
func (r *Repo) Enqueue(first *Pull, more ...*Pull) *MergeGroup {
	return create(r.s, func() *MergeGroup {
		g := &MergeGroup{Repo: r, base: first.base}
		tip := r.branches[g.base]
		for _, p := range append([]*Pull{first}, more...) {
			g.BaseSHA, g.Branch = tip.sha, fmt.Sprintf("gh-readonly-queue/%s/pr-%d-%s", g.base, p.Number, tip.sha)
			tip = p.mustMergeOnto(tip)
			r.branches[g.Branch] = tip
		}
		g.SHA = tip.sha
		g.emit("checks_requested", object{})
		return g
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
		"head_sha": g.SHA, "head_ref": "refs/heads/" + g.Branch, "base_sha": g.BaseSHA, "base_ref": "refs/heads/" + g.base,
		"head_commit": g.Repo.git.commits[g.SHA].wireSimple(),
	}}))
}
