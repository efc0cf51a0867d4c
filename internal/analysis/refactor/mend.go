package refactor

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

// Replace returns the edits that put text in place of a native block, and
// other blocks above it and its comments.
func Replace(b *config.Block, above, text string) []report.Edit {
	ed := newEditor(nil)
	ed.edits = []report.Edit{{File: b.File.Path, Line: lineAbove(b), Text: above + "\n\n"}}
	ed.splices[b.File] = []splice{{b.Range.Start.Byte, b.Range.End.Byte, text, func(report.Edit) {}}}
	return ed.finish()
}

// Restore returns a block of the base commit, put back in its file.
func (e *Estate) Restore(old *config.Moved) *Block {
	ed, file := newEditor(e.Head), old.File.Path
	b := &Block{Dir: path.Dir(file), From: old.From, To: old.To}
	root := e.Head.Tree(b.Dir, "").Root
	near := firstStep(root, old.To)
	switch f := e.Head.File(file); {
	case e.Head.Exists(file) && (!Editable(f) || f.JSON && firstListed(f) == nil):
		ed.insert(b, home{dir: b.Dir, node: root}, near, 1)
	case near != nil && near.File.Path == file && !f.JSON:
		ed.insertAbove(b, near)
	default:
		ed.append(b, file)
	}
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
