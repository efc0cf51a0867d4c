package moves

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/plan"
)

// Commands returns a shell script of "state mv" lines that make a report's
// moves, for releases that have no moved block. It is run from the top of the
// repository. An address is vacated before another object takes it.
func Commands(r *report.Report, head *config.Repo) string {
	byState := map[report.StateID][]report.Rename{}
	for _, m := range r.Moves {
		byState[m.StateID] = append(byState[m.StateID], m.Rename)
	}
	var b strings.Builder
	for _, s := range r.States {
		moves := byState[s.StateID]
		delete(byState, s.StateID)
		if len(moves) == 0 {
			continue
		}
		command := Command(plan.Tool(s.Tool), s.Root, head.Unit(s.Root) != nil)
		if s.Workspace != "" {
			// The name may be that of a workspace, of a backend or of a file of values.
			fmt.Fprintf(&b, "# Select the state %s first.\n", strconv.Quote(s.String()))
		}
		for _, m := range safeOrder(moves) {
			if m.From.Type != m.To.Type {
				fmt.Fprintf(&b, "# state mv cannot change a type: %s needs a moved block to become %s.\n", m.From, m.To)
				continue
			}
			fmt.Fprintf(&b, "%s state mv %s %s\n", command, ShellQuote(m.From.String()), ShellQuote(m.To.String()))
		}
	}
	return b.String()
}

// Command returns the words that run a root's tool from the repository's top.
func Command(tool plan.Tool, dir string, isUnit bool) string {
	switch {
	case isUnit:
		return "terragrunt run --working-dir " + ShellWord(dir) + " --"
	case dir != ".":
		return tool.Program() + " -chdir=" + ShellWord(dir)
	}
	return tool.Program()
}

// safeOrder puts each move after the one that frees its target. A ring of
// moves is broken by parking one object under a spare name.
func safeOrder(moves []report.Rename) []report.Rename {
	pending := make(map[addr.Instance]addr.Instance, len(moves))
	for _, m := range moves {
		pending[m.From] = m.To
	}
	ordered := make([]report.Rename, 0, len(moves))
	for _, m := range moves {
		var chain []report.Rename
		for from := m.From; !pending[from].IsZero(); from = chain[len(chain)-1].To {
			chain = append(chain, report.Rename{From: from, To: pending[from]})
			delete(pending, from)
		}
		if len(chain) > 1 && chain[len(chain)-1].To == m.From {
			spare := m.From.Instance(addr.Key{})
			spare.Name += "_moving"
			ordered, chain[0].From = append(ordered, report.Rename{From: m.From, To: spare}), spare
		}
		for i := range chain {
			ordered = append(ordered, chain[len(chain)-1-i])
		}
	}
	return ordered
}
