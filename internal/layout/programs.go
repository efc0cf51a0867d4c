package layout

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/lock"
	"github.com/planward/planward/internal/terraform/plan"
	"github.com/planward/planward/internal/terraform/version"
	"github.com/planward/planward/internal/textfile"
)

// The releases that a job installs where the repository names none. They are
// those that planward is tested with.
var (
	testedReleases = map[plan.Tool]version.Number{
		plan.Terraform: {Major: 1, Minor: 15, Patch: 5}, plan.OpenTofu: {Major: 1, Minor: 11, Patch: 5},
	}
	testedTerragrunt = version.Number{Major: 1, Patch: 6}
)

// choosePrograms fills in what a state is planned with. A release is always a
// parsed number, so no text of the repository's passes through it.
func (l *Layout) choosePrograms(s *State, e *Entry) {
	if l.pins == nil {
		l.pins = version.NewFiles(l.Repo.FS)
	}
	pins := slices.DeleteFunc(slices.Clone(l.pins.Atlantis(s.Root)), func(p version.Pin) bool {
		return p.Workspace != e.TerraformWorkspace
	})
	tool, release := toolFor(l.Repo, s.Root, append(pins, l.pins.Nearest(s.Root)...))
	e.Program, e.Tool, e.Version, e.Plan = tool.Program(), tool.Program(), release.String(), "tfplan"
	if u := l.Repo.Unit(s.Root); u != nil {
		e.Program, e.TerragruntVersion, e.Plan = "terragrunt", terragruntFor(l.Repo, s.Root).String(), "tfplan.json"
		if len(u.Stacks) > 0 {
			e.Stack = path.Dir(u.Stacks[0])
		}
	}
}

// toolFor chooses the program and release for a root: the pinned one, else the
// tested one if the root's constraints admit it, else the lowest that they do.
func toolFor(repo *config.Repo, root string, pins []version.Pin) (plan.Tool, version.Number) {
	tool := plan.Terraform
	locks, _ := repo.ReadFile(path.Join(root, lock.Name)) // a root need not have one
	module := repo.Module(root)
	switch {
	case bytes.Contains(locks, []byte("registry.opentofu.org/")),
		module != nil && slices.ContainsFunc(module.Files, func(f *config.File) bool {
			return config.IsTofuFile(f.Path)
		}):
		tool = plan.OpenTofu
	case len(pins) > 0 && len(locks) == 0:
		tool = pins[0].Tool
	}
	var constraints []version.Constraint
	if i := slices.IndexFunc(pins, func(p version.Pin) bool { return p.Tool == tool }); i >= 0 && pins[i].Exact() {
		return tool, pins[i].Number
	}
	for _, node := range repo.Tree(root, tool).Nodes() {
		if node.Module == nil {
			continue
		}
		for _, required := range node.Module.RequiredVersions {
			if c, err := version.ParseCore(required.Text); err == nil {
				constraints = append(constraints, c)
			}
		}
	}
	refused := slices.ContainsFunc(constraints, func(c version.Constraint) bool {
		return !c.Allows(testedReleases[tool])
	})
	if lowest, ok := version.Lowest(constraints...); refused && ok && lowest != (version.Number{}) {
		return tool, lowest
	}
	return tool, testedReleases[tool]
}

// terragruntFor returns the release that the nearest .terragrunt-version names, else the tested one.
func terragruntFor(repo *config.Repo, dir string) version.Number {
	for ; ; dir = path.Dir(dir) {
		data, _ := repo.ReadFile(path.Join(dir, ".terragrunt-version")) // most folders have none
		if release, exact := version.Parse(strings.TrimSpace(string(textfile.Decode(data)))); exact {
			return release
		}
		if dir == "." {
			return testedTerragrunt
		}
	}
}
