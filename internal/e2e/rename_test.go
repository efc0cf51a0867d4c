package e2e

import (
	"testing"

	"github.com/planward/planward/internal/github/githubtest"
)

// The file's content is unknown in the first plan, so its pair rests on the pet's.
const petAndFile = `resource "random_pet" "shop_name" {
  prefix = "orders"
}

resource "local_file" "shop_note" {
  filename = "out/name.txt"
  content  = random_pet.shop_name.id
}
`

func TestBlocksFromTheCommentEmptyThePlan(t *testing.T) {
	t.Parallel()
	author := newFolder(t, githubtest.Files{"main.tf": petAndFile})
	author.sh("terraform init && terraform apply -auto-approve")
	author.commit()
	s := serve(t)
	repo := s.gh.Repo("acme/infra", author.tracked())

	pull := repo.OpenPull(githubtest.PullSpec{Files: author.rename("main.tf", "shop_", "store_")})
	plan := func(want string) {
		t.Helper()
		wantText(t, author.sh("terraform plan -out=tfplan && terraform show -json tfplan > plan.json"), want)
		pull.RunCI(githubtest.Zip("tfplan", githubtest.Files{"plan.json": author.read("plan.json")}))
	}
	plan("2 to add, 0 to change, 2 to destroy")
	s.wantCheck(pull, "failure")
	first := s.comment(pull, "to   = random_pet.store_name")

	mended := githubtest.Files{"main.tf": author.read("main.tf")}
	for _, block := range fences(first.Body, "hcl") {
		mended["main.tf"] += "\n" + block.text
	}
	author.write(mended)
	pull.Push(mended)
	plan(nothingToDo)
	s.wantCheck(pull, "success")
	if second := s.comment(pull, "✅"); second.ID != first.ID {
		t.Errorf("comment %d took the place of %d, which should have been edited", second.ID, first.ID)
	}
}
