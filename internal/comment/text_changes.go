package comment

import "github.com/planward/planward/internal/report"

var (
	actionStyles = map[report.Action]style{
		report.ActionDelete: red, report.ActionReplace: red, actionRename: red, report.ActionUnknown: red,
		report.ActionForget: yellow, report.ActionInvoke: yellow, report.ActionUpdate: yellow,
		report.ActionCreate: green, report.ActionImport: blue, report.ActionMove: blue,
	}
	signStyles = map[byte]style{'+': "32", '-': "31", '!': "33", '@': "35", '#': dim, ' ': dim}
)

// changes prints the same list as the comment, with nothing folded or left out.
func (t *console) changes() {
	groups := t.changeGroups()
	if len(groups) == 0 {
		return
	}
	t.heading("Changes", 1)
	if t.leadEntry() != nil {
		t.line(indent, t.text(t.planSummary()))
	}
	address := func(address string, _ report.Place) string { return t.text(report.Say("%s", address)) }
	for _, s := range sections(groups) {
		if title := t.title(s); title != nil {
			if states := t.unnamedStates(s); states != nil {
				title = report.Say("%s: %s", title, report.List(states, len(states)))
			}
			t.gap()
			t.line(indent, t.text(title))
		}
		for _, e := range s.groups {
			t.line(indent, t.paint(actionStyles[e.action], string(e.verb()))+" "+e.headline(e.blocks, t.text,
				address))
			for _, line := range e.body() {
				t.line(indent+indent, t.paint(signStyles[line.sign], line.String()))
			}
		}
	}
	if hidesValues(groups) {
		t.line(indent, t.paint(dim, hiddenLegend))
	}
}
