package moves

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"mvdan.cc/sh/v3/shell"
	"pgregory.net/rapid"

	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/testenv"
)

func TestCommandsMakeTheMovesWithoutOverwriting(t *testing.T) {
	var places []addr.Instance
	for _, key := range []string{"a", "it's", "$(x) `y`", "*", "two\nlines", `\"`} {
		places = append(places, addr.Resource{Type: "aws_vpc", Name: "a"}.Instance(addr.StringKey(key)))
	}
	testenv.Check(t, func(t *rapid.T) {
		id := report.StateID{Root: "my root"}
		r := &report.Report{States: []report.State{{StateID: id}}}
		state, want := map[string]int{}, map[string]int{}
		targets := rapid.Permutation(places).Draw(t, "targets")
		for i, from := range places[:rapid.IntRange(1, len(places)).Draw(t, "objects")] {
			if state[from.String()], want[targets[i].String()] = i, i; from != targets[i] {
				r.Moves = append(r.Moves, report.Move{StateID: id, Rename: report.Rename{From: from, To: targets[i]}})
			}
		}
		for line := range strings.Lines(Commands(r, nil)) {
			words, err := shell.Fields(line, nil)
			if err != nil || len(words) != 6 ||
				!slices.Equal(words[:4], []string{"terraform", "-chdir=my root", "state", "mv"}) {
				t.Fatalf("%s reads as %q, %v", line, words, err)
			}
			object, found := state[words[4]]
			if _, taken := state[words[5]]; taken || !found {
				t.Fatalf("%s fails on %v", line, state)
			}
			delete(state, words[4])
			state[words[5]] = object
		}
		if !maps.Equal(state, want) {
			t.Fatalf("got %v, want %v", state, want)
		}
	})
}

func TestNear(t *testing.T) {
	for pair, want := range map[[2]string]bool{
		{"config", "confg"}: true, {"west", "wets"}: true, {"app-config", "App_config"}: true, {"log", "logs"}: true,
		{"web1", "web2"}: false, {"a", "b"}: false, {"east", "west"}: false, {"orders", "stock"}: false,
	} {
		if got := Near(pair[0], pair[1]); got != want {
			t.Errorf("Near(%q, %q) = %t", pair[0], pair[1], got)
		}
	}
}
