package artifact

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"go.yaml.in/yaml/v4"

	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/testenv"
)

type actionStep struct {
	Name  string            `yaml:"name,omitempty"`
	ID    string            `yaml:"id,omitempty"`
	If    string            `yaml:"if,omitempty"`
	Uses  string            `yaml:"uses,omitempty"`
	With  map[string]string `yaml:"with,omitempty"`
	Shell string            `yaml:"shell,omitempty"`
	Env   map[string]string `yaml:"env,omitempty"`
	Run   string            `yaml:"run,omitempty"`
}

type action struct {
	Inputs map[string]struct{ Default string }
	Runs   struct{ Steps []actionStep }
}

func readAction(t *testing.T) (a action, text string) {
	data := testenv.ReadFile(t, testenv.Path(t, "action.yml"))
	must(0, yaml.Unmarshal(data, &a))
	return a, string(data)
}

// actionlint checks only the metadata of an action, so its steps are also
// given to it as a reusable workflow with the same inputs.
func TestActionPassesActionlint(t *testing.T) {
	a, text := readAction(t)
	inputs := map[string]any{}
	for name := range a.Inputs {
		inputs[name] = map[string]string{"type": "string"}
	}
	steps := map[string]any{
		"on":   map[string]any{"workflow_call": map[string]any{"inputs": inputs}},
		"jobs": map[string]any{"steps": map[string]any{"runs-on": "ubuntu-latest", "steps": a.Runs.Steps}},
	}
	top := t.TempDir()
	testenv.WriteFiles(t, top, map[string]string{
		"action.yml":                  text,
		".github/workflows/steps.yml": string(must(yaml.Marshal(steps))),
		".github/workflows/use.yml": `on: pull_request
jobs:
  plan:
    runs-on: ubuntu-latest
    steps:
      - id: upload
        uses: ./
        with: {plan: tfplan, root: envs/prod, workspace: eu, retention-days: 7}
      - run: echo "${{ steps.upload.outputs.artifact-name }} ${{ steps.upload.outputs.file }}"
`,
	})
	git(t, top, "init")
	run(t, top, "actionlint")
	for _, step := range a.Runs.Steps {
		if strings.Contains(step.Run, "${{") {
			t.Errorf("%q puts an expression into its script, where an input would be run as code", step.Name)
		}
	}
}

// A job runs the action's shell steps as a runner would.
type job struct {
	dir, temp, path string
}

func (j *job) use(t *testing.T, a action, inputs map[string]string) (outputs map[string]string) {
	t.Helper()
	outputs = map[string]string{}
	for _, step := range a.Runs.Steps {
		if step.Run == "" || step.Name == "Review" || strings.HasPrefix(step.If, "steps.find") && outputs["key"] == "" {
			continue
		}
		files := t.TempDir()
		testenv.WriteFiles(t, files, map[string]string{"output": "", "path": ""})
		cmd := exec.CommandContext(t.Context(), testenv.Tool(t, "bash"), "--noprofile", "--norc", "-eo", "pipefail",
			"-c", step.Run)
		cmd.Dir = j.dir
		cmd.Env = append(os.Environ(), "PATH="+j.path, "RUNNER_TEMP="+j.temp, "GITHUB_WORKSPACE="+j.dir,
			"GITHUB_RUN_ATTEMPT=2",
			"RUNNER_OS="+map[string]string{"linux": "Linux", "darwin": "macOS"}[runtime.GOOS],
			"RUNNER_ARCH="+runtime.GOARCH,
			"GITHUB_ACTION_PATH="+testenv.Path(t), "GITHUB_OUTPUT="+filepath.Join(files, "output"),
			"GITHUB_PATH="+filepath.Join(files, "path"))
		for name, value := range step.Env {
			if input, ok := strings.CutPrefix(strings.TrimSuffix(value, " }}"), "${{ inputs."); ok {
				if value, ok = inputs[input]; !ok {
					value = a.Inputs[input].Default
				}
			}
			cmd.Env = append(cmd.Env, name+"="+value)
		}
		if out, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("%s: %v\n%s", step.Name, err, out)
		}
		for line := range strings.Lines(string(testenv.ReadFile(t, filepath.Join(files, "output")))) {
			name, value, _ := strings.Cut(strings.TrimSuffix(line, "\n"), "=")
			outputs[name] = value
		}
		for line := range strings.Lines(string(testenv.ReadFile(t, filepath.Join(files, "path")))) {
			j.path = strings.TrimSpace(line) + string(os.PathListSeparator) + j.path
		}
	}
	return outputs
}

func TestActionBuildsPacksAndNames(t *testing.T) {
	isolate(t)
	a, _ := readAction(t)
	clean, odd := fixture(t, "terraform.json.gz"), `-a $(exit 1) 'b' "c"+@~%&é*`
	j := job{dir: t.TempDir(), temp: t.TempDir(), path: os.Getenv("PATH")}
	testenv.WriteFiles(t, j.dir, map[string]string{
		"tfplan": clean, "envs/prod/tfplan": clean, "envs/prod/.terraform/environment": "eu", "out/plan.json": clean,
		odd + "/tfplan": clean,
	})
	for _, checkout := range []bool{false, true} {
		if checkout {
			git(t, j.dir, "init")
		}
		for want, inputs := range map[report.StateID]map[string]string{
			{Root: "."}:                          {},
			{Root: "envs/prod", Workspace: "eu"}: {"root": "./envs/prod/"},
			{Root: "envs/prod"}: {
				"root": "envs/prod", "plan": "out/plan.json", "workspace": "default",
			},
			{Root: odd, Workspace: `a/b\c:d`}: {"root": odd, "workspace": `a/b\c:d`},
		} {
			outputs := j.use(t, a, inputs)
			entries := must(ReadBytes("upload", testenv.ReadFile(t, outputs["file"]), Limits{}))
			if got, _ := entries[0].State(); got != want || outputs["name"] != Name(want, 2) {
				t.Errorf("%v: packed for %s and named %s, want %s", inputs, got, outputs["name"], Name(want, 2))
			}
		}
	}
}
