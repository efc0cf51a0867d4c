// Package publish writes a review to GitHub: the check, the one comment, the
// inline suggestions, answers to commands, and the commit for "apply".
//
// Every write may be repeated: what is there is read first, and only a
// difference is written. A review costs at most one write of each kind,
// however many roots it covers. The price is that a check carries only the
// worst fifty annotations.
package publish

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/planward/planward/internal/github"
)

// ErrOvertaken says that the pull request has a newer head, so what was about
// to be written is out of date.
var ErrOvertaken = errors.New("the pull request has a newer commit")

// A Record is what has been published. GitHub is the authority where it
// answers; the record covers what it lists late, or does not list. Its JSON is stored.
type Record struct {
	Check CheckRecord `json:"check,omitzero"`
	// Earlier holds the checks that may still be in progress on earlier heads.
	Earlier []CheckRecord `json:"left,omitempty"`
	// Comment is the id of the one comment.
	Comment int64 `json:"comment,omitempty"`
	// Commented is the commit that the comment is about.
	Commented string `json:"commented,omitempty"`
	// Inline holds the fingerprints of the inline comments posted, so that
	// one which a reviewer has deleted does not come back.
	Inline []string `json:"inline,omitempty"`
	// Suggested is the check whose suggestions have been dealt with.
	Suggested string `json:"suggested,omitempty"`
}

// A CheckRecord is the check run written last on a commit. Its ID is zero until
// a write is known to have arrived.
type CheckRecord struct {
	Commit     string `json:"commit"`
	ID         int64  `json:"id"`
	ExternalID string `json:"external_id"`
	Completed  bool   `json:"completed"`
}

// A Publisher writes for one commit of a pull request or merge group.
type Publisher struct {
	Repo   *github.Repo
	Number int // 0 for a merge group
	Commit string
	Record *Record // updated by each write
	// CheckLease fails if this process is no longer the subject's only writer.
	CheckLease func(context.Context) error
	// Trailer is a line that ends the comment, and starts with [TrailerStart].
	Trailer string

	// Patches holds the pull request's hunks by file, if the review has read them already.
	Patches map[string]string

	first       bool // no earlier review is on record
	unchecked   bool // the commit has no check run for this subject yet
	uncommented bool // GitHub says that the pull request has no comment
	confirmed   bool // the commit has been seen to be the head since the review was made
}

// Begin makes the commit the record's current one, and notes the last one's check
// for [Publisher.Retire].
//
// The caller saves the record before the first write, so that after a crash it
// names each commit that may have a check.
func (p *Publisher) Begin() {
	r := p.Record
	if r.Check.Commit == p.Commit {
		return
	}
	if r.Check.Commit != "" && !r.Check.Completed {
		r.Earlier = append(r.Earlier, r.Check)
	}
	p.first = r.Check.Commit == ""
	p.unchecked, r.Check = !p.first, CheckRecord{Commit: p.Commit}
	if i := slices.IndexFunc(r.Earlier, func(c CheckRecord) bool { return c.Commit == p.Commit }); i >= 0 {
		p.unchecked, r.Check = false, r.Earlier[i]
		r.Earlier = slices.Delete(r.Earlier, i, i+1)
	}
}

// Note takes from the pull request what spares the search for a check run and a
// comment. If it was opened after recordedSince, its record cannot have been lost
// with an earlier database, so an empty record means that nothing was written.
func (p *Publisher) Note(pr github.PullRequest, recordedSince time.Time) {
	p.uncommented = pr.Uncommented
	p.unchecked = p.unchecked || p.first && pr.Opened.After(recordedSince)
}

// CheckHead runs before each write about the commit, and fails with [ErrOvertaken]
// if that is no longer the head. It asks GitHub only the first time. A push can
// always come just after the answer, and its own review then corrects the comment.
func (p *Publisher) CheckHead(ctx context.Context) error {
	if p.Number != 0 && !p.confirmed {
		pr, err := p.Repo.PullRequest(ctx, p.Number)
		if err != nil {
			return err
		}
		if pr.Head != p.Commit {
			return ErrOvertaken
		}
		p.confirmed = true
	}
	return p.CheckLease(ctx)
}

func contentDigest(check github.Check) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%#v", check))
	return hex.EncodeToString(sum[:12])
}
