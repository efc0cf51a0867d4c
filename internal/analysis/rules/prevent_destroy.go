package rules

import (
	"cmp"
	"slices"

	"github.com/planward/planward/internal/analysis/fate"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/plan"
)

var preventDestroyDropped = &Rule{
	ID:       "prevent-destroy-dropped",
	Severity: report.Medium,
	Summary:  "A prevent_destroy guard is removed",
	Doc: Doc{
		Why: "`prevent_destroy` lives in the resource block and not in the state. It stops protecting when it is " +
			"edited out, and also when its block or module call is deleted or renamed. The finding is high if the " +
			"same plan destroys or replaces the object. A guard that follows a `moved` block, or whose object is " +
			"only forgotten, is no finding.",
		Example: `resource "aws_db_instance" "orders" {
  identifier = "orders"

  lifecycle {
    prevent_destroy = false # was true
  }
}`,
		Remedy: "Restore the guard. If the object is meant to go, save its data and remove the guard in a pull " +
			"request that does nothing else.",
	},
	Run: func(p *Pass) {
		checked := map[string]bool{}
		for _, s := range slices.Concat(p.States, p.Predicted) {
			checked[s.Root] = checked[s.Root] || s.FromSource()
			checkPlannedGuards(p, s)
		}
		for _, dir := range p.unplannedRoots(p.Base.Entries()) {
			head := p.Head.Tree(dir, "")
			if head == nil || checked[dir] { // nil if the whole folder is gone
				continue
			}
			check := guardCheck{
				p, report.StateID{Root: dir}, head, p.Base.Tree(dir, ""), blockMovesOf(head),
				fate.RemovedBlocksOf(head),
			}
			for at, old := range check.base.ManagedBlocks() {
				if old.Lifecycle.PreventDestroy {
					check.block(at, old, true)
				}
			}
		}
	},
}

func checkPlannedGuards(p *Pass, s *State) {
	guarded := map[addr.Resource]*config.Resource{}
	names := map[addr.Resource]bool{}
	for at, r := range s.Base.ManagedBlocks() {
		if r.Lifecycle.PreventDestroy {
			guarded[at], names[r.Addr] = r, true
		}
	}
	if len(guarded) == 0 || s.Head == nil {
		return
	}
	heirs := map[*plan.Change]*plan.Change{}
	for _, pair := range p.Fates.Pairs(s).Pairs {
		heirs[pair.Old] = pair.New
	}
	check := guardCheck{p, s.StateID, s.Head, s.Base, blockMovesOf(s.Head), p.removalsIn(s)}
	planned, lost := map[addr.Resource]bool{}, map[addr.Resource]bool{}
	var bare []addr.Resource // head blocks whose objects stay, without their guard
	for _, c := range s.Plan.Changes {
		former := c.Former().Resource
		if !names[former.Local()] || guarded[former.Block()] == nil || c.Deposed != "" {
			continue
		}
		planned[former.Block()] = true
		now, object := c.Addr.Block(), p.Fates.Of(s, c)
		stays, known := fate.Guarded(s.Head.Resource(now))
		switch {
		case guardIsAside(object):
			if heir := heirs[c]; heir != nil {
				if stays, known := fate.Guarded(s.Head.Resource(heir.Addr.Resource)); known && !stays {
					bare = append(bare, heir.Addr.Block())
				}
			}
		case object.GuardDropped:
			lost[now] = true
			reportUnguardedLoss(p, object)
		case known && !stays && c.Action != plan.Forget && (object.Outcome != fate.Forgotten || c.Action.Replaces()):
			bare = append(bare, now)
		}
	}
	for _, at := range bare {
		if !lost[at] {
			lost[at] = true
			check.reportDropped(at)
		}
	}
	for at, old := range s.Base.ManagedBlocks() {
		if guarded[at] != nil && !planned[at] {
			check.block(at, old, s.Plan.Partial())
		}
	}
}

// guardIsAside reports whether an object's guard left with its block, in a loss
// that another rule objects to. That finding mentions the guard.
func guardIsAside(object *fate.Fate) bool {
	if !object.GuardDropped || object.State.Head.Resource(object.Object.Resource) != nil {
		return false
	}
	asked := object.Cause.Kind == fate.RemovedBlock && object.Cause.Removed.Destroy && !object.Precious()
	return object.Cause.Kind != fate.GuardDropped && !asked
}

func reportUnguardedLoss(p *Pass, object *fate.Fate) {
	s, c := object.State, object.Change
	f := unguardedLoss(p, s, c)
	if object.Cause.Kind == fate.GuardDropped {
		p.explainLoss(object.Cause, f)
		return
	}
	// The loss has a cause of its own, and the guard is a second thing to restore.
	f.StateID, f.Address, f.Place = s.StateID, c.Addr.String(), cmp.Or(f.Place, s.PlaceOf(c.Addr))
	if f = p.withLoss(object, f); s.FromSource() {
		qualify(&f, object.Cause)
	}
	p.Report(f)
}

