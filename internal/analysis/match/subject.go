package match

import (
	"cmp"

	"github.com/planward/planward/internal/analysis/objects"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/catalog"
	"github.com/planward/planward/internal/words"
)

// A refactor changes little but addresses, so an object with no name is believed only as far as the things around it
// stay. around makes a row that asks, once the search ends, if find returns a change or a loss near one of its uses.
func around(name string, find func(c *candidate, u *use) *use) *veto {
	first := func(c *candidate) *use {
		for _, u := range c.uses[c.new.number] {
			if found := find(c, u); found != nil && u.from(c.old) {
				return found
			}
		}
		return nil
	}
	return &veto{
		name: name, asks: true,
		applies: func(c *candidate) bool { return c.undecided != nil && !c.isNamed() && first(c) != nil },
		say: func(c *candidate, w wording) report.Text {
			if u := first(c); u.field != nil {
				return report.Say("%s changes too, so the new object may serve something else.", w.use(u))
			}
			return report.Say("%s is destroyed too, so the new object may serve something else.", first(c).by.Addr)
		},
	}
}

// What uses the object is edited too. The less that speaks for the object, the more edits count: see docs/pairing.md.
var userEdited = around("its user is edited", func(c *candidate, u *use) *use {
	if u.by.was != nil && u.by.was.resource.Provider.Alias != u.by.resource.Provider.Alias && u.by.was.arguments != nil ||
		u.beside == words.Edited || u.beside == words.Joined && generates(c.old, c.new) && c.rename().GainsWord() ||
		(u.beside == words.Tuned || u.by.Output != "" && !u.by.DescribedAs(u.by.was.Object)) && c.isRelabelledSecret() {
		return u
	}
	return firstEdit(c.remainder().edits[u.by], func(e *edit) bool {
		path := e.field.path
		if within := parentOf(path); e.field != u.field && within != "" && within == parentOf(u.field.path) {
			return false // it shares a block or map with the reference, and was judged above
		}
		return e.role >= catalog.Place || words.NamesEndpoint(path) || c.rename().Relabels() ||
			generates(c.old, c.new) && (e.namesHolder || catalog.EffectOf(u.by.Addr.Type, path) != catalog.InPlace ||
				e.role == catalog.Label || topOf(path) == topOf(u.field.path))
	})
})

// A secret's account may be named in another object: a config map beside the secret, or a file under the same index.
var neighbourEdited = around("its user's neighbour is edited", func(c *candidate, u *use) *use {
	nearby, key := c.remainder().nearby, c.new.Addr.Key
	_, counted := key.Index()
	counts := func(e *edit) bool { return e.by != u.by && (e.namesHolder || counted && e.by.Addr.Key == key) }
	if len(nearby) == 0 || !generates(c.old, c.new) || c.rests(childOfPair) {
		return nil
	}
	return cmp.Or(firstEdit(nearby[slotOf(u.by)], counts), firstEdit(nearby[slot{module: u.by.Addr.Module}], counts))
})

// A service or a store that named a secret's user is destroyed, as a pod that mounted the secret is.
var clientLost = around("its user's client goes", func(c *candidate, u *use) *use {
	if !generates(c.old, c.new) {
		return nil
	}
	was := c.pastOf(u.by).old.values
	for _, h := range c.holdersOf(cmp.Or(was.Attr("name").Text(), was.Attr("metadata").Index(0).Attr("name").Text())) {
		if o := h.object; o.number >= 0 && c.ofOld[o.number] == nil && o.stake() != catalog.Remade &&
			h.path != "name" && h.path != "metadata.name" {
			return &use{by: o}
		}
	}
	return nil
})

// A host or a customer may change in an object that never names the secret. So where the label or key of one gains a
// word, an edit of any object that stays counts.
var changeEdited = around("something else is edited", func(c *candidate, _ *use) *use {
	if kept := c.remainder().kept; kept != nil && generates(c.old, c.new) && c.rename().GainsWord() {
		return kept
	}
	return nil
})

// The label trades one word for another, and so do the source's strings: contoso_key goes with sftp.contoso.com.
var otherSubject = &veto{
	name: "another subject", asks: true,
	applies: func(c *candidate) bool { return !c.isNamed() && c.lostSubject() != "" && !c.rests(sameConfiguration) },
	say: func(c *candidate, _ wording) report.Text {
		return report.Say("%s leaves its label and the source, so the new object may serve something else.", c.lostSubject())
	},
}

func (c *candidate) lostSubject() string {
	leaves := func(rename words.Rename, from, to *objects.Source) string {
		return firstOf(rename.LostByLabel(), func(word string) bool { return from.Spells(word) && !to.Spells(word) })
	}
	if leaves(c.rename().Reversed(), c.new.Source, c.old.Source) == "" {
		return ""
	}
	return leaves(c.rename(), c.old.Source, c.new.Source)
}

// The author gives it a new word and explains it anew, which is how one writes of another object.
var otherComment = &veto{
	name: "another comment", asks: true,
	applies: func(c *candidate) bool {
		was, is := c.old.resource.Comment(), c.new.resource.Comment()
		return was != "" && was != is && !c.firm() && !c.rests(sameConfiguration) && c.rename().GainsWord() &&
			c.rename().Rewords(was, is)
	},
	say: saying("Its label and the comment above it both change, so another object may be meant."),
}
