package versions_test

import (
	"fmt"
	"strings"
	"testing"
)

const (
	lockFile     = ".terraform.lock.hcl"
	workflowFile = ".github/workflows/a.yml"
	pet          = "resource \"random_pet\" \"a\" {}\n"
	hook         = "resource \"null_resource\" \"a\" {}\n"
	child        = "module \"m\" { source = \"./modules/m\" }\n"
	full         = `"h1:a", "h1:b", "zh:c", "zh:d", "zh:e", "zh:f", "zh:g"`
)

func locked(name, version, hashes string) string {
	return fmt.Sprintf("provider \"registry.terraform.io/hashicorp/%s\" {\n  version = %q\n  hashes = [%s]\n}\n", name, version, hashes)
}

func tofu(lock string) string { return strings.ReplaceAll(lock, "terraform.io", "opentofu.org") }

func core(constraint string) string {
	return fmt.Sprintf("terraform {\n  required_version = %q\n}\n", constraint)
}

func random(constraint string) string {
	return fmt.Sprintf("terraform {\n  required_providers {\n    random = { source = \"hashicorp/random\", version = %q }\n  }\n}\n", constraint)
}

func call(source, more string) string {
	return fmt.Sprintf("module \"d\" {\n  source = %q\n  %s\n}\n", source, more)
}

// job takes six lines and one for each command. Its version is on the sixth.
func job(id, needs, version string, commands ...string) string {
	text := fmt.Sprintf("  %s:\n    needs: [%s]\n    steps:\n      - uses: hashicorp/setup-terraform@v3\n        with:\n          terraform_version: %s\n", id, needs, version)
	for _, c := range commands {
		text += "      - run: " + c + "\n"
	}
	return text
}

func ci(jobs ...string) files { return files{workflowFile: "jobs:\n" + strings.Join(jobs, "")} }

