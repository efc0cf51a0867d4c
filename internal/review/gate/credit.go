package gate

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/planward/planward/internal/analysis/rules"
	"github.com/planward/planward/internal/layout"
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
// affected root; for another it is still reviewed, as nothing else would be.
func (a *account) credit() {
	for _, u := range a.Uploads {
		states := []report.StateID{u.Found}
		if u.Found.Root == "" {
			states = a.statesOf(u, a.jobs.states)
		}
		if len(states) == 1 {
			u.Found = states[0]
		}
		switch {
		case u.Fault != "":
			a.strays = append(a.strays, stray{u, u.Fault, u.Detail, states})
		case len(states) == 0:
			a.strays = append(a.strays, stray{u, rules.Ambiguous, report.Say("fits no root of this commit"), nil})
		case len(states) > 1:
			a.strays = append(a.strays, stray{u, rules.Ambiguous, report.Say("fits %s alike", report.List(states, 3)), states})
		case a.Settings.Ignores(u.Found.Root):
		case a.changed[u.Found.Root] != nil && a.jobs.overtaken(u, u.Found):
		default:
			a.credits = append(a.credits, Credit{u.Found, u})
		}
	}
	byState := map[report.StateID][]Credit{}
	for _, c := range a.credits {
		byState[c.StateID] = append(byState[c.StateID], c)
	}
	a.credits = slices.DeleteFunc(a.credits, func(old Credit) bool {
		return slices.ContainsFunc(byState[old.StateID], func(c Credit) bool { return a.jobs.replaced(old.Upload, c) })
	})
	a.strays = slices.DeleteFunc(a.strays, func(old stray) bool {
		return len(old.candidates) < 2 && slices.ContainsFunc(a.credits, func(c Credit) bool {
			return a.relation(old, c.StateID) != namesAnother && a.jobs.replaced(old.Upload, c)
		})
	})
	a.credits = distinguish(newest(a.credits))
}

// Locate sets the state that an upload is found to be for, if it fits just one.
func (s Situation) Locate(u *Upload) {
	if states := s.statesOf(u, s.index()); len(states) == 1 {
		u.Found = states[0]
	}
}

// statesOf returns the states that an upload may have been made for. The
// plan's configuration speaks first, and names only choose among the states
// that it fits: a name is easily copied along with a job.
func (c Situation) statesOf(u *Upload, x stateIndex) []report.StateID {
	expand := func(roots []string) (states []report.StateID) {
		for _, root := range roots {
			for _, workspace := range x.workspacesOf(root, u.Declared) {
				states = append(states, report.StateID{Root: root, Workspace: workspace})
			}
		}
		return states
	}
	file, _, _ := strings.Cut(u.Run.File, "@")
	if sent := c.Workflows.Sent(file, u.Artifact, u.Declared); len(sent) == 1 && !u.Run.External {
		named := sent[0].Root == u.Declared.Root && (u.Declared.Workspace == "" || u.Declared == sent[0])
		if named || u.Declared.Root == "" && (u.Plan == nil || slices.Contains(c.Head.Infer(u.Plan), sent[0].Root)) {
			return sent
		}
	}
	if root := path.Clean(u.Declared.Root); u.Declared.Root != "" && layout.Plannable(c.Head, root) {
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
func (c Situation) nearest(p *plan.Plan, roots []string) []string {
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

// label gives each plan the words of its upload's name that not all share.
func label(group []Credit) {
	names := make([]string, len(group))
	for i, c := range group {
		names[i] = c.Name + " " + c.Run.Name
	}
	taken := map[string]bool{}
	for i, own := range ownWords(names) {
		name := strings.Join(own, "-")
		if taken[name] {
			name += strconv.Itoa(i + 1)
		}
		taken[name] = true
		if group[i].Workspace != "" && name != "" {
			name = layout.VariantMark + name
		}
		group[i].Workspace += name
	}
}

// variantName names a variant of a root after the words of its job's name.
func variantName(said []string, root string) string {
	folders := words.Of(root)
	return strings.Join(slices.DeleteFunc(slices.Clone(said), func(w string) bool {
		return isPlanWord(w) || slices.Contains(folders, w)
	}), "-")
}
