package cli

import (
	"bytes"
	"embed"
	"errors"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"
	"text/template"

	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/settings"
	"github.com/planward/planward/internal/terraform/config"
	traced "github.com/planward/planward/internal/terraform/inputs"
	"github.com/planward/planward/internal/terraform/lock"
	"github.com/planward/planward/internal/terraform/plan"
	"github.com/planward/planward/internal/terraform/version"
)

//go:embed *.tmpl
var templates embed.FS

// The releases that a workflow installs where the repository names none.
// They are those that planward is tested with.
var (
	testedReleases   = map[plan.Tool]version.Number{plan.Terraform: {Major: 1, Minor: 15, Patch: 5}, plan.OpenTofu: {Major: 1, Minor: 11, Patch: 5}}
	testedTerragrunt = "1.0.6"
)

// maxMatrix is the most jobs that GitHub makes from one matrix.
const maxMatrix = 256

// A setup is what the workflow and the settings of a new repository say.
type setup struct {
	Action, TerragruntVersion string
	Paths                     []string // whose change starts the workflow
	Jobs                      []*setupJob
}

// A setupJob plans the states that need the same programs.
type setupJob struct {
	ID, Program string
	Terragrunt  bool
	States      []setupState
}

type setupState struct {
	report.StateID
	Version string
}

func newSetup(repo *config.Repo, current settings.Settings, action string) (*setup, error) {
	s := &setup{Action: action, TerragruntVersion: testedTerragrunt, Paths: []string{
		"**.tf", "**.tf.json", "**.tofu", "**.tofu.json", "**.tfvars", "**.tfvars.json", "**.tfbackend", "**.hcl", workflowPath,
	}}
	for _, state := range current.States {
		for _, input := range state.Inputs {
			s.Paths = append(s.Paths, string(input), string(input)+"/**")
		}
	}
	pins := version.NewFiles(repo.FS)
	for _, state := range current.Listed(repo.Roots()) {
		if strings.Contains(state.String(), "${{") {
			return nil, fmt.Errorf("GitHub would read the name of %s as an expression; rename it, or ignore it in %s", state.StateID, settings.Path)
		}
		for _, file := range traced.Of(repo, state.Root).Named(repo.Paths()) {
			if !slices.ContainsFunc(s.Paths, func(p string) bool { return p == file || strings.HasPrefix(p, "**") && strings.HasSuffix(file, p[2:]) }) {
				s.Paths = append(s.Paths, file)
			}
		}
		tool, release := toolFor(repo, state.Root, pins.Nearest(state.Root))
		job := s.job(tool, repo.Unit(state.Root) != nil)
		job.States = append(job.States, setupState{state.StateID, release.String()})
	}
	if len(s.Jobs) == 0 {
		return nil, errors.New("found no root module; run init at the top of a repository that has Terraform files or Terragrunt units")
	}
	return s, nil
}

// job returns a job of this kind that has room for one more state.
func (s *setup) job(tool plan.Tool, terragrunt bool) *setupJob {
	job := &setupJob{ID: "plan", Program: tool.Program(), Terragrunt: terragrunt}
	for _, j := range s.Jobs {
		if j.Program == job.Program && j.Terragrunt == terragrunt && len(j.States) < maxMatrix {
			return j
		}
	}
	if len(s.Jobs) > 0 {
		job.ID += "-" + strconv.Itoa(len(s.Jobs)+1)
	}
	s.Jobs = append(s.Jobs, job)
	return job
}

// toolFor chooses the program and release for a root: the pinned one, else the
// tested one if the root's constraints admit it, else the lowest that they do.
func toolFor(repo *config.Repo, root string, pins []version.Pin) (plan.Tool, version.Number) {
	tool := plan.Terraform
	locks, _ := repo.ReadFile(path.Join(root, lock.Name)) // a root need not have one
	module := repo.Module(root)
	switch {
	case bytes.Contains(locks, []byte("registry.opentofu.org/")),
		module != nil && slices.ContainsFunc(module.Files, func(f *config.File) bool { return strings.Contains(path.Base(f.Path), ".tofu") }):
		tool = plan.OpenTofu
	case len(pins) > 0 && len(locks) == 0:
		tool = pins[0].Tool
	}
	if i := slices.IndexFunc(pins, func(p version.Pin) bool { return p.Tool == tool && p.Exact() }); i >= 0 {
		return tool, pins[i].Number
	}
	var constraints []version.Constraint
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
	refused := slices.ContainsFunc(constraints, func(c version.Constraint) bool { return !c.Allows(testedReleases[tool]) })
	if lowest, ok := version.Lowest(constraints...); refused && ok && lowest != (version.Number{}) {
		return tool, lowest
	}
	return tool, testedReleases[tool]
}

func (s *setup) states() []report.StateID {
	var states []report.StateID
	for _, job := range s.Jobs {
		for _, state := range job.States {
			states = append(states, state.StateID)
		}
	}
	return states
}

func (s *setup) render(name string) ([]byte, error) {
	// Workflows have braces of their own. Go's quoting is valid YAML.
	t, err := template.New(name).Delims("[[", "]]").Funcs(template.FuncMap{"quote": strconv.Quote}).ParseFS(templates, name)
	if err != nil {
		return nil, err
	}
	var text bytes.Buffer
	err = t.Execute(&text, s)
	return text.Bytes(), err
}
