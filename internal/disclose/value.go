package disclose

import (
	"strings"

	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/plan"
)

// A verdict says why a value is shown or hidden. Each hides more than the one before.
type verdict int

const (
	spelled  verdict = iota // the repository holds it word for word
	harmless                // a number, a switch, a name, an address, or made of spelled parts
	foreign                 // free text from outside the repository
	secret                  // marked, the copy of something marked, or a credential
)

// Value reports whether a string, number or boolean may be shown.
func (j *Judge) Value(at Spot, v plan.Value) bool { return j.judge(at, v) <= harmless }

// Edit reports whether the old and the new value of one spot may be shown.
//
// A plan records where its new values come from, but not its old ones. So an old value is taken to be of the same
// kind as its successor: it is hidden with a secret, and beside foreign text unless the repository spells it out.
func (j *Judge) Edit(at Spot, before, after plan.Value) (showBefore, showAfter bool) {
	old, now := j.judge(at, before), j.judge(at, after)
	return old <= harmless && (now <= harmless || now == foreign && old == spelled), now <= harmless
}

// MaySplit reports whether a string may be taken apart into lines or members, each to be judged by itself. A string
// that is a secret or from outside as a whole may not, since its parts could pass one by one.
func (j *Judge) MaySplit(at Spot, v plan.Value) bool {
	switch s := v.Text(); {
	case !j.showsValues() || j.degree == report.DiscloseNames || v.Sensitive() || at.secretName || plan.HasSealed(s):
		return false
	case j.degree == report.DiscloseUnmarked || at.computed || strings.HasPrefix(s, "-----"):
		return !j.repeatsSecret(s) && !strings.Contains(s, privateKey)
	default:
		return !j.secrets().values[s] && !j.outside().values[s]
	}
}

// showsValues is false for a plan whose secrets cannot be told: one that was predicted from source has no marks, and
// format 1 was packed for a release that showed no values.
func (j *Judge) showsValues() bool { return !j.plan.Predicted && j.plan.PackFormat != 1 }

func (j *Judge) judge(at Spot, v plan.Value) verdict {
	s := v.Text()
	switch {
	case v.Sensitive() || !j.showsValues():
		return secret
	case s == "":
		return harmless
	case j.degree == report.DiscloseNames:
		return harmlessIf(j.isName(at, v))
	case v.Kind() == plan.Bool:
		return harmless
	case isCommon(s) && !at.computed:
		// It is more likely to equal a sensitive value by chance than to be its copy, which would be marked.
	case j.Secret(s):
		return secret
	}
	if isNumber(s) && j.supplied().within(s) {
		return foreign
	}
	// A template may put any text into a document, where it reads as a number.
	if v.Kind() == plan.Number && (at.inSchema || !at.secretName) &&
		(!at.inDocument || isQuantity(s) || !j.outside().sharesTextWith(s)) {
		return harmless
	}
	return j.judgeText(at, s)
}

func (j *Judge) judgeText(at Spot, s string) verdict {
	switch {
	case s == "true" || s == "false" || at.secretName && settingWords[strings.ToLower(s)]:
		return harmless
	case at.secretName && !isCloudID(s):
		return secret
	case holdsCredential(s):
		if !j.isName(at, plan.StringValue(s)) { // a generated name may look as random
			return secret
		}
		return harmless
	case j.source().spells(s):
		return spelled
	case j.degree == report.DiscloseUnmarked, isQuantity(s), j.isPublicAddress(s), j.isName(at, plan.StringValue(s)):
		return harmless
	case cloudChoice.MatchString(s),
		at.inDocument && strings.HasSuffix(at.name, "Action") && policyAction.MatchString(s):
		return harmless
	case at.inSchema && isSwitch(at.name, s) && (!mayBePassword(s) || !j.outside().sharesTextWith(s)):
		return harmless
	}
	return harmlessIf(j.composed(s))
}

// isPublicAddress reports whether s is a network address, or a cloud's id that holds no supplied name.
func (j *Judge) isPublicAddress(s string) bool {
	return isAddress(s) && (!isCloudID(s) || !j.supplied().within(s))
}

func harmlessIf(ok bool) verdict {
	if ok {
		return harmless
	}
	return foreign
}

// isName is [Judge.Name] for any spot. It also takes a name within a nested block, such as a container's.
func (j *Judge) isName(at Spot, v plan.Value) bool {
	named := holdsName(at.resourceType, at.attr) && !at.inDocument
	if !named && at.inSchema && at.attr != at.name {
		named = isIDOrName(at.name) && !j.outside().sharesTextWith(v.Text())
	}
	return named && j.fitAsName(v)
}

// composed reports whether s is put together from what the repository spells and from the names of the plan's
// objects, as a template's result is.
func (j *Judge) composed(s string) bool {
	if j.supplied().within(s) {
		return false
	}
	if composedOf(s, j.source()) || j.source().holds(s) {
		return !j.outside().within(s)
	}
	return composedOf(s, j.source(), j.names()) && (j.names().spells(s) || !j.outside().within(s))
}

// findNames collects the names of the plan's objects, and the keys in their addresses.
func (j *Judge) findNames() *vocabulary {
	names := newVocabulary()
	add := func(resourceType string, object plan.Value) {
		for attr, v := range object.Fields() {
			if v.Kind() == plan.String && !v.Sensitive() && holdsName(resourceType, attr) && j.fitAsName(v) {
				names.add(v.Text())
			}
		}
	}
	for resourceType, object := range j.plan.Values() {
		add(resourceType, object)
	}
	for _, c := range j.plan.Changes {
		for key := range instanceKeys(c.Addr, c.Previous) {
			names.add(key)
		}
	}
	return names
}
