package rules

import (
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"

	"github.com/planward/planward/internal/analysis/versions"
	"github.com/planward/planward/internal/pipeline"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/addr"
)

// flagFinding objects to a switch. Its fix takes the flag off the command's
// own line, and elsewhere turns it round, since the line may hold nothing else.
func flagFinding(
	side *versions.Side, c *pipeline.Command, flag pipeline.Flag, message, advice report.Text,
) report.Finding {
	f := report.Finding{Place: flag.Place, Subject: flag.Name, Cause: flag.Name, Message: message, Advice: advice}
	if flag.Place == c.Place {
		f.Fix = respellFix(side.Repo, flag.Place, " "+flag.Written, "", report.Say("Remove %s", flag.Written))
	} else {
		on, _ := strconv.ParseBool(flag.Value)
		opposite := fmt.Sprintf("-%s=%t", flag.Name, !on)
		f.Fix = respellFix(side.Repo, flag.Place, flag.Written, opposite, report.Say("Write %s", opposite))
	}
	return f
}

var initUpgradeInCI = &Rule{
	ID:       "init-upgrade-in-ci",
	Severity: report.Medium,
	Summary:  "A workflow runs init -upgrade",
	Doc: Doc{
		Why: "`-upgrade` sets the lock file aside and takes the newest providers that the constraints allow, so the " +
			"job runs versions that nobody reviewed. In a job that applies, the finding is high: the new provider " +
			"writes the state, or the saved plan is refused.\n\n" +
			"A job that upgrades only in order to commit the new lock file is no finding.",
		Example:  "- run: terraform init -upgrade\n- run: terraform apply tfplan",
		Language: "yaml",
		Remedy:   "Run `terraform init -lockfile=readonly` in the pipeline, and upgrade by committing a new lock file.",
	},
	Standing: true,
	Run: onHeadVersions(func(_ *Pass, side *versions.Side) (found []report.Finding) {
		for _, c := range workflowCommands(side, "init") {
			flag, upgrades := c.Switch("upgrade", true)
			if !upgrades || c.Job.Commits && !c.Job.Applies() {
				continue
			}
			f := flagFinding(side, c, flag,
				report.Say("The job %s runs `init -upgrade`, which sets the lock file aside and takes providers that "+
					"nobody reviewed.", c.Job.ID),
				report.Say("Remove the flag, and upgrade by committing a new lock file."))
			if c.Job.Applies() {
				f.Severity, f.Cause = report.High, "apply"
				f.Message = report.Say("The job %s applies after `init -upgrade`, so a provider that nobody reviewed "+
					"writes the state, or the saved plan is refused.", c.Job.ID)
			}
			found = append(found, f)
		}
		// Where one line serves several jobs, the worst speaks for it.
		slices.SortStableFunc(found, func(a, b report.Finding) int { return int(b.Severity - a.Severity) })
		return found
	}),
}

var refreshDisabled = &Rule{
	ID:       "refresh-disabled",
	Severity: report.Medium,
	Summary:  "A workflow plans with -refresh=false",
	Doc: Doc{
		Why: "The plan then compares the configuration with the state alone, and misses whatever was changed or " +
			"deleted outside Terraform. Nothing in the plan records the flag, so a reviewer cannot tell.",
		Example:  "- run: terraform plan -refresh=false -out=tfplan",
		Language: "yaml",
		Remedy:   "Remove the flag. If refreshing is too slow, split the root.",
	},
	Standing: true,
	Run: onHeadVersions(func(_ *Pass, side *versions.Side) (found []report.Finding) {
		for _, c := range workflowCommands(side, "plan", "apply") {
			// An apply of a saved plan makes no plan of its own.
			if flag, off := c.Switch("refresh", false); off && (c.Verb == "plan" || c.PlanFile() == "") {
				found = append(found, flagFinding(side, c, flag,
					report.Say("The job %s plans with `-refresh=false`, so the plan misses whatever was changed or "+
						"deleted outside it, and does not say so.", c.Job.ID),
					report.Say("Let the plan refresh.")))
			}
		}
		return found
	}),
}

var applyUnreviewed = &Rule{
	ID:       "apply-unreviewed",
	Severity: report.Medium,
	Summary:  "A workflow saves a plan for review, then applies without it",
	Doc: Doc{
		Why: "An `apply` with no plan file plans again and carries out whatever it finds. If the state, the " +
			"infrastructure or a module has changed in between, that is not what was reviewed. A plan in one " +
			"workflow and an apply in another is a choice of process, and no finding.",
		Example:  "- run: terraform plan -out=tfplan\n- run: terraform apply -auto-approve",
		Language: "yaml",
		Remedy: "Pass the saved file to the apply, as in `terraform apply tfplan`. Between jobs, carry it as an " +
			"artifact.",
	},
	Standing: true,
	Run: onHeadVersions(func(p *Pass, side *versions.Side) (found []report.Finding) {
		for _, apply := range workflowCommands(side, "apply") {
			_, destroys := apply.Switch("destroy", true)
			_, refreshes := apply.Switch("refresh-only", true)
			if apply.Open || destroys || refreshes || p.Context().Err() != nil {
				continue
			}
			for _, saved := range side.Workflows.Bypassed(apply) {
				file := pipeline.Pattern(saved.PlanFile())
				f := report.Finding{
					Place: apply.Place, Cause: "apply",
					Message: report.Say("The job %s saves the plan %s, but %s applies without it, so it plans again "+
						"and carries out what nobody reviewed.", saved.Job.ID, file, apply.Job.ID),
					Advice: report.Say("Carry the file to this job as an artifact, and run %s.",
						apply.Program+" apply "+path.Base(file)),
				}
				if saved.Job == apply.Job {
					f.Advice = report.Say("Run %s.", apply.Program+" apply "+file)
					if line := sourceLine(side.Repo, apply.Place); len(apply.Flags) == 1 &&
						pipeline.Known(saved.PlanFile()) && strings.HasSuffix(line, " apply -auto-approve") {
						f.Fix = respellFix(side.Repo, apply.Place, "-auto-approve", report.ShellWord(file),
							report.Say("Apply the saved plan"))
					}
				}
				found = append(found, f)
			}
		}
		return found
	}),
}

