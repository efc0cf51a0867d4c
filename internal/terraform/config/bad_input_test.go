package config

import (
	"strings"
	"testing"

	"github.com/planward/planward/internal/testenv"
)

func TestABrokenFileKeepsItsSoundBlocks(t *testing.T) {
	m := repoOf("a.tf", "variable \"a\" {}\nresource \"x\" \"y\" {\n  token = \"hunter2\n\nvariable \"b\" {\n}\n", "b.tf", `variable "a" {}`+"\nresource \"x\" {}").Module(".")
	testenv.Equal(t, digest(m), []string{"var a false", "var b false", "problem a.tf 3", "problem b.tf 1", "problem b.tf 2"})
	testenv.Equal(t, []any{m.Partial, m.Variable("b").DefRange.Start.Line, m.Files[0].Text(m.Variable("b").DefRange)}, []any{true, 5, `variable "b"`})
	if message := m.Problems[0].Message.String(); strings.Contains(message, "hunter2") {
		t.Errorf("the message quotes the source: %s", message)
	}
}

func TestLimits(t *testing.T) {
	many := func(s string) string { return strings.Repeat(s, 2*MaxDepth) }
	for name, source := range map[string]string{
		"brackets.tf": "x = " + many("["), "quoted.tf": "x = " + many(`["]",`), "not.tf": "x = " + many("!") + "a",
		"choices.tf": "x = " + many("a ? b : ") + "c", "sums.tf": "x = (" + many("1 +\n") + "1)", "splats.tf": "x = a" + many("[*]"),
		"blocks.tf": many("a {\n"), "templates.tf": "x = " + many(`"${`), "directives.tf": `x = "` + many("%{if a}") + `"`,
		"loop.tf": "x = {\nfor a in b : a => " + many("!\n") + "a}", "nested.tf.json": many(`{"a":`),
		"string.tf.json": `{"locals": {"a": "${` + many("(") + `"}}`, "large.tf": strings.Repeat(" ", MaxFileSize+1),
	} {
		m := repoOf(name, source).Module(".")
		if !m.Partial || !strings.Contains(m.Problems[0].Message.String(), "was not read: it ") {
			t.Errorf("%s: %v", name, m.Problems)
		}
	}
	wide := "locals {\n a = [" + many("f(-1), ") + "]\n b = \"" + many("${x}%{if y}z%{endif}") + "\"\n c = {\n" + many("k = a[0] + 1\n") + "}\n}\n" + many("moved {}\n")
	if m := repoOf("wide.tf", wide).Module("."); m.Partial {
		t.Errorf("a wide file is not a deep one: %v", m.Problems)
	}
}

func TestCallsThatCannotBeFollowed(t *testing.T) {
	for source, want := range map[string]string{
		"../../up": "out of the repository", "./absolute": "out of the repository", "./escape": "out of the repository",
		"./loop": "form a loop", "./gone": "does not exist", "./docs": "has no Terraform files", "./": "leads back", "./child": "leads back",
	} {
		tree := repoOf("root/main.tf", `module "m" { source = "`+source+`" }`, "root/docs/README.md", "",
			"root/absolute", "-> /elsewhere", "root/escape", "-> ../..", "root/loop", "-> loop", "root/child/main.tf", `module "up" { source = "../" }`).Tree("root", "")
		if !tree.Partial || len(tree.Problems) != 1 || !strings.Contains(tree.Problems[0].Message.String(), want) {
			t.Errorf("%s: %v, want %q", source, tree.Problems, want)
		}
	}
}

func TestATreeThatDoublesAtEachLevelIsCutShort(t *testing.T) {
	var files []string
	for depth := range 30 {
		files = append(files, strings.Repeat("m/", depth)+"main.tf", "module \"a\" { source = \"./m\" }\nmodule \"b\" { source = \"./m\" }")
	}
	if tree := repoOf(files...).Tree(".", ""); !tree.Partial || !tree.TooLarge || len(tree.Nodes()[1:]) > MaxTreeSize {
		t.Errorf("%d calls, partial %t", len(tree.Nodes()[1:]), tree.Partial)
	}
}

func TestANilRepoIsEmpty(t *testing.T) {
	r := NewRepo(nil)
	if r.Module(".") != nil || r.Tree(".", "") != nil || r.Roots() != nil || r.Paths() != nil || r.Exists(".") || r.Ignored("x", "a.tf", 1) {
		t.Error("a nil repository has something")
	}
}

func FuzzModule(f *testing.F) {
	f.Add(native)
	f.Add(nativeAsJSON)
	f.Add(unitSource)
	f.Add("# planward:ignore a b\nlocals {\n a = <<-E\n %{for x in y}${x}%{endfor}\n E\n}\ncheck \"c\" {\n data \"a\" \"b\" {}\n}")
	f.Fuzz(func(t *testing.T, source string) {
		for _, name := range []string{"a/main.tf", "a/main.tf.json", "a/override.tf", "a/terragrunt.hcl", "a/terragrunt.hcl.json", "a/terraform.tfvars"} {
			r := repoOf("a/other.tf", native, name, source)
			tree := r.Tree("a", "")
			tree.Values()
			r.Roots()
			for _, p := range tree.Problems {
				if p.Range.Filename == "" || p.Range.Start.Line < 1 || !tree.Partial {
					t.Fatalf("%s: a problem without a position: %v", name, p)
				}
			}
			for _, resource := range r.Module("a").Resources {
				resource.Fingerprint()
			}
		}
	})
}
