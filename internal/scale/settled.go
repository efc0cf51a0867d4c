package scale

import (
	"encoding/json"
	"fmt"
	"strings"
)

// settled turns the seed's refactor into a state that has been through it, and
// then renames one object at the root. With retag, every other object is updated.
func (c change) settled(sites int, retag bool) error {
	var truth struct{ Moves []struct{ From, To string } }
	var seed struct {
		Changes []struct {
			Address, Type string
			Module        string `json:"module_address"`
			Index         json.RawMessage
			Change        struct{ Before json.RawMessage }
		} `json:"resource_changes"`
	}
	if err := json.Unmarshal([]byte(c["truth.json"]), &truth); err != nil {
		return err
	}
	if err := json.Unmarshal([]byte(c[planFile]), &seed); err != nil {
		return err
	}
	var changes, objects []string
	befores := map[string]json.RawMessage{}
	for _, c := range seed.Changes {
		befores[c.Address] = c.Change.Before
	}
	for _, move := range truth.Moves {
		for _, c := range seed.Changes {
			if c.Address != move.To {
				continue
			}
			head := fmt.Sprintf(`"address":%q,"module_address":%q,"mode":"managed","type":%q,"name":"this","provider_name":"registry.terraform.io/hashicorp/aws"`, c.Address, c.Module, c.Type)
			if c.Index != nil {
				head += `,"index":` + string(c.Index)
			}
			action, after := "no-op", befores[move.From]
			if retag {
				action, after = "update", retagged(after)
			}
			changes = append(changes,
				fmt.Sprintf(`{%s,"change":{"actions":[%q],"before":%s,"after":%s,"after_unknown":{},`+
					`"before_sensitive":{"tags_all":{}},"after_sensitive":{"tags_all":{}}}}`, head, action,
					befores[move.From], after))
			objects = append(objects,
				fmt.Sprintf(`{%s,"schema_version":0,"values":%s,"sensitive_values":{"tags_all":{}}}`, head,
					befores[move.From]))
		}
	}
	const (
		before = `{"id":"/audit","name":"/audit","region":"eu-west-1"}`
		object = `"address":"aws_cloudwatch_log_group.%s","mode":"managed","type":"aws_cloudwatch_log_group","name":"%[1]s"`
		block  = "\nresource \"aws_cloudwatch_log_group\" %q {\n  name = \"/audit\"\n}\n"
	)
	changes = append(changes,
		fmt.Sprintf(`{`+object+`,"change":{"actions":["delete"],"before":`+before+`,"after":null}}`, "trail"),
		fmt.Sprintf(`{`+object+`,"change":{"actions":["create"],"before":null,"after":{"name":"/audit","region":"eu-west-1"},"after_unknown":{"id":true}}}`, "audit"))
	values := fmt.Sprintf(`{"root_module":{"child_modules":[{"resources":[%s],"address":"module.site[\"%s\"]"}]}}`,
		strings.Join(objects, ","), firstSite)

	var err error
	c[planFile], err = mapMembers(c[planFile], func(name, value string) (string, error) {
		switch name {
		case "resource_changes":
			return "[" + strings.Join(changes, ",") + "]", nil
		case "planned_values":
			return values, nil
		case "prior_state":
			return `{"format_version":"1.0","values":` + values + "}", nil
		case "resource_drift", "relevant_attributes":
			return "[]", nil
		case "configuration":
			declared := fmt.Sprintf(`"root_module":{"resources":[{`+object+`,"provider_config_key":"aws","expressions":{"name":{"constant_value":"/audit"}}}],`, "audit")
			return strings.Replace(value, `"root_module":{`, declared, 1), nil
		}
		return value, nil
	})
	if err != nil {
		return err
	}
	c["base/site/main.tf"] = c["head/site/main.tf"]
	c["base/main.tf"] += fmt.Sprintf(block, "trail")
	c["head/main.tf"] += fmt.Sprintf(block, "audit")
	return c.repeat(sites, ownIDs)
}

// retagged gives an object tags that name its site, so that no two sites have the same edit.
func retagged(object json.RawMessage) json.RawMessage {
	var attributes map[string]json.RawMessage
	_ = json.Unmarshal(object, &attributes) // it was cut from valid JSON
	attributes["tags"] = json.RawMessage(`{"Name":"` + firstSite + `","Tier":"2"}`)
	attributes["tags_all"] = attributes["tags"]
	edited, _ := json.Marshal(attributes) // raw members always encode
	return edited
}
