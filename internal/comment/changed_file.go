package comment

import (
	"bytes"
	"encoding/json"
	"io/fs"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"go.yaml.in/yaml/v4"

	"github.com/planward/planward/internal/patch"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/textfile"
)

// A changedFile is a changed file that suggestions can be made on.
type changedFile struct {
	path  string
	data  []byte
	lines [][]byte
	diff  hunkLines
	taken map[int]bool // lines that an earlier suggestion replaces
}

// newChangedFile returns nil for a file that can take no suggestion. The diff of a
// symbolic link shows where it points, not the lines that were analysed.
func newChangedFile(head fs.FS, path, hunks string) *changedFile {
	if head == nil || hunks == "" {
		return nil
	}
	if info, err := fs.Lstat(head, path); err != nil || !info.Mode().IsRegular() {
		return nil
	}
	data, err := fs.ReadFile(head, path)
	if err != nil || !utf8.Valid(data) {
		return nil
	}
	return &changedFile{path, data, slices.Collect(bytes.Lines(data)), parseHunks(hunks), map[int]bool{}}
}

// suggest returns the lines to replace, and their new text, that make the edits.
func (t *changedFile) suggest(edits []report.Edit) (first, last int, text string, ok bool) {
	if first, last, text, ok = t.suggestInPlace(edits); ok {
		return first, last, text, true
	}
	for _, elsewhere := range t.otherPlaces(edits) {
		if first, last, text, ok = t.suggestInPlace([]report.Edit{elsewhere}); ok {
			break
		}
	}
	return first, last, text, ok
}

// suggestInPlace makes the edits where they are. A suggestion must replace a line, so
// an insertion takes in the line before it, or else the line after.
func (t *changedFile) suggestInPlace(edits []report.Edit) (first, last int, text string, ok bool) {
	first, last = edits[0].Line, 0
	for _, e := range edits {
		first, last = min(first, e.Line), max(last, e.Line+e.Remove-1)
	}
	switch {
	case first <= last:
	case t.canReplace(last, last):
		first = last
	default:
		last = first
	}
	if !t.canReplace(first, last) {
		return 0, 0, "", false
	}
	if whole, err := patch.Apply(t.data, edits); err != nil || !parses(t.path, whole) {
		return 0, 0, "", false
	}
	local := slices.Clone(edits)
	for i := range local {
		local[i].Line -= first - 1
	}
	replacement, err := patch.Apply(bytes.Join(t.lines[first-1:last], nil), local)
	if text = strings.ReplaceAll(string(replacement), "\r\n", "\n"); err != nil || strings.Contains(text, "\r") {
		return 0, 0, "", false
	}
	for line := first; line <= last; line++ {
		t.taken[line] = true
	}
	return first, last, text, true
}

func (t *changedFile) canReplace(first, last int) bool {
	if !t.diff.takes(first, last) || last > len(t.lines) {
		return false
	}
	for line := first; line <= last; line++ {
		if t.taken[line] {
			return false
		}
	}
	return true
}

// otherPlaces offers new refactoring blocks at each gap between the file's own,
// nearest first. They mean the same anywhere at top level, and their usual
// place, after a long resource, is seldom in the diff of its renamed header.
func (t *changedFile) otherPlaces(edits []report.Edit) []report.Edit {
	var blocks []string
	for _, e := range edits {
		body := parseHCL([]byte(e.Text))
		if e.Remove > 0 || body == nil || len(body.Attributes) > 0 || len(body.Blocks) == 0 ||
			slices.ContainsFunc(body.Blocks, isNotRefactoring) {
			return nil
		}
		blocks = append(blocks, strings.Trim(e.Text, "\n")+"\n")
	}
	body := parseHCL(t.data)
	if body == nil || languageOf(t.path) != "hcl" {
		return nil
	}
	var (
		places   []report.Edit
		text     = strings.Join(blocks, "\n")
		previous = 0 // the last line of the block before
	)
	for _, block := range body.Blocks {
		start := block.Range().Start.Line
		// A comment stays with the block that it describes.
		for start-1 > previous && isLineComment(t.lines[start-2]) {
			start--
		}
		previous = block.Range().End.Line
		places = append(places, report.Edit{File: t.path, Line: start, Text: text + "\n"})
		if bytes.HasSuffix(bytes.TrimSpace(t.lines[previous-1]), []byte("}")) {
			places = append(places, report.Edit{File: t.path, Line: previous + 1, Text: "\n" + text})
		}
	}
	// Only a place right at a block's edge is sure to be outside every comment.
	places = slices.DeleteFunc(places, func(e report.Edit) bool {
		return !t.canReplace(e.Line, e.Line) && !t.canReplace(e.Line-1, e.Line-1) ||
			bytes.Contains(t.lines[min(e.Line, len(t.lines))-1], []byte("*/"))
	})
	distance := func(e report.Edit) int { return max(e.Line-edits[0].Line, edits[0].Line-e.Line) }
	slices.SortStableFunc(places, func(a, b report.Edit) int { return distance(a) - distance(b) })
	return places
}

func isNotRefactoring(b *hclsyntax.Block) bool {
	return b.Type != "moved" && b.Type != "removed" && b.Type != "import"
}

func isLineComment(line []byte) bool {
	line = bytes.TrimSpace(textfile.Decode(line))
	return (bytes.HasPrefix(line, []byte("#")) || bytes.HasPrefix(line, []byte("//"))) &&
		!bytes.Contains(line, []byte("*/"))
}

func parseHCL(data []byte) *hclsyntax.Body {
	if file := config.ParseFile("suggestion.tf", data); len(file.Problems) == 0 {
		return file.Body
	}
	return nil
}

func parses(path string, data []byte) bool {
	switch data = textfile.Decode(data); languageOf(path) {
	case "hcl":
		return parseHCL(data) != nil
	case "json":
		return json.Valid(data)
	case "yaml":
		return yaml.Unmarshal(data, new(yaml.Node)) == nil
	}
	return true
}
