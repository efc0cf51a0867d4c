package review

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/planward/planward/internal/github"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/review/gate"
	"github.com/planward/planward/internal/review/publish"
)

// An Answer is what came of one request.
type Answer struct {
	Request  string `json:"request"`
	Done     bool   `json:"done,omitempty"`   // something was carried out
	Reply    string `json:"reply,omitempty"`  // Markdown that says why the rest was not
	NewCheck bool   `json:"afresh,omitempty"` // it asked for a new check run
}

// An execution is one request being carried out. All that it does may be
// repeated, until its answer is in the memo.
type execution struct {
	*attempt
	request  Request
	pr       github.PullRequest
	assessed *assessment // nil if the review could not be made

	done, newCheck bool
	refusals       []report.Text
	patch          string // for the reply, in place of a commit
}

func (e *execution) refuse(format string, args ...any) {
	e.refusals = append(e.refusals, report.Say(format, args...))
}

// runRequests carries out requests in order, and returns an answer for each. It
// leaves the assessment as they make it.
func (a *attempt) runRequests(
	ctx context.Context, pr github.PullRequest, assessed *assessment, pending []Request,
) ([]Answer, error) {
	var answers []Answer
	for _, request := range pending {
		if i := slices.IndexFunc(a.Memo.Answers, func(old Answer) bool { return old.Request == request.ID }); i >= 0 {
			answers = append(answers, a.Memo.Answers[i])
			continue
		}
		e := &execution{attempt: a, request: request, pr: pr, assessed: assessed}
		if err := e.run(ctx); err != nil {
			return nil, err
		}
		answers = append(answers, Answer{request.ID, e.done, publish.Reply(e.refusals, e.patch), e.newCheck})
	}
	if len(answers) > 0 {
		a.Memo.Answers = answers
	}
	return answers, nil
}

func (e *execution) run(ctx context.Context) error {
	if len(e.request.Commands) == 0 {
		return nil
	}
	if !e.request.Rerun {
		allowed, err := e.Repo.CanWrite(ctx, e.request.Sender)
		if err != nil && !errors.Is(err, github.ErrForbidden) {
			return err
		}
		if !allowed {
			e.refuse("Nothing was done: commands need write access to this repository, "+
				"and GitHub does not confirm that %s has it.", e.request.Sender)
			return nil
		}
	}
	var pairings, acceptances []gate.Command
	var fixes []string
	apply := false
	for _, c := range e.request.Commands {
		switch {
		case c.Fault != nil:
			e.refusals = append(e.refusals, c.Fault)
		case c.Verb == gate.Review:
			e.done, e.newCheck = true, true
		case e.assessed == nil:
			e.refuse("`/planward %s` was not carried out, because this commit could not be reviewed. "+
				"The check says why.", c.Verb)
		case c.Verb == gate.Accept:
			acceptances = append(acceptances, c)
		case c.Verb == gate.Apply:
			apply, fixes = true, append(fixes, c.Rules...)
		default:
			pairings = append(pairings, c)
		}
	}
	// Pairings go first, since they change the findings and the blocks.
	if err := e.pair(ctx, pairings); err != nil {
		return err
	}
	if err := e.accept(ctx, acceptances); err != nil {
		return err
	}
	switch {
	case apply && len(e.refusals) > 0:
		e.refuse("Nothing was committed, because the same comment has a line that was not carried out.")
	case apply:
		return e.apply(ctx, fixes)
	}
	return nil
}

// answer tells each sender what came of their request, and finishes it. It
// returns when to try again for those that GitHub would not take.
func (a *attempt) answer(ctx context.Context, requests []Request, answers []Answer) (again time.Time, _ error) {
	for i, request := range requests {
		var err error
		if answers[i].Reply != "" {
			err = a.out.PostReply(ctx, request.ID, answers[i].Reply)
		}
		if answers[i].Done && request.Comment != 0 && err == nil {
			err = a.out.React(ctx, request.Comment)
		}
		retry, err := a.warnAndRetry(ctx, "a command's answer is not published", err)
		if err == nil && retry.IsZero() {
			err = a.Keeper.Finish(ctx, request)
		}
		if err != nil {
			return time.Time{}, err
		}
		again = earliest(again, retry)
	}
	if again.IsZero() {
		a.Memo.Answers = nil
	}
	return again, nil
}

// discard finishes requests without carrying them out.
func (a *attempt) discard(ctx context.Context, pending []Request) error {
	for _, request := range pending {
		if err := a.Keeper.Finish(ctx, request); err != nil {
			return err
		}
	}
	return nil
}
