package moves

import (
	"maps"
	"slices"
	"strings"

	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/config"
)

// An addition is what a migration adds to one root.
type addition struct {
	root      *RootState // one of the root's states
	moved     []string
	removed   []string
	corrected map[*config.Removed]string
	imports   imports
	seen      map[string]bool // states of one root need the same blocks
}

// additions gathers the blocks of some handovers by root.
type additions map[string]*addition

func (all additions) of(rs *RootState) *addition {
	if all[rs.Root] == nil {
		all[rs.Root] = &addition{
			root: rs, corrected: map[*config.Removed]string{}, imports: imports{}, seen: map[string]bool{},
		}
	}
	return all[rs.Root]
}

func (all additions) add(h *Handover, removals map[*Handover]removal) {
	if r, needed := removals[h]; needed {
		all.of(h.From).addRemoval(h, r)
	}
	for i, heir := range h.Heirs {
		if heir.Importing != nil || h.To.importsAlready(heir.Addr) {
			continue
		}
		a := all.of(h.To)
		if a.imports[heir.Addr] == nil {
			a.imports[heir.Addr] = map[*RootState]importID{}
		}
		a.imports[heir.Addr][h.To] = h.ids[i]
	}
}

func (a *addition) addRemoval(h *Handover, r removal) {
	moved, removed := r.hcl(h)
	if moved != "" && !a.seen[moved] {
		a.seen[moved], a.moved = true, append(a.moved, moved)
	}
	if r.corrects != nil {
		a.corrected[r.corrects] = removed
	} else if !a.seen[removed] {
		a.seen[removed], a.removed = true, append(a.removed, removed)
	}
}

// sorted returns the additions by root.
func (all additions) sorted() []*addition {
	return slices.SortedFunc(maps.Values(all), func(a, b *addition) int {
		return strings.Compare(a.root.Root, b.root.Root)
	})
}

// importsOfEach returns the import blocks state by state, for a person to choose from.
func (a *addition) importsOfEach(states []*RootState) []string {
	var blocks []string
	for _, rs := range states {
		own := map[addr.Instance]importID{}
		for to, ids := range a.imports {
			if id, takes := ids[rs]; takes {
				own[to] = id
			}
		}
		if len(own) > 0 && rs.Workspace != "" {
			blocks = append(blocks, "# Only for the state "+addr.Quote(rs.Workspace)+":")
		}
		blocks = append(blocks, plainImports(own)...)
	}
	return blocks
}

// shown returns the addition's blocks as a reader sees them.
func (a *addition) shown(importBlocks []string) RootBlocks {
	corrected := slices.Sorted(maps.Values(a.corrected))
	return RootBlocks{a.root.Root, joinBlocks(a.moved, corrected, a.removed, importBlocks) + "\n"}
}

func joinBlocks(blocks ...[]string) string { return strings.Join(slices.Concat(blocks...), "\n\n") }

// write fills in a migration's blocks, and its edits if every root can take its own.
func (m *Migration) write(repo *Repository, ed *editor, removals map[*Handover]removal) {
	ready, drafts := additions{}, additions{}
	for _, h := range m.Handovers {
		if h.ready() {
			ready.add(h, removals)
		} else if h.Obstacle.Importable() {
			drafts.add(h, removals)
		}
	}
	for _, a := range drafts.sorted() {
		m.Drafts = append(m.Drafts, a.shown(a.importsOfEach(repo.planned[a.root.Root])))
	}

	importBlocks := map[*addition][]string{}
	for _, a := range ready.sorted() {
		states := repo.planned[a.root.Root]
		blocks, ok := a.imports.blocks(states, repo.hasOneState(a.root.Root))
		if !ok {
			blocks = a.importsOfEach(states)
			m.Manual = report.Say("each state of %s needs ids of its own, and nothing in it names the state",
				a.root.Root)
		}
		if why := repo.unwritable(a.root); why != nil {
			m.Manual = why
		}
		importBlocks[a], m.Blocks = blocks, append(m.Blocks, a.shown(blocks))
	}
	if m.Manual != nil {
		return
	}
	for _, a := range ready.sorted() {
		m.Edits = append(m.Edits, a.edits(ed, importBlocks[a])...)
	}
}

// unwritable says why a root cannot be given removed and import blocks.
func (repo *Repository) unwritable(rs *RootState) report.Text {
	if rs.Head == nil {
		return report.Say("the source of %s is not at hand", rs.Root)
	}
	for _, u := range repo.uses[rs.rootHome().dir] {
		if u.state.Root != rs.Root {
			return report.Say("%s also loads the module in %s", u.state.Root, rs.Root)
		}
	}
	return repo.unplannedState(rs.Root)
}

// edits places the blocks. Those of a change of type stand above the new
// resource, whose first line the change touches, so that they can be one inline
// suggestion. All others go in files of their own kind.
func (a *addition) edits(ed *editor, importBlocks []string) []report.Edit {
	var corrections []Replacement
	for b, text := range a.corrected {
		corrections = append(corrections, Replacement{File: b.File, Range: b.Range, Text: text})
	}
	edits := Replace(corrections)
	home, removals := a.root.rootHome(), slices.Concat(a.moved, a.removed)
	if heir := a.soleHeir(); heir != nil && len(removals) > 0 && len(importBlocks) <= maxBeside {
		text := joinBlocks(removals, importBlocks) + "\n\n"
		return append(edits, report.Edit{File: heir.File.Path, Line: heir.FirstLine(), Text: text})
	}
	if len(removals) > 0 {
		edits = append(edits, ed.atEnd(ed.fileFor(home, "removed"), joinBlocks(removals)))
	}
	if len(importBlocks) > 0 {
		edits = append(edits, ed.atEnd(ed.fileFor(home, "imports", "import"), joinBlocks(importBlocks)))
	}
	return edits
}

// soleHeir returns the resource of the root module that takes all the imports,
// if there is one and blocks may stand above it.
func (a *addition) soleHeir() *config.Block {
	var heir *config.Block
	for to := range a.imports {
		b := a.root.Declaration(addr.Endpoint{Instance: to})
		if b == nil || heir != nil && b != heir || !a.root.ownsFile(b.File) || !Editable(b.File) || b.File.JSON {
			return nil
		}
		heir = b
	}
	return heir
}
