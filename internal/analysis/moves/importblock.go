package moves

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/hclwrite"

	"github.com/planward/planward/internal/terraform/addr"
)

// minForEach is the number of instances from which one block with for_each is
// about half as long as a block for each.
const minForEach = 4

// imports holds what one root has to import: the id for each address, in each
// of the root's states.
type imports map[addr.Instance]map[*RootState]importID

// blocks returns the import blocks. It fails if the ids depend on the state and
// no expression is known to tell the root's states apart.
func (all imports) blocks(states []*RootState, oneState bool) (blocks []string, ok bool) {
	selector := selectorOf(states)
	common := map[addr.Instance]importID{}
	for _, to := range slices.SortedFunc(maps.Keys(all), addr.Instance.Compare) {
		ids := all[to]
		if id := ids[states[0]]; oneState || len(states) > 1 && allEqual(states, ids, id) {
			common[to] = id
		} else if block, ok := importByState(to, states, ids, selector); ok {
			blocks = append(blocks, block)
		} else {
			return nil, false
		}
	}
	return append(plainImports(common), blocks...), true
}

func allEqual(states []*RootState, ids map[*RootState]importID, id importID) bool {
	return !slices.ContainsFunc(states, func(rs *RootState) bool { return ids[rs] != id })
}

// plainImports returns a block for each address, or one for the many instances
// of a resource or call.
func plainImports(ids map[addr.Instance]importID) []string {
	var patterns []string
	siblings := map[string][]addr.Instance{}
	for _, to := range slices.SortedFunc(maps.Keys(ids), addr.Instance.Compare) {
		pattern, _ := varyingKey(to)
		if siblings[pattern] == nil {
			patterns = append(patterns, pattern)
		}
		siblings[pattern] = append(siblings[pattern], to)
	}
	var blocks []string
	for _, pattern := range patterns {
		if forEach, ok := collect(siblings[pattern], ids); ok {
			blocks = append(blocks, importHCL(forEach, pattern, importID{argument: "id", value: "each.value"}))
			continue
		}
		for _, to := range siblings[pattern] {
			blocks = append(blocks, importHCL("", to.String(), ids[to]))
		}
	}
	return blocks
}

// collect spells the ids of sibling instances as a map by key, or as a list if
// the keys are the indexes from 0.
func collect(siblings []addr.Instance, ids map[addr.Instance]importID) (string, bool) {
	if len(siblings) < minForEach {
		return "", false
	}
	byKey := map[addr.Key]importID{}
	for _, to := range siblings {
		_, key := varyingKey(to)
		byKey[key] = ids[to]
	}
	var entries []string
	layout := "{\n%s\n}"
	for i, key := range slices.SortedFunc(maps.Keys(byKey), addr.Key.Compare) {
		switch name, named := key.Name(); {
		case byKey[key].argument != "id" || !named && key != addr.IntKey(i):
			return "", false
		case named:
			entries = append(entries, addr.Quote(name)+" = "+byKey[key].value)
		default:
			entries, layout = append(entries, byKey[key].value+","), "[\n%s\n]"
		}
	}
	return fmt.Sprintf(layout, strings.Join(entries, "\n")), true
}

// varyingKey returns an address with each.key in place of its innermost key,
// and that key. An address without keys is returned as it is.
func varyingKey(at addr.Instance) (pattern string, key addr.Key) {
	text, end := at.String(), addr.Endpoint{Instance: at}
	for !end.IsZero() && end.Key().IsZero() {
		end = addr.ModuleEndpoint(end.Holder())
	}
	if end.IsZero() {
		return text, addr.Key{}
	}
	return end.WithKey(addr.Key{}).String() + "[each.key]" + text[len(end.String()):], end.Key()
}

// importByState returns a block that picks the id by the state's name. If all
// of the states take the object, the plan fails in any other, where no id is known.
func importByState(to addr.Instance, states []*RootState, ids map[*RootState]importID, selector string) (string, bool) {
	var entries []string
	var argument string
	for _, rs := range states {
		id, takes := ids[rs]
		if !takes {
			continue
		}
		if argument = cmp.Or(argument, id.argument); argument != id.argument || selector == "" {
			return "", false
		}
		entries = append(entries, objectKey(rs.name())+" = "+id.value)
	}
	byName := "{\n" + strings.Join(entries, "\n") + "\n}"
	if len(entries) == len(states) {
		return importHCL("", to.String(), importID{argument: argument, value: byName + "[" + selector + "]"}), true
	}
	forEach := "{ for name, id in " + byName + " : name => id if name == " + selector + " }"
	return importHCL(forEach, to.String(), importID{argument: argument, value: "each.value"}), true
}

// selectorOf returns an expression whose value in each state of a root is that
// state's name, or "". A name may stand for a workspace, a backend or a file of
// values, so the root has to show which by a variable or by reading its workspace.
func selectorOf(states []*RootState) string {
	for name := range states[0].Plan.Variables().Fields() {
		differs := func(rs *RootState) bool {
			v := rs.Plan.Variables().Attr(name)
			return v.Sensitive() || v.Text() != rs.name()
		}
		if hclsyntax.ValidIdentifier(name) && !slices.ContainsFunc(states, differs) {
			return "var." + name
		}
	}
	if states[0].readsWorkspace() {
		return "terraform.workspace"
	}
	return ""
}

func objectKey(name string) string {
	if hclsyntax.ValidIdentifier(name) && name != "for" && name != "null" {
		return name
	}
	return addr.Quote(name)
}

// importHCL returns an import block as "terraform fmt" lays it out. A block
// whose id is zero is a draft, with a gap that fails the plan until it is filled.
func importHCL(forEach, to string, id importID) string {
	if id == (importID{}) {
		id = importID{argument: "id", value: `"" # fill in the import id`}
	}
	if forEach != "" {
		forEach = "for_each = " + forEach + "\n\n"
	}
	text := "import {\n" + forEach + "to = " + to + "\n" + id.argument + " = " + id.value + "\n}"
	return string(hclwrite.Format([]byte(text)))
}
