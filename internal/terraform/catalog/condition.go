package catalog

import (
	_ "embed"
	"slices"
	"strings"
	"sync"
)

var (
	//go:embed kinds.txt
	kindsText string
	//go:embed outlives.txt
	outlivesText string
)

// A condition is written ATTRIBUTE=VALUE[,VALUE...]. Letter case is ignored,
// and so is an API version after "@", as in Azure's types.
type condition struct {
	attr   string
	values []string
}

func parseCondition(field string) condition {
	attr, values, _ := strings.Cut(field, "=")
	return condition{attr, strings.Split(values, ",")}
}

func (c condition) holds(text string) bool {
	text, _, _ = strings.Cut(text, "@")
	return slices.ContainsFunc(c.values, func(value string) bool { return strings.EqualFold(value, text) })
}

// A kind is the stake of those objects of a type that meet a condition.
type kind struct {
	condition
	stake Stake
}

var kinds = sync.OnceValue(func() map[string][]kind {
	table := map[string][]kind{}
	for row := range rows(kindsText) {
		table[row[0]] = append(table[row[0]], kind{parseCondition(row[2]), Stake(slices.Index(stakeNames, row[1]))})
	}
	return table
})

// survivals holds, for each type, the conditions of which any one leaves the
// object in place. A condition without an attribute always holds.
var survivals = sync.OnceValue(func() map[string][]condition {
	table := map[string][]condition{}
	var current condition
	for row := range rows(outlivesText) {
		if heading, ok := strings.CutPrefix(row[0], "["); ok {
			current = parseCondition(strings.TrimSuffix(strings.TrimSuffix(heading, "]"), "always"))
			continue
		}
		for _, resourceType := range row {
			table[resourceType] = append(table[resourceType], current)
		}
	}
	return table
})

func survivalsOf(resourceType string) []condition {
	if own, listed := survivals()[resourceType]; listed {
		return slices.Concat(own, survivals()[anyType])
	}
	return survivals()[anyType]
}

// Outlives reports whether destroying the object only takes it out of the
// state. Pass its values before the change: a destroy reads those. attr is the
// argument that says so, and is empty for a type that never deletes anything.
func Outlives[V Value[V]](resourceType string, object V) (attr string, ok bool) {
	for _, c := range survivalsOf(resourceType) {
		if v := at(object, c.attr); c.attr == "" || v.Known() && c.holds(v.Text()) {
			return c.attr, true
		}
	}
	return "", false
}

// Consulted reports whether [StakeOfObject], [Outlives] or [LoweredGuards]
// reads the attribute's value. Such a value is a switch, a number or one of the
// provider's own words, and a packed plan must keep it in clear.
func Consulted(resourceType, attr string) bool {
	return slices.ContainsFunc(kinds()[resourceType], func(k kind) bool { return k.attr == attr }) ||
		slices.ContainsFunc(survivalsOf(resourceType), func(c condition) bool { return c.attr == attr }) ||
		slices.ContainsFunc(GuardsOf(resourceType), func(g Guard) bool { return g.Attr == attr && g.scale != present })
}
