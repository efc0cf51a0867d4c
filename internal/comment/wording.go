package comment

import (
	"slices"
	"strconv"
	"strings"

	"github.com/planward/planward/internal/report"
)

// An outcome is how a review stands.
type outcome int

const (
	passed outcome = iota
	warned
	waiting
	blocked
)

// verdict is the first line. It holds our own words only.
func (d *digest) verdict() (outcome, string) {
	blockers := 0
	for _, e := range d.entries {
		if d.blocking(e) {
			blockers++
		}
	}
	findings := string(report.Count(blockers, "finding"))
	switch {
	case len(d.Failure) > 0:
		return blocked, "planward could not finish this review"
	case len(d.Waiting) > 0:
		line := "planward is waiting for " + strconv.Itoa(len(d.Waiting)) + " of " + string(report.Count(max(d.Expected, len(d.Waiting)), "plan"))
		if blockers > 0 && !d.Advisory {
			line += ", with " + findings + " to resolve so far"
		}
		return waiting, line
	case blockers > 0 && d.Advisory:
		return warned, "Advisory: " + findings + " would block this change"
	case blockers > 0 && d.NeedsMaintainer:
		return blocked, "Blocked until a maintainer supplies a plan"
	case blockers > 0 && d.entries[0].HoldsData:
		return blocked, "Blocked: " + findings + " to resolve, and data would be lost"
	case blockers > 0:
		return blocked, "Blocked: " + findings + " to resolve"
	case len(d.entries) > 0 && d.entries[0].Severity > report.Low:
		return warned, "Passed, with " + string(report.Count(len(d.entries), "finding")) + " to read"
	case len(d.accepted) > 0:
		return passed, "Passed, with " + string(report.Count(len(d.accepted), "accepted finding"))
	}
	return passed, "Passed"
}

// lead is the entry that the opening lines tell, or nil. A low finding leads
// only if it blocks: otherwise what the plan does is the bigger news.
func (d *digest) lead() *entry {
	if len(d.Failure) > 0 || len(d.entries) == 0 || d.entries[0].Severity == report.Low && !d.blocking(d.entries[0]) {
		return nil
	}
	return d.entries[0]
}

// worst is the second line: the worst thing that will happen.
func (d *digest) worst() report.Text {
	switch e := d.lead(); {
	case len(d.Failure) > 0:
		return d.Failure
	case e == nil:
		return d.planSummary()
	default:
		return e.summary()
	}
}

// summary is an entry's message. It counts the other objects when the entry
// has no list of its own.
func (e *entry) summary() report.Text {
	if e.told == byEntry || len(e.all) == 1 {
		return e.Message
	}
	return report.Say("%s The same goes for %s.", e.Message, report.Count(len(e.all)-1, "more object"))
}

// next is the third line: what to do.
func (d *digest) next() report.Text {
	switch e := d.lead(); {
	case len(d.Failure) > 0 && d.PullRequest:
		return report.Say("Once that is put right, comment `/planward review` or re-run the check.")
	case len(d.Failure) > 0:
		return report.Say("Once that is put right, re-run the check.")
	case e == nil && len(d.Waiting) > 0:
		return report.Say("Nothing yet. The verdict follows the last plan.")
	case e == nil:
		return report.Say("Nothing.")
	case e.told == byBlocks:
		return d.applyAdvice()
	case e.told == byGroups:
		return report.Say("Say which object became which, as shown below.")
	case len(e.Advice) > 0:
		return e.Advice
	}
	return report.Say("Check that this is intended.")
}

// applyAdvice says how the suggested blocks get into the repository.
func (d *digest) applyAdvice() report.Text {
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
	verifyLine  = "Before you merge, " + verifyWords + ": a wrong one ties the state to another object, which the next apply then changes or replaces."
)

