package moves

import (
	"bytes"
	"slices"

	"github.com/hashicorp/hcl/v2"

	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/config"
)

// delete removes blocks, each with the blank line or comma that set it apart.
func (ed *editor) delete(blocks []*config.Moved, made func(*config.Moved, report.Edit)) {
	plain := make([]*config.Block, len(blocks))
	for i, b := range blocks {
		plain[i] = b.Block
	}
	d := newDeletion(plain)
	for _, b := range blocks {
		s := d.extent(b.Block, b.Range.Start.Byte)
		s.made = func(edit report.Edit) { made(b, edit) }
		ed.splices[b.File] = append(ed.splices[b.File], s)
	}
}

// deleteWithComments also takes the comments that lead up to each block, but
// for those that open its file: they may be a licence.
func (ed *editor) deleteWithComments(blocks []*config.Block) {
	d := newDeletion(blocks)
	for _, b := range blocks {
		start := b.Range.Start.Byte
		if !b.File.JSON && b.FirstLine() > 1 {
			for range b.Range.Start.Line - b.FirstLine() {
				start = lineStart(b.File.Source, lineStart(b.File.Source, start)-1)
			}
		}
		s := d.extent(b, start)
		s.made = func(report.Edit) {}
		ed.splices[b.File] = append(ed.splices[b.File], s)
	}
}

// A deletion knows the neighbours of the blocks that go, by the range of each one's body.
type deletion struct {
	leading  map[hcl.Range]bool // nothing that stays precedes it in its file
	followed map[hcl.Range]bool // an element that stays follows it in its JSON array
}

func newDeletion(blocks []*config.Block) deletion {
	going, files := map[hcl.Range]bool{}, map[*config.File]bool{}
	for _, b := range blocks {
		going[b.Body.SrcRange], files[b.File] = true, true
	}
	d := deletion{map[hcl.Range]bool{}, map[hcl.Range]bool{}}
	for f := range files {
		all := f.Body.Blocks
		for i := 0; i < len(all) && going[all[i].Body.SrcRange] && all[0].TypeRange.Start.Line == 1; i++ {
			d.leading[all[i].Body.SrcRange] = true
		}
		for i, b := range slices.Backward(all[:len(all)-1]) {
			own, next := b.Body.SrcRange, all[i+1].Body.SrcRange
			if own.End.Byte <= next.Start.Byte &&
				string(bytes.TrimSpace(f.Source[own.End.Byte:next.Start.Byte])) == "," {
				d.followed[own] = !going[next] || d.followed[next]
			}
		}
	}
	return d
}

// extent returns what goes with a block, which in native syntax begins at start.
func (d deletion) extent(b *config.Block, start int) splice {
	if b.File.JSON {
		return d.jsonExtent(b)
	}
	src, end := b.File.Source, b.Range.End.Byte
	blank := func(start, end int) bool { return len(bytes.TrimSpace(src[start:end])) == 0 }
	first, last := lineStart(src, start), lineEnd(src, end)
	if !blank(first, start) || !blank(end, last) {
		return splice{start: start, end: end} // a comment shares its line
	}
	// A block takes the blank line above it. At the top of a file it takes the one below too.
	if below := lineEnd(src, last); d.leading[b.Body.SrcRange] && blank(last, below) {
		last = below
	}
	if above := lineStart(src, max(first-1, 0)); first > 0 && blank(above, first) {
		first = above
	}
	return splice{start: first, end: last}
}

// jsonExtent takes the comma after an element if one that stays follows it,
// and otherwise the comma before.
func (d deletion) jsonExtent(b *config.Block) splice {
	src, s := b.File.Source, splice{start: b.Body.SrcRange.Start.Byte, end: b.Body.SrcRange.End.Byte}
	switch before := bytes.TrimRight(src[:s.start], " \t\r\n"); {
	case bytes.HasSuffix(before, []byte(":")):
		s.text = "[]" // it was the property's only value
	case d.followed[b.Body.SrcRange]:
		s.end = len(src) - len(bytes.TrimLeft(src[s.end:], ", \t\r\n"))
	default:
		s.start = len(bytes.TrimSuffix(before, []byte(",")))
	}
	return s
}
