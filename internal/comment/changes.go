package comment

import (
	"slices"
	"strconv"
	"strings"

	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/addr"
)

// A changeGroup is one item of the list of changes: one action on the instances of a block, in every state that has it.
// Other blocks join it if exactly the same happens to them.
type changeGroup struct {
	action report.Action
	reason string
	states []report.StateID
	blocks []*blockChanges
	lines  []diffLine
}

// A blockChanges is the instances of one block that are in a group.
type blockChanges struct {
	block   string // the address without keys
	changes []*report.Change
	// from is the block that the instances move from, or would with the suggested moved block.
	from string
}

// actionRename is a destroy and a create that a suggested moved block would turn into a move.
const actionRename report.Action = "rename"

// actionOrder lists the actions, worst first. A rename comes late, since a finding reports it already.
var actionOrder = slices.Insert(slices.Clone(report.Actions), slices.Index(report.Actions, report.ActionCreate),
	actionRename)

// changeGroups returns the report's changes in groups, worst first and outputs last.
func (d *document) changeGroups() []*changeGroup {
	groups := joinEqual(d.groupByBlock(slices.Concat(d.Changes, d.Invocations)))
	slices.SortStableFunc(groups, func(a, b *changeGroup) int {
		return slices.Index(actionOrder, a.action) - slices.Index(actionOrder, b.action)
	})
	return append(groups, joinEqual(d.groupByBlock(d.Outputs))...)
}

func (d *document) groupByBlock(changes []report.Change) []*changeGroup {
	renamed := make(map[object]string, len(d.Moves)) // the old address of each new one
	for _, m := range d.Moves {
		renamed[object{m.StateID, m.To.String()}] = m.From.String()
	}
	rewritten := map[object]bool{} // the old addresses that a rename's group covers
	for i := range changes {
		if c := &changes[i]; c.Action == report.ActionCreate {
			rewritten[object{c.StateID, renamed[object{c.StateID, c.Address}]}] = true
		}
	}
	destroyed := map[object]bool{}
	for i := range changes {
		if c := &changes[i]; c.Action == report.ActionDelete && c.Deposed == "" {
			destroyed[object{c.StateID, c.Address}] = true
		}
	}

	type key struct {
		action              report.Action
		reason, block, from string
	}
	var groups []*changeGroup
	byKey := map[key]*changeGroup{}
	for i := range changes {
		c := &changes[i]
		k := key{c.Action, reasonOf(c), blockOf(c.Address), blockOf(c.Previous)}
		switch from := renamed[object{c.StateID, c.Address}]; {
		case c.Action == report.ActionDelete && c.Deposed == "" && rewritten[object{c.StateID, c.Address}]:
			continue
		case c.Action == report.ActionCreate && destroyed[object{c.StateID, from}]:
			paired := *c
			c, paired.Previous, k.action, k.from = &paired, from, actionRename, blockOf(from)
		}
		e := byKey[k]
		if e == nil {
			e = &changeGroup{action: k.action, reason: k.reason}
			e.blocks = []*blockChanges{{block: k.block, from: k.from}}
			byKey[k], groups = e, append(groups, e)
		}
		e.blocks[0].changes = append(e.blocks[0].changes, c)
	}
	for _, e := range groups {
		own := e.blocks[0].changes
		for _, c := range distinct(own, func(c *report.Change) report.StateID { return c.StateID }) {
			e.states = append(e.states, c.StateID)
		}
		if e.lines = diffOf(own); e.action == actionRename && len(e.lines) > 0 {
			e.lines = slices.Insert(e.lines, 0, diffLine{sign: '#', text: "edited as well:"})
		}
	}
	return groups
}

func reasonOf(c *report.Change) string {
	if c.Imported && c.Action != report.ActionImport {
		return strings.TrimSuffix("once it is imported, "+c.Reason, ", ")
	}
	return c.Reason
}

// blockOf returns an address without its keys.
func blockOf(address string) string {
	if !strings.Contains(address, "[") {
		return address
	}
	if instance, err := addr.ParseInstance(address); err == nil {
		return instance.Resource.Block().String()
	}
	return address
}

