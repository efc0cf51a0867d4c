package gate

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/planward/planward/internal/analysis/rules"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/settings"
	"github.com/planward/planward/internal/terraform/plan"
)

// defaultWorkspace is Terraform's name for the workspace that has none.
const defaultWorkspace = "default"

// A Credit is a usable plan and the state that it counts for.
type Credit struct {
	report.StateID
	*Upload
}

// A stray is an upload that counts for no state.
type stray struct {
	*Upload
	why    rules.Absence
	detail report.Text
	// candidates are the states that it may have been meant for; nil if its
	// name is the only clue.
	candidates []report.StateID
}

// credit finds each upload's state. An overtaken plan does not stand for an
// expected state; for another it is still reviewed, as nothing else would be.
func (c Change) credit(uploads []*Upload, expected []Expectation, jobs *jobIndex) (credits []Credit, strays []stray) {
	for _, u := range uploads {
		var states []report.StateID
		if u.Plan != nil {
			states = c.statesOf(u, jobs.states)
		}
		switch {
		case u.Fault != "":
			strays = append(strays, stray{u, u.Fault, u.Detail, states})
		case len(states) == 0:
			strays = append(strays, stray{u, rules.Ambiguous, report.Say("fits no root of this commit"), nil})
		case len(states) > 1:
			strays = append(strays, stray{u, rules.Ambiguous, report.Say("fits %s alike", report.List(states, 3)), states})
		case c.Settings.Ignores(states[0].Root):
		case jobs.overtaken(u, states[0]) && slices.ContainsFunc(expected, func(e Expectation) bool { return e.Root == states[0].Root }):
		default:
			credits = append(credits, Credit{states[0], u})
		}
	}
	return distinguish(newest(credits)), strays
}

// statesOf returns the states that a plan may have been made for.
func (c Change) statesOf(u *Upload, x stateIndex) []report.StateID {
	origin := cmp.Or(u.Plan.Origin, &plan.Origin{})
	roots := []string{path.Clean(origin.Root)}
	if origin.Root == "" {
		roots = c.rootsOf(u, x)
	}
	var states []report.StateID
	for _, root := range roots {
		listed := x.workspaces[root]
		workspaces := []string{origin.Workspace}
		switch {
		case origin.Workspace == defaultWorkspace && !slices.Contains(listed, defaultWorkspace):
			workspaces = []string{""}
		case origin.Workspace != "" || len(listed) == 0:
		case len(u.pointsAt(listed)) > 0:
			workspaces = u.pointsAt(listed)
		case origin.Root != "" && slices.Contains(listed, defaultWorkspace):
			workspaces = []string{defaultWorkspace}
		case slices.ContainsFunc(c.states(), func(s settings.Listed) bool { return s.StateID == report.StateID{Root: root} }):
		default:
			workspaces = listed
		}
		for _, workspace := range workspaces {
			states = append(states, report.StateID{Root: root, Workspace: workspace})
		}
	}
	return states
}

// rootsOf lets the plan's configuration speak first, and names only choose
// among the roots that it fits: a name is easily copied along with a job.
func (c Change) rootsOf(u *Upload, x stateIndex) []string {
	fits := c.Head.Infer(u.Plan)
	if len(fits) == 0 {
		// A plan of the test merge also holds what the base branch has gained.
		if fits = u.pointsAt(x.roots); len(fits) == 0 {
			fits = c.nearest(u.Plan, x.roots)
		}
	}
	if pointed := u.pointsAt(fits); len(pointed) > 0 {
		return pointed
	}
	return fits
}

// pointsAt returns the folders or workspaces that the upload's names point at.
func (u *Upload) pointsAt(choices []string) []string {
	if dir := path.Dir(u.Path); dir != "." && slices.Contains(choices, dir) {
		return []string{dir}
	}
	for _, name := range []string{u.Path, u.String(), u.String() + "/" + u.Run.Name} {
		if found := named(name, choices); len(found) == 1 {
			return found
		}
	}
	return named(u.String(), choices)
}

// nearest returns the roots that share most of their blocks with a plan.
func (c Change) nearest(p *plan.Plan, roots []string) []string {
	if len(roots) == 0 {
		return []string{"."}
	}
	planned := p.Config().RootModule
	if len(roots) == 1 || planned == nil {
		return roots
	}
	blocks := map[string]bool{}
	for _, r := range planned.Resources {
		blocks[r.Type+"."+r.Name] = true
	}
	for name := range planned.ModuleCalls {
		blocks["module."+name] = true
	}
	return slices.DeleteFunc(slices.Clone(roots), func(root string) bool {
		tree := c.Head.Tree(root, p.Tool)
		if tree == nil || tree.Root.Module == nil {
			return true
		}
		m, shared := tree.Root.Module, 0
		for _, r := range m.Resources {
			if blocks[r.Addr.Type+"."+r.Addr.Name] {
				shared++
			}
		}
		for _, call := range m.Calls {
			if blocks["module."+call.Name] {
				shared++
			}
		}
		return 2*shared <= max(len(m.Resources)+len(m.Calls), len(blocks))
	})
}

// newest drops a plan that names its state when a later attempt or run has
// planned that state again. Others may be variants that nobody named, and stay.
func newest(credits []Credit) []Credit {
	latest := map[report.StateID]Credit{}
	names := func(c Credit) bool { return c.Plan.Origin != nil && c.Plan.Origin.Root != "" }
	for _, c := range credits {
		if other, ok := latest[c.StateID]; names(c) && (!ok || c.Created.After(other.Created)) {
			latest[c.StateID] = c
		}
	}
	return slices.DeleteFunc(credits, func(c Credit) bool {
		last := latest[c.StateID]
		return names(c) && c.Upload != last.Upload && (c.Run != last.Run || last.Run.Repeated) && !c.Created.After(last.Run.Started)
	})
}

// distinguish names the plans that share a state after their uploads, so that
// each is reviewed as a state of its own.
func distinguish(credits []Credit) []Credit {
	slices.SortStableFunc(credits, func(a, b Credit) int {
		return cmp.Or(strings.Compare(a.Root, b.Root), strings.Compare(a.Workspace, b.Workspace),
			strings.Compare(a.Upload.String(), b.Upload.String()), strings.Compare(a.Run.Name, b.Run.Name))
	})
	for rest := credits; len(rest) > 0; {
		n := 1
		for n < len(rest) && rest[n].StateID == rest[0].StateID {
			n++
		}
		if n > 1 {
			label(rest[:n])
		}
		rest = rest[n:]
	}
	return credits
}

// variantMark parts a workspace from the label that [label] adds to it.
const variantMark = "+"

// label gives each plan the words of its upload's name that not all share.
func label(group []Credit) {
	names, count := make([][]string, len(group)), map[string]int{}
	for i, c := range group {
		names[i] = words(c.Upload.String() + " " + c.Run.Name)
		for _, w := range slices.Compact(slices.Sorted(slices.Values(names[i]))) {
			count[w]++
		}
	}
	taken := map[string]bool{}
	for i := range group {
		name := strings.Join(slices.Compact(slices.DeleteFunc(names[i], func(w string) bool { return count[w] == len(group) })), "-")
		if taken[name] {
			name += strconv.Itoa(i + 1)
		}
		taken[name] = true
		if group[i].Workspace != "" && name != "" {
			name = variantMark + name
		}
		group[i].Workspace += name
	}
}
