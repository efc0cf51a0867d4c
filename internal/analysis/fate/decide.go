package fate

import (
	"cmp"
	"context"
	"iter"
	"sync"

	"github.com/planward/planward/internal/analysis/fate/trace"
	"github.com/planward/planward/internal/analysis/match"
	"github.com/planward/planward/internal/analysis/moves"
	"github.com/planward/planward/internal/analysis/state"
	"github.com/planward/planward/internal/analysis/versions"
	"github.com/planward/planward/internal/settings"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/plan"
)

// Input is one change.
type Input struct {
	// Head and Base are the repository after and before the change, and Tip is
	// the base branch as it is now if it has gone on since. Any may be nil.
	Head, Base, Tip *config.Repo
	// States each have a plan, which may be a predicted one.
	States []*state.State
	// Pairs holds what the matcher made of each state's destroys and creates.
	Pairs    map[*state.State]match.Result
	Verdicts match.Verdicts
	Versions *versions.Change
	Settings settings.Settings
}

// Decide gives every object its fate.
//
// The steps look for one kind of cause each, and the first cause to claim an
// object keeps it. So a step comes before another if its remedy makes the
// other's needless. A stored acceptance names the rule of a cause and digests
// its objects in order: changing either order here withdraws acceptances.
func Decide(ctx context.Context, in Input) *Set {
	set := &Set{Repository: moves.NewRepository(in.Head, in.Base, in.States, in.Settings), settings: in.Settings}
	set.head = newRoots(in.Head, in.Versions.Head)
	if set.base = set.head; in.Base != in.Head {
		set.base = newRoots(in.Base, in.Versions.Base)
	}
	set.byState, set.byRoot = map[*state.State]*search{}, map[string][]*state.State{}
	for i, s := range in.States {
		set.byState[s] = newSearch(set.Repository.States[i], in.Pairs[s])
		if set.states = append(set.states, set.byState[s]); !s.FromSource() {
			set.byRoot[s.Root] = append(set.byRoot[s.Root], s)
		}
	}
	each := func(step func(*search)) {
		for _, s := range set.states {
			step(s)
		}
	}
	// A predicted plan shows which addresses go, and nothing that only a tool can know.
	eachPlanned := func(step func(*search)) {
		for _, s := range set.states {
			if !s.FromSource() {
				step(s)
			}
		}
	}
	imports := newImportIndex(in.States)

	eachPlanned(func(s *search) { set.findBehindBase(in, s) })
	eachPlanned(set.findSharedState)
	set.findRefactorings(ctx, in.Verdicts)
	eachPlanned(func(s *search) { set.findGone(ctx, s) })
	set.findRelocations()
	set.findDeletedRoots()
	each((*search).startTracing)
	eachPlanned(set.findStillReplaced)
	eachPlanned(set.findChangedImports)
	set.findDuplicateImports(imports)
	set.findManagedElsewhere()
	each(set.findRemovedBlocks)
	eachPlanned(func(s *search) { set.findForgotten(imports, s) })
	eachPlanned((*search).findNamesakes)
	eachPlanned(set.findCollisions)
	each(set.findDroppedGuards)
	eachPlanned(set.findDeferredReads)
	each(set.findUnknownActions)
	set.findUpgrades(in.Versions)
	eachPlanned(set.findStoppedPlan)
	each(func(s *search) { set.findTakeovers(ctx, s, in.Verdicts) })
	each(set.settleDestroys)
	each(set.settleReplacements)
	each((*search).countSupports)
	return set
}

// A search is what is known so far of one state.
type search struct {
	*moves.RootState
	missed match.Result
	fates  map[*plan.Change]*Fate // of the objects that some step had a word on

	// For the steps that look for refactorings.
	taken   map[*plan.Change]bool // as the old object of an explanation
	filled  map[*plan.Change]bool // as the new configuration of one
	pairs   map[*plan.Change]*match.Pair
	deletes []*plan.Change
	creates []*plan.Change

	retyped    map[*plan.Change]*plan.Change // from a create to the old object of another type
	tracer     func() *trace.Tracer
	dependents func() trace.Dependents

	relocated    bool // a cause says that the root points at another state
	empty        func() bool
	headAccounts func() *state.Accounts
	switches     func() state.Switches
}

