package analysis_test

import (
	"bytes"
	"fmt"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/planward/planward/internal/analysis"
	"github.com/planward/planward/internal/analysis/analysistest"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/plan"
	"github.com/planward/planward/internal/testenv"
)

const ledger = `resource "aws_db_instance" "ledger" {}` + "\n"

func backendBlock(kind string, settings ...string) string {
	return fmt.Sprintf("terraform {\nbackend %q {\n%s\n}\n}\n", kind, strings.Join(settings, "\n"))
}

func reviewFiles(t testing.TB, base, head map[string]string) *report.Report {
	t.Helper()
	return analysistest.Run(t, analysis.Input{
		Base: config.NewRepo(testenv.MapFS(base)), Head: config.NewRepo(testenv.MapFS(head)),
	})
}

// edited returns files with one text replaced by another.
func edited(files map[string]string, from, to string) map[string]string {
	// "old" is also in find_in_parent_folders, which must stay.
	edit := strings.NewReplacer("folders", "folders", from, to).Replace
	result := map[string]string{}
	for name, text := range files {
		result[edit(name)] = edit(text)
	}
	return result
}

func unitWith(rootConfig string) map[string]string {
	return map[string]string{
		"live/root.hcl": rootConfig, "modules/db/main.tf": ledger,
		"live/db/terragrunt.hcl": `include "root" { path = find_in_parent_folders("root.hcl") }
			terraform { source = "../../modules/db" }`,
	}
}

const remoteState = `locals { team = "finance" }
remote_state {
  backend = "s3"
  config = {
    bucket = "state-${get_aws_account_id()}"
    key    = "${local.team}/${path_relative_to_include()}/tf.tfstate"
    region = "eu-west-1"
  }
}`

func generate(contents string) string {
	return "generate \"file\" {\npath = \"file.tf\"\ncontents = <<EOF\n" + contents + "\nEOF\n}\n"
}

func TestRootPointsElsewhere(t *testing.T) {
	root := func(text string) map[string]string { return map[string]string{"main.tf": text + ledger} }
	s3 := root(backendBlock("s3", `bucket = "b"`, `key = "old"`, `region = "eu-west-1"`))
	workflow := "on: pull_request\njobs:\n  plan:\n    runs-on: ubuntu-latest\n    steps:\n" +
		"      - run: terraform init -backend-config=key=old\n      - run: terraform plan\n"
	for _, tt := range []struct {
		name     string
		files    map[string]string
		from, to string
		says     string // empty for no finding
	}{
		{"s3 key", s3, "old", "new", "`key` changes from `old` to `new`"},
		{"s3 region", s3, "eu-west-1", "us-east-1", ""},
		{"key left to init", s3, `key = "old"`, "", ""},
		{"kind", s3, `"s3"`, `"oss"`, "backend changes from `s3` to `oss`"},
		{"gcs", root(backendBlock("gcs", `bucket = "old"`, `prefix = "p"`)), "old", "new", "`bucket` changes"},
		{"gcs slash", root(backendBlock("gcs", `bucket = "b"`, `prefix = "p"`)), `"p"`, `"p/"`, ""},
		{"local spelling", root(backendBlock("local", `path = "a.tfstate"`)), `"a.`, `"./a.`, ""},
		{"azurerm", root(backendBlock("azurerm", `storage_account_name = "old"`)), "old", "new",
			"`storage_account_name`"},
		{"pg", root(backendBlock("pg", `conn_str = "postgres://u:hunter2@old/s"`)), "old", "new",
			"`conn_str` changes."},
		{"default written out", root(backendBlock("pg", "#")), "#", `schema_name = "terraform_remote_state"`, ""},
		{"cloud", root("terraform {\ncloud {\norganization = \"o\"\nworkspaces { name = \"old\" }\n}\n}\n"), "old",
			"new", "`workspaces.name`"},
		{"variable", root(`variable "env" { default = "old" }` + "\n" + backendBlock("s3", `key = "${var.env}/k"`)),
			"old", "new", "`old/k` to `new/k`"},
		{"file for init", map[string]string{
			"main.tf": backendBlock("s3") + ledger, "dev.tfbackend": `key = "dev"`, "prod.tfbackend": `key = "old"`,
		}, "old", "new", "`old` to `new`"},
		{"file renamed", map[string]string{"main.tf": backendBlock("s3") + ledger, "old.tfbackend": `key = "k"`}, "old",
			"new", ""},
		{"workflow", map[string]string{
			"main.tf": backendBlock("s3", `bucket = "b"`) + ledger, ".github/workflows/plan.yml": workflow,
		}, "old", "new", "`old` to `new`"},
		{"remote_state", unitWith(remoteState), "finance", "money", "`finance/db/tf.tfstate` to `money/db/tf.tfstate`"},
		{"remote_state, partly unknown", unitWith(remoteState), "state-$", "tf-$", "`bucket` changes."},
		{"remote_state's region", unitWith(remoteState), "eu-west-1", "us-east-1", ""},
		{"generate", unitWith(generate(backendBlock("gcs", `prefix = "old/${path_relative_to_include()}"`))), "old",
			"new", "`old/db` to `new/db`"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			wantOne(t, reviewFiles(t, tt.files, edited(tt.files, tt.from, tt.to)), "state-changed", tt.says)
		})
	}
}

