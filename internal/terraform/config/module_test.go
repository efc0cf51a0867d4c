package config

import (
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/text/encoding/unicode"

	"github.com/planward/planward/internal/terraform/plan"
	"github.com/planward/planward/internal/testenv"
)

// filesOf takes names and contents in turn. A content of "-> TARGET" is a link.
func filesOf(files ...string) fstest.MapFS {
	fsys := fstest.MapFS{}
	for i := 0; i < len(files); i += 2 {
		f := &fstest.MapFile{Data: []byte(files[i+1])}
		if target, ok := strings.CutPrefix(files[i+1], "-> "); ok {
			f.Data, f.Mode = []byte(target), fs.ModeSymlink
		}
		fsys[files[i]] = f
	}
	return fsys
}

func repoOf(files ...string) *Repo { return NewRepo(filesOf(files...)) }

// digest lists what a module declares, without positions.
func digest(m *Module) []string {
	var lines []string
	add := func(args ...any) { lines = append(lines, strings.TrimSpace(fmt.Sprintln(args...))) }
	for _, r := range m.Resources {
		l := r.Lifecycle
		add(r.Addr, r.Provider, r.Arguments(), r.Repeated(), len(r.DependsOn), l.PreventDestroy, l.IgnoreAll, len(l.IgnoreChanges))
	}
	for _, c := range m.Calls {
		add("module", c.Name, c.Source, c.Version.Text, c.Providers)
	}
	for _, v := range m.Variables {
		text, _ := v.Text("default")
		add("var", v.Name, v.Sensitive, text)
	}
	for _, l := range m.Locals {
		add("local", l.Name, len(l.Expr.Variables()))
	}
	for _, b := range m.Moved {
		add("moved", b.From, b.To, len(b.Faults))
	}
	for _, b := range m.Removed {
		add("removed", b.From, b.Destroy, b.DestroySet)
	}
	for _, b := range m.Imports {
		add("import", b.To, b.Computed, b.ID)
	}
	for _, v := range m.RequiredVersions {
		add("core", v.Text)
	}
	for _, p := range m.RequiredProviders {
		add("provider", p.Name, p.Source, p.Version.Text)
	}
	if m.Backend != nil {
		add(m.Backend.Kind, m.Backend.Labels)
	}
	for _, p := range m.Problems {
		add("problem", p.Range.Filename, p.Range.Start.Line)
	}
	return lines
}

const native = `terraform {
  required_version = ">= 1.7"
  required_providers {
    aws = { source = "hashicorp/aws", version = "~> 6.0", configuration_aliases = [aws.west] }
  }
  backend "s3" {}
}
variable "name" {
  default   = "$${literal}"
  sensitive = true
}
locals { full = "${var.name}-x" }
resource "aws_vpc" "main" {
  count      = 2
  provider   = aws.west
  cidr_block = "10.0.0.0/16"
  tags       = { Name = "${var.name}!" }
  depends_on = [module.net]
  dynamic "rule" {
    for_each = [1]
    content { port = rule.value }
  }
  lifecycle {
    prevent_destroy = true
    ignore_changes  = [tags["Name"]]
  }
}
module "net" {
  source    = "acme/net/aws"
  version   = "1.0.0"
  providers = { aws = aws.west }
}
moved {
  from = aws_vpc.old["a"]
  to   = aws_vpc.main[0]
}
removed {
  from = module.gone
  lifecycle { destroy = false }
}
import {
  to = aws_vpc.main[each.key]
  id = "vpc-1"
}`

