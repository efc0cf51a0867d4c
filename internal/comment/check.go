package comment

import (
	"io/fs"
	"slices"
	"strings"

	"github.com/planward/planward/internal/patch"
	"github.com/planward/planward/internal/report"
)

// MaxAnnotations is how many annotations one call to GitHub takes. A check
// gets no more, so that its writes do not grow with the change.
const MaxAnnotations = 50

// A CheckOutput is what a check run shows.
type CheckOutput struct {
	Title, Summary, Text string
	Annotations          []Annotation // worst first
}

// An Annotation marks one line of the head commit. Its text is not Markdown.
type Annotation struct {
	Path           string
	Line           int
	Level          string // "failure", "warning" or "notice"
	Title, Message string
}

// Check returns the output of the check run: the comment's opening as its
// summary, and the rest as its text. What one of them cannot hold fills both.
func Check(r *report.Report, c Context) CheckOutput {
	d := newDocument(r, c)
	_, title := d.verdict()
	body := new(page)
	d.addBody(body)
	out := CheckOutput{Title: title, Summary: d.opening(), Annotations: d.annotations()}
	if more := len(out.Annotations) - MaxAnnotations; more > 0 {
		out.Annotations = out.Annotations[:MaxAnnotations]
		out.Summary += say("Only the worst %d places are annotated, of %d.", MaxAnnotations, MaxAnnotations+more) +
			"\n\n"
	}
	if slices.Contains(body.fit(MaxBytes-omissionSpace), false) {
		var first string
		first, body = body.split(MaxBytes - len(out.Summary))
		out.Summary += first
	}
	out.Text = body.render(MaxBytes, d.howToGetAll())
	return out
}

// annotations marks each place of each entry once. Every entry gets its first
// mark before any gets a second.
func (d *document) annotations() []Annotation {
	var first, rest []Annotation
	for _, e := range d.entries {
		marks := &first
		for _, f := range distinct(e.all, func(f *report.Finding) report.Place { return f.Place }) {
			if f.File == "" {
				continue
			}
			a := Annotation{
				Path: f.File, Line: max(f.Line, 1), Level: "notice", Title: f.Rule,
				Message: strings.TrimSpace(clip(plain(f.Message), maxText) + "\n" + clip(plain(f.Advice), maxText)),
			}
			switch {
			case f.Blocks(d.threshold()) && !d.Advisory:
				a.Level = "failure"
			case f.Severity > report.Low:
				a.Level = "warning"
			}
			*marks, marks = append(*marks, a), &rest
		}
	}
	return append(first, rest...)
}

// Reply prints a short answer to a command.
func Reply(t report.Text) string { return markdown(t) }

// Patch returns the report's edits as a patch that "git apply" takes.
func Patch(r *report.Report, head fs.FS) (string, error) {
	files, err := patch.Files(head, r.Edits)
	var diff strings.Builder
	for _, f := range files {
		diff.WriteString(f.Diff())
	}
	return diff.String(), err
}

// CommitMessage describes the commit of the report's edits that user asked for.
// It quotes no address or path: a commit message has no code spans, so a key
// could notify people, close an issue or skip CI.
func CommitMessage(r *report.Report, user string) (headline, body string) {
	headline, why := "Make the edits that planward suggests", "They mend findings of its review."
	if len(r.Blocks) > 0 {
		headline = "Add " + string(report.Count(len(r.Blocks), "moved block"))
		why = "Without this edit, Terraform would destroy objects that only changed\ntheir address."
	}
	login := strings.Map(func(r rune) rune {
		if r < 0x80 && isWordByte(byte(r)) || r == '-' || r == '_' {
			return r
		}
		return -1
	}, user)
	return headline, why + "\n\nRequested by " + login + " through planward."
}
