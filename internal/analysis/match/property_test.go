package match_test

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	tfjson "github.com/hashicorp/terraform-json"
	"pgregory.net/rapid"

	"github.com/planward/planward/internal/analysis/analysistest"
	"github.com/planward/planward/internal/analysis/match"
	"github.com/planward/planward/internal/terraform/eval"
	"github.com/planward/planward/internal/terraform/plan"
	"github.com/planward/planward/internal/testenv"
)

type sample struct {
	dir   string
	truth analysistest.Truth
	req   match.Request
}

func samples(t *testing.T) []sample {
	var all []sample
	for _, dir := range testenv.Cases(t, "moves") {
		for _, sources := range []mode{withSource, planOnly} {
			s := load(t, dir, sources)
			req := match.Request{From: s, To: s}
			for _, c := range s.Plan.Changes {
				switch c.Action {
				case plan.Delete:
					req.Old = append(req.Old, c)
				case plan.Create:
					req.New = append(req.New, c)
				}
			}
			all = append(all, sample{dir, analysistest.ReadTruth(t, dir), req})
		}
	}
	return all
}

// told prints all that a result says.
func told(r match.Result) []string {
	var lines []string
	for _, p := range r.Pairs {
		lines = append(lines, fmt.Sprint(p.Old.Addr, p.New.Addr, p.Confidence, p.Changes, p.Evidence))
	}
	for _, g := range r.Ambiguous {
		for _, c := range slices.Concat(g.Old, g.New) {
			lines = append(lines, c.Addr.String()+g.Settle.String())
		}
	}
	for _, x := range r.Rejected {
		lines = append(lines, x.Old.Addr.String()+x.Reason.String())
	}
	return lines
}

func TestShufflingChangesNothing(t *testing.T) {
	all := samples(t)
	testenv.Check(t, func(t *rapid.T) {
		req := all[rapid.IntRange(0, len(all)-1).Draw(t, "case")].req
		want := told(match.Run(t.Context(), req))
		req.Old, req.New = rapid.Permutation(req.Old).Draw(t, "old"), rapid.Permutation(req.New).Draw(t, "new")
		if diff := cmp.Diff(want, told(match.Run(t.Context(), req))); diff != "" {
			t.Fatal(diff)
		}
	})
}

// The unrelated objects are copies of the case's own with other strings, so
// they share every default. Enough of them make the indexes decide.
func TestUnrelatedObjectsMakeNoWrongPair(t *testing.T) {
	all := samples(t)
	testenv.Check(t, func(rt *rapid.T) {
		own := all[rapid.IntRange(0, len(all)-1).Draw(rt, "case")]
		var doc tfjson.Plan
		if err := json.Unmarshal(testenv.ReadFile(t, filepath.Join(own.dir, "plan.json.gz")), &doc); err != nil {
			rt.Fatal(err)
		}
		originals := doc.ResourceChanges
		worded := map[string]bool{} // a type with no string of its own has twins, not strangers
		for _, c := range originals {
			if _, n := reword(c.Change.After, ""); c.Change.Actions.Create() {
				worded[c.Type] = n > 0
			}
		}
		for i := range rapid.SampledFrom([]int{1, 3, 40}).Draw(rt, "copies") {
			for j, c := range originals {
				candidate := c.Change.Actions.Create() || c.Change.Actions.Delete()
				if !worded[c.Type] || !candidate || rapid.IntRange(0, 9).Draw(rt, "skip") == 0 {
					continue
				}
				stranger, change := *c, *c.Change
				stranger.Name, stranger.Index, stranger.ModuleAddress = fmt.Sprintf("other_%d_%d", i, j), nil, ""
				stranger.Address, stranger.PreviousAddress, stranger.Change = c.Type+"."+stranger.Name, "", &change
				change.Before, _ = reword(change.Before, stranger.Name)
				change.After, _ = reword(change.After, stranger.Name)
				doc.ResourceChanges = append(doc.ResourceChanges, &stranger)
			}
		}
		data, err := json.Marshal(doc)
		if err != nil {
			rt.Fatal(err)
		}
		s := *own.req.To
		if s.Plan, err = plan.Read(data); err != nil {
			rt.Fatal(err)
		}
		s.Eval = eval.New(s.Head, s.Plan, "")
		for _, p := range match.Missed(rt.Context(), &s, match.Verdicts{}).Pairs {
			if isMove(p) && !slices.Contains(slices.Concat(own.truth.Moves, own.truth.Undecidable), rename(p)) {
				rt.Fatalf("%s: wrong pair %s to %s: %s", own.dir, p.Old.Addr, p.New.Addr, p.Evidence)
			}
		}
	})
}

// reword returns a copy of decoded JSON with every string but the region made
// its own, and how many there were.
func reword(v any, mark string) (any, int) {
	count := 0
	switch v := v.(type) {
	case string:
		if v != "" {
			return v + mark, 1
		}
	case []any:
		items := make([]any, len(v))
		for i, item := range v {
			var n int
			items[i], n = reword(item, mark)
			count += n
		}
		return items, count
	case map[string]any:
		members := map[string]any{}
		for name, member := range v {
			var n int
			if members[name] = member; name != "region" {
				members[name], n = reword(member, mark)
			}
			count += n
		}
		return members, count
	}
	return v, 0
}
