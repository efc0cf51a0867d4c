package comment

import (
	"fmt"
	"slices"
	"strings"

	"github.com/planward/planward/internal/report"
)

// How many blockers keep their message, and their details, at the cost of blocks.
const (
	earlyBlockers    = 60
	detailedBlockers = 5
)

// addFindings lists the entries that no other part tells. Low ones are folded.
func (d *digest) addFindings(p *page) {
	entries := slices.DeleteFunc(slices.Clone(d.entries), func(e *entry) bool { return e == d.lead() || e.told != byEntry })
	minor := func(e *entry) bool { return e.Severity == report.Low && !d.blocking(e) }
	open := &frame{open: "#### Other findings\n\n"}
	folded := &frame{open: fold(report.Count(len(entries)-len(slices.DeleteFunc(slices.Clone(entries), minor)), "low finding")), close: unfold}
	slices.SortStableFunc(entries, func(a, b *entry) int { return int(b.Severity - a.Severity) })
	for i, e := range entries {
		in, message, details := open, rankFinding, rankEvidence
		switch {
		case minor(e):
			in = folded
		case !d.blocking(e):
		case i < detailedBlockers:
			message, details = rankBlocker, rankBlocker
		case i < earlyBlockers:
			message, details = rankBlocker, rankFinding
		default:
			message, details = rankLateBlocker, rankFinding
		}
		text := d.label(e) + lineBreak + markdown(e.Message)
		if len(e.Advice) > 0 {
			text += lineBreak + "**To do:** " + markdown(e.Advice)
		}
		p.add(in, message, "finding", text+"\n\n")
		d.addDetails(p, in, e, details)
	}
}

// label is the line that says how bad an entry is, by which rule, and where.
func (d *digest) label(e *entry) string {
	parts := []string{severityIcons[e.Severity] + " **" + e.Severity.String() + "**", code(e.Rule)}
	// A lone block's heading, which follows, links to the same line.
	repeated := e.told == byBlocks && len(d.Blocks) == 1 && d.place(placeOf(d.Blocks[0])) == d.place(e.Place)
	if e.File != "" && !repeated {
		parts = append(parts, d.place(e.Place))
	}
	if reach := d.reach(e); reach != nil {
		parts = append(parts, markdown(reach))
	}
	if strings.HasPrefix(e.Link, "http") && len(e.Link) < maxSpan {
		parts = append(parts, "[the job]("+linkTarget.Replace(printable(e.Link))+")")
	}
	return strings.Join(parts, " · ")
}

var linkTarget = strings.NewReplacer(" ", "%20", "(", "%28", ")", "%29", "<", "%3C", ">", "%3E", "`", "%60", `\`, "%5C")

func (d *digest) addDetails(p *page, in *frame, e *entry, r rank) {
	var facts string
	if len(e.causes()) == 1 {
		facts = "- " + say("It starts at %s: %s", e.Chain[0].Name, e.Chain[0].What) + "\n"
	}
	for _, fact := range e.facts() {
		facts += "- " + markdown(fact) + "\n"
	}
	if facts != "" {
		p.add(in, r, "", facts+"\n")
	}
	if len(e.Chain) > 1 {
		p.add(in, r, "", mermaid(e.Chain))
	}
	for _, s := range d.samples(e) {
		var text string
		if len(s.Title) > 0 {
			text = markdown(s.Title) + "\n\n"
		}
		if s.Code != "" {
			text += fence(s.Language, s.Code)
		}
		p.add(in, r, "", text)
	}
	switch lines := d.acceptLines(e); {
	case len(lines) == 1:
		p.add(in, r, "", "If this is intended, comment "+code(lines[0])+"\n\n")
	case len(lines) > 1:
		p.add(in, r, "", fold("If this is intended")+commandList("Comment these lines, each with its reason:", lines)+unfold)
	}
}

// acceptLines are the commands that would let an entry pass.
func (d *digest) acceptLines(e *entry) []string {
	if e == nil || !d.PullRequest || d.Advisory {
		return nil
	}
	return distinctOf(e.all, func(f *report.Finding) string {
		if !f.Blocks(d.threshold()) {
			return ""
		}
		return acceptCommand(f)
	})
}

// maxCommands is the most lines to paste that one list offers.
const maxCommands = 60

func commandList(intro string, lines []string) string {
	if len(lines) == 0 {
		return ""
	}
	text := intro + "\n\n" + fence("text", strings.Join(lines[:min(len(lines), maxCommands)], "\n"))
	if len(lines) > maxCommands {
		text += say("The other %d follow once these are done.", len(lines)-maxCommands) + "\n\n"
	}
	return text
}

// maxSteps keeps a chain small enough to take in at a glance.
const maxSteps = 8

// shortChain keeps the first causes and the last effects of a long chain.
func shortChain(chain []report.Step) []report.Step {
	if len(chain) <= maxSteps {
		return chain
	}
	gap := report.Step{Name: fmt.Sprintf("%d more steps", len(chain)-maxSteps+1)}
	return slices.Concat(chain[:maxSteps/2], []report.Step{gap}, chain[len(chain)-maxSteps/2+1:])
}

func mermaid(chain []report.Step) string {
	var b strings.Builder
	direction := "LR"
	if len(chain) > 4 {
		direction = "TD"
	}
	b.WriteString("flowchart " + direction + "\n")
	for i, step := range shortChain(chain) {
		label := mermaidLabel(step.Name)
		if len(step.What) > 0 {
			var what strings.Builder
			for _, span := range step.What {
				what.WriteString(span.Text)
			}
			label += "<br>" + mermaidLabel(what.String())
		}
		b.WriteString("  ")
		if i > 0 {
			fmt.Fprintf(&b, "n%d --> ", i-1)
		}
		fmt.Fprintf(&b, "n%d[\"%s\"]\n", i, label)
	}
	return fence("mermaid", b.String())
}
