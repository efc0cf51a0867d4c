package layout

import (
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/planward/planward/internal/pipeline"
	"github.com/planward/planward/internal/settings"
	"github.com/planward/planward/internal/source"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/testenv"
)

// file makes a symbolic link of text that starts with "-> ".
func file(data []byte) *fstest.MapFile {
	if target, ok := strings.CutPrefix(string(data), "-> "); ok {
		return &fstest.MapFile{Data: []byte(strings.TrimSpace(target)), Mode: fs.ModeSymlink}
	}
	return &fstest.MapFile{Data: data}
}

// Each archive is a repository. A file named PATH@NAME is an edit to PATH. The
// archive's comment has one question a line, and the answer after " => ":
//
//	states                all states
//	change PATH...        the states that need a plan if those files change
//	into BRANCH PATH...   the same, for a pull request into that branch
//	job NAME              the states of a job in GitHub's list, and "*" if it is open
//	artifact NAME         the states whose plans it holds
//	matrix STATE          its workspace and arguments
func TestLayouts(t *testing.T) {
	names, err := filepath.Glob("testdata/*.txtar")
	if err != nil || len(names) == 0 {
		t.Fatalf("no cases: %v", err)
	}
	for _, name := range names {
		t.Run(filepath.Base(name), func(t *testing.T) {
			archive := txtar.Parse(testenv.ReadFile(t, name))
			base, edits := fstest.MapFS{}, fstest.MapFS{}
			for _, f := range archive.Files {
				if strings.Contains(f.Name, "@") {
					edits[f.Name] = file(f.Data)
				} else {
					base[f.Name] = file(f.Data)
				}
			}
			for line := range strings.Lines(string(archive.Comment)) {
				question, want, ok := strings.Cut(line, " =>")
				if !ok {
					continue
				}
				if got := strings.Join(answer(t, base, edits, question), " "); got != strings.TrimSpace(want) {
					t.Errorf("%s => %s\nwant %s", question, got, want)
				}
			}
		})
	}
}

func answer(t *testing.T, base, edits fstest.MapFS, question string) (words []string) {
	s, err := settings.Load(base, nil)
	testenv.Must(t, err)
	l := Read(config.NewRepo(base), s)
	say := func(v any) { words = append(words, fmt.Sprint(v)) }
	switch verb, rest, _ := strings.Cut(question, " "); verb {
	case "states":
		for _, id := range l.IDs() {
			say(id)
		}
	case "job":
		for _, j := range l.JobsNamed("", rest) {
			for _, id := range j.States {
				say(id)
			}
			if j.Open {
				say("*")
			}
		}
	case "artifact":
		for _, id := range l.StatesIn(rest) {
			say(id)
		}
	case "matrix":
		for _, state := range l.States {
			if values := l.Matrix(state); state.String() == rest {
				words = strings.Fields(values.TerraformWorkspace + " " + values.InitArgs + " " + values.PlanArgs)
			}
		}
	default:
		head, c := maps.Clone(base), Change{Base: l.Repo, Settings: s}
		if verb == "into" {
			c.Branch, rest, _ = strings.Cut(rest, " ")
		}
		for _, edit := range strings.Fields(rest) {
			name, how, _ := strings.Cut(edit, "@")
			if c.Files = append(c.Files, name); how == "deleted" {
				delete(head, name)
			} else if how != "" {
				head[name] = edits[edit]
			}
		}
		c.Head = config.NewRepo(head)
		for _, e := range c.Expected(c.Layout()) {
			say(e.StateID)
		}
	}
	return words
}

func TestTheTestMergeHasTheBaseBranchsWorkflows(t *testing.T) {
	commit := func(workspaces string) *config.Repo {
		return config.NewRepo(testenv.MapFS(map[string]string{"app/main.tf": "", pipeline.Dir + "/plan.yml": `
on: pull_request
jobs:
  plan:
    strategy: {matrix: {w: [` + workspaces + `]}}
    steps: [{uses: a/planward@v1, with: {root: app, workspace: "${{ matrix.w }}"}}]`}))
	}
	c := Change{Head: commit("eu, us"), Base: commit("eu, us"), Tip: commit("ap, eu"), Files: []string{"app/main.tf"}}
	testenv.Equal(t, fmt.Sprint(c.Layout().IDs()), "[app@ap app@eu]")
}

func BenchmarkRenamingTheFolderAboveAllRoots(b *testing.B) {
	for _, n := range []int{200, 2000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			before, after, c := new(source.Tree), new(source.Tree), Change{}
			for i := range n {
				for tree, top := range map[*source.Tree]string{before: "old", after: "new"} {
					name := fmt.Sprintf("%s/r%d/main.tf", top, i)
					tree.Add(name, []byte(`locals { a = file("${path.module}/${var.a}.json") }`))
					c.Files = append(c.Files, name)
				}
			}
			for b.Loop() {
				c.Head, c.Base = config.NewRepo(after), config.NewRepo(before)
				if got := len(c.Expected(c.Layout())); got != n {
					b.Fatalf("expected %d states", got)
				}
			}
		})
	}
}