const nativeAsJSON = `{
"//": "generated",
"terraform": [{"required_version": ">= 1.7", "backend": {"s3": {}},
  "required_providers": {"aws": {"source": "hashicorp/aws", "version": "~> 6.0", "configuration_aliases": ["aws.west"]}}}],
"variable": {"name": {"default": "${literal}", "sensitive": true}},
"locals": {"full": "${var.name}-x"},
"resource": [{"aws_vpc": {"main": [{
  "count": 2, "provider": "aws.west", "cidr_block": "10.0.0.0/16", "tags": {"Name": "${var.name}!"}, "depends_on": ["module.net"],
  "dynamic": {"rule": {"for_each": [1], "content": {"port": "${rule.value}"}}},
  "lifecycle": {"prevent_destroy": true, "ignore_changes": ["tags[\"Name\"]"]}}]}}],
"module": {"net": {"source": "acme/net/aws", "version": "1.0.0", "providers": {"aws": "aws.west"}}},
"moved": [{"from": "aws_vpc.old[\"a\"]", "to": "aws_vpc.main[0]"}],
"removed": {"from": "module.gone", "lifecycle": {"destroy": false}},
"import": [{"to": "aws_vpc.main[each.key]", "id": "vpc-1"}]
}`

func TestEverySpellingReadsTheSame(t *testing.T) {
	want := []string{
		"aws_vpc.main aws.west [cidr_block rule tags] true 1 true false 1",
		"module net acme/net/aws 1.0.0 map[aws:aws.west]",
		"var name true ${literal}", "local full 1",
		`moved aws_vpc.old["a"] aws_vpc.main[0] 0`, "removed module.gone false true", "import aws_vpc.main true vpc-1",
		"core >= 1.7", "provider aws hashicorp/aws ~> 6.0", "backend [s3]",
	}
	fingerprint := repoOf("a.tf", native).Module(".").Resources[0].Fingerprint()
	utf16 := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder()
	for name, source := range map[string]string{"a.tf": native, "a.tofu": native, "a.tf.json": nativeAsJSON, "a.tofu.json": nativeAsJSON} {
		wide, _ := utf16.String(source)
		for _, saved := range []string{source, "\ufeff" + source, strings.ReplaceAll(source, "\n", "\r\n"), strings.ReplaceAll(source, "  ", "\t"), wide} {
			m := repoOf(name, saved).Module(".")
			testenv.Equal(t, digest(m), want)
			testenv.Equal(t, m.Resources[0].Fingerprint(), fingerprint)
			if at := m.Resources[0].RangeOf("cidr_block"); at.Filename != name || !strings.Contains(m.Files[0].Text(at), "10.0.0.0/16") {
				t.Errorf("%s: cidr_block is at %s", name, at)
			}
		}
	}
}

func TestOverrides(t *testing.T) {
	m := repoOf("main.tf", native, "a_override.tf", `
terraform {
  required_version = "1.9.0"
  required_providers { aws = "6.1.0" }
  cloud {}
}
locals { full = "fixed" }
module "net" { version = "2.0.0" }
resource "aws_vpc" "main" {
  ipv6 = true
  rule { port = 2 }
  lifecycle { ignore_changes = all }
}`).Module(".")
	for _, want := range []string{
		"aws_vpc.main aws.west [cidr_block ipv6 rule tags] true 1 true true 0", "module net acme/net/aws 2.0.0 map[aws:aws.west]",
		"local full 0", "core 1.9.0", "provider aws  6.1.0", "cloud []",
	} {
		if !slices.Contains(digest(m), want) {
			t.Errorf("%q is not in %q", want, digest(m))
		}
	}
	r := m.Resources[0]
	testenv.Equal(t, []any{len(r.Blocks("dynamic")), r.DefRange.Filename, r.RangeOf("ipv6").Filename, len(m.RequiredVersions)}, []any{0, "main.tf", "a_override.tf", 1})
}

func TestTofuFilesHideTheirTwins(t *testing.T) {
	r := repoOf("a.tf", `variable "tf" {}`, "a.tofu", `variable "tofu" {}`, "b.tf", `variable "both" {}`, ".#b.tf", "junk")
	testenv.Equal(t, digest(r.ModuleFor(".", plan.Terraform)), []string{"var tf false", "var both false"})
	testenv.Equal(t, digest(r.ModuleFor(".", plan.OpenTofu)), []string{"var tofu false", "var both false"})
}

