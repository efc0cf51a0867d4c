package settings

import "github.com/planward/planward/internal/report"

// Labels name the label for each thing that a pull request's plans may do. One that is left out is not used.
type Labels struct {
	// The label for plans that change nothing.
	NoChanges string `yaml:"no_changes"`
	// The label for plans that change something and destroy nothing.
	Changes string `yaml:"changes"`
	// The label for plans that destroy or replace an object.
	Destroys string `yaml:"destroys"`
}

// For returns the label that a pull request with the given effect has, if any, and those that it must not have.
func (l Labels) For(effect report.Effect) (label string, others []string) {
	label = map[report.Effect]string{
		report.EffectNone: l.NoChanges, report.EffectChanges: l.Changes, report.EffectDestroys: l.Destroys,
	}[effect]
	for _, other := range []string{l.NoChanges, l.Changes, l.Destroys} {
		if other != "" && other != label {
			others = append(others, other)
		}
	}
	return label, others
}
