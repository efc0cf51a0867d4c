package analysis_test

import (
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/planward/planward/internal/analysis"
	"github.com/planward/planward/internal/analysis/analysistest"
	"github.com/planward/planward/internal/patch"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/testenv"
)

type sourceFiles = map[string]string

func reviewSource(t testing.TB, base, head sourceFiles) *report.Report {
	t.Helper()
	in := analysis.Input{Head: config.NewRepo(testenv.MapFS(head))}
	if base != nil {
		in.Base = in.Head.Beside(testenv.MapFS(base))
	}
	return analysistest.Run(t, in)
}

// serious returns a report's new medium and high findings, as "SEVERITY RULE ADDRESS".
func serious(r *report.Report) []string {
	var found []string
	for _, f := range r.Findings {
		if f.Severity > report.Low && !f.Preexisting && !strings.HasPrefix(f.Rule, "lock-") {
			found = append(found, fmt.Sprint(f.Severity, " ", f.Rule, " ", f.Address))
		}
	}
	return found
}

// fixed returns the files with a report's edits made.
func fixed(t testing.TB, files sourceFiles, r *report.Report) sourceFiles {
	t.Helper()
	written, err := patch.Files(testenv.MapFS(files), r.Edits)
	if err != nil {
		t.Fatal(err)
	}
	files = maps.Clone(files)
	for _, f := range written {
		files[f.Path] = string(f.After)
	}
	return files
}

// hcl puts each part of a one-line block, between semicolons, on a line of its own.
func hcl(blocks ...string) string {
	return strings.ReplaceAll(strings.Join(blocks, "\n"), ";", "\n") + "\n"
}

// published returns a module with an input that only its callers know, and a
// submodule for a bucket.
func published(blocks ...string) sourceFiles {
	return sourceFiles{
		"main.tf": hcl(blocks...),
		"variables.tf": hcl(`terraform { required_version = ">= 1.9" }`,
			`variable "name" {}`, `variable "on" {}`, `variable "items" {}`),
		"bucket/main.tf": hcl(`variable "name" {}`, `output "id" { value = aws_s3_bucket.this.id }`,
			`resource "aws_s3_bucket" "this" { bucket = var.name }`),
	}
}

