package rules

import (
	"github.com/planward/planward/internal/analysis/fate"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/catalog"
	"github.com/planward/planward/internal/terraform/plan"
)

var importChanges = &Rule{
	ID:       "import-changes",
	Severity: report.Medium,
	Summary:  "An import will also modify the live object",
	Doc: Doc{
		Why: "An import is meant to change only the state. Where the configuration differs from the live object, " +
			"the same apply rewrites the object to match. If they differ in a name or another identifying " +
			"attribute, the id may belong to some other object.",
		Example: `import {
  to = aws_sqs_queue.jobs
  id = "https://sqs.eu-west-1.amazonaws.com/111122223333/jobs"
}

resource "aws_sqs_queue" "jobs" {
  name          = "jobs"
  delay_seconds = 0 # the live queue has 30
}`,
		Remedy: "Make the configuration match the live object, so that the import changes nothing. Make the edit " +
			"in a later pull request.",
	},
	Run: func(p *Pass) {
		for cause := range p.Causes(fate.ImportChanges) {
			s, c := cause.State, cause.Change
			paths := fate.LiveChanges(s, c)
			p.Explain(cause, withIdentityDoubt(s, c, paths, report.Finding{
				Message: report.Say("The import of %s will also change %s on the live object.",
					c.Addr, report.List(pathNames(s, paths), maxNamed)),
				Advice: report.Say("Make the configuration match the live object, and make the change in a later " +
					"pull request."),
			}))
		}
	},
}

var importReplaces = &Rule{
	ID:       "import-replaces",
	Severity: report.High,
	Summary:  "An imported object is replaced",
	Doc: Doc{
		Why: "The configuration differs from the live object in an attribute that cannot change in place. The " +
			"apply imports the object and then destroys it, which is what the import was meant to avoid.",
		Example: `import {
  to = aws_db_instance.orders
  id = "orders"
}

resource "aws_db_instance" "orders" {
  identifier        = "orders"
  storage_encrypted = true # the live database is not encrypted
}`,
		Remedy: "Give the forcing attributes the live object's values, and check that the id names the right " +
			"object. Where the provider cannot read an attribute back, list it in `ignore_changes`.",
	},
	Run: func(p *Pass) {
		for cause := range p.Causes(fate.ImportReplaces) {
			s, c := cause.State, cause.Change
			p.explainLoss(cause, withIdentityDoubt(s, c, c.ReplacePaths, report.Finding{
				Message: report.Say("%s will be imported and then replaced: %s.", c.Addr, forcedBy(s, c)),
				Advice: report.Say("Make the configuration match the live object. " +
					"Where the provider cannot read an attribute back, list it in `ignore_changes`."),
			}))
		}
	},
}

// withIdentityDoubt places f, and warns if the imported object is not called
// what its configuration calls it.
func withIdentityDoubt(s *State, c *plan.Change, paths []plan.Path, f report.Finding) report.Finding {
	f.Place, f.Cause = placeOfArgument(s, c, paths), objectCause(s, c)
	for _, path := range plan.Diff(c.Before(), c.After()) {
		attr, live, wanted := path.Unindexed(), c.Before().At(path), c.After().At(path)
		if catalog.RoleOf(c.Addr.Type, attr) == catalog.Setting || !catalog.Identifying(c.Addr.Type, attr) ||
			live.Empty() || wanted.Empty() {
			continue
		}
		how := report.Say("differs from the configuration")
		is, ok := s.Judge.Name(c.Addr.Type, path, live)
		if should, alsoOK := s.Judge.Name(c.Addr.Type, path, wanted); ok && alsoOK {
			how = report.Say("is %s and the configuration says %s", is, should)
		}
		f.Message = report.Say("%s Its %s %s, so the id may name another object.", f.Message, s.Judge.Path(path), how)
		f.Advice = report.Say("Check the id first. %s", f.Advice)
		f.Cause += " identity"
		break
	}
	return f
}
