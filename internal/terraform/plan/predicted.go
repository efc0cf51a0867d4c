package plan

// NewPredicted returns a plan that no tool made: what the source of a change
// says that a plan would do. Its prior state is the Before of its changes.
func NewPredicted(changes []*Change, outputs []*Output) *Plan {
	p := &Plan{Predicted: true, Complete: true, statesComplete: true, Changes: changes, Outputs: outputs}
	for _, c := range changes {
		if c.Action != Create {
			r := &Resource{Addr: c.Addr, Provider: c.Provider}
			r.values.set(c.Before())
			p.prior = append(p.prior, r)
		}
	}
	return p
}

// Predict gives a new change of a predicted plan its two values.
func (s *sides) Predict(before, after Value) {
	s.before.set(before)
	s.after.set(after)
}

func (e *encoded) set(v Value) { e.once.Do(func() { e.value = v }) }
