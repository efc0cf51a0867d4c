package fate

import (
	"regexp"
	"slices"
	"strings"

	"github.com/planward/planward/internal/analysis/state"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/catalog"
	"github.com/planward/planward/internal/terraform/plan"
)

// findGone accounts for the objects that the refresh did not find.
//
// If the change edits their provider, they are most likely alive where it used
// to look, and stranded there. Otherwise someone deleted them, and what the
// plan creates in their place is empty. A plan shows both as a plain create.
func (set *Set) findGone(s *search) {
	switched := map[state.Switch]*Cause{}
	for _, gone := range s.Plan.Drift() {
		if gone.Action != plan.Delete || gone.Addr.Mode != addr.Managed || gone.Deposed != "" {
			continue
		}
		created := s.Plan.Change(gone.Addr)
		if created != nil && created.Action != plan.Create {
			continue
		}
		how, moved := s.providerSwitch(gone)
		if moved && switched[how] == nil {
			switched[how] = set.add(s, &Cause{Kind: OtherAccount, Switch: &how})
		}
		cause := switched[how]
		switch {
		case created != nil:
			f := set.record(s, created)
			f.Outcome, f.Loss, f.Stake, f.Gone = Lost, Recreated, set.stakeOf(gone), gone
			if moved {
				f.Loss = Stranded
				set.claim(s, cause, created)
			} else if f.Cause == nil {
				set.add(s, &Cause{Kind: DeletedOutside}, created)
			}
		case moved:
			set.strand(cause, s.State, gone.Addr).Gone = gone
		}
	}
}

// providerSwitch returns the edit that may point an object's provider elsewhere.
func (s *search) providerSwitch(c *plan.Change) (state.Switch, bool) {
	if s.Head == nil || s.Base == nil {
		return state.Switch{}, false
	}
	return s.headAccounts().Of(c.Addr.Resource).SwitchFrom(s.baseAccounts().Of(c.Former().Resource))
}

// findManagedElsewhere claims the destroys of objects that another state keeps.
func (set *Set) findManagedElsewhere() {
	if len(set.states) < 2 {
		return
	}
	type key struct{ resourceType, id string }
	keyOf := func(s *search, c *plan.Change) (key, bool) {
		id, ok := s.Shown(c, "id")
		return key{c.Addr.Type, id}, ok && id != ""
	}
	doomed, types := map[key][]Object{}, map[string]bool{}
	for _, s := range set.states {
		for c := range s.unclaimed() {
			if s.FromSource() || !c.Action.Destroys() || livesInState(c) || outlives(c) {
				continue
			}
			if k, ok := keyOf(s, c); ok && len(doomed[k]) < maxNamesakes {
				doomed[k], types[c.Addr.Type] = append(doomed[k], Object{c, s.State}), true
			}
		}
	}
	for _, keeper := range set.states {
		for _, c := range keeper.Plan.Changes {
			kept := c.Action == plan.NoOp || c.Action == plan.Update
			if !types[c.Addr.Type] || !kept || c.Addr.Mode != addr.Managed || c.Importing != nil || keeper.FromSource() {
				continue
			}
			k, _ := keyOf(keeper, c)
			for _, lost := range doomed[k] {
				s := set.byState[lost.State]
				if s != keeper && s.causeOf(lost.Change) == nil && isOneObject(s, keeper, lost.Change, c) {
					set.add(s, &Cause{Kind: ManagedElsewhere, Other: Object{c, keeper.State}}, lost.Change)
				}
			}
		}
	}
}

// livesInState reports whether an object stands for nothing outside its state,
// or outside the machine that applies it. Equal ids then mean nothing.
func livesInState(c *plan.Change) bool {
	provider, _, _ := strings.Cut(c.Addr.Type, "_")
	return slices.Contains([]string{"terraform", "null", "random", "time", "tls", "local", "archive"}, provider)
}

// isOneObject judges two objects of one type and id in two states. Every
// environment may have its own object of some name, so something must show that
// the id means the same in both.
func isOneObject(one, other *search, a, b *plan.Change) bool {
	if mine, theirs := one.GlobalID(a), other.GlobalID(b); mine != "" && theirs != "" {
		return mine == theirs
	}
	var vouched bool
	for path, v := range a.Before().Leaves() {
		w := b.Before().At(path)
		if v.Kind() != plan.String || v.Empty() || w.Empty() || v.Sealed() || w.Sealed() {
			continue
		}
		attr := path.Unindexed()
		assigned := slices.Contains([]string{"id", "uid", "metadata.uid", "node_id", "uuid"}, attr)
		places := assigned || catalog.RoleOf(a.Addr.Type, attr) >= catalog.Place
		if places && !plan.Equal(v, w) {
			return false
		}
		// A bucket's name is unique in its whole cloud.
		vouched = vouched || assigned && generatedID.MatchString(v.Text()) || attr == "bucket" && plan.Equal(v, w)
	}
	mine, theirs := a.BeforeIdentity().Attr("account_id"), b.BeforeIdentity().Attr("account_id")
	if !mine.Empty() && !theirs.Empty() && !mine.Sealed() && !theirs.Sealed() {
		return plan.Equal(a.BeforeIdentity(), b.BeforeIdentity())
	}
	return vouched || one.Head != nil && other.Head != nil &&
		one.headAccounts().Of(a.Addr.Resource).SameAs(other.headAccounts().Of(b.Addr.Resource))
}

// generatedID finds a word that a service made up and no person chose: eight or
// more hexadecimal digits, capitals mixed with digits, or an id that is only a
// long number. It errs towards missing one.
var generatedID = regexp.MustCompile(`^\d{6,}$|(^|[^0-9A-Za-z])(` +
	`[0-9a-f]{8}-[0-9a-f]{4}-|[0-9a-f]{16,}|\d+[a-f][0-9a-f]{6,}|[A-Z]+\d[A-Z0-9]{6,})`)
