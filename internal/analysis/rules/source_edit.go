package rules

import (
	"bytes"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/config"
)

// textAround returns what shares its first and last lines with r. It refuses
// a file that whole-line edits in native syntax would damage: JSON, or a link
// that other modules may share.
func textAround(repo *config.Repo, r hcl.Range) (before, after string, ok bool) {
	f := repo.File(r.Filename)
	if f.JSON || f.Link != "" || r.End.Byte > len(f.Source) {
		return "", "", false
	}
	head := f.Source[:r.Start.Byte]
	tail, _, _ := bytes.Cut(f.Source[r.End.Byte:], []byte("\n"))
	return string(head[bytes.LastIndexByte(head, '\n')+1:]), strings.TrimSuffix(string(tail), "\r"), true
}

// spliceText returns the edit that puts text in the place of r, if there is one.
func spliceText(repo *config.Repo, r hcl.Range, text string) []report.Edit {
	before, after, ok := textAround(repo, r)
	if !ok {
		return nil
	}
	text = strings.ReplaceAll(before+text+after+"\n", "\r\n", "\n")
	return []report.Edit{{File: r.Filename, Line: r.Start.Line, Remove: r.End.Line - r.Start.Line + 1, Text: text}}
}

// deleteText returns the edit that deletes r, if only a comment shares its lines.
func deleteText(repo *config.Repo, r hcl.Range) []report.Edit {
	before, after, ok := textAround(repo, r)
	after = strings.TrimSpace(after)
	if !ok || strings.TrimSpace(before) != "" || after != "" && after[0] != '#' && !strings.HasPrefix(after, "//") {
		return nil
	}
	return []report.Edit{{File: r.Filename, Line: r.Start.Line, Remove: r.End.Line - r.Start.Line + 1}}
}

// setLifecycle returns the edit that sets one argument in the lifecycle of a
// top-level block.
func setLifecycle(repo *config.Repo, b *config.Block, name, value string) []report.Edit {
	lifecycle := b.Nested("lifecycle")
	if e := lifecycle.Expr(name); e != nil {
		return spliceText(repo, e.Range(), value)
	}
	line := "    " + name + " = " + value + "\n"
	if lifecycle != nil {
		return appendToBlock(repo, lifecycle, "  ", line)
	}
	return appendToBlock(repo, b, "", "\n  lifecycle {\n"+line+"  }\n")
}

// appendToBlock returns the edit that adds lines at the end of a block whose
// own indentation is given. A block on one line is opened up first.
func appendToBlock(repo *config.Repo, b *config.Block, indent, lines string) []report.Edit {
	brace := hcl.Range{Filename: b.Range.Filename, Start: b.Range.End, End: b.Range.End}
	brace.Start.Byte--
	before, after, ok := textAround(repo, brace)
	switch {
	case !ok:
		return nil
	case strings.TrimSpace(before) == "":
		return []report.Edit{{File: brace.Filename, Line: brace.End.Line, Remove: 1,
			Text: lines + before + "}" + after + "\n"}}
	}
	f := repo.File(brace.Filename)
	text := f.Text(b.DefRange) + " {\n"
	for _, a := range b.Attrs() {
		text += indent + "  " + f.Text(a.SrcRange) + "\n"
	}
	return spliceText(repo, b.Range, text+lines+indent+"}")
}

// fixOf returns a fix, or nil if there are no edits.
func fixOf(title report.Text, edits []report.Edit) *report.Fix {
	if len(edits) == 0 {
		return nil
	}
	return &report.Fix{Title: title, Edits: edits}
}

// deletionPlaces finds where in the head commit a deleted block used to stand.
type deletionPlaces struct {
	base, head *config.Repo
	byFile     map[string]map[int]int // from a block's first line at the base
}

func newDeletionPlaces(p *Pass) *deletionPlaces {
	return &deletionPlaces{base: p.Base, head: p.Head, byFile: map[string]map[int]int{}}
}

// of returns the line after the nearest earlier block that is still there, or
// nowhere if the whole file is gone.
func (g *deletionPlaces) of(b *config.Block) report.Place {
	file := b.DefRange.Filename
	lines, done := g.byFile[file]
	if !done && g.head.Exists(file) {
		now := g.head.File(file)
		ends := map[string]int{}
		for _, kept := range now.Body.Blocks {
			ends[kept.Type+" "+strings.Join(kept.Labels, " ")] = kept.Range().End.Line
		}
		last := bytes.Count(bytes.TrimSuffix(now.Source, []byte("\n")), []byte("\n")) + 1
		lines = map[int]int{}
		end := 0
		for _, old := range g.base.File(file).Body.Blocks {
			end = max(end, ends[old.Type+" "+strings.Join(old.Labels, " ")])
			lines[old.DefRange().Start.Line] = min(end+1, last)
		}
	}
	g.byFile[file] = lines
	if lines == nil {
		return report.Place{}
	}
	return report.Place{File: file, Line: max(1, lines[b.DefRange.Start.Line])}
}
