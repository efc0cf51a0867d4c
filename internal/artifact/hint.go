package artifact

import (
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/planward/planward/internal/analysis/state"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/words"
)

const namePrefix = "planward-"

// nameEscapes keep the name free of what GitHub refuses in one, and of the
// separators. action.yml does the same in shell.
var nameEscapes = strings.NewReplacer(
	"%", "%25", "+", "%2B", "@", "%40", "~", "%7E", `"`, "%22", ":", "%3A", "<", "%3C", ">", "%3E",
	"|", "%7C", "*", "%2A", "?", "%3F", `\`, "%5C", "\r", "%0D", "\n", "%0A", "/", "+")

// Name returns the name under which the action uploads a state's plan, such
// as planward-envs+prod@blue~2. No two states or attempts share one.
func Name(state report.StateID, attempt int) string {
	name := namePrefix + nameEscapes.Replace(state.Root)
	if state.Workspace != "" {
		name += "@" + nameEscapes.Replace(state.Workspace)
	}
	return name + "~" + strconv.Itoa(attempt)
}

// ParseName undoes [Name], which tells whose an artifact is even when it has
// expired. It reports false for a name of any other shape.
func ParseName(name string) (state report.StateID, attempt int, ok bool) {
	rest, number, _ := strings.Cut(strings.TrimPrefix(name, namePrefix), "~")
	root, workspace, _ := strings.Cut(strings.ReplaceAll(rest, "+", "/"), "@")
	// A failure in any of these fails the comparison below.
	state.Root, _ = url.PathUnescape(root)
	state.Workspace, _ = url.PathUnescape(workspace)
	attempt, _ = strconv.Atoi(number)
	if state.Root == "" || Name(state, attempt) != name {
		return report.StateID{}, 0, false
	}
	return state, attempt, true
}

// State returns the state that the plan was declared to be for, by pack or by
// the action's name for the artifact. If there is no root it reports false,
// and still gives any workspace.
func (e Entry) State() (report.StateID, bool) {
	state, _, _ := ParseName(e.artifact)
	if origin := e.Plan.Origin; origin != nil && (origin.Root != "" || state.Root == "") {
		state = report.StateID{Root: origin.Root, Workspace: origin.Workspace}
	}
	return state, state.Root != ""
}

// Clues returns what the plan's surroundings say of its state.
func (e Entry) Clues() state.Clues {
	c := state.Clues{Unit: e.unit, File: e.file, Artifact: e.artifact}
	if e.Plan != nil {
		c.Declared, _ = e.State()
	}
	return c
}

// Match returns those of the given states that the plan's surroundings point
// to best: Terragrunt's log prefix, else its path within the archive and the
// artifact's name. These are hints, to be held against the plan's
// configuration. Several results are a tie, and none is no hint.
func (e Entry) Match(states []report.StateID) []report.StateID {
	// A unit plans in a copy of its source, below its own folder.
	file, _, _ := strings.Cut(e.file, "/.terragrunt-cache/")
	all := words.Of(e.artifact + "/" + file + "/" + e.unit)
	hinted := false
	for _, hint := range []string{e.unit, file, e.artifact + "/" + file} {
		if best := bestStates(states, words.Of(hint), all); len(best) > 0 {
			states, hinted = best, true // a weaker hint may still break a tie
		}
	}
	if hinted {
		return states
	}
	// The top of the repository has no name to be found by, but its workspaces do.
	return slices.DeleteFunc(slices.Clone(states), func(s report.StateID) bool {
		return s.Workspace == "" || !words.Contain(all, words.Of(s.Workspace))
	})
}

// bestStates scores a root by how much of the end of its path the hint
// spells, so "prod/vpc" beats "vpc", and then by its workspace.
func bestStates(states []report.StateID, hint, all []string) []report.StateID {
	var best []report.StateID
	var bestScore []int
	for _, state := range states {
		score := rootScore(state.Root, hint)
		if score == nil {
			continue
		}
		switch {
		case state.Workspace == "":
			score = append(score, 0)
		case words.Contain(all, words.Of(state.Workspace)):
			score = append(score, len(words.Of(state.Workspace)))
		default:
			score = append(score, -1)
		}
		if c := slices.Compare(score, bestScore); c > 0 {
			best, bestScore = []report.StateID{state}, score
		} else if c == 0 {
			best = append(best, state)
		}
	}
	return best
}

// rootScore is the number of words matched, then whether they are the whole root.
func rootScore(root string, hint []string) []int {
	folders := strings.Split(path.Clean(root), "/")
	for from := range folders {
		if tail := words.Of(strings.Join(folders[from:], "/")); len(tail) > 0 && words.Contain(hint, tail) {
			return []int{len(tail), -min(from, 1)}
		}
	}
	return nil
}
