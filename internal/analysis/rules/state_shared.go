package rules

import (
	"slices"

	"github.com/planward/planward/internal/analysis/fate"
	"github.com/planward/planward/internal/analysis/moves"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/plan"
)

var stateShared = &Rule{
	ID:       "state-shared",
	Severity: report.High,
	Summary:  "Two roots keep their state in one place",
	Doc: Doc{
		Why: "A root that was copied with its backend shares the original's state, and each apply destroys what the " +
			"other root made. Only settings that the repository spells out in full count, so roots that get their " +
			"key at init, or that use different workspaces, are no finding.",
		Example: "# In iam/, and copied to alerts/:\nbackend \"s3\" {\n  bucket = \"acme-state\"\n  key    = " +
			"\"iam.tfstate\"\n}",
		Remedy: "Give the new root a state of its own, and plan again.",
	},
	Standing: true,
	Run: func(p *Pass) {
		advice := report.Say("Give each root a state of its own, and plan again.")
		told := map[string]bool{}
		for c := range p.Causes(fate.SharedState) {
			told[c.State.Root], told[c.Sharing.With] = true, true
			p.Explain(c, report.Finding{
				Place: c.Sharing.Store.Place, Advice: advice,
				Message: report.Say("%s keeps its state where %s does, so its plan destroys what that root declares: "+
					"%s.", c.State.Root, c.Sharing.With, report.List(worstFirst(c), maxNamed)),
			})
		}
		planned := p.statesByRoot()
		for _, sharing := range p.Fates.Sharings() {
			// The root that had the state first is not at fault.
			newcomer := p.Base.Tree(sharing.Root, "") == nil || p.Base.Tree(sharing.With, "") != nil
			if told[sharing.Root] || !newcomer && p.Base != nil || keptApart(p, sharing, planned) {
				continue
			}
			p.Report(report.Finding{
				StateID: report.StateID{Root: sharing.Root}, Place: sharing.Store.Place, Advice: advice,
				Cause: min(sharing.Root, sharing.With),
				Message: report.Say("%s keeps its state where %s does. "+
					"Applying either destroys what the other manages.", sharing.Root, sharing.With),
			})
		}
	},
}

// keptApart reports whether two roots with one backend still seem to have a
// state each: by their workspaces, or since one finds none of the other's objects.
func keptApart(p *Pass, sharing fate.Sharing, planned map[string][]*State) bool {
	for _, pair := range [][2]string{{sharing.Root, sharing.With}, {sharing.With, sharing.Root}} {
		mine, other := planned[pair[0]], pair[1]
		if m := p.Head.Tree(pair[0], "").Root.Module; m != nil && fate.ReadsWorkspace(m) {
			return true
		}
		if len(mine) == 0 {
			continue
		}
		named := func(s *State) bool { return s.Workspace != "" && s.Workspace != "default" }
		together := func(s *State) bool {
			return slices.ContainsFunc(planned[other], func(o *State) bool { return o.Workspace == s.Workspace })
		}
		if !slices.ContainsFunc(mine, func(s *State) bool { return !named(s) || together(s) }) {
			return true
		}
		if mine[0].IsEmpty() && slices.ContainsFunc(planned[other], func(o *State) bool { return !o.IsEmpty() }) {
			return true
		}
	}
	return false
}

var objectShared = &Rule{
	ID:       "object-shared",
	Severity: report.High,
	Summary:  "An object is destroyed that another state still manages",
	Doc: Doc{
		Why: "Two states can hold one real object, such as a DNS record that both wrote. When one lets go of it, the " +
			"other loses it too, and its own plan shows nothing. Both plans must be in the review. An equal name is " +
			"not enough: the id must be one that a service assigned, or both providers must name one account.",
		Example: "# Deleted from us/, and still in eu/:\nresource \"aws_route53_record\" \"proof\" {\n  " +
			"allow_overwrite = true\n}",
		Remedy: "Forget the object with a `removed` block that says `destroy = false`.",
	},
	Run: func(p *Pass) {
		for c := range p.Causes(fate.ManagedElsewhere) {
			s, keeper := c.State, c.Other
			f := report.Finding{
				Cause: objectCause(s, c.Change),
				Message: report.Say("%s will be %s in %s, but %s still manages the same object as %s, "+
					"and loses it too.", c.Change.Addr, fateOf(c.Change), s.StateID, keeper.State.StateID, keeper.Addr),
				Advice: report.Say("Let only one state manage the object. Here, forget it instead of destroying it."),
			}
			if c.Change.Action == plan.Delete {
				f.Place = destroyFinding(p, s, c.Change).Place
			}
			if c.Change.Action == plan.Delete && s.Block(c.Change.Addr.Resource) == nil {
				code := moves.RemovedHCL(addr.Endpoint{Instance: c.Change.Addr}.Block())
				f.Snippets = []report.Snippet{{Title: report.Say("In %s", s.Root), Language: "hcl", Code: code}}
			}
			p.explainLoss(c, f)
		}
	},
}
