package layout

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/planward/planward/internal/pipeline"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/settings"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/inputs"
)

// defaultWorkspace is Terraform's name for the workspace that has none.
const defaultWorkspace = "default"

// learn builds a layout in four steps:
//
//  1. List the plans that jobs upload and that Atlantis makes, by root.
//  2. Choose the roots: those of the files and those that CI plans, as far as the settings admit them.
//  3. Name each root's states, from the settings and from those plans, or else from any plan of it in a workflow.
//  4. Give each job its states. One whose matrix planward computes gets a run for every state.
func learn(c Change, set *pipeline.Set) *Layout {
	l := &Layout{
		Repo: c.Head, Workflows: set, settings: c.Settings, byRoot: map[string][]*State{},
		tracer: inputs.NewTracer(c.Head),
		jobs:   jobIndex{byRoot: map[string][]*Job{}, byName: map[string][]*Job{}, byArtifact: map[string][]*upload{}},
	}
	roots := l.fileRoots()
	var jobs, computed []*Job
	byRoot := map[string][]*upload{}
	for _, j := range set.Jobs() {
		job := &Job{Job: j, Name: j.Name}
		if lister := j.ListedBy(); lister != nil {
			computed = append(computed, job)
			for _, text := range lister.States {
				root, name := settings.SplitState(text)
				c.States = append(slices.Clip(c.States), report.StateID{Root: root, Workspace: name})
			}
			continue
		}
		for _, u := range uploadsOf(j, c.Settings) {
			job.uploads = append(job.uploads, c.place(u, roots)...)
		}
		for _, u := range job.uploads {
			if !u.open {
				byRoot[u.root] = append(byRoot[u.root], u)
			}
		}
		if len(job.uploads) > 0 {
			jobs = append(jobs, job)
		}
	}
	for _, p := range set.Projects {
		u := &upload{project: p, root: p.Plan.Dir, workspace: p.Plan.Workspace, plan: p.Plan}
		byRoot[u.root] = append(byRoot[u.root], u)
	}
	for _, id := range c.States {
		u := &upload{root: path.Clean(id.Root), workspace: pipeline.WorkspaceName(id.Workspace)}
		byRoot[u.root] = append(byRoot[u.root], u)
	}
	if len(jobs)+len(computed)+len(byRoot)+len(c.Settings.States)+len(c.Settings.CIApps) == 0 && l.isPublished(roots) {
		roots = nil
	}

	listed := map[string][]settings.Listed{}
	roots = slices.Compact(slices.Sorted(slices.Values(slices.AppendSeq(roots, maps.Keys(byRoot)))))
	for _, s := range c.Settings.Listed(roots) {
		if Plannable(c.Head, s.Root) {
			listed[s.Root] = append(listed[s.Root], s)
		}
	}
	kept := keptPlans(set, jobs)
	for _, root := range slices.Sorted(maps.Keys(listed)) {
		uploads := byRoot[root]
		if !slices.ContainsFunc(uploads, func(u *upload) bool { return u.job != nil || u.project != nil }) {
			uploads = slices.Concat(kept(root), uploads)
		}
		l.addStates(root, listed[root], uploads)
	}

	for _, j := range jobs {
		l.addJob(j)
	}
	l.addUnreviewed()
	l.addComputed(computed)
	return l
}

// keptPlans returns a function that lists a root's plans which no job uploads.
// Those still say which states it has, unless an open job may upload them under other names.
func keptPlans(set *pipeline.Set, jobs []*Job) func(root string) []*upload {
	byRoot := map[string][]*upload{}
	var open []*upload
	for _, j := range jobs {
		open = append(open, slices.DeleteFunc(slices.Clone(j.uploads), func(u *upload) bool { return !u.open })...)
	}
	for _, j := range set.Jobs() {
		if j.Sends {
			open = append(open, &upload{})
		}
		for _, c := range plansAmong(j.Commands) {
			if pipeline.Known(c.Workspace) && !c.Recursive {
				byRoot[c.Dir] = append(byRoot[c.Dir],
					&upload{job: j, root: c.Dir, workspace: c.Workspace, plan: c, when: j.When})
			}
		}
	}
	return func(root string) []*upload {
		if slices.ContainsFunc(open, func(u *upload) bool { return u.mayBeOf(root) }) {
			return nil
		}
		return byRoot[root]
	}
}

