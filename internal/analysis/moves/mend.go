package moves

import (
	"path"

	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/config"
)

// The edits of this file each mend one finding by themselves. They are no part of
// a [Solution].

// SetAddresses returns the edits that give arguments of a block other
// addresses, or nil if its file cannot be edited.
func SetAddresses(b *config.Block, addresses map[string]string) []report.Edit {
	if !Editable(b.File) {
		return nil
	}
	ed := newEditor(nil)
	for name, address := range addresses {
		ed.setAddress(b, name, address, func(report.Edit) {})
	}
	return ed.finish()
}

// Delete returns the edits that remove a block, or nil if its file cannot be edited.
func Delete(b *config.Moved) []report.Edit {
	if !Editable(b.File) {
		return nil
	}
	ed := newEditor(nil)
	ed.delete([]*config.Moved{b}, func(*config.Moved, report.Edit) {})
	return ed.finish()
}

// A Replacement is new text for a native block, and other blocks to stand
// above it and its comments.
type Replacement struct {
	Block       *config.Block
	Above, Text string
}

// Replace returns the edits that make the replacements.
func Replace(replacements []Replacement) []report.Edit {
	ed := newEditor(nil)
	for _, r := range replacements {
		b := r.Block
		ed.edits = append(ed.edits, report.Edit{File: b.File.Path, Line: lineAbove(b), Text: r.Above + "\n\n"})
		ed.splices[b.File] = append(ed.splices[b.File], replacing(b, r.Text))
	}
	return ed.finish()
}

// replacing returns the splice that puts text in the place of a block.
func replacing(b *config.Block, text string) splice {
	return splice{b.Range.Start.Byte, b.Range.End.Byte, text, func(report.Edit) {}}
}

// Restore puts blocks of one module of the base commit back in their files. It
// returns the place of the first, and the edits for all.
func (e *Repository) Restore(blocks ...*config.Moved) (report.Place, []report.Edit) {
	ed, h := newEditor(e.Head), home{dir: path.Dir(blocks[0].File.Path)}
	if tree := e.Head.Tree(h.dir, ""); tree != nil && tree.Root.Module != nil {
		h.node = tree.Root
	}
	restored := make([]Block, len(blocks))
	for i, old := range blocks {
		restored[i] = Block{Dir: h.dir, From: old.From, To: old.To, Sourced: true}
		ed.restore(&restored[i], h, old.File.Path)
	}
	edits := ed.finish()
	return restored[0].Place, edits
}
