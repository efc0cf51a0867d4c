// Package config reads the Terraform, OpenTofu and Terragrunt files of one
// side of a change, with the position of everything in them.
//
// Nothing here fails. What cannot be read becomes a [Problem], the rest is
// still read, and the module says that it is partial so that nobody reasons
// from an absence. Native and JSON syntax give the same syntax tree.
//
// No provider schema is at hand, so bodies are kept as written, and in JSON a
// provider's nested block looks like an argument that holds an object.
// Everything returned is shared between callers and must not be changed.
package config

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// Limits on what a repository may ask of the reader.
const (
	MaxFileSize = 8 << 20 // bytes in one file
	MaxDepth    = 1000    // nested brackets, blocks and operators; HCL's parser recurses
	MaxTreeSize = 20_000  // module calls under one root
	maxLinks    = 40      // symbolic links in one path
)

// A Repo is the files of one commit. It parses each file once, is safe for
// concurrent use, and when nil is an empty repository.
//
// Paths are relative to the repository's top, with slashes; the top is ".".
type Repo struct {
	FS fs.FS

	parsed   *memo[content, *File] // shared with the other side of the change
	listings memo[string, listing]
	files    memo[string, *File]
	modules  memo[moduleKey, *Module]
	trees    memo[moduleKey, *Tree]
	units    memo[string, *Unit]
	derived  memo[any, any]
	// modulesAsked has the same modules by the paths that callers gave, which spares following those again.
	modulesAsked memo[moduleKey, *Module]
	signs        memo[string, RootSign]

	walkOnce, rootsOnce sync.Once
	dirs, paths, roots  []string
	links, unlisted     []string

	stacksOnce, submodulesOnce sync.Once
	stacks                     stacks
	submodules                 []string

	borrowedOnce sync.Once
	borrowed     map[string]bool // files that a link leads to or a Terragrunt unit reads
}

// NewRepo returns the repository in fsys, or nil if fsys is nil.
func NewRepo(fsys fs.FS) *Repo {
	if fsys == nil {
		return nil
	}
	return &Repo{FS: fsys, parsed: new(memo[content, *File])}
}

// Beside is [NewRepo] for another commit of r. A file that is the same in
// both, as nearly all are, is parsed and held once.
func (r *Repo) Beside(fsys fs.FS) *Repo {
	other := NewRepo(fsys)
	if r != nil && other != nil {
		other.parsed = r.parsed
	}
	return other
}

// content is all that the parsing of a file depends on.
type content struct {
	name string
	sum  [sha256.Size]byte
}

// A memo computes each value once, however many goroutines ask for it.
type memo[K comparable, V any] struct {
	mu     sync.Mutex
	values map[K]*memoized[V]
}

type memoized[V any] struct {
	mu    sync.Mutex // held while the value is computed
	done  bool
	value V
}

func (m *memo[K, V]) get(key K, compute func() V) V {
	m.mu.Lock()
	entry := m.values[key]
	if entry == nil {
		if m.values == nil {
			m.values = map[K]*memoized[V]{}
		}
		entry = new(memoized[V])
		m.values[key] = entry
	}
	m.mu.Unlock()

	entry.mu.Lock()
	defer entry.mu.Unlock()
	if !entry.done {
		entry.value, entry.done = compute(), true
	}
	return entry.value
}

// Derived returns what compute makes of r's files, and computes it once for each key. As with the key of a context,
// the key's type belongs to the caller's package. Callers share the result, and must not change it.
func Derived[V any](r *Repo, key any, compute func() V) V {
	if r == nil {
		return compute()
	}
	value, _ := r.derived.get(key, func() any { return compute() }).(V) // only a nil interface is no V
	return value
}

type listing struct {
	entries []fs.DirEntry // sorted by name
	tofu    bool          // some are files that only OpenTofu reads
	err     error
}

func (r *Repo) list(dir string) listing {
	return r.listings.get(dir, func() listing {
		entries, err := fs.ReadDir(r.FS, dir)
		tofu := slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return IsTofuFile(e.Name()) })
		return listing{entries, tofu, err}
	})
}

var (
	errOutside  = errors.New("it leads out of the repository")
	errLinkLoop = errors.New("its symbolic links form a loop")
)

// resolve follows the symbolic links in name, and never out of the repository.
func (r *Repo) resolve(name string) (string, error) {
	target, err := r.follow(name, func(string) {})
	if err != nil {
		return "", err
	}
	return target, nil
}

// Trail returns the symbolic links on the way to name, and the path that they
// lead to. That need not exist, and is empty if it lies outside the repository.
func (r *Repo) Trail(name string) (links []string, target string) {
	if r == nil {
		return nil, name
	}
	if target, _ = r.follow(name, func(link string) { links = append(links, link) }); !fs.ValidPath(target) {
		return links, ""
	}
	return links, target
}

