package predict_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"github.com/planward/planward/internal/analysis/predict"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/plan"
	"github.com/planward/planward/internal/testenv"
)

type files = map[string]string

func repos(base, head files) (before, after *config.Repo) {
	after = config.NewRepo(testenv.MapFS(head))
	return after.Beside(testenv.MapFS(base)), after
}

// destroys returns what the predicted plans destroy, as "STATE ADDRESS".
func destroys(t *testing.T, base, head files) []string {
	t.Helper()
	before, after := repos(base, head)
	states, notes := predict.States(t.Context(), predict.Input{Base: before, Head: after})
	if len(notes) > 0 {
		t.Errorf("notes: %v", notes)
	}
	var lost []string
	for _, s := range states {
		for _, c := range s.Plan.Changes {
			if c.Action == plan.Delete {
				lost = append(lost, s.String()+" "+c.Addr.String())
			}
		}
	}
	return lost
}

func queue(meta string) string { return "resource \"aws_sqs_queue\" \"q\" {\n" + meta + "\n}\n" }

func call(name, source, meta string) string {
	return fmt.Sprintf("module %q {\nsource = %q\n%s\n}\n", name, source, meta)
}

func moved(from, to string) string { return "moved {\nfrom = " + from + "\nto = " + to + "\n}\n" }

const (
	q      = "aws_sqs_queue.q"
	remote = "acme/queue/aws"
)

