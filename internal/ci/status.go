package ci

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"time"

	"github.com/planward/planward/internal/comment"
	"github.com/planward/planward/internal/github"
	"github.com/planward/planward/internal/review/gate"
	"github.com/planward/planward/internal/review/publish"
)

// errChangedMeanwhile says that a push or another run has come between this run's reading and its writing.
var errChangedMeanwhile = errors.New("the pull request has changed meanwhile")

// A transition is what a status says in the fragment of its URL: that on a pull
// request the record with one digest is followed by the record with another.
// Either digest is empty for no record.
type transition struct {
	pull     string
	from, to string
}

var transitionFragment = regexp.MustCompile(`#planward-(\d+)-([0-9a-f]*)-([0-9a-f]*)$`)

func (l transition) String() string { return "#planward-" + l.pull + "-" + l.from + "-" + l.to }

// transitionOf returns the transition of a status that planward set for a pull request.
func transitionOf(status github.Status, pull int) (transition, bool) {
	if m := transitionFragment.FindStringSubmatch(status.URL); m != nil && m[1] == fmt.Sprint(pull) {
		return transition{m[1], m[2], m[3]}, true
	}
	return transition{}, false
}

var states = map[gate.Conclusion]string{
	gate.Waiting: "pending", gate.Success: "success", gate.Failure: "failure", gate.ActionRequired: "failure",
}

// Report sets the commit status, which vouches for the record that the comment is
// about to get. If the comment is then not written, the earlier record stands,
// and the next run carries out the same commands again.
func (s *session) Report(ctx context.Context, out *publish.Publisher, v publish.Verdict, newCheck bool) error {
	if out.Commit != s.head {
		if !s.failing {
			return errChangedMeanwhile
		}
		s.head, s.statuses = out.Commit, nil
	}
	if !s.loaded {
		out.Number = 0 // without its record, the comment must not be replaced
	}
	next := transition{pull: fmt.Sprint(s.subject.Number), from: s.digest, to: s.digest}
	if out.Number != 0 {
		var err error
		if next.to, err = s.prepareRecord(ctx, out, v); err != nil {
			return err
		}
	}
	status := github.Status{
		Context: publish.CheckName, State: states[v.Conclusion],
		Description: github.Description(comment.Check(v.Report, v.Context).Title),
		URL:         s.pageURL() + next.String(),
	}
	if newCheck && !s.renewed || next.from != next.to || !s.isLatestStatus(status) {
		// The record must be kept before any request is answered, so a push starts everything over.
		if err := out.CheckHead(ctx); errors.Is(err, publish.ErrOvertaken) {
			return errChangedMeanwhile
		} else if err != nil {
			return err
		}
		if err := s.post(ctx, status, next); err != nil {
			return err
		}
		s.renewed = true
	}
	s.verdict, s.reportedDigest = &v, next.to
	s.Reported(Result{s.head, s.subject.Number, v.Conclusion, status.State, comment.Markdown(v.Report, v.Context)})
	return nil
}

// prepareRecord gives the publisher the record for the comment, and returns its digest.
func (s *session) prepareRecord(ctx context.Context, out *publish.Publisher, v publish.Verdict) (string, error) {
	r := &s.record
	r.moveTo(s.head)
	if s.digest == "" && !r.worthKeeping() && comment.Quiet(v.Report, v.Context) {
		return "", nil
	}
	r.Version, r.Shown, r.Answers, r.Advisory = recordVersion, s.memo.Shown, s.memo.Answers, s.memo.Advisory
	r.Shown.Keys = r.Shown.Keys[:min(len(r.Shown.Keys), maxShown)]
	for _, answer := range r.Answers {
		if !slices.Contains(r.Handled, answer.Request) {
			r.Handled = append(r.Handled, answer.Request)
		}
	}
	if !v.Silent() {
		r.Reviewed = s.head
	}
	encoded, err := json.Marshal(r)
	if err != nil {
		return "", err
	}
	s.trailer = trailer{data: deflate(encoded)}
	if size := len(s.trailer.data); size > maxInlineRecord {
		s.unposted = append(s.unposted, s.trailer.data)
		s.trailer = trailer{attachment: digest(s.trailer.data)}
	}
	for _, data := range s.unposted {
		if err := s.attach(ctx, data); err != nil {
			return "", err
		}
	}
	out.Trailer = s.trailer.String()
	return recordDigest(s.subject.Number, encoded), nil
}

