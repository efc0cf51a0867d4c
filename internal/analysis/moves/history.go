package moves

import (
	"path"
	"slices"

	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/config"
)

// keepHistory writes again the block of the base that a faulty one was edited from,
// and returns it. That is for an author who renames b to c and turns the block from
// a to b into one from a to c. The correction starts at b, and would strand every
// state that is still at a. It returns nil if the correction drops nothing.
func (d *draft) keepHistory(ed *editor, faulty *config.Moved, heir *choice) *Block {
	if heir == nil || heir.block == nil || !d.Added(faulty) {
		return nil
	}
	base, head := d.Base.Module(heir.dir), d.Head.Module(path.Dir(faulty.File.Path))
	if base == nil || head == nil {
		return nil
	}
	i := slices.IndexFunc(base.Moved, func(b *config.Moved) bool {
		return b.From == faulty.From && b.To.Block() == heir.from.Block() && len(b.Faults) == 0
	})
	if i < 0 {
		return nil
	}
	earlier := route{base.Moved[i].From, base.Moved[i].To}
	clashes := func(r route) bool { return r.from == earlier.from || r.to == earlier.to }
	chosen := func(c *choice) bool { return c.dir == heir.dir && clashes(c.route) }
	written := func(b *config.Moved) bool { return b != faulty && clashes(route{b.From, b.To}) }
	if slices.ContainsFunc(d.chosen, chosen) || slices.ContainsFunc(head.Moved, written) {
		return nil
	}
	kept := &Block{Dir: heir.dir, From: earlier.from, To: earlier.to, Sourced: true}
	ed.restore(kept, heir.home, faulty.File.Path)
	return kept
}

// noteHistory adds to a job's want the blocks that keepHistory wrote for it.
func (j *job) noteHistory(kept map[*config.Moved]*Block) {
	for _, faulty := range j.want.Retract {
		if b := kept[faulty]; b != nil {
			j.want.Blocks = append(j.want.Blocks, b)
			j.want.Remark = report.Say("The earlier block from %s to %s comes back, as some state may still need it",
				b.From, b.To)
		}
	}
}
