package review

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/planward/planward/internal/analysis/rules"
	"github.com/planward/planward/internal/github"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/review/gate"
	"github.com/planward/planward/internal/review/publish"
	"github.com/planward/planward/internal/store"
	"github.com/planward/planward/internal/terraform/plan"
)

// An answer is what came of one comment or click.
type answer struct {
	store.Command
	done     bool          // something was carried out
	afresh   bool          // it asked for a new check run
	refusals []report.Text // why the rest was not
}

func (a *answer) refuse(format string, args ...any) {
	a.refusals = append(a.refusals, report.Say(format, args...))
}

// An order is one comment or click being carried out. All that it does may be
// repeated, since it is finished only once it has been answered.
type order struct {
	*look
	answer
	pr         github.PullRequest
	assessment *assessment // nil if the review could not be made
}

// obey carries out commands in order, and leaves the assessment as they make it.
func (l *look) obey(ctx context.Context, pr github.PullRequest, a *assessment, pending []store.Command) ([]answer, error) {
	var answers []answer
	for _, request := range pending {
		o := &order{look: l, answer: answer{Command: request}, pr: pr, assessment: a}
		if err := o.carryOut(ctx); err != nil {
			return nil, err
		}
		answers = append(answers, o.answer)
	}
	return answers, nil
}

func commandsOf(request store.Command) []gate.Command {
	switch {
	case request.Kind == store.RerunCommand:
		return []gate.Command{{Verb: gate.Review}}
	case request.Kind == store.ActionCommand && request.Action == publish.ApplyButton:
		return []gate.Command{{Verb: gate.Apply}}
	}
	var commands []gate.Command
	for line := range strings.Lines(request.Text) {
		commands = append(commands, gate.ParseCommand(line))
	}
	return commands
}

func (o *order) carryOut(ctx context.Context) error {
	commands := commandsOf(o.Command)
	if len(commands) == 0 {
		return nil
	}
	// GitHub itself offers a re-run only to those who may write.
	if o.Kind != store.RerunCommand {
		allowed, err := o.repo.CanWrite(ctx, o.Sender)
		if err != nil && !errors.Is(err, github.ErrForbidden) {
			return err
		}
		if !allowed {
			o.refuse("Nothing was done: commands need write access to this repository, and GitHub does not confirm that %s has it.", o.Sender)
			return nil
		}
	}
	var pairings, acceptances []gate.Command
	apply := false
	for _, c := range commands {
		switch {
		case c.Fault != nil:
			o.refusals = append(o.refusals, c.Fault)
		case c.Verb == gate.Review:
			o.done, o.afresh = true, true
		case o.assessment == nil:
			o.refuse("`/planward %s` was not carried out, because this commit could not be reviewed. The check says why.", c.Verb)
		case c.Verb == gate.Accept:
			acceptances = append(acceptances, c)
		case c.Verb == gate.Apply:
			apply = true
		default:
			pairings = append(pairings, c)
		}
	}
	// Pairings go first, since they change the findings and the blocks.
	if err := o.pair(ctx, pairings); err != nil {
		return err
	}
	for _, c := range acceptances {
		if err := o.accept(ctx, c); err != nil {
			return err
		}
	}
	switch {
	case apply && len(o.refusals) > 0:
		o.refuse("Nothing was committed, because the same comment has a line that was not carried out.")
	case apply:
		return o.apply(ctx)
	}
	return nil
}

func (o *order) accept(ctx context.Context, c gate.Command) error {
	a := o.assessment
	if ok, why := a.sources.Settings.MayAccept(o.Sender, o.pr.Author); !ok {
		o.refusals = append(o.refusals, why)
		return nil
	}
	current := gate.Keys(a.report)
	keys := c.Select(o.memo.Shown)
	if len(keys) == 0 {
		keys = c.Select(current)
	}
	switch {
	case rules.Lookup(c.Rule) == nil:
		o.refuse("Nothing was accepted: there is no rule %s. The review comment has the line to paste.", c.Rule)
		return nil
	case len(keys) == 0:
		o.refuse("Nothing was accepted: there is no %s finding for %s. The review comment has the line to paste.", c.Rule, c.Target)
		return nil
	case slices.ContainsFunc(c.Select(current), func(k gate.Key) bool { return !slices.Contains(keys, k) }):
		o.refuse("The %s finding for %s has changed since it was shown. Read it again, and accept it again if it is still right.", c.Rule, c.Target)
	default:
		o.done = true
	}
	var rows []store.Acceptance
	for _, key := range keys {
		a.accepted[key] = report.Acceptance{By: o.Sender, Reason: c.Reason}
		rows = append(rows, acceptanceOf(key, a.accepted[key]))
	}
	return o.store.Accept(ctx, o.lease.Subject, rows...)
}

