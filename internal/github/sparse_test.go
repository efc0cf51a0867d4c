package github

import (
	"net/http"
	"testing"
)

func TestAPullRequestIsFoundByAnyLookUpThatAnswers(t *testing.T) {
	const found = `[{"number": 2, "state": "closed", "head": {"sha": "c"}}, {"number": 3, "head": {"sha": "c"}}, ` +
		`{"number": 4, "head": {"sha": "d"}}]`
	for _, by := range []string{"list", "branch", "commit"} {
		s := newScript(t)
		s.HandleFunc("GET /repos/o/r/pulls", func(w http.ResponseWriter, r *http.Request) {
			if head := r.FormValue("head"); by == "list" || by == "branch" && head == "eve:a/b" {
				ok(found)(w, r)
			} else {
				ok(`[]`)(w, r)
			}
		})
		s.HandleFunc("GET /repos/o/r/actions/runs", func(w http.ResponseWriter, r *http.Request) {
			if r.FormValue("check_suite_id") == "9" {
				ok(`{"workflow_runs": [{"id": 1, "head_sha": "c", "head_branch": "a/b", "head_repository": {"owner": `+
					`{"login": "eve"}}}]}`)(w, r)
			} else {
				ok(`{"workflow_runs": []}`)(w, r)
			}
		})
		if by == "commit" {
			s.inTurn("GET /repos/o/r/commits/c/pulls", ok(found))
		}
		if prs, err := s.repo.PullRequestsAt(t.Context(), "c", []int64{9}); err != nil || len(prs) != 1 ||
			prs[0].Number != 3 {
			t.Errorf("by %s: got %v, %v", by, prs, err)
		}
	}
}

func TestARunCountsOnceAndOnlyForItsCommit(t *testing.T) {
	s := newScript(t)
	s.inTurn("GET /repos/o/r/actions/runs",
		ok(`{"workflow_runs": [{"id": 1, "head_sha": "c", "check_suite_id": 5}, {"id": 2, "head_sha": "d", `+
			`"check_suite_id": 6}]}`))
	runs, err := s.repo.Runs(t.Context(), "c", []int64{5, 6, 7})
	if calls := s.count("GET /repos/o/r/actions/runs"); err != nil || len(runs) != 1 || runs[0].ID != 1 || calls != 2 {
		t.Errorf("got %v, %v in %d calls", runs, err, calls)
	}
}

func TestAForkIsToldFromAReplyThatSaysLittle(t *testing.T) {
	for body, want := range map[string]bool{
		`{}`: false,
		`{"head": {"repo": {"full_name": "O/r"}}}`:                    false,
		`{"head": {"repo": {"id": 42}}}`:                              false,
		`{"head": {"repo": {"full_name": "eve/r"}}}`:                  true,
		`{"head": {"repo": {"id": 1}}, "base": {"repo": {"id": 42}}}`: true,
		`{"head": {"repo": null}, "base": {"repo": {"id": 42}}}`:      true,
	} {
		s := newScript(t)
		s.inTurn("GET /repos/o/r/pulls/1", ok(body))
		if pr, err := s.repo.PullRequest(t.Context(), 1); err != nil || pr.Fork != want {
			t.Errorf("%s: fork %t, %v", body, pr.Fork, err)
		}
	}
}

func TestCallsThatAServerLacksAreNotRetried(t *testing.T) {
	s := newScript(t)
	s.inTurn("GET /repos/o/r/actions/runs/1/jobs", reply(http.StatusNotImplemented, ""))
	if _, err := s.repo.Jobs(t.Context(), 1); err != nil || s.count("GET") != 1 {
		t.Errorf("jobs: %v after %d calls", err, s.count("GET"))
	}
	s.inTurn("GET /app", reply(http.StatusUnauthorized, ""))
	s.inTurn("GET /repos/o/r/issues/1/comments", ok(`[{"id": 1, "body": "m", "user": {"login": "x[bot]"}}]`))
	if own, err := s.repo.OwnComments(t.Context(), 1, "m"); err != nil || len(own) != 1 {
		t.Errorf("comments: %v, %v", own, err)
	}
	s.inTurn("GET /repos/o/r/git/commits/c", ok(`{"tree": {"sha": "t"}}`))
	s.inTurn("GET /repos/o/r/git/trees/t", ok(`{"tree": [{"path": "a", "type": "blob"}]}`))
	if tree, err := s.repo.Tree(t.Context(), "c"); err != nil || len(tree.Files) != 1 {
		t.Errorf("tree: %v, %v", tree, err)
	}
}
