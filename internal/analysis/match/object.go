package match

import (
	"slices"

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
}

// Text looks inside strings, which may be hidden. A [plan.Plan] does that.
type Text interface {
	// Mentions returns the values of changing objects that v embeds.
	Mentions(v plan.Value) []string
	// Quotes reports whether a document spells out each of the words.
	Quotes(document plan.Value, words []plan.Value) bool
}

// An input is everything that pairing goes by. Each list is sorted by address.
type input struct {
	old, new []*Object
	// kept are the objects and outputs that stay at their address and change.
	kept []keptObject
	// unchanged returns the objects of a type that the change leaves alone.
	unchanged func(resourceType string) []*Object
	// placeholders are values that stand for any other, as those of Terragrunt's mock_outputs do.
	placeholders []string
	// apart is set when old and new belong to two states.
	apart    bool
	verdicts Verdicts
}

// A keptObject is one object before and after the change. A data source whose read is deferred has no before.
type keptObject struct{ before, after *Object }

// few is the most objects that one look-up may offer. A value that more of them share singles none out, and passing
// over it keeps the whole search linear.
const few = 32

// An object is an [Object] as the describe stage leaves it.
type object struct {
	*Object
	// number is its position among the old or the new objects, and -1 for any other. An old object that is described
	// as another type keeps its number, unless it is split.
	number int
	order  int // the number of the old object that it is, or is a part of
	*declaration
	values plan.Value // Values, under the names of the type that it is compared as
	fields fields
	was    *object // of a kept object: itself before the change
}

// A declaration is what the instances of one block share.
type declaration struct {
	block     addr.Resource
	resource  config.Resource // zero if the block is not at hand
	arguments []string        // the top-level attributes that it sets; nil if that is not known
}

func (d *declaration) sets(path string) bool { return slices.Contains(d.arguments, topOf(path)) }

// at returns the values that an object which exists has at or below a path.
func (o *object) at(path string) []plan.Value {
	if f := o.fields.at(path); f != nil {
		return f.values
	}
	return leavesAt(o.values.Attr(topOf(path)), path[len(topOf(path)):], nil)
}

// A couple is an old and a new object by their numbers.
type couple struct{ old, new int }

func coupleOf(o, n *object) couple { return couple{o.number, n.number} }

// memo returns what table holds for key, which it computes the first time.
func memo[K comparable, V any](table *map[K]V, key K, compute func() V) V {
	v, ok := (*table)[key]
	if !ok {
		if v = compute(); *table == nil {
			*table = map[K]V{}
		}
		(*table)[key] = v
	}
	return v
}
