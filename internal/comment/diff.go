package comment

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/planward/planward/internal/report"
)

// A diffLine is one line under a group's headline. Its sign is one that GitHub colours in a diff: + for what is
// added, - removed, ! changed, # a remark, @ a heading, and a space for what stays.
type diffLine struct {
	sign   byte
	path   string // of the attribute, if the line starts with one
	text   string
	remark string
}

// maxLine is the most bytes of one line that are printed.
const maxLine = 1000

// String prints the line so that nothing in its text can start another.
func (l diffLine) String() string {
	text := clip(printable(strings.ReplaceAll(l.path+l.text, "\t", "  ")), maxLine)
	switch {
	case l.isHeading():
		return "@@ " + text + " @@"
	case l.remark != "":
		text += "  # " + printable(l.remark)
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
				text.WriteString(string(line.sign) + line.path + line.text + line.remark + "\n")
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
	lines := nest(common)
	for _, v := range variants {
		lines = append(append(lines, diffLine{sign: '@', text: ownersOf(changes, v.owners, perState)}),
			nest(v.lines)...)
	}
	return lines
}

// minParent is the shortest start of a path that is worth a line of its own.
const minParent = 16

// nest prints once the long start that neighbouring paths share, and indents them under it.
func nest(lines []diffLine) []diffLine {
	var nested []diffLine
	for len(lines) > 0 {
		parent, n := lines[0].path, 1
		for ; n < len(lines) && len(sharedParent(parent, lines[n].path)) >= minParent; n++ {
			parent = sharedParent(parent, lines[n].path)
		}
		if n < 3 {
			nested, lines = append(nested, lines[0]), lines[1:]
			continue
		}
		heading := diffLine{sign: ' ', path: strings.TrimSuffix(parent, "."), text: ":"}
		if !slices.ContainsFunc(lines[:n], func(l diffLine) bool { return l.remark != lines[0].remark }) {
			heading.remark = lines[0].remark
		}
		nested = append(nested, heading)
		for _, line := range lines[:n] {
			line.path, line.remark = "  "+line.path[len(parent):], strings.TrimPrefix(line.remark, heading.remark)
			nested = append(nested, line)
		}
		lines = lines[n:]
	}
	return nested
}

// sharedParent returns the start of two paths up to and with the last dot that they share outside brackets.
func sharedParent(a, b string) string {
	end, depth := 0, 0
	for i := 0; i < min(len(a), len(b)) && a[i] == b[i]; i++ {
		switch {
		case a[i] == '[':
			depth++
		case a[i] == ']':
			depth--
		case a[i] == '.' && depth == 0:
			end = i + 1
		}
	}
	return a[:end]
}

// maxOwners is about how many bytes of states or instances a heading within a diff names.
const maxOwners = 72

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
			return c.String()
		default:
			return keysOf(c.Address) + " in " + c.String()
		}
	})
	text, named := names[0], 1
	for ; named < len(names) && len(text)+len(names[named]) < maxOwners; named++ {
		text += ", " + names[named]
	}
	if named < len(names) {
		text += " and " + strconv.Itoa(len(names)-named) + " more"
	}
	if first := changes[owners[0]].StateID; len(perState) > 1 && owned[first] == perState[first] {
		return "in " + text
	}
	return text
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
			incidental = append(incidental, a.Path[:strings.IndexAny(a.Path+".", ".[")])
		}
	}
	all := slices.Concat(forcing, others)
	if incidental = slices.Compact(incidental); len(incidental) > 0 {
		text := strings.Join(incidental[:min(len(incidental), maxIncidental)], ", ")
		if more := len(incidental) - maxIncidental; more > 0 {
			text += " and " + strconv.Itoa(more) + " more"
		}
		all = append(all, []diffLine{{sign: '#', text: "also changes: " + text}})
	}
	return all
}

// maxPair is the longest line that holds both an old and a new value. GitHub shows about this much without scrolling.
const maxPair = 100

func describeAttribute(a report.Attribute) []diffLine {
	var lines []diffLine
	switch {
	case len(a.Lines) > 0:
		lines = append(lines, diffLine{sign: '!', path: a.Path, text: ":"})
		for _, line := range a.Lines {
			if line == "" || !strings.ContainsAny(line[:1], "+- ") {
				line = " …"
			}
			lines = append(lines, diffLine{sign: line[0], text: "    " + line[1:]})
		}
	case a.Before == "" && a.After == "":
		lines = []diffLine{{sign: '!', path: a.Path}}
	case a.Before == "":
		lines = []diffLine{{sign: '+', path: a.Path, text: ": " + a.After}}
	case a.After == "":
		lines = []diffLine{{sign: '-', path: a.Path, text: ": " + a.Before}}
	case a.Before == a.After && a.Note == "":
		lines = []diffLine{{sign: '!', path: a.Path, text: ": changed " + a.After}}
	case a.Before == a.After:
		lines = []diffLine{{sign: '!', path: a.Path, text: ": " + a.After}}
	case len(a.Path)+len(a.Before)+len(a.After) <= maxPair:
		lines = []diffLine{{sign: '!', path: a.Path, text: ": " + a.Before + " → " + a.After}}
	default:
		before, after := fromFirstDifference(a.Before, a.After)
		lines = []diffLine{
			{sign: '-', path: a.Path, text: ": " + before}, {sign: '+', path: a.Path, text: ": " + after},
		}
	}
	lines[0].remark = remarksOn(a)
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
