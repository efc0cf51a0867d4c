package pipeline

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/planward/planward/internal/testenv"
)

// describe prints a line for everything that was read.
func describe(s *Set) string {
	var b strings.Builder
	for _, j := range s.Jobs() {
		fmt.Fprintf(&b, "job %s %s\n", j.ID, j.Calls)
		for _, i := range j.Installs {
			fmt.Fprintf(&b, "  install %s %s @%d\n", i.Tool, i.Text, i.Line)
		}
		for _, c := range j.Commands {
			fmt.Fprintf(&b, "  %d: %s %s in %s", c.Line, c.Program, c.Verb,
				strings.TrimSuffix(c.Dir+"@"+c.Workspace, "@"))
			for _, f := range c.Flags {
				fmt.Fprintf(&b, " -%s=%s@%d", f.Name, f.Value, f.Line)
			}
			for _, operand := range c.Operands {
				b.WriteString(" " + operand)
			}
			if c.Verb == "apply" {
				for _, p := range s.Plans(c) {
					fmt.Fprintf(&b, " <- %s:%d", p.Job.ID, p.Line)
				}
			}
			b.WriteString("\n")
		}
		for _, a := range j.Uploads {
			fmt.Fprintf(&b, "  upload %s %v\n", a.Name, a.Paths)
		}
		for _, p := range j.Packs {
			fmt.Fprintf(&b, "  pack %s@%s\n", p.Root, p.Workspace)
		}
	}
	for _, n := range s.Notes {
		fmt.Fprintf(&b, "note %s:%d\n", n.File, n.Line)
	}
	return strings.ReplaceAll(Pattern(b.String()), " \n", "\n")
}

func archives(t testing.TB) map[string]*txtar.Archive {
	names, err := filepath.Glob("testdata/*.txtar")
	if err != nil || len(names) == 0 {
		t.Fatalf("no cases: %v", err)
	}
	all := map[string]*txtar.Archive{}
	for _, name := range names {
		all[filepath.Base(name)] = txtar.Parse(testenv.ReadFile(t, name))
	}
	return all
}

// Each archive is a repository, under a comment that says what is read from it.
func TestRead(t *testing.T) {
	for name, archive := range archives(t) {
		for variant, respell := range map[string]func(string) string{
			"plain":   func(s string) string { return s },
			"windows": func(s string) string { return "\ufeff" + strings.ReplaceAll(s, "\n", "\r\n") },
		} {
			t.Run(name+"/"+variant, func(t *testing.T) {
				fsys := fstest.MapFS{}
				for _, f := range archive.Files {
					fsys[f.Name] = &fstest.MapFile{Data: []byte(respell(string(f.Data)))}
				}
				if diff := cmp.Diff(string(archive.Comment), describe(Read(fsys))); diff != "" {
					t.Error(diff)
				}
			})
		}
	}
}

func one(text string) *Set { return Read(fstest.MapFS{Dir + "/a.yml": {Data: []byte(text)}}) }

func TestTriggerFilters(t *testing.T) {
	on, ok := one("on:\n  pull_request:\n    branches: [main, 'release/v[0-9]+']\n    paths: ['**/*.tf', 'envs/**', " +
		"'!envs/docs/**']\njobs: {}").Workflows[0].On("pull_request")
	if !ok || !on.RunsOn("release/v12") || on.RunsOn("dev") {
		t.Errorf("branch filters of %+v misjudged", on)
	}
	for file, want := range map[string]bool{"main.tf": true, "a/b/c.tf": true, "envs/x.tfvars": true,
		"envs/docs/a.tf": false, "mainxtf": false} {
		if got := on.RunsFor([]string{file}); got != want {
			t.Errorf("RunsFor(%s) = %v", file, got)
		}
	}
}

func TestWorkIsBounded(t *testing.T) {
	const list = "1 2 3 4 5 6 7 8 9 10"
	script := strings.Repeat("for i in "+list+"; do ", 12) + "a=$a$a$i" + strings.Repeat("; done", 12)
	if s := one("jobs:\n  a:\n    steps:\n    - run: a=x; " + script); len(s.Notes) != 1 {
		t.Errorf("notes are %v, want one about the size", s.Notes)
	}
}

func FuzzRead(f *testing.F) {
	for _, archive := range archives(f) {
		f.Add(string(archive.Files[0].Data))
	}
	f.Fuzz(func(t *testing.T, text string) {
		s := one(text)
		describe(s)
		for _, c := range commands(s.Jobs()) {
			if c.File == "" || c.Dir == "" {
				t.Fatalf("incomplete command %+v", c)
			}
		}
	})
}

func FuzzScript(f *testing.F) {
	f.Add("cd a && terraform plan -out=$(cat f) ${{ format('{0}', env.A) || 'b' }}")
	f.Add("for d in a b; do (cd $d; case $d in a) tofu apply;; esac); done >> $GITHUB_ENV")
	f.Fuzz(func(t *testing.T, script string) {
		s := one("jobs:\n  a:\n    steps:\n    - run: |\n        " + strings.ReplaceAll(script, "\n", "\n        "))
		for _, c := range commands(s.Jobs()) {
			if c.Line < 4 {
				t.Fatalf("command before its step: %+v", c)
			}
		}
	})
}
