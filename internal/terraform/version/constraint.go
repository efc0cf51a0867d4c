package version

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/apparentlymart/go-versions/versions"
	"github.com/apparentlymart/go-versions/versions/constraints"
	goversion "github.com/hashicorp/go-version"
)

// A Constraint is a set of versions. The zero Constraint allows all.
type Constraint struct {
	text   string
	terms  []term
	allows func(Number) bool
}

// A term is one comparison of a constraint.
type term struct {
	op    string
	bound Number
	parts int // how many of the bound's numbers were written
}

var (
	errTooLarge = errors.New("a number in it is too large")
	tooLarge    = regexp.MustCompile(`\d{19}`)
	coreTerm    = regexp.MustCompile(`^\s*([=!<>~]*)\s*v?([0-9.]*[0-9])`)
)

// Every root of a repository repeats the same few constraints and numbers, which the libraries are slow to parse.
var (
	moduleConstraints, providerConstraints parsed[Constraint]
	libraryVersions                        parsed[*goversion.Version]
)

func libraryVersion(text string) (*goversion.Version, error) { return goversion.NewVersion(text) }

// parsed remembers what some short texts were parsed to. It starts again when it is full.
type parsed[V any] struct {
	mu     sync.Mutex
	values map[string]V
}

func (p *parsed[V]) get(text string, parse func(string) (V, error)) (V, error) {
	const maxTexts, maxLength = 512, 64
	if len(text) > maxLength {
		return parse(text)
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if v, ok := p.values[text]; ok {
		return v, nil
	}
	if p.values == nil || len(p.values) == maxTexts {
		p.values = map[string]V{}
	}
	text = strings.Clone(text) // it may be a part of a large plan
	v, err := parse(text)
	if err == nil {
		p.values[text] = v
	}
	return v, err
}

// ParseCore reads a required_version. A pre-release of the CLI is compared
// without its suffix.
func ParseCore(text string) (Constraint, error) {
	c, err := ParseModule(text)
	if err != nil {
		return c, err
	}
	allows := c.allows
	c.allows = func(n Number) bool { return allows(Release(n)) }
	return c, nil
}

// ParseModule reads the version argument of a module call.
func ParseModule(text string) (Constraint, error) { return moduleConstraints.get(text, parseModule) }

func parseModule(text string) (Constraint, error) {
	if tooLarge.MatchString(text) {
		return Constraint{}, errTooLarge
	}
	all, err := goversion.NewConstraint(text)
	if err != nil {
		return Constraint{}, fmt.Errorf("reading version constraint: %w", err)
	}
	c := Constraint{text: strings.TrimSpace(text), allows: func(n Number) bool {
		v, err := libraryVersions.get(n.String(), libraryVersion)
		return err == nil && all.Check(v)
	}}
	for _, one := range all {
		m := coreTerm.FindStringSubmatchIndex(one.String())
		if m == nil {
			return Constraint{}, fmt.Errorf("%q names no version", one)
		}
		op, digits, rest := one.String()[m[2]:m[3]], one.String()[m[4]:m[5]], one.String()[m[4]:]
		v, err := goversion.NewVersion(strings.TrimSpace(rest))
		if err != nil {
			return Constraint{}, fmt.Errorf("reading version constraint: %w", err)
		}
		s := v.Segments64()
		bound := Number{Major: uint64(s[0]), Minor: uint64(s[1]), Patch: uint64(s[2]),
			Prerelease: versions.VersionExtra(v.Prerelease())}
		c.terms = append(c.terms, term{cmp.Or(op, "="), bound, strings.Count(digits, ".") + 1})
	}
	return c, nil
}

// providerOps are in the order in which a lock file lists equal bounds.
var providerOps = []constraints.SelectionOp{
	constraints.OpGreaterThan, constraints.OpGreaterThanOrEqual, constraints.OpEqual,
	constraints.OpGreaterThanOrEqualPatchOnly, constraints.OpGreaterThanOrEqualMinorOnly,
	constraints.OpLessThanOrEqual, constraints.OpLessThan, constraints.OpNotEqual,
}

var providerOpNames = []string{">", ">=", "=", "~>", "~>", "<=", "<", "!="}

// ParseProvider reads a provider's version constraint.
func ParseProvider(text string) (Constraint, error) {
	return providerConstraints.get(text, parseProvider)
}

func parseProvider(text string) (Constraint, error) {
	if tooLarge.MatchString(text) {
		return Constraint{}, errTooLarge
	}
	spec, err := constraints.ParseRubyStyleMulti(text)
	if err != nil {
		return Constraint{}, fmt.Errorf("reading version constraint: %w", err)
	}
	bound := func(s constraints.SelectionSpec) Number {
		b := s.Boundary.ConstrainToZero()
		return Number{
			Major: b.Major.Num, Minor: b.Minor.Num, Patch: b.Patch.Num,
			Prerelease: versions.VersionExtra(b.Prerelease), Metadata: versions.VersionExtra(b.Metadata),
		}
	}
	slices.SortStableFunc(spec, func(a, b constraints.SelectionSpec) int {
		return cmp.Or(Compare(bound(a), bound(b)), slices.Index(providerOps, a.Operator)-slices.Index(providerOps,
			b.Operator))
	})
	c := Constraint{text: strings.TrimSpace(text)}
	for _, s := range spec {
		i := slices.Index(providerOps, s.Operator)
		if i < 0 {
			return Constraint{}, errors.New("it has an operator that providers do not take")
		}
		t := term{providerOpNames[i], bound(s), 3}
		if s.Operator == constraints.OpGreaterThanOrEqualMinorOnly {
			t.parts = 2
		}
		c.terms = append(c.terms, t)
	}
	c.terms = slices.Compact(c.terms)
	c.allows = versions.MeetingConstraintsExact(spec).Has
	return c, nil
}

// String is the constraint as it was written.
func (c Constraint) String() string { return c.text }

// Normal prints a provider's constraint in the only form that a lock file
// may hold: sorted, without repeats, with every number written out.
func (c Constraint) Normal() string {
	terms := make([]string, len(c.terms))
	for i, t := range c.terms {
		number := t.bound.String()
		if t.parts == 2 {
			number = Short(t.bound) + strings.TrimPrefix(number, Release(t.bound).String())
		}
		terms[i] = strings.TrimPrefix(t.op+" "+number, "= ")
	}
	return strings.Join(terms, ", ")
}

// Allows reports whether n meets c.
func (c Constraint) Allows(n Number) bool { return c.allows == nil || c.allows(n) }

// Exact returns the one version that c names, if it names one.
func (c Constraint) Exact() (Number, bool) {
	for _, t := range c.terms {
		if t.op == "=" {
			return t.bound, true
		}
	}
	return Number{}, false
}

// Prerelease reports whether c names a pre-release.
func (c Constraint) Prerelease() bool {
	return slices.ContainsFunc(c.terms, func(t term) bool { return t.bound.Prerelease != "" })
}

const distant = 1 << 20

// Capped reports whether c shuts out later releases of the given major version.
func (c Constraint) Capped(major uint64) bool {
	return !c.Allows(Number{Major: major, Minor: distant})
}

// Loose reports whether c reads like "patches only" yet admits every later
// minor version, as "~> 1.12" does.
func (c Constraint) Loose() bool {
	return slices.ContainsFunc(c.terms, func(t term) bool {
		return t.op == "~>" && t.parts == 2 && !c.Capped(t.bound.Major)
	})
}

// Lowest returns the lowest version that meets all the constraints, and
// false if there is none. Without a lower bound it is the zero Number.
func Lowest(all ...Constraint) (Number, bool) {
	for _, n := range edges(all) {
		if allow(all, n) {
			return n, true
		}
	}
	return Number{}, false
}

// Within reports whether every version that meets all of inner meets all of outer.
func Within(inner []Constraint, outer ...Constraint) bool {
	return !slices.ContainsFunc(edges(slices.Concat(inner, outer)), func(n Number) bool {
		return allow(inner, n) && !allow(outer, n)
	})
}

func allow(all []Constraint, n Number) bool {
	return !slices.ContainsFunc(all, func(c Constraint) bool { return !c.Allows(n) })
}

// edges returns, sorted, the versions at which a constraint can start or stop
// to hold: zero, each bound, the version above it, and the end of each "~>".
func edges(all []Constraint) []Number {
	numbers := []Number{{}, {Patch: 1}}
	for _, c := range all {
		for _, t := range c.terms {
			above := Release(t.bound)
			above.Patch++
			numbers = append(numbers, Release(t.bound), above)
			switch t.op {
			case "=":
				numbers = append(numbers, t.bound)
			case "~>":
				numbers = append(numbers, nextSeries(t.bound), Number{Major: t.bound.Major + 1})
			}
		}
	}
	slices.SortFunc(numbers, Compare)
	return slices.Compact(numbers)
}

// Spanning writes the narrowest range of whole minor versions that admits
// both low and high.
func Spanning(low, high Number) string {
	if Series(low) == Series(high) {
		return "~> " + Series(low).String()
	}
	return fmt.Sprintf(">= %s, < %s", Series(low), nextSeries(high))
}

// HasMinimum reports whether c has a lower bound.
func (c Constraint) HasMinimum() bool { return slices.ContainsFunc(c.terms, term.isFloor) }

func (t term) isFloor() bool { return t.op != "<" && t.op != "<=" && t.op != "!=" }

// Raised rewrites c so that it starts at n, in the same style, keeping the
// upper bounds that n is still below.
func (c Constraint) Raised(n Number) string {
	floor, rest := ">= "+n.String(), ""
	for _, t := range c.terms {
		switch {
		case t.op == "~>" && t.parts == 2:
			floor = "~> " + Short(n)
		case t.op == "~>" && t.parts > 2, t.op == "=":
			floor = "~> " + n.String()
		case !t.isFloor() && n.LessThan(t.bound):
			rest += ", " + t.op + " " + t.bound.String()
		}
	}
	return floor + rest
}
