// Package diff says what a plan changes within each object, by meaning: sets by element, JSON and YAML strings by
// member, and long text by line.
//
// Every value and key in its results has passed a [disclose.Judge]. A difference that may not be shown is still
// listed, so an attribute that changes is never missing. Cost is linear in the size of the objects that change.
package diff

import (
	"slices"
	"strconv"
	"strings"

	"github.com/planward/planward/internal/disclose"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/plan"
)

// A Differ describes the changes of one plan. It is not safe for concurrent use.
type Differ struct {
	plan  *plan.Plan
	judge *disclose.Judge
	// packed holds what was described before the plan's values were sealed. It is nil for a raw plan.
	packed    map[string][]report.Attribute
	drift     map[addr.Instance]*plan.Change
	arguments map[addr.Module]map[string]plan.Value // of each module's resources, by their local address
	destroyed map[destroyedGroup][]*plan.Change     // filled when first needed
}

// New returns the differ of a plan.
func New(p *plan.Plan, j *disclose.Judge) *Differ {
	d := &Differ{
		plan: p, judge: j, drift: map[addr.Instance]*plan.Change{}, arguments: map[addr.Module]map[string]plan.Value{},
	}
	// A plan that was packed to show more than the settings allow is described anew, from its sealed values.
	if diffs := p.Diffs(); diffs != nil && diffs.Degree <= j.Degree() {
		d.packed = diffs.Attributes
	}
	for _, c := range p.Drift() {
		d.drift[c.Addr] = c
	}
	return d
}

// ForPacking describes everything that the plan changes.
func (d *Differ) ForPacking() *plan.Diffs {
	all := map[string][]report.Attribute{}
	add := func(key string, attributes []report.Attribute) {
		if len(attributes) > 0 {
			all[key] = attributes
		}
	}
	for _, c := range d.plan.Changes {
		if actionOf(c) != "" {
			add(objectKey(c), d.Object(c))
		}
		if actionOf(c) == report.ActionCreate {
			for _, old := range d.predecessors(c) {
				add(renameKey(old, c), d.between(old, c))
			}
		}
	}
	for _, o := range d.plan.Outputs {
		add(outputAddress(o), d.output(o))
	}
	for i := range d.plan.Invocations {
		add(d.invocationKey(i), d.invocation(i))
	}
	return &plan.Diffs{Degree: d.judge.Degree(), Attributes: all}
}

func objectKey(c *plan.Change) string { return strings.TrimSpace(c.Addr.String() + " " + c.Deposed) }

func outputAddress(o *plan.Output) string { return "output." + o.Name }

// invocationKey has a number, since one action may be invoked several times.
func (d *Differ) invocationKey(i int) string {
	return d.plan.Invocations[i].Address + " " + strconv.Itoa(i)
}

// Object returns the attributes that a change alters or sets. For an object that only leaves or enters the state, it
// returns its name.
func (d *Differ) Object(c *plan.Change) []report.Attribute {
	switch {
	case c.Action == plan.NoOp && c.Importing == nil:
		return nil
	case d.packed != nil:
		return d.packed[objectKey(c)]
	case c.Action == plan.NoOp || c.Action.Vacates():
		return d.name(c)
	}
	w := d.walker(c.ReplacePaths)
	w.object(c.Addr.Type, d.argumentsOf(c.Addr.Resource), c.Before(), c.After())
	if drift := d.drift[c.Addr]; drift != nil && drift.Action == plan.Update && c.Action != plan.Create {
		d.markDrift(c, drift, w.found)
	}
	return w.found
}

// namePaths are where objects have the name that people know them by, best first.
var namePaths = []plan.Path{
	plan.PathOf("name"), plan.PathOf("identifier"), plan.PathOf("metadata").Index(0).Attr("name"),
	plan.PathOf("filename"), plan.PathOf("tags", "Name"), plan.PathOf("id"),
}

func (d *Differ) name(c *plan.Change) []report.Attribute {
	for _, path := range namePaths {
		if name, ok := d.judge.Name(c.Addr.Type, path, c.Before().At(path)); ok {
			a := report.Attribute{Path: path.Unindexed(), Before: quote(name)}
			if c.Action == plan.NoOp {
				a.Before, a.After = "", a.Before
			}
			return []report.Attribute{a}
		}
	}
	return nil
}

// markDrift marks the differences that the plan would not have if nothing had changed outside the tool.
func (d *Differ) markDrift(c, drift *plan.Change, found []report.Attribute) {
	key := func(a report.Attribute) [4]string {
		return [4]string{a.Path, a.Before, a.After, strings.Join(a.Lines, "\n")}
	}
	w := d.walker(nil)
	w.object(c.Addr.Type, d.argumentsOf(c.Addr.Resource), drift.Before(), c.After())
	edits := map[[4]string]bool{}
	for _, a := range w.found {
		edits[key(a)] = true
	}
	drifted := map[string]bool{}
	for name, now := range drift.After().Fields() {
		was := drift.Before().Attr(name)
		drifted[name] = !plan.Equal(was, now)
	}
	for i, a := range found {
		found[i].Drift = drifted[rootOf(a.Path)] && !edits[key(a)] && !a.Incidental
	}
}

// rootOf returns the top-level attribute that a printed path starts with.
func rootOf(path string) string {
	if i := strings.IndexAny(path, ".["); i > 0 {
		return path[:i]
	}
	return path
}

func (d *Differ) output(o *plan.Output) []report.Attribute {
	switch {
	case o.Action == plan.NoOp:
		return nil
	case d.packed != nil:
		return d.packed[outputAddress(o)]
	}
	w := d.walker(nil)
	w.attribute(place{spot: disclose.Output(o.Name), label: "value", written: true}, o.Before(), o.After())
	return w.found
}

func (d *Differ) invocation(i int) []report.Attribute {
	if d.packed != nil {
		return d.packed[d.invocationKey(i)]
	}
	call, w := d.plan.Invocations[i], d.walker(nil)
	w.object(call.Type, plan.Value{}, plan.Value{}, call.After())
	return slices.Clip(w.found)
}

// argumentsOf returns the expressions that the plan's configuration has for a resource, or null if it lacks the block.
func (d *Differ) argumentsOf(r addr.Resource) plan.Value {
	path := r.Module.Block()
	blocks, ok := d.arguments[path]
	if !ok {
		module := d.plan.Outline().Attr("root_module")
		for _, call := range path.Calls() {
			module = module.Attr("module_calls").Attr(call.Name).Attr("module")
		}
		blocks = map[string]plan.Value{}
		for _, block := range module.Attr("resources").Items() {
			expressions := block.Attr("expressions")
			if expressions.Kind() == plan.Null {
				expressions = plan.ObjectValue()
			}
			blocks[block.Attr("address").Text()] = expressions
		}
		d.arguments[path] = blocks
	}
	return blocks[r.Type+"."+r.Name]
}
