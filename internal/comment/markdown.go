package comment

import (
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
	d := newDigest(r, c)
	footer := Marker + "\n"
	if c.Commit != "" {
		footer = "<sub>" + say("planward reviewed %s.", short(c.Commit)) + "</sub>\n\n" + footer
	}
	p := new(page)
	p.add(nil, rankOpening, "", d.opening())
	d.addBody(p)
	return p.render(MaxBytes-staleSpace-len(footer), d.howToGetAll()) + footer
}

const staleStart = "> ⏳ **Out of date.** "

// Stale marks a posted comment as overtaken by a push of commit. It replaces
// an earlier such mark.
func Stale(body, commit string) string {
	if strings.HasPrefix(body, staleStart) {
		_, body, _ = strings.Cut(body, "\n\n")
	}
	return staleStart + say("This review is stale: %s was pushed since, and its review will replace it.", short(commit)) + "\n\n" + body
}

// Quiet reports whether there is nothing worth a first comment: no plan, no
// new finding, and no fault.
func Quiet(r *report.Report, c Context) bool {
	d := newDigest(r, c)
	return len(d.States)+len(d.entries)+len(d.accepted)+len(d.Upgrades)+len(d.Failure) == 0
}

func (d *digest) howToGetAll() string {
	how := say("`planward review` on a checkout prints everything")
	switch {
	case len(d.Edits) == 0:
		return how + "."
	case d.PullRequest && !d.Fork:
		return how + say(", and `/planward apply` commits every block.")
	}
	return how + say(", and `planward fix` writes every block.")
}

var (
	outcomeIcons  = map[outcome]string{passed: "✅", warned: "⚠️", waiting: "⏳", blocked: "❌"}
	severityIcons = map[report.Severity]string{report.High: "🔴", report.Medium: "🟠", report.Low: "🔵"}
)

// lineBreak ends a line within a paragraph.
const lineBreak = "  \n"

func (d *digest) opening() string {
	outcome, verdict := d.verdict()
	text := "### " + outcomeIcons[outcome] + " " + verdict + "\n" +
		markdown(d.worst()) + lineBreak +
		"**To do:** " + markdown(d.next()) + "\n\n"
	remarks := d.remarks()
	for _, remark := range remarks[:min(len(remarks), 5)] {
		text += markdown(remark) + "\n\n"
	}
	return text
}

// addBody adds all that follows the opening lines.
func (d *digest) addBody(p *page) {
	lead := d.lead()
	if lead != nil {
		p.add(nil, rankOpening, "", d.label(lead)+"\n\n")
	}
	if lead != nil && lead.told == byEntry {
		d.addDetails(p, nil, lead, rankBlocker)
	}
	if lead != nil && lead.told == byGroups {
		d.addGroups(p)
		d.addBlocks(p)
	} else {
		d.addBlocks(p)
		d.addGroups(p)
	}
	d.addFindings(p)

	upgrades := &frame{open: tableHead("Upgrade", "From", "To", "Roots", "Blocked by", "Plan", "Way back"), close: "\n"}
	for _, u := range d.Upgrades {
		r := describeUpgrade(u)
		p.add(upgrades, rankFinding, "upgrade",
			row(markdown(r.name), markdown(r.from), markdown(r.to), markdown(r.roots), markdown(r.blockers), markdown(r.plans), markdown(u.WayBack)))
	}
	accepted := &frame{open: "#### Accepted\n\n", close: "\n"}
	for _, e := range d.accepted {
		p.add(accepted, rankFinding, "acceptance", "- "+markdown(describeAcceptance(e))+"\n")
	}
	if line := d.confirmation(); line != nil {
		p.add(nil, rankFinding, "", "✔ "+markdown(line)+"\n\n")
	}
	notes := &frame{close: "\n"}
	if len(d.Notes) > 3 {
		notes = &frame{open: fold(report.Count(len(d.Notes), "note") + " on what could not be checked"), close: "\n" + unfold}
	}
	for _, n := range d.Notes {
		p.add(notes, rankFinding, "note", "- ℹ️ "+markdown(describeNote(n))+"\n")
	}
	d.addCounts(p)
	if line := d.preexistingLine(); line != nil {
		p.add(nil, rankRest, "", markdown(line)+"\n\n")
	}
}

// addCounts folds the plans' counts, naming only the states that change.
func (d *digest) addCounts(p *page) {
	changed := d.changedStates()
	summary, unchanged := report.Prose("Plan counts"), len(d.States)-len(changed)
	if len(d.States) > 1 {
		summary += ": " + report.Count(len(changed), "state") + " with changes"
		if unchanged > 0 {
			summary += report.Prose(", " + strconv.Itoa(unchanged) + " unchanged")
		}
	}
	table := &frame{open: fold(summary) + tableHead(append([]string{"state"}, countTitles...)...), close: "\n" + unfold}
	for _, s := range changed {
		cells := []string{say("%s", s.StateID)}
		for _, n := range countColumns(s.Counts) {
			cells = append(cells, strconv.Itoa(n))
		}
		p.add(table, rankRest, "state", row(cells...))
	}
}

func (d *digest) place(p report.Place) string {
	name := say("%s", p.Position())
	if link := d.link(p); link != "" && len(link) < maxSpan {
		return "[" + name + "](" + link + ")"
	}
	return name
}
