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
//  3. Name each root's states, from the settings and from its plans.
//  4. Give each job its states. One whose matrix planward computes gets a run for every state.
func learn(c Change, set *pipeline.Set) *Layout {
	l := &Layout{
		Repo: c.Head, Workflows: set, settings: c.Settings, byRoot: map[string][]*State{}, tracer: inputs.NewTracer(c.Head),
		jobs: jobIndex{byRoot: map[string][]*Job{}, byName: map[string][]*Job{}, byArtifact: map[string][]*upload{}},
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
	for _, root := range slices.Sorted(maps.Keys(listed)) {
		l.addStates(root, listed[root], byRoot[root])
	}

	for _, j := range jobs {
		l.addJob(j)
	}
	l.addUnreviewed()
	l.addComputed(computed)
	return l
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

// addUnreviewed adds a state for each plan or apply whose files of values no
// reviewed plan of the same root reads.
func (l *Layout) addUnreviewed() {
	used := map[[2]string]bool{}
	for _, s := range l.States {
		for _, c := range s.Plans {
			for _, file := range flagFiles(c) {
				used[[2]string{s.Root, file}] = true
			}
		}
	}
	for _, j := range l.Workflows.Jobs() {
		for _, c := range j.Commands {
			own := slices.DeleteFunc(flagFiles(c), func(file string) bool {
				return !pipeline.Known(file) || used[[2]string{c.Dir, file}]
			})
			if c.Verb != "plan" && c.Verb != "apply" || len(own) == 0 || len(l.byRoot[c.Dir]) == 0 {
				continue
			}
			for _, file := range own {
				used[[2]string{c.Dir, file}] = true
			}
			id := report.StateID{Root: c.Dir, Workspace: c.Workspace}
			if id.Workspace == "" || !pipeline.Known(id.Workspace) {
				id.Workspace = fileName(own[0])
			}
			// Unless every plan of the root is seen, one of them may be this very state's.
			same := l.State(id)
			if unsure := l.unsure(c.Dir); same == nil && !unsure {
				l.Unreviewed = append(l.Unreviewed, &State{StateID: id, Plans: []*pipeline.Command{c}})
				continue
			}
			for _, s := range l.byRoot[c.Dir] {
				if same == nil || s == same {
					s.Plans = append(s.Plans, c)
				}
			}
		}
	}
}

// unsure reports whether some plan of a root is made by a command that is not wholly known.
func (l *Layout) unsure(root string) bool {
	return slices.ContainsFunc(l.byRoot[root], func(s *State) bool {
		how := l.Invocation(s)
		return !how.Seen || strings.Contains(strings.Join(slices.Concat(how.VarFiles, how.BackendFiles), ""), config.UnknownText)
	})
}

func flagFiles(c *pipeline.Command) []string { return slices.Concat(c.VarFiles, c.BackendFiles) }

// fileName returns what a file of values is called after, as "prod" for prod.tfvars or prod/terraform.tfvars.
func fileName(file string) string {
	name, _, _ := strings.Cut(path.Base(file), ".")
	if name == "terraform" || name == "backend" || name == "" {
		return path.Base(path.Dir(file))
	}
	return name
}
