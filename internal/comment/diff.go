package comment

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/planward/planward/internal/report"
)

// A diffLine is one line under an edit's headline. Its sign is one that GitHub colours in a diff: + for what is
// added, - removed, ! changed, # a remark, @ a heading, and a space for what stays.
type diffLine struct {
	sign byte
	text string
}

// maxLine is the most bytes of one line that are printed.
const maxLine = 1000

// String prints the line so that nothing in its text can start another.
func (l diffLine) String() string {
	text := clip(printable(strings.ReplaceAll(l.text, "\t", "  ")), maxLine)
	if l.isHeading() {
		return "@@ " + text + " @@"
	}
	return string(l.sign) + " " + text
}

func (l diffLine) isHeading() bool { return l.sign == '@' }

// A difference is the lines for one attribute, and the changes that have it.
type difference struct {
	lines  []diffLine
	owners []int
}

// diffOf returns the lines for the instances of one block: first those that all have, then the others under headings
// that say whose they are.
func diffOf(changes []*report.Change) []diffLine {
	var differences []*difference
	byText := map[string]*difference{}
	for i, c := range changes {
		repeats := map[string]int{} // two hidden elements of a list print alike
		for _, lines := range describeAttributes(c) {
			var text strings.Builder
			for _, line := range lines {
				text.WriteString(string(line.sign) + line.text + "\n")
			}
			repeats[text.String()]++
			key := strconv.Itoa(repeats[text.String()]) + text.String()
			if byText[key] == nil {
				byText[key] = &difference{lines: lines}
				differences = append(differences, byText[key])
			}
			byText[key].owners = append(byText[key].owners, i)
		}
	}

	var common []diffLine
	var variants []*difference
	byOwners := map[string]*difference{}
	for _, d := range differences {
		if len(d.owners) == len(changes) {
			common = append(common, d.lines...)
			continue
		}
		var key []byte
		for _, i := range d.owners {
			key = append(strconv.AppendInt(key, int64(i), 10), ' ')
		}
		if v := byOwners[string(key)]; v != nil {
			v.lines = append(v.lines, d.lines...)
		} else {
			byOwners[string(key)], variants = d, append(variants, d)
		}
	}
	perState := map[report.StateID]int{}
	for _, c := range changes {
		perState[c.StateID]++
	}
	for _, v := range variants {
		common = append(append(common, diffLine{'@', ownersOf(changes, v.owners, perState)}), v.lines...)
	}
	return common
}

// maxOwners is the most states or instances that a heading within a diff names.
const maxOwners = 8

// ownersOf names some of a block's changes: by their state where they are all that it has, and else by their keys.
func ownersOf(changes []*report.Change, owners []int, perState map[report.StateID]int) string {
	owned := map[report.StateID]int{}
	for _, i := range owners {
		owned[changes[i].StateID]++
	}
	names := distinctOf(owners, func(i int) string {
		switch c := changes[i]; {
		case len(perState) == 1:
			return keysOf(c.Address)
		case owned[c.StateID] == perState[c.StateID]:
			return "in " + c.StateID.String()
		default:
			return keysOf(c.Address) + " in " + c.StateID.String()
		}
	})
	if more := len(names) - maxOwners; more > 0 {
		return strings.Join(names[:maxOwners], ", ") + " and " + strconv.Itoa(more) + " more"
	}
	return strings.Join(names, ", ")
}

// maxIncidental is the most attributes that the remark on incidental changes names.
const maxIncidental = 5

// describeAttributes returns the lines for each attribute of a change, the forcing ones first. Incidental ones share
// a remark, or get none where the whole object is new.
func describeAttributes(c *report.Change) [][]diffLine {
	var forcing, others [][]diffLine
	var incidental []string
	for _, a := range c.Attributes {
		switch {
		case a.Forces:
			forcing = append(forcing, describeAttribute(a))
		case !a.Incidental:
			others = append(others, describeAttribute(a))
		case c.Action == report.ActionUpdate:
			incidental = append(incidental, a.Path)
		}
	}
	all := append(forcing, others...)
	if incidental = slices.Compact(incidental); len(incidental) > 0 {
		text := strings.Join(incidental[:min(len(incidental), maxIncidental)], ", ")
		if more := len(incidental) - maxIncidental; more > 0 {
			text += " and " + strconv.Itoa(more) + " more"
		}
		all = append(all, []diffLine{{'#', "also changes: " + text}})
	}
	return all
}

// maxPair is the longest line that holds both an old and a new value. GitHub shows about this much without scrolling.
const maxPair = 100

func describeAttribute(a report.Attribute) []diffLine {
	var lines []diffLine
	switch {
	case len(a.Lines) > 0:
		lines = append(lines, diffLine{'!', a.Path + ":"})
		for _, line := range a.Lines {
			if line == "" || !strings.Contains("+- ", line[:1]) {
				line = " …"
			}
			lines = append(lines, diffLine{line[0], "    " + line[1:]})
		}
	case a.Before == "" && a.After == "":
		lines = []diffLine{{'!', a.Path}}
	case a.Before == "":
		lines = []diffLine{{'+', a.Path + ": " + a.After}}
	case a.After == "":
		lines = []diffLine{{'-', a.Path + ": " + a.Before}}
	case a.Before == a.After && a.Note == "":
		lines = []diffLine{{'!', a.Path + ": changed " + a.After}}
	case a.Before == a.After:
		lines = []diffLine{{'!', a.Path + ": " + a.After}}
	case len(a.Path)+len(a.Before)+len(a.After) <= maxPair:
		lines = []diffLine{{'!', a.Path + ": " + a.Before + " → " + a.After}}
	default:
		before, after := fromFirstDifference(a.Before, a.After)
		lines = []diffLine{{'-', a.Path + ": " + before}, {'+', a.Path + ": " + after}}
	}
	if remarks := remarksOn(a); remarks != "" {
		lines[0].text = clip(lines[0].text, maxLine-2*len(remarks)) + "  # " + remarks
	}
	return lines
}

func remarksOn(a report.Attribute) string {
	var remarks []string
	if a.Forces {
		remarks = append(remarks, "forces replacement")
	}
	if a.Drift {
		remarks = append(remarks, "undoes drift")
	}
	if a.Note != "" {
		remarks = append(remarks, a.Note)
	}
	return strings.Join(remarks, "; ")
}

// fromFirstDifference drops most of a long start that two values share, so that clipping cannot hide the difference.
func fromFirstDifference(before, after string) (string, string) {
	const kept = 40
	shared := 0
	for shared < min(len(before), len(after)) && before[shared] == after[shared] {
		shared++
	}
	if shared < maxLine/4 {
		return before, after
	}
	start := shared - kept
	for !utf8.RuneStart(before[start]) {
		start++
	}
	return "…" + before[start:], "…" + after[start:]
}
