package rules

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"iter"
	"strings"

	"github.com/planward/planward/internal/analysis/match"
	"github.com/planward/planward/internal/analysis/state"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/settings"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/catalog"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/plan"
)

// A Pass is one change as the rules see it. Rules run one at a time.
type Pass struct {
	Head, Base *config.Repo // nil when that side is not at hand
	States     []*State     // sorted; empty when the files alone are reviewed
	Settings   settings.Settings
	// PullRequest is zero outside the App.
	PullRequest PullRequest
	// Out takes what is not a finding: moves, blocks, upgrades and notes.
	Out *report.Report

	ctx      context.Context
	rule     *Rule
	findings []*report.Finding
	shared   map[any]any
}

// A State is one plan, with its source and its missed moves.
type State struct {
	*state.State
	Match match.Result

	owners map[*plan.Change]*report.Finding
}

// Context ends when the review is out of time.
func (p *Pass) Context() context.Context { return p.ctx }

// Report adds a finding of the running rule, with the rule's severity unless
// it has one. The result stays live until all rules have run, so a later rule
// may add to it.
func (p *Pass) Report(f report.Finding) *report.Finding {
	f.Rule, f.Severity = p.rule.ID, cmp.Or(f.Severity, p.rule.Severity)
	p.findings = append(p.findings, &f)
	return &f
}

// Own reports f as the one finding for what the plan does to the given
// objects. Its address and place default to those of the first.
func (p *Pass) Own(s *State, f report.Finding, changes ...*plan.Change) *report.Finding {
	f.StateID = s.StateID
	if len(changes) > 0 {
		if f.Address == "" {
			f.Address = changes[0].Addr.String()
		}
		if f.File == "" {
			f.Place = s.PlaceOf(changes[0].Addr)
		}
	}
	owner := p.Report(f)
	for _, c := range changes {
		p.Claim(s, owner, c)
	}
	return owner
}

// Claim puts one more object under a finding, unless another owns it already.
// Losing an object that holds data makes the finding high, whatever its rule,
// and an acceptance of the finding is bound to every object under it.
func (p *Pass) Claim(s *State, f *report.Finding, c *plan.Change) {
	if s.owners[c] != nil {
		return
	}
	if s.owners == nil {
		s.owners = map[*plan.Change]*report.Finding{}
	}
	s.owners[c] = f
	if c.Action.Destroys() && p.HoldsData(c.Addr.Type) {
		f.Severity, f.HoldsData = report.High, true
	}
	parts := append([]string{f.Binding, c.Addr.String(), c.Deposed, c.Action.String()}, boundIdentity(s.Plan, c)...)
	for _, path := range c.ReplacePaths {
		parts = append(parts, path.String())
	}
	f.Binding = digest(parts...)
}

// boundIdentity tells an object from another that may come to have its address.
// It uses only what may be shown, which is the same in every packing of a plan.
func boundIdentity(p *plan.Plan, c *plan.Change) []string {
	before := c.Before()
	for _, name := range []string{"arn", "id"} {
		if shown, ok := p.Show(c.Addr.Type, plan.PathOf(name), before.Attr(name)); ok {
			return []string{shown}
		}
	}
	var parts []string
	for name, v := range before.Fields() {
		if shown, ok := p.Show(c.Addr.Type, plan.PathOf(name), v); ok {
			parts = append(parts, name, shown)
		}
	}
	return parts
}

// HoldsData reports whether destroying an object of the type loses data.
func (p *Pass) HoldsData(resourceType string) bool {
	return catalog.HoldsData(resourceType) || p.Settings.HoldsData(resourceType)
}

// Note names something that could not be read or checked.
func (p *Pass) Note(at report.Place, message report.Text) {
	p.Out.Notes = append(p.Out.Notes, report.Note{Place: at, Message: message})
}

// shared returns the pass's one value of type T, building it on first use.
// It is how a family of rules reads its files once.
func shared[T any](p *Pass, build func(*Pass) T) T {
	key := (*T)(nil)
	if v, ok := p.shared[key].(T); ok {
		return v
	}
	v := build(p)
	if p.shared == nil {
		p.shared = map[any]any{}
	}
	p.shared[key] = v
	return v
}

// Owner returns the finding that owns a change, or nil.
func (s *State) Owner(c *plan.Change) *report.Finding { return s.owners[c] }

// Unowned yields the changes to managed objects, no-ops aside, that no finding
// owns at the time of yielding.
func (s *State) Unowned() iter.Seq[*plan.Change] {
	return func(yield func(*plan.Change) bool) {
		for _, c := range s.Plan.Changes {
			if c.Action != plan.NoOp && c.Addr.Mode == addr.Managed && s.owners[c] == nil && !yield(c) {
				return
			}
		}
	}
}

// PlaceOf returns where the head commit declares an object. Failing that, it
// is the nearest module call above the object, or nowhere.
func (s *State) PlaceOf(at addr.Instance) report.Place {
	if r := s.Head.Resource(at.Resource); r != nil {
		return config.Place(r.DefRange)
	}
	if node := s.Head.Nearest(at.Module); node != nil && node.Call != nil {
		return config.Place(node.Call.DefRange)
	}
	return report.Place{}
}

func digest(parts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return hex.EncodeToString(sum[:16])
}
