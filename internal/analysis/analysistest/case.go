// Package analysistest loads the cases under testdata as analysis input, so
// that every package tests against plans that Terraform really made.
package analysistest

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/planward/planward/internal/analysis"
	"github.com/planward/planward/internal/analysis/rules"
	"github.com/planward/planward/internal/analysis/state"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/settings"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/plan"
	"github.com/planward/planward/internal/testenv"
)

// Input returns the case in dir: its base and head folders, its settings, and
// its plans, named plan[.ROOT][@NAME].json[.gz].
func Input(t testing.TB, dir string) analysis.Input {
	t.Helper()
	in := analysis.Input{Head: repo(nil, filepath.Join(dir, "head"))}
	in.Base = repo(in.Head, filepath.Join(dir, "base"))
	var err error
	if in.Base != nil {
		if in.Settings, err = settings.Load(in.Base.FS, rules.IDs()); err != nil {
			t.Fatal(err)
		}
	}
	for id, path := range PlanFiles(t, dir) {
		p, err := plan.Read(testenv.ReadFile(t, path))
		if err != nil {
			t.Fatalf("%s: %v", path, err)
		}
		in.States = append(in.States, state.State{StateID: id, Plan: p})
	}
	return in
}

// RuleCase returns the input of the named case in testdata/rules.
func RuleCase(t testing.TB, name string) analysis.Input {
	t.Helper()
	return Input(t, testenv.Path(t, "testdata", "rules", name))
}

// PlanFiles returns the plans of a case by the states that their names give.
func PlanFiles(t testing.TB, dir string) map[report.StateID]string {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join(dir, "plan*.json*"))
	if err != nil {
		t.Fatal(err)
	}
	files := map[report.StateID]string{}
	for _, path := range paths {
		name, _, _ := strings.Cut(strings.TrimPrefix(filepath.Base(path), "plan"), ".json")
		var id report.StateID
		id.Root, id.Workspace, _ = strings.Cut(strings.TrimPrefix(name, "."), "@")
		if id.Root == "" && id.Workspace != "" {
			id.Root = "."
		}
		files[id] = path
	}
	return files
}

// Run reviews in, and fails the test on an error.
func Run(t testing.TB, in analysis.Input) *report.Report {
	t.Helper()
	r, err := analysis.Run(t.Context(), in)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// Findings returns the findings of one rule.
func Findings(r *report.Report, rule string) []report.Finding {
	return slices.DeleteFunc(slices.Clone(r.Findings), func(f report.Finding) bool { return f.Rule != rule })
}

// Truth is the truth.json of a case in testdata/moves.
type Truth struct {
	Moves       []report.Rename `json:"moves"`
	Undecidable []report.Rename `json:"undecidable"` // neither right nor wrong
	// Forgone lists the old addresses of true moves that pairing gives up,
	// because it cannot tell them from a trap.
	Forgone []addr.Instance `json:"forgone"`
}

// ReadTruth returns the true moves of the case in dir.
func ReadTruth(t testing.TB, dir string) Truth {
	t.Helper()
	return decode[Truth](t, filepath.Join(dir, "truth.json"))
}

// Expect is the expect.json of a case in testdata/rules.
type Expect struct {
	Must    []Wanted `json:"must"`
	MustNot []string `json:"must_not"`
	May     []string `json:"may"`
	Secrets []string `json:"secrets"`
}

// Wanted describes a finding. A zero field matches anything.
type Wanted struct {
	Rule     string          `json:"rule"`
	Address  string          `json:"address"`
	Severity report.Severity `json:"severity"`
	File     string          `json:"file"`
	Line     int             `json:"line"`
	Says     string          `json:"says"` // a part of the message, the advice or a snippet
	// Fixed names a folder of the case. It holds the files that the finding's fix
	// changes, as they are afterwards.
	Fixed       string `json:"fixed"`
	Preexisting *bool  `json:"preexisting"`
}

// Matches reports whether f is the wanted finding.
func (w Wanted) Matches(f report.Finding) bool {
	return w.Rule == f.Rule && fits(w.Address, f.Address) && fits(w.Severity, f.Severity) &&
		fits(w.File, f.File) && fits(w.Line, f.Line) &&
		strings.Contains(fmt.Sprintln(f.Message, f.Advice, f.Snippets), w.Says) &&
		(w.Preexisting == nil || *w.Preexisting == f.Preexisting)
}

func fits[T comparable](want, got T) bool {
	var anything T
	return want == anything || want == got
}

// ReadExpect returns what the case in dir expects.
func ReadExpect(t testing.TB, dir string) Expect {
	t.Helper()
	return decode[Expect](t, filepath.Join(dir, "expect.json"))
}

func decode[T any](t testing.TB, path string) (v T) {
	t.Helper()
	if err := json.Unmarshal(testenv.ReadFile(t, path), &v); err != nil {
		t.Fatalf("%s: %v", path, err)
	}
	return v
}

func repo(other *config.Repo, dir string) *config.Repo {
	if _, err := os.Stat(dir); err != nil {
		return nil
	}
	return other.Beside(os.DirFS(dir))
}
