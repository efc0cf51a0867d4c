package replay

import (
	"flag"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/planward/planward/internal/testenv"
)

var scenes = flag.Int("scenes", 25, "generated sets of blocks to plan with each real tool")

func TestAgreesWithTheRealTools(t *testing.T) {
	for tool, implies := range map[string]Implies{"terraform": Resources, "tofu": Modules} {
		t.Run(tool, func(t *testing.T) {
			planner, dir := testenv.NewPlanner(t, tool, nil), t.TempDir()
			everyCall := level{calls: map[string]Repetition{"m": Single, "n": Single}}
			testenv.WriteFiles(t, dir, (&scene{levels: [3]level{everyCall, everyCall}}).files())
			planner.Run(t, dir, "get")

			var accepted, rejected, moved int
			for seed := range uint64(*scenes) {
				s := newScene(rand.New(rand.NewPCG(seed, 1)))
				in := s.input(implies)
				result := Run(in)
				testenv.WriteFiles(t, dir, s.files())
				outline := planner.Outline(t, dir)
				errors, moves := outline.Errors, outline.Moves
				if len(result.Faults) > 0 || len(errors) > 0 {
					rejected++
					if diff := cmp.Diff(errors, summaries(result)); diff != "" {
						t.Errorf("seed %d: errors differ (-%s +replay):\n%s\n%v", seed, tool, diff, in.Statements)
					}
					continue
				}
				accepted++
				contested := contested(in, result)
				for i, o := range result.Outcomes {
					if contested[i] {
						continue
					}
					from := in.Objects[i].String()
					got, ok := moves[from]
					if ok {
						moved++
					} else {
						got = from
					}
					if got != o.At.String() {
						t.Errorf("seed %d: %s takes %s to %s, the replay to %s\n%v", seed, tool, from, got, o.At,
							in.Statements)
					}
				}
			}
			t.Logf("%d sets accepted, with %d objects moved; %d rejected", accepted, moved, rejected)
			if moved == 0 || rejected == 0 {
				t.Error("the generator must make sets of both kinds")
			}
		})
	}
}

// contested marks the objects whose fate depends on the order of statements
// that the tools leave unordered.
func contested(in Input, result Result) map[int]bool {
	marks, r := map[int]bool{}, rand.New(rand.NewPCG(0, 0))
	in.Statements = slices.Clone(in.Statements)
	for range 30 {
		r.Shuffle(len(in.Statements), func(i, j int) {
			in.Statements[i], in.Statements[j] = in.Statements[j],
				in.Statements[i]
		})
		for i, o := range Run(in).Outcomes {
			marks[i] = marks[i] || o.At != result.Outcomes[i].At
		}
	}
	return marks
}

func summaries(r Result) []string {
	var texts []string
	for _, f := range r.Faults {
		texts = append(texts, f.Kind.String())
	}
	slices.Sort(texts)
	return slices.Compact(texts)
}
