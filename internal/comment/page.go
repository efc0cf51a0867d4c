package comment

import (
	"slices"
	"strings"

	"github.com/planward/planward/internal/report"
)

// A rank says which parts of a page stay when not all fit. Lower ones stay.
type rank int

const (
	rankOpening rank = iota
	rankBlocker
	rankBlock
	rankLateBlocker // blockers past the first few, and their details
	rankFinding
	rankLoss
	rankUpdate
	rankAddition // a create, an import or a move
	rankEvidence
	rankRest
	rankLongDiff
)

// A page is Markdown in parts that can each be left out whole, so that no
// fence, table or fold is ever cut.
type page struct{ parts []part }

// A frame is markup around parts. It is printed only if one of them is.
type frame struct {
	within      *frame
	open, close string
}

type part struct {
	frame *frame
	rank  rank
	noun  string // what to count it as if it is left out
	count int
	text  string
}

func (p *page) add(in *frame, r rank, noun, text string) { p.addSeveral(in, r, noun, 1, text) }

func (p *page) addSeveral(in *frame, r rank, noun string, count int, text string) {
	if text != "" {
		p.parts = append(p.parts, part{in, r, noun, count, text})
	}
}

// omissionSpace is kept free for the line that says what was left out.
const omissionSpace = 600

// render prints the page in at most limit bytes, and says what it leaves out.
func (p *page) render(limit int, howToGetAll string) string {
	kept := p.fit(limit - omissionSpace)
	text := p.print(kept)
	if left := p.leftOut(kept); len(left) > 0 {
		text += "**" + say("Left out to fit GitHub's size limit: %s.", report.List(left, len(left))) + "** " +
			howToGetAll + "\n\n"
	}
	return text
}

// split prints what fits in limit bytes, and returns the rest as a page of its own.
func (p *page) split(limit int) (string, *page) {
	kept, rest := p.fit(limit), new(page)
	for i, part := range p.parts {
		if !kept[i] {
			rest.parts = append(rest.parts, part)
		}
	}
	return p.print(kept), rest
}

// fit takes parts by rank until one does not fit. Only one too large to be worth its room is stepped over.
func (p *page) fit(limit int) []bool {
	order := make([]int, len(p.parts))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return int(p.parts[a].rank - p.parts[b].rank) })

	room, full := limit, false
	kept, paid := make([]bool, len(p.parts)), map[*frame]bool{}
	for _, i := range order {
		cost := len(p.parts[i].text)
		for f := p.parts[i].frame; f != nil && !paid[f]; f = f.within {
			cost += len(f.open) + len(f.close)
		}
		if full || cost > room {
			full = full || cost < limit/4
			continue
		}
		kept[i], room = true, room-cost
		for f := p.parts[i].frame; f != nil; f = f.within {
			paid[f] = true
		}
	}
	return kept
}

func (p *page) print(kept []bool) string {
	var (
		b       strings.Builder
		current *frame
	)
	for i, part := range p.parts {
		if kept[i] {
			cross(&b, current, part.frame)
			b.WriteString(part.text)
			current = part.frame
		}
	}
	cross(&b, current, nil)
	return b.String()
}

// cross closes and opens the frames between one part and the next.
func cross(b *strings.Builder, from, to *frame) {
	var path []*frame
	for f := to; f != nil; f = f.within {
		path = append(path, f)
	}
	for ; from != nil && !slices.Contains(path, from); from = from.within {
		b.WriteString(from.close)
	}
	if i := slices.Index(path, from); i >= 0 {
		path = path[:i]
	}
	for _, f := range slices.Backward(path) {
		b.WriteString(f.open)
	}
}

func (p *page) leftOut(kept []bool) []report.Prose {
	var nouns []string
	counts := map[string]int{}
	for i, part := range p.parts {
		if kept[i] {
			continue
		}
		if counts[part.noun] == 0 && part.noun != "" {
			nouns = append(nouns, part.noun)
		}
		counts[part.noun] += part.count
	}
	var left []report.Prose
	for _, noun := range nouns {
		left = append(left, report.Count(counts[noun], noun))
	}
	if counts[""] > 0 {
		left = append(left, "some details")
	}
	return left
}
