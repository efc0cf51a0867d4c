package review_test

import (
	"context"
	"maps"
	"os"
	"path"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/planward/planward/internal/artifact"
	"github.com/planward/planward/internal/comment"
	"github.com/planward/planward/internal/disclose"
	"github.com/planward/planward/internal/github/githubtest"
	"github.com/planward/planward/internal/github/githubtest/conform"
	"github.com/planward/planward/internal/server"
	"github.com/planward/planward/internal/server/servertest"
	"github.com/planward/planward/internal/settings"
	"github.com/planward/planward/internal/terraform/plan"
	"github.com/planward/planward/internal/testenv"
)

type files = githubtest.Files

const (
	maintainer = "maintainer"
	reader     = "reader"
	// patience is only ever used up by a test that fails.
	patience = time.Minute
)

const workflowFile = ".github/workflows/terraform.yml"

const workflow = `name: terraform
on: [pull_request]
jobs:
  plan:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/upload-artifact@v4
        with: {name: tfplan, path: plan.json}
`

// TestMain trades memory for time: each test's server makes much garbage and keeps little.
func TestMain(m *testing.M) {
	debug.SetGCPercent(800)
	debug.SetMemoryLimit(512 << 20)
	m.Run()
}

// A world is the real server, the stand-in, and one repository.
type world struct {
	*testing.T
	gh     *githubtest.Server
	server *servertest.Server
	repo   *githubtest.Repo
}

// newWorld makes a repository of the given files and a workflow that uploads plans.
func newWorld(t *testing.T, base ...files) *world {
	t.Helper()
	return newWorldWith(t, githubtest.Options{}, func(*server.Config) {}, base...)
}

func newWorldWith(t *testing.T, opts githubtest.Options, adjust func(*server.Config), base ...files) *world {
	t.Helper()
	t.Parallel()
	w := &world{T: t, gh: conform.New(t, opts)}
	var err error
	if w.server, err = servertest.Start(context.WithoutCancel(t.Context()), w.gh, adjust); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := w.server.Close(); err != nil {
			t.Error(err)
		}
	})
	w.repo = w.newRepo("acme/infra", base...)
	return w
}

func (w *world) newRepo(name string, base ...files) *githubtest.Repo {
	all := join(files{workflowFile: workflow, "README.md": "# Infra\n"}, join(base...))
	maps.DeleteFunc(all, func(_, text string) bool { return text == githubtest.Deleted })
	repo := w.gh.Repo(name, all)
	repo.Grant(maintainer, "maintain")
	repo.Grant(reader, "triage")
	return repo
}

func (w *world) open(change ...files) *githubtest.Pull {
	return w.repo.OpenPull(githubtest.PullSpec{Files: join(change...)})
}

func (w *world) settle() {
	w.Helper()
	ctx, cancel := context.WithTimeout(w.Context(), patience)
	defer cancel()
	if err := w.server.Settle(ctx); err != nil {
		w.Fatal(err)
	}
}

// await waits for what a poll or a deadline brings about, with no event.
func (w *world) await(what string, done func() bool) {
	w.Helper()
	ctx, cancel := context.WithTimeout(w.Context(), patience)
	defer cancel()
	if err := w.gh.Await(ctx, done); err != nil {
		w.Fatalf("waiting for %s: %v", what, err)
	}
}

const inProgress = ""

// expect lets the server finish, and checks the conclusion on a commit and
// that the check shows each of the phrases.
func (w *world) expect(commit, conclusion string, phrases ...string) githubtest.Check {
	w.Helper()
	w.settle()
	check := w.repo.Check(commit)
	text := check.Title + "\n" + check.Summary + "\n" + check.Text
	if check.ID == 0 || check.Conclusion != conclusion {
		w.Fatalf("the check is %q %q, want %q:\n%.2000s", check.Status, check.Conclusion, conclusion, text)
	}
	w.holds("the check", text, phrases...)
	return check
}

// holds checks for phrases. One that starts with "!" must be absent.
func (w *world) holds(what, text string, phrases ...string) {
	w.Helper()
	for _, phrase := range phrases {
		if absent, ok := strings.CutPrefix(phrase, "!"); ok == strings.Contains(text, absent) {
			w.Fatalf("%s is wrong about %q:\n%.4000s", what, phrase, text)
		}
	}
}

