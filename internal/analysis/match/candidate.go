package match

import (
	"slices"
	"strings"

	"github.com/planward/planward/internal/terraform/catalog"
	"github.com/planward/planward/internal/terraform/plan"
	"github.com/planward/planward/internal/words"
)

// A table is the rows that pairs are decided by.
type table struct {
	evidences []*evidence // from the surest
	vetoes    []*veto
}

// A candidate is a comparison, seen in the light of the pairs made so far. The rows of the table judge it.
type candidate struct {
	*comparison
	*pairing
	// outcomes holds that of each remark, now that its links hold, are pending or are broken.
	outcomes []outcome
	// evidence lists the rows that hold, from the surest. It ends at one that identifies.
	evidence []*evidence
	ranked   int   // see [candidate.rank]
	veto     *veto // the first that applies
}

// sure reports whether a candidate with evidence is a pair unless it has a rival. A barred one is still a rival itself.
func (c *candidate) sure() bool { return c.veto == nil && c.barred[coupleOf(c.old, c.new)] == nil }

func (c *candidate) refused() bool { return c.veto != nil && !c.veto.asks }

// see follows the links of a comparison.
func (p *pairing) see(compared *comparison) *candidate {
	c := &candidate{comparison: compared, pairing: p, outcomes: make([]outcome, len(compared.remarks))}
	for i := range c.remarks {
		c.outcomes[i] = p.outcomeOf(&c.remarks[i])
	}
	return c
}

// weigh finds the evidence for c, and returns it.
func (c *candidate) weigh() *candidate {
	for _, e := range c.rows.evidences {
		if !c.identified() && e.holds(c) {
			c.evidence = append(c.evidence, e)
		}
	}
	return c
}

// vet applies the vetoes to c, and returns it.
func (c *candidate) vet() *candidate {
	c.veto = firstOf(c.rows.vetoes, func(v *veto) bool { return v.applies(c) })
	return c
}

// rank orders rivals: by their rows of evidence from the surest, by whether anything differs, and by their neighbours.
func (c *candidate) rank() int {
	if c.ranked == 0 {
		for _, e := range c.rows.evidences {
			if c.ranked <<= 1; c.rests(e) || c.identified() && e.holds(c) {
				c.ranked++
			}
		}
		for _, better := range []bool{!slices.ContainsFunc(c.outcomes, outcome.differs), c.movedTogether()} {
			if c.ranked <<= 1; better {
				c.ranked++
			}
		}
	}
	return c.ranked
}

// find returns the first remark that passes a test, or nil. The test gets the remark's present outcome.
func (c *candidate) find(test func(*remark, outcome) bool) *remark {
	for i := range c.remarks {
		if test(&c.remarks[i], c.outcomes[i]) {
			return &c.remarks[i]
		}
	}
	return nil
}

// conflicts reports whether a difference alone makes two objects of a pair. A place that one side leaves out is a
// default, not another place.
func conflicts(r *remark, o outcome) bool {
	return r.role == catalog.Name && o.differs() || r.role == catalog.Place && o == changed
}

// rests reports whether one of some rows is among the evidence.
func (c *candidate) rests(rows ...*evidence) bool {
	return slices.ContainsFunc(rows, func(e *evidence) bool { return slices.Contains(c.evidence, e) })
}

// identified reports whether the evidence is of the object's identity, rather than of its likeness.
func (c *candidate) identified() bool { return len(c.evidence) > 0 && c.evidence[0].identifies }

// isNamed reports whether the two share an identity or a title, which outweighs whatever their consumers do.
func (c *candidate) isNamed() bool {
	return c.identified() || c.rests(sameTitle) && !c.isRelabelledSecret()
}

// isRelabelledSecret reports whether a generated value gets an unrelated label, which is half a sign of a new purpose.
func (c *candidate) isRelabelledSecret() bool {
	return generates(c.old, c.new) && c.rename().Relabels()
}

// firm reports whether the identity that the two share is one that a successor could not take while the old object
// lives. A VPC's address range, for one, is not.
func (c *candidate) firm() bool {
	if !c.identified() {
		return false
	}
	unique := catalog.UniqueNames(c.family.name)
	presumed := !c.family.listed && !generates(c.old, c.new) // keys and tokens may share a name
	return presumed || c.family.listed && c.old.stake() == catalog.Remade || c.find(func(r *remark, o outcome) bool {
		return r.role == catalog.Name && o == same && (slices.Contains(unique, r.path()) || r.isBuiltName())
	}) != nil
}

