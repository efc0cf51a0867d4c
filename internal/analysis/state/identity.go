package state

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/planward/planward/internal/pipeline"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/backend"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/plan"
)

// A Store is one way in which a root is initialised, and so one state that it
// may have: its backend, with what init is given and the workspace.
type Store struct {
	backend.Location
	// Name tells a root's stores apart: the files of settings, and the
	// workspace. It is empty for the backend as it is written.
	Name string
	// InCI is set if a command that CI runs uses it. Only then is its workspace known.
	InCI bool
}

// Stores returns the states that a root may have, going by its backend, the
// files of settings beside it, and the commands that CI runs in it.
func Stores(tree *config.Tree, commands []*pipeline.Command) []Store {
	written, files := backend.Of(tree), BackendFiles(tree.Repo, tree.Dir)
	var stores []Store
	seen, given := map[string]bool{}, map[string]bool{}
	add := func(store Store) {
		if !seen[store.Name] {
			seen[store.Name], stores = true, append(stores, store)
		}
	}
	for _, c := range commands {
		if c.Verb != "plan" && !c.Applies() {
			continue
		}
		if len(c.Backend) == 0 && c.Workspace == "" && len(files) > 0 {
			continue // init gets one of the files, in a way that was not read
		}
		b := written
		for _, argument := range c.Backend {
			name := path.Join(tree.Dir, argument)
			switch setting, value, assigns := strings.Cut(argument, "="); {
			case assigns && pipeline.Known(setting):
				b = b.With(setting, spelled(value), c.Place)
			case pipeline.Known(argument) && tree.Repo.Exists(name):
				b, given[name] = b.WithFile(tree.Repo.File(name)), true
			default:
				b = b.WithUnknownFile()
			}
		}
		workspace := spelled(c.Workspace)
		name := strings.TrimSpace(strings.Join(c.Backend, " ") + " " + workspace)
		add(Store{Location: b.Locate(tree.Dir, workspace), Name: name, InCI: true})
	}
	for _, name := range files {
		if !given[name] {
			b := written.WithFile(tree.Repo.File(name))
			add(Store{Location: b.Locate(tree.Dir, ""), Name: strings.TrimPrefix(name, tree.Dir+"/")})
		}
	}
	if len(stores) == 0 {
		add(Store{Location: written.Locate(tree.Dir, "")})
	}
	return stores
}

func spelled(word string) string {
	if pipeline.Known(word) {
		return word
	}
	return config.UnknownText
}

// BackendFiles returns the files in and below a root's folder that init may be
// given as -backend-config, going by their names.
func BackendFiles(repo *config.Repo, dir string) []string {
	return ownFiles(repo, dir, func(name string) bool {
		ext := path.Ext(name)
		return ext == ".tfbackend" ||
			strings.Contains(name, "backend") && slices.Contains([]string{".hcl", ".conf", ".config", ".tfvars"}, ext)
	})
}

// ownFiles returns the files in and below a root's folder that lie with no other
// module, and whose paths from that folder are wanted.
func ownFiles(repo *config.Repo, dir string, wanted func(name string) bool) []string {
	prefix := strings.TrimPrefix(dir+"/", "./")
	paths := repo.Paths()
	first, _ := slices.BinarySearch(paths, prefix)
	var files []string
	for _, name := range paths[first:] {
		rest, within := strings.CutPrefix(name, prefix)
		if !within {
			break
		}
		if wanted(rest) && (path.Dir(name) == dir || repo.Module(path.Dir(name)) == nil) {
			files = append(files, name)
		}
	}
	return files
}

// Names reports whether a store's name has a state's workspace among its words.
func (s Store) Names(id report.StateID) bool {
	words := func(text string) string {
		return " " + strings.Join(strings.FieldsFunc(text, func(r rune) bool {
			return !unicode.IsLetter(r) && !unicode.IsDigit(r)
		}), " ") + " "
	}
	return id.Workspace != "" && strings.Contains(words(s.Name), words(id.Workspace))
}

// IsEmpty reports whether the plan was made against a state without objects.
// Those that it imports are not in the state yet, though it lists them there.
func (s *State) IsEmpty() bool {
	existed := func(c *plan.Change) bool {
		return c.Addr.Mode == addr.Managed && c.Action != plan.Create && c.Importing == nil
	}
	return !slices.ContainsFunc(s.Plan.Changes, existed) && !slices.ContainsFunc(s.Plan.Drift(), existed) &&
		len(s.Plan.Unplanned()) == 0
}
