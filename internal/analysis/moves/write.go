package moves

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/config"
)

// write turns a draft that has passed into blocks and edits.
func (d *draft) write() Solution {
	crowd := map[*config.Block]int{}
	for _, c := range d.chosen {
		c.block = &Block{Dir: c.dir, From: c.from, To: c.to, Sourced: c.home.node != nil || d.Head.Unit(c.dir) != nil}
		crowd[firstStep(c.home.node, c.to)]++
	}
	solution := Solution{Retracted: map[*config.Moved][]report.Edit{}}
	ed := newEditor(d.Head)
	faulty, heirs := d.succession()
	var dropped []*config.Moved
	for _, old := range faulty {
		if heirs[old] == nil {
			dropped = append(dropped, old)
		}
	}
	ed.delete(dropped, func(old *config.Moved, edit report.Edit) {
		solution.Retracted[old] = append(solution.Retracted[old], edit)
	})

	for _, c := range d.chosen {
		switch old, near := c.block.Corrects, firstStep(c.home.node, c.to); {
		case old != nil && c.route == route{old.From, old.To}:
			c.block = nil // it was right after all
			continue
		case old != nil:
			ed.correct(c.block)
		case heirs[c.mends] != nil && heirs[c.mends].dir == c.dir && !c.mends.File.JSON:
			ed.insertAfter(c.block, c.mends.Block)
		case c.restores() != nil:
			ed.restore(c.block, c.home, c.restores().File.Path)
		default:
			ed.insert(c.block, c.home, near, crowd[near])
		}
		solution.Blocks = append(solution.Blocks, c.block)
	}
	solution.Edits = ed.finish()
	slices.SortStableFunc(solution.Blocks, func(a, b *Block) int {
		return cmp.Or(strings.Compare(a.Place.File, b.Place.File), cmp.Compare(a.Place.Line, b.Place.Line))
	})

	for _, c := range d.chosen {
		if c.mends != nil && c.block != nil {
			solution.Retracted[c.mends] = append(solution.Retracted[c.mends], c.block.Edits...)
		}
	}
	for _, sd := range d.active {
		for _, j := range sd.jobs {
			if j.want != nil {
				j.answer()
			}
		}
	}
	return solution
}

// answer tells a job's want how it is met.
func (j *job) answer() {
	for _, c := range j.by {
		if c.block != nil {
			j.want.Blocks = append(j.want.Blocks, c.block)
		}
		if c.to.Key() == detourKey && j.target.Key != detourKey {
			j.want.Remark = report.Say("It takes two blocks, as one without keys would name a whole resource that is " +
				"still in use")
		}
	}
	if j.target != j.goal {
		j.want.Remark = report.Say("Another block takes it on from %s to %s, and no two blocks may share a target",
			j.target, j.goal)
	}
}

// restores returns the deleted block that c stands in for, or nil.
func (c *choice) restores() *config.Moved {
	if want := c.jobs[0].want; want != nil && want.Deleted != nil && path.Dir(want.Deleted.File.Path) == c.dir {
		return want.Deleted
	}
	return nil
}

// succession lists the faulty blocks, and finds for each the new block that
// takes its place in the file: the one that it most resembles.
func (d *draft) succession() (faulty []*config.Moved, heirs map[*config.Moved]*choice) {
	heirs = map[*config.Moved]*choice{}
	kin := map[*config.Moved][]*choice{}
	for _, sd := range d.active {
		for _, j := range sd.jobs {
			for _, old := range d.faultyFor(j) {
				if _, seen := kin[old]; !seen {
					faulty = append(faulty, old)
				}
				kin[old] = append(kin[old], j.served...)
				for _, c := range j.served {
					c.mends = cmp.Or(c.mends, old)
				}
			}
		}
	}
	sameFrom := func(old *config.Moved, c *choice) bool { return c.from == old.From }
	sameTo := func(old *config.Moved, c *choice) bool { return c.to == old.To }
	sameKind := func(old *config.Moved, c *choice) bool { return c.to.IsModule() == old.To.IsModule() }
	for _, resembles := range []func(*config.Moved, *choice) bool{sameFrom, sameTo, sameKind} {
		for _, old := range faulty {
			i := slices.IndexFunc(kin[old], func(c *choice) bool {
				return c.block.Corrects == nil && c.dir == path.Dir(old.File.Path) && resembles(old, c)
			})
			if i >= 0 && heirs[old] == nil {
				c := kin[old][i]
				heirs[old], c.block.Corrects, c.mends = c, old, old
			}
		}
	}
	return faulty, heirs
}

// faultyFor returns the retracted blocks that acted, or should have acted, on
// a job's object.
func (d *draft) faultyFor(j *job) []*config.Moved {
	var blocks []*config.Moved
	for _, i := range j.baseline.By {
		if b := j.state.Written[i].Block; d.retracted[b] != nil {
			blocks = append(blocks, b)
		}
	}
	if j.want != nil {
		blocks = append(blocks, j.want.Retract...)
	}
	return blocks
}

// HCL returns b in native syntax, without a final newline.
func (b *Block) HCL() string { return MovedHCL(b.From, b.To) }

// Cause names b apart from every other block, whichever line it lands on.
func (b *Block) Cause() string { return b.Dir + " " + b.From.String() }

// RemovedHCL returns the block that takes something out of the state and
// leaves the real objects alone.
func RemovedHCL(from addr.Endpoint) string {
	return "removed {\n  from = " + from.String() + "\n\n  lifecycle {\n    destroy = false\n  }\n}"
}

// MovedHCL returns a moved block as "terraform fmt" lays it out.
func MovedHCL(from, to addr.Endpoint) string {
	return "moved {\n  from = " + from.String() + "\n  to   = " + to.String() + "\n}"
}
