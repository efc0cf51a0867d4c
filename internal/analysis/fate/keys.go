package fate

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/eval"
	"github.com/planward/planward/internal/terraform/plan"
)

// keys returns a for_each key for each element of the list, or nil. If the
// elements are objects, the keys are the values of one attribute.
func (sh *Shift) keys(list hclsyntax.Expression) (keys []string, attribute string) {
	if list == nil {
		return nil, ""
	}
	holder := sh.Block.Holder()
	planned, written := sh.in.Eval.Expr(holder, list), sh.in.Static().Expr(holder, list)
	if planned.Kind() != eval.List || planned.Len() != sh.After {
		return nil, ""
	}
	var elements [][2]*eval.Value // as planned, and as the source alone has it
	for _, item := range planned.Items() {
		elements = append(elements, [2]*eval.Value{item})
	}
	for i, item := range written.Items() {
		if written.Len() == sh.After {
			elements[i][1] = item
		}
	}
	attributes := []string{"", "name", "key", "id"}
	for name := range elements[0][0].Fields() {
		if hclsyntax.ValidIdentifier(name) {
			attributes = append(attributes, name)
		}
	}
	for _, attribute := range attributes {
		if keys := sh.keysBy(elements, attribute); keys != nil {
			return keys, attribute
		}
	}
	return nil, ""
}

// keysBy takes a key only from text that readers can see anyway: the
// repository's source, or a value that the plan lets us show.
func (sh *Shift) keysBy(elements [][2]*eval.Value, attribute string) []string {
	keys, seen := make([]string, len(elements)), map[string]bool{}
	for i, element := range elements {
		planned, written := element[0], element[1]
		if attribute != "" {
			planned, written = planned.Attr(attribute), written.Attr(attribute)
		}
		source, inSource := written.Text()
		key, clear := planned.Text()
		if planned.Scalar().Sealed() {
			key, clear = source, inSource
		}
		visible := inSource && key == source || slices.ContainsFunc(sh.shown(i), func(s string) bool {
			return strings.Contains(s, key)
		})
		if !clear || !visible || planned.Scalar().Kind() != plan.String || planned.Scalar().Sensitive() || seen[key] ||
			sh.in.Judge.Secret(key) {
			return nil
		}
		keys[i], seen[key] = key, true
	}
	return keys
}

// shown returns the values of an element's objects that may be shown, in a
// fixed order.
func (sh *Shift) shown(index int) []string {
	var texts []string
	for _, within := range slices.SortedFunc(maps.Keys(sh.series), addr.Instance.Compare) {
		if c := sh.series[within][index]; c != nil {
			for path, leaf := range c.After().Leaves() {
				if text, ok := sh.in.Judge.Name(c.Addr.Type, path, leaf); ok && path.Root() != "id" {
					texts = append(texts, text)
				}
			}
		}
	}
	return texts
}

// standInKeys returns keys for the author to replace. Each names its element
// by a value of its own, where one may be shown.
func (sh *Shift) standInKeys() []string {
	shown, holders := make([][]string, sh.After), map[string]int{}
	for i := range shown {
		shown[i] = sh.shown(i)
		for _, text := range slices.Compact(slices.Sorted(slices.Values(shown[i]))) {
			holders[text]++
		}
	}
	keys := make([]string, sh.After)
	for i := range keys {
		keys[i] = "KEY OF ELEMENT " + strconv.Itoa(i)
		if own := slices.IndexFunc(shown[i], func(text string) bool { return holders[text] == 1 }); own >= 0 {
			keys[i] = "KEY OF " + shown[i][own]
		}
	}
	return keys
}