func isSticky(c githubtest.Comment) bool { return strings.Contains(c.Body, comment.Marker+"\n") }

// sticky returns the one review comment, which must show each of the phrases.
func (w *world) sticky(pull *githubtest.Pull, phrases ...string) githubtest.Comment {
	w.Helper()
	w.settle()
	own := slices.DeleteFunc(pull.BotComments(), func(c githubtest.Comment) bool { return !isSticky(c) })
	if len(own) != 1 {
		w.Fatalf("there are %d review comments, want 1", len(own))
	}
	w.holds("the comment", own[0].Body, phrases...)
	return own[0]
}

// command comments, and returns whether that got a reaction, and any reply.
func (w *world) command(pull *githubtest.Pull, user, text string) (reacted bool, reply string) {
	w.Helper()
	w.settle()
	id := pull.Say(user, text)
	w.settle()
	for _, c := range pull.Comments() {
		reacted = reacted || c.ID == id && len(c.Reactions) > 0
		if c.ID > id && c.Author == githubtest.Bot && !isSticky(c) {
			reply += c.Body
		}
	}
	return reacted, reply
}

func (w *world) obeyed(pull *githubtest.Pull, user, text string) {
	w.Helper()
	if reacted, reply := w.command(pull, user, text); !reacted || reply != "" {
		w.Fatalf("%s: reaction %t, reply %q", text, reacted, reply)
	}
}

func (w *world) refused(pull *githubtest.Pull, user, text string, phrases ...string) {
	w.Helper()
	reacted, reply := w.command(pull, user, text)
	if reacted {
		w.Fatalf("%s was carried out", text)
	}
	w.holds("the reply", reply, phrases...)
}

// callsDuring returns the calls to GitHub that an act causes.
func (w *world) callsDuring(act func()) []githubtest.Call {
	w.settle()
	before := len(w.gh.Calls())
	act()
	w.settle()
	return w.gh.Calls()[before:]
}

func writes(calls []githubtest.Call) []string {
	var operations []string
	for _, c := range calls {
		if c.Method != "GET" && !strings.HasSuffix(c.Path, "/access_tokens") {
			operations = append(operations, c.Operation)
		}
	}
	return operations
}

func join(parts ...files) files {
	all := files{}
	for _, part := range parts {
		maps.Copy(all, part)
	}
	return all
}

func configured(yaml string) files { return files{settings.Path: yaml} }

// A story is a change and the plan that Terraform really made for it.
type story struct {
	base, head files
	plan       string
}

// load reads a case of testdata, and places its root module in a folder.
func load(t testing.TB, name, root string) story {
	dir := testenv.Path(t, "testdata", name)
	side := func(name string) files {
		read, err := githubtest.ReadFiles(os.DirFS(filepath.Join(dir, name)))
		if err != nil {
			t.Fatal(err)
		}
		placed := files{}
		for file, text := range read {
			placed[path.Join(root, file)] = text
		}
		return placed
	}
	plans, _ := filepath.Glob(filepath.Join(dir, "plan.json*"))
	if len(plans) != 1 {
		t.Fatalf("%s has %d plans", name, len(plans))
	}
	return story{base: side("base"), head: side("head"), plan: string(testenv.ReadFile(t, plans[0]))}
}

// The stories: a rename without its block, the same with it, a harmless
// update, and a destroy.
func rename(t testing.TB, root string) story  { return load(t, "rules/missed-move", root) }
func mended(t testing.TB, root string) story  { return load(t, "rules/missed-move-clean-moved", root) }
func update(t testing.TB, root string) story  { return load(t, "rules/replace-clean-update", root) }
func destroy(t testing.TB, root string) story { return load(t, "rules/destroy", root) }

// raw is the story's plan as upload-artifact saves it.
func (s story) raw(name string) githubtest.Artifact {
	return githubtest.Zip(name, files{"plan.json": s.plan})
}

func (s story) pack(t testing.TB, origin plan.Origin) []byte {
	p, err := plan.Read([]byte(s.plan))
	if err != nil {
		t.Fatal(err)
	}
	return artifact.Seal(p, origin, disclose.Policy{})
}

func (s story) packed(t testing.TB, name string, origin plan.Origin) githubtest.Artifact {
	return githubtest.Zip(name, files{"plan.json": string(s.pack(t, origin))})
}

func jobs(names ...string) githubtest.RunSpec { return githubtest.RunSpec{Jobs: names} }
