package rules

import (
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/config"
)

// A PullRequest is what only the App knows of a change. It is zero in the
// CLI, where the rules that read it stay quiet.
type PullRequest struct {
	BaseBranch string
	// Tip is the base branch as it is now, or nil if the change is up to date.
	Tip *config.Repo
	// Missing lists the plans that should be there and will not come.
	Missing []MissingPlan
	// Artifacts names the Actions artifact that each plan came in.
	Artifacts map[report.StateID]string
}

// A MissingPlan is a state without a usable plan. With no root, it is an
// upload that could not be reviewed and that no expected state accounts for, or
// with no Source either, the plan of a job that could be for any root.
type MissingPlan struct {
	report.StateID
	Why    Absence
	Job    string      // the CI job or workflow concerned, if known
	Link   string      // its page
	Source string      // the upload concerned, if any
	Detail report.Text // what is wrong with that upload, or how long the wait was
	// TooOld is set if GitHub no longer lets the job be run again.
	TooOld bool
	// Inputs digests what the plan would be made from. An accepted absence
	// is bound to it, so that it does not cover the next edit.
	Inputs string
}

// An Absence is a reason for a missing plan.
type Absence string

// The reasons. Those in the second group concern an upload.
const (
	NoWorkflow    Absence = "no-workflow"   // nothing in the repository uploads plans
	NotStarted    Absence = "not-started"   // something does, and did not run
	Conflicting   Absence = "conflicts"     // so GitHub starts no workflow
	Unapproved    Absence = "unapproved"    // a fork's run waits for a maintainer
	NoCredentials Absence = "fork"          // a fork's job ended without a plan
	Dependabot    Absence = "dependabot"    // so did one of Dependabot's, which gets no secrets either
	NotDelivered  Absence = "not-delivered" // another CI hands plans over, and not this one
	JobFailed     Absence = "failed"        // also timed out, or could not start
	JobSkipped    Absence = "skipped"       // by a condition, or after another job
	JobCancelled  Absence = "cancelled"     // by a person, or by a newer run
	NotUploaded   Absence = "not-uploaded"  // CI succeeded all the same
	NotFollowed   Absence = "not-followed"  // CI still runs, and its end will start no review
	Overdue       Absence = "overdue"       // CI still runs at the deadline

	Expired     Absence = "expired"
	Unreadable  Absence = "unreadable"
	Ambiguous   Absence = "ambiguous"    // it could belong to several states, or to none
	OtherCommit Absence = "other-commit" // it was made for another commit
)

// NeedsMaintainer reports whether the author can do nothing about a.
func (a Absence) NeedsMaintainer() bool {
	return a == Unapproved || a == NoCredentials || a == Dependabot
}
