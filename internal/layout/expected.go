package layout

import (
	"path"
	"slices"
	"strings"

	"github.com/planward/planward/internal/pipeline"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/settings"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/inputs"
)

// An Expectation is a state that needs a plan, and why.
type Expectation struct {
	report.StateID
	Files []string // its inputs that changed, sorted
}

// A comparison holds a change's files against the inputs of each state.
type comparison struct {
	Change
	files []string // sorted, less the ignored ones
	now   *Layout
	// before is the base's layout. It is read only if the change edits what CI does.
	before *Layout
	base   *inputs.Tracer
	// passed holds the files that a flag is seen to load, and named those that some state reads.
	passed, named map[string]bool
}

// Expected returns, sorted, the states whose inputs changed. l is the change's
// own layout. A root that the change deletes has nothing to plan, and is left
// to the rule root-deleted.
func (c Change) Expected(l *Layout) []Expectation {
	x := &comparison{
		Change: c, now: l, base: inputs.NewTracer(c.Base), passed: map[string]bool{}, named: map[string]bool{},
	}
	x.files = slices.Compact(slices.Sorted(slices.Values(slices.DeleteFunc(slices.Clone(c.Files), c.Settings.Ignores))))
	if len(x.files) == 0 {
		return nil
	}
	if c.Base != nil && slices.ContainsFunc(x.files, definesCI) {
		x.before = Read(c.Base, c.Settings)
	}
	for _, s := range slices.Concat(l.States, l.Unreviewed) {
		for _, plan := range s.Plans {
			for _, file := range flagFiles(plan) {
				x.passed[file] = true
			}
		}
	}
	changed := map[*State][]string{}
	for _, s := range l.States {
		changed[s] = slices.Concat(x.changedInputs(l, s), x.changedCommands(s), x.changedScripts(s))
	}
	x.addStrayFiles(changed)
	for _, s := range l.Unreviewed { // only a file that is theirs alone asks for a plan that no job uploads
		changed[s] = slices.DeleteFunc(flagFiles(s.Plans[0]), func(file string) bool {
			return !x.has(file) || x.named[file]
		})
	}
	for _, s := range x.dropped() {
		changed[s] = x.changedInputs(x.before, s)
	}

	var expected []Expectation
	for s, files := range changed {
		if len(files) > 0 && !x.forAnotherBranch(s) {
			expected = append(expected, Expectation{s.StateID, slices.Compact(slices.Sorted(slices.Values(files)))})
		}
	}
	slices.SortFunc(expected, func(a, b Expectation) int { return compareIDs(a.StateID, b.StateID) })
	return expected
}

func definesCI(file string) bool {
	name := path.Base(file)
	return strings.HasPrefix(file, pipeline.Dir+"/") || slices.Contains(pipeline.AtlantisFiles, file) ||
		name == "action.yml" || name == "action.yaml"
}

func (x *comparison) has(file string) bool {
	_, found := slices.BinarySearch(x.files, file)
	return found
}

// changedInputs returns the changed files that a state of l reads. The base's
// inputs count too: a deleted module is none of the head's.
func (x *comparison) changedInputs(l *Layout, s *State) []string {
	how := l.Invocation(s)
	head, base := x.now.tracer.Trace(s.Root, how), x.base.Trace(s.Root, how)
	files := slices.Concat(head.Named(x.files), base.Named(x.files))
	for _, file := range files {
		x.named[file] = true
	}
	// A file of values in the root's folder is not this plan's if another is seen to pass it.
	for _, file := range slices.Concat(inputs.Offered(x.Head, s.Root, x.files),
		inputs.Offered(x.Base, s.Root, x.files)) {
		if !how.Seen || !x.passed[file] {
			files = append(files, file)
		}
	}
	if head.Toolchain == base.Toolchain {
		files = slices.DeleteFunc(files, func(file string) bool { return head.OnlyPins(file) || base.OnlyPins(file) })
	}
	if len(s.watches) > 0 ||
		slices.ContainsFunc(x.Settings.States, func(s settings.State) bool { return len(s.Inputs) > 0 }) {
		for _, file := range x.files {
			if s.told(file) {
				files = append(files, file)
			}
		}
	}
	return files
}

// changedScripts returns the edited workflows that prepare a state's plan in another way, where a script makes it.
func (x *comparison) changedScripts(s *State) (files []string) {
	if x.before == nil || !s.unseen || x.before.State(s.StateID) == nil {
		return nil
	}
	old := x.before.State(s.StateID).Jobs
	for _, j := range s.Jobs {
		same := slices.ContainsFunc(old, func(was *Job) bool { return was.Setup == j.Setup })
		if len(old) > 0 && !same && x.has(j.Workflow.File) && j.Workflow.StartsFor(x.Files) {
			files = append(files, j.Workflow.File)
		}
	}
	return files
}

