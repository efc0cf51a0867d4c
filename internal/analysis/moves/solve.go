package moves

import (
	"slices"

	"github.com/planward/planward/internal/analysis/moves/replay"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/config"
)

// maxDrafts is the number of drafts after which a move whose block fails the
// replay is refused rather than tried another way. It bounds the work.
const maxDrafts = 8

// Solve chooses and places blocks for the wants, and records in each what
// became of it. No two wants of a state may share an object or a target.
//
// It drafts a set of blocks by local checks, replays it, and drafts again with
// what the replay taught, until a draft passes.
func (repo *Repository) Solve(wants []*Want) Solution {
	s := &solver{
		Repository: repo, wants: make(map[*object]*Want, len(wants)), banned: map[candidate]bool{},
		explicit: map[*object]bool{}, via: map[*object]addr.Instance{},
	}
	for _, want := range wants {
		switch o := want.State.byChange[want.Object]; {
		case o == nil:
			want.Status = Refused
		case o.stale:
			want.Status = Written
		default:
			s.wants[o] = want
		}
	}
	for ; ; s.round++ {
		d := s.newDraft(wants)
		d.chooseModules()
		if d.chooseResources() && d.verify() {
			return d.write()
		}
	}
}

// A solver holds what one draft teaches the next. Past maxDrafts, each
// failed draft rules out a block or a move for good, which is why solving ends.
type solver struct {
	*Repository
	round    int
	wants    map[*object]*Want
	banned   map[candidate]bool
	explicit map[*object]bool          // needs a block for a move that was implied
	via      map[*object]addr.Instance // must join a chain of blocks at this address
}

// A candidate is a block that might be written.
type candidate struct {
	dir string
	route
}

// A draft is one attempt at a set of blocks.
type draft struct {
	*solver
	retracted map[*config.Moved][]*Want
	active    []*stateDraft // the states with a move to make
	byState   map[*RootState]*stateDraft
	chosen    []*choice
	verdicts  map[candidate]*obstacle // why each was turned down
}

// A choice is a candidate that a draft has taken.
type choice struct {
	candidate
	home  home
	mends *config.Moved // the faulty block whose work it takes over, if any
	jobs  []*job
	block *Block
}

func (s *solver) newDraft(wants []*Want) *draft {
	d := &draft{
		solver: s, retracted: map[*config.Moved][]*Want{},
		byState: map[*RootState]*stateDraft{}, verdicts: map[candidate]*obstacle{},
	}
	busy := map[*RootState]bool{}
	for _, want := range wants {
		if want.Status == Offered {
			busy[want.State] = true
			for _, b := range want.Retract {
				d.retracted[b] = append(d.retracted[b], want)
			}
		}
	}
	isRetracted := func(st Statement) bool { return d.retracted[st.Block] != nil }
	for _, rs := range s.States {
		if busy[rs] || slices.ContainsFunc(rs.Written, isRetracted) {
			d.active = append(d.active, d.of(rs))
		}
	}
	return d
}

// refuse gives up on a job. One that only keeps an object where the plan puts
// it takes with it the wants that disturbed the object.
func (d *draft) refuse(j *job, conflict *Conflict) {
	if j.want != nil {
		j.want.Status, j.want.Conflict = Refused, conflict
		return
	}
	var refused bool
	for _, i := range slices.Concat(j.baseline.By, j.baseline.Blocked) {
		for _, want := range d.retracted[j.state.Written[i].Block] {
			want.Status, refused = Refused, true
		}
	}
	if !refused {
		d.refuseNeighbours(j)
	}
}

// refuseNeighbours is the last resort when an object is disturbed and no block
// is seen to touch it: the wants that name its resource go, else all of them.
func (d *draft) refuseNeighbours(j *job) {
	var refused bool
	for _, strict := range []bool{true, false} {
		for _, sd := range d.active {
			for _, other := range sd.jobs {
				near := other.start.Local() == j.start.Local() || other.goal.Local() == j.start.Local()
				if other.want != nil && (near || !strict) {
					other.want.Status, refused = Refused, true
				}
			}
		}
		if refused {
			return
		}
	}
}

