package analysis_test

import (
	"encoding/json"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/planward/planward/internal/analysis/analysistest"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/testenv"
)

func TestRuleCases(t *testing.T) {
	for _, dir := range testenv.Cases(t, "rules") {
		t.Run(filepath.Base(dir), func(t *testing.T) {
			t.Parallel()
			expect := analysistest.ReadExpect(t, dir)
			r := analysistest.Run(t, analysistest.Input(t, dir))
			allowed := slices.Clone(expect.May)
			for _, want := range expect.Must {
				allowed = append(allowed, want.Rule)
				if !slices.ContainsFunc(r.Findings, want.Matches) {
					t.Errorf("missing %+v", want)
				}
			}
			for _, f := range r.Findings {
				t.Logf("%s %s %s at %s:%d (preexisting %t): %s", f.Severity, f.Rule, f.Address, f.File, f.Line, f.Preexisting, f.Message)
				if slices.Contains(expect.MustNot, f.Rule) || f.Blocks(report.Medium) && !slices.Contains(allowed, f.Rule) {
					t.Errorf("false alarm %s", f.Rule)
				}
			}
			printed, err := json.Marshal(r)
			if err != nil {
				t.Fatal(err)
			}
			for _, secret := range expect.Secrets {
				if strings.Contains(string(printed), secret) {
					t.Errorf("the report holds the secret %s", secret)
				}
			}
		})
	}
}
