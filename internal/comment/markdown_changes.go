package comment

import (
	"slices"
	"strings"

	"github.com/planward/planward/internal/report"
)

// Sizes in lines of the list of changes.
const (
	openLines = 70  // stand unfolded, worst first
	longDiff  = 24  // of one diff stand unfolded; the rest is left out piece by piece if it must be
	maxDiff   = 600 // of one diff are printed at most
	maxCreate = 120 // the same for a create, which the source tells as well
)

// maxBlocksInHeadline is the most blocks that one headline names.
const maxBlocksInHeadline = 12

var actionIcons = map[report.Action]string{
	report.ActionDelete: "🗑️", report.ActionReplace: "♻️", report.ActionForget: "📤", report.ActionUnknown: "❓",
	report.ActionInvoke: "⚡", report.ActionUpdate: "✏️", actionRename: "♻️", report.ActionCreate: "➕",
	report.ActionImport: "📥", report.ActionMove: "➡️",
}

// addChanges lists every change. The worst stand open, and one fold holds the rest.
func (d *document) addChanges(p *page) {
	groups := d.changeGroups()
	if len(groups) == 0 {
		return
	}
	open, room := 0, openLines
	for ; open < len(groups) && room > 0; open++ {
		room -= 2 + len(groups[open].blocks)/2 + openPart(groups[open].body())
	}
	if open == len(groups)-1 {
		open++ // a fold would take as much room
	}
	all := &frame{open: "#### Changes\n\n"}
	if d.leadEntry() != nil {
		all.open += markdown(d.planSummary()) + "\n\n"
	}
	if hidesValues(groups) {
		all.close = "<sub>" + hiddenLegend + "</sub>\n\n"
	}
	d.addSections(p, all, groups[:open])
	more := &frame{within: all, open: fold("More: " + countGroups(groups[open:])), close: unfold}
	d.addSections(p, more, groups[open:])
}

func (d *document) addSections(p *page, in *frame, groups []*changeGroup) {
	for _, s := range sections(groups) {
		section := &frame{within: in}
		if title := d.title(s); title != nil {
			section.open = "##### " + markdown(title) + "\n\n"
		}
		if states := d.unnamedStates(s); states != nil {
			section.open += "<sub>" + markdown(report.List(states, len(states))) + "</sub>\n\n"
		}
		for _, e := range s.groups {
			d.addGroup(p, section, e)
		}
	}
}

// ranks says how long a group's headline and its diff stay when not all fits.
func (e *changeGroup) ranks() (headline, diff rank) {
	switch {
	case e.loses() && !e.isOutput() || e.action == report.ActionUnknown:
		return rankLoss, rankUpdate
	case e.action == report.ActionUpdate || e.action == report.ActionInvoke:
		return rankUpdate, rankUpdate
	}
	return rankAddition, rankRest
}

func (d *document) addGroup(p *page, in *frame, e *changeGroup) {
	headline, diff := e.ranks()
	for blocks := range slices.Chunk(e.blocks, maxBlocksInHeadline) {
		line := actionIcons[e.action] + " **" + string(e.verb()) + "** " + e.headline(blocks, markdown, d.linked)
		p.addSeveral(in, headline, "change", (&changeGroup{blocks: blocks}).size(), line+"\n\n")
	}
	body, limit := e.body(), maxDiff
	if e.action == report.ActionCreate {
		limit = maxCreate
	}
	lines := make([]string, min(len(body), limit))
	for i := range lines {
		lines[i] = body[i].String() + "\n"
	}
	if more := len(body) - len(lines); more > 0 {
		lines = append(lines, "# and "+string(report.Count(more, "more line"))+", which `planward review` prints\n")
	}
	ticks, open := fenceFor(strings.Join(lines, "")), openPart(body)
	code := &frame{within: in, open: ticks + "diff\n", close: ticks + "\n\n"}
	p.addSeveral(code, diff, "diff line", open, strings.Join(lines[:open], ""))

	summary := report.Count(len(body)-open, "more line")
	if open < len(body) && body[open].isHeading() {
		summary = "Where they differ: " + report.Count(len(body)-open, "line")
	}
	folded := &frame{within: in, open: fold(summary) + code.open, close: code.close + unfold}
	for piece := range slices.Chunk(lines[open:], longDiff) {
		diff = min(max(diff, rankAddition)+1, rankLongDiff)
		p.addSeveral(folded, diff, "diff line", len(piece), strings.Join(piece, ""))
	}
}

// openPart returns how many lines of a diff stand unfolded: all of a short one, and of a long one the first of those
// that its instances share.
func openPart(body []diffLine) int {
	if len(body) <= longDiff+longDiff/4 {
		return len(body)
	}
	if i := slices.IndexFunc(body[:longDiff], diffLine.isHeading); i >= 0 {
		return i
	}
	return longDiff
}

// linked prints an address as a link to its source.
func (d *document) linked(address string, at report.Place) string {
	name := say("%s", address)
	if link := d.link(at); at.File != "" && link != "" && len(link) < maxSpan {
		return "[" + name + "](" + link + ")"
	}
	return name
}
