package trace

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/eval"
	"github.com/planward/planward/internal/terraform/plan"
)

// Ignored is an edit with no effect: ignore_changes keeps it from the object.
type Ignored struct {
	Addr  addr.Instance // the first instance of the block that it concerns
	Block *config.Resource
	Attrs []string
}

type ignoredSearch struct {
	*Edits
	plan                 *plan.Plan
	planned, outlined    *eval.Evaluator // with the plan: by the source, and by the plan alone
	basePlanned          *eval.Evaluator // the base's source, with the plan's variables and objects
	headFiles, baseFiles *eval.Evaluator // by the files alone
}

// IgnoredEdits returns the edits between two trees that ignore_changes hides.
// The plan, and with it its evaluator, may be nil.
func IgnoredEdits(head, base *config.Tree, p *plan.Plan, ev *eval.Evaluator) []Ignored {
	if head == nil || base == nil {
		return nil
	}
	var blocks []addr.Resource
	for _, n := range head.Nodes() {
		if n.Module == nil {
			continue
		}
		for _, r := range n.Module.Resources {
			if r.Lifecycle.Attr("ignore_changes") != nil {
				blocks = append(blocks, addr.Resource{Module: n.Path, Type: r.Addr.Type, Name: r.Addr.Name})
			}
		}
	}
	if len(blocks) == 0 {
		return nil
	}
	s := &ignoredSearch{
		Edits: newEdits(head, base, p), plan: p, planned: ev, headFiles: eval.New(head, nil, ""),
		baseFiles: eval.New(base, nil, ""),
	}
	if p == nil {
		return s.inFiles(blocks)
	}
	s.outlined, s.basePlanned = eval.New(nil, p, ""), eval.New(base, p, "")
	return s.inPlan(blocks)
}

// inPlan looks at the objects that stay: a new one gets the edited value.
func (s *ignoredSearch) inPlan(blocks []addr.Resource) []Ignored {
	open, names := map[addr.Resource]bool{}, map[addr.Resource]bool{}
	for _, block := range blocks {
		open[block], names[block.Local()] = true, true
	}
	var found []Ignored
	for _, c := range s.plan.Changes {
		if c.Action != plan.NoOp && c.Action != plan.Update || c.Importing != nil || !names[c.Addr.Local()] ||
			!open[c.Addr.Block()] {
			continue
		}
		if h := s.of(c.Addr, c.Former(), c); len(h.Attrs) > 0 {
			found, open[c.Addr.Block()] = append(found, h), false
		}
	}
	return found
}

func (s *ignoredSearch) inFiles(blocks []addr.Resource) []Ignored {
	var found []Ignored
	for _, block := range blocks {
		edited := func(path plan.Path) bool { return s.Find(block, block, path) != nil }
		if !slices.ContainsFunc(ignoredPaths(s.head.Resource(block)), edited) {
			continue
		}
		for _, at := range s.lasting(block) {
			if h := s.of(at, at, nil); len(h.Attrs) > 0 {
				found = append(found, h)
				break
			}
		}
	}
	return found
}

// maxGuessed bounds the instances of one block that are tried without a plan.
const maxGuessed = 64

// lasting returns instances of a block that both commits declare. Where the keys
// cannot be evaluated, one instance without a key stands for all.
func (s *ignoredSearch) lasting(block addr.Resource) []addr.Instance {
	keys := func(in addr.Module, head, base config.Meta) []addr.Key {
		now, ok := s.headFiles.Keys(in, head)
		old, alsoOK := s.baseFiles.Keys(in, base)
		if !ok || !alsoOK {
			return []addr.Key{{}}
		}
		now = slices.Clone(now[:min(len(now), maxGuessed)])
		return slices.DeleteFunc(now, func(key addr.Key) bool { return !slices.Contains(old, key) })
	}
	modules := []addr.Module{{}}
	for _, call := range block.Module.Calls() {
		var inner []addr.Module
		for _, m := range modules {
			path := m.Child(call.Name, addr.Key{})
			for _, key := range keys(m, s.head.At(path).Call.Meta, s.base.At(path).Call.Meta) {
				inner = append(inner, m.Child(call.Name, key))
			}
		}
		modules = inner[:min(len(inner), maxGuessed)]
	}
	var all []addr.Instance
	for _, m := range modules {
		at := block
		at.Module = m
		for _, key := range keys(m, s.head.Resource(block).Meta, s.base.Resource(block).Meta) {
			all = append(all, at.Instance(key))
		}
	}
	return all[:min(len(all), maxGuessed)]
}

// of returns what is hidden from one instance. Its change is nil without a plan.
func (s *ignoredSearch) of(at, former addr.Instance, c *plan.Change) Ignored {
	h := Ignored{Addr: at, Block: s.head.Resource(at.Resource)}
	for _, path := range ignoredPaths(h.Block) {
		// Deleting an argument is how it is handed over to something else.
		if edit := s.Find(at.Resource, former.Resource, path); edit != nil && edit.New != nil &&
			s.matters(edit, at, former, c, path) {
			h.Attrs = append(h.Attrs, path.String())
		}
	}
	return h
}

