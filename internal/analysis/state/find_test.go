package state

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"strings"
	"testing"

	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/source"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/plan"
	"github.com/planward/planward/internal/testenv"
)

func readPlan(t testing.TB, file string) *plan.Plan {
	t.Helper()
	p, err := plan.Read(testenv.ReadFile(t, file))
	testenv.Must(t, err)
	return p
}

func TestEveryRealPlanIsOfItsHead(t *testing.T) {
	for _, dir := range testenv.Cases(t, "moves") {
		head := config.NewRepo(os.DirFS(dir + "/head"))
		f := &Finder{Head: head, Base: head.Beside(os.DirFS(dir + "/base"))}
		if at := f.Check(readPlan(t, dir+"/plan.json.gz"), report.StateID{}, Clues{}); at.Alone != nil ||
			at.Mismatch() != nil {
			t.Errorf("%s: %s %+v", dir, at.Alone, at.Mismatch())
		}
	}
}

type files map[string]string

func (f files) repo() *config.Repo {
	if f == nil {
		return nil
	}
	return config.NewRepo(testenv.MapFS(f))
}

// with returns a copy that has these files as well.
func (f files) with(more files) files {
	all := maps.Clone(f)
	maps.Copy(all, more)
	return all
}

// app is the source of testdata/app.json, in a folder and after some replacements.
func app(t testing.TB, dir string, replacements ...string) files {
	all := files{}
	for _, name := range []string{"main.tf", "terraform.tfvars", "queue/main.tf"} {
		text := string(testenv.ReadFile(t, "testdata/app/"+name))
		all[dir+"/"+name] = strings.NewReplacer(replacements...).Replace(text)
	}
	return all
}

func TestCheck(t *testing.T) {
	same, renamed := app(t, "a"), app(t, "a", `"db"`, `"orders"`, ".db.", ".orders.")
	extra := app(t, "a", `output "id"`, `locals`) // the plan has an output that this lacks
	unit := files{"a/terragrunt.hcl": `generate "o" { path = "o.tf" }`}
	for _, test := range []struct {
		name, root      string
		head, base, tip files
		made            Provenance
		want            string
		kind            MismatchKind
		alone           bool
	}{
		{name: "its own source", head: same, base: renamed, want: "a"},
		{name: "no source", want: ".", alone: true},
		{name: "only examples", head: files{"examples/x/main.tf": ""}, want: ".", alone: true},
		{name: "twins", head: same.with(app(t, "b")), want: ".", alone: true},
		{name: "told apart by a constant", head: same.with(app(t, "b", "prod-orders", "dev-orders")), want: "a"},
		{name: "told apart by a value", head: app(t, "b").with(app(t, "a", "large", "small")), want: "b"},
		{name: "broken source is the last resort", head: same.with(files{"b/main.tf": "broken {"}), want: "a"},
		{name: "a deleted root", root: "a", head: files{"b/main.tf": ""}, base: same, want: "a", alone: true},

		{name: "before a rename", head: renamed, base: same, want: "a", kind: BaseSource, alone: true},
		{name: "before a rename, with no base", head: renamed, want: "a", kind: OtherSource, alone: true},
		{
			name: "before a constant's edit", head: app(t, "a", "prod-orders", "x"), base: same, want: "a",
			kind: BaseSource,
		},
		{
			name: "before a module's edit", head: app(t, "a", "count = 2", "count = 1"), base: same, want: "a",
			kind: BaseSource,
		},
		{
			name: "before a reference's edit", head: app(t, "a", "= var.size", "= var.zones"), base: same, want: "a",
			kind: BaseSource,
		},
		{
			name: "before a default's edit", head: app(t, "a", "default = 7", "default = 9"), base: same, want: "a",
			kind: BaseSource,
		},
		{name: "before a value's edit", head: app(t, "a", `, "b"]`, "]"), base: same, want: "a", kind: BaseSource},
		{
			name: "before an argument is added", head: app(t, "a", "count = 2", "count = 2\ntriggers_replace = 1"),
			base: same,
			want: "a", kind: BaseSource,
		},
		{
			name: "an earlier commit", head: app(t, "a", "prod-orders", "x"), base: app(t, "a", "prod-orders", "y"),
			want: "a", kind: OtherSource,
		},
		{
			name: "another root", root: "b", head: same.with(app(t, "b", "prod-orders", "x")), made: MadeFromHead,
			want: "b", kind: OtherRoot,
		},
		{
			name: "another root's values", root: "b", head: same.with(app(t, "b", "large", "small")), want: "b",
			kind: OtherRoot,
		},
		{name: "a root that does not exist", root: "c", head: same, want: "c", kind: NoRoot, alone: true},
		{name: "no root like it", head: files{"b/main.tf": "", "c/main.tf": ""}, want: ".", kind: NoRoot, alone: true},

		{name: "the test merge", head: renamed, base: renamed, tip: same, want: "a"},
		{name: "what Terragrunt generates", head: extra.with(unit), base: extra.with(unit), want: "a"},
		{name: "what CI writes", head: extra, base: extra, made: MadeFromHead, want: "a"},
		{
			name: "what CI does not bring back", head: extra, base: same, made: MadeFromHead, want: "a",
			kind: BaseSource, alone: true,
		},
		{
			name: "a value that a flag may give", base: same, want: "a",
			head: app(t, "a", "large", "small").with(files{"values/prod.tfvars": `size = "large"`}),
		},
		{
			name: "a constant spelled anew", head: app(t, "a", "count = 2", "count = length([1, 2])"), base: same,
			want: "a",
		},
	} {
		t.Run(test.name, func(t *testing.T) {
			f := &Finder{Head: test.head.repo(), Base: test.base.repo(), Tip: test.tip.repo()}
			at := f.Check(readPlan(t, "testdata/app.json"), report.StateID{Root: test.root}, Clues{Made: test.made})
			if m := cmp.Or(at.Mismatch(), &Mismatch{}); at.Root != test.want || m.Kind != test.kind ||
				(at.Alone != nil) != test.alone {
				t.Errorf("placed in %s with %+v: %s", at.Root, m, at.Alone)
			}
		})
	}
}

