package state

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2/ext/typeexpr"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/plan"
)

// Facts are what a module's source and a plan's outline of it both say: which
// blocks it declares, and each argument's constant or references.
type facts map[subject]fact

// A subject is a block, such as "var.size", or an argument of it, such as "disk.0.size".
type subject struct{ block, argument string }

// A fact is spelled so that equal source gives equal text. Empty means absent.
type fact string

const (
	declared       fact = "declared"
	incomparable   fact = "?" // sealed, or written in a way that the outline does not keep
	constantMark        = "="
	referencesMark      = "&"
)

func (f fact) isConstant() bool { return strings.HasPrefix(string(f), constantMark) }

func factsOf(m *config.Module) facts {
	all := facts{}
	if m == nil {
		return all
	}
	add := func(block string, b *config.Block, only ...string) {
		all[subject{block: block}] = declared
		for _, name := range only {
			if e := b.Expr(name); e != nil {
				all[subject{block, name}] = factOf(e)
			}
		}
		if only == nil {
			all.addBody(block, "", b.Body, b.File.JSON)
		}
	}
	for _, r := range m.Resources {
		if r.Addr.Mode != addr.Ephemeral { // a plan may leave these out
			add(r.Addr.String(), r.Block)
		}
	}
	for _, c := range m.Calls {
		add("module."+c.Name, c.Block)
		if c.Source != "" { // a packed plan keeps no credentials, and CI often adds them
			all[subject{"module." + c.Name, "source"}] = constantMark + fact(plan.PublicSource(c.Source))
		}
		for _, name := range []string{"source", "version"} { // the plan has these evaluated
			if at := (subject{"module." + c.Name, name}); all[at] != "" && !all[at].isConstant() {
				all[at] = incomparable
			}
		}
	}
	for _, v := range m.Variables {
		all[subject{block: "var." + v.Name}] = declared
		all[subject{"var." + v.Name, "default"}] = defaultFact(v)
	}
	for _, o := range m.Outputs {
		add("output."+o.Name, o.Block, "value")
	}
	for _, p := range m.Providers {
		all.addBody(providerPrefix+p.String(), "", p.Body, true)
	}
	return all
}

// defaultFact spells a variable's default as a plan has it: converted to the variable's type.
func defaultFact(v *config.Variable) fact {
	value, ok := config.Constant(v.Expr("default"))
	if !ok || value.IsNull() {
		return incomparable
	}
	if written := v.Expr("type"); written != nil {
		want, defaults, diags := typeexpr.TypeConstraintWithDefaults(written)
		// Releases differ in what they record of optional attributes' defaults.
		if diags.HasErrors() || defaults != nil {
			return incomparable
		}
		var err error
		if value, err = convert.Convert(value, want); err != nil {
			return incomparable
		}
	}
	if !spell(&strings.Builder{}, value) {
		return incomparable
	}
	return valueFact(value)
}

// providerPrefix starts the name of a provider block. Such blocks help to tell
// roots apart, but CI often overrides them, so they never make a mismatch.
const providerPrefix = "provider."

// addBody adds a body's arguments. If loose, those that are no primitive constants may be nested blocks.
func (all facts) addBody(block, prefix string, body *hclsyntax.Body, loose bool) {
	skipped := func(name string) bool {
		repeats := name == "count" || name == "for_each"
		return prefix == "" && (config.IsMetaArgument(name) && !repeats || name == "providers" || name == "//")
	}
	for name, a := range body.Attributes {
		if skipped(name) {
			continue
		}
		all[subject{block, prefix + name}] = factOf(a.Expr)
		if v, ok := config.Constant(a.Expr); loose && (!ok || !v.Type().IsPrimitiveType()) {
			all[subject{block, prefix + name}] = incomparable
		}
	}
	count := map[string]int{}
	for _, nested := range body.Blocks {
		name := config.BlockName(nested)
		if skipped(name) {
			continue
		}
		// An outline may spell a nested block as an argument.
		if all[subject{block, prefix + name}] = incomparable; nested.Type != "dynamic" {
			all.addBody(block, prefix+name+"."+strconv.Itoa(count[name])+".", nested.Body, loose)
			count[name]++
		}
	}
}

func factOf(e hclsyntax.Expression) fact {
	if v, ok := config.Constant(e); ok && !v.IsNull() {
		var text strings.Builder
		if !spell(&text, v) {
			return incomparable
		}
		return constantMark + fact(text.String())
	}
	var names []string
	for _, t := range e.Variables() {
		parts := config.Names(t)
		names = append(names, strings.Join(parts[:min(len(parts), 2)], "."))
	}
	if names == nil {
		return incomparable // null, or a function of constants
	}
	return referencesMark + fact(strings.Join(slices.Compact(slices.Sorted(slices.Values(names))), " "))
}

