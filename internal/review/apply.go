package review

import (
	"cmp"
	"context"
	"errors"

	"github.com/planward/planward/internal/comment"
	"github.com/planward/planward/internal/github"
	"github.com/planward/planward/internal/patch"
	"github.com/planward/planward/internal/report"
)

const branchMoved = "Nothing was committed: the branch has changed since the review that you saw. " +
	"Read the new review, then ask again."

// apply commits the report's edits and the fixes of the given rules, in whatever
// roots: all in one commit, or none.
func (e *execution) apply(ctx context.Context, fixes []string) (err error) {
	if earlier := e.Memo.Applying; earlier.Request == e.request.ID {
		if e.done, err = e.out.Applied(ctx, earlier.Parent); e.done || err != nil {
			return err
		}
	}
	r := *e.assessed.report
	r.Edits, _ = patch.Select(&r, fixes...) // the next review offers what overlaps
	if err := e.checkApply(ctx, &r); err != nil || len(e.refusals) > 0 {
		return err
	}
	e.Memo.Applying = applying{Request: e.request.ID, Parent: e.pr.Head}
	if err := e.save(ctx); err != nil {
		return err
	}
	sources := e.assessed.sources
	switch err = e.out.Apply(ctx, e.pr.HeadRef, e.request.Sender, &r, sources.Head.FS, sources.HeadTree); {
	case err == nil:
		e.done = true
	case errors.Is(err, github.ErrHeadMoved):
		if e.done, err = e.out.Applied(ctx, e.pr.Head); !e.done && err == nil {
			e.refuse(branchMoved)
		}
	case errors.Is(err, github.ErrDeferred):
		e.refuse("Nothing was committed: planward is near GitHub's hourly limit on writes. " +
			"Ask again later, or run `planward fix`.")
		return nil
	case errors.Is(err, github.ErrForbidden), errors.Is(err, github.ErrRejected), errors.Is(err, github.ErrNotFound):
		e.refuse("GitHub refused the commit: %s. Make the edits by hand, or with `planward fix`.", err.Error())
		return nil
	}
	return err
}

// checkApply refuses a commit that cannot be made, or that nobody has reviewed.
func (e *execution) checkApply(ctx context.Context, r *report.Report) error {
	assessed := e.assessed
	reviewed := cmp.Or(e.request.Commit, e.Memo.Published.Commented)
	switch {
	case e.pr.Fork:
		e.refuse("planward cannot commit to a fork. Its review comment has the blocks as a patch for `git apply`.")
	case reviewed != e.pr.Head && (reviewed != "" || e.request.Late):
		e.refuse(branchMoved)
	case len(assessed.plans.Waiting) > 0:
		e.refuse("Nothing was committed: %s still to come, and may need other edits. Ask again after the verdict.",
			waitingFor(len(assessed.plans.Waiting)))
	case len(r.Edits) == 0:
		e.refuse("There is nothing to commit: this review suggests no edit to a file of this repository.")
	}
	if len(e.refusals) > 0 {
		return nil
	}
	// The edits are tried in memory first, so that a fault in one leaves no part of the others.
	diff, err := comment.Patch(r, assessed.sources.Head.FS)
	if err != nil {
		e.refuse("Nothing was committed: %s. Make the edits by hand, or with `planward fix`.", err.Error())
		return nil
	}
	starts, err := e.Actor.StartsWorkflows(ctx)
	if err == nil && !starts {
		e.patch = diff
		e.refuse("Nothing was committed: GitHub starts no workflow for a commit made with a job's token, " +
			"so its checks would never report. Commit the review's suggestions, or run `planward fix` and push.")
	}
	return err
}

func waitingFor(plans int) report.Prose {
	if plans == 1 {
		return "a plan is"
	}
	return report.Count(plans, "plan") + " are"
}
