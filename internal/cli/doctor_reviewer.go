package cli

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/planward/planward/internal/pipeline"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/review/publish"
)

// checkReviewers checks the jobs that review in the App's place.
func (c *checkup) checkReviewers() {
	reviewers := slices.DeleteFunc(c.Workflows.Jobs(), func(j *pipeline.Job) bool { return !j.Reviews })
	if len(reviewers) == 0 {
		return
	}
	problemsBefore := c.counts[problem]
	on := func(event string) (triggers []pipeline.Trigger) {
		for _, job := range reviewers {
			if t, ok := job.Workflow.On(event); ok {
				triggers = append(triggers, t)
			}
		}
		return triggers
	}
	first := report.Place{File: reviewers[0].Workflow.File}
	for _, w := range c.Planners() {
		if !slices.ContainsFunc(on("workflow_run"), func(t pipeline.Trigger) bool { return t.Follows(w) }) {
			c.problem(first, "The review does not start when %s ends, so its status would stay pending. Add that "+
				"name to `on.workflow_run.workflows`.", cmp.Or(w.Name, w.File))
		}
	}
	// Another CI that hands over its plans reports on every pull request itself.
	if len(on("pull_request_target")) == 0 && (len(c.Jobs) > 0 || len(c.States) == 0) {
		c.problem(first, "The review does not start on `pull_request_target`, so a pull request that needs no plan "+
			"would get no status. Add it to `on`.")
	}
	if len(on("issue_comment")) == 0 {
		c.warn(first, "The review does not start on `issue_comment`, so a `/planward` command waits for the next "+
			"push. Add it to `on`.")
	}
	for _, job := range reviewers {
		c.checkReviewer(job)
	}
	for _, w := range c.Workflows.Workflows {
		if text, _ := c.Repo.ReadFile(w.File); bytes.Contains(text, []byte(appMark)) { // it has been read before
			c.warn(report.Place{File: w.File},
				"This workflow was written for the App, and %s reviews too, so both would report and comment. "+
					"Uninstall the App from this repository and delete the comment that names it, or delete that "+
					"workflow.", first.File)
		}
	}
	if c.counts[problem] == problemsBefore {
		c.ok("%s reports the status %s. If the App is installed here as well, both report: keep one.", first.File,
			publish.CheckName)
	}
}

func (c *checkup) checkReviewer(job *pipeline.Job) {
	needed := [][2]string{{"contents", "read"}, {"pull-requests", "write"}, {"statuses", "write"}}
	if len(c.Jobs) > 0 {
		needed = append(needed, [2]string{"actions", "read"})
	}
	if len(c.settings.CIApps) > 0 {
		needed = append(needed, [2]string{"checks", "read"})
	}
	var lacking []string
	for _, need := range needed {
		scope, access := need[0], need[1]
		if have := cmp.Or(job.Permissions[scope], job.Permissions[""]); have != access && have != access+"-all" &&
			have != "write" && have != "write-all" {
			lacking = append(lacking, scope+": "+access)
		}
	}
	if len(lacking) > 0 {
		c.problem(job.Place, "The review's token lacks %s. Add each to `permissions`.", report.List(lacking, 5))
	}
	if job.Name == publish.CheckName {
		c.problem(job.Place,
			"This job's own check is named %s too, and would pass whatever the verdict. Rename the job.",
			publish.CheckName)
	}
	if job.HasConcurrency {
		c.warn(job.Place, "`concurrency` cancels waiting reviews, which settle their order by themselves. Remove it.")
	}
	if _, privileged := job.Workflow.On("pull_request_target"); privileged && len(job.Commands) > 0 {
		c.problem(job.Commands[0].Place,
			"The review's token can write, so its job must run no Terraform. Plan in another workflow.")
	}
}
