package moves

import (
	"fmt"
	"slices"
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
			fmt.Fprintf(&b, "%s state mv %s %s\n", command, report.ShellWord(m.From.String()),
				report.ShellWord(m.To.String()))
		}
	}
	return b.String()
}

// Command returns the words that run a root's tool from the repository's top.
func Command(tool plan.Tool, dir string, isUnit bool) string {
	switch {
	case isUnit:
		return "terragrunt run --working-dir " + report.ShellWord(dir) + " --"
	case dir != ".":
		return tool.Program() + " -chdir=" + report.ShellWord(dir)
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

// StateCommands returns a shell script for the handovers that no block can
// make, or "". It is run from the top of the repository, and stops at the first
// command that fails. No object is ever out of both states.
func StateCommands(handovers []*Handover) string {
	var lines, takers, givers []string
	files := map[*RootState]string{}
	fileOf := func(rs *RootState) string {
		if files[rs] == "" {
			files[rs] = fmt.Sprintf("%d.tfstate", len(files)+1)
			lines = append(lines, rs.command("state pull")+` >"$states/`+files[rs]+`"`)
		}
		return files[rs]
	}
	push := func(rs *RootState) string { return rs.command("state push -") + ` <"$states/` + files[rs] + `"` }
	var retyping []string
	for _, h := range handovers {
		switch from, to := report.ShellWord(h.Object.Former().String()), report.ShellWord(h.Heirs[0].Addr.String()); {
		case h.Obstacle.Importable():
		case h.Object.Addr.Type == h.Heirs[0].Addr.Type:
			move := fmt.Sprintf("state mv -state=%s -state-out=%s %s %s", fileOf(h.From), fileOf(h.To), from, to)
			lines = append(lines, h.From.Plan.Tool.Program()+` -chdir="$states" `+move)
			takers, givers = append(takers, push(h.To)), append(givers, push(h.From))
		case !slices.ContainsFunc(h.ids, func(id importID) bool { return id.text == "" }):
			for i, heir := range h.Heirs {
				at, id := report.ShellWord(heir.Addr.String()), report.ShellWord(h.ids[i].text)
				retyping = append(retyping, h.To.command("import "+at+" "+id))
			}
			retyping = append(retyping, h.From.command("state rm "+from))
		}
	}
	if len(lines) > 0 {
		// The copies hold the states' secrets, so they go in a private folder that is then deleted.
		folder := []string{`states=$(mktemp -d)`, `trap 'rm -r "$states"' EXIT`}
		lines = slices.Concat(folder, lines, distinct(append(takers, givers...)))
	}
	if lines = append(lines, retyping...); len(lines) == 0 {
		return ""
	}
	return script(lines)
}

// SwapCommands returns a shell script by which two objects of the state change places.
func (rs *RootState) SwapCommands(a, b addr.Instance) string {
	var lines []string
	for _, m := range safeOrder([]report.Rename{{From: a, To: b}, {From: b, To: a}}) {
		lines = append(lines, rs.command("state mv "+report.ShellWord(m.From.String())+" "+report.ShellWord(m.To.String())))
	}
	return script(lines)
}

// script joins commands so that they stop at the first that fails.
func script(lines []string) string { return "(\n  set -e\n  " + strings.Join(lines, "\n  ") + "\n)\n" }

// command spells a command for this state. A state's name may be that of a
// workspace, of a backend or of a file of values, so selecting it is left to the reader.
func (rs *RootState) command(args string) string {
	command := Command(rs.Plan.Tool, rs.Root, rs.Head != nil && rs.Head.Unit != nil) + " " + args
	if rs.Workspace != "" {
		return "# With the state " + strconv.Quote(rs.String()) + " selected:\n  " + command
	}
	return command
}

func distinct(lines []string) []string {
	seen := map[string]bool{}
	return slices.DeleteFunc(lines, func(line string) bool {
		repeated := seen[line]
		seen[line] = true
		return repeated
	})
}
