package github

import (
	"cmp"
	"context"
	"errors"
	"strings"

	gh "github.com/google/go-github/v62/github"
)

// A Comparison places a commit against a base branch.
type Comparison struct {
	Tip       string // the base branch's newest commit
	MergeBase string // where the commit left that branch
	// Patches is what [Repo.Patches] would return, or nil if that takes a call.
	Patches map[string]string
}

// Compare finds the tip of a pull request's base branch and the merge base.
// Where GitHub cannot compare the two, the pull request's own base serves as both.
func (r *Repo) Compare(ctx context.Context, pr PullRequest) (Comparison, error) {
	for _, base := range []string{pr.BaseRef, pr.Base} {
		c, err := r.compare(ctx, base, pr.Head, 1)
		if err == nil {
			compared := Comparison{
				Tip:       cmp.Or(c.GetBaseCommit().GetSHA(), pr.Base),
				MergeBase: cmp.Or(c.GetMergeBaseCommit().GetSHA(), pr.Base),
			}
			if showsWholeDiff(c, pr) {
				compared.Patches = patchesOf(c.Files)
			}
			return compared, nil
		}
		if !errors.Is(err, ErrNotFound) && !errors.Is(err, ErrRejected) {
			return Comparison{}, err
		}
	}
	return Comparison{Tip: pr.Base, MergeBase: pr.Base}, nil
}

func (r *Repo) compare(ctx context.Context, base, head string, commits int) (*gh.CommitsComparison, error) {
	return retry(ctx, r, "compare",
		func(ctx context.Context, c *gh.Client) (*gh.CommitsComparison, *gh.Response, error) {
			return c.Repositories.CompareCommits(ctx, r.Owner, r.Name, base, head, &gh.ListOptions{PerPage: commits})
		})
}

// FirstParents lists a commit and its first parents, newest first, as far as a base
// branch lacks them. It reads a hundred commits, and none if GitHub cannot compare.
func (r *Repo) FirstParents(ctx context.Context, base, head string) ([]Commit, error) {
	c, err := r.compare(ctx, base, head, pageSize)
	if err != nil {
		return nil, ignore(err, ErrNotFound)
	}
	bySHA := map[string]*gh.RepositoryCommit{}
	for _, commit := range c.Commits {
		bySHA[commit.GetSHA()] = commit
	}
	var commits []Commit
	at := bySHA[head]
	for ; at != nil && len(at.Parents) > 0 && len(commits) < len(bySHA); at = bySHA[at.Parents[0].GetSHA()] {
		commits = append(commits, Commit{
			SHA: at.GetSHA(), Parents: convert(at.Parents, (*gh.Commit).GetSHA), Message: at.GetCommit().GetMessage(),
		})
	}
	return commits, nil
}

// Branches returns the commit of each branch whose name starts with a prefix.
func (r *Repo) Branches(ctx context.Context, prefix string) (map[string]string, error) {
	refs, err := retry(ctx, r, "list branches",
		func(ctx context.Context, c *gh.Client) ([]*gh.Reference, *gh.Response, error) {
			return c.Git.ListMatchingRefs(ctx, r.Owner, r.Name, &gh.ReferenceListOptions{Ref: "heads/" + prefix})
		})
	tips := map[string]string{}
	for _, ref := range refs {
		tips[strings.TrimPrefix(ref.GetRef(), "refs/heads/")] = ref.GetObject().GetSHA()
	}
	return tips, ignore(err, ErrNotFound)
}
