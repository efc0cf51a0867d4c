package moves

import (
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/plan"
)

// A removal is how an object leaves its state alive.
type removal struct {
	// from is what the removed block names: the object's resource, a module
	// call around it, or a spare name.
	from addr.Endpoint
	// spare is set if the object is moved there first. A removed block cannot
	// name one instance, so that is the way to take an instance from the rest.
	spare addr.Instance
	// corrects is the removed block that would destroy the object.
	corrects *config.Removed
}

// spareSuffix ends the name under which single instances are removed.
const spareSuffix = "_handed_over"

// BlocksAround returns an object's resource and the calls above it, inside out
// and without keys: all that a removed block could call it.
func BlocksAround(at addr.Instance) []addr.Endpoint {
	ends := []addr.Endpoint{addr.Endpoint{Instance: at}.Block()}
	for m := ends[0].Instance.Module; !m.IsRoot(); m, _ = m.Parent() {
		ends = append(ends, addr.ModuleEndpoint(m))
	}
	return ends
}

// Keeps reports whether a removed block leaves its objects alive. The tools
// differ where the block does not say.
func Keeps(b *config.Removed, tool plan.Tool) bool {
	return b.DestroySet && !b.Destroy || !b.DestroySet && tool == plan.OpenTofu
}

// chooseRemovals returns a removal for each handover that still needs one, and
// gives the obstacle to each that can have none.
//
// A block holds in every state of its root. So it may name only what all of
// those states hand over.
func (repo *Repository) chooseRemovals(handovers []*Handover) map[*Handover]removal {
	byRoot := map[string][]*Handover{}
	for _, h := range handovers {
		byRoot[h.From.Root] = append(byRoot[h.From.Root], h)
	}
	removals := map[*Handover]removal{}
	for root, leaving := range byRoot {
		states := repo.planned[root]
		ruleOutConflicts(leaving, states)
		needed := stillNeeded(leaving, states)
		for _, h := range leaving {
			if h.Obstacle.Importable() && !h.From.forgetsAlready(h.Object) {
				removals[h] = h.chooseRemoval(needed)
			}
		}
	}
	return removals
}

// readyObjects returns the objects that get their blocks.
func readyObjects(handovers []*Handover) map[*plan.Change]bool {
	ready := map[*plan.Change]bool{}
	for _, h := range handovers {
		ready[h.Object] = h.ready()
	}
	return ready
}

// ruleOutConflicts stops the handover of an address that another state of the
// root keeps, or destroys for good.
func ruleOutConflicts(leaving []*Handover, states []*RootState) {
	ready := readyObjects(leaving)
	for _, h := range leaving {
		for _, rs := range states {
			if c := rs.Plan.Change(h.Object.Addr); h.ready() && c != nil && !ready[c] && c.Action != plan.Forget {
				h.Obstacle = Obstacle{Kind: OtherState, With: rs.StateID}
			}
		}
	}
}

// stillNeeded returns the resources and calls that hold an object which is not
// handed over, in any of the states.
func stillNeeded(leaving []*Handover, states []*RootState) map[addr.Endpoint]bool {
	ready, needed := readyObjects(leaving), map[addr.Endpoint]bool{}
	for _, rs := range states {
		var last addr.Resource
		for _, c := range rs.Plan.Changes {
			if c.Addr.Mode == addr.Managed && !ready[c] && c.Action != plan.Forget && c.Addr.Resource != last {
				last = c.Addr.Resource
				for _, end := range BlocksAround(c.Addr) {
					needed[end] = true
				}
			}
		}
	}
	return needed
}

// chooseRemoval takes the outermost resource or call that has gone whole.
func (h *Handover) chooseRemoval(needed map[addr.Endpoint]bool) removal {
	rs, at := h.From, h.Object.Addr
	var r removal
	for _, end := range BlocksAround(at) {
		// Without the source, only the plan tells that a resource's block is gone.
		gone := !MayDeclare(rs.Head, end) ||
			!end.IsModule() && !Declares(rs.Head, end) && h.Object.Reason == plan.DeleteNoResourceConfig
		if gone && !needed[end] || gone && !end.IsModule() && !h.ready() && at.Key.IsZero() {
			r.from = end
		}
	}
	switch b, named := rs.removedBlockFor(at); {
	case b == nil:
	case !needed[named] && Editable(b.File) && !b.File.JSON && b.Nested("provisioner") == nil && rs.ownsFile(b.File):
		return removal{from: named, corrects: b}
	case h.ready():
		h.Obstacle = Obstacle{Kind: RemovedToDestroy}
	}
	if r.from.IsZero() {
		spare := addr.Resource{Type: at.Type, Name: at.Name + spareSuffix}
		r.from, r.spare = addr.Endpoint{Instance: spare.Instance(addr.Key{})}, spare.Instance(at.Key)
		if !at.Module.IsRoot() || at.Key.IsZero() {
			// Its whole address tells it from its namesakes in other modules.
			r.spare.Key = addr.StringKey(at.String())
		}
	}
	return r
}

// hcl returns the moved block that the removal needs, if any, and the removed block.
func (r removal) hcl(h *Handover) (moved, removed string) {
	if !r.spare.IsZero() {
		moved = MovedHCL(addr.Endpoint{Instance: h.Object.Addr}, addr.Endpoint{Instance: r.spare})
	}
	if h.From.Plan.Tool == plan.OpenTofu && h.From.Plan.OlderThan("1.10") {
		return moved, "removed {\n  from = " + r.from.String() + "\n}" // it takes no lifecycle, and always forgets
	}
	return moved, RemovedHCL(r.from)
}
