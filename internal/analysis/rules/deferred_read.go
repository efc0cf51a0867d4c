package rules

import (
	"maps"
	"slices"
	"strings"

	tfjson "github.com/hashicorp/terraform-json"

	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/plan"
)

var deferredRead = &Rule{
	ID:       "deferred-read",
	Severity: report.Medium,
	Summary:  "depends_on keeps a data source from being read until apply",
	Doc: Doc{
		Why: "While anything that `depends_on` lists has a pending change, a data source behind it is not read during the plan. On a module call this holds for every data source inside. " +
			"Whatever uses the answer is unknown until apply, so the plan shows changes that may not be real. The finding is high if that forces a replacement, which the apply carries out even when the answer turns out the same.",
		Example: `module "web" {
  source     = "./modules/web" # looks up its image with a data source
  depends_on = [module.dns]
}`,
		Remedy: "Delete `depends_on` and pass the output that is really needed, such as `zone = module.dns.zone`. Or read the data source outside the module and pass its answer in.",
	},
	Run: func(p *Pass) {
		for _, s := range p.States {
			reportDeferredReads(p, s)
		}
	},
}

// A wait is one depends_on list that holds a data source back.
type wait struct {
	owner   addr.Endpoint // the data source or module call that has it, without keys
	in      *tfjson.ConfigModule
	entries []string
	uses    map[string]*tfjson.Expression // the owner's arguments
	entry   string                        // the one to blame
	pending *plan.Change                  // nil if it waits for a change further up
}

func reportDeferredReads(p *Pass, s *State) {
	waits := map[addr.Resource]*wait{}
	var reads []*plan.Change
	for _, c := range s.Plan.Changes {
		if c.Action != plan.ReadData || c.Reason != plan.ReadDependencyPending || p.tracerOf(s).Awaited(c) != nil {
			continue
		}
		if _, done := waits[c.Addr.Block()]; !done {
			waits[c.Addr.Block()] = waitOf(p, s, c.Addr.Block())
		}
		if waits[c.Addr.Block()] != nil {
			reads = append(reads, c)
		}
	}
	if len(reads) == 0 {
		return
	}
	forced := map[*plan.Change][]*plan.Change{}
	for _, c := range s.Plan.Changes {
		if c.Action.Replaces() {
			for _, read := range p.tracerOf(s).Why(c).Reads {
				forced[read] = append(forced[read], c)
			}
		}
	}
	for _, read := range reads {
		w := waits[read.Addr.Block()]
		f := p.Report(w.finding(p, s, read, forced[read]))
		for _, c := range forced[read] {
			if why := p.tracerOf(s).Why(c); why.OnlyReads && s.Owner(c) == nil {
				p.Claim(s, f, c)
				if f.Follows = append(f.Follows, c.Addr.String()); f.Chain == nil {
					f.Chain = append(w.steps(f.Place), why.Chain()...)
				}
			}
		}
		if f.HoldsData {
			f.Message = report.Say("%s Data is lost with it.", f.Message)
		}
	}
}

// waitOf returns the depends_on that defers a data source, or nil. It reads the
// plan's outline, which has the lists of downloaded modules too.
func waitOf(p *Pass, s *State, data addr.Resource) *wait {
	var all []*wait
	var path addr.Module
	module := s.Plan.Config().RootModule
	for _, step := range data.Module.Calls() {
		call := module.ModuleCalls[step.Name]
		if call == nil {
			return nil
		}
		path = path.Child(step.Name, addr.Key{})
		all = append(all, &wait{owner: addr.ModuleEndpoint(path), in: module, entries: call.DependsOn, uses: call.Expressions})
		module = call.Module
	}
	if r := p.outlineOf(s)[data]; r != nil {
		all = append(all, &wait{owner: addr.Endpoint{Instance: data.Instance(addr.Key{})}, in: module, entries: r.DependsOn, uses: r.Expressions})
	}
	all = slices.DeleteFunc(all, func(w *wait) bool { return len(w.entries) == 0 })
	for _, w := range all {
		holder := w.owner.Instance.Module
		if w.owner.IsModule() {
			holder, _ = holder.Parent()
		}
		for _, entry := range w.entries {
			if e, err := addr.ParseEndpoint(entry); err == nil {
				if w.entry, w.pending = entry, p.pendingIn(s)[e.In(holder).Block()]; w.pending != nil {
					return w
				}
			}
		}
	}
	if len(all) == 0 {
		return nil
	}
	all[0].entry = all[0].entries[0]
	return all[0]
}

