package source

import (
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
)

// A Folder is a checkout on disk, as it would be committed: without git's own
// files, and without what a local init left behind. A sparse checkout has all of
// its files. It lists each folder once.
type Folder struct {
	root *os.Root
	disk fs.FS
	git  *Git // set for a sparse checkout, to read the files that are not on disk
	// committed lists the cache folders that hold tracked files. It is nil
	// outside a git work tree, and asked for only when a cache is met.
	committed func() map[string]bool
	listings  sync.Map // of []fs.DirEntry, by folder
	// recent holds a few open folders, each in the slot that its name hashes to.
	// Reaching a file from the top takes two system calls for every folder on the way.
	recent [16]atomic.Pointer[subfolder]
}

type subfolder struct {
	name string
	*os.Root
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
	committed := sync.OnceValue(func() map[string]bool { return committedCaches(ctx, dir) })
	f := &Folder{root: root, disk: root.FS(), committed: committed}
	if isSparse(ctx, dir) {
		if f.git, err = OpenGit(ctx, dir); err == nil {
			f.disk, err = f.git.completed(ctx, root.FS())
		}
		if err != nil {
			return nil, errors.Join(err, f.Close())
		}
	}
	return f, nil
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
func (f *Folder) Close() error {
	for i := range f.recent {
		f.keep(i, nil)
	}
	if f.git != nil {
		f.git.Close() // it was only read
	}
	return f.root.Close()
}

// keep puts an open folder into a slot, and closes the one that was there.
func (f *Folder) keep(slot int, dir *subfolder) {
	if old := f.recent[slot].Swap(dir); old != nil {
		old.Close() // it was only read, and a call that is under way ends first
	}
}

// openListed opens a plain file that a listing has shown, from its own folder. It returns nil if that fails.
func (f *Folder) openListed(name string) *os.File {
	parent, base := path.Dir(name), path.Base(name)
	listed, _ := f.listings.Load(parent)
	entries, _ := listed.([]fs.DirEntry)
	i, found := slices.BinarySearchFunc(entries, base, func(e fs.DirEntry, name string) int {
		return strings.Compare(e.Name(), name)
	})
	if !found || !fs.ValidPath(name) {
		return nil
	}
	if info, err := entries[i].Info(); err != nil || !info.Mode().IsRegular() || info.Size() > MaxFileSize {
		return nil
	}
	slot := int(crc32.ChecksumIEEE([]byte(parent)) % uint32(len(f.recent)))
	dir := f.recent[slot].Load()
	if dir == nil || dir.name != parent {
		root, err := f.root.OpenRoot(parent)
		if err != nil {
			return nil
		}
		dir = &subfolder{parent, root}
		f.keep(slot, dir)
	}
	file, _ := dir.OpenFile(base, os.O_RDONLY|syscall.O_NONBLOCK, 0) // the caller tries again, and words the error
	return file
}

// Open implements [fs.FS].
func (f *Folder) Open(name string) (fs.File, error) {
	if file := f.openListed(name); file != nil {
		return file, nil
	}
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
	listed, _ := f.listings.Load(name)
	if entries, ok := listed.([]fs.DirEntry); ok {
		return slices.Clone(entries), nil
	}
	entries, err := fs.ReadDir(f.disk, name)
	entries = slices.DeleteFunc(entries, func(e fs.DirEntry) bool {
		return e.Name() == ".git" || isCache(e.Name()) && !f.isCommitted(path.Join(name, e.Name()))
	})
	if err == nil {
		f.listings.Store(name, slices.Clone(entries))
	}
	return entries, explainEscape(err)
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
