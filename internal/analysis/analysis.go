// Package analysis reviews one change: Input in, Report out.
//
// It does no I/O of its own, and the same Input always gives the same Report,
// whatever the order of its states. The server and the CLI both call it, so
// they cannot disagree.
package analysis

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"slices"
	"strings"

	"github.com/planward/planward/internal/analysis/fate"
	"github.com/planward/planward/internal/analysis/match"
	"github.com/planward/planward/internal/analysis/release"
	"github.com/planward/planward/internal/analysis/rules"
	"github.com/planward/planward/internal/analysis/state"
	"github.com/planward/planward/internal/analysis/versions"
	"github.com/planward/planward/internal/parallel"
	"github.com/planward/planward/internal/patch"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/plan"
)

// Run reviews a change. It fails only when ctx ends, or on a fault of its own.
func Run(ctx context.Context, in Input) (*report.Report, error) { return run(ctx, in, rules.All()) }

func run(ctx context.Context, in Input, checks []*rules.Rule) (*report.Report, error) {
	all, policy := make([]prepared, len(in.States)), in.policy()
	finder := &state.Finder{
		Head: in.Head, Base: in.Base, Tip: cmp.Or(in.PullRequest.Tip, in.Tip),
		Commits: in.Commits, Withheld: in.Withheld,
	}
	faults := make([]error, len(all))
	parallel.Queue(len(all), func(i int) {
		defer contain(&faults[i])
		if ctx.Err() == nil {
			all[i] = prepare(ctx, in, finder, policy, in.States[i])
		}
	})
	if err := cmp.Or(cmp.Or(faults...), ctx.Err()); err != nil {
		return nil, err
	}
	predicted, notes, err := predictRest(ctx, in, all)
	if err != nil {
		return nil, err
	}
	all = append(all, predicted...)
	slices.SortStableFunc(all, func(a, b prepared) int { return state.Compare(a.State, b.State) })
	return judge(ctx, in, all, notes, checks)
}

// judge decides every object's fate, and has the rules word the result.
func judge(
	ctx context.Context, in Input, all []prepared, notes []report.Note, checks []*rules.Rule,
) (_ *report.Report, err error) {
	defer contain(&err)
	out := &report.Report{Version: report.Version, Notes: notes}
	var states, planned, predicted []*state.State
	pairs, plans := map[*state.State]match.Result{}, map[string][]*plan.Plan{}
	for _, s := range all {
		states, pairs[s.State], out.Notes = append(states, s.State), s.pairs, append(out.Notes, s.notes...)
		if s.FromSource() {
			predicted = append(predicted, s.State)
		} else if planned = append(planned, s.State); s.Head != nil {
			plans[s.Root] = append(plans[s.Root], s.Plan)
		}
	}
	inUse := versions.Read(in.Head, in.Base, plans)
	var fates *fate.Set
	parallel.Both(func() {
		lists := make([][]report.Change, len(planned))
		for i, s := range planned {
			lists[i] = listChanges(out, s, pairs[s].Pairs, &in.Settings)
		}
		if len(lists) == 1 {
			out.Changes = lists[0] // spares a copy of what may be a long list
		} else {
			out.Changes = slices.Concat(lists...)
		}
	}, func() {
		fates = fate.Decide(ctx, fate.Input{
			Head: in.Head, Base: in.Base, Tip: in.PullRequest.Tip,
			States: states, Pairs: pairs, Verdicts: match.Verdicts{Pairs: in.Pairs, Unpairs: in.Unpairs},
			Versions: inUse, Settings: in.Settings,
		})
	})
	out.Release = release.Of(inUse, in.BaseRef, in.Settings.Ignores)
	var result rules.Result
	parallel.Both(func() { publishMoves(out, fates) }, func() {
		result, err = rules.Check(ctx, &rules.Input{
			Release: out.Release,
			Head:    in.Head, Base: in.Base, States: planned, Predicted: predicted, Versions: inUse, Fates: fates,
			Settings: in.Settings, PullRequest: in.PullRequest,
		}, checks)
	})
	if err != nil {
		return nil, err
	}
	out.Findings, out.Upgrades = result.Findings, result.Upgrades
	patch.AddAutomatic(out)
	publishQuestions(out, fates)
	for _, s := range all {
		if !s.FromSource() {
			out.States = append(out.States, summarize(s.State, fates))
		}
		out.Unpaired = append(out.Unpaired, unpaired(s, fates)...)
	}
	notes = slices.Concat(out.Notes, inUse.Head.Notes, result.Notes, sourceProblems(in, planned), unusedPairs(in, all))
	out.Notes, out.Effect = tidy(notes, in), effect(out)
	return out, nil
}

// contain turns a panic into an error, so that one strange input fails its
// own review, visibly, and not the process that serves all the others.
func contain(err *error) {
	switch cause := recover().(type) {
	case nil:
	case runtime.Error:
		*err = fmt.Errorf("internal fault in %s: %w", panicSite(), cause)
	default: // the value may quote a plan
		*err = fmt.Errorf("internal fault in %s", panicSite())
	}
}

// panicSite names the innermost function of ours on a panicking stack.
func panicSite() string {
	callers := make([]uintptr, 64)
	frames := runtime.CallersFrames(callers[:runtime.Callers(3, callers)])
	for {
		frame, more := frames.Next()
		if _, name, ours := strings.Cut(frame.Function, "/planward/internal/"); ours || !more {
			return fmt.Sprintf("%s, line %d", name, frame.Line)
		}
	}
}
