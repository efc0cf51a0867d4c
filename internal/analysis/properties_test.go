package analysis_test

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"testing"
	"testing/fstest"

	"pgregory.net/rapid"

	"github.com/planward/planward/internal/analysis"
	"github.com/planward/planward/internal/analysis/analysistest"
	"github.com/planward/planward/internal/analysis/fate"
	"github.com/planward/planward/internal/analysis/match"
	"github.com/planward/planward/internal/analysis/rules"
	"github.com/planward/planward/internal/analysis/state"
	"github.com/planward/planward/internal/analysis/versions"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/settings"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/catalog"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/plan"
	"github.com/planward/planward/internal/testenv"
)

// cases holds every rule and move case, read once.
var cases []analysis.Input

// drawCase picks a real plan with its source. Most of their types are cheap
// ones, so half of the time the settings make every loss block.
func drawCase(t *testing.T) func(*rapid.T) analysis.Input {
	t.Helper()
	if cases == nil {
		for _, dir := range slices.Concat(testenv.Cases(t, "rules"), testenv.Cases(t, "moves")) {
			if in := analysistest.Input(t, dir); len(in.States) > 0 {
				cases = append(cases, in)
			}
		}
	}
	return func(t *rapid.T) analysis.Input {
		in := cases[rapid.IntRange(0, len(cases)-1).Draw(t, "case")]
		if rapid.Bool().Draw(t, "precious") {
			in.Settings.Stakes.Data = []settings.Pattern{"*"}
		}
		return in
	}
}

