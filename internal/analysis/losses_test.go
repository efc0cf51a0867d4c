package analysis_test

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/planward/planward/internal/analysis"
	"github.com/planward/planward/internal/analysis/analysistest"
	"github.com/planward/planward/internal/analysis/state"
	"github.com/planward/planward/internal/patch"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/settings"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/plan"
	"github.com/planward/planward/internal/testenv"
)

// A traced loss is the part of a finding that says why, and what else.
type tracedLoss struct {
	Address                    string
	Chain, Follows, Dependents []string
}

func TestLossesAreTraced(t *testing.T) {
	for _, tt := range []struct {
		name, rule string
		planOnly   bool
		want       []tracedLoss
	}{
		{name: "replace-traced-through-module", rule: "replace", want: []tracedLoss{{
			Address: "module.app.random_pet.server",
			Chain: []string{"var.env", "module.app.var.name", "module.app.local.label",
				"module.app.random_pet.server"},
			Follows:    []string{"local_file.host", "terraform_data.hook"},
			Dependents: []string{"terraform_data.note"},
		}}},
		{name: "replace-traced-through-module", rule: "replace", planOnly: true, want: []tracedLoss{{
			Address:    "module.app.random_pet.server",
			Chain:      []string{"module.app.random_pet.server"},
			Follows:    []string{"local_file.host", "terraform_data.hook"},
			Dependents: []string{"terraform_data.note"},
		}}},
		{name: "replace-follower-also-edited", rule: "replace", want: []tracedLoss{
			{Address: `random_pet.node["b"]`,
				Chain:   []string{"local.sizes", "for_each of random_pet.node", `random_pet.node["b"]`},
				Follows: []string{`local_file.node["b"]`}, Dependents: []string{"local_file.edited"}},
			{Address: "local_file.edited", Chain: []string{"local_file.edited"}},
		}},
		{name: "replace-triggered", rule: "replace", want: []tracedLoss{{Address: "local_file.config",
			Chain: []string{"terraform_data.revision", "local_file.config"}}}},
		{name: "replace-triggered", rule: "replace", planOnly: true, want: []tracedLoss{{Address: "local_file.config",
			Chain: []string{"terraform_data.revision", "local_file.config"}}}},
		{name: "replace-requested", rule: "replace", want: []tracedLoss{{Address: "random_pet.server",
			Chain: []string{"random_pet.server"}, Follows: []string{"local_file.host"}}}},
		{name: "replace-volatile", rule: "replace", want: []tracedLoss{{Address: "terraform_data.build",
			Chain: []string{"timestamp()", "terraform_data.build"}}}},
		{name: "replace-clean-follows-missed-move", rule: "missed-move",
			want: []tracedLoss{{Address: "random_pet.server", Follows: []string{"local_file.host"}}}},
		{name: "destroy-with-dependents", rule: "destroy", want: []tracedLoss{{Address: "random_pet.worker[1]",
			Follows: []string{"local_file.hosts"}, Dependents: []string{"terraform_data.pool"}}}},
		{name: "deferred-read", rule: "deferred-read", planOnly: true, want: []tracedLoss{{
			Address: "module.web.data.local_file.image",
			Chain: []string{"module.dns.terraform_data.record", "depends_on of module.web",
				"module.web.data.local_file.image", "module.web.random_pet.server"},
			Follows: []string{"module.web.random_pet.server"},
		}}},
	} {
		t.Run(fmt.Sprintf("%s/planOnly=%t", tt.name, tt.planOnly), func(t *testing.T) {
			in := analysistest.RuleCase(t, tt.name)
			if tt.planOnly {
				in.Head, in.Base = nil, nil
			}
			var got []tracedLoss
			for _, f := range analysistest.Findings(analysistest.Run(t, in), tt.rule) {
				loss := tracedLoss{Address: f.Address, Follows: f.Follows, Dependents: f.Dependents}
				for _, step := range f.Chain {
					loss.Chain = append(loss.Chain, step.Name)
				}
				got = append(got, loss)
			}
			if diff := cmp.Diff(tt.want, got, cmpopts.EquateEmpty()); diff != "" {
				t.Errorf("-want +got:\n%s", diff)
			}
		})
	}
}

func copyOfFiles(t *testing.T, fsys fs.FS) fstest.MapFS {
	t.Helper()
	files := fstest.MapFS{}
	for _, name := range config.NewRepo(fsys).Paths() {
		data, err := fs.ReadFile(fsys, name)
		if err != nil {
			t.Fatal(err)
		}
		files[name] = &fstest.MapFile{Data: data}
	}
	return files
}

