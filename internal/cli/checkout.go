package cli

import (
	"cmp"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"

	"github.com/planward/planward/internal/artifact"
	"github.com/planward/planward/internal/source"
)

// headFlag is the flag of the commands that work on one checkout.
type headFlag struct {
	Head string `placeholder:"DIR" help:"The repository's top (default: that of the git checkout, else the current folder)."`
}

// A location is the repository that a command works on, and where in it the command was run.
type location struct {
	top    string // on disk
	within string // the current folder, from the top; "." if --head was given
}

// locate returns the folder that --head names or, without it, the top of the
// git checkout that holds the current folder.
func (s *session) locate(head string) location {
	if head == "" {
		if top, within, ok := source.GitTop(s.ctx, "."); ok {
			return location{top, within}
		}
	}
	return location{cmp.Or(head, "."), "."}
}

func (l location) open(s *session) (*source.Folder, error) {
	folder, err := source.OpenFolder(s.ctx, l.top)
	if err != nil {
		return nil, fmt.Errorf("--head: %w", err)
	}
	return folder, nil
}

// onDisk returns where a path of the repository is.
func (l location) onDisk(name string) string { return filepath.Join(l.top, filepath.FromSlash(name)) }

// folder returns a folder that the user named as a path from the repository's
// top. A relative one counts from the current folder if it exists there.
func (l location) folder(dir string) (string, error) {
	relative := filepath.ToSlash(dir)
	if filepath.IsAbs(dir) {
		if fromTop, err := filepath.Rel(artifact.RealPath(l.top), artifact.RealPath(dir)); err == nil {
			relative = filepath.ToSlash(fromTop)
		}
	} else if here := path.Join(l.within, relative); exists(l.onDisk(here)) {
		relative = here
	}
	if relative = path.Clean(relative); !fs.ValidPath(relative) {
		return "", fmt.Errorf("the root %s is outside %s; give the repository's top with --head, and the root from "+
			"there", dir, l.top)
	}
	return relative, nil
}
