package rules

import (
	"slices"
	"strconv"

	"github.com/planward/planward/internal/analysis/readers"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/plan"
)

var outputRemoved = &Rule{
	ID:       "output-removed",
	Severity: report.Medium,
	Summary:  "A root's output is removed or renamed",
	Doc: Doc{
		Why: "Other roots read a root's outputs from its state. Their plans pass until this change is applied, and " +
			"fail afterwards. The finding is high if the repository has a `terraform_remote_state` or a Terragrunt " +
			"`dependency` that still reads the name. Readers in other repositories and in scripts cannot be seen. " +
			"A child module's outputs are not in the state, and are no finding.",
		Example: `output "primary_endpoint" { # was "endpoint"
  value = aws_db_instance.orders.endpoint
}`,
		Remedy: "Keep both names until every reader uses the new one, then remove the old.",
	},
	Run: func(p *Pass) {
		for _, s := range p.States {
			for _, o := range s.Plan.Outputs {
				// An output that is still declared leaves the state while it is null.
				if o.Action == plan.Delete && s.Eval.Tree().Module(addr.Module{}).Output(o.Name) == nil {
					p.Report(removedOutputFinding(p, s.StateID, o.Name, s.Base.Module(addr.Module{}),
						s.Head.Module(addr.Module{}), renamedInPlan(s.Plan, o)))
				}
			}
		}
		planned := p.statesByRoot()
		for _, dir := range p.unplannedRoots(p.Head.Roots()) {
			old, now := p.Base.Tree(dir, "").Module(addr.Module{}), p.Head.Tree(dir, "").Module(addr.Module{})
			if old == nil || now == nil || now.Partial || slices.ContainsFunc(planned[dir], hasOutputChanges) {
				continue
			}
			for _, o := range old.Outputs {
				if now.Output(o.Name) != nil {
					continue
				}
				f := removedOutputFinding(p, report.StateID{Root: dir}, o.Name, old, now, "")
				// A module that is published from a repository's top could often be planned too.
				sign := p.Head.RootSign(dir)
				_, wasRoot := slices.BinarySearch(p.Base.Roots(), dir)
				if f.Severity == report.High ||
					wasRoot && (sign == config.PlainlyRoot || sign == config.MayBeRoot && dir != ".") {
					p.Report(f)
				}
			}
		}
	},
}

// hasOutputChanges reports whether a plan, of whatever source, speaks for a root's outputs.
func hasOutputChanges(s *State) bool { return len(s.Plan.Outputs) > 0 }

// renamedInPlan returns the one new output that has a removed one's value.
func renamedInPlan(p *plan.Plan, gone *plan.Output) string {
	var names []string
	for _, o := range p.Outputs {
		if o.Action == plan.Create && o.After().Known() && !o.After().Empty() && plan.Equal(o.After(), gone.Before()) {
			names = append(names, o.Name)
		}
	}
	if len(names) != 1 {
		return ""
	}
	return names[0]
}

// removedOutputFinding takes the root's module at both commits, either of which may be nil.
func removedOutputFinding(
	p *Pass, id report.StateID, name string, old, now *config.Module, newName string,
) report.Finding {
	f := report.Finding{StateID: id, Address: "output." + name, Cause: id.Root + " " + name}
	if was := old.Output(name); was != nil && now != nil {
		f.Place, f.Cause = shared(p, newDeletionPlaces).of(was.Block), blockCause(was.Block)
		for _, o := range now.Outputs {
			if old.Output(o.Name) == nil && config.SameExpr(o.Expr("value"), was.Expr("value")) {
				newName = o.Name
				break
			}
		}
	}
	what := report.Say("The output %s is removed", name)
	f.Advice = report.Say("Keep the output until nothing reads it.")
	if newName != "" {
		what = report.Say("The output %s is renamed to %s", name, newName)
		f.Advice = report.Say("Keep both names until every reader uses %s.", newName)
	}
	if heir := now.Output(newName); heir != nil {
		f.Place, f.Fix = config.Place(heir.DefRange), keepBothNames(p, heir, name)
	}
	found := shared(p, func(p *Pass) *readers.Index { return readers.New(p.Head) }).Of(id.Root, name)
	if len(found) == 0 {
		f.Message = report.Say("%s. No reader was found, but any that planward cannot see will fail once this is "+
			"applied.", what)
		return f
	}
	names := make([]report.Text, len(found))
	for i, r := range found {
		names[i] = report.Say("%s in %s", r.Name, r.Root)
		f.Dependents = append(f.Dependents, r.File+":"+strconv.Itoa(r.Line))
	}
	f.Severity, f.Cause = report.High, f.Cause+" read"
	f.Message = report.Say("%s, but is still read through %s. Plans there will fail once this is applied.", what,
		report.List(names, maxNamed))
	return f
}

// keepBothNames copies an output under its former name. A value that is
// written out, and so might be a secret, is not repeated.
func keepBothNames(p *Pass, heir *config.Output, name string) *report.Fix {
	value := heir.Expr("value")
	if value == nil || len(value.Variables()) == 0 {
		return nil
	}
	source := p.Head.File(value.Range().Filename).Text(value.Range())
	if slices.ContainsFunc(p.States, func(s *State) bool { return s.Judge.Secret(source) }) {
		return nil
	}
	lines := "  value = " + source + "\n"
	if heir.Sensitive {
		lines = "  value     = " + source + "\n  sensitive = true\n"
	}
	header := heir.File.Text(heir.DefRange)
	return fixOf(report.Say("Keep both names"),
		spliceText(p.Head, heir.DefRange, "output "+addr.Quote(name)+" {\n"+lines+"}\n\n"+header))
}
