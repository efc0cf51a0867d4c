package rules

import (
	"github.com/planward/planward/internal/analysis/versions"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/version"
)

// reportPublishedImports reports the import blocks of modules that have no root
// here, unless a module demands a release that takes such blocks.
func reportPublishedImports(p *Pass) {
	seen := map[*config.Import]bool{}
	for _, module := range p.Versions.Head.Published {
		floor, _ := versions.Lowest(module.Core())
		if config.IsSample(module.Dir) || p.Head.RootSign(module.Dir) != config.NotApplied ||
			!floor.LessThan(importsInModulesSince) {
			continue
		}
		for site := range importSites(module.Tree) {
			if seen[site.Import] {
				continue
			}
			seen[site.Import] = true
			f := site.misplacedFinding(report.StateID{Root: module.Dir})
			f.Message = report.Say("%s That is what each caller of this module will meet.", f.Message)
			f.Advice = report.Say("Delete the block, and document it for callers to put in their root modules.")
			if site.in.IsRoot() && !isCalled(p.Head, module.Dir) {
				f.Severity = report.Medium // it may yet be a root that is given its backend and providers at run time
			}
			p.Report(f)
		}
	}
}

// importsInModulesSince is the first Terraform release that acts on an import
// block in a child module.
var importsInModulesSince = version.Number{Major: 1, Minor: 16}

// isCalled reports whether the repository shows a call of the module in dir, as
// an example's.
func isCalled(repo *config.Repo, dir string) bool {
	for _, caller := range repo.Dirs() {
		for _, n := range repo.Tree(caller, "").Nodes() {
			if n.Call != nil && n.Module != nil && n.Module.Dir == dir {
				return true
			}
		}
	}
	return false
}
