package rules

import (
	"slices"

	"github.com/planward/planward/internal/analysis/fate"
	"github.com/planward/planward/internal/analysis/moves"
	"github.com/planward/planward/internal/patch"
	"github.com/planward/planward/internal/report"
)

// maxRepeatedFix is the size in bytes up to which a fix is repeated on every
// finding that it mends. A larger one would make the report quadratic.
const maxRepeatedFix = 4 << 10

// fixes makes the fixes of one rule's findings.
type fixes struct {
	*fate.Set
	given map[any]*report.Fix // by what the findings share
}

func newFixes(p *Pass) fixes { return fixes{p.Fates, map[any]*report.Fix{}} }

// of returns the fix for losses that must be mended together. Losses with the
// same key share it.
func (f fixes) of(key any, title report.Text, losses ...*fate.Move) *report.Fix {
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
		if !l.Offered() {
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
func stillReplaced(l *fate.Move) report.Text {
	if l.Pair == nil || len(l.Pair.Replaces) == 0 {
		return nil
	}
	return report.Say(" Even then, changing %s replaces it.", report.List(l.Pair.Replaces, 3))
}

// withoutBlock is the advice for a pair that gets no block.
func withoutBlock(l *fate.Move) report.Text {
	if l.Want.Status == moves.Written {
		return report.Say("The source has gained a block for it since this plan was made. Plan again.")
	}
	if l.Want.From().Symbolic() || l.Want.To.Symbolic() {
		return report.Say("No one `moved` block can make this move, since the source does not show the keys. " +
			"Keep the old address, or give each key a block of its own, in the caller if that chooses the keys.")
	}
	return report.Say("No valid `moved` block can say this beside the blocks that exist. Give the new object another " +
		"address, or move it with `state mv`.")
}
