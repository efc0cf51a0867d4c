package config

import (
	"cmp"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/planward/planward/internal/parallel"
	"github.com/planward/planward/internal/terraform/addr"
)

// Roots returns, sorted, the folders in which plans are made: Terragrunt's
// units, those that its stacks generate among them, and folders of Terraform
// files that nothing calls as a module.
//
// A call from an example counts as a call, so a published module is no root;
// but a folder with a backend is one whoever calls it from an example or a
// test. Among examples and tests, a root must show itself by a backend. Within
// a folder named "modules", a provider block or a lock file will do too.
func (r *Repo) Roots() []string {
	if r == nil {
		return nil
	}
	r.rootsOnce.Do(func() {
		dirs := slices.AppendSeq(slices.Clone(r.Dirs()), maps.Keys(r.readStacks().units))
		slices.Sort(dirs)
		dirs = slices.Compact(dirs)
		parallel.Queue(len(dirs), func(i int) { r.Module(dirs[i]); r.Unit(dirs[i]) })
		used := map[string]bool{}
		for _, dir := range dirs {
			for _, callee := range r.callees(dir) {
				if m := r.Module(callee); m != nil && m.Dir != dir && !r.staysRoot(m, dir) {
					used[m.Dir] = true
				}
			}
			if u := r.Unit(dir); u != nil {
				for _, included := range u.Includes {
					used[included] = true
				}
			}
		}
		r.roots = slices.DeleteFunc(dirs, func(dir string) bool { return !r.isRoot(dir, used) })
	})
	return r.roots
}

// staysRoot reports whether a module has a state of its own, although a folder calls it.
func (r *Repo) staysRoot(m *Module, caller string) bool {
	inModules := slices.Contains(strings.Split(m.Dir, "/"), "modules")
	return m.Backend != nil && IsSample(caller) || m.namesRemoteState() && r.Unit(caller) == nil && !inModules
}

// isRoot is given the modules that are called and the files that are included.
func (r *Repo) isRoot(dir string, used map[string]bool) bool {
	m, u := r.Module(dir), r.Unit(dir)
	foreign := slices.ContainsFunc(r.Submodules(), func(sub string) bool { return strings.HasPrefix(dir+"/", sub+"/") })
	switch hasBackend := m != nil && m.Backend != nil || u != nil && u.RemoteState != nil; {
	case IsSample(dir) && !hasBackend, foreign, r.isStackTemplate(dir):
		return false
	case u != nil && used[u.File.Path] && (m == nil || m.Backend == nil):
		return false // the units below include it
	case u != nil && !used[u.File.Path] && (u.HasSource || u.Stacks != nil || m != nil || len(u.Problems) > 0):
		return true
	}
	return m != nil && !used[dir] && !r.isLibrary(dir) && !r.IsFragment(dir)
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
	if m == nil || m.Backend != nil || r.Unit(dir) != nil {
		return false
	}
	r.borrowedOnce.Do(r.findBorrowed)
	borrowed := 0
	for _, f := range m.Files {
		if r.borrowed[f.Path] {
			borrowed++
		}
	}
	managed := func(resource *Resource) bool { return resource.Addr.Mode == addr.Managed }
	if len(m.Calls) == 0 && !slices.ContainsFunc(m.Resources, managed) {
		return borrowed > 0
	}
	// One environment may lend its files to another. It then has values or a lock file of its own.
	return borrowed == len(m.Files) && !slices.ContainsFunc(r.list(m.Dir).entries, func(e fs.DirEntry) bool {
		own := IsVarsFile(e.Name()) || e.Name() == lockFile || path.Ext(e.Name()) == ".tfstate"
		return own && !r.borrowed[path.Join(m.Dir, e.Name())]
	})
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
			for _, f := range slices.Concat(m.Files, r.VarFiles(dir)) {
				r.borrowed[f.Link] = true
			}
		}
	}
}

const lockFile = ".terraform.lock.hcl"

func (r *Repo) callees(dir string) []string {
	var dirs []string
	if u := r.Unit(dir); u != nil {
		if dirs = slices.Clone(u.GeneratedCalls); u.ModuleDir+u.pinnedDir != "" {
			dirs = append(dirs, cmp.Or(u.ModuleDir, u.pinnedDir))
		}
	}
	if m := r.Module(dir); m != nil {
		for _, c := range m.Calls {
			if c.IsLocal() {
				dirs = append(dirs, r.CallDir(c))
			}
		}
	}
	return dirs
}

// IsSample reports whether dir, by its name, holds code that is shown, copied
// or tested rather than applied. A folder named "test" does not count by
// itself: it is as often an environment.
func IsSample(dir string) bool {
	names := strings.Split(strings.ToLower(dir), "/")
	for i, name := range names {
		name = strings.Trim(name, "_.")
		switch strings.TrimSuffix(name, "s") {
		case "example", "sample", "fixture", "testfixture", "testdata", "skeleton", "codelab", "tutorial":
			return true
		case "template", "doc", "wrapper": // further down, these name real things
			if i == 0 {
				return true
			}
		case "test":
			suite := i == 0 && len(names) > 1 &&
				slices.Contains([]string{"setup", "integration", "unit", "e2e"}, names[1])
			if name == "tests" || suite {
				return true
			}
		}
	}
	return false
}
