package version

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/plan"
	"github.com/planward/planward/internal/testenv"
)

func TestConstraintsDifferByKind(t *testing.T) {
	for _, c := range []struct{ constraint, number, core, provider string }{
		{"~> 3", "4.0.0", "true", "false"},
		{"~> 1.12", "1.15.5", "true", "true"},
		{"~> 1.12.0", "1.13.0", "false", "false"},
		{"1.15", "1.15.1", "false", "false"},
		{">= v1.2.0", "1.3.0", "true", "error"},
		{">= 1.16.0", "1.16.0-rc1", "true", "false"},
		{"^1.2", "1.2.0", "error", "error"},
		{">= 1.0 < 2.0", "1.2.0", "error", "error"},
		{"1.x", "1.2.0", "error", "error"},
		{"> 99999999999999999999", "1.2.0", "error", "error"},
	} {
		n, _ := Parse(c.number)
		judge := func(parse func(string) (Constraint, error)) string {
			parsed, err := parse(c.constraint)
			if err != nil {
				return "error"
			}
			return fmt.Sprint(parsed.Allows(n))
		}
		if core, provider := judge(ParseCore), judge(ParseProvider); core != c.core || provider != c.provider {
			t.Errorf("%s against %q: core %s, provider %s; want %s, %s", c.number, c.constraint, core, provider, c.core, c.provider)
		}
	}
}

func TestShape(t *testing.T) {
	for text, want := range map[string][2]bool{ // capped, loose
		"~> 1.12": {false, true}, "~> 1.12.0": {true, false}, "~> 1": {false, false}, "~> 1.12, < 1.16": {true, false},
		">= 1.5, < 2.0": {false, false}, "1.9.8": {true, false}, ">= 1.5, != 1.6.0": {false, false},
	} {
		c, _ := ParseCore(text)
		if got := [2]bool{c.Capped(1), c.Loose()}; got != want {
			t.Errorf("%q: capped and loose are %v, want %v", text, got, want)
		}
	}
}

func TestLowestAgreesWithSearch(t *testing.T) {
	term := rapid.StringMatching(`(=|!=|>|>=|<|<=|~>|) [0-2](\.[0-2]){0,2}`)
	testenv.Check(t, func(t *rapid.T) {
		parse := rapid.SampledFrom([]func(string) (Constraint, error){ParseCore, ParseProvider}).Draw(t, "kind")
		c, err := parse(strings.TrimSpace(strings.Join(rapid.SliceOfN(term, 1, 3).Draw(t, "terms"), ", ")))
		if err != nil {
			t.Fatal(err)
		}
		got, ok := Lowest(c)
		for i := range uint64(5 * 5 * 7) {
			if n := (Number{Major: i / 35, Minor: i / 7 % 5, Patch: i % 7}); c.Allows(n) {
				if !ok || got != n {
					t.Fatalf("Lowest(%s) = %s, %v; want %s", c, got, ok, n)
				}
				return
			}
		}
		if ok {
			t.Fatalf("Lowest(%s) = %s, but nothing meets it", c, got)
		}
	})
}

func TestNearestPins(t *testing.T) {
	f := NewFiles(testenv.MapFS(map[string]string{
		".tool-versions":         "nodejs 22\r\nterraform 1.9.8 1.5.7 # ours\r\nopentofu 1.9.1\r\n",
		"a/.terraform-version":   "\ufeff# pinned\nv1.15.5\n",
		"b/mise.toml":            "[tools]\nnode = '22'\n\"aqua:hashicorp/terraform\" = { version = '1.14' }\n",
		"c/.terraform-version":   "latest:^1.5",
		"bad/.terraform-version": "one point five",
		"bad/mise.toml":          "[tools]\nterraform = \n",
		"atlantis.yaml":          "projects:\n- &p\n  dir: ./a/\n  terraform_version: v1.8.5\n- <<: *p\n  workspace: prod\n  terraform_distribution: opentofu\n",
	}))
	show := func(pins []Pin) string {
		var all []string
		for _, p := range pins {
			all = append(all, fmt.Sprintf("%s %s %v %s:%d%s", p.Tool, p.Text, p.Exact(), p.File, p.Line, p.Workspace))
		}
		return strings.Join(all, "; ")
	}
	const tofu = "; OpenTofu 1.9.1 true .tool-versions:3"
	for dir, want := range map[string]string{
		"a/deep": "Terraform v1.15.5 true a/.terraform-version:2" + tofu,
		"b":      "Terraform 1.14 false b/mise.toml:3" + tofu,
		"c":      "Terraform latest:^1.5 false c/.terraform-version:1" + tofu,
		"bad":    "Terraform 1.9.8 true .tool-versions:2" + tofu,
	} {
		if got := show(f.Nearest(dir)); got != want {
			t.Errorf("%s: got %s, want %s", dir, got, want)
		}
	}
	if got, want := show(f.Atlantis("a")), "Terraform v1.8.5 true atlantis.yaml:4; OpenTofu v1.8.5 true atlantis.yaml:4prod"; got != want {
		t.Errorf("Atlantis: got %s, want %s", got, want)
	}
	if notes := f.Notes(); len(notes) != 2 || notes[0].File != "bad/.terraform-version" || notes[1].Line != 2 {
		t.Errorf("notes are %v, want one for each file of bad/", notes)
	}
}

