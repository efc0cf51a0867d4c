package catalog

import (
	_ "embed"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"
)

//go:embed guards.txt
var guardsText string

// A Guard is an attribute that stands between an object and its loss.
type Guard struct {
	Attr string
	// Protection is what the guard gives, as a noun for a sentence: "deletion
	// protection", "the final snapshot", "backup retention", "versioning".
	Protection string
	scale      string
}

// The scales on which a guard's values are ranked. Any other scale lists the
// provider's words from the safest down, as in "Enabled>Suspended,Disabled".
const (
	on        = "on"        // true is safer
	off       = "off"       // false is safer
	present   = "present"   // a value or a block is safer than none
	more      = "more"      // a greater number is safer
	unlimited = "unlimited" // the same, but no number above zero means for ever
)

var guards = sync.OnceValue(func() map[string][]Guard {
	table := map[string][]Guard{}
	var protection string
	for row := range rows(guardsText) {
		if strings.HasPrefix(row[0], "[") {
			protection = strings.Trim(strings.Join(row, " "), "[]")
			continue
		}
		for _, resourceType := range row[2:] {
			table[resourceType] = append(table[resourceType], Guard{row[0], protection, row[1]})
		}
	}
	for resourceType, own := range table {
		for _, common := range table[anyType] {
			if !slices.ContainsFunc(own, func(g Guard) bool { return g.Attr == common.Attr }) {
				table[resourceType] = append(table[resourceType], common)
			}
		}
	}
	return table
})

// GuardsOf returns the guards to look for in an object of the type: its own,
// and those that mean the same in every provider. It may lack some of them.
func GuardsOf(resourceType string) []Guard {
	if own, ok := guards()[resourceType]; ok {
		return own
	}
	return guards()[anyType]
}

// LoweredGuards returns the guards that protect less after a change than
// before. A value that is not known lowers nothing. For the destroy of a
// satellite, pass null as after.
func LoweredGuards[V Value[V]](resourceType string, before, after V) []Guard {
	var lowered []Guard
	for _, g := range GuardsOf(resourceType) {
		was, wasRanked := rank(g, at(before, g.Attr))
		is, isRanked := rank(g, at(after, g.Attr))
		if wasRanked && isRanked && is < was {
			lowered = append(lowered, g)
		}
	}
	return lowered
}

// rank says how safe a guard's value is. Only the order of ranks has a meaning.
func rank[V Value[V]](g Guard, v V) (safety float64, ok bool) {
	text := v.Text()
	safeIf := func(safe bool) (float64, bool) {
		if safe {
			return 1, true
		}
		return 0, true
	}
	switch {
	case g.scale == present:
		return safeIf(text != "" || v.Len() > 0 || !v.Known())
	case !v.Known() || g.scale == unlimited && text == "":
		return 0, false
	case g.scale == on:
		return safeIf(text == "true")
	case g.scale == off:
		return safeIf(text != "true")
	case g.scale == more || g.scale == unlimited:
		n, err := strconv.ParseFloat(strings.TrimSuffix(text, "s"), 64) // Google writes "86400s"
		if g.scale == unlimited && n <= 0 {
			n = math.Inf(1)
		}
		return n, err == nil || text == ""
	}
	step := slices.IndexFunc(strings.Split(g.scale, ">"), func(words string) bool {
		return condition{values: strings.Split(words, ",")}.holds(text)
	})
	return -float64(step), step >= 0
}

// A Satellite is a resource that only sets guards of another object, as
// aws_s3_bucket_versioning does for a bucket.
type Satellite struct {
	// Attr is the satellite's attribute that names the guarded object.
	Attr string
	// Of is the type of the guarded object, or "*" where it may be any.
	Of string
}

//go:embed satellites.txt
var satellitesText string

var satellites = sync.OnceValue(func() map[string]Satellite {
	table := map[string]Satellite{}
	for row := range rows(satellitesText) {
		table[row[0]] = Satellite{Attr: row[1], Of: row[2]}
	}
	return table
})

// SatelliteOf reports whether the type sets the guards of another object.
// Destroying a satellite takes those guards away.
func SatelliteOf(resourceType string) (Satellite, bool) {
	s, ok := satellites()[resourceType]
	return s, ok
}