func wantOne(t *testing.T, r *report.Report, rule, says string) {
	t.Helper()
	found := analysistest.Findings(r, rule)
	if says == "" && len(found) > 0 ||
		says != "" && (len(found) != 1 || !strings.Contains(found[0].Message.String(), says)) {
		t.Errorf("want %q, got %+v", says, found)
	}
}

func TestProviderPointsElsewhere(t *testing.T) {
	root := func(provider, arguments string) map[string]string {
		return map[string]string{"main.tf": fmt.Sprintf(
			"locals { place = \"old\" }\nprovider %q {\n%s\n}\nresource \"%[1]s_thing\" \"a\" {}\n", provider,
			arguments)}
	}
	const role = `assume_role { role_arn = "arn:aws:iam::%s:role/%s" }`
	for name, tt := range map[string]struct {
		files map[string]string
		says  string
	}{
		"account":      {root("aws", fmt.Sprintf(role, "old", "deploy")), "`new` instead of `old`"},
		"role":         {root("aws", fmt.Sprintf(role, "111122223333", "old")), ""},
		"tags":         {root("aws", `default_tags { tags = { region = "old" } }`), ""},
		"project":      {root("google", "project = local.place"), "(`project`)"},
		"subscription": {root("azurerm", `subscription_id = "old"`), "(`subscription_id`)"},
		"token":        {root("hcloud", `token = "old"`), ""},
		"generated":    {unitWith(generate(`provider "aws" { region = "old" }`)), "(`region`)"},
	} {
		t.Run(name, func(t *testing.T) {
			wantOne(t, reviewFiles(t, tt.files, edited(tt.files, "old", "new")), "provider-changed", tt.says)
		})
	}
}

func TestCopiedRootSharesItsState(t *testing.T) {
	for name, tt := range map[string]struct {
		backend string
		shared  bool
	}{
		"s3": {backendBlock("s3", `bucket = "b"`, `key = "k"`), true},
		"azurerm": {backendBlock("azurerm", `storage_account_name = "s"`, `container_name = "c"`, `key = "k"`),
			true},
		"no account":  {backendBlock("azurerm", `container_name = "c"`, `key = "k"`), false},
		"cloud":       {"terraform {\ncloud {\norganization = \"o\"\nworkspaces { name = \"w\" }\n}\n}\n", true},
		"tags":        {"terraform {\ncloud {\norganization = \"o\"\nworkspaces { tags = [\"w\"] }\n}\n}\n", false},
		"partial":     {backendBlock("s3", `bucket = "b"`), false},
		"placeholder": {backendBlock("gcs", `bucket = "UPDATE_ME"`, `prefix = "p"`), false},
		"workspaces": {backendBlock("s3", `bucket = "b"`, `key = "k"`) + "locals { env = terraform.workspace }\n",
			false},
		"local": {backendBlock("local"), false},
	} {
		t.Run(name, func(t *testing.T) {
			base := map[string]string{"iam/main.tf": tt.backend + ledger}
			head := map[string]string{"iam/main.tf": tt.backend + ledger, "alerts/main.tf": tt.backend}
			says := ""
			if tt.shared {
				says = "`alerts` keeps its state where `iam` does"
			}
			wantOne(t, reviewFiles(t, base, head), "state-shared", says)
		})
	}
}

// units returns n Terragrunt units below live/old, whose keys follow their folders.
func units(n int) map[string]string {
	files := unitWith(remoteState)
	for i := range n {
		files[fmt.Sprintf("live/old/e%d/terragrunt.hcl", i)] = strings.Replace(files["live/db/terragrunt.hcl"], "../",
			"../../", 1)
	}
	return files
}

func TestRootsThatMoveTogetherAreOneFinding(t *testing.T) {
	base := units(40)
	wantOne(t, reviewFiles(t, base, edited(base, "old", "new")), "root-deleted",
		"40 roots move from `live/old` to `live/new`")
	// The keys are relative to root.hcl, so they survive a move of all of it.
	wantOne(t, reviewFiles(t, base, edited(base, "live", "stacks")), "root-deleted", "")
}

func BenchmarkRootsRenamed(b *testing.B) {
	for _, n := range []int{200, 2000} {
		b.Run(strconv.Itoa(n), func(b *testing.B) {
			base, head := b.TempDir(), b.TempDir()
			testenv.WriteFiles(b, base, units(n))
			testenv.WriteFiles(b, head, edited(units(n), "old", "new"))
			for b.Loop() {
				analysistest.Run(b, analysis.Input{
					Base: config.NewRepo(os.DirFS(base)),
					Head: config.NewRepo(os.DirFS(head)),
				})
			}
		})
	}
}

