package ci

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/planward/planward/internal/comment"
	"github.com/planward/planward/internal/github"
	"github.com/planward/planward/internal/review"
	"github.com/planward/planward/internal/review/publish"
)

const (
	// A run that has set the status for a new record gets otherRunPolls times otherRunPoll
	// to write that record, and is then taken to have been cancelled.
	otherRunPoll  = 500 * time.Millisecond
	otherRunPolls = 16
	// maxCandidates bounds the comments that are tested for a record.
	maxCandidates = 10
)

// A storedRecord is a pull request's record that a status vouches for. The zero value is none.
type storedRecord struct {
	record  record
	trailer trailer
	digest  string
}

// load reads the subject's head, its statuses and the record afresh.
func (s *session) load(ctx context.Context) error {
	earlier := s.head
	s.reading = reading{head: s.subject.Commit}
	for poll := 0; ; poll++ {
		if err := s.read(ctx); err != nil {
			return err
		}
		if !s.awaitsOtherRun() {
			break
		}
		if poll == otherRunPolls {
			for _, status := range s.statuses {
				l, _ := transitionOf(status, s.subject.Number)
				s.abandoned = append(s.abandoned, l)
			}
			break
		}
		if err := s.Sleep(ctx, otherRunPoll); err != nil {
			return err
		}
	}
	r := s.record
	s.loaded, s.before = true, s.storedRecord
	if s.head != earlier || s.began.IsZero() {
		s.began = s.Now()
	}
	s.memo = review.Memo{
		Shown: r.Shown, Answers: r.Answers, Advisory: r.Advisory, Published: publish.Record{Commented: r.Reviewed},
		Applying: s.memo.Applying, Queue: s.memo.Queue, Polls: s.memo.Polls,
	}
	return nil
}

// read takes the comments before the statuses, so that it finds the status of any record that it sees.
func (s *session) read(ctx context.Context) (err error) {
	if number := s.subject.Number; number != 0 {
		pr, err := s.repo.PullRequest(ctx, number)
		if err != nil {
			return err
		}
		s.head = pr.Head
		if s.comments, err = s.repo.Comments(ctx, number); err != nil {
			return err
		}
	}
	if s.statuses, err = s.statusesOn(ctx, s.head, s.subject.Number); err != nil {
		return err
	}
	s.storedRecord, err = s.find(ctx, s.subject.Number, s.comments)
	return err
}

// statusesOn lists planward's statuses on a commit. Several tokens may review
// one pull request, such as another CI's and a job's. Each that has set a
// status for it counts as planward, so that they share one comment.
func (s *session) statusesOn(ctx context.Context, commit string, pull int) ([]github.Status, error) {
	all, err := s.repo.Statuses(ctx, commit, publish.CheckName)
	for _, status := range all {
		if _, ours := transitionOf(status, pull); ours {
			s.repo.AddLogin(status.Creator)
		}
	}
	return all, err
}

// find returns the record among a pull request's comments that a status vouches for.
func (s *session) find(ctx context.Context, pull int, comments []github.Comment) (storedRecord, error) {
	candidates := slices.DeleteFunc(slices.Clone(comments), func(c github.Comment) bool {
		return !c.HasLine(comment.Marker)
	})
	// Anyone can post copies, so those by a known login go first.
	known := func(c github.Comment) bool { return s.repo.HasLogin(c.Author) }
	strangers := slices.DeleteFunc(slices.Clone(candidates), known)
	candidates = append(slices.DeleteFunc(candidates, func(c github.Comment) bool { return !known(c) }), strangers...)
	for _, c := range candidates[:min(len(candidates), maxCandidates)] {
		t, ok := parseTrailer(c.Body)
		if !ok {
			continue
		}
		data := t.data
		if t.attachment != "" {
			data = attachment(comments, t.attachment)
		}
		r, encoded, err := decode(data)
		if err != nil {
			continue
		}
		statuses := s.statuses
		if r.Head != s.head || pull != s.subject.Number {
			if statuses, err = s.statusesOn(ctx, r.Head, pull); err != nil {
				return storedRecord{}, err
			}
		}
		sum := recordDigest(pull, encoded)
		vouched := slices.ContainsFunc(statuses, func(status github.Status) bool {
			l, ours := transitionOf(status, pull)
			return ours && l.to == sum
		})
		switch {
		case !vouched || !known(c):
		case r.Version > recordVersion:
			return storedRecord{},
				fmt.Errorf("a newer release of planward has reviewed #%d: run that release here too", pull)
		default:
			return storedRecord{r, t, sum}, nil
		}
	}
	return storedRecord{}, nil
}

// confirm checks that a new record has reached the comment, since a review
// forgives a comment that fails. Then it deletes what only the old one needed.
func (s *session) confirm(ctx context.Context) error {
	if s.reportedDigest == s.digest || s.verdict == nil {
		return nil
	}
	own, err := s.repo.OwnComments(ctx, s.subject.Number, comment.Marker)
	if err != nil {
		return err
	}
	// The record found may also be that of a run which has followed this one.
	written := slices.ContainsFunc(own, func(c github.Comment) bool {
		t, ok := parseTrailer(c.Body)
		return ok && t.String() != s.before.trailer.String()
	})
	switch {
	case written:
		return s.detach(ctx, s.before.attachments(), s.attachments())
	case s.record.worthKeeping():
		return errors.New("the status is set, but GitHub did not take the comment, which keeps decisions and plans: " +
			"check that the token has the permission `pull-requests: write`, and run this again")
	}
	return nil
}
