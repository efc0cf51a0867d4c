package source

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
)

// Git reads commits of the repository that holds a folder. Paths are relative
// to that folder, which need not be the repository's top.
type Git struct {
	dir string

	mu      sync.Mutex // one request at a time goes through the pipe
	batch   *exec.Cmd
	request io.WriteCloser
	reply   *bufio.Reader
}

// OpenGit starts reading the repository that holds dir. The caller closes it,
// after the last use of any tree that it gave.
func OpenGit(ctx context.Context, dir string) (*Git, error) {
	if _, err := runGit(ctx, dir, "rev-parse", "--git-dir"); err != nil {
		return nil, fmt.Errorf("%s is not a git checkout: %w", dir, err)
	}
	g := &Git{dir: dir, batch: exec.CommandContext(ctx, "git", "-C", dir, "cat-file", "--batch")}
	request, err := g.batch.StdinPipe()
	if err != nil {
		return nil, err
	}
	reply, err := g.batch.StdoutPipe()
	if err != nil {
		return nil, err
	}
	g.request, g.reply = request, bufio.NewReader(reply)
	return g, g.batch.Start()
}

// Close ends the git process.
func (g *Git) Close() error { return errors.Join(g.request.Close(), g.batch.Wait()) }

// Commit returns the commit that ref names.
func (g *Git) Commit(ctx context.Context, ref string) (string, error) {
	out, err := runGit(ctx, g.dir, "rev-parse", "--verify", "--quiet", "--end-of-options", ref+"^{commit}")
	if err != nil {
		return "", fmt.Errorf("git knows no commit %q: check the name, or fetch it (with actions/checkout, set "+
			"fetch-depth: 0)", ref)
	}
	return string(bytes.TrimSpace(out)), nil
}

// MergeBase returns the last commit that the checkout shares with commit.
// It reports false if there is none, as in a shallow clone.
func (g *Git) MergeBase(ctx context.Context, commit string) (string, bool) {
	return g.MergeBaseOf(ctx, commit, "HEAD")
}

// MergeBaseOf is [Git.MergeBase] for two commits.
func (g *Git) MergeBaseOf(ctx context.Context, a, b string) (string, bool) {
	out, err := runGit(ctx, g.dir, "merge-base", a, b)
	return string(bytes.TrimSpace(out)), err == nil
}

// ChangedBetween lists the files that differ between two commits.
func (g *Git) ChangedBetween(ctx context.Context, from, to string) ([]string, error) {
	out, err := runGit(ctx, g.dir, append(slices.Clone(diffNames), from, to, "--")...)
	return fields(out), err
}

// diffNames lists a renamed file under both names, and a submodule whatever the user's settings say.
var diffNames = []string{"diff", "--name-only", "--no-renames", "--relative", "--ignore-submodules=untracked", "-z"}

// Changed lists the files that differ between commit and the checkout,
// new files that git does not ignore among them.
func (g *Git) Changed(ctx context.Context, commit string) ([]string, error) {
	tracked, err := runGit(ctx, g.dir, append(slices.Clone(diffNames), commit, "--")...)
	if err != nil {
		return nil, err
	}
	added, err := runGit(ctx, g.dir, "ls-files", "--others", "--exclude-standard", "-z")
	if err != nil {
		return nil, err
	}
	return slices.Sorted(slices.Values(fields(append(tracked, added...)))), nil
}

// Tree returns the files of a commit. Each is read on first use. Even its
// size waits until then, or a partial clone would fetch every file.
func (g *Git) Tree(ctx context.Context, commit string) (*Tree, error) {
	out, err := runGit(ctx, g.dir, "ls-tree", "-r", "-z", commit)
	if err != nil {
		return nil, err
	}
	tree := new(Tree)
	for _, entry := range fields(out) {
		head, name, _ := strings.Cut(entry, "\t")
		if meta := strings.Fields(head); len(meta) == 3 { // mode, type, object
			g.addEntry(tree, name, meta[0], meta[2])
		}
	}
	return tree, nil
}

func (g *Git) addEntry(tree *Tree, name, mode, object string) {
	load := func() ([]byte, error) { return g.blob(object) }
	switch mode {
	case "160000": // a submodule
	case "120000":
		tree.AddLink(name, load)
	default:
		tree.AddLazy(name, unknownSize, load)
	}
}

func (g *Git) blob(object string) ([]byte, error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if _, err := fmt.Fprintln(g.request, object); err != nil {
		return nil, fmt.Errorf("git cat-file: %w", err)
	}
	header, err := g.reply.ReadString('\n')
	if err != nil {
		return nil, fmt.Errorf("git cat-file: %w", err)
	}
	var size int
	if _, err := fmt.Sscanf(header, object+" blob %d", &size); err != nil {
		return nil, fmt.Errorf("git cat-file: %s", strings.TrimSpace(header))
	}
	if size > MaxFileSize {
		_, err := g.reply.Discard(size + 1)
		return nil, errors.Join(ErrTooLarge, err)
	}
	data := make([]byte, size+1) // a newline follows the content
	if _, err := io.ReadFull(g.reply, data); err != nil {
		return nil, fmt.Errorf("git cat-file: %w", err)
	}
	return data[:size], nil
}

func runGit(ctx context.Context, dir string, args ...string) ([]byte, error) {
	out, err := exec.CommandContext(ctx, "git", append([]string{"-C", dir}, args...)...).Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return nil, fmt.Errorf("git %s: %s", args[0], bytes.TrimSpace(exit.Stderr))
	}
	return out, err
}

// fields splits what git prints with -z.
func fields(out []byte) []string {
	return strings.FieldsFunc(string(out), func(r rune) bool { return r == 0 })
}

// GitTop returns the top of the checkout that holds dir, as a path from dir,
// and dir as a path from that top. It reports false outside a checkout, and in
// a folder that git ignores, which is no part of one.
func GitTop(ctx context.Context, dir string) (top, within string, ok bool) {
	out, err := runGit(ctx, dir, "rev-parse", "--show-prefix")
	if err != nil {
		return "", "", false
	}
	if within = path.Clean(strings.TrimSuffix(string(out), "\n")); within == "." {
		return dir, within, true
	}
	if _, err := runGit(ctx, dir, "check-ignore", "--quiet", "."); err == nil {
		return "", "", false
	}
	return filepath.Join(dir, strings.Repeat("../", strings.Count(within, "/")+1)), within, true
}

// IsClean reports whether the checkout that holds dir has its commit's source:
// no tracked file is edited, and no file of Terraform's is new. Lock files do
// not count, since init writes them.
func IsClean(ctx context.Context, dir string) bool {
	out, err := runGit(ctx, dir, "--no-optional-locks", "status", "--porcelain", "--no-renames",
		"--untracked-files=all", "-z")
	return err == nil && !slices.ContainsFunc(fields(out), func(entry string) bool {
		name, untracked := strings.CutPrefix(entry, "?? ")
		return !strings.HasSuffix(name, ".terraform.lock.hcl") && (!untracked || Relevant(name))
	})
}