func TestLockVariants(t *testing.T) {
	lock := locked("random", "3.9.0", full)
	root, narrow := files{"main.tf": pet, lockFile: lock}, lock+locked("null", "3.3.0", `"h1:a"`)
	check(t, []variant{
		{"implied in a child", root, files{"m.tf": child, "modules/m/main.tf": hook}, "lock-missing high modules/m/main.tf:1", ""},
		{"declared in JSON", root, files{"v.tf.json": `{"terraform": {"required_providers": {"x": {"source": "acme/x"}}}}`}, "lock-missing high v.tf.json:1", "acme/x"},
		{"no base", nil, files{"main.tf": pet}, "lock-missing medium main.tf:1", ""},
		{"renamed root", files{"a/main.tf": pet}, files{"a/main.tf": deleted, "b/main.tf": pet}, "lock-missing old b/main.tf:1", ""},
		{"locks are ignored", files{".gitignore": "*.lock.hcl\n"}, files{"a/main.tf": pet}, "lock-missing low a/main.tf:1", ""},
		{
			"no root has a lock", files{"a/main.tf": pet, "b/main.tf": pet}, files{"c/main.tf": hook},
			"lock-missing low c/main.tf:1; lock-missing old a/main.tf:1; lock-missing old b/main.tf:1", "",
		},
		{"published module", files{}, files{"main.tf": pet, "examples/a/main.tf": call("../..", ""), "wrappers/main.tf": call("../", ""), "modules/x/main.tf": hook, "test/setup/main.tf": hook}, "", ""},
		{"a module's own lock is not read", root, files{"m.tf": child, "modules/m/main.tf": hook, "modules/m/" + lockFile: "junk", lockFile: lock + locked("null", "3.3.0", full)}, "", ""},
		{"OpenTofu's lock under Terraform", root.with(ci(job("a", "", "1.15.5", "terraform plan"))), files{lockFile: tofu(lock)}, "lock-missing high .terraform.lock.hcl:1", "drops the entry"},
		{"Terraform's lock under OpenTofu", root, files{workflowFile: "jobs: {a: {steps: [{run: tofu plan}]}}"}, "", ""},
		{"downgrade across registries", root, files{lockFile: tofu(locked("random", "3.6.3", full))}, "lock-downgrade high .terraform.lock.hcl:2", ""},
		{"one-part provider constraint", root, files{"v.tf": random("~> 2")}, "lock-constraint-conflict high v.tf:3", ""},
		{"constraint of a child", root, files{"m.tf": child, "modules/m/v.tf": random("< 3.9")}, "lock-constraint-conflict high modules/m/v.tf:3", "module.m"},
		{"overridden constraint", root, files{"v.tf": random("~> 2.0"), "v_override.tf": random("~> 3.0")}, "", ""},
		{"disjoint constraints", root, files{"v.tf": random(">= 3.9") + child, "modules/m/v.tf": random("~> 2.0")}, "lock-constraint-conflict high modules/m/v.tf:3", "No version"},
		{"malformed constraint", root, files{"v.tf": random("^3.9")}, "lock-constraint-conflict high v.tf:3", ""},
		{"conflict markers hide nothing else", root, files{lockFile: "<<<<<<< HEAD\n" + lock}, "lock-invalid high .terraform.lock.hcl:1", ""},
		{"short version", root, files{lockFile: locked("random", "3.9", full)}, "lock-invalid high .terraform.lock.hcl:2", ""},
		{"unused without a plan", root, files{lockFile: lock + locked("null", "3.3.0", full)}, "lock-unused low .terraform.lock.hcl:5", ""},
		{"the state must still hold it", root, files{"main.tf": ""}, "", ""},
		{"a downloaded module may need it", root, files{"d.tf": call("a/b/c", `version = "1.0.0"`), lockFile: lock + locked("null", "3.3.0", full)}, "", ""},
		{"a test may need it", root, files{"tests/a.tftest.hcl": "", lockFile: lock + locked("null", "3.3.0", full)}, "", ""},
		{"one hash lost", root, files{lockFile: strings.Replace(lock, `"h1:a", `, "", 1)}, "lock-hashes-changed high .terraform.lock.hcl:3", ""},
		{"hashes reordered", root, files{lockFile: strings.Replace(lock, `"h1:a", "h1:b"`, `"h1:b", "h1:a"`, 1)}, "", ""},
		{"bump loses a platform", root, files{lockFile: locked("random", "3.9.1", strings.Replace(full, `"h1:a", `, "", 1))}, "lock-platforms medium .terraform.lock.hcl:3", "providers lock"},
		{
			"narrow entry in a renamed root", files{"a/main.tf": pet + hook, "a/" + lockFile: narrow},
			files{"a/main.tf": deleted, "a/" + lockFile: deleted, "b/main.tf": pet + hook, "b/" + lockFile: narrow}, "lock-platforms old b/.terraform.lock.hcl:7", "",
		},
		{"provider offers fewer platforms", root, files{lockFile: locked("random", "3.9.1", `"h1:a", "zh:b", "zh:c"`)}, "", ""},
		{"major rises with no lock", files{"v.tf": random("~> 2.3")}, files{"v.tf": random("~> 3.0")}, "lock-major-upgrade medium v.tf:3; lock-missing old v.tf:3", "state pull"},
		{"minimum rises with no lock", files{"v.tf": random(">= 2.3")}, files{"v.tf": random(">= 3.0")}, "lock-missing old v.tf:3", ""},
	})
}

