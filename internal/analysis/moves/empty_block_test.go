package moves_test

import (
	"slices"
	"testing"

	"github.com/planward/planward/internal/analysis/analysistest"
	"github.com/planward/planward/internal/report"
)

func TestAnEmptyBlockChangesRootsOnlyWithOthers(t *testing.T) {
	const old = `delete random_uuid.tenant {"id": "0a1b", "result": "0a1b"}`
	const created = `create random_uuid.tenant {} {"after_unknown": {"id": true, "result": true}}`
	for handedOver, plans := range map[bool]map[string]writtenPlan{
		false: split(old, created),
		true:  split(old+"\n"+bucket("delete", "logs"), created+"\n"+bucket("create", "logs")),
	} {
		in, _ := inputOf(t, plans, nil)
		in.Base = files{
			"app/main.tf":  "resource \"random_uuid\" \"tenant\" {}\nresource \"aws_s3_bucket\" \"logs\" {}\n",
			"data/main.tf": "terraform {}\n",
		}.repo()
		findings := analysistest.Run(t, in).Findings
		if slices.ContainsFunc(findings, func(f report.Finding) bool { return f.Rule == "destroy" }) == handedOver {
			t.Errorf("handed over is not %t: %v", handedOver, findings[0].Message)
		}
	}
}
