package words

import (
	"testing"

	"github.com/planward/planward/internal/terraform/addr"
)

func TestRename(t *testing.T) {
	for _, c := range []struct {
		from, to               string
		keeps, relabels, gains bool
		movesOn                string
	}{
		{from: "random_id.logs", to: "module.logs.random_id.this", keeps: true},
		{from: "random_id.app_logs", to: `random_id.this["App-Logs"]`, keeps: true},
		{from: "random_id.this[0]", to: "module.logs.random_id.this[0]"},
		{from: "random_id.forum_errors", to: "random_id.api_errors", relabels: true, gains: true},
		{from: "random_id.upload", to: `random_id.this["bank_upload"]`, gains: true},
		{from: `module.ci["2025"].random_id.this`, to: `module.ci["2026"].random_id.this`, movesOn: "2026"},
		{from: "random_id.zone[0]", to: `random_id.zone["b"]`},
	} {
		from, _ := addr.ParseInstance(c.from)
		to, _ := addr.ParseInstance(c.to)
		r := Rename{from, to}
		if r.KeepsNames() != c.keeps || r.Relabels() != c.relabels || r.GainsWord() != c.gains || r.MovesOn() != c.movesOn {
			t.Errorf("got %t, %t, %t and %q, want %+v", r.KeepsNames(), r.Relabels(), r.GainsWord(), r.MovesOn(), c)
		}
	}
}
