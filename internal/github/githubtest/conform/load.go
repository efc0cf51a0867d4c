package conform

import (
	"encoding/json"
	"fmt"
	"os"
	"regexp"
	"strings"

	"github.com/getkin/kin-openapi/openapi3"

	"github.com/planward/planward/internal/github/githubtest"
)

type description struct{ rest, hooks *openapi3.T }

// A document is an OpenAPI document, decoded only as far as trimming needs.
// The whole one would take seconds and hundreds of megabytes to load.
type document struct {
	OpenAPI    string                                `json:"openapi"`
	Info       json.RawMessage                       `json:"info"`
	Paths      map[string]map[string]json.RawMessage `json:"paths"`
	Components map[string]map[string]json.RawMessage `json:"components"`
}

var (
	reference = regexp.MustCompile(`"#/components/(\w+)/([^"/]+)"`)
	sentEvent = regexp.MustCompile(`^webhook-(check-run|check-suite|workflow-run|issue-comment|merge-group|` +
		`installation|pull-request-(opened|closed|reopened|edited|synchronize))`)
)

func load(restFile, hooksFile string) (*description, error) {
	rest, err := trim(restFile, keepOperations)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", restFile, err)
	}
	hooks, err := trim(hooksFile, keepEvents)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", hooksFile, err)
	}
	return &description{rest, hooks}, nil
}

func trim(file string, choose func(kept, full *document) error) (*openapi3.T, error) {
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	var full document
	if err := json.Unmarshal(data, &full); err != nil {
		return nil, err
	}
	kept := document{full.OpenAPI, full.Info, map[string]map[string]json.RawMessage{},
		map[string]map[string]json.RawMessage{}}
	if err := choose(&kept, &full); err != nil {
		return nil, err
	}
	if data, err = json.Marshal(kept); err != nil {
		return nil, err
	}
	return openapi3.NewLoader().LoadFromData(data)
}

func keepOperations(kept, full *document) error {
	for _, operation := range githubtest.Operations() {
		method, path, _ := strings.Cut(operation, " ")
		method = strings.ToLower(method)
		raw := full.Paths[path][method]
		if raw == nil {
			return fmt.Errorf("GitHub has no operation %s", operation)
		}
		put(kept.Paths, path, method, raw)
		kept.follow(full, raw)
	}
	return nil
}

func keepEvents(kept, full *document) error {
	for name := range full.Components["schemas"] {
		if sentEvent.MatchString(name) {
			kept.follow(full, fmt.Appendf(nil, `"#/components/schemas/%s"`, name))
		}
	}
	return nil
}

// follow copies from full every component that raw leads to.
func (d *document) follow(full *document, raw []byte) {
	for _, match := range reference.FindAllSubmatch(raw, -1) {
		kind, name := string(match[1]), string(match[2])
		if d.Components[kind][name] == nil {
			put(d.Components, kind, name, full.Components[kind][name])
			d.follow(full, full.Components[kind][name])
		}
	}
}

func put(table map[string]map[string]json.RawMessage, outer, inner string, value json.RawMessage) {
	if table[outer] == nil {
		table[outer] = map[string]json.RawMessage{}
	}
	table[outer][inner] = value
}
