package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"
	"go.yaml.in/yaml/v4"
	"mvdan.cc/sh/v3/syntax"

	"github.com/planward/planward/internal/testenv"
)

// A fence is a block of code in Markdown.
type fence struct {
	page string
	line int
	text string
}

func (f fence) String() string { return fmt.Sprintf("%s:%d", f.page, f.line) }

func fences(markdown, language string) (found []fence) {
	source := []byte(markdown)
	_ = ast.Walk(goldmark.DefaultParser().Parse(text.NewReader(source)),
		func(n ast.Node, entering bool) (ast.WalkStatus, error) {
			if code, ok := n.(*ast.FencedCodeBlock); ok && entering && string(code.Language(source)) == language {
				line := 1 + strings.Count(markdown[:code.Info.Segment.Start], "\n")
				found = append(found, fence{line: line, text: string(code.Lines().Value(source))})
			}
			return ast.WalkContinue, nil
		})
	return found
}

// manual returns every page's fences in a language. The page of rules is left
// out, because its examples show what not to do.
func manual(t *testing.T, language string) (found []fence) {
	top := testenv.Path(t)
	for _, pattern := range []string{"*.md", "docs/*.md", "deploy/*.md"} {
		files, err := filepath.Glob(filepath.Join(top, pattern))
		testenv.Must(t, err)
		for _, file := range files {
			for _, f := range fences(string(testenv.ReadFile(t, file)), language) {
				if f.page = filepath.ToSlash(file[len(top)+1:]); f.page != "docs/rules.md" {
					found = append(found, f)
				}
			}
		}
	}
	return found
}

func fenceWith(t *testing.T, page, language, part string) fence {
	t.Helper()
	for _, f := range manual(t, language) {
		if f.page == page && strings.Contains(f.text, part) {
			return f
		}
	}
	t.Fatalf("%s has no %s block with %q", page, language, part)
	return fence{}
}

// elsewhere lists what needs a network, an account or a host to administer.
var elsewhere = []string{
	"docker", "kubectl", "sudo", "gh", "curl", "git clone", "git fetch", "git push", ".ci/run", ".ci/release",
	"planward ci",
}

// A script is an sh fence, sorted by how each command is checked. A command
// that uses anything in [elsewhere] is only parsed. One that uses go is run by
// no test, since it may be the tests, but its packages must exist. Every other
// command is run.
type script struct {
	run      []string
	packages []string
}

func parseScript(t *testing.T, f fence) (s script) {
	t.Helper()
	file, err := syntax.NewParser().Parse(strings.NewReader(f.text), f.String())
	testenv.Must(t, err)
	cloned := false
	for _, statement := range file.Stmts {
		runs := true
		for node := range syntax.Preorder(statement) {
			call, ok := node.(*syntax.CallExpr)
			if !ok || len(call.Args) == 0 {
				continue
			}
			var words []string
			for _, arg := range call.Args {
				words = append(words, arg.Lit())
			}
			line := strings.Join(words, " ") + " "
			cloned = cloned || strings.HasPrefix(line, "git clone ")
			if words[0] == "go" {
				runs = false
				s.packages = append(s.packages, goPackages(words)...)
			} else if cloned && words[0] == "cd" ||
				slices.ContainsFunc(elsewhere, func(p string) bool { return strings.HasPrefix(line, p+" ") }) {
				runs = false
			}
		}
		if runs {
			s.run = append(s.run, f.text[statement.Pos().Offset():statement.End().Offset()])
		}
	}
	return s
}

// goPackages returns the local packages that a go command names. After the
// first, the words of "go run" belong to the program.
func goPackages(words []string) (packages []string) {
	for _, word := range words {
		if strings.HasPrefix(word, "./") && (words[1] != "run" || packages == nil) {
			packages = append(packages, word)
		}
	}
	return packages
}

// follow runs a fence's commands. A review that blocks has done its work.
func (f folder) follow(commands fence) string {
	f.t.Helper()
	const reviewMayBlock = `planward() { command planward "$@" || [ "$?$1" = 2review ]; }` + "\n"
	return f.sh(reviewMayBlock + strings.Join(parseScript(f.t, commands).run, "\n"))
}

func TestManualNamesRealPackages(t *testing.T) {
	var packages []string
	for _, f := range manual(t, "sh") {
		packages = append(packages, parseScript(t, f).packages...)
	}
	cmd := exec.CommandContext(t.Context(), "go", append([]string{"list"}, packages...)...)
	cmd.Dir = testenv.Path(t)
	if out, err := cmd.CombinedOutput(); err != nil || len(packages) == 0 {
		t.Errorf("go list %s: %v\n%s", packages, err, out)
	}
}

// sample is the checkout that the manual's commands are run in: a branch off
// main that renames an object in each of the roots ".", envs/dev and envs/prod.
// Each has its plan as tfplan and plan.json. So have app and network, whose
// plans are also at the top as app.json and network.json.
func sample(t *testing.T) folder {
	f, roots := newFolder(t, nil), []string{".", "envs/dev", "envs/prod", "app", "network"}
	for i, dir := range roots {
		f.in(dir).write(map[string]string{"main.tf": fmt.Sprintf("resource \"terraform_data\" \"old_%d\" {\n  input "+
			"= \"orders-ledger\"\n}\n", i)})
		f.in(dir).sh("terraform init && terraform apply -auto-approve")
	}
	f.commit()
	f.sh("git update-ref refs/remotes/origin/main main && git tag v2.3.0 && git switch -qc rename")
	for _, dir := range roots {
		f.in(dir).rename("main.tf", "old_", "new_")
		f.in(dir).sh("terraform plan -out=tfplan && terraform show -json tfplan > plan.json")
	}
	f.sh("git commit -qam rename && cp app/plan.json app.json && cp network/plan.json network.json")
	return f
}

func (f folder) clone(t *testing.T) folder {
	twin := folder{t, t.TempDir(), f.env}
	testenv.Must(t, os.CopyFS(twin.dir, os.DirFS(f.dir)))
	return twin
}

func TestManualCommandsRun(t *testing.T) {
	t.Parallel()
	checkout := sample(t)
	for _, f := range manual(t, "sh") {
		// TestTerragruntRecipe has the units that Terragrunt needs.
		if len(parseScript(t, f).run) == 0 || strings.Contains(f.text, "terragrunt run") {
			continue
		}
		t.Run(f.String(), func(t *testing.T) {
			author := checkout.clone(t)
			if strings.Contains(f.text, "planward doctor") && !strings.Contains(f.text, "planward init") {
				author.sh("planward init --action acme/planward@main")
			}
			author.follow(f)
		})
	}

	t.Run("the CLI alone", func(t *testing.T) {
		var workflow struct{ Jobs map[string]job }
		testenv.Must(t, yaml.Unmarshal([]byte(fenceWith(t, "docs/recipes.md", "yaml", "name: review").text), &workflow))
		steps, outputs := workflow.Jobs["review"].Steps, scope{}
		r := newRunner(checkout.clone(t).with(map[string]string{"GITHUB_BASE_REF": "main",
			"GITHUB_STEP_SUMMARY": "summary.md"}), nil)
		review := steps[len(steps)-1]
		r.steps(steps[:len(steps)-1], outputs)
		wantText(t, r.with(outputs.expandAll(t, review.Env)).sh(strings.TrimSpace(review.Run)+" || echo status $?"),
			"status 2")
		wantText(t, r.read("summary.md"), "moved {")
	})
}
