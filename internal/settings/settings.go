// Package settings reads .github/planward.yml.
//
// The zero Settings are the defaults, and its methods answer every question
// that depends on a default or a pattern, so callers hold no such logic.
//
// Parsing is strict: a mistyped key that was skipped would loosen a required
// check without anyone noticing. The price is that a file written for a later
// release is refused by an earlier one.
package settings

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/planward/planward/internal/report"
)

// Path is where a repository keeps its settings.
const Path = ".github/planward.yml"

// DefaultDeadline is how long a check waits for plans unless told otherwise.
const DefaultDeadline = time.Hour

var defaultArtifacts = []Pattern{"planward*", "tfplan*"}

// Settings say how planward reviews one repository.
type Settings struct {
	// Whether findings fail the check (enforce, the default) or are only reported (advisory).
	Mode Mode `yaml:"mode"`
	// The lowest severity that fails the check. The default is high.
	FailOn report.Severity `yaml:"fail_on"`
	// The states that need a plan when their inputs change. The default is every root module.
	States []State `yaml:"states"`
	// Files and folders that need no plan and get no finding.
	Ignore []Pattern `yaml:"ignore"`
	// Names of the Actions artifacts that hold plans. The default is planward* and tfplan*.
	Artifacts []Pattern `yaml:"artifacts"`
	// Slugs of other CI systems' GitHub Apps whose check runs may carry a packed plan.
	CIApps []string `yaml:"ci_apps"`
	// A severity, or off, for each rule that should differ from its default.
	Rules Levels `yaml:"rules"`
	// Severities for some paths only. A later entry wins over an earlier one.
	Overrides []Override `yaml:"overrides"`
	// What the loss of a resource type takes with it, where planward does not know or should think otherwise.
	Stakes Stakes `yaml:"stakes"`
	// More resource types whose loss is a loss of data, as under stakes.
	DataTypes []Pattern `yaml:"data_types"`
	// Who may accept a finding.
	Accept Accept `yaml:"accept"`
	// Roots or states, in the order in which they get a new version.
	RolloutOrder []Pattern `yaml:"rollout_order"`
	// How long the check waits for plans, such as 45m or 2h. The default is 1h.
	PlanDeadline Duration `yaml:"plan_deadline"`
	// Which values reports and packed plans show: names, source (the default) or unmarked.
	ShowValues report.Disclosure `yaml:"show_values"`
	// Labels that say on a pull request what its plans do. The default is none.
	Labels Labels `yaml:"labels"`
	// Fail a pull request that only changes versions, unless its plans are empty.
	RequireEmptyUpgradePlan bool `yaml:"require_empty_upgrade_plan"`
}

// A State is a root module and the plans that it needs.
type State struct {
	// The root module's folder, or a pattern of folders.
	Root Pattern `yaml:"root"`
	// The workspaces or other variants that each need a plan of their own.
	Workspaces []string `yaml:"workspaces"`
	// More files whose change calls for a plan, beyond those that the root's code names.
	Inputs []Pattern `yaml:"inputs"`
}

// An Override sets severities for some paths.
type Override struct {
	// Roots, ROOT@NAME states, folders or files.
	Paths []Pattern `yaml:"paths"`
	// A severity, or off, for each rule.
	Rules Levels `yaml:"rules"`
}

// Accept narrows who may accept a finding. Write access is always needed.
type Accept struct {
	// GitHub logins, and teams as ORG/TEAM. The default is everyone with write access.
	By []Login `yaml:"by"`
	// Refuse an acceptance from the pull request's author.
	ForbidAuthor bool `yaml:"forbid_author"`
}

// Advisory reports whether the check passes whatever is found.
func (s Settings) Advisory() bool { return s.Mode == ModeAdvisory }

// Threshold is the lowest severity that fails the check.
func (s Settings) Threshold() report.Severity { return cmp.Or(s.FailOn, report.High) }

// Deadline is how long a check waits for plans.
func (s Settings) Deadline() time.Duration {
	return cmp.Or(time.Duration(s.PlanDeadline), DefaultDeadline)
}

