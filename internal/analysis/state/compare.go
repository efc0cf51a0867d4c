package state

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/zclconf/go-cty/cty"

	"github.com/planward/planward/internal/terraform/eval"
	"github.com/planward/planward/internal/terraform/plan"
)

// A sign is what a planned value shows of the source that it was made from. Each is stronger than the one before.
type sign uint8

const (
	noSign    sign = iota
	asNeither      // it is not the head's
	asBase         // it is not the head's, and is the base's
)

// A likeness says how an evaluated value compares with a planned one. The greatest of its parts' is the whole's.
type likeness uint8

const (
	equal likeness = iota
	unsure
	unequal
)

// A comparison allows for what a provider does to an argument on its way into the plan.
type comparison struct {
	// verbatim means that the plan has the value as it is written. Otherwise the provider may respell it, fill in what
	// it leaves out, or keep an old value that it takes for the same.
	verbatim bool
	// isMap means that the members here are the configuration's own, so none is filled in.
	isMap bool
}

var verbatim = comparison{verbatim: true, isMap: true}

func comparisonOf(resourceType string) comparison {
	provider, _, _ := strings.Cut(resourceType, "_")
	return comparison{verbatim: slices.Contains([]string{"terraform", "null", "local", "random"}, provider)}
}

// member returns the comparison of an argument or of a map's member.
func (how comparison) member(name string) comparison {
	how.isMap = how.verbatim || name == "tags" || name == "variables"
	return how
}

// sign holds a planned value against what the head and the base give. before may be nil, and prior is the value in the
// state.
func (how comparison) sign(now, before *eval.Value, planned, prior plan.Value) sign {
	if how.compare(now, planned) != unequal {
		return noSign
	}
	// Where some part is not known, the others still tell.
	found := noSign
	switch {
	case how.compare(before, planned) == equal && !how.mayBeRewritten(before, planned, prior):
		return asBase
	case now.Kind() == eval.List && now.Len() == 1 && before.Len() == 1 && planned.Len() == 1:
		return how.sign(first(now), first(before), planned.Index(0), prior.Index(0))
	case now.Kind() == eval.Object && before.Kind() == eval.Object:
		for name, member := range now.Fields() {
			found = max(found, how.member(name).sign(member, before.Attr(name), planned.Attr(name), prior.Attr(name)))
		}
		return found
	case before != nil && mayBeEqual(now, before): // the change has no part in it
	case how.verbatim, !plan.Equal(planned, prior) && isPlain(planned):
		found = asNeither
	}
	return found
}

// mayBeRewritten reports whether the plan has new text in an argument that the base leaves out. That is no trace of the
// base: the provider more likely made it from the head's value, as it makes a digest of user data.
func (how comparison) mayBeRewritten(before *eval.Value, planned, prior plan.Value) bool {
	return !how.verbatim && before.Kind() == eval.Known && before.Scalar().Kind() == plan.Null &&
		planned.Kind() == plan.String && !plan.Equal(planned, prior)
}

func first(list *eval.Value) *eval.Value {
	for _, item := range list.Items() {
		return item
	}
	return nil
}

// mayBeEqual reports whether two evaluated values are not known to differ.
func mayBeEqual(a, b *eval.Value) bool {
	one, known := a.Resolve(nil)
	other, alsoKnown := b.Resolve(nil)
	return !known || !alsoKnown || plan.Identical(one, other)
}

var digestForm = regexp.MustCompile(`^(?:[0-9a-f]{32,}|[\w+/-]{22,}={0,2})$`)

// isPlain reports whether v is one number, boolean or line that no provider is likely to have computed from another.
func isPlain(v plan.Value) bool {
	s := v.Text()
	return s != "" && !strings.ContainsAny(s, "\n{[/:") && !digestForm.MatchString(s)
}

func (how comparison) compare(v *eval.Value, planned plan.Value) likeness {
	switch {
	case v.Kind() == eval.List && planned.Kind() == plan.List:
		return how.compareItems(v, planned)
	case v.Kind() == eval.Object && planned.Kind() == plan.Object:
		return how.compareMembers(v, planned)
	case v.Kind() != eval.Known:
		return unsure
	case v.Scalar().Kind() == plan.Null:
		return equal // it leaves the value to the provider
	case planned.Kind() < plan.Bool || planned.Kind() > plan.String:
		return unsure
	}
	written, got := v.Scalar().Text(), planned.Text()
	switch {
	case sameText(written, got):
		return equal
	case !how.verbatim && (written == "" || written == "0" || got == "" || mayMeanTheSame(written, got)):
		return unsure
	}
	return unequal
}

