package rules

import (
	"path"
	"slices"
	"strings"

	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/backend"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/plan"
)

var rootDeleted = &Rule{
	ID:       "root-deleted",
	Severity: report.High,
	Summary:  "A root's folder is deleted, so no plan covers its objects",
	Doc: Doc{
		Why: "Deleting a root's folder destroys nothing. Its objects go on running, its state stays behind, and no code is left to change or remove them. " +
			"A folder that only moves is no finding, unless the move points it at another state. Neither is a deleted module or example, nor a root whose objects are all imported elsewhere.",
		Example:  "git rm -r environments/staging",
		Language: "sh",
		Remedy:   "First delete the resources and keep the backend and providers, so that a plan shows the destroys, or forget them with `removed` blocks. Apply that, and delete the folder afterwards.",
	},
	Run: func(p *Pass) {
		if p.Head == nil {
			return
		}
		planned := p.statesByRoot()
		for _, dir := range p.Base.Roots() {
			if p.Head.Tree(dir, "") != nil || len(planned[dir]) > 0 || p.Base.RootSign(dir) == config.NotApplied {
				continue
			}
			if f, ok := deletedRootFinding(p, p.Base.Tree(dir, ""), planned); ok {
				p.Report(f)
			}
		}
	},
}

func deletedRootFinding(p *Pass, old *config.Tree, planned map[string][]*State) (report.Finding, bool) {
	contents := contentsOf(old)
	if len(contents) == 0 || importedElsewhere(p, old) {
		return report.Finding{}, false
	}
	f := report.Finding{
		StateID: report.StateID{Root: old.Dir},
		Message: report.Say("The root %s is deleted. That destroys nothing: what it manages (%s) lives on, and no plan covers it any more.", old.Dir, report.List(contents, maxNamed)),
		Advice:  report.Say("Keep the folder with its backend and providers, and apply the removal of its resources first. If that is done already, there is nothing to do."),
	}
	was := backend.Of(old)
	for _, dir := range p.Head.Roots() {
		now := p.Head.Tree(dir, "")
		same, known := backend.Same(was, backend.Of(now))
		if same {
			return report.Finding{}, false
		}
		if p.Base.Tree(dir, "") != nil || !mostlyIn(contents, contentsOf(now)) {
			continue
		}
		// The new folder's plan tells best whether it found the old state.
		found := !known && !was.FollowsFolder()
		if states := planned[dir]; len(states) > 0 {
			found = slices.ContainsFunc(states, hasObjects)
		}
		if found {
			return report.Finding{}, false
		}
		f.Message = report.Say("The root %s is deleted, and %s takes its place with another state. What the old state manages (%s) lives on, and no plan covers it any more.",
			old.Dir, dir, report.List(contents, maxNamed))
		f.Advice = report.Say("If the folder only moves, keep its state's key, or migrate the state before the merge. Otherwise apply the removal of the old root's resources first.")
		if b := backend.Of(now).Block; b != nil {
			f.Place = config.Place(b.DefRange)
		}
	}
	return f, true
}

func hasObjects(s *State) bool {
	return slices.ContainsFunc(s.Plan.Prior(), func(r *plan.Resource) bool { return r.Addr.Mode == addr.Managed })
}

// contentsOf names, sorted, what a root manages, in a way that outlasts a move
// of its blocks into modules.
func contentsOf(tree *config.Tree) []string {
	var names []string
	for at := range managedBlocks(tree) {
		names = append(names, at.Local().String())
	}
	for _, n := range tree.Nodes() {
		switch {
		case n.Module != nil:
		case n.Call != nil:
			names = append(names, "module."+n.Call.Name)
		case tree.Unit != nil && tree.Unit.Local && !tree.Repo.Exists(".gitmodules"): // its module was emptied, and is in no submodule
		case tree.Unit != nil: // whose source is downloaded
			source, _, _ := strings.Cut(tree.Unit.Source, "?")
			names = append(names, "module "+path.Base(source))
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func mostlyIn(names, sorted []string) bool {
	kept := 0
	for _, name := range names {
		if _, ok := slices.BinarySearch(sorted, name); ok {
			kept++
		}
	}
	return 2*kept >= len(names)
}

// importedTypes counts, by resource type, the import blocks that a change adds.
type importedTypes map[string]int

// earlierImports lists the lasting roots that had an import block at the base,
// by its target without the module.
type earlierImports map[addr.Resource][]string

// importedElsewhere reports whether each of a root's resources has an import
// block in another, as when two roots are merged. A block from an earlier
// change may be there for any reason, so it must also bear the resource's name,
// and not be in a neighbouring folder, which is likely another environment.
func importedElsewhere(p *Pass, old *config.Tree) bool {
	added := shared(p, func(p *Pass) importedTypes {
		added := importedTypes{}
		for _, dir := range p.Head.Roots() {
			for site := range importSites(p.Head.Tree(dir, "")) {
				added[site.target.Type]++
			}
			for site := range importSites(p.Base.Tree(dir, "")) {
				added[site.target.Type]--
			}
		}
		return added
	})
	earlier := shared(p, func(p *Pass) earlierImports {
		earlier := earlierImports{}
		for _, dir := range p.Base.Roots() {
			if p.Head.Tree(dir, "") != nil {
				for site := range importSites(p.Base.Tree(dir, "")) {
					earlier[site.target.Local()] = append(earlier[site.target.Local()], dir)
				}
			}
		}
		return earlier
	})
	needed, manages := map[string]int{}, false
	for at := range managedBlocks(old) {
		if manages = true; slices.ContainsFunc(earlier[at.Local()], func(dir string) bool { return path.Dir(dir) != path.Dir(old.Dir) }) {
			continue
		}
		if needed[at.Type]++; needed[at.Type] > added[at.Type] {
			return false
		}
	}
	return manages
}
