package diff

import (
	"encoding/json"
	"errors"
	"io"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/planward/planward/internal/terraform/plan"
)

// isDocument reports whether s holds a JSON object or array.
func isDocument(s string) bool {
	_, ok := plan.ParseDocument(s)
	return ok
}

// oneMapping matches a YAML document of one line, as yamlencode writes it.
var oneMapping = regexp.MustCompile(`^"[^"\s]+": .*\n$`)

func isMapping(s string) bool { return strings.HasPrefix(s, `"`) && oneMapping.MatchString(s) }

// parseDocument returns what a string holds as JSON or YAML. An empty string holds null.
func parseDocument(s string) (plan.Value, bool) {
	if v, ok := plan.ParseDocument(s); ok || s == "" {
		return v, true
	}
	var documents []plan.Value
	for decoder := yaml.NewDecoder(strings.NewReader(s)); ; {
		var node yaml.Node
		err := decoder.Decode(&node)
		if errors.Is(err, io.EOF) {
			break
		}
		// Much other text is valid YAML by chance, as one long string or with sentences for keys.
		if err != nil || len(node.Content) != 1 || node.Content[0].Kind == yaml.ScalarNode {
			return plan.Value{}, false
		}
		v, ok := fromYAML(node.Content[0])
		if !ok {
			return plan.Value{}, false
		}
		documents = append(documents, v)
	}
	if len(documents) == 1 {
		return documents[0], true
	}
	return plan.ListValue(documents...), len(documents) > 0
}

// fromYAML refuses aliases, whose expansion has no bound, and what has no meaning of its own in JSON.
func fromYAML(node *yaml.Node) (plan.Value, bool) {
	parts := make([]plan.Value, len(node.Content))
	for i, child := range node.Content {
		var ok bool
		if parts[i], ok = fromYAML(child); !ok {
			return plan.Value{}, false
		}
	}
	switch tag := node.ShortTag(); {
	case node.Kind == yaml.AliasNode || !strings.HasPrefix(tag, "!!"):
		return plan.Value{}, false
	case node.Kind == yaml.SequenceNode:
		return plan.ListValue(parts...), true
	case node.Kind == yaml.MappingNode:
		return mapping(parts)
	case tag == "!!null":
		return plan.Value{}, true
	case tag == "!!bool":
		return plan.BoolValue(strings.EqualFold(node.Value, "true")), true
	case (tag == "!!int" || tag == "!!float") && json.Valid([]byte(node.Value)) &&
		!strings.ContainsAny(node.Value, "eE"):
		// 1.10 may be a version, which must keep its last digit.
		if v := plan.NumberValue(node.Value); v.Text() == node.Value {
			return v, true
		}
	}
	return plan.StringValue(node.Value), true
}

// mapping builds an object from keys and values in turn.
func mapping(parts []plan.Value) (plan.Value, bool) {
	fields, seen := make([]plan.Field, len(parts)/2), map[string]bool{}
	for i := range fields {
		key := parts[2*i].Text()
		if key == "" || seen[key] || strings.Contains(key, " ") {
			return plan.Value{}, false
		}
		fields[i], seen[key] = plan.Field{Name: key, Value: parts[2*i+1]}, true
	}
	return plan.ObjectValue(fields...), true
}
