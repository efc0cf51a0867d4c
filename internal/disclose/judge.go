// Package disclose decides which values, map keys and attribute paths of a plan may be shown or packed.
//
// Plans hold secrets in clear, and their marks miss many: a token from the environment, a copy, a key. So nothing
// is shown for want of a mark. A value is shown when a reviewer could learn as much without the plan: it is a number,
// a switch, a name or an address, or the repository spells it out. Even then it is hidden if it is marked, repeats
// something marked, looks like a credential, or holds what a variable supplied from outside the repository.
// The price is that harmless free text from outside stays hidden.
//
// The package has its own idea of a name. What pairing comes to know about a type never widens what is disclosed.
package disclose

import (
	"strings"
	"sync"

	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/catalog"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/digest"
	"github.com/planward/planward/internal/terraform/plan"
)

// A Policy is what a [Judge] goes by, beyond the plan. The zero Policy is the default, with no source at hand.
type Policy struct {
	Degree report.Disclosure
	// Source is what the repository spells out. Without it, the constants in the plan's configuration stand in.
	Source *Source
	// Head and Base are the plan's root after and before the change, or nil. They tell of what a plan does not record:
	// files that are not committed, and variables that are gone.
	Head, Base *config.Tree
}

// A Judge decides what may be disclosed of one plan. It is safe for concurrent use.
type Judge struct {
	plan       *plan.Plan
	head, base *config.Tree
	degree     report.Disclosure
	withheld   func(name string) bool // may be nil

	// Each of these costs a walk, which is made only when an answer depends on it.
	secrets         func() *secrets
	privateDigest   func() *digest.Index
	source          func() *vocabulary
	names           func() *vocabulary
	outside         func() *outside
	supplied        func() *supplied
	suppliedSecrets func() *supplied
	plannedKeys     func() map[string]bool
	runsForeignCode func() bool
	hasSource       bool
}

// New returns the judge of a plan. It does no work until it is asked.
func New(p *plan.Plan, policy Policy) *Judge {
	j := &Judge{plan: p, head: policy.Head, base: policy.Base, degree: policy.Degree, hasSource: policy.Source != nil}
	j.secrets = sync.OnceValue(func() *secrets { return findSecrets(p) })
	j.privateDigest = sync.OnceValue(func() *digest.Index { return digest.NewIndex(j.otherThanNames) })
	j.names = sync.OnceValue(j.findNames)
	j.outside = sync.OnceValue(j.findOutside)
	j.supplied = sync.OnceValue(func() *supplied {
		return j.findSupplied(func(_ string, v plan.Value, add func(plan.Value)) { add(v) })
	})
	j.suppliedSecrets = sync.OnceValue(func() *supplied { return j.findSupplied(withoutNames) })
	j.plannedKeys = sync.OnceValue(j.findPlannedKeys)
	j.runsForeignCode = sync.OnceValue(func() bool {
		return hasForeignCode(p.Outline().Attr("root_module"), j.source())
	})
	if j.hasSource {
		j.source, j.withheld = policy.Source.vocabulary, policy.Source.withheld
	} else {
		j.source = sync.OnceValue(func() *vocabulary { return constantsOf(p) })
	}
	return j
}

// Prepare does now what the first question about a name would have to wait for.
func (j *Judge) Prepare() {
	j.secrets()
	j.supplied()
}

// Degree returns how much the judge discloses.
func (j *Judge) Degree() report.Disclosure { return j.degree }

// Secret reports whether s must stay out of every output, whatever the settings: it is or contains a sensitive value,
// an encoding or digest of one, a credential by its looks, or a packed plan's token.
func (j *Judge) Secret(s string) bool { return j.repeatsSecret(s) || looksLikeCredential(s) }

func (j *Judge) repeatsSecret(s string) bool { return j.secrets().within(s) || plan.HasSealed(s) }

// HasSecrets reports whether the plan holds a value in clear that it marks as sensitive.
func (j *Judge) HasSecrets() bool { return j.secrets().marked }

// maxName is the longest value that can be a name, an id or an ARN.
const maxName = 2048

// Name returns v, found at path in an object of the given type, if it is a name or a part of an id, which any output
// may hold.
func (j *Judge) Name(resourceType string, path plan.Path, v plan.Value) (string, bool) {
	if name, ok := j.Handle(resourceType, path, v); ok && !j.supplied().within(name) {
		return name, true
	}
	return "", false
}

// Handle is [Judge.Name] for a name that is only compared, and so may have been supplied from outside. The answer
// depends on neither the source nor the settings.
func (j *Judge) Handle(resourceType string, path plan.Path, v plan.Value) (string, bool) {
	isSwitch := v.Kind() == plan.Bool
	if v.Sensitive() || !isSwitch && !j.mayBeHandle(v) {
		return "", false
	}
	attr := attrOf(path)
	named := !isSwitch && holdsName(resourceType, attr) || catalog.ImportReads(resourceType, attr)
	if !named || !isSwitch && !j.fitAsHandle(v) {
		return "", false
	}
	return v.Text(), true
}

func (j *Judge) fitAsName(v plan.Value) bool {
	return j.fitAsHandle(v) && !j.supplied().within(v.Text())
}

// mayBeHandle is the quick part of [Judge.fitAsHandle].
func (j *Judge) mayBeHandle(v plan.Value) bool {
	size := len(v.Text())
	return !j.plan.Predicted && (v.Kind() == plan.String || v.Kind() == plan.Number) && size > 0 && size <= maxName
}

func (j *Judge) fitAsHandle(v plan.Value) bool {
	s := v.Text()
	if !j.mayBeHandle(v) {
		return false
	}
	if _, document := plan.ParseDocument(s); document || strings.ContainsAny(s, "\r\n") {
		return false
	}
	return !j.Secret(s) && (j.plan.Packed() || !j.privateDigest().Within(s))
}

// otherThanNames yields the strings whose digest is no name: the id of a local_file is the SHA-1 of its content,
// whether that is marked or not.
func (j *Judge) otherThanNames(yield func(string) bool) {
	for resourceType, v := range j.plan.Values() {
		for path, leaf := range v.Leaves() {
			if leaf.Kind() == plan.String && !leaf.Empty() && !holdsName(resourceType, attrOf(path)) &&
				!yield(leaf.Text()) {
				return
			}
		}
	}
}
