package moves_test

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/planward/planward/internal/analysis"
	"github.com/planward/planward/internal/analysis/analysistest"
	"github.com/planward/planward/internal/analysis/state"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/plan"
	"github.com/planward/planward/internal/testenv"
)

var refactors = flag.Int("refactors", 8, "generated refactorings to fix and plan with the real tool")

// A design is three modules, each calling the next, and the objects that an
// earlier design left in the state.
type design struct {
	levels  [3][]*declaration
	objects map[addr.Instance][]step // by address in the state
	names   int
	*rand.Rand
}

// A declaration is a resource, or a call of the next level.
type declaration struct {
	name   string
	isCall bool
	keys   []addr.Key
}

// A step names an instance by position, so that it outlives a change of name or keys.
type step struct {
	*declaration
	position int
}

var keySets = [][]addr.Key{
	{{}}, {{}}, {addr.IntKey(0)}, {addr.IntKey(0), addr.IntKey(1)},
	{addr.StringKey("p"), addr.StringKey("q")}, {addr.StringKey(`x"${`), addr.StringKey("y")},
}

func (d *design) declare(level int, isCall bool, keys []addr.Key) *declaration {
	d.names++
	decl := &declaration{fmt.Sprint("n", d.names), isCall, keys}
	d.levels[level] = append(d.levels[level], decl)
	return decl
}

func newDesign(seed uint64) *design {
	d := &design{Rand: rand.New(rand.NewPCG(seed, 2)), objects: map[addr.Instance][]step{}}
	for level := range d.levels {
		for i := range 4 {
			if isCall := i >= 2; !isCall || level == 0 || level == 1 && i == 2 {
				d.declare(level, isCall, keySets[d.IntN(len(keySets))])
			}
		}
	}
	var expand func([]step)
	expand = func(path []step) {
		for _, decl := range d.levels[len(path)] {
			for position := range decl.keys {
				if next := append(slices.Clone(path), step{decl, position}); decl.isCall {
					expand(next)
				} else {
					d.objects[addressOf(next)] = next
				}
			}
		}
	}
	expand(nil)
	return d
}

// addressOf is zero for an object that is no longer declared.
func addressOf(path []step) (at addr.Instance) {
	for _, s := range path {
		switch {
		case s.position >= len(s.keys):
			return addr.Instance{}
		case s.isCall:
			at.Module = at.Module.Child(s.name, s.keys[s.position])
		default:
			at.Type, at.Name, at.Key = "terraform_data", s.name, s.keys[s.position]
		}
	}
	return at
}

// refactor renames, rekeys or lifts one declaration.
func (d *design) refactor() {
	level := d.IntN(len(d.levels))
	decl := d.levels[level][d.IntN(len(d.levels[level]))]
	switch d.IntN(5) {
	case 0, 1:
		d.names++
		decl.name = fmt.Sprint("n", d.names)
	case 2, 3:
		decl.keys = slices.Clone(keySets[d.IntN(len(keySets))])
		d.Shuffle(len(decl.keys), func(i, j int) { decl.keys[i], decl.keys[j] = decl.keys[j], decl.keys[i] })
	default:
		if decl.isCall || level == 0 {
			return
		}
		lifted := d.declare(0, false, nil)
		d.levels[level] = slices.DeleteFunc(d.levels[level], func(other *declaration) bool { return other == decl })
		for _, at := range slices.SortedFunc(maps.Keys(d.objects), addr.Instance.Compare) {
			if path := d.objects[at]; path[len(path)-1].declaration == decl {
				d.objects[at] = []step{{lifted, len(lifted.keys)}}
				lifted.keys = append(lifted.keys, addr.StringKey(fmt.Sprint("k", len(lifted.keys))))
			}
		}
		d.declare(level, false, keySets[0]) // no module is left empty
	}
}

