package trace

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/graph"
	"github.com/planward/planward/internal/terraform/plan"
)

// ownCause explains an attribute that no other changing object accounts for.
// It goes from what is proven to what is merely left.
func (t *Tracer) ownCause(
	c *plan.Change, path plan.Path, trace graph.Trace, edit *Difference, self report.Step,
) *Origin {
	if edit != nil {
		return edit.cause(self)
	}
	if t.drifted(c, path) {
		first := report.Step{Name: "the real object", What: report.Say("was changed outside the configuration")}
		return begin(Drift, first, self)
	}
	if h, name := calling(trace, "timestamp", "plantimestamp", "uuid", "bcrypt"); h != nil {
		first := report.Step{
			Name: name + "()", What: report.Say("gives a new value on every plan"),
			Place: config.Place(h.Range),
		}
		return begin(Volatile, slices.Concat([]report.Step{first}, route(h), []report.Step{self})...)
	}
	if first, ok := t.upgraded(c.Addr.Module); ok {
		return begin(Upgrade, first, self)
	}
	for _, s := range trace.Sources {
		if s.Node.Kind == graph.Resource && s.Node.Mode == addr.Data {
			return t.lookup(s).then(append(route(s.Hop), self)...)
		}
	}
	if h, name := calling(trace, fileFunctions...); h != nil {
		first := report.Step{
			Name: name + "()", What: report.Say("reads a file that may have changed"),
			Place: config.Place(h.Range),
		}
		return begin(File, slices.Concat([]report.Step{first}, route(h), []report.Step{self})...)
	}
	for _, s := range trace.Sources {
		if s.Node.Kind == graph.Variable {
			steps := append(route(s.Hop), self)
			steps[0].What = report.Say("may have another value than at the last apply")
			return begin(Variable, steps...)
		}
	}
	return begin(Unexplained, self)
}

var fileFunctions = []string{
	"file", "filebase64", "templatefile", "fileset", "filemd5", "filesha1", "filesha256", "filesha512",
	"filebase64sha256", "filebase64sha512",
}

// calling returns the first hop that calls one of the named functions.
func calling(trace graph.Trace, names ...string) (hop *graph.Hop, name string) {
	for _, h := range trace.Hops {
		for _, e := range h.Exprs {
			_ = hclsyntax.VisitAll(e, func(n hclsyntax.Node) hcl.Diagnostics { // the visitor reports nothing
				if call, ok := n.(*hclsyntax.FunctionCallExpr); ok && name == "" && slices.Contains(names, call.Name) {
					name = call.Name
				}
				return nil
			})
			if name != "" {
				return h, name
			}
		}
	}
	return nil, ""
}

func (t *Tracer) drifted(c *plan.Change, path plan.Path) bool {
	if t.drift == nil {
		t.drift = map[addr.Instance]*plan.Change{}
		for _, d := range t.plan.Drift() {
			t.drift[d.Addr] = d
		}
	}
	d := t.drift[c.Addr]
	return d != nil && differs(d.Before().At(path), d.After().At(path))
}

// upgraded returns the call around m whose version or source is edited.
func (t *Tracer) upgraded(m addr.Module) (report.Step, bool) {
	now := t.head.Nearest(m)
	if now == nil || now.Call == nil || now.Module != nil {
		return report.Step{}, false
	}
	old := t.base.At(now.Path)
	for _, name := range []string{"version", "source"} {
		if old != nil && !config.SameExpr(old.Call.Expr(name), now.Call.Expr(name)) {
			return report.Step{
				Name: now.Path.String(), What: report.Say("has another %s", name),
				Place: config.Place(now.Call.RangeOf(name)),
			}, true
		}
	}
	return report.Step{}, false
}

// lookup explains a data source that was read during the plan, which keeps no
// trace of its former answer.
func (t *Tracer) lookup(s graph.Source) *Origin {
	self := report.Step{Name: s.Node.String(), What: report.Say("may answer differently than at the last apply")}
	r := t.head.Resource(s.Node.Resource)
	if r == nil {
		return begin(Lookup, self)
	}
	self.Place = config.Place(r.DefRange)
	for _, name := range r.Arguments() {
		if edit := t.Find(s.Node.Resource, s.Node.Resource, plan.PathOf(name)); edit != nil {
			self.What, self.Place = report.Say("changes in %s", name), config.Place(r.RangeOf(name))
			return edit.cause(self)
		}
	}
	return begin(Lookup, self)
}
