package moves

import (
	"slices"
	"sync"

	"github.com/planward/planward/internal/analysis/moves/replay"
	"github.com/planward/planward/internal/terraform/addr"
)

// A stateDraft is one state during one draft.
type stateDraft struct {
	*RootState
	staying []replay.Statement // the written ones that stay
	chosen  []placement
	jobs    []*job // one for each object

	// The jobs by where they are now.
	byResource map[addr.Resource][]*job
	byInstance map[addr.Instance]*job
	within     map[addr.Module][]*job        // at any depth below a module instance
	calls      map[addr.Module][]addr.Module // occupied instances, by call without its last key
	occupied   map[addr.Module]bool          // by resources of its own
	sites      map[addr.Module][]addr.Module // declared or occupied instances, by path
}

// A placement is a chosen block at one of the places where a state loads it.
type placement struct {
	*choice
	path addr.Module
}

// statements returns the written ones that stay, then the chosen.
func (sd *stateDraft) statements() []replay.Statement {
	all := append(make([]replay.Statement, 0, len(sd.staying)+len(sd.chosen)), sd.staying...)
	for _, p := range sd.chosen {
		all = append(all, p.in(p.path))
	}
	return all
}

// A job is what a draft must do for one object. For most that is nothing.
type job struct {
	*object
	state *stateDraft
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

func (j *job) pending() bool { return !j.done && j.at != j.target && j.at != j.goal }

// doomed reports whether the object leaves the state whatever we do.
func (j *job) doomed() bool { return j.want == nil && !j.state.declares(j.goal) }

func (d *draft) of(rs *RootState) *stateDraft {
	if sd := d.byState[rs]; sd != nil {
		return sd
	}
	sd := &stateDraft{RootState: rs, jobs: make([]*job, len(rs.objects))}
	d.byState[rs] = sd
	for _, s := range rs.Written {
		if d.retracted[s.Block] == nil {
			sd.staying = append(sd.staying, s.Statement)
		}
	}
	jobs := make([]job, len(rs.objects))
	for i, o := range rs.objects {
		j := &jobs[i]
		*j, sd.jobs[i] = job{object: o, state: sd, goal: o.baseline.At}, j
		if want := d.wants[o]; want != nil && want.Status == Offered {
			j.want, j.goal = want, want.To
		} else {
			j.refused, j.implied = want != nil, o.baseline.Implied && !d.explicit[o]
		}
	}
	sd.locate()
	claimed := sync.OnceValue(sd.wantedAddresses)
	for _, j := range sd.jobs {
		if j.doomed() || j.want == nil && claimed()[j.goal] {
			j.goal = j.at // nothing is owed to an object with no place to go
		}
		j.target = j.goal
		if via, ok := d.via[j.object]; ok && !j.refused {
			j.target = via
		}
	}
	return sd
}

func (sd *stateDraft) wantedAddresses() map[addr.Instance]bool {
	wanted := map[addr.Instance]bool{}
	for _, j := range sd.jobs {
		if j.want != nil {
			wanted[j.want.To] = true
		}
	}
	return wanted
}

// locate finds where the statements so far leave each object.
func (sd *stateDraft) locate() {
	var outcomes []replay.Outcome
	if statements := sd.statements(); len(statements) > 0 {
		outcomes = sd.replay(statements, replay.Nothing).Outcomes
	}
	sd.byResource, sd.byInstance = map[addr.Resource][]*job{}, nil
	sd.within, sd.calls = map[addr.Module][]*job{}, map[addr.Module][]addr.Module{}
	sd.occupied, sd.sites = map[addr.Module]bool{}, map[addr.Module][]addr.Module{}

	var module addr.Module
	var lineage []addr.Module
	for i, j := range sd.jobs {
		if outcomes == nil {
			j.at = j.start
		} else if !j.early {
			j.at = outcomes[i].At
		}
		if j.at.Module != module {
			module, lineage = j.at.Module, j.at.Module.Lineage()[1:]
			sd.occupied[module] = true
		}
		sd.byResource[j.at.Resource] = append(sd.byResource[j.at.Resource], j)
		for _, m := range lineage {
			if sd.within[m] == nil {
				call := addr.ModuleEndpoint(m).WithKey(addr.Key{}).Instance.Module
				sd.calls[call] = append(sd.calls[call], m)
				if !sd.declared.Has(addr.ModuleEndpoint(m)) {
					sd.sites[m.Block()] = append(sd.sites[m.Block()], m)
				}
			}
			sd.within[m] = append(sd.within[m], j)
		}
	}
	for path, undeclared := range sd.sites {
		sd.sites[path] = slices.Concat(sd.declared.Instances(path), undeclared)
	}
}

// sitesOf returns the instances of a module in which its blocks act.
func (sd *stateDraft) sitesOf(path addr.Module) []addr.Module {
	if sites, ok := sd.sites[path]; ok {
		return sites
	}
	return sd.declared.Instances(path)
}

// jobAt returns the job whose object is at an address, or nil.
func (sd *stateDraft) jobAt(at addr.Instance) *job {
	if sd.byInstance == nil {
		sd.byInstance = make(map[addr.Instance]*job, len(sd.jobs))
		for _, j := range sd.jobs {
			sd.byInstance[j.at] = j
		}
	}
	return sd.byInstance[at]
}

// choicesAt returns our own among the statements with the given indexes.
func (sd *stateDraft) choicesAt(indexes []int) []*choice {
	var ours []*choice
	first := len(sd.staying)
	for _, i := range indexes {
		if i >= first {
			ours = append(ours, sd.chosen[i-first].choice)
		}
	}
	return ours
}

// isRootDir reports whether dir has no caller that could take a block instead.
func (sd *stateDraft) isRootDir(dir string) bool {
	return sd.rootHome().dir == dir
}
