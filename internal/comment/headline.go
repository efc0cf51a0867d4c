package comment

import (
	"cmp"
	"slices"
	"strings"

	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/addr"
)

var actionVerbs = map[report.Action]report.Prose{
	report.ActionDelete: "destroy", report.ActionUnknown: "unknown action on", actionRename: "destroy",
}

func (e *changeGroup) verb() report.Prose {
	if e.action == report.ActionDelete && e.isOutput() {
		return "remove"
	}
	return cmp.Or(actionVerbs[e.action], report.Prose(e.action))
}

func (e *changeGroup) isOutput() bool { return strings.HasPrefix(e.blocks[0].block, "output.") }

// maxKeys is the most instances that a group's headline names.
const maxKeys = 6

// A name is how a headline calls a block: by its one address, or by its block and then its instances.
type name struct {
	address   string
	instances report.Text
	unnamed   []string // the addresses that the headline has no room for
}

func (s *blockChanges) name() name {
	return nameOf(s.block, distinctOf(s.changes, func(c *report.Change) string { return c.Address }))
}

func (s *blockChanges) formerName() name {
	return nameOf(s.from, distinctOf(s.changes, func(c *report.Change) string { return c.Previous }))
}

func nameOf(block string, addresses []string) name {
	switch {
	case len(addresses) == 1:
		return name{address: addresses[0]}
	case len(addresses) > maxKeys:
		return name{block, report.Say(" (%d instances)", len(addresses)), addresses}
	}
	keys := make([]string, len(addresses))
	for i, address := range addresses {
		keys[i] = keysOf(address)
	}
	return name{address: block, instances: report.Say(" (%s)", report.List(keys, maxKeys))}
}

// keysOf returns what tells an instance from the others of its block: ["a"], or ["eu"][0] within a module.
func keysOf(address string) string {
	instance, err := addr.ParseInstance(address)
	if err != nil {
		return address
	}
	var keys string
	for _, call := range instance.Module.Calls() {
		keys += call.Key.String()
	}
	return cmp.Or(keys+instance.Key.String(), address)
}

// headline says what a group does, and to what. The two functions print a text, and an address with its place.
func (e *changeGroup) headline(
	blocks []*blockChanges, text func(report.Text) string, link func(string, report.Place) string,
) string {
	names := make([]string, len(blocks))
	for i, s := range blocks {
		now := s.name()
		names[i] = link(now.address, s.changes[0].Place()) + text(now.instances)
	}
	line, first := strings.Join(names, ", "), blocks[0]
	if first.from != "" {
		former := first.formerName()
		was := text(report.Say("%s%s", former.address, former.instances))
		switch e.action {
		case actionRename:
			line = was + " and create it again as " + line
		case report.ActionMove:
			line = was + " to " + line
		default:
			line += ", moved from " + was
		}
	}
	if trigger := first.changes[0].Trigger; trigger != "" {
		line += text(report.Say(", on the change of %s", trigger))
	}
	if e.reason != "" {
		line += text(report.Say(" (%s)", report.Prose(e.reason)))
	}
	return line
}

// body returns the lines under a group's headline. Every instance that is lost is named in one or the other.
func (e *changeGroup) body() []diffLine {
	if !e.loses() {
		return e.lines
	}
	var lines []diffLine
	for _, address := range e.blocks[0].name().unnamed {
		lines = append(lines, diffLine{sign: '-', text: address})
	}
	if len(lines) > 0 && e.action != report.ActionReplace {
		return lines // their names would only double the list
	}
	return append(slices.Clip(e.lines), lines...)
}
