package eval_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/eval"
	"github.com/planward/planward/internal/testenv"
)

const aloneSource = `
variable "a" {}
variable "b" {}
variable "items" {}
locals {
  prefix = "${var.a}-app"
  names  = { db = var.a }
}
data "aws_vpc" "maybe" {
  count = var.b ? 1 : 0
  id    = var.a
}
data "aws_vpc" "one" { id = var.a }
data "aws_vpc" "same" { id = var.a }
data "aws_vpc" "other" { id = var.b }
resource "aws_s3_bucket" "logs" { bucket = local.prefix }
resource "aws_s3_bucket" "each" {
  for_each = var.items
  bucket   = each.value.name
}
resource "kubernetes_namespace" "n" {
  metadata { name = var.a }
}
module "upper" {
  source = "./upper"
  in     = { text = var.a }
}
module "remote" { source = "acme/remote/aws" }
`

// alone evaluates an expression in a root of its own. Objects exist if existing is set.
func alone(t *testing.T, expression string, existing bool) *eval.Value {
	t.Helper()
	tree := config.NewRepo(testenv.MapFS(map[string]string{
		"main.tf":       aloneSource + "output \"x\" { value = " + expression + " }",
		"upper/main.tf": "variable \"in\" {}\noutput \"out\" { value = upper(var.in.text) }",
	})).Tree(".", "")
	if len(tree.Problems) > 0 {
		t.Fatal(tree.Problems)
	}
	return eval.NewAlone(tree, eval.Alone{
		Closed:   func(m addr.Module) bool { return tree.Module(m) == nil },
		Existing: func(ref eval.Ref) (string, bool) { return fmt.Sprint(ref), existing },
	}).Output("x")
}

func TestSymbolsAreEqualJustWhereTheValuesAre(t *testing.T) {
	for _, c := range []struct {
		a, b  string
		equal bool
	}{
		{`var.a`, `var.a`, true},
		{`var.a`, `var.b`, false},
		{`"${local.prefix}-db"`, `join("-", [var.a, "app", "db"])`, true},
		{`lower("${local.prefix}-db")`, `lower(format("%s-app-%s", var.a, "db"))`, true},
		{`module.upper.out`, `upper(var.a)`, true},
		{`upper(var.a)`, `lower(var.a)`, false},
		{`coalesce(var.a, "x")`, `coalesce(var.a, "y")`, false},
		{`try(var.a.b, "x")`, `try(var.a.b, "y")`, false},
		{`lookup(var.a, "b", "x")`, `lookup(var.a, "b", "y")`, false},
		{`var.a ? "x" : "y"`, `var.b ? "x" : "y"`, false},
		{`var.a != null ? var.a : "x"`, `coalesce(null, var.a, "x")`, true},
		{`"" == var.a ? "x" : var.a`, `length(var.a) > 0 ? var.a : "x"`, true},
		{`var.a != null ? var.b : "x"`, `coalesce(var.b, "x")`, false},
		{`var.a == null ? var.a : "x"`, `coalesce(var.a, "x")`, false},
		{`coalesce(var.a, var.b, "x")`, `coalesce(coalesce(var.a, var.b), "x")`, true},
		{`coalesce(var.a, var.b)`, `coalesce(var.b, var.a)`, false},
		{`try(var.a.b, "x")`, `lookup(var.a, "b", "x")`, true},
		{`try(var.a.b, null)`, `var.a.b`, true},
		{`try("${var.a.b}-db", "x")`, `"${var.a.b}-db"`, false},
		{`try(local.names.db, "x")`, `var.a`, true},
		{`!var.a ? "x" : "y"`, `var.a ? "y" : "x"`, true},
		{`!var.a ? "x" : "y"`, `var.a ? "x" : "y"`, false},
		{`local.prefix != "" ? local.prefix : "x"`, `coalesce(local.prefix, "y")`, true},
		{`coalesce("${var.a}${var.b}", "x")`, `"${var.a}${var.b}"`, false},
		{`one(data.aws_vpc.maybe[*].arn)`, `data.aws_vpc.one.arn`, true},
		{`join("", data.aws_vpc.maybe[*].arn)`, `data.aws_vpc.one.arn`, true},
		{`[for v in var.items : one(var.items[*].name)]`, `[for v in var.items : v.name]`, false},
		{`var.a > 1`, `var.a < 1`, false},
		{`[for v in var.items : v.name]`, `var.items[*].name`, true},
		{`[for v in var.items : v.name]`, `[for v in var.items : v.name if v.on]`, false},
		{`merge({ k = "x" }, var.items)["k"]`, `"x"`, false},
		{`merge(var.items, { k = "x" })["k"]`, `"x"`, true},
		{`merge({ k = var.a }, var.b ? { l = 1 } : {}).k`, `var.a`, true},
		{`merge({ k = var.a }, var.b ? { k = 1 } : {}).k`, `var.a`, false},
		{`merge({ k = "x", l = 1 }, var.items).k`, `merge(merge({ k = "x" }, var.items), { l = 2 }).k`, true},
		{`merge({ k = "x" }, var.items).k`, `merge({ k = "y" }, var.items).k`, false},
		{`merge(var.a, var.b).k`, `merge(var.b, var.a).k`, false},
		{`lookup(merge({ l = 1 }, var.a), "k", "x")`, `lookup(var.a, "k", "x")`, true},
		{`jsonencode({ k = var.a })`, `jsonencode({ k = "${var.a}" })`, true},
		{`jsonencode({ k = var.a })`, `jsonencode({ k = var.b })`, false},
		{`data.aws_vpc.one.arn`, `data.aws_vpc.same.arn`, true},
		{`data.aws_vpc.one.arn`, `data.aws_vpc.other.arn`, false},
		{`aws_s3_bucket.logs.bucket`, `"${var.a}-app"`, true},
		{`kubernetes_namespace.n.metadata[0].name`, `var.a`, true},
		{`[for k, v in var.items : aws_s3_bucket.each[k].bucket]`, `[for v in var.items : v.name]`, true},
		{`module.remote.a`, `module.remote.b`, false},
	} {
		a, spelled := alone(t, c.a, true).Text()
		b, alsoSpelled := alone(t, c.b, true).Text()
		if !spelled || !alsoSpelled || (a == b) != c.equal {
			t.Errorf("%s is %q, and %s is %q; want equal: %v", c.a, a, c.b, b, c.equal)
		}
	}
}

// That is what lets references follow pairs through any function.
func TestASymbolKeepsItsReferencesApart(t *testing.T) {
	const expression = `sha1(var.a ? aws_s3_bucket.logs.arn : module.remote.arn)`
	var filled strings.Builder
	for _, part := range alone(t, expression, false).Parts() {
		if filled.WriteString(part.Text); part.Ref != nil {
			fmt.Fprint(&filled, *part.Ref)
		}
	}
	if want, _ := alone(
		t,
		expression,
		true,
	).Text(); filled.String() != want ||
		!strings.Contains(want, "module.remote") {
		t.Errorf("got %q, want %q", filled.String(), want)
	}
}

func TestWhatDiffersOnEveryRunHasNoSymbol(t *testing.T) {
	if v := alone(t, `"${var.a}-${uuid()}"`, true); v.Kind() != eval.Opaque {
		t.Errorf("got kind %d", v.Kind())
	}
}
