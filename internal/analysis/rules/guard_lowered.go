package rules

import (
	"slices"
	"strings"

	"github.com/planward/planward/internal/disclose"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/catalog"
	"github.com/planward/planward/internal/terraform/plan"
)

var guardLowered = &Rule{
	ID:       "guard-lowered",
	Severity: report.Medium,
	Summary:  "An object that holds data loses a guard against its loss",
	Doc: Doc{
		Why: "Deletion protection, a final snapshot, backups and versioning stand between a later mistake and the " +
			"data, and `force_destroy` removes the last refusal. Such an edit destroys nothing, so it is easily " +
			"waved through. A type that planward does not know counts as holding data. The finding is low for an " +
			"object whose loss is only an outage.",
		Language: "diff",
		Example: " resource \"aws_dynamodb_table\" \"orders\" {\n-  deletion_protection_enabled = true\n" +
			"+  deletion_protection_enabled = false\n }",
		Remedy: "Keep the guard, unless the object is about to be destroyed on purpose.",
	},
	Run: func(p *Pass) {
		for _, s := range p.States {
			var guarded map[guardedObject]bool
			for _, c := range s.Plan.Changes {
				satellite, isSatellite := catalog.SatelliteOf(c.Addr.Type)
				switch {
				case c.Addr.Mode != addr.Managed || c.Deposed != "":
				case c.Action == plan.Update && isSatellite:
					reportGuards(p, s, c, report.Medium)
				case c.Action == plan.Update:
					reportGuards(p, s, c, guardSeverities[p.Fates.StakeOf(c.Addr.Type)])
				case c.Action.Destroys() && isSatellite:
					if guarded == nil {
						guarded = objectsThatKeepTheirData(s)
					}
					// A satellite that is renamed or replaced sets the guard again, to what its successor says.
					object := guardedObject{satellite.Of, c.Before().Attr(satellite.Attr).Canon()}
					if guarded[object] && (c.Action.Replaces() || !guarded[guardedObject{c.Addr.Type, object.id}]) {
						reportGuards(p, s, c, report.Medium)
					}
				}
			}
		}
	},
}

// guardSeverities has no entry for an object that its configuration remakes whole.
var guardSeverities = map[catalog.Stake]report.Severity{
	catalog.Data: report.Medium, catalog.Unknown: report.Medium, catalog.Outage: report.Low,
}

// A guardedObject is an object by its type and its id. For a satellite, the id is that of the object that it guards.
type guardedObject struct{ resourceType, id string }

// objectsThatKeepTheirData returns the objects that stay, and the satellites that are created.
func objectsThatKeepTheirData(s *State) map[guardedObject]bool {
	objects := map[guardedObject]bool{}
	for _, c := range s.Plan.Changes {
		if satellite, ok := catalog.SatelliteOf(c.Addr.Type); ok && c.Action == plan.Create {
			objects[guardedObject{c.Addr.Type, c.After().Attr(satellite.Attr).Canon()}] = true
		} else if !ok && (c.Action == plan.NoOp || c.Action == plan.Update) && catalog.HoldsData(c.Addr.Type) {
			objects[guardedObject{c.Addr.Type, c.Before().Attr("id").Canon()}] = true
		}
	}
	return objects
}

func reportGuards(p *Pass, s *State, c *plan.Change, severity report.Severity) {
	if severity == 0 {
		return
	}
	guards := catalog.LoweredGuards(c.Addr.Type, c.Before(), c.After())
	if len(guards) == 0 {
		return
	}
	var attrs []string
	var protections []report.Prose
	var edits []report.Text
	for _, g := range guards {
		attrs, edits = append(attrs, g.Attr), append(edits, guardEdit(s, c, g.Attr))
		if !slices.Contains(protections, report.Prose(g.Protection)) {
			protections = append(protections, report.Prose(g.Protection))
		}
	}
	subject, first := strings.Join(attrs, " "), plan.PathOf(strings.Split(attrs[0], ".")...)
	binding := digest(append([]string{c.Addr.String(), subject}, s.Judge.Identity(c)...)...)
	packed := digest(subject, s.Judge.Binding(c))
	if c.Binding != "" { // the identity is sealed
		binding, packed = packed, ""
	}
	p.Report(report.Finding{
		StateID: s.StateID, Address: c.Addr.String(), Place: placeOfArgument(s, c, []plan.Path{first}),
		Severity: severity,
		Cause:    c.Addr.Resource.Block().String() + " " + subject,
		Binding:  binding, PackedBinding: packed,
		Message: report.Say("This lowers a guard of %s (%s): %s.",
			c.Addr, report.List(protections, -1), report.List(edits, -1)),
		Advice: report.Say("Keep the old setting, unless you mean to let it go."),
	})
}

// guardEdit says how a guard's attribute changes, with its values where they may be shown.
func guardEdit(s *State, c *plan.Change, attr string) report.Text {
	spot, before, after := disclose.Object(c.Addr.Type), c.Before(), c.After()
	for name := range strings.SplitSeq(attr, ".") {
		if before.Kind() == plan.List || after.Kind() == plan.List {
			spot, before, after = spot.Item(), before.Index(0), after.Index(0)
		}
		spot, before, after = spot.Member(name), before.Attr(name), after.Attr(name)
	}
	switch showBefore, showAfter := s.Judge.Edit(spot, before, after); {
	case after.Text() == "" && after.Len() == 0:
		return report.Say("%s is removed", attr)
	case !showAfter || after.Text() == "":
		return report.Say("%s changes", attr)
	case !showBefore || before.Text() == "":
		return report.Say("%s becomes %s", attr, after.Text())
	}
	return report.Say("%s goes from %s to %s", attr, before.Text(), after.Text())
}
