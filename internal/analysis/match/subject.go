package match

import (
	"cmp"
	"slices"

	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/catalog"
	"github.com/planward/planward/internal/terraform/plan"
	"github.com/planward/planward/internal/words"
)

// A refactor changes addresses and little else. So an object with no name is believed to be the same only as far as the
// things around it stay the same. These rows read what is left to change once all pairs are moved, so they apply when
// the search ends.

// The label names something that the change takes away or brings, as contoso_key does when sftp.contoso.com goes.
var otherSubject = &veto{
	name: "another subject", asks: true,
	applies: func(c *candidate) bool {
		return c.undecided != nil && c.subject() != "" && !c.proven() && !c.rests(sameConfiguration)
	},
	say: func(c *candidate, _ wording) report.Text {
		return report.Say("Its label changes (%s), and so do other values. It may serve something else now.", c.subject())
	},
}

// subject returns a word that leaves both the label and the values, or enters both, or "".
func (c *candidate) subject() string {
	rename, left := c.rename(), c.remainder()
	only := func(on side, label []string) string {
		return firstOf(label, func(word string) bool { return left.words[word] == on })
	}
	if len(left.words) == 0 || !rename.LosesWord() {
		return ""
	}
	return cmp.Or(only(before, rename.LostByLabel()), only(after, rename.Reversed().LostByLabel()))
}

// What uses the object, or stands beside a user, turns to another host, account or customer.
var editedAround = &veto{
	name: "edits around it", asks: true,
	applies: func(c *candidate) bool { return c.undecided != nil && !c.isNamed() && c.editAround() != nil },
	say: func(c *candidate, w wording) report.Text {
		return report.Say("%s changes too, so it may serve something else now.", w.use(c.editAround()))
	},
}

// editAround returns an edit that counts against the pair. The less that says what the object is, the farther off that
// edit may be: in a user, beside the user of a secret, or anywhere for a secret whose label or key gains a word.
func (c *candidate) editAround() *use {
	secret, left, is := generates(c.old, c.new), c.remainder(), c.new.Addr
	_, counted := is.Key.Index()
	for _, u := range c.uses[c.new.number] {
		counts := func(e edit) bool {
			if e.by != u.by {
				return secret && !c.rests(childOfPair) && (e.namesHolder || counted && e.by.Addr.Key == is.Key)
			}
			// What lies in one block or map with a reference gives that its place, and is judged there.
			within := parentOf(e.field.path)
			return (e.field == u.field || within == "" || within != parentOf(u.field.path)) &&
				(secret || e.role >= catalog.Place || words.NamesEndpoint(e.field.path) || c.rename().Relabels())
		}
		for _, near := range [][]edit{left.edits[slotOf(u.by)], left.edits[slot{module: u.by.Addr.Module}]} {
			for i := 0; i < len(near) && u.from(c.old); i++ {
				if i == maxMembers || counts(near[i]) { // too many edits to read count as well
					return &near[i].use
				}
			}
		}
		if !secret {
			continue
		}
		if h := c.lostClient(u.by); h.object != nil {
			return &use{by: h.object, field: h.object.fields.at(h.path)}
		}
	}
	if secret && left.kept != nil && c.rename().GainsWord() {
		return left.kept
	}
	return nil
}

// lostClient returns a service or a store that named an object, as a workload names the secret that it mounts, and that
// is destroyed.
func (p *pairing) lostClient(n *object) holder {
	was := p.pastOf(n).old.values
	name := cmp.Or(was.Attr("name").Text(), was.Attr("metadata").Index(0).Attr("name").Text())
	return firstOf(p.holdersOf(name), func(h holder) bool {
		o := h.object
		return o.number >= 0 && p.ofOld[o.number] == nil && o.Addr.Type != n.Addr.Type && o.stake() != catalog.Remade
	})
}

// A remainder is the text that still goes or comes once all pairs are moved.
type remainder struct {
	words map[string]side // the sides on which each is spelled
	edits map[slot][]edit
	kept  *use // one of the edits that is of plain text in a kept object
}

// An edit is a field that loses some text which may say whom an object serves.
type edit struct {
	use
	role        catalog.Role
	namesHolder bool // it is a setting, and its path, label or key is one such as "user" or "host"
}

type side uint8

const (
	before side = 1 << iota
	after
)

// remainder reads the values that change and the objects that have no pair. It passes over the titles of the former,
// which a refactor often updates, and over those of the latter that are one more instance of a block that lives on.
func (p *pairing) remainder() *remainder {
	if p.left != nil {
		return p.left
	}
	p.left = &remainder{words: map[string]side{}, edits: map[slot][]edit{}}
	livesOn := map[addr.Resource]bool{}
	for _, n := range slices.Concat(p.news, p.kept) {
		compared := p.pastOf(n)
		if compared == nil {
			continue
		}
		livesOn[compared.old.block.Local()], livesOn[n.block.Local()] = true, true
		for i := range compared.remarks {
			if r := &compared.remarks[i]; r.role != catalog.Label && p.outcomeOf(r).differs() {
				p.addEdit(compared.old, n, r)
			}
		}
	}
	for on, objects := range map[side][]*object{before: p.olds, after: p.news} {
		for _, o := range objects {
			for i := 0; i < len(o.fields) && !livesOn[o.block.Local()]; i++ {
				p.spell(on, o, o.fields[i].path)
			}
		}
	}
	return p.left
}

func (p *pairing) addEdit(o, n *object, r *remark) {
	was, is := p.spell(before, o, r.path()), p.spell(after, n, r.path())
	legible := was != nil && r.new != nil && o.Source.Written != nil
	if !legible {
		was, is = plan.Canons(o.at(r.path())), plan.Canons(r.field().values)
	}
	replaced := words.Replaced(r.path(), was, is, legible)
	for _, l := range r.links {
		if p.follow(l) == same || catalog.Generates(l.to.Addr.Type) {
			replaced-- // the reference gives that text again, or leads to a secret that is judged by itself
		}
	}
	if r.role < catalog.Place && (replaced <= 0 || !r.old.isText() || catalog.IsTag(r.path())) {
		return
	}
	e, at := edit{use: use{by: n, field: r.field()}, role: r.role}, slotOf(n)
	if words.NamesHolder(at.key.String()) {
		at.key = addr.Key{} // the keys of its block name settings, and not tenants
	}
	e.namesHolder = r.role == catalog.Setting &&
		(at != slotOf(n) || words.NamesHolder(r.path()) || words.NamesHolder(n.Addr.Name))
	if p.left.edits[at] = append(p.left.edits[at], e); n.was != nil && e.field.formulas == nil {
		p.left.kept = &e.use
	}
}

// spell returns the texts of a field, and adds their words to the remainder. It takes them from the source, since a
// value may be secret or hidden. Without the source it takes only names.
func (p *pairing) spell(on side, o *object, path string) []string {
	var written fields
	switch {
	case o.Source.Written != nil && o.sets(path) && o.values.Attr(topOf(path)).Len() <= maxMembers:
		written = readAll(p.after, topOf(path), o.evaluate(o.Source.Written, topOf(path)))
	case o.Source.Written == nil && catalog.RoleOf(o.Addr.Type, path) == catalog.Name && o.fields.at(path) != nil:
		written = fields{*o.fields.at(path)}
	}
	for _, text := range written.texts(nil) {
		for _, word := range words.Split(text) {
			p.left.words[word] |= on
		}
	}
	if own := written.at(path); own != nil {
		written = fields{*own}
	}
	return written.texts(nil)
}
