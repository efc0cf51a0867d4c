package match

import (
	"slices"
	"strings"
	"unicode"

	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/catalog"
	"github.com/planward/planward/internal/terraform/plan"
)

// An evidence is one way to tell an object from its successor.
//
// No row may count a pending link for the candidate. So no pair rests on one that rests on it.
type evidence struct {
	name string
	// bears is the largest edit that may come with it.
	bears editSize
	// identifies means that it is of the object's identity. Most vetoes then yield.
	identifies bool
	confidence report.Confidence
	holds      func(*candidate) bool
	// say words it for the report. The values that the two share are listed apart.
	say func(*candidate, wording) report.Text
}

// evidences lists the rows from the surest. Pairs are made in this order.
var evidences = []*evidence{
	sameIdentity, sameName, samePlaceInConsumer, sameTitle, sameDescription, sameStem, sameConfiguration, childOfPair,
	movesWithNeighbours, keepsItsLabel,
}

// The catalogue says which attributes name one real object, and all of them agree.
var sameIdentity = &evidence{
	name: "same identity", bears: anyEdit, identifies: true, confidence: report.ConfidenceHigh,
	holds: func(c *candidate) bool { return c.family.listed && c.sharesName() },
}

// For a type that the catalogue lacks, the same by the way that providers name attributes and spell ids. A reference
// that changes may be a part of the identity that was not recognised.
var sameName = &evidence{
	name: "same name", bears: textEdit, identifies: true, confidence: report.ConfidenceHigh,
	holds: func(c *candidate) bool { return !c.family.listed && c.sharesName() },
}

// sharesName reports whether a name agrees, and all that scopes it is settled.
func (c *candidate) sharesName() bool {
	orphan := c.isOrphan()
	return c.find(func(r *remark, o outcome) bool {
		if r.role != catalog.Name || o != same || catalog.IsPrefix(r.path()) {
			return false
		}
		// A name means nothing until its parent is known, but the id of another object does: an association is known
		// by its subnet before its route table is. One parent has many credentials, and so names none of them.
		return !r.isReference() && !orphan || r.isReference() && !generates(c.old, c.new) && (!orphan || c.isOwn(r, o))
	}) != nil
}

// isOrphan reports whether a part of the identity refers to an object that has no pair yet.
func (c *candidate) isOrphan() bool {
	return c.find(func(r *remark, o outcome) bool { return r.role >= catalog.Place && o == pending }) != nil
}

// What held the old object's value now refers to the new one, under the same key or in the same words.
var samePlaceInConsumer = &evidence{
	name: "same place in a consumer", bears: smallEdit, confidence: report.ConfidenceHigh,
	holds: func(c *candidate) bool { return c.witness() != nil },
	say: func(c *candidate, w wording) report.Text {
		u := firstOf(c.uses[c.new.number], func(u *use) bool { return (u.samePlace || u.member) && u.from(c.old) })
		return report.Say("%s held the old object's value, and now refers to the new one.", w.use(u))
	},
}

func (c *candidate) witness() *use {
	return firstOf(c.uses[c.new.number], func(u *use) bool {
		// Members of a list have no places of their own, unless their keys give them one.
		keyed := u.member && !c.new.Addr.Key.IsZero() && c.layout.keepsKey(c.old, c.new)
		return (u.samePlace || keyed) && u.from(c.old)
	})
}

// People gave both the same Name tag or display name, and gave it to no other object of the type. Under an
// unrelated label, one that a whole stack bears does not count.
var sameTitle = &evidence{
	name: "same title", bears: textEdit, confidence: report.ConfidenceHigh,
	holds: func(c *candidate) bool {
		return c.find(func(r *remark, o outcome) bool {
			return r.isTitle() && c.isOwn(r, o) &&
				(!c.rename().Relabels() || len(c.holdersOf(r.old.values[0].Canon())) <= maxTitled)
		}) != nil
	},
}

// maxTitled is how many objects may share a title as the parts of one thing: a gateway, its address and its routes.
const maxTitled = 3

// The same for a description, which is copied from block to block more often.
var sameDescription = &evidence{
	name: "same description", bears: smallEdit, confidence: report.ConfidenceMedium,
	holds: func(c *candidate) bool {
		return c.find(func(r *remark, o outcome) bool { return r.isDescription() && c.isOwn(r, o) }) != nil
	},
}

// The part of a generated name that the author wrote agrees, and no other object of the type has it. That is a
// name_prefix, or the text around a random suffix.
var sameStem = &evidence{
	name: "same stem", bears: smallEdit, confidence: report.ConfidenceMedium,
	holds: func(c *candidate) bool { return c.stem() != nil },
	say:   naming("No other object of the type has the stem of their %s.", (*candidate).stem),
}

func (c *candidate) stem() *remark {
	return c.find(func(r *remark, o outcome) bool {
		if r.role != catalog.Name || r.old == nil || c.Apart {
			return false
		}
		if catalog.IsPrefix(r.path()) && o == same {
			return c.isOwn(r, o)
		}
		if o != pending || !r.isBuiltName() {
			return false
		}
		text, size := r.new.formulas[0].text, len(r.old.values[0].Text())
		bearers := c.bearers(c.family, r.path(), text[0])
		return strings.ContainsFunc(strings.Join(text, ""), unicode.IsLetter) && len(bearers) <= few &&
			!slices.ContainsFunc(bearers, func(b bearer) bool {
				// Suffixes of one kind have one length, which keeps "logs-" apart from "logs-archive-".
				return b.object != c.old && strings.HasSuffix(b.text, text[len(text)-1]) && len(b.text) == size
			})
	})
}

