package diff

import (
	"strings"

	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/plan"
)

// hiddenStep stands in a path for a key that may not be disclosed.
const hiddenStep = "[" + report.Hidden + "]"

// extend adds a member's name to a printed path.
func extend(label, name string) string {
	step := plan.PathOf(name).String()
	if label == "" || step[0] == '[' {
		return label + step
	}
	return label + "." + step
}

// quote spells a string as HCL does. It leaves "${" as it is, since the text is to be read and not pasted.
func quote(s string) string { return templateMarks.Replace(addr.Quote(s)) }

var templateMarks = strings.NewReplacer("$${", "${", "%%{", "%{")

// literal spells a string, a number or a boolean. Null is "".
func literal(v plan.Value, shown bool) string {
	switch {
	case v.Kind() == plan.Null:
		return ""
	case v.Kind() == plan.Unknown:
		return report.KnownAfterApply
	case v.Sensitive():
		return report.Sensitive
	case !shown:
		return report.Hidden
	case v.Kind() == plan.String:
		return quote(v.Text())
	}
	return v.Text()
}

func isObject(literal string) bool { return strings.HasPrefix(literal, "{") }

// maxInline is how long a list or an object may be on one line.
const maxInline = 100

// summary spells the old value of something that is not compared, such as the predecessor of an unknown value.
func (w *walker) summary(at place, v plan.Value) string {
	if v.Kind() < plan.List && !strings.Contains(v.Text(), "\n") && !isDocument(v.Text()) {
		return literal(v, w.judge.Value(at.spot, v))
	}
	if text, fits := w.inline(at, v, false); fits && at.written {
		return text
	}
	switch {
	case v.Sensitive():
		return report.Sensitive
	case v.Kind() == plan.List && v.Len() == 0:
		return "[]"
	case v.Kind() == plan.List:
		return "[…]"
	case v.Kind() == plan.Object && v.Len() == 0:
		return "{}"
	case v.Kind() == plan.Object:
		return "{…}"
	}
	return `"…"`
}

// inline spells a value on one line. It reports false if that would be too long, or if a string has parts of its own.
func (w *walker) inline(at place, v plan.Value, planned bool) (string, bool) {
	p := inliner{walker: w, planned: planned}
	fits := p.value(at, v)
	return p.String(), fits
}

type inliner struct {
	*walker
	strings.Builder
	planned bool
}

func (p *inliner) value(at place, v plan.Value) bool {
	switch s := v.Text(); {
	case v.Sensitive() || v.Kind() == plan.Unknown:
		p.WriteString(literal(v, false))
	case v.Kind() == plan.List:
		return p.list(at, v)
	case v.Kind() == plan.Object:
		return p.object(at, v)
	case len(s) > maxInline || strings.Contains(s, "\n") || isDocument(s):
		return false
	default:
		p.WriteString(literal(v, p.judge.Value(at.spot, v)))
	}
	return p.Len() <= maxInline
}

func (p *inliner) list(at place, v plan.Value) bool {
	at.spot = at.spot.Item()
	p.WriteByte('[')
	for i, item := range v.Items() {
		if i > 0 {
			p.WriteString(", ")
		}
		if item.Kind() == plan.Null {
			p.WriteString("null")
		}
		if p.Len() > maxInline || !p.value(at, item) {
			return false
		}
	}
	p.WriteByte(']')
	return true
}

func (p *inliner) object(at place, v plan.Value) bool {
	before, after := v, plan.Value{}
	if p.planned {
		before, after = after, before
	}
	at.label = ""
	separator := ""
	p.WriteByte('{')
	for name, member := range v.Fields() {
		if member.Kind() == plan.Null {
			continue
		}
		inner := p.member(at, name, before, after)
		// A nested block has every attribute of its schema, set or not.
		unset := blank(member) || !inner.written && (member.Kind() == plan.Unknown || member.Empty() && !v.Empty())
		if inner.spot.InSchema() && unset {
			continue
		}
		p.WriteString(separator + strings.TrimSuffix(strings.TrimPrefix(inner.label, "["), "]") + " = ")
		if separator = ", "; p.Len() > maxInline || !p.value(inner, member) {
			return false
		}
	}
	p.WriteByte('}')
	return true
}