func newSearch(rs *moves.RootState, missed match.Result) *search {
	return &search{
		RootState: rs, missed: missed, fates: map[*plan.Change]*Fate{}, retyped: map[*plan.Change]*plan.Change{},
		dependents:   sync.OnceValue(func() trace.Dependents { return trace.NewDependents(rs.Plan) }),
		empty:        sync.OnceValue(rs.IsEmpty),
		headAccounts: sync.OnceValue(func() *state.Accounts { return state.NewAccounts(rs.Head, rs.Workspace) }),
		switches:     sync.OnceValue(func() state.Switches { return state.NewSwitches(rs.Base, rs.Head, rs.Workspace) }),
	}
}

// causeOf returns the cause that has claimed an object, or nil.
func (s *search) causeOf(c *plan.Change) *Cause {
	if f := s.fates[c]; f != nil {
		return f.Cause
	}
	return nil
}

// unclaimed yields the changes to managed objects, no-ops aside, that have no
// cause at the time of yielding.
func (s *search) unclaimed() iter.Seq[*plan.Change] {
	return func(yield func(*plan.Change) bool) {
		for _, c := range s.Plan.Changes {
			if c.Action != plan.NoOp && c.Addr.Mode == addr.Managed && s.causeOf(c) == nil && !yield(c) {
				return
			}
		}
	}
}

// record returns the stored fate of an object, for a step to add to.
func (set *Set) record(s *search, c *plan.Change) *Fate {
	if s.fates[c] == nil {
		s.fates[c] = set.judge(s.State, c)
	}
	return s.fates[c]
}

// add stores a cause of a state, and claims objects for it.
func (set *Set) add(s *search, cause *Cause, changes ...*plan.Change) *Cause {
	cause.State = s.State
	for _, c := range changes {
		cause.Change = cmp.Or(cause.Change, c)
		set.claim(s, cause, c)
	}
	set.Causes = append(set.Causes, cause)
	return cause
}

// claim puts an object under a cause, unless it has one.
func (set *Set) claim(s *search, cause *Cause, c *plan.Change) {
	if f := set.record(s, c); f.Cause == nil {
		f.Cause, cause.Objects = cause, append(cause.Objects, f)
	}
}

func (set *Set) findRemovedBlocks(s *search) {
	blocks := RemovedBlocksOf(s.Head)
	for c := range s.unclaimed() {
		b := blocks.Covering(c.Addr.Resource)
		if c.Action == plan.Delete && b != nil && (b.Destroy || !b.DestroySet) && !outlives(c) {
			set.add(s, &Cause{Kind: RemovedBlock, Removed: b}, c)
		}
	}
}

func (set *Set) findForgotten(imports *importIndex, s *search) {
	for c := range s.unclaimed() {
		if !c.Action.Forgets() {
			continue
		}
		set.add(s, &Cause{Kind: PlainForget}, c)
		if heir, ok := imports.importerOf(Object{c, s.State}); ok {
			s.fates[c].Outcome, s.fates[c].Heir = HandedOver, heir
		}
	}
}

func (set *Set) findUnknownActions(s *search) {
	for _, c := range s.Plan.Changes {
		if c.Action == plan.UnknownAction && c.Addr.Mode != addr.Ephemeral {
			set.add(s, &Cause{Kind: UnknownAction}, c)
		}
	}
}

// settleDestroys gives a cause to each destroy that is left.
func (set *Set) settleDestroys(s *search) {
	for c := range s.unclaimed() {
		if c.Action == plan.Delete {
			set.add(s, &Cause{Kind: set.record(s, c).plainKind()}, c)
		}
	}
}

// countSupports goes by the dependencies that the state records, which are
// between blocks.
func (s *search) countSupports() {
	var lost []*Fate
	for _, f := range s.fates {
		if f.Outcome == Lost && f.Cause.Move == nil { // a missed move has a simpler remedy than to weigh it
			lost = append(lost, f)
		}
	}
	if len(lost) < 2 {
		return
	}
	dependents := map[addr.Resource]int{}
	for _, f := range lost {
		if object := s.Plan.PriorAt(f.Object); object != nil {
			for _, block := range object.DependsOn() {
				dependents[block]++
			}
		}
	}
	for _, f := range lost {
		f.Supports = dependents[f.Object.Block()]
	}
}