func unguardedLoss(p *Pass, s *State, c *plan.Change) report.Finding {
	f := report.Finding{
		Severity: report.High, Cause: objectCause(s, c) + " lost",
		Binding: digest(c.Addr.String(), c.Action.String()),
	}
	r := s.Head.Resource(c.Addr.Resource)
	if r == nil {
		f.Place = destroyFinding(p, s, c).Place
		f.Message = report.Say("%s will be destroyed. It had `prevent_destroy`, but the guard leaves with its block.",
			c.Addr)
		f.Advice = report.Say("Restore the block, or keep the object unmanaged with a `removed` block that says " +
			"`destroy = false`.")
		return f
	}
	why := report.Text{}
	if c.Action.Replaces() {
		why = report.Say(" (%s)", forcedBy(s, c))
	}
	f.Place, f.Fix = guardPlace(r), restoreGuard(p.Head, r)
	f.Message = report.Say("%s will be %s%s, and this change removes the `prevent_destroy` that would have stopped it.",
		c.Addr, fateOf(c), why)
	f.Advice = report.Say("Restore the guard and undo what destroys the object, unless it is really meant to go.")
	return f
}

// A guardCheck judges the guards of one root by its files.
type guardCheck struct {
	pass       *Pass
	state      report.StateID
	head, base *config.Tree
	moves      blockMoves
	removals   fate.RemovedBlocks
}

// block follows a guarded block of the base commit to the head. A block that is
// gone matters only if it may have objects.
func (g guardCheck) block(at addr.Resource, old *config.Resource, mayHaveObjects bool) {
	now := g.moves.follow(at)
	if r := g.head.Resource(now); r != nil {
		if stays, known := fate.Guarded(r); known && !stays {
			g.reportDropped(now)
		}
		return
	}
	node, removed := g.head.Nearest(now.Module), g.removals.Covering(now)
	if !mayHaveObjects || node.Module == nil || node.Module.Partial ||
		removed != nil && !removed.Destroy && (removed.DestroySet || g.pass.toolOf(g.state.Root) != plan.Terraform) {
		return
	}
	gone := old.Block
	for n := g.base.At(at.Module); n.Parent != nil && g.head.At(n.Path) == nil; n = n.Parent {
		gone = n.Call.Block
	}
	g.pass.Report(report.Finding{
		StateID: g.state, Address: at.String(), Place: shared(g.pass, newDeletionPlaces).of(gone),
		Cause: blockCause(gone),
		Message: report.Say("%s had `prevent_destroy`, but the guard leaves with its block. Nothing stops the next "+
			"apply from destroying it.", at),
		Advice: report.Say("If it was renamed, add a `moved` block. To keep it unmanaged, add a `removed` block " +
			"that says `destroy = false`."),
	})
}

func (g guardCheck) reportDropped(at addr.Resource) {
	r := g.head.Resource(at)
	g.pass.Report(report.Finding{
		StateID: g.state, Address: at.String(), Place: guardPlace(r), Cause: blockCause(r.Block),
		Message: report.Say("%s loses its `prevent_destroy`, so a later change can destroy it unhindered.", at),
		Advice:  report.Say("Restore the guard, unless the object is about to be retired."),
		Fix:     restoreGuard(g.pass.Head, r),
	})
}

func guardPlace(r *config.Resource) report.Place {
	if r.Lifecycle.Block != nil {
		return config.Place(r.Lifecycle.RangeOf("prevent_destroy"))
	}
	return config.Place(r.DefRange)
}

func restoreGuard(repo *config.Repo, r *config.Resource) *report.Fix {
	return fixOf(report.Say("Restore the guard"), setLifecycle(repo, r.Block, "prevent_destroy", "true"))
}

// blockMoves are a tree's moved blocks from the root, with no regard to keys.
type blockMoves map[addr.Endpoint]addr.Endpoint

func blockMovesOf(tree *config.Tree) blockMoves {
	moves := blockMoves{}
	for _, n := range tree.Nodes() {
		if n.Module == nil {
			continue
		}
		for _, m := range n.Module.Moved {
			if from, to := m.From.In(n.Path).Block(), m.To.In(n.Path).Block(); from != to && !m.From.IsZero() &&
				!m.To.IsZero() {
				moves[from] = to
			}
		}
	}
	return moves
}

// follow returns the block that the objects of r end up in.
func (moves blockMoves) follow(r addr.Resource) addr.Resource {
	used := map[addr.Endpoint]bool{}
next:
	for {
		from := addr.Endpoint{Instance: r.Instance(addr.Key{})}
		if to, ok := moves[from]; ok && !used[from] {
			used[from], r = true, to.Instance.Resource
			continue
		}
		for m := r.Module; !m.IsRoot(); m, _ = m.Parent() {
			from = addr.ModuleEndpoint(m)
			if to, ok := moves[from]; ok && !used[from] {
				rest, _ := r.Module.Rel(m)
				used[from], r.Module = true, to.Instance.Module.Join(rest)
				continue next
			}
		}
		return r
	}
}