// An object that holds no data, secret or address of its own is nothing but its configuration, and that agrees.
var sameConfiguration = &evidence{
	name: "same configuration", bears: noEdit, confidence: report.ConfidenceMedium,
	holds: func(c *candidate) bool { return c.distinction() != nil && c.editBeyond(smallEdit) == nil },
	say:   naming("It holds no data, and its settings agree, %s among them.", (*candidate).distinction),
}

// distinction returns a value that the two agree on, and that says what the object is for.
func (c *candidate) distinction() *remark {
	stake := c.old.stake()
	if stake == catalog.Data || generates(c.old, c.new) {
		return nil
	}
	orphan := c.isOrphan()
	return c.find(func(r *remark, o outcome) bool {
		switch {
		case r.role == catalog.Place, r.role == catalog.Label, catalog.IsTag(r.path()), catalog.IsPrefix(r.path()):
			return false
		case orphan && r.role == catalog.Name && !r.isReference():
			return false // any parent may have a child of that name
		case stake == catalog.Remade && !orphan && !c.Apart:
			return c.isGiven(r, o)
		}
		// A plain word may be one of the provider's own, such as a size. A reference counts if it is the object's
		// own, or one of two: the object then joins the others.
		joins := func(other *remark, o outcome) bool { return other != r && other.isReference() && c.isGiven(other, o) }
		if r.isReference() && stake != catalog.Outage && c.isGiven(r, o) && !orphan && !c.Apart && c.find(joins) != nil {
			return true
		}
		return c.isOwn(r, o) && (c.isFreeForm(r, o) || r.isReference() && stake != catalog.Outage)
	})
}

// isFreeForm reports whether the source gives a value on which the two agree as more than one word: as a document, a
// host, a path or a sentence. It asks the source because a packed plan hides such values.
func (c *candidate) isFreeForm(r *remark, o outcome) bool {
	source, argument := c.new.Source, topOf(r.path())
	if !c.isGiven(r, o) || source.Written == nil || r.isReference() && len(r.new.formulas) == 0 {
		return false
	}
	if len(r.new.formulas) > 0 {
		return r.new.formulas[0].members != nil || r.new.formulas[0].words != nil
	}
	if strings.HasSuffix(argument, "policy") || strings.Contains(argument, "cidr") {
		return true
	}
	written := readAll(c.after, argument, c.new.evaluate(source.Written, argument)).at(r.path())
	return written != nil && slices.ContainsFunc(written.values, func(v plan.Value) bool {
		text := v.Text()
		if strings.HasPrefix(text, "${") {
			return source.Sparse // an input that only a caller knows, and that no other object is given
		}
		return strings.ContainsAny(text, "{/@ ") || strings.Count(text, ".") > 1 && len(text) > len("db.t4g.xlarge")
	})
}

// The object's parent is moved in the same change, and had no other child of the type that is like it.
var childOfPair = &evidence{
	name: "child of a pair", bears: noEdit, confidence: report.ConfidenceMedium,
	holds: func(c *candidate) bool {
		return c.parent() != nil && (c.old.stake() != catalog.Data || !c.rename().Relabels())
	},
	say: naming("It is the only one whose %s names that moved object.", (*candidate).parent),
}

func (c *candidate) parent() *remark {
	return c.find(func(r *remark, o outcome) bool {
		if o != same || r.old == nil || r.role == catalog.Label {
			return false
		}
		// A name is known before apply, and so makes no link.
		named := !c.Apart && !strings.Contains(r.path(), ".") && c.movedNames[r.old.values[0].Canon()]
		return (named || len(r.links) > 0) && (c.isOwn(r, o) || c.rests(sameConfiguration) && c.find(c.isFreeForm) != nil)
	})
}

// Other pairs show that its module, its key or its block became the new one's, and the rest of the address stays.
var movesWithNeighbours = &evidence{
	name: "moves with its neighbours", bears: smallEdit, confidence: report.ConfidenceMedium,
	holds: func(c *candidate) bool {
		o, n := c.old, c.new
		block := c.layout.blocks[shift[addr.Resource]{o.block, n.block}]
		stays := o.Addr.Module == n.Addr.Module && c.layout.keepsKey(o, n)
		return !c.Apart && (c.movedTogether() && (block || o.Addr.Name == n.Addr.Name) || stays && block)
	},
	say: saying("The objects beside it make the same move."),
}

// The author's own name for the object stays in its address, as when random_id.logs becomes module.logs.random_id.this
// or random_id.suffix["logs"]. In a module whose other objects are all new, it is more likely one more of those.
var keepsItsLabel = &evidence{
	name: "keeps its label", bears: noEdit, confidence: report.ConfidenceMedium,
	holds: func(c *candidate) bool {
		in := c.new.Addr.Module
		known := in == c.old.Addr.Module || in.IsRoot() || c.newsIn[in] == 1 || c.layout.showsModule(c.index, c.old, c.new)
		return !c.Apart && (c.old.Addr == c.new.Addr || known && c.rename().KeepsNames())
	},
	say: saying("Their settings agree, and the address keeps the name that the object had."),
}
