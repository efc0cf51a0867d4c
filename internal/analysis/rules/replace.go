package rules

import (
	"cmp"
	"fmt"

	"github.com/planward/planward/internal/analysis/fate"
	"github.com/planward/planward/internal/analysis/fate/trace"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/plan"
)

var replaceRule = &Rule{
	ID:       "replace",
	Severity: report.Medium,
	Summary:  "An object is replaced",
	Doc: Doc{
		Why: "The plan destroys an object and creates another in its place. The finding traces the attribute that " +
			"forces this through locals, variables, modules and other objects to its first cause: an edit, a " +
			"variable's value, a taint, `-replace` or `replace_triggered_by`. An object that is replaced only " +
			"because another is lost has no finding of its own, and is listed under that one. The finding is high " +
			"unless the configuration remakes each of them whole, as it does a policy or a task definition.",
		Example: `resource "aws_db_instance" "main" {
  identifier        = "orders"
  storage_encrypted = true # was false
}`,
		Remedy: "Undo the first cause. If the replacement is intended, save the data beforehand and plan for the " +
			"time in which the object is missing.",
	},
	Run: func(p *Pass) {
		for c := range p.Causes(fate.PlainReplace) {
			if object := c.Objects[0]; object.Loss == fate.Recreated {
				p.Explain(c, recreatedFinding(object))
			} else {
				p.explainLoss(c, replaceFinding(object))
			}
		}
	},
}

func replaceFinding(object *fate.Fate) report.Finding {
	s, c, why := object.State, object.Change, object.Origin
	f := report.Finding{
		Place:   cmp.Or(why.First.Place, placeOfArgument(s, c, c.ReplacePaths)),
		Cause:   fmt.Sprintf("%s, cause %d", objectCause(s, c), why.Kind),
		Chain:   why.Chain(),
		Message: report.Say("%s will be replaced: %s.", c.Addr, forcedBy(s, c)),
		Advice:  report.Say("%s If the replacement is intended, check what depends on the object.", replaceRemedy(why)),
	}
	if why.Kind == trace.Edit {
		f.Cause = fmt.Sprintf("%s:%d", f.File, f.Line)
	}
	switch {
	case !why.Direct():
		f.Message = report.Say("%s The cause: %s %s.", f.Message, why.First.Name, why.First.What)
	case why.Kind == trace.Edit:
		f.Message = report.Say("%s The cause is an edit to its block.", f.Message)
	case object.Switch != nil:
		f.Place = cmp.Or(object.Switch.Place, f.Place)
		f.Message = report.Say("%s %s.", f.Message, switchText(s, *object.Switch))
	case why.Kind == trace.Unexplained && s.Base.Resource(c.Addr.Resource) != nil:
		f.Message = report.Say("%s No edit to its block explains that: look for a provider's upgrade, or an earlier "+
			"change that was never applied.", f.Message)
	}
	return f
}

func replaceRemedy(why *trace.Origin) report.Text {
	switch why.Kind {
	case trace.Edit:
		return report.Say("To keep the object, undo the edit.")
	case trace.Variable:
		return report.Say("To keep the object, give %s the value that it was last applied with.", why.First.Name)
	case trace.Volatile:
		return report.Say("Take the value from a resource such as `time_static`, or list the attribute in " +
			"`ignore_changes`.")
	case trace.File:
		return report.Say("To keep the object, restore the file.")
	case trace.Lookup:
		return report.Say("To keep the object, pin what %s looks up, or list the attribute in `ignore_changes`.",
			why.First.Name)
	case trace.Drift:
		return report.Say("To keep the object, make the configuration match it.")
	case trace.Upgrade:
		return report.Say("To keep the object, keep the module's former version, or follow its upgrade guide.")
	case trace.Taint:
		return report.Say("If the object is sound, run `untaint` on it and plan again.")
	case trace.Request:
		return report.Say("To keep the object, plan without `-replace`.")
	case trace.Deferred:
		return report.Say("Apply what %s waits for first, so that it can be read during the plan.", why.First.Name)
	case trace.Trigger:
		return report.Say("To keep the object, undo the change to what `replace_triggered_by` lists.")
	}
	return report.Say("To keep the object, give the forcing attribute its former value.")
}

// forcedBy gives the plan's own reason for a replacement.
func forcedBy(s *State, c *plan.Change) report.Text {
	switch {
	case c.Reason == plan.ReplaceTainted:
		return report.Say("it is tainted")
	case c.Reason == plan.ReplaceByRequest:
		return report.Say("the plan was made with `-replace`")
	case c.Reason == plan.ReplaceByTriggers:
		return report.Say("something in its `replace_triggered_by` changes")
	case len(c.ReplacePaths) == 1:
		path := c.ReplacePaths[0]
		name, after := s.Judge.Path(path), c.After().At(path)
		from, ok := s.Judge.Name(c.Addr.Type, path, c.Before().At(path))
		if to, alsoOK := s.Judge.Name(c.Addr.Type, path, after); ok && alsoOK {
			return report.Say("%s cannot change in place from %s to %s", name, from, to)
		}
		if !after.Known() {
			return report.Say("%s is unknown until apply and cannot change in place", name)
		}
		if before := c.Before().At(path); after.Empty() && before.Empty() &&
			(after.Kind() == plan.Null) != (before.Kind() == plan.Null) {
			return report.Say("%s goes between unset and empty, which the provider takes for a change", name)
		}
		return report.Say("%s cannot change in place", name)
	case len(c.ReplacePaths) > 0:
		return report.Say("%s cannot change in place", report.List(pathNames(s, c.ReplacePaths), maxNamed))
	}
	return report.Say("the plan does not say why")
}
