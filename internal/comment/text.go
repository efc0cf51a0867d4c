package comment

import (
	"bytes"
	"io"
	"strings"

	"github.com/planward/planward/internal/report"
)

// A Terminal says how to print text.
type Terminal struct {
	Color   bool
	Verbose bool // also list each pair's evidence, what stayed unpaired, and preexisting findings
}

// Text writes the report for a terminal. It shows what the comment does, with
// no limit on size.
func Text(w io.Writer, r *report.Report, c Context, term Terminal) error {
	t := &console{document: newDocument(r, c), Terminal: term}
	outcome, verdict := t.verdict()
	t.line("", t.paint(outcomeStyles[outcome], verdict))
	lead := t.leadEntry()
	if lead != nil {
		t.line("", t.text(t.worstOutcome())+" ("+t.label(lead)+")")
	} else {
		t.line("", t.text(t.worstOutcome()))
	}
	t.line("", t.paint(bold, "To do: ")+t.text(t.nextStep()))
	for _, remark := range t.remarks() {
		t.line("", t.text(remark))
	}

	if lead != nil && lead.detailsIn == inEntry {
		t.details(lead)
	}
	if lead != nil && lead.detailsIn == inQuestions {
		t.ambiguous()
		t.blocks()
	} else {
		t.blocks()
		t.ambiguous()
	}
	for _, e := range t.entries {
		if e != lead && e.detailsIn == inEntry {
			t.entry(e)
		}
	}
	t.release()
	t.upgrades()
	t.changes()
	if t.Verbose {
		t.unpaired()
		t.heading("Not from this change", len(t.preexisting))
		for _, e := range t.preexisting {
			t.entry(e)
		}
	}
	t.closing()
	_, err := t.out.WriteTo(w)
	return err
}

// A style is the parameter of an ANSI colour sequence.
type style string

const (
	bold   style = "1"
	dim    style = "2"
	red    style = "1;31"
	green  style = "1;32"
	yellow style = "1;33"
	blue   style = "1;34"
	cyan   style = "36"
)

var (
	outcomeStyles  = map[outcome]style{passed: green, warned: yellow, waiting: yellow, blocked: red}
	severityStyles = map[report.Severity]style{report.High: red, report.Medium: yellow, report.Low: blue}
)

type console struct {
	*document
	Terminal
	out bytes.Buffer
}

const indent = "  "

func (t *console) line(indent, text string) {
	if text != "" {
		t.out.WriteString(indent)
	}
	t.out.WriteString(text)
	t.out.WriteByte('\n')
}

func (t *console) gap() { t.out.WriteByte('\n') }

func (t *console) paint(s style, text string) string {
	if !t.Color {
		return text
	}
	return "\x1b[" + string(s) + "m" + text + "\x1b[0m"
}

// text sets quotations apart by colour, or else by backticks.
func (t *console) text(text report.Text) string {
	if !t.Color {
		return plain(text)
	}
	var b strings.Builder
	for _, span := range text {
		if span.Code {
			b.WriteString(t.paint(cyan, printable(span.Text)))
		} else {
			b.WriteString(printable(span.Text))
		}
	}
	return b.String()
}

func (t *console) say(indent, format string, args ...any) {
	t.line(indent, t.text(report.Say(format, args...)))
}

func (t *console) heading(title string, items int) {
	if items > 0 {
		t.gap()
		t.line("", t.paint(bold, title))
	}
}

func (t *console) code(text string) {
	for line := range strings.Lines(Printable(strings.Trim(text, "\n"))) {
		t.line(indent+indent, strings.TrimSuffix(line, "\n"))
	}
}

// label says how bad an entry is, by which rule, and where.
func (t *console) label(e *entry) string {
	label := t.paint(severityStyles[e.Severity], e.Severity.String()) + " " + t.paint(bold, e.Rule)
	if e.File != "" {
		label += " " + printable(e.Position())
	}
	if reach := t.statesOf(e); reach != nil {
		label += " " + t.text(reach)
	}
	if e.FromSource && len(t.States) > 0 {
		label += " " + fromSource
	}
	return label
}

func (t *console) labelled(e *entry, message report.Text) {
	t.gap()
	t.line("", t.label(e))
	t.line(indent, t.text(message))
}

func (t *console) entry(e *entry) {
	t.labelled(e, e.Message)
	if advice := t.advice(e); len(advice) > 0 {
		t.line(indent, t.paint(bold, "To do: ")+t.text(advice))
	}
	t.details(e)
}

