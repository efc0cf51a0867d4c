package config

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/plan"
)

// Roots returns, sorted, the folders in which plans are made: Terragrunt
// units, and folders of Terraform files that nothing calls as a module, outside
// examples and tests. A call from an example counts as a call, so a published
// module is no root; but a folder with a backend is one whoever calls it from
// an example or a test. Within a folder named "modules", a root must show it by
// a backend, a provider block or a lock file.
func (r *Repo) Roots() []string {
	if r == nil {
		return nil
	}
	r.rootsOnce.Do(func() {
		dirs := r.Dirs()
		parallel(len(dirs), func(i int) { r.Module(dirs[i]); r.Unit(dirs[i]) })
		used := map[string]bool{}
		for _, dir := range dirs {
			for _, callee := range r.callees(dir) {
				if m := r.Module(callee); m != nil && m.Dir != dir && (m.Backend == nil || !IsSample(dir)) {
					used[m.Dir] = true
				}
			}
			if u := r.Unit(dir); u != nil {
				for _, included := range u.Includes {
					used[included] = true
				}
			}
		}
		for _, dir := range dirs {
			u := r.Unit(dir)
			unit := u != nil && !used[u.File.Path] && (u.HasSource || r.Module(dir) != nil || len(u.Problems) > 0)
			if !IsSample(dir) && (unit || r.Module(dir) != nil && !used[dir] && !r.isLibrary(dir) && !r.IsFragment(dir)) {
				r.roots = append(r.roots, dir)
			}
		}
	})
	return r.roots
}

// isLibrary reports whether dir is a module that merely has no caller here.
// No plan will ever come for it.
func (r *Repo) isLibrary(dir string) bool {
	m := r.Module(dir)
	return slices.Contains(strings.Split(dir, "/"), "modules") &&
		m.Backend == nil && len(m.Providers) == 0 && !r.Exists(path.Join(dir, lockFile))
}

// IsFragment reports whether dir only holds files for other folders to take in,
// by a symbolic link or through Terragrunt, such as common provider settings.
// It is neither a root nor a module.
func (r *Repo) IsFragment(dir string) bool {
	m := r.Module(dir)
	if m == nil || m.Backend != nil || len(m.Calls) > 0 || r.Unit(dir) != nil ||
		slices.ContainsFunc(m.Resources, func(resource *Resource) bool { return resource.Addr.Mode == addr.Managed }) {
		return false
	}
	r.borrowedOnce.Do(r.findBorrowed)
	return slices.ContainsFunc(m.Files, func(f *File) bool { return r.borrowed[f.Path] })
}

func (r *Repo) findBorrowed() {
	r.borrowed = map[string]bool{}
	for _, dir := range r.Dirs() {
		if u := r.Unit(dir); u != nil {
			for _, name := range u.Reads {
				r.borrowed[name] = true
			}
		}
		if m := r.Module(dir); m != nil {
			for _, f := range m.Files {
				r.borrowed[f.Link] = true
			}
		}
	}
}

const lockFile = ".terraform.lock.hcl"

func (r *Repo) callees(dir string) []string {
	var dirs []string
	if u := r.Unit(dir); u != nil && u.ModuleDir+u.pinnedDir != "" {
		dirs = append(dirs, cmp.Or(u.ModuleDir, u.pinnedDir))
	}
	if m := r.Module(dir); m != nil {
		for _, c := range m.Calls {
			if c.IsLocal() {
				dirs = append(dirs, c.Dir())
			}
		}
	}
	return dirs
}

// IsSample reports whether dir lies in a folder of examples or tests. A folder
// named "test" does not count: it is as often an environment.
func IsSample(dir string) bool {
	for name := range strings.SplitSeq(dir, "/") {
		if name == "examples" || name == "tests" || name == "testdata" || name == "fixtures" {
			return true
		}
	}
	return false
}

// Inputs are the paths whose change may change a root's plan.
type Inputs struct {
	Root  string
	Dirs  []string // sorted folders whose Terraform files are read
	Files []string // sorted single files: Terragrunt's, and the targets of links
	Reads []string // sorted patterns for what file, templatefile and their kin read
	repo  *Repo
}

// Inputs returns what a root's plan is made from.
func (r *Repo) Inputs(root string) Inputs {
	in := Inputs{Root: path.Clean(root), repo: r}
	in.Dirs = []string{in.Root}
	t := r.Tree(root, plan.OpenTofu)
	for _, n := range t.Nodes() {
		if n.Call != nil && n.Call.IsLocal() {
			in.Dirs = append(in.Dirs, n.Call.Dir())
		}
		if n.Module == nil {
			continue
		}
		in.Dirs = append(in.Dirs, n.Module.Dir)
		in.Reads = append(in.Reads, pathSpeller{cwd: in.Root, module: n.Module.Dir}.reads(n.Module)...)
		if top := t.Root.Module; top != nil && top.Dir != in.Root { // Terragrunt runs in a copy of both folders
			in.Reads = append(in.Reads, pathSpeller{cwd: top.Dir, module: n.Module.Dir}.reads(n.Module)...)
		}
		for _, f := range n.Module.Files {
			in.Files = append(in.Files, f.Link)
		}
	}
	for _, f := range r.VarFiles(in.Root) {
		in.Files = append(in.Files, f.Link)
	}
	if t != nil && t.Unit != nil {
		in.Files = slices.Concat(in.Files, []string{t.Unit.File.Path}, t.Unit.Includes, t.Unit.Reads)
	}
	slices.Sort(in.Reads)
	in.Reads = slices.Compact(in.Reads)
	slices.Sort(in.Dirs)
	slices.Sort(in.Files)
	in.Dirs, in.Files = slices.Compact(in.Dirs), slices.DeleteFunc(slices.Compact(in.Files), func(f string) bool { return f == "" })
	return in
}

// Contains reports whether adding, editing or deleting file affects the root.
// Files of values count in the root's folder and in plain folders below it.
func (in Inputs) Contains(file string) bool {
	dir, name := path.Dir(file), path.Base(file)
	switch {
	case slices.Contains(in.Files, file), slices.ContainsFunc(in.Reads, func(p string) bool { return doublestar.MatchUnvalidated(p, file) }):
		return true
	case IsConfigFile(name):
		return slices.Contains(in.Dirs, dir)
	case IsVarsFile(name):
		for dir != in.Root && dir != "." && dir != "/" && in.repo.Module(dir) == nil && in.repo.Unit(dir) == nil {
			dir = path.Dir(dir)
		}
		return dir == in.Root
	}
	return dir == in.Root && (name == lockFile || slices.Contains(unitFiles, name))
}
