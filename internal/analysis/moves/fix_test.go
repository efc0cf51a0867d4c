package moves_test

import (
	"bytes"
	"flag"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/hashicorp/hcl/v2/hclwrite"

	"github.com/planward/planward/internal/analysis"
	"github.com/planward/planward/internal/analysis/analysistest"
	"github.com/planward/planward/internal/patch"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/testenv"
)

var withAWS = flag.Bool("aws", os.Getenv("CI") != "",
	"also plan the cases that need the AWS provider, which takes minutes")

// files is a repository as text, by path.
type files map[string]string

func read(t testing.TB, fsys fs.FS) files {
	t.Helper()
	f := files{}
	err := fs.WalkDir(fsys, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || path.Base(name) == ".terraform.lock.hcl" {
			return err
		}
		data, err := fs.ReadFile(fsys, name)
		f[name] = string(data)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func (f files) fs() fs.FS { return testenv.MapFS(f) }

func (f files) repo() *config.Repo { return config.NewRepo(f.fs()) }

func (f files) with(t testing.TB, edits []report.Edit) files {
	t.Helper()
	changed, err := patch.Files(f.fs(), edits)
	if err != nil {
		t.Fatal(err)
	}
	f = maps.Clone(f)
	for _, file := range changed {
		f[file.Path] = string(file.After)
	}
	return f
}

// expectedMoves returns the moves that a fixed plan must show: those of the
// old plan, and over them the reported ones.
func expectedMoves(in analysis.Input, r *report.Report) map[string]string {
	moves := map[string]string{}
	for _, c := range in.States[0].Plan.Changes {
		if c.Moved() {
			moves[c.Previous.String()] = c.Addr.String()
		}
	}
	for _, m := range r.Moves {
		moves[m.From.String()] = m.To.String()
	}
	return moves
}

func TestEveryFixIsWellFormedAndFinal(t *testing.T) {
	for _, dir := range append(testenv.Cases(t, "moves"), testenv.Cases(t, "rules")...) {
		t.Run(filepath.Base(dir), func(t *testing.T) {
			t.Parallel()
			in := analysistest.Input(t, dir)
			if len(in.States) == 0 || in.Head == nil {
				return
			}
			checkFinal(t, in, read(t, in.Head.FS))
			in.Base = nil
			checkFinal(t, in, files{}) // the plan alone
		})
	}
}

// checkFinal fixes head, and reviews the result with the same, now outdated plan.
func checkFinal(t *testing.T, in analysis.Input, head files) {
	t.Helper()
	in.Head = head.repo()
	first := analysistest.Run(t, in)
	served := map[int]bool{}
	for _, b := range first.Blocks {
		for _, i := range b.Moves {
			served[i] = true
		}
	}
	if len(served) != len(first.Moves) {
		t.Errorf("%d moves, but blocks for %d", len(first.Moves), len(served))
	}
	if len(first.Edits) == 0 {
		return
	}
	fixed := head.with(t, first.Edits)
	formatted := func(text string) bool { return string(hclwrite.Format([]byte(text))) == text }
	for name, text := range fixed {
		if problems := config.ParseFile(name, []byte(text)).Problems; text != head[name] && len(problems) > 0 {
			t.Errorf("%s no longer parses: %s\n%s", name, problems[0].Message, text)
		}
		if strings.HasSuffix(name, ".tf") && formatted(head[name]) && !formatted(text) {
			t.Errorf("%s is no longer formatted:\n%s", name, text)
		}
	}
	in.Head = fixed.repo()
	second := analysistest.Run(t, in)
	if len(second.Edits) > 0 {
		t.Errorf("a second fix makes %+v", second.Edits)
	}
	for _, f := range second.Findings {
		if f.Rule == "move-invalid" || f.Rule == "move-source-declared" {
			t.Errorf("after the fix: %s", f.Message)
		}
	}
}

var registryHost = regexp.MustCompile(`registry\.(terraform\.io|opentofu\.org)`)

// writtenState finds the providers that have no stand-in, and so are not installed for the tests.
var writtenState = regexp.MustCompile(`/(google|kubernetes|helm|azurerm|azuread|vault|postgresql|github)\\"`)

func TestTheRealToolsMakeExactlyTheReportedMoves(t *testing.T) {
	for tool, host := range map[string]string{"terraform": "registry.terraform.io", "tofu": "registry.opentofu.org"} {
		t.Run(tool, func(t *testing.T) {
			var aws map[string]string
			if testenv.Tool(t, tool); *withAWS {
				aws = testenv.Moto(t)
			}
			planner := testenv.NewPlanner(t, tool, aws)
			for _, dir := range testenv.Cases(t, "moves") {
				t.Run(filepath.Base(dir), func(t *testing.T) {
					t.Parallel()
					state := testenv.ReadFile(t, filepath.Join(dir, "base.tfstate.gz"))
					truth := testenv.ReadFile(t, filepath.Join(dir, "truth.json"))
					if writtenState.Match(state) || bytes.Contains(truth, []byte("The state was written, not applied.")) {
						t.Skip("the state was written, not applied, so no service stands behind it")
					}
					if !*withAWS && bytes.Contains(state, []byte("hashicorp/aws")) {
						t.Skip("the AWS provider is slow; -aws runs this case")
					}
					in := analysistest.Input(t, dir)
					r := analysistest.Run(t, in)
					if len(r.Edits) == 0 {
						return
					}
					work, fixed := t.TempDir(), read(t, in.Head.FS).with(t, r.Edits)
					fixed["terraform.tfstate"] = registryHost.ReplaceAllString(string(state), host)
					testenv.WriteFiles(t, work, fixed)
					planner.Run(t, work, "get")
					got := planner.Outline(t, work)
					if diff := cmp.Diff(expectedMoves(in, r), got.Moves); diff != "" || len(got.Errors) > 0 {
						t.Errorf("errors %q; moves (-reported +planned):\n%s", got.Errors, diff)
					}
				})
			}
		})
	}
}

// These cases start from the state of their base, and lose nothing once mended,
// unless a removal is the very change.
func TestMendedCasesPlanClean(t *testing.T) {
	planner := testenv.NewPlanner(t, "terraform", nil)
	for name, deletes := range map[string]int{
		"move-no-effect-module-typo": 0, "move-no-effect-path-without-key": 0, "move-no-effect-module-plus-count": 0,
		"move-no-effect-call-gains-count": 0, "move-no-effect-keys-left-out": 0, "move-no-effect-json": 0,
		"move-wrong-pair-modules": 0, "move-wrong-pair-names": 0,
		"move-source-declared-reversed": 0, "move-invalid-quoted": 0,
		"missed-move-into-history": 0, "missed-move-joins-new-block": 0, "missed-move-one-leaves": 0,
		"missed-move-old-name-reused": 0, "removed-no-effect-call": 0, "removed-no-effect-spare-name": 0,
		"index-shift-insert": 0, "index-shift-in-place": 1, "index-shift-dependents": 2, "index-shift-module": 3,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			in, work := analysistest.Input(t, testenv.Path(t, "testdata", "rules", name)), t.TempDir()
			r := analysistest.Run(t, in)
			r.Edits, _ = patch.Select(r, r.Findings[0].Rule)
			testenv.WriteFiles(t, work, read(t, in.Base.FS))
			planner.Run(t, work, "get")
			planner.Run(t, work, "apply", "-auto-approve")
			testenv.WriteFiles(t, work, read(t, in.Head.FS).with(t, r.Edits))
			planner.Run(t, work, "get")
			got, count := planner.Outline(t, work), map[string]int{}
			for _, action := range got.Actions {
				count[action]++
			}
			if len(got.Errors) > 0 || count["delete"] != deletes || count["replace"]+count["update"] > 0 {
				t.Errorf("errors %q, actions %v; want %d deletes and no other change to an old object", got.Errors,
					got.Actions, deletes)
			}
		})
	}
}

func TestAShiftIsRewrittenWithWhatRefersToIt(t *testing.T) {
	for value, want := range map[string]string{
		"local_file.user[*].id":             "[for key in var.users : local_file.user[key].id]",
		`join(",", local_file.user.*.id)`:   `join(",", [for key in var.users : local_file.user[key].id])`,
		"length(local_file.user)":           "length(local_file.user)",
		"local_file.user[0].id":             "",
		"[for f in local_file.user : f.id]": "",
	} {
		in := analysistest.RuleCase(t, "index-shift")
		head := read(t, in.Head.FS)
		head["outputs.tf"] = "locals {\n  ids = " + value + "\n}\n"
		in.Head = head.repo()
		edits := analysistest.Run(t, in).Edits
		if got := head.with(t, edits)["outputs.tf"]; (len(edits) == 0) != (want == "") ||
			!strings.Contains(got, "ids = "+want) {
			t.Errorf("%s: %d edits give\n%s", value, len(edits), got)
		}
	}
}
