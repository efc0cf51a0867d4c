package githubtest

import (
	"bytes"
	"crypto/sha1"
	"encoding/hex"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"time"
)

// Files maps paths to content. As a change it leaves other files alone.
type Files map[string]string

// Deleted, as a file's content, removes the file.
const Deleted = "\x00deleted"

const (
	symlinkMark   = "\x00symlink "
	submoduleMark = "\x00submodule "
	modeSubmodule = "160000"
	modeFile      = "100644"
	modeSymlink   = "120000"
	modeTree      = "040000"
)

// Symlink returns content that makes a file a symbolic link.
func Symlink(target string) string { return symlinkMark + target }

// Submodule returns content that pins a path to a commit of another repository.
func Submodule(commit string) string { return submoduleMark + commit }

// ReadFiles returns every file of fsys.
func ReadFiles(fsys fs.FS) (Files, error) {
	files := Files{}
	err := fs.WalkDir(fsys, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(fsys, path)
		files[path] = string(data)
		return err
	})
	return files, err
}

// Changes returns the change that turns before into after.
func Changes(before, after Files) Files {
	change := maps.Clone(after)
	for path := range before {
		if _, kept := after[path]; !kept {
			change[path] = Deleted
		}
	}
	return change
}

// objects is a git object database, shared by a repository and its forks.
// Blobs and trees have the ids that git would give them.
type objects struct {
	blobs   map[string]string
	trees   map[string][]entry
	commits map[string]*commit
}

type entry struct{ path, mode, sha string }

// A snapshot is a tree's files by full path.
type snapshot map[string]entry

type commit struct {
	sha, tree       string
	parents         []*commit
	files           snapshot
	message, author string
	at              time.Time
	order           int // greater than that of each ancestor
}

func hashObject(kind, content string) string {
	return fmt.Sprintf("%x", sha1.Sum(fmt.Appendf(nil, "%s %d\x00%s", kind, len(content), content)))
}

func (o *objects) putBlob(content string) string {
	sha := hashObject("blob", content)
	o.blobs[sha] = content
	return sha
}

func (o *objects) putTree(files snapshot) string {
	var entries []entry
	folders := map[string]snapshot{}
	for path, file := range files {
		folder, rest, nested := strings.Cut(path, "/")
		if !nested {
			entries = append(entries, entry{path, file.mode, file.sha})
			continue
		}
		if folders[folder] == nil {
			folders[folder] = snapshot{}
		}
		folders[folder][rest] = file
	}
	for name, inside := range folders {
		entries = append(entries, entry{name + "/", modeTree, o.putTree(inside)})
	}
	// Git sorts a folder as though its name ended in a slash.
	slices.SortFunc(entries, func(a, b entry) int { return strings.Compare(a.path, b.path) })
	var content bytes.Buffer
	for i := range entries {
		e := &entries[i]
		e.path = strings.TrimSuffix(e.path, "/")
		id, _ := hex.DecodeString(e.sha)
		fmt.Fprintf(&content, "%s %s\x00%s", strings.TrimPrefix(e.mode, "0"), e.path, id)
	}
	sha := hashObject("tree", content.String())
	o.trees[sha] = entries
	return sha
}

// walk lists a tree's entries at every depth, each folder before its content.
func (o *objects) walk(tree, prefix string) (all []entry) {
	for _, e := range o.trees[tree] {
		e.path = prefix + e.path
		all = append(all, e)
		if e.mode == modeTree {
			all = append(all, o.walk(e.sha, e.path+"/")...)
		}
	}
	return all
}

func (o *objects) snapshot(tree string) snapshot {
	files := snapshot{}
	for _, e := range o.walk(tree, "") {
		if e.mode != modeTree {
			files[e.path] = e
		}
	}
	return files
}

func (o *objects) edit(files snapshot, change Files) snapshot {
	edited := snapshot{}
	maps.Copy(edited, files)
	for path, content := range change {
		target, link := strings.CutPrefix(content, symlinkMark)
		switch {
		case content == Deleted:
			delete(edited, path)
		case strings.HasPrefix(content, submoduleMark):
			edited[path] = entry{path, modeSubmodule, strings.TrimPrefix(content, submoduleMark)}
		case link:
			edited[path] = entry{path, modeSymlink, o.putBlob(target)}
		default:
			edited[path] = entry{path, modeFile, o.putBlob(content)}
		}
	}
	return edited
}

func (o *objects) putCommit(files snapshot, message, author string, at time.Time, parents ...*commit) *commit {
	c := &commit{tree: o.putTree(files), parents: parents, files: files, message: message, author: author, at: at,
		order: len(o.commits)}
	c.sha = hashObject("commit",
		fmt.Sprint(c.tree, each(parents, func(p *commit) string { return p.sha }), message, author, c.order))
	o.commits[c.sha] = c
	return c
}

// history returns c and its ancestors.
func (c *commit) history() map[*commit]bool {
	seen := map[*commit]bool{}
	for next := []*commit{c}; len(next) > 0; next = next[1:] {
		if !seen[next[0]] {
			seen[next[0]] = true
			next = append(next, next[0].parents...)
		}
	}
	return seen
}

// since lists the commits that c has and base lacks, oldest first.
func (c *commit) since(base *commit) []*commit {
	known := base.history()
	fresh := where(slices.Collect(maps.Keys(c.history())), func(c *commit) bool { return !known[c] })
	slices.SortFunc(fresh, func(a, b *commit) int { return a.order - b.order })
	return fresh
}

// mergeBase returns the latest common ancestor, or nil.
func mergeBase(a, b *commit) (best *commit) {
	ofA := a.history()
	for c := range b.history() {
		if ofA[c] && (best == nil || c.order > best.order) {
			best = c
		}
	}
	return best
}

// merge joins two commits' files. It is coarser than git: different edits to
// one file conflict.
func merge(ours, theirs *commit) (files snapshot, clean bool) {
	base := mergeBase(ours, theirs).files
	files = maps.Clone(ours.files)
	for _, path := range changedPaths(base, theirs.files) {
		if ours.files[path] != base[path] && ours.files[path] != theirs.files[path] {
			return nil, false
		}
		if file, kept := theirs.files[path]; kept {
			files[path] = file
		} else {
			delete(files, path)
		}
	}
	return files, true
}

func changedPaths(before, after snapshot) []string {
	paths := slices.AppendSeq(slices.Collect(maps.Keys(before)), maps.Keys(after))
	slices.Sort(paths)
	return where(slices.Compact(paths), func(path string) bool { return before[path] != after[path] })
}
