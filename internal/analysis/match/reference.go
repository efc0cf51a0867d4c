package match

import (
	"slices"

	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/plan"
)

// source returns the object, as it is today, that a reference leads to if
// that is settled: the object is no candidate, or has been paired.
func (m *matcher) source(r ref) (plan.Value, bool) {
	if n := r.target; n != nil {
		if n.mate == nil {
			return plan.Value{}, false
		}
		return n.mate.Before(), true
	}
	if c := m.To.Plan.Change(r.to); c != nil && c.Before().Kind() == plan.Object {
		return c.Before(), true
	}
	return plan.Value{}, false
}

func (m *matcher) valueOf(r ref) (plan.Value, bool) {
	if r.to.IsZero() {
		return plan.UnknownValue(), true
	}
	object, ok := m.source(r)
	return object.At(r.path), ok
}

// resolve returns what f would be if the pairs so far were moved.
func (m *matcher) resolve(f *formula) (string, bool) {
	if f.choice || !f.exact && len(f.refs) != 1 {
		return "", false
	}
	values := make([]plan.Value, len(f.refs))
	for i, r := range f.refs {
		var ok bool
		if values[i], ok = m.valueOf(r); !ok {
			return "", false
		}
	}
	if !f.exact {
		return values[0].Canon(), true
	}
	return f.fill(values), true
}

// held returns the old objects that reference i of f stood for, if f's place
// holds these values today.
func (m *matcher) held(f *formula, i int, values []plan.Value) []*old {
	r := f.refs[i]
	fam := m.families[r.to.Type]
	if fam == nil || m.From != m.To {
		return nil
	}
	owners := func(text string) []*old {
		if list := fam.yielding(r.path, text); len(list) > 0 {
			return list
		}
		return fam.named(text)
	}
	var found []*old
	add := func(list []*old) bool {
		if len(list) <= few { // a value that many share names none of them
			found = append(found, list...)
		}
		return len(list) > 0
	}
	for _, v := range values {
		if v.Kind() == plan.Bool || (f.whole() || !f.exact) && add(owners(v.Canon())) {
			continue
		}
		if part, ok := f.cut(v.Text(), i); ok && !f.whole() && add(owners(part)) {
			continue
		}
		for _, name := range m.mentions(v) {
			if list := fam.yielding(r.path, name); !add(list) && (f.whole() || len(r.path) == 0) {
				add(fam.named(name))
			}
		}
	}
	return found
}

// test compares a formula of n with the values that an old object holds in
// its place.
func (m *matcher) test(f *formula, values []plan.Value, n *fresh, depth int) outcome {
	switch {
	case len(f.refs) == 0 && len(f.words) > 0:
		return max(m.checkWords(f, values), likely)
	case len(f.refs) == 0:
		return m.testOpaque(values, n)
	case !f.exact:
		return m.testLoose(f, values, n, depth)
	}
	inputs, hoped := make([]plan.Value, len(f.refs)), false
	var options []*old // for the last reference that is not settled
	var last int
	for i, r := range f.refs {
		var settled bool
		if inputs[i], settled = m.valueOf(r); settled {
			continue
		}
		target := r.target
		if target == nil {
			return m.outside(r)
		}
		next := m.hopes(target, m.held(f, i, values), n, depth)
		if len(next) == 0 {
			return m.hopeless(target, r, values)
		}
		if hoped && len(options) > 1 {
			return awaits // too many ways to fill it; the pairs will tell
		}
		inputs[i], options, last, hoped = next[0].Before().At(r.path), next, i, true
	}
	if !hoped {
		return m.check(f, inputs, values)
	}
	for _, o := range options {
		if inputs[last] = o.Before().At(f.refs[last].path); f.whole() || m.check(f, inputs, values) != changed {
			return awaits
		}
	}
	return changed
}

// outside is the outcome of a reference to an object that has no past and is
// no candidate. A data source may still give what it gave before.
func (m *matcher) outside(r ref) outcome {
	if r.to.Mode != addr.Managed {
		return unknown
	}
	return changed
}

