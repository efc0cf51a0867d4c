package eval_test

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/eval"
	"github.com/planward/planward/internal/terraform/plan"
	"github.com/planward/planward/internal/testenv"
)

// multiplied returns a real plan with its changes replaced by copies of them.
func multiplied(t testing.TB, file string, copies func(change string) []string) *plan.Plan {
	var whole map[string]json.RawMessage
	var changes []json.RawMessage
	if err := json.Unmarshal(testenv.ReadFile(t, file), &whole); err != nil {
		t.Fatal(err)
	}
	if err := json.Unmarshal(whole["resource_changes"], &changes); err != nil {
		t.Fatal(err)
	}
	var all []string
	for _, c := range changes {
		all = append(all, copies(string(c))...)
	}
	whole["resource_changes"] = json.RawMessage("[" + strings.Join(all, ",") + "]")
	data, err := json.Marshal(whole)
	if err != nil {
		t.Fatal(err)
	}
	p, err := plan.Read(data)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// references evaluates every unknown argument of a plan, and counts what it finds.
func references(ev *eval.Evaluator, p *plan.Plan) (n int) {
	for _, c := range p.Changes {
		for _, name := range ev.Arguments(c.Addr.Resource) {
			if c.Action == plan.Create && !c.After().Attr(name).Known() {
				for range ev.Attr(c.Addr, name).Refs() {
					n++
				}
			}
		}
	}
	return n
}

// shiftedPlan has n instances of terraform_data.counted, and n of .shifted.
func shiftedPlan(t testing.TB, n int) *plan.Plan {
	return multiplied(t, "testdata/language/plan.json.gz", func(change string) (copies []string) {
		for _, name := range []string{"counted", "shifted"} {
			for i := 0; i < n && strings.Contains(change, name+`[0]"`); i++ {
				copies = append(copies, strings.NewReplacer(name+"[0]", name+addr.IntKey(i).String(), `"index":0`, fmt.Sprint(`"index":`, i)).Replace(change))
			}
		}
		return copies
	})
}

func shiftedTree(n int, input string) *config.Tree {
	return treeOf("main.tf", fmt.Sprintf(`
locals { by_name = { for n, c in terraform_data.counted : "n${n}" => c } }
resource "terraform_data" "counted" { count = %d }
resource "terraform_data" "shifted" {
  count = %[1]d
  input = %s
}`, n, input))
}

var indexings = []string{
	`terraform_data.counted[count.index].id`,
	`element(terraform_data.counted[*].id, count.index)`,
	`lookup(local.by_name, "n${count.index}").id`,
	`values(local.by_name)[index(keys(local.by_name), "n${count.index}")].id`,
	`concat([for c in terraform_data.counted : c.id], [""])[count.index]`,
}

// The budget grows with the plan only in proportion, so quadratic work exhausts it.
func TestIndexingALargeResourceIsLinear(t *testing.T) {
	const n = 5000
	p := shiftedPlan(t, n)
	for _, input := range indexings {
		ev := eval.New(shiftedTree(n, input), p, "")
		if got := references(ev, p); got != n || ev.Exhausted() {
			t.Errorf("%s: %d references, exhausted %t", input, got, ev.Exhausted())
		}
	}
}

func BenchmarkIndexing(b *testing.B) {
	for _, n := range []int{500, 5000} {
		p, tree := shiftedPlan(b, n), shiftedTree(n, indexings[1])
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			for b.Loop() {
				references(eval.New(tree, p, ""), p)
			}
		})
	}
}

func BenchmarkModules(b *testing.B) {
	dir := testenv.Path(b, "testdata", "scale-template")
	p := multiplied(b, dir+"/plan.json.gz", func(change string) (copies []string) {
		for i := range 500 {
			copies = append(copies, strings.ReplaceAll(change, "s00000", fmt.Sprintf("s%05d", i)))
		}
		return copies
	})
	for name, tree := range map[string]*config.Tree{"source": config.NewRepo(os.DirFS(dir+"/head")).Tree(".", p.Tool), "plan": nil} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				b.ReportMetric(float64(references(eval.New(tree, p, ""), p)), "references")
			}
		})
	}
}
