package e2e

import (
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"go.yaml.in/yaml/v4"

	"github.com/planward/planward/internal/github/githubtest"
	"github.com/planward/planward/internal/testenv"
)

// reviews runs the review workflow that is on a repository's default branch,
// for the events that it names and with only the permissions that it asks for.
type reviews struct {
	t    *testing.T
	gh   *githubtest.Server
	repo *githubtest.Repo
}

func newGitHub(t *testing.T) *githubtest.Server {
	gh := githubtest.New(githubtest.Options{})
	t.Cleanup(gh.Close)
	return gh
}

// run handles the events since the last call.
func (r reviews) run() {
	r.t.Helper()
	var workflow struct {
		On          map[string]struct{ Types []string }
		Permissions map[string]string
		Jobs        map[string]job
	}
	text := r.repo.Commit("main").Files[".github/workflows/planward-review.yml"]
	testenv.Must(r.t, yaml.Unmarshal([]byte(text), &workflow))
	var granted []string
	for scope, access := range workflow.Permissions {
		granted = append(granted, scope+": "+access)
	}
	for _, event := range r.gh.Held() {
		name := strings.Replace(event.Name, "pull_request", "pull_request_target", 1)
		if event.ByJob || !slices.Contains(workflow.On[name].Types, event.Action) {
			continue
		}
		machine := newFolder(r.t, githubtest.Files{"event.json": string(event.Body)})
		runner := newRunner(machine.with(map[string]string{
			"GITHUB_API_URL": r.gh.APIURL, "GITHUB_REPOSITORY": r.repo.FullName(),
			"GITHUB_EVENT_NAME": name, "GITHUB_EVENT_PATH": filepath.Join(machine.dir, "event.json"),
		}), nil)
		runner.token = r.repo.JobToken(granted...)
		runner.steps(workflow.Jobs["review"].Steps, scope{})
	}
}

// want runs the workflow, and checks the status of the pull request's head and its only comment.
func (r reviews) want(pull *githubtest.Pull, state string, says ...string) {
	r.t.Helper()
	r.run()
	wantStatus(r.t, pull, state, says...)
}

func wantStatus(t *testing.T, pull *githubtest.Pull, state string, says ...string) {
	t.Helper()
	var comments []string
	for _, c := range pull.Comments() {
		comments = append(comments, c.Body)
	}
	all := strings.Join(comments, "\n")
	if status := pull.Repo.Status(pull.Head()); status.State != state || status.Context != "planward" {
		t.Fatalf("the status is %+v, want %s\n%s", status, state, all)
	}
	wantText(t, all, says...)
}