func TestMalformedRefactoringBlocksKeepTheirCause(t *testing.T) {
	for source, want := range map[string]FaultKind{
		"moved {\nfrom = \"a.b\"\nto = a.c\n}":        Quoted,
		"moved {\nfrom = a.b[var.x]\nto = a.c\n}":     NotAnAddress,
		"moved {\nfrom = a\nto = a.c\n}":              NotAnAddress,
		"moved {\nfrom = a.b\n}":                      Missing,
		"moved {\nfrom = a.b\nto = a.c\ncount = 1\n}": Unexpected,
		"removed {\nfrom = module.a[0].b.c\n}":        Keyed,
		"import {\nto = module.a\nid = \"x\"\n}":      NotAnAddress,
		"import {\nto = a.b\n}":                       Missing,
		"import {\nto = f(a.b)[0]\nid = \"x\"\n}":     NotAnAddress,
	} {
		m := repoOf("a.tf", source).Module(".")
		var faults []Fault
		switch {
		case m.Moved != nil:
			faults = m.Moved[0].Faults
		case m.Removed != nil:
			faults = m.Removed[0].Faults
		default:
			faults = m.Imports[0].Faults
		}
		if len(faults) != 1 || faults[0].Kind != want || m.Partial {
			t.Errorf("%s: faults %v, want kind %d", source, faults, want)
		}
	}
}

func TestFingerprint(t *testing.T) {
	of := func(body string) string {
		return repoOf("a.tf", "resource \"a\" \"b\" {\n"+body+"\n}").Module(".").Resources[0].Fingerprint()
	}
	base := of("x = f(1, var.a)\ny = { p = 1, q = \"s\" }\nrule { n = 1 }\nrule { n = 2 }")
	testenv.Equal(t, of("count = 1\nrule {\n n = 1 # one\n}\ny = {\n\"q\" = \"s\"\np = 1.0\n}\nx = f(\n1,\n\"${var.a}\",\n)\nrule { n = (2) }"), base)
	for _, other := range []string{
		"x = f(1, var.b)\ny = { p = 1, q = \"s\" }\nrule { n = 1 }\nrule { n = 2 }",
		"x = f(1, var.a)\ny = { p = \"1\", q = \"s\" }\nrule { n = 1 }\nrule { n = 2 }",
		"x = f(1, var.a)\ny = { p = 1, q = \"s\" }\nrule { n = 2 }\nrule { n = 1 }",
	} {
		if of(other) == base {
			t.Errorf("same fingerprint for %s", other)
		}
	}
	if of("x = a + b") == of("x = a - b") || of("x = [for k in v : k]") == of("x = [for k in v : k if k]") || of("count = 1") != "" {
		t.Error("operators and conditions must count, and meta-arguments must not")
	}
}

func TestIgnoreComments(t *testing.T) {
	r := repoOf("a.tf", `# planward:ignore destroy,replace being retired
resource "a" "b" {
  x = "# planward:ignore forget not a comment"
}
resource "a" "c" {
  x = 1 // planward:ignore replace
}
terraform {
  /* planward:ignore core-constraint-loose we test each release */
  required_version = "~> 1.1"
  backend "s3" {}
}`, "b.tf.json", `{"resource": {"a": {"d": {"//": "planward:ignore destroy old"},`+"\n"+`"e": {}}}}`)
	for _, c := range []struct {
		rule, file string
		line       int
		want       bool
	}{
		{"destroy", "a.tf", 2, true}, {"replace", "a.tf", 3, true}, {"forget", "a.tf", 3, false}, {"destroy", "a.tf", 5, false},
		{"replace", "a.tf", 5, true}, {"core-constraint-loose", "a.tf", 10, true}, {"core-constraint-loose", "a.tf", 11, false},
		{"destroy", "b.tf.json", 1, true}, {"destroy", "b.tf.json", 2, false}, {"destroy", "gone.tf", 1, false},
	} {
		if got := r.Ignored(c.rule, c.file, c.line); got != c.want {
			t.Errorf("%+v: got %t", c, got)
		}
	}
	testenv.Equal(t, r.File("a.tf").Ignores[0].Reason, "being retired")
}
