package match

import (
	"slices"
	"strings"

	"github.com/planward/planward/internal/terraform/catalog"
	"github.com/planward/planward/internal/terraform/plan"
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
	// evidence lists the rows that hold, from the surest, and rank orders such lists.
	evidence []*evidence
	rank     int
	veto     *veto // the first that refuses it, or else the first that asks
}

// sure reports whether the candidate is a pair unless it has a rival.
func (c *candidate) sure() bool { return len(c.evidence) > 0 && c.veto == nil }

func (c *candidate) refused() bool { return c.veto != nil && !c.veto.asks }

// judge applies the table to a comparison.
func (p *pairing) judge(compared *comparison) *candidate {
	c := &candidate{comparison: compared, pairing: p, outcomes: make([]outcome, len(compared.remarks))}
	exact := 1
	for i := range c.remarks {
		if c.outcomes[i] = p.outcomeOf(&c.remarks[i]); c.outcomes[i].differs() {
			exact = 0
		}
	}
	conflicts := c.conflict() != nil
	for _, e := range p.rows.evidences {
		if c.rank <<= 1; !conflicts && !(e.backsUp && c.firm()) && e.holds(c) {
			c.evidence, c.rank = append(c.evidence, e), c.rank|1
		}
	}
	c.rank = c.rank<<1 | exact
	for _, v := range p.rows.vetoes {
		if (c.veto == nil || c.veto.asks && !v.asks) && v.applies(c) {
			c.veto = v
		}
	}
	return c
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

func (c *candidate) conflict() *remark { return c.find(conflicts) }

// rests reports whether one of some rows is among the evidence.
func (c *candidate) rests(rows ...*evidence) bool {
	return slices.ContainsFunc(rows, func(e *evidence) bool { return slices.Contains(c.evidence, e) })
}

// identified reports whether the evidence is of the object's identity, rather than of its likeness.
func (c *candidate) identified() bool { return len(c.evidence) > 0 && c.evidence[0].identifies }

// firm reports whether the identity that the two share is one that a successor could not take while the old object
// lives. A VPC's address range, for one, is not.
func (c *candidate) firm() bool {
	if !c.identified() {
		return false
	}
	unique := catalog.UniqueNames(c.family.name)
	return !c.family.listed || c.stake() == catalog.Remade || c.find(func(r *remark, o outcome) bool {
		return r.role == catalog.Name && o == same && (slices.Contains(unique, r.path()) || r.isBuiltName())
	}) != nil
}

func (c *candidate) stake() catalog.Stake {
	return catalog.StakeOfObject(c.old.Addr.Type, c.old.Values)
}

// isBuiltName reports whether a value is text around references, as "logs-${random_id.suffix.hex}" is.
func (r *remark) isBuiltName() bool {
	return r.new != nil && len(r.new.formulas) == 1 && r.new.formulas[0].text != nil && !r.new.formulas[0].whole()
}

// isReference reports whether a value is the id of another object.
func (r *remark) isReference() bool { return len(r.links) > 0 && !r.isBuiltName() || holdsID(r.path()) }

// isTitle reports whether a value is what people call the object, rather than what they say of it.
func (c *candidate) isTitle(r *remark) bool {
	path := r.path()
	return r.role == catalog.Label && path != "description" && path != "comment"
}

// isGiven reports whether the two agree on some text or reference that the new block sets.
func (c *candidate) isGiven(r *remark, o outcome) bool {
	return o == same && (r.path() == provisioners || r.old != nil && r.old.values[0].Kind() == plan.String &&
		slices.Contains(c.new.arguments, topOf(r.path())))
}

// isOwn reports whether they agree on a value that no other object of the type has. Between two states only a reference
// to a pair counts, since each state may have its own object of any description.
func (c *candidate) isOwn(r *remark, o outcome) bool {
	if !c.isGiven(r, o) || c.apart && len(r.links) == 0 {
		return false
	}
	return r.old != nil && slices.ContainsFunc(r.old.values, func(v plan.Value) bool {
		return c.soleBearer(c.family, c.old, r.path(), v)
	})
}

// movedTogether reports whether other pairs go between the same modules or keys, and none speaks against that.
func (c *candidate) movedTogether() bool {
	module, key := c.layout.showsModule(c.index, c.old, c.new), c.layout.showsKey(c.old, c.new)
	return (module || key) && (module || c.old.Addr.Module == c.new.Addr.Module) && (key || c.layout.keepsKey(c.old, c.new))
}

// retitled returns the title that changes, unless another stays or the new one only adds words to it.
func (c *candidate) retitled() *remark {
	if c.find(func(r *remark, o outcome) bool { return o == same && c.isTitle(r) }) != nil {
		return nil
	}
	return c.find(func(r *remark, o outcome) bool { return o == changed && c.isTitle(r) && !extendsTitle(r) })
}

func extendsTitle(r *remark) bool {
	if len(r.old.values) != 1 || len(r.new.values) != 1 || r.old.values[0].Sealed() {
		return false
	}
	was, is := wordsOf(r.old.values[0].Text()), wordsOf(r.new.values[0].Text())
	_, successor := movesOn(was, is)
	return len(was) > 0 && len(without(was, is)) == 0 && !successor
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
	isText := func(f *field) bool {
		return f != nil && (len(f.formulas) > 0 || slices.ContainsFunc(f.values, func(v plan.Value) bool { return v.Kind() >= plan.String }))
	}
	tag := catalog.IsTag(r.path())
	switch {
	case o < unknown, o == added && tag, r.path() == provisioners:
		return noEdit
	case o == unknown:
		return textEdit
	case o == added, o == removed && tag, !isText(r.old) && !isText(r.new):
		return smallEdit
	case o == removed:
		return textEdit
	case (tag || c.isTitle(r)) && (c.movedTogether() || extendsTitle(r)), grewOrShrank(r):
		return smallEdit // a refactor often retags all that it moves
	case !strings.Contains(r.path(), ".") && c.leadsElsewhere(r):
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
	return r.old != nil && len(r.old.values) == 1 && (holdsID(r.path()) || c.namesAnother(c.old, r.old.values[0].Canon()))
}

// grewOrShrank reports whether a flat list only gained, or only lost, members.
func grewOrShrank(r *remark) bool {
	if r.old == nil || len(r.new.formulas) > 0 || strings.Contains(r.path(), ".") {
		return false
	}
	all := canons(slices.Concat(r.old.values, r.new.values))
	return len(all) == max(len(canons(r.old.values)), len(canons(r.new.values)))
}

// bears returns the largest edit that the evidence outweighs. It bears one size more, up to text, with a second kind of
// evidence or within a wider move.
func (c *candidate) bears() (size editSize) {
	for _, e := range c.evidence {
		size = max(size, e.bears)
	}
	if size < textEdit && (len(c.evidence) > 1 || len(c.evidence) > 0 && c.movedTogether()) {
		size++
	}
	return size
}

// editBeyond returns a difference that is larger than size, or nil.
func (c *candidate) editBeyond(size editSize) *remark {
	return c.find(func(r *remark, o outcome) bool { return c.sizeOf(r, o) > size })
}
