package review_test

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"

	"github.com/planward/planward/internal/comment"
	"github.com/planward/planward/internal/github/githubtest"
	"github.com/planward/planward/internal/server"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/plan"
)

// liveText returns all of a comment that is not code, where GitHub finds
// mentions, links and HTML.
func liveText(body string) string {
	var live strings.Builder
	src := []byte(body)
	_ = ast.Walk(goldmark.DefaultParser().Parse(text.NewReader(src)), func(n ast.Node, _ bool) (ast.WalkStatus, error) {
		switch n := n.(type) {
		case *ast.CodeSpan, *ast.FencedCodeBlock:
			return ast.WalkSkipChildren, nil
		case *ast.Text:
			live.Write(n.Value(src))
		case *ast.RawHTML:
			live.Write(n.Segments.Value(src))
		case *ast.HTMLBlock:
			live.Write(n.Lines().Value(src))
		case *ast.Link:
			live.Write(n.Destination)
		}
		return ast.WalkContinue, nil
	})
	return live.String()
}

func TestOneCommentFollowsThePullRequest(t *testing.T) {
	s, fixed := rename(t, "."), mended(t, ".")
	w := newScene(t, s.base)
	pull := w.open(s.head)
	decoy := pull.Say(reader, "Mine.\n"+comment.Marker+"\n")
	pull.RunCI(s.raw("tfplan"))
	first := w.sticky(pull, "moved {")

	pull.Push(files{"n": "1"})
	w.sticky(pull, "waiting", "moved {")
	pull.RunCI(s.raw("tfplan"))
	w.sticky(pull, "!waiting")
	// The source alone now shows nothing, so the last review stays until the plan comes.
	pull.Push(fixed.head)
	w.sticky(pull, "stale", "moved {")
	pull.RunCI(fixed.raw("tfplan"))
	w.expect(pull.Head(), "success")
	if last := w.sticky(pull, "Passed", "!moved {"); last.ID != first.ID || pull.Comments()[0].ID != decoy ||
		pull.Comments()[0].Edits > 0 {
		t.Error("the wrong comment was edited")
	}

	pull.DeleteComment(maintainer, first.ID)
	pull.RerunCheck(maintainer)
	w.sticky(pull, "Passed")
}

func TestTheSuggestionIsPostedOnceAndGivesAValidFile(t *testing.T) {
	s := rename(t, "net")
	for name, spell := range map[string]func(string) string{
		"plain":            func(s string) string { return s },
		"CRLF":             func(s string) string { return strings.ReplaceAll(s, "\n", "\r\n") },
		"no final newline": strings.TrimSpace,
	} {
		t.Run(name, func(t *testing.T) {
			w := newScene(t, s.base, files{"net/main.tf": spell(s.base["net/main.tf"])})
			before := spell(s.head["net/main.tf"])
			pull := w.open(files{"net/main.tf": before})
			for i := range 2 {
				pull.Push(files{"n": fmt.Sprint(i)})
				pull.RunCI(s.raw("tfplan"))
				w.expect(pull.Head(), "failure")
			}
			inline := pull.InlineComments()
			if len(inline) != 1 {
				t.Fatalf("there are %d inline comments, want 1", len(inline))
			}
			sha, err := pull.ApplySuggestion(inline[0])
			if err != nil {
				t.Fatal(err)
			}
			after := w.repo.Commit(sha).Files["net/main.tf"]
			parsed := config.ParseFile("main.tf", []byte(after))
			var kinds []string
			for _, block := range parsed.Body.Blocks {
				kinds = append(kinds, block.Type)
			}
			slices.Sort(kinds)
			unix := strings.NewReplacer("\r", "").Replace
			if len(parsed.Problems) > 0 || !slices.Equal(kinds, []string{"moved", "resource"}) ||
				!strings.Contains(unix(after), unix(before)) {
				t.Errorf("the suggestion gives:\n%s", after)
			}
		})
	}
}

