package source

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"
	"time"
)

// A Tree is a file system that its owner fills, and then only reads. The zero
// Tree is empty and ready. Folders come into being with their files, and a
// name that [fs.ValidPath] refuses is left out.
type Tree struct{ top node }

// A Loader fetches a file's content. It is called at most once, on first use.
type Loader func() ([]byte, error)

// Add puts a file into the tree.
func (t *Tree) Add(name string, data []byte) {
	t.AddLazy(name, int64(len(data)), func() ([]byte, error) { return data, nil })
}

// AddLazy puts a file into the tree that is fetched only if it is read.
func (t *Tree) AddLazy(name string, size int64, load Loader) {
	t.put(name, &node{size: size, load: sync.OnceValues(load)})
}

// AddLink puts a symbolic link into the tree. As in git, its content is its target.
func (t *Tree) AddLink(name string, target Loader) {
	t.put(name, &node{link: true, load: sync.OnceValues(target)})
}

func (t *Tree) put(name string, leaf *node) {
	if !fs.ValidPath(name) || name == "." {
		return
	}
	at, parts := &t.top, strings.Split(name, "/")
	for i, part := range parts {
		if at.children == nil {
			at.children = map[string]*node{}
		}
		if i == len(parts)-1 {
			leaf.name, at.children[part] = part, leaf
		} else if at.children[part] == nil {
			at.children[part] = &node{name: part}
		}
		at = at.children[part]
	}
}

// maxLinks ends a loop of symbolic links.
const maxLinks = 40

var (
	errLoop  = errors.New("symbolic links form a loop")
	errIsDir = errors.New("is a folder")
	errIsNot = errors.New("is not a folder")
)

// find walks to name. It follows a link in the last place only if asked to.
func (t *Tree) find(op, name string, follow bool) (*node, error) {
	fail := func(err error) (*node, error) { return nil, &fs.PathError{Op: op, Path: name, Err: err} }
	if !fs.ValidPath(name) {
		return fail(fs.ErrInvalid)
	}
	trail, parts, links := []*node{&t.top}, strings.Split(name, "/"), 0
	for len(parts) > 0 {
		part := parts[0]
		parts = parts[1:]
		switch next := trail[len(trail)-1].children[part]; {
		case part == "." || part == "":
		case part == ".." && len(trail) == 1:
			return fail(ErrEscapes)
		case part == "..":
			trail = trail[:len(trail)-1]
		case next == nil:
			return fail(fs.ErrNotExist)
		case next.link && (follow || len(parts) > 0):
			if links++; links > maxLinks {
				return fail(errLoop)
			}
			target, err := next.load()
			if err != nil {
				return fail(err)
			}
			if bytes.HasPrefix(target, []byte("/")) {
				return fail(ErrEscapes)
			}
			parts = append(strings.Split(string(target), "/"), parts...)
		default:
			trail = append(trail, next)
		}
	}
	found := *trail[len(trail)-1]
	found.name = path.Base(name)
	return &found, nil
}

// Open implements [fs.FS].
func (t *Tree) Open(name string) (fs.File, error) {
	n, err := t.find("open", name, true)
	if err != nil {
		return nil, err
	}
	if n.IsDir() {
		return &openDir{info: n, rest: n.entries()}, nil
	}
	data, err := n.content()
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: name, Err: err}
	}
	return &openFile{n, bytes.NewReader(data)}, nil
}

// Stat implements [fs.StatFS], without fetching the file.
func (t *Tree) Stat(name string) (fs.FileInfo, error) { return t.info("stat", name, true) }

// Lstat implements [fs.ReadLinkFS].
func (t *Tree) Lstat(name string) (fs.FileInfo, error) { return t.info("lstat", name, false) }

func (t *Tree) info(op, name string, follow bool) (fs.FileInfo, error) {
	n, err := t.find(op, name, follow)
	if err != nil {
		return nil, err
	}
	return n, nil
}

// ReadLink implements [fs.ReadLinkFS].
func (t *Tree) ReadLink(name string) (string, error) {
	n, err := t.find("readlink", name, false)
	if err != nil {
		return "", err
	}
	if !n.link {
		return "", &fs.PathError{Op: "readlink", Path: name, Err: fs.ErrInvalid}
	}
	target, err := n.load()
	return string(target), err
}

// A node is a file, a link or a folder. It is its own [fs.FileInfo].
type node struct {
	name     string
	size     int64
	link     bool
	load     func() ([]byte, error) // nil for a folder
	children map[string]*node
}

func (n *node) Name() string       { return n.name }
func (n *node) ModTime() time.Time { return time.Time{} }
func (n *node) IsDir() bool        { return n.load == nil }
func (n *node) Sys() any           { return nil }

// unknownSize is the size of a file that must be fetched to be measured.
const unknownSize = -1

func (n *node) Size() int64 {
	if n.size != unknownSize {
		return n.size
	}
	data, _ := n.load() // opening the file reports the error
	return int64(len(data))
}

func (n *node) Mode() fs.FileMode {
	switch {
	case n.IsDir():
		return fs.ModeDir | 0o555
	case n.link:
		return fs.ModeSymlink | 0o444
	}
	return 0o444
}

func (n *node) content() ([]byte, error) {
	if n.size > MaxFileSize {
		return nil, ErrTooLarge
	}
	return n.load()
}

func (n *node) entries() []fs.DirEntry {
	entries := make([]fs.DirEntry, 0, len(n.children))
	for _, name := range slices.Sorted(maps.Keys(n.children)) {
		entries = append(entries, fs.FileInfoToDirEntry(n.children[name]))
	}
	return entries
}

type openFile struct {
	info fs.FileInfo
	*bytes.Reader
}

func (f *openFile) Stat() (fs.FileInfo, error) { return f.info, nil }
func (f *openFile) Close() error               { return nil }

type openDir struct {
	info fs.FileInfo
	rest []fs.DirEntry
}

func (d *openDir) Stat() (fs.FileInfo, error) { return d.info, nil }
func (d *openDir) Close() error               { return nil }

func (d *openDir) Read([]byte) (int, error) {
	return 0, &fs.PathError{Op: "read", Path: d.info.Name(), Err: errIsDir}
}

func (d *openDir) ReadDir(count int) ([]fs.DirEntry, error) {
	if count > 0 && len(d.rest) == 0 {
		return nil, io.EOF
	}
	if count <= 0 || count > len(d.rest) {
		count = len(d.rest)
	}
	entries := d.rest[:count:count]
	d.rest = d.rest[count:]
	return entries, nil
}
