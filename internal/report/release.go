package report

import (
	"fmt"
	"slices"
)

// A Release says what a change means for those who call the modules that the
// repository publishes.
type Release struct {
	Level Level `json:"level"` // the highest of Modules
	// Next is the version to tag. It is set when the base is named by a version's tag.
	Next    string          `json:"next,omitempty"`
	Modules []ModuleRelease `json:"modules"` // highest level first
}

// A ModuleRelease is one published module that the change touches.
type ModuleRelease struct {
	Module  string   `json:"module"` // its folder
	Level   Level    `json:"level"`
	Reasons []Reason `json:"reasons,omitempty"` // highest level first
}

// A Reason is one difference that a module's callers can notice.
type Reason struct {
	Level Level `json:"level"`
	// Review is set when the source cannot show whether it breaks a caller.
	Review bool `json:"review,omitempty"`
	Place
	Message Text `json:"message"`
}

// A Level is the part of a semantic version that a change must raise.
type Level int

// The levels, from the least.
const (
	Patch Level = iota
	Feature
	Breaking
)

var levelNames = []string{"patch", "feature", "breaking"}

func (l Level) String() string { return levelNames[l] }

// MarshalText prints the level's name.
func (l Level) MarshalText() ([]byte, error) { return []byte(l.String()), nil }

// UnmarshalText reads a level's name.
func (l *Level) UnmarshalText(text []byte) error {
	if *l = Level(slices.Index(levelNames, string(text))); *l < Patch {
		return fmt.Errorf("unknown level %q", text)
	}
	return nil
}
