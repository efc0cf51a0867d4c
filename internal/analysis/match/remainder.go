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
	kept   *use // one of the edits that is of plain text in a kept object; without the source, any change or loss
}

// firstEdit returns the first of some edits that passes a test. Where there are too many to read, any passes.
func firstEdit(edits []*edit, test func(*edit) bool) *use {
	if e := firstOf(edits, func(e *edit) bool { return len(edits) > maxMembers || test(e) }); e != nil {
		return &e.use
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
	p.left = &remainder{edits: map[*object][]*edit{}, nearby: map[slot][]*edit{}}
	for _, n := range slices.Concat(p.news, p.kept) {
		compared := p.pastOf(n)
		for i := 0; compared != nil && i < len(compared.remarks); i++ {
			r := &compared.remarks[i]
			if p.outcomeOf(r).differs() && p.isEdit(compared, r) {
				p.left.add(n, r)
			}
			if n.was != nil && n.Source.Written == nil && (r.outcome == changed || n.resource.Blocks(provisioners) != nil) {
				p.left.kept = &use{by: n, field: r.field()}
			}
		}
	}
	for _, o := range p.olds {
		if o.Source.Written == nil && p.ofOld[o.number] == nil && !catalog.Generates(o.Addr.Type) {
			p.left.kept = &use{by: o}
		}
	}
	return p.left
}

// isEdit reports whether a difference may give an object another purpose.
func (p *pairing) isEdit(c *comparison, r *remark) bool {
	switch path := r.path(); {
	case r.role >= catalog.Place:
		return true
	case r.outcome == added: // it counts if it makes the object anew, which of an unknown type any text may
		return catalog.ForcesReplacement(c.family.name, path) || !c.family.recorded && path == topOf(path) && r.new.isText()
	case !r.field().isText(), c.old.arguments != nil && !c.old.sets(path), // a default gives way
		catalog.IsTag(path) && !words.NamesHolder(path), r.role == catalog.Label && extendsTitle(r):
		return false
	}
	was, is := p.spell(c.old, r.path()), p.spell(c.new, r.path())
	legible := was != nil && r.new != nil
	if !legible {
		was, is = plan.Canons(c.old.at(r.path())), plan.Canons(r.field().values)
	}
	// A reference stands for one old text if it gives that again, or leads to a secret that is judged by itself.
	broken := func(l link) bool { return p.follow(l) != same && !catalog.Generates(l.to.Addr.Type) }
	return words.Replaced(r.path(), was, is, legible) > len(slices.DeleteFunc(slices.Clone(r.links), broken))
}

func (left *remainder) add(n *object, r *remark) {
	e, at := &edit{use: use{by: n, field: r.field()}, role: r.role}, slotOf(n)
	if words.NamesHolder(at.key.String()) {
		at.key = addr.Key{} // the keys of its block name settings, and not tenants
	}
	e.namesHolder = r.role == catalog.Setting &&
		(at != slotOf(n) || words.NamesHolder(r.path()) || words.NamesHolder(n.Addr.Name))
	if left.edits[n] = append(left.edits[n], e); e.namesHolder || !at.key.IsZero() {
		left.nearby[at] = append(left.nearby[at], e)
	}
	if n.was != nil && r.outcome != added && r.role != catalog.Label && e.field.formulas == nil {
		left.kept = &e.use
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
