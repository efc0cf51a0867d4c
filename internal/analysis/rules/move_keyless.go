package rules

import (
	"github.com/planward/planward/internal/analysis/moves"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/config"
)

// reportKeylessTargets reports the new blocks that lead into a repeated module
// without a key, where no plan, real or predicted, has an object for them.
func reportKeylessTargets(p *Pass) {
	seen := map[*config.Moved]bool{}
	for _, m := range p.Fates.Moves {
		if m.Mistake != nil {
			seen[m.Mistake.Block] = true
		}
	}
	for _, rs := range p.Fates.Repository.States {
		for _, s := range rs.Written {
			if s.Block == nil || seen[s.Block] || !rs.FromSource() || p.Fates.Repository.Inherited(s.Block) {
				continue
			}
			if call := moves.KeylessCall(rs.Head, s.In, s.Block); call != nil {
				seen[s.Block] = true
				reportOnBlock(p, s.Block.Block, s.From, "keyless", report.Finding{
					Place: config.Place(s.Block.RangeOf("to")), Advice: keylessAdvice(call),
					Message: report.Say("In a state that has %s, it will be moved and then destroyed: %s",
						s.From, keylessReason(call)),
				})
			}
		}
	}
}

// keylessCall returns the call whose key is missing from a faulty block, or nil.
func keylessCall(s *State, m *moves.Mistake) *config.Call {
	if m.Kind != moves.BadKey || m.Block == nil {
		return nil
	}
	return moves.KeylessCall(s.Head, m.In, m.Block)
}

func keylessReason(call *config.Call) report.Text {
	repetition := "for_each"
	if call.Count != nil {
		repetition = "count"
	}
	return report.Say("%s has %s, and the block's `to` gives it no key.", "module."+call.Name, repetition)
}

func keylessAdvice(call *config.Call) report.Text {
	if call.Count != nil {
		return report.Say("Name the instance in `to`, as in %s.", "module."+call.Name+"[0]")
	}
	return report.Say("Write one block for each key, with %s in `to`. If callers choose the keys, only they can write "+
		"those blocks: say so in a major release, or keep the old address.",
		"module."+call.Name+`["KEY"]`)
}
