// Package inputs finds the files that a root's plan is made from.
//
// It errs on one side only. A path is evaluated as far as the files allow, and
// what is left unknown stands for any text, so the set may hold a file that is
// never read, and lacks none that the configuration names. The one exception
// is documentation, which counts only where a read surely covers it.
package inputs

import (
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/version"
)

// An Invocation is how a root is planned. The zero value means that nothing is
// known of it. Any text may hold [config.UnknownText].
type Invocation struct {
	// Seen means that the plan's whole command line is known, so no variable
	// gets a value but from the root's own files and the fields below.
	Seen      bool
	Workspace string // empty if it is not known
	// VarFiles and BackendFiles are paths from the repository's top.
	VarFiles, BackendFiles []string
	// Files are those that the job itself runs, copies or reads on the way to the plan.
	Files []string
	// Variables are given by -var, and Environment by TF_VAR_NAME.
	Variables, Environment map[string]string
}

// A Set is the paths whose change may change one plan.
type Set struct {
	Root string
	// Pins choose the release of Terraform or OpenTofu. Their files are in the set.
	Pins []version.Pin
	// Toolchain spells all that version managers' files say to this plan. While
	// it stays the same, an edit to a file that [Set.OnlyPins] changes nothing.
	Toolchain string
	// Widened names each read or limit that makes the set cover the whole repository.
	Widened []report.Note

	repo     *config.Repo
	modules  map[string]bool // folders whose Terraform files are read
	computed []string        // those of them that a computed source surely names
	files    map[string]bool // single paths, which need not exist
	patterns map[pattern]bool
	pinFiles map[string]bool // those of files that count only for the Toolchain
}

// OnlyPins reports whether a file is in the set only as a version manager's, which pins other tools too.
func (s *Set) OnlyPins(file string) bool { return s.pinFiles[file] }

// Of returns the inputs of a root of which only the files are known.
func Of(repo *config.Repo, root string) *Set { return NewTracer(repo).Trace(root, Invocation{}) }

// Modules returns, sorted, the folders whose Terraform files are read.
func (s *Set) Modules() []string { return slices.Sorted(maps.Keys(s.modules)) }

// ComputedModules returns those of [Set.Modules] that a source which is not a
// constant is seen to name.
func (s *Set) ComputedModules() []string { return s.computed }

// DataFiles returns, sorted, the files that the roots are sure to read as data,
// such as templates. No guess counts.
func DataFiles(repo *config.Repo, roots ...string) []string {
	d := config.Derived(repo, dataReadersKey{}, func() *dataReaders {
		return &dataReaders{tracer: NewTracer(repo), files: map[string][]string{}}
	})
	d.mu.Lock()
	defer d.mu.Unlock()
	var files []string
	for _, root := range roots {
		if _, traced := d.files[root]; !traced {
			s := d.tracer.Trace(root, Invocation{})
			maps.DeleteFunc(s.patterns, func(p pattern, _ bool) bool { return p.reach != everyFile })
			d.files[root] = slices.DeleteFunc(s.Named(repo.Paths()), func(file string) bool {
				return IsToolFile(file) || s.OnlyPins(file)
			})
		}
		files = append(files, d.files[root]...)
	}
	slices.Sort(files)
	return slices.Compact(files)
}

// dataReaders holds the data files of one commit's roots, so that each root and each shared module is traced once.
type dataReaders struct {
	mu     sync.Mutex
	tracer *Tracer
	files  map[string][]string // by root
}

type dataReadersKey struct{}

// Near returns, sorted, those of the sorted files that lie below the folder of one of the set's modules.
func (s *Set) Near(sorted []string) []string {
	var near []string
	for dir := range s.modules {
		near = append(near, below(sorted, dir)...)
	}
	slices.Sort(near)
	return slices.Compact(near)
}

// Contains reports whether adding, editing or deleting file may change the plan.
func (s *Set) Contains(file string) bool { return len(s.Among([]string{file})) > 0 }

// Among returns, sorted, those of the sorted files that the set holds. It
// looks only at the files below the set's own folders.
func (s *Set) Among(sorted []string) []string {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(s.Named(sorted), Offered(s.repo, s.Root, sorted)))))
}

