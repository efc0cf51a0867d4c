package rules

import (
	"cmp"
	"slices"

	"github.com/planward/planward/internal/analysis/versions"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/eval"
	"github.com/planward/planward/internal/terraform/plan"
)

var importNoEffect = &Rule{
	ID:       "import-no-effect",
	Severity: report.High,
	Summary:  "An import block imports nothing",
	Doc: Doc{
		Why: "If an `import` block is ignored, its target is created, so the apply makes a second object or fails " +
			"on the name of the first. Terraform 1.15 ignores a block in a child module without a word, and older " +
			"releases and OpenTofu reject it. That holds for every caller of a published module. Every release " +
			"ignores one whose address the state already has, even if the id names another object. A block whose " +
			"target is not declared, or has the wrong kind of key, fails the plan.",
		Example: `# modules/queue/main.tf
import {
  to = aws_sqs_queue.this
  id = var.queue_url
}`,
		Remedy: "Put the block in the root module, and give `to` the full address of a declared instance. Delete a " +
			"block whose resource is gone.",
	},
	Standing: true,
	Run: func(p *Pass) {
		for _, s := range p.States {
			for site := range importSites(s.Head) {
				if f, ok := ignoredImport(p, s, site); ok {
					p.Report(f)
				}
			}
		}
		for _, root := range p.unplannedRoots(p.Head.Roots()) {
			tree := p.Head.Tree(root, "")
			for site := range importSites(tree) {
				id := report.StateID{Root: root}
				if why := site.undeclared(tree); why != nil {
					p.Report(site.undeclaredFinding(id, why))
				} else if !site.in.IsRoot() && !importsInModules(p, root) {
					p.Report(site.misplacedFinding(id))
				} else if site.hasConstantKeys(tree) && site.lacksKey(tree, eval.New(tree, nil, "")) {
					p.Report(site.undeclaredFinding(id, report.Say("the resource has no such instance")))
				}
			}
		}
		reportPublishedImports(p)
	},
}

func ignoredImport(p *Pass, s *State, site importSite) (report.Finding, bool) {
	targets := site.targets(p, s)
	if slices.ContainsFunc(targets, func(c *plan.Change) bool { return c.Importing != nil }) {
		return report.Finding{}, false
	}
	if why := site.undeclared(s.Head); why != nil {
		f := site.undeclaredFinding(s.StateID, why)
		site.suggestTarget(p, s, &f)
		return f, true
	}
	if s.Plan.Errored && site.lacksKey(s.Head, s.Eval) {
		f := site.undeclaredFinding(s.StateID, report.Say("the resource has no such instance"))
		site.suggestTarget(p, s, &f)
		return f, true
	}
	if len(targets) == 1 && site.meansAnotherObject(s, targets[0]) {
		return occupiedImportFinding(s, site, targets[0]), true
	}
	// An empty for_each is how an import is switched off.
	if site.ForEach != nil {
		if keys, _ := s.Eval.Keys(site.in, config.Meta{ForEach: site.ForEach}); site.in.IsRoot() || len(keys) == 0 {
			return report.Finding{}, false
		}
	}
	f := report.Finding{StateID: s.StateID, Address: site.target.String(), Place: config.Place(site.DefRange),
		Cause: blockCause(site.Block)}
	i := slices.IndexFunc(targets, func(c *plan.Change) bool { return c.Action == plan.Create })
	switch {
	case i >= 0 && !site.in.IsRoot():
		f.Address = targets[i].Addr.String()
		f.Message = report.Say("%s will be created, not imported: this version ignores an `import` block in a child "+
			"module.", targets[i].Addr)
		f.Advice = report.Say("Move the block to the root module, with `to = %s`.", targets[i].Addr)
	case i >= 0 && !site.Computed:
		f.Message = report.Say("%s will be created, not imported: the plan ignores its `import` block, as it does "+
			"when the state still lists a lost object there.", site.target)
		f.Advice = report.Say("Apply a `-refresh-only` plan to drop the lost object from the state, and plan again.")
	case len(targets) == 0 && site.in.IsRoot() && !site.Computed:
		f.Message = report.Say("The `import` block names %s, which is not an instance of this configuration, so "+
			"nothing is imported.", site.target)
		f.Advice = report.Say("Correct the key in `to`, or delete the block.")
		// Where the block has no instances at all, this workspace may just not use it.
		siblings := p.instancesOf(s, site.target.Resource)
		if !site.suggestTarget(p, s, &f) &&
			(!s.Plan.Errored || len(siblings) == 0 && s.Block(site.target.Resource) != nil) {
			return report.Finding{}, false
		}
	default:
		return report.Finding{}, false
	}
	f.Binding = digest(f.Address, "created")
	return f, true
}

