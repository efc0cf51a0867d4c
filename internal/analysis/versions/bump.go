package versions

import (
	"slices"
	"strings"

	tfaddr "github.com/hashicorp/terraform-registry-address"

	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/plan"
	"github.com/planward/planward/internal/terraform/version"
)

// A Range is the versions that one side may use. The zero Range is any.
type Range struct {
	Text   string
	Lowest version.Number // zero if unknown, as for a commit
	report.Place
	constraints []version.Constraint
}

func exactly(n version.Number, at report.Place) Range {
	c, _ := version.ParseModule(n.String())
	return Range{n.String(), n, at, []version.Constraint{c}}
}

func rangeOf(demands []Requirement) Range {
	lowest, ok := Lowest(demands)
	if !ok || len(demands) == 0 {
		return Range{}
	}
	r := Range{Lowest: lowest, Place: demands[0].Place}
	var texts []string
	for _, d := range demands {
		if n, exact := d.Exact(); exact {
			return exactly(n, d.Place)
		}
		if r.constraints = append(r.constraints, d.Constraint); !slices.Contains(texts, d.Text) {
			texts = append(texts, d.Text)
		}
	}
	r.Text = strings.Join(texts, ", ")
	return r
}

// Apart reports whether no version is in both ranges.
func (r Range) Apart(other Range) bool {
	_, shared := version.Lowest(slices.Concat(r.constraints, other.constraints)...)
	return !shared
}

// Below reports whether every version of r is lower than n.
func (r Range) Below(n version.Number) bool {
	floor, _ := version.ParseModule(">= " + version.Release(n).String())
	return r.Lowest.LessThan(n) && r.Apart(Range{constraints: []version.Constraint{floor}})
}

// A Bump is one change of version in one root.
type Bump struct {
	Kind      report.UpgradeKind
	Name      string // the tool, the provider, or the module's source
	Root      *Root
	Workspace string // set if only that one's version changes
	From, To  Range

	Switch   plan.Tool       // the tool that is left, if the root changes tools
	Provider tfaddr.Provider // of a provider's bump
	Call     addr.Module     // of a module's bump
}

// State names the state whose version changes.
func (m Bump) State() report.StateID { return report.StateID{Root: m.Root.Dir, Workspace: m.Workspace} }

// Cause is the same for the same bump in any root.
func (m Bump) Cause() string { return m.Name + " " + m.From.Text + " to " + m.To.Text }

// Describe names the bump within a sentence.
func (m Bump) Describe() report.Text {
	switch {
	case m.Switch != "":
		return report.Say("%s %s to %s %s", report.Prose(m.Switch), m.From.Text, report.Prose(m.Name), m.To.Text)
	case m.Kind == report.UpgradeCore:
		return report.Say("%s from %s to %s", report.Prose(m.Name), m.From.Text, m.To.Text)
	}
	return report.Say("%s from %s to %s", m.Name, m.From.Text, m.To.Text)
}

func (m Bump) ordered() bool {
	return m.Switch == "" && m.From.constraints != nil && m.To.constraints != nil
}

// Rises reports whether the new version is known to be the higher one.
func (m Bump) Rises() bool { return m.ordered() && m.From.Lowest.LessThan(m.To.Lowest) }

// Falls reports whether the new version is known to be the lower one.
func (m Bump) Falls() bool { return m.ordered() && m.To.Lowest.LessThan(m.From.Lowest) }

// Minor reports whether the bump is by a minor version or more.
func (m Bump) Minor() bool { return version.Series(m.From.Lowest) != version.Series(m.To.Lowest) }

// In returns the versions of the same thing that another state uses, or any if it has none.
func (m Bump) In(other *Root, workspace string) Range {
	switch m.Kind {
	case report.UpgradeCore:
		if other.Tool == m.Root.Tool {
			return other.CoreRange(workspace)
		}
	case report.UpgradeProvider:
		return other.ProviderRange(m.Provider)
	case report.UpgradeModule:
		for _, d := range other.Downloads() {
			if d.Name == m.Name {
				return d.Range
			}
		}
	}
	return Range{}
}
