package match

import (
	"slices"

	"github.com/planward/planward/internal/analysis/objects"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/plan"
)

// few is the most objects that one look-up may offer. A value that more of them share singles none out, and passing
// over it keeps the whole search linear.
const few = 32

// An object is an [objects.Object] as the describe stage leaves it.
type object struct {
	*objects.Object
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
	resource  *config.Resource // an empty one if the block is not at hand
	arguments []string         // the top-level attributes that it sets; nil if that is not known
}

func (d *declaration) sets(path string) bool { return slices.Contains(d.arguments, topOf(path)) }

// at returns the values that an object which exists has at or below a path.
func (o *object) at(path string) []plan.Value {
	if f := o.fields.at(path); f != nil {
		return f.values
	}
	leaves, _ := objects.LeavesAt(o.values.Attr(topOf(path)), path[len(topOf(path)):], nil)
	return leaves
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

// firstOf returns the first item that passes a test, or else the zero value.
func firstOf[T any](items []T, test func(T) bool) (found T) {
	if i := slices.IndexFunc(items, test); i >= 0 {
		found = items[i]
	}
	return found
}
