package rules

import (
	"path"
	"slices"
	"strings"

	"github.com/planward/planward/internal/analysis/moves"
	"github.com/planward/planward/internal/analysis/moves/replay"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/plan"
)

var moveSourceDeclared = &Rule{
	ID:       "move-source-declared",
	Severity: report.High,
	Summary:  "The source of a moved or removed block is still declared",
	Standing: true,
	Doc: Doc{
		Why: "Plan fails if `from` names something that the configuration still declares, whatever the state holds. " +
			"Without keys, a block names the whole resource, even one with `count = 0`; with a key, only that " +
			"instance. So two objects can never swap addresses, and an index cannot be moved down within its own list.",
		Example: "resource \"aws_sqs_queue\" \"old\" {}\nresource \"aws_sqs_queue\" \"new\" {}\n\nmoved {\n  from " +
			"= aws_sqs_queue.old\n  to   = aws_sqs_queue.new\n}",
		Remedy: "Delete or rename the old declaration. If the block is the wrong way round, exchange its " +
			"addresses. To swap or re-index, move to new names or to `for_each` keys.",
	},
	Run: func(p *Pass) {
		eachMoveFault(p, func(rs *moves.RootState, fault replay.Fault) *report.Finding {
			if fault.Kind != replay.StillDeclared {
				return nil
			}
			return sourceDeclaredFinding(p.Fates.Repository, rs, fault)
		})
		for m := range headModules(p) {
			tree := p.Head.Tree(m.Dir, "")
			for _, b := range m.Removed {
				if len(b.Faults) == 0 && moves.Declares(tree, b.From) {
					reportOnBlock(p, b.Block, b.From, "removed", report.Finding{
						Place: config.Place(b.RangeOf("from")),
						Message: report.Say("Plan will fail: a `removed` block names %s, which is still declared.",
							b.From),
						Advice: report.Say("Delete the declaration of %s, or the `removed` block.", b.From),
					})
				}
			}
		}
	},
}

func sourceDeclaredFinding(repo *moves.Repository, rs *moves.RootState, fault replay.Fault) *report.Finding {
	s := rs.Written[fault.Statement]
	from, to := s.From.In(fault.In), s.To.In(fault.In)
	f := &report.Finding{
		Place: config.Place(s.Block.RangeOf("from")),
		Message: report.Say("Plan will fail with \"%s\": the block moves %s, which is still declared.",
			report.Prose(fault.Kind.String()), s.From),
		Advice: report.Say("Delete or rename the declaration of %s, or correct the block.", s.From),
	}
	if declared := rs.Declaration(from); declared != nil {
		f.Advice = report.Say("Delete or rename the declaration at %s, or correct the block.",
			config.Place(declared.DefRange).Position())
	}
	switch {
	case repo.Inherited(s.Block):
		f.Advice = report.Say("The block is older than this declaration. Choose another name, or delete the block " +
			"once every state has applied it.")
	case !moves.MayDeclare(rs.Head, to) && s.Whole():
		f.Advice = report.Say("Nothing declares %s, so the block may be the wrong way round.", s.To)
		f.Fix = fixOf(report.Say("Exchange the addresses"),
			moves.SetAddresses(s.Block.Block, map[string]string{"from": s.To.String(), "to": s.From.String()}))
	case from.Block() == to.Block():
		f.Advice = report.Say("An instance cannot be moved while its key is still in use. Move to new `for_each` " +
			"keys, or to a block with a new name.")
	}
	return f
}

// eachMoveFault reports what describe makes of each fault of a written block,
// once however many states load the block.
func eachMoveFault(p *Pass, describe func(*moves.RootState, replay.Fault) *report.Finding) {
	type key struct {
		block *config.Moved
		kind  replay.FaultKind
	}
	seen := map[key]bool{}
	for _, rs := range p.Fates.Repository.States {
		for _, fault := range rs.Faults {
			s := rs.Written[fault.Statement]
			if s.Block == nil || seen[key{s.Block, fault.Kind}] || rs.Head == nil {
				continue
			}
			seen[key{s.Block, fault.Kind}] = true
			if f := describe(rs, fault); f != nil {
				reportOnBlock(p, s.Block.Block, s.From, fault.Kind.String(), *f)
			}
		}
	}
}

