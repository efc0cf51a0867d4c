package plan

// NewPredicted returns a plan that no tool made: what the source of a change
// says that a plan would do. It lists no prior state: the Before of its changes is all of that.
func NewPredicted(changes []*Change, outputs []*Output) *Plan {
	return &Plan{Predicted: true, Complete: true, statesComplete: true, Changes: changes, Outputs: outputs}
}

// Predict gives a new change of a predicted plan its two values.
func (s *sides) Predict(before, after Value) {
	s.before.set(before)
	s.after.set(after)
}

func (e *encoded) set(v Value) { e.once.Do(func() { e.value = v }) }
