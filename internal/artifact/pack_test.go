package artifact

import (
	"crypto/rand"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/planward/planward/internal/analysis/state"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/plan"
	"github.com/planward/planward/internal/testenv"
)

func run(t *testing.T, dir, tool string, args ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), testenv.Tool(t, tool), args...)
	cmd.Dir = dir
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s %v: %v\n%s", tool, args, err, out)
	}
	return strings.TrimSpace(string(out))
}

func git(t *testing.T, dir string, args ...string) string {
	t.Helper()
	return run(t, dir, "git", append([]string{"-c", "user.name=test", "-c", "user.email=test@example.com", "-c",
		"commit.gpgsign=false"}, args...)...)
}

// isolate keeps the developer's or the runner's settings out of a test.
func isolate(t *testing.T) {
	for _, name := range []string{"TF_WORKSPACE", "TF_DATA_DIR", "TF_CLI_ARGS", "GITHUB_SHA", "GITHUB_REF",
		"GITHUB_BASE_REF", "GITHUB_WORKSPACE"} {
		t.Setenv(name, "")
	}
	t.Setenv("CHECKPOINT_DISABLE", "1")
}

func packedOrigin(t *testing.T, data string, options PackOptions) plan.Origin {
	t.Helper()
	packed, err := Pack(t.Context(), "tfplan", []byte(data), options)
	if err != nil {
		t.Fatal(err)
	}
	return *must(plan.Read(packed)).Origin
}

func TestPackNamesTheCommitThatWasPlanned(t *testing.T) {
	isolate(t)
	clean, source, top := fixture(t, "terraform.json.gz"), t.TempDir(), t.TempDir()
	testenv.WriteFiles(t, source, map[string]string{"envs/prod/main.tf": ""})
	git(t, source, "init")
	git(t, source, "add", ".")
	tree := git(t, source, "write-tree")
	base := git(t, source, "commit-tree", "-m", "base", tree)
	head := git(t, source, "commit-tree", "-m", "head\n\nparent "+base, "-p", base, tree)
	merge := git(t, source, "commit-tree", "-m", "merge", "-p", base, "-p", head, tree)
	git(t, source, "update-ref", "HEAD", merge)
	git(t, top, "clone", "--depth=1", "file://"+source, ".")
	options := PackOptions{Root: filepath.Join(top, "envs", "prod"), Workspace: "default"}

	// An author's own merge of the base branch is not a test merge.
	want := plan.Origin{Root: "envs/prod", Commit: merge, Clean: true}
	t.Setenv("GITHUB_REF", "refs/pull/7/merge")
	t.Setenv("GITHUB_SHA", head)
	if diff := cmp.Diff(want, packedOrigin(t, clean, options)); diff != "" {
		t.Error(diff)
	}
	t.Setenv("GITHUB_SHA", merge)
	want.Base, want.Head = base, head
	if diff := cmp.Diff(want, packedOrigin(t, clean, options)); diff != "" {
		t.Error(diff)
	}
}

