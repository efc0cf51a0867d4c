package replay

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/testenv"
)

var scenes = flag.Int("scenes", 25, "generated sets of blocks to plan with each real tool")

func TestAgreesWithTheRealTools(t *testing.T) {
	for tool, implies := range map[string]Implies{"terraform": Resources, "tofu": Modules} {
		t.Run(tool, func(t *testing.T) {
			w := workspace{tool: testenv.Tool(t, tool), dir: t.TempDir(), env: testenv.TerraformEnv(t)}
			everyCall := level{calls: map[string]Repetition{"m": Single, "n": Single}}
			w.run(t, &scene{levels: [3]level{everyCall, everyCall}}, "init")

			var accepted, rejected, moved int
			for seed := range uint64(*scenes) {
				s := newScene(rand.New(rand.NewPCG(seed, 1)))
				in := s.input(implies)
				result := Run(in)
				errors, moves := w.plan(t, s)
				if len(result.Faults) > 0 || len(errors) > 0 {
					rejected++
					if diff := cmp.Diff(errors, summaries(result)); diff != "" {
						t.Errorf("seed %d: errors differ (-%s +replay):\n%s\n%v", seed, tool, diff, in.Statements)
					}
					continue
				}
				accepted++
				contested := contested(in, result)
				for i, o := range result.Outcomes {
					if contested[i] {
						continue
					}
					from := in.Objects[i].String()
					got, ok := moves[from]
					if ok {
						moved++
					} else {
						got = from
					}
					if got != o.At.String() {
						t.Errorf("seed %d: %s takes %s to %s, the replay to %s\n%v", seed, tool, from, got, o.At, in.Statements)
					}
				}
			}
			t.Logf("%d sets accepted, with %d objects moved; %d rejected", accepted, moved, rejected)
			if moved == 0 || rejected == 0 {
				t.Error("the generator must make sets of both kinds")
			}
		})
	}
}

// contested marks the objects whose fate depends on the order of statements
// that the tools leave unordered.
func contested(in Input, result Result) map[int]bool {
	marks, r := map[int]bool{}, rand.New(rand.NewPCG(0, 0))
	in.Statements = slices.Clone(in.Statements)
	for range 30 {
		r.Shuffle(len(in.Statements), func(i, j int) { in.Statements[i], in.Statements[j] = in.Statements[j], in.Statements[i] })
		for i, o := range Run(in).Outcomes {
			marks[i] = marks[i] || o.At != result.Outcomes[i].At
		}
	}
	return marks
}

func summaries(r Result) []string {
	var texts []string
	for _, f := range r.Faults {
		texts = append(texts, f.Kind.String())
	}
	slices.Sort(texts)
	return slices.Compact(texts)
}

type workspace struct {
	tool, dir string
	env       map[string]string
}

func (w workspace) run(t *testing.T, s *scene, args ...string) []byte {
	t.Helper()
	for name, text := range s.files() {
		path := filepath.Join(w.dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	cmd := exec.CommandContext(t.Context(), w.tool, args...)
	cmd.Dir = w.dir
	for name, value := range w.env {
		cmd.Env = append(cmd.Env, fmt.Sprintf("%s=%s", name, value))
	}
	out, err := cmd.Output()
	if len(out) == 0 {
		t.Fatalf("%s %v printed nothing: %v", w.tool, args, err)
	}
	return out
}

// plan returns the distinct summaries of the tool's errors, and its moves.
func (w workspace) plan(t *testing.T, s *scene) (errors []string, moves map[string]string) {
	t.Helper()
	moves = map[string]string{}
	for line := range bytes.Lines(w.run(t, s, "plan", "-json", "-refresh=false", "-lock=false")) {
		var message struct {
			Diagnostic struct{ Severity, Summary string }
			Change     struct {
				Resource struct{ Addr addr.Instance }
				Previous struct{ Addr addr.Instance } `json:"previous_resource"`
			}
		}
		if err := json.Unmarshal(line, &message); err != nil {
			t.Fatalf("%s: %v", line, err)
		}
		if message.Diagnostic.Severity == "error" {
			errors = append(errors, message.Diagnostic.Summary)
		}
		if from := message.Change.Previous.Addr; !from.IsZero() {
			moves[from.String()] = message.Change.Resource.Addr.String()
		}
	}
	slices.Sort(errors)
	return slices.Compact(errors), moves
}
