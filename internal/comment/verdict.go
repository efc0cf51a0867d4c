package comment

import (
	"strconv"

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
func (d *document) verdict() (outcome, string) {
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
		line := "planward is waiting for " + strconv.Itoa(len(d.Waiting)) + " of " +
			string(report.Count(max(d.Expected, len(d.Waiting)), "plan"))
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

// leadEntry is the entry that the opening lines show, or nil. A low finding leads
// only if it blocks: otherwise what the plan does is the bigger news.
func (d *document) leadEntry() *entry {
	if len(d.Failure) > 0 || len(d.entries) == 0 || d.entries[0].Severity == report.Low && !d.blocking(d.entries[0]) {
		return nil
	}
	return d.entries[0]
}

// worstOutcome is the second line: the worst thing that will happen.
func (d *document) worstOutcome() report.Text {
	switch e := d.leadEntry(); {
	case len(d.Failure) > 0:
		return d.Failure
	case d.opensWithRelease():
		return report.Say("%s %s", d.releaseSummary(), d.planSummary())
	case e == nil && len(d.accepted) > 0:
		return report.Say("%s Accepted: %s", d.planSummary(), d.accepted[0].Message)
	case e == nil:
		return d.planSummary()
	default:
		return e.summary()
	}
}

// summary is an entry's message. It counts the other objects when the entry
// has no list of its own.
func (e *entry) summary() report.Text {
	if e.detailsIn == inEntry || len(e.all) == 1 {
		return e.Message
	}
	return report.Say("%s The same goes for %s.", e.Message, report.Count(len(e.all)-1, "more object"))
}

// nextStep is the third line: what to do.
func (d *document) nextStep() report.Text {
	switch e := d.leadEntry(); {
	case len(d.Failure) > 0 && d.PullRequest:
		return report.Say("Once that is put right, comment `/planward review` or re-run the check.")
	case len(d.Failure) > 0:
		return report.Say("Once that is put right, re-run the check.")
	case e == nil && len(d.Waiting) > 0:
		return report.Say("Nothing yet. The verdict follows the last plan.")
	case e == nil && len(d.accepted) > 0:
		return report.Say("Read what was accepted before you merge: the apply will do it.")
	case e == nil && d.breaksCallers():
		return report.Say("Release it as a new major version, or keep the old interface working.")
	case e == nil && len(d.changedStates()) > 0:
		return report.Say("Read the changes below.")
	case e == nil && len(d.entries)+len(d.Notes) > 0:
		return report.Say("Nothing is required. There is more to read below.")
	case e == nil:
		return report.Say("Nothing.")
	case e.detailsIn == inBlocks:
		return d.applyAdvice()
	case e.detailsIn == inQuestions:
		return report.Say("Say whether this is a move, with one of the lines below.")
	case len(e.Advice) > 0 || e.Fix != nil:
		return d.adviceWithCommand(e)
	}
	return report.Say("Check that this is intended.")
}
