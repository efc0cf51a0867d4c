package catalog

import (
	_ "embed"
	"strings"
	"sync"
)

// An Effect is what changing an attribute does to its object.
type Effect uint8

// The effects.
const (
	// EffectUnknown promises nothing: only a plan can tell.
	EffectUnknown Effect = iota
	// InPlace attributes are updated, and the object stays.
	InPlace
	// Replaces means that the object is destroyed and created again.
	Replaces
)

//go:embed effects.txt
var effectsText string

var curatedEffects = sync.OnceValue(func() map[string]map[string]Effect {
	headings := map[string]Effect{"[replaces]": Replaces, "[in-place]": InPlace, "[depends]": EffectUnknown}
	table := map[string]map[string]Effect{}
	var current Effect
	for row := range rows(effectsText) {
		if effect, ok := headings[row[0]]; ok {
			current = effect
			continue
		}
		for resourceType := range strings.SplitSeq(row[0], ",") {
			if table[resourceType] == nil {
				table[resourceType] = map[string]Effect{}
			}
			for _, attr := range row[1:] {
				table[resourceType][attr] = current
			}
		}
	}
	return table
})

// EffectOf says what changing an attribute does to an object of the type. The
// path may go on into the keys of a map, as in "tags.Name".
func EffectOf(resourceType, attr string) Effect {
	schema, _ := SchemaOf(resourceType)
	for {
		if effect, ok := curatedEffects()[resourceType][attr]; ok {
			return effect
		}
		if recorded, ok := schema.Attribute(attr); ok && recorded.Effect != EffectUnknown {
			return recorded.Effect
		}
		dot := strings.LastIndexByte(attr, '.')
		if dot < 0 {
			return EffectUnknown
		}
		attr = attr[:dot]
	}
}

// ForcesReplacement reports whether changing attr is known to replace an
// object of the type. False promises nothing: only a plan can.
func ForcesReplacement(resourceType, attr string) bool {
	return EffectOf(resourceType, attr) == Replaces
}
