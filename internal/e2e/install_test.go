package e2e

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/planward/planward/internal/testenv"
)

var install = flag.Bool("install", false,
	"go install the last commit from a git URL, which adds it to the module cache")

func TestInstallFromGit(t *testing.T) {
	if !*install {
		t.Skip("it compiles the whole project again; ask for it with -install")
	}
	const module = "github.com/planward/planward"
	testenv.Tool(t, "git")
	top, outside := testenv.Path(t), t.TempDir()
	run := func(program string, args ...string) string {
		t.Helper()
		cmd := exec.CommandContext(t.Context(), program, args...)
		// git reads this checkout in place of the module's host, and may reach nothing else.
		cmd.Dir, cmd.Env = outside,
			append(os.Environ(), "GOBIN="+outside, "GOPRIVATE="+module, "GOSUMDB=off", "GIT_ALLOW_PROTOCOL=file",
				"GIT_CONFIG_COUNT=1", "GIT_CONFIG_KEY_0=url.file://"+top+".insteadOf",
				"GIT_CONFIG_VALUE_0=https://"+module)
		out, err := cmd.CombinedOutput()
		if err != nil {
			t.Fatalf("%s: %v\n%s", cmd, err, out)
		}
		return string(out)
	}
	commit := strings.TrimSpace(run("git", "-C", top, "rev-parse", "HEAD"))
	run("go", "install", module+"/cmd/...@"+commit)

	wantText(t, run(filepath.Join(outside, "server"), "--version"), "planward server v")
	wantText(t, run(filepath.Join(outside, "planward"), "review", "--fail-on=never",
		filepath.Join(top, "examples/rename/plan.json")), "moved {")
	wantText(t, run(filepath.Join(outside, "demo")), `"planward": success`)
}
