package rules

import (
	"slices"

	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/config"
)

var importStale = &Rule{
	ID:       "import-stale",
	Severity: report.Low,
	Summary:  "An import block is spent",
	Doc: Doc{
		Why: "Once its target is in the state, an `import` block is ignored, whatever its id. It does harm later: " +
			"it fails the plan when the resource is deleted, and imports the old id into any new workspace. The " +
			"rule fires only when the block is spent in every plan of its root.",
		Example: `import {
  to = aws_s3_bucket.logs # in the state since last spring
  id = "acme-logs"
}`,
		Remedy: "Delete the block, once every state that shares this code has applied it.",
	},
	Standing: true,
	Run: func(p *Pass) {
		byRoot := p.statesByRoot()
		for _, first := range p.States {
			states := byRoot[first.Root]
			if first != states[0] {
				continue
			}
			for site := range importSites(first.Head) {
				pending := func(s *State) bool { return !site.isApplied(p, s) }
				if !site.in.IsRoot() || slices.ContainsFunc(states, pending) {
					continue
				}
				p.Report(report.Finding{
					StateID: report.StateID{Root: first.Root}, Address: site.target.String(),
					Place: config.Place(site.DefRange),
					Cause: site.File.Path,
					Message: report.Say("%s is already in the state, so its `import` block is ignored, whatever id "+
						"it gives.", site.target),
					Advice: report.Say("Delete the block, unless a state that is not planned here still needs it."),
					Fix:    fixOf(report.Say("Delete the spent block"), deleteText(p.Head, site.Range)),
				})
			}
		}
	},
}