// fileRoots returns the roots that the files show, less the modules that only
// a computed source calls.
func (l *Layout) fileRoots() []string {
	called := map[string]bool{}
	for _, root := range l.Repo.Roots() {
		computes := func(n *config.Node) bool { return n.Call != nil && n.Call.Source == "" }
		if slices.ContainsFunc(l.Repo.Tree(root, "").Nodes(), computes) {
			for _, dir := range l.tracer.Trace(root, inputs.Invocation{}).ComputedModules() {
				called[dir] = dir != root && l.Repo.Module(dir) != nil && l.Repo.Module(dir).Backend == nil
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(l.Repo.Roots()), func(root string) bool { return called[root] })
}

// isPublished reports whether the repository is one module for others to call:
// its top has a README and variables, and no backend, provider or values.
func (l *Layout) isPublished(roots []string) bool {
	return slices.Equal(roots, []string{"."}) && l.Repo.RootSign(".") == config.NotApplied &&
		l.Repo.Exists("README.md") && len(inputs.Offered(l.Repo, ".", l.Repo.Paths())) == 0
}

// place settles which roots an upload is of. Terragrunt's --all gives one upload for each unit.
func (c Change) place(u *upload, roots []string) []*upload {
	u.root, _, _ = strings.Cut(u.root, "/.terragrunt-cache/")
	switch {
	case u.root == "" || !pipeline.Known(u.root+u.workspace):
		u.open = true
	case u.plan != nil && u.plan.Recursive:
		var units []*upload
		for _, root := range roots {
			if c.Head.Unit(root) != nil && (u.root == "." || strings.HasPrefix(root+"/", u.root+"/")) {
				unit := *u
				// Its flags may leave any unit out.
				unit.root, unit.when = root, max(u.when, pipeline.Sometimes)
				units = append(units, &unit)
			}
		}
		return units
	case !Plannable(c.Head, u.root) && !Plannable(c.Base, u.root) && !Plannable(c.Tip, u.root):
		u.root, u.open = "", true // a step may have copied any root there
	}
	return []*upload{u}
}

// addStates adds the states of one root.
func (l *Layout) addStates(root string, listed []settings.Listed, uploads []*upload) {
	states := map[string]*State{}
	state := func(name string) *State {
		if name == "" && states[defaultWorkspace] != nil {
			name = defaultWorkspace
		}
		if states[name] == nil {
			states[name] = &State{StateID: report.StateID{Root: root, Workspace: name}, listed: listed}
		}
		return states[name]
	}
	var names []string
	for _, s := range listed {
		if s.Workspace != "" {
			names = append(names, s.Workspace)
			state(s.Workspace).Listed = true
		}
	}
	// A plan that is made only by hand or after the merge counts if there is no other.
	afterMerge := func(u *upload) bool { return u.when == pipeline.Never }
	reviewed := slices.DeleteFunc(slices.Clone(uploads), afterMerge)
	if len(reviewed) == 0 {
		reviewed = uploads
	}
	for i, name := range variantNames(reviewed) {
		u := reviewed[i]
		if len(names) > 0 && !slices.Contains(names, name) && (name != u.workspace || name == "") {
			// The settings name this root's variants, so no name is made up.
			var found bool
			if name, found = u.listedName(names); !found {
				u.open = true
				continue
			}
		}
		state(name).add(u)
	}
	for _, u := range uploads {
		if u.state == nil && !u.open {
			u.state = states[u.workspace]
		}
	}
	if len(states) == 0 {
		state("")
	}
	for _, name := range slices.Sorted(maps.Keys(states)) {
		l.States, l.byRoot[root] = append(l.States, states[name]), append(l.byRoot[root], states[name])
	}
}

func (s *State) add(u *upload) {
	u.state = s
	switch {
	case u.plan != nil:
		s.Plans = append(s.Plans, u.plan)
	case u.job != nil:
		s.unseen = true
	}
	if u.project != nil {
		s.watches = append(s.watches, u.project.Watches...)
	}
}
