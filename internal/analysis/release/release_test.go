package release

import (
	"strings"
	"testing"

	"github.com/planward/planward/internal/analysis/versions"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/settings"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/testenv"
)

// published returns a repository that publishes one module. A ";" stands for a line's end.
func published(source string) *config.Repo {
	return config.NewRepo(testenv.MapFS(map[string]string{
		"modules/db/main.tf": strings.ReplaceAll(source, ";", "\n"), "modules/db/name.tf": `variable "name" {}`,
	}))
}

func TestReasons(t *testing.T) {
	const (
		v       = `variable "v" {;`
		oneOf   = v + `validation {; condition = contains(`
		aws     = `terraform {; required_providers {; aws = { source = "hashicorp/aws", `
		queue   = `resource "aws_sqs_queue" "q" {;`
		enabled = `variable "on" { default = false };`
	)
	for _, c := range []struct{ base, head, want string }{
		{v + `}`, ``, "breaking: Variable `v` is removed."},
		{``, v + `}`, "breaking: Variable `v` is new, and required."},
		{``, v + `default = 1;}`, "feature: Variable `v` is new."},
		{v + `default = 1;}`, v + `}`, "breaking: Variable `v` is now required."},
		{v + `}`, v + `default = null;}`, "feature: Variable `v` is now optional."},
		{v + `default = 7;}`, v + `default = 1;}`, "breaking: Variable `v` has another default: `7` becomes `1`."},
		{v + `default = "hunter2";}`, v + `default = "hunter3";}`, "breaking: Variable `v` has another default."},
		{v + `type = number; default = "3";}`, v + `type = number; default = 3; description = "x";}`, "patch"},
		{v + `}`, v + `nullable = false;}`, "breaking: Variable `v` is no longer nullable."},
		{v + `}`, v + `sensitive = true;}`, "breaking: Variable `v` is now sensitive, and so is all that is made from it."},
		{v + `}`, v + `type = string;}`, "breaking: Variable `v` is narrowed from `any` to `string`."},
		{v + `type = list(number);}`, v + `type = list(string);}`, "feature: Variable `v[*]` is widened from `number` to `string`."},
		{v + `type = list(string);}`, v + `type = set(string);}`, "breaking: Variable `v` changes its type from `list` to `set`."},
		{v + `type = map(object({}));}`, v + `type = map(object({ a = bool }));}`, "breaking: Attribute `v[*].a` is new, and required."},
		{v + `type = object({ a = optional(bool) });}`, v + `type = object({ a = bool });}`, "breaking: Attribute `v.a` is now required."},
		{
			v + `type = object({ a = optional(bool) });}`, v + `type = object({ a = optional(bool, true) });}`,
			"breaking: Attribute `v.a` has another default: `null` becomes `true`.",
		},
		{
			v + `type = object({ o = optional(object({}), {}) }); default = {};}`,
			v + `type = object({ o = optional(object({ a = optional(number) }), {}) }); default = {}; validation { condition = var.v.o.a != 0 };}`,
			"feature: Attribute `v.o.a` is new.",
		},
		{v + `}`, v + `validation { condition = var.v > 0 };}`, "breaking: Variable `v` is narrowed by a new validation."},
		{oneOf + `["a", "b"], var.v);};}`, oneOf + `["a", "c"], var.v);};}`, "breaking: Variable `v` no longer allows `b`."},
		{oneOf + `["a"], var.v);};}`, oneOf + `["a", "c"], var.v);};}`, "feature: Variable `v` allows more values."},
		{
			v + `validation { condition = !contains(["a"], var.v) };}`, v + `validation { condition = !contains(["a", "b"], var.v) };}`,
			"patch? A validation of variable `v` is rewritten.",
		},

		{`output "o" { value = 1 }`, ``, "breaking: Output `o` is removed."},
		{``, `output "o" { value = 1 }`, "feature: Output `o` is new."},
		{`output "o" { value = 1 }`, `output "o" {; value = 1; sensitive = true;}`, "breaking: Output `o` is now sensitive."},
		{`output "o" { value = 1 }`, `output "o" { value = [1] }`, "patch? The value of 1 output is rewritten: `o`."},

		{
			`terraform { required_version = ">= 1.3" }`, `terraform { required_version = ">= 1.9" }`,
			"breaking: The lowest release of Terraform rises from `1.3.0` to `1.9.0`.",
		},
		{`terraform { required_version = ">= 1.3" }`, `terraform { required_version = ">= 1.3.0" }`, "patch"},
		{aws + `version = ">= 5.0" };};}`, aws + `version = "~> 5.0" };};}`, "breaking: Some releases of provider `hashicorp/aws` are no longer allowed."},
		{aws + `version = "~> 5.0" };};}`, aws + `version = ">= 5.0, < 7" };};}`, "feature: More releases of provider `hashicorp/aws` are allowed."},
		{aws + `};};}`, aws + `configuration_aliases = [aws.dns] };};}`, "breaking: Callers must now pass the provider configuration `aws.dns`."},
		{
			`module "m" {; source = "acme/m/aws"; version = "1.0.0";}`, `module "m" {; source = "acme/m/aws"; version = "2.0.0";}`,
			"patch? `module.m` takes `acme/m/aws` from `1.0.0` to `2.0.0`.",
		},

		{aws + `};};}`, aws + `};};};` + queue + `}`, "feature? An upgrade creates `aws_sqs_queue.q` for every caller."},
		{enabled + aws + `};};}`, enabled + aws + `};};};` + queue + `count = var.on ? 1 : 0;}`, "feature: The module can now create `aws_sqs_queue.q`."},
		{`resource "aws_sqs_queue" "p" {}`, queue + `}; moved {; from = aws_sqs_queue.p; to = aws_sqs_queue.q;}`, "patch"},
		{aws + `};};};` + queue + `}`, aws + `};};}`, "breaking: An upgrade destroys `aws_sqs_queue.q`."},
		{queue + `}`, queue + `fifo_queue = true;}`, "patch? An upgrade sets `aws_sqs_queue.q.fifo_queue`, which was left to the provider."},
		{enabled + queue + `}`, enabled + queue + `delay = var.on ? 5 : null; dynamic "x" {; for_each = var.on ? [1] : []; content {};};}`, "patch"},
	} {
		r := Of(versions.Read(published(c.head), published(c.base), nil), "", settings.Settings{}.Ignores)
		got := r.Level.String()
		for _, reason := range r.Modules[0].Reasons {
			got += map[bool]string{false: ": ", true: "? "}[reason.Review] + reason.Message.String()
		}
		if got != c.want {
			t.Errorf("%s\nto %s\n got %s\nwant %s", c.base, c.head, got, c.want)
		}
	}
}

