package pipeline

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

// RunsFor reports whether the path filters let a change to these files start the workflow.
func (t Trigger) RunsFor(changed []string) bool {
	if len(t.Paths)+len(t.PathsIgnore) == 0 {
		return true
	}
	return slices.ContainsFunc(changed, func(file string) bool { return passes(t.Paths, t.PathsIgnore, file) })
}

// topicBranch stands for any branch that a pull request is made from.
const topicBranch = "any-topic-branch"

// FollowsChanges reports whether t starts its workflow for a change that is not merged yet.
func (t Trigger) FollowsChanges() bool {
	switch t.Event {
	case "pull_request", "pull_request_target":
		return !slices.Equal(t.Types, []string{"closed"})
	case "push":
		return t.RunsOn(topicBranch) && !t.tagsOnly
	}
	return t.Event == "merge_group"
}

// StartsFor reports whether a change to these files starts w before it is merged.
func (w *Workflow) StartsFor(changed []string) bool {
	return slices.ContainsFunc(w.Triggers, func(t Trigger) bool {
		return t.FollowsChanges() && t.Event != "merge_group" && t.RunsFor(changed)
	})
}

// StartsOn reports whether a pull request into a branch may start w.
func (w *Workflow) StartsOn(base string) bool {
	return slices.ContainsFunc(w.Triggers, func(t Trigger) bool {
		return t.FollowsChanges() && t.Event != "merge_group" && (t.Event == "push" || t.RunsOn(base))
	})
}

// Follows reports whether a workflow_run trigger names a workflow.
func (t Trigger) Follows(w *Workflow) bool {
	name := cmp.Or(w.Name, w.File)
	return slices.Contains(t.Workflows, name) || selects(t.Workflows, name)
}

// RunsOn reports whether the branch filters admit a branch.
func (t Trigger) RunsOn(branch string) bool { return passes(t.Branches, t.BranchesIgnore, branch) }

func passes(only, ignore []string, name string) bool {
	return (len(only) == 0 || selects(only, name)) && !selects(ignore, name)
}

// selects applies GitHub's filter patterns, of which the last to match decides.
func selects(patterns []string, name string) bool {
	selected := false
	for _, pattern := range patterns {
		pattern, negated := strings.CutPrefix(pattern, "!")
		if matched, _ := regexp.MatchString("^"+filterSyntax.ReplaceAllStringFunc(pattern, filterToRegexp)+"$",
			name); matched {
			selected = !negated
		}
	}
	return selected
}

var filterSyntax = regexp.MustCompile(`\*\*/|\*\*|\[[^\]]+\]|\\.|.`)

// filterToRegexp turns one piece of a filter into a regular expression. These are
// no shell globs: "?" and "+" repeat the character before them.
func filterToRegexp(piece string) string {
	switch {
	case piece == "**/":
		return "(?:.*/)?"
	case piece == "**":
		return ".*"
	case piece == "*":
		return "[^/]*"
	case piece == "?", piece == "+", len(piece) > 2 && piece[0] == '[':
		return piece
	}
	return regexp.QuoteMeta(strings.TrimPrefix(piece, `\`))
}
