package moves

import (
	"strings"

	"github.com/agext/levenshtein"

	"github.com/planward/planward/internal/terraform/addr"
)

// IndexTwin returns the address that an implied move would give an object: with
// index 0 if it has no key, and the reverse. For any other key it is zero.
func IndexTwin(at addr.Instance) addr.Instance {
	switch at.Key {
	case addr.Key{}:
		return at.Instance(addr.IntKey(0))
	case addr.IntKey(0):
		return at.Instance(addr.Key{})
	}
	return addr.Instance{}
}

// Near reports whether two names are equal but for a slip of the fingers.
func Near(a, b string) bool {
	const short = 6
	a, b = strings.ToLower(a), strings.ToLower(b)
	limit := 2
	if min(len(a), len(b)) < short {
		limit = 1
	}
	switch distance := levenshtein.Distance(a, b, nil); {
	case distance == 0:
		return true
	case strings.TrimRight(a, "0123456789") == strings.TrimRight(b, "0123456789") && len(a) == len(b):
		return false // numbered siblings
	case distance == 2 && limit == 1:
		return transposed(a, b)
	default:
		return distance <= limit && distance < min(len(a), len(b))
	}
}

func transposed(a, b string) bool {
	for i := 0; i+1 < len(a) && len(a) == len(b); i++ {
		if a[i] != b[i] {
			return a[i] == b[i+1] && a[i+1] == b[i] && a[i+2:] == b[i+2:]
		}
	}
	return false
}

// NearAddress reports whether two addresses are the same but for slips in
// their names, or for the module that holds them.
func NearAddress(a, b addr.Instance) bool {
	if a.Key != b.Key {
		x, _ := a.Key.Name()
		y, _ := b.Key.Name()
		return a.Resource == b.Resource && x != "" && y != "" && Near(x, y)
	}
	return a.Local() == b.Local() || a.Module == b.Module && Near(a.Type, b.Type) && Near(a.Name, b.Name)
}