var stateSurgeryInCI = &Rule{
	ID:       "state-surgery-in-ci",
	Severity: report.Medium,
	Summary:  "A workflow runs state mv, state rm or import",
	Doc: Doc{
		Why: "These commands change the state at once, with no plan to review, and fail when the workflow runs " +
			"again. Other states of the same root do not get the change. A command whose addresses are typed in when " +
			"the workflow is started is a tool for operators, and no finding.",
		Example:  "- run: terraform state mv aws_s3_bucket.logs aws_s3_bucket.audit",
		Language: "yaml",
		Remedy: "Delete the step and commit the `moved`, `removed` or `import` block that the finding gives. It " +
			"shows in the plan, and is harmless once applied.",
	},
	Standing: true,
	Run: onHeadVersions(func(_ *Pass, side *versions.Side) (found []report.Finding) {
		for _, c := range workflowCommands(side, "state mv", "state rm", "import") {
			_, dry := c.Switch("dry-run", true)
			if _, manual := c.Job.Workflow.On("workflow_dispatch"); dry || len(c.Operands) == 0 ||
				manual && len(c.Job.Workflow.Triggers) == 1 && !pipeline.Known(c.Operands[0]) {
				continue
			}
			kind, code := equalBlocks(c)
			f := report.Finding{
				Place: c.Place, Subject: c.Verb + " " + pipeline.Pattern(c.Operands[0]),
				Message: report.Say("The job %s runs %s, which changes the state with no plan to review, and fails "+
					"when it runs again.", c.Job.ID, c.Verb+" "+pipeline.Pattern(c.Operands[0])),
				Advice: report.Say("Delete the step, and say the same with %s in the configuration.", kind),
			}
			if code != "" {
				f.Snippets = []report.Snippet{{Language: "hcl", Code: code}}
			}
			found = append(found, f)
		}
		return found
	}),
}

// equalBlocks names the blocks that do what c does, and writes them if its addresses are known.
func equalBlocks(c *pipeline.Command) (kind report.Text, code string) {
	addresses := c.Operands
	if c.Verb == "import" {
		addresses = addresses[:1]
	}
	var at []addr.Endpoint
	for _, text := range addresses {
		if e, err := addr.ParseEndpoint(text); err == nil && pipeline.Known(text) {
			at = append(at, e)
		}
	}
	known := len(at) == len(addresses)
	const removed = "removed {\n  from = %s\n\n  lifecycle {\n    destroy = false\n  }\n}\n"
	switch {
	case c.Verb == "import":
		if known && len(c.Operands) == 2 {
			// For the random provider, the id is the secret itself.
			id := c.Operands[1]
			if !pipeline.Known(id) || strings.HasPrefix(at[0].Instance.Type, "random_") {
				id = "..."
			}
			code = fmt.Sprintf("import {\n  to = %s\n  id = %s\n}\n", at[0],
				hclwrite.TokensForValue(cty.StringVal(id)).Bytes())
		}
		return report.Say("an `import` block"), code
	case c.Verb == "state mv" && len(c.Values("state-out")) > 0:
		return report.Say("a `removed` block here and an `import` block in the other root"), ""
	case c.Verb == "state mv":
		if known && len(at) == 2 {
			code = fmt.Sprintf("moved {\n  from = %s\n  to   = %s\n}\n", at[0], at[1])
		}
		return report.Say("a `moved` block"), code
	}
	var blocks []string
	for i, e := range at {
		switch {
		case e.Instance.Mode != addr.Managed || !e.IsModule() && e.Instance.Module != e.Instance.Module.Block():
		case e.IsModule() && e.Instance.Module == e.Instance.Module.Block(), !e.IsModule() && e.Key() == addr.Key{}:
			blocks = append(blocks, fmt.Sprintf(removed, e))
		case !e.IsModule(): // a removed block takes no key, so the instance first gets an address of its own
			spare := e
			spare.Instance.Key, spare.Instance.Name = addr.Key{}, fmt.Sprintf("%s_removed_%d", e.Instance.Name, i+1)
			blocks = append(blocks, fmt.Sprintf("moved {\n  from = %s\n  to   = %s\n}\n\n"+removed, e, spare, spare))
		}
	}
	return report.Say("a `removed` block"), strings.Join(blocks, "\n")
}
