package artifact

import (
	"cmp"
	"context"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/planward/planward/internal/source"
	"github.com/planward/planward/internal/terraform/plan"
)

// findOrigin collects what only the job that made a plan knows.
func findOrigin(
	ctx context.Context, p *plan.Plan, options PackOptions,
) (origin plan.Origin, sources downloads, err error) {
	if p.Packed() {
		origin = *p.Origin
	}
	if options.Root != "" {
		origin = plan.Origin{Root: rootInRepository(options.Root)}
		origin.Commit, origin.Base, origin.Head = plannedCommit(ctx, options.Root)
		origin.Clean = origin.Commit != "" && source.IsClean(ctx, options.Root)
		work := workingFolder(options.Root)
		selected, _ := os.ReadFile(filepath.Join(dataFolder(work), "environment")) // absent for the default
		origin.Workspace = cmp.Or(os.Getenv("TF_WORKSPACE"), strings.TrimSpace(string(selected)))
		if origin.Modules, sources, err = downloadedModules(work, p.Tool); err != nil {
			return plan.Origin{}, nil, err
		}
	}
	if origin.Workspace = cmp.Or(options.Workspace, origin.Workspace); origin.Workspace == "default" {
		origin.Workspace = ""
	}
	return origin, sources, nil
}

// rootInRepository names dir from the top of its checkout, or from the current
// folder if it is in none. It returns "" if that is no name either.
func rootInRepository(dir string) string {
	root, top := RealPath(dir), cmp.Or(gitTop(dir), RealPath(cmp.Or(os.Getenv("GITHUB_WORKSPACE"), ".")))
	relative, err := filepath.Rel(top, root)
	if err != nil || !filepath.IsLocal(relative) {
		return ""
	}
	unit, _, _ := strings.Cut("/"+filepath.ToSlash(relative), "/.terragrunt-cache/")
	return cmp.Or(strings.TrimPrefix(unit, "/"), ".")
}

// gitTop returns the top of the checkout that holds dir, or "".
func gitTop(dir string) string {
	for above := RealPath(dir); above != filepath.Dir(above); above = filepath.Dir(above) {
		if _, err := os.Lstat(filepath.Join(above, ".git")); err == nil {
			return above
		}
	}
	return ""
}

// RealPath returns a folder's absolute path, with its symbolic links resolved if it exists.
func RealPath(dir string) string {
	dir = absolute(dir)
	if resolved, err := filepath.EvalSymlinks(dir); err == nil {
		dir = resolved
	}
	return dir
}

// plannedCommit returns the commit that is checked out, and its parents if it
// is a pull request's test merge. Outside a checkout there is none to name.
func plannedCommit(ctx context.Context, dir string) (commit, base, head string) {
	// The commit's own text names its parents even in a shallow clone.
	git := exec.CommandContext(ctx, "git", "-C", dir, "cat-file", "--batch")
	git.Stdin = strings.NewReader("HEAD\n")
	out, _ := git.Output()
	headers, _, _ := strings.Cut(string(out), "\n\n")
	var parents []string
	for line := range strings.Lines(headers) {
		switch fields := strings.Fields(line); {
		case commit == "" && len(fields) == 3 && fields[1] == "commit":
			commit = fields[0]
		case strings.HasPrefix(line, "parent ") && len(fields) == 2:
			parents = append(parents, fields[1])
		}
	}
	ref := os.Getenv("GITHUB_REF")
	if len(parents) == 2 && commit == os.Getenv("GITHUB_SHA") && strings.HasPrefix(ref, "refs/pull/") &&
		strings.HasSuffix(ref, "/merge") {
		return commit, parents[0], parents[1]
	}
	return commit, "", ""
}

// workingFolder returns where the tool ran for a root: for a Terragrunt unit,
// its copy in the cache, if there is just one.
func workingFolder(root string) string {
	var found []string
	_ = filepath.WalkDir(filepath.Join(root, ".terragrunt-cache"), func(name string, entry fs.DirEntry, _ error) error {
		if entry != nil && entry.IsDir() && entry.Name() == ".terraform" {
			found = append(found, filepath.Dir(name))
			return fs.SkipDir
		}
		return nil
	})
	if len(found) == 1 {
		return found[0]
	}
	return root
}

func dataFolder(work string) string {
	return within(work, cmp.Or(os.Getenv("TF_DATA_DIR"), ".terraform"))
}

func within(dir, name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(dir, name)
}