func TestCluesChooseAmongTheStatesThatFit(t *testing.T) {
	f, head := &Finder{}, files{"other/main.tf": ""}
	for _, s := range []string{"live/prod/vpc", "live/dev/vpc", "app", "app-db", "dns@eu", "dns@us"} {
		root, workspace, _ := strings.Cut(s, "@")
		f.States, head = append(f.States, report.StateID{Root: root, Workspace: workspace}), head.with(app(t, root))
	}
	f.Head = head.repo()
	eu, other := report.StateID{Root: "dns", Workspace: "eu"}, report.StateID{Root: "other"}
	for _, test := range []struct {
		clues Clues
		want  string
	}{
		{Clues{File: "json/live/prod/vpc/tfplan.json"}, "[live/prod/vpc]"},
		{Clues{File: "dev/vpc/.terragrunt-cache/a/b/app/plan.json"}, "[live/dev/vpc]"},
		{Clues{Artifact: "tfplan-dev", File: "vpc/tfplan.json"}, "[live/dev/vpc]"},
		{Clues{File: "vpc/tfplan.json"}, "[live/dev/vpc live/prod/vpc]"},
		{Clues{Artifact: "tfplan-app-db"}, "[app-db]"},
		{Clues{Artifact: "tfplan-app", File: "plan.json"}, "[app]"},
		{Clues{Artifact: "tfplan-us", File: "dns.json"}, "[dns@us]"},
		{Clues{Artifact: "tfplan-dns"}, "[dns@eu dns@us]"},
		{Clues{Artifact: "tfplan-us"}, "[dns@us]"},
		{Clues{Artifact: "tfplan-app", Unit: "prod/vpc"}, "[live/prod/vpc]"},
		{Clues{Artifact: "tfplan", Run: "Plan app"}, "[app]"},
		{Clues{Artifact: "tfplan-app", Sent: []report.StateID{eu}}, "[dns@eu]"},
		{Clues{Artifact: "tfplan-app", Sent: []report.StateID{other}}, "[app]"},
		{Clues{Artifact: "tfplan-app", Declared: other}, "[other]"},
		{Clues{Declared: report.StateID{Root: "infra/app"}}, "[app]"},
		{Clues{Within: "live/dev"}, "[live/dev/vpc]"},
	} {
		if got := fmt.Sprint(f.Find(readPlan(t, "testdata/app.json"), test.clues)); got != test.want {
			t.Errorf("%+v gives %s, want %s", test.clues, got, test.want)
		}
	}
}

// Each root differs from the others in one constant, and no name helps.
func BenchmarkFindAmongManyRoots(b *testing.B) {
	text := string(testenv.ReadFile(b, "testdata/app.json"))
	for _, n := range []int{200, 2000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			head := new(source.Tree)
			for i := range n {
				for name, text := range app(b, fmt.Sprint("r", i), "prod-orders", fmt.Sprint("name", i)) {
					head.Add(name, []byte(text))
				}
			}
			for b.Loop() {
				f := &Finder{Head: config.NewRepo(head)}
				for i := range n {
					p, err := plan.Read([]byte(strings.ReplaceAll(text, "prod-orders", fmt.Sprint("name", i))))
					testenv.Must(b, err)
					testenv.Equal(b, f.Check(p, report.StateID{}, Clues{}).Root, fmt.Sprint("r", i))
				}
			}
		})
	}
}