func TestModuleVariants(t *testing.T) {
	const git = "git::https://user:hunter2@example.test/m.git"
	root := files{"main.tf": ""}
	check(t, []variant{
		{"no version", root, files{"main.tf": call("a/b/c//modules/d", "")}, "module-version-floats medium main.tf:2", ""},
		{"no ref", root, files{"main.tf": call(git, "")}, "module-version-floats medium main.tf:2", "`git::https://example.test/m.git`"},
		{"branch", root, files{"main.tf": call("github.com/a/b?ref=main", "")}, "module-version-floats medium main.tf:2", ""},
		{"commit", root, files{"main.tf": call("git@github.com:a/b.git?ref=deadbeef", "")}, "", ""},
		{"archive", root, files{"main.tf": call("https://example.test/m.zip", "")}, "", ""},
		{"in a child", root, files{"main.tf": child, "modules/m/main.tf": call("a/b/c", `version = ">= 1"`)}, "module-version-floats medium modules/m/main.tf:3", ""},
		{"range in a published module", root, files{"modules/m/main.tf": call("a/b/c", `version = "~> 1.0"`)}, "", ""},
		{"example", root, files{"examples/a/main.tf": call("a/b/c", "")}, "", ""},
		{"range bumped", files{"main.tf": call("a/b/c", `version = "~> 1.0"`)}, files{"main.tf": call("a/b/c", `version = "~> 2.0"`)}, "module-upgrade low main.tf:3; module-version-floats old main.tf:3", ""},
		{"version respelled", files{"main.tf": call("a/b/c", `version = "1.0.0"`)}, files{"main.tf": call("a/b/c", `version = "= 1.0.0"`)}, "", ""},
		{
			"Terragrunt source", files{"u/terragrunt.hcl": `terraform { source = "tfr:///a/b/c?version=1.0.0" }`},
			files{"u/terragrunt.hcl": `terraform { source = "tfr:///a/b/c?version=1.1.0" }`}, "module-upgrade low u/terragrunt.hcl:1", "",
		},
		{"cache committed long ago", files{"main.tf": "", ".terraform/modules/modules.json": "{}"}, nil, "module-cache-committed old .terraform/modules/modules.json:1", ""},
	})
}

