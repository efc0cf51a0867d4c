package rules

import (
	"slices"

	"github.com/planward/planward/internal/analysis/diagnose"
	"github.com/planward/planward/internal/analysis/moves"
	"github.com/planward/planward/internal/analysis/state"
	"github.com/planward/planward/internal/patch"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/plan"
)

// moves is what the rules on moves share: one diagnosis of all states, since a
// block for one of them acts in all.
type moveFacts struct {
	*diagnose.Diagnosis
	estate *moves.Estate
	states map[*diagnose.State]*State
}

func (p *Pass) moves() *moveFacts { return shared(p, diagnoseMoves) }

func diagnoseMoves(p *Pass) *moveFacts {
	sources := make([]*state.State, len(p.States))
	for i, s := range p.States {
		sources[i] = s.State
	}
	m := &moveFacts{estate: moves.NewEstate(p.Head, p.Base, sources), states: map[*diagnose.State]*State{}}
	states := make([]*diagnose.State, len(p.States))
	for i, s := range p.States {
		states[i] = &diagnose.State{
			World: m.estate.Worlds[i], Missed: s.Match,
			Explained: func(c *plan.Change) bool { return s.Owner(c) != nil },
		}
		m.states[states[i]] = s
	}
	m.Diagnosis = diagnose.Run(p.Context(), m.estate, states)
	m.publish(p.Out)
	return m
}

// publish fills in the report's moves, blocks, edits and ambiguous groups.
func (m *moveFacts) publish(out *report.Report) {
	served := make(map[*moves.Block][]int, len(m.Blocks))
	offered := slices.DeleteFunc(slices.Clone(m.Losses), func(l *diagnose.Loss) bool { return !isOffered(l) || len(l.Want.Blocks) == 0 })
	out.Moves = slices.Grow(out.Moves, len(offered))
	for _, l := range offered {
		for _, b := range l.Want.Blocks {
			served[b] = append(served[b], len(out.Moves))
		}
		evidence := l.Pair.Evidence
		if l.Want.Remark != nil {
			evidence = append(slices.Clip(evidence), l.Want.Remark)
		}
		out.Moves = append(out.Moves, report.Move{
			StateID: l.State.StateID, Rename: report.Rename{From: l.Want.From(), To: l.Want.To}, Confidence: l.Pair.Confidence,
			Changes: l.Pair.Changes, Replaces: l.Pair.Replaces, Unknown: l.Pair.Unknown, Evidence: evidence,
		})
	}
	for _, b := range m.Blocks {
		block := report.Block{File: b.Place.File, HCL: b.HCL(), Moves: served[b], Corrects: b.Corrects != nil}
		if b.Sourced {
			block.Line = b.Place.Line
		}
		out.Blocks = append(out.Blocks, block)
	}
	out.Edits = append(out.Edits, m.Edits...)
	for _, g := range m.Groups {
		out.Ambiguous = append(out.Ambiguous, report.Group{StateID: g.State.StateID, From: changeAddrs(g.Old), To: changeAddrs(g.New), Settle: g.Settle})
	}
}

func isOffered(l *diagnose.Loss) bool { return l.Want != nil && l.Want.Status == moves.Offered }

func isConflict(l *diagnose.Loss) bool {
	return l.Want != nil && l.Want.Status == moves.Refused && l.Want.Conflict != nil && l.Kind != diagnose.BlockDeleted
}

// each calls report for the losses of a kind, leaving conflicts between states
// to their own rule.
func (m *moveFacts) each(kind diagnose.LossKind, report func(*State, *diagnose.Loss)) {
	for _, l := range m.Losses {
		if l.Kind == kind && !isConflict(l) {
			report(m.states[l.State], l)
		}
	}
}

// maxRepeatedFix is the size in bytes up to which a fix is repeated on every
// finding that it mends. A larger one would make the report quadratic.
const maxRepeatedFix = 4 << 10

// fixes makes the fixes of one rule's findings.
type fixes struct {
	*moveFacts
	given map[any]*report.Fix // by what the findings share
}

func (m *moveFacts) fixes() fixes { return fixes{m, map[any]*report.Fix{}} }

// of returns the fix for losses that must be mended together. Losses with the
// same key share it.
func (f fixes) of(key any, title report.Text, losses ...*diagnose.Loss) *report.Fix {
	fix, repeated := f.given[key]
	if repeated {
		return fix
	}
	var edits []report.Edit
	seen, size := map[report.Edit]bool{}, 0
	add := func(more []report.Edit) {
		for _, e := range more {
			if !seen[e] {
				seen[e], edits, size = true, append(edits, e), size+len(e.Text)
			}
		}
	}
	for _, l := range losses {
		if !isOffered(l) {
			continue
		}
		for _, b := range l.Want.Retract {
			add(f.Retracted[b])
		}
		for _, b := range l.Want.Blocks {
			add(b.Edits)
		}
	}
	slices.SortStableFunc(edits, patch.Compare)
	if fix = fixOf(title, edits); size <= maxRepeatedFix {
		f.given[key] = fix
	} else {
		f.given[key] = nil
	}
	return fix
}

// stillReplaced says what a move will not prevent, if anything.
func stillReplaced(l *diagnose.Loss) report.Text {
	if l.Pair == nil || len(l.Pair.Replaces) == 0 {
		return nil
	}
	return report.Say(" Even then, changing %s replaces it.", report.List(l.Pair.Replaces, 3))
}

// withoutBlock is the advice for a pair that gets no block.
func withoutBlock(l *diagnose.Loss) report.Text {
	if l.Want.Status == moves.Written {
		return report.Say("The source has gained a block for it since this plan was made. Plan again.")
	}
	return report.Say("No valid `moved` block can say this beside the blocks that exist. Give the new object another address, or move it with `state mv`.")
}
