package server

import (
	"context"

	"github.com/planward/planward/internal/github"
	"github.com/planward/planward/internal/review"
	"github.com/planward/planward/internal/review/gate"
	"github.com/planward/planward/internal/review/publish"
	"github.com/planward/planward/internal/store"
)

// An appReviewer reviews leased subjects as the App.
type appReviewer struct {
	reviewer *review.Reviewer
	app      *github.App
	store    *store.Store
}

func (r appReviewer) task(lease *store.Lease) review.Task {
	s, k := lease.Subject, keeper{r.store, lease}
	repo := r.app.Repo(github.RepoID(s.Repo))
	return review.Task{
		Subject: review.Subject{Number: s.Number, Commit: s.SHA, Branch: s.Branch, Parent: s.BaseSHA,
			BaseBranch: s.BaseBranch},
		Repo: repo, Actor: appActor{k, repo}, Keeper: k, Memo: k.memo(), Event: lease.Delivery,
		Attempt: lease.Attempt,
	}
}

func (r appReviewer) Run(ctx context.Context, lease *store.Lease) (store.Outcome, error) {
	again, err := r.reviewer.Run(ctx, r.task(lease))
	return store.Outcome{Again: again}, err
}

func (r appReviewer) Fail(ctx context.Context, lease *store.Lease, cause error) error {
	return r.reviewer.Fail(ctx, r.task(lease), cause)
}

// Resolve returns the open pull requests whose head is a subject's commit.
// An event need not name its branch, so the commit may be a merge group's
// instead. If that has concluded, it is asked for again.
func (r appReviewer) Resolve(ctx context.Context, commit store.Subject) ([]int, error) {
	group := store.Subject{Repo: commit.Repo, Kind: store.MergeGroup, SHA: commit.SHA}
	if verdict, err := r.store.Verdict(ctx, group, group.SHA); err != nil {
		return nil, err
	} else if verdict != "" {
		return nil, r.store.Enqueue(ctx, store.Event{Subject: group})
	}
	suites, err := r.store.Suites(ctx, commit.Repo, commit.SHA)
	if err != nil {
		return nil, err
	}
	repo := r.app.Repo(github.RepoID(commit.Repo))
	var prs []github.PullRequest
	if commit.Branch != "" && commit.Branch == commit.BaseBranch {
		// It is nearly always a merged commit, which is not worth more than one conditional request.
		prs, err = repo.RecentPullRequestsAt(ctx, commit.SHA)
	} else {
		prs, err = repo.PullRequestsAt(ctx, commit.SHA, suites)
	}
	var numbers []int
	for _, pr := range prs {
		numbers = append(numbers, pr.Number)
	}
	return numbers, err
}

// An appActor is the [review.Actor] that reports with check runs.
type appActor struct {
	keeper keeper
	repo   *github.Repo
}

func (a appActor) Report(ctx context.Context, out *publish.Publisher, v publish.Verdict, newCheck bool) error {
	if err := out.Check(ctx, v, newCheck); err != nil {
		return err
	}
	return a.keeper.store.SetVerdict(ctx, a.keeper.lease.Subject, out.Commit, string(v.Conclusion))
}

func (appActor) Retire(ctx context.Context, out *publish.Publisher, conclusion gate.Conclusion, closed bool) error {
	return out.Retire(ctx, conclusion, closed)
}

// Conclusion asks for a review of a pull request that has had none.
func (a appActor) Conclusion(ctx context.Context, pr github.PullRequest) (gate.Conclusion, error) {
	st, lease := a.keeper.store, a.keeper.lease
	subject := lease.Subject.Repo.Pull(pr.Number)
	conclusion, err := st.Verdict(ctx, subject, pr.Head)
	if err != nil || conclusion != "" {
		return gate.Conclusion(conclusion), err
	}
	run, found, err := a.repo.OwnCheck(ctx, pr.Head, publish.CheckName) // the row may have been pruned
	if err != nil || found {
		return gate.Conclusion(run.Conclusion), err
	}
	return gate.Waiting, st.Enqueue(ctx, store.Event{Subject: subject, Delivery: lease.Delivery})
}

func (appActor) StartsWorkflows(context.Context) (bool, error) { return true, nil }
