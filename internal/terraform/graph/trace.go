package graph

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/plan"
)

// MaxHops bounds one trace.
const MaxHops = 10_000

// A Trace is where one argument gets its value, as far as the next resources.
type Trace struct {
	// Hops starts with the argument itself, and goes on nearest first. It is
	// empty if the argument is not configured.
	Hops    []*Hop
	Sources []Source
	// Complete is false if the trace lost its way: at a local that a plan does
	// not show, in a module that was not seen, or past [MaxHops].
	Complete bool
}

// A Hop is something that a value passes through: the argument, a local, a
// variable, an output, or the for_each of a resource or call.
type Hop struct {
	Node ID
	// Part tells apart the hops of one node: the member of a local that is
	// used, or "for_each". Node and Part find the same hop in another commit.
	Part  string
	From  *Hop      // the hop that uses this one; nil for the first
	Range hcl.Range // zero without the source
	// Exprs are the expressions that matter here, nil without the source. A
	// variable has its caller's argument, its tfvars entry or its default.
	Exprs []hclsyntax.Expression

	in           addr.Module // where the expressions are written
	owner        ID          // the block whose each.value they may use
	inRepository bool        // whether the module that it is in is; if not, Range and Exprs stay empty
	configured   bool
	terms        []term
}

// Chain returns the hops from the argument to h.
func (h *Hop) Chain() []*Hop {
	var chain []*Hop
	for ; h != nil; h = h.From {
		chain = append(chain, h)
	}
	slices.Reverse(chain)
	return chain
}

// Same reports whether two hops say the same thing, layout and comments aside.
func (h *Hop) Same(o *Hop) bool { return slices.EqualFunc(h.Exprs, o.Exprs, config.SameExpr) }

// Find returns the hop that stands where like does in another trace, or nil.
func (t Trace) Find(like *Hop) *Hop {
	for _, h := range t.Hops {
		if h.Part == like.Part && (h.Node == like.Node || h.From == nil && like.From == nil) {
			return h
		}
	}
	return nil
}

// A Source is a resource, or a variable of the root module.
type Source struct {
	Node ID
	Key  addr.Key // of the resource, if it is written as a constant
	Attr string   // of the resource; empty if all of it is used, or it is not known which
	Hop  *Hop     // where it is referred to; for a variable, the variable's own hop
}

type tracer struct {
	tree *config.Tree
	Trace
	hops    map[hopKey]bool
	sources map[Source]bool
}

type hopKey struct {
	node ID
	part string
}

// Trace follows the attribute at path back through locals, variables and
// outputs. It narrows to the nested block or the member of an object literal
// that path names where it can, and otherwise takes the whole expression.
func (g *Graph) Trace(r addr.Resource, path plan.Path) Trace {
	t := &tracer{tree: g.tree(), Trace: Trace{Complete: true}, hops: map[hopKey]bool{}, sources: map[Source]bool{}}
	names := make([]string, len(path))
	for i, step := range path {
		name, ok := step.Name()
		if names[i] = name; !ok {
			names[i] = anyKey
		}
	}
	if len(names) > 0 {
		t.start(ResourceID(r), names)
	}
	for i := 0; i < len(t.Hops); i++ {
		t.expand(t.Hops[i])
	}
	return t.Trace
}

func (t *tracer) start(id ID, path []string) {
	module := t.tree.Module(id.Module)
	h := &Hop{Node: id, Part: partName(path), in: id.Module, owner: id, inRepository: module.InRepository()}
	block := module.Resource(id.Resource)
	if block != nil {
		h.narrowBody(block.Body, path)
	}
	if h.configured {
		t.Hops = append(t.Hops, h)
	}
	t.Complete = block != nil && (h.configured || !module.Outlined()) // an outline omits dynamic blocks
}

func partName(path []string) string {
	return strings.ReplaceAll(strings.Join(path, "."), anyKey, "*")
}

func (t *tracer) expand(h *Hop) {
	for _, use := range h.terms {
		if stepName(use.traversal, 0) == "each" && stepName(use.traversal, 1) == "value" {
			t.visitEach(h, slices.Concat([]string{anyKey}, pathOf(use.traversal[2:]), use.path))
			continue
		}
		ref, ok := parseReference(use.traversal)
		if !ok {
			continue
		}
		id, path := ref.target.in(h.in), append(pathOf(ref.rest), use.path...)
		switch id.Kind {
		case Resource:
			t.visitResource(h, id, ref.key, path)
		case WholeModule:
			t.visitModule(h, id.Module, path)
		default:
			t.visit(h, id, path)
		}
	}
}

