package plan

import (
	"strings"

	"github.com/planward/planward/internal/terraform/addr"
)

// An Action is what a plan does to one object.
type Action uint8

// The actions. A replacement's name gives the order of its two steps.
const (
	NoOp Action = iota
	Create
	ReadData // a data source, deferred until apply
	Update
	Delete
	Forget
	DeleteCreate
	CreateDelete // create_before_destroy
	ForgetCreate // a replacement that leaves the old object alive
	CreateForget
	UnknownAction // from a release newer than this reader
)

var actionNames = [...]string{
	"no-op", "create", "read", "update", "delete", "forget",
	"delete,create", "create,delete", "forget,create", "create,forget", "unknown",
}

// String returns the plan's own words, joined by a comma.
func (a Action) String() string { return actionNames[a] }

// Replaces reports whether a new object takes the place of the old one.
func (a Action) Replaces() bool { return a >= DeleteCreate && a <= CreateForget }

// Destroys reports whether the real object is destroyed, replaced or not.
func (a Action) Destroys() bool { return a == Delete || a == DeleteCreate || a == CreateDelete }

// Forgets reports whether the real object lives on outside the state.
func (a Action) Forgets() bool { return a == Forget || a == ForgetCreate || a == CreateForget }

// Vacates reports whether the object leaves the state with none in its place.
func (a Action) Vacates() bool { return a == Delete || a == Forget }

func parseAction(words []string) Action {
	joined := strings.Join(words, ",")
	if joined == "open" { // how OpenTofu lists an ephemeral resource, which no state holds
		return NoOp
	}
	for a, name := range actionNames {
		if name == joined {
			return Action(a)
		}
	}
	return UnknownAction
}

// A Reason is the tool's explanation of an action. It is only a hint: it may
// be empty or new, and a forgotten object has a "delete" reason.
type Reason string

// The reasons that the analysis tells apart. The tools give others too.
const (
	ReplaceTainted         Reason = "replace_because_tainted"
	ReplaceByRequest       Reason = "replace_by_request"
	ReplaceByTriggers      Reason = "replace_by_triggers"
	DeleteNoResourceConfig Reason = "delete_because_no_resource_config"
	DeleteNoModule         Reason = "delete_because_no_module"
	DeleteWrongRepetition  Reason = "delete_because_wrong_repetition"
	DeleteCountIndex       Reason = "delete_because_count_index"
	DeleteEachKey          Reason = "delete_because_each_key"
	DeleteNoMoveTarget     Reason = "delete_because_no_move_target"
	DeleteEnabledFalse     Reason = "delete_because_enabled_false"
	ReadDependencyPending  Reason = "read_because_dependency_pending"
)

// A Change is what a plan does to one object.
type Change struct {
	Action   Action
	Addr     addr.Instance
	Previous addr.Instance // where a move took it from; zero otherwise
	Deposed  string        // set for the leftover of a failed replacement, which shares Addr
	Provider string        // source address; only the local name before Terraform 0.13
	Reason   Reason
	// ReplacePaths are the attributes that force a replacement.
	ReplacePaths []Path
	Importing    *Import // nil unless the object is imported
	// GeneratedConfig is set when the tool wrote the object's configuration.
	// The text is not offered, since it spells out every value.
	GeneratedConfig bool
	// Binding is what an acceptance of the change is bound to, if packing has sealed the object's identity.
	Binding string

	sides
	beforeIdentity, afterIdentity string
}

// An Import says how an import block names its object. One of the two is null.
type Import struct {
	ID       Value // unknown if the id is
	Identity Value
}

// sides holds what changes of objects and of outputs have in common.
type sides struct {
	before, after encoded
	packed        bool
}

// Before returns the value as it is now, or null if there is none.
func (s *sides) Before() Value { return s.before.get(s.packed) }

// After returns the planned value, or null if there will be none.
func (s *sides) After() Value { return s.after.get(s.packed) }

// Moved reports whether the object changes its address.
func (c *Change) Moved() bool { return !c.Previous.IsZero() }

// Former returns the object's address before the plan's moves.
func (c *Change) Former() addr.Instance {
	if c.Moved() {
		return c.Previous
	}
	return c.Addr
}

// BeforeIdentity returns the object's resource identity, where its provider
// has one and the tool is recent enough; otherwise null.
func (c *Change) BeforeIdentity() Value { return decode(c.beforeIdentity, c.packed) }

// AfterIdentity returns the planned resource identity, or null.
func (c *Change) AfterIdentity() Value { return decode(c.afterIdentity, c.packed) }

// An Output is what a plan does to an output of the root module.
type Output struct {
	Name   string
	Action Action

	sides
}

// An Invocation is one run of an action block that the apply will make.
type Invocation struct {
	Address string // such as action.aws_lambda_invoke.notify
	Type    string
	Trigger string // the address of the object whose lifecycle asks for it, if any

	sides // After is its configuration
}

// A Resource is one object of the state that a plan starts from. Moves and
// imports are already applied to it.
type Resource struct {
	Addr     addr.Instance
	Deposed  string
	Provider string
	Tainted  bool

	packed              bool
	values              encoded
	dependsOn, identity string
}

// Values returns the object's attributes.
func (r *Resource) Values() Value { return r.values.get(r.packed) }

// Identity returns the object's resource identity, or null.
func (r *Resource) Identity() Value { return decode(r.identity, r.packed) }

// DependsOn returns the blocks that the object depends on, directly or not.
// They carry no instance keys.
func (r *Resource) DependsOn() []addr.Resource {
	var blocks []addr.Resource
	for _, item := range decode(r.dependsOn, false).items() {
		// Terraform 0.12 also lists whole modules here.
		if instance, err := addr.ParseInstance(item.Text()); err == nil {
			blocks = append(blocks, instance.Resource)
		}
	}
	return blocks
}

// An Attribute is a part of an object that the planned changes were computed from.
type Attribute struct {
	Addr addr.Instance
	Path Path
}
