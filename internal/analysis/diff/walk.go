package diff

import (
	"iter"
	"slices"

	"github.com/planward/planward/internal/disclose"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/plan"
)

// A walker collects the differences between two values of one object.
type walker struct {
	judge   *disclose.Judge
	forcing []plan.Path
	found   []report.Attribute
}

func (d *Differ) walker(forcing []plan.Path) *walker {
	return &walker{judge: d.judge, forcing: forcing}
}

// A place is where the walk stands.
type place struct {
	spot  disclose.Spot
	depth int
	label string // the path as it is printed
	// forcing holds the forcing paths that lead here or beyond. belowForcing says that one has ended further up.
	forcing      *forcingTree
	belowForcing bool
	// written says whether the configuration sets the value here, and arguments holds its expressions below it.
	written   bool
	arguments plan.Value
}

// member returns the place of an attribute or a map's key. before and after are the objects that have it.
func (w *walker) member(at place, name string, before, after plan.Value) place {
	inner := at
	inner.depth++
	inner.spot = at.spot.Member(name).Within(before).Within(after).OnNewSide(after.Has(name))
	if inner.label = at.label + hiddenStep; w.judge.Key(inner.spot) {
		inner.label = extend(at.label, name)
	}
	inner.step(plan.AttrStep(name))
	if inner.spot.InSchema() {
		inner.arguments = argument(at.arguments, name)
		inner.written = inner.arguments.Kind() != plan.Null
	}
	return inner
}

// argument returns the expression for name in a body of the outline, or in the first of several nested blocks.
func argument(body plan.Value, name string) plan.Value {
	for _, block := range body.Items() {
		if block.Has(name) {
			return block.Attr(name)
		}
	}
	return body.Attr(name)
}

// object compares two values of a resource. arguments are its expressions, and null if those are not known.
func (w *walker) object(resourceType string, arguments, before, after plan.Value) {
	top := place{spot: disclose.Object(resourceType), arguments: arguments, forcing: newForcingTree(w.forcing)}
	created := before.Kind() == plan.Null
	var derived []int // the differences in attributes that the configuration does not set
	for name := range namesOf(before, after) {
		old, now := before.Attr(name), after.Attr(name)
		if same(old, now) {
			continue
		}
		at := w.member(top, name, before, after)
		// The outline leaves out dynamic blocks.
		at.written = at.written || arguments.Kind() == plan.Null || now.Index(0).Kind() == plan.Object
		if created && (!at.written || blank(now) || now.Kind() == plan.Unknown && arguments.Kind() == plan.Null) {
			continue
		}
		first := len(w.found)
		if at.written {
			w.attribute(at, old, now)
			continue
		}
		at.spot = at.spot.Computed()
		w.attribute(at, old, now)
		for i := first; i < len(w.found); i++ {
			derived = append(derived, i)
		}
	}
	w.markCopies(derived)
	w.addForcing()
}

// attribute compares one top-level attribute, and lists it even if no difference in meaning is found.
func (w *walker) attribute(at place, before, after plan.Value) {
	first := len(w.found)
	if w.compare(at, before, after); len(w.found) == first {
		w.add(at, report.Attribute{Note: "stored in another form", Incidental: true})
	}
}

// markCopies takes a derived difference for incidental if it repeats a written one, as tags_all does tags.
func (w *walker) markCopies(derived []int) {
	if len(derived) == 0 {
		return
	}
	key := func(a report.Attribute) [3]string { return [3]string{a.Path[len(rootOf(a.Path)):], a.Before, a.After} }
	written := map[[3]string]bool{}
	for i, a := range w.found {
		if _, isDerived := slices.BinarySearch(derived, i); !isDerived {
			written[key(a)] = true
		}
	}
	for _, i := range derived {
		a := &w.found[i]
		whole := key(*a)[0] == "" && !isObject(a.Before) && !isObject(a.After)
		a.Incidental = a.Incidental || !a.Forces && !whole && written[key(*a)]
	}
}

// addForcing lists an attribute that the plan says forces the replacement, although its values look alike.
func (w *walker) addForcing() {
	forced := map[string]bool{}
	for _, a := range w.found {
		forced[rootOf(a.Path)] = forced[rootOf(a.Path)] || a.Forces
	}
	for _, path := range w.forcing {
		if len(path) > 0 && !forced[path.Root()] {
			forced[path.Root()] = true
			w.found = append(w.found, report.Attribute{Path: w.judge.Path(path), Forces: true})
		}
	}
}

func (w *walker) add(at place, a report.Attribute) {
	a.Path, a.Forces = at.label, at.forces(a.Incidental)
	a.Incidental = a.Incidental && !a.Forces
	w.found = append(w.found, a)
}

// same reports whether nothing changes between two values.
func same(before, after plan.Value) bool {
	return before.Kind() == plan.Null && after.Kind() == plan.Null || plan.Identical(before, after)
}

// blank reports whether v is null, "", [] or {}, among which providers switch freely.
func blank(v plan.Value) bool { return v.Kind() != plan.Unknown && v.Text() == "" && v.Len() == 0 }

