// Package patch applies a report's edits to files, and prints the difference.
//
// Every byte outside the edited lines is kept, and new lines take the style of
// the file: its byte order mark, its line ending, its lack of a final newline.
// A new file takes the line ending of its neighbours.
// Edits name whole lines, which is coarse but is what an inline suggestion can
// express. The package writes nothing: the caller decides where results go.
package patch

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/planward/planward/internal/report"
)

// A File is one file before and after its edits.
type File struct {
	Path          string
	Before, After []byte
	New           bool // the file did not exist
	Deleted       bool // the caller wants it gone, since the edits left it blank
}

// Files applies edits to the files of fsys that they name. It returns those
// that change, sorted by path, or nothing if any edit fails. A nil fsys holds
// no files.
func Files(fsys fs.FS, edits []report.Edit) ([]File, error) {
	byPath := map[string][]report.Edit{}
	for _, e := range edits {
		byPath[e.File] = append(byPath[e.File], e)
	}
	var files []File
	for _, name := range slices.Sorted(maps.Keys(byPath)) {
		if !fs.ValidPath(name) {
			return nil, fmt.Errorf("cannot edit %q: the path is not within the repository", name)
		}
		f, err := File{Path: name}, fs.ErrNotExist
		if fsys != nil {
			f.Before, err = fs.ReadFile(fsys, name)
		}
		if f.New = errors.Is(err, fs.ErrNotExist); err == nil || f.New {
			f.After, err = Apply(f.Before, byPath[name])
		}
		if len(f.Before) == 0 && fsys != nil {
			f.After = bytes.ReplaceAll(f.After, []byte("\n"), []byte(lineEndingBeside(fsys, name)))
		}
		if err != nil {
			return nil, fmt.Errorf("cannot edit %s: %w", name, err)
		}
		if !bytes.Equal(f.Before, f.After) {
			files = append(files, f)
		}
	}
	return files, nil
}

// Diff returns the change to f as a unified diff that "git apply" accepts.
func (f File) Diff() string {
	from := "a/" + f.Path
	if f.New {
		from = "/dev/null"
	}
	if f.Deleted {
		return udiff.Unified(from, "/dev/null", string(f.Before), "")
	}
	return udiff.Unified(from, "b/"+f.Path, string(f.Before), string(f.After))
}

var (
	byteOrderMark = []byte("\ufeff")

	errUTF16 = errors.New("the file is not UTF-8; save it as UTF-8 and run again")
)

// Apply returns data with the edits made. All line numbers refer to data as
// given. Insertions at one line keep their order and go before a replacement
// of that line.
func Apply(data []byte, edits []report.Edit) ([]byte, error) {
	if bytes.IndexByte(data, 0) >= 0 {
		return nil, errUTF16
	}
	body := bytes.TrimPrefix(data, byteOrderMark)
	out := bytes.NewBuffer(slices.Clone(data[:len(data)-len(body)]))
	ending := lineEnding(body)
	unterminated := len(body) > 0 && body[len(body)-1] != '\n'
	if unterminated {
		body = slices.Concat(body, []byte(ending))
	}
	lines := slices.Collect(bytes.Lines(body))

	next := 1 // the first line not yet copied or replaced
	for _, e := range slices.SortedStableFunc(slices.Values(edits), Compare) {
		switch {
		case e.Line < 1 || e.Remove < 0 || e.Remove > len(lines)+1-e.Line:
			return nil, fmt.Errorf("line %d is outside the file, which has changed since the review; review it again",
				e.Line)
		case e.Line < next:
			return nil, fmt.Errorf("two edits change line %d; make one, then review again", e.Line)
		}
		out.Write(bytes.Join(lines[next-1:e.Line-1], nil))
		ending := ending
		if e.Remove > 0 {
			ending = lineEnding(lines[e.Line-1]) // in a file that mixes them
		}
		for line := range strings.Lines(e.Text) {
			out.WriteString(strings.TrimRight(line, "\r\n"))
			out.WriteString(ending)
		}
		next = e.Line + e.Remove
	}
	out.Write(bytes.Join(lines[next-1:], nil))
	if result, ok := bytes.CutSuffix(out.Bytes(), []byte("\n")); ok && unterminated {
		return bytes.TrimSuffix(result, []byte("\r")), nil
	}
	return out.Bytes(), nil
}

// Compare orders edits as [Apply] makes them: by file and line, with
// insertions before a replacement.
func Compare(a, b report.Edit) int {
	return cmp.Or(strings.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Remove, b.Remove))
}

// lineEndingBeside returns the ending of the files of the same kind in a new file's folder, or else in the nearest
// folder above that has any.
func lineEndingBeside(fsys fs.FS, file string) string {
	var text []byte
	for dir := file; len(text) == 0 && dir != "."; {
		dir = path.Dir(dir)
		entries, _ := fs.ReadDir(fsys, dir) // the folder may be new too
		for _, entry := range entries {
			if path.Ext(entry.Name()) == path.Ext(file) {
				data, _ := fs.ReadFile(fsys, path.Join(dir, entry.Name())) // one that cannot be read has no say
				text = append(text, data...)
			}
		}
	}
	return lineEnding(text)
}

// lineEnding returns the ending that most of text's lines have.
func lineEnding(text []byte) string {
	if 2*bytes.Count(text, []byte("\r\n")) > bytes.Count(text, []byte("\n")) {
		return "\r\n"
	}
	return "\n"
}
