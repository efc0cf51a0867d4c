package match

import (
	"slices"
	"strings"

	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/catalog"
	"github.com/planward/planward/internal/terraform/plan"
)

// An edge is the case for and against one pair.
type edge struct {
	old     *old
	new     *fresh
	dropped bool // n has been compared again since

	conflict  *remark // the first difference in identity
	elsewhere apart   // another account or region

	named      bool // an attribute of its identity agrees
	unique     bool // and it is one that no two objects can share
	unsure     bool // part of its identity cannot be compared
	titled     bool // a name that people gave it agrees, such as a Name tag
	retitled   bool
	described  bool // its description agrees
	redescribe bool
	prefixed   bool // the stem of its generated name agrees
	ownPrefix  bool // and no other object has that stem
	respelled  bool
	awaiting   bool
	unverified bool // a configured value cannot be compared
	agreements int

	edits     int  // attributes that would change
	hardEdits int  // those beyond a number, a switch, a new tag or a longer or shorter list
	retagged  bool // a tag has another value
	reworded  bool // a top-level word changed that may be the identity of a type we do not know
	repointed bool // a reference leads to another object
	forced    bool // an edit is known to force a replacement

	support     *use // a consumer that held the old object and refers to the new
	contradicts *use // one that held something else

	fit    fit
	ground ground // what the pair would rest on
	veto   veto
}

// A ground is the kind of evidence that makes a pair, from the weakest.
type ground uint8

const (
	groundless ground = iota
	byValues          // equal configuration
	byPlace           // the same block in a module or under a key that moved
	byLabel
	byConsumer
	byIdentity
)

// A veto is why a likeness is not taken for sameness.
type veto uint8

const (
	noVeto       veto = iota
	contradicted      // a consumer of the new object held something else
	strangers         // the objects around the two differ in identity
	abandoned         // all that used the old object goes with it, or turns to another
	retitled          // an identity that may be reused, another title, and no user to ask
	rekeyed           // another key, and nothing that is this instance's own
)

// weigh compares the values of a pair.
func (m *matcher) weigh(o *old, n *fresh, depth int) edge {
	e := edge{old: o, new: n}
	m.compare(o, n, depth, func(r remark) bool {
		if r.conflicts() {
			conflict := r
			e.conflict = &conflict
			return false
		}
		m.tally(&e, r)
		return true
	})
	if e.conflict == nil {
		e.elsewhere = m.scopes.apart(o, n)
		// With no word of the block, any unknown attribute may be an argument.
		e.unverified = e.unverified || len(m.configured(n.block)) == 0 && m.outline.resource(n.block) == nil
		// Provisioners are in no state, and may be all that there is to an object.
		e.unverified = e.unverified || e.agreements == 0 && m.outline.provisions(n.block)
		if e.edits == 0 && len(regrouped(o, n)) > 0 {
			e.edits, e.hardEdits = 1, 1
		}
	}
	return e
}

func (m *matcher) tally(e *edge, r remark) {
	path := r.field().path
	prefix := r.role == catalog.Name && catalog.IsPrefix(path)
	freeText := r.role == catalog.Label && !catalog.Identifying(e.new.Addr.Type, path)
	switch r.outcome {
	case agrees, respelled:
		e.agreements++
		e.respelled = e.respelled || r.outcome == respelled
		switch {
		case prefix:
			e.prefixed = true
			e.ownPrefix = m.soleBearers(e.old, r)
		case r.role == catalog.Name:
			e.named = true
			e.unique = e.unique || len(r.new.formulas) > 0 || slices.Contains(catalog.UniqueNames(e.new.Addr.Type), path)
		case r.role == catalog.Label && slices.Contains(m.configured(e.new.block), topOf(path)):
			e.described, e.titled = e.described || freeText, e.titled || !freeText
		}
	case awaits:
		e.awaiting = true
		// The rest of a name such as "reports-${random_id.x.hex}" did agree.
		e.named = e.named || r.role == catalog.Name && !prefix && r.new.formulas[0].exact && !r.new.formulas[0].whole()
	case likely:
		e.unverified = true
		e.unsure = e.unsure || r.role == catalog.Name && !r.new.formulas[0].exact
		e.named = e.named || r.role == catalog.Name && !prefix && r.new.formulas[0].exact
	case unknown:
		e.unverified = true
		e.unsure = e.unsure || r.role >= catalog.Place
	default:
		m.tallyEdit(e, r, freeText)
	}
}

func (m *matcher) tallyEdit(e *edge, r remark, freeText bool) {
	path := r.field().path
	tag := catalog.IsTag(path)
	if tag && m.tagEdits[editOf(r)] {
		return // the same edit is made to objects that are surely the same
	}
	e.edits++
	if tag && r.role == catalog.Label && m.retitling[shift[addr.Module]{e.old.Addr.Module, e.new.Addr.Module}] {
		return // sure pairs beside it get new Name tags too
	}
	e.forced = e.forced || catalog.ForcesReplacement(e.new.Addr.Type, path)
	if r.outcome == changed {
		e.retagged = e.retagged || tag
		// A document that names other objects too is merely edited.
		e.repointed = e.repointed || len(r.new.formulas) > 0 && !strings.HasSuffix(path, "policy")
		e.reworded = e.reworded || r.role == catalog.Setting && !e.old.family.listed && isWord(path, r.new)
		if r.role == catalog.Label {
			e.redescribe, e.retitled = e.redescribe || freeText, e.retitled || !freeText
		}
	}
	text := func(f *field) bool {
		return f != nil && (len(f.formulas) > 0 || slices.ContainsFunc(f.values, func(v plan.Value) bool { return v.Kind() == plan.String }))
	}
	if (text(r.old) || text(r.new)) && (!tag || r.outcome == changed) && !grewOrShrank(r) {
		e.hardEdits++
	}
}

