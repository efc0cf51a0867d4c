package match

import (
	"encoding/json"
	"strings"

	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/plan"
)

// A formula is a configured value that is unknown until apply.
type formula struct {
	refs []ref
	// exact means that the value is text[0], the value of refs[0], text[1],
	// and so on. Otherwise it is only known to draw on refs.
	exact bool
	text  []string
	// choice means that it draws on some of refs, not on all.
	choice bool
	// open means that it may also draw on something that refs do not list.
	open bool
	// words are strings that the value is known to hold, though not where.
	words []plan.Value
}

// A ref is a reference to an attribute of another object. The zero ref stands
// for text that a packed plan hides.
type ref struct {
	to     addr.Instance
	path   plan.Path
	target *fresh // the candidate at to, if it is one; set by link
}

// whole reports whether the value is just its one reference.
func (f *formula) whole() bool { return f.exact && len(f.refs) == 1 && f.text[0]+f.text[1] == "" }

func (f *formula) isJSON() bool {
	text := strings.TrimSpace(f.text[0])
	return strings.HasPrefix(text, "{") || strings.HasPrefix(text, "[")
}

// fill returns the canonical value that f has when its references have these.
func (f *formula) fill(values []plan.Value) string {
	if f.whole() {
		return values[0].Canon()
	}
	var b strings.Builder
	for i, v := range values {
		b.WriteString(f.text[i])
		if f.isJSON() {
			b.WriteString(escapeJSON(v.Text()))
		} else {
			b.WriteString(v.Text())
		}
	}
	return plan.CanonString(b.String() + f.text[len(values)])
}

// cut is the reverse of fill: what reference i was, if f once gave text.
func (f *formula) cut(text string, i int) (string, bool) {
	if !f.exact || f.isJSON() {
		return "", false
	}
	text, opens := strings.CutPrefix(text, f.text[0])
	text, closes := strings.CutSuffix(text, f.text[len(f.refs)])
	ok := opens && closes
	for j := 0; ok && j < len(f.refs)-1; j++ {
		var part string
		if part, text, ok = strings.Cut(text, f.text[j+1]); j == i {
			return part, ok
		}
	}
	return text, ok
}

func escapeJSON(s string) string {
	quoted, _ := json.Marshal(s) // a string always encodes
	return string(quoted[1 : len(quoted)-1])
}
