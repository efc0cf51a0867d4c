package moves

import (
	"cmp"
	"iter"
	"slices"

	"github.com/planward/planward/internal/analysis/moves/replay"
	"github.com/planward/planward/internal/terraform/addr"
)

// An obstacle is why a candidate cannot be written.
type obstacle struct {
	state    *stateDraft // where it showed; nil if in no one state
	job      *job        // the object that it would wrongly take, if any
	declared addr.Endpoint
}

var unfit = &obstacle{}

// A proposal is a candidate as one job sees it.
type proposal struct {
	candidate
	home home
	last bool // no caller could take the block instead
}

// proposals yields the blocks that take from to to, best first: in the deepest
// module that can name both, and for all instances at once where keys stay.
func (sd *stateDraft) proposals(from, to addr.Endpoint) iter.Seq[proposal] {
	return func(yield func(proposal) bool) {
		lineage := from.Holder().Lineage()
		for _, site := range slices.Backward(lineage) {
			if _, shared := to.Holder().Rel(site); !shared {
				continue
			}
			r := route{from, to}
			r.from.Instance.Module, _ = from.Instance.Module.Rel(site)
			r.to.Instance.Module, _ = to.Instance.Module.Rel(site)
			for _, h := range sd.homesAt[site.Block()] {
				p := proposal{candidate{h.dir, r}, h, site.IsRoot() && sd.isRootDir(h.dir)}
				if key := from.Key(); key == to.Key() && !key.IsZero() {
					whole := p
					whole.from, whole.to = r.from.WithKey(addr.Key{}), r.to.WithKey(addr.Key{})
					if !yield(whole) {
						return
					}
				}
				if !yield(p) {
					return
				}
			}
		}
	}
}

// writable reports whether a block can spell r. It cannot if r has a symbolic key
// or names the stand-in for a module's contents.
func (r route) writable() bool {
	from, to := r.from.Instance, r.to.Instance
	return !from.Symbolic() && !to.Symbolic() && !from.IsContents() && !to.IsContents()
}

// eachSite calls check in every module instance, of every state, in which p
// would act, until one finds an obstacle. check says whether p helps there.
func (d *draft) eachSite(
	owner *stateDraft, p proposal, check func(sd *stateDraft, from, to addr.Endpoint) (bool, *obstacle),
) *obstacle {
	// Keys that a caller chose belong in the caller, unless its peers share them.
	const idleCallers = 4
	personal := !p.last && keyedByCaller(p.home.node, p.route)
	if d.banned[p.candidate] || !p.writable() || !p.last && !d.changedIn(owner, p.home, personal) {
		return unfit
	}
	idle, whole, uses := 0, p.whole(), d.uses[p.dir]
	if !personal { // or else the idle ones count
		uses = d.reachedBy(p.candidate)
	}
	for _, u := range uses {
		if personal && u.state.Plan == nil {
			return unfit // its keys are anyone's guess
		}
		sd := d.of(u.state)
		for _, site := range sd.sitesOf(u.path) {
			from := p.from.In(site)
			if replay.Declares(sd.declared, from, whole) {
				return &obstacle{state: sd, declared: from}
			}
			helps, problem := check(sd, from, p.to.In(site))
			if problem != nil {
				return problem
			}
			if helps {
				idle--
			} else if idle++; personal && (idle > idleCallers || u.state.FromSource()) {
				return unfit
			}
		}
	}
	return nil
}

// changedIn reports whether the change that calls for a block may have been
// made in h. It was not if the caller only switched to this module, or only
// passed other keys to it.
func (d *draft) changedIn(sd *stateDraft, h home, personal bool) bool {
	before := sd.Base.Module(h.path)
	switched := before != nil && before.Dir != h.dir
	return !switched && !personal || !d.untouched(h.dir)
}

// take adds a block to the draft, in every state that it may bear on.
func (d *draft) take(p proposal, jobs []*job) {
	c := &choice{candidate: p.candidate, jobs: jobs, home: p.home}
	d.chosen = append(d.chosen, c)
	for _, u := range d.reachedBy(p.candidate) {
		sd := d.of(u.state)
		sd.chosen = append(sd.chosen, placement{c, u.path})
	}
	for _, j := range jobs {
		j.served = append(j.served, c)
	}
}

