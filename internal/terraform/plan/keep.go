package plan

import "strings"

// maxCopied is the size of the largest plan whose parts are copied out of its text. The text and the copies are in
// memory together for a while, which in a larger plan would be the peak of the whole review.
const maxCopied = 64 << 20

// bytesPerPart is about how much text a plan has for each distinct part.
const bytesPerPart = 1024

// keep returns a part of the text for the plan to hold. A plan repeats its masks and values, and some of it is never
// read. So one copy of each distinct part is far smaller than the text, which can then be collected.
func (r *reader) keep(part string) string {
	if r.copies == nil {
		return part
	}
	kept, ok := r.copies[part]
	if !ok {
		kept = strings.Clone(part)
		r.copies[kept] = kept
	}
	return kept
}

func (r *reader) raw() string  { return r.keep(r.scanner.raw()) }
func (r *reader) text() string { return r.keep(r.scanner.text()) }
