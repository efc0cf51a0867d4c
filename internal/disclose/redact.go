package disclose

import (
	"strings"

	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/plan"
)

// Redact returns a string that may not be shown only because a template put variables from outside into it, with
// [report.Hidden] in their place.
func (j *Judge) Redact(at Spot, v plan.Value) (string, bool) {
	parts := j.templateParts(at, v)
	return strings.Join(parts, report.Hidden), parts != nil
}

// RedactOld is [Judge.Redact] for an old value, whose variables the plan does not record. They are taken to lie
// between the same words as in its successor, and all between those words is hidden.
func (j *Judge) RedactOld(at Spot, old, successor plan.Value) (string, bool) {
	if text, ok := j.Redact(at, old); ok {
		return text, true
	}
	parts := j.templateParts(at, successor)
	if parts == nil || old.Kind() != plan.String || !j.MaySplit(at, old) {
		return "", false
	}
	s, left, right := old.Text(), fromLastWord(parts[0]), throughFirstWord(parts[len(parts)-1])
	start, end := strings.Index(s, left), strings.LastIndex(s, right)
	if end < 0 {
		end = len(s)
	}
	if start < 0 || end <= start+len(left) {
		return "", false
	}
	head, tail := s[:start+len(left)], s[end:]
	if len(parts) > 2 && head == parts[0] && tail == parts[len(parts)-1] {
		return "", false // nothing tells whether the text between the variables is edited
	}
	return head + report.Hidden + tail, head+tail != "" && j.isTemplatePart(head) && j.isTemplatePart(tail)
}

// templateParts returns the text around the variables from outside in v, or nil unless it is such a template.
func (j *Judge) templateParts(at Spot, v plan.Value) []string {
	if v.Kind() != plan.String || !j.MaySplit(at, v) {
		return nil
	}
	parts := j.outside().substrings.split(v.Text())
	if len(parts) == 1 || strings.Join(parts, "") == "" {
		return nil
	}
	for _, part := range parts {
		if !j.isTemplatePart(part) {
			return nil
		}
	}
	return parts
}

func (j *Judge) isTemplatePart(s string) bool {
	return !j.Secret(s) && !holdsCredential(s) && !j.outside().within(s) && composedOf(s, j.source())
}

func fromLastWord(s string) string {
	i := len(s)
	for _, inWord := range []bool{false, true} {
		for i > 0 && isWordByte(s[i-1]) == inWord {
			i--
		}
	}
	return s[i:]
}

func throughFirstWord(s string) string {
	i := 0
	for _, inWord := range []bool{false, true} {
		for i < len(s) && isWordByte(s[i]) == inWord {
			i++
		}
	}
	return s[:i]
}
