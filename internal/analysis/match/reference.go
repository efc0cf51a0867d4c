package match

import (
	"slices"
	"strings"
	"unicode"

	"github.com/planward/planward/internal/analysis/objects"
	"github.com/planward/planward/internal/analysis/state"
	"github.com/planward/planward/internal/terraform/catalog"
	"github.com/planward/planward/internal/terraform/eval"
	"github.com/planward/planward/internal/terraform/plan"
	"github.com/planward/planward/internal/words"
)

// A fit is how one formula compares with the values that an old object holds at its path.
type fit struct {
	outcome outcome
	links   []link
	covers  []plan.Value // the old values that the formula would give
}

func (f *formula) isVague() bool { return f.text == nil && f.members == nil }

// fit looks for the old value that a formula would give: first in the formula's own place, then anywhere at its path.
func (c comparer) fit(f *formula, path string, held []plan.Value) fit {
	inPlace, beside := held, words.Unchanged
	if f.marks != nil {
		inPlace, beside = objects.LeavesAt(c.root, path, f.marks)
	}
	if len(inPlace) == 1 {
		held = inPlace
	}
	found := c.fitValues(f, path, held)
	if len(inPlace) == 0 || len(inPlace) > 1 && (len(f.text) < 2 || !f.isLabelled(plan.Canons(inPlace))) {
		unplaced(found.links, len(inPlace) > 1)
	}
	// Marks that are hidden cannot be found. Marks that are not, and that no old item bears, make another item.
	if (len(inPlace) == 0 || beside != words.Unchanged) && found.outcome == same && c.hides(path) {
		found.outcome = unknown
	}
	raiseBeside(found.links, beside)
	return found
}

func raiseBeside(links []link, change words.Change) {
	for i := range links {
		links[i].beside = max(links[i].beside, change)
	}
}

// isLabelled reports whether a template starts with a word, and only one of some old lines or members starts so.
func (f *formula) isLabelled(olds []string) bool {
	others := func(old string) bool { return !strings.HasPrefix(old, f.text[0]) }
	return strings.ContainsFunc(f.text[0], unicode.IsLetter) && len(slices.DeleteFunc(slices.Clone(olds), others)) == 1
}

func (c comparer) fitValues(f *formula, path string, held []plan.Value) fit {
	switch {
	case f.whole():
		return c.fitReference(f.refs[0], held)
	case f.isVague() || slices.ContainsFunc(held, plan.Value.Sealed):
		return c.fitVague(f, path, held)
	case f.members != nil:
		return c.fitDocument(f, held)
	}
	found := fit{outcome: changed}
	for _, v := range held {
		if links, ok := c.bind(f, v.Text()); ok {
			found.outcome, found.links, found.covers = same, append(found.links, links...), append(found.covers, v)
		}
	}
	if found.outcome != same && len(held) == 1 {
		if _, document := plan.ParseDocument(held[0].Text()); document && !c.fromSource {
			return c.fitVague(f, path, held) // providers store JSON in a layout of their own
		}
		found.links = c.bindLines(f, held[0].Text())
	}
	return found
}

// fitReference compares a bare reference.
func (c comparer) fitReference(r ref, held []plan.Value) fit {
	found := fit{outcome: changed}
	if r.isNew() {
		found.links = []link{{to: r.target, samePlace: true}}
	}
	for _, v := range held {
		olds, ok := c.origin(r, v.Canon(), true)
		switch {
		case len(olds) > few:
			return fit{outcome: unknown} // a value that so many share names none of them
		case ok:
			if found.outcome, found.covers = same, append(found.covers, v); r.isNew() {
				found.links[0].olds = append(found.links[0].olds, olds...)
			}
		case found.outcome != same && v.Sealed():
			if _, embedded := c.mentionedBy(r, v); embedded {
				return c.fitVague(&formula{refs: []ref{r}}, "", held) // perhaps the provider trimmed it
			}
		}
	}
	return found
}

// origin reports whether a reference would give text, and for one to a new object, with which old ones in its place.
// A reference that is all of a value may be stored in another spelling.
func (c comparer) origin(r ref, text string, whole bool) (olds []*object, ok bool) {
	if c.fromSource {
		text = state.StoredText(text)
	}
	switch {
	case r.to.IsZero():
		return nil, true // hidden text may be any
	case r.isNew() && whole:
		olds = c.familyOf(r.target).owners(r.path, text)
	case r.isNew():
		olds = c.familyOf(r.target).withField(r.path, text, false)
	case r.target != nil && r.target.was != nil:
		gives := func(path string) bool {
			return slices.ContainsFunc(r.target.was.at(path), func(v plan.Value) bool {
				hidden := !whole && v.Sealed() && !plan.IsSealed(text)
				return v.Canon() == text || whole && catalog.SameID(text, v.Text()) || hidden
			})
		}
		return nil, gives(r.path) || whole && slices.ContainsFunc(catalog.Handles(r.to.Type), gives)
	}
	return olds, len(olds) > 0
}

// mentionedBy returns the old objects that a reference may have put into v, and whether it may have put anything there.
func (c comparer) mentionedBy(r ref, v plan.Value) (olds []*object, found bool) {
	for _, text := range c.mentions(v) {
		if owners, ok := c.origin(r, text, r.path == ""); ok && len(owners) <= few {
			olds, found = append(olds, owners...), true
		}
	}
	return olds, found
}

// maxBindSteps bounds the search for the ways to cut a string along a template.
const maxBindSteps = 4096

