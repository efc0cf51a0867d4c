package inputs

import (
	"fmt"
	"io/fs"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/testenv"
)

// repoWith returns a root "app" with this source, and further files as name and content.
func repoWith(source string, files ...string) *config.Repo {
	fsys := fstest.MapFS{"app/main.tf": {Data: []byte(source)}}
	for i := 0; i < len(files); i += 2 {
		fsys[files[i]] = &fstest.MapFile{Data: []byte(files[i+1])}
		if target, ok := strings.CutPrefix(files[i+1], "-> "); ok {
			fsys[files[i]] = &fstest.MapFile{Data: []byte(target), Mode: fs.ModeSymlink}
		}
	}
	return config.NewRepo(fsys)
}

func TestReads(t *testing.T) {
	for _, test := range []struct {
		name, source string
		files        []string
		how          Invocation
		in, out      string
	}{
		{
			name: "written paths",
			source: `locals { a = [file("a.yaml"), filesha256("${path.root}/../shared/b.zip"),
				file(abspath("${path.module}/c")),
				file("/etc/hosts"), file("~/.ssh/id.pub"), file(""), file(), file("README.md"), file("../../out")] }`,
			in: "app/a.yaml shared/b.zip app/c app/README.md shared", out: "app/etc/hosts app/b.zip app/d out",
		},
		{
			name: "computed paths",
			source: `locals {
				dir = "${path.module}/data"
				a   = [file(format("%s/%s.json", local.dir, "a")), file(join("/", [path.cwd, "b"]))]
				b   = file("${dirname(abspath(path.module))}/c")
			}`,
			in: "app/data/a.json app/b c", out: "app/data/b.json app/c",
		},
		{
			name: "loops",
			source: `locals {
				rules = [for f in fileset(path.module, "rules/**/*.{json,yml}") : file("${path.module}/${f}")]
				users = flatten([for team in ["a", "b"] : [for n in [1] : { key = "keys/${team}", id = aws_vpc.a.id }]])
			}
			resource "a_b" "c" {
				for_each = { for u in local.users : u.id => u }
				key      = file(each.value.key)
				dynamic "rule" {
					for_each = { x = aws_vpc.a.id }
					content { text = file("${rule.key}.txt") }
				}
			}`,
			in:  "app/rules/a/b.yml app/keys/a app/keys/b app/x.txt",
			out: "app/rules/README.md app/keys/c app/other.json",
		},
		{
			name: "through a module",
			source: `module "m" {
				source   = "../mod[1]"
				for_each = toset(["x"])
				policy   = "${path.module}/${each.key}.json"
			}
			locals { a = file(module.m["x"].path) }`,
			files: []string{"mod[1]/main.tf", `variable "policy" {}
				variable "unused" { default = null }
				output "path" { value = "${path.module}/out" }
				locals {
					a = [file(var.policy), templatefile("${path.module}/init.tftpl", { name = "n" }), file("beside")]
					b = var.unused == null ? "" : file(var.unused)
				}`, "mod[1]/init.tftpl", `${file("inner/${name}")}`},
			in:  "app/x.json mod[1]/init.tftpl app/beside app/inner/n mod[1]/out mod[1]/new.tf",
			out: "app/y.json mod[1]/beside mod1/init.tftpl app/inner/m mod[1]/README.md",
		},
		{
			name: "providers",
			source: `data "local_file" "a" { filename = "${path.module}/a.yaml" }
			data "archive_file" "b" {
				source_dir  = "../src"
				output_path = "b.zip"
			}
			data "external" "c" { program = ["python3", "${path.module}/c.py"] }
			data "external" "h" { program = ["sh", "-c", "cat ${path.module}/h.json"] }
			locals { i = provider::local::direxists("${path.module}/i") }
			resource "helm_release" "d" { chart = "./charts/d" }
			resource "aws_lambda_function" "e" {
				source_code_hash = filebase64sha256(data.archive_file.b.output_path)
				provisioner "local-exec" { command = "${path.module}/../deploy.sh" }
			}
			resource "aws_iam_role" "f" { path = data.a_b.c.path }
			module "g" {
				source      = "terraform-aws-modules/lambda/aws"
				source_path = "../functions/g"
			}`,
			in: "app/a.yaml src/x/main.py src/README.md app/c.py app/h.json app/i/x app/charts/d/values.yaml " +
				"functions/g/index.js",
			out: "deploy.sh app/charts/d/README.md functions/h/index.js other.txt",
		},
		{
			name:   "a variable that the command settles",
			source: "variable \"f\" { default = \"a\" }\nlocals { a = file(\"conf/${var.f}.yaml\") }",
			files:  []string{"prod.tfvars", `f = "b"`},
			how:    Invocation{Seen: true, VarFiles: []string{"prod.tfvars"}},
			in:     "app/conf/b.yaml prod.tfvars", out: "app/conf/a.yaml",
		},
		{
			name:   "a variable that CI may set unseen",
			source: "variable \"f\" { default = \"conf/a\" }\nlocals { a = file(var.f) }",
			files:  []string{"app/env/prod.tfvars", `f = "../shared/b"`},
			in:     "app/conf/a app/conf/other shared/b", out: "app/conf/README.md src/main.go",
		},
		{
			name: "an unknown name",
			source: `locals { a = [file("${path.module}/${data.a_b.c.name}"),
				file("../pages/${data.a_b.c.name}.md")] }`,
			in: "app/a.txt app/deep/er/b pages/a/b.md", out: "app/README.md app/docs/a.png other/a.txt pages/a.txt",
		},
		{
			name:   "an unknown path",
			source: "variable \"f\" {}\nlocals { a = file(var.f) }",
			in:     "app/a.txt src/main.go docs/hosts.yaml",
			out:    "README.md LICENSE docs/a.png other/main.tf .github/workflows/a.yml",
		},
		{
			name:   "links",
			source: `locals { a = [file("a.yaml"), fileset("rules", "*.json"), file("conf/c")] }`,
			files: []string{"app/a.yaml", "-> ../hop", "hop", "-> a.yaml", "app/rules/b.json", "-> ../../b.json",
				"app/conf", "-> ../conf"},
			in: "app/a.yaml hop a.yaml b.json app/conf conf/c", out: "conf/d",
		},
		{
			name:   "beside a backend",
			source: "terraform {\n backend \"s3\" {}\n}",
			files:  []string{"app/prod.tfvars", "-> ../shared/values", ".terraform-version", "banana"},
			in:     "app/env/prod.conf app/prod.s3.hcl shared/values .terraform-version",
			out:    "app/a.tftest.hcl app/.tflint.hcl",
		},
		{
			name:   "a file past a limit",
			source: "locals { a = " + strings.Repeat("[", config.MaxDepth+1) + " }",
			in:     "modules/any/main.tf data.json", out: "README.md",
		},
		{
			name: "templates within templates",
			source: `locals {
				a    = [for f in fileset(path.module, "t/*.tpl") : templatefile(f, {})]
				text = file("s.tpl")
				b    = templatestring(local.text, { name = "n" })
			}`,
			files: []string{
				"app/t/a.tpl", `${templatefile("b.tpl", {})}`, "app/s.tpl", `${file("../shared/${name}")}`,
				"app/b.tpl", `${file("../shared/c")}${templatefile("b.tpl", {})}`,
			},
			in: "app/b.tpl shared/c shared/n", out: "shared/d",
		},
		{
			name: "a template past the limit", source: `locals { a = templatefile("a.tpl", {}) }`,
			files: []string{"app/a.tpl", strings.Repeat("x", config.MaxFileSize+1)},
			in:    "any.txt", out: "README.md docs/img/a.jpeg",
		},
		{
			name: "charts and bases",
			source: `resource "helm_release" "a" {
				repository = "charts"
				chart      = "web"
			}
			data "kustomization_build" "b" { path = "../k8s/overlays/prod" }`,
			files: []string{
				"app/charts/web/Chart.yaml", "dependencies:\r\n- repository: file://../../../common\r\n",
				"k8s/overlays/prod/kustomization.yaml", "resources: [../../base, ../prod]",
				"k8s/base/kustomization.yaml", "components:\n- ../tls/\n",
			},
			in:  "app/charts/web/values.yaml common/values.yaml k8s/base/a.yaml k8s/tls/a.yaml",
			out: "k8s/overlays/dev/a.yaml k8s/base/README.md",
		},
		{
			name: "a program", source: `data "external" "a" { program = ["python3", "../scripts/a.py"] }`,
			files: []string{"scripts/a.py", `open("../data/a.json")`},
			in:    "scripts/lib.py app/query.json data/a.json", out: "data/b.json scripts/README.md",
		},
		{
			name:   "a script that finds the top",
			source: `data "external" "a" { program = ["bash", "${path.module}/a.sh"] }`,
			files: []string{
				"app/a.sh", "# see notes/a.txt\nTOP=$(git rev-parse --show-toplevel)\n. \"$TOP/lib/env.sh\"\n" +
					`jq . "$TOP/config/${1}.json"`,
				"lib/env.sh", `cat "$TOP/VERSION"`, "VERSION", "1", "config/a.json", "", "notes/a.txt", "",
			},
			in: "lib/env.sh VERSION config/a.json config/new.json", out: "notes/a.txt src/main.go config/README.md",
		},
		{
			name: "a script that climbs by steps", source: `data "external" "a" { program = ["python3", "tools/a.py"] }`,
			files: []string{
				"app/tools/a.py", "import helper",
				"app/tools/helper.py", `open(Path(__file__).parents[2] / "data" / name)`,
				"data/a.json", "",
			},
			in: "data/a.json", out: "src/main.go",
		},
		{
			name: "a script that names nothing where it goes", source: `data "external" "a" { program = ["./a"] }`,
			files: []string{"app/a", "#!/bin/sh\n" + `cd "$(dirname "$0")/.." && cat "$1"`},
			in:    "src/main.go any.txt", out: "README.md other/main.tf",
		},
		{
			name: "a script that searches", source: `data "external" "a" { program = ["./a.sh"] }`,
			files: []string{"app/a.sh", `git ls-files :/ | xargs cat ../VERSION | sha1sum`, "VERSION", "1"},
			in:    "src/main.go", out: "README.md",
		},
		{
			name: "a script that stays", source: `data "external" "a" { program = ["./a.sh", data.a_b.c.id] }`,
			files: []string{"app/a.sh", `for i in {1..3}; do find . -name "$1" > "$TMP/$i.json"; curl "$API/src"; done`,
				"src/a.json", ""},
			in: "app/b.json", out: "src/a.json b.json",
		},
		{
			name: "a script that only seems to leave", source: `data "external" "a" { program = ["./a.sh"] }`,
			files: []string{"app/a.sh", `git show -s --format=%ci HEAD; git show --no-patch; jq '.. | objects'`},
			in:    "app/b.json", out: "src/main.go",
		},
		{
			name: "a program's folder and query",
			source: `variable "f" { default = "../conf/a.json" }
			data "external" "a" {
				program     = ["make", "-s"]
				working_dir = "../tools/x"
				query       = { f = var.f }
			}
			data "external" "b" { program = ["sh", "-c", "cd /tmp\ncat ${path.module}/../env/${data.a_b.c.id}.json"] }`,
			files: []string{"tools/x/Makefile", "all:\n\tcat ../../VERSION $(CONFIG)/shared/a.yaml",
				"x/shared/a.yaml", ""},
			in: "VERSION conf/a.json env/prod.json x/shared/a.yaml", out: "src/main.go tools/y/a",
		},
		{
			name:   "a program that is not known",
			source: "variable \"p\" {}\ndata \"external\" \"a\" { program = var.p }",
			in:     "src/main.go", out: "README.md",
		},
		{
			name: "a compiled program", source: `data "external" "a" { program = ["../bin/a"] }`,
			files: []string{"bin/a", "\x7fELF\x00"}, in: "src/main.go", out: "README.md",
		},
		{
			name: "Terragrunt's commands",
			files: []string{"app/terragrunt.hcl", `locals {
					top = run_cmd("--terragrunt-quiet", "git", "rev-parse", "--show-toplevel")
					a   = run_cmd("${get_repo_root()}/scripts/a.sh")
					b   = run_cmd("sh", "-c", "cat ${get_repo_root()}/b.txt")
				}
				terraform {
					before_hook "c" {
						commands = ["apply"]
						execute  = ["../hooks/c.sh"]
					}
				}`, "scripts/a.sh", `cat "$(dirname "$0")/../data/a.json"`, "b.txt", "", "hooks/c.sh", ""},
			in: "scripts/a.sh data/a.json b.txt", out: "data/b.json hooks/c.sh src/main.go",
		},
		{
			name: "paths within arguments",
			source: `module "a" {
				source    = "acme/lambda/aws"
				functions = { a = { source_path = "src" } }
			}
			module "b" {
				source = "../mod"
				policy = "${path.module}/policy.json"
			}
			resource "a_b" "c" { source = "${data.a_b.c.dir}/object.txt" }
			resource "a_b" "d" { chart = replace("${path.module}/charts/NAME", "NAME", data.a_b.c.name) }`,
			files: []string{"mod/main.tf", `variable "policy" {}`},
			in:    "app/src/a.py app/policy.json files/object.txt app/charts/x/values.yaml", out: "app/other.json",
		},
		{
			name: "Terragrunt's inputs and generated reads", source: `variable "a" {}
			locals { a = file(var.a) }`,
			files: []string{"app/terragrunt.hcl", `inputs = { a = "${get_repo_root()}/shared/a.json" }
				generate "g" { contents = "locals { b = file(\"$${path.module}/b.txt\") }" }`},
			in: "shared/a.json app/b.txt", out: "app/c.txt",
		},
		{
			name:   "locals that use each other",
			source: "locals {\n a = \"${local.b}${local.b}\"\n b = \"${local.a}${local.a}\"\n c = file(local.a)\n}",
			in:     "any.txt", out: "README.md",
		},
	} {
		t.Run(test.name, func(t *testing.T) {
			set := NewTracer(repoWith(test.source, test.files...)).Trace("app", test.how)
			for want, files := range map[bool]string{true: test.in, false: test.out} {
				for file := range strings.FieldsSeq(files) {
					if set.Contains(file) != want {
						t.Errorf("Contains(%s) is not %t, with %v and %v", file, want, set.files, set.patterns)
					}
				}
			}
		})
	}
}

