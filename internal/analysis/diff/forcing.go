package diff

import "github.com/planward/planward/internal/terraform/plan"

// A forcingTree holds the paths that force a replacement, from one place on. It is nil where none leads.
type forcingTree struct {
	ends  bool // a path ends here
	steps map[plan.Step]*forcingTree
}

func newForcingTree(paths []plan.Path) *forcingTree {
	if len(paths) == 0 {
		return nil
	}
	root := new(forcingTree)
	for _, path := range paths {
		t := root
		for _, step := range path {
			if t.steps == nil {
				t.steps = map[plan.Step]*forcingTree{}
			}
			if t.steps[step] == nil {
				t.steps[step] = new(forcingTree)
			}
			t = t.steps[step]
		}
		t.ends = len(path) > 0
	}
	return root
}

// step moves a place's forcing paths one step on.
func (at *place) step(step plan.Step) {
	if at.forcing != nil {
		at.belowForcing = at.belowForcing || at.forcing.ends
		at.forcing = at.forcing.steps[step]
	}
}

// forces reports whether a difference at the place is one that forces the replacement. An incidental one does only if
// the plan names this very place.
func (at *place) forces(incidental bool) bool {
	if incidental {
		return at.forcing != nil && at.forcing.ends
	}
	return at.belowForcing || at.forcing != nil
}
