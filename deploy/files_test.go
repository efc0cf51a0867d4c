package deploy

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/planward/planward/internal/github/githubtest"
	"github.com/planward/planward/internal/server"
	"github.com/planward/planward/internal/server/servertest"
	"github.com/planward/planward/internal/testenv"
)

func read(t *testing.T, file string) string { return string(testenv.ReadFile(t, file)) }

// command prepares a tool, with variables added to the environment.
func command(t *testing.T, env []string, tool string, args ...string) *exec.Cmd {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), testenv.Tool(t, tool), args...)
	cmd.Env = append(os.Environ(), env...)
	return cmd
}

func run(t *testing.T, cmd *exec.Cmd) string {
	t.Helper()
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", cmd, err, out)
	}
	return string(out)
}

func TestCompose(t *testing.T) {
	t.Parallel()
	config := func(url string) *exec.Cmd {
		return command(t, []string{"PLANWARD_PUBLIC_URL=" + url}, "docker-compose", "--env-file", os.DevNull, "-f", "compose.yaml", "config")
	}
	if out := run(t, config("https://planward.example.com")); !strings.Contains(out, "context: "+testenv.Path(t)+"\n") {
		t.Errorf("the image is not built from the repository's top:\n%s", out)
	}
	if out, err := config("").CombinedOutput(); err == nil || !strings.Contains(string(out), "PLANWARD_PUBLIC_URL") {
		t.Errorf("without an address: %v\n%s", err, out)
	}
}

func TestSystemdUnit(t *testing.T) {
	t.Parallel()
	// verify wants the program to exist, and only warns of a setting that it ignores.
	unit := filepath.Join(t.TempDir(), "planward.service")
	testenv.Must(t, os.WriteFile(unit, []byte(strings.ReplaceAll(read(t, "planward.service"), "/usr/local/bin/planward-server", "/bin/true")), 0o644))
	if out := run(t, command(t, nil, "systemd-analyze", "verify", unit)); strings.Contains(out, "planward.service") {
		t.Error(out)
	}
}

func TestAlertsFireWhenTheyShould(t *testing.T) {
	t.Parallel()
	run(t, command(t, nil, "promtool", "check", "rules", "alerts.yml"))
	run(t, command(t, nil, "promtool", "test", "rules", "testdata/alerts_test.yml"))
}

func TestEveryAlertIsTestedAndExplained(t *testing.T) {
	alerts := regexp.MustCompile(`alert: (\w+)`).FindAllStringSubmatch(read(t, "alerts.yml"), -1)
	if len(alerts) == 0 {
		t.Fatal("no alerts")
	}
	for _, file := range []string{"README.md", "testdata/alerts_test.yml"} {
		for _, alert := range alerts {
			if !strings.Contains(read(t, file), alert[1]) {
				t.Errorf("%s lacks %s", file, alert[1])
			}
		}
	}
}

func TestAlertsUseExportedMetrics(t *testing.T) {
	t.Parallel()
	gh := githubtest.New(githubtest.Options{})
	defer gh.Close()
	s, err := servertest.Start(t.Context(), gh)
	testenv.Must(t, err)
	defer s.Close()
	gh.Repo("acme/infra", githubtest.Files{"README.md": "old"}).OpenPull(githubtest.PullSpec{Files: githubtest.Files{"README.md": "new"}})
	testenv.Must(t, s.Settle(t.Context()))

	metrics := get(t, s.URL+"/metrics")
	for _, use := range regexp.MustCompile(`(planward_\w+)(?:\{(\w+=))?`).FindAllStringSubmatch(read(t, "alerts.yml"), -1) {
		if !regexp.MustCompile(`(?m)^` + use[1] + `\b.*` + use[2]).MatchString(metrics) {
			t.Errorf("the server exports no %s", use[0])
		}
	}
}

// The server cannot tell a misspelt variable from one that is not meant for it.
func TestVariablesAreTheServers(t *testing.T) {
	for _, file := range []string{"../Dockerfile", "compose.yaml", "planward.service", "kubernetes/server.yaml", "README.md"} {
		for _, name := range regexp.MustCompile(`PLANWARD_[A-Z_]+`).FindAllString(read(t, file), -1) {
			if !slices.ContainsFunc(server.Variables, func(v server.Variable) bool { return v.Name == name }) {
				t.Errorf("%s: the server does not read %s", file, name)
			}
		}
	}
}
