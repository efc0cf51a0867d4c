package comment

import (
	"slices"
	"strconv"
	"strings"

	"github.com/planward/planward/internal/report"
)

// Marker is in every comment that [Markdown] makes, on its last line, so that
// the first lines are the verdict even where Markdown is not rendered.
const Marker = "<!-- planward -->"

// MaxBytes is the size that GitHub allows a comment, and a check's summary or text.
const MaxBytes = 65535

// staleSpace is kept free for the banner of [Stale].
const staleSpace = 200

// Markdown returns the pull request comment. The report may be nil when the
// context has a Failure.
func Markdown(r *report.Report, c Context) string {
	d := newDocument(r, c)
	footer := Marker + "\n"
	if c.Commit != "" {
		footer = "<sub>" + say("planward reviewed %s.", short(c.Commit)) + "</sub>\n\n" + footer
	}
	p := new(page)
	p.add(nil, rankOpening, "", d.opening())
	d.addBody(p)
	rest := d.howToGetAll()
	if c.HasCheckPage {
		rest = "The check's page holds more. " + rest
	}
	return p.render(MaxBytes-c.Reserved-staleSpace-len(footer), rest) + footer
}

const staleStart = "> ⏳ **Out of date.** "

// Stale marks a posted comment as overtaken by a push of commit. It replaces
// an earlier such mark.
func Stale(body, commit string) string {
	if strings.HasPrefix(body, staleStart) {
		_, body, _ = strings.Cut(body, "\n\n")
	}
	return staleStart + say("This review is stale: %s was pushed since, and its review will replace it.",
		short(commit)) + "\n\n" + body
}

// Quiet reports whether there is nothing worth a first comment: no plan, no
// new finding, no fault, and nothing that a module's callers would notice.
func Quiet(r *report.Report, c Context) bool {
	d := newDocument(r, c)
	releases := d.Release != nil && d.Release.Level > report.Patch
	return len(d.States)+len(d.entries)+len(d.accepted)+len(d.Upgrades)+len(d.Failure) == 0 && !releases
}

func (d *document) howToGetAll() string {
	how := say("`planward review` on a checkout prints everything")
	switch {
	case len(d.Edits) == 0:
		return how + "."
	case d.PullRequest && !d.Fork:
		return how + say(", and `/planward apply` commits every edit.")
	}
	return how + say(", and `planward fix` writes every edit.")
}

var (
	outcomeIcons  = map[outcome]string{passed: "✅", warned: "⚠️", waiting: "⏳", blocked: "❌"}
	severityIcons = map[report.Severity]string{report.High: "🔴", report.Medium: "🟠", report.Low: "🔵"}
)

// lineBreak ends a line within a paragraph.
const lineBreak = "  \n"

func (d *document) opening() string {
	outcome, verdict := d.verdict()
	worst := markdown(d.worstOutcome())
	if lead := d.leadEntry(); lead != nil {
		worst = d.labelled(lead, d.worstOutcome())
	}
	text := "### " + outcomeIcons[outcome] + " " + verdict + "\n" + worst + toDo(d.nextStep()) + "\n\n"
	remarks := d.remarks()
	for _, remark := range remarks[:min(len(remarks), 5)] {
		text += markdown(remark) + "\n\n"
	}
	return text
}

// toDo is the line of advice that ends a paragraph, if there is any.
func toDo(advice report.Text) string {
	if len(advice) == 0 {
		return ""
	}
	return lineBreak + "**To do:** " + markdown(advice)
}

// addBody adds all that follows the opening lines.
func (d *document) addBody(p *page) {
	lead := d.leadEntry()
	if lead != nil && lead.detailsIn == inEntry {
		d.addDetails(p, nil, lead, rankBlocker)
	}
	if lead != nil && lead.detailsIn == inQuestions {
		d.addQuestions(p)
		d.addBlocks(p)
	} else {
		d.addBlocks(p)
		d.addQuestions(p)
	}
	d.addFindings(p)
	d.addAcceptances(p)

	accepted := &frame{open: "#### Accepted\n\n", close: "\n"}
	for _, e := range d.accepted {
		p.add(accepted, rankFinding, "acceptance", "- "+markdown(d.describeAcceptance(e))+"\n")
	}
	d.addRelease(p)
	d.addUpgrades(p)
	d.addChanges(p)
	if line := d.workingMovesLine(); line != nil {
		p.add(nil, rankFinding, "", "✔ "+markdown(line)+"\n\n")
	}
	notes := &frame{close: "\n"}
	if len(d.Notes) > 3 {
		notes = &frame{
			open: fold(report.Count(len(d.Notes), "note") + " on what could not be checked"), close: "\n" + unfold,
		}
	}
	for _, n := range d.Notes {
		p.add(notes, rankFinding, "note", "- ℹ️ "+markdown(describeNote(n))+"\n")
	}
	d.addCounts(p)
	if line := d.preexistingLine(); line != nil {
		p.add(nil, rankRest, "", markdown(line)+"\n\n")
	}
}

// addUpgrades has a column for what stands in an upgrade's way only if something does.
func (d *document) addUpgrades(p *page) {
	titles := []string{"Upgrade", "From", "To", "Roots", "Plan", "Way back"}
	if slices.ContainsFunc(d.Upgrades, func(u report.Upgrade) bool { return len(u.Blockers) > 0 }) {
		titles = append(titles, "In its way")
	}
	table := &frame{open: tableHead(titles...), close: "\n"}
	for _, u := range d.Upgrades {
		r := describeUpgrade(u)
		cells := []string{
			markdown(r.name), markdown(r.from), markdown(r.to), markdown(r.roots), markdown(r.plans),
			markdown(u.WayBack), markdown(report.List(u.Blockers, 3)),
		}
		if guide := webLink("upgrade guide", u.Guide); guide != "" {
			cells[2] += " (" + guide + ")"
		}
		p.add(table, rankFinding, "upgrade", row(cells[:len(titles)]...))
	}
}

// addCounts folds the counts of several plans, naming only the states that change.
func (d *document) addCounts(p *page) {
	if len(d.States) < 2 {
		return
	}
	changed := d.changedStates()
	summary := "Plan counts: " + report.Count(len(changed), "state") + " with changes"
	if unchanged := len(d.States) - len(changed); unchanged > 0 {
		summary += report.Prose(", " + strconv.Itoa(unchanged) + " unchanged")
	}
	table := &frame{open: fold(summary) + tableHead(append([]string{"state"}, countTitles...)...), close: "\n" + unfold}
	for _, s := range changed {
		cells := []string{say("%s", s.StateID)}
		for _, n := range countColumns(s.Counts) {
			cells = append(cells, strconv.Itoa(n))
		}
		p.add(table, rankAddition, "state", row(cells...))
	}
}

func (d *document) place(p report.Place) string { return d.linked(p.Position(), p) }