func TestMovesFromSource(t *testing.T) {
	const (
		logs   = `resource "aws_s3_bucket" "logs" { bucket = "${var.name}-logs" }`
		inCall = `module "%s" {;source = "./bucket";name = "${var.name}-logs";%s;}`
		remote = `module "%s" {;source = "acme/net/aws";name = var.name;cidr = "10.0.0.0/16";%s;}`
		policy = `resource "aws_s3_bucket_policy" %q {;bucket = %s;policy = sha1("${%[2]s}-${var.name}");}`
	)
	f := fmt.Sprintf
	for name, c := range map[string]struct {
		base, head []string
		blocks     []string // each as "FROM TO"
		findings   []string // if there are no blocks
	}{
		"a rename, and what refers to it": {
			base: []string{logs, f(policy, "logs", "aws_s3_bucket.logs.id")},
			head: []string{
				`locals { bucket = join("-", [var.name, "logs"]) }`,
				`resource "aws_s3_bucket" "audit" { bucket = local.bucket }`,
				f(policy, "audit", "aws_s3_bucket.audit.id"),
			},
			blocks: []string{
				"aws_s3_bucket.logs aws_s3_bucket.audit", "aws_s3_bucket_policy.logs aws_s3_bucket_policy.audit",
			},
		},
		"a rename under keys that callers choose": {
			base:   []string{`resource "aws_sqs_queue" "a" {;for_each = var.items;name = each.key;}`},
			head:   []string{`resource "aws_sqs_queue" "b" {;for_each = var.items;name = each.key;}`},
			blocks: []string{"aws_sqs_queue.a aws_sqs_queue.b"},
		},
		"into a module": {
			base: []string{logs}, head: []string{f(inCall, "logs", "")},
			blocks: []string{"aws_s3_bucket.logs module.logs.aws_s3_bucket.this"},
		},
		"out of a module": {
			base: []string{f(inCall, "logs", "")}, head: []string{logs},
			blocks: []string{"module.logs.aws_s3_bucket.this aws_s3_bucket.logs"},
		},
		"a renamed call under keys that callers choose": {
			base:   []string{`module "a" {;source = "./bucket";for_each = var.items;name = each.key;}`},
			head:   []string{`module "b" {;source = "./bucket";for_each = var.items;name = each.key;}`},
			blocks: []string{"module.a module.b"},
		},
		"a call gains count": {
			base: []string{f(inCall, "a", "")}, head: []string{f(inCall, "a", "count = var.on ? 1 : 0")},
			blocks: []string{"module.a module.a[0]"},
		},
		"a remote call is renamed": {
			base: []string{f(remote, "a", `version = "1.0.0"`)}, head: []string{f(remote, "b", `version = "1.0.0"`)},
			blocks: []string{"module.a module.b"},
		},
		"a remote call loses count": {
			base:   []string{f(remote, "a", `version = "1.0.0";count = var.on ? 1 : 0`)},
			head:   []string{f(remote, "a", `version = "1.0.0"`)},
			blocks: []string{"module.a[0] module.a"},
		},
		"count becomes for_each": {
			base: []string{
				`resource "aws_sqs_queue" "q" {;count = 2;name = "${var.name}-${["b", "a"][count.index]}";}`,
			},
			head: []string{
				`resource "aws_sqs_queue" "q" {;for_each = toset(["a", "b"]);name = "${var.name}-${each.key}";}`,
			},
			blocks: []string{`aws_sqs_queue.q[0] aws_sqs_queue.q["b"]`, `aws_sqs_queue.q[1] aws_sqs_queue.q["a"]`},
		},
		"one object joins those of a caller": {
			base: []string{`resource "aws_sqs_queue" "q" {;count = var.on ? 1 : 0;name = var.name;}`},
			head: []string{
				`resource "aws_sqs_queue" "q" {;for_each = merge(var.on ? { own = var.name } : {}, var.items);` +
					`name = each.value;}`,
			},
			blocks: []string{`aws_sqs_queue.q[0] aws_sqs_queue.q["own"]`},
		},
		"a resource gains count": {
			base: []string{logs},
			head: []string{`resource "aws_s3_bucket" "logs" {;count = var.on ? 1 : 0;bucket = "${var.name}-logs";}`},
		},
		"another input names the new object": {
			base: []string{logs}, head: []string{`resource "aws_s3_bucket" "audit" { bucket = "${var.on}-logs" }`},
			findings: []string{"medium destroy aws_s3_bucket.logs"},
		},
		"a call of another remote module": {
			base:     []string{f(remote, "a", `version = "1.0.0"`)},
			head:     []string{strings.Replace(f(remote, "b", `version = "1.0.0"`), "acme/net", "acme/dns", 1)},
			findings: []string{"medium destroy module.a"},
		},
		"into a module whose keys callers choose": {
			base:     []string{`resource "aws_s3_bucket" "b" {;for_each = var.items;bucket = each.key;}`},
			head:     []string{`module "b" {;source = "./bucket";for_each = var.items;name = each.key;}`},
			findings: []string{"medium missed-move aws_s3_bucket.b[each.key]"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			base, head := published(c.base...), published(c.head...)
			r := reviewSource(t, base, head)
			var blocks []string
			for _, b := range r.Blocks {
				words := strings.Fields(b.HCL) // moved { from = FROM to = TO }
				blocks = append(blocks, words[4]+" "+words[7])
			}
			if slices.Sort(blocks); !slices.Equal(blocks, c.blocks) {
				t.Errorf("blocks %q, want %q", blocks, c.blocks)
			}
			if c.blocks != nil {
				r = reviewSource(t, base, fixed(t, head, r))
			}
			if diff := cmp.Diff(c.findings, serious(r), cmpopts.EquateEmpty()); diff != "" || len(r.Notes) > 0 {
				t.Error(diff, r.Notes)
			}
		})
	}
}

