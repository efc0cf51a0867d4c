package disclose

import (
	"iter"
	"regexp"

	"github.com/planward/planward/internal/terraform/catalog"
	"github.com/planward/planward/internal/terraform/plan"
)

// alwaysShownWords are the usual names of environments, and the words that the large clouds put into ids and host
// names.
const alwaysShownWords = `prod, production, stage, staging, test, testing, development, sandbox, preprod, main, master,
	dev, qa, uat, stg, prd, demo, preview, nonprod, integration, shared,
	https, amazonaws, googleapis, microsoft, azure, windows, subscriptions, resourceGroups, providers, projects,
	locations, regions, zones, global`

// scopeOfID matches the start of an id, which the cloud chose: the service, region and account, or the project.
var scopeOfID = regexp.MustCompile(`^arn:[^:]*:[^:]*:[^:]*:[^:]*|^/subscriptions/[^/]+|\bprojects/[^/]+`)

// findAlwaysShown collects what stays in a plan's reports even if a variable from outside gives it: the keys in
// addresses, and where the providers point.
func (j *Judge) findAlwaysShown() *vocabulary {
	v := newVocabulary()
	v.add(alwaysShownWords)
	for _, c := range j.plan.Changes {
		for key := range instanceKeys(c.Addr, c.Previous) {
			v.add(key)
		}
	}
	for place := range providerPlaces(j.plan) {
		for text := range textsOf(place) {
			v.add(text)
		}
	}
	return v
}

// findAlwaysShownInValues collects the same from a plan's objects, which costs far more: the accounts and projects in
// their ids, and their settings that are round numbers or decide what a loss means.
func (j *Judge) findAlwaysShownInValues() *vocabulary {
	v := newVocabulary()
	for resourceType, object := range j.plan.Values() {
		if resourceType == "" {
			continue
		}
		for _, attr := range plan.IDAttributes {
			v.add(scopeOfID.FindString(object.Attr(attr).Text()))
		}
		visitSchemaNumbers(Object(resourceType), object, func(at Spot, number string) {
			if isRound(number) || catalog.Consulted(resourceType, at.attr) {
				v.add(number)
			}
		})
	}
	return v
}

// visitSchemaNumbers calls visit for each number in v that a provider's schema asks for.
func visitSchemaNumbers(at Spot, v plan.Value, visit func(at Spot, number string)) {
	switch {
	case at.resourceType == "terraform_data": // its arguments take any value
	case v.Kind() == plan.Number && at.inSchema:
		visit(at, v.Text())
	case v.Kind() == plan.List:
		for _, item := range v.Items() {
			visitSchemaNumbers(at.Item(), item, visit)
		}
	default:
		for name, member := range v.Fields() {
			if member.Kind() == plan.Number || member.Len() > 0 {
				visitSchemaNumbers(at.Member(name), member, visit)
			}
		}
	}
}

// placeArguments say where a provider puts its objects, which is compared with where they are.
var placeArguments = []string{
	"region", "zone", "project", "subscription_id", "allowed_account_ids", "owner", "organization",
}

// providerPlaces yields the values that say where a plan's providers point.
func providerPlaces(p *plan.Plan) iter.Seq[plan.Value] {
	return func(yield func(plan.Value) bool) {
		for _, provider := range p.Outline().Attr("provider_config").Fields() {
			arguments := provider.Attr("expressions")
			for _, name := range placeArguments {
				if !yield(plan.ConstantOf(arguments.Attr(name), p.Variables())) {
					return
				}
			}
			for _, role := range arguments.Attr("assume_role").Items() {
				if !yield(plan.ConstantOf(role.Attr("role_arn"), p.Variables())) {
					return
				}
			}
		}
	}
}
