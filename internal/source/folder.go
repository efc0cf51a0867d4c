package source

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"sync"
)

// A Folder is a checkout on disk, as it would be committed: without git's own
// files, and without what a local init left behind.
type Folder struct {
	root *os.Root
	disk fs.FS
	// committed lists the cache folders that hold tracked files. It is nil
	// outside a git work tree, and asked for only when a cache is met.
	committed func() map[string]bool
}

// OpenFolder opens the checkout at dir. The caller closes it.
func OpenFolder(ctx context.Context, dir string) (*Folder, error) {
	if info, err := os.Stat(dir); err == nil && !info.IsDir() {
		return nil, fmt.Errorf("%s %w", dir, errIsNot)
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	return &Folder{root, root.FS(), sync.OnceValue(func() map[string]bool { return committedCaches(ctx, dir) })}, nil
}

func committedCaches(ctx context.Context, dir string) map[string]bool {
	out, err := runGit(ctx, dir, "ls-files", "-z", "--", ":(glob)**/.terraform/**", ":(glob)**/.terragrunt-cache/**")
	if err != nil {
		return nil
	}
	caches := map[string]bool{}
	for _, file := range fields(out) {
		for dir := path.Dir(file); InCache(dir); dir = path.Dir(dir) {
			caches[dir] = true
		}
	}
	return caches
}

// Close releases the folder.
func (f *Folder) Close() error { return f.root.Close() }

// Open implements [fs.FS].
func (f *Folder) Open(name string) (fs.File, error) {
	// Stat comes first because opening a named pipe would wait for ever.
	info, err := f.Stat(name)
	switch {
	case err != nil:
		return nil, err
	case info.IsDir():
		entries, err := f.ReadDir(name)
		if err != nil {
			return nil, err
		}
		return &openDir{info, entries}, nil
	case !info.Mode().IsRegular():
		return nil, &fs.PathError{Op: "open", Path: name, Err: errors.New("is not a regular file")}
	case info.Size() > MaxFileSize:
		return nil, &fs.PathError{Op: "open", Path: name, Err: ErrTooLarge}
	}
	return f.disk.Open(name)
}

// ReadDir implements [fs.ReadDirFS].
func (f *Folder) ReadDir(name string) ([]fs.DirEntry, error) {
	entries, err := fs.ReadDir(f.disk, name)
	return slices.DeleteFunc(entries, func(e fs.DirEntry) bool {
		return e.Name() == ".git" || isCache(e.Name()) && !f.isCommitted(path.Join(name, e.Name()))
	}), explainEscape(err)
}

// isCommitted tells a committed cache from a working one. Without git to ask,
// installed providers or a backend's record give a working one away.
func (f *Folder) isCommitted(cache string) bool {
	if committed := f.committed(); committed != nil {
		return committed[cache]
	}
	return path.Base(cache) == ".terraform" && !slices.ContainsFunc([]string{"providers", "plugins",
		"terraform.tfstate", "environment"}, func(sign string) bool {
		_, err := f.Lstat(path.Join(cache, sign))
		return err == nil
	})
}

// Stat implements [fs.StatFS].
func (f *Folder) Stat(name string) (fs.FileInfo, error) {
	info, err := fs.Stat(f.disk, name)
	return info, explainEscape(err)
}

// Lstat implements [fs.ReadLinkFS].
func (f *Folder) Lstat(name string) (fs.FileInfo, error) { return fs.Lstat(f.disk, name) }

// ReadLink implements [fs.ReadLinkFS].
func (f *Folder) ReadLink(name string) (string, error) { return fs.ReadLink(f.disk, name) }

// explainEscape gives os.Root's refusal, which has no exported name, ours.
func explainEscape(err error) error {
	if failed, ok := errors.AsType[*fs.PathError](err); ok && strings.Contains(failed.Err.Error(), "path escapes") {
		return &fs.PathError{Op: "open", Path: failed.Path, Err: ErrEscapes}
	}
	return err
}