func TestWrittenBlocksFromSource(t *testing.T) {
	const (
		each      = `resource "aws_s3_bucket" "b" {;for_each = var.items;bucket = each.key;}`
		call      = `module "b" {;source = "./bucket";for_each = var.items;name = each.key;}`
		keyless   = `moved {;from = aws_s3_bucket.b;to = module.b.aws_s3_bucket.this;}`
		namespace = `resource "kubernetes_namespace%s" "n" {;metadata { name = var.name };}`
		retype    = `moved {;from = kubernetes_namespace.n;to = kubernetes_namespace_v1.n;}`
		backend   = `terraform {;backend "s3" {};}`
		queues    = `resource "aws_sqs_queue" "a" {};resource "aws_sqs_queue" "b" {}`
		history   = `moved {;from = aws_sqs_queue.x;to = aws_sqs_queue.a;};` +
			`moved {;from = aws_sqs_queue.y;to = aws_sqs_queue.b;}`
	)
	with := func(files sourceFiles, name, text string) sourceFiles { files[name] = hcl(text); return files }
	example := func(files sourceFiles) sourceFiles {
		return with(files, "examples/a/main.tf", `module "a" { source = "../.." }`)
	}
	ownProvider := func(blocks ...string) sourceFiles {
		return with(
			published(blocks...),
			"own/main.tf",
			`provider "aws" { region = "eu-west-1" };resource "aws_vpc" "v" {}`,
		)
	}
	for name, c := range map[string]struct {
		base, head sourceFiles
		findings   []string
		says       string
	}{
		"a keyless block into a repeated module": {
			published(each), published(call, keyless),
			[]string{"high move-no-effect module.b.aws_s3_bucket.this[each.key]"}, "gives it no key",
		},
		"the same with no base": {
			nil, published(call, keyless), []string{"high move-no-effect aws_s3_bucket.b"}, "gives it no key",
		},
		"a second block adds the key": {
			nil, published(call, keyless, `moved {;from = module.b;to = module.b["main"];}`), nil, "",
		},
		"the keyless block is deleted": {published(call, keyless), published(call), nil, ""},
		"a type that the provider cannot convert": {
			published(fmt.Sprintf(namespace, "")), published(fmt.Sprintf(namespace, "_v1"), retype),
			[]string{"high move-invalid kubernetes_namespace.n"}, "cannot convert",
		},
		"that block is deleted": {
			published(fmt.Sprintf(namespace, "_v1"), retype), published(fmt.Sprintf(namespace, "_v1")), nil, "",
		},
		"a type that it can": {
			published(`resource "azurerm_key_vault" "v" {}`),
			published(`resource "azapi_resource" "v" {}`, `moved {;from = azurerm_key_vault.v;to = azapi_resource.v;}`),
			nil, "",
		},
		"an old block stops the implied move": {
			published(`resource "aws_sqs_queue" "jobs" {;count = 1;name = var.name;}`,
				`moved {;from = aws_sqs_queue.job;to = aws_sqs_queue.jobs;}`),
			published(`resource "aws_sqs_queue" "jobs" { name = var.name }`,
				`moved {;from = aws_sqs_queue.job;to = aws_sqs_queue.jobs;}`),
			[]string{"high missed-move aws_sqs_queue.jobs[0]"}, "",
		},
		"a clean-up": {
			published(queues, history), published(queues),
			[]string{"medium move-block-deleted aws_sqs_queue.x"}, "2 `moved` blocks are deleted",
		},
		"an import in a module that others call": {
			example(published(queues)), example(published(queues, `import {;to = aws_sqs_queue.a;id = var.name;}`)),
			[]string{"high import-no-effect aws_sqs_queue.a"}, "each caller",
		},
		"a removed block that leaves the choice to the caller's tool": {
			published(each), published(`removed { from = aws_s3_bucket.b }`),
			[]string{"medium removed-destroys aws_s3_bucket.b[each.key]"}, "OpenTofu would forget it",
		},
		"the same in a root whose tool is not known": {
			published(backend, each), published(backend, `removed { from = aws_s3_bucket.b }`),
			[]string{"medium removed-destroys aws_s3_bucket.b"}, "OpenTofu would forget it",
		},
		"one that keeps the object": {
			published(each), published(`removed {;from = aws_s3_bucket.b;lifecycle { destroy = false };}`), nil, "",
		},
		"a deleted call that has its own provider": {
			ownProvider(`module "own" { source = "./own" }`), ownProvider(),
			[]string{"medium destroy module.own.aws_vpc.v"}, "Provider configuration not present",
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := reviewSource(t, c.base, c.head)
			got := serious(r)
			if !slices.Equal(got, c.findings) {
				t.Fatalf("findings %q, want %q", got, c.findings)
			}
			if c.says != "" && !strings.Contains(r.Findings[0].Message.String(), c.says) {
				t.Errorf("%q lacks %q", r.Findings[0].Message, c.says)
			}
		})
	}
}

