package comment

import (
	"slices"
	"strings"

	"github.com/planward/planward/internal/report"
)

// missedMove is the rule whose findings the blocks and groups tell in full.
const missedMove = "missed-move"

// A digest is a report arranged for a reader: one entry for each cause.
// The comment and the terminal both print it, so they say the same things.
type digest struct {
	*report.Report
	Context

	entries     []*entry // open findings, worst first
	accepted    []*entry
	preexisting []*entry
	groups      []report.Group // each once, however many states have it
	paired      map[object]bool
	shown       map[report.Edit]bool
}

// An object is an address within one state.
type object struct {
	state   report.StateID
	address string
}

// An entry is the findings that one edit mends. The first is the worst, and
// speaks for all.
type entry struct {
	*report.Finding
	all  []*report.Finding
	told teller
}

// A teller is the part of the output that gives an entry's details.
type teller int

const (
	byEntry teller = iota
	byBlocks
	byGroups
)

func newDigest(r *report.Report, c Context) *digest {
	if r == nil {
		r = new(report.Report)
	}
	d := &digest{Report: r, Context: c, shown: editsShown(r), paired: make(map[object]bool, len(r.Moves))}
	for i := range r.Moves {
		d.paired[object{r.Moves[i].StateID, r.Moves[i].From.String()}] = true
	}
	grouped := map[object]bool{}
	for _, g := range r.Ambiguous {
		for _, from := range g.From {
			grouped[object{g.StateID, from.String()}] = true
		}
	}
	d.groups = distinct(r.Ambiguous, func(g report.Group) string {
		return report.List(slices.Concat(g.From, g.To), -1).String()
	})

	type key struct {
		list        *[]*entry
		told        teller
		rule, cause string
		acceptance  report.Acceptance
	}
	entries := map[key]*entry{}
	for _, f := range worstFirst(r.Findings, c.threshold()) {
		k, at := key{list: &d.entries, rule: f.Rule, cause: f.Cause}, object{f.StateID, f.Address}
		switch {
		case f.Preexisting:
			k.list = &d.preexisting
		case f.Accepted != nil:
			k.list, k.acceptance = &d.accepted, *f.Accepted
		case f.Rule == missedMove && d.paired[at] && len(r.Blocks) > 0:
			k.told, k.cause = byBlocks, ""
		case f.Rule == missedMove && grouped[at]:
			k.told, k.cause = byGroups, ""
		}
		if k.told == byEntry && k.cause == "" {
			k.cause = f.Message.String()
		}
		if entries[k] == nil {
			entries[k] = &entry{Finding: f, told: k.told}
			*k.list = append(*k.list, entries[k])
		}
		entries[k].all = append(entries[k].all, f)
	}
	// Of two equally bad entries, the one with a ready remedy goes first.
	if i, j := slices.Index(d.entries, d.told(byGroups)), slices.Index(d.entries, d.told(byBlocks)); 0 <= i && i < j {
		if a, b := d.entries[i], d.entries[j]; a.Severity == b.Severity && a.HoldsData == b.HoldsData {
			d.entries[i], d.entries[j] = b, a
		}
	}
	return d
}

// worstFirst keeps the report's order, but does not rely on a caller having
// sorted again after it accepted or added a finding.
func worstFirst(findings []report.Finding, threshold report.Severity) []*report.Finding {
	sorted := make([]*report.Finding, len(findings))
	for i := range findings {
		sorted[i] = &findings[i]
	}
	slices.SortStableFunc(sorted, func(a, b *report.Finding) int { return int(min(b.Severity, threshold) - min(a.Severity, threshold)) })
	return sorted
}

func (d *digest) blocking(e *entry) bool { return e.Blocks(d.threshold()) }

// told returns the entry whose details the given part tells, or nil.
func (d *digest) told(by teller) *entry {
	for _, e := range d.entries {
		if e.told == by {
			return e
		}
	}
	return nil
}

// reach names the states that an entry concerns, unless that goes without saying.
func (d *digest) reach(e *entry) report.Text {
	states := distinctOf(e.all, func(f *report.Finding) string { return report.StateID.String(f.StateID) })
	if len(states) == 0 || len(states) == 1 && e.Workspace == "" && (e.Root == "." && len(d.States) < 2 || strings.HasPrefix(e.File, e.Root+"/")) {
		return nil
	}
	return report.Say("in %s", report.List(states, 3))
}

// causes returns an entry's chain, unless it would only repeat the message.
func (e *entry) causes() []report.Step {
	if len(e.Chain) == 1 && (len(e.Chain[0].What) == 0 || e.Chain[0].Name == e.Address) {
		return nil
	}
	return e.Chain
}

// facts are the short lists that go with an entry.
func (e *entry) facts() []report.Text {
	var facts []report.Text
	add := func(format string, names []string) {
		if len(names) > 0 {
			facts = append(facts, report.Say(format, report.List(names, 5)))
		}
	}
	if others := distinctOf(e.all, func(f *report.Finding) string { return f.Address }); len(others) > 1 {
		add("The same goes for %s.", others[1:])
	} else if places := distinctOf(e.all, func(f *report.Finding) string { return f.Position() }); len(places) > 1 {
		add("Also at %s.", places[1:])
	}
	var follows, dependents []string
	for _, f := range e.all {
		follows, dependents = append(follows, f.Follows...), append(dependents, f.Dependents...)
	}
	add("Replaced only because of this: %s.", distinctOf(follows, strings.Clone))
	add("What depends on it: %s.", distinctOf(dependents, strings.Clone))
	return facts
}

// distinct keeps the first item of each key.
func distinct[T any, K comparable](items []T, key func(T) K) []T {
	var kept []T
	seen := map[K]bool{}
	for _, item := range items {
		if k := key(item); !seen[k] {
			seen[k], kept = true, append(kept, item)
		}
	}
	return kept
}

// distinctOf returns the items' names in order, each once and none empty.
func distinctOf[T any](items []T, name func(T) string) []string {
	var names []string
	seen := map[string]bool{"": true}
	for _, item := range items {
		if n := name(item); !seen[n] {
			seen[n], names = true, append(names, n)
		}
	}
	return names
}
