package fate

import (
	"slices"

	"github.com/planward/planward/internal/analysis/moves"
	"github.com/planward/planward/internal/analysis/moves/replay"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/backend"
	"github.com/planward/planward/internal/terraform/catalog"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/plan"
)

// A Deletion is a moved block that the change takes away, though its target stays.
type Deletion struct {
	Block  *config.Moved // at the base commit
	Dir    string
	Shared bool // its module is called by others, rather than planned itself
	// Needed is set if a plan destroys an object for want of the block.
	Needed bool
	// Unchecked is set if some state that loads the block has no plan here.
	Unchecked bool
}

func (d *diagnosis) findDeletions(repo *moves.Repository, states []*search) {
	if repo.Head == nil {
		return
	}
	searches := map[*moves.RootState]*search{}
	for _, s := range states {
		searches[s.RootState] = s
	}
	for _, dir := range repo.Base.Dirs() {
		base := repo.Base.Module(dir)
		if base == nil || len(base.Moved) == 0 {
			continue
		}
		head := repo.Head.Module(dir)
		if head == nil || head.Partial {
			continue
		}
		gone := goneBlocks(repo, base, head)
		if len(gone) == 0 {
			continue
		}
		shared, unchecked := audience(repo, head)
		byBlock := map[*config.Moved]*Deletion{}
		for _, b := range gone {
			byBlock[b] = &Deletion{Block: b, Dir: dir, Shared: shared, Unchecked: unchecked}
			d.Deletions = append(d.Deletions, byBlock[b])
		}
		for rs, path := range repo.Uses(dir) {
			if s := searches[rs]; s != nil {
				d.findOrphans(s, path, base.Moved, byBlock)
			}
		}
	}
}

// goneBlocks returns the blocks of base that head has no equal of, and whose
// objects would still have a home.
func goneBlocks(repo *moves.Repository, base, head *config.Module) []*config.Moved {
	sources, targets := map[addr.Endpoint]bool{}, map[addr.Endpoint]*config.Moved{}
	onward := map[addr.Endpoint]bool{} // blocks that lead somewhere, without keys
	for _, b := range head.Moved {
		sources[b.From], onward[b.From.Block()] = true, true
		if repo.Added(b) {
			targets[b.To] = b
		}
	}
	for _, b := range head.Removed {
		sources[b.From], onward[b.From.Block()] = true, true
	}
	earlier := map[addr.Endpoint][]*config.Moved{}
	for _, b := range base.Moved {
		earlier[b.To.Block()] = append(earlier[b.To.Block()], b)
	}
	tree := repo.Head.Tree(head.Dir, "")
	alive := map[*config.Moved]bool{}
	var mark func(*config.Moved)
	mark = func(b *config.Moved) {
		if !alive[b] {
			alive[b] = true
			for _, previous := range earlier[b.From.Block()] {
				mark(previous)
			}
		}
	}
	for _, b := range base.Moved {
		if len(b.Faults) == 0 && (onward[b.To.Block()] || moves.MayDeclare(tree, b.To)) {
			mark(b)
		}
	}

	var gone []*config.Moved
	elsewhere := sourcesElsewhere(repo, head.Dir)
	for _, b := range base.Moved {
		whole := replay.Statement{From: b.From, To: b.To}.Whole()
		switch {
		case !alive[b] || sources[b.From] || sources[b.From.WithKey(addr.Key{})] && whole || elsewhere(b):
		case targets[b.To] != nil && !onward[b.From.Block()] && !declaredAt(repo.Base, head.Dir, targets[b.To].From):
			// Its source was corrected.
		case whole && moves.Declares(tree, b.From), !whole && revived(repo, head.Dir, b):
			// The old address is in use again, so the block had to go.
		case isImplied(tree, base, head, b), neverWorked(repo.Base.Tree(base.Dir, ""), b):
		default:
			gone = append(gone, b)
		}
	}
	return gone
}

// neverWorked reports whether a block of a tree's root could save no object: it
// leads into a repeated module without a key, or to a type that the provider
// cannot convert it to.
func neverWorked(tree *config.Tree, b *config.Moved) bool {
	from, to := b.From.Instance.Type, b.To.Instance.Type
	return moves.KeylessCall(tree, addr.Module{}, b) != nil ||
		from != to && catalog.ConversionOf(from, to).Verdict == catalog.Refuses
}

