package match

import (
	"slices"
	"strings"

	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/catalog"
	"github.com/planward/planward/internal/terraform/plan"
	"github.com/planward/planward/internal/words"
)

// A veto keeps a candidate from becoming a pair, whatever its evidence.
type veto struct {
	name string
	// asks means that the two may be one object all the same, so the author is asked. Otherwise they are two.
	asks    bool
	applies func(*candidate) bool
	say     func(*candidate, wording) report.Text
}

// vetoes lists those that refuse before those that ask. The first that applies is the one reported.
var vetoes = []*veto{
	otherIdentity, otherRegion, otherAccount, madeAgain, otherProvisioners, otherMembers, consumerHeldAnother, abandoned,
	unknownIdentity, unknownAccount, unknownProvisioners, rotation, keptAsPrevious, otherTitle, otherCall,
	amongStrangers, otherKey, otherSettings, userEdited, neighbourEdited, clientLost, changeEdited,
	otherSubject, otherComment, otherPlace,
}

func saying(text string) func(*candidate, wording) report.Text {
	return func(*candidate, wording) report.Text { return report.Say(text) }
}

// naming words a row by the attribute that it found.
func naming(format string, find func(*candidate) *remark) func(*candidate, wording) report.Text {
	return func(c *candidate, w wording) report.Text { return report.Say(format, w.path(find(c).field())) }
}

// A name or a parent differs, however much else agrees.
var otherIdentity = &veto{
	name:    "another identity",
	applies: func(c *candidate) bool { return c.find(conflicts) != nil },
	say:     func(c *candidate, w wording) report.Text { return w.difference(c, c.find(conflicts)) },
}

var otherRegion = &veto{
	name: "another region",
	applies: func(c *candidate) bool {
		differ := func(was, is string) bool {
			return was != "" && is != "" && was != is && !catalog.Respelled(c.family.name, "location", was, is)
		}
		return differ(c.old.Scope.Region, c.new.Scope.Region) || differ(c.old.Scope.Zone, c.new.Scope.Zone)
	},
	say: saying("It is in another region or zone."),
}

var otherAccount = &veto{
	name:    "another account",
	applies: func(c *candidate) bool { return c.account() == changed },
	say:     saying("It is in another account."),
}

// A plan does not say which provider configuration a destroyed object had.
var unknownAccount = &veto{
	name: "unknown account", asks: true,
	applies: func(c *candidate) bool { return c.account() == unknown },
	say:     saying("The provider has several accounts, and the plan does not tell which holds the old object."),
}

// account compares the accounts, subscriptions, projects or clusters of two objects.
func (c *candidate) account() outcome {
	was, is := c.old.Scope, c.new.Scope
	configured := was.Provider != "" && is.Provider != ""
	alike := configured && (was.Provider == is.Provider || was.Selection == is.Selection)
	if !c.Apart && (alike || !was.Several && !is.Several) {
		return same
	}
	// An id, or a project that both name, ties the two to one account.
	tied := c.find(func(r *remark, o outcome) bool {
		return (o == same || o == pending) && (r.path() == "project" || r.role >= catalog.Place && r.isReference())
	}) != nil
	known := was.Account != "" && is.Account != ""
	switch {
	case known && was.Account != is.Account && c.old.fields.at("project") == nil:
		return changed
	case tied, known && was.Account == is.Account:
		return same
	case configured && was.Selection != is.Selection:
		return changed
	case c.Apart:
		return same
	}
	return unknown
}

// Without a firm identity, an object that Terraform would make again after the move is another object. That covers
// triggers, keepers and the length of a password.
var madeAgain = &veto{
	name:    "made again",
	applies: func(c *candidate) bool { return c.forced() != nil && !c.firm() },
	say:     naming("Its %s differs, which makes a new object.", (*candidate).forced),
}

func (c *candidate) forced() *remark {
	return c.find(func(r *remark, o outcome) bool {
		return o.differs() && !r.ignored && r.path() != provisioners && catalog.ForcesReplacement(c.family.name, r.path())
	})
}

// A move would keep the new provisioner from ever running.
var otherProvisioners = &veto{
	name:    "other provisioners",
	applies: func(c *candidate) bool { return !c.identified() && c.provisioners().differs() },
	say:     saying("It has other provisioners, which a move would keep from running."),
}

