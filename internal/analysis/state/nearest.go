package state

import (
	"slices"
	"strings"

	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/config"
)

// A blockIndex finds the top modules that declare a block. Each root has two: the head's, then the base's.
type blockIndex struct {
	declaring map[string][]int
	sizes     []int // the number of each one's blocks
}

// nearest returns the roots that share most of their blocks with a plan, now or before the change.
func (f *Finder) nearest(o *outline) []string {
	roots := f.all().roots
	if len(roots) == 1 {
		return roots
	}
	x := f.sharing.get(o.plan.Tool, func() *blockIndex {
		x := &blockIndex{declaring: map[string][]int{}}
		for _, root := range roots {
			for _, side := range []*config.Repo{f.Head, f.Base} {
				blocks := f.factsOf(side.Tree(root, o.plan.Tool).Module(addr.Module{})).blocks()
				for _, block := range blocks {
					x.declaring[block] = append(x.declaring[block], len(x.sizes))
				}
				x.sizes = append(x.sizes, len(blocks))
			}
		}
		return x
	})
	planned, shared := o.facts[addr.Module{}].blocks(), make([]int, len(x.sizes))
	for _, block := range planned {
		for _, module := range x.declaring[block] {
			shared[module]++
		}
	}
	var best []string
	most := 0.5
	for module, n := range shared {
		switch share := float64(n) / float64(max(x.sizes[module], len(planned), 1)); {
		case share > most:
			best, most = []string{roots[module/2]}, share
		case share == most && best != nil:
			best = append(best, roots[module/2])
		}
	}
	return slices.Compact(best)
}

// blocks returns a module's resources and calls.
func (all facts) blocks() (blocks []string) {
	for at := range all {
		if at.argument == "" && !strings.HasPrefix(at.block, "var.") && !strings.HasPrefix(at.block, "output.") {
			blocks = append(blocks, at.block)
		}
	}
	return blocks
}
