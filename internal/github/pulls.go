package github

import (
	"cmp"
	"context"
	"net/url"
	"slices"
	"strings"
	"time"

	gh "github.com/google/go-github/v62/github"
)

// A PullRequest is a pull request as it stands now.
type PullRequest struct {
	Number  int
	Open    bool
	Opened  time.Time
	Author  string
	Head    string // the commit
	HeadRef string
	Fork    bool // the head branch is in another repository, or in a deleted one
	BaseRef string
	// Base is a commit of the base branch. It may be neither that branch's
	// tip nor the merge base: see [Repo.Compare].
	Base      string
	Conflicts bool // so Actions starts no pull_request workflow
	Labels    []string
	Comments  int // how many its conversation has
	// Uncommented is set only if GitHub says that there are none. A list of pull requests does not say.
	Uncommented bool
}

func (r *Repo) pullRequest(pr *gh.PullRequest) PullRequest {
	return PullRequest{
		Number: pr.GetNumber(), Open: pr.GetState() != "closed", Author: pr.GetUser().GetLogin(),
		Opened: pr.GetCreatedAt().Time, Head: pr.GetHead().GetSHA(), HeadRef: pr.GetHead().GetRef(),
		Fork:    r.isFork(pr),
		BaseRef: pr.GetBase().GetRef(), Base: pr.GetBase().GetSHA(),
		Conflicts: pr.GetMergeableState() == "dirty",
		Labels:    convert(pr.Labels, (*gh.Label).GetName), Comments: pr.GetComments(),
		Uncommented: pr.Comments != nil && *pr.Comments == 0,
	}
}

// isFork takes a head without a repository for a deleted fork, unless the
// reply describes no repository at all.
func (r *Repo) isFork(pr *gh.PullRequest) bool {
	switch head, base := pr.GetHead().GetRepo(), pr.GetBase().GetRepo(); {
	case head == nil:
		return base != nil
	case head.GetID() == 0:
		return !strings.EqualFold(head.GetFullName(), r.String())
	default:
		return head.GetID() != cmp.Or(base.GetID(), r.ID)
	}
}

// PullRequest reads one pull request.
func (r *Repo) PullRequest(ctx context.Context, number int) (PullRequest, error) {
	pr, err := retry(ctx, r, "get pull request",
		func(ctx context.Context, c *gh.Client) (*gh.PullRequest, *gh.Response, error) {
			return c.PullRequests.Get(ctx, r.Owner, r.Name, number)
		})
	if err != nil {
		return PullRequest{}, err
	}
	return r.pullRequest(pr), nil
}

// PullRequestsAt lists the open pull requests whose head is the commit, given
// the check suites known for it. GitHub's look-up by commit misses forks, so
// it is the last resort. The cost does not grow with the number that are open.
func (r *Repo) PullRequestsAt(ctx context.Context, commit string, suites []int64) ([]PullRequest, error) {
	prs, err := r.RecentPullRequestsAt(ctx, commit)
	if len(prs) > 0 || err != nil {
		return prs, err
	}
	runs, err := r.Runs(ctx, commit, suites)
	if ignore(err, ErrForbidden) != nil { // the review names that permission
		return nil, err
	}
	asked := map[string]bool{"": true}
	for _, run := range runs {
		if asked[run.head] {
			continue
		}
		asked[run.head] = true
		path := r.path("pulls?state=open&head=%s&", url.QueryEscape(run.head))
		if prs, err := r.openAt(ctx, commit, "list pull requests", path); len(prs) > 0 || err != nil {
			return prs, err
		}
	}
	return r.openAt(ctx, commit, "list a commit's pull requests", r.path("commits/%s/pulls?", url.PathEscape(commit)))
}

// RecentPullRequestsAt is [Repo.PullRequestsAt] among the hundred that changed
// last, in one call. A push moves its pull request to the front of those.
func (r *Repo) RecentPullRequestsAt(ctx context.Context, commit string) ([]PullRequest, error) {
	return r.openAt(ctx, commit, "list pull requests", r.path("pulls?state=open&sort=updated&direction=desc&"))
}

func (r *Repo) openAt(ctx context.Context, commit, op, path string) ([]PullRequest, error) {
	replies, err := retry(ctx, r, op, func(ctx context.Context, c *gh.Client) ([]*gh.PullRequest, *gh.Response, error) {
		return getJSON[[]*gh.PullRequest](ctx, c, path+pageQuery(gh.ListOptions{PerPage: pageSize}))
	})
	prs := slices.DeleteFunc(convert(replies, r.pullRequest), func(pr PullRequest) bool {
		return !pr.Open || pr.Head != commit
	})
	return prs, ignore(err, ErrNotFound, ErrRejected)
}

// Patches returns the diff hunks of each file that a pull request leaves in
// place, by path. GitHub omits those of large diffs and stops at 3,000 files.
func (r *Repo) Patches(ctx context.Context, number int) (map[string]string, error) {
	files, err := list(ctx, r, "list files",
		func(ctx context.Context, c *gh.Client, page gh.ListOptions) ([]*gh.CommitFile, *gh.Response, error) {
			return c.PullRequests.ListFiles(ctx, r.Owner, r.Name, number, &page)
		})
	return patchesOf(files), ignore(err, ErrNotFound)
}

func patchesOf(files []*gh.CommitFile) map[string]string {
	patches := map[string]string{}
	for _, f := range files {
		if f.GetStatus() != "removed" && f.GetPatch() != "" {
			patches[f.GetFilename()] = f.GetPatch()
		}
	}
	return patches
}

// maxComparedFiles is where GitHub cuts a comparison's list of files short.
const maxComparedFiles = 300

// showsWholeDiff reports whether a comparison has every hunk of a pull request.
// GitHub makes the pull request's diff against its own Base, so that must be
// one of the two commits that the comparison starts from.
func showsWholeDiff(c *gh.CommitsComparison, pr PullRequest) bool {
	sameBase := pr.Base == c.GetBaseCommit().GetSHA() || pr.Base == c.GetMergeBaseCommit().GetSHA()
	return sameBase && len(c.Files) > 0 && len(c.Files) < maxComparedFiles &&
		!slices.ContainsFunc(c.Files, func(f *gh.CommitFile) bool { return f.GetPatch() == "" })
}
