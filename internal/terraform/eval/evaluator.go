// Package eval works out what a planned instance's arguments are made of, for
// the values that a plan leaves unknown until apply.
//
// It interprets HCL over symbolic values. An unknown attribute is a reference
// that locals, variables, modules, loops and the functions that only carry
// values pass along, so "${aws_vpc.this[each.key].arn}/*" comes out as that
// instance's arn followed by text. HCL's own evaluator would lose the
// reference, and has no budget; it is used for arithmetic and for functions of
// known values.
//
// A value never names a wrong instance: when unsure it is of a weaker kind.
// Where there is no source, the plan's outline of its configuration gives those
// weaker kinds alone. Where there is no plan, [NewAlone] makes a symbol of each
// value that the source does not show. Nothing is run or fetched, and all work
// is bounded.
package eval

import (
	"cmp"
	"sync"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/plan"
)

// Limits on evaluation. What lies beyond them is [Opaque].
const (
	MaxSteps       = 1_000_000 // for one question; an evaluator has five times this, and
	StepsPerChange = 2_000     // this many more for each change in its plan
	MaxValueSize   = 500_000   // nodes in one value, where 64 bytes of text count as one
	maxNesting     = 20_000    // expressions under evaluation at once
)

// An Evaluator answers questions about one state. It evaluates only what is
// asked, remembers what instances share, and is safe for concurrent use.
type Evaluator struct {
	tree      *config.Tree        // the repository's part
	wholeTree func() *config.Tree // with what the plan and the downloads add
	outline   func() *config.Tree // the plan's own
	plan      *plan.Plan
	workspace string
	variables map[string]cty.Value // of the root, over those of its files
	alone     *Alone               // nil unless what is not known becomes a symbol
	// trustsFiles and withheld are set by [Evaluator.WithFiles].
	trustsFiles bool
	withheld    func(name string) bool

	mu             sync.Mutex
	steps, reserve int
	nesting        int
	exhausted      bool
	scopes         map[addr.Module]*scope
	census         *census
	literals       map[hclsyntax.Expression]*Value
	words          map[string]*Value
	types          map[*config.Variable]*variableType
	templates      map[string]hclsyntax.Expression
	files          map[string][]byte
	collections    map[collectionKey]*Value
}

// New returns an evaluator for a plan and its source.
//
// With a nil tree, only the plan's references are followed. With a nil plan,
// evaluation is static: resources are opaque, and variables have the values of
// the root's own files or their defaults, which a command line may override.
// An empty workspace is one that is not known.
func New(tree *config.Tree, p *plan.Plan, workspace string) *Evaluator {
	ev := &Evaluator{
		tree: tree, plan: p, workspace: workspace, reserve: 5 * MaxSteps,
		scopes: map[addr.Module]*scope{}, literals: map[hclsyntax.Expression]*Value{},
		types:     map[*config.Variable]*variableType{},
		templates: map[string]hclsyntax.Expression{}, files: map[string][]byte{},
		collections: map[collectionKey]*Value{}, words: map[string]*Value{},
	}
	ev.wholeTree = func() *config.Tree { return tree }
	if p != nil {
		ev.outline = sync.OnceValue(func() *config.Tree { return config.Outline(p) })
		ev.wholeTree = sync.OnceValue(func() *config.Tree { return tree.Whole(p) })
		ev.reserve += StepsPerChange * len(p.Changes)
	}
	return ev
}

// WithVariables gives a static evaluator values for the root's variables, as
// -var-file does, and returns it. It must come before any question.
func (ev *Evaluator) WithVariables(values map[string]cty.Value) *Evaluator {
	ev.variables = values
	return ev
}

// Tree returns all that is known of the configuration: see [config.Tree.Whole].
// Without a plan it is the tree that was given.
func (ev *Evaluator) Tree() *config.Tree { return ev.wholeTree() }

// ask answers one question within a budget of its own.
func (ev *Evaluator) ask(question func() *Value) *Value {
	ev.mu.Lock()
	defer ev.mu.Unlock()
	ev.steps = MaxSteps
	v := question()
	if v == nil {
		return nil
	}
	if v = ev.deep(v); v.kind == failed {
		return opaque
	} else if ev.alone != nil {
		return ev.spelledOut(v)
	}
	return v
}

func (ev *Evaluator) spend(steps int) bool {
	if steps > min(ev.steps, ev.reserve) {
		ev.steps, ev.exhausted = 0, true
		return false
	}
	ev.steps, ev.reserve = ev.steps-steps, ev.reserve-steps
	return true
}

// Exhausted reports whether some answer was cut short by the budget.
func (ev *Evaluator) Exhausted() bool {
	ev.mu.Lock()
	defer ev.mu.Unlock()
	return ev.exhausted
}

// Arguments returns, sorted, the top-level attributes that r's block
// configures. Without the source, those set by dynamic blocks are missing.
// Callers share the list.
func (ev *Evaluator) Arguments(r addr.Resource) []string {
	if !r.IsContents() {
		return ev.wholeTree().Resource(r).Arguments()
	}
	ev.mu.Lock()
	defer ev.mu.Unlock()
	return ev.scope(r.Module).callArguments()
}

// HasSource reports whether r's block is read from source rather than from the plan.
func (ev *Evaluator) HasSource(r addr.Resource) bool {
	m := ev.wholeTree().Module(r.Module)
	return m.Resource(r) != nil && !m.Outlined()
}

// Attr returns one top-level argument of an instance, managed or data, or nil
// if it is not configured. Nested blocks, dynamic ones expanded, take the shape
// that they have in the plan: mostly a List of Objects.
func (ev *Evaluator) Attr(at addr.Instance, name string) *Value {
	return ev.ask(func() *Value { return ev.scope(at.Module).argument(at, name) })
}

// Attrs returns an Object of all the configured arguments of an instance.
func (ev *Evaluator) Attrs(at addr.Instance) *Value {
	fields := map[string]*Value{}
	for _, name := range ev.Arguments(at.Resource) {
		fields[name] = cmp.Or(ev.Attr(at, name), opaque)
	}
	return object(fields)
}

// Output returns an output of the root module.
func (ev *Evaluator) Output(name string) *Value {
	return ev.ask(func() *Value { return ev.scope(addr.Module{}).output(name) })
}

// Expr evaluates any expression of a module, such as a backend's argument or a
// resource's for_each. It returns nil for a nil expression.
func (ev *Evaluator) Expr(in addr.Module, e hclsyntax.Expression) *Value {
	return ev.ExprFor(in, nil, addr.Key{}, e)
}

// ExprFor is [Evaluator.Expr] within one instance of a repeated block, where
// count.index and each have values. forEach is the block's for_each, or nil.
func (ev *Evaluator) ExprFor(
	in addr.Module, forEach hclsyntax.Expression, key addr.Key, e hclsyntax.Expression,
) *Value {
	if e == nil {
		return nil
	}
	return ev.ask(func() *Value { return (&frame{scope: ev.scope(in), forEach: forEach, key: key}).eval(e) })
}

// Keys returns the instance keys that a block's count or for_each gives, if
// they can be evaluated. A block with neither has the zero key.
func (ev *Evaluator) Keys(in addr.Module, meta config.Meta) (keys []addr.Key, ok bool) {
	ev.ask(func() *Value {
		keys, ok = ev.scope(in).keys(meta)
		return nil
	})
	return keys, ok
}