// bind cuts text along a template, so that each reference gets a value that it could have had.
func (c comparer) bind(f *formula, text string) (links []link, ok bool) {
	steps := 0
	var from func(i int, rest string) bool
	from = func(i int, rest string) bool {
		rest, ok := strings.CutPrefix(rest, f.text[i])
		if !ok || i == len(f.refs) {
			return ok && rest == ""
		}
		next := f.text[i+1]
		for end := 1; end <= len(rest)-len(next) && steps < maxBindSteps; end++ {
			if i+1 == len(f.refs) {
				end = len(rest) - len(next)
			} else if at := strings.Index(rest[end:], next); at >= 0 {
				end += at
			} else {
				break
			}
			steps++
			if olds, ok := c.origin(f.refs[i], rest[:end], false); ok && from(i+1, rest[end:]) {
				if f.refs[i].isNew() && len(olds) <= few {
					listed := words.Listed(f.text, i)
					links = append(links, link{to: f.refs[i].target, olds: olds, samePlace: !listed, member: listed})
				}
				return true
			}
		}
		return false
	}
	ok = from(0, text)
	return links, ok
}

// bindLines binds a template that was edited, line by line. That is safe where the edits leave each line its meaning:
// lines were added, or what changed is a setting that does not govern the others.
func (c comparer) bindLines(f *formula, text string) (links []link) {
	olds, news := strings.Split(text, "\n"), f.lines()
	if len(olds) < 2 && len(news) < 2 || len(olds)*len(news) > few*maxBindSteps {
		return nil
	}
	accounted := make([]bool, len(olds))
	for _, line := range news {
		for i, old := range olds {
			bound, ok := c.bind(line, old)
			if accounted[i] = accounted[i] || ok; len(bound) > 0 && line.isLabelled(olds) {
				links = append(links, bound...)
			}
		}
	}
	for i, old := range olds {
		switch key, value, ok := words.Setting(old); {
		case accounted[i] || strings.TrimSpace(old) == "":
		case !ok || words.GovernsFile(key, text):
			return unplaced(links, false)
		default:
			raiseBeside(links, words.ChangeOf(key, value, words.ValueIn(f.text, key), true))
		}
	}
	return links
}

// unplaced takes away the places of links.
func unplaced(links []link, member bool) []link {
	for i := range links {
		links[i].samePlace, links[i].member = false, member
	}
	return links
}

// lines splits a template at its line breaks.
func (f *formula) lines() []*formula {
	lines := []*formula{{}}
	for i, text := range f.text {
		for j, piece := range strings.Split(text, "\n") {
			if j > 0 {
				lines = append(lines, &formula{})
			}
			lines[len(lines)-1].text = append(lines[len(lines)-1].text, piece)
		}
		if last := lines[len(lines)-1]; i < len(f.refs) {
			last.refs = append(last.refs, f.refs[i])
		}
	}
	return lines
}

// fitDocument compares a JSON document member by member.
func (c comparer) fitDocument(f *formula, held []plan.Value) fit {
	for _, v := range held {
		parsed, ok := plan.ParseDocument(v.Text())
		if !ok && c.fromSource { // where yamlencode gives a document too
			parsed, ok = eval.DecodeYAML(v.Text())
		}
		if !ok {
			continue
		}
		found := fit{outcome: same, covers: []plan.Value{v}}
		c.root = plan.ObjectValue(plan.Field{Name: documentRoot, Value: parsed})
		for _, r := range c.walk(flatten(documentRoot, parsed), f.members) {
			found.outcome, found.links = max(found.outcome, r.outcome), append(found.links, r.links...)
		}
		if !found.outcome.differs() {
			return found
		} else if len(held) == 1 {
			return fit{outcome: changed, links: found.links}
		}
	}
	return fit{outcome: changed}
}

// fitVague compares by the objects that the old values name, where the text of one side is not known.
func (c comparer) fitVague(f *formula, path string, held []plan.Value) fit {
	if len(f.refs) > few || f.choice && len(f.refs) > 1 && len(f.refs) != len(held) {
		return fit{outcome: unknown}
	}
	found, bare, mentioned := fit{outcome: unknown}, 0, 0
	for _, r := range f.refs {
		l, isBare, isMentioned := link{to: r.target, member: len(held) > 1}, false, false
		for _, v := range held {
			if olds, ok := c.origin(r, v.Canon(), c.identifies(path)); ok && len(olds) <= few && f.isVague() {
				l.olds, isBare, found.covers = append(l.olds, olds...), true, append(found.covers, v)
			} else if olds, embedded := c.mentionedBy(r, v); embedded {
				l.olds, isMentioned = append(l.olds, olds...), true
			}
		}
		if isBare {
			bare++
		} else if isMentioned {
			mentioned++
		}
		// A name is one value, and no collection of many.
		l.samePlace = len(f.refs) == 1 && len(held) == 1 && (isBare || c.family.role(path) == catalog.Name)
		if r.isNew() && (len(l.olds) > 0 || !f.choice && len(c.familyOf(r.target).olds) == 0) {
			found.links = append(found.links, l)
		}
	}
	switch {
	case bare == len(f.refs) && bare > 0:
		found.outcome = same
	case f.choice && len(f.refs) > 1:
		return fit{outcome: unknown}
	case len(f.words) > 0 && len(held) == 1 && !c.Apart && !c.fromSource:
		if !c.old.Source.Text.Quotes(held[0], f.words) {
			found.outcome = changed
		} else if bare+mentioned == len(f.refs) {
			found.outcome, found.covers = same, held
		}
	}
	return found
}
