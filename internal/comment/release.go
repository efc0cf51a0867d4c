package comment

import (
	"github.com/planward/planward/internal/report"
)

const releaseTitle = "For the callers of published modules"

var (
	levelIcons = map[report.Level]string{report.Breaking: "💥", report.Feature: "✨", report.Patch: "🩹"}
	levelNouns = map[report.Level]report.Prose{
		report.Breaking: "a breaking change", report.Feature: "a feature", report.Patch: "a patch",
	}
	levelStyles = map[report.Level]style{report.Breaking: red, report.Feature: green, report.Patch: blue}
)

// releaseSummary says what the change must be released as, or nothing if it edits no published module.
func (d *document) releaseSummary() report.Text {
	switch {
	case d.Release == nil:
		return nil
	case d.Release.Next != "":
		return report.Say("For its callers this is %s. Call the release %s.", levelNouns[d.Release.Level],
			d.Release.Next)
	}
	return report.Say("For its callers this is %s.", levelNouns[d.Release.Level])
}

// breaksCallers reports whether the change needs a new major version.
func (d *document) breaksCallers() bool {
	return d.Release != nil && d.Release.Level == report.Breaking
}

// A releasedModule is one entry of a release: a module, or all those that are a patch with nothing to tell.
type releasedModule struct {
	report.ModuleRelease
	names report.Text
}

func (d *document) releasedModules() []releasedModule {
	var entries []releasedModule
	var patches []report.Text
	for _, m := range d.Release.Modules {
		name := report.Say("%s", m.Module)
		if m.Module == "." {
			name = report.Say("the top-level module")
		}
		if m.Level == report.Patch && len(m.Reasons) == 0 {
			patches = append(patches, name)
		} else {
			entries = append(entries, releasedModule{m, name})
		}
	}
	if len(patches) > 0 {
		entries = append(entries, releasedModule{names: report.List(patches, -1)})
	}
	return entries
}

func (m releasedModule) describe(r report.Reason) report.Text {
	switch {
	case r.Review:
		return report.Say("To review: %s", r.Message)
	case r.Level != m.Level:
		return report.Say("%s (%s)", r.Message, report.Prose(r.Level.String()))
	}
	return r.Message
}

// openReasons is how many reasons of one module stand unfolded.
const openReasons = 8

// addRelease gives each published module one entry.
func (d *document) addRelease(p *page) {
	if d.Release == nil {
		return
	}
	section := &frame{open: "#### " + releaseTitle + "\n\n"}
	if !d.opensWithRelease() {
		section.open += markdown(d.releaseSummary()) + "\n\n"
	}
	for _, m := range d.releasedModules() {
		headline := levelIcons[m.Level] + " **" + m.Level.String() + "** in " + markdown(m.names)
		p.add(section, rankFinding, "module", headline+"\n\n")
		list := &frame{within: section, close: "\n"}
		for i, r := range m.Reasons {
			if i == openReasons {
				list = &frame{
					within: section, open: fold(report.Count(len(m.Reasons)-i, "more reason")), close: "\n" + unfold,
				}
			}
			line, rank := "- "+markdown(m.describe(r)), rankEvidence
			if r.File != "" {
				line += " (" + d.place(r.Place) + ")"
			}
			if r.Level == report.Breaking {
				rank = rankFinding
			}
			p.add(list, rank, "reason", line+"\n")
		}
	}
}

// opensWithRelease reports whether the release is the biggest news, as it is with no plan and no finding.
func (d *document) opensWithRelease() bool {
	return d.Release != nil && d.leadEntry() == nil && len(d.States)+len(d.Waiting)+len(d.Failure)+len(d.accepted) == 0
}

func (t *console) release() {
	if t.Release == nil {
		return
	}
	t.heading(releaseTitle, 1)
	if !t.opensWithRelease() {
		t.line(indent, t.text(t.releaseSummary()))
	}
	for _, m := range t.releasedModules() {
		t.line(indent, t.paint(levelStyles[m.Level], m.Level.String())+" in "+t.text(m.names))
		for _, r := range m.Reasons {
			line := t.text(m.describe(r))
			if r.File != "" {
				line += " " + t.paint(dim, "("+printable(r.Position())+")")
			}
			t.line(indent+indent, line)
		}
	}
}
