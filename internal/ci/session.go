package ci

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/planward/planward/internal/comment"
	"github.com/planward/planward/internal/github"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/review"
	"github.com/planward/planward/internal/review/gate"
	"github.com/planward/planward/internal/review/gather"
	"github.com/planward/planward/internal/review/publish"
)

// A session is one run's work on one subject. It is the [review.Keeper] and the
// [review.Actor]: it keeps changes in memory, until Report writes them all.
type session struct {
	*Runner
	subject review.Subject
	written github.Comment // the event's own, as its author wrote it
	suites  []int64
	call    *Call // nil for an event

	memo review.Memo
	// abandoned are the transitions whose comment is no longer awaited: it is written, or never will be.
	abandoned []transition
	finished  []string  // the requests that this run has answered
	began     time.Time // when this run first read the commit
	renewed   bool      // this run has set a status
	failing   bool      // the review has been given up, and only that is left to report
	reading
}

// A reading is what one review starts from, and what it has changed.
type reading struct {
	loaded   bool
	head     string
	statuses []github.Status
	comments []github.Comment
	storedRecord
	before storedRecord // as it was read

	unposted       [][]byte // attachments
	verdict        *publish.Verdict
	reportedDigest string // of the record as it was reported
	wrote          bool   // a status was set
}

// CheckLease never fails. [session.post] settles which of two runs may write.
func (*session) CheckLease(context.Context) error { return nil }

func (s *session) SaveMemo(_ context.Context, memo review.Memo) error {
	s.memo = memo
	return nil
}

// hasCommands ignores every bot, and planward's own comments under a person's name.
func hasCommands(c github.Comment) bool {
	own := c.HasLine(comment.Marker) || strings.Contains(c.Body, "\n"+publish.ReplyStart)
	return !c.Bot && !own && len(gate.CommandLines(c.Body)) > 0
}

// Requests reads all comments, since the run that one started may have been
// cancelled. It leaves out an edited one: the edit may be somebody else's.
func (s *session) Requests(context.Context) ([]review.Request, error) {
	comments := slices.Clone(s.comments)
	if own := s.written; own.ID != 0 {
		if i := slices.IndexFunc(comments, func(c github.Comment) bool { return c.ID == own.ID }); i >= 0 {
			own.ThumbsUp = comments[i].ThumbsUp
			comments = slices.Delete(comments, i, i+1)
		}
		at, _ := slices.BinarySearchFunc(comments, own.ID, func(c github.Comment, id int64) int {
			return cmp.Compare(c.ID, id)
		})
		comments = slices.Insert(comments, at, own)
	}
	var requests []review.Request
	for _, c := range comments {
		if c.Edited || !hasCommands(c) {
			continue
		}
		request := review.Request{
			ID: fmt.Sprint("comment/", c.ID), Sender: c.Author, Comment: c.ID,
			Commands: gate.ParseCommands(strings.Join(gate.CommandLines(c.Body), "\n")),
			Late:     c.ID != s.written.ID || c.ThumbsUp > 0 || s.recordLost(), // a run can be repeated at any time
		}
		if s.isPending(request, c) {
			requests = append(requests, request)
		}
	}
	return requests, nil
}

// isPending reports whether a request has yet to be carried out, or answered.
func (s *session) isPending(request review.Request, c github.Comment) bool {
	replied := slices.ContainsFunc(s.comments, func(reply github.Comment) bool {
		return s.repo.HasLogin(reply.Author) && reply.HasLine(publish.ReplyMarker(request.ID))
	})
	reacted := c.ThumbsUp > 0 || slices.Contains(s.finished, request.ID)
	if !slices.Contains(s.record.Handled, request.ID) {
		// A request for a review may leave no record, and then only its reaction shows that it is done.
		onlyReviews := !slices.ContainsFunc(request.Commands, func(c gate.Command) bool {
			return c.Verb != gate.Review
		})
		return !replied && (!onlyReviews || !reacted)
	}
	return slices.ContainsFunc(s.record.Answers, func(a review.Answer) bool {
		return a.Request == request.ID && (a.Reply != "" && !replied || a.Done && !reacted)
	})
}

func (s *session) Finish(_ context.Context, request review.Request) error {
	s.finished = append(s.finished, request.ID)
	return nil
}

func (s *session) Decisions(ctx context.Context, pull int) (review.Decisions, error) {
	if pull == s.subject.Number {
		return s.record.decisions(), nil
	}
	comments, err := s.repo.Comments(ctx, pull)
	if err != nil {
		return review.Decisions{}, err
	}
	other, err := s.find(ctx, pull, comments)
	return other.record.decisions(), err
}

func (s *session) Accept(_ context.Context, keys []gate.Key, a report.Acceptance) error {
	s.record.Acceptances = append(s.record.Acceptances, acceptance{a, keys})
	return nil
}

func (s *session) Pair(_ context.Context, rename report.Rename, paired bool, _ string) error {
	d := review.Decisions{Pairs: s.record.Pairs, Unpairs: s.record.Unpairs}.With(rename, paired)
	s.record.Pairs, s.record.Unpairs = d.Pairs, d.Unpairs
	return nil
}

func (s *session) History(_ context.Context, commit string) (gather.History, error) {
	r := &s.record
	r.moveTo(commit)
	h := gather.History{FirstSeen: s.began, Suites: s.suites, Own: s.isOwn, Open: s.open}
	if len(s.statuses) > 0 && !s.statuses[0].Created.IsZero() && s.statuses[0].Created.Before(s.began) {
		h.FirstSeen = s.statuses[0].Created
	}
	if s.call != nil {
		// A new plan after the last call shows that more may come after all.
		r.Direct, r.Last = true, s.call.Last || r.Last && len(s.call.Plans) == 0
		for i := range s.call.Plans {
			// A plan that names no commit is of the head that the call first found.
			if p := &s.call.Plans[i]; p.Commit == "" {
				p.Commit, p.Assumed = commit, true
			}
		}
		h.Delivered = s.call.Plans
	}
	h.Delivery = gate.Delivery{NoTimer: true, Direct: r.Direct, Last: r.Last}
	for _, u := range r.Uploads {
		u.HasPlan = len(u.Inline) > 0 || u.Attachment != ""
		h.Kept = append(h.Kept, u.Kept)
	}
	return h, nil
}

// isOwn reports whether a run is this one, or another of the same workflow.
// When a call comes from a workflow, that workflow's plans come by calls too.
func (s *session) isOwn(run github.Run) bool {
	return run.ID == s.RunID || run.Path != "" && run.Path == s.own.Path ||
		run.Workflow != 0 && run.Workflow == s.own.Workflow
}

func (s *session) open(_ context.Context, k gather.Kept) ([]byte, error) {
	i := slices.IndexFunc(s.record.Uploads, func(u upload) bool { return u.ID == k.ID && u.Name == k.Name })
	switch {
	case i < 0:
		return nil, nil
	case s.record.Uploads[i].Attachment != "":
		return attachment(s.comments, s.record.Uploads[i].Attachment), nil
	}
	return s.record.Uploads[i].Inline, nil
}

func (s *session) Remember(_ context.Context, _ string, plans *gather.Plans) error {
	s.unposted = append(s.unposted, s.record.add(plans.New)...)
	return nil
}

// Close keeps the record as it is: the comment of a closed pull request is not rewritten.
func (*session) Close(context.Context) error { return nil }

// QueueBranches knows of none: nothing is kept for a merge group.
func (*session) QueueBranches(context.Context) (map[string]string, error) {
	return map[string]string{}, nil
}
