package moves

import (
	"path"
	"strings"

	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/config"
)

// The edits of this file each mend one finding by themselves. They are offered
// to a person, and are no part of a [Solution].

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
		ed.splices[b.File] = append(ed.splices[b.File], splice{b.Range.Start.Byte, b.Range.End.Byte, r.Text, func(report.Edit) {}})
	}
	return ed.finish()
}

// Restore returns a block of the base commit, put back in its file.
func (e *Estate) Restore(old *config.Moved) *Block {
	ed, b := newEditor(e.Head), &Block{Dir: path.Dir(old.File.Path), From: old.From, To: old.To, Sourced: true}
	h := home{dir: b.Dir}
	if tree := e.Head.Tree(b.Dir, ""); tree != nil && tree.Root.Module != nil {
		h.node = tree.Root
	}
	ed.restore(b, h, old.File.Path)
	ed.finish()
	return b
}

// Add returns the edit that adds native blocks to a module: above one of its
// own if that is given, else at the end of the named file. It is nil if that
// file cannot be edited.
func (e *Estate) Add(text string, near *config.Block, file string) []report.Edit {
	text = strings.TrimSuffix(text, "\n")
	if near != nil && Editable(near.File) && !near.File.JSON {
		return []report.Edit{{File: near.File.Path, Line: lineAbove(near), Text: text + "\n\n"}}
	}
	if e.Head.Exists(file) && !Editable(e.Head.File(file)) {
		return nil
	}
	return []report.Edit{newEditor(e.Head).atEnd(file, text)}
}