// pendingChanges has one change of each resource block and module call that has any.
type pendingChanges map[addr.Endpoint]*plan.Change

func (p *Pass) pendingIn(s *State) pendingChanges {
	return perState(p, s, func() pendingChanges {
		pending := pendingChanges{}
		for _, c := range slices.Backward(s.Plan.Changes) {
			if c.Action == plan.NoOp || c.Addr.Mode != addr.Managed {
				continue
			}
			block := addr.Endpoint{Instance: c.Addr}.Block()
			pending[block] = c
			for m := block.Instance.Module; !m.IsRoot(); m, _ = m.Parent() {
				pending[addr.ModuleEndpoint(m)] = c
			}
		}
		return pending
	})
}

func (w *wait) finding(p *Pass, s *State, read *plan.Change, forced []*plan.Change) report.Finding {
	f := report.Finding{StateID: s.StateID, Address: read.Addr.String(), Place: s.PlaceOf(read.Addr), Cause: w.owner.String()}
	on := report.Say("its `depends_on`")
	var block *config.Block
	if r := s.Head.Resource(w.owner.Instance.Resource); !w.owner.IsModule() && r != nil {
		block = r.Block
	} else if w.owner.IsModule() {
		on = report.Say("`depends_on` of %s", w.owner)
		if node := s.Head.At(w.owner.Instance.Module); node != nil {
			block = node.Call.Block
		}
	}
	f.Message = report.Say("%s is not read until apply, because %s waits for a change in %s.", read.Addr, on, w.entry)
	if len(forced) == 0 {
		f.Message = report.Say("%s Whatever uses it is unknown in this plan.", f.Message)
	} else {
		victims := make([]addr.Instance, len(forced))
		for i, c := range forced {
			victims[i] = c.Addr
		}
		f.Severity = report.High
		f.Message = report.Say("%s That replaces %s, even if the answer is the same as before.", f.Message, report.List(victims, maxNamed))
	}
	f.Advice = w.advice()
	if a := block.Attr("depends_on"); a != nil {
		f.Place, f.Cause = config.Place(a.SrcRange), blockCause(block)
		if w.owner.IsModule() && !slices.ContainsFunc(w.entries, func(entry string) bool { return w.taken(entry) == "" }) {
			f.Fix = fixOf(report.Say("Rely on the references"), deleteText(p.Head, a.SrcRange))
		}
	}
	return f
}

// taken returns an attribute or output of entry that the owner already uses.
func (w *wait) taken(entry string) string {
	for _, name := range slices.Sorted(maps.Keys(w.uses)) {
		if e := w.uses[name]; e != nil && e.ExpressionData != nil {
			for _, reference := range e.References {
				if strings.HasPrefix(reference, entry+".") || strings.HasPrefix(reference, entry+"[") {
					return reference
				}
			}
		}
	}
	return ""
}

func (w *wait) advice() report.Text {
	if used := w.taken(w.entry); used != "" && w.owner.IsModule() {
		return report.Say("Take %s out of `depends_on`: the call already passes %s, which orders whatever needs it.", w.entry, used)
	}
	name, isModule := strings.CutPrefix(w.entry, "module.")
	if !isModule {
		return report.Say("Take %s out of `depends_on`, and use the attribute that is needed, such as %s, only where it is needed.", w.entry, w.entry+".id")
	}
	name, _, _ = strings.Cut(name, "[")
	var outputs []string
	if call := w.in.ModuleCalls[name]; call != nil {
		for _, output := range slices.Sorted(maps.Keys(call.Module.Outputs)) {
			outputs = append(outputs, w.entry+"."+output)
		}
	}
	if len(outputs) == 0 {
		return report.Say("Take %s out of `depends_on`, give it an output for what is needed, and pass that instead.", w.entry)
	}
	return report.Say("Take %s out of `depends_on`, and pass the output that is needed instead. It has %s.", w.entry, report.List(outputs, maxNamed))
}

// steps leads from the pending change to the read that waits for it.
func (w *wait) steps(at report.Place) []report.Step {
	steps := []report.Step{{Name: "depends_on of " + w.owner.String(), What: report.Say("waits for %s", w.entry), Place: at}}
	if w.pending != nil {
		steps = slices.Insert(steps, 0, report.Step{Name: w.pending.Addr.String(), What: report.Say("has a pending change")})
	}
	return steps
}
