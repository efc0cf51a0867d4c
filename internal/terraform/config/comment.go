package config

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// Comment returns the comments that lead up to a top-level block, with their marks.
func (b *Block) Comment() string {
	if b == nil || b.File == nil || b.File.JSON || b.Range.Start.Byte >= len(b.File.Source) {
		return ""
	}
	above := b.File.Source[:b.Range.Start.Byte]
	start := bytes.LastIndexByte(above, '\n') + 1
	for range b.Range.Start.Line - b.FirstLine() {
		start = bytes.LastIndexByte(above[:max(0, start-1)], '\n') + 1
	}
	return string(bytes.TrimSpace(above[start:]))
}

// FirstLine returns the first line of the comments that lead up to a top-level
// block, or else of the block itself.
func (b *Block) FirstLine() int {
	blocks := b.File.Body.Blocks
	i, _ := slices.BinarySearchFunc(blocks, b.Range.Start.Byte, func(other *hclsyntax.Block, start int) int {
		return cmp.Compare(other.TypeRange.Start.Byte, start)
	})
	start, line := 0, 1
	if i > 0 {
		end := blocks[i-1].CloseBraceRange.End
		start, line = end.Byte, end.Line
	}
	// Only comments and blank lines lie between two blocks.
	above, inComment, shared := line, false, i > 0
	for text := range bytes.Lines(b.File.Source[min(start, b.Range.Start.Byte):b.Range.Start.Byte]) {
		if !bytes.HasSuffix(text, []byte("\n")) {
			break
		}
		blank := !inComment && len(bytes.TrimSpace(text)) == 0
		inComment = endsInComment(string(text), inComment)
		if line++; (blank || shared) && !inComment {
			above, shared = line, false
		}
	}
	return above
}

// endsInComment reports whether a line of comments leaves a /* open.
func endsInComment(line string, open bool) bool {
	for {
		var found bool
		if open {
			if _, line, found = strings.Cut(line, "*/"); !found {
				return true
			}
		}
		if line, open = strings.CutPrefix(strings.TrimSpace(line), "/*"); !open {
			return false
		}
	}
}
