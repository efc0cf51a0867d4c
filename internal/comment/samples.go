package comment

import (
	"slices"
	"strings"

	"github.com/planward/planward/internal/patch"
	"github.com/planward/planward/internal/report"
)

func placeOf(b report.Block) report.Place { return report.Place{File: b.File, Line: b.Line} }

// editsShown returns the edits whose text the suggested blocks show.
func editsShown(r *report.Report) map[report.Edit]bool {
	places, shown := map[report.Place]bool{}, map[report.Edit]bool{}
	for _, b := range r.Blocks {
		places[placeOf(b)] = true
		if b.Corrects { // its two addresses are on neighbouring lines
			places[report.Place{File: b.File, Line: b.Line - 1}] = true
			places[report.Place{File: b.File, Line: b.Line + 1}] = true
		}
	}
	for _, e := range r.Edits {
		shown[e] = e.Text != "" && places[report.Place{File: e.File, Line: e.Line}]
	}
	return shown
}

// maxEdits is the most edits of one fix that are spelled out.
const maxEdits = 8

// A sample is code to read or to copy.
type sample struct {
	report.Snippet
	ofFix bool // a command can write it, so it need not be in view
}

// samples returns the code that goes with an entry, without what the suggested
// blocks already show.
func (d *document) samples(e *entry) []sample {
	var samples []sample
	if e.Fix != nil {
		edits := joinEdits(slices.DeleteFunc(slices.Clone(e.Fix.Edits), func(edit report.Edit) bool {
			// A snippet is the rule's own way to show its fix.
			text := strings.TrimSpace(edit.Text)
			return d.shown[edit] || text != "" && slices.ContainsFunc(e.Snippets, func(own report.Snippet) bool {
				return strings.Contains(own.Code, text)
			})
		}))
		for i, edit := range edits {
			if i == maxEdits {
				rest := report.Say("And %s, listed by `--format json`.", report.Count(len(edits)-i, "more edit"))
				samples = append(samples, sample{Snippet: report.Snippet{Title: rest}})
				break
			}
			title := describeEdit(edit)
			if i == 0 && len(e.Fix.Title) > 0 {
				title = report.Say("%s %s", sentences([]report.Text{e.Fix.Title}), title)
			}
			code := report.Snippet{Title: title, Language: languageOf(edit.File), Code: strings.Trim(edit.Text, "\n")}
			samples = append(samples, sample{code, true})
		}
	}
	for _, s := range e.Snippets {
		if slices.ContainsFunc(d.Blocks, func(b report.Block) bool {
			return strings.TrimSpace(b.HCL) == strings.TrimSpace(s.Code)
		}) {
			continue
		}
		if n := len(s.Title); n > 0 &&
			(s.Title[n-1].Code || strings.TrimRight(s.Title[n-1].Text, ".:") == s.Title[n-1].Text) {
			s.Title = report.Say("%s:", s.Title)
		}
		samples = append(samples, sample{Snippet: s})
	}
	return samples
}

// joinEdits makes one edit of those that follow each other with no line between.
func joinEdits(edits []report.Edit) []report.Edit {
	var joined []report.Edit
	for _, e := range slices.SortedStableFunc(slices.Values(edits), patch.Compare) {
		if n := len(joined) - 1; n >= 0 && joined[n].File == e.File && joined[n].Line+joined[n].Remove == e.Line {
			joined[n].Remove, joined[n].Text = joined[n].Remove+e.Remove, joined[n].Text+e.Text
		} else {
			joined = append(joined, e)
		}
	}
	return joined
}

func describeEdit(e report.Edit) report.Text {
	lines := report.Say("line %d", e.Line)
	if e.Remove > 1 {
		lines = report.Say("lines %d to %d", e.Line, e.Line+e.Remove-1)
	}
	switch {
	case e.Remove == 0:
		return report.Say("Add at %s of %s:", lines, e.File)
	case strings.TrimSpace(e.Text) == "":
		return report.Say("Delete %s of %s.", lines, e.File)
	}
	return report.Say("Replace %s of %s with:", lines, e.File)
}

func languageOf(file string) string {
	switch file[strings.LastIndexByte(file, '.')+1:] {
	case "tf", "tofu", "tfvars", "hcl":
		return "hcl"
	case "yml", "yaml":
		return "yaml"
	case "json":
		return "json"
	}
	return "text"
}
