package rules

import (
	"path"
	"slices"
	"strings"

	"github.com/planward/planward/internal/terraform/config"
)

// entryDirs returns the folders from which all of a repository's modules are
// reached: its roots, and the published modules that only examples call.
func entryDirs(repo *config.Repo) []string {
	dirs := slices.Clone(repo.Roots())
	reached := map[string]bool{}
	reach := func(dir string) {
		reached[dir] = true
		for _, n := range repo.Tree(dir, "").Nodes() {
			if n.Module != nil {
				reached[n.Module.Dir] = true
			}
		}
	}
	for _, dir := range dirs {
		reach(dir)
	}
	for _, dir := range repo.Dirs() {
		if !reached[dir] && !config.IsSample(dir) && repo.Module(dir) != nil {
			dirs = append(dirs, dir)
			reach(dir)
		}
	}
	return slices.DeleteFunc(dirs, isShowcase)
}

// isShowcase reports whether dir, by its name, holds code that is copied or
// tested and never applied for real.
func isShowcase(dir string) bool {
	names := strings.Split(strings.ToLower(dir), "/")
	for i, name := range names {
		switch strings.TrimSuffix(strings.Trim(name, "_."), "s") {
		case "example", "sample", "fixture", "skeleton":
			return true
		case "template", "doc", "wrapper": // further down, these name real things
			if i == 0 {
				return true
			}
		case "test":
			if i == 0 && len(names) > 1 && slices.Contains([]string{"setup", "integration", "unit", "e2e"}, names[1]) {
				return true
			}
		}
	}
	return false
}

// A rootSign says how sure the files make it that a folder has a state. A
// folder that nothing calls may as well be a module that is used from elsewhere.
type rootSign uint8

const (
	notApplied  rootSign = iota
	mayBeRoot            // it could be planned as it stands
	plainlyRoot          // it has what only a root has
)

func rootSignOf(repo *config.Repo, dir string) rootSign {
	m := repo.Module(dir)
	switch {
	case isShowcase(dir) || isBackendTemplate(repo, dir):
		return notApplied
	case repo.Unit(dir) != nil || m != nil && m.Backend != nil || repo.Exists(path.Join(dir, "terraform.tfstate")):
		return plainlyRoot
	case m == nil || slices.ContainsFunc(strings.Split(dir, "/"), func(name string) bool {
		return strings.HasSuffix(name, "modules") || name == "module"
	}):
		return notApplied
	case len(m.Providers) > 0 || len(repo.VarFiles(dir)) > 0 || len(m.Variables) == 0:
		return plainlyRoot
	case repo.Exists(path.Join(dir, ".terraform.lock.hcl")):
		return mayBeRoot
	case repo.Exists(path.Join(dir, "README.md")):
		return notApplied // documented inputs, and nothing that sets them
	case !slices.ContainsFunc(m.Variables, func(v *config.Variable) bool { return v.Attr("default") == nil }):
		return mayBeRoot
	}
	return notApplied
}

// isBackendTemplate reports whether dir lies among modules or templates and has
// nothing of a root but a backend, which a script then copies into real roots.
func isBackendTemplate(repo *config.Repo, dir string) bool {
	m := repo.Module(dir)
	return m != nil && m.Backend != nil && len(m.Providers) == 0 && repo.Unit(dir) == nil && !repo.Exists(path.Join(dir, ".terraform.lock.hcl")) &&
		slices.ContainsFunc(strings.Split(path.Dir(dir), "/"), func(name string) bool { return name == "modules" || name == "templates" })
}