func TestCheckRunEventsAloneBringAVerdict(t *testing.T) {
	s := rename(t, ".")
	w := newServerScene(t, githubtest.Options{Events: []string{"check_run"}}, func(*server.Config) {}, s.base)
	pull := w.open(s.head)
	calls := w.callsDuring(func() { pull.RunCI(s.raw("tfplan")) })
	w.expect(pull.Head(), "failure", "moved {")
	if t.Logf("a first review makes %d calls", len(calls)); len(calls) > 25 {
		t.Errorf("made %d calls, want at most 25: %v", len(calls), calls)
	}
	want := []string{"POST /repos/{owner}/{repo}/check-runs",
		"POST /repos/{owner}/{repo}/issues/{issue_number}/comments",
		"POST /repos/{owner}/{repo}/pulls/{pull_number}/reviews"}
	if diff := cmp.Diff(want, writes(calls)); diff != "" {
		t.Error(diff)
	}

	fork := w.repo.OpenPull(githubtest.PullSpec{Fork: true, Files: join(s.head, files{"n": "1"})})
	fork.RunCI(s.raw("tfplan"))
	w.expect(fork.Head(), "failure", "moved {")
}

func TestARunThatEndsUnannouncedIsNoticed(t *testing.T) {
	s := rename(t, ".")
	w := newServerScene(t, githubtest.Options{Events: []string{"check_run"}}, func(*server.Config) {}, s.base)
	pull := w.open(s.head)
	run := pull.StartRun(jobs("plan", "epilogue"))
	// With no jobs to see, the run reads as one whose last job has just ended.
	w.gh.Inject(githubtest.Fault{Path: "/jobs", Status: 404})
	run.Finish("plan", "failure")
	w.expect(pull.Head(), inProgress)
	w.gh.Hold(true)
	run.Finish("epilogue", "success")
	w.await("the next review", func() bool { return pull.Check().Conclusion == "failure" })
}

func TestNonessentialEndpointsMayBeAbsent(t *testing.T) {
	s := rename(t, ".")
	w := newScene(t, s.base)
	for _, path := range []string{"/tarball/", "/compare/", "/jobs", "/files", "/pulls/1/comments", "/reviews",
		"/reactions", "/commits/"} {
		w.gh.Inject(githubtest.Fault{Path: path, Status: 404})
	}
	pull := w.open(s.head)
	w.settle()
	pull.RunCI(s.raw("tfplan"))
	w.expect(pull.Head(), "failure", "moved {")
	pull.Say(maintainer, w.pasted(pull, "fine"))
	w.expect(pull.Head(), "success")
	if checks := w.repo.Checks(pull.Head()); len(checks) != 2 {
		t.Errorf("there are %d check runs, want one for each verdict", len(checks))
	}
}

func TestAFailingCommentLeavesTheVerdict(t *testing.T) {
	s := update(t, ".")
	w := newScene(t, s.base)
	w.gh.Inject(githubtest.Fault{Method: "POST", Path: "/comments", Status: 403, Message: "The conversation is locked"})
	pull := w.open(s.head)
	pull.RunCI(s.raw("tfplan"))
	w.expect(pull.Head(), "success")
}

func TestLostRepliesLeaveOneOfEach(t *testing.T) {
	s := rename(t, ".")
	w := newScene(t, s.base)
	pull := w.open(s.head)
	w.settle()
	for _, path := range []string{"/check-runs", "/comments", "/reviews"} {
		w.gh.Inject(githubtest.Fault{Method: "POST", Path: path, Times: 1, Drop: true})
	}
	w.gh.Inject(githubtest.Fault{Method: "PATCH", Path: "/check-runs", Times: 1, Drop: true})
	pull.RunCI(s.raw("tfplan"))
	first := w.expect(pull.Head(), "failure")
	pull.RerunCheck(maintainer)
	second := w.expect(pull.Head(), "failure")
	if got := []int{len(w.repo.Checks(pull.Head())), len(pull.BotComments()), len(pull.Reviews()),
		len(first.Annotations)}; !slices.Equal(got, []int{2, 1, 1, len(second.Annotations)}) {
		t.Errorf("check runs, comments, reviews and annotations: %v", got)
	}
}