// Named is [Set.Among] without the files that are merely [Offered].
func (s *Set) Named(sorted []string) []string {
	var found []string
	// A folder on the way changes as a whole when it is a submodule.
	addWithFolders := func(name string) {
		for ; name != "."; name = path.Dir(name) {
			if _, ok := slices.BinarySearch(sorted, name); ok {
				found = append(found, name)
			}
		}
	}
	for file := range s.files {
		addWithFolders(file)
	}
	for dir := range s.modules {
		addWithFolders(dir)
		for _, file := range below(sorted, dir) {
			if config.IsConfigFile(file) && path.Dir(file) == dir {
				found = append(found, file)
			}
		}
	}
	for _, file := range below(sorted, s.Root) {
		if path.Dir(file) == s.Root && loadsByItself(path.Base(file)) {
			found = append(found, file)
		}
	}
	for p := range s.patterns {
		addWithFolders(p.dir)
		for _, file := range below(sorted, p.dir) {
			if p.matches(file) || slices.Contains(s.repo.Submodules(), file) {
				found = append(found, file)
			}
		}
	}
	slices.Sort(found)
	return slices.Compact(found)
}

// Offered returns those of the sorted files that only a flag would load, and
// that lie in a root's folder or in a plain folder below it. Any plan of the
// root may use them.
func Offered(repo *config.Repo, root string, sorted []string) []string {
	m := repo.Module(root)
	return slices.DeleteFunc(slices.Clone(below(sorted, root)), func(file string) bool {
		forBackend := m != nil && m.Backend != nil && mayBeBackendFile(file)
		return !IsFlagFile(file) && !forBackend || Owner(repo, file) != root
	})
}

// ValueFiles returns the files of values that are offered to a root, less
// samples and those that every plan loads. Each may stand for a state.
func ValueFiles(repo *config.Repo, root string) []string {
	automatic := repo.VarFiles(root)
	return slices.DeleteFunc(Offered(repo, root, repo.Paths()), func(file string) bool {
		name := strings.TrimPrefix(file, root+"/")
		return !config.IsVarsFile(file) || strings.Contains(name, "example") || strings.Contains(name, "sample") ||
			slices.ContainsFunc(automatic, func(f *config.File) bool { return f.Path == file })
	})
}

// IsFlagFile reports whether a file, by its name, is meant for -var-file or -backend-config.
func IsFlagFile(file string) bool {
	return config.IsVarsFile(file) || path.Ext(file) == ".tfbackend" ||
		mayBeBackendFile(file) && strings.Contains(file, "backend")
}

// mayBeBackendFile reports whether a file has one of the endings that people
// give to backend settings, and no more particular one such as .tftest.hcl.
func mayBeBackendFile(file string) bool {
	name := path.Base(file)
	plain := !strings.HasPrefix(name, ".") && !strings.HasPrefix(name, "terragrunt.") &&
		!slices.Contains([]string{".tftest", ".tofutest", ".tfmock", ".pkr"},
			path.Ext(strings.TrimSuffix(name, ".hcl")))
	return plain && slices.Contains([]string{".hcl", ".conf", ".config", ".cfg"}, path.Ext(name))
}

// Owner returns the nearest folder above a file that is a module or a unit, else ".".
func Owner(repo *config.Repo, file string) string {
	dir := path.Dir(file)
	for dir != "." && dir != "/" && repo.Module(dir) == nil && repo.Unit(dir) == nil {
		dir = path.Dir(dir)
	}
	return dir
}

const lockFile = ".terraform.lock.hcl"

// loadsByItself reports whether the tools read a file of this name in a root's folder unasked.
func loadsByItself(name string) bool {
	stem := strings.TrimSuffix(name, ".json")
	return stem == "terraform.tfvars" || strings.HasSuffix(stem, ".auto.tfvars") ||
		name == lockFile || config.IsUnitFile(name) || name == "terragrunt.values.hcl"
}

// below returns the part of a sorted list that lies below dir.
func below(sorted []string, dir string) []string {
	if dir == "." {
		return sorted
	}
	from, _ := slices.BinarySearch(sorted, dir+"/")
	to, _ := slices.BinarySearch(sorted, dir+string('/'+1))
	return sorted[from:to]
}