// chooseResources finds a block for each object that no module block has
// delivered. It reports false if it had to refuse any.
func (d *draft) chooseResources() bool {
	var stuck []*job
	for _, sd := range d.active {
		for _, j := range sd.jobs {
			if j.pending() && !j.implied && !d.chooseFor(j) {
				stuck = append(stuck, j)
			}
		}
	}
	passed := true
	for _, j := range stuck {
		if j.pending() {
			if problem := d.lastResort(j); problem != nil {
				d.refuse(j, problem.conflict(j.state))
				passed = false
			}
		}
	}
	return passed
}

func (j *job) ends() (from, to addr.Endpoint) {
	return addr.Endpoint{Instance: j.at}, addr.Endpoint{Instance: j.target}
}

func (d *draft) chooseFor(j *job) bool {
	for p := range j.state.proposals(j.ends()) {
		if d.verdicts[p.candidate] != nil {
			continue
		}
		jobs, problem := d.checkResource(j.state, p, false)
		if problem == nil && slices.Contains(jobs, j) {
			d.takeResource(p, jobs)
			return true
		}
		d.verdicts[p.candidate] = problem
	}
	return false
}

func (d *draft) takeResource(p proposal, jobs []*job) {
	d.take(p, jobs)
	for _, j := range jobs {
		j.done = true
	}
}

// detourKey names the instance through which an object passes when its own
// two addresses cannot be written in one block.
var detourKey = addr.StringKey("moving")

// lastResort writes the narrowest block there is, in the root. It may carry
// along an object that another state destroys anyway.
//
// Two addresses without keys always mean whole resources. If the old resource
// is still declared, or the new one still has old instances, that block is
// rejected or blocked, and the object needs two that each have a key.
func (d *draft) lastResort(j *job) *obstacle {
	var p proposal
	for p = range j.state.proposals(j.ends()) {
	}
	jobs, problem := d.checkResource(j.state, p, true)
	if problem == nil && slices.Contains(jobs, j) {
		d.takeResource(p, jobs)
		return nil
	}
	if problem == nil || problem.state != j.state || !p.whole() {
		return cmp.Or(problem, unfit)
	}
	out, back := p, p
	out.to = p.to.WithKey(detourKey)
	back.from = out.to
	if d.banned[out.candidate] || d.banned[back.candidate] {
		return problem
	}
	jobs = nil
	problem = d.eachSite(j.state, out, func(sd *stateDraft, from, _ addr.Endpoint) (bool, *obstacle) {
		other := sd.jobAt(from.Instance)
		if other != nil && other.target != j.target {
			return false, &obstacle{state: sd, job: other}
		} else if other != nil {
			jobs = append(jobs, other)
		}
		return true, nil
	})
	if problem != nil || !slices.Contains(jobs, j) {
		return cmp.Or(problem, unfit)
	}
	d.takeResource(out, jobs)
	d.takeResource(back, jobs)
	return nil
}

// checkResource returns the jobs that a block for a resource would finish.
func (d *draft) checkResource(owner *stateDraft, p proposal, mayCarry bool) (jobs []*job, _ *obstacle) {
	whole := p.whole()
	var carried []*job
	problem := d.eachSite(owner, p, func(sd *stateDraft, from, to addr.Endpoint) (bool, *obstacle) {
		var selected []*job
		var occupied bool
		if whole {
			selected, occupied = sd.byResource[from.Instance.Resource], sd.byResource[to.Instance.Resource] != nil
		} else if j := sd.jobAt(from.Instance); j != nil {
			selected, occupied = []*job{j}, sd.jobAt(to.Instance) != nil
		}
		for _, j := range selected {
			lands := to.Instance
			if whole {
				lands.Key = j.at.Key
			}
			switch {
			case occupied || j.done:
				return false, &obstacle{state: sd, job: j}
			case lands == j.target:
				jobs = append(jobs, j)
			case mayCarry && sd != owner && j.doomed() && !j.refused && !sd.declares(lands):
				carried = append(carried, j)
			default:
				return false, &obstacle{state: sd, job: j}
			}
		}
		return len(selected) > 0, nil
	})
	if problem != nil {
		return nil, problem
	}
	for _, j := range carried {
		j.carried = true
	}
	return jobs, nil
}

// conflict describes an obstacle that lies in another state than b's.
func (o *obstacle) conflict(sd *stateDraft) *Conflict {
	if o.state == nil || o.state == sd {
		return nil
	}
	c := &Conflict{With: o.state.StateID, From: o.declared.Instance, Declared: o.job == nil}
	if o.job != nil {
		if c.From = o.job.at; o.job.target != o.job.at {
			c.To = o.job.goal
		}
	}
	return c
}
