package config

import (
	"path"
	"slices"
	"strings"
)

// Entries returns the folders from which all of a repository's modules are
// reached: its roots, and the published modules that only examples call.
func (r *Repo) Entries() []string {
	dirs := slices.Clone(r.Roots())
	reached := map[string]bool{}
	reach := func(dir string) {
		reached[dir] = true
		for _, n := range r.Tree(dir, "").Nodes() {
			if n.Module != nil {
				reached[n.Module.Dir] = true
			}
		}
	}
	for _, dir := range dirs {
		reach(dir)
	}
	for _, dir := range r.Dirs() {
		if !reached[dir] && !IsSample(dir) && r.Module(dir) != nil {
			dirs = append(dirs, dir)
			reach(dir)
		}
	}
	return slices.DeleteFunc(dirs, func(dir string) bool { return IsSample(dir) && !r.Module(dir).namesRemoteState() })
}

// A RootSign says how sure the files make it that a folder has a state. A
// folder that nothing calls may as well be a module that is used from elsewhere.
type RootSign uint8

// The signs, weakest first.
const (
	NotApplied  RootSign = iota
	MayBeRoot            // it could be planned as it stands
	PlainlyRoot          // it has what only a root has
)

// RootSign says how sure the files make it that dir has a state.
func (r *Repo) RootSign(dir string) RootSign {
	if r == nil {
		return NotApplied
	}
	return r.signs.get(dir, func() RootSign { return r.rootSign(dir) })
}

func (r *Repo) rootSign(dir string) RootSign {
	m := r.Module(dir)
	switch {
	case IsSample(dir) && !m.namesRemoteState() || r.isBackendTemplate(dir):
		return NotApplied
	case r.Unit(dir) != nil || m != nil && m.Backend != nil || r.Exists(path.Join(dir, "terraform.tfstate")):
		return PlainlyRoot
	case m == nil || slices.ContainsFunc(strings.Split(dir, "/"), func(name string) bool {
		return strings.HasSuffix(name, "modules") || name == "module"
	}):
		return NotApplied
	case r.Exists(path.Join(dir, "examples")) || m.needsCaller():
		return NotApplied
	case slices.ContainsFunc(m.Providers, (*Provider).configures) || len(r.VarFiles(dir)) > 0:
		return PlainlyRoot
	case len(m.Variables) > 0 && r.Exists(path.Join(dir, "README.md")):
		return NotApplied // documented inputs, and nothing that sets them; a module may well commit a lock file
	case IsTestHelper(dir) && !r.Exists(path.Join(dir, lockFile)):
		return NotApplied
	case len(m.Variables) == 0 || slices.ContainsFunc(m.Providers, func(p *Provider) bool { return p.Alias == "" }):
		return PlainlyRoot
	case r.Exists(path.Join(dir, lockFile)):
		return MayBeRoot
	case !slices.ContainsFunc(m.Variables, func(v *Variable) bool { return v.Attr("default") == nil }):
		return MayBeRoot
	}
	return NotApplied
}

// namesRemoteState reports whether a module has a remote backend with settings.
// An empty backend block is as often a placeholder for Terragrunt or for a reader.
func (m *Module) namesRemoteState() bool {
	return m != nil && m.Backend != nil && !slices.Contains(m.Backend.Labels, "local") &&
		len(m.Backend.Body.Attributes)+len(m.Backend.Body.Blocks) > 0
}

// IsTestHelper reports whether dir, if nothing shows it to be applied, serves
// only tests. A folder that is itself named "test" is as often an environment.
func IsTestHelper(dir string) bool {
	return slices.Contains(strings.Split(path.Dir(dir), "/"), "test") ||
		strings.Contains(dir, "test-fixture") || strings.Contains(dir, "test_fixture")
}

// isBackendTemplate reports whether dir lies among modules or templates and has
// nothing of a root but a backend, which a script then copies into real roots.
func (r *Repo) isBackendTemplate(dir string) bool {
	m := r.Module(dir)
	return m != nil && m.Backend != nil && len(m.Providers) == 0 && r.Unit(dir) == nil &&
		!r.Exists(path.Join(dir, lockFile)) &&
		slices.ContainsFunc(strings.Split(path.Dir(dir), "/"), func(name string) bool {
			return name == "modules" || name == "templates"
		})
}
