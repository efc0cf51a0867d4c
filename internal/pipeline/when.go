package pipeline

import (
	"regexp"
	"slices"
)

// A When says whether a job or a step runs for a change that is not merged yet.
// Of two conditions that must both hold, the greater counts.
type When uint8

// The answers.
const (
	Always    When = iota // whenever its workflow starts for the change
	Sometimes             // a condition cannot be decided from the files
	Never                 // only after the merge, on a schedule or by hand
)

// eventRefs are examples of github.ref, good for comparing with a fixed branch.
var eventRefs = map[string]string{
	"pull_request": "refs/pull/0/merge",
	"merge_group":  "refs/heads/gh-readonly-queue/" + topicBranch,
	"push":         "refs/heads/" + topicBranch,
}

// when evaluates an "if" under each event by which a change starts w.
func (w *Workflow) when(condition string, s *scope) When {
	var answers []When
	for _, t := range w.Triggers {
		if !t.FollowsChanges() {
			continue
		}
		yes, sure := evaluateIf(condition, func(name string) string {
			switch ref := eventRefs[t.Event]; {
			case name == "github.event_name":
				return t.Event
			case name == "github.ref" && ref != "":
				return ref
			case name == "github.ref_name" && ref != "":
				return topicBranch
			}
			return s.text(name)
		})
		switch {
		case !yes:
			answers = append(answers, Never)
		case sure:
			answers = append(answers, Always)
		default:
			answers = append(answers, Sometimes)
		}
	}
	switch answers = slices.Compact(answers); len(answers) {
	case 0:
		return Never
	case 1:
		return answers[0]
	}
	return Sometimes
}

var statusFunction = regexp.MustCompile(`(?i)\b(always|cancelled|failure)\(`)

// after returns w for a job that needs others. GitHub skips it when it skips
// one of those, unless its condition calls a status function.
func (w When) after(needs []*Job, condition string) When {
	if !statusFunction.MatchString(condition) {
		for _, need := range needs {
			w = max(w, need.When)
		}
	}
	return w
}