// planSummary says in one sentence what all plans do together.
func (d *digest) planSummary() report.Text {
	var total report.Counts
	for _, s := range d.States {
		c := s.Counts
		total = report.Counts{
			Create: total.Create + c.Create, Update: total.Update + c.Update, Delete: total.Delete + c.Delete, Replace: total.Replace + c.Replace,
			Import: total.Import + c.Import, Forget: total.Forget + c.Forget, Move: total.Move + c.Move,
		}
	}
	subject := report.Prose("The plan")
	if len(d.States) > 1 {
		subject = "The " + report.Count(len(d.States), "plan")
	}
	switch {
	case len(d.States) == 0 && len(d.Waiting) > 0:
		return report.Say("No plan has arrived yet.")
	case len(d.States) == 0:
		return report.Say("Only the files were reviewed, with no plan.")
	case total == report.Counts{}:
		return report.Say("%s will change no object.", subject)
	case total == report.Counts{Move: total.Move}:
		return report.Say("%s will move %s in the state and change nothing else.", subject, report.Count(total.Move, "object"))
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
func (d *digest) changedStates() []report.State {
	return slices.DeleteFunc(slices.Clone(d.States), func(s report.State) bool { return s.Counts == report.Counts{} })
}

// remarks are the lines that qualify the verdict.
func (d *digest) remarks() []report.Text {
	remarks := slices.Clone(d.Remarks)
	if len(d.Waiting) > 0 {
		remarks = append(remarks, report.Say("Still to come: %s.", report.List(d.Waiting, 5)))
	}
	return remarks
}

// confirmation is the one line on the moves that work, or nothing.
func (d *digest) confirmation() report.Text {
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

func (d *digest) preexistingLine() report.Text {
	if len(d.preexisting) == 0 {
		return nil
	}
	rules := distinctOf(d.preexisting, func(e *entry) string { return e.Rule })
	return report.Say("Not from this change, and not counted: %s of %s.", report.Count(len(d.preexisting), "finding"), report.List(rules, 5))
}

// A support is what speaks for and against one suggested block.
type support struct {
	moves    []*report.Move
	best     *report.Move // whose evidence speaks for all
	evidence report.Text
	effect   report.Text // what still changes after the move
	replaces bool
	unknown  []string
}

func (d *digest) support(b report.Block) support {
	var (
		s                 support
		changes, replaces []string
		medium            int
	)
	for _, i := range b.Moves {
		m := &d.Moves[i]
		s.moves = append(s.moves, m)
		if m.Confidence != report.ConfidenceHigh {
			medium++
		}
		changes, replaces, s.unknown = append(changes, m.Changes...), append(replaces, m.Replaces...), append(s.unknown, m.Unknown...)
	}
	if len(s.moves) == 0 {
		return s
	}
	s.unknown, s.replaces = distinctOf(s.unknown, strings.Clone), len(replaces) > 0

	s.best = s.moves[max(0, slices.IndexFunc(s.moves, func(m *report.Move) bool { return m.Confidence == report.ConfidenceHigh }))]
	s.evidence = sentences(s.best.Evidence)
	switch {
	case medium == len(s.moves):
		s.evidence = report.Say("%s Confidence is medium.", s.evidence)
	case medium > 0:
		s.evidence = report.Say("%s Confidence is medium for %d of the others.", s.evidence, medium)
	}

	changed := report.List(distinctOf(changes, strings.Clone), 8)
	switch {
	case s.replaces:
		s.effect = report.Say("Still replaced, because of %s.", report.List(distinctOf(replaces, strings.Clone), 8))
	case len(changes) > 0:
		s.effect = report.Say("Still changes %s.", changed)
	case len(s.unknown) > 0:
		s.effect = report.Say("No known value changes.")
	default:
		s.effect = report.Say("Nothing changes.")
	}
	return s
}

// fullEvidence also says whose evidence it is, when a block moves many objects.
func (s support) fullEvidence() report.Text {
	if len(s.moves) == 1 {
		return s.evidence
	}
	return report.Say("It moves %d objects. For %s: %s", len(s.moves), s.best.From, s.evidence)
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

func describeGroup(g report.Group) report.Text {
	return sentences([]report.Text{report.Say("Destroyed: %s. Created: %s", report.List(g.From, 5), report.List(g.To, 5)), g.Settle})
}

const pairByFlag = "Run the line that is right, with one `--pair` for each object:"

// pairChoices are the commands for a group's first object, one per candidate.
func (d *digest) pairChoices(g report.Group) []string {
	var lines []string
	for _, from := range g.From[:min(len(g.From), 1)] {
		for _, to := range g.To[:min(len(g.To), 5)] {
			lines = append(lines, d.pairCommand(from.String(), to.String()))
		}
	}
	return lines
}

func describeAcceptance(e *entry) report.Text {
	targets := distinctOf(e.all, (*report.Finding).Target)
	return report.Say("%s of %s, accepted by %s: %s", e.Rule, report.List(targets, 3), e.Accepted.By, e.Accepted.Reason)
}

type upgradeRow struct{ name, from, to, roots, blockers, plans report.Text }

func describeUpgrade(u report.Upgrade) upgradeRow {
	roots := report.List(u.Roots, 3)
	if len(u.Roots) > 3 {
		roots = report.Say("%d roots", len(u.Roots))
	}
	blockers := report.Say("nothing")
	if len(u.Blockers) > 0 {
		blockers = report.List(u.Blockers, 3)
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
	return upgradeRow{name, versionCell(u.From), versionCell(u.To), roots, blockers, plans}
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