// joinEqual makes one group of those that differ only in their block, such as a tag that is added to everything.
func joinEqual(groups []*changeGroup) []*changeGroup {
	var joined []*changeGroup
	byKey := map[string]*changeGroup{}
	for _, e := range groups {
		var key strings.Builder
		key.WriteString(string(e.action) + "\x00" + e.reason + "\x00" + statesKey(e.states))
		for _, line := range e.lines {
			key.WriteString("\x00" + line.String())
		}
		first := byKey[key.String()]
		// What is lost, or differs among its instances, keeps an entry of its own.
		if first == nil || e.loses() || e.blocks[0].from != "" || slices.ContainsFunc(e.lines, diffLine.isHeading) {
			joined = append(joined, e)
			if e.blocks[0].from == "" {
				byKey[key.String()] = e
			}
			continue
		}
		first.blocks = append(first.blocks, e.blocks...)
	}
	return joined
}

func statesKey(states []report.StateID) string {
	names := make([]string, len(states))
	for i, state := range states {
		names[i] = state.String()
	}
	return strings.Join(names, "\x00")
}

// loses reports whether an object is destroyed or leaves its state.
func (e *changeGroup) loses() bool {
	return e.action == report.ActionDelete || e.action == report.ActionReplace || e.action == report.ActionForget
}

// size is the number of objects, outputs or actions in the group.
func (e *changeGroup) size() int {
	n := 0
	for _, s := range e.blocks {
		n += len(s.changes)
	}
	return n
}

// A section is the groups of one set of states.
type section struct {
	states []report.StateID
	groups []*changeGroup
}

// sections sorts groups by their states, in the order of each section's first group.
func sections(groups []*changeGroup) []*section {
	var all []*section
	byStates := map[string]*section{}
	for _, e := range groups {
		key := statesKey(e.states)
		if byStates[key] == nil {
			byStates[key] = &section{states: e.states}
			all = append(all, byStates[key])
		}
		byStates[key].groups = append(byStates[key].groups, e)
	}
	return all
}

// maxStates is the most states that a section's title names.
const maxStates = 6

// title says where a section's changes are made, unless that goes without saying.
func (d *document) title(s *section) report.Text {
	switch n := len(s.states); {
	case len(d.States) == 1 && s.states[0] == report.StateID{Root: "."}:
		return nil
	case n == len(d.States) && n > maxStates:
		return report.Say("In all %d states", n)
	case n > maxStates && len(d.States)-n <= maxStates:
		return report.Say("In all states except %s", report.List(d.statesOtherThan(s.states), maxStates))
	case n > maxStates:
		return report.Say("In %d states", n)
	}
	return report.Say("In %s", report.List(s.states, maxStates))
}

// unnamedStates returns the states of a section that its title only counts.
func (d *document) unnamedStates(s *section) []report.StateID {
	if n := len(s.states); n > maxStates && len(d.States)-n > maxStates {
		return s.states
	}
	return nil
}

func (d *document) statesOtherThan(states []report.StateID) []report.StateID {
	named := map[report.StateID]bool{}
	for _, state := range states {
		named[state] = true
	}
	var others []report.StateID
	for _, s := range d.States {
		if !named[s.StateID] {
			others = append(others, s.StateID)
		}
	}
	return others
}

// countGroups says "3 to update and 40 to create".
func countGroups(groups []*changeGroup) report.Prose {
	var nouns []string
	counts := map[string]int{}
	for _, e := range groups {
		noun := "to " + string(e.verb())
		switch {
		case e.isOutput():
			noun = "output"
		case e.action == actionRename:
			noun = "to destroy and create again"
		case e.action == report.ActionUnknown:
			noun = "with an unknown action"
		}
		if counts[noun] == 0 {
			nouns = append(nouns, noun)
		}
		counts[noun] += e.size()
	}
	parts := make([]string, len(nouns))
	for i, noun := range nouns {
		if parts[i] = strconv.Itoa(counts[noun]) + " " + noun; noun == "output" {
			parts[i] = string(report.Count(counts[noun], noun))
		}
	}
	return report.Prose(strings.Join(parts, ", "))
}

// hiddenLegend explains "(hidden)", which Terraform's own output does not have.
const hiddenLegend = "A hidden value is one that the repository does not spell out, or that looks like a credential."

func hidesValues(groups []*changeGroup) bool {
	return slices.ContainsFunc(groups, func(e *changeGroup) bool {
		return slices.ContainsFunc(e.lines, func(l diffLine) bool {
			return strings.Contains(l.path+l.text, report.Hidden)
		})
	})
}
