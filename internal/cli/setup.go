package cli

import (
	"bytes"
	"cmp"
	"embed"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"text/template"

	"github.com/planward/planward/internal/layout"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/settings"
)

//go:embed *.tmpl
var templates embed.FS

const (
	planWorkflowName = "planward plans"
	// appMark is how the plan workflow says that it was written for the App.
	appMark = "# The planward App reviews them."
	// statesPerPart leaves a matrix room to grow.
	statesPerPart = maxMatrix * 3 / 4
)

// A setup is what the workflows and the settings of a new repository say.
type setup struct {
	Action   string
	NoServer bool
	States   []report.StateID

	// Tools are installed, and Programs plan. Terragrunt is only a program.
	Tools, Programs []string
	Parts           []setupPart
	// Workspaces are the states that only Atlantis's file or another workflow
	// names. The new workflow repeats them, so that they outlive that file.
	Workspaces []string
	Submodules bool

	Planners  []string // the names of the workflows whose plans are reviewed
	OtherApps bool
}

// A setupPart is one job with a matrix.
type setupPart struct{ ID, Flag string }

func (*setup) PlanWorkflow() string { return planWorkflowName }
func (*setup) AppMark() string      { return appMark }
func (s *setup) Terragrunt() bool   { return slices.Contains(s.Programs, "terragrunt") }
func (s *setup) LocalAction() bool  { return strings.HasPrefix(s.Action, "./") }

func newSetup(l *layout.Layout, current settings.Settings, action string) (*setup, error) {
	s := &setup{
		Action: action, States: l.IDs(), Submodules: len(l.Repo.Submodules()) > 0, OtherApps: len(current.CIApps) > 0,
	}
	for _, state := range l.States {
		values := l.Matrix(state)
		s.Tools, s.Programs = append(s.Tools, values.Tool), append(s.Programs, values.Program)
		if state.Listed || state.Workspace == "" || state.Workspace != values.TerraformWorkspace {
			continue
		}
		if strings.Contains(state.String(), "${{") {
			return nil, fmt.Errorf("GitHub would read the name of %s as an expression; rename it, or ignore it in %s",
				state.StateID, settings.Path)
		}
		s.Workspaces = append(s.Workspaces, state.String())
	}
	for _, list := range []*[]string{&s.Tools, &s.Programs} {
		*list = slices.Compact(slices.Sorted(slices.Values(*list)))
	}
	s.Parts = []setupPart{{ID: "plan"}}
	if parts := (len(l.States) + statesPerPart - 1) / statesPerPart; parts > 1 {
		s.Parts = nil
		for i := 1; i <= parts; i++ {
			s.Parts = append(s.Parts, setupPart{fmt.Sprintf("plan-%d", i), fmt.Sprintf(" --part %d/%d", i, parts)})
		}
	}
	for _, w := range l.Planners() {
		s.Planners = append(s.Planners, cmp.Or(w.Name, w.File)) // GitHub names a workflow by its file if need be
	}
	return s, nil
}

func (s *setup) render(name string) ([]byte, error) {
	// Workflows have braces of their own. Go's quoting is valid YAML.
	functions := template.FuncMap{"quote": strconv.Quote, "shell": report.ShellWord}
	t, err := template.New(name).Delims("[[", "]]").Funcs(functions).ParseFS(templates, name)
	if err != nil {
		return nil, err
	}
	var text bytes.Buffer
	err = t.Execute(&text, s)
	return text.Bytes(), err
}
