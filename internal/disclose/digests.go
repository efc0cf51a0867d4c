package disclose

import (
	"slices"

	"github.com/planward/planward/internal/terraform/plan"
)

// A sealed id must still be found in another state's plan, and keep its acceptance from one packing to the next. The
// digests in this file do that. They have no key, so whoever reads a packed plan can test guesses against them, and a
// short value falls in seconds. So they are left out where the id holds a value with a name such as "pin".

// Binding returns the [Judge.Binding] of a change whose identity is sealed, or "".
func (s *Sealer) Binding(c *plan.Change) string {
	j := s.judge
	if j.supplied().isEmpty() {
		return ""
	}
	identity := j.Identity(c)
	if !slices.ContainsFunc(identity, j.supplied().within) || slices.ContainsFunc(identity, j.suppliedSecrets().within) {
		return ""
	}
	return j.Binding(c)
}

// Digests returns the [plan.NameDigest] of each id that is sealed only for being supplied, by its token.
func (s *Sealer) Digests() map[string]string {
	digests, j := map[string]string{}, s.judge
	if j.supplied().isEmpty() {
		return digests
	}
	add := func(resourceType string, object plan.Value) {
		for _, attr := range plan.IDAttributes {
			id, ok := j.Handle(resourceType, plan.PathOf(attr), object.Attr(attr))
			if ok && j.supplied().within(id) && !j.suppliedSecrets().within(id) {
				digests[s.Text(id)] = plan.NameDigest(id)
			}
		}
	}
	for _, c := range j.plan.Changes {
		add(c.Addr.Type, c.Before())
	}
	for _, c := range j.plan.Drift() {
		add(c.Addr.Type, c.Before())
		add(c.Addr.Type, c.After())
	}
	return digests
}

// findSuppliedSecrets returns the supplied values that go by a secret's name, and what they replace. Most are too
// short to be treated as [Judge.Secret], which would find them by chance in other text.
func (j *Judge) findSuppliedSecrets() *supplied {
	x := newSupplied()
	x.isKnown = j.supplied().isKnown
	var add func(at Spot, v plan.Value)
	add = func(at Spot, v plan.Value) {
		if at.secretName {
			x.add(v.Text())
		}
		for _, item := range v.Items() {
			add(at.Item(), item)
		}
		for name, member := range v.Fields() {
			add(at.Member(name).Within(v), member)
		}
	}
	for name, v := range suppliedInputs(j.plan) {
		add(Output(name), v)
	}
	x.whole.index()
	x.addPredecessors(j.plan)
	return x
}
