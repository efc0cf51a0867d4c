package state

import (
	"path"
	"slices"
	"strings"

	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/words"
)

// Clues are what a plan's surroundings say of its state. Any may be empty.
type Clues struct {
	// Declared is the state that pack or the action named.
	Declared report.StateID
	// Sent are the states that the workflow's uploading step is for.
	Sent []report.StateID
	// Folder is the root that the plan's place in a tree of plans spells.
	Folder string
	// Within is the folder in which the review was asked for, unless that is the top.
	Within string
	// Made says what is known of the checkout that was planned.
	Made Provenance

	// The rest are names that people chose, strongest first.
	Unit     string // Terragrunt's log prefix
	File     string // the path within an archive or a folder
	Artifact string
	Run      string // the workflow's name
}

func (c Clues) file() string {
	file, _, _ := strings.Cut(c.File, "/.terragrunt-cache/") // a unit plans in a copy of its source
	return file
}

func (c Clues) words() []string {
	return words.Of(c.Artifact + "/" + c.file() + "/" + c.Unit + "/" + c.Run)
}

// named returns those of the states that the names point to best. Several
// results are a tie, and none is no hint.
func (c Clues) named(states []report.StateID) []report.StateID {
	all, hinted := words.Of(c.Artifact+"/"+c.file()+"/"+c.Unit), false
	for _, hint := range []string{c.Unit, c.file(), c.Artifact + "/" + c.file()} {
		if best := bestStates(states, words.Of(hint), all); len(best) > 0 {
			states, hinted = best, true // a weaker hint may still break a tie
		}
	}
	if best := bestStates(states, words.Of(c.Run), c.words()); len(best) > 0 && len(states) > 1 {
		states, hinted = best, true // some teams keep a workflow for each root
	}
	if hinted {
		return states
	}
	return c.namedWorkspaces(states) // the top of the repository has no name to be found by
}

// namedWorkspaces returns those of the states whose workspace the names spell.
func (c Clues) namedWorkspaces(states []report.StateID) (named []report.StateID) {
	for _, names := range [][]string{words.Of(c.Artifact + "/" + c.file() + "/" + c.Unit), words.Of(c.Run)} {
		for _, s := range states {
			if s.Workspace != "" && words.Contain(names, words.Of(s.Workspace)) {
				named = append(named, s)
			}
		}
		if named != nil {
			break
		}
	}
	return named
}

// bestStates scores a root by how much of the end of its path the hint
// spells, so "prod/vpc" beats "vpc", and then by its workspace.
func bestStates(states []report.StateID, hint, all []string) []report.StateID {
	var best []report.StateID
	var bestScore []int
	for i := 0; len(hint) > 0 && i < len(states); i++ {
		state := states[i]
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

// A nameIndex finds roots by the words at the end of their paths, so that a
// plan's names are not held against every root.
type nameIndex map[string][]string

func indexNames(roots []string) nameIndex {
	x := nameIndex{}
	for _, root := range roots {
		for folders := strings.Split(root, "/"); len(folders) > 0; folders = folders[1:] {
			tail := strings.Join(words.Of(strings.Join(folders, "/")), " ")
			x[tail] = append(x[tail], root)
		}
	}
	return x
}

// maxNameWords bounds the words of a name that are searched for a root's.
const maxNameWords = 64

// longest returns, sorted, the admitted roots of whose paths the names spell the most words.
func (x nameIndex) longest(c Clues, admit func(root string) bool) []string {
	for _, name := range []string{c.Unit, c.file(), c.Artifact + "/" + c.file(), c.Run} {
		hint := words.Of(name)
		hint = hint[max(0, len(hint)-maxNameWords):]
		for length := len(hint); length > 0; length-- {
			var found []string
			for run := hint; len(run) >= length; run = run[1:] {
				found = append(found, x[strings.Join(run[:length], " ")]...)
			}
			if found = slices.DeleteFunc(found, func(root string) bool { return !admit(root) }); len(found) > 0 {
				return slices.Compact(slices.Sorted(slices.Values(found)))
			}
		}
	}
	return nil
}
