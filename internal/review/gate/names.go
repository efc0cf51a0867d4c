package gate

import (
	"path"
	"slices"
	"strings"

	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/words"
)

// folderWordsIn returns the words of each folder of a path that name spells out.
// The last folder must be among them: "envs" alone names no environment.
func folderWordsIn(name []string, dir string) []string {
	if !words.Contain(name, words.Of(path.Base(dir))) {
		return nil
	}
	var found []string
	for folder := range strings.SplitSeq(dir, "/") {
		if w := words.Of(folder); words.Contain(name, w) {
			found = append(found, w...)
		}
	}
	return found
}

// choicesNamedBy returns the choices that a name points at. One whose words are all
// among another's gives way, as app does to app-eu in "tfplan-app-eu". Where
// the words are the same, one that is spelled in full wins.
func choicesNamedBy(name string, choices []string) []string {
	all := words.Of(name)
	found := map[string][]string{}
	for _, choice := range choices {
		if w := folderWordsIn(all, choice); w != nil {
			found[choice] = w
		}
	}
	beats := func(a, b string) bool {
		if slices.ContainsFunc(found[b], func(w string) bool { return !slices.Contains(found[a], w) }) {
			return false
		}
		return len(found[a]) > len(found[b]) || words.Contain(all, words.Of(a)) && !words.Contain(all, words.Of(b))
	}
	var best []string
	for _, choice := range choices {
		beaten := found[choice] == nil
		for rival := range found {
			beaten = beaten || beats(rival, choice)
		}
		if !beaten {
			best = append(best, choice)
		}
	}
	return best
}

// A stateIndex finds the states that a job's or an artifact's name points at.
type stateIndex struct {
	roots      []string
	workspaces map[string][]string // by root; just "" for a root that has one state
}

func (s Situation) index() stateIndex {
	x := stateIndex{roots: slices.Clone(s.Head.Roots()), workspaces: map[string][]string{}}
	for _, state := range s.Workflows.States {
		x.roots = append(x.roots, state.Root)
		x.workspaces[state.Root] = append(x.workspaces[state.Root], state.Workspace)
	}
	slices.Sort(x.roots)
	x.roots = slices.Compact(x.roots)
	return x
}

// A match is how a name relates to a state.
type match int

const (
	namesAnother match = iota
	namesNone
	namesIt
)

// anyWorkspace asks a matcher about a root as a whole.
const anyWorkspace = "*"

// matcher reads a name once, and returns how it relates to any state.
func (x stateIndex) matcher(name string) func(report.StateID) match {
	roots := choicesNamedBy(name, x.roots)
	return func(state report.StateID) match {
		if len(roots) > 0 && !slices.Contains(roots, state.Root) {
			return namesAnother
		}
		switch workspaces := choicesNamedBy(name, x.workspaces[state.Root]); {
		case len(workspaces) > 0 && state.Workspace != anyWorkspace && !slices.Contains(workspaces, state.Workspace):
			return namesAnother
		case len(roots)+len(workspaces) > 0:
			return namesIt
		}
		return namesNone
	}
}
