package gate

import (
	"cmp"
	"path"
	"slices"

	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/addr"
)

// A Key is what an acceptance is bound to. It holds no commit and no line, so
// it outlives a rebase, and it holds the finding's binding, so a different
// destroy at the same address has another. Its JSON is stored.
type Key struct {
	report.StateID
	Rule    string `json:"rule"`
	Target  string `json:"target"`
	Binding string `json:"binding"`
}

// KeyOf returns the key of a finding.
func KeyOf(f *report.Finding) Key {
	return Key{StateID: f.StateID, Rule: f.Rule, Target: cmp.Or(f.Target(), "."), Binding: f.Binding}
}

// packedKeyOf returns the key that a finding gets once packing has sealed an object's identity.
func packedKeyOf(f *report.Finding) Key {
	key := KeyOf(f)
	key.Binding = cmp.Or(f.PackedBinding, f.Binding)
	return key
}

// WithPacked returns keys and the others that their findings may get in a packed plan. An acceptance is stored under
// both, so that it holds when a kept copy takes the place of the plan.
func WithPacked(r *report.Report, keys []Key) []Key {
	chosen, all := map[Key]bool{}, slices.Clone(keys)
	for _, key := range keys {
		chosen[key] = true
	}
	for i := range r.Findings {
		if f := &r.Findings[i]; f.PackedBinding != "" && chosen[KeyOf(f)] {
			all = append(all, packedKeyOf(f))
		}
	}
	return all
}

// Keys returns the keys of the findings that a reviewer may accept.
func Keys(r *report.Report) []Key {
	var keys []Key
	for i := range r.Findings {
		if f := &r.Findings[i]; !f.Preexisting {
			keys = append(keys, KeyOf(f))
		}
	}
	return keys
}

// Select returns the keys that an accept command names.
func (c Command) Select(keys []Key) []Key {
	return slices.DeleteFunc(slices.Clone(keys), func(k Key) bool {
		state := k.Target == k.Root && c.Target == k.String()
		return k.Rule != c.Rule || !state && !sameTarget(k.Target, c.Target)
	})
}

// sameTarget compares addresses parsed, since a key has several spellings.
func sameTarget(have, typed string) bool {
	if have == typed || have == path.Clean(typed) {
		return true
	}
	a, errA := addr.ParseEndpoint(have)
	b, errB := addr.ParseEndpoint(typed)
	return errA == nil && errB == nil && a == b
}

// MarkAccepted marks the findings of r that have been accepted, and sorts it again.
// A finding over several objects is also accepted if each of them is, under whatever rule.
func MarkAccepted(r *report.Report, accepted map[Key]report.Acceptance) {
	parts := map[report.Part]Key{}
	for key := range accepted {
		part := report.Part{StateID: key.StateID, Address: key.Target, Binding: key.Binding}
		if other, ok := parts[part]; !ok || key.Rule < other.Rule {
			parts[part] = key
		}
	}
	isOpen := func(part report.Part) bool { _, ok := parts[part]; return !ok }
	for i := range r.Findings {
		f := &r.Findings[i]
		if a, ok := accepted[KeyOf(f)]; ok {
			f.Accepted = &a
		} else if a, ok := accepted[packedKeyOf(f)]; ok {
			f.Accepted = &a
		} else if len(f.Parts) > 0 && !slices.ContainsFunc(f.Parts, isOpen) {
			f.Accepted = new(accepted[parts[f.Parts[0]]])
		}
	}
	report.Sort(r.Findings)
}