// spell writes a constant, with numbers and booleans as the text that they
// convert to. It fails for one that a packed plan has sealed.
func spell(to *strings.Builder, v cty.Value) bool {
	switch {
	case v.IsNull():
		to.WriteString("null")
	case v.Type() == cty.String:
		to.WriteString(strconv.Quote(strings.ReplaceAll(v.AsString(), "\r\n", "\n")))
		return !plan.HasSealed(v.AsString())
	case v.Type() == cty.Number:
		number, _ := v.AsBigFloat().Float64() // which is all that the outline keeps
		to.WriteString(`"` + strconv.FormatFloat(number, 'f', -1, 64) + `"`)
	case v.Type() == cty.Bool:
		to.WriteString(`"` + strconv.FormatBool(v.True()) + `"`)
	default:
		to.WriteByte('[')
		for key, element := range v.Elements() {
			if !spell(to, key) || !spell(to, element) {
				return false
			}
		}
		to.WriteByte(']')
	}
	return true
}

// A difference is a subject on which a root's source and a plan disagree.
type difference struct {
	module addr.Module
	subject
	source, planned fact
}

func (d difference) String() string {
	name := strings.TrimSuffix(d.block+"."+d.argument, ".")
	if d.module.IsRoot() {
		return name
	}
	return d.module.String() + "." + name
}

func (d difference) ofDeclaration() bool { return d.argument == "" }

func (d difference) ofProvider() bool { return strings.HasPrefix(d.block, providerPrefix) }

// sure reports whether d cannot come from what an outline loses.
func (d difference) sure() bool {
	return d.ofDeclaration() || d.source != "" && d.planned != "" && (d.source.isConstant() || d.planned.isConstant())
}

// An outline is a plan's own account of its configuration.
type outline struct {
	plan          *plan.Plan
	whole         bool // if not, the plan has no outline, and fits anything
	facts         map[addr.Module]facts
	withArguments map[place]bool // the blocks that have any
}

func outlineOf(p *plan.Plan) *outline {
	o := &outline{plan: p, whole: p.HasOutline(), facts: map[addr.Module]facts{}, withArguments: map[place]bool{}}
	for _, n := range config.Outline(p).Nodes() {
		o.facts[n.Path] = factsOf(n.Module)
		for at := range o.facts[n.Path] {
			if at.argument != "" {
				o.withArguments[place{n.Path, subject{block: at.block}}] = true
			}
		}
	}
	return o
}

// differences returns where a root's source and a plan disagree, declarations first.
func (f *Finder) differences(t *config.Tree, o *outline) []difference {
	var all []difference
	for _, n := range t.Nodes() {
		source, planned := f.factsOf(n.Module), o.facts[n.Path]
		if n.Module == nil || planned == nil || !o.whole {
			continue
		}
		add := func(at subject) {
			d := difference{n.Path, at, source[at], planned[at]}
			if d.source != d.planned && d.counts(source, planned) && !d.excused(n.Module, o.plan) {
				all = append(all, d)
			}
		}
		for at := range source {
			add(at)
		}
		for at := range planned {
			if source[at] == "" {
				add(at)
			}
		}
	}
	slices.SortFunc(all, func(a, b difference) int {
		return cmp.Or(cmp.Compare(a.rank(), b.rank()), strings.Compare(a.String(), b.String()))
	})
	return all
}

// rank puts first what best explains a mismatch: a block of the plan's that the source lacks.
func (d difference) rank() int {
	return slices.Index([]bool{d.ofDeclaration() && d.source == "", d.ofDeclaration(), true}, true)
}

// counts leaves out the arguments that cannot be compared, and those of a block that only one side has.
func (d difference) counts(source, planned facts) bool {
	if d.ofDeclaration() {
		return true
	}
	if d.source == incomparable || d.planned == incomparable {
		return false
	}
	if d.source != "" && d.planned != "" {
		return true
	}
	block := subject{block: d.block}
	return source[block] != "" && planned[block] != "" && !strings.Contains(d.argument, ".")
}

// excused reports whether a plan of this very source may show the difference.
func (d difference) excused(m *config.Module, p *plan.Plan) bool {
	if d.source == "" && m.Partial {
		return true
	}
	// Of a JSON file, a plan keeps a template as it is written, and not its value.
	isTemplate := strings.Contains(string(d.planned), "${") || strings.Contains(string(d.planned), "%{")
	if isTemplate && slices.ContainsFunc(m.Files, func(f *config.File) bool { return f.JSON }) {
		return true
	}
	at, err := addr.ParseInstance(d.block)
	if !d.ofDeclaration() || err != nil {
		return false
	}
	if r := m.Resource(at.Resource); r != nil {
		return r.InCheck
	}
	c := p.Change(at) // -generate-config-out adds a block while it plans
	return c != nil && c.GeneratedConfig
}

// shape spells the names of the blocks that a module declares.
func (all facts) shape() string {
	var blocks []string
	for at := range maps.Keys(all) {
		if at.argument == "" && !strings.HasPrefix(at.block, "data.") {
			blocks = append(blocks, at.block)
		}
	}
	return strings.Join(slices.Sorted(slices.Values(blocks)), " ")
}
