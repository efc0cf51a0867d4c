package artifact

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/plan"
)

// downloads are the modules that init installed, by their key in its list.
type downloads map[string]*config.Module

// downloadedModules reads the list that init keeps of the modules it installed.
func downloadedModules(work string, tool plan.Tool) ([]plan.Module, downloads, error) {
	cache := filepath.Join(dataFolder(work), "modules")
	file := filepath.Join(cache, "modules.json")
	data, err := os.ReadFile(file)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil, nil
	}
	records, unparsed := config.ParseDownloads(data)
	if err != nil || unparsed != nil {
		return nil, nil, &Error{
			file, errors.New("the list of installed modules cannot be read: run `terraform init` again"),
		}
	}
	var modules []plan.Module
	sources := downloads{}
	for _, record := range records {
		dir := within(work, record.Dir)
		if relative, err := filepath.Rel(absolute(cache), absolute(dir)); err != nil || !filepath.IsLocal(relative) {
			continue // its source is in the repository
		}
		module := plan.Module{Key: record.Key, Source: plan.PublicSource(record.Source), Version: record.Version}
		if source := config.NewRepo(os.DirFS(dir)).ModuleFor(".", tool); source != nil {
			describe(&module, source)
			sources[record.Key] = source
		}
		modules = append(modules, module)
	}
	slices.SortFunc(modules, func(a, b plan.Module) int { return strings.Compare(a.Key, b.Key) })
	return modules, sources, nil
}

// absolute leaves links alone: init links to a module that is on local disk.
func absolute(name string) string {
	if full, err := filepath.Abs(name); err == nil {
		return full
	}
	return name
}

func describe(module *plan.Module, source *config.Module) {
	for _, constraint := range source.RequiredVersions {
		if constraint.Text != "" {
			module.RequiredVersion = append(module.RequiredVersion, constraint.Text)
		}
	}
	for _, provider := range source.RequiredProviders {
		module.Providers = append(module.Providers, plan.Requirement{
			Name: provider.Name, Source: provider.Source, Constraint: provider.Version.Text,
		})
	}
	for _, moved := range source.Moved {
		if !moved.From.IsZero() && !moved.To.IsZero() {
			module.Moved = append(module.Moved, plan.Moved{From: moved.From.String(), To: moved.To.String()})
		}
	}
}
