package comment

import (
	"slices"
	"strings"

	"github.com/planward/planward/internal/report"
)

// A blockEvidence is what speaks for and against one suggested block.
type blockEvidence struct {
	moves    []*report.Move
	best     *report.Move // whose evidence speaks for all
	evidence report.Text
	effect   report.Text // what still changes after the move
	replaces bool
	unknown  []string
}

func (d *document) evidenceFor(b report.Block) blockEvidence {
	var (
		s                                           blockEvidence
		changes, replaces, mayReplace, placeholders []string
		medium                                      int
	)
	for _, i := range b.Moves {
		m := &d.Moves[i]
		s.moves = append(s.moves, m)
		if m.Confidence != report.ConfidenceHigh {
			medium++
		}
		changes, replaces = append(changes, m.Changes...), append(replaces, m.Replaces...)
		mayReplace, placeholders = append(mayReplace, m.MayReplace...), append(placeholders, m.Placeholders...)
		s.unknown = append(s.unknown, m.Unknown...)
	}
	if len(s.moves) == 0 {
		return s
	}
	s.unknown, s.replaces = distinctOf(s.unknown, strings.Clone), len(replaces) > 0

	s.best = s.moves[max(0, slices.IndexFunc(s.moves, func(m *report.Move) bool {
		return m.Confidence == report.ConfidenceHigh
	}))]
	s.evidence = sentences(s.best.Evidence)
	switch {
	case medium == len(s.moves):
		s.evidence = report.Say("%s Confidence is medium.", s.evidence)
	case medium > 0:
		s.evidence = report.Say("%s Confidence is medium for %d of the others.", s.evidence, medium)
	}

	list := func(paths []string) report.Text { return report.List(distinctOf(paths, strings.Clone), 8) }
	switch {
	case s.replaces:
		s.effect = report.Say("Still replaced, because of %s.", list(replaces))
	case len(mayReplace) > 0:
		s.effect = report.Say("Still changes %s. The change of %s may replace it: the next plan tells.",
			list(changes), list(mayReplace))
	case len(changes) > 0:
		s.effect = report.Say("Still changes %s.", list(changes))
	case len(s.unknown)+len(placeholders) > 0 || !d.planned[s.best.StateID]:
		s.effect = report.Say("No known value changes.")
	default:
		s.effect = report.Say("Nothing changes.")
	}
	if len(placeholders) > 0 {
		s.effect = report.Say("%s Not compared, since Terragrunt's `mock_outputs` put a placeholder there: %s.",
			s.effect, list(placeholders))
	}
	return s
}

// fullEvidence also says whose evidence it is, when a block moves many objects.
func (s blockEvidence) fullEvidence() report.Text {
	if len(s.moves) == 1 {
		return s.evidence
	}
	return report.Say("It moves %d objects. For %s: %s", len(s.moves), s.best.From, s.evidence)
}
