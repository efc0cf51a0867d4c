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

// openFindings is how many entries stand unfolded, unless more than that block.
const openFindings = 8

// addFindings lists the entries that no other part covers. Low ones are folded, as is a long tail.
func (d *document) addFindings(p *page) {
	entries := slices.DeleteFunc(slices.Clone(d.entries), func(e *entry) bool {
		return e == d.leadEntry() || e.detailsIn != inEntry
	})
	slices.SortStableFunc(entries, func(a, b *entry) int { return int(b.Severity - a.Severity) })
	unfolded := 0
	for i, e := range entries {
		if d.blocking(e) || e.Severity > report.Low && i < openFindings {
			unfolded = i + 1
		}
	}
	noun := "more finding"
	if unfolded < len(entries) && entries[unfolded].Severity == report.Low {
		noun = "low finding"
	}
	open := &frame{open: "#### Other findings\n\n"}
	folded := &frame{open: fold(report.Count(len(entries)-unfolded, noun)), close: unfold}
	for i, e := range entries {
		in, message, details := open, rankFinding, rankEvidence
		switch {
		case i >= unfolded:
			in = folded
		case !d.blocking(e):
		case i < detailedBlockers:
			message, details = rankBlocker, rankBlocker
		case i < earlyBlockers:
			message, details = rankBlocker, rankFinding
		default:
			message, details = rankLateBlocker, rankFinding
		}
		p.add(in, message, "finding", d.labelled(e, e.Message)+toDo(d.advice(e))+"\n\n")
		d.addDetails(p, in, e, details)
	}
}

// labelled is the line with an entry's message, which also says how bad it is, by which rule, and where.
func (d *document) labelled(e *entry, message report.Text) string {
	parts := []string{e.Severity.String(), code(e.Rule)}
	// A lone block's heading, which follows, links to the same line.
	repeated := e.detailsIn == inBlocks && len(d.Blocks) == 1 && d.place(placeOf(d.Blocks[0])) == d.place(e.Place)
	if e.File != "" && !repeated {
		parts = append(parts, d.place(e.Place))
	}
	if reach := d.statesOf(e); reach != nil {
		parts = append(parts, markdown(reach))
	}
	if e.FromSource && len(d.States) > 0 {
		parts = append(parts, fromSource)
	}
	if link := webLink("the job", e.Link); link != "" {
		parts = append(parts, link)
	}
	return severityIcons[e.Severity] + " " + markdown(message) + " (" + strings.Join(parts, " · ") + ")"
}

// webLink is a link to a page, or nothing if url is none.
func webLink(title, url string) string {
	if !strings.HasPrefix(url, "http") || len(url) >= maxSpan {
		return ""
	}
	return "[" + title + "](" + linkTarget.Replace(printable(url)) + ")"
}

var linkTarget = strings.NewReplacer(" ", "%20", "(", "%28", ")", "%29", "<", "%3C", ">", "%3E", "`", "%60", `\`, "%5C")

func (d *document) addDetails(p *page, in *frame, e *entry, r rank) {
	if len(e.causes()) == 1 {
		p.add(in, r, "", "- "+say("It starts at %s: %s", e.Chain[0].Name, e.Chain[0].What)+"\n\n")
	}
	d.addNameLists(p, in, e, r)
	if len(e.Chain) > 1 {
		p.add(in, r, "", mermaid(e.Chain))
	}
	for _, s := range d.samples(e) {
		var text string
		if len(s.Title) > 0 {
			text = markdown(s.Title) + "\n\n"
		}
		switch lines := strings.Count(s.Code, "\n") + 1; {
		case s.Code == "":
		case s.ofFix && lines > longDiff:
			text += fold(report.Count(lines, "line")) + fence(s.Language, s.Code) + unfold
		default:
			text += fence(s.Language, s.Code)
		}
		p.add(in, r, "", text)
	}
}

// maxInline is the most names that stand in a sentence. More are listed in a fold.
const maxInline = 12

func (d *document) addNameLists(p *page, in *frame, e *entry, r rank) {
	for _, f := range d.nameLists(e) {
		if f.mustShow <= maxInline {
			p.add(in, r, "", "- "+markdown(f.say(max(f.mustShow, maxNamed)))+"\n\n")
			continue
		}
		p.add(in, r, "", "- "+markdown(f.say(maxNamed))+"\n\n")
		list := &frame{within: in, open: fold("All " + report.Count(len(f.names), "object")), close: "\n" + unfold}
		for _, name := range f.names {
			p.add(list, max(r, rankLateBlocker), "object", "- "+say("%s", name)+"\n")
		}
	}
}

// addAcceptances offers, once, the commands that let the findings pass. A suggested block and a question have theirs
// beside them.
func (d *document) addAcceptances(p *page) {
	var own []string
	mayBeMoves := false
	for _, e := range d.entries {
		if lines := d.acceptLines(e); e.detailsIn == inEntry {
			own = append(own, lines...)
		} else if len(lines) > 0 {
			mayBeMoves = true
		}
	}
	switch own = distinctOf(own, strings.Clone); {
	case len(own) == 0:
	case len(own) == 1:
		p.add(nil, rankBlocker, "", "If this is intended, comment "+code(own[0])+"\n\n")
	default:
		intro := "If all of this is intended, comment "
		if mayBeMoves {
			intro = "Once the moves are settled, and if the rest is intended, comment "
		}
		p.add(nil, rankBlocker, "", intro+code(acceptAllCommand)+"\n\n")
		p.add(nil, rankBlocker, "", fold("If only some is intended")+
			commandList("Comment its line, with a reason:", own)+unfold)
	}
}

// acceptLines are the commands that would let an entry pass.
func (d *document) acceptLines(e *entry) []string {
	if e == nil || !d.PullRequest || d.Advisory {
		return nil
	}
	return distinctOf(e.all, func(f *report.Finding) string {
		if !f.Blocks(d.threshold()) || len(f.Target()) > maxSpan {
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