// pageURL is where a status leads: to the job's summary, or else to the pull request.
func (s *session) pageURL() string {
	if s.RunID != 0 {
		return fmt.Sprint(s.repo.WebURL(), "/actions/runs/", s.RunID)
	}
	return fmt.Sprint(s.repo.WebURL(), "/pull/", s.subject.Number)
}

// isLatestStatus reports whether the commit's latest status says the same.
func (s *session) isLatestStatus(status github.Status) bool {
	if len(s.statuses) == 0 {
		return false
	}
	latest := s.statuses[len(s.statuses)-1]
	return latest.State == status.State && latest.Description == status.Description
}

// post sets a status. GitHub has no way to write a comment only if it is
// unchanged, but it lists statuses in order. So of the runs that read the same
// record, the first to set a status goes on, and the others get errChangedMeanwhile.
func (s *session) post(ctx context.Context, status github.Status, next transition) error {
	posted, err := s.repo.CreateStatus(ctx, s.head, status)
	if err != nil {
		return err
	}
	s.repo.AddLogin(posted.Creator)
	s.wrote = true
	if s.failing {
		return nil
	}
	all, err := s.repo.Statuses(ctx, s.head, publish.CheckName)
	if err != nil {
		return err
	}
	outrun := false
	for _, other := range all[min(len(s.statuses), len(all)):] {
		if other.URL == status.URL && other.ID >= posted.ID {
			break
		}
		l, ours := transitionOf(other, s.subject.Number)
		// A status whose reply was lost is sent twice, which is no rival.
		twin := other.URL == status.URL && other.State == status.State && other.Description == status.Description
		outrun = outrun || ours && l.from == next.from && !twin
	}
	s.abandoned = append(s.abandoned, next)
	if outrun {
		s.wrote = false
		return errChangedMeanwhile
	}
	return nil
}

// Retire does nothing. A status on a commit that is no longer an open head holds up no merge.
func (*session) Retire(context.Context, *publish.Publisher, gate.Conclusion, bool) error { return nil }

// Conclusion returns how the status stands on a pull request's head.
func (s *session) Conclusion(ctx context.Context, pr github.PullRequest) (gate.Conclusion, error) {
	all, err := s.repo.Statuses(ctx, pr.Head, publish.CheckName)
	switch {
	case err != nil || len(all) == 0 || all[len(all)-1].State == states[gate.Waiting]:
		return gate.Waiting, err
	case all[len(all)-1].State == states[gate.Success]:
		return gate.Success, nil
	}
	return gate.Failure, nil
}

// StartsWorkflows reports whether the token is known not to be a job's.
func (s *session) StartsWorkflows(ctx context.Context) (bool, error) {
	if s.AppToken {
		return true, nil
	}
	user, err := s.repo.User(ctx)
	return user != "", err
}

// recordLost reports whether the commit has had a record that is no longer in the comment.
func (s *session) recordLost() bool {
	return s.digest == "" && slices.ContainsFunc(s.statuses, func(status github.Status) bool {
		l, _ := transitionOf(status, s.subject.Number)
		return l.to != ""
	})
}

// awaitsOtherRun reports whether another run has set the status for a record that follows the
// one in the comment, and may be about to write it.
func (s *session) awaitsOtherRun() bool {
	return slices.ContainsFunc(s.statuses, func(status github.Status) bool {
		l, ours := transitionOf(status, s.subject.Number)
		return ours && l.from == s.digest && l.to != l.from && !slices.Contains(s.abandoned, l) &&
			s.Now().Sub(status.Created) < time.Minute
	})
}
