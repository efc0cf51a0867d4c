package artifact

import (
	"net/url"
	"strconv"
	"strings"

	"github.com/planward/planward/internal/analysis/state"
	"github.com/planward/planward/internal/report"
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
