package source

import (
	"context"
	"io/fs"
	"strings"
)

// Unsparse returns the files of a checkout together with those that a sparse checkout leaves out, which it reads from
// git's index. Beside a commit, those would otherwise look deleted.
func (g *Git) Unsparse(ctx context.Context, checkout *Folder) (fs.FS, error) {
	if sparse, _ := runGit(ctx, g.dir, "config", "--bool", "core.sparseCheckout"); string(sparse) != "true\n" {
		return checkout, nil
	}
	index, err := runGit(ctx, g.dir, "ls-files", "--stage", "-t", "-z")
	if err != nil {
		return nil, err
	}
	tree := new(Tree)
	for _, entry := range fields(index) {
		head, name, _ := strings.Cut(entry, "\t")
		meta := strings.Fields(head) // status, mode, object, stage
		if len(meta) == 4 && meta[0] == "S" && meta[1] != submoduleMode {
			g.addBlob(tree, name, meta[1], meta[2])
		}
	}
	return tree, fs.WalkDir(checkout, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || entry.IsDir():
		case entry.Type() == fs.ModeSymlink:
			tree.AddLink(name, func() ([]byte, error) {
				target, err := checkout.ReadLink(name)
				return []byte(target), err
			})
		default:
			tree.AddLazy(name, unknownSize, func() ([]byte, error) { return fs.ReadFile(checkout, name) })
		}
		return err
	})
}

const submoduleMode = "160000"