// maxDepth is how many levels deep values are taken apart. Each level reads all that lies below it once more.
const maxDepth = 48

func (w *walker) compare(at place, before, after plan.Value) {
	switch {
	case same(before, after):
	case after.Kind() == plan.Unknown:
		w.add(at, report.Attribute{
			Before: w.summary(at, before), After: report.KnownAfterApply, Incidental: !at.written,
		})
	case before.Sensitive() || after.Sensitive():
		w.add(at, compareSensitive(before, after))
	case at.depth > maxDepth:
		w.add(at, report.Attribute{Note: "nested too deeply to compare"})
	case at.spot.InSchema() && before.Empty() && after.Empty() && (before.Len() == 0 && after.Len() == 0):
		w.unset(at, before, after)
	case at.spot.InDocument() && before.Kind() == plan.List && before.Len() == 0 && after.Kind() == plan.Null:
		// Services add empty lists to the documents that they store.
	case before.Kind() == plan.String && after.Kind() == plan.String:
		w.text(at, before, after)
	case before.Kind() < plan.List && after.Kind() < plan.List:
		w.scalar(at, before, after)
	case before.Kind() == plan.Object && after.Kind() == plan.Object:
		w.members(at, before, after)
	case before.Kind() == plan.List && after.Kind() == plan.List:
		w.elements(at, before, after)
	case before.Kind() == plan.Null || after.Kind() == plan.Null:
		w.oneSided(at, before, after)
	case at.spot.InDocument() && (before.Kind() == plan.List || after.Kind() == plan.List):
		w.elements(at, asList(before), asList(after)) // a policy may leave out the brackets around one element
	default:
		w.compare(at, before, plan.Value{})
		w.compare(at, plan.Value{}, after)
	}
}

func asList(v plan.Value) plan.Value {
	if v.Kind() == plan.List {
		return v
	}
	return plan.ListValue(v)
}

func compareSensitive(before, after plan.Value) report.Attribute {
	var a report.Attribute
	if !blank(before) {
		a.Before = report.Sensitive
	}
	if !blank(after) {
		a.After = report.Sensitive
	}
	a.Incidental = blank(before) && blank(after)
	switch {
	case before.Sensitive() == after.Sensitive() || a.Incidental || !plan.Equal(before, after):
	case after.Sensitive():
		a.Note = "the same value, now marked sensitive"
	default:
		a.Note = "the same value, no longer marked sensitive"
	}
	return a
}

// unset handles an attribute that goes from one way of being unset to another, such as from null to false. That only
// matters where the configuration now says so.
func (w *walker) unset(at place, before, after plan.Value) {
	if meant := at.written && !blank(after); meant || at.spot.IsTopLevel() {
		w.add(at, report.Attribute{Before: w.summary(at, before), After: w.summary(at, after), Incidental: !meant})
	}
}

func (w *walker) scalar(at place, before, after plan.Value) {
	if before.Kind() == plan.String && after.Kind() == plan.Null ||
		before.Kind() == plan.Null && after.Kind() == plan.String {
		w.text(at, before, after)
		return
	}
	w.edit(at, before, after)
}

// edit adds the difference between two values that are not taken apart.
func (w *walker) edit(at place, before, after plan.Value) {
	showBefore, showAfter := w.judge.Edit(at.spot, before, after)
	a := report.Attribute{Before: literal(before, showBefore), After: literal(after, showAfter)}
	// The edit may be to the template, and not to the variable from outside that is in it.
	old, now := a.Before, a.After
	if !showBefore {
		if text, ok := w.judge.RedactOld(at.spot, before, after); ok {
			old = quote(text)
		}
	}
	if !showAfter {
		if text, ok := w.judge.Redact(at.spot, after); ok {
			now = quote(text)
		}
	}
	if old != now {
		a.Before, a.After = old, now
	}
	w.add(at, a)
}

func (w *walker) members(at place, before, after plan.Value) {
	for name := range namesOf(before, after) {
		if old, now := before.Attr(name), after.Attr(name); !same(old, now) {
			w.compare(w.member(at, name, before, after), old, now)
		}
	}
}

// oneSided adds a list or an object that only one side has: on one line if it is short, and else part by part.
func (w *walker) oneSided(at place, before, after plan.Value) {
	if !w.addInline(at, before, after) {
		w.parts(at, before, after)
	}
}

func (w *walker) addInline(at place, before, after plan.Value) bool {
	old, oldFits := w.inline(at, before, false)
	now, nowFits := w.inline(at, after, true)
	if oldFits && nowFits {
		w.add(at, report.Attribute{Before: old, After: now})
	}
	return oldFits && nowFits
}

func (w *walker) parts(at place, before, after plan.Value) {
	if before.Kind() == plan.List || after.Kind() == plan.List {
		w.elements(at, before, after)
	} else {
		w.members(at, before, after)
	}
}

// namesOf yields the names of both objects' members in order, each once.
func namesOf(before, after plan.Value) iter.Seq[string] {
	names := make([]string, 0, max(before.Len(), after.Len()))
	for name := range after.Fields() {
		names = append(names, name)
	}
	for name := range before.Fields() {
		if !after.Has(name) {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return slices.Values(names)
}
