package cli

import (
	"encoding/json"
	"flag"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/plan"
	"github.com/planward/planward/internal/testenv"
)

// These tests finish real migrations with "planward fix" and the real tools.

var (
	withAWS        = flag.Bool("aws", os.Getenv("CI") != "", "run the migrations on moto, which take minutes")
	withKubernetes = flag.Bool("kubernetes", false,
		"run the migrations on a real API server; needs the provider in the mirror")
)

// A workbench is a repository with local states, and the tool that applies them.
type workbench struct {
	*testing.T
	tool       *testenv.Planner
	head, base string
	plans      string
}

// eachTool runs a test with Terraform and with OpenTofu, each with a service of its own.
func eachTool(t *testing.T, service func(testing.TB) map[string]string, test func(*workbench)) {
	for _, tool := range []string{"terraform", "tofu"} {
		t.Run(tool, func(t *testing.T) {
			t.Parallel()
			testenv.Tool(t, tool)
			test(&workbench{t, testenv.NewPlanner(t, tool, service(t)), t.TempDir(), t.TempDir(), t.TempDir()})
		})
	}
}

func noService(testing.TB) map[string]string { return nil }

// start applies the base of a change.
func (w *workbench) start(files map[string]string, roots ...string) {
	testenv.WriteFiles(w, w.base, files)
	testenv.WriteFiles(w, w.head, files)
	for _, root := range roots {
		w.run(root, "get")
		w.run(root, "apply", "-auto-approve")
	}
}

// change replaces the head's Terraform files.
func (w *workbench) change(files map[string]string) {
	old, _ := filepath.Glob(filepath.Join(w.head, "*", "*.tf"))
	for _, name := range old {
		if err := os.Remove(name); err != nil {
			w.Fatal(err)
		}
	}
	testenv.WriteFiles(w, w.head, files)
}

func (w *workbench) run(root string, args ...string) []byte {
	w.Helper()
	return w.tool.Run(w, filepath.Join(w.head, root), args...)
}

// plan plans each root, and returns the plans and the arguments that name them.
func (w *workbench) plan(roots ...string) (plans []*plan.Plan, args []string) {
	w.Helper()
	for _, root := range roots {
		w.run(root, "get")
		w.run(root, "plan", "-out=tfplan")
		data := w.run(root, "show", "-json", "tfplan")
		p, err := plan.Read(data)
		if err != nil {
			w.Fatal(err)
		}
		testenv.WriteFiles(w, w.plans, map[string]string{root + ".json": string(data)})
		plans, args = append(plans, p), append(args, root+"="+filepath.Join(w.plans, root+".json"))
	}
	return plans, args
}

// planward runs a command on the change, and returns what it prints.
func (w *workbench) planward(status int, args ...string) string {
	w.Helper()
	if args[0] != "pack" {
		args = append(args, "--base", w.base)
	}
	var messages strings.Builder
	cmd := exec.CommandContext(w.Context(), "planward", args...) // this test's own program
	cmd.Dir, cmd.Stderr = w.head, &messages
	out, err := cmd.Output()
	if cmd.ProcessState.ExitCode() != status {
		w.Fatalf("%s: %v, want the status %d:\n%s%s", cmd, err, status, out, &messages)
	}
	return string(out)
}

