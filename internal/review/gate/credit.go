package gate

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/planward/planward/internal/analysis/rules"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/plan"
	"github.com/planward/planward/internal/words"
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
		switch states := c.statesOf(u, jobs.states); {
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
	all := slices.Clone(credits)
	credits = slices.DeleteFunc(credits, func(old Credit) bool {
		return slices.ContainsFunc(all, func(c Credit) bool { return c.StateID == old.StateID && jobs.replaced(old.Upload, c) })
	})
	strays = slices.DeleteFunc(strays, func(old stray) bool {
		return slices.ContainsFunc(credits, func(c Credit) bool {
			return len(old.candidates) < 2 && old.relation(c.StateID, jobs) != namesAnother && jobs.replaced(old.Upload, c)
		})
	})
	return distinguish(newest(credits)), strays
}

// statesOf returns the states that an upload may have been made for. The
// plan's configuration speaks first, and names only choose among the states
// that it fits: a name is easily copied along with a job.
func (c Change) statesOf(u *Upload, x stateIndex) []report.StateID {
	expand := func(roots []string) (states []report.StateID) {
		for _, root := range roots {
			for _, workspace := range x.workspacesOf(root, u.Declared) {
				states = append(states, report.StateID{Root: root, Workspace: workspace})
			}
		}
		return states
	}
	if root := path.Clean(u.Declared.Root); u.Declared.Root != "" && c.plannable(root) {
		return expand([]string{root})
	}
	if u.Plan == nil {
		return nil
	}
	states := expand(c.Head.Infer(u.Plan))
	if len(states) == 0 {
		// A plan of the test merge also holds what the base branch has gained.
		if states = u.Match(expand(x.roots)); len(states) == 0 {
			states = expand(c.nearest(u.Plan, x.roots))
		}
	}
	if hinted := u.Match(states); len(hinted) > 0 {
		states = hinted
	}
	if len(states) > 1 { // some teams keep a workflow for each root
		relation := x.matcher(u.Run.Name)
		if hinted := slices.DeleteFunc(slices.Clone(states), func(s report.StateID) bool { return relation(s) != namesIt }); len(hinted) > 0 {
			return hinted
		}
	}
	return states
}

// workspacesOf returns the workspaces of a root that a plan may be for.
func (x stateIndex) workspacesOf(root string, declared report.StateID) []string {
	listed := x.workspaces[root]
	switch {
	case declared.Workspace != "" && declared.Workspace != defaultWorkspace:
		return []string{declared.Workspace}
	case declared == report.StateID{} && len(listed) > 0:
		return listed
	case slices.Contains(listed, defaultWorkspace):
		return []string{defaultWorkspace}
	}
	return []string{""}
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
	names := func(c Credit) bool { return c.Declared.Root != "" }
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
			strings.Compare(a.Name, b.Name), strings.Compare(a.Run.Name, b.Run.Name))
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
		names[i] = words.Of(c.Name + " " + c.Run.Name)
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
