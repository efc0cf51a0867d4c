package settings_test

import (
	"encoding/json"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/invopop/jsonschema"
	validator "github.com/santhosh-tekuri/jsonschema/v6"
	"go.yaml.in/yaml/v4"

	"github.com/planward/planward/internal/analysis/rules"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/settings"
	"github.com/planward/planward/internal/testenv"
)

// schema is made here, not in the package, so that no program links the generator.
func schema(t *testing.T) string {
	t.Helper()
	enum := func(values ...any) *jsonschema.Schema { return &jsonschema.Schema{Enum: values} }
	r := jsonschema.Reflector{FieldNameTag: "yaml", RequiredFromJSONSchemaTags: true, ExpandedStruct: true, Anonymous: true}
	r.Mapper = func(of reflect.Type) *jsonschema.Schema {
		switch of {
		case reflect.TypeFor[settings.Mode]():
			return enum(settings.ModeEnforce, settings.ModeAdvisory)
		case reflect.TypeFor[report.Severity]():
			return enum(report.High, report.Medium, report.Low, report.Never)
		case reflect.TypeFor[report.Disclosure]():
			return enum(report.DiscloseNames, report.DiscloseSource, report.DiscloseUnmarked)
		case reflect.TypeFor[settings.Level]():
			return enum(report.High, report.Medium, report.Low, "off", false)
		case reflect.TypeFor[settings.Duration]():
			return &jsonschema.Schema{Type: "string", Pattern: `^([0-9.]+(h|m|s|ms))+$`}
		}
		return nil
	}
	if err := r.AddGoComments(reflect.TypeFor[settings.Settings]().PkgPath(), "."); err != nil {
		t.Fatal(err)
	}
	s := r.Reflect(settings.Settings{})
	s.Title = settings.Path

	levels := s.Definitions["Levels"]
	levels.PropertyNames = enum()
	for _, id := range rules.IDs() {
		levels.PropertyNames.Enum = append(levels.PropertyNames.Enum, id)
	}
	s.Definitions["Override"].Required = []string{"paths", "rules"}
	state := s.Definitions["State"]
	state.Required = []string{"root"}
	s.Definitions["State"] = &jsonschema.Schema{OneOf: []*jsonschema.Schema{{Type: "string", Description: "ROOT or ROOT@NAME."}, state}}

	text, err := json.MarshalIndent(s, "", "  ")
	if err != nil {
		t.Fatal(err)
	}
	return string(text) + "\n"
}

func TestSchemaIsCurrent(t *testing.T) {
	testenv.Golden(t, testenv.Path(t, "docs", "settings.schema.json"), schema(t))
}

func TestSchemaAndParserAgreeOnTheManual(t *testing.T) {
	document, err := validator.UnmarshalJSON(strings.NewReader(schema(t)))
	compiler := validator.NewCompiler()
	if err != nil || compiler.AddResource("schema.json", document) != nil {
		t.Fatal("the schema is not JSON")
	}
	compiled := compiler.MustCompile("schema.json")

	manual := string(testenv.ReadFile(t, testenv.Path(t, "docs", "settings.md")))
	valid := map[string]bool{"fail-on: low": false, "rules: {demolish: low}": false, "mode: advice": false, "states: [{workspaces: [a]}]": false}
	for _, example := range regexp.MustCompile("(?s)```yaml\n(.*?)```").FindAllStringSubmatch(manual, -1) {
		valid[example[1]] = true
	}
	for text, want := range valid {
		var value any
		if err := yaml.Unmarshal([]byte(text), &value); err != nil {
			t.Fatal(err)
		}
		_, parsed := settings.Parse([]byte(text), rules.IDs())
		if validated := compiled.Validate(value); (validated == nil) != want || (parsed == nil) != want {
			t.Errorf("%s\nschema: %v\nparser: %v", text, validated, parsed)
		}
	}
	for field := range reflect.TypeFor[settings.Settings]().Fields() {
		if key := field.Tag.Get("yaml"); !strings.Contains(manual, "| `"+key) {
			t.Errorf("the manual lacks %s", key)
		}
	}
}
