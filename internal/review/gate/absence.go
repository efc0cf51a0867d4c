package gate

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"time"

	"github.com/planward/planward/internal/analysis/rules"
	"github.com/planward/planward/internal/layout"
	"github.com/planward/planward/internal/report"
)

// rerunLimit is how long after its start GitHub lets a run be repeated.
const rerunLimit = 30 * 24 * time.Hour

// dependabot's runs get none of the repository's secrets, like a fork's.
const dependabot = "dependabot[bot]"

// whyMissing says what CI did instead of uploading a state's plan, given the jobs that should have.
func (a *tallyBuilder) whyMissing(state report.StateID, jobs []*planJob) rules.MissingPlan {
	m := rules.MissingPlan{StateID: state, Why: rules.NotUploaded, Detail: a.artifactNames()}
	job := &planJob{run: &Run{}}
	if len(jobs) > 0 {
		job = slices.MinFunc(jobs, func(a, b *planJob) int { return cmp.Compare(a.Outcome, b.Outcome) })
		m.Job, m.Link, m.TooOld = job.Name, job.URL, a.tooOld(job.run)
	} else if len(a.runs) > 0 {
		m.Link = a.runs[0].URL
	}
	unplanned := len(a.Workflows.planners)+len(a.Settings.CIApps)+len(a.Uploads) == 0
	mayPlan := layout.SpeaksOfPlans(job.Name) || slices.ContainsFunc(a.runs, a.Workflows.isOfUnknownWorkflow)
	switch {
	case job.Outcome == Running && a.endsUnnoticed(job.run):
		m.Why, m.Detail = rules.NotFollowed, report.Say("%s", job.run.Name)
	case job.Outcome == Running:
		m.Why, m.Detail = rules.Overdue, report.Say("within %s", a.Settings.Deadline())
	case job.Outcome == Unapproved:
		m.Why = rules.Unapproved
	case a.Direct && job.Outcome == 0:
		m.Why = rules.NotDelivered
	case unplanned && (job.Outcome == 0 || job.Outcome == Succeeded || !mayPlan):
		m.Why = rules.NoWorkflow
	case len(a.runs) == 0 && a.Conflicts:
		m.Why = rules.Conflicting
	case a.Fork && job.Outcome != Cancelled:
		m.Why = rules.NoCredentials
	case len(a.runs) == 0:
		m.Why = rules.NotStarted
	case (a.Author == dependabot || job.run.Actor == dependabot) && job.Outcome != Cancelled:
		m.Why = rules.Dependabot
	case job.Outcome == Failed:
		m.Why = rules.JobFailed
	case job.Outcome == Cancelled:
		m.Why = rules.JobCancelled
	case job.Outcome == Skipped:
		m.Why = rules.JobSkipped
	}
	return m
}

func (a *tallyBuilder) tooOld(run *Run) bool {
	return !run.Created.IsZero() && a.Now.Sub(run.Created) > rerunLimit
}

func (a *tallyBuilder) artifactNames() report.Text {
	var t report.Text
	for i, pattern := range a.Settings.ArtifactPatterns() {
		if i > 0 {
			t = append(t, report.Say(" or ")...)
		}
		t = append(t, report.Say("%s", pattern)...)
	}
	return t
}

// digest changes whenever one of the files does.
func (a *tallyBuilder) digest(files []string) string {
	h := sha256.New()
	for _, file := range files {
		fmt.Fprintf(h, "%q %q\n", file, a.Version(file))
	}
	return hex.EncodeToString(h.Sum(nil))
}
