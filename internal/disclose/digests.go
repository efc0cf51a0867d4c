package disclose

import (
	"slices"
	"strings"

	"github.com/planward/planward/internal/terraform/plan"
	"github.com/planward/planward/internal/words"
)

// A sealed id must still be found in another state's plan, and keep its acceptance from one packing to the next. The
// digests in this file do that. They have no key, so whoever reads a packed plan can test guesses against them. So an
// id gets them only if all that was supplied of it was given as a name.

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

// nameWords end the names of inputs that say what to call something, as "bucket_name" and "tenant_id" do.
var nameWords = setOf(`name names prefix suffix tenant customer partner team org organization account project
	subscription env environment stage workspace branch namespace cluster domain site app application service bucket`)

// withoutNames passes over the parts of an input that are given as names. What is left may be a secret.
func withoutNames(name string, v plan.Value, add func(plan.Value)) {
	all := words.Of(strings.TrimSuffix(name, "_id"))
	switch {
	case v.Kind() == plan.Object:
		for key, member := range v.Fields() {
			withoutNames(key, member, add)
		}
	case v.Kind() == plan.List:
		for _, item := range v.Items() {
			withoutNames(name, item, add)
		}
	case len(all) == 0 || !nameWords[all[len(all)-1]] || Output(name).secretName:
		add(v)
	}
}