func TestCoreVariants(t *testing.T) {
	const removed = "removed { from = a_b.c }\n"
	const s3 = "terraform {\n  backend \"s3\" {\n    bucket = \"b\"\n    key = \"db\"\n  }\n}\n"
	old := files{"v.tf": core("~> 1.14.0")}
	writer := files{
		"db/b.tf": strings.Replace(s3, "key", "dynamodb_table = \"t\"\nkey", 1), "db/.terraform-version": "1.14.9", "app/v.tf": core("~> 1.14.0"),
		"app/main.tf": "locals { name = \"db\" }\ndata \"terraform_remote_state\" \"a\" {\n  backend = \"s3\"\n  config = { bucket = \"b\", key = local.name }\n}\n",
	}
	bump := files{"db/.terraform-version": "1.15.5"}
	check(t, []variant{
		{
			"rollout", old.with(ci(job("dev", "", "1.14.9", "terraform apply"), job("prod", "", "1.14.9", "terraform apply"))),
			ci(job("dev", "", "1.15.5", "terraform apply"), job("prod", "", "1.14.9", "terraform apply")),
			"core-constraint-conflict high v.tf:2; core-upgrade low .github/workflows/a.yml:7", ">= 1.14.0, < 1.16.0",
		},
		{"Atlantis", old, files{"atlantis.yaml": "projects: [{dir: ., terraform_version: v1.15.5}]"}, "core-constraint-conflict high v.tf:2; core-upgrade low atlantis.yaml:1", ""},
		{"another root's pin", files{"a/v.tf": core("~> 1.14.0"), "b/v.tf": ""}, ci(job("b", "", "1.15.5", "terraform -chdir=b plan")), "", ""},
		{"formatting needs no match", old, ci(job("a", "", "1.15.5", "terraform fmt -check")), "", ""},
		{"overridden", old, files{"override.tf": core(">= 1.14.0"), ".terraform-version": "1.14.9"}, "", ""},
		{"pre-release CLI", old, files{".terraform-version": "1.14.0-rc1"}, "", ""},
		{"OpenTofu's own number", old, files{".opentofu-version": "1.11.5"}, "core-constraint-conflict high v.tf:2", ""},
		{"OpenTofu 1.12 ignores it", old, files{".opentofu-version": "1.12.0"}, "", ""},
		{"a new cap that conflicts is one finding", old, files{"m.tf": child, "modules/m/v.tf": core("< 1.10")}, "core-constraint-conflict high modules/m/v.tf:2", ""},
		{"published module pins", files{}, files{"v.tf": core("1.9.8"), "examples/a/main.tf": call("../..", "")}, "core-upper-bound-in-module medium v.tf:2", ""},
		{"a cap at 2.0", old, files{"m.tf": child, "modules/m/v.tf": core(">= 1.3, < 2.0")}, "", ""},
		{"a cap at 1.16", old, files{"m.tf": child, "modules/m/v.tf": core(">= 1.3, < 1.16")},
			"core-upper-bound-in-module medium modules/m/v.tf:2", ">= 1.3.0"},
		{"a child's own minimum", old, files{"m.tf": child, "modules/m/v.tf": core(">= 1.5") + removed}, "core-minimum-too-low medium modules/m/v.tf:2", ">= 1.7.0"},
		{"the root's minimum covers a child", old, files{"m.tf": child, "modules/m/v.tf": removed}, "", ""},
		{"the root's minimum fails a child", files{"v.tf": core("~> 1.5.0")}, files{"m.tf": child, "modules/m/v.tf": removed}, "core-minimum-too-low medium v.tf:2", "~> 1.7.0"},
		{"the newest feature leaves", files{"v.tf": core(">= 1.5") + removed, "e.tf": "ephemeral \"terraform_x\" \"a\" {}"}, files{"e.tf": deleted}, "core-minimum-too-low old v.tf:2", ""},
		{"no minimum", files{}, files{"main.tf": removed}, "core-minimum-too-low low main.tf:1", ""},
		{"OpenTofu had it sooner", files{"v.tf": core(">= 1.7"), ".opentofu-version": "1.9.1"}, files{"o.tf": "output \"o\" { value = provider::a::b() }"}, "", ""},
		{"only OpenTofu takes this source", files{"v.tf": core(">= 1.8")}, files{"m.tf": "module \"m\" { source = var.s }"}, "", ""},
		{"OpenTofu had it later", files{"v.tf": core(">= 1.10"), ".opentofu-version": "1.11.5"}, files{"e.tf": "variable \"v\" {\nephemeral = true\ndefault = 1\n}"}, "core-minimum-too-low medium v.tf:2", "OpenTofu `1.11`"},
		{"pin changes files", files{"v.tf": "", ".terraform-version": "1.15.5"}, files{".terraform-version": deleted, "mise.toml": "[tools]\nterraform = '1.14.9'"}, "core-downgrade medium mise.toml:2", ""},
		{"a test matrix gains an old release", files{"v.tf": ""}.with(ci(job("a", "", "1.15.5", "terraform validate"))), ci(job("a", "", "1.5.7", "terraform validate")), "", ""},
		{"reader held by its constraint", writer, bump, "core-upgrade low db/.terraform-version:1; remote-state-order medium db/.terraform-version:1", "`app`"},
		{"reader of another bucket", writer.with(files{"app/main.tf": strings.Replace(writer["app/main.tf"], `"b"`, `"c"`, 1)}), bump, "core-upgrade low db/.terraform-version:1", ""},
		{"reader's release unknown", writer.with(files{"app/v.tf": core(">= 1.3")}), bump, "core-upgrade low db/.terraform-version:1", ""},
		{"no lock", old, files{"b.tf": s3}, "state-unlocked medium b.tf:2", "use_lockfile = true\n"},
		{"lock switched off", old, files{"b.tf": strings.Replace(s3, "key", "use_lockfile = false\nkey", 1)}, "state-unlocked medium b.tf:4", ""},
		{"partial backend", old, files{"b.tf": "terraform {\n  backend \"s3\" {}\n}"}, "", ""},
		{"completed without a lock", old, files{"b.tf": "terraform {\n  backend \"s3\" {}\n}", "a.tfbackend": "bucket = \"b\"\nkey = \"k\""}, "state-unlocked medium b.tf:2", ""},
		{"lock given at init", old, ci(job("a", "", "1.14.9", "terraform init -backend-config=dynamodb_table=t")).with(files{"b.tf": s3}), "", ""},
	})
}

