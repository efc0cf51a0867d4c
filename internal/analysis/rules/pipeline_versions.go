package rules

import (
	"slices"
	"strings"

	"github.com/planward/planward/internal/analysis/versions"
	"github.com/planward/planward/internal/pipeline"
	"github.com/planward/planward/internal/report"
)

var cliUnpinned = &Rule{
	ID:       "cli-unpinned",
	Severity: report.Medium,
	Summary:  "A workflow does not fix the release of Terraform that it installs",
	Doc: Doc{
		Why: "With `latest`, a range or no version, a new release enters the pipeline with no commit and no review, " +
			"and may arrive between a plan and its apply. `required_version` only checks a release; it installs " +
			"none.\n\n" +
			"A version that comes from a secret, a repository variable or another repository's workflow cannot be " +
			"seen and is no finding. Neither is a matrix that only tests against several releases.",
		Example:  "- uses: hashicorp/setup-terraform@v3 # installs the newest release",
		Language: "yaml",
		Remedy:   "Give one exact version, such as `terraform_version: 1.15.5`, and keep it in one place.",
	},
	Standing: true,
	Run: onHeadVersions(func(_ *Pass, side *versions.Side) (found []report.Finding) {
		for _, job := range side.Workflows.Jobs() {
			for _, i := range job.Installs {
				if !i.Floats() || testsReleases(job, i) ||
					i.Via == "" && !slices.ContainsFunc(job.Commands, plansOrApplies) {
					continue
				}
				tool := report.Prose(i.Tool)
				f := report.Finding{
					Place: i.Place, Subject: string(i.Tool), Cause: string(i.Tool) + " " + i.Text,
					Message: report.Say("The job %s installs %s %s, so a new release enters the pipeline with no "+
						"commit and no review.", job.ID, tool, i.Text),
					Advice: report.Say("Give one exact version."),
				}
				if i.Input != "" {
					f.Advice = report.Say("Set %s to one exact version.", i.Input)
				}
				if i.Via == "" {
					f.Message = report.Say("The job %s runs whichever %s the runner has, if any, so the release can "+
						"change with no commit.", job.ID, tool)
					f.Advice = report.Say("Add a step that installs one exact version.")
				}
				if release := releaseInUse(side, job); release != "" && i.Via != "" {
					f.Fix = pinInstallFix(side, i, release)
				}
				found = append(found, f)
			}
		}
		return found
	}),
}

func plansOrApplies(c *pipeline.Command) bool { return c.Verb == "plan" || c.Applies() }

// testsReleases reports whether a job takes the release from its matrix, to try them in turn.
func testsReleases(job *pipeline.Job, i *pipeline.Install) bool {
	for _, value := range job.Matrix {
		if value == i.Text {
			return !job.Applies() && !slices.ContainsFunc(job.Commands, func(c *pipeline.Command) bool {
				return c.PlanFile() != ""
			})
		}
	}
	return false
}

// releaseInUse is the one release that the job's roots are known to run, or empty.
func releaseInUse(side *versions.Side, job *pipeline.Job) string {
	var release string
	for _, c := range job.Commands {
		if r := side.Root(c.Dir); r != nil && c.Tool == r.Tool {
			n, ok := r.Release()
			if !ok || release != "" && release != n.String() {
				return ""
			}
			release = n.String()
		}
	}
	return release
}

func pinInstallFix(side *versions.Side, i *pipeline.Install, release string) *report.Fix {
	title := report.Say("Pin %s", release)
	if i.Place != i.Step || i.Input == "" {
		return respellFix(side.Repo, i.Place, i.Text, release, title)
	}
	line := sourceLine(side.Repo, i.Place)
	column := strings.Index(line, "uses:")
	if i.HasInputs || column < 0 || strings.Trim(line[:column], " -") != "" {
		return nil
	}
	indent := strings.Repeat(" ", column)
	return &report.Fix{
		Title: title, Edits: []report.Edit{{File: i.File, Line: i.Line + 1,
			Text: indent + "with:\n" + indent + "  " + i.Input + ": " + release + "\n"}},
	}
}

var cliVersionMismatch = &Rule{
	ID:       "cli-version-mismatch",
	Severity: report.High,
	Summary:  "A plan job and its apply job use different releases",
	Doc: Doc{
		Why: "A saved plan can be applied only by the exact release that made it, so the apply fails after the " +
			"merge. An apply that plans afresh does so with a release that nobody reviewed. Jobs are paired by " +
			"folder, workspace, plan file, artifact and `needs`, so environments may differ from each other during a " +
			"rollout.",
		Example: "plan:\n  steps:\n    - uses: hashicorp/setup-terraform@v3\n      with: {terraform_version: " +
			"1.15.5}\napply:\n  needs: plan\n  steps:\n    - uses: hashicorp/setup-terraform@v3\n      with: " +
			"{terraform_version: 1.14.9}",
		Language: "yaml",
		Remedy:   "Give both jobs the same version, best from one `env` value or version file.",
	},
	Standing: true,
	Run: onHeadVersions(func(p *Pass, side *versions.Side) (found []report.Finding) {
		exact := func(c *pipeline.Command) bool { return c.Install != nil && c.Install.Exact() }
		for _, apply := range workflowCommands(side, "apply") {
			if !exact(apply) || p.Context().Err() != nil {
				continue
			}
			plans := side.Workflows.Plans(apply)
			if len(plans) == 0 || slices.ContainsFunc(plans, func(c *pipeline.Command) bool {
				return !exact(c) || c.Install.Number == apply.Install.Number && c.Tool == apply.Tool
			}) {
				continue
			}
			planned, applied := plans[0].Install, apply.Install
			effect := report.Prose("so what is applied is planned by another release than what was reviewed")
			if apply.PlanFile() != "" {
				effect = "which refuses a plan that another release saved"
			}
			f := report.Finding{
				Place: applied.Place, Subject: planned.Number.String() + " " + applied.Number.String(),
				Message: report.Say("The job %s plans with %s %s, but %s applies with %s %s, %s.",
					plans[0].Job.ID, report.Prose(planned.Tool), planned.Number, apply.Job.ID,
					report.Prose(applied.Tool), applied.Number, effect),
				Advice: report.Say("Give both jobs the same release. The plan's is on line %d of %s.", planned.Line,
					planned.File),
			}
			if f.Cause = f.Subject; side.Root(apply.Dir) != nil {
				f.Root = apply.Dir
			}
			if planned.Tool == applied.Tool {
				f.Fix = respellFix(side.Repo, applied.Place, applied.Number.String(), planned.Number.String(),
					report.Say("Apply with %s", planned.Number))
			}
			found = append(found, f)
		}
		return found
	}),
}

// workflowCommands lists the commands of every job that have one of the verbs.
func workflowCommands(side *versions.Side, verbs ...string) []*pipeline.Command {
	var commands []*pipeline.Command
	for _, job := range side.Workflows.Jobs() {
		for _, c := range job.Commands {
			if slices.Contains(verbs, c.Verb) {
				commands = append(commands, c)
			}
		}
	}
	return commands
}
