package testenv

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
)

// A Planner runs the real tool for tests that plan many times. It loads the
// mirror's providers in place, which spares each folder an init: "get" is
// enough, and only if there are modules.
type Planner struct {
	tool string
	env  []string
}

// NewPlanner returns a planner for "terraform" or "tofu". The extra variables
// join its environment.
func NewPlanner(t testing.TB, tool string, extra map[string]string) *Planner {
	t.Helper()
	p, env := &Planner{tool: Tool(t, tool)}, TerraformEnv(t)
	// The mirror's layout is HOST/NAMESPACE/TYPE/VERSION/PLATFORM.
	mirror := os.Getenv("PLANWARD_TEST_PROVIDERS")
	dirs, _ := filepath.Glob(filepath.Join(mirror, "*", "*", "*", "*", runtime.GOOS+"_"+runtime.GOARCH))
	rc := "provider_installation {\n  dev_overrides {\n"
	for _, dir := range dirs {
		source, _ := filepath.Rel(mirror, filepath.Dir(filepath.Dir(dir)))
		rc += fmt.Sprintf("    %q = %q\n", filepath.ToSlash(source), dir)
	}
	if err := os.WriteFile(env["TF_CLI_CONFIG_FILE"], []byte(rc+"  }\n}\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	maps.Copy(env, extra)
	for name, value := range env {
		p.env = append(p.env, name+"="+value)
	}
	return p
}

func (p *Planner) command(t testing.TB, dir string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), p.tool, args...)
	cmd.Dir, cmd.Env = dir, p.env
	return cmd
}

// Run runs a command that must succeed, and returns what it prints.
func (p *Planner) Run(t testing.TB, dir string, args ...string) []byte {
	t.Helper()
	var stderr strings.Builder
	cmd := p.command(t, dir, args...)
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s%s", cmd, err, out, &stderr)
	}
	return out
}

// An Outline is the gist of a plan.
type Outline struct {
	Errors  []string          // their distinct summaries, sorted
	Moves   map[string]string // from previous address to address
	Actions map[string]string // by address, such as "delete" or "replace"
}

// Outline plans dir without a refresh. The plan may fail.
func (p *Planner) Outline(t testing.TB, dir string) Outline {
	t.Helper()
	out, err := p.command(t, dir, "plan", "-json", "-refresh=false", "-lock=false", "-input=false").Output()
	o := Outline{Moves: map[string]string{}, Actions: map[string]string{}}
	for line := range bytes.Lines(out) {
		var message struct {
			Type       string
			Diagnostic struct{ Severity, Summary string }
			Change     struct {
				Action   string
				Resource struct{ Addr string }
				Previous struct{ Addr string } `json:"previous_resource"`
			}
		}
		if err := json.Unmarshal(line, &message); err != nil {
			t.Fatalf("%s: %v", line, err)
		}
		if message.Diagnostic.Severity == "error" {
			o.Errors = append(o.Errors, message.Diagnostic.Summary)
		}
		if c := message.Change; message.Type == "planned_change" {
			if o.Actions[c.Resource.Addr] = c.Action; c.Previous.Addr != "" {
				o.Moves[c.Previous.Addr] = c.Resource.Addr
			}
		}
	}
	if err != nil && len(o.Errors) == 0 {
		t.Fatalf("plan failed without saying why: %v", err)
	}
	slices.Sort(o.Errors)
	o.Errors = slices.Compact(o.Errors)
	return o
}

// Shell runs a script in the tool's environment. It must succeed.
func (p *Planner) Shell(t testing.TB, dir, script string) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), Tool(t, "bash"), "-c", script)
	cmd.Dir, cmd.Env = dir, p.env
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%s: %v\n%s", script, err, out)
	}
}
