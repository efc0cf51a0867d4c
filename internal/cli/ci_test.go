package cli

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/planward/planward/internal/github/githubtest"
	"github.com/planward/planward/internal/testenv"
)

func TestCI(t *testing.T) {
	story := testenv.Path(t, "testdata", "rules", "missed-move")
	side := func(name string) githubtest.Files {
		files, err := githubtest.ReadFiles(os.DirFS(filepath.Join(story, name)))
		testenv.Must(t, err)
		return files
	}
	plans, _ := filepath.Glob(filepath.Join(story, "plan.json*"))
	gh := githubtest.New(githubtest.Options{})
	defer gh.Close()
	repo := gh.Repo("acme/infra", side("base"))
	pull := repo.OpenPull(githubtest.PullSpec{Files: side("head")})
	pull.RunCI(githubtest.Zip("tfplan", githubtest.Files{"plan.json": string(testenv.ReadFile(t, plans[0]))}))
	events := gh.Held()

	t.Chdir(t.TempDir())
	testenv.Must(t, os.WriteFile("event.json", events[len(events)-1].Body, 0o600))
	token := repo.JobToken("contents: read", "actions: read", "pull-requests: write", "statuses: write")
	inActions := []string{
		"GITHUB_TOKEN=" + token, "GITHUB_API_URL=" + gh.APIURL, "GITHUB_REPOSITORY=acme/infra", "GITHUB_RUN_ID=1",
		"GITHUB_EVENT_NAME=workflow_run", "GITHUB_EVENT_PATH=event.json", "GITHUB_STEP_SUMMARY=summary.md",
	}
	run := func(status int, want string, env []string, args ...string) {
		t.Helper()
		for _, variable := range slices.Concat(inActions, env) {
			name, value, _ := strings.Cut(variable, "=")
			t.Setenv(name, value)
		}
		var out strings.Builder
		got := Run(t.Context(), append([]string{"ci"}, args...), Streams{Out: &out, Err: &out})
		if got != status || !strings.Contains(out.String(), want) || strings.Contains(out.String(), token) {
			t.Errorf("%q %q: exit %d, want %d and %q:\n%s", env, args, got, status, want, &out)
		}
	}

	run(0, "is failure", nil)
	if summary := string(testenv.ReadFile(t, "summary.md")); !strings.Contains(summary, "moved {") {
		t.Errorf("the job's summary is:\n%s", summary)
	}
	run(1, "GITHUB_TOKEN is not set", []string{"GITHUB_TOKEN="})
	run(1, "refuses planward's credentials", []string{"GITHUB_TOKEN=wrong"})
	run(1, "run it on pull_request_target", []string{"GITHUB_EVENT_NAME=push"})
	run(1, "not the JSON", []string{"GITHUB_EVENT_PATH=summary.md"})
	run(1, "--repo OWNER/NAME --pr N", []string{"GITHUB_EVENT_NAME="})

	pull.Push(githubtest.Files{"n": "1"})
	elsewhere := []string{
		"GITHUB_TOKEN=" + repo.PersonalToken(githubtest.Author), "GITHUB_REPOSITORY=", "GITHUB_RUN_ID=",
		"GITHUB_EVENT_NAME=",
	}
	run(1, "name the pull request", elsewhere, plans[0])
	run(1, "OWNER/NAME", elsewhere, "--repo", "infra", "--pr", "1")
	run(1, "does not exist", elsewhere, "--repo", "acme/infra", "--pr", "9")
	run(1, "summary.md", elsewhere, "--repo", "acme/infra", "--pr", "1", "summary.md")
	run(0, "is pending", elsewhere, "--repo", "acme/infra", "--pr", "1")
	for commit, finding := range map[string]string{"0123456789": "another commit", pull.Head(): "destroy 1"} {
		run(0, "is failure", elsewhere, "--repo", "acme/infra", "--pr", "1", "--last", "--commit", commit,
			".="+plans[0])
		if comments := pull.Comments(); len(comments) != 1 || !strings.Contains(comments[0].Body, finding) {
			t.Errorf("want one comment with %q, got %+v", finding, comments)
		}
	}
}