// matters reports whether an edit is known to ask for another value than before,
// and for one that the object lacks. An edit that may leave the value as it was,
// such as a new row in a table or a rewritten formula, does not matter.
func (s *ignoredSearch) matters(edit *Difference, at, former addr.Instance, c *plan.Change, path plan.Path) bool {
	now, nowKnown := valueAt(s.headFiles, at, path)
	old, oldKnown := valueAt(s.baseFiles, former, path)
	if nowKnown && (now.Kind() == plan.Null || oldKnown && plan.Equal(old, now)) {
		return false
	}
	if c != nil {
		// A packed plan's sealed strings compare only with those of its own outline.
		wanted, known := valueAt(s.planned, at, path)
		if sealed, ok := valueAt(s.outlined, at, path); ok && holds(c.Before().At(path), sealed) ||
			known && holds(c.Before().At(path), wanted) {
			return false
		}
		if before, ok := valueAt(s.basePlanned, former, path); known && ok && !plan.Equal(before, wanted) {
			return true
		}
	}
	if nowKnown && oldKnown {
		return edit.Old != nil || c != nil // without a plan, a new argument may only state what is there
	}
	return edit.Old != nil && edit.New.From == nil && len(edit.Old.Exprs) == 1 && len(edit.New.Exprs) == 1 &&
		alwaysDiffer(edit.Old.Exprs[0], edit.New.Exprs[0])
}

// encoders give different results for different arguments.
var encoders = []string{"jsonencode", "yamlencode", "base64encode", "base64gzip", "sensitive", "toset"}

// alwaysDiffer reports whether two expressions have different values, whatever
// their references hold: they are built alike, around a constant that differs.
func alwaysDiffer(a, b hclsyntax.Expression) bool {
	x, constant := config.Constant(a)
	if y, ok := config.Constant(b); ok && constant {
		return !x.RawEquals(y) && (x.Type() == cty.String) == (y.Type() == cty.String) // 3 and "3" are one value
	}
	switch a := a.(type) {
	case *hclsyntax.TemplateExpr:
		b, ok := b.(*hclsyntax.TemplateExpr)
		return ok && somePartDiffers(a.Parts, b.Parts)
	case *hclsyntax.TupleConsExpr:
		b, ok := b.(*hclsyntax.TupleConsExpr)
		return ok && (len(a.Exprs) != len(b.Exprs) || somePartDiffers(a.Exprs, b.Exprs))
	case *hclsyntax.FunctionCallExpr:
		b, ok := b.(*hclsyntax.FunctionCallExpr)
		return ok && a.Name == b.Name && slices.Contains(encoders, a.Name) && somePartDiffers(a.Args, b.Args)
	case *hclsyntax.ObjectConsExpr:
		b, ok := b.(*hclsyntax.ObjectConsExpr)
		return ok && (len(a.Items) != len(b.Items) ||
			slices.ContainsFunc(a.Items, func(old hclsyntax.ObjectConsItem) bool {
				return slices.ContainsFunc(b.Items, func(now hclsyntax.ObjectConsItem) bool {
					return config.SameExpr(old.KeyExpr, now.KeyExpr) && alwaysDiffer(old.ValueExpr, now.ValueExpr)
				})
			}))
	}
	return false
}

// somePartDiffers holds if one part always differs, and no other could make up for it.
func somePartDiffers(a, b []hclsyntax.Expression) (differs bool) {
	return slices.EqualFunc(a, b, func(x, y hclsyntax.Expression) bool {
		if alwaysDiffer(x, y) {
			differs = true
			return true
		}
		return config.SameExpr(x, y)
	}) && differs
}

func valueAt(ev *eval.Evaluator, at addr.Instance, path plan.Path) (plan.Value, bool) {
	v := ev.Attr(at, path.Root())
	for _, step := range path[1:] {
		if v.Kind() == eval.Absent {
			break
		}
		if name, ok := step.Name(); ok && v.Kind() == eval.Object {
			v = v.Attr(name)
			continue
		}
		index, ok := step.Index()
		if !ok || v.Kind() != eval.List {
			return plan.Value{}, false
		}
		list := v
		v = nil
		for i, item := range list.Items() {
			if i == index {
				v = item
			}
		}
	}
	if v.Kind() == eval.Absent {
		return plan.Value{}, ev.HasSource(at.Resource)
	}
	return v.Resolve(nil)
}

// holds reports whether live has every value that wanted sets. The provider
// fills in the rest.
func holds(live, wanted plan.Value) bool {
	if plan.Equal(live, wanted) {
		return true
	}
	for path, leaf := range wanted.Leaves() {
		if leaf.Kind() != plan.Null && !plan.Equal(live.At(path), leaf) {
			return false
		}
	}
	return wanted.Len() > 0
}

func ignoredPaths(r *config.Resource) []plan.Path {
	var paths []plan.Path
	if r.Lifecycle.IgnoreAll {
		for _, name := range r.Arguments() {
			paths = append(paths, plan.PathOf(name))
		}
		return paths
	}
	for _, entry := range r.Lifecycle.IgnoreChanges {
		var path plan.Path
		for _, step := range entry.Path {
			path = appendStep(path, step)
		}
		if len(path) > 0 {
			paths = append(paths, path)
		}
	}
	return paths
}

func appendStep(path plan.Path, step hcl.Traverser) plan.Path {
	switch step := step.(type) {
	case hcl.TraverseRoot:
		return path.Attr(step.Name)
	case hcl.TraverseAttr:
		return path.Attr(step.Name)
	case hcl.TraverseIndex:
		key, _ := addr.KeyOf(step.Key)
		if name, ok := key.Name(); ok {
			return path.Attr(name)
		}
		index, _ := key.Index()
		return path.Index(index)
	}
	return path
}
