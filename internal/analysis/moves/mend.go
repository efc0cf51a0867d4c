package moves

import (
	"path"

	"github.com/hashicorp/hcl/v2"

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

// A Replacement is new text for a part of a native file.
type Replacement struct {
	File  *config.File
	Range hcl.Range
	Text  string

	above report.Edit
}

// ReplaceBlock returns the replacement of a block, with other blocks to stand
// above it and its comments.
func ReplaceBlock(b *config.Block, above, text string) Replacement {
	return Replacement{b.File, b.Range, text, report.Edit{File: b.File.Path, Line: b.FirstLine(), Text: above + "\n\n"}}
}

// Replace returns the edits that make the replacements.
func Replace(replacements []Replacement) []report.Edit {
	ed := newEditor(nil)
	for _, r := range replacements {
		if r.above.Text != "" {
			ed.edits = append(ed.edits, r.above)
		}
		s := splice{r.Range.Start.Byte, r.Range.End.Byte, r.Text, func(report.Edit) {}}
		ed.splices[r.File] = append(ed.splices[r.File], s)
	}
	return ed.finish()
}

// Restore puts blocks of one module of the base commit back in their files. It
// returns the place of the first, and the edits for all.
func (repo *Repository) Restore(blocks ...*config.Moved) (report.Place, []report.Edit) {
	ed, h := newEditor(repo.Head), home{dir: path.Dir(blocks[0].File.Path)}
	if tree := repo.Head.Tree(h.dir, ""); tree != nil && tree.Root.Module != nil {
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
