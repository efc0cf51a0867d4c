package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/planward/planward/internal/github/githubtest"
	"github.com/planward/planward/internal/testenv"
)

// TestWorkflowsPassActionlint checks this repository's workflows, and every
// workflow and list of steps in the manual.
func TestWorkflowsPassActionlint(t *testing.T) {
	t.Parallel()
	actionlint := testenv.Tool(t, "actionlint")
	workflows, err := githubtest.ReadFiles(os.DirFS(testenv.Path(t, ".github", "workflows")))
	testenv.Must(t, err)
	own := len(workflows)
	for _, f := range manual(t, "yaml") {
		name := fmt.Sprintf("%s-%d.yml", f.page, f.line)
		switch text := "\n" + f.text; {
		case strings.Contains(text, "\njobs:"):
			workflows[name] = f.text
		case strings.Contains(text, "\n- uses:") || strings.Contains(text, "\n- run:") ||
			strings.Contains(text, "\n- name:"):
			workflows[name] = "on: pull_request\njobs:\n  plan:\n    runs-on: ubuntu-latest\n    steps:" +
				strings.ReplaceAll(text, "\n", "\n      ")
		}
	}
	if own == 0 || len(workflows) == own {
		t.Fatalf("found %d workflows, of which %d are the repository's", len(workflows), own)
	}
	cmd := exec.CommandContext(t.Context(), actionlint)
	cmd.Dir = t.TempDir()
	folder{t: t, dir: cmd.Dir}.write(workflows)
	for name := range workflows {
		cmd.Args = append(cmd.Args, name)
	}
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
}
