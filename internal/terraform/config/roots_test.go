package config

import (
	"fmt"
	"io/fs"
	"os"
	"sync/atomic"
	"testing"
	"testing/fstest"

	"github.com/planward/planward/internal/parallel"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/plan"
	"github.com/planward/planward/internal/testenv"
)

func TestRoots(t *testing.T) {
	r := repoOf(
		"envs/prod/main.tf", `module "app" { source = "..\\..\\modules\\app" }`, "envs/prod/shared.tf", "-> ../../shared/providers.hcl",
		"envs/prod/.terraform/modules/x/main.tf", "", "envs/prod/inner/main.tf", "", "envs/test/main.tf", "",
		"modules/app/main.tf", `module "db" { source = "../linked" }`, "modules/linked", "-> db", "modules/db/main.tf", "",
		"modules/published/main.tf", "", "examples/use/main.tf", `module "p" { source = "../../modules/published" }`,
		"modules/unused/main.tf", "", "modules/live/main.tf", `provider "aws" {}`,
		"shared/providers.hcl", `provider "aws" {}`,
	)
	testenv.Equal(t, r.Roots(), []string{"envs/prod", "envs/prod/inner", "envs/test", "modules/live"})
	testenv.Equal(t, r.Module("envs/prod").Providers[0].File.Link, "shared/providers.hcl")
}

func TestProviderOfFollowsCalls(t *testing.T) {
	tree := repoOf("main.tf", `
provider "aws" {}
provider "aws" { alias = "west" }
module "passed" {
  source    = "./m"
  providers = { aws = aws.west }
}
module "inherited" { source = "./m" }
module "remote" { source = "acme/m/aws" }`, "m/main.tf", "provider \"aws\" {}\nresource \"aws_vpc\" \"v\" {}").Tree(".", "")
	for at, want := range map[string]string{`module.passed["k"].aws_vpc.v`: "aws.west", "module.inherited.aws_vpc.v": "aws", "module.remote.aws_vpc.v": ""} {
		instance, _ := addr.ParseInstance(at)
		holder, ref, block := tree.ProviderOf(instance.Resource)
		if ref.String() != want || want != "" && (holder != tree.Root || block == nil) {
			t.Errorf("%s uses %s, want %s", at, ref, want)
		}
	}
}

const unitSource = `
include "root" { path = find_in_parent_folders("root.hcl") }
include "app" {
  path   = "${dirname(find_in_parent_folders("root.hcl"))}/common/app.hcl"
  expose = true
}
locals {
  env  = local.file.locals.env
  file = read_terragrunt_config(find_in_parent_folders("env.hcl"))
  me   = run_cmd("whoami")
}
terraform { source = "${include.app.locals.modules}//app" }
dependency "vpc" {
  config_path  = "../vpc"
  mock_outputs = { id = "vpc-${local.env}", subnets = ["s-1", "s-2"], owner = local.me }
}
inputs = { env = local.env, policy = file("policy.json") }
`

func TestTerragruntUnits(t *testing.T) {
	r := repoOf(
		"live/root.hcl", `remote_state { backend = "s3" }`, "live/common/app.hcl", `locals { modules = "${get_repo_root()}/modules" }`,
		"live/prod/env.hcl", `locals { env = "prod" }`, "live/prod/app/terragrunt.hcl", unitSource, "modules/app/main.tf", `variable "env" {}`,
		"live/prod/app/.terragrunt-cache/x/terragrunt.hcl", unitSource,
		"old/terragrunt.hcl", `terraform { source = "git::https://example.com/m.git//vpc?ref=v1" }`,
		"old/variables.tf", `variable "common" {}`,
		"old/vpc/terragrunt.hcl", `include { path = find_in_parent_folders() }`,
	)
	testenv.Equal(t, r.Roots(), []string{"live/prod/app", "old/vpc"})
	tree := r.Tree("live/prod/app", "")
	testenv.Equal(t, []any{tree.Root.Module.Dir, tree.Partial, tree.Values()["env"].AsString(), tree.Unit.RemoteState != nil}, []any{"modules/app", false, "prod", true})
	testenv.Equal(t, tree.Unit.Mocks, []string{"s-1", "s-2", "vpc-prod"})
	testenv.Equal(t, tree.Unit.Dependencies, []string{"live/prod/vpc"})
	testenv.Equal(t, tree.Unit.Reads, []string{"live/common/app.hcl", "live/prod/app/policy.json", "live/prod/env.hcl", "live/root.hcl"})
	if remote := r.Tree("old/vpc", ""); remote.Root.Module != nil || remote.Partial {
		t.Errorf("a downloaded source gives %+v", remote)
	}
}

func TestTerragruntSourcesThatNeedTheEnvironment(t *testing.T) {
	r := repoOf(
		"live/a/terragrunt.hcl", `terraform { source = get_env("ENV") == "prod" ? "git::https://example.com/m//a?ref=${get_env("V")}" : "../../code//a" }`,
		"live/b/terragrunt.hcl", `terraform { source = "git::../..//code/b?ref=${run_cmd("cat", "ref")}" }`,
		"code/a/main.tf", "", "code/b/main.tf", "",
	)
	testenv.Equal(t, r.Roots(), []string{"live/a", "live/b"})
	testenv.Equal(t, []string{r.Unit("live/a").ModuleDir, r.Unit("live/b").ModuleDir}, []string{"code/a", ""})
}

func readPlan(t *testing.T, file string) *plan.Plan {
	t.Helper()
	p, err := plan.Read(testenv.ReadFile(t, file))
	if err != nil {
		t.Fatal(err)
	}
	return p
}

type countingFS struct {
	fs.FS
	opened atomic.Int64
}

func (c *countingFS) Open(name string) (fs.File, error) {
	if name == "shared/main.tf" {
		c.opened.Add(1)
	}
	return c.FS.Open(name)
}

func manyRoots(n int) fstest.MapFS {
	files := []string{"shared/main.tf", native}
	for i := range n {
		files = append(files, fmt.Sprintf("roots/r%d/main.tf", i), `module "m" { source = "../../shared" }`)
	}
	return filesOf(files...)
}

func readTrees(r *Repo) {
	roots := r.Roots()
	parallel.Queue(len(roots), func(i int) { r.Tree(roots[i], plan.Terraform); r.Tree(roots[i], plan.OpenTofu) })
}

func TestASharedModuleIsReadOnce(t *testing.T) {
	one, many := &countingFS{FS: manyRoots(1)}, &countingFS{FS: manyRoots(200)}
	readTrees(NewRepo(one))
	readTrees(NewRepo(many))
	testenv.Equal(t, many.opened.Load(), one.opened.Load())
}

func BenchmarkRoots(b *testing.B) {
	dir := b.TempDir()
	if err := os.CopyFS(dir, manyRoots(200)); err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		readTrees(NewRepo(os.DirFS(dir)))
	}
}