func TestOnlyChangedPublishedModulesHaveAnEntry(t *testing.T) {
	repo := func(variable string) *config.Repo {
		return config.NewRepo(testenv.MapFS(map[string]string{
			"live/main.tf":          "terraform {\n backend \"s3\" {}\n}\nmodule \"a\" { source = \"../modules/own\" }",
			"modules/own/main.tf":   variable,
			"modules/other/main.tf": `variable "name" {}`,
			"examples/a/main.tf":    variable,
		}))
	}
	if r := Of(versions.Read(repo(`variable "a" {}`), repo(`variable "b" {}`), nil), "", settings.Settings{}.Ignores); r != nil {
		t.Errorf("a root's own module and an example give %+v", r)
	}
}

func TestNextVersion(t *testing.T) {
	for ref, want := range map[string][3]string{
		"v2.3.4":              {"v2.3.5", "v2.4.0", "v3.0.0"},
		"0.7.1":               {"0.7.2", "0.8.0", "0.8.0"},
		"refs/tags/db/v1.0.0": {"db/v1.0.1", "db/v1.1.0", "db/v2.0.0"},
		"origin/main":         {},
		"v2.0.0-rc.1":         {},
	} {
		if got := [3]string{next(ref, report.Patch), next(ref, report.Feature), next(ref, report.Breaking)}; got != want {
			t.Errorf("after %s come %q, want %q", ref, got, want)
		}
	}
}
