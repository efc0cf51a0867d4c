package publish

import (
	"context"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/planward/planward/internal/comment"
	"github.com/planward/planward/internal/github"
	"github.com/planward/planward/internal/patch"
	"github.com/planward/planward/internal/report"
)

// These keep a reply short, whatever was pasted.
const (
	maxRefusals   = 5
	maxPatchBytes = 16 << 10
)

// React puts a reaction on a comment whose commands were carried out. Like a
// refusal, it is owed even if the head has moved since.
func (p *Publisher) React(ctx context.Context, commentID int64) error {
	if err := p.CheckLease(ctx); err != nil {
		return err
	}
	return p.Repo.React(ctx, commentID, "+1")
}

// Reply words why commands were not carried out, and offers a patch if there is
// one. It returns "" for no reasons.
func Reply(reasons []report.Text, patch string) string {
	var parts []string
	for _, reason := range reasons {
		if part := strings.TrimSpace(comment.Reply(reason)); !slices.Contains(parts, part) {
			parts = append(parts, part)
		}
	}
	if more := len(parts) - maxRefusals; more > 0 {
		parts = append(parts[:maxRefusals], fmt.Sprintf("%s not carried out either.", report.Count(more, "more line")))
	}
	// No line of a patch starts with a tilde, but one may start with a space and a fence.
	if patch != "" && len(patch) <= maxPatchBytes && !strings.Contains(patch, "~~~") {
		parts = append(parts, "`git apply` takes this patch:", "~~~diff\n"+patch+"~~~")
	}
	return strings.Join(parts, "\n\n")
}

// ReplyStart begins every [ReplyMarker].
const ReplyStart = "<!-- reply "

// ReplyMarker is the line that marks the reply to a request.
func ReplyMarker(request string) string {
	return fmt.Sprintf("%s%.8x -->", ReplyStart, sha256.Sum256([]byte(request)))
}

// PostReply posts a [Reply], once for each request.
func (p *Publisher) PostReply(ctx context.Context, request, reply string) error {
	marker := ReplyMarker(request)
	if own, err := p.Repo.OwnComments(ctx, p.Number, marker); err != nil || len(own) > 0 {
		return err
	}
	if err := p.CheckLease(ctx); err != nil {
		return err
	}
	_, err := p.Repo.CreateComment(ctx, p.Number, marker, reply+"\n\n"+marker)
	return err
}

// Apply commits a report's edits to a branch that is still at the commit. It
// fails with [github.ErrHeadMoved] if not.
func (p *Publisher) Apply(
	ctx context.Context, branch, user string, r *report.Report, head fs.FS, tree *github.Tree,
) error {
	files, err := patch.Files(head, r.Edits)
	if err != nil {
		return err
	}
	change := github.Change{Branch: branch, Parent: p.Commit}
	change.Headline, change.Body = comment.CommitMessage(r, user)
	for _, f := range files {
		old, _ := tree.File(f.Path)
		change.Files = append(change.Files, github.NewFile{Path: f.Path, Content: f.After, Mode: old.Mode})
	}
	if err := p.CheckLease(ctx); err != nil {
		return err
	}
	return p.Repo.Push(ctx, change)
}

// Applied reports whether the pull request's head is a commit of [Publisher.Apply]
// on top of parent. It is how such a commit is found after a lost reply or a crash.
func (p *Publisher) Applied(ctx context.Context, parent string) (bool, error) {
	pr, err := p.Repo.PullRequest(ctx, p.Number)
	if err != nil || pr.Head == parent {
		return false, err
	}
	commit, err := p.Repo.Commit(ctx, pr.Head)
	return slices.Equal(commit.Parents, []string{parent}) && strings.Contains(commit.Message, "planward"), err
}
