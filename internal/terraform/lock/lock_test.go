package lock

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/planward/planward/internal/patch"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/testenv"
)

const valid = `provider "registry.terraform.io/hashicorp/random" {
  version     = "3.9.0"
  constraints = ">= 3.0.0, ~> 3.5"
  hashes = [
    "h1:a",
    "zh:b",
    "zh:c",
  ]
}
`

func edited(old, replacement string) string { return strings.Replace(valid, old, replacement, 1) }

var cases = map[string]struct {
	text    string
	line    int // of the fault; 0 for none
	mended  bool
	entries int
}{
	"valid":         {valid, 0, false, 1},
	"empty":         {"", 0, false, 0},
	"windows":       {"\ufeff" + strings.ReplaceAll(valid, "\n", "\r\n"), 0, false, 1},
	"module":        {valid + "module \"a\" {}", 0, false, 1},
	"every op":      {edited(">= 3.0.0, ~> 3.5", "> 3.9.0, >= 3.9.0, 3.9.0, ~> 3.9.0, ~> 3.9, <= 3.9.0, < 3.9.0, != 3.9.0"), 0, false, 1},
	"utf-16":        {"\xff\xfe" + strings.Join(strings.Split(valid, ""), "\x00") + "\x00", 1, false, 1},
	"short bound":   {edited(">= 3.0.0", ">= 3"), 3, true, 1},
	"unsorted":      {edited(">= 3.0.0, ~> 3.5", "~> 3.5, >= 3.0.0"), 3, true, 1},
	"repeated":      {edited("~> 3.5", "~> 3.5, ~> 3.5"), 3, true, 1},
	"bad operator":  {edited("~> 3.5", "^3.5"), 3, false, 1},
	"short version": {edited("3.9.0", "3.9"), 2, true, 1},
	"range":         {edited("3.9.0", "~> 3.9"), 2, false, 0},
	"short address": {edited("registry.terraform.io/hashicorp", "HashiCorp"), 1, true, 1},
	"built in":      {edited("registry.terraform.io/hashicorp", "terraform.io/builtin"), 1, false, 0},
	"duplicate":     {valid + valid, 10, true, 1},
	"rival":         {valid + edited("3.9.0", "3.6.3"), 10, false, 1},
	"bad hash":      {edited("zh:b", "b"), 6, false, 1},
	"extra":         {edited("constraints", "constraint"), 3, false, 1},
	"no comma":      {edited(`"h1:a",`, `"h1:a"`), 6, false, 0},
	"conflict":      {edited("  hashes", "<<<<<<< HEAD\n  hashes"), 4, false, 0},
}

func TestParse(t *testing.T) {
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			f := Parse(Name, []byte(c.text))
			if len(f.Entries) != c.entries || len(f.Faults) != min(c.line, 1) {
				t.Fatalf("%d entries, faults %v", len(f.Entries), f.Faults)
			}
			for _, fault := range f.Faults {
				if fault.Line != c.line || (fault.Edit != nil) != c.mended {
					t.Fatalf("got %+v, want line %d, mended %v", fault, c.line, c.mended)
				}
				if c.mended {
					if after, err := patch.Apply([]byte(c.text), []report.Edit{*fault.Edit}); err != nil || string(after) != valid {
						t.Errorf("the edit gives %s, %v", after, err)
					}
				}
			}
		})
	}
	if e := Parse(Name, []byte(valid)).Entries[0]; e.Version.String() != "3.9.0" || e.Count("h1") != 1 || e.Count("zh") != 2 || e.HashesLine != 4 {
		t.Errorf("entry is %+v", e)
	}
}

var citesLine = regexp.MustCompile(`Error: .*\s+on \S+ line`)

func TestTerraformAgrees(t *testing.T) {
	terraform := testenv.Tool(t, "terraform")
	for name, value := range testenv.TerraformEnv(t) {
		t.Setenv(name, value)
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			for file, text := range map[string]string{Name: c.text, "main.tf": ""} {
				if err := os.WriteFile(filepath.Join(dir, file), []byte(text), 0o600); err != nil {
					t.Fatal(err)
				}
			}
			// No provider is installed, so it may fail for that too, but then it cites no line.
			out, _ := exec.CommandContext(t.Context(), terraform, "-chdir="+dir, "providers", "-no-color").CombinedOutput()
			if rejected := citesLine.Match(out); rejected != (c.line > 0) {
				t.Errorf("Terraform says: %s", out)
			}
		})
	}
}

func FuzzParse(f *testing.F) {
	for _, c := range cases {
		f.Add([]byte(c.text))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if file := Parse(Name, data); file.Partial && len(file.Faults) == 0 {
			t.Fatal("entries were dropped without a fault")
		}
	})
}
