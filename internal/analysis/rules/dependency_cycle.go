package rules

import (
	"slices"
	"strings"

	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/graph"
)

var dependencyCycle = &Rule{
	ID:       "dependency-cycle",
	Severity: report.High,
	Summary:  "References form a cycle",
	Standing: true,
	Doc: Doc{
		Why: "Terraform orders blocks by their references, so it cannot plan when they lead back to where they " +
			"began. It judges blocks, not instances: one instance of a resource may not refer to another. Two " +
			"modules may use each other's outputs, but `depends_on`, or a key that is not a constant, makes one " +
			"wait for all of the other. A cycle that passes through a downloaded module's own code is not seen.",
		Example: "resource \"aws_security_group\" \"web\" {\n  egress { security_groups = " +
			"[aws_security_group.db.id] }\n}\n\nresource \"aws_security_group\" \"db\" {\n  ingress { " +
			"security_groups = [aws_security_group.web.id] }\n}",
		Remedy: "Remove one link. Where two objects really need each other, move the part that links them into a " +
			"resource of its own, such as a rule or an attachment.",
	},
	Run: func(p *Pass) {
		for _, c := range shared(p, readConfigurations) {
			reported := map[string]bool{} // a module that is called twice has its cycle twice
			for _, cycle := range c.cycles {
				f := cycleFinding(fromNewestLink(cycle,
					shared(p, newGraphBuilder).Graph(p.Base.Tree(c.tree.Dir, ""), nil)))
				if f.Root = c.tree.Dir; !reported[f.Cause] {
					reported[f.Cause] = true
					p.Report(f)
				}
			}
		}
	},
}

// A configuration is a root, or a module that no root calls, at the head commit.
type configuration struct {
	tree   *config.Tree
	graph  *graph.Graph
	cycles []graph.Cycle
}

func newGraphBuilder(*Pass) *graph.Builder { return new(graph.Builder) }

func readConfigurations(p *Pass) []configuration {
	var all []configuration
	covered := map[*config.Module]bool{}
	for _, dir := range slices.Concat(p.Head.Roots(), p.Head.Dirs()) {
		tree := p.Head.Tree(dir, "")
		if tree == nil || tree.Root.Module == nil || covered[tree.Root.Module] || config.IsSample(dir) {
			continue
		}
		for _, n := range tree.Nodes() {
			covered[n.Module] = true
		}
		g := shared(p, newGraphBuilder).Graph(tree, nil)
		all = append(all, configuration{tree, g, g.Cycles()})
	}
	return all
}

// fromNewestLink turns a cycle to start at the link most worth removing: one
// that is written, that the change added, and that is only a depends_on.
func fromNewestLink(cycle graph.Cycle, base *graph.Graph) graph.Cycle {
	best, bestScore := 0, -1
	for i, e := range cycle {
		score := 0
		if old := base.Node(e.From.ID); old == nil ||
			!slices.ContainsFunc(old.Needs, func(o graph.Edge) bool { return o.To.ID == e.To.ID }) {
			score += 2
		}
		if e.Reason == graph.DependsOn {
			score++
		}
		if e.Range().Filename != "" && score > bestScore {
			best, bestScore = i, score
		}
	}
	return slices.Concat(cycle[best:], cycle[:best])
}

func cycleFinding(cycle graph.Cycle) report.Finding {
	first := cycle[0]
	var names, places []string
	var chain []report.Step
	for _, e := range cycle {
		at := e.Range()
		if at.Filename == "" {
			at = e.From.Range
		} else {
			places = append(places, at.String())
		}
		names = append(names, e.From.String())
		chain = append(chain, report.Step{Name: e.From.String(), What: describeLink(e), Place: config.Place(at)})
	}
	f := report.Finding{Place: chain[0].Place}
	if len(cycle) == 1 {
		f.Message = report.Say("%s refers to itself, so `plan` will fail.", names[0])
		f.Advice = report.Say("Remove the reference, or split the block in two so that one can refer to the other.")
	} else {
		f.Chain = chain
		f.Message = report.Say("%s wait for each other in a cycle, so `plan` will fail.",
			report.List(slices.Compact(slices.Clone(names)), 6))
		f.Advice = report.Say("Remove the reference from %s to %s, or move what links them into a resource of its own.",
			first.From, first.To)
		if first.Reason == graph.DependsOn {
			f.Advice = report.Say("Take %s out of the `depends_on` of %s, and refer to just the value that is needed.",
				first.To, first.From)
		}
	}
	slices.Sort(names)
	slices.Sort(places)
	f.Subject, f.Cause = strings.Join(names, " "), digest(places...)
	f.Address = names[0] // the same whichever link is the newest
	return f
}

func describeLink(e graph.Edge) report.Text {
	switch {
	case e.Reason == graph.DependsOn:
		return report.Say("has %s in its `depends_on`", e.To)
	case e.Reason == graph.Uses:
		return report.Say("is managed through %s", e.To)
	case e.Reason == graph.Contains && e.To.Kind == graph.Call:
		return report.Say("waits for the call of %s", e.To)
	case e.Reason == graph.Contains:
		return report.Say("as a whole includes %s", e.To)
	case e.To.Kind == graph.WholeModule:
		return report.Say("refers to all of %s", e.To)
	}
	return report.Say("refers to %s", e.To)
}
