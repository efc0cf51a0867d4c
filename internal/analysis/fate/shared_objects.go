package fate

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/catalog"
	"github.com/planward/planward/internal/terraform/plan"
)

// findManagedElsewhere claims the destroys of objects that another state keeps.
func (set *Set) findManagedElsewhere() {
	if len(set.states) < 2 {
		return
	}
	type key struct{ resourceType, id string }
	keyOf := func(s *search, c *plan.Change) (key, bool) {
		id, ok := s.Handle(c, "id")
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
			if !types[c.Addr.Type] || !kept || c.Addr.Mode != addr.Managed || c.Importing != nil ||
				keeper.FromSource() {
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

// globalPlaces are the attributes, by provider, whose values are unique in the
// whole cloud. Within one such place, an id means one object.
var globalPlaces = map[string][]string{"aws": {"bucket", "zone_id"}, "google": {"bucket", "project"}}

// isOneObject judges two objects of one type and id in two states. Every
// environment may have its own object of some name, so something must show that
// the id means the same in both.
func isOneObject(one, other *search, a, b *plan.Change) bool {
	if mine, theirs := one.GlobalID(a), other.GlobalID(b); mine != "" && theirs != "" {
		return mine == theirs
	}
	provider, _, _ := strings.Cut(a.Addr.Type, "_")
	var vouched bool
	for path, v := range a.Before().Leaves() {
		w := b.Before().At(path)
		if v.Kind() != plan.String || v.Empty() || w.Empty() {
			continue
		}
		same := plan.Equal(v, w)
		if v.Sealed() || w.Sealed() { // tokens mean nothing in another plan
			mine, theirs := one.Plan.DigestOf(v), other.Plan.DigestOf(w)
			if mine == "" || theirs == "" {
				continue
			}
			same = mine == theirs
		}
		attr := path.Unindexed()
		assigned := slices.Contains([]string{"id", "uid", "metadata.uid", "node_id", "uuid"}, attr)
		places := assigned || catalog.RoleOf(a.Addr.Type, attr) >= catalog.Place
		if places && !same {
			return false
		}
		vouched = vouched || assigned && !v.Sealed() && isGenerated(provider, v.Text()) ||
			slices.Contains(globalPlaces[provider], attr) && same
	}
	mine, theirs := a.BeforeIdentity().Attr("account_id"), b.BeforeIdentity().Attr("account_id")
	if !mine.Empty() && !theirs.Empty() && !mine.Sealed() && !theirs.Sealed() {
		return plan.Equal(a.BeforeIdentity(), b.BeforeIdentity())
	}
	return vouched || one.Head != nil && other.Head != nil &&
		one.headAccounts().Of(a.Addr.Resource).SameAs(other.headAccounts().Of(b.Addr.Resource))
}

var (
	serialNumber = regexp.MustCompile(`^\d{6,}($|[:/])`)
	ownedARN     = regexp.MustCompile(`arn:[\w-]+:[\w-]+:[\w-]*:\d{12}:`)
)

// isGenerated reports whether a service made an id up, so that no two objects
// share it: it starts with a long number, or holds an account's ARN or a word
// such as 0a1b2c3d or Z0412ABCD. It errs towards missing one.
func isGenerated(provider, id string) bool {
	// In AWS such a number is an account, which has that id in each of its regions.
	if serialNumber.MatchString(id) && provider != "aws" || ownedARN.MatchString(id) {
		return true
	}
	words := strings.FieldsFunc(id, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	return slices.ContainsFunc(words, func(word string) bool {
		letters := strings.Join(strings.FieldsFunc(word, unicode.IsDigit), "")
		random := strings.Trim(letters, "abcdef") == "" || letters == strings.ToUpper(letters)
		return random && len(word) >= 8 && letters != "" && len(word)-len(letters) >= 3
	})
}