// pair tries a comment's pairings together, and keeps a pair only if the
// analysis, which replays Terraform's rules, then offers its block.
func (o *order) pair(ctx context.Context, commands []gate.Command) error {
	a := o.assessment
	commands = slices.DeleteFunc(commands, func(c gate.Command) bool {
		if !a.plansBoth(c.Rename) {
			o.refuse("`/planward %s` was not carried out: no plan for this commit both destroys %s and creates %s.", c.Verb, c.From, c.To)
		}
		return !a.plansBoth(c.Rename)
	})
	limited, cancel := o.limited(ctx)
	defer cancel()
	for len(commands) > 0 {
		tried := a.decisions
		for _, c := range commands {
			tried = tried.with(c.Rename, c.Verb == gate.Pair)
		}
		r, err := a.analyse(limited, tried)
		if lasting(err) {
			o.refuse("The pairing was not kept. %s", explain(err))
			return nil
		} else if err != nil {
			return err
		}
		sound := slices.DeleteFunc(slices.Clone(commands), func(c gate.Command) bool {
			unsound := c.Verb == gate.Pair && slices.Contains(tried.pairs, c.Rename) &&
				!slices.ContainsFunc(r.Moves, func(m report.Move) bool { return m.Rename == c.Rename })
			if unsound {
				o.refuse("%s cannot be moved to %s: their types allow no move, or no block can say so without harming another object.", c.From, c.To)
			}
			return unsound
		})
		if len(sound) == len(commands) {
			a.decisions, a.report, o.done = tried, r, true
			break
		}
		commands = sound
	}
	for _, c := range commands {
		pairing := store.Pairing{From: c.From.String(), To: c.To.String(), Paired: c.Verb == gate.Pair, By: o.Sender}
		if err := o.store.Pair(ctx, o.lease.Subject, pairing); err != nil {
			return err
		}
	}
	return nil
}

// plansBoth reports whether some plan touches both ends of a rename.
func (a *assessment) plansBoth(r report.Rename) bool {
	return slices.ContainsFunc(a.plans.Plans, func(c gate.Credit) bool {
		from, to := c.Plan.Change(r.From), c.Plan.Change(r.To)
		return from != nil && to != nil && from.Action != plan.NoOp && from.Action != plan.Create && to.Action != plan.NoOp && to.Action != plan.Delete
	})
}

func (o *order) apply(ctx context.Context) (err error) {
	if earlier := o.memo.Applying; earlier.Command == o.ID {
		if o.done, err = o.out.Applied(ctx, earlier.Parent); o.done || err != nil {
			return err
		}
	}
	a := o.assessment
	reviewed := o.memo.Published.Commented
	if o.Kind == store.ActionCommand {
		reviewed = o.SHA
	}
	const moved = "Nothing was committed: the branch has changed since the review that you saw. Read the new review, then ask again."
	switch {
	case o.pr.Fork:
		o.refuse("planward cannot commit to a fork. Its review comment has the blocks as a patch for `git apply`.")
	case reviewed != "" && reviewed != o.pr.Head:
		o.refuse(moved)
	case len(a.plans.Waiting) > 0:
		o.refuse("Nothing was committed: %s still to come, and may need other blocks. Ask again after the verdict.", waitingFor(len(a.plans.Waiting)))
	case len(a.report.Edits) == 0:
		o.refuse("There is nothing to commit: this review suggests no block for a file of this repository.")
	}
	if len(o.refusals) > 0 {
		return nil
	}

	o.memo.Applying = applying{Command: o.ID, Parent: o.pr.Head}
	if err := o.save(ctx); err != nil {
		return err
	}
	switch err = o.out.Apply(ctx, o.pr.HeadRef, o.Sender, a.report, a.sources.Head.FS, a.sources.HeadTree); {
	case err == nil:
		o.done = true
	case errors.Is(err, github.ErrHeadMoved):
		if o.done, err = o.out.Applied(ctx, o.pr.Head); !o.done && err == nil {
			o.refuse(moved)
		}
	case errors.Is(err, github.ErrForbidden), errors.Is(err, github.ErrRejected), errors.Is(err, github.ErrNotFound):
		o.refuse("GitHub refused the commit: %s. Add the blocks by hand, or with `planward fix`.", err.Error())
		return nil
	}
	return err
}

func waitingFor(plans int) report.Prose {
	if plans == 1 {
		return "a plan is"
	}
	return report.Count(plans, "plan") + " are"
}

// answer tells each sender what came of their request, and finishes it. It
// returns when to try again for those that GitHub would not take.
func (l *look) answer(ctx context.Context, answers []answer) (again time.Time, _ error) {
	for _, a := range answers {
		var err error
		if len(a.refusals) > 0 {
			err = l.out.Refuse(ctx, a.ID, a.refusals)
		}
		if a.done && a.Kind == store.CommentCommand && err == nil {
			err = l.out.Done(ctx, a.CommentID)
		}
		retry, err := l.forgive(ctx, "a command's answer is not published", err)
		if err == nil && retry.IsZero() {
			err = l.store.FinishCommand(ctx, l.lease.Subject, a.Command)
		}
		if err != nil {
			return time.Time{}, err
		}
		again = earliest(again, retry)
	}
	return again, nil
}

// drop finishes commands without carrying them out.
func (l *look) drop(ctx context.Context, pending []store.Command) error {
	for _, request := range pending {
		if err := l.store.FinishCommand(ctx, l.lease.Subject, request); err != nil {
			return err
		}
	}
	return nil
}
