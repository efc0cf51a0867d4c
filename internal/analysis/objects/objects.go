// Package objects turns the changes of a state into plain objects, which is all that pairing goes by.
//
// An object has an address, values and a source. Whether it came from a real plan or from one that was predicted from
// the source makes no difference to what reads it.
package objects

import (
	"github.com/planward/planward/internal/analysis/state"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/eval"
	"github.com/planward/planward/internal/terraform/plan"
)

// An Object is one resource instance, or one output of the root, on one side of a change.
type Object struct {
	Addr addr.Instance // zero for an output
	// Declared is its address in its source. That is Addr, unless a moved block has taken an old object elsewhere.
	Declared addr.Instance
	Output   string
	// Values are its attributes. Before the change all are known. After it some are not, and Source says what those
	// are made of. An output has the one attribute "value".
	Values plan.Value
	// Identity is the resource identity that its provider recorded, or null.
	Identity plan.Value
	Scope    state.Scope
	Source   *Source
}

// A Source is what all the objects of one side of a change share.
type Source struct {
	// Planned says what each unknown value is made of. It is nil before the change.
	Planned *eval.Evaluator
	// Written can compare what values cannot: hidden text, the results of functions, provisioners, and the arguments of
	// module calls. It is nil without the source. See [state.State.WrittenBefore].
	Written *eval.Evaluator
	Text    Text
	// Sparse is set where objects have only the values that their blocks set, and none of their providers' defaults.
	Sparse bool

	vocabulary map[*config.File]map[string]bool // see [Source.Spells]
}

// Text looks inside strings, which may be hidden. A [plan.Plan] does that.
type Text interface {
	// Mentions returns the values of changing objects that v embeds.
	Mentions(v plan.Value) []string
	// Quotes reports whether a document spells out each of the words.
	Quotes(document plan.Value, words []plan.Value) bool
}

// A Set is the objects that may be paired, and those around them.
type Set struct {
	Old, New []*Object
	// Kept are the objects and outputs that stay at their address and change, sorted by address.
	Kept []Kept
	// Unchanged returns the objects of a type that the change leaves alone.
	Unchanged func(resourceType string) []*Object
	// Placeholders are values that stand for any other, as those of Terragrunt's mock_outputs do.
	Placeholders []string
	// Apart is set when Old and New belong to two states.
	Apart bool
}

// A Kept is one object before and after the change. A data source whose read is deferred has no Before.
type Kept struct{ Before, After *Object }
