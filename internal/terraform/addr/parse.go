package addr

import (
	"errors"
	"fmt"
	"math/big"
	"strconv"
	"strings"
	"unicode"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"
)

// ParseObject accepts everything that [Instance.String] prints. It reads a
// module's address as that module's [Contents].
func ParseObject(s string) (Instance, error) {
	e, err := ParseEndpoint(s)
	if err == nil && e.IsModule() {
		return Contents(e.Instance.Module), nil
	}
	return e.Instance, err
}

// ParseInstance reads the address of a resource's instance, as a plan spells it.
func ParseInstance(s string) (Instance, error) {
	e, err := ParseEndpoint(s)
	if err == nil && e.IsModule() {
		return Instance{}, fmt.Errorf("address %q names a module, not a resource: add TYPE.NAME", s)
	}
	return e.Instance, err
}

// ParseModule accepts everything that [Module.String] prints.
func ParseModule(s string) (Module, error) {
	if s == "" {
		return Module{}, nil
	}
	e, err := ParseEndpoint(s)
	if err == nil && !e.IsModule() {
		return Module{}, fmt.Errorf("address %q names a resource, not a module", s)
	}
	return e.Instance.Module, err
}

// ParseEndpoint accepts everything that [Endpoint.String] prints.
//
// It scans the text itself: a large plan has tens of thousands of addresses,
// and HCL's parser would cost more than all the rest of reading it.
func ParseEndpoint(text string) (Endpoint, error) {
	var buffer [8]Call
	steps, err := (&scanner{text}).steps(buffer[:0])
	var e Endpoint
	if err == nil {
		e, err = fromSteps(steps)
	}
	if err != nil {
		return Endpoint{}, fmt.Errorf("address %q: %w", text, err)
	}
	return e, nil
}

// FromTraversal reads an endpoint that HCL has parsed.
func FromTraversal(t hcl.Traversal) (Endpoint, error) {
	var steps []Call
	for _, step := range t {
		switch step := step.(type) {
		case hcl.TraverseRoot:
			steps = append(steps, Call{Name: step.Name})
		case hcl.TraverseAttr:
			steps = append(steps, Call{Name: step.Name})
		case hcl.TraverseIndex:
			key, ok := KeyOf(step.Key)
			if !ok || len(steps) == 0 || !steps[len(steps)-1].Key.IsZero() {
				return Endpoint{}, errKey
			}
			steps[len(steps)-1].Key = key
		default:
			return Endpoint{}, errShape
		}
	}
	return fromSteps(steps)
}

// KeyOf converts a known string or whole number to a Key.
func KeyOf(v cty.Value) (Key, bool) {
	switch {
	case v.IsMarked() || !v.IsKnown() || v.IsNull():
	case v.Type() == cty.String:
		return StringKey(v.AsString()), true
	case v.Type() == cty.Number:
		n, accuracy := v.AsBigFloat().Int64()
		return IntKey(int(n)), accuracy == big.Exact && n >= 0
	}
	return Key{}, false
}

var (
	errShape = errors.New("want TYPE.NAME or module.NAME, such as module.net.aws_subnet.a[0]")
	errKey   = errors.New(`a key is a whole number or a quoted string, such as [0] or ["web"]`)
)

func fromSteps(steps []Call) (Endpoint, error) {
	var i Instance
	for len(steps) >= 2 && steps[0] == (Call{Name: "module"}) {
		i.Module = i.Module.Child(steps[1].Name, steps[1].Key)
		steps = steps[2:]
	}
	if len(steps) == 0 && !i.Module.IsRoot() {
		return Endpoint{i}, nil
	}
	if len(steps) == 3 {
		switch steps[0] {
		case Call{Name: "data"}:
			i.Mode = Data
		case Call{Name: "ephemeral"}:
			i.Mode = Ephemeral
		case Call{Name: "resource"}:
		default:
			return Endpoint{}, errShape
		}
		steps = steps[1:]
	}
	if len(steps) != 2 || !steps[0].Key.IsZero() || steps[0].Name == "data" || steps[0].Name == "module" {
		return Endpoint{}, errShape
	}
	i.Type, i.Name, i.Key = steps[0].Name, steps[1].Name, steps[1].Key
	return Endpoint{i}, nil
}

// A scanner consumes the text of an address from the left.
type scanner struct{ rest string }

func (s *scanner) steps(steps []Call) ([]Call, error) {
	for {
		name := s.name()
		if name == "" {
			return nil, errShape
		}
		key, err := s.key()
		if err != nil {
			return nil, err
		}
		steps = append(steps, Call{name, key})
		if s.rest == "" {
			return steps, nil
		}
		if !s.skip(".") {
			return nil, errShape
		}
	}
}

func (s *scanner) skip(prefix string) (ok bool) {
	s.rest, ok = strings.CutPrefix(s.rest, prefix)
	return ok
}

func (s *scanner) name() string {
	end := len(s.rest)
	for i, r := range s.rest {
		plain := r >= 'a' && r <= 'z' || r >= 'A' && r <= 'Z' || r == '_' || r == '-' || r >= '0' && r <= '9'
		if !plain && (r <= unicode.MaxASCII ||
			!unicode.In(r, unicode.L, unicode.M, unicode.Nd, unicode.Nl, unicode.Pc)) {
			end = i
			break
		}
	}
	name := s.rest[:end]
	s.rest = s.rest[end:]
	return name
}

func (s *scanner) key() (Key, error) {
	if !s.skip("[") {
		return Key{}, nil
	}
	if !strings.HasPrefix(s.rest, `"`) {
		if s.skip("count.index]") {
			return AnyIndex, nil
		} else if s.skip("each.key]") {
			return AnyName, nil
		}
		digits, rest, closed := strings.Cut(s.rest, "]")
		n, err := strconv.ParseUint(digits, 10, 31)
		if !closed || err != nil {
			return Key{}, errKey
		}
		s.rest = rest
		return IntKey(int(n)), nil
	}
	// HCL's escapes are a subset of Go's, which Terraform used before 1.3.
	quoted, err := strconv.QuotedPrefix(s.rest)
	if err != nil {
		return Key{}, errKey
	}
	s.rest = s.rest[len(quoted):]
	name, err := strconv.Unquote(quoted)
	if err != nil || !s.skip("]") {
		return Key{}, errKey
	}
	if strings.Contains(name, "{") {
		name = templateEscapes.Replace(name)
	}
	return StringKey(name), nil
}

var templateEscapes = strings.NewReplacer("$${", "${", "%%{", "%{")