func (d *design) files() files {
	f := files{}
	for level, name := range []string{"main.tf", "m1/main.tf", "m1/m2/main.tf"} {
		for _, decl := range d.levels[level] {
			var names []string
			for _, key := range decl.keys {
				if name, ok := key.Name(); ok {
					names = append(names, addr.Quote(name))
				}
			}
			header, meta := fmt.Sprintf("resource \"terraform_data\" %q {\n", decl.name), ""
			if decl.isCall {
				header = fmt.Sprintf("module %q {\nsource = \"./m%d\"\n", decl.name, level+1)
			}
			if len(names) > 0 {
				meta = "for_each = toset([" + strings.Join(names, ", ") + "])\n"
			} else if len(decl.keys) != 1 || !decl.keys[0].IsZero() {
				meta = fmt.Sprintf("count = %d\n", len(decl.keys))
			}
			f[name] += header + meta + "}\n\n"
		}
	}
	return f
}

// TestGeneratedRefactorings fixes each in two goes, so that the second meets
// the blocks of the first.
func TestGeneratedRefactorings(t *testing.T) {
	planner := testenv.NewPlanner(t, "terraform", nil)
	for seed := range uint64(*refactors) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			d, work := newDesign(seed), t.TempDir()
			base := d.files()
			testenv.WriteFiles(t, work, base)
			planner.Run(t, work, "get")
			planner.Run(t, work, "apply", "-auto-approve")
			for range 1 + d.IntN(4) {
				d.refactor()
			}
			head := d.files()
			for _, share := range []int{1 + d.IntN(2), 2} {
				testenv.WriteFiles(t, work, head)
				planner.Run(t, work, "get")
				planner.Run(t, work, "plan", "-refresh=false", "-out=saved")
				p, err := plan.Read(planner.Run(t, work, "show", "-json", "saved"))
				if err != nil {
					t.Fatal(err)
				}
				in := analysis.Input{Head: head.repo(), Base: base.repo(),
					States: []state.State{{StateID: report.StateID{Root: "."}, Plan: p}}}
				in.Pairs = d.missed(p)
				in.Pairs = in.Pairs[:len(in.Pairs)*share/2]
				r := analysistest.Run(t, in)
				checkFinal(t, in, head)
				head = head.with(t, r.Edits)
				testenv.WriteFiles(t, work, head)
				got, want := planner.Outline(t, work), expectedMoves(in, r)
				for _, pair := range in.Pairs {
					if !slices.ContainsFunc(r.Moves, func(m report.Move) bool { return m.To == pair.To }) {
						t.Errorf("no block moves %s to %s", pair.From, pair.To)
					}
				}
				// An object that is destroyed anyway may lose a move on its way there.
				maps.DeleteFunc(want, func(from, to string) bool {
					return got.Moves[from] != to && p.Change(instance(t, to)) != nil &&
						p.Change(instance(t, to)).Action == plan.Delete
				})
				if diff := cmp.Diff(want, got.Moves); diff != "" || len(got.Errors) > 0 {
					t.Errorf("errors %q; moves (-reported +planned):\n%s", got.Errors, diff)
				}
				t.Logf("%d blocks for %d moves", len(r.Blocks), len(r.Moves))
				if t.Failed() {
					t.Fatalf("%v", head)
				} else if share == 2 {
					return
				}
			}
		})
	}
}

// missed returns the true pairs among a plan's deletes and creates.
func (d *design) missed(p *plan.Plan) (pairs []report.Rename) {
	for _, c := range p.Changes {
		from := c.Addr
		if c.Moved() {
			from = c.Previous
		}
		if to := p.Change(addressOf(d.objects[from])); c.Action == plan.Delete && to != nil &&
			to.Action == plan.Create {
			pairs = append(pairs, report.Rename{From: c.Addr, To: to.Addr})
		}
	}
	return pairs
}

func instance(t *testing.T, text string) addr.Instance {
	t.Helper()
	at, err := addr.ParseInstance(text)
	if err != nil {
		t.Fatal(err)
	}
	return at
}
