package rules

import (
	"github.com/planward/planward/internal/analysis/hidden"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/plan"
)

var hiddenDependency = &Rule{
	ID:       "hidden-dependency",
	Severity: report.Low,
	Summary:  "A resource names another by a literal",
	Standing: true,
	Doc: Doc{
		Why: "Terraform learns the order of objects from references alone. With a name or id spelled out, it may " +
			"create the user before the object that it names, destroy them the wrong way round, or leave the " +
			"literal behind when the object is renamed or replaced. The rule looks at arguments that take an " +
			"object of the other's type, and, for a name that is no plain word, at those that take any text, such " +
			"as `input` and environment variables. It needs a plan to recognise an id. A dependency that shows " +
			"only at run time, such as a name inside a script, cannot be seen.",
		Example: "resource \"aws_s3_bucket\" \"logs\" {\n  bucket = \"acme-logs\"\n}\n\n" +
			"resource \"aws_s3_bucket_versioning\" \"logs\" {\n  bucket = \"acme-logs\"\n}",
		Remedy: "Replace the literal with a reference, such as `aws_s3_bucket.logs.bucket`. Across modules, pass " +
			"it through an output and a variable.",
	},
	Run: func(p *Pass) {
		plans := map[string][]*plan.Plan{}
		for _, s := range p.States {
			if s.Head != nil {
				plans[s.Root] = append(plans[s.Root], s.Plan)
			}
		}
		for _, c := range shared(p, readConfigurations) {
			reported := map[string]bool{} // a module that is called twice has its literal twice
			for _, d := range hidden.Find(c.tree, p.Base.Tree(c.tree.Dir, ""), c.graph, plans[c.tree.Dir]...) {
				if at := d.Literal.String(); !reported[at] {
					reported[at] = true
					p.Report(hiddenFinding(c.tree, d))
				}
			}
		}
	},
}

func hiddenFinding(tree *config.Tree, d hidden.Dependency) report.Finding {
	f := report.Finding{
		StateID: report.StateID{Root: tree.Dir}, Address: d.From.String(), Place: config.Place(d.Literal),
		Subject: d.Argument + " " + d.To.String(), Cause: d.Literal.String(),
		Message: report.Say("%s names %s by a literal in %s, so Terraform may create or destroy them in the wrong "+
			"order.", d.From, d.To, d.Argument),
		Advice: report.Say("Pass the %s of %s here through outputs and variables.", d.Attr, d.To),
	}
	if d.To.Module == d.From.Module {
		reference := d.To.Local().Instance(d.To.Key).String() + "." + d.Attr
		f.Advice = report.Say("Write %s instead.", reference)
		f.Fix = fixOf(report.Say("Refer to %s", d.To), spliceText(tree.Repo, d.Literal, reference))
	}
	return f
}
