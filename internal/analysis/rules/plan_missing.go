package rules

import (
	"cmp"
	"encoding/json"
	"strings"

	"github.com/planward/planward/internal/report"
)

// PlanMissing is the id of the rule that the gate itself feeds.
const PlanMissing = "plan-missing"

var planMissing = &Rule{
	ID:       PlanMissing,
	Severity: report.High,
	Summary:  "A state that the pull request changes has no usable plan",
	Doc: Doc{
		Why: "Without a plan nobody knows what an apply will do, so the check does not pass. The finding says " +
			"whether the job failed, was skipped or was cancelled, or whether its artifact expired, cannot be read, " +
			"fits several states or was made for another commit. It is raised only on a pull request, and gives way " +
			"to a finding that explains why planning failed.",
		Language: "yaml",
		Example:  "- run: terraform plan -out=tfplan\n# no step uploads the plan",
		Remedy: "Mend the job and run it again: no push is needed. If CI is not meant to plan the root, list it " +
			"under `ignore` in the settings. To merge without the plan, accept the finding; that holds until the " +
			"root's files change again.",
	},
	Run: func(p *Pass) {
		for _, m := range p.PullRequest.Missing {
			f := report.Finding{StateID: m.StateID, Link: m.Link, Cause: string(m.Why) + " " + m.Source,
				Binding: digest(m.Inputs)}
			var why report.Text
			why, f.Advice = explainAbsence(m)
			f.Message = report.Say("There is no plan for %s: %s", m.StateID, why)
			if m.Root == "" && m.Source == "" {
				f.Subject, f.Message = m.Job, report.Say("A plan is missing: %s", why)
			} else if m.Root == "" {
				f.Subject, f.Message = m.Source, report.Say("An upload was not reviewed: %s", why)
			}
			if m.Why == NoWorkflow || m.Why == Ambiguous {
				f.Snippets = []report.Snippet{packStep(m.StateID)}
			}
			p.Report(f)
		}
	},
}

func explainAbsence(m MissingPlan) (why, advice report.Text) {
	job := report.Say("its CI job")
	if m.Job != "" {
		job = report.Say("the CI job %s", m.Job)
	}
	again := report.Say("Run the job again. Its plan is reviewed when it arrives, with no push.")
	mend := report.Say("Read the job's log, mend the cause, and run it again.")
	if m.TooOld {
		again = report.Say("GitHub re-runs jobs for 30 days only, and this run is older. Push a commit, even an " +
			"empty one, to plan again.")
		mend = again
	}
	switch m.Why {
	case NoWorkflow:
		return report.Say("no workflow uploads plans."),
			report.Say("Add this step after `terraform plan -out=tfplan`, or run `planward init` to write the " +
				"workflow.")
	case NotStarted:
		return report.Say("no CI run that uploads plans has started for this commit."),
			report.Say("Check the workflow's triggers and its branch and path filters; `planward doctor` does that " +
				"for you.")
	case Conflicting:
		return report.Say("the branch has conflicts, so GitHub started no workflow."),
			report.Say("Resolve the conflicts and push.")
	case Unapproved:
		return report.Say("%s waits for a maintainer's approval.", job),
			report.Say("A maintainer can read the change and approve the run, or accept the plan's absence.")
	case NoCredentials:
		return report.Say("%s gave none, and a fork's jobs get no credentials.", job),
			report.Say("A maintainer who has read the change can push this same commit to a branch of this " +
				"repository and run the plan workflow there, then comment `/planward review`; or accept the plan's " +
				"absence.")
	case Dependabot:
		return report.Say("%s gave none, and Dependabot's runs get none of the repository's secrets.", job),
			report.Say("A maintainer can add the credentials as Dependabot secrets and run the job again, " +
				"push a commit to the branch so that the run is their own, or accept the plan's absence.")
	case NotDelivered:
		return report.Say("CI has not handed it to `planward ci`."),
			report.Say("Plan this state, and pass the plan to `planward ci`. If CI is not meant to, list the root " +
				"under `ignore` in the settings.")
	case JobFailed:
		return report.Say("%s failed.", job), mend
	case JobSkipped:
		return report.Say("%s was skipped.", job),
			report.Say("Make the job run for this change. If CI is not meant to plan this root, list it under " +
				"`ignore` in the settings.")
	case JobCancelled:
		return report.Say("%s was cancelled.", job), again
	case Overdue:
		return report.Say("%s has not finished %s.", job, m.Detail),
			report.Say("The plan is still reviewed if it arrives. If plans take this long, raise `plan_deadline` in " +
				"the settings.")
	case NotFollowed:
		return report.Say("%s is still running, and planward will not hear when it ends.", job),
			report.Say("List %s under `workflow_run` in the review workflow. For now, comment `/planward review` "+
				"once it has ended.", m.Detail)
	case Expired:
		if !m.TooOld {
			again = report.Say("Run the job again. GitHub allows that for 30 days; after them, push a commit, even " +
				"an empty one.")
		}
		return report.Say("%s has expired or was deleted.", m.Source), again
	case Unreadable:
		return report.Say("%s is unreadable. %s", m.Source, m.Detail),
			report.Say("Correct the step that uploads it, and run the job again.")
	case Ambiguous:
		return report.Say("the plan in %s %s, so it counts for no state.", m.Source, m.Detail),
			report.Say("Name its state: upload it with this step or `planward pack --root`, or put the root's folder " +
				"and the workspace in the artifact's name.")
	case OtherCommit:
		return report.Say("the plan in %s was made for another commit, %s.", m.Source, m.Detail),
			report.Say("Make the job check out the pull request's head or its merge commit, and run it again.")
	}
	return report.Say("CI has ended, and %s uploaded none.", job),
		report.Say("Make CI plan this state and upload the result in an artifact named %s. If it is not meant to, "+
			"list the root under `ignore` in the settings.", m.Detail)
}

// packStep is the workflow step that packs and uploads a state's plan.
func packStep(state report.StateID) report.Snippet {
	code := "- uses: YOUR-ORG/planward@main\n  with:\n    plan: tfplan\n    root: " +
		workflowScalar(cmp.Or(state.Root, ".")) + "\n"
	if state.Workspace != "" {
		code += "    workspace: " + workflowScalar(state.Workspace) + "\n"
	}
	return report.Snippet{Language: "yaml", Code: code}
}

// workflowScalar spells s so that neither YAML nor Actions reads anything into it.
func workflowScalar(s string) string {
	quoted, _ := json.Marshal(strings.ReplaceAll(s, "${{", "${{ '${{' }}")) // a string always encodes
	return string(quoted)
}