func TestRemovedBlockIsMendedHoweverItIsWritten(t *testing.T) {
	const (
		written = "removed {\n  from = local_file.config\n}\n"
		mended  = "removed {\n  from = local_file.config\n\n  lifecycle {\n    destroy = false\n  }\n}\n"
	)
	for _, block := range []string{
		"removed { from = local_file.config }\n",
		"removed {\n  from = local_file.config\n\n  lifecycle {}\n}\n",
	} {
		in := analysistest.RuleCase(t, "removed-destroys")
		files := copyOfFiles(t, in.Head.FS)
		original := string(files["main.tf"].Data)
		if !strings.Contains(original, written) {
			t.Fatalf("main.tf lacks %q", written)
		}
		files["main.tf"].Data = []byte(strings.Replace(original, written, block, 1))
		in.Head = config.NewRepo(files)
		found := analysistest.Findings(analysistest.Run(t, in), "removed-destroys")
		if len(found) != 1 || found[0].Fix == nil {
			t.Fatalf("want one finding with a fix, got %+v", found)
		}
		patched, err := patch.Files(files, found[0].Fix.Edits)
		testenv.Must(t, err)
		testenv.Equal(t, string(patched[0].After), strings.Replace(original, written, mended, 1))
	}
}

func TestDeletedModuleNamesTheWorstFirst(t *testing.T) {
	found := analysistest.Findings(analysistest.Run(t, analysistest.RuleCase(t, "destroy-network")), "destroy")
	testenv.Equal(t, found[0].Address, "module.network.aws_vpc.main")
	testenv.Equal(t, found[len(found)-1].Severity, report.Medium)
	for _, f := range found {
		testenv.Equal(t, f.Cause, "module.network")
	}
}

func TestLossOutlastsItsRule(t *testing.T) {
	const off, low = settings.Off, settings.Level(report.Low)
	for name, tt := range map[string]struct {
		dir   string
		rules settings.Levels
		want  []string
	}{
		"off": {"replace-clean-follows-missed-move", settings.Levels{"missed-move": off}, []string{"high destroy"}},
		"lowered": {"replace-clean-follows-missed-move", settings.Levels{"missed-move": low},
			[]string{"high missed-move"}},
		"all lowered": {
			"replace-clean-follows-missed-move", settings.Levels{"missed-move": low, "destroy": low, "replace": low},
			[]string{"low missed-move"},
		},
		"follower of a destroy": {"destroy-with-dependents", settings.Levels{"destroy": off}, []string{"high replace"}},
		"both off":              {"destroy-with-dependents", settings.Levels{"destroy": off, "replace": off}, nil},
		"stranded":              {"state-changed", settings.Levels{"state-changed": off}, []string{"high destroy"}},
		"missing":               {"deleted-outside", settings.Levels{"deleted-outside": off}, []string{"high replace"}},
	} {
		t.Run(name, func(t *testing.T) {
			in := analysistest.RuleCase(t, tt.dir)
			in.Settings = settings.Settings{Rules: tt.rules, Stakes: settings.Stakes{Data: []settings.Pattern{"*"}}}
			var got []string
			for _, f := range analysistest.Run(t, in).Findings {
				if len(f.Lost) > 0 {
					got = append(got, fmt.Sprint(f.Severity, " ", f.Rule))
				}
			}
			testenv.Equal(t, got, tt.want)
		})
	}
}

func TestUnknownActionFailsTheReview(t *testing.T) {
	text := string(testenv.ReadFile(t, testenv.Path(t, "testdata", "rules", "destroy", "plan.json")))
	p, err := plan.Read([]byte(strings.Replace(text, `"delete"`, `"archive"`, 1)))
	if err != nil {
		t.Fatal(err)
	}
	found := analysistest.Findings(analysistest.Run(t, analysis.Input{States: []state.State{{Plan: p}}}),
		"plan-incomplete")
	if len(found) != 1 || found[0].Address != "local_file.config" {
		t.Errorf("got %+v", found)
	}
}

