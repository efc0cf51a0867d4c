package replay

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/planward/planward/internal/terraform/addr"
)

// statement reads "FROM TO" or "MODULE FROM TO", with t for terraform_data.
func statement(t *testing.T, text string) (s Statement) {
	t.Helper()
	words := strings.Fields(text)
	if len(words) == 3 {
		s.In, words = endpoint(t, words[0]).Instance.Module, words[1:]
	}
	s.From, s.To = endpoint(t, words[0]), endpoint(t, words[1])
	return s
}

func endpoint(t *testing.T, text string) addr.Endpoint {
	t.Helper()
	e, err := addr.ParseEndpoint(strings.ReplaceAll(text, "t.", "terraform_data."))
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func TestRun(t *testing.T) {
	// The root has the counted resource c and the call n, which has the counted resource c.
	config := &scene{levels: [3]level{
		{resources: map[string]Repetition{"c": Count}, calls: map[string]Repetition{"n": Single}},
		{resources: map[string]Repetition{"c": Count}},
	}}
	for name, c := range map[string]struct {
		blocks  []string
		objects string
		want    string // where the first object ends
		fault   FaultKind
	}{
		"implied":              {nil, "t.c", "t.c[0]", 0},
		"implied, but named":   {[]string{"t.a[1] t.c[1]"}, "t.c", "t.c", 0},
		"a chain in any order": {[]string{"t.b t.c", "t.a t.b"}, "t.a[0]", "t.c[0]", 0},
		"outer, then inner": {[]string{"module.n t.a t.c", "module.m module.n"}, "module.m.t.a[0]",
			"module.n.t.c[0]", 0},
		"out before its module":    {[]string{"module.m module.n", "module.m.t.a t.c"}, "module.m.t.a[0]", "t.c[0]", 0},
		"a path needs its key":     {[]string{"module.m.t.a t.c"}, "module.m[0].t.a", "module.m[0].t.a", 0},
		"occupied by a sibling":    {[]string{"t.a t.c"}, "t.a[0] t.c[1]", "t.a[0]", 0},
		"an address given twice":   {nil, "t.a t.a", "t.a", 0},
		"an index still in use":    {[]string{"t.c[0] t.c[1]"}, "", "", StillDeclared},
		"one target":               {[]string{"t.a t.c", "t.b t.c"}, "", "", SharedTarget},
		"one source, in two files": {[]string{"module.n.t.a t.b", "module.n t.a t.c"}, "", "", SharedSource},
		"a ring":                   {[]string{"t.a t.b", "t.b t.a"}, "", "", Cycle},
		"to itself":                {[]string{"t.a t.a"}, "", "", Redundant},
	} {
		in := Input{Config: config, Implies: Resources}
		for _, text := range c.blocks {
			in.Statements = append(in.Statements, statement(t, text))
		}
		for text := range strings.FieldsSeq(c.objects) {
			in.Objects = append(in.Objects, endpoint(t, text).Instance)
		}
		switch r := Run(in); {
		case c.fault != 0 && (len(r.Faults) != 1 || r.Faults[0].Kind != c.fault), c.fault == 0 && len(r.Faults) > 0:
			t.Errorf("%s: faults %v", name, r.Faults)
		case c.fault == 0 && r.Outcomes[0].At != endpoint(t, c.want).Instance:
			t.Errorf("%s: the object ends at %s", name, r.Outcomes[0].At)
		}
	}
}

func TestNoObjectIsLostAndCarryAgrees(t *testing.T) {
	for seed := range uint64(200) {
		in := newScene(rand.New(rand.NewPCG(seed, 3))).input(Nothing)
		var ends []addr.Instance
		for i, o := range Run(in).Outcomes {
			at := in.Objects[i]
			for _, by := range o.By {
				at, _ = in.Statements[by].Carry(at)
			}
			if ends = append(ends, o.At); at != o.At {
				t.Fatalf("seed %d: %s ends at %s, but its statements carry it to %s", seed, in.Objects[i], o.At, at)
			}
		}
		if slices.SortFunc(ends, addr.Instance.Compare); len(slices.Compact(ends)) != len(in.Objects) {
			t.Fatalf("seed %d: two objects end at one address", seed)
		}
	}
}

// BenchmarkRun gives each object a block of its own, within one renamed module.
func BenchmarkRun(b *testing.B) {
	from, to := addr.ModuleOf(addr.Call{Name: "m"}), addr.ModuleOf(addr.Call{Name: "n"})
	for _, n := range []int{1_000, 10_000} {
		in := Input{Config: &scene{}, Implies: Resources,
			Statements: []Statement{{From: addr.ModuleEndpoint(from), To: addr.ModuleEndpoint(to)}}}
		for i := range n {
			old := addr.Endpoint{Instance: addr.Resource{Type: "terraform_data", Name: "a"}.Instance(addr.IntKey(i))}
			in.Objects = append(in.Objects, old.In(from).Instance)
			in.Statements = append(in.Statements,
				Statement{From: old.In(to), To: old.WithKey(addr.StringKey(fmt.Sprint(i))).In(to)})
		}
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			for b.Loop() {
				Run(in)
			}
		})
	}
}
