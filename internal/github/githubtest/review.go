package githubtest

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"
)

// A Review is a review by planward.
type Review struct {
	ID       int64           `json:"-"`
	CommitID string          `json:"commit_id"`
	Body     string          `json:"body"`
	Event    string          `json:"event"` // empty while pending, when nobody else sees it
	Comments []InlineComment `json:"comments"`

	author string
	at     time.Time
}

// An InlineComment is a review's comment on lines of the diff.
type InlineComment struct {
	ID        int64  `json:"-"`
	Path      string `json:"path"`
	Body      string `json:"body"`
	Line      int    `json:"line"`
	Side      string `json:"side"`
	StartLine int    `json:"start_line"` // 0 for one line
	StartSide string `json:"start_side"`

	review *Review
}

// Reviews lists the App's reviews, oldest first.
func (p *Pull) Reviews() []Review {
	return read(p.s, func() []Review { return each(p.reviews, func(r *Review) Review { return *r }) })
}

// InlineComments lists the comments of all submitted reviews, oldest first.
func (p *Pull) InlineComments() []InlineComment { return read(p.s, p.inline) }

func (p *Pull) inline() (all []InlineComment) {
	for _, review := range p.reviews {
		if review.Event != "" {
			all = append(all, review.Comments...)
		}
	}
	return all
}

// Suggestion returns the lines that the comment proposes, if it does.
func (c InlineComment) Suggestion() (text string, found bool) {
	fence := ""
	for line := range strings.Lines(c.Body) {
		trimmed := strings.TrimSpace(line)
		switch {
		case fence == "" && strings.HasPrefix(trimmed, "```") && strings.TrimLeft(trimmed, "`") == "suggestion":
			fence = strings.TrimSuffix(trimmed, "suggestion")
		case fence != "" && strings.HasPrefix(trimmed, fence) && strings.Trim(trimmed, "`") == "":
			return text, true
		case fence != "":
			text += line
		}
	}
	return "", false
}

// ApplySuggestion commits a comment's suggestion, as its button does, and
// returns the commit's SHA. It fails where GitHub offers no button.
func (p *Pull) ApplySuggestion(c InlineComment) (sha string, err error) {
	p.s.change(func() {
		git, first := p.Repo.git, cmp.Or(c.StartLine, c.Line)
		text, found := c.Suggestion()
		file := p.head.files[c.Path]
		switch {
		case !found:
			err = fmt.Errorf("the comment on %s:%d holds no suggestion", c.Path, c.Line)
		case git.commits[c.review.CommitID].files[c.Path] != file:
			err = fmt.Errorf("the suggestion on %s:%d is outdated", c.Path, c.Line)
		case c.Side == "LEFT" || c.StartSide == "LEFT" || diffOf(p.diff(), c.Path).deletesWithin(first, c.Line):
			err = fmt.Errorf("the suggestion on %s:%d spans deleted lines", c.Path, c.Line)
		default:
			lines := slices.Collect(strings.Lines(git.blobs[file.sha]))
			if strings.HasSuffix(lines[c.Line-1], "\r\n") {
				text = strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\n", "\r\n")
			}
			content := strings.Join(slices.Replace(lines, first-1, c.Line, text), "")
			sha = p.from.commit(p.Branch, p.head, Files{c.Path: content}, "Apply suggestion", p.spec.Author).sha
		}
	})
	return sha, err
}

func diffOf(files []fileDiff, path string) fileDiff {
	if i := slices.IndexFunc(files, func(d fileDiff) bool { return d.path == path }); i >= 0 {
		return files[i]
	}
	return fileDiff{}
}

// deletesWithin reports whether the diff shows a deleted line between two lines of the new file.
func (d fileDiff) deletesWithin(first, last int) bool {
	next := 0
	for text := range strings.Lines(d.patch) {
		switch text[0] {
		case '@':
			_, _ = fmt.Sscanf(strings.Fields(text)[2], "+%d", &next)
		case '-':
			if first < next && next <= last {
				return true
			}
		case '+', ' ':
			next++
		}
	}
	return false
}

func (s *Server) createReview(c *call) *reply {
	p, review := c.pull(), &Review{author: c.token.login, at: s.now()}
	if p == nil {
		return notFound()
	}
	if r := c.decode(review); r != nil {
		return r
	}
	review.CommitID = cmp.Or(review.CommitID, p.head.sha)
	commit := c.repo.git.commits[review.CommitID]
	if !p.head.history()[commit] {
		return invalid("The commit_id is not part of the pull request")
	}
	if r := checkBody(review.Body); r != nil && review.Event != "" && review.Event != "APPROVE" {
		return r
	}
	files := c.repo.git.diff(mergeBase(p.baseSeen, commit), commit)
	for i := range review.Comments {
		comment := &review.Comments[i]
		comment.ID, comment.Side, comment.review = s.nextID(), cmp.Or(comment.Side, "RIGHT"), review
		if r := cmp.Or(checkBody(comment.Body), comment.checkPlace(diffOf(files, comment.Path))); r != nil {
			return r // one bad comment fails the whole review
		}
	}
	review.ID = s.nextID()
	p.reviews = append(p.reviews, review)
	return ok(p.wireReview(review))
}

func (c *InlineComment) checkPlace(file fileDiff) *reply {
	hunk := file.hunk(c.Side, c.Line)
	switch {
	case file.path == "":
		return invalid("Path could not be resolved")
	case hunk == 0:
		return invalid("Line could not be resolved")
	case c.StartLine == 0:
		return nil
	case c.StartLine >= c.Line:
		return invalid("start_line must precede the end line")
	case file.hunk(cmp.Or(c.StartSide, c.Side), c.StartLine) != hunk:
		return invalid("start_line must be part of the same hunk as the line")
	}
	return nil
}

func (s *Server) listReviews(c *call) *reply {
	p := c.pull()
	if p == nil {
		return notFound()
	}
	return page(s, c, "", p.reviews, p.wireReview)
}

func (s *Server) listReviewComments(c *call) *reply {
	p := c.pull()
	if p == nil {
		return notFound()
	}
	return page(s, c, "", p.inline(), p.wireInline)
}

func (p *Pull) wireReviewPart(id int64, review *Review, body string) object {
	return object{
		"id": id, "node_id": nodeID("PRR", id), "user": p.s.wireUser(review.author), "body": body,
		"commit_id": review.CommitID,
		"html_url":  p.htmlURL(), "pull_request_url": p.url(), "author_association": "NONE",
		"_links": links(p.url(), "self html pull_request"),
	}
}

func (p *Pull) wireReview(r *Review) object {
	state := map[string]string{"": "PENDING", "COMMENT": "COMMENTED", "APPROVE": "APPROVED",
		"REQUEST_CHANGES": "CHANGES_REQUESTED"}
	return p.wireReviewPart(r.ID, r, r.Body).plus(object{"state": state[r.Event], "submitted_at": stamp(r.at)})
}

func (p *Pull) wireInline(c InlineComment) object {
	return p.wireReviewPart(c.ID, c.review, c.Body).plus(object{
		"url": fmt.Sprint(p.Repo.url(), "/pulls/comments/", c.ID), "pull_request_review_id": c.review.ID,
		"diff_hunk": "",
		"path":      c.Path, "line": c.Line, "side": c.Side, "start_line": orNull(c.StartLine),
		"original_commit_id": c.review.CommitID,
		"created_at":         stamp(c.review.at), "updated_at": stamp(c.review.at),
	})
}
