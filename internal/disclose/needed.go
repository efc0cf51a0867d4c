package disclose

import (
	"index/suffixarray"
	"slices"
	"strings"

	"github.com/planward/planward/internal/terraform/catalog"
	"github.com/planward/planward/internal/terraform/plan"
)

// neededInClear returns the strings that a review of the packed plan prints or reads, rather than compares. Each is a
// name, a part of one, or a switch. The values of a list of changes are not among them: that list is packed as shown.
func (j *Judge) neededInClear() clearTexts {
	n := clearTexts{j, map[string]bool{}, map[string]bool{}}
	p := j.plan
	for resourceType, v := range p.Values() {
		if n.object(resourceType, v); resourceType != "" {
			addKeys(n.schemaKeys, Object(resourceType), v, false)
		}
	}
	for _, c := range p.Changes {
		for key := range instanceKeys(c.Addr, c.Previous) {
			n.texts[key] = true
		}
		n.all(c.BeforeIdentity())
		n.all(c.AfterIdentity())
		if c.Importing != nil {
			n.object(c.Addr.Type, plan.ObjectValue(plan.Field{Name: "id", Value: c.Importing.ID}))
			n.all(c.Importing.Identity)
		}
	}
	for _, r := range p.Prior() {
		for key := range instanceKeys(r.Addr) {
			n.texts[key] = true
		}
		n.all(r.Identity())
	}
	for _, variable := range p.Variables().Fields() {
		n.keys(variable)
	}
	for part := range p.Outline().Parts() {
		n.keys(part.Attr("constant_value"))
		n.keys(part.Attr("default"))
		if part.Kind() == plan.Number { // it is written in code, if not in the repository's
			n.texts[part.Text()] = true
		}
	}
	for place := range providerPlaces(p) {
		n.all(place)
	}
	n.suffixes() // last, when all the names are known
	return n
}

// clearTexts collects the strings and keys that a packed plan leaves unsealed, provided that they are no secret.
type clearTexts struct {
	judge      *Judge
	texts      map[string]bool
	schemaKeys map[string]bool // the members of nested blocks
}

// object keeps an object's names, what its id spells out anyway, the switches that decide what its loss means, and the
// numbers that its schema asks for.
func (n clearTexts) object(resourceType string, object plan.Value) {
	var ids []string
	for _, attr := range plan.IDAttributes {
		if id, ok := n.judge.Name(resourceType, plan.PathOf(attr), object.Attr(attr)); ok {
			ids = append(ids, id)
		}
	}
	if resourceType != "" {
		visitSchemaNumbers(Object(resourceType), object, func(_ Spot, number string) { n.texts[number] = true })
	}
	for path, leaf := range object.Leaves() {
		text := leaf.Text()
		if text == "" || n.texts[text] {
			continue
		}
		attr := attrOf(path)
		if holdsName(resourceType, attr) ||
			resourceType != "" && (catalog.Consulted(resourceType, attr) || catalog.ImportReads(resourceType, attr)) ||
			slices.ContainsFunc(ids, func(id string) bool { return plan.HasWord(id, text) }) {
			n.texts[text] = true
		}
	}
}

func (n clearTexts) all(v plan.Value) {
	for _, leaf := range v.Leaves() {
		n.texts[leaf.Text()] = true
	}
}

// keys keeps the strings that a configuration may index its maps with, as in var.subnets[each.value.subnet], where
// the keys themselves stay in clear.
func (n clearTexts) keys(v plan.Value) {
	for part := range v.Parts() {
		for key := range part.Fields() {
			n.texts[key] = n.texts[key] || n.judge.packsKey(key)
		}
	}
}

// minSuffix keeps a string such as "1" from being found in every name.
const minSuffix = 3

// suffixes keeps a generated value that a name holds anyway, as in "logs${random_string.suffix.result}". With no
// boundary around it, it is not among that name's mentions.
func (n clearTexts) suffixes() {
	var generated []string
	for _, c := range n.judge.plan.Changes {
		if c.Action == plan.NoOp || !privateIDs[c.Addr.Type] {
			continue
		}
		for _, v := range c.Before().Fields() {
			if v.Kind() == plan.String && len(v.Text()) >= minSuffix && len(v.Text()) <= maxName {
				generated = append(generated, v.Text())
			}
		}
	}
	if len(generated) == 0 {
		return
	}
	var names strings.Builder
	for name, needed := range n.texts {
		if needed && n.judge.fitAsName(plan.StringValue(name)) {
			names.WriteString(name + "\x00")
		}
	}
	index := suffixarray.New([]byte(names.String()))
	for _, text := range generated {
		n.texts[text] = n.texts[text] || len(index.Lookup([]byte(text), 1)) > 0
	}
}
