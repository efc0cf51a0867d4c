package ci_test

import (
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/planward/planward/internal/artifact"
	"github.com/planward/planward/internal/ci"
	"github.com/planward/planward/internal/ci/citest"
	"github.com/planward/planward/internal/comment"
	"github.com/planward/planward/internal/github/githubtest"
	"github.com/planward/planward/internal/github/githubtest/conform"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/review/gather"
	"github.com/planward/planward/internal/testenv"
)

// The scenarios that both forms share are in package review. These are about
// what only a run with no server meets.

type files = githubtest.Files

const (
	maintainer = "maintainer"
	accept     = "/planward accept missed-move local_file.config only a file"
	planning   = "on: pull_request\njobs:\n  plan:\n    steps:\n      - {uses: actions/upload-artifact@v4, with: " +
		"{name: tfplan}}\n"
)

// A story is a case of testdata, placed in some roots.
type story struct {
	base, head files
	plan       string
}

func load(t *testing.T, name string, roots ...string) story {
	dir := testenv.Path(t, "testdata", "rules", name)
	plans, _ := filepath.Glob(filepath.Join(dir, "plan.json*"))
	s := story{files{}, files{}, string(testenv.ReadFile(t, plans[0]))}
	for side, placed := range map[string]files{"base": s.base, "head": s.head} {
		read, err := githubtest.ReadFiles(os.DirFS(filepath.Join(dir, side)))
		testenv.Must(t, err)
		for file, text := range read {
			for _, root := range roots {
				placed[path.Join(root, file)] = text
			}
		}
	}
	return s
}

func (s story) artifact() githubtest.Artifact {
	return githubtest.Zip("tfplan", files{"plan.json": s.plan})
}

type scene struct {
	*testing.T
	story
	gh      *githubtest.Server
	repo    *githubtest.Repo
	actions *citest.Actions
}

func newScene(t *testing.T, s story, more files) *scene {
	t.Parallel()
	w := &scene{T: t, story: s, gh: conform.New(t, githubtest.Options{NoRateLimits: true})}
	for file, text := range more {
		s.base[file] = text
	}
	w.repo = w.gh.Repo("acme/infra", s.base)
	w.repo.Grant(maintainer, "maintain")
	w.actions = citest.New(w.gh, w.repo)
	t.Cleanup(w.actions.Close)
	return w
}

// blocked has a workflow that plans, and opens pull requests whose rename blocks.
func blocked(t *testing.T) *scene {
	return newScene(t, load(t, "missed-move", "."), files{
		".github/workflows/terraform.yml": planning, ".github/planward.yml": "accept: {forbid_author: true}\n",
	})
}

func (w *scene) planned() *githubtest.Pull {
	pull := w.repo.OpenPull(githubtest.PullSpec{Files: w.head})
	pull.RunCI(w.artifact())
	w.expect(pull, "failure")
	return pull
}

func (w *scene) expect(pull *githubtest.Pull, state string) {
	w.Helper()
	testenv.Must(w, w.actions.Settle(w.Context()))
	if status := w.repo.Status(pull.Head()); status.State != state || status.Context != "planward" {
		w.Fatalf("the status is %+v, want %s\n%s", status, state, w.actions.Result(pull.Head()).Markdown)
	}
}

// again has the pull request reviewed, by running its plan again.
func (w *scene) again(pull *githubtest.Pull, state string) {
	w.Helper()
	pull.RunCI(w.artifact())
	w.expect(pull, state)
}

func (w *scene) sticky(pull *githubtest.Pull) githubtest.Comment {
	w.Helper()
	all := slices.DeleteFunc(pull.Comments(), func(c githubtest.Comment) bool {
		return !strings.Contains(c.Body, comment.Marker+"\n") || c.Author == githubtest.Author
	})
	if len(all) != 1 {
		w.Fatalf("there are %d review comments, want 1", len(all))
	}
	return all[0]
}

// lose does something whose runs are cancelled before they start, and returns their events.
func (w *scene) lose(act func()) []githubtest.Event {
	w.gh.Hold(true)
	defer w.gh.Hold(false)
	act()
	return w.gh.Held()
}

