package rules

import (
	"strings"

	"github.com/planward/planward/internal/analysis/fate"
	"github.com/planward/planward/internal/analysis/moves"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/plan"
)

var moveWrongPair = &Rule{
	ID:       "move-wrong-pair",
	Severity: report.High,
	Summary:  "A moved block binds an object to another object's configuration",
	Doc: Doc{
		Why: "Terraform takes a block at its word. If keys are crossed, each object is changed or replaced to " +
			"match its neighbour's configuration. The rule fires only when another pairing fits better: a move " +
			"that comes with an edit is no finding.",
		Example: "# The list was [\"east\", \"west\"].\nmoved {\n  from = aws_subnet.zone[0]\n  to   = " +
			"aws_subnet.zone[\"west\"]\n}",
		Remedy: "Check the suggested mapping and correct all the blocks together; `planward fix` does so in place.",
	},
	Run: func(p *Pass) {
		// Crossed blocks are valid only when corrected together.
		tangles := map[string][]*fate.Move{}
		for _, move := range p.Fates.Moves {
			if move.Kind == fate.WrongPair {
				tangles[crossingKey(move)] = append(tangles[crossingKey(move)], move)
			}
		}
		fixes := newFixes(p)
		for c := range p.Causes(fate.WrongPair) {
			move := c.Move
			cause := crossingKey(move)
			f := report.Finding{
				Message: wrongPairMessage(move), Cause: cause,
				Advice: report.Say("Check the pairing, then move %s to %s.%s", move.Want.From(), move.Want.To,
					stillReplaced(move)),
				Fix: fixes.of(cause, report.Say("Correct the mapping"), tangles[cause]...),
			}
			if other := move.Displaced(); other != nil {
				f.Advice = report.Say("%s %s is then destroyed, unless it gets a place of its own.", f.Advice,
					other.Previous)
			}
			if len(move.Crossed) > 0 {
				f.Place = config.Place(move.Crossed[0].RangeOf("to"))
			}
			if move.Want.Status == moves.Written {
				f.Advice = withoutBlock(move)
			} else if !move.Offered() && tangles[cause][0] == move {
				f.Snippets = []report.Snippet{{Title: report.Say("The right mapping, named from the root module"),
					Language: "hcl", Code: mappingOf(tangles[cause])}}
			}
			p.Explain(c, f)
		}
	},
}

// crossingKey names the blocks that may be crossed with a move's own.
func crossingKey(move *fate.Move) string {
	if len(move.Crossed) == 0 {
		return move.State().Root + " " + move.Object.Addr.Type
	}
	b := move.Crossed[0]
	return b.File.Path + " " + b.To.Instance.Type
}

func wrongPairMessage(move *fate.Move) report.Text {
	old, rightful := move.Object, move.Pair.New
	if old.Action == plan.Delete {
		return report.Say("%s will be destroyed, though it fits %s better than %s, which a `moved` block puts there.",
			move.Want.From(), rightful.Addr, rightful.Previous)
	}
	effect := report.Prose("changed")
	if old.Action.Replaces() {
		effect = "replaced"
	}
	return report.Say("%s is moved to %s and will be %s to match it, but it looks like %s.", old.Previous, old.Addr,
		effect, rightful.Addr)
}

func mappingOf(tangle []*fate.Move) string {
	var blocks []string
	for _, move := range tangle {
		if move.State() == tangle[0].State() {
			blocks = append(blocks, moves.MovedHCL(addr.Endpoint{Instance: move.Want.From()},
				addr.Endpoint{Instance: move.Want.To}))
		}
	}
	return strings.Join(blocks, "\n\n") + "\n"
}