func (t *console) details(e *entry) {
	for i, step := range shortChain(e.causes()) {
		text := report.Say("%s", step.Name)
		if len(step.What) > 0 {
			text = report.Say("%s: %s", text, step.What)
		}
		branch := ""
		if i > 0 {
			branch = strings.Repeat("   ", i-1) + "└─ "
		}
		line := branch + t.text(text)
		if step.File != "" {
			line += " " + t.paint(dim, "("+printable(step.Position())+")")
		}
		t.line(indent, line)
	}
	for _, f := range t.nameLists(e) {
		t.line(indent, t.text(f.say(max(f.mustShow, maxNamed))))
	}
	for _, s := range t.samples(e) {
		if len(s.Title) > 0 {
			t.line(indent, t.text(s.Title))
		}
		t.code(s.Code)
	}
}

func (t *console) blocks() {
	if len(t.Blocks) == 0 {
		return
	}
	switch e := t.entryIn(inBlocks); {
	case e == nil:
		t.gap()
		t.line(indent, t.text(t.applyAdvice()))
	case e != t.leadEntry():
		t.labelled(e, e.summary())
		t.line(indent, t.paint(bold, "To do: ")+t.text(t.applyAdvice()))
	}
	for i, b := range t.Blocks {
		t.gap()
		if i == 0 || placeOf(b) != placeOf(t.Blocks[i-1]) {
			t.say(indent, blockHeading(b), placeOf(b).Position())
		}
		t.code(b.HCL)
		s := t.evidenceFor(b)
		if len(s.moves) == 0 {
			continue
		}
		if t.Verbose && len(s.moves) > 1 {
			for _, m := range s.moves {
				t.say(indent, "%s to %s: %s", m.From, m.To, sentences(m.Evidence))
			}
		} else {
			t.say(indent, "Evidence: %s", s.fullEvidence())
		}
		t.say(indent, "After the move: %s", s.effect)
		if t.Verbose && len(s.unknown) > 0 {
			t.say(indent, "Cannot be compared before apply: %s.", report.List(s.unknown, len(s.unknown)))
		}
	}
	t.gap()
	t.line(indent, strings.Replace(verifyLine, verifyWords, t.paint(bold, verifyWords), 1))
	if len(t.Moves) == 1 {
		t.say(indent, "If it is wrong, overrule it: %s",
			t.unpairCommand(t.Moves[0].From.String(), t.Moves[0].To.String()))
	} else {
		t.say(indent, "To overrule a pair, add `--unpair FROM=TO`.")
	}
}

func (t *console) ambiguous() {
	if e := t.entryIn(inQuestions); e != nil && e != t.leadEntry() {
		t.labelled(e, e.summary())
	}
	for _, q := range t.questions() {
		t.heading(questionTitle, 1)
		t.line(indent, t.text(q.text))
		for _, a := range q.answers {
			t.line(indent, t.text(a.intro))
			t.code(strings.Join(a.lines, "\n"))
		}
	}
}

func (t *console) upgrades() {
	t.heading("Upgrades", len(t.Upgrades))
	for _, u := range t.Upgrades {
		row := describeUpgrade(u)
		t.say(indent, "%s from %s to %s, in %s. Plan: %s.", row.name, row.from, row.to, row.roots, row.plans)
		if len(u.Blockers) > 0 {
			t.say(indent+indent, "In its way: %s", report.List(u.Blockers, 3))
		}
		if u.Guide != "" {
			t.say(indent+indent, "Upgrade guide: %s", report.Prose(u.Guide))
		}
		if len(u.WayBack) > 0 {
			t.say(indent+indent, "Way back: %s", u.WayBack)
		}
	}
}

func (t *console) unpaired() {
	t.heading("Destroyed and not paired", len(t.Unpaired))
	for _, u := range t.Unpaired {
		name := report.Say("%s", u.Address)
		if len(t.States) > 1 {
			name = report.Say("%s in %s", name, u.StateID)
		}
		if !u.Nearest.IsZero() {
			name = report.Say("%s, nearest to %s", name, u.Nearest)
		}
		t.say(indent, "%s: %s", name, u.Reason)
	}
}

// closing prints the lines that ask for nothing.
func (t *console) closing() {
	var lines []report.Text
	for _, e := range t.accepted {
		lines = append(lines, t.describeAcceptance(e))
	}
	if line := t.workingMovesLine(); line != nil {
		lines = append(lines, line)
	}
	for _, n := range t.Notes {
		lines = append(lines, report.Say("Note: %s", describeNote(n)))
	}
	if line := t.preexistingLine(); line != nil && !t.Verbose {
		lines = append(lines, line)
	}
	if unchanged := len(t.States) - len(t.changedStates()); len(t.States) > 1 && unchanged > 0 {
		lines = append(lines, report.Say("Unchanged: %s.", report.Count(unchanged, "state")))
	}
	if len(lines) > 0 {
		t.gap()
	}
	for _, line := range lines {
		t.line("", t.text(line))
	}
}

// Note prints a note on one line, with its place.
func Note(n report.Note) string { return plain(describeNote(n)) }
