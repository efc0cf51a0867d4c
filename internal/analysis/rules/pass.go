package rules

import (
	"context"
	"iter"
	"reflect"
	"slices"

	"github.com/planward/planward/internal/analysis/fate"
	"github.com/planward/planward/internal/analysis/state"
	"github.com/planward/planward/internal/analysis/versions"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/settings"
	"github.com/planward/planward/internal/terraform/config"
)

// Input is one change as every rule sees it. No rule modifies any of it.
type Input struct {
	Head, Base *config.Repo // nil when that side is not at hand
	States     []*State     // sorted; empty when the files alone are reviewed
	Predicted  []*State     // the roots without a plan that lose an object: see package predict
	Versions   *versions.Change
	Fates      *fate.Set
	Release    *report.Release // nil unless a published module is edited
	Settings   settings.Settings
	// PullRequest is zero outside the App.
	PullRequest PullRequest
}

// A State is one plan with its source.
type State = state.State

// A Pass is the run of one rule. It collects what that rule reports, and shows
// nothing of what any other does.
type Pass struct {
	*Input

	ctx      context.Context
	causes   causesByKind
	indexes  indexes
	findings []*finding
	notes    []report.Note
}

// A finding is a rule's report, with the cause that it explains, if any.
type finding struct {
	report.Finding
	explains *fate.Cause
}

// Context ends when the review is out of time.
func (p *Pass) Context() context.Context { return p.ctx }

// Causes yields the causes of a kind, for the running rule to explain.
func (p *Pass) Causes(kind fate.Kind) iter.Seq[*fate.Cause] {
	return slices.Values(p.causes[kind])
}

type causesByKind map[fate.Kind][]*fate.Cause

func byKind(causes []*fate.Cause) causesByKind {
	grouped := causesByKind{}
	for _, c := range causes {
		grouped[c.Kind] = append(grouped[c.Kind], c)
	}
	return grouped
}

// Report adds a finding, with the rule's severity unless it has one.
func (p *Pass) Report(f report.Finding) { p.findings = append(p.findings, &finding{Finding: f}) }

// Explain reports f as the one finding for a cause. Its state, address and
// place default to those of the cause's first object. The driver adds what is
// at stake, and binds an acceptance to every object under the cause.
func (p *Pass) Explain(c *fate.Cause, f report.Finding) {
	f.StateID = c.State.StateID
	if c.Change != nil && f.Address == "" {
		f.Address = c.Change.Addr.String()
	}
	if c.Change != nil && f.File == "" {
		f.Place = c.State.PlaceOf(c.Change.Addr)
	}
	p.findings = append(p.findings, &finding{f, c})
}

// Note names something that could not be read or checked.
func (p *Pass) Note(at report.Place, message report.Text) {
	p.notes = append(p.notes, report.Note{Place: at, Message: message})
}

// indexes caches what several rules derive from the Input, by its type.
type indexes map[reflect.Type]any

// shared returns the one value of type T for the Input, building it on first
// use. build only reads, so it does not matter which rule asks first.
func shared[T any](p *Pass, build func(*Pass) T) T {
	key := reflect.TypeFor[T]()
	v, ok := p.indexes[key].(T)
	if !ok {
		v = build(&Pass{Input: p.Input, ctx: p.ctx, indexes: p.indexes})
		p.indexes[key] = v
	}
	return v
}

// perState is [shared] for a value that each state has.
func perState[T any](p *Pass, s *State, build func() T) T {
	byState := shared(p, func(*Pass) map[*State]T { return map[*State]T{} })
	v, ok := byState[s]
	if !ok {
		v = build()
		byState[s] = v
	}
	return v
}

// statesByRoot groups the states by their root's folder.
func (p *Pass) statesByRoot() map[string][]*State {
	byRoot := map[string][]*State{}
	for _, s := range p.States {
		byRoot[s.Root] = append(byRoot[s.Root], s)
	}
	return byRoot
}

// unplannedRoots returns those of roots for which no plan of this source is given.
func (p *Pass) unplannedRoots(roots []string) []string {
	byRoot := p.statesByRoot()
	return slices.DeleteFunc(slices.Clone(roots), func(root string) bool {
		return slices.ContainsFunc(byRoot[root], func(s *State) bool { return s.Head != nil })
	})
}
