package review

import (
	"context"
	"errors"
	"slices"

	"github.com/planward/planward/internal/analysis/rules"
	"github.com/planward/planward/internal/github"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/review/gate"
	"github.com/planward/planward/internal/settings"
)

// accept carries out a request's accept commands.
func (e *execution) accept(ctx context.Context, commands []gate.Command) error {
	if len(commands) == 0 {
		return nil
	}
	if allowed, err := e.mayAccept(ctx); !allowed {
		return err
	}
	current := gate.Keys(e.assessed.report)
	shown := e.Memo.before(e.request.Comment, current)
	for _, c := range commands {
		var keys []gate.Key
		if c.All {
			keys = e.selectAll(shown)
		} else {
			keys = e.selectOne(c, shown, current)
		}
		if len(keys) == 0 {
			continue
		}
		keys = gate.WithPacked(e.assessed.report, keys)
		acceptance := report.Acceptance{By: e.request.Sender, Reason: c.Reason}
		for _, key := range keys {
			e.assessed.Accepted[key] = acceptance
		}
		if err := e.Keeper.Accept(ctx, keys, acceptance); err != nil {
			return err
		}
	}
	return nil
}

// mayAccept applies the settings to the sender, and refuses if they forbid it.
func (e *execution) mayAccept(ctx context.Context) (bool, error) {
	s, sender := e.assessed.sources.Settings, e.request.Sender
	var teams []settings.Login
	var unreadable error
	for _, listed := range s.Accept.By {
		org, slug, isTeam := listed.Team()
		if !isTeam {
			continue
		}
		switch in, err := e.Repo.InTeam(ctx, org, slug, sender); {
		case errors.Is(err, github.ErrForbidden):
			unreadable = err
		case err != nil:
			return false, err
		case in:
			teams = append(teams, listed)
		}
	}
	allowed, why := s.MayAccept(sender, e.pr.Author, teams...)
	if !allowed {
		e.refusals = append(e.refusals, why)
	}
	if !allowed && unreadable != nil {
		e.refuse("GitHub does not let planward see who is in a team. That takes the organisation's permission " +
			"`Members: read`, which a job's token cannot have.")
	}
	return allowed, nil
}

// selectOne returns the findings that "accept RULE TARGET" covers.
func (e *execution) selectOne(c gate.Command, shown, current []gate.Key) []gate.Key {
	keys, now := c.Select(shown), c.Select(current)
	// A command that has just been written may name a finding that is published only with this review.
	if _, earlier := e.Memo.WrittenIn[e.request.Comment]; len(keys) == 0 && !earlier && !e.request.Late {
		keys = now
	}
	switch {
	case rules.Lookup(c.Rule) == nil:
		e.refuse("Nothing was accepted: there is no rule %s. The review comment has the line to paste.", c.Rule)
		return nil
	case len(keys)+len(now) == 0:
		e.refuse("Nothing was accepted: there is no %s finding for %s. The review comment has the line to paste.",
			c.Rule, c.Target)
	case slices.ContainsFunc(now, func(k gate.Key) bool { return !slices.Contains(keys, k) }):
		e.refuse("The %s finding for %s has changed since it was shown. Read it again, "+
			"and accept it again if it is still right.", c.Rule, c.Target)
	default:
		e.done = true
	}
	return keys
}

// selectAll returns the findings that "accept all" covers: those that were
// shown, and that nobody has accepted with a reason of their own.
func (e *execution) selectAll(shown []gate.Key) []gate.Key {
	covered := map[gate.Key]bool{}
	var keys []gate.Key
	for _, key := range shown {
		if _, accepted := e.assessed.Accepted[key]; !accepted && !covered[key] {
			keys = append(keys, key)
		}
		covered[key] = true
	}
	v, unseen := e.assessed.verdict(e.commentContext()), 0
	for i := range v.Report.Findings {
		if f := &v.Report.Findings[i]; f.Blocks(v.Context.Threshold) && !covered[gate.KeyOf(f)] {
			unseen++
		}
	}
	switch {
	case unseen > 0:
		e.refuse("`accept all` covers only what was shown when it was written. The review has changed since, "+
			"and has %s that it does not cover. Read it again, and accept again if it is still right.",
			report.Count(unseen, "blocking finding"))
	case len(shown) == 0:
		e.refuse("Nothing was accepted: the review shows no finding.")
	default:
		e.done = true
	}
	return keys
}
