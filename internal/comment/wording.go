package comment

import (
	"slices"
	"strconv"
	"strings"

	"github.com/planward/planward/internal/report"
)

// adviceWithCommand returns an entry's advice, and then the command that makes its edit, if it has one.
func (d *document) adviceWithCommand(e *entry) report.Text {
	if e.Fix == nil || len(e.Fix.Edits) == 0 || d.Fork {
		return e.Advice
	}
	var way report.Text
	_, automatic := d.shown[e.Fix.Edits[0]] // it is among the report's own edits
	switch automatic = automatic || e.Fix.Automatic; {
	case d.PullRequest && automatic:
		way = report.Say("Comment `/planward apply` to commit the edit.")
	case d.PullRequest:
		way = report.Say("Comment `/planward apply %s` to commit the edit.", e.Rule)
	case automatic:
		way = report.Say("Run %s to write the edit.", d.fixCommand())
	default:
		way = report.Say("Run %s to write the edit.", d.fixCommand("--rule", e.Rule))
	}
	if len(e.Advice) == 0 {
		return way
	}
	return report.Say("%s %s", e.Advice, way)
}

// applyAdvice says how the suggested blocks get into the repository.
func (d *document) applyAdvice() report.Text {
	verb, blocks, them := report.Prose("Add"), report.Say("the `moved` block"), report.Prose("it")
	if n := len(d.Blocks); n > 1 {
		blocks, them = report.Say("the %d `moved` blocks", n), "them"
	}
	if slices.ContainsFunc(d.Blocks, func(b report.Block) bool { return b.Corrects }) {
		verb = "Use"
	}
	switch {
	case len(d.Edits) == 0:
		return report.Say("%s %s below.", verb, blocks)
	case d.Fork:
		return report.Say("%s %s below, by hand or with the patch.", verb, blocks)
	case d.PullRequest:
		return report.Say("%s %s below, or comment `/planward apply` to commit %s.", verb, blocks, them)
	}
	return report.Say("%s %s below, or run %s to write %s.", verb, blocks, d.fixCommand(), them)
}

// blockHeading says what to do with a block. It takes the block's place.
func blockHeading(b report.Block) string {
	if b.Corrects {
		return "In place of the block at %s:"
	}
	return "Add at %s:"
}

// What follows every suggested block, and the words to stress in it.
const (
	verifyWords = "verify the pairing"
	verifyLine  = "Before you merge, " + verifyWords +
		": a wrong one ties the state to another object, which the next apply then changes or replaces."
)

// planSummary says in one sentence what all plans do together.
func (d *document) planSummary() report.Text {
	var total report.Counts
	for _, s := range d.States {
		c := s.Counts
		total = report.Counts{
			Create: total.Create + c.Create, Update: total.Update + c.Update, Delete: total.Delete + c.Delete,
			Replace: total.Replace + c.Replace,
			Import:  total.Import + c.Import, Forget: total.Forget + c.Forget, Move: total.Move + c.Move,
		}
	}
	var besides []report.Prose
	if n := len(d.Invocations); n > 0 {
		besides = append(besides, "invoke "+report.Count(n, "action"))
	}
	if n := len(d.Outputs); n > 0 {
		besides = append(besides, "change "+report.Count(n, "output"))
	}
	subject := report.Prose("The plan")
	if len(d.States) > 1 {
		subject = "The " + report.Count(len(d.States), "plan")
	}
	switch {
	case len(d.States) == 0 && len(d.Waiting) > 0:
		return report.Say("No plan has arrived yet.")
	case len(d.States) == 0:
		return report.Say("Reviewed from the source alone: no plan was seen.")
	case total == report.Counts{} && len(besides) == 0:
		return report.Say("%s will change no object.", subject)
	case total == report.Counts{}:
		return report.Say("%s will only %s.", subject, report.List(besides, -1))
	case len(besides) > 0:
		return report.Say("%s will %s, and %s.", subject, describeCounts(total), report.List(besides, -1))
	case total == report.Counts{Move: total.Move}:
		return report.Say("%s will move %s in the state and change nothing else.", subject,
			report.Count(total.Move, "object"))
	}
	return report.Say("%s will %s.", subject, describeCounts(total))
}

// describeCounts says "destroy 1 and create 2", worst action first.
func describeCounts(c report.Counts) report.Text {
	var parts []report.Prose
	for i, n := range countColumns(c) {
		if n > 0 {
			parts = append(parts, report.Prose(countTitles[i]+" "+strconv.Itoa(n)))
		}
	}
	return report.List(parts, len(parts))
}