// undeclared says why the tree cannot have the block's target, or returns nil.
func (site importSite) undeclared(tree *config.Tree) report.Text {
	node := tree.Root
	for _, step := range site.target.Module.Calls() {
		if node.Module == nil || node.Module.Partial {
			return nil
		}
		path := node.Path.Child(step.Name, addr.Key{})
		call := node.Module.Call(step.Name)
		if call == nil {
			return report.Say("%s is not declared", path)
		}
		// The steps down to the block's own module are not written in it.
		if _, above := site.in.Rel(path); !above && !site.Computed {
			if why := keyMismatch(call.Meta, step.Key); why != nil {
				return report.Say("%s %s", path, why)
			}
		}
		if node = tree.At(path); node == nil {
			return nil
		}
	}
	if node.Module == nil || node.Module.Partial {
		return nil
	}
	r := node.Module.Resource(site.target.Resource)
	if r == nil {
		return report.Say("no such resource is declared")
	}
	if why := keyMismatch(r.Meta, site.target.Key); why != nil && !site.Computed {
		return report.Say("the resource %s", why)
	}
	return nil
}

// hasConstantKeys reports whether the target's keys are the same whatever
// values a run is given.
func (site importSite) hasConstantKeys(tree *config.Tree) bool {
	r := tree.Resource(site.target.Resource)
	return r != nil && r.Repeated() && len(cmp.Or(r.Expr("count"), r.Expr("for_each")).Variables()) == 0
}

// lacksKey reports whether the target's count or for_each is known not to yield its key.
func (site importSite) lacksKey(tree *config.Tree, ev *eval.Evaluator) bool {
	r := tree.Resource(site.target.Resource)
	if r == nil || !r.Repeated() || site.Computed || site.ForEach != nil || !site.in.IsRoot() {
		return false
	}
	keys, known := ev.Keys(site.target.Module, r.Meta)
	return known && !slices.Contains(keys, site.target.Key)
}

// importsInModules reports whether a root is known to run a release that
// takes import blocks in child modules.
func importsInModules(p *Pass, dir string) bool {
	r := p.Versions.Head.Root(dir)
	if r == nil {
		return true // a published module: see [reportPublishedImports]
	}
	release, ok := r.Release()
	if !ok {
		release, _ = versions.Lowest(r.Core())
	}
	return r.Tool != plan.OpenTofu && !release.LessThan(importsInModulesSince)
}

func (site importSite) misplacedFinding(id report.StateID) report.Finding {
	return report.Finding{
		StateID: id, Address: site.target.String(), Place: config.Place(site.DefRange), Cause: blockCause(site.Block),
		Message: report.Say("%s will not be imported. Terraform 1.15 ignores an `import` block in a child module, "+
			"and older releases and OpenTofu reject it.", site.target),
		Advice: report.Say("Move the block to the root module, and give `to` the object's full address."),
	}
}

func keyMismatch(meta config.Meta, key addr.Key) report.Text {
	_, indexed := key.Index()
	_, named := key.Name()
	switch {
	case meta.Count != nil && !indexed:
		return report.Say("has `count` and needs an index")
	case meta.ForEach != nil && !named:
		return report.Say("has `for_each` and needs a key in quotes")
	case !meta.Repeated() && !key.IsZero():
		return report.Say("has neither `count` nor `for_each` and takes no key")
	}
	return nil
}

func (site importSite) undeclaredFinding(id report.StateID, why report.Text) report.Finding {
	return report.Finding{
		StateID: id, Address: site.target.String(), Place: config.Place(site.RangeOf("to")),
		Cause:   blockCause(site.Block),
		Message: report.Say("Nothing can be imported to %s: %s.", site.target, why),
		Advice:  report.Say("Correct `to` or declare the resource. If the resource is gone, delete the block."),
	}
}

// plainCreates are a plan's creates, by resource type.
type plainCreates map[string][]*plan.Change

// suggestTarget reports whether the plan creates something that the block may
// have meant, and offers the edit if there is just one such object.
func (site importSite) suggestTarget(p *Pass, s *State, f *report.Finding) bool {
	creates := perState(p, s, func() plainCreates {
		all := plainCreates{}
		for _, c := range s.Plan.Changes {
			if c.Action == plan.Create {
				all[c.Addr.Type] = append(all[c.Addr.Type], c)
			}
		}
		return all
	})[site.target.Type]
	if len(creates) == 1 && !site.Computed && site.in.IsRoot() {
		f.Message = report.Say("%s The plan creates %s, which may be what was meant.", f.Message, creates[0].Addr)
		f.Fix = fixOf(report.Say("Import to %s", creates[0].Addr),
			spliceText(p.Head, site.Expr("to").Range(), creates[0].Addr.String()))
	}
	return slices.ContainsFunc(p.instancesOf(s, site.target.Resource), func(c *plan.Change) bool {
		return c.Action == plan.Create
	})
}
