package artifact

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/planward/planward/internal/testenv"
)

// TestPackJudgesByCommits packs a real plan as the action does: in a shallow checkout, beside a file that CI wrote.
func TestPackJudgesByCommits(t *testing.T) {
	isolate(t)
	dir, remote := testenv.Path(t, "testdata", "changes", "value-shapes"), t.TempDir()
	commit := func(side string) {
		for _, name := range []string{"main.tf", "terraform.tfvars", "values.yaml.tftpl"} {
			testenv.WriteFiles(t, remote, map[string]string{
				name: string(testenv.ReadFile(t, filepath.Join(dir, side, name))),
			})
		}
		git(t, remote, "add", ".")
		git(t, remote, "commit", "-m", side)
	}
	git(t, remote, "init", "-b", "trunk")
	commit("base")
	git(t, remote, "switch", "-c", "change")
	commit("head")
	git(t, remote, "switch", "-c", "merged", "trunk")
	git(t, remote, "merge", "--no-ff", "-m", "test merge", "change")
	merge := git(t, remote, "rev-parse", "HEAD")
	git(t, remote, "switch", "trunk")

	for name, c := range map[string]struct {
		branch    string
		env       map[string]string
		offline   bool
		showsBase bool
	}{
		"test merge": {
			branch: "merged", env: map[string]string{"GITHUB_SHA": merge, "GITHUB_REF": "refs/pull/7/merge"},
			showsBase: true,
		},
		"head":           {branch: "change", env: map[string]string{"GITHUB_BASE_REF": "trunk"}, showsBase: true},
		"default branch": {branch: "change", showsBase: true},
		"no remote":      {branch: "change", offline: true},
	} {
		t.Run(name, func(t *testing.T) {
			for name, value := range c.env {
				t.Setenv(name, value)
			}
			top := t.TempDir()
			git(t, top, "clone", "--depth=1", "--branch", c.branch, "file://"+remote, ".")
			if c.offline {
				git(t, top, "remote", "remove", "origin")
			}
			testenv.WriteFiles(t, top, map[string]string{
				"ci.auto.tfvars": `licence = "ember-kettle-moss"`, "terraform.tfvars": `vendor = "maple-tundra-ledger"`,
			})
			var warning string
			packed := string(must(Pack(t.Context(), "plan", must(os.ReadFile(filepath.Join(dir, "plan.json.gz"))),
				PackOptions{Root: top, Checkout: top, Warn: func(message string) { warning = message }})))
			for text, want := range map[string]bool{
				"Welcome back": true, "edge-trixie": true, "Good morning": c.showsBase, "stable-bookworm": c.showsBase,
				"ember-kettle-moss": false, "maple-tundra-ledger": false,
			} {
				if strings.Contains(packed, text) != want {
					t.Errorf("%s is in the packed plan: %t", text, !want)
				}
			}
			if (warning == "") != c.showsBase {
				t.Errorf("the warning is %q", warning)
			}
		})
	}
}

func TestTheBaseMayBeTheCommitItself(t *testing.T) {
	isolate(t)
	remote, top := t.TempDir(), t.TempDir()
	git(t, remote, "init", "-b", "trunk")
	git(t, remote, "commit", "--allow-empty", "-m", "only")
	git(t, top, "clone", "--depth=1", "file://"+remote, ".")
	data := must(os.ReadFile(testenv.Path(t, "testdata", "changes", "ordinary-update", "plan.json.gz")))
	for ref, known := range map[string]bool{"": true, "trunk": true, "HEAD": true, "absent": false} {
		warn := func(message string) { t.Errorf("--base-ref %q warns: %s", ref, message) }
		_, err := Pack(t.Context(), "plan", data, PackOptions{Checkout: top, BaseRef: ref, Warn: warn})
		if (err == nil) != known {
			t.Errorf("--base-ref %q: %v", ref, err)
		}
	}
}
