package analysis_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/planward/planward/internal/analysis"
	"github.com/planward/planward/internal/analysis/analysistest"
	"github.com/planward/planward/internal/analysis/state"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/testenv"
)

// caseWith returns a rule's case with both sides made of its head and some other files.
func caseWith(t *testing.T, name string, base, head map[string]string) analysis.Input {
	t.Helper()
	in := analysistest.RuleCase(t, name)
	side := func(others map[string]string) *config.Repo {
		files := copyOfFiles(t, in.Head.FS)
		for path, text := range others {
			files[path] = &fstest.MapFile{Data: []byte(text)}
		}
		return config.NewRepo(files)
	}
	in.Base, in.Head = side(base), side(head)
	return in
}

func blocksFor(t *testing.T, in analysis.Input, rule string) bool {
	t.Helper()
	found := analysistest.Findings(analysistest.Run(t, in), rule)
	return len(found) > 0 && found[0].Blocks(report.High)
}

// Of the two cases, one was planned against an empty state and one against a full one.
func TestDoubtfulBackendEditIsSettledByThePlan(t *testing.T) {
	type files = map[string]string
	written := func(kind string, settings ...string) files {
		return files{"backend.tf": backendBlock(kind, settings...)}
	}
	tagged := func(env string) files {
		return files{"backend.tf": "terraform {\ncloud {\nworkspaces { tags = { env = \"" + env + "\" } }\n}\n}\n"}
	}
	atlantis := func(workspace string) files {
		return files{"atlantis.yaml": "version: 3\nprojects:\n  - dir: .\n    workspace: " + workspace + "\n"}
	}
	jobs := func(workspaces ...string) files {
		text := "on: pull_request\njobs:\n"
		for _, name := range workspaces {
			text += fmt.Sprintf("  %s:\n    runs-on: ubuntu-latest\n    env: {TF_WORKSPACE: %[1]s}\n"+
				"    steps:\n      - run: terraform init\n      - run: terraform plan\n", name)
		}
		return files{".github/workflows/plan.yml": text}
	}
	for name, tt := range map[string]struct {
		base, head  files
		blocksEmpty bool
	}{
		"first gcs prefix":     {written("gcs", `bucket = "b"`), written("gcs", `bucket = "b"`, `prefix = "p"`), true},
		"first consul address": {written("consul"), written("consul", `address = "consul.test"`), true},
		"kubeconfig":           {written("kubernetes"), written("kubernetes", `config_path = "other"`), true},
		"tags as a map":        {tagged("prod"), tagged("live"), true},
		"atlantis":             {atlantis("prod"), atlantis("live"), true},
		"workflow":             {jobs("default"), jobs("live"), true},
		"key that init gave":   {written("s3"), written("s3", `key = "k"`), false},
		"one more workspace":   {jobs("default"), jobs("default", "preview"), false},
		"first workflow":       {nil, jobs("preview"), false},
	} {
		t.Run(name, func(t *testing.T) {
			const rule = "state-changed"
			testenv.Equal(t, blocksFor(t, caseWith(t, "state-changed", tt.base, tt.head), rule), tt.blocksEmpty)
			testenv.Equal(t, blocksFor(t, caseWith(t, "state-changed-migrated", tt.base, tt.head), rule), false)
		})
	}
}

func TestBackendEditWithoutAPlanIsMedium(t *testing.T) {
	base := map[string]string{"main.tf": backendBlock("gcs", `prefix = "old"`) + ledger}
	found := analysistest.Findings(reviewFiles(t, base, edited(base, "old", "new")), "state-changed")
	if len(found) != 1 || found[0].Severity != report.Medium {
		t.Errorf("got %+v", found)
	}
}

func TestFullStateIsNoMigrationIfAnotherEnvironmentUsesIt(t *testing.T) {
	base := map[string]string{
		"backend.tf": backendBlock("gcs", `bucket = "b"`), "dev.tfbackend": `prefix = "dev"`,
		"prod.tfbackend": `prefix = "old"`,
	}
	for prefix, blocks := range map[string]bool{"dev": true, "new": false} {
		in := caseWith(t, "state-changed-migrated", base, edited(base, "old", prefix))
		testenv.Equal(t, blocksFor(t, in, "state-changed"), blocks)
	}
}

func TestProviderIsSwitchedThroughAFileOfValues(t *testing.T) {
	base := config.NewRepo(testenv.MapFS(map[string]string{
		"main.tf":          "variable \"region\" {}\nprovider \"aws\" { region = var.region }\n" + ledger,
		"envs/dev.tfvars":  `region = "us-east-1"`,
		"envs/prod.tfvars": `region = "eu-west-1"`,
	}))
	files := copyOfFiles(t, base.FS)
	files["envs/prod.tfvars"].Data = []byte(`region = "eu-central-1"`)
	was, now := base.Tree(".", ""), config.NewRepo(files).Tree(".", "")
	at := was.Root.Module.Resources[0].Addr

	how, _ := state.NewSwitches(was, now, "").Of(at, at)
	testenv.Equal(t, how.From+" to "+how.To, "eu-west-1 to eu-central-1")
	_, switched := state.NewSwitches(was, was, "").Of(at, at)
	testenv.Equal(t, switched, false)
}

// The case's plan destroys what the root iam declares.
func TestBucketWithoutAPrefixIsOneState(t *testing.T) {
	gcs := backendBlock("gcs", `bucket = "b"`)
	in := caseWith(t, "state-shared", nil, map[string]string{"iam/backend.tf": gcs, "alerts/backend.tf": gcs})
	base := copyOfFiles(t, in.Head.FS)
	for name := range base {
		if strings.HasPrefix(name, "alerts/") {
			delete(base, name)
		}
	}
	in.Base = config.NewRepo(base)
	testenv.Equal(t, blocksFor(t, in, "state-shared"), true)
}
