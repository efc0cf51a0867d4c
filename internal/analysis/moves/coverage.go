package moves

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/planward/planward/internal/layout"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/inputs"
)

// A removed or import block holds in every state of its root, and deleting a
// block does too. This file tells whether the review has a plan of each.

const defaultWorkspace = "default"

// name returns the name of the state among those of its root.
func (rs *RootState) name() string { return cmp.Or(rs.Workspace, defaultWorkspace) }

// statedStates returns the states that the workflows or the settings give a
// root. It is empty if they say nothing of it.
func (repo *Repository) statedStates(root string) []*layout.State {
	l := repo.layout()
	states := slices.DeleteFunc(slices.Concat(l.StatesOf(root), l.Unreviewed), func(s *layout.State) bool {
		return s.Root != root
	})
	if len(states) == 1 && !states[0].Listed && len(states[0].Jobs)+len(states[0].Plans) == 0 {
		return nil
	}
	return states
}

// unplannedState says why a root seems to have a state without a plan in the
// review. It is nil if nothing suggests one.
func (repo *Repository) unplannedState(root string) report.Text {
	if planned := repo.planned[root]; len(planned) > 0 {
		return planned[0].unplannedSibling()
	}
	return report.Say("no plan of %s is given", root)
}

func (repo *Repository) findUnplannedState(root string) report.Text {
	planned, stated := repo.planned[root], repo.statedStates(root)
	switch files := len(inputs.ValueFiles(repo.Head, root)); {
	case len(stated) > 1:
		for _, s := range stated {
			name := cmp.Or(s.Workspace, defaultWorkspace)
			if !slices.ContainsFunc(planned, func(rs *RootState) bool { return rs.name() == name }) {
				return report.Say("no plan of %s is given", s.StateID)
			}
		}
	case len(stated) == 1:
	case files > len(planned):
		return report.Say("%s has %d files of values and %s, so it may have other states",
			root, files, report.Count(len(planned), "plan"))
	case len(planned) == 1 && planned[0].readsWorkspace():
		return report.Say("%s reads `terraform.workspace` and has one plan, so it may have other states", root)
	}
	return nil
}

// hasOneState reports whether a constant may name an object in a root's code.
// A state that has a name has siblings, unless the repository says otherwise.
func (repo *Repository) hasOneState(root string) bool {
	planned := repo.planned[root]
	return len(planned) == 1 && (planned[0].name() == defaultWorkspace || len(repo.statedStates(root)) == 1)
}

func readsWorkspace(root *config.Tree) bool {
	m := root.Module(addr.Module{})
	return m != nil && slices.ContainsFunc(m.Files, func(f *config.File) bool {
		return bytes.Contains(f.Source, []byte("terraform.workspace"))
	})
}
