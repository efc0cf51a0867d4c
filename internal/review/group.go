package review

import (
	"cmp"
	"context"
	"errors"
	"regexp"
	"slices"
	"strconv"
	"time"

	"github.com/planward/planward/internal/github"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/review/gate"
	"github.com/planward/planward/internal/review/gather"
	"github.com/planward/planward/internal/review/publish"
	"github.com/planward/planward/internal/store"
)

// A merge group's event names no pull request. Its branch names the last one,
// and the subjects of its commits name those ahead of it in the queue.
var (
	queueBranch  = regexp.MustCompile(`gh-readonly-queue/(.+)/pr-(\d+)-[^/]*$`)
	queueSubject = regexp.MustCompile(`^Merge pull request #(\d+) |^.* \(#(\d+)\)(?:\n|$)`)
)

// mergeGroup concludes the check on a merge group's commit: from its own plans
// if it has any, else from its pull requests' verdicts.
func (l *look) mergeGroup(ctx context.Context) (again time.Time, _ error) {
	l.aim(0, l.lease.Subject.SHA)
	pending, err := l.store.Commands(ctx, l.lease.Subject)
	if err != nil {
		return time.Time{}, err
	}
	v, again, err := l.judgeGroup(ctx)
	cause, err := l.triage(err)
	if err != nil {
		return time.Time{}, err
	}
	if cause != nil {
		v = l.broken(cause)
	}
	if _, err := l.publish(ctx, v, nil, len(pending) > 0); err != nil {
		return time.Time{}, err
	}
	return again, l.drop(ctx, pending) // only a re-run can reach a group
}

func (l *look) judgeGroup(ctx context.Context) (v publish.Verdict, again time.Time, _ error) {
	group := l.lease.Subject
	target := github.PullRequest{Head: group.SHA, BaseRef: group.BaseBranch, Base: group.BaseSHA}
	var numbers []int
	if m := queueBranch.FindStringSubmatch(group.Branch); m != nil {
		target.BaseRef, numbers = cmp.Or(target.BaseRef, m[1]), appendNumber(numbers, m[2])
	}
	if target.Base == "" {
		commit, err := l.repo.Commit(ctx, group.SHA)
		if err != nil {
			return v, again, err
		}
		target.Base = append(commit.Parents, group.SHA)[0]
	}
	target.BaseRef = cmp.Or(target.BaseRef, target.Base)
	c, err := l.repo.Compare(ctx, target)
	if err != nil {
		return v, again, err
	}
	pulls, err := l.members(ctx, target, numbers)
	if err != nil {
		return v, again, err
	}
	numbers = numbers[:0]
	for _, pr := range pulls {
		numbers = append(numbers, pr.Number)
	}
	trigger := gate.Trigger{MergeGroup: true, BaseBranch: target.BaseRef, HeadBranch: group.Branch}
	a, err := l.assess(ctx, gather.Commits{Head: group.SHA, Base: target.Base, Tip: c.Tip}, trigger, numbers...)
	if err != nil {
		return v, again, err
	}
	defer a.plans.Release()

	switch v = a.verdict(l.context()); {
	case v.Conclusion == gate.Waiting:
		return v, l.await(a.plans), nil
	case a.plans.Uploaded:
		v.Context.Remarks = append(v.Context.Remarks, report.Say("This verdict comes from the merge group's own plans."))
		return v, again, nil
	}
	return l.inherit(ctx, a, pulls)
}

func appendNumber(numbers []int, digits string) []int {
	if n, err := strconv.Atoi(digits); err == nil && !slices.Contains(numbers, n) {
		return append(numbers, n)
	}
	return numbers
}

// members returns the group's pull requests, given those that its branch names.
func (l *look) members(ctx context.Context, group github.PullRequest, named []int) ([]github.PullRequest, error) {
	lineage, err := l.repo.Lineage(ctx, group.BaseRef, group.Head)
	if err != nil {
		return nil, err
	}
	numbers := slices.Clone(named)
	for _, commit := range lineage {
		if m := queueSubject.FindStringSubmatch(commit.Message); m != nil {
			numbers = appendNumber(numbers, m[1]+m[2])
		}
	}
	slices.Sort(numbers)
	var pulls []github.PullRequest
	for _, number := range numbers {
		// A subject may also cite an issue, or a pull request merged long ago.
		switch pr, err := l.repo.PullRequest(ctx, number); {
		case errors.Is(err, github.ErrNotFound):
		case err != nil:
			return nil, err
		case pr.Open || slices.Contains(named, number):
			pulls = append(pulls, pr)
		}
	}
	return pulls, nil
}

// inherit makes a group's verdict from those of its pull requests. One that
// has none is reviewed now, and awaited briefly: the whole queue stands behind it.
func (l *look) inherit(ctx context.Context, a *assessment, pulls []github.PullRequest) (v publish.Verdict, again time.Time, _ error) {
	var passed, failed, undecided []string
	for _, pr := range pulls {
		conclusion, err := l.verdictOn(ctx, pr)
		switch name := "#" + strconv.Itoa(pr.Number); {
		case err != nil:
			return v, again, err
		case conclusion == gate.Success:
			passed = append(passed, name)
		case conclusion == gate.Waiting:
			undecided = append(undecided, name)
		default:
			failed = append(failed, name)
		}
	}
	head, err := l.store.SeeHead(ctx, l.lease.Subject, l.out.Commit)
	if err != nil {
		return v, again, err
	}
	const source = "This merge group has no plans of its own, so its verdict is that of its pull requests"
	v = publish.Verdict{Conclusion: gate.Broken(a.sources.Settings), Report: &report.Report{}, Context: l.context()}
	v.Context.Advisory = a.sources.Settings.Advisory()
	switch limit := head.FirstSeen.Add(gate.ShortGrace); {
	case len(failed) > 0:
		v.Context.Failure = report.Say(source+", and the check has not passed on %s.", report.List(failed, 10))
	case len(undecided) > 0 && l.now().Before(limit):
		v.Conclusion, again = gate.Waiting, earliest(l.poll(quickPoll), limit)
		v.Context.Expected, v.Context.Remarks = len(pulls), []report.Text{report.Say(source + ".")}
		for _, name := range undecided { // what is awaited is their plans
			v.Context.Waiting = append(v.Context.Waiting, report.StateID{Root: name})
		}
	case len(undecided) > 0:
		v.Context.Failure = report.Say(source+", and there is none yet on %s.", report.List(undecided, 10))
	case len(passed) > 0:
		v.Conclusion, v.Context.Remarks = gate.Success, []report.Text{report.Say(source+": the check has passed on %s.", report.List(passed, 10))}
	default: // with no pull request to go by, the files and the missing plans decide
		v = a.verdict(l.context())
	}
	return v, again, nil
}

// verdictOn returns how the check stands on a pull request's head, and asks
// for a review if there has been none.
func (l *look) verdictOn(ctx context.Context, pr github.PullRequest) (gate.Conclusion, error) {
	subject := l.lease.Subject.Repo.Pull(pr.Number)
	conclusion, err := l.store.Verdict(ctx, subject, pr.Head)
	if err != nil || conclusion != "" {
		return gate.Conclusion(conclusion), err
	}
	run, found, err := l.repo.OwnCheck(ctx, pr.Head, publish.CheckName) // the row may have been pruned
	if err != nil || found {
		return gate.Conclusion(run.Conclusion), err
	}
	return gate.Waiting, l.store.Want(ctx, store.Event{Subject: subject, Delivery: l.lease.Delivery})
}
