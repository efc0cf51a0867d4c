package source

import (
	"bytes"
	"context"
	"io/fs"
	"strings"
)

// isSparse reports whether dir lies in a checkout that has only a part of its files on disk.
func isSparse(ctx context.Context, dir string) bool {
	out, _ := runGit(ctx, dir, "config", "--bool", "core.sparseCheckout") // it fails if that is not set
	return string(bytes.TrimSpace(out)) == "true"
}

// completed returns the files of a sparse checkout, with those that it leaves out as git's index has them.
func (g *Git) completed(ctx context.Context, disk fs.FS) (*Tree, error) {
	out, err := runGit(ctx, g.dir, "ls-files", "--stage", "-t", "-z")
	if err != nil {
		return nil, err
	}
	tree := new(Tree)
	for _, entry := range fields(out) {
		head, name, _ := strings.Cut(entry, "\t")
		if meta := strings.Fields(head); len(meta) == 4 && meta[0] == "S" { // status, mode, object, stage
			g.addEntry(tree, name, meta[1], meta[2])
		}
	}
	return tree, fs.WalkDir(disk, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && entry.Name() == ".git":
			return fs.SkipDir
		case entry.Type() == fs.ModeSymlink:
			tree.AddLink(name, func() ([]byte, error) {
				target, err := fs.ReadLink(disk, name)
				return []byte(target), err
			})
		case entry.Type().IsRegular():
			info, err := entry.Info()
			if err != nil {
				return err
			}
			tree.AddLazy(name, info.Size(), func() ([]byte, error) { return fs.ReadFile(disk, name) })
		}
		return nil
	})
}
