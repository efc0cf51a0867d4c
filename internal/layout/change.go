package layout

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/planward/planward/internal/pipeline"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/settings"
	"github.com/planward/planward/internal/terraform/config"
)

// A Change is the files of a pull request or a merge group.
type Change struct {
	Head *config.Repo
	Base *config.Repo // where the head left the base branch
	Tip  *config.Repo // that branch now; nil if the change is up to date
	// Files are added, edited or deleted. A renamed file stands under both
	// names, and a submodule under its folder's.
	Files    []string
	Settings settings.Settings // of the base branch, so that a change cannot excuse itself
	// States are workspaces to plan beyond those that the repository names.
	States []report.StateID
	Branch string // the base branch's name; empty if it is not known
}

// Layout returns the layout that CI sees. GitHub runs the workflows of the
// test merge, so one that the change does not edit is the base branch's.
func (c Change) Layout() *Layout {
	switch {
	case c.Head == nil:
		return learn(c, &pipeline.Set{})
	case c.Tip == nil:
		return learn(c, pipeline.Of(c.Head))
	}
	return learn(c, pipeline.Read(testMerge{c.Head.FS, c.Tip.FS, slices.Sorted(slices.Values(c.Files))}))
}

// A testMerge has the changed files from the head, and all others from the base branch.
type testMerge struct {
	head, tip fs.FS
	changed   []string // sorted
}

func (m testMerge) isChanged(name string) bool {
	_, changed := slices.BinarySearch(m.changed, name)
	return changed
}

func (m testMerge) Open(name string) (fs.File, error) {
	if m.isChanged(name) {
		return m.head.Open(name)
	}
	return m.tip.Open(name)
}

func (m testMerge) ReadDir(dir string) ([]fs.DirEntry, error) {
	var all []fs.DirEntry
	for i, side := range []fs.FS{m.head, m.tip} {
		entries, err := fs.ReadDir(side, dir)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
		all = append(all, slices.DeleteFunc(entries, func(e fs.DirEntry) bool {
			return m.isChanged(path.Join(dir, e.Name())) != (i == 0)
		})...)
	}
	slices.SortFunc(all, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
	return all, nil
}