var unknownProvisioners = &veto{
	name: "unknown provisioners", asks: true,
	applies: func(c *candidate) bool { return !c.identified() && c.provisioners() == unknown },
	say:     saying("It has provisioners, and whether the old object had the same cannot be seen."),
}

func (c *candidate) provisioners() outcome {
	if last := len(c.remarks) - 1; last >= 0 && c.remarks[last].path() == provisioners {
		return c.outcomes[last]
	}
	return silent
}

// A shared parent is no identity where the object is what joins that parent to others, and those are others now.
var otherMembers = &veto{
	name:    "other members",
	applies: func(c *candidate) bool { return c.otherMembers() != nil },
	say:     naming("It has the same parent, but other %s.", (*candidate).otherMembers),
}

func (c *candidate) otherMembers() *remark {
	ownName := func(r *remark, _ outcome) bool { return r.role == catalog.Name && !r.isReference() }
	if !c.identified() || c.find(ownName) != nil {
		return nil
	}
	return c.find(func(r *remark, o outcome) bool {
		if o != changed || r.old == nil || strings.Contains(r.path(), ".") || c.sizeOf(r, o) < textEdit {
			return false
		}
		list := c.old.values.Attr(r.path()).Len() > 0
		shares := len(plan.Canons(slices.Concat(r.old.values, r.new.values))) < len(r.old.values)+len(r.new.values) ||
			slices.ContainsFunc(r.links, func(l link) bool { return c.follow(l) == same })
		return list && !shares || !c.family.listed && r.isReference()
	})
}

// An unknown name is no agreement. Nor is a name enough where a setting that may belong to it changes.
var unknownIdentity = &veto{
	name: "unknown identity", asks: true,
	applies: func(c *candidate) bool { return c.unknownIdentity() != nil },
	say:     naming("Its %s may identify it, and is not known to stay the same.", (*candidate).unknownIdentity),
}

func (c *candidate) unknownIdentity() *remark {
	return c.find(func(r *remark, o outcome) bool {
		if r.role == catalog.Place && (o == added || o == removed) &&
			(c.new.Source.Sparse || !c.family.recorded || catalog.ForcesReplacement(c.family.name, r.path())) {
			// One side leaves it to the provider, whose default may be any.
			defaults := []string{"default", c.old.Scope.Region, c.old.Scope.Account}
			return len(r.field().values) == 0 || !slices.Contains(defaults, r.field().values[0].Text())
		}
		return r.role >= catalog.Place && o == unknown ||
			(o == changed || o.differs() && !c.new.Source.Sparse) && !r.ignored && catalog.MayIdentify(c.family.name, r.path())
	})
}

// An address that moves on to another year, version or colour is how people ask for a new key or a new fleet.
var rotation = &veto{
	name: "rotation", asks: true,
	applies: func(c *candidate) bool { return c.rotation() != "" },
	say: func(c *candidate, _ wording) report.Text {
		return report.Say("Its address changes in %s, so a new object may be meant, as in a rotation.", c.rotation())
	},
}

// rotation returns the word of the address that hints at one, or "".
func (c *candidate) rotation() string {
	// There is nothing to rotate in an object that is only its configuration, unless it runs or signs something.
	if c.firm() || c.rests(sameConfiguration) && c.provisioners() == silent && !strings.Contains(c.family.name, "_cert") {
		return ""
	}
	was, is := c.old.Addr, c.new.Addr
	if was.Module == is.Module {
		was.Module, is.Module = addr.Module{}, addr.Module{} // so that all instances of a module share the answer
	}
	return memo(&c.generations, words.Rename{From: was, To: is}, words.Rename{From: was, To: is}.MovesOn)
}

// A new key takes the old one's place, and the old one stays on beside it under a label such as "previous".
var keptAsPrevious = &veto{
	name: "kept as the previous one", asks: true,
	applies: func(c *candidate) bool {
		live := func(n *object) bool { return !words.Outgoing(n.Addr.Name + " " + n.Addr.Key.String()) }
		all := memo(&c.outgoing, c.family, func() []*object { return slices.DeleteFunc(slices.Clone(c.family.news), live) })
		waits := func(n *object) bool { return n.Addr.Module == c.new.Addr.Module && c.ofNew[n.number] == nil }
		return slices.ContainsFunc(all[:min(len(all), few)], waits) && live(c.new) && !c.firm() && generates(c.old, c.new)
	},
	say: saying("A new object beside it is labelled as the previous one, and may be the old object, as in a rotation."),
}

