package comment

import (
	"fmt"
	"strings"

	"github.com/planward/planward/internal/report"
)

// Up to separateBlocks blocks each stand with their evidence. More are printed
// file by file, ready to copy, and past openBlocks each file is folded.
const (
	separateBlocks = 4
	openBlocks     = 12
)

func (d *document) addBlocks(p *page) {
	blocks := d.Blocks
	if len(blocks) == 0 {
		return
	}
	section, e := new(frame), d.entryIn(inBlocks)
	if e == nil || e != d.leadEntry() {
		intro := "#### Suggested blocks\n\n"
		if e != nil {
			intro += d.labelled(e, e.summary()) + lineBreak + "**To do:** "
		}
		p.add(section, rankOpening, "", intro+markdown(d.applyAdvice())+"\n\n")
	}

	supports := make([]blockEvidence, len(blocks))
	for i, b := range blocks {
		supports[i] = d.evidenceFor(b)
	}
	if len(blocks) <= separateBlocks {
		d.addSeparateBlocks(p, section, supports)
	} else {
		d.addBlocksByFile(p, section, supports)
	}
	p.add(section, rankOpening, "", strings.Replace(verifyLine, verifyWords, "**"+verifyWords+"**", 1)+"\n\n")

	unknown := &frame{within: section, open: fold("Values that cannot be compared before apply"), close: "\n" + unfold}
	for _, s := range supports {
		if len(s.unknown) > 0 {
			p.add(unknown, rankRest, "", "- "+say("%s: %s", s.moves[0].To, report.List(s.unknown, 8))+"\n")
		}
	}
	if d.Fork && d.Patch != "" {
		p.add(section, rankFinding, "", fold("The same as a patch")+
			say("planward cannot commit to a fork. Save this as `planward.patch` and run `git apply "+
				"planward.patch`.")+"\n\n"+
			exactFence("diff", d.Patch)+unfold)
	}
	d.addUnpairCommands(p, section, e)
}

func (d *document) addSeparateBlocks(p *page, section *frame, supports []blockEvidence) {
	for i, b := range d.Blocks {
		heading := fmt.Sprintf(blockHeading(b), d.place(placeOf(b))) + "\n\n"
		if i > 0 && placeOf(b) == placeOf(d.Blocks[i-1]) {
			heading = ""
		}
		p.add(section, rankBlock, "block", heading+fence("hcl", b.HCL))
		p.add(section, rankEvidence, "", supports[i].markdown())
	}
}

func (s blockEvidence) markdown() string {
	if len(s.moves) == 0 {
		return ""
	}
	return "- **Evidence:** " + markdown(s.fullEvidence()) + "\n- **After the move:** " + s.effectMarkdown() + "\n\n"
}

func (s blockEvidence) effectMarkdown() string {
	if s.replaces {
		return "⚠️ " + markdown(s.effect)
	}
	return markdown(s.effect)
}

func (d *document) addBlocksByFile(p *page, section *frame, supports []blockEvidence) {
	// New blocks and corrected ones must not be pasted together.
	type batch struct {
		file     string
		corrects bool
	}
	batchOf := func(b report.Block) batch { return batch{b.File, b.Corrects} }
	batches := map[batch][]string{}
	for _, b := range d.Blocks {
		batches[batchOf(b)] = append(batches[batchOf(b)], Printable(strings.TrimSpace(b.HCL))+"\n")
	}
	for _, first := range distinct(d.Blocks, batchOf) {
		blocks, heading := batches[batchOf(first)], say("Add to %s:", first.File)
		if batchOf(first).corrects {
			heading = say("In place of the faulty blocks in %s:", first.File)
		}
		ticks := fenceFor(strings.Join(blocks, ""))
		in := &frame{within: section, open: heading + "\n\n", close: ticks + "\n\n"}
		if len(d.Blocks) > openBlocks {
			in.open, in.close = in.open+fold(report.Count(len(blocks), "block")), in.close+unfold
		}
		in.open += ticks + "hcl\n"
		for i, block := range blocks {
			if i > 0 {
				block = "\n" + block
			}
			p.add(in, rankBlock, "block", block)
		}
	}

	var replaced []string
	list := &frame{within: section, close: "\n"}
	if len(supports) > openBlocks {
		list.open, list.close = fold("Evidence for each block"), list.close+unfold
	}
	for _, s := range supports {
		for _, m := range s.moves {
			if len(m.Replaces) > 0 {
				replaced = append(replaced, m.To.String())
			}
		}
		if s.best == nil {
			continue
		}
		from := say("%s", s.best.From)
		if len(s.moves) > 1 {
			from += say(" and %d more", len(s.moves)-1)
		}
		p.add(list, rankEvidence, "", "- "+from+say(" to %s", s.best.To)+lineBreak+
			"  "+markdown(s.evidence)+" **After the move:** "+s.effectMarkdown()+"\n")
	}
	if len(replaced) > 0 {
		p.add(section, rankBlocker, "",
			"⚠️ "+say("Still replaced after the move: %s.", report.List(distinctOf(replaced, strings.Clone), 5))+"\n\n")
	}
}

// addUnpairCommands adds the commands for a reviewer who disagrees with the blocks.
func (d *document) addUnpairCommands(p *page, section *frame, e *entry) {
	unpair := distinctOf(d.Moves, func(m report.Move) string { return d.unpairCommand(m.From.String(), m.To.String()) })
	r := rankBlocker
	if len(unpair) > openBlocks {
		r = rankEvidence
	}
	intro := "To overrule a pair, run its line:"
	if d.PullRequest {
		intro = "To overrule a pair, comment its line:"
	}
	p.add(section, r, "", fold("If this is not a move")+commandList(intro, unpair)+
		commandList("To let an object be destroyed and created again, comment its line with a reason:",
			d.acceptLines(e))+unfold)
}

func (d *document) addQuestions(p *page) {
	section, e := &frame{open: "#### " + questionTitle + "\n\n"}, d.entryIn(inQuestions)
	if e != nil && e != d.leadEntry() {
		p.add(section, rankBlocker, "finding", d.labelled(e, e.summary())+"\n\n")
	}
	for i, q := range d.questions() {
		r := rankBlocker
		if i >= detailedBlockers {
			r = rankLateBlocker
		}
		text := markdown(q.text) + "\n\n"
		for _, a := range q.answers {
			text += commandList(markdown(a.intro), a.lines)
		}
		p.add(section, r, "question", text)
	}
}