// However a path is put together, and whichever of its parts are hidden, the file that it names is an input.
func TestTheFileThatIsReadIsAlwaysAnInput(t *testing.T) {
	random := rand.New(rand.NewPCG(11, 17))
	wrappers := []string{
		`%s`, `lower(%s)`, `try(%s, "z")`, `[%s][0]`, `{ k = %s, id = a_b.c.id }.k`,
		`lookup({ k = %s }, a_b.c.id, "z")`,
		`(a_b.c.id == "" ? "z" : %s)`, `format("%%s", %s)`, `element(concat([%s], []), a_b.c.n)`, `join("", [%s])`,
		`[for v in [%s] : v][0]`, `keys({ (%s) = a_b.c.id })[0]`, `flatten([[%s], []])[0]`,
		`replace(%s, "q", a_b.c.id)`,
		`values(merge({ k = %s }, {}))[0]`, `[for k, v in { (%s) = a_b.c.id } : k][0]`,
	}
	for range 300 {
		parts := []string{"data/", "eu/", "teams", ".yaml"}
		for i, part := range parts {
			expr := fmt.Sprintf("%q", part)
			for range random.IntN(4) {
				expr = fmt.Sprintf(wrappers[random.IntN(len(wrappers))], expr)
			}
			parts[i] = "${" + expr + "}"
		}
		source := `locals { a = file("${path.module}/` + strings.Join(parts, "") + `") }`
		repo := repoWith(source)
		testenv.Equal(t, len(repo.Module("app").Problems), 0)
		if set := Of(repo, "app"); !set.Contains("app/data/eu/teams.yaml") || set.Contains("app/README.md") {
			t.Fatalf("%s\ngives %v and %v", source, set.files, set.patterns)
		}
	}
}