func TestUnpairedLossesSayWhereToLook(t *testing.T) {
	const (
		role   = `resource "aws_iam_role" "a" { name = var.name }`
		remote = `module "role" {;source = "acme/role/aws";version = "1.0.0";}`
	)
	for _, c := range []struct{ base, head, advice string }{
		{role, remote, "If it moved into `module.role`"},
		{remote, role, "The module is remote"},
		{
			`module "a" {;source = "acme/role/aws";name = "a";}`, `module "b" {;source = "acme/role/aws";name = "b";}`,
			"If it became `module.b`",
		},
		{role, `resource "aws_iam_role" "b" { name = "${var.name}-2" }`, "If it became `aws_iam_role.b`"},
		{role, "", "If it should stay, restore the block"},
		{
			`resource "aws_iam_role" "a" {;count = length(var.items);name = var.items[count.index];}`,
			`resource "aws_iam_role" "a" {;for_each = toset(var.items);name = each.key;}`, "Its keys change",
		},
		{
			`resource "azurerm_key_vault" "v" { name = var.name }`, `resource "azapi_resource" "v" { name = var.name }`,
			"If it became `azapi_resource.v`, write a `moved` block",
		},
		{
			`resource "kubernetes_secret" "s" {;metadata { name = var.name };}`,
			`resource "kubernetes_secret_v1" "s" {;metadata { name = var.name };}`, "a `removed` and an `import` block",
		},
	} {
		found := analysistest.Findings(reviewSource(t, published(c.base), published(c.head)), "destroy")
		if len(found) != 1 || !found[0].FromSource || found[0].Severity != report.Medium ||
			!strings.Contains(found[0].Advice.String(), c.advice) {
			t.Errorf("from %s to %s: got %+v, want the advice %q", c.base, c.head, found, c.advice)
		}
	}
}

func TestAReviewerOverrulesTheSource(t *testing.T) {
	queues := func(label, prefix string) sourceFiles {
		return published(fmt.Sprintf(`resource "aws_sqs_queue" %q {;for_each = var.items;name = "%s${each.key}";}`,
			label, prefix))
	}
	remote := func(label string) sourceFiles {
		return published(fmt.Sprintf(`module %q {;source = "acme/net/aws";name = %[1]q;}`, label))
	}
	for _, c := range []struct {
		base, head sourceFiles
		from, to   string
		pair       bool
	}{
		{queues("a", ""), queues("b", ""), "aws_sqs_queue.a", "aws_sqs_queue.b", false},
		{queues("a", ""), queues("b", "new-"), "aws_sqs_queue.a", "aws_sqs_queue.b", true},
		{remote("a"), remote("b"), "module.a", "module.b", true},
	} {
		var word report.Rename
		if err := errors.Join(word.From.UnmarshalText([]byte(c.from)), word.To.UnmarshalText([]byte(c.to))); err != nil {
			t.Fatal(err)
		}
		in := analysis.Input{Head: config.NewRepo(testenv.MapFS(c.head))}
		in.Base = in.Head.Beside(testenv.MapFS(c.base))
		unaided := analysistest.Run(t, in)
		if c.pair {
			in.Pairs = append(in.Pairs, word)
		} else {
			in.Unpairs = append(in.Unpairs, word)
		}
		r := analysistest.Run(t, in)
		if (len(unaided.Blocks) == 1) == c.pair || (len(r.Blocks) == 1) != c.pair || len(r.Notes) > 0 {
			t.Errorf("%s to %s: %v unaided, then %v and the notes %v", c.from, c.to, unaided.Blocks, r.Blocks, r.Notes)
		}
	}
}

