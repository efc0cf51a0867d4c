package eval

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/plan"
)

// Alone says what to assume of a root that is evaluated from its source alone.
type Alone struct {
	// Values are the root's variables that its files set. An unknown one, or an
	// unknown part of one, is a symbol.
	Values map[string]cty.Value
	// Defaults says that any other variable keeps its default. If not, a caller
	// may set it, and it is a symbol.
	Defaults bool
	// Set, if there is one, reports whether a variable is sure to be given a value.
	Set func(variable string) bool
	// Unset, if there is one, reports whether no caller sets the attribute at a
	// path within a variable. A step that is not known is "". It also returns the
	// attribute's default, which is [cty.NilVal] if the attribute is then missing.
	Unset func(variable string, path []string) (cty.Value, bool)
	// Closed reports whether a module is taken as a whole: see [addr.Contents].
	Closed func(addr.Module) bool
	// Existing returns the text that stands for an attribute of an object that
	// exists already. Where it reports false, the reference stays one.
	Existing func(Ref) (string, bool)
}

// NewAlone returns an evaluator that has no plan, and names what it cannot know.
//
// An input, a data source or anything computed from them is a symbol. In an
// answer a symbol is text, such as "${6f1e…}-logs", and two evaluators give the
// same text for the same computation, in whichever module or local it is
// written. So equal answers are equal values, while different ones may yet be.
func NewAlone(tree *config.Tree, alone Alone) *Evaluator {
	ev := New(tree, nil, "")
	ev.alone = &alone
	return ev
}

// Instances are the instances that a block may have.
type Instances struct {
	// Keys is sorted. A symbolic key, which comes last, stands for any others.
	Keys []addr.Key
	// Certain means that the block has exactly these, whatever the symbols are.
	Certain bool
	// Item and Key spell each.value and each.key under [addr.AnyName]. Key is
	// empty unless it is plain: see [spelling].
	Item, Key string
	// Patterns has one for each of the keys that [addr.AnyName] stands for.
	Patterns []Pattern
}

// A Pattern is the known text of a key, split at each part that is not known.
type Pattern []string

// Matches reports whether the key may turn out to be name.
func (p Pattern) Matches(name string) bool {
	rest, ok := strings.CutPrefix(name, p[0])
	for i := 1; ok && i < len(p)-1; i++ {
		_, rest, ok = strings.Cut(rest, p[i])
	}
	return ok && strings.HasSuffix(rest, p[len(p)-1])
}

func (ev *Evaluator) patternOf(key *Value) Pattern {
	p := Pattern{""}
	for _, piece := range ev.pieces(key) {
		if literal, known := piece.Text(); known {
			p[len(p)-1] += literal
		} else {
			p = append(p, "")
		}
	}
	return p
}

// Instances evaluates a block's count or for_each. It is for [NewAlone] only.
func (ev *Evaluator) Instances(in addr.Module, meta config.Meta) (found Instances) {
	ev.ask(func() *Value {
		s := ev.scope(in)
		found.Keys, found.Certain = s.possibleKeys(meta)
		if slices.Contains(found.Keys, addr.AnyName) {
			each := s.symbolicEntry(meta.ForEach, addr.AnyName)
			if key, item := ev.spell(each.key), ev.spell(each.value); key != nil && item != nil && key.plain {
				found.Item, found.Key = item.shape, key.shape
			}
			for _, e := range ev.membersOf(s.sharedValue(meta.ForEach)).symbolic {
				found.Patterns = append(found.Patterns, ev.patternOf(e.key))
			}
		}
		return nil
	})
	return found
}

// possibleKeys returns every key that a block may have.
func (s *scope) possibleKeys(meta config.Meta) (keys []addr.Key, certain bool) {
	if keys, ok := s.keys(meta); ok {
		return keys, true
	}
	switch {
	case meta.Count != nil:
		most, ok := s.ev.greatest(s.sharedValue(meta.Count))
		if !ok || !s.ev.spend(most) {
			return []addr.Key{addr.AnyIndex}, false
		}
		for i := range most {
			keys = append(keys, addr.IntKey(i))
		}
	case meta.ForEach != nil:
		all := s.ev.membersOf(s.sharedValue(meta.ForEach))
		for _, name := range slices.Sorted(maps.Keys(all.byName)) {
			keys = append(keys, addr.StringKey(name))
		}
		if len(all.symbolic) > 0 {
			keys = append(keys, addr.AnyName)
		}
	default:
		keys = []addr.Key{{}}
	}
	return keys, false
}

// greatest returns the most that a count may be, as for `var.on ? 1 : 0`.
func (ev *Evaluator) greatest(count *Value) (most int, ok bool) {
	if count.symbol == nil || count.symbol.options == nil || !ev.spend(1) {
		return count.asInt()
	}
	for _, option := range count.symbol.options {
		n, ok := ev.greatest(option)
		if !ok {
			return 0, false
		}
		most = max(most, n)
	}
	return most, true
}

