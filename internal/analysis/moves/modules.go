package moves

import (
	"slices"

	"github.com/planward/planward/internal/terraform/addr"
)

// chooseModules finds the blocks that move whole modules, outermost first.
// What such a block leaves undone, such as a rename inside the module, is
// judged afresh from the object's new address.
func (d *draft) chooseModules() {
	for {
		before := len(d.chosen)
		moving := map[*job]bool{}
		filled := map[filling]bool{}
		for _, sd := range d.active {
			tried := map[[2]addr.Module]bool{}
			for _, j := range sd.jobs {
				if pair := [2]addr.Module{j.at.Module, j.target.Module}; pair[0] != pair[1] && !j.implied &&
					j.pending() && !moving[j] && !tried[pair] {
					tried[pair] = true
					d.chooseModuleFor(j, moving, filled)
				}
			}
		}
		if len(d.chosen) == before {
			return
		}
		clear(d.verdicts)
		for _, c := range d.chosen {
			d.verdicts[c.candidate] = unfit // once is enough, even if it had no effect
		}
		for _, sd := range d.byState {
			if len(sd.chosen) > 0 {
				sd.locate()
			}
		}
	}
}

// A filling is a module instance that a chosen block moves objects into.
type filling struct {
	state  *stateDraft
	module addr.Module
}

// chooseModuleFor pairs the modules above an object with those above its
// target, counting from the object up, and tries each pair from the top.
func (d *draft) chooseModuleFor(j *job, moving map[*job]bool, filled map[filling]bool) {
	sources, targets := j.at.Module.Lineage()[1:], j.target.Module.Lineage()[1:]
	for up := min(len(sources), len(targets)); up > 0; up-- {
		from, to := addr.ModuleEndpoint(sources[len(sources)-up]), addr.ModuleEndpoint(targets[len(targets)-up])
		if j.state.declared.Has(from) {
			continue
		}
		for p := range j.state.proposals(from, to) {
			if d.verdicts[p.candidate] != nil {
				continue
			}
			t := tally{moving: moving, filled: filled}
			problem := d.eachSite(j.state, p, func(sd *stateDraft, from, to addr.Endpoint) (bool, *obstacle) {
				return t.count(sd, from.Instance.Module, to.Instance.Module, p.whole())
			})
			if problem != nil || !t.worthwhile(j.state, from.Instance.Module, to.Instance.Module) {
				d.verdicts[p.candidate] = unfit
				continue
			}
			d.take(p, t.riders)
			for _, rider := range t.riders {
				rider.early, moving[rider] = false, true
			}
			for _, stray := range t.strays {
				stray.early, moving[stray] = true, true
			}
			for _, f := range t.fills {
				filled[f] = true
			}
			return
		}
	}
}

// A tally is what a module block would do.
type tally struct {
	moving map[*job]bool
	filled map[filling]bool

	riders []*job // belong within the new module
	exact  int    // riders that need no other block
	strays []*job // belong elsewhere, and leave first by blocks of their own
	fills  []filling
}

func (t *tally) count(sd *stateDraft, from, to addr.Module, whole bool) (helps bool, _ *obstacle) {
	sources := []addr.Module{from}
	if whole {
		sources = sd.calls[from]
	}
	for _, source := range sources {
		target := to
		if whole {
			target = addr.ModuleEndpoint(to).WithKey(addr.ModuleEndpoint(source).Key()).Instance.Module
		}
		for _, j := range sd.within[source] {
			lands := j.at
			rest, _ := j.at.Module.Rel(source)
			lands.Module = target.Join(rest)
			_, rides := j.target.Module.Rel(target)
			switch {
			case !j.pending() || t.moving[j] || t.filled[filling{sd, target}]:
				return false, unfit
			case rides && (sd.occupied[lands.Module] || lands != j.target && sd.declares(lands)):
				return false, unfit // blocked, or left where no block may take it from
			case rides:
				if t.riders = append(t.riders, j); lands == j.target {
					t.exact++
				}
			case whole && inCall(j.target.Module, to):
				return false, unfit // its own block would have to run both before and after this one
			default:
				t.strays = append(t.strays, j)
			}
			helps = true
		}
		t.fills = append(t.fills, filling{sd, target})
	}
	return helps, nil
}

// inCall reports whether m lies within any instance of a call.
func inCall(m, call addr.Module) bool {
	return slices.ContainsFunc(m.Lineage()[1:], func(above addr.Module) bool {
		return addr.ModuleEndpoint(above).WithKey(addr.Key{}).Instance.Module == call
	})
}

// worthwhile reports whether the block saves others. One that delivers no
// object by itself still does if it keeps objects in one module whose own
// blocks, written or to be written, finish the work.
func (t *tally) worthwhile(sd *stateDraft, from, to addr.Module) bool {
	if t.exact > 0 || len(t.strays) > 0 {
		return t.exact > len(t.strays)
	}
	before, after := sd.Base.At(from), sd.Head.At(to)
	switch {
	case len(t.riders) == 0 || after == nil:
		return false
	case after.Module == nil:
		return before != nil && before.Call.Source == after.Call.Source
	case before != nil && (before.Module == nil || before.Module.Dir != after.Module.Dir):
		return false
	}
	shared := len(sd.declared.Instances(after.Path)) > 1 || len(sd.repo.uses[after.Module.Dir]) > 1
	return len(after.Module.Moved) > 0 || shared && (before != nil || from.Block() == to.Block())
}