// proven reports whether the identity is firm by the catalogue's word, and not just presumed to be.
func (c *candidate) proven() bool { return c.family.listed && c.firm() }

func (c *candidate) rename() words.Rename { return words.Rename{From: c.old.Addr, To: c.new.Addr} }

func (o *object) stake() catalog.Stake { return catalog.StakeOfObject(o.Addr.Type, o.Values) }

// isBuiltName reports whether a value is text around references, as "logs-${random_id.suffix.hex}" is.
func (r *remark) isBuiltName() bool {
	return r.new != nil && len(r.new.formulas) == 1 && r.new.formulas[0].text != nil && !r.new.formulas[0].whole()
}

// isReference reports whether a value is the id of another object.
func (r *remark) isReference() bool {
	return len(r.links) > 0 && !r.isBuiltName() || catalog.HoldsID(r.path())
}

// A title is what people call an object, and a description is what they say of it.
func (r *remark) isTitle() bool       { return r.role == catalog.Label && !r.isDescription() }
func (r *remark) isDescription() bool { return r.path() == "description" || r.path() == "comment" }

// isGiven reports whether the two agree on some text or reference that the new block sets.
func (c *candidate) isGiven(r *remark, o outcome) bool {
	return o == same && (r.path() == provisioners || r.old != nil && r.old.values[0].Kind() == plan.String &&
		c.new.sets(r.path()))
}

// isOwn reports whether they agree on a value that no other object of the type has. Between two states only a reference
// to a pair counts, since each state may have its own object of any description.
func (c *candidate) isOwn(r *remark, o outcome) bool {
	if !c.isGiven(r, o) || r.old == nil || c.Apart && len(r.links) == 0 {
		return false
	}
	return slices.ContainsFunc(plan.Canons(r.old.values), func(text string) bool {
		bearers := c.bearers(c.family, r.path(), text)
		return !slices.ContainsFunc(bearers, func(b bearer) bool {
			return b.text == text && b.object != c.old && (!r.isTitle() || len(bearers) > few || !c.hasOtherParent(b.object))
		})
	})
}

// hasOtherParent reports whether an object lies under another parent than the one that the two share.
func (c *candidate) hasOtherParent(other *object) bool {
	return c.find(func(r *remark, o outcome) bool {
		return r.role >= catalog.Place && c.isGiven(r, o) &&
			!slices.Equal(plan.Canons(r.old.values), plan.Canons(other.at(r.path())))
	}) != nil
}

// movedTogether reports whether other pairs go between the same modules or keys, and none speaks against that.
func (c *candidate) movedTogether() bool {
	module, key := c.layout.showsModule(c.index, c.old, c.new), c.layout.showsKey(c.old, c.new)
	return module && (key || c.layout.keepsKey(c.old, c.new)) || key && c.old.Addr.Module == c.new.Addr.Module
}

// retitled returns a title that changes, unless the new one only adds words to it, or a tag that names another holder.
// Two objects that bear one name are told apart by their descriptions.
func (c *candidate) retitled() *remark {
	return c.find(func(r *remark, o outcome) bool {
		return o == changed && (r.isDescription() && c.isNamed() ||
			(r.isTitle() || catalog.IsTag(r.path()) && words.NamesHolder(r.path())) && !extendsTitle(r))
	})
}

func extendsTitle(r *remark) bool {
	return r.old != nil && r.new != nil && len(r.old.values) == 1 && len(r.new.values) == 1 && !r.old.values[0].Sealed() &&
		words.Extends(r.old.values[0].Text(), r.new.values[0].Text())
}

// An editSize is how far the settings of two objects differ. The weaker the evidence, the less it bears.
type editSize uint8

const (
	noEdit    editSize = iota // at most, tags are added
	smallEdit                 // numbers and switches change, settings are added, or lists grow or shrink
	textEdit                  // text changes or goes, or cannot be compared
	anyEdit                   // a reference leads to another object
)