// verify replays the draft in every state that it reaches. If that fails, it
// teaches the solver why.
func (d *draft) verify() bool {
	active := map[*stateDraft]bool{}
	for _, sd := range d.active {
		active[sd] = true
	}
	passed := true
	for _, rs := range d.States {
		if sd := d.byState[rs]; sd != nil && (active[sd] || len(sd.chosen) > 0) {
			passed = d.verifyState(sd) && passed
		}
	}
	return passed
}

func (d *draft) verifyState(sd *stateDraft) bool {
	statements := sd.statements()
	result, passed := sd.replay(statements, sd.implies), true
	for _, fault := range result.Faults {
		// A fault among written blocks alone is not ours to mend here.
		if ours := sd.choicesAt(append(fault.Others, fault.Statement)); len(ours) > 0 {
			d.learn(sd, statements, fault, ours)
			passed = false
		}
	}
	if !passed {
		return false
	}
	for i, j := range sd.jobs {
		outcome := result.Outcomes[i]
		j.by = sd.choicesAt(outcome.By)
		unsaved := j.doomed() && !sd.declares(outcome.At) && (len(j.by) == 0 || j.carried)
		if undisturbed := j.want == nil && outcome.At == j.baseline.At; outcome.At == j.goal || unsaved || undisturbed {
			continue
		}
		passed = false
		switch culprits := slices.Concat(j.by, sd.choicesAt(outcome.Blocked), j.served); {
		case j.implied:
			d.explicit[j.object] = true
		case len(culprits) > 0:
			d.ban(culprits)
		default:
			d.refuse(j, nil)
		}
	}
	return passed
}

// learn draws the lesson from a fault that involves some of our blocks.
func (d *draft) learn(sd *stateDraft, statements []replay.Statement, fault replay.Fault, ours []*choice) {
	if fault.Kind != replay.SharedTarget || len(fault.Others) == 0 || len(ours) > 1 && ours[0].to.IsModule() {
		d.ban(ours)
		return
	}
	// Of two blocks with one target, the written or the deeper one stays.
	stays, yields := statements[fault.Others[0]], statements[fault.Statement]
	if len(ours) == 2 && len(stays.In.Calls()) < len(yields.In.Calls()) {
		stays, yields, ours = yields, stays, []*choice{ours[1], ours[0]}
	}
	switch {
	case len(ours) == 1 || stays.In != yields.In:
		if d.round >= maxDrafts || !d.joinChain(stays, ours[len(ours)-1]) {
			d.ban(ours[:1])
		}
	case ours[0].jobs[0].state != ours[1].jobs[0].state && ours[0].dir == ours[1].dir && sd.isRootDir(ours[0].dir):
		for i, c := range ours {
			rival := ours[1-i].jobs[0]
			for _, j := range c.jobs {
				d.refuse(j, &Conflict{With: rival.state.StateID, From: rival.start, To: rival.goal, SameTarget: true})
			}
		}
	default:
		d.ban(ours)
	}
}

// joinChain handles a target that another block already fills, as when an
// object enters a module that has a history: it goes to that block's source.
func (d *draft) joinChain(other replay.Statement, c *choice) (joined bool) {
	for _, j := range c.jobs {
		if earlier, ok := other.Reversed().Carry(j.target); ok {
			d.via[j.object], joined = earlier, true
		}
	}
	return joined
}

// ban rules out the blocks at fault. A module block is the likeliest culprit
// and the cheapest to do without, so if there is one the others get another try.
func (d *draft) ban(culprits []*choice) {
	isModule := func(c *choice) bool { return c.to.IsModule() }
	modulesOnly := slices.ContainsFunc(culprits, isModule)
	for _, c := range culprits {
		if modulesOnly && !isModule(c) {
			continue
		}
		d.banned[c.candidate] = true
		clear(d.via) // a chain may have led through it
		for _, j := range c.jobs {
			if d.round >= maxDrafts {
				d.refuse(j, nil)
			}
		}
	}
}