// migrate finishes the change as its findings say, and applies the roots in the given order.
func (w *workbench) migrate(rule string, findings int, roots ...string) {
	w.Helper()
	_, plans := w.plan(roots...)
	var r report.Report
	if err := json.Unmarshal([]byte(w.planward(2, append([]string{"review", "--format=json"}, plans...)...)),
		&r); err != nil {
		w.Fatal(err)
	}
	blocking := slices.DeleteFunc(r.Findings, func(f report.Finding) bool { return !f.Blocks(report.High) })
	if len(blocking) != findings || slices.ContainsFunc(blocking,
		func(f report.Finding) bool { return f.Rule != rule }) {
		w.Fatalf("want %d findings of %s, got:\n%s", findings, rule,
			w.planward(2, append([]string{"review"}, plans...)...))
	}
	if order := "Apply `" + strings.Join(roots, "` first, then `"); len(roots) > 1 &&
		!strings.Contains(blocking[0].Advice.String(), order) {
		w.Errorf("the advice lacks %q: %s", order, blocking[0].Advice)
	}
	w.fix(roots, plans)
	for _, snippet := range blocking[0].Snippets {
		if snippet.Language != "sh" {
			w.Fatalf("work is left by hand: %s\n%s", blocking[0].Advice, snippet.Code)
		}
		w.tool.Shell(w, w.head, snippet.Code)
	}

	fixed, plans := w.plan(roots...)
	for _, p := range fixed {
		for _, c := range p.Changes {
			if c.Action == plan.Create || c.Action.Destroys() {
				w.Errorf("after the fix, %s is still planned as %s", c.Addr, c.Action)
			}
		}
	}
	w.planward(0, append([]string{"review"}, plans...)...)
	if diff := w.planward(0, append([]string{"fix", "--tidy", "--dry-run"}, plans...)...); diff != "" {
		w.Errorf("blocks are tidied away before they are applied:\n%s", diff)
	}
	for _, root := range roots {
		w.run(root, "apply", "tfplan")
	}
	w.tidy(roots)
}

// fix writes the edits, which packed plans must give too, and a second run must not add to.
func (w *workbench) fix(roots, plans []string) {
	w.Helper()
	dryRun := []string{"fix", "--dry-run"}
	packed := slices.Clone(dryRun)
	for i, root := range roots {
		packed = append(packed, filepath.Join(w.plans, root+".packed.json"))
		w.planward(0, "pack", "--root", root, "-o", packed[len(packed)-1], strings.TrimPrefix(plans[i], root+"="))
	}
	if want, got := w.planward(0, append(dryRun, plans...)...), w.planward(0, packed...); got != want {
		w.Errorf("packed plans give:\n%s\nand raw ones:\n%s", got, want)
	}
	w.planward(0, append([]string{"fix"}, plans...)...)
	if again := w.planward(0, append(dryRun, plans...)...); again != "" {
		w.Errorf("a second fix makes:\n%s", again)
	}
	w.run(".", "fmt", "-check", "-recursive")
}

// tidy checks that nothing is left to change, with the blocks and without them.
func (w *workbench) tidy(roots []string) {
	w.Helper()
	applied, plans := w.plan(roots...)
	for i, p := range applied {
		if counts := p.Counts(); counts != (report.Counts{}) {
			w.Errorf("once applied, %s still plans %+v", roots[i], counts)
		}
	}
	w.planward(0, append([]string{"fix", "--tidy"}, plans...)...)
	files, _ := filepath.Glob(filepath.Join(w.head, "*", "*.tf"))
	for _, name := range files {
		if text := testenv.ReadFile(w, name); len(text) == 0 || migrationBlock.Match(text) {
			w.Errorf("after tidying, %s holds:\n%s", name, text)
		}
	}
	for _, root := range roots {
		w.run(root, "plan", "-detailed-exitcode", "-refresh=false")
	}
}

var migrationBlock = regexp.MustCompile(`(?m)^(moved|removed|import) \{`)

// layOut returns the files of an archive under testdata/migrations. Those of
// each folder in placed go to the given folders instead.
func layOut(t testing.TB, name string, placed map[string][]string) map[string]string {
	files := map[string]string{}
	for _, f := range txtar.Parse(testenv.ReadFile(t, filepath.Join("testdata", "migrations", name))).Files {
		folders, moved := placed[path.Dir(f.Name)]
		if !moved {
			folders = []string{path.Dir(f.Name)}
		}
		for _, folder := range folders {
			files[path.Join(folder, path.Base(f.Name))] = string(f.Data)
		}
	}
	return files
}

