package review_test

import (
	"context"
	"iter"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/planward/planward/internal/artifact"
	"github.com/planward/planward/internal/ci/citest"
	"github.com/planward/planward/internal/comment"
	"github.com/planward/planward/internal/disclose"
	"github.com/planward/planward/internal/github/githubtest"
	"github.com/planward/planward/internal/github/githubtest/conform"
	"github.com/planward/planward/internal/review/gate"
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

// A scene is the stand-in, one repository, and planward in one of its two forms.
type scene struct {
	*testing.T
	gh   *githubtest.Server
	repo *githubtest.Repo
	// One of these is set.
	server  *servertest.Server
	actions *citest.Actions
}

// newScene runs the real server for a repository of the given files.
func newScene(t *testing.T, base ...files) *scene {
	t.Helper()
	return newServerScene(t, githubtest.Options{}, func(*server.Config) {}, base...)
}

func newServerScene(t *testing.T, opts githubtest.Options, adjust func(*server.Config), base ...files) *scene {
	t.Helper()
	t.Parallel()
	w := &scene{T: t, gh: conform.New(t, opts)}
	w.serve(adjust)
	w.start(base...)
	return w
}

func (w *scene) serve(adjust ...func(*server.Config)) {
	var err error
	if w.server, err = servertest.Start(context.WithoutCancel(w.Context()), w.gh, adjust...); err != nil {
		w.Fatal(err)
	}
	w.Cleanup(func() {
		if err := w.server.Close(); err != nil {
			w.Error(err)
		}
	})
}

// start makes the repository, of the given files and a workflow that uploads
// plans. With no server, Actions runs "planward ci" for its events.
func (w *scene) start(base ...files) {
	if w.repo = w.newRepo("acme/infra", base...); w.server == nil {
		w.actions = citest.New(w.gh, w.repo)
		w.Cleanup(w.actions.Close)
	}
}

func (w *scene) newRepo(name string, base ...files) *githubtest.Repo {
	all := join(files{workflowFile: workflow, "README.md": "# Infra\n"}, join(base...))
	maps.DeleteFunc(all, func(_, text string) bool { return text == githubtest.Deleted })
	repo := w.gh.Repo(name, all)
	repo.Grant(maintainer, "maintain")
	repo.Grant(reader, "triage")
	return repo
}

func (w *scene) open(change ...files) *githubtest.Pull {
	return w.repo.OpenPull(githubtest.PullSpec{Files: join(change...)})
}

func (w *scene) settle() {
	w.Helper()
	ctx, cancel := context.WithTimeout(w.Context(), patience)
	defer cancel()
	var err error
	if w.server != nil {
		err = w.server.Settle(ctx)
	} else {
		err = w.actions.Settle(ctx)
	}
	if err != nil {
		w.Fatal(err)
	}
}

// await waits for what a poll or a deadline brings about, with no event.
func (w *scene) await(what string, done func() bool) {
	w.Helper()
	ctx, cancel := context.WithTimeout(w.Context(), patience)
	defer cancel()
	for w.settle(); !done(); w.settle() {
		if ctx.Err() != nil {
			w.Fatalf("%s did not come", what)
		}
		w.elapse(time.Second)
	}
}

// elapse moves every clock on.
func (w *scene) elapse(d time.Duration) {
	if w.actions != nil {
		w.actions.Advance(d)
	} else {
		w.gh.Advance(d)
	}
}

// check returns the latest check run on a commit, or what the status and the job's summary say.
func (w *scene) check(commit string) githubtest.Check {
	if w.server != nil {
		return w.repo.Check(commit)
	}
	status := w.repo.Status(commit)
	result := w.actions.Result(commit)
	check := githubtest.Check{ID: status.ID, HeadSHA: commit, Status: status.State, Title: status.Description,
		Summary: result.Markdown}
	switch {
	case status.State == "failure" && result.Conclusion == gate.ActionRequired:
		check.Conclusion = "action_required"
	case status.State != "pending":
		check.Conclusion = status.State
	}
	return check
}

const inProgress = ""

// expect lets planward finish, and checks the conclusion on a commit and
// that the check shows each of the phrases.
func (w *scene) expect(commit, conclusion string, phrases ...string) githubtest.Check {
	w.Helper()
	w.settle()
	check := w.check(commit)
	text := check.Title + "\n" + check.Summary + "\n" + check.Text
	if check.ID == 0 || check.Conclusion != conclusion {
		w.Fatalf("the check is %q %q, want %q:\n%.2000s", check.Status, check.Conclusion, conclusion, text)
	}
	w.holds("the check", text, phrases...)
	return check
}

// holds checks for phrases. One that starts with "!" must be absent.
func (w *scene) holds(what, text string, phrases ...string) {
	w.Helper()
	for _, phrase := range phrases {
		if absent, ok := strings.CutPrefix(phrase, "!"); ok == strings.Contains(text, absent) {
			w.Fatalf("%s is wrong about %q:\n%.4000s", what, phrase, text)
		}
	}
}

func isSticky(c githubtest.Comment) bool { return strings.Contains(c.Body, comment.Marker+"\n") }

// sticky returns the one review comment, which must show each of the phrases.
func (w *scene) sticky(pull *githubtest.Pull, phrases ...string) githubtest.Comment {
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
func (w *scene) command(pull *githubtest.Pull, user, text string) (reacted bool, reply string) {
	w.Helper()
	w.settle()
	id := pull.Say(user, text)
	w.settle()
	for _, c := range pull.Comments() {
		reacted = reacted || c.ID == id && len(c.Reactions) > 0
		if c.ID > id && strings.HasSuffix(c.Author, "[bot]") && !isSticky(c) {
			reply += c.Body
		}
	}
	return reacted, reply
}

func (w *scene) obeyed(pull *githubtest.Pull, user, text string) {
	w.Helper()
	if reacted, reply := w.command(pull, user, text); !reacted || reply != "" {
		w.Fatalf("%s: reaction %t, reply %q", text, reacted, reply)
	}
}

func (w *scene) refused(pull *githubtest.Pull, user, text string, phrases ...string) {
	w.Helper()
	reacted, reply := w.command(pull, user, text)
	if reacted {
		w.Fatalf("%s was carried out", text)
	}
	w.holds("the reply", reply, phrases...)
}

// callsDuring returns the calls to GitHub that an act causes.
func (w *scene) callsDuring(act func()) []githubtest.Call {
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

// inOrder goes through cases by name, so that both forms play them alike.
func inOrder[T any](cases map[string]T) iter.Seq2[string, T] {
	return func(yield func(string, T) bool) {
		for _, name := range slices.Sorted(maps.Keys(cases)) {
			if !yield(name, cases[name]) {
				return
			}
		}
	}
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
