package githubtest_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/planward/planward/internal/github/githubtest"
	"github.com/planward/planward/internal/testenv"
)

func TestRunsAndArtifacts(t *testing.T) {
	repo, c := start(t, githubtest.Options{})
	pull := repo.OpenPull(githubtest.PullSpec{})
	run := pull.StartRun(githubtest.RunSpec{Jobs: []string{"a", "b"}})
	runs, path := infra+"/actions/runs?head_sha="+pull.Head(), fmt.Sprint(infra, "/actions/runs/", run.ID)
	run.Finish("a", "success", githubtest.Artifact{Name: "tfplan", Data: []byte("old")})
	c.get(runs).has("workflow_runs.0.status", "in_progress", "workflow_runs.0.pull_requests.0.number", "1")
	run.Finish("b", "failure")
	c.get(runs).has("workflow_runs.0.conclusion", "failure")
	run.Rerun("b")
	run.Finish("b", "success", githubtest.Artifact{Name: "tfplan", Data: []byte("new")})
	c.get(runs).has("workflow_runs.0.conclusion", "success", "workflow_runs.0.run_attempt", "2")
	c.get(path+"/jobs").has("total_count", "2")
	c.get(path+"/jobs?filter=all").has("total_count", "3")
	c.get(infra+"/commits/"+pull.Head()+"/check-runs").has("total_count", "2")

	download := infra + "/actions/artifacts/" + c.get(path+"/artifacts").has("total_count",
		"2").at("artifacts.0.id") + "/zip"
	link, bare := c.get(download).is(302).header.Get("Location"), c.with("Authorization", "")
	c.get(link).is(400)
	testenv.Equal(t, string(bare.get(link).body), "new")
	c.gh.Advance(time.Minute)
	bare.get(link).is(403)
	run.ExpireArtifacts()
	c.get(download).is(410)
	run.DeleteArtifacts()
	c.get(download).is(404)
}

func TestForksAreNotListed(t *testing.T) {
	repo, c := start(t, githubtest.Options{})
	pull := repo.OpenPull(githubtest.PullSpec{Fork: true, Author: "stranger", Branch: "fix"})
	run := pull.StartRun(githubtest.RunSpec{NeedsApproval: true})
	c.get(infra+"/actions/runs").has("workflow_runs.0.conclusion", "action_required", "workflow_runs.0.pull_requests.#",
		"0")
	run.Approve()
	c.get(infra+"/commits/"+pull.Head()+"/check-runs").has("total_count", "1", "check_runs.0.pull_requests.#", "0")
	c.get(infra+"/commits/"+pull.Head()+"/pulls").has("#", "0")
	c.get(infra+"/pulls?head=stranger:fix").has("0.head.sha", pull.Head())
	c.get("/repos/stranger/infra/git/trees/fix").is(404)
}

func TestChecks(t *testing.T) {
	repo, c := start(t, githubtest.Options{})
	pull := repo.OpenPull(githubtest.PullSpec{})
	path := infra + "/check-runs/" + c.do("POST", infra+"/check-runs",
		obj{"name": "planward", "head_sha": pull.Head(), "status": "in_progress"}).is(201).at("id")
	note := obj{"path": "main.tf", "start_line": 1, "end_line": 1, "annotation_level": "failure", "message": "m"}
	output := func(summary string, notes ...obj) obj {
		return obj{"output": obj{"title": "t", "summary": summary, "annotations": append([]obj{}, notes...)}}
	}
	button := obj{"label": "Apply", "description": "d", "identifier": "apply"}
	for _, bad := range []obj{
		{"status": "completed"},
		output(strings.Repeat("é", 32768)),
		output("s", slices.Repeat([]obj{note}, 51)...),
		output("s", obj{"path": "a", "start_line": 1, "end_line": 2, "start_column": 1, "annotation_level": "notice",
			"message": "m"}),
		{"actions": []obj{button, button, button, button}},
		{"actions": []obj{{"label": strings.Repeat("x", 21), "description": "d", "identifier": "i"}}},
	} {
		c.do("PATCH", path, bad).is(422)
	}
	c.do("PATCH", path, output(strings.Repeat("x", 65535), note)).is(200)
	c.do("PATCH", path, output("s", note)).has("output.annotations_count", "2")
	if pull.Click("ada", "apply") == nil {
		t.Error("clicked a button that is not there")
	}
	c.do("PATCH", path, obj{"conclusion": "failure", "actions": []obj{button}}).is(200)
	c.do("PATCH", path, obj{"status": "in_progress"}).has("status", "completed")
	testenv.Must(t, pull.Click("ada", "apply"))
	pull.RerunCheck("ada")
	pull.RerunSuite("ada")
	check, err := pull.AwaitVerdict(t.Context())
	testenv.Must(t, err)
	testenv.Equal(t, check.Conclusion, "failure")

	theirs := fmt.Sprint(infra, "/check-runs/", repo.PostCheck(githubtest.Check{
		App: githubtest.App{ID: 9, Slug: "ci"}, Name: "plan", HeadSHA: pull.Head(), Conclusion: "success",
		Text: "packed",
	}))
	c.get(theirs).has("output.text", "packed", "app.slug", "ci")
	c.do("PATCH", theirs, obj{"conclusion": "failure"}).is(403)
}

