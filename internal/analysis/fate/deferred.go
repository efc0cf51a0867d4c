package fate

import (
	"slices"
	"strings"
	"sync"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclwrite"

	"github.com/planward/planward/internal/analysis/moves"
	"github.com/planward/planward/internal/analysis/state"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/plan"
)

// A Wait is one depends_on list that holds a data source back.
type Wait struct {
	Owner   addr.Endpoint // the data source or module call that has it, without keys
	Block   *config.Block // the owner's
	Entries []string
	Entry   string       // the one to blame
	Pending *plan.Change // nil if it waits for a change further up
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
		if read.Action != plan.ReadData || read.Reason != plan.ReadDependencyPending ||
			s.tracer().Awaited(read) != nil {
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

// waitOf returns the depends_on that defers a data source, or nil. The lists of
// downloaded modules count too.
func waitOf(s *state.State, data addr.Resource, pending map[addr.Endpoint]*plan.Change) *Wait {
	var all []*Wait
	tree := s.Eval.Tree()
	add := func(owner addr.Endpoint, block *config.Block, dependsOn []hcl.Traversal) {
		w := &Wait{Owner: owner, Block: block}
		for _, entry := range dependsOn {
			w.Entries = append(w.Entries, spell(entry))
		}
		if len(w.Entries) > 0 {
			all = append(all, w)
		}
	}
	if r := tree.Resource(data); r != nil {
		add(addr.Endpoint{Instance: data.Instance(addr.Key{})}, r.Block, r.DependsOn)
	}
	for n := tree.Nearest(data.Module); n != nil && n.Call != nil; n = n.Parent {
		add(addr.ModuleEndpoint(n.Path), n.Call.Block, n.Call.DependsOn)
	}
	slices.Reverse(all) // the outermost list holds the most back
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

// Uses returns an attribute or output of one of the entries that the owner's
// arguments refer to, or "".
func (w *Wait) Uses(entry string) string {
	for _, a := range w.Block.Attrs() {
		for _, traversal := range a.Expr.Variables() {
			reference := spell(traversal)
			if a.Name != "depends_on" && (strings.HasPrefix(reference, entry+".") ||
				strings.HasPrefix(reference, entry+"[")) {
				return reference
			}
		}
	}
	return ""
}

func spell(t hcl.Traversal) string { return string(hclwrite.TokensForTraversal(t).Bytes()) }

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
