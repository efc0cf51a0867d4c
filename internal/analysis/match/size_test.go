package match_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/planward/planward/internal/analysis/match"
	"github.com/planward/planward/internal/analysis/predict"
	"github.com/planward/planward/internal/terraform/config"
)

func TestALargeMapVouchesBesideALongList(t *testing.T) {
	const source = `
terraform {
  backend "local" {}
}
resource "random_id" "LABEL" {
  for_each    = toset([for i in range(600) : "site-${i}"])
  byte_length = 4
}
output "list" { value = values(random_id.LABEL)[*].hex }
output "map" { value = { for site, id in random_id.LABEL : site => id.hex } }
`
	side := func(label string) *config.Repo {
		return config.NewRepo(fstest.MapFS{"main.tf": {Data: []byte(strings.ReplaceAll(source, "LABEL", label))}})
	}
	states, _ := predict.States(t.Context(), predict.Input{Base: side("id"), Head: side("suffix")})
	pairs := match.Missed(t.Context(), states[0], match.Verdicts{}).Pairs
	if len(pairs) != 600 {
		t.Errorf("%d pairs, want 600", len(pairs))
	}
	for _, p := range pairs {
		if p.Old.Addr.Key != p.New.Addr.Key {
			t.Fatalf("%s is paired with %s", p.Old.Addr, p.New.Addr)
		}
	}
}