func (w *scene) writesDuring(act func()) (writes []string) {
	before := len(w.gh.Calls())
	act()
	for _, c := range w.gh.Calls()[before:] {
		if c.Method != "GET" {
			writes = append(writes, c.Operation)
		}
	}
	return writes
}

func TestACopiedOrEditedCommentDecidesNothing(t *testing.T) {
	w := blocked(t)
	accepted, other := w.planned(), w.planned()
	accepted.Say(maintainer, accept)
	w.expect(accepted, "success")
	genuine := w.sticky(accepted).Body

	other.Say(githubtest.Author, genuine)
	w.again(other, "failure")
	other.EditComment(githubtest.Author, w.sticky(other).ID, genuine)
	w.again(other, "failure")
	other.EditComment(githubtest.Author, other.Say(maintainer, "Looks fine."), accept)
	w.again(other, "failure")

	// Editing what a comment shows, or the command afterwards, takes nothing away.
	accepted.EditComment(githubtest.Author, w.sticky(accepted).ID, "Hello\n"+genuine)
	accepted.EditComment(maintainer, accepted.Comments()[1].ID, "Never mind")
	accepted.Rebase()
	w.again(accepted, "success")
}

func TestDeletingTheCommentDoesNotReplayACommand(t *testing.T) {
	w := blocked(t)
	pull := w.planned()
	events := w.lose(func() { pull.Say(maintainer, accept) })
	testenv.Must(t, w.actions.Run(t.Context(), events[0]))
	w.expect(pull, "success")

	w.plan = strings.ReplaceAll(w.plan, "app.conf", "other.conf")
	pull.Push(files{"n": "1"})
	w.again(pull, "failure")
	pull.DeleteComment(githubtest.Author, w.sticky(pull).ID)
	testenv.Must(t, w.actions.Run(t.Context(), events[0])) // somebody repeats the command's run
	w.again(pull, "failure")
}

func TestACancelledRunLosesNoCommand(t *testing.T) {
	w := blocked(t)
	for _, cancelledAt := range []string{"its start", "/statuses/", "/issues/comments/", "/reactions"} {
		t.Log(cancelledAt)
		pull := w.planned()
		events := w.lose(func() { pull.Say(maintainer, accept) })
		if cancelledAt != "its start" {
			ctx, cancel := context.WithCancel(t.Context())
			w.gh.Before(func(c githubtest.Call) {
				if c.Method != "GET" && strings.Contains(c.Path, cancelledAt) && ctx.Err() == nil {
					w.gh.Inject(githubtest.Fault{Method: c.Method, Path: c.Path, Times: 1, Status: 502})
					cancel()
				}
			})
			if err := w.actions.Run(ctx, events[0]); err == nil || ctx.Err() == nil {
				t.Fatalf("the run was not cancelled: %v", err)
			}
			cancel()
		}
		pull.Push(files{"n": "1"})
		w.again(pull, "success")
		if comments := pull.Comments(); len(comments) != 2 || !slices.Equal(comments[1].Reactions, []string{"+1"}) {
			t.Errorf("got %d comments, and the command has the reactions %q", len(comments), comments[1].Reactions)
		}
		if writes := w.writesDuring(func() { testenv.Must(t, w.actions.Run(t.Context(), events[0])) }); writes != nil {
			t.Errorf("a repeated run wrote %q", writes)
		}
	}
}

func TestNoStatusWaitsForARunThatNeverStarts(t *testing.T) {
	w := newScene(t, load(t, "replace-clean-update", "."), files{".github/workflows/terraform.yml": planning})
	pull := w.repo.OpenPull(githubtest.PullSpec{Files: w.head})
	opened := w.gh.Deliveries()[len(w.gh.Deliveries())-1].Event
	slept := time.Duration(0)
	w.actions.Config.Sleep = func(_ context.Context, d time.Duration) error {
		slept += d
		w.actions.Advance(d)
		return nil
	}
	testenv.Must(t, w.actions.Run(t.Context(), opened))
	if status := w.repo.Status(pull.Head()); status.State != "failure" || slept > 15*time.Second {
		t.Fatalf("after %v the run left %+v", slept, status)
	}
	w.again(pull, "success")
}