func FuzzTrace(f *testing.F) {
	f.Add(`locals { a = [for k, v in var.a : file(format("%s/${k}", v.b))] }`)
	f.Add(`terraform { source = "${get_env("A")}//b" }`)
	f.Add("unit \"a\" {\n source = \"../app\"\n path = \"a\"\n}")
	f.Fuzz(func(_ *testing.T, source string) {
		for _, name := range []string{"app/more.tf", "app/terragrunt.hcl", "app/terragrunt.stack.hcl", "app/a.tfvars"} {
			repo := repoWith(`variable "a" {}`, name, source)
			for _, root := range repo.Roots() {
				Of(repo, root).Among(repo.Paths())
			}
		}
	})
}

func TestAMessageNeitherClimbsNorSearches(t *testing.T) {
	for script, readsAnything := range map[string]bool{
		`echo "wait.."`:                                          false,
		`echo "a .. b" >&2`:                                      false,
		`echo -n 'retrying ..'; sleep 1`:                         false,
		`echo waiting .. || true`:                                false,
		`printf ".. done $n\n"`:                                  false,
		`print(f"step {n} .. ok")`:                               false,
		`sleep 1 # tries 1 .. 3`:                                 false,
		`cd .. && cat ./VERSION || die "could not find it"`:      false,
		`git log -n 1 -- ..`:                                     true,
		`cd ..`:                                                  true,
		`echo "going up .."; cd ..`:                              true,
		`echo up && ls ..`:                                       true,
		`echo "cd .. && ls" | sh`:                                true,
		`echo "cd .. && ls" > next`:                              true,
		`echo "there: $(ls .. )"`:                                true,
		`for d in $(echo a .. b); do ls "$d"; done`:              true,
		`parent() { echo ..; }`:                                  true,
		`parent() { echo ".."; }`:                                true,
		`sh -c "cd .. && ls"`:                                    true,
		`print(os.listdir(".."))`:                                true,
		`cd .. && cat ./VERSION && echo "now" && find . -type f`: true,
	} {
		repo := config.NewRepo(testenv.MapFS(map[string]string{
			"app/main.tf": `data "external" "a" { program = ["./a.sh"] }`, "app/a.sh": script + "\n", "VERSION": "1",
		}))
		if got := Of(repo, "app").Contains("src/main.go"); got != readsAnything {
			t.Errorf("%s: any file counts: %t", script, got)
		}
	}
}
