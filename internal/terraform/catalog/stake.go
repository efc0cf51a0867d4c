package catalog

import (
	"embed"
	"fmt"
	"slices"
	"strings"
)

// A Stake is what is lost when an object is destroyed.
type Stake uint8

// The stakes. Of the known ones, a greater one is worse.
const (
	// Unknown is the stake of a type that nobody has classed. It may be anything.
	Unknown Stake = iota
	// Remade objects come back whole from their configuration: attachments,
	// rules, policies, alarms.
	Remade
	// Outage objects serve something that stops while they are gone, or have an
	// address or identity that does not come back: networks, clusters, zones.
	Outage
	// Data objects hold data or secret material.
	Data
)

var stakeNames = []string{Unknown: "unknown", Remade: "remade", Outage: "outage", Data: "data"}

func (s Stake) String() string { return stakeNames[s] }

// MarshalText returns "unknown", "remade", "outage" or "data".
func (s Stake) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText accepts what [Stake.MarshalText] returns.
func (s *Stake) UnmarshalText(text []byte) error {
	i := slices.Index(stakeNames, string(text))
	if i < 0 {
		return fmt.Errorf("%q is not a class: use data, outage, remade or unknown", text)
	}
	*s = Stake(i)
	return nil
}

//go:embed stakes
var stakeFiles embed.FS

var stakesFor = perProvider(stakeFiles, "stakes", parseStakes)

// parseStakes reads lines of types, each under a heading such as "[data]".
func parseStakes(text string) map[string]Stake {
	stakes := map[string]Stake{}
	var current Stake
	for row := range rows(text) {
		if heading, ok := strings.CutPrefix(row[0], "["); ok {
			current = Stake(slices.Index(stakeNames, strings.TrimSuffix(heading, "]")))
			continue
		}
		for _, resourceType := range row {
			stakes[resourceType] = current
		}
	}
	return stakes
}

// StakeOf returns the most that destroying an object of the type can lose.
// Every classed type is listed by its full name. There are no patterns, so a
// type that a provider adds later is Unknown until someone has looked at it.
func StakeOf(resourceType string) Stake { return stakesFor(resourceType)[resourceType] }

// StakeOfObject is [StakeOf] for an object whose values are at hand. They
// decide where one type stands for many things, as kubernetes_manifest does.
func StakeOfObject[V Value[V]](resourceType string, object V) Stake {
	for _, kind := range kinds()[resourceType] {
		if kind.holds(at(object, kind.attr).Text()) {
			return kind.stake
		}
	}
	return StakeOf(resourceType)
}

// HoldsData reports whether destroying an object of the type loses data.
func HoldsData(resourceType string) bool { return StakeOf(resourceType) == Data }
