package layout

import (
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/planward/planward/internal/pipeline"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/inputs"
)

// Invocation returns what is known of how a state is planned.
func (l *Layout) Invocation(s *State) inputs.Invocation {
	how := inputs.Invocation{
		Seen: len(s.Plans) > 0 && !s.unseen, Variables: map[string]string{}, Environment: map[string]string{},
	}
	spell := func(text string) string { return pipeline.Fill(text, config.UnknownText) }
	addFiles := func(files []string) {
		for _, file := range files {
			how.Files = append(how.Files, spell(file))
		}
	}
	if s.unseen {
		for _, j := range s.Jobs {
			addFiles(j.Files)
		}
	}
	plans := s.Plans
	for _, j := range l.jobs.open { // their commands may be this state's
		for _, u := range j.uploads {
			if u.open && u.mayBeOf(s.Root) && (len(s.Plans) == 0 || u.root == s.Root) {
				if how.Seen = false; u.plan != nil {
					plans = append(slices.Clip(plans), u.plan)
				} else if u.job != nil {
					addFiles(u.job.Files)
				}
			}
		}
	}
	set := func(values map[string]string, name, value string) {
		if old, ok := values[name]; ok && old != spell(value) {
			value = config.UnknownText
		}
		values[name] = spell(value)
	}
	for _, c := range plans {
		// An unknown folder is the root's own.
		fromTop := func(files []string) (paths []string) {
			for _, file := range files {
				if rest, ok := strings.CutPrefix(file, c.Dir+"/"); ok && !pipeline.Known(c.Dir) {
					file = s.Root + "/" + rest
				}
				paths = append(paths, spell(file))
			}
			return paths
		}
		how.Seen = how.Seen && !c.Open && sameFlags(c, plans[0]) && c.Workspace == plans[0].Workspace
		addFiles(c.Files)
		how.VarFiles = append(how.VarFiles, fromTop(c.VarFiles)...)
		how.BackendFiles = append(how.BackendFiles, fromTop(c.BackendFiles)...)
		for _, assignment := range c.Values("var") {
			name, value, _ := strings.Cut(assignment, "=")
			how.Seen = how.Seen && pipeline.Known(name)
			set(how.Variables, name, value)
		}
		for name, value := range c.Environment {
			set(how.Environment, name, value)
		}
	}
	if how.Seen && pipeline.Known(plans[0].Workspace) && plans[0].Workspace != "" {
		how.Workspace = plans[0].Workspace
	}
	return how
}

// Inputs returns the files that a state's plan is made from, by its
// configuration and its commands. It is not safe for concurrent use.
func (l *Layout) Inputs(s *State) *inputs.Set { return l.tracer.Trace(s.Root, l.Invocation(s)) }

// told reports whether the settings or Atlantis's file name a file as an input of s.
func (s *State) told(file string) bool {
	for _, listed := range s.listed {
		if (listed.Workspace == s.Workspace || !s.Listed) && listed.Reads(file) {
			return true
		}
	}
	// Patterns such as "**/*" are written for Atlantis, where a needless plan blocks nothing.
	return !inputs.IsDocumentation(file) && !inputs.IsToolFile(file) &&
		slices.ContainsFunc(s.watches, func(p string) bool { return doublestar.MatchUnvalidated(p, file) })
}
