package gather

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/planward/planward/internal/analysis/rules"
	"github.com/planward/planward/internal/analysis/state"
	"github.com/planward/planward/internal/artifact"
	"github.com/planward/planward/internal/github"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/review/gate"
	"github.com/planward/planward/internal/terraform/plan"
)

const parallelDownloads = 4

// A planFile is an artifact, or another CI's text, on its way to being read.
type planFile struct {
	run      *gate.Run
	source   github.Run // zero for another CI's
	artifact github.Artifact
	content  *spool
	fault    rules.Absence
	detail   report.Text
	kept     *Kept          // set if it stands in for an upload that is gone
	uploads  []*gate.Upload // once it is read
}

type artifactKey struct {
	repo     github.RepoID
	artifact github.Artifact
}

// load downloads and reads the artifacts listed so far, in place of any read
// before. It takes its share of the budget in one piece, so that two reviews
// can never each hold half and wait for the rest.
func (c *ciReader) load(ctx context.Context) error {
	c.release()
	c.release, c.situation.Uploads = func() {}, nil

	listed := c.newest()
	defer func() {
		for _, s := range listed {
			s.content.discard()
		}
	}()
	if err := c.download(ctx, listed); err != nil {
		return err
	}
	all, err := c.restore(ctx, slices.Concat(listed, c.external))
	if err != nil {
		return err
	}

	limits := artifact.Limits{Size: c.MaxPlanBytes, Inflated: c.MaxPlanBytes}
	var total, share int64
	for _, s := range all {
		if s.fault != "" {
			continue
		}
		switch estimate := artifact.Estimate(s.content, s.content.size(), limits); {
		case estimate >= c.MaxPlanBytes: // Read refuses it, in its own words
			share = c.MemoryBudget
		case total+estimate > c.MaxPlanBytes:
			c.refuse(s)
		default:
			total += estimate
		}
	}
	share = min(share+total, c.MemoryBudget)
	if err := c.memory.Acquire(ctx, share); err != nil {
		return context.Cause(ctx)
	}
	c.release = func() { c.memory.Release(share) }

	c.loaded = all
	for _, s := range all {
		s.uploads = s.read(limits)
		for _, u := range s.uploads {
			if u.Artifact, u.Made = s.artifact.Name, state.MadeInRun; s.kept != nil {
				u.Name, u.Declared, u.Found, u.Binary = s.kept.Name, s.kept.Declared, s.kept.Found, s.kept.Binary
			}
			namesCommit := u.Plan != nil && u.Plan.Packed() && u.Plan.Origin.Commit != ""
			if u.Fault == "" && !namesCommit && c.situation.PlansBase(s.run, s.source.Event) {
				u.Fault, u.Detail = rules.OtherCommit, report.Say("that of the base branch, which its job checks out")
			}
		}
		c.situation.Uploads = append(c.situation.Uploads, s.uploads...)
	}
	c.situation.Uploads = append(c.situation.Uploads, c.delivered...)
	for _, u := range c.situation.Uploads {
		if err := c.checkCommit(ctx, u); err != nil {
			return err
		}
	}
	return context.Cause(ctx)
}

func (c *ciReader) refuse(s *planFile) {
	s.fault = rules.Unreadable
	s.detail = report.Say("It takes this commit's plans past the limit of %s in all. A packed plan is far smaller.",
		report.Prose(size(c.MaxPlanBytes)))
}

func (c *ciReader) download(ctx context.Context, all []*planFile) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(parallelDownloads)
	var total int64
	for _, s := range all {
		key := artifactKey{c.repo.RepoID, s.artifact}
		if s.artifact.Expired {
			s.fault = rules.Expired
			continue
		}
		if total+s.artifact.Size > c.MaxPlanBytes {
			c.refuse(s)
			continue
		}
		total += s.artifact.Size
		if data, ok := c.artifacts.Get(key); ok {
			s.content = &spool{data: data}
			continue
		}
		s.content = &spool{dir: c.TempDir}
		group.Go(func() error {
			switch err := c.repo.Download(ctx, s.artifact, c.MaxPlanBytes, s.content); {
			case errors.Is(err, github.ErrNotFound):
				s.fault = rules.Expired
			case errors.Is(err, github.ErrTooLarge):
				c.refuse(s)
			case errors.Is(err, github.ErrDamaged):
				s.fault, s.detail = rules.Unreadable,
					report.Say("Its bytes do not match the digest that GitHub lists for it.")
			case err != nil:
				return cmp.Or(s.content.err, err)
			case s.content.file == nil:
				c.artifacts.Add(key, s.content.data, cap(s.content.data))
			}
			return nil
		})
	}
	return group.Wait()
}

// read returns the plans of s, and an upload for its fault if it has one.
func (s *planFile) read(limits artifact.Limits) []*gate.Upload {
	declared, _, _ := artifact.ParseName(s.artifact.Name)
	faulty := &gate.Upload{
		Entry: artifact.Entry{Name: s.artifact.Name}, Run: s.run, Created: s.artifact.Created,
		Declared: declared, Fault: s.fault, Detail: s.detail,
	}
	if s.fault != "" {
		return []*gate.Upload{faulty}
	}
	entries, err := artifact.Read(s.artifact.Name, s.content, s.content.size(), limits)
	var uploads []*gate.Upload
	for _, e := range entries {
		declared, _ := e.State()
		uploads = append(uploads, &gate.Upload{Entry: e, Run: s.run, Created: s.artifact.Created, Declared: declared})
	}
	if err == nil {
		return uploads
	}
	if e, ok := errors.AsType[*artifact.Error](err); ok {
		faulty.Name, err = e.Name, e.Err
	}
	problem, _ := errors.AsType[*plan.Error](err)
	faulty.Fault, faulty.Detail = rules.Unreadable, sentence(err)
	faulty.Binary = problem != nil && problem.Problem == plan.Binary
	return append(uploads, faulty)
}

// sentence makes prose of a reader's error. Those never quote the file.
func sentence(err error) report.Text {
	text := strings.TrimSuffix(err.Error(), ".")
	return report.Say(strings.ToUpper(text[:1]) + text[1:] + ".")
}

// checkCommit marks a plan that says it was made for another commit. The
// test merge counts for the head that is its second parent.
func (c *ciReader) checkCommit(ctx context.Context, u *gate.Upload) error {
	if u.Plan == nil || u.Plan.Origin == nil {
		return nil
	}
	origin := u.Plan.Origin
	if origin.Commit == "" || origin.Commit == c.commit || origin.Head == c.commit {
		return nil
	}
	if origin.Head == "" && isSHA(origin.Commit) {
		commit, err := c.repo.Commit(ctx, origin.Commit)
		if err != nil && !errors.Is(err, github.ErrNotFound) && !errors.Is(err, github.ErrRejected) {
			return err
		}
		if len(commit.Parents) == 2 && commit.Parents[1] == c.commit {
			return nil
		}
	}
	u.Fault, u.Detail = rules.OtherCommit, shortCommit(origin.Commit)
	return nil
}

func shortCommit(sha string) report.Text { return report.Say("%s", sha[:min(len(sha), 12)]) }

// isSHA keeps an artifact's text out of a request's path.
func isSHA(s string) bool { return len(s) <= 64 && strings.Trim(s, "0123456789abcdef") == "" }
