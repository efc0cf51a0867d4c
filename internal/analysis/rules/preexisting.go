package rules

import (
	"cmp"
	"path"

	"github.com/planward/planward/internal/analysis/fate"
	"github.com/planward/planward/internal/analysis/moves"
	"github.com/planward/planward/internal/analysis/state"
	"github.com/planward/planward/internal/analysis/versions"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/addr"
)

// unchanged returns a driver for the change that leaves the base commit as it
// is. What a rule finds there, the change under review did not bring.
//
// The plans stay, for what they tell of the states and of downloaded modules.
// They decide no fate, since they were not made from this source.
func (d *driver) unchanged() *driver {
	in := &Input{Head: d.Base, Base: d.Base, Settings: d.Settings}
	in.Versions = &versions.Change{Head: d.Versions.Base, Base: d.Versions.Base}
	in.Fates = fate.Decide(d.ctx, fate.Input{Head: d.Base, Base: d.Base, Versions: in.Versions})
	for _, s := range d.States {
		if s.Base != nil {
			in.States = append(in.States, state.New(s.StateID, s.Plan, s.Base, s.Base))
		}
	}
	return &driver{Input: in, ctx: d.ctx, indexes: indexes{}}
}

// markPreexisting matches a rule's findings one for one with the base's, so a
// second fault of a kind is new even where the first is not, and so is a fault
// that has become graver. A finding that is bound to what the change or a plan
// does is never preexisting.
//
// Each round is looser than the one before. The last two follow a fault whose
// block or folder was renamed.
func (d *driver) markPreexisting(head, base []*finding) {
	type key struct{ where, address, subject string }
	always := func(*finding) bool { return true }
	rounds := []struct {
		applies func(old *finding) bool
		locate  func(*finding) (where, address string)
	}{
		{always, func(f *finding) (string, string) {
			return f.Root + " " + f.File + " " + f.Message.String(), f.Address
		}},
		{always, func(f *finding) (string, string) { return folderOf(f), f.Address }},
		{d.blockIsGone, func(f *finding) (string, string) { return folderOf(f), "" }},
		{d.folderIsGone, func(f *finding) (string, string) { return "", f.Address }},
	}
	taken := make([]bool, len(base))
	for _, round := range rounds {
		keyOf := func(f *finding) key {
			where, address := round.locate(f)
			return key{where, address, f.Subject}
		}
		left := map[key][]int{}
		for i, f := range base {
			if !taken[i] && f.ofFiles() && round.applies(f) {
				left[keyOf(f)] = append(left[keyOf(f)], i)
			}
		}
		for _, f := range head {
			if f.Preexisting || !f.ofFiles() {
				continue
			}
			k := keyOf(f)
			if old := left[k]; len(old) > 0 && f.Severity <= base[old[0]].Severity {
				f.Preexisting, taken[old[0]], left[k] = true, true, old[1:]
			}
		}
	}
}

// ofThisChange marks a standing rule's finding as one about the change itself,
// which nothing in the base commit can have had.
func ofThisChange(f report.Finding) report.Finding {
	f.Binding = digest(f.Subject, f.Message.String())
	return f
}

func (f *finding) ofFiles() bool { return f.Binding == "" && f.explains == nil }

func folderOf(f *finding) string { return cmp.Or(f.Root, path.Dir(f.File)) }

func (d *driver) folderIsGone(f *finding) bool {
	dir := folderOf(f)
	return f.File != "" && !d.Head.Exists(f.File) && d.Head.Module(dir) == nil && d.Head.Unit(dir) == nil
}

// blockIsGone reports whether a finding is about a resource or a module call
// that the change takes out of its folder.
func (d *driver) blockIsGone(f *finding) bool {
	at, err := addr.ParseEndpoint(f.Address)
	return err == nil && moves.Declares(d.Base.Tree(f.Root, ""), at) && !moves.Declares(d.Head.Tree(f.Root, ""), at)
}
