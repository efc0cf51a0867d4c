package github

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"strings"

	gh "github.com/google/go-github/v62/github"
)

// A Commit is a commit's place in history.
type Commit struct {
	SHA     string
	Parents []string
	Message string
	tree    string
}

// Commit reads a commit, given by its SHA.
func (r *Repo) Commit(ctx context.Context, sha string) (Commit, error) {
	c, err := retry(ctx, r, "get commit", func(ctx context.Context, c *gh.Client) (*gh.Commit, *gh.Response, error) {
		return c.Git.GetCommit(ctx, r.Owner, r.Name, sha)
	})
	if err != nil {
		return Commit{}, err
	}
	parents := convert(c.Parents, (*gh.Commit).GetSHA)
	return Commit{SHA: sha, Parents: parents, Message: c.GetMessage(), tree: c.GetTree().GetSHA()}, nil
}

// A Change is a commit to make on a branch.
type Change struct {
	Branch   string
	Parent   string // the commit that the branch must still be at
	Headline string
	Body     string
	Files    []NewFile
}

// A NewFile is the whole content that a [Change] gives a file.
type NewFile struct {
	Path    string `json:"path"`
	Content []byte `json:"contents"`
	Mode    string `json:"-"` // that of the file replaced, if any
}

// Push commits a change to its branch, or fails with [ErrHeadMoved]. It cannot
// take effect twice, since the first commit moves the branch off the parent;
// after a lost reply that error may therefore stand for our own commit.
//
// GraphQL comes first because GitHub signs its commits, which a branch rule
// may demand. A server without it gets the Git data calls.
func (r *Repo) Push(ctx context.Context, change Change) error {
	err := r.pushGraphQL(ctx, change)
	if errors.Is(err, ErrNotFound) {
		return r.pushGitData(ctx, change)
	}
	return err
}

const commitMutation = `mutation($input: CreateCommitOnBranchInput!) { ` +
	`createCommitOnBranch(input: $input) { commit { oid } } }`

type commitRequest struct {
	Query     string `json:"query"`
	Variables struct {
		Input struct {
			Branch struct {
				Repository string `json:"repositoryNameWithOwner"`
				Name       string `json:"branchName"`
			} `json:"branch"`
			Parent  string `json:"expectedHeadOid"`
			Message struct {
				Headline string `json:"headline"`
				Body     string `json:"body"`
			} `json:"message"`
			Changes struct {
				Additions []NewFile `json:"additions"`
			} `json:"fileChanges"`
		} `json:"input"`
	} `json:"variables"`
}

func (r *Repo) pushGraphQL(ctx context.Context, change Change) error {
	const op = "create commit"
	body := commitRequest{Query: commitMutation}
	in := &body.Variables.Input
	in.Branch.Repository, in.Branch.Name, in.Parent = r.String(), change.Branch, change.Parent
	in.Message.Headline, in.Message.Body, in.Changes.Additions = change.Headline, change.Body, change.Files

	_, err := retry(ctx, r, op, func(ctx context.Context, c *gh.Client) (struct{}, *gh.Response, error) {
		req, err := c.NewRequest(http.MethodPost, graphQLURL(r.app.base), body)
		if err != nil {
			return struct{}{}, nil, err
		}
		var reply struct {
			Errors []struct{ Type, Message string }
		}
		resp, err := c.Do(ctx, req, &reply)
		if err != nil || len(reply.Errors) == 0 {
			return struct{}{}, resp, err
		}
		first := reply.Errors[0]
		e := &Error{Op: op, Kind: ErrRejected, Detail: redact(first.Message)}
		switch {
		case first.Type == "STALE_DATA", strings.Contains(first.Message, "Expected branch to point to"):
			e.Kind = ErrHeadMoved
		case first.Type == "FORBIDDEN":
			e.Kind = ErrForbidden
		case first.Type == "RATE_LIMITED":
			e.Kind, e.until = ErrRateLimited, r.app.transport(r.Installation).limiter.limited(resp.Header)
		}
		return struct{}{}, resp, e
	})
	return err
}

func (r *Repo) pushGitData(ctx context.Context, change Change) error {
	parent, err := r.Commit(ctx, change.Parent)
	if err != nil {
		return err
	}
	entries := convert(change.Files, func(f NewFile) *gh.TreeEntry {
		return &gh.TreeEntry{Path: &f.Path, Type: new("blob"), Mode: new(cmp.Or(f.Mode, modeFile)),
			Content: new(string(f.Content))}
	})
	tree, err := retry(ctx, r, "create tree", func(ctx context.Context, c *gh.Client) (*gh.Tree, *gh.Response, error) {
		return c.Git.CreateTree(ctx, r.Owner, r.Name, parent.tree, entries)
	})
	if err != nil {
		return err
	}
	commit, err := retry(ctx, r, "create commit",
		func(ctx context.Context, c *gh.Client) (*gh.Commit, *gh.Response, error) {
			return c.Git.CreateCommit(ctx, r.Owner, r.Name, &gh.Commit{
				Message: new(change.Headline + "\n\n" + change.Body),
				Tree:    &gh.Tree{SHA: tree.SHA}, Parents: []*gh.Commit{{SHA: &change.Parent}},
			}, nil)
		})
	if err != nil {
		return err
	}
	_, err = retry(ctx, r, "update branch",
		func(ctx context.Context, c *gh.Client) (*gh.Reference, *gh.Response, error) {
			ref := &gh.Reference{Ref: new("refs/heads/" + change.Branch), Object: &gh.GitObject{SHA: commit.SHA}}
			return c.Git.UpdateRef(ctx, r.Owner, r.Name, ref, false)
		})
	if e, ok := errors.AsType[*Error](err); ok &&
		strings.Contains(strings.ReplaceAll(e.Detail, "-", " "), "fast forward") {
		e.Kind = ErrHeadMoved
	}
	return err
}
