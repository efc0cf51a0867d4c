package state

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/zclconf/go-cty/cty"

	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/plan"
)

// A rootIndex finds the folders that a plan fits without comparing it with them all.
type rootIndex struct {
	byShape map[string]*family
	// loose are folders that declare more than is seen: broken, downloaded or generated in part.
	loose *family
}

// A family is folders whose top modules declare the same blocks.
type family struct {
	dirs  []string
	once  sync.Once
	twins []*twins
	// byConstant lists, for each constant that every member writes, the members by its value.
	byConstant map[place]map[fact][]*twins
}

// Twins are folders that no plan can tell apart.
type twins struct {
	dirs []string // sorted
	tree *config.Tree
	// These are digests. Twins of one source differ only in their values, and those with the same blocks also in their
	// arguments.
	source, blocks digest
	values         map[place]fact
}

type digest [sha256.Size]byte

// digests returns those of a module's source and of its blocks: see [twins].
func (f *Finder) digests(m *config.Module) (source, blocks digest) {
	var all, declarations []string
	for at, value := range f.factsOf(m) {
		if all = append(all, at.block+" "+at.argument+" "+string(value)); at.argument == "" {
			declarations = append(declarations, at.block)
		}
	}
	for i := 0; m != nil && i < len(m.Resources); i++ {
		if r := m.Resources[i]; r.InCheck { // a plan may lack it
			declarations = append(declarations, "check "+r.Addr.String())
		}
	}
	slices.Sort(all)
	slices.Sort(declarations)
	blocks = sha256.Sum256(fmt.Appendf(nil, "%t %t %q", m == nil, m != nil && m.Partial, declarations))
	return sha256.Sum256(append(blocks[:], strings.Join(all, "\n")...)), blocks
}

// A place is a subject within a tree. The value that a root's files give a variable has the argument "value".
type place struct {
	module addr.Module
	subject
}

func (f *Finder) index(dirs []string, tool plan.Tool) *rootIndex {
	x := &rootIndex{byShape: map[string]*family{}, loose: &family{}}
	shapes := map[*config.Module]string{}
	for _, dir := range dirs {
		t := f.Head.Tree(dir, tool)
		switch {
		case t == nil:
			continue
		case t.Root.Module == nil || t.Root.Module.Partial || t.Unit != nil && t.Unit.Generates:
			if x.loose.dirs = append(x.loose.dirs, dir); t.Root.Module == nil || t.Root.Module.Partial {
				continue
			}
		}
		m := t.Root.Module
		if _, done := shapes[m]; !done {
			shapes[m] = f.factsOf(m).shape()
		}
		if x.byShape[shapes[m]] == nil {
			x.byShape[shapes[m]] = &family{}
		}
		x.byShape[shapes[m]].dirs = append(x.byShape[shapes[m]].dirs, dir)
	}
	return x
}

// sortOut groups a family's folders into twins, and indexes their constants.
func (f *Finder) sortOut(fam *family, tool plan.Tool) {
	byDigest, ofModule := map[digest]*twins{}, map[*config.Module][2]digest{}
	fam.byConstant = map[place]map[fact][]*twins{}
	count := map[place]int{}
	for _, dir := range fam.dirs {
		t := f.Head.Tree(dir, tool)
		source := fmt.Append(nil, t.Partial, t.Unit != nil && t.Unit.Generates)
		blocks := slices.Clone(source)
		for _, n := range t.Nodes() {
			own, done := ofModule[n.Module]
			if !done {
				own[0], own[1] = f.digests(n.Module)
				ofModule[n.Module] = own
			}
			source = append(append(source, n.Path.String()...), own[0][:]...)
			blocks = append(append(blocks, n.Path.String()...), own[1][:]...)
		}
		tw := &twins{[]string{dir}, t, sha256.Sum256(source), sha256.Sum256(blocks), valueFacts(t.Values())}
		var values []string
		for at, value := range tw.values {
			values = append(values, at.block+" "+string(value))
		}
		slices.Sort(values)
		whole := sha256.Sum256(append(tw.source[:], strings.Join(values, "\n")...))
		if known := byDigest[whole]; known != nil {
			known.dirs = append(known.dirs, dir)
			continue
		}
		byDigest[whole], fam.twins = tw, append(fam.twins, tw)
		all := maps.Clone(tw.values)
		for _, n := range t.Nodes() {
			for at, value := range f.factsOf(n.Module) {
				if value.isConstant() {
					all[place{n.Path, at}] = value
				}
			}
		}
		for at, value := range all {
			if value.isConstant() {
				if count[at]++; fam.byConstant[at] == nil {
					fam.byConstant[at] = map[fact][]*twins{}
				}
				fam.byConstant[at][value] = append(fam.byConstant[at][value], tw)
			}
		}
	}
	maps.DeleteFunc(fam.byConstant, func(at place, values map[fact][]*twins) bool {
		return count[at] < len(fam.twins) || len(values) < 2
	})
}

const valueArgument = "value"

func (p place) isValue() bool {
	return p.argument == valueArgument && strings.HasPrefix(p.block, "var.")
}

func valueFacts(values map[string]cty.Value) map[place]fact {
	all := map[place]fact{}
	for name, v := range values {
		if value := valueFact(v); value != incomparable {
			all[place{subject: subject{"var." + name, valueArgument}}] = value
		}
	}
	return all
}

// at returns the plan's fact at a place.
func (o *outline) at(p place) fact {
	if !p.isValue() {
		return o.facts[p.module][p.subject]
	}
	return plannedFact(o.plan.Variables().Attr(strings.TrimPrefix(p.block, "var.")))
}

