package comment

import (
	"slices"
	"strings"

	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/catalog"
)

// The rules whose findings the suggested blocks or the questions tell in full.
const (
	missedMove = "missed-move"
	destroy    = "destroy"
)

// breakingChange is the rule whose findings repeat the report's release, so that a setting can make them block.
const breakingChange = "breaking-change"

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
	planned     map[report.StateID]bool // the others are known from their source alone
	shown       map[report.Edit]bool
	advised     map[string]bool // the advice that has been printed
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
	told detailsIn
}

// detailsIn is the part of the output that gives an entry's details.
type detailsIn int

const (
	byEntry detailsIn = iota
	byBlocks
	byGroups
)

func newDigest(r *report.Report, c Context) *digest {
	if r == nil {
		r = new(report.Report)
	}
	d := &digest{Report: r, Context: c, shown: editsShown(r)}
	d.paired, d.planned = make(map[object]bool, len(r.Moves)), map[report.StateID]bool{}
	for _, s := range r.States {
		d.planned[s.StateID] = true
	}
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
		told        detailsIn
		rule, cause string
		acceptance  report.Acceptance
	}
	entries := map[key]*entry{}
	for _, f := range worstFirst(r.Findings, c.threshold()) {
		k, at := key{list: &d.entries, rule: f.Rule, cause: f.Cause}, object{f.StateID, f.Address}
		switch {
		case f.Rule == breakingChange && r.Release != nil && f.Severity == report.Low && !f.Blocks(c.threshold()):
			continue
		case f.Preexisting:
			k.list = &d.preexisting
		case f.Accepted != nil:
			k.list, k.acceptance = &d.accepted, *f.Accepted
		case f.Rule == missedMove && d.paired[at] && len(r.Blocks) > 0:
			k.told, k.cause = byBlocks, ""
		case (f.Rule == missedMove || f.Rule == destroy) && grouped[at]:
			k.told, k.rule, k.cause = byGroups, "", ""
		}
		if k.told == byEntry && k.cause == "" {
			k.cause = f.Message.String()
		}
		// Findings that read the same are one entry too, as copies of a root give, unless each has its own code.
		worded := k
		if k.told == byEntry && f.Fix == nil && len(f.Snippets) == 0 {
			worded.cause = f.Message.String()
		}
		if entries[k] == nil {
			entries[k] = entries[worded]
		}
		if entries[k] == nil {
			entries[k] = &entry{Finding: f, told: k.told}
			entries[worded], *k.list = entries[k], append(*k.list, entries[k])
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
	slices.SortStableFunc(sorted, func(a, b *report.Finding) int {
		return int(min(b.Severity, threshold) - min(a.Severity, threshold))
	})
	return sorted
}

func (d *digest) blocking(e *entry) bool { return e.Blocks(d.threshold()) }

// told returns the entry whose details the given part tells, or nil.
func (d *digest) told(by detailsIn) *entry {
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
	if len(states) == 0 || len(states) == 1 && e.Workspace == "" &&
		(e.Root == "." && len(d.States) < 2 || strings.HasPrefix(e.File, e.Root+"/")) {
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

// advice returns what to do about an entry, unless the same has been said of an earlier one.
func (d *digest) advice(e *entry) report.Text {
	if d.advised == nil {
		d.advised = map[string]bool{d.next().String(): true}
	}
	advice := d.withWayToFix(e)
	text := advice.String()
	if d.advised[text] {
		return nil
	}
	d.advised[text] = true
	return advice
}

// A fact is a list that goes with an entry.
type fact struct {
	format string
	names  []string
	// vital is how many of the first names must not be summed up as "and 2 more".
	vital int
}

// maxNamed is how many names of a list are printed where none of the others is vital.
const maxNamed = 5

func (f fact) say(limit int) report.Text { return report.Say(f.format, report.List(f.names, limit)) }

// facts returns an entry's lists. Every object that blocks the change, or whose loss is not made good, is vital.
func (d *digest) facts(e *entry) []fact {
	vital, told := map[string]bool{}, map[string]bool{e.Address: true}
	var others, follows, dependents []string
	for _, f := range e.all {
		vital[f.Address] = vital[f.Address] || f.Blocks(d.threshold())
		others, follows, dependents = append(others, f.Address), append(follows, f.Follows...),
			append(dependents, f.Dependents...)
	}
	var lost []string
	for _, f := range e.all {
		for _, loss := range f.Lost {
			address := loss.Address.String()
			lost, vital[address] = append(lost, address), vital[address] || loss.Stake != catalog.Remade
		}
	}
	var facts []fact
	add := func(format string, names []string) {
		var first, rest []string
		for _, name := range names {
			switch {
			case told[name] || name == "":
			case vital[name]:
				first = append(first, name)
			default:
				rest = append(rest, name)
			}
			told[name] = true
		}
		if len(first)+len(rest) > 0 {
			facts = append(facts, fact{format, append(first, rest...), len(first)})
		}
	}
	if add("The same goes for %s.", others); len(facts) == 0 && !e.oncePerState() {
		told[e.Position()] = true
		add("Also at %s.", distinctOf(e.all, func(f *report.Finding) string { return f.Position() }))
	}
	add("Replaced only because of this: %s.", follows)
	for _, span := range e.Message {
		told[span.Text] = told[span.Text] || span.Code && vital[span.Text]
	}
	add("Lost with it: %s.", slices.DeleteFunc(lost, func(address string) bool { return !vital[address] }))
	clear(told)
	clear(vital)
	add("What depends on it: %s.", dependents)
	return facts
}

// oncePerState reports whether naming an entry's states says as much as naming its places.
func (e *entry) oncePerState() bool {
	states := distinct(e.all, func(f *report.Finding) report.StateID { return f.StateID })
	return len(states) == len(e.all) &&
		!slices.ContainsFunc(e.all, func(f *report.Finding) bool { return f.Root == "" })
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