// hopeless is the outcome of a reference to an unpaired object when no old
// object that could become it is held, unless the value is too common to tell.
func (m *matcher) hopeless(target *fresh, r ref, values []plan.Value) outcome {
	if !m.final && slices.ContainsFunc(values, func(v plan.Value) bool { return len(target.family.yielding(r.path, v.Canon())) > few }) {
		return awaits
	}
	return changed
}

// hopes returns those of olds that may yet be paired with target, and has n
// compared again when one of them is taken.
func (m *matcher) hopes(target *fresh, olds []*old, n *fresh, depth int) []*old {
	var hopes []*old
	for _, o := range olds {
		if o.mate == nil && !m.final && m.compatible(o, target, depth+1) {
			hopes = append(hopes, o)
			m.watch(o, n)
		}
	}
	return hopes
}

// check compares an exact formula, given its inputs, with the held values.
func (m *matcher) check(f *formula, inputs, values []plan.Value) outcome {
	if slices.ContainsFunc(inputs, func(v plan.Value) bool { return v.Kind() == plan.Null }) {
		return unknown // the old object has no such attribute
	}
	if f.whole() {
		return m.checkWhole(f.refs[0], inputs[0], values)
	}
	// Text that is hidden, or a list, cannot be filled in.
	sealedInput := slices.ContainsFunc(inputs, func(v plan.Value) bool { return v.Sealed() || v.Kind() == plan.Unknown || v.Kind() >= plan.List })
	want, result := f.fill(inputs), changed
	for _, v := range values {
		switch {
		case v.Canon() == want:
			return agrees
		case !v.Sealed() && !sealedInput:
			if !f.isJSON() && fold(v.Text()) == fold(want) {
				result = min(result, respelled)
			}
		case !m.embeds(v, inputs):
		case sealedInput || v.Size() == 0:
			result = min(result, likely)
		case v.Size() == len(want):
			return agrees
		}
	}
	return result
}

// embeds reports whether v mentions the value of each reference of f.
func (m *matcher) embeds(v plan.Value, inputs []plan.Value) bool {
	mentions := m.mentions(v)
	for _, input := range inputs {
		if input.Kind() == plan.String && input.Canon() != v.Canon() && !slices.Contains(mentions, input.Canon()) {
			return false
		}
	}
	return true
}

// checkWhole looks for the value of a bare reference, which a provider may
// have stored as another name of the same object.
func (m *matcher) checkWhole(r ref, want plan.Value, values []plan.Value) outcome {
	holds := func(w plan.Value) bool {
		return slices.ContainsFunc(values, func(v plan.Value) bool { return v.Canon() == w.Canon() })
	}
	if want.Kind() == plan.List || want.Kind() == plan.Object {
		for _, leaf := range want.Leaves() {
			if !leaf.Empty() && !holds(leaf) {
				return changed
			}
		}
		return likely
	}
	if holds(want) {
		return agrees
	}
	// Keys and certificates end in a newline, which many providers trim.
	if isKeyMaterial(r.path.Root()) &&
		slices.ContainsFunc(values, func(v plan.Value) bool { return slices.Contains(m.mentions(v), want.Canon()) }) {
		return respelled
	}
	object, _ := m.source(r)
	for _, name := range handleNames {
		if handle := object.Attr(name); !handle.Empty() && holds(handle) {
			return respelled
		}
	}
	for _, v := range values {
		a, b := fold(v.Text()), fold(want.Text())
		if a == b || endsWith(a, b) || isFullID(b) && endsWith(b, a) {
			return respelled
		}
	}
	return changed
}

func (m *matcher) mentions(v plan.Value) []string {
	if v.Kind() != plan.String {
		return nil
	}
	list, ok := m.mentioned[v.Text()]
	if !ok {
		list = m.From.Plan.Mentions(v)
		m.mentioned[v.Text()] = list
	}
	return list
}
