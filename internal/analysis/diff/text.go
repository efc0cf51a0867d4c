package diff

import (
	"encoding/base64"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/aymanbagabas/go-udiff/lcs"

	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/plan"
)

// text compares two strings, one of which may be null: by member if they hold documents, by line if they have several,
// and otherwise whole.
func (w *walker) text(at place, before, after plan.Value) {
	if !hasParts(before.Text()) && !hasParts(after.Text()) {
		if !w.encoded(at, before, after) {
			w.edit(at, before, after)
		}
		return
	}
	if !w.judge.MaySplit(at.spot, before) || !w.judge.MaySplit(at.spot, after) {
		w.add(at, report.Attribute{Before: literal(before, blank(before)), After: literal(after, blank(after))})
		return
	}
	old, oldParses := parseDocument(before.Text())
	now, nowParses := parseDocument(after.Text())
	if oldParses && nowParses {
		first, inner := len(w.found), at
		inner.spot, inner.written = at.spot.Document(), true
		if w.compare(inner, old, now); len(w.found) > first {
			return
		}
		if isDocument(before.Text()) && isDocument(after.Text()) { // YAML may still differ in its comments
			w.add(at, report.Attribute{Note: "the same JSON, laid out otherwise"})
			return
		}
	}
	w.lines(at, before, after)
}

func hasParts(s string) bool {
	return strings.Contains(strings.TrimSuffix(s, "\n"), "\n") || isDocument(s) || isMapping(s)
}

// minEncoded is the shortest text that is taken for base64. Many a word is valid base64.
const minEncoded = 16

// encoded compares what two strings hold in base64, as user data does, where they could not be shown as they are.
func (w *walker) encoded(at place, before, after plan.Value) bool {
	old, oldDecodes := fromBase64(before)
	now, nowDecodes := fromBase64(after)
	if !oldDecodes || !nowDecodes || !w.judge.MaySplit(at.spot, before) || !w.judge.MaySplit(at.spot, after) {
		return false
	}
	if showBefore, showAfter := w.judge.Edit(at.spot, before, after); showBefore && showAfter {
		return false
	}
	first := len(w.found)
	at.spot = at.spot.Document()
	w.text(at, old, now)
	if a := &w.found[first]; len(a.Lines) > 0 || strings.HasPrefix(a.Before, `"`) || strings.HasPrefix(a.After, `"`) {
		a.Note = "decoded from base64"
	}
	return true
}

// fromBase64 returns the text that a string encodes. A blank value stays as it is.
func fromBase64(v plan.Value) (plan.Value, bool) {
	if len(v.Text()) < minEncoded {
		return v, blank(v)
	}
	data, err := base64.StdEncoding.DecodeString(v.Text())
	binary := func(r rune) bool { return r == utf8.RuneError || unicode.IsControl(r) && !unicode.IsSpace(r) }
	return plan.StringValue(string(data)), err == nil && !strings.ContainsFunc(string(data), binary)
}

// gap stands in a list of lines for those that are left out.
const gap = "@"

// lines lists the lines that differ, with one that does not on either side.
func (w *walker) lines(at place, before, after plan.Value) {
	old, now := splitLines(before.Text()), splitLines(after.Text())
	l := lineList{walker: w, at: at}
	next := 0 // the first old line that is not yet listed or passed over
	for _, edit := range lcs.DiffLines(old, now) {
		if next > 0 && next < edit.Start {
			l.context(old[next])
			next++
		}
		if next < edit.Start-1 && len(l.lines) > 0 {
			l.lines = append(l.lines, gap)
		}
		if next < edit.Start {
			l.context(old[edit.Start-1])
		}
		l.hunk(old[edit.Start:edit.End], now[edit.ReplStart:edit.ReplEnd])
		next = edit.End
	}
	switch {
	case len(l.lines) == 0:
		w.add(at, report.Attribute{Note: "only the line endings change"})
	case !l.showsEdit:
		w.add(at, report.Attribute{Before: literal(before, blank(before)), After: literal(after, blank(after))})
	default:
		if next < len(old) {
			l.context(old[next])
		}
		w.add(at, report.Attribute{Lines: l.lines})
	}
}

func splitLines(s string) []string {
	var lines []string
	for line := range strings.Lines(s) {
		lines = append(lines, strings.TrimRight(line, "\r\n"))
	}
	return lines
}

type lineList struct {
	*walker
	at        place
	lines     []string
	showsEdit bool // some line that is removed or added is not wholly hidden
}

// lineValue leaves out the indentation, which is no part of what a line says.
func lineValue(line string) plan.Value { return plan.StringValue(strings.TrimSpace(line)) }

// subjectOf returns what a line sets or runs: the text before its first = or :, or else its first word.
func subjectOf(line string) string {
	line = strings.TrimSpace(line)
	if i := strings.IndexAny(line, "=:"); i >= 0 {
		return line[:i]
	}
	word, _, _ := strings.Cut(line, " ")
	return word
}

func (l *lineList) context(line string) {
	if l.judge.Value(l.at.spot, lineValue(line)) {
		l.lines = append(l.lines, " "+line)
	}
}

func (l *lineList) hunk(removed, added []string) {
	values := make([]plan.Value, len(added))
	bySubject := map[string][]plan.Value{}
	for i, line := range added {
		values[i] = lineValue(line)
		bySubject[subjectOf(line)] = append(bySubject[subjectOf(line)], values[i])
	}
	// An old line is judged beside the new ones that set the same thing, or else beside all.
	successors := map[string]plan.Value{}
	for subject, alike := range bySubject {
		successors[subject] = l.firstHidden(l.at, alike)
	}
	anySuccessor := l.firstHidden(l.at, values)
	for _, line := range removed {
		successor, found := successors[subjectOf(line)]
		if !found {
			successor = anySuccessor
		}
		shown, _ := l.judge.Edit(l.at.spot, lineValue(line), successor)
		if !shown {
			line, shown = l.judge.RedactOld(l.at.spot, plan.StringValue(line), successor)
		}
		l.edited("-", line, shown)
	}
	for i, line := range added {
		shown := l.judge.Value(l.at.spot, values[i])
		if !shown {
			line, shown = l.judge.Redact(l.at.spot, plan.StringValue(line))
		}
		l.edited("+", line, shown)
	}
}

// edited adds a line that is removed or added. Hidden lines in a row become one.
func (l *lineList) edited(sign, line string, shown bool) {
	switch {
	case shown:
		l.lines, l.showsEdit = append(l.lines, sign+line), true
	case !slices.Equal(l.lines[max(0, len(l.lines)-1):], []string{sign + report.Hidden}):
		l.lines = append(l.lines, sign+report.Hidden)
	}
}
