package e2e

import (
	"cmp"
	"encoding/json"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v4"

	"github.com/planward/planward/internal/github/githubtest"
	"github.com/planward/planward/internal/testenv"
)

// This file imitates as much of GitHub's runner as the generated workflow and
// the action use. An action or expression that it does not know fails the test.

type step struct {
	Name, ID, If, Uses, Run string
	Dir                     string `yaml:"working-directory"`
	With, Env               map[string]string
}

type job struct {
	Name, Needs, If string
	Strategy        struct {
		Matrix struct{ Include string } // a call of fromJSON
	}
	Env, Outputs map[string]string
	Steps        []step
}

// A scope gives values to expressions such as "matrix.root".
type scope map[string]string

var expression = regexp.MustCompile(`\$\{\{ (.*?) \}\}`)

func (s scope) expand(t *testing.T, text string) string {
	return expression.ReplaceAllStringFunc(text, func(match string) string {
		name := expression.FindStringSubmatch(match)[1]
		value, ok := s[name]
		if !ok && !strings.HasPrefix(name, "steps.") { // a step that was skipped has no outputs
			t.Fatalf("%s has no value", match)
		}
		return value
	})
}

func (s scope) expandAll(t *testing.T, values map[string]string) map[string]string {
	out := map[string]string{}
	for name, value := range values {
		out[name] = s.expand(t, value)
	}
	return out
}

// holds evaluates comparisons with a string, joined by &&.
func (s scope) holds(condition string) bool {
	for comparison := range strings.SplitSeq(condition, " && ") {
		if words := strings.Fields(comparison); len(words) == 3 &&
			(s[words[0]] == strings.Trim(words[2], "'")) != (words[1] == "==") {
			return false
		}
	}
	return true
}

func (s scope) add(prefix string, values map[string]string) scope {
	for name, value := range values {
		s[prefix+name] = value
	}
	return s
}

// baseExpression is how init's workflow names the base.
const baseExpression = "github.event.merge_group.base_sha || format('origin/{0}', github.base_ref || " +
	"github.event.repository.default_branch)"

// runWorkflow runs every job of a workflow at the pull request's head, each
// after the one that it needs, and reports them to the stand-in. It returns their logs.
func runWorkflow(t *testing.T, pull *githubtest.Pull, file string) string {
	t.Helper()
	files := pull.Repo.Commit(pull.Head()).Files
	var workflow struct{ Jobs map[string]job }
	testenv.Must(t, yaml.Unmarshal([]byte(files[".github/workflows/"+file]), &workflow))
	ids := slices.SortedFunc(maps.Keys(workflow.Jobs), func(a, b string) int {
		return cmp.Or(strings.Compare(workflow.Jobs[a].Needs, workflow.Jobs[b].Needs), strings.Compare(a, b))
	})
	var (
		names   []string
		uploads [][]githubtest.Artifact
		log     string
	)
	shared := scope{baseExpression: "origin/main"}
	for _, id := range ids {
		j, matrix := workflow.Jobs[id], []map[string]string{nil}
		if include := j.Strategy.Matrix.Include; include != "" {
			output := strings.NewReplacer("fromJSON(", "", ")", "").Replace(include)
			testenv.Must(t, json.Unmarshal([]byte(shared.expand(t, output)), &matrix))
		}
		for _, values := range matrix {
			s := maps.Clone(shared).add("matrix.", values)
			r := newRunner(newFolder(t, nil).with(s.expandAll(t, j.Env)), files)
			r.base = pull.Repo.Commit("main").Files
			r.steps(j.Steps, s)
			shared.add("needs."+id+".outputs.", s.expandAll(t, j.Outputs))
			names, uploads, log = append(names, cmp.Or(s.expand(t, j.Name), id)), append(uploads, r.artifacts),
				log+r.log
		}
	}
	run := pull.StartRun(githubtest.RunSpec{Workflow: file, Jobs: names})
	for i, name := range names {
		run.Finish(name, "success", uploads[i]...)
	}
	return log
}

type runner struct {
	folder
	files     githubtest.Files
	base      githubtest.Files // of the base branch, for a checkout with history
	token     string           // the job's
	artifacts []githubtest.Artifact
	log       string
}

// newRunner returns a runner that works in f, and whose checkout writes the files.
func newRunner(f folder, files githubtest.Files) *runner {
	return &runner{folder: f.with(map[string]string{"RUNNER_TEMP": f.t.TempDir(), "GITHUB_RUN_ATTEMPT": "1",
		"RUNNER_OS": "Linux", "RUNNER_ARCH": "X64", "GITHUB_ACTION_PATH": testenv.Path(f.t)}), files: files}
}

func (r *runner) steps(steps []step, s scope) {
	for _, step := range steps {
		if !s.holds(step.If) {
			continue
		}
		with := s.expandAll(r.t, step.With)
		switch action, _, _ := strings.Cut(step.Uses, "@"); {
		case action == "hashicorp/setup-terraform" || step.Name == "Install Terragrunt": // both are on PATH
		case action == "actions/checkout" && with["fetch-depth"] == "0" && r.base != nil:
			r.write(r.base)
			r.commit()
			r.sh("git update-ref refs/remotes/origin/main HEAD && git rm -qr .")
			r.write(r.files)
			r.sh("git add -A")
		case action == "actions/checkout":
			r.write(r.files)
		case action == "actions/upload-artifact":
			r.artifacts = append(r.artifacts, githubtest.Zip(with["name"],
				githubtest.Files{filepath.Base(with["path"]): string(testenv.ReadFile(r.t, with["path"]))}))
		case action == "YOUR-ORG/planward":
			s.add("steps."+step.ID+".outputs.", r.composite(with))
		case action == "":
			r.shell(step, s)
		default:
			r.t.Fatalf("unknown action %s", step.Uses)
		}
	}
}

func (r *runner) composite(with map[string]string) (outputs map[string]string) {
	var action struct {
		Outputs map[string]struct{ Value string }
		Inputs  map[string]struct{ Default string }
		Runs    struct{ Steps []step }
	}
	testenv.Must(r.t, yaml.Unmarshal(testenv.ReadFile(r.t, testenv.Path(r.t, "action.yml")), &action))
	inputs := scope{
		"github.token": r.token, "github.action_repository": "YOUR-ORG/planward", "github.action_ref": "main",
	}
	for name, input := range action.Inputs {
		inputs["inputs."+name] = inputs.expand(r.t, input.Default)
	}
	r.steps(action.Runs.Steps, inputs.add("inputs.", with))
	outputs = map[string]string{}
	for name, output := range action.Outputs {
		outputs[name] = inputs.expand(r.t, output.Value)
	}
	return outputs
}

func (r *runner) shell(step step, s scope) {
	scratch := folder{t: r.t, dir: r.t.TempDir()}
	scratch.write(githubtest.Files{"output": ""})
	r.log += r.in(cmp.Or(s.expand(r.t, step.Dir), ".")).with(s.expandAll(r.t, step.Env)).
		with(map[string]string{"GITHUB_OUTPUT": filepath.Join(scratch.dir, "output")}).sh(s.expand(r.t, step.Run))
	for line := range strings.Lines(scratch.read("output")) {
		name, value, _ := strings.Cut(strings.TrimSuffix(line, "\n"), "=")
		s["steps."+step.ID+".outputs."+name] = value
	}
}