// isWord reports whether a field is one plain string at the top of its object.
func isWord(path string, f *field) bool {
	return path == topOf(path) && !strings.HasSuffix(path, "policy") && len(f.values) == 1 && f.values[0].Kind() == plan.String
}

// grewOrShrank reports whether a flat list only gained, or only lost, members.
func grewOrShrank(r remark) bool {
	if r.outcome != changed || r.old == nil || len(r.new.formulas) > 0 || r.new.path != topOf(r.new.path) {
		return false
	}
	was, is := canons(r.old.values), canons(r.new.values)
	return len(canons(slices.Concat(r.old.values, r.new.values))) == max(len(was), len(is))
}

// An edit is a change of one field, comparable between pairs.
type edit struct{ path, from, to string }

func editOf(r remark) edit {
	first := func(f *field) string {
		if f == nil || len(f.values) == 0 {
			return ""
		}
		return f.values[0].Canon()
	}
	return edit{r.field().path, first(r.old), first(r.new)}
}

func (e *edge) possible() bool { return e.conflict == nil && e.elsewhere == together }

// relabelled reports whether people call the two objects by different names.
func (e *edge) relabelled() bool { return !e.titled && (e.retitled || e.redescribe) }

// groundOf returns the strongest kind of evidence that a possible pair has.
// The weaker the kind, the less may differ.
func (m *matcher) groundOf(e *edge, supported bool) ground {
	exact := e.edits == 0
	mild := e.hardEdits == 0 && !e.forced && e.edits <= e.agreements
	moderate := !e.forced && !e.retagged && !e.reworded
	// While a reference is only hoped for, the pair would vouch for the very
	// object that it leans on, so nothing else may be amiss.
	leaning := e.awaiting && !exact
	switch {
	case e.named && !e.unique && e.forced && e.relabelled():
		return groundless // it reuses an address or the like, and is new in all else
	case e.named && !e.unsure && (!leaning || e.unique) && (!e.new.narrowed || exact || e.titled || supported || e.fit >= placed):
		return byIdentity
	case m.From != m.To:
		return groundless
	case supported && !e.relabelled() && (exact || mild || e.named || e.titled || (e.described || e.prefixed) && moderate):
		return byConsumer
	case !e.unsure && e.ownPrefix && !e.retitled && !e.retagged && !e.repointed && !leaning:
		return byLabel
	case !e.unsure && !e.relabelled() && (e.titled || e.described && moderate || e.prefixed && mild && !e.unverified):
		return byLabel
	case e.fit == sameBlock, e.fit == placed && !e.relabelled() && (exact || e.named || !e.forced && e.hardEdits <= e.agreements):
		return byPlace
	case exact && !e.unsure && (!e.unverified || e.fit >= sameBody):
		return byValues
	case mild && !e.unsure && !e.unverified && !e.awaiting && !e.relabelled() && m.sharesRareValue(e):
		return byValues
	}
	return groundless
}

// judge builds the whole case for one pair.
func (m *matcher) judge(o *old, n *fresh, consumers *testimony) edge {
	e := m.weigh(o, n, 0)
	if !e.possible() {
		return e
	}
	if e.support = consumers.support[o]; e.support == nil {
		e.contradicts = consumers.witness
	}
	e.fit = m.structure.fit(o, n)
	if e.ground = m.groundOf(&e, e.support != nil); e.ground != groundless {
		if e.veto = m.vetoOf(&e); e.veto != noVeto {
			e.ground = groundless
		}
	}
	return e
}

// maxDepth is how many references away a hope is examined. A false one
// further out is caught when the pairs are checked at the end.
const maxDepth = 2

// compatible reports whether o would be paired with n, given a consumer.
func (m *matcher) compatible(o *old, n *fresh, depth int) bool {
	if o.family != n.family || m.banned[couple{o, n}] {
		return false
	}
	if depth > maxDepth {
		return true
	}
	key := hope{couple{o, n}, depth}
	ok, seen := m.hoped[key]
	if !seen {
		e := m.weigh(o, n, depth)
		if ok = e.possible(); ok {
			e.fit = m.structure.fit(o, n)
			// What a module's pairs will show of its Name tags is not known yet.
			retitledOnly := e.edits == 1 && e.retitled && o.Addr.Module != n.Addr.Module
			ok = m.groundOf(&e, true) != groundless || e.edits == 0 || retitledOnly
		}
		m.hoped[key] = ok
	}
	return ok
}

type couple struct {
	old *old
	new *fresh
}

type hope struct {
	couple
	depth int
}

// rank orders the edges of one object. Two edges of equal rank are rivals
// that nothing tells apart.
func (e *edge) rank(withStructure bool) int {
	rank := 0
	for _, merit := range []bool{
		e.named && !e.unsure, e.support != nil, e.titled, e.edits == 0, !e.respelled, !e.unverified,
	} {
		if rank <<= 1; merit {
			rank++
		}
	}
	if rank <<= 3; withStructure {
		rank += int(e.fit)
	}
	return rank
}

// contends reports whether the edge keeps a weaker one from being taken. One
// that is not enough for a pair may still be the truth.
func (e *edge) contends() bool {
	return e.open() || e.possible() && e.veto == noVeto && e.edits == 0
}

// open reports whether a person should be asked about the pair if it has
// rivals. Within one block a new key is a new object, but a new block under
// new keys is a refactor whose keys may mean nothing.
func (e *edge) open() bool {
	return e.ground != groundless || e.veto == rekeyed && e.old.block != e.new.block && e.edits == 0
}
