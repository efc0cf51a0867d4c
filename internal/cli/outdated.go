package cli

import (
	"cmp"
	"slices"

	"github.com/planward/planward/internal/analysis"
	"github.com/planward/planward/internal/analysis/state"
	"github.com/planward/planward/internal/layout"
	"github.com/planward/planward/internal/source"
	"github.com/planward/planward/internal/terraform/config"
)

// plannedCommits compares the checkout with each commit that a packed plan is
// known to be of. Outside git, and where a shallow clone lacks the commit, nothing can be told.
func (s *session) plannedCommits(top string, in analysis.Input) map[string]state.Commit {
	commits := map[string]state.Commit{}
	var git *source.Git
	for _, planned := range in.States {
		origin := planned.Plan.Origin
		if origin == nil || !origin.Clean {
			continue
		}
		if _, done := commits[origin.Commit]; done {
			continue
		}
		if git == nil {
			var err error
			if git, err = source.OpenGit(s.ctx, top); err != nil {
				return nil
			}
			defer git.Close()
		}
		// A plan of the test merge counts for a checkout of the merge, and for one of its head.
		commit := s.compareWith(git, origin.Commit, in)
		if origin.Head != "" && (commit.Foreign || commit.Changed == nil || len(commit.Changed) > 0) {
			if head := s.compareWith(git, origin.Head, in); !head.Foreign || commit.Foreign {
				commit = head
			}
		}
		commits[origin.Commit] = commit
	}
	return commits
}

func (s *session) compareWith(git *source.Git, ref string, in analysis.Input) state.Commit {
	commit, err := git.Commit(s.ctx, ref)
	if err != nil {
		return state.Commit{Foreign: !git.IsShallow(s.ctx)}
	}
	files, treeErr := git.Tree(s.ctx, commit)
	changed, err := git.Changed(s.ctx, commit)
	if cmp.Or(treeErr, err) != nil {
		return state.Commit{}
	}
	then := in.Head.Beside(files)
	// A new file of another kind, such as the plan itself, may have lain beside the commit.
	changed = slices.DeleteFunc(changed, func(file string) bool {
		return !then.Exists(file) && !config.IsConfigFile(file) && !config.IsVarsFile(file)
	})
	change := layout.Change{Head: in.Head, Base: then, Files: changed, Settings: in.Settings}
	return state.Commit{Changed: append([]layout.Expectation{}, change.Expected(change.Layout())...)}
}
