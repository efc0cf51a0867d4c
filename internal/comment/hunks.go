package comment

import (
	"fmt"
	"strings"
)

// hunkLines are the lines of a file at the head commit that a diff shows, each
// with the number of its run. GitHub refuses a comment on any other line or
// across hunks, and cannot apply a suggestion that spans a deleted line, so a
// run ends at either.
type hunkLines map[int]int

func parseHunks(patch string) hunkLines {
	lines, line, run := hunkLines{}, 0, 0
	for text := range strings.Lines(patch) {
		switch text[0] {
		case '@':
			_, added, _ := strings.Cut(text, " +")
			if _, err := fmt.Sscanf(added, "%d", &line); err != nil {
				return lines
			}
			run++
		case '-':
			run++
		case '\\': // "No newline at end of file"
		default:
			if line > 0 {
				lines[line] = run
				line++
			}
		}
	}
	return lines
}

// takes reports whether a suggestion can replace the lines first to last.
func (d hunkLines) takes(first, last int) bool { return d[first] != 0 && d[first] == d[last] }
