package match

import (
	"slices"

	"github.com/planward/planward/internal/analysis/objects"
	"github.com/planward/planward/internal/terraform/catalog"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/eval"
	"github.com/planward/planward/internal/terraform/plan"
	"github.com/planward/planward/internal/words"
)

// An outcome is how a field of an old object compares with a new one's. A field of several values takes the last of
// these that any of them has.
type outcome uint8

const (
	silent      outcome = iota // nothing to compare
	placeholder                // one side stands for any value
	same                       // equal, provided that its links hold
	pending                    // same, but a link is not decided yet; only the decide stage says this
	unknown                    // configured, and cannot be compared
	added
	removed
	changed
)

func (o outcome) differs() bool { return o >= added }

// A comparison is what Terraform would find if an old object were moved to a new address. It holds whichever other
// pairs are made: what depends on those is in the links.
type comparison struct {
	old, new *object
	family   *family
	remarks  []remark
}

// A remark is the outcome at one path.
type remark struct {
	old, new *field // either may be nil
	links    []link
	role     catalog.Role
	outcome  outcome
	ignored  bool // by ignore_changes, so that it is an edit which a move would not carry out
}

func (r *remark) field() *field {
	if r.new != nil {
		return r.new
	}
	return r.old
}

func (r *remark) path() string { return r.field().path }

// A link says that a value stays as it is only if a new object is paired with one of some old ones: the new value
// refers to that object, and the old value came from one of those.
type link struct {
	to   *object
	olds []*object
	// samePlace means that the reference stands just where the old value stood. Where that is one of many members of a
	// list, member is set instead.
	samePlace, member bool
	beside            words.Change // of the other values in the map, block or file that holds the reference
}

// provisioners is the path under which a block's provisioners are compared, as if they were an argument.
const provisioners = "provisioner"

// compare returns the comparison of two candidates.
func (x *index) compare(o, n *object) *comparison {
	return memo(&x.comparisons, coupleOf(o, n), func() *comparison { return x.compareObjects(o, n, x.familyOf(n)) })
}

func (x *index) compareObjects(o, n *object, fam *family) *comparison {
	c := &comparison{old: o, new: n, family: fam}
	cmp := comparer{index: x, comparison: c, root: o.values}
	all := cmp.walk(o.fields, n.fields)
	c.remarks = all[:0]
	for _, r := range all {
		path := r.path()
		switch {
		case o.Addr.Type != n.Addr.Type && (!o.values.Has(topOf(path)) || !n.values.Has(topOf(path))):
			continue // only one of the two types has it
		case r.outcome == removed && c.defaulted(r.old):
			continue
		case r.outcome == added && o.resource.Nested(topOf(path)) != nil && o.values.Attr(topOf(path)).Empty():
			continue // the old object was given such a block, and its provider did not read it back
		case r.outcome == unknown:
			cmp.askSource(&r)
		}
		r.role = fam.roleOf(o, n, path)
		r.ignored = r.role == catalog.Setting && r.outcome.differs() && c.ignores(path)
		if !r.ignored || cmp.written(&r).outcome == changed { // the state may drift, but the source does not
			c.remarks = append(c.remarks, r)
		}
	}
	if !slices.ContainsFunc(c.remarks, func(r remark) bool { return r.outcome.differs() }) {
		c.addRegrouped()
	}
	if r := cmp.provisioners(); r.outcome != silent {
		c.remarks = append(c.remarks, r)
	}
	return c
}

// A comparer compares the fields of one new value with an old value.
type comparer struct {
	*index
	*comparison
	root plan.Value // the old value that paths start from
	// fromSource is set when root is what the old source says, rather than what the state holds.
	fromSource bool
}

// walk returns what it finds at each path that either side has.
func (c comparer) walk(olds, news fields) []remark {
	remarks := make([]remark, 0, min(len(olds), 6))
	for i, j := 0, 0; i < len(olds) || j < len(news); {
		var r remark
		switch {
		case j == len(news) || i < len(olds) && olds[i].path < news[j].path:
			r.old, i = &olds[i], i+1
		case i == len(olds) || news[j].path < olds[i].path:
			r.new, j = &news[j], j+1
		default:
			r.old, r.new, i, j = &olds[i], &news[j], i+1, j+1
		}
		switch {
		case r.new == nil && news.openAbove(r.old.path), r.new != nil && !r.new.isSet():
			continue // the provider will fill it in
		case c.isPlaceholder(r.old) || c.isPlaceholder(r.new):
			r.outcome = placeholder
		case r.new == nil:
			r.outcome = removed
		default:
			r.outcome, r.links = c.compareField(r.old, r.new)
		}
		remarks = append(remarks, r)
	}
	return remarks
}

func (c comparer) isPlaceholder(f *field) bool {
	mock := func(v plan.Value) bool { return slices.Contains(c.Placeholders, v.Text()) }
	return f != nil && c.Placeholders != nil && slices.ContainsFunc(f.values, mock)
}

