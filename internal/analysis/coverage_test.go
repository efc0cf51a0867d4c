package analysis_test

import (
	"testing"

	"github.com/planward/planward/internal/analysis/analysistest"
	"github.com/planward/planward/internal/analysis/rules"
	"github.com/planward/planward/internal/testenv"
)

// A case's folder cannot hold the facts of a pull request, so these rules have
// their firing and clean cases in rules/pull_request_test.go.
var pullRequestRules = map[string]bool{"plan-missing": true, "plan-behind-base": true, "plan-exposes-secrets": true}

func TestEveryRuleHasCasesAndDocumentation(t *testing.T) {
	fires, spares := map[string]bool{}, map[string]bool{}
	for _, dir := range testenv.Cases(t, "rules") {
		expect := analysistest.ReadExpect(t, dir)
		for _, want := range expect.Must {
			fires[want.Rule] = true
		}
		for _, id := range expect.MustNot {
			if spares[id] = true; rules.Lookup(id) == nil {
				t.Errorf("%s bans %s, which is no rule", dir, id)
			}
		}
	}
	seen := map[string]bool{}
	for _, r := range rules.All() {
		if seen[r.ID] {
			t.Errorf("%s is listed twice", r.ID)
		}
		seen[r.ID] = true
		if !pullRequestRules[r.ID] && (!fires[r.ID] || !spares[r.ID]) {
			t.Errorf("%s needs a case that fires (has one: %t) and one that must not (has one: %t)", r.ID, fires[r.ID],
				spares[r.ID])
		}
		if r.Severity == 0 || r.Summary == "" || r.Doc.Why == "" || r.Doc.Example == "" || r.Doc.Remedy == "" {
			t.Errorf("%s lacks its severity, summary, reason, example or remedy", r.ID)
		}
	}
}
