package analysis_test

import (
	"strings"
	"testing"

	"github.com/planward/planward/internal/analysis/analysistest"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/testenv"
)

// TestAnUpgradePassesOnlyWithAnEmptyPlan holds what lets a bot merge upgrades.
func TestAnUpgradePassesOnlyWithAnEmptyPlan(t *testing.T) {
	seen := map[bool]bool{}
	for _, dir := range testenv.Cases(t, "rules") {
		if !strings.Contains(dir, "upgrade-changes-plan") {
			continue
		}
		in := analysistest.Input(t, dir)
		fires := len(analysistest.Findings(analysistest.Run(t, in), "upgrade-changes-plan")) > 0
		in.Settings.RequireEmptyUpgradePlan = true
		r := analysistest.Run(t, in)
		if fires && !r.Fails(report.High) || r.Effect == report.EffectNone && r.Fails(report.High) {
			t.Errorf("%s has the effect %s, and fails: %t", dir, r.Effect, r.Fails(report.High))
		}
		seen[r.Fails(report.High)] = true
	}
	if len(seen) != 2 {
		t.Errorf("the cases only end in %v", seen)
	}
}