func TestWhatCallersLose(t *testing.T) {
	const inputs = `
variable "on" { default = true }
variable "n" { default = 1 }
variable "items" { default = {} }
variable "names" { type = set(string) }
`
	byName, byID := queue(
		`for_each = { for v in var.items : v.name => v }`,
	), queue(
		`for_each = { for v in var.items : v.id => v }`,
	)
	nested := func(separator string) string {
		return queue(`for_each = {
			for r in flatten([for a in var.items : [for b in a.rules : { a = a, b = b }]]) :
			"${r.a.name}` + separator + `${r.b}" => r
		}`)
	}
	for name, c := range map[string]struct{ base, head, lost string }{
		"a block is gone":             {queue(""), "", q},
		"a conditional block is gone": {queue("count = var.on ? 1 : 0"), "", q + "[0]"},
		"a block with no instances":   {queue("count = 0"), "", ""},
		"count is gained":             {queue(""), queue("count = var.on ? 1 : 0"), ""},
		"an unknown count is gained":  {queue(""), queue("count = var.n"), ""},
		"count is dropped":            {queue("count = var.on ? 1 : 0"), queue(""), ""},
		"an unknown count is dropped": {queue("count = var.n"), queue(""), ""},
		"a condition is edited": {
			queue("count = var.on ? 1 : 0"), queue("count = var.on && var.n > 1 ? 1 : 0"), "",
		},
		"a condition can never hold": {
			queue("count = var.on ? 1 : 0"), queue("count = length([var.on]) == 0 ? 1 : 0"), q + "[0]",
		},
		"a count shrinks":          {queue("count = var.on ? 2 : 0"), queue("count = var.on ? 1 : 0"), q + "[1]"},
		"a count becomes an input": {queue("count = 2"), queue("count = var.n"), ""},
		"count becomes for_each":   {queue("count = var.n"), queue("for_each = var.items"), q + "[count.index]"},
		"for_each is gained":       {queue(""), queue("for_each = var.items"), q},
		"a filter is added": {
			queue("for_each = var.items"), queue("for_each = { for k, v in var.items : k => v if v.on }"), "",
		},
		"a filtered key is dropped": {
			queue(`for_each = { for k in ["a", "b"] : k => k if var.on }`),
			queue(`for_each = { for k in ["a"] : k => k if var.on }`), q + `["b"]`,
		},
		"a caller may give the key": {
			queue(`for_each = merge({ a = 1 }, var.items)`), queue("for_each = var.items"), "",
		},
		"keys become constant": {queue("for_each = var.names"), queue(`for_each = toset(["a"])`), ""},
		"keys gain a prefix": {
			queue(`for_each = toset(["a"])`), queue(`for_each = toset(["${var.n}-a"])`), q + `["a"]`,
		},
		"a prefix becomes an input": {
			queue(`for_each = toset(["x-a"])`), queue(`for_each = toset(["${var.n}-a"])`), "",
		},
		"keys lose a prefix": {
			queue(`for_each = toset(["${var.n}/a"])`), queue(`for_each = { a = "${var.n}/a" }`), q + "[each.key]",
		},
		"items get other keys":    {byName, byID, q + "[each.key]"},
		"other keys, with blocks": {byName, byID + moved(q+`["a"]`, q+`["1"]`), ""},
		"other keys, the old kept": {
			byName, queue(`for_each = { for v in var.items : try(v.key, v.name) => v }`), "",
		},
		"the same keys, spelled anew": {
			queue("for_each = var.names"), queue(`for_each = { for n in var.names : n => n }`), "",
		},
		"nested items get other keys": {
			nested("-"),
			nested("/"),
			q + "[each.key]",
		},
		"a moved block keeps it": {
			`resource "aws_sqs_queue" "old" { for_each = var.items }`,
			queue("for_each = var.items") + moved("aws_sqs_queue.old", q), "",
		},
		"a moved block stops the implied move": {
			`resource "aws_sqs_queue" "old" {}`, queue("count = 1") + moved("aws_sqs_queue.old", q),
			"aws_sqs_queue.old",
		},
		"a keyless block into a repeated module": {
			queue("for_each = var.items"), call("m", "./m", "for_each = var.items") + moved(q, "module.m."+q),
			q + "[each.key]",
		},
		"a block whose target is taken": {
			queue("") + `resource "aws_sqs_queue" "old" {}`, queue("") + moved("aws_sqs_queue.old", q),
			"aws_sqs_queue.old",
		},
		"a block that joins two alternatives": {
			queue("count = var.on ? 1 : 0") + `resource "aws_sqs_queue" "old" { count = var.on ? 0 : 1 }`,
			queue("count = 1") + moved("aws_sqs_queue.old", q), "",
		},
		"a removed block forgets it":  {queue(""), "removed {\nfrom = " + q + "\nlifecycle { destroy = false }\n}", ""},
		"a removed block destroys it": {queue(""), "removed {\nfrom = " + q + "\nlifecycle { destroy = true }\n}", q},
		"the head cannot be read":     {queue(""), `resource "aws_sqs_queue" "q {`, ""},
		"the head cannot be planned":  {queue(""), moved(`"`+q+`"`, "aws_sqs_queue.other"), ""},
		"a call gains count": {
			call("m", "./m", ""), call("m", "./m", "count = var.on ? 1 : 0"), "module.m." + q,
		},
		"a remote call gains count": {call("m", remote, ""), call("m", remote, "count = 1"), "module.m"},
		"a remote call is gone":     {call("m", remote, "for_each = var.items"), "", "module.m[each.key]"},
		"a remote call is upgraded": {
			call("m", remote, `version = "1.0.0"`), call("m", remote, `version = "2.0.0"`), "",
		},
		"a module is published":  {call("m", "./m", ""), call("m", remote, ""), ""},
		"a module is vendored":   {call("m", remote, ""), call("m", "./m", ""), ""},
		"into a remote module":   {queue(""), call("m", remote, "") + moved(q, "module.m.aws_sqs_queue.this"), ""},
		"out of a remote module": {call("m", remote, ""), queue("") + moved("module.m.aws_sqs_queue.this", q), ""},
	} {
		t.Run(name, func(t *testing.T) {
			side := func(text string) files {
				return files{"main.tf": text, "variables.tf": inputs, "m/main.tf": queue("")}
			}
			base, head := repos(side(c.base), side(c.head))
			var lost []string
			for _, at := range predict.Losses(base.Tree(".", ""), head.Tree(".", "")) {
				lost = append(lost, at.String())
			}
			if got := strings.Join(lost, " "); got != c.lost {
				t.Errorf("lost %q, want %q", got, c.lost)
			}
		})
	}
}