func TestPackWithoutSources(t *testing.T) {
	isolate(t)
	clean := fixture(t, "terraform.json.gz")
	if diff := cmp.Diff(plan.Origin{Workspace: "eu"},
		packedOrigin(t, gzipped(wrapped(clean)), PackOptions{Workspace: "eu"})); diff != "" {
		t.Error(diff)
	}
	if got := packedOrigin(t, fixture(t, "packed-v1.json"), PackOptions{}); got.Workspace != "blue" {
		t.Errorf("packing again gives %v", got)
	}
	broken := t.TempDir()
	testenv.WriteFiles(t, broken, map[string]string{".terraform/modules/modules.json": "{"})
	for _, c := range []struct {
		data    string
		options PackOptions
		want    string
	}{
		{clean + clean, PackOptions{}, "it holds 2 plans"},
		{clean, PackOptions{Root: "nowhere"}, "nowhere: there is no such folder"},
		{clean, PackOptions{Root: broken}, "modules.json: the list of installed modules cannot be read"},
		{fixture(t, "other/binary.tfplan"), PackOptions{Tool: filepath.Join(broken, "terraform")}, "not on PATH"},
		{fixture(t, "other/encrypted.tfplan"), PackOptions{Tool: filepath.Join(broken, "tofu")}, "not on PATH"},
	} {
		if _, err := Pack(t.Context(), "tfplan", []byte(c.data), c.options); err == nil ||
			!strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

func TestPackConvertsABinaryPlan(t *testing.T) {
	for tool, wantTool := range map[string]plan.Tool{"terraform": plan.Terraform, "tofu": plan.OpenTofu} {
		t.Run(tool, func(t *testing.T) {
			isolate(t)
			top, library := t.TempDir(), t.TempDir()
			testenv.WriteFiles(t, library, map[string]string{"m.zip": zipped("main.tf", `
				terraform {
				  required_version = ">= 1.4"
				  required_providers {
				    terraform = { source = "terraform.io/builtin/terraform" }
				  }
				}
				resource "terraform_data" "new" { input = "planted-value" }
				moved {
				  from = terraform_data.old["a"]
				  to   = terraform_data.new
				}`)})
			source := "file://" + filepath.ToSlash(library) + "/m.zip"
			testenv.WriteFiles(t, top, map[string]string{
				"app/main.tf": fmt.Sprintf("module \"lib\" { source = %q }\nmodule \"own\" { source = \"../own\" }\n",
					source),
				"own/empty.tf": "",
			})
			root := filepath.Join(top, "app")
			git(t, top, "init")
			run(t, root, tool, "init")
			run(t, root, tool, "workspace", "new", "eu")
			run(t, root, tool, "plan", "-out=tfplan")

			packed, err := Pack(t.Context(), "tfplan", must(os.ReadFile(filepath.Join(root, "tfplan"))),
				PackOptions{Root: root})
			if err != nil {
				t.Fatal(err)
			}
			entry := must(ReadBytes("planward", packed, Limits{}))[0]
			want := &plan.Origin{Root: "app", Workspace: "eu", Modules: []plan.Module{{
				Key: "lib", Source: source, RequiredVersion: []string{">= 1.4"},
				Providers: []plan.Requirement{{Name: "terraform", Source: "terraform.io/builtin/terraform"}},
				Moved:     []plan.Moved{{From: `terraform_data.old["a"]`, To: "terraform_data.new"}},
			}}}
			if diff := cmp.Diff(want, entry.Plan.Origin); diff != "" {
				t.Error(diff)
			}
			if state, _ := entry.State(); state.String() != "app@eu" || entry.Plan.Tool != wantTool ||
				entry.Plan.Counts().Create != 1 || strings.Contains(string(packed), "planted") {
				t.Errorf("%s by %s: %s", state, entry.Plan.Tool, packed)
			}
		})
	}
}

func TestTerragrunt(t *testing.T) {
	isolate(t)
	t.Setenv("TG_TF_PATH", testenv.Tool(t, "terraform"))
	t.Setenv("TG_NON_INTERACTIVE", "true")
	top := t.TempDir()
	states := []report.StateID{{Root: "live/app"}, {Root: "live/net"}}
	testenv.WriteFiles(t, top, map[string]string{
		"module/main.tf": "variable \"unit\" {}\nresource \"terraform_data\" \"x\" { input = var.unit }\n",
	})
	for _, s := range states {
		testenv.WriteFiles(t, top, map[string]string{
			s.Root + "/terragrunt.hcl": fmt.Sprintf("terraform { source = \"../../module\" }\ninputs = { unit = %q }\n",
				s.Root),
		})
	}
	out := t.TempDir()
	run(t, top, "terragrunt", "run", "--all", "--out-dir", filepath.Join(out, "bin"), "--json-out-dir",
		filepath.Join(out, "json"), "--", "plan")
	var files []string
	for _, file := range must(filepath.Glob(filepath.Join(out, "*", "live", "*", "*"))) {
		files = append(files, must(filepath.Rel(out, file)), string(must(os.ReadFile(file))))
	}
	entries, err := read(t, "tfplan", zipped(files...), Limits{})
	if err != nil || len(entries) != 2 {
		t.Fatalf("%d plans in the tree, %v", len(entries), err)
	}
	for _, e := range entries {
		if got := (&state.Finder{Head: config.NewRepo(os.DirFS(top)), States: states}).Find(e.Plan,
			e.Clues()); len(got) != 1 || got[0].Root != e.Plan.Variables().Attr("unit").Text() {
			t.Errorf("%s is credited to %v", e.Name, got)
		}
	}

	run(t, top, "terragrunt", "run", "--all", "--", "plan", "-out=tfplan")
	for _, format := range []string{"pretty", "json", "key-value"} {
		log := run(t, top, "terragrunt", "run", "--all", "--log-format", format, "--", "show", "-json", "tfplan")
		if entries, err := read(t, "tfplan", log, Limits{}); err != nil || len(entries) != 2 {
			t.Errorf("%d plans in the %s log, %v", len(entries), format, err)
		}
	}

	git(t, top, "init")
	binaryPlan := must(os.ReadFile(filepath.Join(out, "bin", "live", "net", "tfplan.tfplan")))
	if got := packedOrigin(t, string(binaryPlan),
		PackOptions{Root: filepath.Join(top, "live", "net")}); got.Root != "live/net" {
		t.Errorf("the unit's binary plan is packed for %q", got.Root)
	}
}

func TestTextRefusesWhatACheckRunCannotHold(t *testing.T) {
	noise := make([]byte, MaxText)
	must(rand.Read(noise))
	if _, err := Text(noise); err == nil || !strings.Contains(err.Error(), "65535") {
		t.Errorf("got %v", err)
	}
	if text := must(Text([]byte(fixture(t, "packed-v1.json")))); !HasText(text) || HasText("about "+textMarker) {
		t.Error("HasText cannot tell a plan from prose")
	}
}
