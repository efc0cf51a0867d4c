package release

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"github.com/planward/planward/internal/analysis/versions"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/version"
)

// requirements compares the releases of the CLI and of providers that a caller
// must have, through every module that this one calls.
func (r *reasons) requirements(was, now *versions.Root) {
	r.allowed(report.Say("%s", report.Prose(now.Tool)), was.Core(), now.Core())
	for _, need := range now.Needs() {
		name := versions.ProviderName(need.Provider)
		if old := was.Need(need.Provider); old != nil {
			r.allowed(report.Say("provider %s", name), old.Demands, need.Demands)
		} else {
			r.review(report.Feature, hcl.Range{},
				"The module now needs provider %s, which its callers may have to configure.", name)
		}
	}
	before := was.Tree.Root.Module.ConfigurationAliases()
	for _, alias := range now.Tree.Root.Module.ConfigurationAliases() {
		if alias.Alias != "" && !slices.Contains(before, alias) {
			r.add(report.Breaking, hcl.Range{}, "Callers must now pass the provider configuration %s.", alias)
		}
	}
}

func (r *reasons) allowed(name report.Text, before, after []versions.Requirement) {
	oldFloor, wasValid := versions.Lowest(before)
	floor, valid := versions.Lowest(after)
	if !wasValid || !valid {
		return // another rule reports constraints that nothing meets
	}
	old, current := constraints(before), constraints(after)
	var at hcl.Range
	if i := slices.IndexFunc(after, func(d versions.Requirement) bool {
		return !version.Within(old, d.Constraint)
	}); i >= 0 {
		at = after[i].Range
	}
	switch {
	case oldFloor.LessThan(floor) && oldFloor == version.Number{}:
		r.add(report.Breaking, at, "It now needs %s %s or later.", name, floor)
	case oldFloor.LessThan(floor):
		r.add(report.Breaking, at, "The lowest release of %s rises from %s to %s.", name, oldFloor, floor)
	case !version.Within(old, current...):
		r.add(report.Breaking, at, "Some releases of %s are no longer allowed.", name)
	case !version.Within(current, old...):
		r.add(report.Feature, hcl.Range{}, "More releases of %s are allowed.", name)
	}
}

func constraints(demands []versions.Requirement) []version.Constraint {
	all := make([]version.Constraint, len(demands))
	for i, d := range demands {
		all[i] = d.Constraint
	}
	return all
}

// calls compares the downloaded modules, whose own changes cannot be seen.
func (r *reasons) calls(was, now *versions.Root) {
	before := map[string]versions.Download{}
	for _, d := range was.Downloads() {
		before[d.Path.String()] = d
	}
	for _, d := range now.Downloads() {
		switch old, called := before[d.Path.String()]; {
		case was.Tree.At(d.Path) == nil:
		case !called || !strings.EqualFold(old.Name, d.Name):
			r.review(report.Patch, d.Call.RangeOf("source"), "%s has another source, %s.", d.Path, d.Name)
		case old.Text != d.Text:
			r.review(report.Patch, d.Call.DefRange, "%s takes %s from %s to %s.", d.Path, d.Name, old.Text, d.Text)
		}
	}
}
