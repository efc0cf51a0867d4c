package publish

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"slices"
	"strings"

	"github.com/planward/planward/internal/comment"
	"github.com/planward/planward/internal/github"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/review/gate"
)

// maxFingerprints bounds the record on a pull request that lives for long.
const maxFingerprints = 1000

// TrailerStart begins a [Publisher.Trailer], which GitHub does not show.
const TrailerStart = "<!-- planward-record "

// Silent reports whether a verdict has nothing to say until plans arrive. The
// last commit's review is then worth more, and stays in the comment.
func (v Verdict) Silent() bool {
	return v.Conclusion == gate.Waiting && comment.Quiet(v.Report, v.Context)
}

// Comment brings the pull request's one comment up to date, and then posts the
// inline suggestions that are new. With nothing to say, it posts no first comment.
func (p *Publisher) Comment(ctx context.Context, v Verdict, head fs.FS) error {
	keep := v.Silent() && p.Record.Commented != p.Commit
	needed := p.Trailer != "" || !comment.Quiet(v.Report, v.Context)
	own, err := p.comments(ctx, keep || p.Record.Commented == p.Commit, needed)
	if err != nil || len(own) == 0 && !needed {
		return err
	}
	v.Context.Reserved, v.Context.HasCheckPage = len(p.Trailer), p.Record.Check.ID != 0
	body, about := comment.Markdown(v.Report, v.Context), p.Commit
	if keep && len(own) > 0 {
		if own[0].Body == "" {
			return nil
		}
		earlier, _ := CutTrailer(own[0].Body)
		if stale := comment.Stale(earlier, p.Commit); len(stale)+len(p.Trailer) <= comment.MaxBytes {
			body = stale
		}
		about = p.Record.Commented
	}
	body += p.Trailer
	if err := p.replaceComment(ctx, own, body); err != nil {
		return err
	}
	p.Record.Commented = about
	return p.suggest(ctx, v, head, len(own) == 0)
}

// CutTrailer splits a comment's body from the trailer that ends it, if any.
func CutTrailer(body string) (text, trailer string) {
	i := strings.LastIndex(body, "\n"+TrailerStart) + 1
	if trailer = strings.TrimSpace(body[i:]); i == 0 || strings.Contains(trailer, "\n") {
		return body, ""
	}
	return body[:i], trailer
}

// comments returns the review comments there are. One known only from the
// record has no body: it is not read when it is to be replaced whatever it says.
func (p *Publisher) comments(ctx context.Context, read, mayCreate bool) (own []github.Comment, err error) {
	// The count of comments may miss one: an earlier review may have crashed just after
	// posting it, and the jobs that write trailers run side by side. So the count is
	// believed only where that cannot lead to a second comment.
	onlyWriter := p.first && p.Trailer == ""
	if p.uncommented && p.Record.Comment == 0 && (onlyWriter || !mayCreate) {
		return nil, nil
	}
	if read || p.Record.Comment == 0 {
		own, err = p.Repo.OwnComments(ctx, p.Number, comment.Marker)
	}
	if len(own) == 0 && p.Record.Comment != 0 {
		own = []github.Comment{{ID: p.Record.Comment}}
	}
	return own, err
}

// replaceComment leaves one comment with the body. There can be more if GitHub was slow
// to list one whose reply was lost.
func (p *Publisher) replaceComment(ctx context.Context, own []github.Comment, body string) error {
	current := len(own) > 0 && strings.TrimSpace(own[0].Body) == strings.TrimSpace(body)
	if len(own) > 0 {
		p.Record.Comment = own[0].ID
	}
	if current && len(own) == 1 {
		return nil
	}
	if err := p.CheckHead(ctx); err != nil {
		return err
	}
	if len(own) == 0 {
		return p.create(ctx, body)
	}
	for _, twin := range own[1:] {
		if err := p.Repo.DeleteComment(ctx, twin.ID); err != nil {
			return err
		}
	}
	if current {
		return nil
	}
	err := p.Repo.EditComment(ctx, own[0].ID, body)
	if !errors.Is(err, github.ErrNotFound) {
		return err
	}
	// It was deleted, and a review that crashed may have posted its successor.
	gone := own[0].ID
	if own, err = p.Repo.OwnComments(ctx, p.Number, comment.Marker); err != nil {
		return err
	}
	if len(own) == 0 || own[0].ID == gone {
		return p.create(ctx, body)
	}
	return p.replaceComment(ctx, own, body)
}

func (p *Publisher) create(ctx context.Context, body string) (err error) {
	p.Record.Comment, err = p.Repo.CreateComment(ctx, p.Number, comment.Marker, body)
	return err
}

// suggest waits for the verdict: a review cannot be deleted, and a later plan
// may withdraw a block. Before the first comment no suggestion can exist.
func (p *Publisher) suggest(ctx context.Context, v Verdict, head fs.FS, first bool) (err error) {
	done := p.Record.Suggested != "" && p.Record.Suggested == p.Record.Check.ExternalID
	if v.Conclusion == gate.Waiting || !hasEdits(v.Report) || done {
		return nil
	}
	if p.Patches == nil {
		if p.Patches, err = p.Repo.Patches(ctx, p.Number); err != nil {
			return err
		}
	}
	posted := func(s comment.Inline) bool { return slices.Contains(p.Record.Inline, s.Fingerprint) }
	fresh := slices.DeleteFunc(comment.Suggestions(v.Report, v.Context, head, p.Patches), posted)
	if len(fresh) > 0 && !first {
		own, err := p.Repo.OwnInlineComments(ctx, p.Number)
		if err != nil {
			return err
		}
		for _, c := range own {
			p.remember(comment.Fingerprint(c.Body))
		}
		fresh = slices.DeleteFunc(fresh, posted)
	}
	if len(fresh) > 0 {
		if err := p.review(ctx, fresh); err != nil {
			return err
		}
	}
	p.Record.Suggested = p.Record.Check.ExternalID
	return nil
}

func (p *Publisher) review(ctx context.Context, suggestions []comment.Inline) error {
	p.confirmed = false // a review cannot be mended
	if err := p.CheckHead(ctx); err != nil {
		return err
	}
	var comments []github.InlineComment
	for _, s := range suggestions {
		comments = append(comments,
			github.InlineComment{Path: s.Path, First: cmp.Or(s.StartLine, s.Line), Last: s.Line, Body: s.Body})
	}
	if err := p.Repo.CreateReview(ctx, p.Number, p.Commit, comment.ReviewBody, comments); err != nil {
		return err
	}
	for _, s := range suggestions {
		p.remember(s.Fingerprint)
	}
	return nil
}

func (p *Publisher) remember(fingerprint string) {
	if fingerprint != "" && !slices.Contains(p.Record.Inline, fingerprint) {
		p.Record.Inline = append(p.Record.Inline, fingerprint)
		p.Record.Inline = p.Record.Inline[max(len(p.Record.Inline)-maxFingerprints, 0):]
	}
}

func hasEdits(r *report.Report) bool {
	return r != nil && (len(r.Edits) > 0 || slices.ContainsFunc(r.Findings, func(f report.Finding) bool {
		return f.Fix != nil && !f.Preexisting
	}))
}