func TestPipelineVariants(t *testing.T) {
	const at = " .github/workflows/a.yml:"
	const save, apply = "terraform plan -out=p", "terraform apply p"
	root := files{"main.tf": ""}
	other := ".github/workflows/b.yml"
	check(t, []variant{
		{"two-part version", root, ci(job("a", "", "1.15", save)), "cli-unpinned medium" + at + "7", ""},
		{"pinned from the version file", root.with(files{".terraform-version": "1.15.5"}), files{workflowFile: "jobs:\n a:\n  steps:\n  - uses: hashicorp/setup-terraform@v3\n  - run: " + save}, "cli-unpinned medium" + at + "4", "terraform_version: 1.15.5"},
		{"from a variable", root, ci(job("a", "", "${{ vars.V }}", save), job("b", "a", "1.15.5", apply)), "", ""},
		{"tested in turn", root, ci(strings.Replace(job("a", "", "${{ matrix.v }}", "terraform test"), "needs: []", "strategy: {matrix: {v: [1.5.7, latest]}}", 1)), "", ""},
		{"the runner's own", root, files{workflowFile: "jobs: {a: {runs-on: ubuntu-22.04, steps: [{run: terraform apply}]}}"}, "cli-unpinned medium" + at + "1", ""},
		{"renamed workflow", root.with(ci(job("a", "", "latest", save))), files{workflowFile: deleted, other: ci(job("b", "", "latest", save))[workflowFile]}, "cli-unpinned old " + other + ":7", ""},
		{"patch mismatch", root, ci(job("a", "", "1.15.5", save), job("b", "a", "1.15.4", apply)), "cli-version-mismatch high" + at + "14", ""},
		{"mismatch across workflows", root, ci(job("a", "", "1.15.5", save)).with(files{other: ci(job("b", "", "1.14.9", apply))[workflowFile]}), "cli-version-mismatch high " + other + ":7", ""},
		{"other folders", root, ci(job("a", "", "1.15.5", "terraform -chdir=a plan -out=p"), job("b", "a", "1.14.9", "terraform -chdir=b apply p")), "", ""},
		{"a later stage", root, ci(job("a", "", "1.15.5", "terraform plan"), job("b", "a", "1.15.5", "terraform apply"), job("c", "b", "1.14.9", "terraform apply")), "", ""},
		{"unreviewed in one job", root, ci(job("a", "", "1.15.5", save, "terraform apply -auto-approve")), "apply-unreviewed medium" + at + "9", "apply p\n"},
		{"the file may be in a variable", root, ci(job("a", "", "1.15.5", save, "terraform apply $PLAN")), "", ""},
		{"another workspace", root, ci(job("a", "", "1.15.5", "TF_WORKSPACE=prod "+save, "TF_WORKSPACE=dev terraform apply")), "", ""},
		{"upgrade in a plan job", root, ci(job("a", "", "1.15.5", "terraform init --upgrade=true -input=false", save)), "init-upgrade-in-ci medium" + at + "8", ""},
		{"upgrade to commit", root, ci(job("a", "", "1.15.5", "terraform init -upgrade", "git commit -am bump")), "", ""},
		{"flag from the environment", root, files{workflowFile: "env:\n  TF_CLI_ARGS_plan: -refresh=false\n" + ci(job("a", "", "1.15.5", save))[workflowFile]}, "refresh-disabled medium" + at + "2", ""},
		{"flag overruled", root, ci(job("a", "", "1.15.5", "TF_CLI_ARGS=-refresh=false terraform plan -refresh=true")), "", ""},
		{"only the apply needs the lock", root, ci(job("a", "", "1.15.5", save+" -lock=false", "terraform apply -lock=false p")), "state-unlocked medium" + at + "9", ""},
		{"import", root, ci(job("a", "", "1.15.5", `terraform import -var a=b 'a_b.c["k"]' 'i-${x}'`)), "state-surgery-in-ci medium" + at + "8", "to = a_b.c[\"k\"]\n  id = \"i-$${x}\""},
		{"removal of an instance", root, ci(job("a", "", "1.15.5", "terraform state rm a_b.c[0] module.m")), "state-surgery-in-ci medium" + at + "8", "from = a_b.c_removed_1"},
		{"an operator's tool", root, files{workflowFile: "on: workflow_dispatch\n" + ci(job("a", "", "1.15.5", "terraform state rm ${{ inputs.a }}"))[workflowFile]}, "", ""},
	})
}
