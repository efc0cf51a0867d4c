package plan

import "encoding/json"

// IDAttributes are the attributes in which providers keep an object's own id.
var IDAttributes = []string{"id", "arn", "self_link"}

// EscapeJSON returns s as jsonencode spells it, without the quotes.
func EscapeJSON(s string) string {
	quoted, _ := json.Marshal(s) // a string always encodes
	return string(quoted[1 : len(quoted)-1])
}
