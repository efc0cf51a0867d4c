// Package analysis reviews one change: Input in, Report out.
//
// It does no I/O of its own, and the same Input always gives the same Report,
// whatever the order of its states. The server and the CLI both call it, so
// they cannot disagree.
package analysis

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/planward/planward/internal/analysis/rules"
	"github.com/planward/planward/internal/analysis/state"
	"github.com/planward/planward/internal/report"
)

// Run reviews a change. It fails only when ctx ends, or on a fault of its own.
func Run(ctx context.Context, in Input) (*report.Report, error) {
	states := make([]*rules.State, len(in.States))
	notes := make([][]report.Note, len(in.States))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, s := range in.States {
		group.Go(func() (err error) {
			defer contain(&err)
			states[i], notes[i] = prepare(ctx, in, s)
			return ctx.Err()
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	slices.SortStableFunc(states, func(a, b *rules.State) int { return state.Compare(a.State, b.State) })
	return judge(ctx, in, states, slices.Concat(notes...))
}

func judge(ctx context.Context, in Input, states []*rules.State, notes []report.Note) (_ *report.Report, err error) {
	defer contain(&err)
	out := &report.Report{Version: report.Version, Notes: notes}
	pass := &rules.Pass{Head: in.Head, Base: in.Base, States: states, Settings: in.Settings, PullRequest: in.PullRequest, Out: out}
	if out.Findings, err = rules.Check(ctx, pass); err != nil {
		return nil, err
	}
	report.Sort(out.Findings)
	for _, s := range states {
		out.States = append(out.States, summarize(s))
		out.Unpaired = append(out.Unpaired, unpaired(s)...)
	}
	out.Notes = tidy(slices.Concat(out.Notes, sourceProblems(in, states), unusedPairs(in, states)), in)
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