var countTitles = []string{"destroy", "replace", "create", "update", "import", "forget", "move"}

func countColumns(c report.Counts) []int {
	return []int{c.Delete, c.Replace, c.Create, c.Update, c.Import, c.Forget, c.Move}
}

// changedStates returns the states whose plan does something.
func (d *document) changedStates() []report.State {
	besides := map[report.StateID]bool{}
	for _, c := range slices.Concat(d.Outputs, d.Invocations) {
		besides[c.StateID] = true
	}
	return slices.DeleteFunc(slices.Clone(d.States), func(s report.State) bool {
		return s.Counts == report.Counts{} && !besides[s.StateID]
	})
}

// fromSource marks a finding that no plan bears out, in a report that has plans of other states.
const fromSource = "from the source alone"

// remarks are the lines that qualify the verdict.
func (d *document) remarks() []report.Text {
	remarks := slices.Clone(d.Remarks)
	if len(d.States) == 0 && d.leadEntry() != nil &&
		slices.ContainsFunc(d.entries, func(e *entry) bool { return e.FromSource }) {
		remarks = append(remarks, report.Say("Reviewed from the source alone: no plan was seen."))
	}
	if len(d.Waiting) > 0 {
		remarks = append(remarks, report.Say("Still to come: %s.", report.List(d.Waiting, 5)))
	}
	return remarks
}

// workingMovesLine is the one line on the moves that work, or nothing.
func (d *document) workingMovesLine() report.Text {
	var moved []report.Rename
	for _, s := range d.States {
		moved = append(moved, s.Moved...)
	}
	switch len(moved) {
	case 0:
		return nil
	case 1:
		return report.Say("The move of %s to %s works.", moved[0].From, moved[0].To)
	}
	return report.Say("%d moves work, such as %s to %s.", len(moved), moved[0].From, moved[0].To)
}

func (d *document) preexistingLine() report.Text {
	if len(d.preexisting) == 0 {
		return nil
	}
	rules := distinctOf(d.preexisting, func(e *entry) string { return e.Rule })
	return report.Say("Not from this change, and not counted: %s of %s.", report.Count(len(d.preexisting), "finding"),
		report.List(rules, 5))
}

// sentences joins texts, and ends each with a full stop.
func sentences(texts []report.Text) report.Text {
	var joined report.Text
	for _, t := range texts {
		if len(t) == 0 {
			continue
		}
		if len(joined) > 0 {
			joined = append(joined, report.Span{Text: " "})
		}
		joined = append(joined, t...)
		if last := t[len(t)-1]; last.Code || !strings.HasSuffix(last.Text, ".") {
			joined = append(joined, report.Span{Text: "."})
		}
	}
	return joined
}

// describeAcceptance names everything that was accepted, since the apply will still do it.
func (d *document) describeAcceptance(e *entry) report.Text {
	targets := distinctOf(e.all, (*report.Finding).Target)
	text := report.Say("%s of %s, accepted by %s: %s", e.Rule, report.List(targets, -1), e.Accepted.By,
		e.Accepted.Reason)
	if e == d.accepted[0] && d.leadEntry() == nil {
		return text // the opening has its message
	}
	return report.Say("%s. %s", text, e.Message)
}

type upgradeRow struct{ name, from, to, roots, plans report.Text }

func describeUpgrade(u report.Upgrade) upgradeRow {
	roots := report.List(u.Roots, 3)
	if len(u.Roots) > 3 {
		roots = report.Say("%d roots", len(u.Roots))
	}
	plans := report.Say("changes in %d of %d", u.Changed, u.Planned)
	switch {
	case u.Planned == 0:
		plans = report.Say("not planned")
	case u.Changed == 0:
		plans = report.Say("empty")
	case u.Planned == 1:
		plans = report.Say("not empty")
	}
	name := report.Say("%s %s", report.Prose(u.Kind), u.Name)
	if u.Kind == report.UpgradeCore {
		name = report.Say("%s", u.Name)
	}
	return upgradeRow{name, versionCell(u.From), versionCell(u.To), roots, plans}
}

func versionCell(version string) report.Text {
	if version == "" {
		return report.Say("none")
	}
	return report.Say("%s", version)
}

func describeNote(n report.Note) report.Text {
	if n.File == "" {
		return n.Message
	}
	return report.Say("%s: %s", n.Position(), n.Message)
}