func TestComments(t *testing.T) {
	repo, c := start(t, githubtest.Options{PageSize: 1})
	pull := repo.OpenPull(githubtest.PullSpec{})
	theirs := fmt.Sprint(infra, "/issues/comments/", pull.Say("ada", "first"))
	c.do("POST", infra+"/issues/1/comments", obj{"body": strings.Repeat("x", 65537)}).is(422)
	ours := infra + "/issues/comments/" + c.do("POST", infra+"/issues/1/comments", obj{"body": "second"}).at("id")
	c.do("PATCH", ours, obj{"body": "edited"}).is(200)
	first := c.get(infra+"/issues/1/comments").has("0.body", "first")
	c.get(first.next()).has("0.body", "edited", "0.user.login", githubtest.Bot, "0.user.type", "Bot")
	c.do("POST", theirs+"/reactions", obj{"content": "+1"}).is(201)
	c.do("POST", theirs+"/reactions", obj{"content": "+1"}).is(200)
	testenv.Equal(t, pull.Comments()[0].Reactions, []string{"+1"})
	c.do("DELETE", ours, nil).is(204)
	c.get(ours).is(404)
}

func TestReviewsStayInTheDiff(t *testing.T) {
	repo, c := start(t, githubtest.Options{})
	// Two hunks: lines 1 to 5, where 2 is replaced, and 13 to 16.
	pull := repo.OpenPull(githubtest.PullSpec{Files: files{"main.tf": strings.Replace(tenLines, "2", "two",
		1) + "a\nb\nc\nd\ne\nf\n"}})
	review := func(path string, start, line int) answer {
		comment := obj{"path": path, "line": line, "side": "RIGHT", "body": "````suggestion\nf\n```\n````\n"}
		if start > 0 {
			comment["start_line"] = start
		}
		return c.do("POST", infra+"/pulls/1/reviews",
			obj{"commit_id": pull.Head(), "event": "COMMENT", "body": "b", "comments": []obj{comment}})
	}
	review("mod/net.tf", 0, 1).is(422)
	review("main.tf", 0, 6).is(422)
	review("main.tf", 2, 2).is(422)
	review("main.tf", 2, 16).is(422)
	review("main.tf", 1, 3).is(200)
	review("main.tf", 0, 16).is(200)
	c.get(infra+"/pulls/1/reviews").has("#", "2")
	c.get(infra+"/pulls/1/comments").has("0.start_line", "1", "1.line", "16")

	inline := pull.InlineComments()
	if _, err := pull.ApplySuggestion(inline[0]); err == nil {
		t.Error("applied a suggestion across a deleted line")
	}
	sha, err := pull.ApplySuggestion(inline[1])
	testenv.Must(t, err)
	if got := repo.Commit(sha).Files["main.tf"]; !strings.HasSuffix(got, "\ne\nf\n```\n") {
		t.Errorf("after the suggestion: %q", got)
	}
}
