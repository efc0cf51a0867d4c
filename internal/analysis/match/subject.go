package match

import (
	"cmp"
	"slices"
	"strings"

	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/catalog"
	"github.com/planward/planward/internal/words"
)

// A refactor changes addresses and little else. So a new label is believed only as far as the things around the object
// stay the same. These rows read what is left to change once all pairs are moved, so they apply when the search ends.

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

// subject returns a word that leaves both the label and the values, or enters both, or "". Against a secret whose label
// or key gains a word any edit counts, since a host or a customer may change in an object that never names it.
func (c *candidate) subject() string {
	was, is, left := c.old.Addr, c.new.Addr, c.remainder()
	switch {
	case was.Name == is.Name || len(left.words) == 0 && !left.edited:
		return ""
	case left.edited && generates(c.old, c.new) && len(words.Lost(is.Name+is.Key.String(), was.String(), is.Type)) > 0:
		return was.Name
	case len(words.Lost(was.String(), is.String(), is.Type)) == 0:
		return ""
	}
	only := func(on side, this, other addr.Instance) string {
		for _, word := range words.Lost(this.Name, other.String(), is.Type) {
			if left.words[word] == on {
				return word
			}
		}
		return ""
	}
	return cmp.Or(only(before, was, is), only(after, is, was))
}

// A remainder is the text that still goes or comes once all pairs are moved.
type remainder struct {
	words  map[string]side // the sides on which each is spelled
	edited bool            // the text of a kept object changes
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
	p.left = &remainder{words: map[string]side{}}
	livesOn := map[addr.Resource]bool{}
	for _, n := range slices.Concat(p.news, p.kept) {
		compared := p.pastOf(n)
		if compared == nil {
			continue
		}
		livesOn[compared.old.block.Local()], livesOn[n.block.Local()] = true, true
		for i := range compared.remarks {
			if r := &compared.remarks[i]; r.role != catalog.Label && p.outcomeOf(r).differs() {
				p.spell(before, compared.old, r.old)
				p.spell(after, n, r.new)
				p.left.edited = p.left.edited || n.was != nil && r.outcome == changed && r.saysWhom() && r.new.formulas == nil
			}
		}
	}
	for on, objects := range map[side][]*object{before: p.olds, after: p.news} {
		for _, o := range objects {
			for i := 0; i < len(o.fields) && !livesOn[o.block.Local()]; i++ {
				p.spell(on, o, &o.fields[i])
			}
		}
	}
	return p.left
}

// spell adds the words of a field to the remainder. It takes them from the source, since a value may be secret or
// hidden. Without the source it takes only names.
func (p *pairing) spell(on side, o *object, f *field) {
	var written fields
	switch {
	case f == nil:
	case o.Source.Written != nil && o.sets(f.path) && o.values.Attr(topOf(f.path)).Len() <= maxMembers:
		written = readAll(p.after, topOf(f.path), o.evaluate(o.Source.Written, topOf(f.path)))
	case o.Source.Written == nil && catalog.RoleOf(o.Addr.Type, f.path) == catalog.Name:
		written = fields{*f}
	}
	for _, text := range written.texts(nil) {
		for _, word := range words.Split(text) {
			p.left.words[word] |= on
		}
	}
}

// What uses the object is edited too. The object may be meant for someone else now.
var userEdited = &veto{
	name: "its user is edited", asks: true,
	applies: func(c *candidate) bool { return c.undecided != nil && !c.isNamed() && c.editedUser() != nil },
	say: func(c *candidate, w wording) report.Text {
		return report.Say("%s refers to it, but values beside that change too.", w.use(c.editedUser()))
	},
}

// editedUser returns a use beside which some text changes. Unless the object is relabelled, that must be a name, a
// parent or an endpoint.
func (c *candidate) editedUser() *use {
	for i, u := range c.uses[c.new.number] {
		remarks := c.pastOf(u.by).remarks
		edited := func(r remark) bool {
			return r.saysWhom() && !catalog.IsTag(r.path()) && c.outcomeOf(&r) == changed &&
				!slices.ContainsFunc(r.links, func(l link) bool { return l.to == c.new }) &&
				(r.role >= catalog.Place || words.NamesEndpoint(r.path()) || c.relabelled())
		}
		if u.from(c.old) && len(remarks) <= maxMembers && slices.ContainsFunc(remarks, edited) {
			return &c.uses[c.new.number][i]
		}
	}
	return nil
}

// saysWhom reports whether a value may say whom an object serves. A number, a title or a release does not.
func (r *remark) saysWhom() bool {
	return r.old.isText() && r.role != catalog.Label && r.path() != "version" && !strings.HasSuffix(r.path(), "image")
}

// relabelled reports whether each of the two labels has a word that the other address lacks.
func (c *candidate) relabelled() bool {
	lacks := func(a, b addr.Instance) bool { return len(words.Lost(a.Name, b.String(), c.family.name)) > 0 }
	return c.old.Addr.Name != c.new.Addr.Name && lacks(c.new.Addr, c.old.Addr) && lacks(c.old.Addr, c.new.Addr)
}