func TestAReviewOvertakenByAPushGivesNoVerdict(t *testing.T) {
	s := update(t, ".")
	w := newScene(t, s.base)
	pull := w.open(s.head)
	old := pull.Head()
	w.settle()
	var once sync.Once
	w.gh.Before(func(c githubtest.Call) {
		if strings.HasSuffix(c.Path, "/zip") {
			once.Do(func() {
				w.gh.Hold(true)
				pull.Push(files{"n": "1"})
			})
		}
	})
	pull.RunCI(s.raw("tfplan"))
	w.expect(old, "failure", "a newer commit replaced")
	w.expect(pull.Head(), inProgress)
	if len(pull.Comments()) > 0 {
		t.Error("commented on a commit that is no longer the head")
	}
}

func TestSixtyRoots(t *testing.T) {
	base, head := files{}, files{}
	var artifacts []githubtest.Artifact
	for i := range 60 {
		root := fmt.Sprintf("envs/e%02d", i)
		s := rename(t, root)
		base, head = join(base, s.base, files{root + "/notes.tf": "# " + root + "\n"}), join(head, s.head)
		artifacts = append(artifacts, s.packed(t, fmt.Sprint("planward-", i), plan.Origin{Root: root}))
	}
	w := newServerScene(t, githubtest.Options{Events: []string{"check_run"}}, func(*server.Config) {}, base)
	pull := w.open(head)
	calls := w.callsDuring(func() { pull.RunCI(artifacts...) })
	w.expect(pull.Head(), "failure", "!plan-missing")
	if got := writes(calls); len(got) != 3 || len(calls) > 25+2*len(artifacts) {
		t.Errorf("made %d calls, and the writes %q", len(calls), got)
	}

	one := rename(t, "envs/e07")
	pull = w.open(one.head)
	pull.RunCI(one.raw("tfplan-e07"))
	w.settle()
	calls = w.callsDuring(func() {
		pull.Push(files{"envs/e07/notes.tf": "# More.\n"})
		pull.RunCI(one.raw("tfplan-e07"))
	})
	w.expect(pull.Head(), "failure", "envs/e07", "!envs/e08")
	sources := slices.DeleteFunc(slices.Clone(calls), func(c githubtest.Call) bool {
		return !strings.Contains(c.Path, "/git/") && !strings.Contains(c.Path, "/tarball/")
	})
	if t.Logf("a second push makes %d calls", len(calls)); len(sources) != 2 || len(calls) > 12 {
		t.Errorf("a second push made %d calls, %d of them for sources; want one tree and one blob", len(calls),
			len(sources))
	}
}

func TestNoCheckIsLeftWaiting(t *testing.T) {
	s := update(t, ".")
	w := newScene(t, s.base)
	pull := w.open(s.head)
	first := pull.Head()
	w.expect(first, inProgress)
	second := pull.Push(files{"n": "1"})
	w.expect(first, "failure", "a newer commit replaced")
	pull.RunCI(s.raw("tfplan"))
	w.settle()
	pull.Push(files{"n": "2"})
	w.expect(second, "success")

	pull.Close()
	w.expect(pull.Head(), "failure", "was closed")
	pull.Reopen()
	w.expect(pull.Head(), inProgress)
	w.gh.Hold(true)
	pull.DeleteComment(maintainer, w.sticky(pull).ID)
	w.gh.Hold(false)
	pull.RunCI(s.raw("tfplan"))
	w.expect(pull.Head(), "success")
	w.sticky(pull, "Passed")
}

func TestARunThatIsNotListedYetIsFoundByItsSuite(t *testing.T) {
	s := rename(t, ".")
	w := newServerScene(t, githubtest.Options{Events: []string{"check_run"}}, func(*server.Config) {}, s.base)
	w.gh.Before(func(c githubtest.Call) {
		if strings.Contains(c.Query, "head_sha=") {
			w.gh.Inject(githubtest.Fault{Path: c.Path, Times: 1, Status: 404})
		}
	})
	for _, fork := range []bool{false, true} {
		pull := w.repo.OpenPull(githubtest.PullSpec{Fork: fork, Files: join(s.head, files{"n": fmt.Sprint(fork)})})
		pull.RunCI(s.raw("tfplan"))
		w.expect(pull.Head(), "failure", "moved {")
	}
	if !slices.ContainsFunc(w.gh.Calls(), func(c githubtest.Call) bool {
		return strings.Contains(c.Query, "check_suite_id=")
	}) {
		t.Error("no run was asked for by its suite")
	}
}
