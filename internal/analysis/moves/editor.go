package moves

import (
	"bytes"
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/planward/planward/internal/patch"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/config"
)

// An editor gathers changes to files, and makes of them edits of whole lines
// that do not overlap.
type editor struct {
	repo       *config.Repo
	edits      []report.Edit
	splices    map[*config.File][]splice
	movesFiles map[string]string   // by folder
	tails      map[string]*tail    // of the native files appended to
	fresh      map[string][]*Block // JSON files to create
}

// A splice replaces a run of a file's bytes.
type splice struct {
	start, end int
	text       string
	made       func(report.Edit) // is told the edit that the splice became part of
}

// A tail is the end of a file.
type tail struct {
	line  int  // one past the last
	blank bool // the next block needs no blank line before it
}

func newEditor(repo *config.Repo) *editor {
	return &editor{
		repo: repo, splices: map[*config.File][]splice{}, movesFiles: map[string]string{},
		tails: map[string]*tail{}, fresh: map[string][]*Block{},
	}
}

func (b *Block) madeBy(edit report.Edit) {
	if !slices.Contains(b.Edits, edit) {
		b.Edits = append(b.Edits, edit)
	}
}

func (ed *editor) add(b *Block, edit report.Edit) {
	b.Place, ed.edits = report.Place{File: edit.File, Line: edit.Line}, append(ed.edits, edit)
	b.madeBy(edit)
}

func (ed *editor) insertAbove(b *Block, other *config.Block) {
	ed.add(b, report.Edit{File: other.File.Path, Line: other.FirstLine(), Text: b.HCL() + "\n\n"})
}

func (ed *editor) insertAfter(b *Block, other *config.Block) {
	ed.add(b, report.Edit{File: other.File.Path, Line: other.Range.End.Line + 1, Text: "\n" + b.HCL() + "\n"})
}

// append adds a block to a file, which need not exist.
func (ed *editor) append(b *Block, file string) {
	if strings.HasSuffix(file, ".json") {
		ed.appendJSON(b, file)
		return
	}
	ed.add(b, ed.atEnd(file, b.HCL()))
}

// atEnd returns the edit that adds a block's text to a native file.
func (ed *editor) atEnd(file, text string) report.Edit {
	end := ed.tails[file]
	if end == nil {
		end = &tail{line: 1, blank: true}
		if ed.repo.Exists(file) {
			for line := range bytes.Lines(ed.repo.File(file).Source) {
				end.line, end.blank = end.line+1, len(bytes.TrimSpace(line)) == 0
			}
		}
		ed.tails[file] = end
	}
	if !end.blank {
		text = "\n" + text
	}
	end.blank = false
	return report.Edit{File: file, Line: end.line, Text: text + "\n"}
}

func (ed *editor) appendJSON(b *Block, file string) {
	if !ed.repo.Exists(file) {
		b.Place, ed.fresh[file] = report.Place{File: file, Line: 1}, append(ed.fresh[file], b)
		return
	}
	f := ed.repo.File(file)
	at := firstListed(f).OpenBraceRange.Start
	text := b.json("", "") + ", "
	if indent := f.Source[lineStart(f.Source, at.Byte):at.Byte]; len(bytes.TrimSpace(indent)) == 0 {
		text = b.json("\n"+string(indent), "  ") + ",\n" + string(indent)
	}
	b.Place = report.Place{File: file, Line: at.Line}
	ed.splices[f] = append(ed.splices[f], splice{at.Byte, at.Byte, text, b.madeBy})
}

// json returns b as a JSON object whose lines, but the first, begin with newline.
func (b *Block) json(newline, indent string) string {
	member := newline + indent
	return "{" + member + `"from": ` + jsonString(b.From.String()) + "," + cmp.Or(member, " ") + `"to": ` +
		jsonString(b.To.String()) + newline + "}"
}

func jsonString(s string) string {
	var b strings.Builder
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(s) // a string always encodes
	return strings.TrimSuffix(b.String(), "\n")
}

