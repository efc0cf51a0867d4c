package comment

import (
	"github.com/planward/planward/internal/report"
)

const questionTitle = "Is this a move?"

// A question asks whether some destroyed objects became some new ones, which only the author knows.
type question struct {
	text    report.Text
	answers [2]answer // yes and no
}

// An answer is the commands that say one thing, ready to paste.
type answer struct {
	intro report.Text
	lines []string
}

// maxChoices is the most new objects that are offered for an old one.
const maxChoices = 5

func (d *document) questions() []question {
	accept := map[string]string{} // the command for each old object that blocks the change
	if e := d.entryIn(inQuestions); e != nil && d.PullRequest && !d.Advisory {
		for _, f := range e.all {
			if f.Blocks(d.threshold()) {
				accept[f.Address] = acceptCommand(f)
			}
		}
	}
	do := report.Prose("run")
	if d.PullRequest {
		do = "comment"
	}
	var questions []question
	for _, g := range d.groups {
		if len(g.From) == 0 || len(g.To) == 0 {
			continue
		}
		yes, no := answer{intro: report.Say("If it is, %s:", do)}, answer{intro: report.Say("If it is not, %s:", do)}
		text := report.Say("Did %s become %s?", g.From[0], g.To[0])
		if len(g.From)+len(g.To) > 2 {
			text = report.Say("Destroyed: %s. Created: %s.", report.List(g.From, len(g.From)),
				report.List(g.To, maxChoices))
			yes.intro = report.Say("If it is, %s the line that is right, and likewise for any other object:", do)
		}
		for _, to := range g.To[:min(len(g.To), maxChoices)] {
			yes.lines = append(yes.lines, d.pairCommand(g.From[0].String(), to.String()))
			no.lines = append(no.lines, d.unpairCommand(g.From[0].String(), to.String()))
		}
		var acceptances []string
		for _, from := range g.From {
			if line := accept[from.String()]; line != "" {
				acceptances = append(acceptances, line)
			}
		}
		if len(acceptances) > 0 {
			no = answer{report.Say("If it is not, accept the loss, with a reason:"), acceptances}
		}
		questions = append(questions, question{
			report.Say("%s %s", text, sentences([]report.Text{g.Settle})), [...]answer{yes, no},
		})
	}
	return questions
}
