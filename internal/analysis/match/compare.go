package match

import (
	"slices"
	"strings"

	"github.com/planward/planward/internal/terraform/catalog"
	"github.com/planward/planward/internal/terraform/plan"
)

// An outcome is how a field of an old object compares with a new one's.
// A field of several values takes the last of these that any of them has.
type outcome uint8

const (
	silent    outcome = iota // nothing to compare
	agrees                   // equal, if need be after following references
	respelled                // equal but for how the provider stores it
	likely                   // it names the right objects, in text that cannot be checked
	awaits                   // equal if an object that it refers to is paired as hoped
	unknown                  // configured, and cannot be compared
	added
	removed
	changed
)

func (o outcome) differs() bool { return o >= added }

// A remark is the outcome at one path.
type remark struct {
	old, new *field // either may be nil
	role     catalog.Role
	outcome  outcome
}

func (r remark) field() *field {
	if r.new != nil {
		return r.new
	}
	return r.old
}

// conflicts reports whether the remark alone makes two objects of the pair.
// A place that one side leaves out is a default, not another place.
func (r remark) conflicts() bool {
	return r.role == catalog.Name && r.outcome.differs() || r.role == catalog.Place && r.outcome == changed
}

// compare asks what Terraform would plan if o were moved to n, and calls
// visit for each field that says something, until it returns false. Known
// values come first, since they rule most pairs out cheaply.
func (m *matcher) compare(o *old, n *fresh, depth int, visit func(remark) bool) {
	say := func(was, is *field, path string, result outcome) bool {
		return result == silent || visit(remark{was, is, o.roleOf(path, n), result})
	}
	i := 0
	for j := 0; i < len(o.fields) || j < len(n.fields); {
		var was, is *field
		switch {
		case j == len(n.fields) || i < len(o.fields) && o.fields[i].path < n.fields[j].path:
			was, i = &o.fields[i], i+1
		case i == len(o.fields) || n.fields[j].path < o.fields[i].path:
			is, j = &n.fields[j], j+1
		default:
			was, is, i, j = &o.fields[i], &n.fields[j], i+1, j+1
		}
		switch {
		case is == nil:
			if !n.fields.opens(was.path) && !m.mocked(was) && !m.defaulted(o, n, was) && !say(was, nil, was.path, removed) {
				return
			}
		case len(is.formulas) == 0:
			if !say(was, is, is.path, m.compareField(o, n, was, is, depth)) {
				return
			}
		}
	}
	for j := range n.fields {
		if is := &n.fields[j]; len(is.formulas) > 0 {
			was := o.fields.at(is.path)
			if !say(was, is, is.path, m.compareField(o, n, was, is, depth)) {
				return
			}
		}
	}
}

func (m *matcher) compareField(o *old, n *fresh, was, is *field, depth int) outcome {
	if len(is.values)+len(is.formulas) == 0 || m.mocked(is) || m.mocked(was) {
		return silent
	}
	var held []plan.Value
	if was != nil {
		held = was.values
	} else if len(is.formulas) > 0 {
		held = o.fields.within(is.path)
	}
	if len(held) == 0 {
		if len(is.values) == 0 && !slices.ContainsFunc(is.formulas, func(f *formula) bool { return f.exact }) {
			return unknown // it may come out empty
		}
		if m.unrecorded(o, topOf(is.path)) {
			return silent
		}
		return added
	}
	if m.From != m.To && (slices.ContainsFunc(held, plan.Value.Sealed) || slices.ContainsFunc(is.values, plan.Value.Sealed)) {
		return unknown // each packed plan has a key of its own
	}
	var result outcome
	if !is.written || !slices.ContainsFunc(held, plan.Value.Sealed) {
		result = m.compareValues(o, n, held, is)
	}
	for _, f := range is.formulas {
		result = max(result, m.test(f, held, n, depth))
	}
	if result == likely && m.sameRecipe(o, n, topOf(is.path)) && !slices.ContainsFunc(is.formulas, func(f *formula) bool { return f.exact || len(f.refs) == 0 }) {
		result = agrees
	}
	// Every new value is there, but the old object may have had more.
	if result <= respelled && len(held) > 1 && !m.accountsFor(held, is) {
		return changed
	}
	return result
}

func (m *matcher) compareValues(o *old, n *fresh, held []plan.Value, is *field) outcome {
	if len(held) == 1 && len(is.values) == 1 && held[0].Canon() == is.values[0].Canon() {
		return agrees
	}
	result, have := silent, canons(held)
	for _, v := range is.values {
		text := v.Canon()
		if _, found := slices.BinarySearch(have, text); found {
			result = max(result, agrees)
			continue
		}
		identifier := o.roleOf(is.path, n) >= catalog.Place || catalog.Identifying(o.family.name, is.path)
		if !identifier || !slices.ContainsFunc(have, func(stored string) bool { return o.family.respelled(is.path, stored, text) }) {
			return changed
		}
		result = respelled
	}
	return result
}

// accountsFor reports whether the field gives as many values as are held.
func (m *matcher) accountsFor(held []plan.Value, is *field) bool {
	count := len(canons(is.values))
	for _, f := range is.formulas {
		if !f.exact {
			count += len(f.refs) - 1
		}
		count++
	}
	return count >= len(canons(held))
}

// canons returns the distinct canonical texts of values, sorted.
func canons(values []plan.Value) []string {
	texts := make([]string, len(values))
	for i, v := range values {
		texts[i] = v.Canon()
	}
	slices.Sort(texts)
	return slices.Compact(texts)
}

// defaulted reports whether a value that the plan leaves out for n is only
// the provider's default, which some providers fill in after the apply. The
// old source tells; without it, a default is what others of the type have too.
func (m *matcher) defaulted(o *old, n *fresh, was *field) bool {
	top := topOf(was.path)
	if slices.Contains(m.configured(n.block), top) || o.Addr.Type != n.Addr.Type {
		return false
	}
	if names, ok := m.configuredBefore(o); ok {
		return !slices.Contains(names, top)
	}
	return top == was.path && o.family.role(top) == catalog.Setting && len(o.family.olds) > 1 &&
		len(o.family.having(top, was.values[0].Canon())) == len(o.family.olds) && !slices.ContainsFunc(was.values, plan.Value.Sensitive)
}

// unrecorded reports whether o was given a nested block that its provider did
// not read back, so that the state's having none says nothing.
func (m *matcher) unrecorded(o *old, name string) bool {
	block := m.From.Base.Resource(o.block)
	return block != nil && block.Nested(name) != nil && o.Before().Attr(name).Empty()
}

// mocked reports whether f holds a Terragrunt placeholder, which stands for
// any value and so counts neither for nor against a pair.
func (m *matcher) mocked(f *field) bool {
	return len(m.mocks) > 0 && f != nil && slices.ContainsFunc(f.values, func(v plan.Value) bool { return m.mocks[v.Text()] })
}

// regrouped returns the attributes whose blocks hold the same values grouped
// otherwise, such as two rules that swapped ports, which fields cannot show.
func regrouped(o *old, n *fresh) []string {
	var names []string
	for name, after := range n.After().Fields() {
		if after.Kind() == plan.List && after.Len() > 1 && after.Index(0).Kind() == plan.Object && after.Known() &&
			!plan.Equal(o.Before().Attr(name), after) && !n.fields.opens(name+".") {
			names = append(names, name)
		}
	}
	return names
}

func topOf(path string) string {
	top, _, _ := strings.Cut(path, ".")
	return top
}
