package cli

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"regexp"
	"strconv"
	"strings"

	"github.com/planward/planward/internal/ci"
	"github.com/planward/planward/internal/comment"
	"github.com/planward/planward/internal/review/gather"
)

type ciCommand struct {
	Repo         string   `placeholder:"OWNER/NAME" help:"The repository (default: GITHUB_REPOSITORY)."`
	PR           int      `name:"pr" placeholder:"N" help:"The pull request, for a call from another CI."`
	Commit       string   `placeholder:"SHA" help:"The commit that was planned. Plans count only for the head."`
	Last         bool     `help:"Say that no more plans will come for this commit, so that a missing one fails."`
	CommitBlocks bool     `help:"Let /planward apply commit: GITHUB_TOKEN is an App's, whose commits start workflows."`
	Plans        []string `arg:"" optional:"" name:"plan" help:"A plan, as [ROOT[@NAME]=]PLAN. They add up over calls."`
}

func (*ciCommand) Help() string {
	return `Does what the server does, with the token in GITHUB_TOKEN: sets the commit status "planward", keeps one ` +
		`comment and carries out commands. In GitHub Actions it takes no arguments, ` +
		`and handles the event that started the job. It exits 0 once it has reported, whatever the verdict.

Examples:

	planward ci
	planward ci --repo acme/infra --pr 7 envs/prod=plan.json`
}

var commitPrefix = regexp.MustCompile(`^[0-9a-f]{7,64}$`)

func (c *ciCommand) Run(s *session) error {
	called := c.PR != 0 || len(c.Plans) > 0 || c.Last || c.Commit != ""
	cfg := ci.Config{
		APIURL: os.Getenv("GITHUB_API_URL"), Repository: cmp.Or(c.Repo, os.Getenv("GITHUB_REPOSITORY")),
		Token: strings.TrimSpace(os.Getenv("GITHUB_TOKEN")), AppToken: c.CommitBlocks,
		Logger: slog.New(slog.NewTextHandler(s.Err, nil)),
	}
	cfg.RunID, _ = strconv.ParseInt(os.Getenv("GITHUB_RUN_ID"), 10, 64) // absent outside of Actions
	event := os.Getenv("GITHUB_EVENT_NAME")
	switch c.Commit = strings.ToLower(c.Commit); {
	case called && c.PR <= 0:
		return errors.New("name the pull request, as in: planward ci --repo OWNER/NAME --pr N PLAN")
	case !called && (event == "" || os.Getenv("GITHUB_EVENT_PATH") == ""):
		return errors.New("GITHUB_EVENT_NAME and GITHUB_EVENT_PATH are not both set; " +
			"outside of GitHub Actions, run: planward ci --repo OWNER/NAME --pr N PLAN")
	case cfg.Repository == "":
		return errors.New("GITHUB_REPOSITORY is not set; name the repository with --repo OWNER/NAME")
	case cfg.Token == "":
		return errors.New("GITHUB_TOKEN is not set; " +
			"give it a token that may set commit statuses and comment on pull requests")
	case c.Commit != "" && !commitPrefix.MatchString(c.Commit):
		return fmt.Errorf("--commit %s is not a commit's SHA", c.Commit)
	}

	var results []ci.Result
	cfg.Reported = func(r ci.Result) {
		if last := len(results) - 1; last >= 0 && results[last].Number == r.Number {
			results = results[:last]
		}
		results = append(results, r)
	}
	runner, err := ci.New(cfg)
	if err != nil {
		return err
	}
	if called {
		err = c.deliver(s, runner)
	} else {
		err = handleEvent(s, runner, event)
	}
	if err != nil && len(results) == 0 {
		return err
	}
	return errors.Join(err, s.summarize(results))
}

func handleEvent(s *session, runner *ci.Runner, event string) error {
	payload, err := os.ReadFile(os.Getenv("GITHUB_EVENT_PATH"))
	if err != nil {
		return fmt.Errorf("GITHUB_EVENT_PATH: %w", err)
	}
	return runner.Event(s.ctx, event, payload)
}

func (c *ciCommand) deliver(s *session, runner *ci.Runner) error {
	call, at := ci.Call{Number: c.PR, Last: c.Last}, location{top: ".", within: "."}
	for _, text := range c.Plans {
		arg, err := parsePlanArg(text, at)
		if err != nil {
			return err
		}
		entries, _, err := s.readPlanFile(arg, at)
		if err != nil {
			return err
		}
		for _, e := range entries {
			declared, _ := e.State()
			declared.Root = cmp.Or(arg.state.Root, declared.Root)
			declared.Workspace = cmp.Or(arg.state.Workspace, declared.Workspace)
			call.Plans = append(call.Plans, gather.Delivered{Entry: e, Declared: declared, Commit: c.Commit})
		}
	}
	return runner.Deliver(s.ctx, call)
}

// summarize prints each verdict, and adds its review to the job's summary. Only
// the summary gets a repository's text: in a job's log it could be a workflow command.
func (s *session) summarize(results []ci.Result) error {
	if len(results) == 0 {
		return s.printf("There is no open pull request or merge group to review.\n")
	}
	var summary strings.Builder
	for _, r := range results {
		subject := fmt.Sprintf("pull request #%d", r.Number)
		if r.Number == 0 {
			subject = "the merge group"
		}
		if err := s.printf("The status of %s at %.7s is %s.\n", subject, r.Commit, r.State); err != nil {
			return err
		}
		summary.WriteString(strings.TrimSuffix(r.Markdown, comment.Marker+"\n") + "\n")
	}
	name := os.Getenv("GITHUB_STEP_SUMMARY")
	if name == "" {
		return nil
	}
	file, err := os.OpenFile(name, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600)
	if err == nil {
		_, err = file.WriteString(summary.String())
		err = errors.Join(err, file.Close())
	}
	if err != nil { // the verdict is reported all the same
		s.warnf("planward: the job's summary was not written: %v", err)
	}
	return nil
}
