package rules

import (
	"cmp"
	"iter"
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
				if !site.in.IsRoot() || slices.ContainsFunc(states, func(s *State) bool { return !site.spent(p, s) }) {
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

// An importSite is an import block at one place in a tree of modules.
type importSite struct {
	*config.Import
	in     addr.Module   // the module that holds it, without keys
	target addr.Instance // from the root
}

func importSites(tree *config.Tree) iter.Seq[importSite] {
	return func(yield func(importSite) bool) {
		for _, n := range tree.Nodes() {
			if n.Module == nil {
				continue
			}
			for _, block := range n.Module.Imports {
				if !block.To.IsZero() && !yield(importSite{block, n.Path, block.To.In(n.Path).Instance}) {
					return
				}
			}
		}
	}
}

// blockInstances are a plan's current managed objects, by their blocks.
type blockInstances map[addr.Resource][]*plan.Change

func (p *Pass) instancesOf(s *State, r addr.Resource) []*plan.Change {
	return perState(p, s, func() blockInstances {
		all := blockInstances{}
		for _, c := range s.Plan.Changes {
			if block := c.Addr.Block(); block.Mode == addr.Managed && c.Deposed == "" {
				all[block] = append(all[block], c)
			}
		}
		return all
	})[r.Block()]
}

// targets returns the objects that the block may be meant for.
func (site importSite) targets(p *Pass, s *State) []*plan.Change {
	switch {
	case site.Computed:
		return p.instancesOf(s, site.target.Resource)
	case !site.in.IsRoot():
		return slices.DeleteFunc(slices.Clone(p.instancesOf(s, site.target.Resource)), func(c *plan.Change) bool {
			return c.Addr.Key != site.target.Key
		})
	}
	if c := s.Plan.Change(site.target); c != nil {
		return []*plan.Change{c}
	}
	return nil
}

// spent reports whether every object that the block may name is in the state.
func (site importSite) spent(p *Pass, s *State) bool {
	if s.Head == nil || s.Plan.Errored {
		return false
	}
	targets := site.targets(p, s)
	if len(targets) == 1 && site.meansAnother(s, targets[0]) {
		return false
	}
	return len(targets) > 0 && !slices.ContainsFunc(targets, func(c *plan.Change) bool {
		return c.Importing != nil || c.Action == plan.Create || c.Action == plan.Delete && !site.Computed
	})
}

// importPlaces are where a tree imports each instance, or each block if the
// key is computed.
type importPlaces map[addr.Instance]report.Place

// placeOfImport returns the block that imports an object, or else the object's own.
func (p *Pass) placeOfImport(s *State, at addr.Instance) report.Place {
	places := perState(p, s, func() importPlaces {
		places := importPlaces{}
		for site := range importSites(s.Head) {
			places[site.target] = config.Place(site.DefRange)
		}
		return places
	})
	return cmp.Or(places[at], places[at.Block().Instance(addr.Key{})], s.PlaceOf(at))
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
	if len(targets) == 1 && site.meansAnother(s, targets[0]) {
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
