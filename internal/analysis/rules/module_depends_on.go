package rules

import (
	"slices"
	"strings"

	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/graph"
	"github.com/planward/planward/internal/terraform/plan"
)

var moduleDependsOn = &Rule{
	ID:       "module-depends-on",
	Severity: report.Low,
	Summary:  "A module call gains depends_on",
	Doc: Doc{
		Why: "`depends_on` on a call holds back everything in the module. Whenever what it lists has a pending " +
			"change, each data source in the module is read only during the apply, its results are unknown in the " +
			"plan, and resources that use them may be replaced. The harm comes in a later, unrelated pull request. " +
			"Once a plan shows such a read, `deferred-read` reports it instead. The rule needs the base commit.",
		Example: "module \"app\" {\n  source     = \"./app\"\n  depends_on = [module.network]\n}",
		Remedy: "Pass the module an attribute or output of what it waits for, so that only the resources that use " +
			"the value wait. An output can have a `depends_on` of its own for an order that no value expresses.",
	},
	Run: func(p *Pass) {
		if p.Base == nil {
			return
		}
		seen := map[*config.Call]bool{}
		for _, c := range shared(p, readConfigurations) {
			for _, n := range c.tree.Nodes()[1:] {
				if len(n.Call.DependsOn) == 0 || seen[n.Call] {
					continue
				}
				seen[n.Call] = true
				if gainsDependsOn(n.Call, n.Parent.Module, p.Base) &&
					!shared(p, deferringCalls)[n.Call.DefRange.String()] && !closesCycle(c, n) {
					p.Report(dependsOnFinding(c.tree, n))
				}
			}
		}
	},
}

// gainsDependsOn is false for a call that only changed its name.
func gainsDependsOn(call *config.Call, holder *config.Module, base *config.Repo) bool {
	before := base.Module(holder.Dir)
	if before == nil {
		return true
	}
	if old := before.Call(call.Name); old != nil {
		return len(old.DependsOn) == 0
	}
	return !before.Partial && !slices.ContainsFunc(before.Calls, func(old *config.Call) bool {
		return holder.Call(old.Name) == nil && old.Source == call.Source && len(old.DependsOn) > 0
	})
}

// closesCycle reports whether dependency-cycle already objects to a call's depends_on.
func closesCycle(c configuration, n *config.Node) bool {
	return slices.ContainsFunc(slices.Concat(c.cycles...), func(e graph.Edge) bool {
		return e.Reason == graph.DependsOn && e.From.Kind == graph.Call && e.From.Module == n.Path
	})
}

// deferringCalls holds the positions of the calls under which a plan defers a read.
func deferringCalls(p *Pass) map[string]bool {
	calls := map[string]bool{}
	for _, s := range p.States {
		for _, c := range s.Plan.Changes {
			if c.Reason != plan.ReadDependencyPending {
				continue
			}
			for n := s.Head.Nearest(c.Addr.Module); n != nil && n.Call != nil; n = n.Parent {
				calls[n.Call.DefRange.String()] = true
			}
		}
	}
	return calls
}

func dependsOnFinding(tree *config.Tree, n *config.Node) report.Finding {
	var reads []addr.Resource
	for queue := []*config.Node{n}; len(queue) > 0; queue = append(queue[1:], queue[0].Children...) {
		if m := queue[0].Module; m != nil {
			for _, r := range m.Resources {
				if read := r.Addr; read.Mode == addr.Data && !r.InCheck {
					read.Module = queue[0].Path
					reads = append(reads, read)
				}
			}
		}
	}
	deferred := report.Say("any data source in the module")
	if len(reads) > 0 {
		deferred = report.List(reads, 3)
	}
	var waits []string
	for _, t := range n.Call.DependsOn {
		waits = append(waits, strings.Join(config.Names(t), "."))
	}
	return report.Finding{
		StateID: report.StateID{Root: tree.Dir}, Address: n.Path.String(),
		Place: config.Place(n.Call.RangeOf("depends_on")),
		Message: report.Say("%s now waits for all of %s. A later change there will put off reading %s until apply, "+
			"which can force replacements.", n.Path, report.List(waits, 3), deferred),
		Advice: report.Say("Pass the module a value from %s, and remove `depends_on`.", waits[0]),
	}
}
