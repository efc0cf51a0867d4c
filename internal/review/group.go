package review

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"time"

	"github.com/planward/planward/internal/github"
	"github.com/planward/planward/internal/github/event"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/review/gate"
	"github.com/planward/planward/internal/review/gather"
	"github.com/planward/planward/internal/review/publish"
)

// A merge group's event names no pull request. Each entry of the queue has a
// branch that names its own, and unless the queue rebases, so does its commit's subject.
var (
	queueBranch  = regexp.MustCompile(event.QueuePrefix + `(.+)/pr-(\d+)-([^/]*)$`)
	queueSubject = regexp.MustCompile(`^Merge pull request #(\d+) |^.* \(#(\d+)\)(?:\n|$)`)
)

// mergeGroup concludes the check on a merge group's commit: from its own plans
// if it has any, else from its pull requests' verdicts.
func (a *attempt) mergeGroup(ctx context.Context) (again time.Time, _ error) {
	a.publishTo(0, a.Commit)
	pending, err := a.Keeper.Requests(ctx)
	if err != nil {
		return time.Time{}, err
	}
	v, again, err := a.groupVerdict(ctx)
	cause, err := a.classifyFailure(err)
	if err != nil {
		return time.Time{}, err
	}
	if cause != nil {
		v = a.unreviewed(cause)
	}
	if _, err := a.publish(ctx, v, nil, len(pending) > 0); err != nil {
		return time.Time{}, err
	}
	return again, a.discard(ctx, pending) // only a re-run can reach a group
}

// A queueEntry is a merge group's place in the queue.
type queueEntry struct {
	gather.Commits
	baseBranch string
	pulls      []github.PullRequest // its own, and those ahead of it
}

func (a *attempt) groupVerdict(ctx context.Context) (v publish.Verdict, again time.Time, _ error) {
	entry, err := a.findQueueEntry(ctx)
	if err != nil {
		return v, again, err
	}
	var numbers []int
	for _, pr := range entry.pulls {
		numbers = append(numbers, pr.Number)
	}
	a.Memo.Queue.Pulls = numbers
	trigger := gate.Trigger{MergeGroup: true, BaseBranch: entry.baseBranch, HeadBranch: a.Branch}
	assessed, err := a.assess(ctx, entry.Commits, trigger, numbers...)
	if err != nil {
		return v, again, err
	}
	defer assessed.plans.Release()
	if len(entry.pulls) > 0 {
		assessed.dropUnplanned()
	}

	switch v = assessed.verdict(a.commentContext()); {
	case v.Conclusion == gate.Waiting:
		return v, a.nextSearch(assessed.plans), nil
	case assessed.plans.Attempted:
		v.Context.Remarks = append(v.Context.Remarks,
			report.Say("This verdict comes from the merge group's own plans."))
		return v, again, nil
	}
	return a.inheritVerdict(ctx, assessed, entry.pulls)
}

// findQueueEntry finds what a merge group holds. Its plans are made against states
// that lack every entry ahead of it, so it is compared with the target branch
// and not with its parent. That only says which plans its own change needs.
func (a *attempt) findQueueEntry(ctx context.Context) (queueEntry, error) {
	entry := queueEntry{Commits: gather.Commits{Head: a.Commit}, baseBranch: a.BaseBranch}
	var own int
	var spelledParent string
	if m := queueBranch.FindStringSubmatch(a.Branch); m != nil {
		entry.baseBranch, own, spelledParent = cmp.Or(entry.baseBranch, m[1]), atoi(m[2]), m[3]
	}
	c, err := a.Repo.Compare(ctx, github.PullRequest{
		Head: a.Commit, BaseRef: cmp.Or(entry.baseBranch, a.Parent), Base: cmp.Or(a.Parent, spelledParent),
	})
	if err != nil {
		return entry, err
	}
	a.Memo.Queue.Base = cmp.Or(a.Memo.Queue.Base, c.MergeBase)
	entry.Base, entry.Tip, entry.Parent = a.Memo.Queue.Base, c.Tip, a.Parent
	commits, err := a.Repo.FirstParents(ctx, entry.Base, a.Commit)
	if err != nil {
		return entry, err
	}
	if slices.ContainsFunc(commits, func(c github.Commit) bool { return c.SHA == spelledParent }) {
		entry.Parent = cmp.Or(entry.Parent, spelledParent)
	}
	entry.Parent = cmp.Or(entry.Parent, entry.Base)
	entry.pulls, err = a.members(ctx, entry, own, commits)
	return entry, err
}