// compareField asks whether each new value is among the old ones, and each old one accounted for.
func (c comparer) compareField(was, is *field) (result outcome, links []link) {
	var held []plan.Value
	if was != nil {
		held = was.values
	} else if len(is.formulas) > 0 {
		held, _ = objects.LeavesAt(c.root, is.path, nil)
	}
	hidden := slices.ContainsFunc(held, plan.Value.Sealed)
	switch {
	case len(held) == 0 && len(is.values) == 0 && is.formulas[0].isVague():
		return unknown, nil // it may come out empty
	case len(held) == 0 && (is.written || is.formulas != nil) && c.hides(is.path):
		return unknown, nil // the old value may lie under a hidden key
	case len(held) == 0:
		return added, nil
	case len(held)*len(is.formulas) > maxBindSteps:
		return unknown, nil // each reference would be tried against each member of a long list
	case c.Apart && (hidden || slices.ContainsFunc(is.values, plan.Value.Sealed)):
		return unknown, nil // each packed plan hides its values under a key of its own
	case len(held) == 1 && len(is.values) == 1 && is.formulas == nil && held[0].Canon() == is.values[0].Canon():
		return same, nil
	}
	left := map[string]bool{} // each old value, with true until a new one accounts for it
	for _, v := range held {
		left[v.Canon()] = true
	}
	result = same
	for _, v := range is.values {
		if !c.account(left, is.path, v.Canon()) {
			if hidden && is.written && !v.Sealed() {
				result = max(result, unknown)
			} else {
				result = changed
			}
		}
	}
	for _, f := range is.formulas {
		fit := c.fit(f, is.path, held)
		result, links = max(result, fit.outcome), append(links, fit.links...)
		for _, v := range fit.covers {
			left[v.Canon()] = false
		}
	}
	for _, open := range left {
		if open && result == same {
			result = changed
		}
	}
	return result, links
}

// maxMembers is the size of the largest map that is read anew for each of its members.
const maxMembers = 256

// hides reports whether a packed plan may hide a key or a value of the old argument that path lies in.
func (c comparer) hides(path string) bool {
	argument := c.root.Attr(topOf(path))
	return !c.fromSource && (argument.Len() > maxMembers || plan.HasSealed(argument.Canon()))
}

// account looks for a new value among the old ones. An identifier may be stored in another spelling.
func (c comparer) account(left map[string]bool, path, text string) bool {
	_, found := left[text]
	if found {
		left[text] = false
	}
	if found || len(left) > few || !c.identifies(path) {
		return found
	}
	for stored := range left {
		if !plan.IsSealed(stored) && catalog.Respelled(c.family.name, path, stored, text) {
			left[stored], found = false, true
		}
	}
	return found
}

// identifies reports whether an attribute names its object or another. Only such values are ever respelled.
func (c *comparison) identifies(path string) bool {
	return c.family.roleOf(c.old, c.new, path) >= catalog.Place || catalog.Identifying(c.family.name, path)
}

// written compares what both sources say of a field. Its outcome is unknown where they cannot tell.
func (c comparer) written(r *remark) remark {
	o, n, argument := c.old, c.new, topOf(r.path())
	if c.Apart || o.Source.Written == nil || n.Source.Written == nil || !o.sets(argument) ||
		o.values.Attr(argument).Len() > maxMembers {
		return remark{outcome: unknown}
	}
	was, is := o.evaluate(o.Source.Written, argument), n.evaluate(n.Source.Written, argument)
	if written := c.compareWritten(argument, was, is, r.path()); written.outcome != silent {
		return written
	}
	return c.compareWritten(argument, was, is, "") // the path has a hidden key
}

// askSource compares a field again by the sources, where its values did not tell.
func (c comparer) askSource(r *remark) {
	switch written := c.written(r); {
	case written.outcome == same, written.outcome == added && r.old == nil:
		r.outcome, r.links = written.outcome, written.links
	case written.outcome.differs() && !slices.ContainsFunc(r.new.formulas, (*formula).isVague):
		r.outcome, r.links = changed, written.links
	default:
		// Two ways to compute a value may yet give the same one.
		r.links = append(r.links, slices.DeleteFunc(written.links, func(l link) bool { return l.olds == nil })...)
	}
}

// compareWritten compares two values from the sources. With a path, it compares only that field of them.
func (c comparer) compareWritten(name string, was, is *eval.Value, path string) (all remark) {
	old, ok := was.Resolve(nil)
	if !ok || !is.Exact() {
		return remark{outcome: unknown}
	}
	c.root, c.fromSource = plan.ObjectValue(plan.Field{Name: name, Value: old}), true
	for _, r := range c.walk(flatten(name, old), readAll(c.after, name, is)) {
		if path == "" || r.path() == path {
			all.outcome, all.links = max(all.outcome, r.outcome), append(all.links, r.links...)
		}
	}
	return all
}

// defaulted reports whether a value that the new object lacks is only the provider's default, which some providers
// fill in after the apply. The old source tells. Without it, a default is what all the others of the type have too.
func (c *comparison) defaulted(was *field) bool {
	top := topOf(was.path)
	switch {
	case c.new.sets(top):
		return false
	case c.old.arguments != nil:
		return !c.old.sets(top) && c.old.Values.Has(top)
	}
	olds := len(c.family.olds)
	return top == was.path && c.family.role(top) == catalog.Setting && olds > 1 && !was.values[0].Sensitive() &&
		len(c.family.having(top, was.values[0].Canon())) == olds
}

// ignores reports whether the new block's ignore_changes names an argument, so that the state may have drifted from it.
func (c *comparison) ignores(path string) bool {
	return slices.ContainsFunc(c.new.resource.Lifecycle.IgnoreChanges, func(i config.IgnoredPath) bool {
		return len(i.Path) == 1 && !i.Path.IsRelative() && i.Path.RootName() == topOf(path) && !catalog.IsTag(path)
	})
}

// addRegrouped notes each list of blocks that holds the same values grouped otherwise, such as two rules that swapped
// their ports. Fields cannot show that.
func (c *comparison) addRegrouped() {
	for name, after := range c.new.values.Fields() {
		if after.Kind() == plan.List && after.Len() > 1 && after.Index(0).Kind() == plan.Object && after.Known() &&
			c.old.values.Has(name) && !plan.Equal(c.old.values.Attr(name), after) {
			f := &field{path: name, public: int32(len(name)), values: []plan.Value{after}}
			c.remarks = append(c.remarks, remark{old: f, new: f, outcome: changed})
		}
	}
}
