package rules

import (
	"github.com/planward/planward/internal/analysis/fate"
	"github.com/planward/planward/internal/report"
)

var rootDeleted = &Rule{
	ID:       "root-deleted",
	Severity: report.High,
	Summary:  "A root's folder is deleted, so no plan covers its objects",
	Doc: Doc{
		Why: "Deleting a root's folder destroys nothing. Its objects go on running, its state stays behind, and no " +
			"code is left to change or remove them. A folder that only moves is no finding, unless the move points " +
			"it at another state; roots that move together are then one finding. Neither is a deleted module or " +
			"example, nor a root whose objects are all imported elsewhere.",
		Example:  "git rm -r environments/staging",
		Language: "sh",
		Remedy: "First delete the resources and keep the backend and providers, so that a plan shows the destroys, " +
			"or forget them with `removed` blocks. Apply that, and delete the folder afterwards.",
	},
	Run: func(p *Pass) {
		for c := range p.Causes(fate.RootDeleted) {
			p.Explain(c, ofThisChange(deletedRootFinding(c)))
		}
	},
}

func deletedRootFinding(c *fate.Cause) report.Finding {
	root, moved := c.State.Root, c.Relocation
	if len(c.Roots) > 1 {
		return report.Finding{
			Place: moved.Place,
			Message: report.Say("%s move from %s to %s, which points each at another state: %s. "+
				"What the old states manage lives on, and no plan covers it any more.",
				report.Count(len(c.Roots), "root"), root, moved.Folder, report.List(c.Roots, maxNamed)),
			Advice: report.Say("Keep the keys of their states as they were, or migrate each state before the merge."),
		}
	}
	contents := report.List(fate.Contents(c.State.Base), maxNamed)
	if moved.Folder == "" {
		return report.Finding{
			Cause: "deleted",
			Message: report.Say("The root %s is deleted. That destroys nothing: what it manages (%s) lives on, "+
				"and no plan covers it any more.", root, contents),
			Advice: report.Say("Keep the folder with its backend and providers, and apply the removal of its " +
				"resources first. If that is done already, there is nothing to do."),
		}
	}
	return report.Finding{
		Place: moved.Place,
		Message: report.Say("The root %s is deleted, and %s takes its place with another state. What the old state "+
			"manages (%s) lives on, and no plan covers it any more.", root, moved.Folder, contents),
		Advice: report.Say("If the folder only moves, keep its state's key, or migrate the state before the merge. " +
			"Otherwise apply the removal of the old root's resources first."),
	}
}