const everyFeature = `
terraform {
  cloud {}
  encryption {}
  backend "s3" { use_lockfile = true }
}
language {}
provider "aws" { for_each = var.regions }
module "m" {
  source     = var.source
  count      = 1
  for_each   = {}
  depends_on = []
}
variable "v" {
  type       = object({ a = optional(string) })
  sensitive  = true
  nullable   = false
  ephemeral  = true
  const      = true
  deprecated = "no"
  validation { condition = var.v != var.other }
}
output "o" {
  value = [alltrue([]), anytrue([]), one([]), startswith(), endswith(), timecmp(), strcontains(), plantimestamp(), provider::a::b(),
  issensitive(), templatestring(), ephemeralasnull(), terraform.applying, convert(), cidrcontains(), urldecode(), "${base64gunzip()}"]
  type       = string
  ephemeral  = true
  deprecated = "no"
  precondition {}
}
resource "terraform_data" "r" {
  password_wo = 1
  lifecycle {
    replace_triggered_by = []
    destroy              = false
    enabled              = true
    prevent_destroy      = var.guard
    postcondition {}
    action_trigger {}
  }
}
moved {
  from = null_resource.r
  to   = terraform_data.r
}
import {
  for_each = []
  id       = each.key
  identity = {}
}
removed {
  lifecycle {}
  provisioner "local-exec" {}
}
check "c" {}
ephemeral "a" "b" {}
action "a" "b" {}
`

func usesOf(name, text string) []string {
	var keys []string
	for _, u := range Uses(config.NewRepo(testenv.MapFS(map[string]string{name: text})).Module(".")) {
		keys = append(keys, u.Key)
	}
	return keys
}

func TestEveryFeatureIsFound(t *testing.T) {
	found := map[string]bool{}
	for _, key := range usesOf("main.tofu", everyFeature) {
		found[key] = true
	}
	for key, f := range features() {
		_, inTerraform := f.Since(plan.Terraform)
		_, inTofu := f.Since(plan.OpenTofu)
		if !found[key] || !inTerraform && !inTofu {
			t.Errorf("%s: found %v, releases %v", key, found[key], f.since)
		}
	}
}

func TestUses(t *testing.T) {
	lookalikes := `
resource "aws_x" "a" {
  ephemeral = true
  check { import = "templatestring(x)" }
  tags = { removed = local.terraform.applying }
}
variable "v" {
  validation { condition = length([for x in var.v : x.name]) > 0 }
}`
	if got := usesOf("main.tf", lookalikes); got != nil {
		t.Errorf("look-alikes use %v", got)
	}
	json := `{"removed": {"from": "a.b", "lifecycle": {"destroy": false}}, "output": {"o": {"value": "${strcontains(1, 2)}"}}}`
	if diff := cmp.Diff([]string{"removed", "removed.lifecycle", "strcontains()"}, usesOf("main.tf.json", json)); diff != "" {
		t.Error(diff)
	}
}

func TestUsesComeInTheOrderWritten(t *testing.T) {
	const source = `locals {
  d = strcontains("a", "b")
  c = endswith("a", "b")
  b = startswith("a", "b")
  a = strcontains("c", "d")
}`
	for range 20 { // HCL keeps arguments in a map
		if diff := cmp.Diff([]string{"strcontains()", "endswith()", "startswith()"}, usesOf("main.tf", source)); diff != "" {
			t.Fatal(diff)
		}
	}
}

func FuzzConstraint(f *testing.F) {
	for _, seed := range []string{"~> 3", ">= 1.2.0, < 2", "= 1.0.0-rc1+x", "!= v1", ""} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		Parse(text)
		for _, parse := range []func(string) (Constraint, error){ParseCore, ParseModule, ParseProvider} {
			c, _ := parse(text)
			if n, ok := Lowest(c); ok && !c.Allows(n) {
				t.Fatalf("%q does not allow its lowest version %s", text, n)
			}
		}
	})
}

func FuzzFiles(f *testing.F) {
	for _, seed := range []string{"1.9.8\n", "terraform 1.9.8", "[tools]\nterraform = ['1.9.8']", "projects:\n- dir: .\n  terraform_version: v1.9.8"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		all := NewFiles(testenv.MapFS(map[string]string{".terraform-version": text, ".tool-versions": text, "mise.toml": text, "atlantis.yaml": text}))
		for _, p := range append(all.Nearest("."), all.Atlantis(".")...) {
			if p.Line < 1 || p.Tool == "" {
				t.Fatalf("incomplete pin %+v", p)
			}
		}
	})
}