// follow resolves name step by step. If a step does not exist, it returns the
// path that name would have, beside the error.
func (r *Repo) follow(name string, onLink func(string)) (string, error) {
	at, rest := ".", name
	for links := 0; rest != ""; {
		if path.IsAbs(rest) {
			return "", errOutside
		}
		var step string
		step, rest, _ = strings.Cut(rest, "/")
		rest = strings.TrimLeft(rest, "/")
		if step == "." || step == ".." {
			if at = path.Join(at, step); at == ".." {
				return "", errOutside
			}
			continue
		}
		l := r.list(at)
		i, found := slices.BinarySearchFunc(l.entries, step, byName)
		switch {
		case !found && l.err == nil && rest == "": // as when a file is only looked for
			return childPath(at, step, name), fs.ErrNotExist
		case !found:
			return path.Join(at, step, rest), errors.Join(fs.ErrNotExist, l.err)
		case l.entries[i].Type()&fs.ModeSymlink == 0:
			at = childPath(at, step, name)
			continue
		case links == maxLinks:
			return "", errLinkLoop
		}
		onLink(path.Join(at, step))
		target, err := fs.ReadLink(r.FS, path.Join(at, step))
		if err != nil {
			return "", errors.New("it is a symbolic link that cannot be followed")
		}
		links, rest = links+1, target+"/"+rest
	}
	return at, nil
}

// childPath is path.Join for a folder and one of its entries. Mostly the result is how whole begins,
// which spares a copy.
func childPath(dir, entry, whole string) string {
	if dir == "." {
		return entry
	}
	if end := len(dir) + 1 + len(entry); end <= len(whole) && whole[len(dir)] == '/' &&
		strings.HasPrefix(whole, dir) && strings.HasSuffix(whole[:end], entry) {
		return whole[:end]
	}
	return dir + "/" + entry
}

func byName(e fs.DirEntry, name string) int { return strings.Compare(e.Name(), name) }

// ReadFile returns the bytes of any file. It follows symbolic links that stay
// in the repository, and refuses a file larger than [MaxFileSize].
func (r *Repo) ReadFile(name string) ([]byte, error) {
	if r == nil {
		return nil, fs.ErrNotExist
	}
	target, err := r.resolve(name)
	if err != nil {
		return nil, err
	}
	entries := r.list(path.Dir(target)).entries
	if i, ok := slices.BinarySearchFunc(entries, path.Base(target), byName); !ok || !entries[i].Type().IsRegular() {
		return nil, errors.New("it is not a regular file")
	}
	f, err := r.FS.Open(target)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	data, err := io.ReadAll(io.LimitReader(f, MaxFileSize+1))
	if len(data) > MaxFileSize {
		return nil, fmt.Errorf("it is larger than %d MiB", MaxFileSize>>20)
	}
	return data, err
}

// Exists reports whether name is a file or folder of the repository.
func (r *Repo) Exists(name string) bool {
	if r == nil {
		return false
	}
	_, err := r.resolve(name)
	return err == nil
}

// IsDir reports whether name is a folder of the repository.
func (r *Repo) IsDir(name string) bool {
	if r == nil {
		return false
	}
	info, err := fs.Stat(r.FS, name)
	return err == nil && info.IsDir()
}

var submodulePath = regexp.MustCompile(`(?m)^\s*path\s*=\s*"?([^"\r\n]*[^"\s])`)

// Submodules returns the folders that .gitmodules names.
func (r *Repo) Submodules() []string {
	if r == nil {
		return nil
	}
	r.submodulesOnce.Do(func() {
		data, _ := r.ReadFile(".gitmodules") // most repositories have none
		for _, match := range submodulePath.FindAllSubmatch(data, -1) {
			r.submodules = append(r.submodules, path.Clean(string(match[1])))
		}
	})
	return r.submodules
}

// Dirs returns, sorted, every folder with Terraform files or a terragrunt.hcl.
func (r *Repo) Dirs() []string {
	if r == nil {
		return nil
	}
	r.walk()
	return r.dirs
}

// Paths returns, sorted, every file outside .git and the tools' caches.
func (r *Repo) Paths() []string {
	if r == nil {
		return nil
	}
	r.walk()
	return r.paths
}

// Links returns, sorted, those of [Repo.Paths] that are symbolic links.
func (r *Repo) Links() []string {
	if r == nil {
		return nil
	}
	r.walk()
	return r.links
}

// Unlisted returns the folders whose files could not be listed.
func (r *Repo) Unlisted() []string {
	if r == nil {
		return nil
	}
	r.walk()
	return r.unlisted
}

var skippedDirs = []string{".git", ".terraform", ".terragrunt-cache", stackDir, "node_modules"}

func (r *Repo) walk() {
	r.walkOnce.Do(func() {
		for queue := []string{"."}; len(queue) > 0; queue = queue[1:] {
			dir, configured := queue[0], false
			if r.list(dir).err != nil {
				r.unlisted = append(r.unlisted, dir)
			}
			for _, e := range r.list(dir).entries {
				if e.Type()&fs.ModeSymlink != 0 {
					r.links = append(r.links, path.Join(dir, e.Name()))
				}
				switch name := e.Name(); {
				case !e.IsDir():
					r.paths = append(r.paths, path.Join(dir, name))
					configured = configured || IsConfigFile(name) || slices.Contains(unitFiles, name)
				case !slices.Contains(skippedDirs, name):
					queue = append(queue, path.Join(dir, name))
				}
			}
			if configured {
				r.dirs = append(r.dirs, dir)
			}
		}
		slices.Sort(r.dirs)
		slices.Sort(r.paths)
		slices.Sort(r.links)
	})
}
