package rules

import (
	"slices"

	"github.com/planward/planward/internal/analysis/versions"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/plan"
	"github.com/planward/planward/internal/terraform/version"
)

var coreMinimumTooLow = &Rule{
	ID:       "core-minimum-too-low",
	Severity: report.Medium,
	Summary:  "A language feature is newer than the declared minimum version",
	Doc: Doc{
		Why: "A release that the constraint admits will fail on the newer syntax with a puzzling error, or ignore " +
			"it, instead of saying that it is too old. Terraform and OpenTofu gained features at different releases, " +
			"and each is judged by its own.\n\n" +
			"A module that declares no minimum is held to that of each root that calls it. The finding is low where " +
			"none is declared at all.",
		Example: `terraform {
  required_version = ">= 1.5.0"
}

removed { # needs 1.7
  from = aws_instance.old
}`,
		Remedy: "Raise the lower bound of `required_version` to the release that the finding names.",
	},
	Standing: true,
	Run: onHeadVersions(func(p *Pass, side *versions.Side) (found []report.Finding) {
		uses := map[*config.Module][]version.Use{}
		for _, r := range slices.Concat(side.Roots, side.Published) {
			for n := range r.Modules {
				if _, done := uses[n.Module]; !done {
					uses[n.Module] = version.Uses(n.Module)
				}
				// A module is judged by its newest feature. That is old news if the
				// base had any feature of the same release, newest or not.
				groups := [][]version.Use{uses[n.Module]}
				if side == p.Versions.Base {
					groups = slices.AppendSeq(groups, slices.Chunk(uses[n.Module], 1))
				}
				for _, group := range groups {
					if f, ok := minimumFinding(side, r, n, group); ok {
						found = append(found, f)
					}
				}
			}
		}
		return found
	}),
}

// newestUse returns the use that needs the latest release of the tool that can run them all.
func newestUse(r *versions.Root, uses []version.Use) (newest version.Use, tool plan.Tool, needed version.Number) {
	tool = r.Tool
	constant := slices.ContainsFunc(uses, func(u version.Use) bool { return u.Key == "variable.const" })
	for _, u := range uses {
		// Terraform takes a variable in a module's source only if it is declared const.
		if _, has := u.Since(plan.Terraform); !r.ToolKnown && (!has || u.Key == "source-expression" && !constant) {
			tool = plan.OpenTofu
		}
	}
	for _, u := range uses {
		if since, has := u.Since(tool); has && needed.LessThan(since) {
			newest, needed = u, since
		}
	}
	return newest, tool, needed
}

func minimumFinding(side *versions.Side, r *versions.Root, n *config.Node, uses []version.Use) (report.Finding, bool) {
	use, tool, needed := newestUse(r, uses)
	if use.Feature == nil || n.Module.Partial || tool == plan.OpenTofu && !version.FirstOpenTofu.LessThan(needed) {
		return report.Finding{}, false
	}
	// A called module answers for its own promise. Otherwise what counts is
	// the oldest release that gets through init.
	own, binding := versions.OwnCore(n), r.Core()
	if n.Parent != nil && len(own) > 0 {
		binding = own
	}
	lowest, ok := versions.Lowest(binding)
	if !ok || !lowest.LessThan(needed) || slices.ContainsFunc(binding, func(d versions.Requirement) bool {
		return d.Err != nil || d.Prerelease()
	}) {
		return report.Finding{}, false
	}
	floor := ">= " + needed.String()
	needs := report.Say("%s, in %s on line %d, needs %s %s", use.Name, use.File, use.Line, report.Prose(tool),
		version.Short(needed))
	f := report.Finding{StateID: ownerID(r, n.Module.Dir), Subject: needed.String(), Cause: use.Key}
	if len(own) == 0 && r.Tree.Root.Module != nil {
		own = versions.OwnCore(r.Tree.Root)
		f.StateID = ownerOrRoot(r)
	}
	i := slices.IndexFunc(own, func(d versions.Requirement) bool { return d.HasMinimum() })
	if i < 0 && r.Tree.Unit != nil && r.Tree.Unit.Generates {
		return report.Finding{}, false // a generated file may declare it
	}
	if i < 0 {
		f.StateID, f.Severity, f.Place = ownerID(r, n.Module.Dir), report.Low, use.Place
		f.Message = report.Say("No minimum version is declared, but %s.", needs)
		f.Advice = report.Say("Add %s to a `terraform` block.", `required_version = "`+floor+`"`)
		return f, true
	}
	f.Place = own[i].Place
	f.Message = report.Say("%s admits releases from %s, but %s.", own[i].Text, lowest, needs)
	f.Advice = report.Say("Raise the minimum to %s.", needed)
	f.Fix = constraintFix(side.Repo, own[i], own[i].Raised(needed))
	return f, true
}