func TestNoStatusWaitsForAWorkflowThatItDoesNotFollow(t *testing.T) {
	const review = "on: {pull_request_target: {}, workflow_run: {workflows: [followed]}}\n" +
		"jobs: {review: {steps: [{run: planward ci}]}}\n"
	w := newScene(t, load(t, "replace-clean-update", "."), files{
		".github/workflows/terraform.yml": planning, ".github/workflows/review.yml": review,
	})
	pull := w.repo.OpenPull(githubtest.PullSpec{Files: w.head})
	var run *githubtest.Run
	w.lose(func() {
		run = pull.StartRun(githubtest.RunSpec{})
		pull.StartRun(githubtest.RunSpec{Workflow: "of-the-organisation.yml", Jobs: []string{"policy"}})
	})
	w.expect(pull, "pending")
	w.actions.Advance(time.Hour / 2)
	w.expect(pull, "failure")
	if body := w.sticky(pull).Body; !strings.Contains(body, "workflow_run") {
		t.Errorf("the comment is:\n%s", body)
	}
	w.lose(func() { run.Finish("plan", "success", w.artifact()) })
	pull.Say(maintainer, "/planward review")
	w.expect(pull, "success")
}

func TestAReplyUnderAPersonsNameIsNoCommand(t *testing.T) {
	w := blocked(t)
	w.actions.Config.Token = w.repo.PersonalToken(maintainer)
	pull := w.planned()
	pull.Say(maintainer, "/planward")
	w.expect(pull, "failure")
	testenv.Equal(t, len(pull.Comments()), 3)
}

func TestAClosedPullRequestIsLeftAlone(t *testing.T) {
	w := blocked(t)
	pull := w.planned()
	pull.Close()
	pull.Say(maintainer, accept)
	if writes := w.writesDuring(func() { w.expect(pull, "failure") }); writes != nil {
		t.Errorf("wrote %q", writes)
	}
}

func TestItsOwnRunsAreNoPlanJobs(t *testing.T) {
	w := newScene(t, load(t, "replace-clean-update", "."), nil) // no file says what either workflow does
	pull := w.repo.OpenPull(githubtest.PullSpec{Files: w.head})
	w.lose(func() {
		spec := githubtest.RunSpec{Workflow: "planward.yml", Event: "pull_request_target", Jobs: []string{"review"}}
		pull.StartRun(spec).Finish("review", "cancelled")
		w.actions.Config.RunID = pull.StartRun(spec).ID
	})
	w.again(pull, "success")
}

func TestApplyCommitsOnlyWithATokenThatStartsWorkflows(t *testing.T) {
	w := blocked(t)
	w.actions.Config.Token = w.repo.JobToken(append(citest.Permissions, "contents: write")...)
	pull := w.planned()
	head := pull.Head()
	pull.Say(maintainer, "/planward apply")
	w.expect(pull, "failure")
	if reply := pull.Comments()[2].Body; pull.Head() != head || !strings.Contains(reply, "starts no workflow") ||
		!strings.Contains(reply, "+moved {") {
		t.Fatalf("the head moved, or the reply is:\n%s", reply)
	}

	w.actions.Config.Token = w.repo.PersonalToken(maintainer)
	pull.Say(maintainer, "/planward apply")
	w.expect(pull, "pending")
	w.story = load(t, "missed-move-clean-moved", ".")
	w.again(pull, "success")
	if parents := w.repo.Commit(pull.Head()).Parents; !slices.Equal(parents, []string{head}) ||
		len(pull.Comments()) != 4 {
		t.Errorf("the head follows %q, and there are %d comments", parents, len(pull.Comments()))
	}
}

func TestAMissingPermissionIsNamed(t *testing.T) {
	w := blocked(t)
	w.actions.Config.Token = w.repo.JobToken("contents: read", "pull-requests: write", "statuses: write")
	pull := w.repo.OpenPull(githubtest.PullSpec{Files: w.head})
	w.expect(pull, "failure")
	if body := w.sticky(pull).Body; !strings.Contains(body, "actions=read") {
		t.Errorf("the comment is:\n%s", body)
	}
	w.actions.Config.Token = w.repo.JobToken("contents: read", "actions: read", "pull-requests: write")
	pull.Push(files{"n": "1"})
	if err := w.actions.Settle(t.Context()); err == nil || !strings.Contains(err.Error(), "statuses=") {
		t.Errorf("got %v", err)
	}
}

