package analysis

import (
	"github.com/planward/planward/internal/analysis/rules"
	"github.com/planward/planward/internal/analysis/state"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/settings"
	"github.com/planward/planward/internal/terraform/config"
)

// Input is one change: its two sides and the plans made for it.
type Input struct {
	// Head and Base are the repository after and before the change.
	// Either may be nil.
	Head, Base *config.Repo
	// Tip is the base branch as it is now, where no PullRequest says so. It is nil if that is Base.
	Tip *config.Repo
	// Commits compares the head with the commits that packed plans name, where git can.
	Commits map[string]state.Commit
	// BaseRef is the git ref by which Base was given, if any.
	BaseRef string
	// Withheld and BaseWithheld name the files of Head and of Base that are on disk but not in the repository. Each is
	// nil for a commit.
	Withheld, BaseWithheld func(name string) bool
	// States need only their Plan and what is known of their StateID. An empty
	// Root is found from their Clues and the plan itself: see [state.Finder].
	States []state.State
	// Pairs are a reviewer's word that a destroy and a create are one
	// object, and Unpairs that they are not. Each holds in every state
	// that has both addresses.
	Pairs, Unpairs []report.Rename
	Settings       settings.Settings
	// PullRequest is zero outside the App.
	PullRequest rules.PullRequest
}
