package match

import (
	"slices"

	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/catalog"
	"github.com/planward/planward/internal/terraform/plan"
	"github.com/planward/planward/internal/words"
)

// A remainder is the text that still goes or comes once all pairs are moved.
type remainder struct {
	edits map[*object][]*edit
	// nearby holds the edits that may bear on an object's neighbours: those under a key, and those that name a holder.
	nearby map[slot][]*edit
	kept   *use               // one of the edits that is of plain text in a kept object
	lost   map[string]*object // by each word of its label, an old block that has no pair and is no generated value
}

// firstEdit returns the first of some edits that passes a test. Where there are too many to read, any passes.
func firstEdit(edits []*edit, test func(*edit) bool) *use {
	for i, e := range edits {
		if i == maxMembers || test(e) {
			return &e.use
		}
	}
	return nil
}

// An edit is a field that loses some text which may say whom an object serves.
type edit struct {
	use
	role        catalog.Role
	namesHolder bool // it is a setting, and its path, label or key is one such as "user" or "host"
}

func (p *pairing) remainder() *remainder {
	if p.left != nil {
		return p.left
	}
	p.left = &remainder{edits: map[*object][]*edit{}, nearby: map[slot][]*edit{}, lost: map[string]*object{}}
	livesOn := map[*declaration]bool{}
	for _, n := range slices.Concat(p.news, p.kept) {
		compared := p.pastOf(n)
		if compared == nil {
			continue
		}
		livesOn[compared.old.declaration], livesOn[n.declaration] = true, true
		for i := range compared.remarks {
			if r := &compared.remarks[i]; p.outcomeOf(r).differs() {
				p.addEdit(compared.old, n, r)
			}
		}
	}
	for _, o := range p.olds {
		if !livesOn[o.declaration] && len(o.fields) > 0 && !catalog.Generates(o.Addr.Type) {
			for _, word := range words.Split(o.Addr.Name) {
				p.left.lost[word] = o
			}
		}
	}
	return p.left
}

func (p *pairing) addEdit(o, n *object, r *remark) {
	was, is := p.spell(o, r.path()), p.spell(n, r.path())
	legible := was != nil && r.new != nil
	if !legible {
		was, is = plan.Canons(o.at(r.path())), plan.Canons(r.field().values)
	}
	replaced := words.Replaced(r.path(), was, is, legible)
	for _, l := range r.links {
		if p.follow(l) == same || catalog.Generates(l.to.Addr.Type) {
			replaced-- // the reference gives that text again, or leads to a secret that is judged by itself
		}
	}
	tagged := catalog.IsTag(r.path()) && !words.NamesHolder(r.path()) || r.role == catalog.Label && extendsTitle(r)
	if defaulted := o.arguments != nil && !o.sets(r.path()); r.role < catalog.Place &&
		(replaced <= 0 || !r.old.isText() || tagged || defaulted) {
		return
	}
	e, at := &edit{use: use{by: n, field: r.field()}, role: r.role}, slotOf(n)
	if words.NamesHolder(at.key.String()) {
		at.key = addr.Key{} // the keys of its block name settings, and not tenants
	}
	e.namesHolder = r.role == catalog.Setting &&
		(at != slotOf(n) || words.NamesHolder(r.path()) || words.NamesHolder(n.Addr.Name))
	if e.namesHolder || !at.key.IsZero() {
		p.left.nearby[at] = append(p.left.nearby[at], e)
	}
	if p.left.edits[n] = append(p.left.edits[n], e); n.was != nil && r.role != catalog.Label && e.field.formulas == nil {
		p.left.kept = &e.use
	}
}

// spell returns the texts that the source gives at a path, since the values may be hidden. Without it, there are none.
func (p *pairing) spell(o *object, path string) []string {
	if o.Source.Written == nil || !o.sets(path) || o.values.Attr(topOf(path)).Len() > maxMembers {
		return nil
	}
	written := readAll(p.after, topOf(path), o.evaluate(o.Source.Written, topOf(path)))
	if own := written.at(path); own != nil {
		written = fields{*own}
	}
	return written.texts(nil)
}
