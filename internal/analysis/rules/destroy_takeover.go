package rules

import (
	"github.com/planward/planward/internal/analysis/fate"
	"github.com/planward/planward/internal/report"
)

// withTakeover tells how to keep a destroyed object at the address whose block now describes it.
func withTakeover(p *Pass, object *fate.Fate, f report.Finding) report.Finding {
	heir := object.TakenOverBy.Addr
	f.Message = report.Say("%s %s is replaced in the same change, by what looks like a copy of it.", f.Message, heir)
	f.Advice = report.Say("To keep it, keep its block and delete the other one instead. To have it at %s, change the "+
		"state as shown: a `moved` block is skipped while its target holds an object.", heir)
	f.Snippets = append(f.Snippets, report.Snippet{
		Title: report.Say("Just before the merge, run this from the repository's top and plan again. The plan then "+
			"destroys only the object that was at %s", heir),
		Language: "sh", Code: p.Fates.Replayed(object.State).SwapCommands(object.Object, heir),
	})
	return f
}