// reportOnBlock reports a finding that holds for a block in every state.
func reportOnBlock(p *Pass, b *config.Block, address addr.Endpoint, subject string, f report.Finding) {
	f.Address, f.Subject, f.Cause = address.String(), subject, blockCause(b)+subject
	dir := path.Dir(b.File.Path)
	for rs, at := range p.Fates.Repository.Uses(dir) {
		if at.IsRoot() && rs.IsRoot && rs.Root == dir {
			f.Root = dir
		}
	}
	p.Report(f)
}

// headModules yields the module of every folder.
func headModules(p *Pass) func(yield func(*config.Module) bool) {
	return func(yield func(*config.Module) bool) {
		for _, dir := range p.Head.Dirs() {
			if m := p.Head.Module(dir); m != nil && !yield(m) {
				return
			}
		}
	}
}

var moveInvalid = &Rule{
	ID:       "move-invalid",
	Severity: report.High,
	Summary:  "Init or plan will reject a moved or removed block",
	Standing: true,
	Doc: Doc{
		Why: "A `moved` block takes two bare, constant addresses and nothing else: no quotes, expressions, `count` " +
			"or `for_each`. Both must be resources or both modules. Blocks may not share a source or a target, nor " +
			"form a cycle. Changing an object's type takes Terraform 1.8 or OpenTofu 1.10, and a provider that can " +
			"convert it. A `removed` block takes no instance keys. No plan exists to show any of this, so it is " +
			"read from the source.",
		Example: "moved {\n  from = \"aws_sqs_queue.old\"\n  to   = \"aws_sqs_queue.new\"\n}",
		Remedy: "Follow the finding's advice. Two old names for one object are written as a chain: the first to " +
			"the second, the second to the new one.",
	},
	Run: func(p *Pass) {
		for m := range headModules(p) {
			for _, b := range m.Moved {
				reportMalformed(p, b.Block, b.From, b.Faults)
				reportResourcePrefix(p, m.Dir, b)
				if len(b.Faults) == 0 && b.From.IsModule() != b.To.IsModule() {
					reportOnBlock(p, b.Block, b.From, "kinds", report.Finding{
						Place: config.Place(b.DefRange),
						Message: report.Say("Init will fail: of %s and %s, one is a resource and the other a module.",
							b.From, b.To),
						Advice: report.Say("Name a resource at both ends, as in `module.NAME.TYPE.NAME`, with one " +
							"block for each resource."),
					})
				}
			}
			for _, b := range m.Removed {
				reportMalformed(p, b.Block, b.From, b.Faults)
			}
		}
		eachMoveFault(p, func(rs *moves.RootState, fault replay.Fault) *report.Finding {
			return conflictingMoveFinding(p.Fates.Repository, rs, fault)
		})
		reportTypeChanges(p)
	},
}

// reportResourcePrefix reports resource.TYPE.NAME where OpenTofu runs, since
// only Terraform reads that spelling.
func reportResourcePrefix(p *Pass, dir string, b *config.Moved) {
	if len(b.Faults) > 0 {
		return
	}
	for _, argument := range []string{"from", "to"} {
		if t, _, _ := config.Traversal(b.Expr(argument)); len(t) == 0 || t.RootName() != "resource" {
			continue
		}
		for rs := range p.Fates.Repository.Uses(dir) {
			if r := p.Versions.Head.Root(rs.Root); r != nil && r.Tool == plan.OpenTofu {
				reportOnBlock(p, b.Block, b.From, "prefix", report.Finding{
					Place:   config.Place(b.RangeOf(argument)),
					Message: report.Say("Init will fail: OpenTofu takes no `resource.` before an address."),
					Advice:  report.Say("Remove the prefix."),
					Fix: fixOf(report.Say("Remove the prefix"),
						moves.SetAddresses(b.Block, map[string]string{"from": b.From.String(), "to": b.To.String()})),
				})
				return
			}
		}
	}
}