// deliver calls as another CI does, with a person's token and the real clock.
func (w *scene) deliver(pull *githubtest.Pull, last bool, plans map[string]string) error {
	call := ci.Call{Number: pull.Number, Last: last}
	for root, text := range plans {
		entries, err := artifact.ReadBytes("plan.json", []byte(text), artifact.Limits{})
		if err != nil {
			return err
		}
		call.Plans = append(call.Plans, gather.Delivered{Entry: entries[0], Declared: report.StateID{Root: root}})
	}
	runner, err := ci.New(ci.Config{
		APIURL: w.gh.APIURL, Repository: w.repo.FullName(), Token: w.repo.PersonalToken(maintainer),
		Reported: func(ci.Result) {},
	})
	if err != nil {
		return err
	}
	return runner.Deliver(w.Context(), call)
}

func TestPlansOfSeveralCallsAddUp(t *testing.T) {
	w := newScene(t, load(t, "missed-move", "app", "net"), nil)
	var pull *githubtest.Pull
	w.lose(func() { pull = w.repo.OpenPull(githubtest.PullSpec{Files: w.head}) })
	call := func(last bool, state string, roots ...string) {
		t.Helper()
		plans := map[string]string{}
		for _, root := range roots {
			plans[root] = w.plan
		}
		testenv.Must(t, w.deliver(pull, last, plans))
		w.expect(pull, state)
	}
	call(false, "pending", "app")
	call(false, "failure", "net")

	// The workflow, with another token, carries out a command on the plans that the calls brought.
	pull.Say(maintainer, accept)
	w.expect(pull, "success")
	w.sticky(pull)

	w.lose(func() { pull.Push(files{"n": "1"}) })
	call(false, "pending", "net")
	call(true, "failure")
	call(false, "success", "app")
	w.plan = strings.ReplaceAll(w.plan, "app.conf", "other.conf")
	call(false, "failure", "app")
}

func TestCallsAtOnceLoseNoPlan(t *testing.T) {
	roots := []string{"a", "b", "c", "d"}
	w := newScene(t, load(t, "replace-clean-update", roots...), nil)
	w.gh.Hold(true)
	pull := w.repo.OpenPull(githubtest.PullSpec{Files: w.head})
	var calls sync.WaitGroup
	for _, root := range roots {
		calls.Go(func() {
			if err := w.deliver(pull, false, map[string]string{root: w.plan}); err != nil {
				t.Error(err)
			}
		})
	}
	calls.Wait()
	w.expect(pull, "success")
	w.sticky(pull)
}

// padded returns a plan that also holds many outputs, whose names do not compress.
func padded(t *testing.T, plan string, seed uint64) string {
	var doc map[string]any
	testenv.Must(t, json.Unmarshal([]byte(plan), &doc))
	random, outputs := rand.New(rand.NewPCG(seed, 0)), map[string]any{}
	for range 3000 {
		outputs[fmt.Sprintf("o%x%x", random.Uint64(), random.Uint64())] = map[string]any{"actions": []string{"no-op"}}
	}
	doc["output_changes"] = outputs
	text, err := json.Marshal(doc)
	testenv.Must(t, err)
	return string(text)
}

func TestALargePlanIsKeptInCommentsOfItsOwn(t *testing.T) {
	w := newScene(t, load(t, "replace-clean-update", "app", "net"), nil)
	w.gh.Hold(true)
	pull := w.repo.OpenPull(githubtest.PullSpec{Files: w.head})
	for seed := range uint64(2) { // the second takes the first one's place
		testenv.Must(t, w.deliver(pull, false, map[string]string{"app": padded(t, w.plan, seed)}))
	}
	testenv.Must(t, w.deliver(pull, false, map[string]string{"net": w.plan}))
	w.expect(pull, "success")
	comments := pull.Comments()
	if len(comments) != 3 {
		t.Fatalf("there are %d comments, want the review and two parts", len(comments))
	}

	part := comments[len(comments)-1]
	pull.EditComment(githubtest.Author, part.ID, strings.Replace(part.Body, "A", "B", 5))
	testenv.Must(t, w.deliver(pull, true, nil))
	w.expect(pull, "failure")
}
