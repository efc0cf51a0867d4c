package report

import (
	"fmt"
	"slices"
)

// A Change is what a plan does to one object, output or action.
type Change struct {
	StateID
	Address string `json:"address"`
	Action  Action `json:"action"`
	// Attributes are what an update or a replacement changes, what a create
	// sets, and the name of what is destroyed or forgotten.
	Attributes []Attribute `json:"attributes"`

	Previous string `json:"previous_address,omitempty"` // where a move takes it from
	Imported bool   `json:"imported,omitempty"`
	Deposed  string `json:"deposed,omitempty"` // the key of a failed replacement's leftover
	Trigger  string `json:"trigger,omitempty"` // the object whose change invokes an action
	// Reason says why, where the attributes do not: "tainted", for one.
	Reason string `json:"reason,omitempty"`
	File   string `json:"file,omitempty"`
	Line   int    `json:"line,omitempty"`
}

// Place returns where the head commit declares the object.
func (c *Change) Place() Place { return Place{File: c.File, Line: c.Line} }

// An Action is what happens in a [Change].
type Action string

// The actions. Import and Move are those of an object that is otherwise unchanged.
const (
	ActionDelete  Action = "delete"
	ActionReplace Action = "replace"
	ActionForget  Action = "forget"
	ActionUnknown Action = "unknown" // from a release of the tool that is newer than planward
	ActionInvoke  Action = "invoke"
	ActionUpdate  Action = "update"
	ActionCreate  Action = "create"
	ActionImport  Action = "import"
	ActionMove    Action = "move"
)

// Actions lists the actions, worst first.
var Actions = []Action{
	ActionDelete, ActionReplace, ActionForget, ActionUnknown, ActionInvoke,
	ActionUpdate, ActionCreate, ActionImport, ActionMove,
}

// An Attribute is one difference within an object.
type Attribute struct {
	// Path leads to the difference, also into a JSON or YAML string. It names
	// one element of several by its members: ingress[from_port=22].cidr_blocks.
	Path string `json:"path"`
	// Before and After are values as HCL spells them, or one of [Hidden],
	// [Sensitive] and [KnownAfterApply]. An empty one is absent on that side.
	Before string `json:"before,omitempty"`
	After  string `json:"after,omitempty"`
	// Lines stand in for both when the value is text of several lines. Each
	// starts with "-", "+" or a space, and "@" alone stands for lines left out.
	Lines []string `json:"lines,omitempty"`
	// Note tells of a difference that no value shows, such as "reordered".
	Note string `json:"note,omitempty"`

	Forces bool `json:"forces_replacement,omitempty"`
	// Drift is set when Before was set outside the tool, and the apply undoes that.
	Drift bool `json:"drift,omitempty"`
	// Incidental is set for what only follows from the rest: a value that the
	// provider computes anew, or an empty one that becomes null.
	Incidental bool `json:"incidental,omitempty"`
}

// What stands for a value that an [Attribute] does not give.
const (
	Hidden          = "(hidden)"    // it may not be disclosed
	Sensitive       = "(sensitive)" // the plan marks it
	KnownAfterApply = "(known after apply)"
)

// An Effect sums up what all the plans of a change do, for automation.
type Effect string

// The effects. A report without a plan has none.
const (
	EffectNone     Effect = "no_changes"
	EffectChanges  Effect = "changes"
	EffectDestroys Effect = "destroys" // some object is destroyed or replaced
)

// A Disclosure says how many of a plan's values are shown. A greater one shows more.
type Disclosure int

// The degrees of disclosure. The zero value is the default.
const (
	DiscloseNames    Disclosure = iota - 1 // names and ids only
	DiscloseSource                         // also numbers, switches and what the repository spells out
	DiscloseUnmarked                       // all that is not marked sensitive and does not look like a credential
)

var disclosureNames = []string{"names", "source", "unmarked"}

func (d Disclosure) String() string { return disclosureNames[d-DiscloseNames] }

// MarshalText prints the degree's name.
func (d Disclosure) MarshalText() ([]byte, error) { return []byte(d.String()), nil }

// UnmarshalText reads a degree's name.
func (d *Disclosure) UnmarshalText(text []byte) error {
	i := slices.Index(disclosureNames, string(text))
	if i < 0 {
		return fmt.Errorf("unknown choice %q: use names, source or unmarked", text)
	}
	*d = DiscloseNames + Disclosure(i)
	return nil
}