// correct rewrites only the addresses of a block, so that its comments stay.
func (ed *editor) correct(b *Block) {
	old := b.Corrects
	b.Place = config.Place(old.DefRange)
	if b.To != old.To {
		b.Place = config.Place(old.RangeOf("to"))
		ed.setAddress(old.Block, "to", b.To.String(), b.madeBy)
	}
	if b.From != old.From {
		b.Place = config.Place(old.RangeOf("from"))
		ed.setAddress(old.Block, "from", b.From.String(), b.madeBy)
	}
}

func (ed *editor) setAddress(b *config.Block, name, address string, made func(report.Edit)) {
	attr, f := b.Attr(name), b.File
	start, end := attr.Expr.Range().Start.Byte, attr.SrcRange.End.Byte
	if f.JSON {
		// The expression's range is that of the text within the string.
		value := bytes.TrimLeft(f.Source[attr.NameRange.End.Byte:end], ": \t\r\n")
		start, address = end-len(value), jsonString(address)
	}
	ed.splices[f] = append(ed.splices[f], splice{start, end, address, made})
}

func lineStart(src []byte, offset int) int { return bytes.LastIndexByte(src[:offset], '\n') + 1 }

// lineEnd returns the offset just past the line that holds offset.
func lineEnd(src []byte, offset int) int {
	if i := bytes.IndexByte(src[offset:], '\n'); i >= 0 {
		return offset + i + 1
	}
	return len(src)
}

// finish returns every edit, in order.
func (ed *editor) finish() []report.Edit {
	for f, splices := range ed.splices {
		ed.edits = append(ed.edits, mergeSplices(f, splices)...)
	}
	for _, file := range slices.Sorted(maps.Keys(ed.fresh)) {
		objects := make([]string, len(ed.fresh[file]))
		for i, b := range ed.fresh[file] {
			objects[i] = b.json("\n    ", "  ")
		}
		text := "{\n  \"moved\": [\n    " + strings.Join(objects, ",\n    ") + "\n  ]\n}\n"
		edit := report.Edit{File: file, Line: 1, Text: text}
		for _, b := range ed.fresh[file] {
			b.madeBy(edit)
		}
		ed.edits = append(ed.edits, edit)
	}
	slices.SortStableFunc(ed.edits, patch.Compare)
	return ed.edits
}

// mergeSplices widens splices to whole lines. Those that share a line become
// one edit.
func mergeSplices(f *config.File, splices []splice) []report.Edit {
	slices.SortStableFunc(splices, func(a, b splice) int {
		return cmp.Or(cmp.Compare(a.start, b.start), cmp.Compare(a.end, b.end))
	})
	src := f.Source
	var edits []report.Edit
	for line, counted := 1, 0; len(splices) > 0; {
		start := lineStart(src, splices[0].start)
		line, counted = line+bytes.Count(src[counted:start], []byte("\n")), start

		var text []byte
		n, copied, end := 0, start, start
		for ; n < len(splices) && (n == 0 || splices[n].start < end); n++ {
			s := splices[n]
			text = append(append(text, src[copied:max(copied, s.start)]...), s.text...)
			copied = max(copied, s.end)
			if wholeLines := s.end > s.start && src[s.end-1] == '\n'; wholeLines {
				end = max(end, s.end)
			} else if s.end >= end {
				end = lineEnd(src, s.end)
			}
		}
		text = bytes.ReplaceAll(append(text, src[copied:end]...), []byte("\r\n"), []byte("\n"))
		if len(text) > 0 && !bytes.HasSuffix(text, []byte("\n")) {
			text = append(text, '\n')
		}
		lines := bytes.Count(src[start:end-1], []byte("\n")) + 1
		edit := report.Edit{File: f.Path, Line: line, Remove: lines, Text: string(text)}
		for _, s := range splices[:n] {
			s.made(edit)
		}
		edits, splices = append(edits, edit), splices[n:]
	}
	return edits
}
