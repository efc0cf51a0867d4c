package moves

import (
	"path"
	"slices"
	"strings"

	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/plan"
)

// A Tidying deletes the moved, removed and import blocks that have done their work.
type Tidying struct {
	Spent int // the number of blocks that Edits delete
	Edits []report.Edit
	// Kept says why other blocks stay: once for a module, or else for each block.
	Kept []report.Note
}

// Tidy finds the blocks that the plans of every state that loads them show to
// be spent. Deleting a block that a state still needs destroys an object, so
// any doubt keeps it.
func (repo *Repository) Tidy() Tidying {
	var t Tidying
	var spent []*config.Block
	published, pending := repo.findPublished(), map[*RootState]*pendingWork{}
	for _, dir := range repo.Head.Dirs() {
		blocks := migrationBlocks(repo.Head.Module(dir))
		if len(blocks) == 0 {
			continue
		}
		if why := repo.doubt(dir, published[dir]); why != nil {
			message := report.Say("Kept %s: %s.", report.Count(len(blocks), "block"), why)
			t.Kept = append(t.Kept, report.Note{Place: report.Place{File: dir}, Message: message})
			continue
		}
		for _, b := range blocks {
			if why := repo.stillNeeds(b, dir, pending); why != nil {
				message := report.Say("Kept: %s.", why)
				t.Kept = append(t.Kept, report.Note{Place: config.Place(b.DefRange), Message: message})
			} else {
				spent = append(spent, b.Block)
			}
		}
	}
	ed := newEditor(repo.Head)
	ed.deleteWithComments(spent)
	t.Spent, t.Edits = len(spent), ed.finish()
	return t
}

// A migrationBlock is a moved, removed or import block.
type migrationBlock struct {
	*config.Block
	from, to addr.Endpoint // zero where the kind of block has none
	faulty   bool
	moved    *config.Moved
}

func migrationBlocks(m *config.Module) []migrationBlock {
	if m == nil {
		return nil
	}
	var blocks []migrationBlock
	for _, b := range m.Moved {
		blocks = append(blocks, migrationBlock{b.Block, b.From, b.To, len(b.Faults) > 0, b})
	}
	for _, b := range m.Removed {
		blocks = append(blocks, migrationBlock{Block: b.Block, from: b.From, faulty: len(b.Faults) > 0})
	}
	for _, b := range m.Imports {
		blocks = append(blocks, migrationBlock{Block: b.Block, to: b.To, faulty: len(b.Faults) > 0})
	}
	return blocks
}

// findPublished returns the folders that seem to have callers elsewhere: those
// that an example or a module without a root loads, and those that a call names
// as the sub-folder of a download.
func (repo *Repository) findPublished() map[string]bool {
	published := map[string]bool{}
	pinned := func(source string) {
		source, _, _ = strings.Cut(source, "?")
		if i := strings.LastIndex(source, "//"); i > 0 && source[i-1] != ':' {
			published[path.Clean(source[i+len("//"):])] = true
		}
	}
	var entries []string
	for _, dir := range repo.Head.Dirs() {
		if u := repo.Head.Unit(dir); u != nil && u.ModuleDir == "" {
			pinned(u.Source)
		}
		m := repo.Head.Module(dir)
		if m == nil {
			continue
		}
		for _, call := range m.Calls {
			if !call.IsLocal() {
				pinned(call.Source)
			}
		}
		if len(repo.uses[dir]) == 0 || len(repo.planned[dir]) > 0 && repo.Head.RootSign(dir) == config.NotApplied {
			entries = append(entries, dir)
		}
	}
	for dir := range published {
		entries = append(entries, dir)
	}
	for _, dir := range entries {
		for _, n := range repo.Head.Tree(dir, "").Nodes() {
			if n.Module != nil {
				published[n.Module.Dir] = true
			}
		}
	}
	return published
}

// doubt says why the plans cannot speak for every user of a folder.
func (repo *Repository) doubt(dir string, published bool) report.Text {
	if published || slices.ContainsFunc(repo.uses[dir], func(u use) bool { return !u.state.IsRoot }) {
		return report.Say("the module seems to be published, and its callers elsewhere may still need them")
	}
	for _, u := range repo.uses[dir] {
		if why := repo.unplannedState(u.state.Root); why != nil {
			return why
		}
		for _, rs := range repo.planned[u.state.Root] {
			switch {
			case rs.Head == nil || rs.Mismatch != nil:
				return report.Say("the plan of %s was not made from this source", rs.StateID)
			case rs.Plan.Errored || rs.Plan.Partial():
				return report.Say("the plan of %s is incomplete", rs.StateID)
			case len(rs.Plan.Prior()) == 0 && len(rs.Plan.Changes) > 0:
				return report.Say("the plan of %s starts from an empty state", rs.StateID)
			}
		}
	}
	if len(repo.uses[dir]) == 0 {
		return report.Say("no plan of it is given")
	}
	return nil
}

// pendingWork holds, without keys, the resources and calls of a state that are not at rest.
type pendingWork struct {
	touched  map[addr.Endpoint]bool // an object there is created, imported, moved, forgotten or destroyed
	destroys bool
}

func findPendingWork(p *plan.Plan) *pendingWork {
	work := &pendingWork{touched: map[addr.Endpoint]bool{}}
	for _, c := range p.Changes {
		atRest := c.Action != plan.Create && !c.Action.Vacates() && !c.Moved() && c.Importing == nil
		if atRest || c.Addr.Mode != addr.Managed {
			continue
		}
		work.destroys = work.destroys || c.Action == plan.Delete
		for _, end := range slices.Concat(BlocksAround(c.Addr), BlocksAround(c.Former())) {
			work.touched[end] = true
		}
	}
	return work
}

// stillNeeds says why a block cannot go. It is nil if the block is spent.
func (repo *Repository) stillNeeds(b migrationBlock, dir string, pending map[*RootState]*pendingWork) report.Text {
	if b.faulty || !Editable(b.File) {
		return report.Say("the block is faulty, or its file is a link or does not parse")
	}
	for _, u := range repo.uses[dir] {
		if pending[u.state] == nil {
			pending[u.state] = findPendingWork(u.state.Plan)
		}
		work := pending[u.state]
		touches := func(end addr.Endpoint) bool { return !end.IsZero() && work.touched[end.In(u.path).Block()] }
		switch {
		case touches(b.from) || touches(b.to) || b.moved != nil && repo.active()[b.moved]:
			// A link in a chain of moves names neither where an object starts nor where it ends.
			return report.Say("the plan of %s shows that it is not applied yet", u.state.StateID)
		case b.to.IsZero() && work.destroys:
			// A removed block with a slip in its address looks just as a spent one does.
			return report.Say("the plan of %s destroys an object that it may be meant to keep", u.state.StateID)
		}
	}
	return nil
}
