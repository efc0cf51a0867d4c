package rules

import (
	"slices"
	"strings"

	"github.com/planward/planward/internal/analysis/fate"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/catalog"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/plan"
)

var deferredRead = &Rule{
	ID:       "deferred-read",
	Severity: report.Medium,
	Summary:  "depends_on keeps a data source from being read until apply",
	Doc: Doc{
		Why: "While anything that `depends_on` lists has a pending change, a data source behind it is not read " +
			"during the plan. On a module call this holds for every data source inside. Whatever uses the answer " +
			"is unknown until apply, so the plan shows changes that may not be real. The finding is high if that " +
			"forces a replacement, which the apply carries out even when the answer turns out the same.",
		Example: `module "web" {
  source     = "./modules/web" # looks up its image with a data source
  depends_on = [module.dns]
}`,
		Remedy: "Delete `depends_on` and pass the output that is really needed, such as `zone = module.dns.zone`. " +
			"Or read the data source outside the module and pass its answer in.",
	},
	Run: func(p *Pass) {
		for c := range p.Causes(fate.DeferredRead) {
			f := deferredReadFinding(p, c.State, c.Change, c.Wait)
			for _, object := range c.Objects {
				if object.Follows != nil {
					continue
				}
				if f.Follows = append(f.Follows, object.Object.String()); f.Chain == nil {
					f.Chain = append(waitSteps(c.Wait, f.Place), object.Origin.Chain()...)
				}
			}
			if slices.ContainsFunc(c.Objects, func(o *fate.Fate) bool {
				return o.Follows == nil && o.Stake == catalog.Data
			}) {
				f.Message = report.Say("%s Data is lost with it.", f.Message)
			}
			p.Explain(c, f)
		}
	},
}

func deferredReadFinding(p *Pass, s *State, read *plan.Change, w *fate.Wait) report.Finding {
	f := report.Finding{Cause: w.Owner.String()}
	on := report.Say("its `depends_on`")
	var block *config.Block
	if r := s.Head.Resource(w.Owner.Instance.Resource); !w.Owner.IsModule() && r != nil {
		block = r.Block
	} else if w.Owner.IsModule() {
		on = report.Say("`depends_on` of %s", w.Owner)
		if node := s.Head.At(w.Owner.Instance.Module); node != nil {
			block = node.Call.Block
		}
	}
	f.Message = report.Say("%s is not read until apply, because %s waits for a change in %s.", read.Addr, on, w.Entry)
	if len(w.Forced) == 0 {
		f.Message = report.Say("%s Whatever uses it is unknown in this plan.", f.Message)
	} else {
		victims := make([]addr.Instance, len(w.Forced))
		for i, c := range w.Forced {
			victims[i] = c.Addr
		}
		f.Severity = report.High
		f.Message = report.Say("%s That replaces %s, even if the answer is the same as before.", f.Message,
			report.List(victims, maxNamed))
	}
	f.Advice = waitAdvice(s, w)
	if a := block.Attr("depends_on"); a != nil {
		f.Place, f.Cause = config.Place(a.SrcRange), blockCause(block)
		if w.Owner.IsModule() && !slices.ContainsFunc(w.Entries, func(entry string) bool {
			return w.Uses(entry) == ""
		}) {
			f.Fix = fixOf(report.Say("Rely on the references"), deleteText(p.Head, a.SrcRange))
		}
	}
	return f
}

func waitAdvice(s *State, w *fate.Wait) report.Text {
	if used := w.Uses(w.Entry); used != "" && w.Owner.IsModule() {
		return report.Say("Take %s out of `depends_on`: the call already passes %s, which orders whatever needs it.",
			w.Entry, used)
	}
	name, isModule := strings.CutPrefix(w.Entry, "module.")
	if !isModule {
		return report.Say("Take %s out of `depends_on`, and use the attribute that is needed, such as %s, only where "+
			"it is needed.", w.Entry, w.Entry+".id")
	}
	name, _, _ = strings.Cut(name, "[")
	var outputs []string
	if called := s.Eval.Tree().Module(w.Owner.Holder().Child(name, addr.Key{})); called != nil {
		for _, output := range called.Outputs {
			outputs = append(outputs, w.Entry+"."+output.Name)
		}
	}
	slices.Sort(outputs)
	if len(outputs) == 0 {
		return report.Say("Take %s out of `depends_on`, give it an output for what is needed, and pass that instead.",
			w.Entry)
	}
	return report.Say("Take %s out of `depends_on`, and pass the output that is needed instead. It has %s.", w.Entry,
		report.List(outputs, maxNamed))
}

// waitSteps leads from the pending change to the read that waits for it.
func waitSteps(w *fate.Wait, at report.Place) []report.Step {
	steps := []report.Step{{Name: "depends_on of " + w.Owner.String(), What: report.Say("waits for %s", w.Entry),
		Place: at}}
	if w.Pending != nil {
		steps = slices.Insert(steps, 0,
			report.Step{Name: w.Pending.Addr.String(), What: report.Say("has a pending change")})
	}
	return steps
}
