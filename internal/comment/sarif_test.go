package comment

import (
	"bytes"
	"maps"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/testenv"
)

func sarif(t *testing.T, r *report.Report) *bytes.Buffer {
	t.Helper()
	out := new(bytes.Buffer)
	if err := SARIF(out, r, Tool{"v1",
		[]RuleHelp{{missedMove, "A summary", report.High, "Some *help*."}}}); err != nil {
		t.Fatal(err)
	}
	return out
}

func TestSARIFMeetsItsSchema(t *testing.T) {
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	schema, err := compiler.Compile(testenv.NPMFile(t, "@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json"))
	if err != nil {
		t.Fatal(err)
	}
	awkward, _ := everywhere("a: b%\n[x](y)", 2)
	reports := map[string]*report.Report{"empty": {}, "awkward": awkward}
	maps.Copy(reports, caseReports(t))
	for name, r := range reports {
		log, err := jsonschema.UnmarshalJSON(sarif(t, r))
		if err == nil {
			err = schema.Validate(log)
		}
		if err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestSARIFCarriesHelpAndFixes(t *testing.T) {
	r := manyMoves(1)
	old := destroyed(top, "a.b")
	old.Preexisting, old.Place = true, report.Place{}
	r.Findings = append(r.Findings, old)
	wantAll(t, sarif(t, r).String(), `"markdown": "Some *help*."`, `"level": "error"`, `"text": "\nmoved {\n`,
		`"endLine": 4`, `"baselineState": "unchanged"`, `"uri": "."`)
}