// isImplied reports whether Terraform makes the move of b unasked: a resource
// gains or loses count, and no other block, of either side, names it.
func isImplied(tree *config.Tree, base, head *config.Module, b *config.Moved) bool {
	if b.To.IsModule() || moves.IndexTwin(b.From.Instance) != b.To.Instance {
		return false
	}
	if r := tree.Resource(b.To.Instance.Resource); r != nil &&
		(r.ForEach != nil || (r.Count == nil) != (b.To.Key() == addr.Key{})) {
		return false
	}
	block := b.To.Block()
	return !slices.ContainsFunc(slices.Concat(base.Moved, head.Moved), func(other *config.Moved) bool {
		return other != b && (other.From.Block() == block || other.To.Block() == block)
	})
}

func declaredAt(repo *config.Repo, dir string, e addr.Endpoint) bool {
	return moves.Declares(repo.Tree(dir, ""), e)
}

// revived reports whether some state declares the instance that b moved away.
func revived(repo *moves.Repository, dir string, b *config.Moved) bool {
	for rs, path := range repo.Uses(dir) {
		if rs.HasInstance(path, b.From) {
			return true
		}
	}
	return false
}

// sourcesElsewhere returns a test of whether a block of dir has gone to a
// caller or a child, in every state that loads dir.
func sourcesElsewhere(repo *moves.Repository, dir string) func(*config.Moved) bool {
	sources := map[*moves.RootState]map[addr.Endpoint]bool{}
	for rs := range repo.Uses(dir) {
		sources[rs] = map[addr.Endpoint]bool{}
		for _, s := range rs.Written {
			from := s.From.In(s.In)
			sources[rs][from.Block().WithKey(from.Key())] = true
		}
	}
	return func(b *config.Moved) bool {
		for rs, path := range repo.Uses(dir) {
			if !sources[rs][b.From.In(path).Block().WithKey(b.From.Key())] {
				return false
			}
		}
		return len(sources) > 0
	}
}

// audience tells who loads a module's blocks. A root counts as checked if its
// plans are as many as its states seem to be.
func audience(repo *moves.Repository, m *config.Module) (shared, unchecked bool) {
	var plans int
	var named bool
	for rs, path := range repo.Uses(m.Dir) {
		shared = shared || !path.IsRoot() || !rs.IsRoot
		unchecked = unchecked || rs.FromSource() && !hasOneState(rs.Head)
		plans, named = plans+1, named || rs.Workspace != ""
	}
	shared = shared || plans == 0
	return shared, shared || unchecked || plans == 1 && (named || ReadsWorkspace(m)) ||
		plans < variants(repo.Head, m.Dir)
}

// hasOneState reports whether a root spells out the one place of its state. No
// other state waits for its blocks, and its own plan will show if that one does.
func hasOneState(root *config.Tree) bool {
	b := backend.Of(root)
	_, known := b.Locate(root.Dir, "").Key()
	return known && b.Kind != "local"
}

// findOrphans explains the destroys that a deleted block would have prevented.
func (d *diagnosis) findOrphans(
	s *search, path addr.Module, blocks []*config.Moved, deletions map[*config.Moved]*Deletion,
) {
	doomed := without(s.deletes, s.taken)
	in := replay.Input{}
	for _, b := range blocks {
		if len(b.Faults) > 0 || b.From.IsModule() != b.To.IsModule() {
			return // the base commit could not be planned
		}
		in.Statements = append(in.Statements, replay.Statement{In: path, From: b.From, To: b.To})
	}
	for _, c := range doomed {
		in.Objects = append(in.Objects, c.Addr)
	}
	for i, outcome := range replay.Run(in).Outcomes {
		c := doomed[i]
		if len(outcome.By) == 0 || deletions[blocks[outcome.By[0]]] == nil {
			continue
		}
		deletion, pair := deletions[blocks[outcome.By[0]]], s.pairOf(c)
		if pair == nil {
			pair = s.assume(c, s.vacant(outcome.At), report.Say("A `moved` block joined them before this change"))
		}
		if to := s.Plan.Change(outcome.At); pair == nil && (to == nil || to.Action != plan.Create) {
			continue // the block would not have saved it
		}
		deletion.Needed = true
		move := &Move{Kind: BlockDeleted, in: s, Object: c, Pair: pair, Deletion: deletion}
		if d.add(move); move.Want != nil {
			move.Want.Deleted = deletion.Block
		}
	}
}