func TestValuesOfARoot(t *testing.T) {
	const provider = "provider \"aws\" {}\n"
	each, counted := provider+queue("for_each = toset(var.names)"), provider+queue(`count = var.env == "dev" ? 0 : 1`)
	names := func(list string) string { return "variable \"names\" { default = [" + list + "] }\n" }
	env := func(value string) string { return "variable \"env\" { default = \"" + value + "\" }\n" }
	unit := func(inputs string) files {
		return files{
			"m/main.tf":           each + names(`"a", "b"`),
			"prod/terragrunt.hcl": "terraform { source = \"../m\" }\n" + inputs,
		}
	}
	overlaid := func(own string) files {
		return files{
			"m/main.tf":                queue(""),
			"live/prod/main.tf":        own,
			"live/prod/terragrunt.hcl": `terraform { source = "../.." }`,
		}
	}
	planned := func(values string) files {
		return files{"app/main.tf": each + names(""), "values/prod.tfvars": values, ".github/workflows/plan.yml": `
on: pull_request
jobs:
  plan:
    steps:
      - run: terraform -chdir=app plan -out=tfplan -var-file=../values/prod.tfvars
      - uses: planward/planward@v1
        with: {root: app, plan: app/tfplan}
`}
	}
	calling := func(meta, pin string) files {
		return files{"main.tf": provider + call("m", "./m", meta), "m/main.tf": queue(""), pin: "1.11.5"}
	}
	listed := provider + queue(`for_each = fileset("${path.module}/queues", "*.yaml")`)
	read := provider + queue(`for_each = yamldecode(file("${path.module}/queues.yaml"))`)
	for name, c := range map[string]struct {
		base, head files
		lost       []string
	}{
		"a default loses a key": {
			files{"main.tf": each + names(`"a", "b"`)}, files{"main.tf": each + names(`"a"`)},
			[]string{". " + q + `["b"]`},
		},
		"a default that tfvars overrides": {
			files{"main.tf": each + names(`"a", "b"`), "terraform.tfvars": `names = ["c"]`},
			files{"main.tf": each + names(`"a"`), "terraform.tfvars": `names = ["c"]`}, nil,
		},
		"one file of values loses a key": {
			files{"main.tf": each + names(""), "env/dev.tfvars": `names = ["a"]`, "env/prod.tfvars": `names = ["a", "b"]`},
			files{"main.tf": each + names(""), "env/dev.tfvars": `names = ["a"]`, "env/prod.tfvars": `names = ["b"]`},
			[]string{".@prod " + q + `["a"]`},
		},
		"a new condition on a default that the pipeline may set": {
			files{"main.tf": provider + queue("count = 1") + env("dev")}, files{"main.tf": counted + env("dev")}, nil,
		},
		"a condition's default is edited": {
			files{"main.tf": counted + env("prod")}, files{"main.tf": counted + env("dev")}, []string{". " + q + "[0]"},
		},
		"a file that is read loses a key": {
			files{"main.tf": read, "queues.yaml": "a: 1\nb: 2\n"}, files{"main.tf": read, "queues.yaml": "a: 1\n"},
			[]string{". " + q + `["b"]`},
		},
		"a file of a set is deleted": {
			files{"main.tf": listed, "queues/a.yaml": "a", "queues/b.yaml": "b"},
			files{"main.tf": listed, "queues/a.yaml": "a"},
			[]string{". " + q + `["b.yaml"]`},
		},
		"an edited default beside inputs that are not known": {
			unit("inputs = local.more"),
			files{"m/main.tf": each + names(`"a"`), "prod/terragrunt.hcl": unit("inputs = local.more")["prod/terragrunt.hcl"]},
			[]string{"prod " + q + `["b"]`},
		},
		"a unit's input loses a key": {
			unit(`inputs = { names = ["a", "c"] }`), unit(`inputs = { names = ["a"] }`),
			[]string{"prod " + q + `["c"]`},
		},
		"a unit's input comes from a dependency": {
			unit(`inputs = { names = ["a"] }`), unit(`inputs = { names = dependency.x.outputs.names }`), nil,
		},
		"a unit's default loses a key": {
			unit(""), files{"m/main.tf": each + names(`"a"`), "prod/terragrunt.hcl": `terraform { source = "../m" }`},
			[]string{"prod " + q + `["b"]`},
		},
		"a unit's own files call a module of its source": {
			overlaid(call("a", "./m", "")), overlaid(""), []string{"live/prod module.a." + q},
		},
		"a workflow gives a file from outside the root": {
			planned(`names = ["a", "b"]`), planned(`names = ["a"]`), []string{"app " + q + `["b"]`},
		},
		"a call gains count under Terraform": {
			calling("", ".terraform-version"), calling("count = 1", ".terraform-version"), []string{". module.m." + q},
		},
		"a call gains count under OpenTofu": {
			calling("", ".opentofu-version"), calling("count = 1", ".opentofu-version"), nil,
		},
		"an example": {files{"examples/a/main.tf": provider + queue("")}, files{"examples/a/main.tf": provider}, nil},
	} {
		t.Run(name, func(t *testing.T) {
			if diff := cmp.Diff(c.lost, destroys(t, c.base, c.head), cmpopts.EquateEmpty()); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestAPlanOverrules(t *testing.T) {
	base, head := repos(files{"a/main.tf": queue(""), "b/main.tf": queue("")}, files{"a/main.tf": "", "b/main.tf": ""})
	states, _ := predict.States(t.Context(), predict.Input{Base: base, Head: head, HasPlan: map[string]bool{"a": true}})
	if len(states) != 1 || states[0].Root != "b" {
		t.Errorf("predicted %v, want b alone", states)
	}
}

func TestALimitIsNamed(t *testing.T) {
	many := queue(fmt.Sprint("count = ", predict.MaxInstances+1))
	base, head := repos(files{"main.tf": many}, files{"main.tf": many + `resource "aws_sns_topic" "t" {}`})
	states, notes := predict.States(t.Context(), predict.Input{Base: base, Head: head})
	if len(states) != 0 || len(notes) != 1 || !strings.Contains(notes[0].Message.String(), "too large") {
		t.Errorf("got %d states and the notes %v", len(states), notes)
	}
}

// Whatever inputs decide, an edit that leaves every count and for_each alone
// loses nothing, and one that deletes a block loses just that block's objects.
func TestOnlyWhatIsDeletedIsLost(t *testing.T) {
	repetition := rapid.SampledFrom([]string{
		"", "count = 2", "count = var.on ? 1 : 0", "count = length(var.items)", "for_each = var.items",
		`for_each = toset(["a", "b"])`, `for_each = var.on ? { a = 1 } : {}`, `for_each = merge({ a = 1 }, var.items)`,
		"for_each = { for v in var.items : v.name => v if v.on }", "for_each = toset(data.aws_vpcs.all.ids)",
	})
	const inputs = "variable \"on\" {}\nvariable \"items\" {}\ndata \"aws_vpcs\" \"all\" {}\n"
	testenv.Check(t, func(rt *rapid.T) {
		outer, inner := repetition.Draw(rt, "call"), rapid.SliceOfN(repetition, 1, 4).Draw(rt, "resources")
		deleted := rapid.IntRange(-1, len(inner)-1).Draw(rt, "deleted")
		side := func(skip int, tag string) files {
			text := inputs
			for i, meta := range inner {
				if i != skip {
					text += fmt.Sprintf(
						"resource \"aws_sqs_queue\" \"q%d\" {\n%s\ntags = { a = %q }\n}\n",
						i,
						meta,
						tag,
					)
				}
			}
			return files{
				"main.tf":   inputs + call("m", "./m", outer+"\non = var.on\nitems = var.items"),
				"m/main.tf": text,
			}
		}
		lost := destroys(t, side(-1, "old"), side(deleted, "new"))
		other := func(at string) bool { return !strings.Contains(at, fmt.Sprint(".q", deleted)) }
		if slices.ContainsFunc(lost, other) || (len(lost) > 0) != (deleted >= 0) {
			rt.Errorf("deleting block %d loses %v", deleted, lost)
		}
	})
}
