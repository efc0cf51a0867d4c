package fate

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/planward/planward/internal/analysis/match"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/plan"
)

// azapiResource is the one type with which the azapi provider manages every
// kind of Azure object. It shares no argument with azurerm's types but the
// name, so the two are compared by Resource Manager id:
//
//	/subscriptions/S/resourceGroups/G/providers/NAMESPACE/KINDS/NAME[/KINDS/NAME...]
const azapiResource = "azapi_resource"

func crossesAzapi(old, created *plan.Change) bool {
	return succeeds(old.Addr.Type, created.Addr.Type) &&
		(old.Addr.Type == azapiResource || created.Addr.Type == azapiResource)
}

// pairAzapi pairs each old object with the one create of the other provider
// that describes its id.
func pairAzapi(leaving, arriving []*plan.Change) []match.Pair {
	leaving, arriving = related(leaving, arriving, func(oldType, newType string) bool {
		return (oldType == azapiResource) != (newType == azapiResource)
	})
	byName := map[string][]*plan.Change{}
	for _, c := range arriving {
		byName[folded(c.After(), "name")] = append(byName[folded(c.After(), "name")], c)
	}
	// Parents come first, since a child's parent_id is unknown while its parent is created too.
	slices.SortStableFunc(leaving, func(a, b *plan.Change) int { return len(armID(a)) - len(armID(b)) })
	var pairs []match.Pair
	paired, suitors := map[string]bool{}, map[*plan.Change]int{}
	for _, old := range leaving {
		id := armID(old)
		fitting := slices.DeleteFunc(slices.Clone(byName[path.Base(id)]), func(c *plan.Change) bool {
			return !crossesAzapi(old, c) || !describes(c, id, paired[armParent(id)])
		})
		for _, c := range fitting {
			suitors[c]++
		}
		if len(fitting) == 1 {
			paired[id], pairs = true, append(pairs, match.Pair{
				Old: old, New: fitting[0], Confidence: report.ConfidenceHigh,
				Evidence: []report.Text{report.Say("Both describe the same Azure Resource Manager id")},
			})
		}
	}
	return slices.DeleteFunc(pairs, func(p match.Pair) bool { return suitors[p.New] > 1 })
}

// describes reports whether a create with the right name has the kind and the
// parent of an id.
func describes(created *plan.Change, id string, parentPaired bool) bool {
	after, kinds := created.After(), path.Base(path.Dir(id))
	if created.Addr.Type == azapiResource {
		armType, _, _ := strings.Cut(folded(after, "type"), "@")
		namespace, _, _ := strings.Cut(armType, "/")
		isGroup := kinds == "resourcegroups" // whose parent is the provider's own subscription
		if path.Base(armType) != kinds || !isGroup && !strings.Contains(id, "/"+namespace+"/") {
			return false
		}
		if !after.Attr("parent_id").Known() {
			return parentPaired || isGroup
		}
		return folded(after, "parent_id") == armParent(id)
	}
	// An azurerm type ends in its kind, and names its parents in its arguments.
	if !strings.HasSuffix(strings.ReplaceAll(created.Addr.Type, "_", "")+"s", kinds) {
		return false
	}
	parent, group := armParent(id), folded(after, "resource_group_name")
	if group != "" && !strings.Contains(id, "/resourcegroups/"+group+"/") {
		return false
	}
	for name := range after.Fields() {
		if text := folded(after, name); name != "name" && (text == parent || text == path.Base(parent)) {
			return true
		}
	}
	return kinds == "resourcegroups"
}

// hasOtherParent reports whether the new side of a pair names, by its id, another
// parent than the old object has. Azure's older types name their parent in other
// arguments than their successors do, so no comparison of arguments shows it.
func hasOtherParent(pair match.Pair) bool {
	parent, after := armParent(armID(pair.Old)), pair.New.After()
	kind := path.Base(path.Dir(parent))
	var named []string
	for name := range after.Fields() {
		if id := folded(after, name); strings.HasPrefix(id, "/subscriptions/") && path.Base(path.Dir(id)) == kind {
			named = append(named, id)
		}
	}
	return !pair.Stated && len(named) > 0 && !slices.Contains(named, parent)
}

// armID returns an object's Resource Manager id in lower case, as Azure compares it.
func armID(c *plan.Change) string {
	before := c.Before()
	return cmp.Or(folded(before, "resource_manager_id"), folded(before, "resource_versionless_id"),
		folded(before, "id"))
}

func armParent(id string) string {
	parent := path.Dir(path.Dir(id))
	if path.Base(path.Dir(parent)) == "providers" {
		return path.Dir(path.Dir(parent))
	}
	return parent
}

func folded(object plan.Value, attr string) string { return strings.ToLower(object.Attr(attr).Text()) }