// Ignores reports whether a file or folder is left out of reviews.
func (s Settings) Ignores(path string) bool { return anyCovers(s.Ignore, path) }

// ArtifactPatterns returns the names of the artifacts that hold plans.
func (s Settings) ArtifactPatterns() []Pattern {
	if len(s.Artifacts) == 0 {
		return defaultArtifacts
	}
	return s.Artifacts
}

// TakesArtifact reports whether an artifact of this name holds plans.
func (s Settings) TakesArtifact(name string) bool { return anyMatches(s.ArtifactPatterns(), name) }

// TrustsApp reports whether check runs of this App may carry a plan.
func (s Settings) TrustsApp(slug string) bool {
	return slices.ContainsFunc(s.CIApps, func(app string) bool { return strings.EqualFold(app, slug) })
}

// MayAccept reports whether user, who has write access and is in the given
// teams, may accept a finding on author's pull request. If not, it says why.
func (s Settings) MayAccept(user, author string, teams ...Login) (bool, report.Text) {
	if s.Accept.ForbidAuthor && strings.EqualFold(user, author) {
		return false, report.Say("The settings do not let a pull request's author accept its findings. Ask another " +
			"reviewer.")
	}
	listed := slices.ContainsFunc(s.Accept.By, func(l Login) bool {
		return strings.EqualFold(string(l), user) || slices.Contains(teams, l)
	})
	if len(s.Accept.By) > 0 && !listed {
		return false, report.Say("The settings let only %s accept findings.", report.List(s.Accept.By, 10))
	}
	return true, nil
}

// Severity returns the severity that f has under these settings. It reports
// false if f's rule is off there, or f's place is ignored.
func (s Settings) Severity(f *report.Finding) (report.Severity, bool) {
	// What a reviewed root's plan does counts even when the block stands
	// in an ignored folder, such as that of a vendored module.
	if s.Ignores(f.Root) || f.Address == "" && s.Ignores(f.File) {
		return 0, false
	}
	level := s.Rules[RuleID(f.Rule)]
	for _, o := range s.Overrides {
		if l, ok := o.Rules[RuleID(f.Rule)]; ok && (coversState(o.Paths, f.StateID) || anyCovers(o.Paths, f.File)) {
			level = l
		}
	}
	return cmp.Or(report.Severity(level), f.Severity), level != Off
}

// Overridden reports whether an override gives a root severities of its own.
func (s Settings) Overridden(root string) bool {
	return slices.ContainsFunc(s.Overrides, func(o Override) bool { return anyCovers(o.Paths, root) })
}

// RolloutStage returns the place of a state in the rollout order, from 0.
// It reports false for a state that the order does not name.
func (s Settings) RolloutStage(state report.StateID) (int, bool) {
	for i := range s.RolloutOrder {
		if coversState(s.RolloutOrder[i:i+1], state) {
			return i, true
		}
	}
	return 0, false
}

// A Listed state is one that needs a plan when its inputs change.
type Listed struct {
	report.StateID
	inputs []Pattern
}

// Reads reports whether the settings name file as an input of this state.
func (l Listed) Reads(file string) bool { return anyCovers(l.inputs, file) }

// Listed returns the states that can need a plan, given the roots that the
// repository has. With no list in the settings, those are the roots themselves.
// A folder that the settings spell out counts even when roots lacks it.
func (s Settings) Listed(roots []string) []Listed {
	states := s.States
	if len(states) == 0 {
		states = []State{{Root: "**"}}
	}
	var listed []Listed
	index := map[report.StateID]int{}
	for _, state := range states {
		workspaces := state.Workspaces
		if len(workspaces) == 0 {
			workspaces = []string{""}
		}
		for _, root := range state.Root.Select(roots) {
			if s.Ignores(root) {
				continue
			}
			for _, workspace := range workspaces {
				id := report.StateID{Root: root, Workspace: workspace}
				if _, seen := index[id]; !seen {
					index[id], listed = len(listed), append(listed, Listed{StateID: id})
				}
				listed[index[id]].inputs = append(listed[index[id]].inputs, state.Inputs...)
			}
		}
	}
	return listed
}