// reportMalformed reports the first fault of a block, which is often the cause
// of the others: for_each brings each.key with it.
func reportMalformed(p *Pass, b *config.Block, from addr.Endpoint, faults []config.Fault) {
	if len(faults) == 0 || len(b.File.Problems) > 0 {
		return
	}
	fault := faults[0]
	f := report.Finding{Place: config.Place(fault.Range)}
	switch fault.Kind {
	case config.Missing:
		f.Message, f.Advice = report.Say("Init will fail: this %s block has no %s.", b.Kind, fault.Argument),
			report.Say("Add %s.", fault.Argument)
	case config.Quoted:
		f.Message, f.Advice = report.Say("Init will fail: the address in %s is in quotes.", fault.Argument),
			report.Say("Remove the quotes.")
		bare := map[string]string{}
		for _, other := range faults {
			t, _, _ := config.Traversal(b.Expr(other.Argument))
			if e, err := addr.FromTraversal(t); other.Kind == config.Quoted && err == nil {
				bare[other.Argument] = e.String()
			}
		}
		f.Fix = fixOf(report.Say("Remove the quotes"), moves.SetAddresses(b, bare))
	case config.NotAnAddress:
		f.Message = report.Say("Init will fail: %s is not the constant address of a resource or module.",
			fault.Argument)
		f.Advice = report.Say("Spell out the address, with a number or a quoted string for each key, and no " +
			"attribute after it.")
	case config.Unexpected:
		f.Message = report.Say("Init will fail: a %s block takes no %s.", b.Kind, fault.Argument)
		f.Advice = report.Say("Remove it. A block without keys covers every instance; where keys change, write one " +
			"block for each.")
	case config.Keyed:
		f.Message = report.Say("Init will fail: a `removed` block cannot name one instance, as %s does.", from)
		f.Advice = report.Say("Drop the key to remove every instance. For one alone, move it to a spare name with a " +
			"`moved` block and remove that name.")
	}
	reportOnBlock(p, b, from, "malformed "+fault.Argument, f)
}

func conflictingMoveFinding(repo *moves.Repository, rs *moves.RootState, fault replay.Fault) *report.Finding {
	s := rs.Written[fault.Statement]
	f := &report.Finding{Place: config.Place(s.Block.DefRange)}
	rival, other := report.Say("a move that the tool makes by itself"), s
	if len(fault.Others) > 0 {
		other, rival = rs.Written[fault.Others[0]], report.Say("a block of a downloaded module")
		if other.Block != nil {
			rival = report.Say("the block at %s", config.Place(other.Block.DefRange).Position())
		}
	}
	var why report.Text
	switch fault.Kind {
	case replay.StillDeclared:
		return nil
	case replay.Redundant:
		why, f.Advice = report.Say("the block moves %s to itself", s.From),
			report.Say("Correct one of the addresses, or delete the block.")
		f.Fix = fixOf(report.Say("Delete the block"), moves.Delete(s.Block))
	case replay.SharedSource:
		why = report.Say("%s sends %s elsewhere", rival, s.From)
		f.Advice = report.Say("An object can go to one place only. If it was renamed twice, start this block where " +
			"the other ends.")
		if older, newer, ok := renamedTwice(repo, rs, s, other); ok {
			f.Advice = report.Say("An object can go to one place only. Keep the older block, and start the one at %s "+
				"from %s.", config.Place(newer.Block.DefRange).Position(), older.To)
			f.Fix = fixOf(report.Say("Start the new block where the older one ends"),
				moves.SetAddresses(newer.Block.Block, map[string]string{"from": older.To.String()}))
		}
	case replay.SharedTarget:
		why = report.Say("%s also ends at %s", rival, s.To)
		f.Advice = report.Say("One address takes one object. If both are old names of it, make a chain: end one " +
			"block where the other starts.")
	case replay.Cycle:
		var routes []string
		for _, i := range append(fault.Others, fault.Statement) {
			routes = append(routes, strings.Join([]string{rs.Written[i].From.String(), rs.Written[i].To.String()},
				" -> "))
		}
		why = report.Say("each of %s waits for another", report.List(routes, 4))
		f.Advice = report.Say("Delete the block that undoes an earlier one, so that every chain ends at a declared " +
			"address.")
	}
	f.Message = report.Say("Plan will fail with \"%s\": %s.", report.Prose(fault.Kind.String()), why)
	return f
}

// renamedTwice orders two blocks with one source, if the change adds one of them
// and takes away the target of the other.
func renamedTwice(
	repo *moves.Repository, rs *moves.RootState, a, b moves.Statement,
) (older, newer moves.Statement, ok bool) {
	if a.Block == nil || b.Block == nil || a.In != b.In || a.From != b.From {
		return a, b, false
	}
	if older, newer = a, b; repo.Added(a.Block) {
		older, newer = b, a
	}
	onward := func(s moves.Statement) bool { return s.In == older.In && s.From.Block() == older.To.Block() }
	return older, newer, repo.Inherited(older.Block) && repo.Added(newer.Block) &&
		!moves.MayDeclare(rs.Head, older.To.In(older.In)) && !slices.ContainsFunc(rs.Written, onward)
}