// changedCommands returns the edited files that make CI plan a state with other
// flags, setup or release, or plan a new variant of its root.
func (x *comparison) changedCommands(s *State) []string {
	if x.before == nil ||
		!slices.ContainsFunc(x.before.byRoot[s.Root], func(old *State) bool { return len(old.Plans) > 0 }) {
		return nil
	}
	spell := func(c *pipeline.Command) string {
		if c.Install == nil || !pipeline.Known(c.Install.Text) {
			return c.Workspace + flagsOf(c) + c.Setup
		}
		return c.Workspace + flagsOf(c) + c.Setup + c.Install.Text
	}
	old := map[string]bool{}
	for _, state := range x.before.byRoot[s.Root] {
		for _, c := range state.Plans {
			old[spell(c)] = true
		}
	}
	var files []string
	for _, c := range s.Plans {
		// A workflow that does not start for its own edit is not waited for.
		if old[spell(c)] || c.Job != nil && !c.Job.Workflow.StartsFor(x.Files) {
			continue
		}
		if files = append(files, c.File); c.Job != nil {
			files = append(files, c.Job.Workflow.File)
		}
		if c.Install != nil {
			files = append(files, c.Install.File)
		}
	}
	return slices.DeleteFunc(files, func(file string) bool { return !x.has(file) })
}

// addStrayFiles accounts for files of values that lie in no root, and that
// nothing is seen to pass. A plan whose command is not known may pass any that suits its root.
func (x *comparison) addStrayFiles(changed map[*State][]string) {
	strays := slices.DeleteFunc(slices.Clone(x.files), func(file string) bool {
		return !inputs.IsFlagFile(file) || x.named[file] || config.IsSample(path.Dir(file)) ||
			inputs.Owner(x.Head, file) != "." || inputs.Owner(x.Base, file) != "."
	})
	for _, s := range x.now.States {
		if len(strays) == 0 || x.now.Invocation(s).Seen {
			continue
		}
		root := x.Head.Tree(s.Root, "").Root.Module
		for _, file := range strays {
			if root == nil || suits(root, x.Head.File(file)) || suits(root, x.Base.File(file)) {
				changed[s] = append(changed[s], file)
			}
		}
	}
}

// suits reports whether a root has a use for a file of values or of backend settings.
func suits(root *config.Module, f *config.File) bool {
	if !config.IsVarsFile(f.Path) {
		return root.Backend != nil
	}
	for name := range f.Body.Attributes {
		if root.Variable(name) != nil {
			return true
		}
	}
	return false
}

// dropped returns the variants that CI planned before the change and no longer
// does. Their objects still exist, so the change does not get to skip their plans.
func (x *comparison) dropped() []*State {
	if x.before == nil {
		return nil
	}
	var dropped []*State
	for _, s := range x.before.States {
		now := x.now.byRoot[s.Root]
		kept := slices.ContainsFunc(now, func(other *State) bool {
			return other.StateID == s.StateID || x.mayBeRenamed(s, other)
		})
		open := slices.ContainsFunc(x.now.JobsOf(s.Root), func(j *Job) bool { return j.Open })
		if len(now) > 0 && !kept && !open && len(s.Jobs) > 0 && !slices.ContainsFunc(x.now.Unreviewed, s.sameID) {
			dropped = append(dropped, s)
		}
	}
	return dropped
}

// mayBeRenamed reports whether a new state may be an old one under another
// name: it is planned alike, or a file that the old one's plan loads is gone.
func (x *comparison) mayBeRenamed(old, now *State) bool {
	if x.before.State(now.StateID) != nil {
		return false
	}
	if len(old.Plans) == 0 || len(now.Plans) == 0 {
		return true
	}
	a, b := old.Plans[0], now.Plans[0]
	gone := slices.ContainsFunc(flagFiles(a), func(file string) bool { return x.has(file) && !x.Head.Exists(file) })
	return gone || a.Workspace == b.Workspace && sameFlags(a, b)
}

func (s *State) sameID(other *State) bool { return s.StateID == other.StateID }

// forAnotherBranch reports whether only pull requests into other branches plan
// a state, while this branch's plan another variant of its root.
func (x *comparison) forAnotherBranch(s *State) bool {
	here := func(s *State) bool {
		return slices.ContainsFunc(s.Jobs, func(j *Job) bool { return j.Workflow.StartsOn(x.Branch) })
	}
	return x.Branch != "" && !s.Listed && len(s.Jobs) > 0 && !here(s) && slices.ContainsFunc(x.now.byRoot[s.Root], here)
}
