package comment

import (
	"slices"
	"strings"

	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/catalog"
)

// A finding of these rules gets no entry of its own if a suggested block or a question covers it.
const (
	missedMove = "missed-move"
	destroy    = "destroy"
)

// breakingChange is the rule whose findings repeat the report's release, so that a setting can make them block.
const breakingChange = "breaking-change"

// A document is a report arranged for a reader: one entry for each cause.
// The comment and the terminal both print it, so they say the same things.
type document struct {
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
	all       []*report.Finding
	detailsIn documentPart
}

// documentPart is the part of the output that gives an entry's details.
type documentPart int

const (
	inEntry documentPart = iota
	inBlocks
	inQuestions
)

func newDocument(r *report.Report, c Context) *document {
	if r == nil {
		r = new(report.Report)
	}
	d := &document{Report: r, Context: c, shown: editsShown(r)}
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
		detailsIn   documentPart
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
			k.detailsIn, k.cause = inBlocks, ""
		case (f.Rule == missedMove || f.Rule == destroy) && grouped[at]:
			k.detailsIn, k.rule, k.cause = inQuestions, "", ""
		}
		if k.detailsIn == inEntry && k.cause == "" {
			k.cause = f.Message.String()
		}
		// Copies of a root give findings with the same message. They share an entry, unless each has code to show.
		worded := k
		if k.detailsIn == inEntry && f.Fix == nil && len(f.Snippets) == 0 {
			worded.cause = f.Message.String()
		}
		if entries[k] == nil {
			entries[k] = entries[worded]
		}
		if entries[k] == nil {
			entries[k] = &entry{Finding: f, detailsIn: k.detailsIn}
			entries[worded], *k.list = entries[k], append(*k.list, entries[k])
		}
		entries[k].all = append(entries[k].all, f)
	}
	// Of two equally bad entries, the one with a ready remedy goes first.
	i, j := slices.Index(d.entries, d.entryIn(inQuestions)), slices.Index(d.entries, d.entryIn(inBlocks))
	if 0 <= i && i < j {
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

func (d *document) blocking(e *entry) bool { return e.Blocks(d.threshold()) }

// entryIn returns the entry whose details stand in the given part, or nil.
func (d *document) entryIn(by documentPart) *entry {
	for _, e := range d.entries {
		if e.detailsIn == by {
			return e
		}
	}
	return nil
}

// statesOf names the states that an entry concerns, unless that goes without saying.
func (d *document) statesOf(e *entry) report.Text {
	states := distinctOf(e.all, func(f *report.Finding) string { return f.String() })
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
func (d *document) advice(e *entry) report.Text {
	if d.advised == nil {
		d.advised = map[string]bool{d.nextStep().String(): true}
	}
	advice := d.adviceWithCommand(e)
	text := advice.String()
	if d.advised[text] {
		return nil
	}
	d.advised[text] = true
	return advice
}

// A nameList is a list that goes with an entry.
type nameList struct {
	format string
	names  []string
	// mustShow is how many of the first names must not be summed up as "and 2 more".
	mustShow int
}

// maxNamed is how many names of a list are printed unless more must be shown.
const maxNamed = 5

func (f nameList) say(limit int) report.Text {
	return report.Say(f.format, report.List(f.names, limit))
}

// nameLists returns an entry's lists. Every object that blocks the change, or that is not made again whole, must be
// shown.
func (d *document) nameLists(e *entry) []nameList {
	mustShow, named := map[string]bool{}, map[string]bool{e.Address: true}
	var others, follows, dependents []string
	for _, f := range e.all {
		mustShow[f.Address] = mustShow[f.Address] || f.Blocks(d.threshold())
		others, follows, dependents = append(others, f.Address), append(follows, f.Follows...),
			append(dependents, f.Dependents...)
	}
	var lost []string
	for _, f := range e.all {
		for _, loss := range f.Lost {
			address := loss.Address.String()
			lost, mustShow[address] = append(lost, address), mustShow[address] || loss.Stake != catalog.Remade
		}
	}
	var lists []nameList
	add := func(format string, names []string) {
		var first, rest []string
		for _, name := range names {
			switch {
			case named[name] || name == "":
			case mustShow[name]:
				first = append(first, name)
			default:
				rest = append(rest, name)
			}
			named[name] = true
		}
		if len(first)+len(rest) > 0 {
			lists = append(lists, nameList{format, append(first, rest...), len(first)})
		}
	}
	if add("The same goes for %s.", others); len(lists) == 0 && !e.oncePerState() {
		named[e.Position()] = true
		add("Also at %s.", distinctOf(e.all, func(f *report.Finding) string { return f.Position() }))
	}
	add("Replaced only because of this: %s.", follows)
	for _, span := range e.Message {
		named[span.Text] = named[span.Text] || span.Code && mustShow[span.Text]
	}
	add("Lost with it: %s.", slices.DeleteFunc(lost, func(address string) bool { return !mustShow[address] }))
	clear(named)
	clear(mustShow)
	add("What depends on it: %s.", dependents)
	return lists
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