func TestEmptyStateBlocksOnlyWhenSomethingIsVacated(t *testing.T) {
	const cache = "resource \"terraform_data\" \"cache\" {\n%s\n}\n"
	for before, blocks := range map[string]bool{
		fmt.Sprintf(cache, `input = "other"`):                     false,
		fmt.Sprintf(cache, `count = 1`):                           false, // Terraform moves it unasked
		fmt.Sprintf(cache, `for_each = toset(["a"])`):             true,
		`resource "terraform_data" "old" {}`:                      true,
		`resource "terraform_data" "old" { count = 0 }`:           false,
		`data "terraform_remote_state" "old" {}`:                  false,
		`module "old" { source = "terraform-aws-modules/a/aws" }`: true,
	} {
		in := analysistest.RuleCase(t, "state-empty-preview")
		in.Base = config.NewRepo(testenv.MapFS(map[string]string{
			"main.tf": `resource "terraform_data" "db" {}` + "\n" + before,
		}))
		found := analysistest.Findings(analysistest.Run(t, in), "state-empty")
		if len(found) != 1 || found[0].Blocks(report.High) != blocks {
			t.Errorf("after %s: want blocking %t, got %+v", before, blocks, found)
		}
	}
}

// The two plans of the case hold one topic. Here it stands for an object with
// no ARN, whose id is all that there is to go by.
func TestEqualIDIsOneObjectOnlyIfAServiceMadeIt(t *testing.T) {
	for id, same := range map[string]bool{
		"Z0412ABCD__9f2c.example.com._CNAME":        true,
		"rtbassoc-0a1b2c3d4e5f60718":                true,
		"3f2b8c1e-77aa-4d09-9b1c-5e6f7a8b9c0d":      true,
		"deploy/arn:aws:iam::123456789012:policy/p": true,
		"deploy/arn:aws:iam::aws:policy/p":          false,
		"123456789012":                              false, // an account, in any of its regions
		"default/app":                               false,
		"deploy:EC2READONLY":                        false,
		"reports-20240101120000000000000001":        false,
	} {
		in := analysistest.RuleCase(t, "object-shared")
		for i, s := range in.States {
			text := string(testenv.ReadFile(t, testenv.Path(t, "testdata/rules/object-shared", "plan."+s.Root+".json")))
			text = strings.NewReplacer(
				`"arn":"`, `"former_arn":"`, `"id":"arn:aws:sns:eu-west-1:123456789012:alerts"`, `"id":"`+id+`"`,
			).Replace(text)
			var err error
			in.States[i].Plan, err = plan.Read([]byte(text))
			testenv.Must(t, err)
		}
		if found := analysistest.Findings(analysistest.Run(t, in), "object-shared"); (len(found) == 1) != same {
			t.Errorf("%s: want one object %t, got %+v", id, same, found)
		}
	}
}

// The case's plan destroys what the root iam declares.
func TestDestroyProvesThatAPartialBackendIsShared(t *testing.T) {
	in := analysistest.RuleCase(t, "state-shared")
	files := copyOfFiles(t, in.Head.FS)
	for _, root := range []string{"iam", "alerts"} {
		files[root+"/backend.tf"].Data = []byte(backendBlock("s3", `key = "iam.tfstate"`))
	}
	in.Head = config.NewRepo(files)
	wantOne(t, analysistest.Run(t, in), "state-shared", "destroys what that root declares: `terraform_data.role`")

	in.Base = in.Head // the two have always had that key, each in a bucket of its own
	wantOne(t, analysistest.Run(t, in), "state-shared", "")

	in.Base = nil // nothing says that they have not
	wantOne(t, analysistest.Run(t, in), "state-shared", "")
}

// In the case, the refresh does not find a table after its provider's account changed.
func TestMissingObjectIsStrandedOnlyByAnEditThatMayMoveItsProvider(t *testing.T) {
	for arguments, rule := range map[string]string{
		`profile = "legacy"`: "provider-changed",
		`max_retries = 3`:    "deleted-outside",
	} {
		in := analysistest.RuleCase(t, "provider-changed")
		files := copyOfFiles(t, in.Head.FS)
		files["providers.tf"].Data = bytes.Replace(files["providers.tf"].Data,
			[]byte(`provider "aws" {`), []byte("provider \"aws\" {\n"+arguments), 1)
		in.Base = config.NewRepo(files)
		wantOne(t, analysistest.Run(t, in), rule, "`aws_dynamodb_table.ledger`")
	}
}

func TestRootsThatGoTogetherAreOneFinding(t *testing.T) {
	r := reviewFiles(t, units(3), units(0))
	wantOne(t, r, "root-deleted", "3 roots are deleted: `live/old/e0`, `live/old/e1` and `live/old/e2`.")
	alone := analysistest.Findings(reviewFiles(t, units(1), units(0)), "root-deleted")[0]
	want := report.Part{StateID: alone.StateID, Address: alone.Target(), Binding: alone.Binding}
	if f := analysistest.Findings(r, "root-deleted")[0]; f.Root != "live/old" || len(f.Parts) != 3 || f.Parts[0] != want {
		t.Errorf("the finding is in %s, with the parts %v; the first root alone is %v", f.Root, f.Parts, want)
	}
}