func (t *tracer) addSource(s Source) {
	key := s
	if key.Hop = nil; !t.sources[key] {
		t.sources[key], t.Sources = true, append(t.Sources, s)
	}
}

func (t *tracer) visitResource(from *Hop, id ID, key addr.Key, path []string) {
	block := t.tree.Resource(id.Resource)
	if block == nil {
		return // the iterator of a dynamic block, whose for_each is already counted
	}
	if block.Repeated() && key.IsZero() && len(path) > 0 {
		path = path[1:]
	}
	s := Source{Node: id, Key: key, Hop: from}
	if len(path) > 0 && path[0] != anyKey {
		s.Attr = path[0]
	}
	t.addSource(s)
}

func (t *tracer) visitModule(from *Hop, m addr.Module, path []string) {
	if node := t.tree.At(m); node != nil && node.Call.Repeated() && len(path) > 0 {
		path = path[1:]
	}
	var outputs []string
	if source := t.tree.Module(m); source != nil {
		for _, o := range source.Outputs {
			outputs = append(outputs, o.Name)
		}
	} else {
		t.Complete = false
	}
	if len(path) > 0 && slices.Contains(outputs, path[0]) {
		t.visit(from, named(Output, m, path[0]), path[1:])
		return
	}
	for _, name := range outputs {
		t.visit(from, named(Output, m, name), nil)
	}
}

// maxPath stops values that refer to their own members from growing a path for ever.
const maxPath = 16

// newHop returns nil for a hop that the trace already has.
func (t *tracer) newHop(from *Hop, id ID, part string) *Hop {
	if t.hops[hopKey{id, part}] {
		return nil
	}
	if len(t.Hops) >= MaxHops {
		t.Complete = false
		return nil
	}
	h := &Hop{Node: id, Part: part, From: from}
	t.place(h, id.Module)
	t.hops[hopKey{id, part}], t.Hops = true, append(t.Hops, h)
	return h
}

// place says in which module a hop's expressions are written.
func (t *tracer) place(h *Hop, in addr.Module) {
	h.in, h.inRepository = in, t.tree.Module(in).InRepository()
}

// visit adds the hop of a local, an output or a variable.
func (t *tracer) visit(from *Hop, id ID, path []string) {
	path = path[:min(len(path), maxPath)]
	h := t.newHop(from, id, partName(path))
	if h == nil {
		return
	}
	source := t.tree.Module(id.Module)
	switch {
	case id.Kind == Variable:
		t.visitVariable(h, source.Variable(id.Name), path)
	case id.Kind == Local && source.Local(id.Name) != nil:
		h.narrow(source.Local(id.Name).Expr, path)
	case id.Kind == Output && source.Output(id.Name) != nil:
		h.narrow(source.Output(id.Name).Expr("value"), path)
	default:
		t.Complete = false
	}
}

func (t *tracer) visitVariable(h *Hop, declared *config.Variable, path []string) {
	var given hclsyntax.Expression
	if declared != nil && h.inRepository {
		given, h.Range = declared.Expr("default"), declared.DefRange
	}
	if h.Node.Module.IsRoot() {
		t.addSource(Source{Node: h.Node, Hop: h})
		if t.tree != nil && t.tree.Repo != nil {
			for _, f := range t.tree.Repo.VarFiles(t.tree.Dir) {
				if a := f.Body.Attributes[h.Node.Name]; a != nil {
					given = a.Expr
				}
			}
		}
		h.narrow(given, path)
		return
	}
	caller, _ := h.Node.Module.Parent()
	t.place(h, caller)
	h.owner = named(Call, h.Node.Module, "")
	if node := t.tree.At(h.Node.Module); node != nil && node.Call.Expr(h.Node.Name) != nil {
		given = node.Call.Expr(h.Node.Name)
	}
	h.narrow(given, path)
}

// visitEach follows each.value. An instance's each.key and count.index never
// change, so they lead nowhere.
func (t *tracer) visitEach(from *Hop, path []string) {
	id := from.owner
	if id.Kind == 0 {
		return
	}
	path = path[:min(len(path), maxPath)]
	h := t.newHop(from, id, partName(append([]string{"for_each"}, path[1:]...)))
	if h == nil {
		return
	}
	t.place(h, from.in)
	if block := t.tree.Resource(id.Resource); id.Kind == Resource && block != nil {
		h.narrow(block.ForEach, path)
	} else if node := t.tree.At(id.Module); id.Kind == Call && node != nil {
		h.narrow(node.Call.ForEach, path)
	}
}
