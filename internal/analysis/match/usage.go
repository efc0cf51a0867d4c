package match

import (
	"slices"
	"sort"
	"strings"

	"github.com/planward/planward/internal/report"
)

// What now refers to the new object held something else in that very place.
var consumerHeldAnother = &veto{
	name:    "a consumer held another",
	applies: func(c *candidate) bool { return !c.isNamed() && c.contradiction() != nil },
	say: func(c *candidate, w wording) report.Text {
		return report.Say("%s refers to it, but held another object's value.", w.use(c.contradiction()))
	},
}

// contradiction passes over a consumer that held a plain value, if another consumer vouches for the object.
func (c *candidate) contradiction() *use {
	return firstOf(c.uses[c.new.number], func(u *use) bool {
		return u.samePlace && !u.from(c.old) && (len(u.olds) > 0 || c.witness() == nil)
	})
}

// Others used the old object, and each of them is destroyed or turns to something else. Its purpose ends.
var abandoned = &veto{
	name:    "abandoned",
	applies: func(c *candidate) bool { return c.usage().differs() },
	say:     saying("Everything that used the old object is destroyed, or turns to something else."),
}

// What used the old object refers to the new one, but under another key or in other words.
var otherPlace = &veto{
	name: "another place in a consumer", asks: true,
	applies: func(c *candidate) bool { return c.usage() == unknown },
	say:     saying("Not all that used the old object is seen to hold the new one in its place."),
}

// usage says what the users of the old object do for the new one. That is known only once the search ends.
//
// One user that carries on is enough. But an output is only a name, and a user that is paired without an identity may
// have needed this very pair. Where only such users speak for a generated value, all the others must agree. And no
// user that lives on may give such a value up.
func (c *candidate) usage() outcome {
	if c.undecided == nil || c.Apart || c.isNamed() {
		return silent
	}
	witness, best, worst := c.witness(), changed+1, silent
	strict := witness != nil && generates(c.old, c.new) && !slices.ContainsFunc(c.uses[c.new.number], func(u *use) bool {
		sure := u.by.number < 0 || c.ofNew[u.by.number].stated() || c.ofNew[u.by.number].identified()
		return u.samePlace && u.from(c.old) && u.by.Output == "" && sure
	})
	// A use that cannot be seen may hide another holder, unless the value follows its parent or its whole module.
	inStep := c.rests(movesWithNeighbours) && c.old.Addr.Key == c.new.Addr.Key &&
		(c.old.Addr.Module == c.new.Addr.Module || betweenCalls(c.core(c.old, c.new)))
	trusted := !strict && (!generates(c.old, c.new) || c.rests(childOfPair) || inStep)
	for _, h := range c.usersOf(c.old, c.new) {
		if found := c.carriesOn(h, trusted); found != silent {
			best, worst = min(best, found), max(worst, found)
		}
	}
	switch {
	case strict, (witness != nil || !best.differs()) && worst == changed && generates(c.old, c.new):
		return min(worst, unknown)
	case witness != nil || worst == silent:
		return silent
	}
	return best
}

// carriesOn says whether a user of the old object goes on to use the new one, is removed, or changes to something else.
func (c *candidate) carriesOn(h holder, trusted bool) outcome {
	after := c.keptComparisons[h.object]
	if h.object.number >= 0 && c.ofOld[h.object.number] != nil {
		after = c.ofOld[h.object.number].comparison
	}
	switch argument := topOf(h.path); {
	case argument == "id", after != nil && !after.old.sets(argument) && !after.new.sets(argument):
		return silent // its provider derives the attribute from those that it is given
	case after == nil && !c.undecided.olds[h.object.number]:
		successor := func(n *object) bool { return n.Addr.Type == h.object.Addr.Type && c.pastOf(n) == nil }
		if slices.ContainsFunc(c.users[c.new.number], successor) {
			return changed // another of its type takes its place, as a new certificate does with a new key
		}
		return removed
	case after == nil:
		return same // it may yet be paired
	}
	found, remarks := changed, after.remarks
	if slices.Contains(c.users[c.new.number], after.new) {
		found = unknown // it has the new object somewhere
	}
	if len(remarks) > maxMembers { // of a large map, only the member that held the value is read
		i := sort.Search(len(remarks), func(i int) bool { return remarks[i].path() >= h.path })
		remarks = remarks[i:min(i+1, len(remarks))]
	}
	for _, r := range remarks {
		if r.new == nil || topOf(r.path()) != topOf(h.path) {
			continue
		}
		i := slices.IndexFunc(r.links, func(l link) bool { return l.to == c.new && l.from(c.old) })
		there := strings.HasPrefix(h.path, r.path())
		switch {
		case i >= 0 && (r.links[i].samePlace || r.links[i].member):
			return same
		case there && (r.outcome == unknown && trusted || len(r.new.formulas) > few || i < 0 && c.outcomeOf(&r) <= pending):
			return same // the use cannot be seen, is one of a long list, or comes by way of another object
		case there && r.outcome == unknown:
			found = unknown
		}
	}
	return found
}
