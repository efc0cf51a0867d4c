package fate

import (
	"slices"
	"sync"

	tfjson "github.com/hashicorp/terraform-json"

	"github.com/planward/planward/internal/analysis/moves"
	"github.com/planward/planward/internal/analysis/state"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/plan"
)

// A Wait is one depends_on list that holds a data source back.
type Wait struct {
	Owner   addr.Endpoint // the data source or module call that has it, without keys
	In      *tfjson.ConfigModule
	Entries []string
	Uses    map[string]*tfjson.Expression // the owner's arguments
	Entry   string                        // the one to blame
	Pending *plan.Change                  // nil if it waits for a change further up
	// Forced are the replacements that draw on the data source's answer.
	Forced []*plan.Change
}

// findDeferredReads gives each read that depends_on defers a cause, with the
// replacements that nothing but the unknown answer forces.
func (set *Set) findDeferredReads(s *search) {
	pending := sync.OnceValue(func() map[addr.Endpoint]*plan.Change { return pendingChanges(s.Plan) })
	forced := sync.OnceValue(s.forcedByReads)
	waits := map[addr.Resource]*Wait{}
	for _, read := range s.Plan.Changes {
		if read.Action != plan.ReadData || read.Reason != plan.ReadDependencyPending || s.tracer().Awaited(read) != nil {
			continue
		}
		block := read.Addr.Block()
		if _, done := waits[block]; !done {
			waits[block] = waitOf(s.State, block, pending())
		}
		if waits[block] == nil {
			continue
		}
		wait := *waits[block]
		wait.Forced = forced()[read]
		cause := set.add(s, &Cause{Kind: DeferredRead, Change: read, Wait: &wait})
		for _, c := range wait.Forced {
			if s.tracer().Why(c).OnlyReads {
				set.claim(s, cause, c)
			}
		}
	}
}

func (s *search) forcedByReads() map[*plan.Change][]*plan.Change {
	forced := map[*plan.Change][]*plan.Change{}
	for _, c := range s.Plan.Changes {
		if c.Action.Replaces() {
			for _, read := range s.tracer().Why(c).Reads {
				forced[read] = append(forced[read], c)
			}
		}
	}
	return forced
}

// waitOf returns the depends_on that defers a data source, or nil. It reads the
// plan's outline, which has the lists of downloaded modules too.
func waitOf(s *state.State, data addr.Resource, pending map[addr.Endpoint]*plan.Change) *Wait {
	var all []*Wait
	var path addr.Module
	module := s.Plan.Config().RootModule
	for _, step := range data.Module.Calls() {
		call := module.ModuleCalls[step.Name]
		if call == nil {
			return nil
		}
		path = path.Child(step.Name, addr.Key{})
		all = append(all, &Wait{Owner: addr.ModuleEndpoint(path), In: module, Entries: call.DependsOn, Uses: call.Expressions})
		module = call.Module
	}
	if r := s.Planned(data); r != nil {
		owner := addr.Endpoint{Instance: data.Instance(addr.Key{})}
		all = append(all, &Wait{Owner: owner, In: module, Entries: r.DependsOn, Uses: r.Expressions})
	}
	all = slices.DeleteFunc(all, func(w *Wait) bool { return len(w.Entries) == 0 })
	for _, w := range all {
		for _, entry := range w.Entries {
			if e, err := addr.ParseEndpoint(entry); err == nil {
				if w.Entry, w.Pending = entry, pending[e.In(w.Owner.Holder()).Block()]; w.Pending != nil {
					return w
				}
			}
		}
	}
	if len(all) == 0 {
		return nil
	}
	all[0].Entry = all[0].Entries[0]
	return all[0]
}

// pendingChanges returns one change of each resource block and module call that has any.
func pendingChanges(p *plan.Plan) map[addr.Endpoint]*plan.Change {
	pending := map[addr.Endpoint]*plan.Change{}
	for _, c := range slices.Backward(p.Changes) {
		if c.Action != plan.NoOp && c.Addr.Mode == addr.Managed {
			for _, block := range moves.BlocksAround(c.Addr) {
				pending[block] = c
			}
		}
	}
	return pending
}