func review(t *rapid.T, in analysis.Input, order []*rules.Rule) *report.Report {
	r, err := analysis.RunRules(t.Context(), in, order)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestEveryDeleteHasOneFate(t *testing.T) {
	drawCase(t)
	for _, in := range cases {
		input := fate.Input{
			Head: in.Head, Base: in.Base, Versions: versions.Read(in.Head, in.Base, nil),
			Pairs: map[*state.State]match.Result{},
		}
		for _, given := range in.States {
			given.Root = cmp.Or(given.Root, ".")
			s := state.New(given.StateID, given.Plan, in.Head.Tree(given.Root, ""), in.Base.Tree(given.Root, ""))
			input.States, input.Pairs[s] = append(input.States, s), match.Run(t.Context(), match.Unmoved(s, match.Verdicts{}))
		}
		set := fate.Decide(t.Context(), input)
		fates, causes := map[*plan.Change]int{}, map[*plan.Change]int{}
		for f := range set.All() {
			fates[f.Change]++
		}
		for _, cause := range set.Causes {
			for _, f := range cause.Objects {
				if causes[f.Change]++; f.Cause != cause {
					t.Errorf("%s is listed under a cause that is not its own", f.Object)
				}
			}
		}
		for _, s := range input.States {
			for _, c := range s.Plan.Changes {
				if c.Addr.Mode != addr.Managed || !c.Action.Destroys() && !c.Action.Forgets() {
					continue
				}
				if f := set.Of(s, c); fates[c] != 1 || causes[c] != 1 || f.Outcome == fate.Kept ||
					f.Outcome == fate.Moved {
					t.Errorf("%s (%s) has %d fates and %d causes, and outcome %d", c.Addr, c.Action, fates[c],
						causes[c], f.Outcome)
				}
			}
		}
	}
}

func TestOrderOfRulesMakesNoDifference(t *testing.T) {
	draw := drawCase(t)
	testenv.Check(t, func(t *rapid.T) {
		in := draw(t)
		want, _ := json.Marshal(review(t, in, rules.All()))
		got, _ := json.Marshal(review(t, in, rapid.Permutation(rules.All()).Draw(t, "order")))
		if len(want) == 0 || string(got) != string(want) {
			t.Fatalf("got\n%s\nwant\n%s", got, want)
		}
	})
}

// blockingLosses returns the objects that a plan loses for good, and for which
// the review fails.
func blockingLosses(r *report.Report) map[string]bool {
	lost := map[string]bool{}
	for _, f := range r.Findings {
		planned := slices.ContainsFunc(r.States, func(s report.State) bool { return s.StateID == f.StateID })
		for _, loss := range f.Lost {
			if planned && f.Blocks(report.High) && loss.Stake != catalog.Remade {
				lost[loss.Address.String()] = true
			}
		}
	}
	return lost
}

func TestNoOtherRuleHidesABlockingLoss(t *testing.T) {
	draw := drawCase(t)
	levels := []settings.Level{settings.Off, settings.Level(report.Low), settings.Level(report.Medium)}
	check := func(t interface{ Fatalf(string, ...any) }, before, after *report.Report) {
		still := blockingLosses(after)
		for object := range blockingLosses(before) {
			if !still[object] {
				t.Fatalf("%s no longer blocks: %+v", object, after.Findings)
			}
		}
	}
	testenv.Check(t, func(t *rapid.T) {
		in := draw(t)
		before := review(t, in, rules.All())
		in.Settings.Rules = settings.Levels{}
		for _, id := range rules.IDs() {
			if id != "destroy" && id != "replace" && rapid.Bool().Draw(t, id) {
				in.Settings.Rules[settings.RuleID(id)] = rapid.SampledFrom(levels).Draw(t, "level")
			}
		}
		check(t, before, review(t, in, rules.All()))
	})
	// With every other rule off, each case has only the fallback to go by.
	off := settings.Levels{}
	for _, id := range rules.IDs() {
		if id != "destroy" && id != "replace" {
			off[settings.RuleID(id)] = settings.Off
		}
	}
	for _, in := range cases {
		in.Settings.Stakes.Data = []settings.Pattern{"*"}
		before := analysistest.Run(t, in)
		in.Settings.Rules = off
		check(t, before, analysistest.Run(t, in))
	}
}

func TestEqualTreesGiveNoNewFinding(t *testing.T) {
	check := func(t interface{ Errorf(string, ...any) }, name string, files fs.FS) {
		head := config.NewRepo(files)
		r, err := analysis.Run(context.Background(), analysis.Input{Head: head, Base: head.Beside(files)})
		if err != nil {
			t.Errorf("%s: %v", name, err)
			return
		}
		for _, f := range r.Findings {
			if !f.Preexisting {
				t.Errorf("%s: new %s: %s", name, f.Rule, f.Message)
			}
		}
	}
	var trees []fs.FS
	for _, dir := range testenv.Cases(t, "rules") {
		for _, side := range []string{"base", "head"} {
			if _, err := os.Stat(filepath.Join(dir, side)); err == nil {
				trees = append(trees, os.DirFS(filepath.Join(dir, side)))
				check(t, filepath.Join(filepath.Base(dir), side), trees[len(trees)-1])
			}
		}
	}
	check(t, "features of both tools", testenv.MapFS(map[string]string{"main.tf": `
		terraform {
		  required_version = ">= 1.8"
		  encryption {}
		}
		variable "token" { ephemeral = true }`}))

	// Several trees side by side share workflows and pins, and meet new faults.
	testenv.Check(t, func(t *rapid.T) {
		files := fstest.MapFS{}
		for i, n := range rapid.SliceOfN(rapid.IntRange(0, len(trees)-1), 2, 4).Draw(t, "trees") {
			dir := rapid.SampledFrom([]string{".", fmt.Sprint("env", i)}).Draw(t, "folder")
			err := fs.WalkDir(trees[n], ".", func(name string, _ fs.DirEntry, err error) error {
				if data, unreadable := fs.ReadFile(trees[n], name); unreadable == nil {
					files[path.Join(dir, name)] = &fstest.MapFile{Data: data}
				}
				return err
			})
			if err != nil {
				t.Fatal(err)
			}
		}
		check(t, "a mix", files)
	})
}
