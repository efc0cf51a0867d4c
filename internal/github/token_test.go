package github_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/planward/planward/internal/github"
	"github.com/planward/planward/internal/github/githubtest"
	"github.com/planward/planward/internal/github/githubtest/conform"
	"github.com/planward/planward/internal/testenv"
)

func TestEachKindOfTokenHasItsOwnRights(t *testing.T) {
	gh := conform.New(t, githubtest.Options{})
	repo := gh.Repo("acme/infra", githubtest.Files{"a": "1"})
	repo.Grant("ada", "write")
	repo.Grant("bob", "read")
	repo.Team("sre", "ada")
	head := repo.OpenPull(githubtest.PullSpec{Files: githubtest.Files{"a": "2"}}).Head()
	for name, test := range map[string]struct {
		token, user, creator string
		seesTeams            bool
	}{
		"a job":            {repo.JobToken("statuses: write"), "", github.ActionsBot, false},
		"a job that reads": {repo.JobToken("statuses: read"), "", "", false},
		"a writer":         {repo.PersonalToken("ada"), "ada", "ada", true},
		"a reader":         {repo.PersonalToken("bob"), "bob", "", true},
	} {
		r, err := github.NewTokenRepo(github.Config{APIURL: gh.APIURL}, "acme/infra", test.token)
		testenv.Must(t, err)
		if user, err := r.User(t.Context()); user != test.user || err != nil {
			t.Errorf("%s is %q (%v)", name, user, err)
		}
		status, err := r.CreateStatus(t.Context(), head, github.Status{
			Context: "c", State: "pending", Description: github.Description(strings.Repeat("é🔴 ", 100)),
		})
		if status.Creator != test.creator || (test.creator == "") != errors.Is(err, github.ErrForbidden) {
			t.Errorf("%s set a status as %q (%v)", name, status.Creator, err)
		}
		if _, err := r.CreateCheck(t.Context(), github.Check{Name: "c", Commit: head}); !errors.Is(err,
			github.ErrForbidden) {
			t.Errorf("%s may create check runs (%v)", name, err)
		}
		if member, err := r.InTeam(t.Context(), "acme", "sre", "ada"); member != test.seesTeams ||
			member != (err == nil) {
			t.Errorf("%s: ada is a member: %t (%v)", name, member, err)
		}
	}
}
