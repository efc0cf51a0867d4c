package diff

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/plan"
)

// actionOf returns what a change does to a managed object, or "" if it does nothing.
func actionOf(c *plan.Change) report.Action {
	switch {
	case c.Addr.Mode != addr.Managed:
		return ""
	case c.Action.Replaces():
		return report.ActionReplace
	case c.Action == plan.NoOp && c.Importing != nil:
		return report.ActionImport
	case c.Action == plan.NoOp && c.Moved():
		return report.ActionMove
	}
	return simpleActions[c.Action]
}

var simpleActions = map[plan.Action]report.Action{
	plan.Create: report.ActionCreate, plan.Update: report.ActionUpdate, plan.Delete: report.ActionDelete,
	plan.Forget: report.ActionForget, plan.UnknownAction: report.ActionUnknown,
}

// Facts are what the rest of a review knows of a plan's objects.
type Facts struct {
	// Place returns where an object is declared.
	Place func(addr.Instance) report.Place
	// Weight orders the objects of one action, the greatest first.
	Weight func(*plan.Change) int
	// Paired holds the destroys and the creates of missed moves. Only the edits that come with a rename are listed,
	// under its create. A destroy has the zero Rename.
	Paired map[*plan.Change]Rename
}

// Objects returns the changes to managed objects, worst first.
func (d *Differ) Objects(state report.StateID, facts Facts) []report.Change {
	type ranked struct{ rank, weight, index int }
	var order []ranked
	for i, c := range d.plan.Changes {
		if action := actionOf(c); action != "" {
			order = append(order, ranked{slices.Index(report.Actions, action), facts.Weight(c), i})
		}
	}
	slices.SortFunc(order, func(a, b ranked) int { return cmp.Or(a.rank-b.rank, b.weight-a.weight, a.index-b.index) })

	changes := make([]report.Change, len(order))
	for i, entry := range order {
		c := d.plan.Changes[entry.index]
		place := facts.Place(c.Addr)
		changes[i] = report.Change{
			StateID: state, Address: c.Addr.String(), Action: report.Actions[entry.rank], Reason: d.reason(c),
			Imported: c.Importing != nil, Deposed: c.Deposed, File: place.File, Line: place.Line,
		}
		if c.Moved() {
			changes[i].Previous = c.Previous.String()
		}
		if rename, paired := facts.Paired[c]; paired {
			changes[i].Attributes = d.renameEdits(c, rename)
		} else {
			changes[i].Attributes = d.Object(c)
		}
	}
	return changes
}

// indexes matches what picks an element in a printed path.
var indexes = regexp.MustCompile(`\[(\d+|\w+=[^\]]*)\]`)

var quotedKeys = strings.NewReplacer(`["`, ".", `"]`, "")

// overlap reports whether one of two printed paths leads through the other, whatever their indexes.
func overlap(a, b string) bool {
	if rootOf(a) != rootOf(b) {
		return false
	}
	dotted := func(path string) string { return quotedKeys.Replace(indexes.ReplaceAllString(path, "")) + "." }
	a, b = dotted(a), dotted(b)
	return strings.HasPrefix(a, b) || strings.HasPrefix(b, a)
}

var reasons = map[plan.Reason]string{
	plan.ReplaceTainted:    "tainted",
	plan.ReplaceByRequest:  "asked for with -replace",
	plan.ReplaceByTriggers: "set off by replace_triggered_by",
}

func (d *Differ) reason(c *plan.Change) string {
	switch drift := d.drift[c.Addr]; {
	case c.Deposed != "":
		return "left over from a failed replacement"
	case c.Action == plan.Create && drift != nil && drift.Action == plan.Delete:
		return "was deleted outside the code"
	case c.Action.Replaces() && c.Action.Forgets():
		return "the old object is forgotten, not destroyed"
	}
	return reasons[c.Reason]
}

// Outputs returns the changes to the root module's outputs.
func (d *Differ) Outputs(state report.StateID, place func(name string) report.Place) []report.Change {
	var changes []report.Change
	for _, o := range d.plan.Outputs {
		if o.Action != plan.NoOp {
			at := place(o.Name)
			changes = append(changes, report.Change{
				StateID: state, Address: outputAddress(o), Action: cmp.Or(simpleActions[o.Action], report.ActionUpdate),
				Attributes: d.output(o), File: at.File, Line: at.Line,
			})
		}
	}
	return changes
}

// Invocations returns the actions that the apply invokes.
func (d *Differ) Invocations(state report.StateID) []report.Change {
	var changes []report.Change
	for i, call := range d.plan.Invocations {
		changes = append(changes, report.Change{
			StateID: state, Address: call.Address, Action: report.ActionInvoke, Trigger: call.Trigger,
			Attributes: d.invocation(i),
		})
	}
	return changes
}