// atoi returns 0, which is no pull request's number, for too many digits.
func atoi(digits string) int {
	n, err := strconv.Atoi(digits)
	if err != nil {
		return 0
	}
	return n
}

// members returns a group's own pull request and those of the entries ahead of it.
func (a *attempt) members(
	ctx context.Context, entry queueEntry, own int, commits []github.Commit,
) ([]github.PullRequest, error) {
	// A branch is proof. A subject may also cite an issue, or a pull request merged long ago.
	proven, inGroup := map[int]bool{}, map[string]bool{entry.Parent: entry.Parent != entry.Base}
	for _, commit := range commits {
		inGroup[commit.SHA] = true
		if m := queueSubject.FindStringSubmatch(commit.Message); m != nil {
			proven[atoi(m[1]+m[2])] = false
		}
	}
	for _, number := range append([]int{own}, a.Memo.Queue.Pulls...) {
		proven[number] = true
	}
	if entry.Parent != entry.Base {
		branches, err := a.Repo.Branches(ctx, event.QueuePrefix+entry.baseBranch+"/")
		if err != nil {
			return nil, err
		}
		seen, err := a.Keeper.QueueBranches(ctx) // GitHub deletes an entry's branch when it merges
		if err != nil {
			return nil, err
		}
		maps.Copy(branches, seen)
		for branch, commit := range branches {
			if m := queueBranch.FindStringSubmatch(branch); m != nil && inGroup[commit] {
				proven[atoi(m[2])] = true
			}
		}
	}
	delete(proven, 0)
	var pulls []github.PullRequest
	for _, number := range slices.Sorted(maps.Keys(proven)) {
		switch pr, err := a.Repo.PullRequest(ctx, number); {
		case errors.Is(err, github.ErrNotFound):
		case err != nil:
			return nil, err
		case pr.Open || proven[number]:
			pulls = append(pulls, pr)
		}
	}
	return pulls, nil
}

// dropUnplanned leaves out the findings of roots that a merge group neither has
// nor needs a plan for. Their pull requests were reviewed with plans, which
// overrule what the source alone suggests.
func (a *assessment) dropUnplanned() {
	planned := map[string]bool{"": true}
	for _, c := range a.plans.Plans {
		planned[c.Root] = true
	}
	for _, m := range a.plans.Missing {
		planned[m.Root] = true
	}
	a.report.Findings = slices.DeleteFunc(a.report.Findings, func(f report.Finding) bool { return !planned[f.Root] })
}

// inheritVerdict makes a group's verdict from those of its pull requests. One that
// has none is awaited only briefly: the whole queue stands behind it.
func (a *attempt) inheritVerdict(
	ctx context.Context, assessed *assessment, pulls []github.PullRequest,
) (v publish.Verdict, again time.Time, _ error) {
	var passed, failed, undecided []string
	for _, pr := range pulls {
		conclusion, err := a.Actor.Conclusion(ctx, pr)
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
	const source = "This merge group has no plans of its own, so its verdict is that of its pull requests"
	s := assessed.sources.Settings
	v = publish.Verdict{Conclusion: gate.ConclusionWithoutReview(s), Context: a.commentContext()}
	v.Report = new(report.Report)
	v.Context.Advisory = s.Advisory()
	switch limit := assessed.firstSeen.Add(gate.ShortGrace); {
	case len(failed) > 0:
		v.Context.Failure = report.Say(source+", and the check has not passed on %s.", report.List(failed, 10))
	case len(undecided) > 0 && a.now().Before(limit):
		v.Conclusion, v.Deadline, again = gate.Waiting, limit, earliest(a.nextPoll(quickPoll), limit)
		v.Context.Expected, v.Context.Remarks = len(pulls), []report.Text{report.Say(source + ".")}
		for _, name := range undecided { // what is awaited is their plans
			v.Context.Waiting = append(v.Context.Waiting, report.StateID{Root: name})
		}
	case len(undecided) > 0:
		v.Context.Failure = report.Say(source+", and there is none yet on %s.", report.List(undecided, 10))
	case len(passed) > 0:
		v.Conclusion = gate.Success
		v.Context.Remarks = []report.Text{report.Say(source+": the check has passed on %s.", report.List(passed, 10))}
	default: // with no pull request to go by, the files and the missing plans decide
		v = assessed.verdict(a.commentContext())
	}
	return v, again, nil
}