func (how comparison) compareMembers(v *eval.Value, planned plan.Value) (found likeness) {
	for name, member := range v.Fields() {
		if _, set := member.Text(); how.isMap && set && !planned.Has(name) && !member.Scalar().Empty() {
			return unequal
		}
		found = max(found, how.member(name).compare(member, planned.Attr(name)))
	}
	for name := range planned.Fields() {
		if how.isMap && v.Attr(name) == nil && (how.verbatim || v.Len() > 0) {
			return unequal
		}
	}
	return found
}

// maxCrossed is the longest list whose items are each compared with all of the other.
const maxCrossed = 64

// compareItems takes lists as sets, as providers often do.
func (how comparison) compareItems(v *eval.Value, planned plan.Value) (found likeness) {
	if planned.Len() > v.Len() && (how.verbatim || v.Len() > 0) {
		return unequal
	}
	if planned.Len() != v.Len() {
		found = unsure // a set drops repeats
	}
	how.isMap = how.verbatim
	for i, item := range v.Items() {
		best := unsure
		if i < planned.Len() {
			best = how.compare(item, planned.Index(i))
		} else if _, known := item.Text(); known {
			best = unequal
		}
		if best != equal && planned.Len() > maxCrossed {
			best = unsure
		}
		for j := 0; best != equal && planned.Len() <= maxCrossed && j < planned.Len(); j++ {
			best = min(best, how.compare(item, planned.Index(j)))
		}
		found = max(found, best)
	}
	return found
}

// sameText disregards line endings, which git converts, the form of accents, the layout of JSON and the spelling of
// numbers.
func sameText(a, b string) bool {
	x, aErr := strconv.ParseFloat(a, 64)
	y, bErr := strconv.ParseFloat(b, 64)
	canon := func(s string) string {
		return plan.CanonString(cty.NormalizeString(strings.ReplaceAll(s, "\r\n", "\n")))
	}
	return a == b || aErr == nil && bErr == nil && x == y || canon(a) == canon(b)
}

var quantityForm = regexp.MustCompile(`^[\d.]+([a-zA-Z]*)((?:[\d.]+[a-z]+)*)$`)

// protocolNames are the names that providers put in the place of a protocol's number, or the other way around.
var protocolNames = map[string]string{"-1": "all", "1": "icmp", "6": "tcp", "17": "udp", "58": "icmpv6"}

// policyFillers are the words that come and go as a policy is respelled: with an empty Sid, with {"AWS": "*"} for "*",
// or with the ARN of an account's root for its number.
var policyFillers = []string{"sid", "aws", "arn", "iam", "root"}

// mayMeanTheSame reports whether providers are known to take two such texts for one: they differ only in case, order or
// punctuation, one is the other's last part or a shorter version number, or they are quantities in different units,
// one protocol or one policy.
func mayMeanTheSame(a, b string) bool {
	if len(a) > len(b) {
		a, b = b, a
	}
	if x, y := quantityForm.FindStringSubmatch(a), quantityForm.FindStringSubmatch(b); x != nil && y != nil &&
		(x[1] != y[1] || x[2]+y[2] != "") {
		return true
	}
	words := func(s string) []string {
		all := slices.Sorted(strings.FieldsFuncSeq(strings.ToLower(s), func(r rune) bool {
			return !unicode.IsLetter(r) && !unicode.IsDigit(r)
		}))
		if !strings.Contains(s, `"Statement"`) {
			return all
		}
		return slices.DeleteFunc(all, func(word string) bool { return slices.Contains(policyFillers, word) })
	}
	if name, isProtocol := protocolNames[a]; isProtocol && strings.EqualFold(name, b) {
		return true
	}
	glued := strings.NewReplacer(" ", "", "_", "")
	return strings.HasSuffix(b, "/"+a) || strings.HasSuffix(b, ":"+a) || strings.HasPrefix(b, a+".") ||
		strings.EqualFold(glued.Replace(a), glued.Replace(b)) || slices.Equal(words(a), words(b))
}
