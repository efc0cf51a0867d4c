package rules

import (
	"slices"
	"strings"

	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/plan"
)

// meansAnotherObject reports whether an import block is meant to adopt an object other
// than the one that the state has at its address. The tools ignore it then.
//
// An import id often differs in form from the state's id, so a mere difference
// proves nothing. It takes a plan that makes the old object into the one that
// the id names, or a new block whose id the old object cannot have.
func (site importSite) meansAnotherObject(s *State, c *plan.Change) bool {
	if c.Importing != nil || c.Action == plan.Create || c.Action.Vacates() || site.ForEach != nil || !site.in.IsRoot() {
		return false
	}
	id, known := s.Eval.Expr(site.in, site.Expr("id")).Text()
	if !known || id == "" || holdsText(c.Before(), id) {
		return false
	}
	if holdsText(c.After(), id) {
		return true
	}
	base := s.Base.Module(addr.Module{})
	if base == nil || slices.ContainsFunc(base.Imports, func(old *config.Import) bool {
		return old.To == site.To && config.SameExpr(old.Expr("id"), site.Expr("id"))
	}) {
		return false
	}
	has, _ := s.Judge.Handle(c.Addr.Type, plan.PathOf("id"), c.Before().Attr("id"))
	return c.Action.Replaces() || sameForm(has, id)
}

func holdsText(v plan.Value, text string) bool {
	for _, leaf := range v.Leaves() {
		if leaf.Kind() == plan.String && !leaf.Sealed() && leaf.Text() == text {
			return true
		}
	}
	return false
}

// sameForm reports whether two ids are of one kind, as vpc-0a1b and vpc-9f8e
// are, or two paths that differ only in their last part.
func sameForm(a, b string) bool {
	i, j := strings.LastIndexAny(a, "/:"), strings.LastIndexAny(b, "/:")
	if i >= 0 || j >= 0 {
		return i == j && a[:i] == b[:j] && !strings.EqualFold(a, b)
	}
	prefix, serial, _ := strings.Cut(a, "-")
	return len(a) == len(b) && strings.HasPrefix(b, prefix+"-") && len(serial) >= 8 &&
		strings.Trim(serial, "0123456789abcdef") == ""
}

func occupiedImportFinding(s *State, site importSite, c *plan.Change) report.Finding {
	effect := report.Say("The old object stays, and the one that the id names stays unmanaged.")
	switch {
	case c.Action.Replaces():
		effect = report.Say("The plan replaces the old object instead, and creating the new one may fail on its name.")
	case c.Action == plan.Update:
		effect = report.Say("The plan changes the old object instead.")
	}
	return report.Finding{
		StateID: s.StateID, Address: c.Addr.String(), Place: config.Place(site.DefRange), Cause: blockCause(site.Block),
		Binding: digest(c.Addr.String(), "occupied", c.Action.String()),
		Message: report.Say("Nothing is imported to %s: the state already has another object there, "+
			"so the `import` block is ignored. %s", c.Addr, effect),
		Advice: report.Say("Import to a new address, and give the old object a `removed` block or keep its own block."),
	}
}
