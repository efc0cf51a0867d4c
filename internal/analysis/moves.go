package analysis

import (
	"cmp"
	"slices"

	"github.com/planward/planward/internal/analysis/fate"
	"github.com/planward/planward/internal/analysis/moves"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/plan"
)

// renameOf returns a move's addresses. One that keeps a symbolic key is a move of
// the whole resource.
func renameOf(w *moves.Want) report.Rename {
	r := report.Rename{From: w.From(), To: w.To}
	if r.From.Key.Symbolic() && r.From.Key == r.To.Key {
		r.From.Key, r.To.Key = addr.Key{}, addr.Key{}
	}
	return r
}

// spellings undoes [renameOf] for a reviewer's word: two addresses without keys
// also name two resources whose keys are symbolic.
func spellings(renames ...report.Rename) []report.Rename {
	var all []report.Rename
	for _, r := range renames {
		if all = append(all, r); r.From.Key.IsZero() && r.To.Key.IsZero() {
			for _, key := range []addr.Key{addr.AnyIndex, addr.AnyName} {
				all = append(all, report.Rename{From: r.From.Instance(key), To: r.To.Instance(key)})
			}
		}
	}
	return all
}

// publishMoves fills in the report's moves, and the blocks and edits that make them.
func publishMoves(out *report.Report, fates *fate.Set) {
	served := make(map[*moves.Block][]int, len(fates.Blocks))
	offered := slices.DeleteFunc(slices.Clone(fates.Moves), func(m *fate.Move) bool {
		return !m.Offered() || len(m.Want.Blocks) == 0
	})
	out.Moves = slices.Grow(out.Moves, len(offered))
	for _, m := range offered {
		for _, b := range m.Want.Blocks {
			served[b] = append(served[b], len(out.Moves))
		}
		evidence := m.Pair.Evidence
		if m.Want.Remark != nil {
			evidence = append(slices.Clip(evidence), m.Want.Remark)
		}
		out.Moves = append(out.Moves, report.Move{
			StateID: m.State().StateID, Rename: renameOf(m.Want), Confidence: m.Pair.Confidence,
			Changes: m.Pair.Changes, Replaces: m.Pair.Replaces, MayReplace: m.Pair.MayReplace,
			Unknown: m.Pair.Unknown, Placeholders: m.Pair.Placeholders, Evidence: evidence,
		})
	}
	for _, b := range fates.Blocks {
		block := report.Block{File: b.Place.File, HCL: b.HCL(), Moves: served[b], Corrects: b.Corrects != nil}
		if b.Sourced {
			block.Line = b.Place.Line
		}
		out.Blocks = append(out.Blocks, block)
	}
	out.Edits = fates.Edits
}

// publishQuestions fills in the report's ambiguous groups, whose answers name the findings.
func publishQuestions(out *report.Report, fates *fate.Set) {
	type lost struct {
		state   report.StateID
		address string
	}
	ruleOf := map[lost]string{}
	for i := 0; i < len(out.Findings) && len(fates.Questions) > 0; i++ {
		if f := &out.Findings[i]; len(f.Lost) > 0 {
			ruleOf[lost{f.StateID, f.Address}] = f.Rule
		}
	}
	for _, q := range fates.Questions {
		g := report.Group{StateID: q.State.StateID, From: plan.Addresses(q.Old), To: plan.Addresses(q.New),
			Settle: q.Settle}
		g.Answer(cmp.Or(ruleOf[lost{g.StateID, g.From[0].String()}], "destroy"))
		out.Ambiguous = append(out.Ambiguous, g)
	}
}
