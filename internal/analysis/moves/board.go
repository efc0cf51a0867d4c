package moves

import (
	"slices"

	"github.com/planward/planward/internal/analysis/moves/replay"
	"github.com/planward/planward/internal/terraform/addr"
)

// A board is one world during one draft.
type board struct {
	*World
	statements []replay.Statement // the written ones that stay, then the chosen
	choices    []*choice          // of the last statements
	jobs       []*job             // one for each object

	// The jobs by where they are now.
	byResource map[addr.Resource][]*job
	byInstance map[addr.Instance]*job
	within     map[addr.Module][]*job        // at any depth below a module instance
	calls      map[addr.Module][]addr.Module // occupied instances, by call without its last key
	occupied   map[addr.Module]bool          // by resources of its own
	sites      map[addr.Module][]addr.Module // declared or occupied instances, by path
}

// A job is what a draft must do for one object. For most that is nothing.
type job struct {
	*object
	board *board
	want  *Want
	at    addr.Instance // after the blocks chosen so far
	goal  addr.Instance // where it must end
	// target is where our blocks must take it: the goal, or the start of a
	// chain of other blocks that leads there.
	target  addr.Instance
	implied bool      // the tool gets it there unasked, unless we interfere
	refused bool      // it has a pair, but no block
	early   bool      // it leaves its module before a block moves that
	carried bool      // it is destroyed anyway, and a block for another state takes it along
	done    bool      // a block for resources takes it to its target
	served  []*choice // the blocks chosen for it
	by      []*choice // those that moved it in the replay
}

func (j *job) pending() bool { return !j.done && j.at != j.target }

// doomed reports whether the object leaves the state whatever we do.
func (j *job) doomed() bool { return j.want == nil && !j.board.declares(j.goal) }

func (d *draft) board(w *World) *board {
	if b := d.boards[w]; b != nil {
		return b
	}
	b := &board{World: w, jobs: make([]*job, len(w.objects))}
	d.boards[w] = b
	for _, s := range w.Written {
		if d.retracted[s.Block] == nil {
			b.statements = append(b.statements, s.Statement)
		}
	}
	claimed := map[addr.Instance]bool{}
	jobs := make([]job, len(w.objects))
	for i, o := range w.objects {
		j := &jobs[i]
		*j, b.jobs[i] = job{object: o, board: b, goal: o.baseline.At}, j
		if want := d.wants[o]; want != nil && want.Status == Offered {
			j.want, j.goal, claimed[want.To] = want, want.To, true
		} else {
			j.refused, j.implied = want != nil, o.baseline.Implied && !d.explicit[o]
		}
	}
	b.locate()
	for _, j := range b.jobs {
		if j.doomed() || j.want == nil && claimed[j.goal] {
			j.goal = j.at // nothing is owed to an object with no place to go
		}
		j.target = j.goal
		if via, ok := d.via[j.object]; ok && !j.refused {
			j.target = via
		}
	}
	return b
}

// locate finds where the statements so far leave each object.
func (b *board) locate() {
	var outcomes []replay.Outcome
	if len(b.statements) > 0 {
		outcomes = b.replay(b.statements, replay.Nothing).Outcomes
	}
	b.byResource, b.byInstance = make(map[addr.Resource][]*job, len(b.jobs)), nil
	b.within, b.calls = map[addr.Module][]*job{}, map[addr.Module][]addr.Module{}
	b.occupied, b.sites = map[addr.Module]bool{}, map[addr.Module][]addr.Module{}

	var module addr.Module
	var lineage []addr.Module
	for i, j := range b.jobs {
		if outcomes == nil {
			j.at = j.start
		} else if !j.early {
			j.at = outcomes[i].At
		}
		if j.at.Module != module {
			module, lineage = j.at.Module, j.at.Module.Lineage()[1:]
			b.occupied[module] = true
		}
		b.byResource[j.at.Resource] = append(b.byResource[j.at.Resource], j)
		for _, m := range lineage {
			if b.within[m] == nil {
				call := addr.ModuleEndpoint(m).WithKey(addr.Key{}).Instance.Module
				b.calls[call] = append(b.calls[call], m)
				if !b.declared.Has(addr.ModuleEndpoint(m)) {
					b.sites[m.Block()] = append(b.sites[m.Block()], m)
				}
			}
			b.within[m] = append(b.within[m], j)
		}
	}
	for path, undeclared := range b.sites {
		b.sites[path] = slices.Concat(b.declared.Instances(path), undeclared)
	}
}

// sitesOf returns the instances of a module in which its blocks act.
func (b *board) sitesOf(path addr.Module) []addr.Module {
	if sites, ok := b.sites[path]; ok {
		return sites
	}
	return b.declared.Instances(path)
}

// jobAt returns the job whose object is at an address, or nil.
func (b *board) jobAt(at addr.Instance) *job {
	if b.byInstance == nil {
		b.byInstance = make(map[addr.Instance]*job, len(b.jobs))
		for _, j := range b.jobs {
			b.byInstance[j.at] = j
		}
	}
	return b.byInstance[at]
}

// choicesAt returns our own among the statements with the given indexes.
func (b *board) choicesAt(indexes []int) []*choice {
	var ours []*choice
	first := len(b.statements) - len(b.choices)
	for _, i := range indexes {
		if i >= first {
			ours = append(ours, b.choices[i-first])
		}
	}
	return ours
}

// isRootDir reports whether dir has no caller that could take a block instead.
func (b *board) isRootDir(dir string) bool {
	return b.rootHome().dir == dir
}