func (c *candidate) sizeOf(r *remark, o outcome) editSize {
	if o < unknown {
		return noEdit
	}
	tag, effect := catalog.IsTag(r.path()), catalog.EffectOf(c.family.name, r.path())
	ownName := func(r *remark, o outcome) bool { return r.role == catalog.Name && c.isOwn(r, o) }
	switch {
	case o == added && tag, r.path() == provisioners:
		return noEdit
	case o == unknown:
		return textEdit
	case o == added && catalog.HoldsID(r.path()) && effect == catalog.EffectUnknown &&
		(!c.identified() || !c.family.recorded && c.rename().Relabels()):
		return anyEdit // it may be what the object is made from, as a snapshot is
	case !c.family.recorded && r.role == catalog.Setting && !tag && r.links == nil && (!c.identified() ||
		o == changed && !c.new.sets("name") && strings.HasSuffix(r.path(), "_id") ||
		c.new.values.Attr(r.path()).Kind() == plan.String && !isSymbolic(r.new) && !isSymbolic(r.old)):
		return anyEdit // nothing says what makes one object of this type another
	case o == changed && r.old != nil && len(r.new.values) == 1 && c.old.stake() == catalog.Data &&
		catalog.Shrinks(r.path(), r.old.values[0].Text(), r.new.values[0].Text()):
		return anyEdit
	case o == added, o == removed && tag, words.Tunes(r.path()) && len(r.links) == 0, !r.old.isText() && !r.new.isText():
		return smallEdit
	case o == removed:
		return textEdit
	case (tag || r.isTitle()) && (c.movedTogether() || extendsTitle(r)), grewOrShrank(r):
		return smallEdit // a refactor often retags all that it moves
	case strings.Contains(r.path(), "."), effect == catalog.InPlace && c.isNamed():
	// Where others have the name too, what differs may be what tells them apart.
	case c.leadsElsewhere(r),
		c.rests(sameName) && !c.Apart && c.find(ownName) == nil,
		effect == catalog.EffectUnknown && !c.identified() && generates(c.old, c.new): // it may be the key itself
		return anyEdit
	}
	return textEdit
}

// leadsElsewhere reports whether a changed value named one object and now names another, by reference or by name.
func (c *candidate) leadsElsewhere(r *remark) bool {
	if len(r.new.formulas) > 0 {
		return !slices.ContainsFunc(r.new.formulas, func(f *formula) bool { return f.members != nil || f.words != nil }) &&
			!r.isBuiltName()
	}
	return catalog.HoldsID(r.path()) || r.old != nil && c.namesAnother(c.old, r.old.values[0].Canon())
}

// grewOrShrank reports whether a flat list only gained, or only lost, members.
func grewOrShrank(r *remark) bool {
	if r.old == nil || len(r.new.formulas) > 0 || strings.Contains(r.path(), ".") {
		return false
	}
	all := plan.Canons(slices.Concat(r.old.values, r.new.values))
	return len(all) == max(len(plan.Canons(r.old.values)), len(plan.Canons(r.new.values)))
}

// bears returns the largest edit that the evidence outweighs. It bears one size more, up to text, with a second kind of
// evidence or within a wider move. It bears one size less, down to small, where the object is rewritten.
func (c *candidate) bears() (size editSize) {
	for _, e := range c.evidence {
		size = max(size, e.bears)
	}
	_, counted := c.new.Addr.Key.Index() // an index passes to whatever comes next in the list
	if size < textEdit && len(c.evidence) > 0 && (!counted || c.evidence[0] != movesWithNeighbours) &&
		(len(c.evidence) > 1 || c.movedTogether()) {
		size++
	}
	if size > smallEdit && c.rewritten() && !c.proven() {
		size--
	}
	return size
}

// rewritten reports whether the text of several settings changes, which makes a namesake as likely. So does one edit at
// an unrelated address, where the two share only a name. But a name holds at an address that keeps all its words.
func (c *candidate) rewritten() bool {
	edits, rename := 0, c.rename()
	return c.find(func(r *remark, o outcome) bool {
		if o.differs() && r.role == catalog.Setting && !catalog.IsTag(r.path()) && c.sizeOf(r, o) >= textEdit {
			edits++
		}
		return edits > 1 || edits == 1 && c.identified() &&
			(rename.Relabels() || !c.movedTogether() && rename.Reversed().LosesWord())
	}) != nil && (rename.LosesWord() || !c.identified() || !c.new.sets("name"))
}

// editBeyond returns a difference that is larger than size, or nil.
func (c *candidate) editBeyond(size editSize) *remark {
	if size == anyEdit {
		return nil
	}
	return c.find(func(r *remark, o outcome) bool { return c.sizeOf(r, o) > size })
}