// The cases of testdata/moves have true moves that a plan confirmed.
func TestMoveCasesFromSource(t *testing.T) {
	var found, total int
	for _, dir := range testenv.Cases(t, "moves") {
		in, truth := analysistest.Input(t, dir), analysistest.ReadTruth(t, dir)
		if in.States = nil; in.Base == nil {
			continue
		}
		r := analysistest.Run(t, in)
		covers := func(m report.Move, want report.Rename) bool {
			rest, ok := strings.CutPrefix(want.From.String(), m.From.String())
			return ok && want.To.String() == m.To.String()+rest
		}
		for _, m := range r.Moves {
			if !slices.ContainsFunc(
				slices.Concat(truth.Moves, truth.Undecidable),
				func(want report.Rename) bool { return covers(m, want) },
			) {
				t.Errorf("%s: wrong pair %s to %s", filepath.Base(dir), m.From, m.To)
			}
		}
		for _, want := range truth.Moves {
			if total++; slices.ContainsFunc(r.Moves, func(m report.Move) bool { return covers(m, want) }) {
				found++
			}
		}
	}
	if t.Logf("found %d of %d", found, total); found*100 < total*85 {
		t.Errorf("found %d of %d moves, and docs/source.md promises 85%%", found, total)
	}
}

// A module is renamed within, and reviewed with no caller in sight. The blocks
// must then serve a caller that Terraform has really applied.
func TestBlocksFromSourceServeARealCaller(t *testing.T) {
	const (
		inputs = `variable "name" {};variable "on" {};variable "items" {};variable "n" {}`
		part   = `variable "name" {};resource "terraform_data" "this" { triggers_replace = var.name }`
	)
	base := sourceFiles{"part/main.tf": hcl(part), "main.tf": hcl(
		inputs,
		`resource "terraform_data" "one" { triggers_replace = "${var.name}-one" }`,
		`resource "terraform_data" "optional" {;count = var.on ? 1 : 0;triggers_replace = "${var.name}-optional";}`,
		`resource "terraform_data" "each" {;for_each = var.items;triggers_replace = "${each.key}-${each.value}";}`,
		`resource "terraform_data" "many" {;count = var.n;`+
			`triggers_replace = "${terraform_data.one.id}-${count.index}";}`,
		`resource "terraform_data" "pair" {;count = 2;triggers_replace = "${var.name}-${["in", "out"][count.index]}";}`,
		`module "parts" {;source = "./part";for_each = var.items;name = "part-${each.key}";}`,
		`module "extra" {;source = "./part";name = "${var.name}-extra";}`,
	)}
	head := sourceFiles{"part/main.tf": hcl(part), "main.tf": hcl(
		inputs,
		`module "one" {;source = "./part";name = "${var.name}-one";}`,
		`resource "terraform_data" "maybe" {;count = var.on ? 1 : 0;triggers_replace = "${var.name}-optional";}`,
		`resource "terraform_data" "item" {;for_each = var.items;triggers_replace = "${each.key}-${each.value}";}`,
		`resource "terraform_data" "copy" {;count = var.n;triggers_replace = "${module.one.id}-${count.index}";}`,
		`resource "terraform_data" "pair" {;for_each = toset(["in", "out"]);`+
			`triggers_replace = "${var.name}-${each.key}";}`,
		`module "part" {;source = "./part";for_each = var.items;name = "part-${each.key}";}`,
		`module "extra" {;source = "./part";count = var.on ? 1 : 0;name = "${var.name}-extra";}`,
	)}
	head["part/outputs.tf"] = `output "id" { value = terraform_data.this.id }`
	head = fixed(t, head, reviewSource(t, base, head))

	for _, tool := range []string{"terraform", "tofu"} {
		t.Run(tool, func(t *testing.T) {
			t.Parallel()
			planner, dir := testenv.NewPlanner(t, tool, nil), t.TempDir()
			testenv.WriteFiles(t, dir, sourceFiles{"main.tf": hcl(
				`module "app" {;source = "./app";name = "shop";on = true;n = 3;items = { a = 1, b = 2 };}`)})
			testenv.WriteFiles(t, filepath.Join(dir, "app"), base)
			planner.Run(t, dir, "get")
			planner.Run(t, dir, "apply", "-auto-approve")
			testenv.WriteFiles(t, filepath.Join(dir, "app"), head)
			planner.Run(t, dir, "get")
			got := planner.Outline(t, dir)
			maps.DeleteFunc(got.Actions, func(_, action string) bool { return action == "move" })
			if len(got.Errors) > 0 || len(got.Actions) > 0 || len(got.Moves) != 12 {
				t.Errorf("the caller's plan has %+v; want 12 moves and nothing else", got)
			}
		})
	}
}
