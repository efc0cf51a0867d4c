package analysis_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/planward/planward/internal/analysis/analysistest"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/testenv"
)

// An acceptance is stored as a state, a rule, a target and a binding. The file
// lists those that the first release gave for the losses among the rule cases.
// A later one must still honour them: never regenerate it.
func TestStoredAcceptancesStillHold(t *testing.T) {
	reports := map[string]*report.Report{}
	text := string(testenv.ReadFile(t, testenv.Path(t, "testdata", "acceptances.tsv")))
	for line := range strings.Lines(text) {
		name, stored, _ := strings.Cut(strings.TrimSpace(line), "\t")
		if reports[name] == nil {
			reports[name] = analysistest.Run(t, analysistest.RuleCase(t, name))
		}
		var keys []string
		for _, f := range reports[name].Findings {
			keys = append(keys, strings.Join([]string{f.String(), f.Rule, f.Target(), f.Binding}, "\t"))
		}
		if !slices.Contains(keys, stored) {
			t.Errorf("%s no longer has\n%s\nbut\n%s", name, stored, strings.Join(keys, "\n"))
		}
	}
	if len(reports) == 0 {
		t.Error("no acceptance was read")
	}
}