// fits returns, sorted, the folders of an index that a plan may have been made in.
//
// A folder fits if it declares exactly the plan's resources, calls, variables
// and outputs. Among those, constants decide, and then the values that each
// gives its variables. Source that is broken or downloaded is the last resort.
func (f *Finder) fits(x *rootIndex, o *outline) []string {
	families := []*family{x.byShape[o.shape()], x.loose}
	if !o.whole {
		families = append(slices.Collect(maps.Values(x.byShape)), x.loose)
	}
	var best []*twins
	for i, fam := range families {
		if fam == nil || len(best) > 0 && i == len(families)-1 {
			continue
		}
		best = append(best, f.bestOf(fam, o)...)
	}
	if len(best) == 1 {
		return best[0].dirs
	}
	var dirs []string
	for _, tw := range best {
		dirs = append(dirs, tw.dirs...)
	}
	return slices.Compact(slices.Sorted(slices.Values(dirs)))
}

// bestOf returns the members of a family that a plan fits best.
func (f *Finder) bestOf(fam *family, o *outline) []*twins {
	// Those that are left out have at least the doubt that left them out.
	var likely []*twins
	for _, bound := range []int{valuesDiffer, constantsDiffer} {
		likely = f.likely(fam, o, bound == valuesDiffer)
		if best, doubt := f.leastDoubtful(likely, o, nil); doubt < bound || len(likely) == len(fam.twins) {
			return best
		}
	}
	best, _ := f.leastDoubtful(fam.twins, o, func(tw *twins) bool {
		_, found := slices.BinarySearchFunc(likely, tw, func(a, b *twins) int {
			return strings.Compare(a.dirs[0], b.dirs[0])
		})
		return !found
	})
	return best
}

// likely returns the members of a family that share the rarest of a plan's constants or, if asked, of its values.
func (f *Finder) likely(fam *family, o *outline, byValues bool) []*twins {
	fam.once.Do(func() {
		if len(fam.dirs) == 1 {
			t := f.Head.Tree(fam.dirs[0], o.plan.Tool)
			fam.twins = []*twins{{dirs: fam.dirs, tree: t, values: valueFacts(t.Values())}}
			return
		}
		f.sortOut(fam, o.plan.Tool)
	})
	likely := fam.twins
	for at, byValue := range fam.byConstant {
		if planned := o.at(at); planned.isConstant() && (byValues || !at.isValue()) &&
			len(byValue[planned]) < len(likely) {
			likely = byValue[planned]
		}
	}
	return likely
}

// The doubts about a folder that fits, as the bits of a number that is least for the best.
const (
	valuesDiffer = 1 << iota
	constantsDiffer
	sourceMissing
	misfit
)

// leastDoubtful compares a plan with each source once. For the candidates that are known to differ from it in a
// constant, as otherConstant may say, only their blocks are left to compare.
func (f *Finder) leastDoubtful(
	candidates []*twins, o *outline, otherConstant func(*twins) bool,
) (best []*twins, least int) {
	least = misfit
	doubts, planned := map[digest]int{}, map[place]fact{}
	for _, tw := range candidates {
		alike := tw.source
		if otherConstant != nil && otherConstant(tw) {
			alike = tw.blocks
		}
		doubt, done := doubts[alike]
		if !done {
			doubt = f.sourceDoubt(tw.tree, o)
			doubts[alike] = doubt
		}
		if doubt < misfit && o.contradicts(tw.values, planned) {
			doubt |= valuesDiffer
		}
		switch {
		case doubt < least:
			best, least = []*twins{tw}, doubt
		case doubt == least && doubt < misfit:
			best = append(best, tw)
		}
	}
	return best, least
}

func (f *Finder) doubt(t *config.Tree, o *outline) int {
	doubt := f.sourceDoubt(t, o)
	if doubt < misfit && o.valuesDiffer(t) {
		doubt |= valuesDiffer
	}
	return doubt
}

func (f *Finder) sourceDoubt(t *config.Tree, o *outline) (doubt int) {
	if t.Root.Module == nil || t.Root.Module.Partial {
		doubt |= sourceMissing
	}
	for _, d := range f.differences(t, o) {
		switch {
		case d.generated(t):
		case d.ofDeclaration():
			return misfit
		case d.sure() || d.source == "":
			doubt |= constantsDiffer
		}
	}
	return doubt
}

// valuesDiffer reports whether the plan gives a variable another value than the root's own files do.
func (o *outline) valuesDiffer(t *config.Tree) bool {
	return o.contradicts(valueFacts(t.Values()), map[place]fact{})
}

// contradicts reports whether the plan has another of the values. It keeps the plan's own in planned.
func (o *outline) contradicts(values, planned map[place]fact) bool {
	for at, value := range values {
		if _, spelled := planned[at]; !spelled {
			planned[at] = o.at(at)
		}
		if planned[at] != incomparable && planned[at] != value {
			return true
		}
	}
	return false
}

// generated reports whether one of Terragrunt's generate blocks may have added what the source lacks.
func (d difference) generated(t *config.Tree) bool {
	return d.source == "" && d.module.IsRoot() && t.Unit != nil && t.Unit.Generates
}

// shape is that of the plan's top module, less the blocks that -generate-config-out added.
func (o *outline) shape() string {
	top := maps.Clone(o.facts[addr.Module{}])
	for _, c := range o.plan.Changes {
		if c.GeneratedConfig {
			delete(top, subject{block: c.Addr.Resource.String()})
		}
	}
	return top.shape()
}
