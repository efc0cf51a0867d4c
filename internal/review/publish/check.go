package publish

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/planward/planward/internal/comment"
	"github.com/planward/planward/internal/github"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/review/gate"
)

// CheckName is the name under which branch rules require the check.
const CheckName = "planward"

// ApplyButton identifies the check's button that does what "/planward apply" does.
const ApplyButton = "apply"

// retired starts the external id of a check that [Publisher.Retire] has ended.
const retired = "retired-"

// A Verdict is a review as it is to be shown.
type Verdict struct {
	Conclusion gate.Conclusion
	Report     *report.Report // nil if the review could not be made
	Context    comment.Context
	Deadline   time.Time // of a verdict that is [gate.Waiting]
}

// CanApply reports whether the verdict has edits that planward can commit.
func (v Verdict) CanApply() bool {
	return v.Report != nil && len(v.Report.Edits) > 0 && v.Context.PullRequest && !v.Context.Fork &&
		v.Conclusion != gate.Waiting
}

// Check brings the commit's check up to date. A completed check run cannot be
// reopened, nor its annotations removed, so any change to one makes a new run.
// So does newCheck, for a person who asked for another review.
func (p *Publisher) Check(ctx context.Context, v Verdict, newCheck bool) error {
	last, err := p.Record.Check, error(nil)
	if !p.unchecked {
		if last, err = p.lastCheck(ctx, last); err != nil {
			return err
		}
	}
	check := p.check(v)
	content := contentDigest(check)
	if strings.HasPrefix(last.ExternalID, content) && last.Completed == (v.Conclusion != gate.Waiting) &&
		(!newCheck || !last.Completed) {
		p.Record.Check = last
		return nil
	}
	if err := p.CheckHead(ctx); err != nil {
		return err
	}
	p.unchecked = false
	check.ExternalID = fmt.Sprintf("%s-%d", content, last.ID)
	id, open := last.ID, last.ID != 0 && !last.Completed
	if open {
		err = p.Repo.UpdateCheck(ctx, id, check)
	}
	if !open || errors.Is(err, github.ErrNotFound) {
		id, err = p.Repo.CreateCheck(ctx, check)
	}
	if err != nil {
		return err
	}
	p.Record.Check = CheckRecord{Commit: p.Commit, ID: id, ExternalID: check.ExternalID,
		Completed: v.Conclusion != gate.Waiting}
	return nil
}

// lastCheck asks GitHub, since a crash may have kept a write out of the record.
func (p *Publisher) lastCheck(ctx context.Context, kept CheckRecord) (CheckRecord, error) {
	run, _, err := p.Repo.OwnCheck(ctx, kept.Commit, CheckName)
	if kept.ID > run.ID || kept.ID == run.ID && run.ExternalID == "" {
		return kept, err
	}
	return CheckRecord{Commit: kept.Commit, ID: run.ID, ExternalID: run.ExternalID, Completed: run.Done()}, err
}

// Retire ends the checks that still wait on earlier heads, and on the commit
// too if the pull request is closed. Nothing will review those again.
func (p *Publisher) Retire(ctx context.Context, conclusion gate.Conclusion, closed bool) (err error) {
	r := p.Record
	for ; len(r.Earlier) > 0; r.Earlier = r.Earlier[1:] {
		if _, err := p.retireCheck(ctx, r.Earlier[0], conclusion, "a newer commit replaced this one"); err != nil {
			return err
		}
	}
	if closed && !r.Check.Completed {
		r.Check, err = p.retireCheck(ctx, r.Check, conclusion, "the pull request was closed")
	}
	return err
}

func (p *Publisher) retireCheck(
	ctx context.Context, kept CheckRecord, conclusion gate.Conclusion, why string,
) (CheckRecord, error) {
	last, err := p.lastCheck(ctx, kept)
	if err != nil || last.ID == 0 || last.Completed {
		return kept, err
	}
	if err := p.CheckLease(ctx); err != nil {
		return kept, err
	}
	check := github.Check{
		Name: CheckName, Commit: last.Commit, ExternalID: fmt.Sprint(retired, last.ID), Conclusion: string(conclusion),
		Title:   "Not reviewed: " + why,
		Summary: "planward stopped waiting for this commit's plans, because " + why + ".",
	}
	if err := p.Repo.UpdateCheck(ctx, last.ID, check); err != nil && !errors.Is(err, github.ErrNotFound) &&
		!errors.Is(err, github.ErrRejected) {
		return kept, err
	}
	return CheckRecord{Commit: last.Commit, ID: last.ID, ExternalID: check.ExternalID, Completed: true}, nil
}

func (p *Publisher) check(v Verdict) github.Check {
	out := comment.Check(v.Report, v.Context)
	check := github.Check{
		Name: CheckName, Commit: p.Commit, Conclusion: string(v.Conclusion),
		Title: out.Title, Summary: out.Summary, Text: out.Text,
	}
	// Annotations only ever add up, so they wait for the last write.
	if v.Conclusion != gate.Waiting {
		for _, a := range out.Annotations {
			check.Annotations = append(check.Annotations, github.Annotation(a))
		}
	}
	if v.Conclusion == gate.ActionRequired { // GitHub's "Resolve" button leads there
		check.DetailsURL = fmt.Sprintf("%s/pull/%d", p.Repo.WebURL(), p.Number)
	}
	if v.CanApply() {
		check.Buttons = []github.Button{{ID: ApplyButton, Label: "Apply blocks",
			Description: "Commit the suggested blocks"}}
	}
	return check
}