func TestFixSplitsAnAWSState(t *testing.T) {
	if !*withAWS {
		t.Skip("the AWS provider is slow; -aws runs this test")
	}
	eachTool(t, testenv.Moto, func(w *workbench) {
		w.start(layOut(w, "aws-split.txtar", map[string][]string{
			"both": {"app"}, "moving": {"app"}, "before": {"app"}, "staying": nil, "leaving": nil,
		}), "app")
		w.change(layOut(w, "aws-split.txtar", map[string][]string{
			"both": {"app", "platform"}, "moving": {"platform"},
			"before": nil, "staying": {"app"}, "leaving": {"platform"},
		}))
		w.migrate("cross-state-move", 1, "platform", "app")

		types := map[string]bool{}
		for _, name := range regexp.MustCompile(`aws_\w+`).FindAll(w.run("platform", "state", "list"), -1) {
			types[string(name)] = true
		}
		if len(types) < 25 {
			w.Errorf("only %d types were split off: %v", len(types), slices.Sorted(maps.Keys(types)))
		}
	})
}

func TestFixChangesAWSTypes(t *testing.T) {
	if !*withAWS {
		t.Skip("the AWS provider is slow; -aws runs this test")
	}
	eachTool(t, testenv.Moto, func(w *workbench) {
		w.start(layOut(w, "aws-types.txtar", map[string][]string{"old": {"app"}, "new": nil}), "app")
		files := layOut(w, "aws-types.txtar", map[string][]string{"old": nil, "new": {"app"}})

		// The catalogue says that the provider refuses this move, though it has a method for it.
		withMoved := maps.Clone(files)
		withMoved["app/moved.tf"] = "moved {\n  from = aws_security_group_rule.postgres\n" +
			"  to = aws_vpc_security_group_ingress_rule.postgres\n}\n"
		if w.change(withMoved); len(w.tool.Outline(w, filepath.Join(w.head, "app")).Errors) == 0 {
			w.Error("the provider converts a security group rule")
		}
		w.change(files)
		w.migrate("missed-move", 4, "app")
	})
}

func TestFixChangesKubernetesTypes(t *testing.T) {
	if !*withKubernetes {
		t.Skip("-kubernetes runs this test")
	}
	eachTool(t, testenv.Kubernetes, func(w *workbench) {
		old := string(testenv.ReadFile(w, "testdata/migrations/kubernetes.tf"))
		w.start(map[string]string{"app/main.tf": old}, "app")
		w.change(map[string]string{"app/main.tf": regexp.MustCompile(`kubernetes_\w+`).ReplaceAllString(old,
			"${0}_v1")})
		w.migrate("missed-move", strings.Count(old, "\nresource "), "app")
	})
}

func TestFixSplitsAKubernetesState(t *testing.T) {
	if !*withKubernetes {
		t.Skip("-kubernetes runs this test")
	}
	eachTool(t, testenv.Kubernetes, func(w *workbench) {
		const staying = "resource \"terraform_data\" \"release\" {}\n"
		moving := string(testenv.ReadFile(w, "testdata/migrations/kubernetes-v1.tf"))
		w.start(map[string]string{"app/main.tf": staying, "app/jobs.tf": moving}, "app")
		w.change(map[string]string{"app/main.tf": staying, "jobs/main.tf": moving})
		w.migrate("cross-state-move", 1, "jobs", "app")
	})
}

// Two roots become one, and a key goes along that no import keeps.
func TestFixMergesStatesAndKeepsAKey(t *testing.T) {
	const (
		key     = "resource \"tls_private_key\" \"deploy\" {\n  algorithm = \"ED25519\"\n}\n"
		ports   = "resource \"random_integer\" \"port\" {\n  count = 4\n  min   = 1024\n  max   = 65535\n}\n"
		staying = "resource \"terraform_data\" \"release\" {}\n"
	)
	eachTool(t, noService, func(w *workbench) {
		w.start(map[string]string{"app/main.tf": staying, "edge/key.tf": key, "edge/ports.tf": ports}, "app", "edge")
		w.change(map[string]string{"app/main.tf": staying, "app/key.tf": key, "app/ports.tf": ports,
			"edge/main.tf": "terraform {}\n"})
		w.migrate("cross-state-move", 1, "app", "edge")
	})
}
