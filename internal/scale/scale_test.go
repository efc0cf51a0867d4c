package scale_test

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/planward/planward/internal/analysis"
	"github.com/planward/planward/internal/analysis/analysistest"
	"github.com/planward/planward/internal/analysis/state"
	"github.com/planward/planward/internal/scale"
	"github.com/planward/planward/internal/terraform/plan"
	"github.com/planward/planward/internal/testenv"
)

func write(t testing.TB, shape scale.Shape, n int) string {
	t.Helper()
	dir := t.TempDir()
	if err := scale.Write(testenv.Path(t, "testdata"), shape, n, dir); err != nil {
		t.Fatal(err)
	}
	return dir
}

// input adds the plans that name no root to a case.
func input(t testing.TB, dir string) analysis.Input {
	t.Helper()
	in := analysistest.Input(t, dir)
	unnamed, _ := filepath.Glob(filepath.Join(dir, scale.PlanFolder, "*.json")) // the pattern is sound
	for _, file := range unnamed {
		p, err := plan.Read(testenv.ReadFile(t, file))
		if err != nil {
			t.Fatal(err)
		}
		in.States = append(in.States, state.State{Plan: p})
	}
	return in
}

// The sizes are past the point at which pairing relies on its indexes.
func TestSizeCostsNoPair(t *testing.T) {
	for shape, n := range map[scale.Shape]int{
		scale.Moves: 1000, scale.Twins: 200, scale.Shared: 200, scale.Chain: 200, scale.Unchanged: 200, scale.Roots: 5,
		scale.Updates: 200, scale.Source: 5, scale.Unnamed: 5, scale.Alone: 5, scale.Separate: 5, scale.Renamed: 5,
	} {
		t.Run(string(shape), func(t *testing.T) {
			r := analysistest.Run(t, input(t, write(t, shape, n)))
			if len(r.Moves) != shape.Moves(n) || len(r.States) > 0 && r.States[0].PlanOnly != (shape == scale.Alone) {
				t.Errorf("found %d moves, want %d; notes: %v", len(r.Moves), shape.Moves(n), r.Notes)
			}
			if shape == scale.Updates && len(r.Changes) != n+2 {
				t.Errorf("%d changes are listed, want the updates and the rename's two", len(r.Changes))
			}
			if shape == scale.Twins && (len(r.Ambiguous) != 1 || len(r.Ambiguous[0].From) != n || len(r.Ambiguous[0].To) != n) {
				t.Errorf("%d groups, want one of all the twins", len(r.Ambiguous))
			}
		})
	}
}

// BenchmarkReview covers reading the files and the analysis, in one process.
func BenchmarkReview(b *testing.B) {
	for _, c := range []struct {
		shape scale.Shape
		n     int
	}{
		{scale.Moves, 10_000}, {scale.Twins, 5000}, {scale.Shared, 5000}, {scale.Chain, 2000},
		{scale.Unchanged, 50_000}, {scale.Updates, 10_000}, {scale.Roots, 2000}, {scale.Source, 500},
		{scale.Unnamed, 2000}, {scale.Alone, 2000}, {scale.Separate, 500}, {scale.Renamed, 2000},
	} {
		for _, n := range []int{c.n / 10, c.n} {
			b.Run(fmt.Sprintf("%s/%d", c.shape, n), func(b *testing.B) {
				dir := write(b, c.shape, n)
				b.ReportAllocs()
				for b.Loop() {
					analysistest.Run(b, input(b, dir))
				}
			})
		}
	}
}
