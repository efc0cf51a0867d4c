package replay

import (
	"slices"

	"github.com/planward/planward/internal/terraform/addr"
)

// A FaultKind is a reason for which a plan rejects moved blocks.
type FaultKind uint8

// The kinds of fault.
const (
	Redundant     FaultKind = iota + 1 // both ends are the same
	StillDeclared                      // the source is still in the configuration
	SharedSource                       // another statement sends the source elsewhere
	SharedTarget                       // another statement fills the target from elsewhere
	Cycle                              // no order satisfies the statements
)

// String returns the summary of the error that the tools print.
func (k FaultKind) String() string {
	switch k {
	case Redundant:
		return "Redundant move statement"
	case StillDeclared:
		return "Moved object still exists"
	case Cycle:
		return "Cyclic dependency in move statements"
	}
	return "Ambiguous move statements"
}

// A Fault is one objection to a statement, made once however many instances
// its module has.
type Fault struct {
	Kind      FaultKind
	Statement int
	Others    []int       // the written statements it conflicts with
	In        addr.Module // the module instance in which it showed
}

// Declares reports whether the source of a statement, named from the root,
// would be rejected as still declared. A whole block counts even when it has
// no instances.
func Declares(c Config, from addr.Endpoint, whole bool) bool {
	if !whole {
		return c.Has(from)
	}
	if c.Repetition(from) == Undeclared {
		return false
	}
	holder := from.Holder()
	return holder.IsRoot() || c.Has(addr.ModuleEndpoint(holder))
}

// sharingEnds marks the statements that share an end with another, once the keys
// of modules are left out. No other can have a rival in any instance of its module.
func sharingEnds(statements []Statement) []bool {
	marks := make([]bool, len(statements))
	sources, targets := map[addr.Instance]int{}, map[addr.Instance]int{}
	for i, s := range statements {
		stake := func(claims map[addr.Instance]int, e addr.Endpoint) {
			at := e.In(s.In).Instance
			at.Module = at.Module.Block()
			if other, taken := claims[at]; taken {
				marks[i], marks[other] = true, true
			}
			claims[at] = i
		}
		stake(sources, s.From)
		stake(targets, s.To)
	}
	return marks
}

// validate judges each statement in each declared instance of its module.
// Statements of a module without instances are never judged. Those from the
// index written on are implied, and a conflict with one is the other's fault.
func validate(statements []Statement, contested []bool, written int, c Config) []Fault {
	// A whole block and its instance without a key are different ends.
	type end struct {
		addr.Endpoint
		whole bool
	}
	type claim struct {
		statement int
		in        addr.Module
	}
	var faults []Fault
	sources, targets := map[end]claim{}, map[end]claim{}
	for i, s := range statements {
		whole := s.Whole()
		var found [Cycle]bool
		for _, m := range c.Instances(s.In) {
			object := func(kind FaultKind, others ...int) {
				if !found[kind] {
					found[kind] = true
					faults = append(faults, Fault{kind, i, others, m})
				}
			}
			stake := func(claims map[end]claim, this, other addr.Endpoint, kind FaultKind) {
				first, taken := claims[end{this, whole}]
				if !taken {
					claims[end{this, whole}] = claim{i, m}
					return
				}
				firstOther := statements[first.statement].To
				if kind == SharedTarget {
					firstOther = statements[first.statement].From
				}
				switch {
				case firstOther.In(first.in) == other:
				case i < written:
					object(kind, first.statement)
				case first.statement < written:
					faults = append(faults, Fault{Kind: kind, Statement: first.statement, In: m})
				}
			}
			from, to := s.From.In(m), s.To.In(m)
			if from == to {
				object(Redundant)
				break
			}
			if i < written && Declares(c, from, whole) {
				object(StillDeclared)
			}
			if contested[i] {
				stake(sources, from, to, SharedSource)
				stake(targets, to, from, SharedTarget)
			}
		}
	}
	return faults
}

// cycleFaults blames the last written statement of each cycle.
func cycleFaults(cycles [][]int, written int) []Fault {
	var faults []Fault
	for _, cycle := range cycles {
		cycle = slices.DeleteFunc(slices.Clone(cycle), func(i int) bool { return i >= written })
		slices.Sort(cycle)
		if last := len(cycle) - 1; last >= 0 {
			faults = append(faults, Fault{Kind: Cycle, Statement: cycle[last], Others: cycle[:last]})
		}
	}
	return faults
}
