package githubtest

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"
)

// maxPatch is the size above which a file is listed without its patch.
// GitHub does not document its own.
const maxPatch = 256 << 10

type fileDiff struct {
	path, previous, status, sha string
	patch                       string // hunks without file headers; empty when binary or too big
	additions, deletions        int
}

// diff compares two commits. Only an unchanged file counts as renamed.
func (o *objects) diff(from, to *commit) []fileDiff {
	paths := changedPaths(from.files, to.files)
	gone := map[string]string{} // by blob
	for _, path := range paths {
		if _, kept := to.files[path]; !kept {
			gone[from.files[path].sha] = path
		}
	}
	renamed := map[string]bool{}
	var diffs []fileDiff
	for _, path := range paths {
		before, after := from.files[path].sha, to.files[path].sha
		d := fileDiff{path: path, status: "modified", sha: cmp.Or(after, before)}
		switch {
		case before == "" && gone[after] != "":
			d.status, d.previous, before = "renamed", gone[after], after
			renamed[d.previous] = true
			delete(gone, after)
		case before == "":
			d.status = "added"
		case after == "":
			d.status = "removed"
		}
		d.compare(o.blobs[before], o.blobs[after])
		diffs = append(diffs, d)
	}
	return slices.DeleteFunc(diffs, func(d fileDiff) bool { return renamed[d.path] })
}

func (d *fileDiff) compare(before, after string) {
	if strings.Contains(before, "\x00") || strings.Contains(after, "\x00") {
		return
	}
	_, patch, _ := strings.Cut(udiff.Unified("a", "b", before, after), "+++ b\n")
	d.additions, d.deletions = strings.Count(patch, "\n+"), strings.Count(patch, "\n-")
	if len(patch) <= maxPatch {
		d.patch = strings.TrimSuffix(patch, "\n")
	}
}

// hunk returns which hunk, from 1, shows a line on the LEFT or RIGHT side, or 0.
func (d fileDiff) hunk(side string, line int) int {
	n := 0
	for text := range strings.Lines(d.patch) {
		if !strings.HasPrefix(text, "@@ ") {
			continue
		}
		n++
		start, count := 0, 1
		span := strings.Fields(text)[map[string]int{"LEFT": 1, "RIGHT": 2}[side]]
		_, _ = fmt.Sscanf(span[1:], "%d,%d", &start, &count) // a count of 1 is left out
		if start <= line && line < start+count {
			return n
		}
	}
	return 0
}

func (r *Repo) wireDiff(d fileDiff) object {
	o := object{
		"filename": d.path, "status": d.status, "sha": d.sha,
		"additions": d.additions, "deletions": d.deletions, "changes": d.additions + d.deletions,
	}.urls(r.url(), "blob raw contents")
	if d.patch != "" {
		o["patch"] = d.patch
	}
	if d.previous != "" {
		o["previous_filename"] = d.previous
	}
	return o
}
