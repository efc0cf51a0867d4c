package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/planward/planward/internal/github/githubtest"
	"github.com/planward/planward/internal/testenv"
)

// root is a root module with one object. Its state is kept in a folder outside
// any checkout, so every job sees it.
func root(t *testing.T, name string) string {
	states := t.TempDir()
	return fmt.Sprintf(`terraform {
  backend "local" {
    path          = %q
    workspace_dir = %q
  }
}

resource "terraform_data" "old_name" {
  input = "%s-orders-ledger"
}
`, states+"/terraform.tfstate", states, name)
}

// adopt follows the set-up guide in a repository that has never used planward,
// through the first pull request, and returns the repository with that merged.
func adopt(t *testing.T, s service, author folder) *githubtest.Repo {
	t.Helper()
	before := author.tracked()
	repo := s.gh.Repo("acme/infra", before)
	author.follow(fenceWith(t, "docs/setup.md", "sh", "planward init --action"))
	first := repo.OpenPull(githubtest.PullSpec{Files: githubtest.Changes(before, author.tracked())})
	s.wantCheck(first, "success")
	first.Merge()
	return repo
}

// renameAndApply is the guide's last step: the check fails, the reviewer has the
// block committed, and the check passes. moved is how many states hold the object.
func renameAndApply(t *testing.T, s service, repo *githubtest.Repo, change githubtest.Files, moved int) {
	t.Helper()
	pull := repo.OpenPull(githubtest.PullSpec{Files: change})
	if log := runWorkflow(t, pull, "planward.yml"); strings.Count(log, "1 to add, 0 to change, 1 to destroy") != moved {
		t.Fatalf("want a destroy in %d states:\n%s", moved, log)
	}
	s.wantCheck(pull, "failure")
	wantText(t, s.comment(pull, "moved {").Body, "from = terraform_data.old_name", "to   = terraform_data.new_name")

	blocked := pull.Head()
	pull.Say(githubtest.Author, fenceWith(t, "docs/setup.md", "text", "/planward").text)
	s.await("the block is committed", func() bool { return pull.Head() != blocked })
	if log := runWorkflow(t, pull, "planward.yml"); strings.Count(log, nothingToDo) != moved {
		t.Fatalf("want only a move in %d states:\n%s", moved, log)
	}
	s.wantCheck(pull, "success")
}

func TestSetupGuideWithThreeRoots(t *testing.T) {
	t.Parallel()
	author := newFolder(t, githubtest.Files{
		"network/main.tf": root(t, "network"), "envs/dev/main.tf": root(t, "dev"), "envs/prod/main.tf": root(t, "prod"),
	})
	for _, dir := range []string{"network", "envs/dev", "envs/prod"} {
		author.in(dir).sh("terraform init && terraform apply -auto-approve")
	}
	author.commit()
	s := serve(t)
	renameAndApply(t, s, adopt(t, s, author), author.rename("envs/prod/main.tf", "old_", "new_"), 1)
}

func TestMonorepoRecipe(t *testing.T) {
	t.Parallel()
	author := newFolder(t, githubtest.Files{
		"network/main.tf": root(t, "network"), "untouched/main.tf": root(t, "untouched"),
		".github/workflows/planward.yml": fenceWith(t, "docs/recipes.md", "yaml", "name: plan network").text,
	})
	author.in("network").sh("terraform init && terraform apply -auto-approve")
	author.commit()
	s := serve(t)
	renameAndApply(t, s, s.gh.Repo("acme/infra", author.tracked()), author.rename("network/main.tf", "old_", "new_"), 1)
}

func TestWorkspacesRecipe(t *testing.T) {
	t.Parallel()
	author := newFolder(t, githubtest.Files{
		"app/main.tf":          root(t, "${terraform.workspace}"),
		".github/planward.yml": fenceWith(t, "docs/recipes.md", "yaml", "workspaces:").text,
	})
	author.in("app").sh("terraform init; for w in eu us; do terraform workspace new $w; terraform apply " +
		"-auto-approve; done")
	author.commit()
	s := serve(t)
	renameAndApply(t, s, adopt(t, s, author), author.rename("app/main.tf", "old_", "new_"), 2)
}

func TestTerragruntRecipe(t *testing.T) {
	t.Parallel()
	testenv.Tool(t, "terragrunt")
	const unit = `terraform {
  source = "../../modules/app"
}

remote_state {
  backend  = "local"
  generate = { path = "backend.tf", if_exists = "overwrite" }
  config   = { path = %q }
}

inputs = { name = "prod-orders-ledger" }
`
	author := newFolder(t, githubtest.Files{
		".terraform-version":       "1.15.5\n",
		"live/prod/terragrunt.hcl": fmt.Sprintf(unit, t.TempDir()+"/terraform.tfstate"),
		"modules/app/main.tf": "variable \"name\" {}\n\nresource \"terraform_data\" \"old_name\" {\n  input = " +
			"var.name\n}\n",
	}).with(map[string]string{"TG_TF_PATH": "terraform", "TG_NON_INTERACTIVE": "true"})
	author.in("live/prod").sh("terragrunt run -- apply -auto-approve")
	author.commit()
	s := serve(t)
	renameAndApply(t, s, adopt(t, s, author), author.rename("modules/app/main.tf", "old_", "new_"), 1)
	wantText(t, author.follow(fenceWith(t, "docs/recipes.md", "sh", "--json-out-dir")), "missed-move",
		"modules/app/main.tf")
}
