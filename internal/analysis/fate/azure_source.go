package fate

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/planward/planward/internal/analysis/match"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/catalog"
	"github.com/planward/planward/internal/terraform/eval"
	"github.com/planward/planward/internal/terraform/plan"
)

const (
	azureGroup    = "azurerm_resource_group"
	groupArgument = "resource_group_name"
	// maxAzureDepth is the most objects that one Resource Manager id is followed through.
	maxAzureDepth = 5
	// maxAzureNamesakes is the most new objects of one kind and name that are told apart.
	maxAzureNamesakes = 256
)

// An azapiSearch pairs azurerm's objects with azapi's where the plan is predicted,
// and so has no Resource Manager ids. It compares the three parts of such an id:
// the kind, the name and the parent.
type azapiSearch struct {
	*search
	byID     map[string]plan.Value          // the objects of the base, by the text that stands for their ids
	formerly map[addr.Instance]*plan.Change // from a new object to its pair
}

// An azureName is a Resource Manager type and an object's name.
type azureName struct{ kind, name string }

func (s *search) pairAzapiFromSource(leaving, arriving []*plan.Change) []match.Pair {
	byName := map[azureName][]*plan.Change{}
	for _, c := range arriving {
		if name := c.After().Attr("name").Text(); c.Addr.Type == azapiResource && name != "" {
			kind, _, _ := strings.Cut(folded(c.After(), "type"), "@")
			byName[azureName{kind, name}] = append(byName[azureName{kind, name}], c)
		}
	}
	if len(byName) == 0 {
		return nil
	}
	a := &azapiSearch{s, map[string]plan.Value{}, map[addr.Instance]*plan.Change{}}
	for _, c := range s.Plan.Changes {
		if id := c.Before().Attr("id").Text(); id != "" {
			a.byID[id] = c.Before()
		}
		if pair := s.pairOf(c); pair != nil {
			a.formerly[pair.New.Addr] = pair.Old
		}
	}
	// Each round pairs the children of the last one's pairs.
	var pairs []match.Pair
	for range maxAzureDepth {
		paired := map[*plan.Change]bool{}
		for _, pair := range a.round(leaving, byName) {
			pairs, a.formerly[pair.New.Addr], paired[pair.Old] = append(pairs, pair), pair.Old, true
		}
		if leaving = without(leaving, paired); len(paired) == 0 {
			break
		}
	}
	return pairs
}

// round returns the old and new objects that fit each other and no third.
func (a *azapiSearch) round(leaving []*plan.Change, byName map[azureName][]*plan.Change) []match.Pair {
	var pairs []match.Pair
	suitors := map[*plan.Change]int{}
	for _, old := range leaving {
		kind, listed := catalog.AzureKindOf(old.Addr.Type)
		namesakes := byName[azureName{kind.Type, old.Before().Attr("name").Text()}]
		if !listed || len(namesakes) > maxAzureNamesakes {
			continue
		}
		fitting := slices.DeleteFunc(slices.Clone(namesakes), func(c *plan.Change) bool {
			return a.formerly[c.Addr] != nil || !a.sameParent(old.Before(), kind.Parent, c.Addr)
		})
		if len(fitting) > 1 { // blocks that describe one id never exist together
			fitting = slices.DeleteFunc(fitting, func(c *plan.Change) bool { return !a.sameCondition(old, c) })
		}
		for _, c := range fitting {
			suitors[c]++
		}
		if len(fitting) == 1 {
			pairs = append(pairs, match.Pair{
				Old: old, New: fitting[0], Confidence: report.ConfidenceMedium,
				Evidence: []report.Text{report.Say("Both have the same Azure resource type, name and parent")},
			})
		}
	}
	return slices.DeleteFunc(pairs, func(p match.Pair) bool { return suitors[p.New] > 1 })
}

// sameParent reports whether a new object's parent_id leads to the parent that an
// old object gives in argument.
func (a *azapiSearch) sameParent(old plan.Value, argument string, created addr.Instance) bool {
	given, group := old.Attr(argument).Text(), old.Attr(groupArgument).Text()
	id := a.formerText(a.Eval.Attr(created, "parent_id"))
	parent := a.byID[id]
	switch {
	case argument == "":
		return true // a resource group lies in the provider's subscription
	case id == "" || given == "":
		return false
	case !strings.HasSuffix(argument, "_name"):
		return id == given
	case argument != groupArgument:
		return parent.Attr("name").Text() == given && parent.Attr(groupArgument).Text() == group
	}
	return parent.Attr("name").Text() == group || a.groupRead(id, created.Module) == group ||
		strings.HasSuffix(strings.ToLower(id), strings.ToLower("/resourceGroups/"+group))
}

// formerText returns what a value of the head would have been in the base, with
// each new object replaced by its pair. It is empty if that is not known.
func (a *azapiSearch) formerText(v *eval.Value) string {
	if text, known := v.Text(); known {
		return text
	}
	var text strings.Builder
	for _, part := range v.Parts() {
		if text.WriteString(part.Text); part.Ref == nil {
			continue
		}
		old := a.formerly[part.Ref.Instance]
		if old == nil || old.Before().At(part.Ref.Path).Text() == "" {
			return ""
		}
		text.WriteString(old.Before().At(part.Ref.Path).Text())
	}
	return text.String()
}

// groupRead returns the name of the resource group whose id a data source gives,
// in a module or one of its callers. It is empty if none gives that id.
func (a *azapiSearch) groupRead(id string, in addr.Module) string {
	for _, module := range in.Lineage() {
		for _, r := range a.Head.Module(module).Resources {
			if r.Addr.Mode != addr.Data || r.Addr.Type != azureGroup {
				continue
			}
			attribute := func(name string) string {
				steps := hcl.Traversal{
					hcl.TraverseRoot{Name: "data"}, hcl.TraverseAttr{Name: azureGroup},
					hcl.TraverseAttr{Name: r.Addr.Name}, hcl.TraverseAttr{Name: name},
				}
				return a.formerText(a.Eval.Expr(module, &hclsyntax.ScopeTraversalExpr{Traversal: steps}))
			}
			if attribute("id") == id {
				return attribute("name")
			}
		}
	}
	return ""
}

// sameCondition reports whether two blocks of one module have the same count or for_each.
func (a *azapiSearch) sameCondition(old, created *plan.Change) bool {
	was, is := a.Base.Resource(old.Former().Resource), a.Head.Resource(created.Addr.Resource)
	return was != nil && is != nil && old.Addr.Module == created.Addr.Module &&
		was.FingerprintOf("count") == is.FingerprintOf("count") &&
		was.FingerprintOf("for_each") == is.FingerprintOf("for_each")
}
