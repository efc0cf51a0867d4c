package settings

import (
	"slices"

	"github.com/planward/planward/internal/terraform/catalog"
)

// Stakes class resource types by what their loss takes with it.
type Stakes struct {
	// Types that hold data or secret material. Their loss blocks.
	Data []Pattern `yaml:"data"`
	// Types whose loss stops a service. It blocks.
	Outage []Pattern `yaml:"outage"`
	// Types that come back whole from their configuration. Their loss is named and passes.
	Remade []Pattern `yaml:"remade"`
}

// Stake returns the class that the settings give a resource type, or else the
// one that it has. A type's full name outranks a pattern, and of two patterns
// the graver class wins.
func (s Settings) Stake(resourceType string, has catalog.Stake) catalog.Stake {
	classes := []struct {
		stake catalog.Stake
		types []Pattern
	}{
		{catalog.Data, s.DataTypes}, {catalog.Data, s.Stakes.Data},
		{catalog.Outage, s.Stakes.Outage}, {catalog.Remade, s.Stakes.Remade},
	}
	for _, class := range classes {
		if slices.Contains(class.types, Pattern(resourceType)) {
			return class.stake
		}
	}
	for _, class := range classes {
		if anyMatches(class.types, resourceType) {
			return class.stake
		}
	}
	return has
}