func TestUnmarkedFailureNamesItsGuard(t *testing.T) {
	// Terraform 1.5 saves the same plan with no mark and without the object.
	var fields map[string]json.RawMessage
	if err := json.Unmarshal(testenv.ReadFile(t,
		testenv.Path(t, "testdata", "rules", "plan-incomplete-errored", "plan.json")), &fields); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"errored", "complete", "resource_changes"} {
		delete(fields, name)
	}
	fields["terraform_version"] = json.RawMessage(`"1.5.7"`)
	data, err := json.Marshal(fields)
	if err != nil {
		t.Fatal(err)
	}
	in := analysistest.RuleCase(t, "plan-incomplete-errored")
	if in.States[0].Plan, err = plan.Read(data); err != nil {
		t.Fatal(err)
	}
	found := analysistest.Findings(analysistest.Run(t, in), "plan-incomplete")
	if len(found) != 1 || !strings.Contains(found[0].Message.String(), "`prevent_destroy` on `local_file.config`") {
		t.Errorf("got %+v", found)
	}
}

func TestImportIsStaleOnlyInEveryWorkspace(t *testing.T) {
	in := analysistest.RuleCase(t, "import-stale")
	text := string(testenv.ReadFile(t, testenv.Path(t, "testdata", "rules", "import-stale", "plan.json")))
	pending, err := plan.Read([]byte(strings.Replace(text, `"actions":`, `"importing":{"id":"k3x9q2mz"},"actions":`,
		1)))
	if err != nil {
		t.Fatal(err)
	}
	if pending.Counts().Import != 1 {
		t.Fatal("the second workspace imports nothing")
	}
	in.States = append(in.States, state.State{StateID: report.StateID{Root: ".", Workspace: "prod"}, Plan: pending})
	if found := analysistest.Findings(analysistest.Run(t, in), "import-stale"); len(found) > 0 {
		t.Errorf("got %+v", found)
	}
}

// lossesInput repeats one change of a real plan. Chained, each object is
// replaced for the id of the one before; otherwise all are destroyed.
func lossesInput(t testing.TB, n int, chained bool) analysis.Input {
	t.Helper()
	name, sample := "destroy", "local_file.config"
	if chained {
		name, sample = "replace-requested", "local_file.host"
	}
	var real struct {
		Changes []json.RawMessage `json:"resource_changes"`
	}
	data, err := os.ReadFile(testenv.Path(t, "testdata", "rules", name, "plan.json"))
	if err == nil {
		err = json.Unmarshal(data, &real)
	}
	if err != nil {
		t.Fatal(err)
	}
	change := string(real.Changes[slices.IndexFunc(real.Changes, func(c json.RawMessage) bool {
		return strings.Contains(string(c), sample)
	})])
	var changes, outline []string
	var source strings.Builder
	for i := range n {
		content := fmt.Sprintf("local_file.f%d.id", i-1)
		if i == 0 {
			content = "uuid()"
		}
		fmt.Fprintf(&source, "resource \"local_file\" \"f%d\" {\n  content = %s\n}\n", i, content)
		changes = append(changes, strings.Replace(change, sample, fmt.Sprintf("local_file.f%d", i), 1))
		if chained {
			outline = append(outline,
				fmt.Sprintf(`{"address":"local_file.f%d","mode":"managed","type":"local_file","name":"f%[1]d"}`, i))
		}
	}
	p, err := plan.Read(fmt.Appendf(nil,
		`{"format_version":"1.2","resource_changes":[%s],"configuration":{"root_module":{"resources":[%s]}}}`,
		strings.Join(changes, ","), strings.Join(outline, ",")))
	if err != nil {
		t.Fatal(err)
	}
	base := fstest.MapFS{"main.tf": {Data: []byte(source.String())}}
	head := base
	if !chained {
		head = fstest.MapFS{"main.tf": {Data: []byte("\n")}}
	}
	return analysis.Input{
		Head: config.NewRepo(head), Base: config.NewRepo(base),
		States: []state.State{{StateID: report.StateID{Root: "."}, Plan: p}},
	}
}

func TestLongChainIsOneFinding(t *testing.T) {
	found := analysistest.Findings(analysistest.Run(t, lossesInput(t, 300, true)), "replace")
	if len(found) != 1 || found[0].Address != "local_file.f0" || len(found[0].Follows) != 299 {
		t.Errorf("got %d findings", len(found))
	}
}

func BenchmarkLosses(b *testing.B) {
	for _, bb := range []struct {
		name    string
		n       int
		chained bool
	}{{"destroys", 1000, false}, {"destroys", 10_000, false}, {"chain", 200, true}, {"chain", 2000, true}} {
		b.Run(fmt.Sprintf("%s/%d", bb.name, bb.n), func(b *testing.B) {
			for b.Loop() {
				b.StopTimer()
				in := lossesInput(b, bb.n, bb.chained)
				b.StartTimer()
				analysistest.Run(b, in)
			}
		})
	}
}
