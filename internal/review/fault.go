package review

import (
	"errors"

	"github.com/planward/planward/internal/github"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/review/gate"
	"github.com/planward/planward/internal/review/gather"
	"github.com/planward/planward/internal/review/publish"
)

// A fault is a failure that repeating the review cannot mend. Its text is shown.
type fault struct{ text report.Text }

func (f *fault) Error() string { return f.text.String() }

// isPermanent reports whether a failure to review should conclude the check now,
// rather than after more attempts.
func isPermanent(err error) bool {
	_, isFault := errors.AsType[*fault](err)
	_, isLimit := errors.AsType[*gather.LimitError](err)
	return isFault || isLimit || errors.Is(err, github.ErrForbidden) || errors.Is(err, github.ErrTooLarge)
}

// classifyFailure sorts a failure to review into a cause to conclude with, or an error
// to try again on. The subject exists, so a "not found" is no reason to give
// up on it: a new commit may be slow to show, or a permission may be lacking.
func (a *attempt) classifyFailure(failure error) (cause, retry error) {
	missing := errors.Is(failure, github.ErrNotFound)
	switch {
	case isPermanent(failure), missing && a.Attempt > 2:
		return failure, nil
	case missing:
		return nil, errors.New(failure.Error()) // no longer [github.Final]
	}
	return nil, failure
}

// unreviewed returns the verdict for a review that could not be made.
func (a *attempt) unreviewed(cause error) publish.Verdict {
	s := a.lastSettings()
	v := publish.Verdict{Conclusion: gate.ConclusionWithoutReview(s), Context: a.commentContext()}
	v.Context.Advisory, v.Context.Failure = s.Advisory(), explain(cause)
	return v
}

// explain words a cause for the pull request. Errors of other origins may
// name the server's files or its database, and stay in its log.
func explain(cause error) report.Text {
	if f, ok := errors.AsType[*fault](cause); ok {
		return f.text
	}
	if limit, ok := errors.AsType[*gather.LimitError](cause); ok {
		return report.Say("%s", report.Prose(limit.Reason))
	}
	e, ok := errors.AsType[*github.Error](cause)
	switch {
	case ok && errors.Is(e, github.ErrForbidden):
		return report.Say("GitHub denied planward access: %s. Grant that permission to the App's installation, "+
			"or to the token that planward runs with.", e.Error())
	case ok:
		return report.Say("planward could not get what it needs from GitHub: %s.", e.Error())
	}
	return report.Say("The review failed several times. planward's log has the cause.")
}