func TestSetupGuideWithNoServer(t *testing.T) {
	t.Parallel()
	author := newFolder(t,
		githubtest.Files{"network/main.tf": root(t, "network"), "envs/prod/main.tf": root(t, "prod")})
	for _, dir := range []string{"network", "envs/prod"} {
		author.in(dir).sh("terraform init && terraform apply -auto-approve")
	}
	author.commit()
	author.follow(fenceWith(t, "docs/setup.md", "sh", "planward init --no-server"))
	author.sh("planward doctor && " + testenv.Tool(t, "actionlint"))
	gh := newGitHub(t)
	r := reviews{t, gh, gh.Repo("acme/infra", author.tracked())}
	const plans = "planward.yml"

	documentation := r.repo.OpenPull(githubtest.PullSpec{Files: githubtest.Files{"README.md": "Ours."}})
	r.want(documentation, "success")
	if log := runWorkflow(t, documentation, plans); strings.Contains(log, "Terraform") {
		t.Fatalf("documentation was planned:\n%s", log)
	}

	// A rename blocks until its block is there. Only its own root is planned.
	rename := r.repo.OpenPull(githubtest.PullSpec{Files: author.rename("envs/prod/main.tf", "old_", "new_")})
	if log := runWorkflow(t, rename, plans); strings.Count(log, "successfully initialized") != 1 {
		t.Fatalf("want one plan:\n%s", log)
	}
	r.want(rename, "failure", "missed-move", "from = terraform_data.old_name")
	author.in("envs/prod").sh("terraform plan -out=tfplan && planward fix tfplan")
	rename.Push(githubtest.Files{"envs/prod/main.tf": author.read("envs/prod/main.tf")})
	wantText(t, runWorkflow(t, rename, plans), nothingToDo)
	r.want(rename, "success")

	// A meant loss passes once someone with write access accepts it.
	backend, _, _ := strings.Cut(author.read("network/main.tf"), "resource")
	r.repo.Push("main", githubtest.Files{".github/planward.yml": "rules: {destroy: high}"})
	destroy := r.repo.OpenPull(githubtest.PullSpec{Files: githubtest.Files{"network/main.tf": backend}})
	runWorkflow(t, destroy, plans)
	r.want(destroy, "failure", "terraform_data.old_name")
	destroy.Say(githubtest.Author, "/planward accept destroy terraform_data.old_name it is unused")
	r.want(destroy, "success", "it is unused")

	// A fork's plan job has no credentials, and the fork still gets its comment.
	fork := r.repo.OpenPull(githubtest.PullSpec{Fork: true, Author: "stranger",
		Files: author.rename("network/main.tf", "old_", "new_")})
	run := fork.StartRun(githubtest.RunSpec{Workflow: plans,
		Jobs: []string{"list the affected states", "plan network"}})
	run.Finish("list the affected states", "success")
	run.Finish("plan network", "failure")
	r.run()
	if status := r.repo.Status(fork.Head()); status.State == "success" || status.State == "pending" {
		t.Fatalf("the fork's status is %+v", status)
	}
	wantText(t, fork.Comments()[0].Body, "plan-missing", "fork")
}

func TestAtlantisRecipe(t *testing.T) {
	t.Parallel()
	var recipe struct {
		Workflows map[string]struct {
			Plan struct{ Steps []yaml.Node }
		}
		Repos []struct {
			Hooks []step `yaml:"post_workflow_hooks"`
		}
	}
	testenv.Must(t, yaml.Unmarshal([]byte(fenceWith(t, "docs/recipes.md", "yaml", "$SHOWFILE").text), &recipe))
	var deliver step
	steps := recipe.Workflows["default"].Plan.Steps
	testenv.Must(t, steps[len(steps)-1].Decode(&deliver))

	clone := newFolder(t, githubtest.Files{
		"app/main.tf":   root(t, "${terraform.workspace}"),
		"atlantis.yaml": "version: 3\nprojects: [{dir: app}, {dir: app, workspace: eu}]\n",
	})
	clone.in("app").sh("terraform init; terraform apply -auto-approve; terraform workspace new eu; terraform apply " +
		"-auto-approve")
	clone.commit()
	gh := newGitHub(t)
	repo := gh.Repo("acme/infra", clone.tracked())
	pull := repo.OpenPull(githubtest.PullSpec{Files: clone.rename("app/main.tf", "-orders-", "-sales-")})
	atlantis := clone.in("app").with(map[string]string{
		"GITHUB_API_URL": gh.APIURL, "GITHUB_TOKEN": repo.PersonalToken(githubtest.Author),
		"BASE_REPO_OWNER": "acme", "BASE_REPO_NAME": "infra", "PULL_NUM": strconv.Itoa(pull.Number),
		"HEAD_COMMIT":  pull.Head(),
		"REPO_REL_DIR": "app", "SHOWFILE": filepath.Join(t.TempDir(), "show.json"),
	})
	plan := func(workspace string) {
		atlantis.with(map[string]string{"WORKSPACE": workspace, "TF_WORKSPACE": workspace}).
			sh(`terraform plan -out=tfplan && terraform show -json tfplan > "$SHOWFILE" && ` + deliver.Run)
	}
	plan("default")
	wantStatus(t, pull, "pending")
	atlantis.sh(recipe.Repos[0].Hooks[0].Run)
	wantStatus(t, pull, "failure", "plan-missing", "app@eu")
	plan("eu")
	atlantis.sh(recipe.Repos[0].Hooks[0].Run)
	wantStatus(t, pull, "success")
}
