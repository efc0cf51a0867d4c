// Package replay predicts what Terraform and OpenTofu make of a set of moved
// blocks: whether they accept it, and where each object of a state ends up.
//
// It follows the tools even where they surprise, and is tested against them on
// generated sets. Unlike them it never compares all blocks with all, so its
// cost is that of the blocks, the objects and the moves made. It knows nothing
// of providers: whether one accepts a change of type is for the caller to ask.
package replay

import (
	"slices"

	"github.com/planward/planward/internal/parallel"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/config"
)

// A Statement is a moved block at one place in a root's tree of modules.
// Both its ends are resources, or both are module calls.
type Statement struct {
	In       addr.Module   // has no keys: a block holds in every instance of its module
	From, To addr.Endpoint // relative to In
}

// Whole reports whether s carries every instance of a resource or call. One
// key on either end makes both ends name single instances.
func (s Statement) Whole() bool { return s.From.Key().IsZero() && s.To.Key().IsZero() }

// Carry returns where s takes an object, were the destination free.
// It reports false if s does not select the object.
func (s Statement) Carry(object addr.Instance) (addr.Instance, bool) {
	calls, depth := object.Module.Calls(), s.In.Depth()
	if len(calls) < depth {
		return object, false
	}
	home := addr.ModuleOf(calls[:depth]...)
	from, to := s.From.In(home), s.To.In(home)
	selected := addr.Endpoint{Instance: object}
	if from.IsModule() {
		selected = addr.ModuleEndpoint(addr.ModuleOf(calls[:min(len(calls), from.Instance.Module.Depth())]...))
	}
	if home.Block() != s.In || selected.IsZero() {
		return object, false
	}
	if s.Whole() {
		from, to = from.WithKey(selected.Key()), to.WithKey(selected.Key())
	}
	switch {
	case from != selected:
		return object, false
	case !from.IsModule():
		return to.Instance, true
	}
	rest, _ := object.Module.Rel(from.Instance.Module)
	object.Module = to.Instance.Module.Join(rest)
	return object, true
}

// Reversed returns s with its ends exchanged.
func (s Statement) Reversed() Statement { return Statement{s.In, s.To, s.From} }

// Repetition says how a resource or module call is declared.
type Repetition uint8

// The ways to declare a block.
const (
	Undeclared Repetition = iota // or not known to be declared
	Single
	Count
	ForEach
)

// RepetitionIn returns how a tree declares the block that e names.
func RepetitionIn(tree *config.Tree, e addr.Endpoint) Repetition {
	switch block, meta := tree.Declaration(e); {
	case block == nil:
		return Undeclared
	case meta.Count != nil:
		return Count
	case meta.ForEach != nil:
		return ForEach
	}
	return Single
}

// A Config is what a configuration is known to declare. What it does not know
// it denies, so that every fault found is certain.
type Config interface {
	// Instances returns the declared instances of the module at a path
	// without keys.
	Instances(path addr.Module) []addr.Module
	// Repetition describes the block that e names, whatever e's keys.
	Repetition(e addr.Endpoint) Repetition
	// Has reports whether the very instance that e names is declared.
	Has(e addr.Endpoint) bool
}

// Input is one state and the configuration that is planned against it.
type Input struct {
	Statements []Statement
	Objects    []addr.Instance // at their addresses in the state; of two that share one, only the last moves
	Config     Config          // nil to move the objects and judge nothing
	Implies    Implies
	Scheduler  *Scheduler // may be nil
}

// Implies says what a tool moves to or from index 0 by itself.
type Implies uint8

// The kinds of implied move. Each includes those before it.
const (
	Nothing Implies = iota // to see what the blocks do alone
	Resources
	Modules
)

// A Result is what a plan would show. With faults there would be no plan, and
// the outcomes only help to explain them.
type Result struct {
	Faults   []Fault
	Outcomes []Outcome // in the order of Input.Objects
}

// An Outcome is the journey of one object. It names statements by their index
// in Input.Statements.
type Outcome struct {
	At      addr.Instance
	By      []int // the statements that moved it, in order
	Blocked []int // those that would have, had the destination been free
	Implied bool  // it also made a move that no block asked for
}

// Run replays in's statements, and those that the tool implies.
func Run(in Input) Result {
	written := len(in.Statements)
	statements := append(slices.Clip(in.Statements), implied(in)...)
	result := Result{Outcomes: make([]Outcome, len(in.Objects))}
	for i, object := range in.Objects {
		result.Outcomes[i].At = object
	}
	if len(statements) == 0 {
		return result
	}
	t := in.Scheduler.schedule(statements)
	parallel.BothFor(len(statements)+len(in.Objects), func() {
		s := newState(result.Outcomes, written)
		for _, i := range t.order {
			s.apply(statements[i], i)
		}
		s.finish()
	}, func() {
		if in.Config != nil {
			result.Faults = validate(statements, t.contested, written, in.Config)
		}
	})
	if len(result.Faults) == 0 {
		// Like the tools, mention a cycle only when nothing plainer explains it.
		result.Faults = cycleFaults(t.cycles, written)
	}
	return result
}

// implied returns the moves between no key and index 0 that the tool makes
// when count comes or goes. Any block that names the resource, at either end
// and with any key, takes that favour away; for a module, so does one that
// names a resource in it.
func implied(in Input) []Statement {
	if in.Implies == Nothing || in.Config == nil {
		return nil
	}
	var (
		statements []Statement
		named      *index
		seen       = map[addr.Module]bool{}
		first      = addr.IntKey(0)
	)
	consider := func(from addr.Endpoint) {
		var key addr.Key
		switch {
		case from.Key().IsZero() && in.Config.Repetition(from) == Count:
			key = first
		case from.Key() != first || in.Config.Repetition(from) != Single:
			return
		}
		if named == nil {
			named = newIndex(in.Statements)
		}
		if !named.names(pattern(nil, addr.Module{}, from, false)) {
			statements = append(statements, Statement{From: from, To: from.WithKey(key)})
		}
	}
	for _, object := range in.Objects {
		consider(addr.Endpoint{Instance: object})
		// A module that holds only other modules is never moved unasked.
		if m := object.Module; in.Implies == Modules && !m.IsRoot() && !seen[m] {
			seen[m] = true
			consider(addr.ModuleEndpoint(m))
		}
	}
	return statements
}
