package github

import (
	"context"
	"errors"
	"path"
	"slices"
	"strings"

	gh "github.com/google/go-github/v62/github"
)

const (
	maxTreeFiles = 1_000_000
	maxTreeCalls = 500
	fileOverhead = 96 // bytes of a File besides its path

	modeFile    = "100644"
	modeSymlink = "120000"
)

// A Tree lists a commit's files. It is shared, and must not be changed.
type Tree struct {
	Commit string
	Files  []File // by path
	// Submodules holds the commit that each one is pinned to, by path.
	Submodules map[string]string
}

// A File is one entry of a [Tree].
type File struct {
	Path string
	SHA  string
	Size int64
	Mode string
}

// Symlink reports whether the file's content is the path of another.
func (f File) Symlink() bool { return f.Mode == modeSymlink }

// File finds a file by its path.
func (t *Tree) File(name string) (File, bool) {
	i, ok := slices.BinarySearchFunc(t.Files, name, func(f File, name string) int {
		return strings.Compare(f.Path, name)
	})
	if !ok {
		return File{}, false
	}
	return t.Files[i], true
}

// An objectKey holds the repository, so that the cache can never answer for
// one tenant with another's content.
type objectKey struct {
	repo RepoID
	sha  string
}

// Tree lists the files of a commit, given by its SHA. A fork's commits are
// read this way too, since the token does not reach the fork.
func (r *Repo) Tree(ctx context.Context, commit string) (*Tree, error) {
	key := objectKey{r.RepoID, commit}
	if t, ok := r.app.trees.Get(key); ok {
		return t, nil
	}
	w := treeWalk{repo: r, submodules: map[string]string{}}
	err := w.walk(ctx, "", commit)
	if errors.Is(err, ErrNotFound) && w.calls == 1 {
		// The call is documented for a tree's SHA, though GitHub takes a commit's too.
		if c, commitErr := r.Commit(ctx, commit); c.tree != "" {
			err = w.walk(ctx, "", c.tree)
		} else if ignore(commitErr, ErrNotFound) != nil {
			err = commitErr
		}
	}
	if err != nil {
		return nil, err
	}
	slices.SortFunc(w.files, func(a, b File) int { return strings.Compare(a.Path, b.Path) })
	t, size := &Tree{Commit: commit, Files: w.files, Submodules: w.submodules}, 0
	for _, f := range w.files {
		size += fileOverhead + len(f.Path)
	}
	r.app.trees.Add(key, t, size)
	return t, nil
}

type treeWalk struct {
	repo       *Repo
	files      []File
	submodules map[string]string
	calls      int
}

// walk lists a tree in one call, or folder by folder where GitHub cuts the list short.
func (w *treeWalk) walk(ctx context.Context, dir, sha string) error {
	tree, err := w.get(ctx, sha, true)
	cut := tree.GetTruncated()
	if cut {
		tree, err = w.get(ctx, sha, false)
	}
	if err != nil {
		return err
	}
	if tree.GetTruncated() || len(w.files) > maxTreeFiles {
		return &Error{Op: "get tree", Kind: ErrTooLarge, Detail: "the repository has too many files"}
	}
	for _, e := range tree.Entries {
		name := path.Join(dir, e.GetPath())
		switch {
		case e.GetType() == "blob":
			w.files = append(w.files, File{Path: name, SHA: e.GetSHA(), Size: int64(e.GetSize()), Mode: e.GetMode()})
		case e.GetType() == "commit":
			w.submodules[name] = e.GetSHA()
		case e.GetType() == "tree" && cut:
			if err := w.walk(ctx, name, e.GetSHA()); err != nil {
				return err
			}
		}
	}
	return nil
}

func (w *treeWalk) get(ctx context.Context, sha string, recursive bool) (*gh.Tree, error) {
	if w.calls++; w.calls > maxTreeCalls {
		return nil, &Error{Op: "get tree", Kind: ErrTooLarge, Detail: "the repository has too many folders"}
	}
	return retry(ctx, w.repo, "get tree", func(ctx context.Context, c *gh.Client) (*gh.Tree, *gh.Response, error) {
		return c.Git.GetTree(ctx, w.repo.Owner, w.repo.Name, sha, recursive)
	})
}
