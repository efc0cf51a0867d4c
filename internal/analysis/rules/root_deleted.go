package rules

import (
	"strings"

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
			"it at another state. Neither is a deleted module or example, nor a root whose objects are all " +
			"imported elsewhere. Roots that go or move together are one finding.",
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

const emptyItFirst = "Keep the folder with its backend and providers, and apply the removal of its resources first. " +
	"If that is done already, there is nothing to do."

// deletedRootsFinding stands for the finding of each root, so that those may also be accepted one by one.
func deletedRootsFinding(c *fate.Cause) report.Finding {
	f := report.Finding{Place: c.Relocation.Place}
	var roots []string
	for _, one := range c.Roots {
		binding := ofThisChange(deletedRootFinding(one)).Binding
		f.Parts = append(f.Parts, report.Part{StateID: one.State.StateID, Address: one.State.Root, Binding: binding})
		roots = append(roots, one.State.Root)
	}
	const stranded = "What their states manage lives on, and no plan covers it any more."
	count, all := report.Count(len(roots), "root"), report.List(roots, len(roots))
	if c.Relocation.Folder == "" {
		f.Message = report.Say("%s are deleted: %s. That destroys nothing. "+stranded, count, all)
		f.Advice = report.Say(emptyItFirst)
		return f
	}
	f.Subject = strings.Join(roots, " ")
	f.Message = report.Say("%s move from %s to %s, which points each at another state: %s. "+stranded,
		count, c.State.Root, c.Relocation.Folder, report.List(roots, maxNamed))
	f.Advice = report.Say("Keep the keys of their states as they were, or migrate each state before the merge.")
	return f
}

func deletedRootFinding(c *fate.Cause) report.Finding {
	if len(c.Roots) > 0 {
		return deletedRootsFinding(c)
	}
	root, moved := c.State.Root, c.Relocation
	contents := report.List(fate.Contents(c.State.Base), maxNamed)
	if moved.Folder == "" {
		return report.Finding{
			Cause: "deleted",
			Message: report.Say("The root %s is deleted. That destroys nothing: what it manages (%s) lives on, "+
				"and no plan covers it any more.", root, contents),
			Advice: report.Say(emptyItFirst),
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