// A new Name tag or display name is what a blue-green swap looks like. In a wider move, all may be retitled alike.
var otherTitle = &veto{
	name: "another title", asks: true,
	applies: func(c *candidate) bool {
		return !c.firm() && !c.movedTogether() && (c.retitled() != nil || c.old.ChangesHolder(c.new.Object))
	},
	say: func(c *candidate, w wording) report.Text {
		if c.retitled() == nil {
			return report.Say("Its provider's default tags name another holder.")
		}
		return w.difference(c, c.retitled())
	},
}

// Two calls of a module make equal objects by construction. Only their arguments say whether one call was renamed, or
// one tenant left and another came.
var otherCall = &veto{
	name: "another module call", asks: true,
	applies: func(c *candidate) bool {
		calls := c.core(c.old, c.new)
		return !c.identified() && betweenCalls(calls) && !c.layout.showsModule(c.index, c.old, c.new) && !c.setApart() &&
			c.compareCalls(c.old, c.new, calls) != same
	},
	say: func(c *candidate, _ wording) report.Text {
		calls := c.core(c.old, c.new)
		if c.compareCalls(c.old, c.new, calls) == unknown {
			return report.Say("Without the source, nothing shows that %s is %s renamed.", calls.to, calls.from)
		}
		return report.Say("%s is given other arguments than %s was.", calls.to, calls.from)
	},
}

// setApart reports whether the evidence is a value in which the old object differs from its namesakes under other keys
// or in other module instances. Such a value is not the block's own text.
func (c *candidate) setApart() bool {
	own := c.rests(sameStem) || c.find(c.isOwn) != nil
	return c.rests(childOfPair) || own && c.namesakes(c.family, c.old.Addr.Name) > 1
}

// The objects under the same labels in the two module calls have other identities more often than the same.
var amongStrangers = &veto{
	name: "among strangers", asks: true,
	applies: func(c *candidate) bool {
		return betweenCalls(c.core(c.old, c.new)) && !c.firm() && c.namesakesDiffer(c.old.Addr.Module, c.new.Addr.Module)
	},
	say: func(c *candidate, _ wording) report.Text {
		return report.Say("Its neighbours in %s have other names than those in %s.", c.new.Addr.Module, c.old.Addr.Module)
	},
}

func (x *index) namesakesDiffer(from, to addr.Module) bool {
	return memo(&x.strangers, shift[addr.Module]{from, to}, func() bool {
		olds, balance := x.oldsIn[from], 0
		for _, o := range olds[:min(len(olds), 4*few)] {
			at := o.Addr
			if at.Module = to; x.after[at] == nil || x.after[at].number < 0 {
				continue
			}
			remarks, unique := x.compare(o, x.after[at]).remarks, catalog.UniqueNames(at.Type)
			if slices.ContainsFunc(remarks, func(r remark) bool { return r.role == catalog.Name && r.outcome == changed }) {
				balance--
			} else if slices.ContainsFunc(remarks, func(r remark) bool { return slices.Contains(unique, r.path()) }) {
				balance++
			}
		}
		return balance < 0
	})
}

// A for_each key gives way to another, and nothing shows that the one became the other.
var otherKey = &veto{
	name: "another key", asks: true,
	applies: func(c *candidate) bool {
		if c.identified() || c.movedTogether() {
			return false
		}
		lost, gained := c.rename().ChangedKeys()
		return len(lost) > 0 && len(gained) > 0 && !c.setApart()
	},
	say: func(c *candidate, _ wording) report.Text {
		lost, gained := c.rename().ChangedKeys()
		return report.Say("Its key is %s, not %s, and nothing shows that both mean the same.", gained[0], lost[0])
	},
}

// More differs than the evidence bears.
var otherSettings = &veto{
	name: "other settings", asks: true,
	applies: func(c *candidate) bool { return c.editBeyond(c.bears()) != nil },
	say: func(c *candidate, w wording) report.Text {
		if r := c.find(func(r *remark, o outcome) bool { return o.differs() && c.sizeOf(r, o) > c.bears() }); r != nil {
			return report.Say("Its %s differs, and nothing surer shows that it is the same object.", w.path(r.field()))
		}
		return report.Say("Its %s cannot be compared before apply.", w.path(c.editBeyond(c.bears()).field()))
	},
}