// symbolicEntry returns each.key and each.value, or count.index, for one of the
// possible keys of a block.
func (s *scope) symbolicEntry(forEach hclsyntax.Expression, key addr.Key) entry {
	if key == addr.AnyIndex || forEach == nil {
		return entry{symbolOf("count.index"), opaque}
	}
	all := s.sharedValue(forEach)
	candidates, each := s.ev.membersOf(all).symbolic, anyEntry(all)
	if name, ok := key.Name(); ok {
		candidates, each = s.ev.membersOf(all).byName[name], entry{text(name), symbolOf(index, all, text(name))}
	}
	if len(candidates) == 1 {
		return candidates[0]
	}
	return each
}

// instancesOf returns the value that a resource or a call has in expressions.
func (s *scope) instancesOf(meta config.Meta, at func(addr.Key) *Value) *Value {
	keys, certain := s.possibleKeys(meta)
	switch {
	case !meta.Repeated() && len(keys) == 0:
		return null
	case !meta.Repeated():
		return at(addr.Key{})
	case certain:
		return repetitionOf(meta.Count != nil, meta.ForEach != nil).gather(keys, at)
	}
	entries := make([]entry, len(keys))
	for i, key := range keys {
		entries[i] = entry{(&frame{scope: s, forEach: meta.ForEach, key: key}).eachKey(), at(key)}
	}
	return collectionOf(entries)
}

// sourceInstance returns one instance of a resource. A managed object is a
// reference. A data source is what its provider and arguments make it, so its
// name and its module do not matter.
func (s *scope) sourceInstance(at addr.Instance) *Value {
	if at.Mode == addr.Managed {
		return reference(at, nil)
	}
	fields := map[string]*Value{}
	for _, name := range s.arguments(at.Resource) {
		if fields[name] = cmp.Or(s.argument(at, name), opaque); fields[name].kind == failed {
			fields[name] = opaque
		}
	}
	holder, provider, _ := s.ev.Tree().ProviderOf(at.Resource)
	v := symbolOf("data."+at.Type, text(holder.Path.String()+" "+provider.String()), object(fields))
	v.symbol.attributes = object(fields)
	return v
}

func (c *call) sourceInstance(key addr.Key) *Value {
	if m := c.caller.addr.Child(c.name, key); c.caller.ev.alone.Closed(m) {
		return reference(addr.Contents(m), nil)
	}
	return c.at(key)
}

// configured returns what the source sets at a reference, or nil where that is
// left to the provider. A nested block counts as left to it, since the provider
// may add attributes to it.
func (ev *Evaluator) configured(ref Ref) *Value {
	s, name := ev.scope(ref.Instance.Module), ref.Path.Root()
	block := s.source.Resource(ref.Instance.Resource)
	if _, set := slices.BinarySearch(s.arguments(ref.Instance.Resource), name); !set {
		return nil
	}
	v := s.once(identifier{"argument " + name, ref.Instance.Type, ref.Instance.Name + ref.Instance.Key.String()},
		func() *Value { return cmp.Or(s.argument(ref.Instance, name), null) })
	for _, step := range ref.Path[1:] {
		if name, ok := step.Name(); ok {
			v = v.Attr(name)
		} else if step == plan.IndexStep(0) && v.Kind() == List && v.Len() == 1 {
			v = v.items[0]
		} else {
			return nil
		}
	}
	nested := block.Expr(name) == nil && (v.Kind() == List || v.Kind() == Object)
	if v == nil || v.isNull() || nested || v.weak() && v.symbol == nil {
		return nil
	}
	return v
}

// callArguments names what describes a module that is taken as a whole: its
// source and its inputs.
func (s *scope) callArguments() []string {
	names := []string{"source"}
	for _, a := range s.caller.source.Call(s.name).Inputs() {
		names = append(names, a.Name)
	}
	slices.Sort(names)
	return names
}

func (s *scope) callArgument(name string) *Value {
	if source := s.caller.source.Call(s.name).Source; name == "source" && source != "" {
		return text(config.PackageOf(source))
	}
	return s.given(name, nil)
}

// input returns a variable of the root, or nil if it has its default.
func (ev *Evaluator) input(name string, declared *config.Variable) *Value {
	whole := symbolOf(variable, text(name))
	if given, ok := ev.alone.Values[name]; ok {
		return filled(ev.fromCty(given), whole)
	}
	if ev.alone.Defaults && declared != nil && declared.Attr("default") != nil {
		return nil
	}
	return whole
}

// filled returns v with each unknown part replaced by that part of a symbol.
func filled(v, whole *Value) *Value {
	if v.weak() {
		return whole
	} else if v.Exact() {
		return v
	}
	i := -1
	return v.withItems(func(item *Value) *Value {
		if i++; v.kind == Object {
			return filled(item, symbolOf(index, whole, text(v.names[i])))
		}
		return filled(item, symbolOf(index, whole, number(i)))
	})
}
