package gate

import (
	"time"

	"github.com/planward/planward/internal/analysis/rules"
	"github.com/planward/planward/internal/analysis/state"
	"github.com/planward/planward/internal/artifact"
	"github.com/planward/planward/internal/report"
)

// An Outcome is how a run or a job stands.
type Outcome int

// The outcomes, from the one that best explains a missing plan to the least.
const (
	Running Outcome = iota + 1
	Unapproved
	Failed
	Cancelled
	Skipped
	Succeeded
)

// A Job is the latest attempt of one job.
type Job struct {
	Name           string
	Outcome        Outcome
	Started, Ended time.Time
	URL            string
}

// A Run is the latest attempt of a workflow run, or what another CI has done.
type Run struct {
	Job                // the run as a whole
	File     string    // its workflow; empty if unknown
	Actor    string    // who started it
	Created  time.Time // of its first attempt
	Repeated bool      // this is not its first attempt
	Jobs     []Job     // empty unless they were needed

	External bool // it is another CI's
	Direct   bool // that CI hands its plans to "planward ci", and saves none
}

// An Upload is one plan that CI saved, or something in a plan's place that
// cannot be used.
type Upload struct {
	// Entry's Plan is nil unless it could be read. Its Name is always set.
	artifact.Entry
	Artifact string // the name of the artifact that holds it
	Run      *Run
	Created  time.Time
	// Declared is the state that pack or the action named. Either part may be empty.
	Declared report.StateID
	// Found is the state that it was found to be for, by this review or an
	// earlier one. It is zero until then, and for an upload that fits none.
	Found report.StateID

	// Made says how surely it is of this commit.
	Made state.Provenance

	// Fault is zero for a usable plan.
	Fault  rules.Absence
	Detail report.Text
	// Binary marks a plan in Terraform's own format. Workflows keep one for
	// the apply job, so it is a fault only where a plan is wanting.
	Binary bool
}

// CI is all that CI has done for one commit.
type CI struct {
	Runs    []*Run
	Uploads []*Upload
}

// A Trigger is what asks for the review, and so for CI.
type Trigger struct {
	MergeGroup bool
	BaseBranch string
	HeadBranch string
	Author     string // of the pull request
	Fork       bool
	Conflicts  bool
}

// Delivery says how plans and news of them reach planward. The zero Delivery
// is the App's: plans come as artifacts, and a timer ends each wait.
type Delivery struct {
	// NoTimer is set if only an event or a call starts a review. A wait that
	// neither would end must then be short enough to sit out.
	NoTimer bool
	// Direct is set if another CI hands its plans over by calling planward.
	// Last is set once it has said that no more will come.
	Direct, Last bool
}
