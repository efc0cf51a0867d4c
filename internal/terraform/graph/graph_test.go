package graph

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/plan"
	"github.com/planward/planward/internal/testenv"
)

func filesOf(root, child string) fstest.MapFS {
	return fstest.MapFS{"main.tf": {Data: []byte(root)}, "m/main.tf": {Data: []byte(child)}}
}

func graphOf(root, child string) *Graph {
	return New(config.NewRepo(filesOf(root, child)).Tree(".", ""), nil)
}

func resource(t *testing.T, text string) addr.Resource {
	t.Helper()
	at, err := addr.ParseInstance(text)
	if err != nil {
		t.Fatal(err)
	}
	return at.Resource
}

const child = `
variable "in" { default = null }
variable "other" { default = null }
resource "terraform_data" "uses" { input = var.in }
resource "terraform_data" "free" {}
output "used" { value = terraform_data.uses.id }
output "free" { value = terraform_data.free.id }
`

// block writes a block with one argument on each line.
func block(header string, arguments ...string) string {
	return header + " {\n" + strings.Join(arguments, "\n") + "\n}\n"
}

func TestCycles(t *testing.T) {
	const a, local, remote = `resource "x_y" "a"`, `source = "./m"`, `source = "acme/m/aws"`
	for source, want := range map[string]string{
		block(a, "v = x_y.a.id"):                                                                            "x_y.a",
		block(a, "v = local.l") + block("locals", "l = x_y.a.id"):                                           "x_y.a local.l",
		block(a) + block(`provider "x"`, "token = x_y.a.id"):                                                "x_y.a provider.x",
		block(`module "m"`, local, "in = module.m.used"):                                                    "module.m.var.in module.m.output.used module.m.terraform_data.uses",
		block(`module "m"`, local, "in = module.m.free"):                                                    "",
		block(`module "m"`, remote, "in = module.m.any"):                                                    "",
		block(`module "m"`, remote, "count = module.m.any"):                                                 "module.m module.m.output.any",
		block(a, block("lifecycle", "ignore_changes = [x_y.b]")) + block(`resource "x_y" "b"`, "v = x_y.a"): "",
		block(a, block(`provisioner "local-exec"`, "command = x_y.a.id")):                                   "",
		block(a, block(`dynamic "x_y"`, "for_each = []", block("content", "v = x_y.a"))):                    "",
		block(a, "v = [for x_y in [] : x_y.a]"):                                                             "",
		block(`variable "v"`, block("validation", "condition = var.v > 0")):                                 "",
	} {
		var names []string
		for _, cycle := range graphOf(source, child).Cycles() {
			for _, e := range cycle {
				names = append(names, e.From.String())
			}
		}
		if got := strings.Join(names, " "); got != want {
			t.Errorf("%s\nhas the cycle %q, want %q", source, got, want)
		}
	}
}

func TestDependents(t *testing.T) {
	g := graphOf(`
resource "x_y" "a" {}
locals { id = x_y.a.id }
`+block(`module "m"`, `source = "./m"`, "in = local.id")+block(`module "far"`, `source = "acme/m/aws"`, "in = x_y.a.id")+`
resource "x_y" "second" { v = module.m.used }
resource "x_y" "free" { v = module.m.free }
resource "x_y" "waits" { depends_on = [module.m] }
resource "x_y" "beyond" { v = module.far.any }`, child)
	a := resource(t, "x_y.a")
	testenv.Equal(t, fmt.Sprint(g.Dependents(a)), "[x_y.beyond x_y.waits module.m.terraform_data.uses]")
	testenv.Equal(t, []bool{g.Reaches(ResourceID(resource(t, "x_y.second")), ResourceID(a)), g.Reaches(ResourceID(resource(t, "x_y.free")), ResourceID(a))}, []bool{true, false})
}

func sourcesOf(trace Trace) []string {
	var lines []string
	for _, s := range trace.Sources {
		line := strings.TrimSuffix(s.Node.String()+s.Key.String()+"."+s.Attr, ".")
		for _, h := range s.Hop.Chain()[1:] {
			line += " < " + strings.TrimSpace(h.Node.String()+" "+h.Part)
		}
		lines = append(lines, line)
	}
	return lines
}

const traced = `
variable "size" {}
resource "x_y" "one" {}
resource "x_y" "many" { count = 2 }
locals {
  sites = { a = { size = var.size, peer = x_y.many[1].arn, label = "x" } }
}
module "m" {
  source   = "./m"
  for_each = local.sites
  in       = each.value.peer
  other    = each.value.size
}
resource "x_y" "user" {
  for_each = local.sites
  label    = each.value.label
  tags     = merge({ Size = each.value.size }, { Peer = x_y.many[each.key].id })
  all      = join(",", x_y.many[*].name)
  module   = module.m[each.key].used
  dynamic "rule" {
    for_each = x_y.one.ports
    content {
      port = rule.value
      size = var.size
    }
  }
}`

func TestTrace(t *testing.T) {
	g, user := graphOf(traced, child), resource(t, "x_y.user")
	for _, c := range []struct {
		from addr.Resource
		path plan.Path
		want []string
	}{
		{user, plan.PathOf("tags", "Peer"), []string{"x_y.many.id"}},
		{user, plan.PathOf("tags", "Size"), []string{"var.size < x_y.user for_each.size < local.sites *.size < var.size"}},
		{user, plan.PathOf("all"), []string{"x_y.many.name"}},
		{user, plan.PathOf("rule").Index(0).Attr("port"), []string{"x_y.one.ports"}},
		{user, plan.PathOf("module"), []string{"module.m.terraform_data.uses.id < module.m.output.used"}},
		{user, plan.PathOf("label"), nil},
		{user, plan.PathOf("unset"), nil},
		{resource(t, `module.m["a"].terraform_data.uses`), plan.PathOf("input"), []string{"x_y.many[1].arn < module.m.var.in < module.m for_each.peer < local.sites *.peer"}},
	} {
		trace := g.Trace(c.from, c.path)
		if testenv.Equal(t, sourcesOf(trace), c.want); !trace.Complete {
			t.Errorf("%s is not complete", c.path)
		}
	}
}

func TestTracesShowWhichHopWasEdited(t *testing.T) {
	user := resource(t, "x_y.user")
	edited := func(path plan.Path) (names []string) {
		base := graphOf(traced, child).Trace(user, path)
		for _, h := range graphOf(strings.Replace(traced, `label = "x"`, `label = "y"`, 1), child).Trace(user, path).Hops {
			if !h.Same(base.Find(h)) {
				names = append(names, fmt.Sprint(h.Node, ":", h.Range.Start.Line))
			}
		}
		return names
	}
	testenv.Equal(t, edited(plan.PathOf("label")), []string{"local.sites:6"})
	testenv.Equal(t, edited(plan.PathOf("tags")), nil)
}

// The plan's outline may lack an edge, but never has one that the source lacks.
func TestThePlanAloneAgreesWithTheSource(t *testing.T) {
	edges, sources := 0, 0
	for _, dir := range testenv.Cases(t, "moves") {
		p, err := plan.Read(testenv.ReadFile(t, dir+"/plan.json.gz"))
		if err != nil {
			t.Fatal(err)
		}
		with, without := New(config.NewRepo(os.DirFS(dir+"/head")).Tree(".", p.Tool), p), New(nil, p)
		if cycles := slices.Concat(with.Cycles(), without.Cycles()); len(cycles) > 0 {
			t.Errorf("%s was planned, so it has no cycle: %v", dir, cycles)
		}
		for _, c := range p.Changes {
			for _, dependent := range without.Dependents(c.Addr.Resource) {
				if edges++; !slices.Contains(with.Dependents(c.Addr.Resource), dependent) {
					t.Errorf("%s: only the plan says that %s depends on %s", dir, dependent, c.Addr)
				}
			}
			for name := range c.After().Fields() {
				for _, s := range without.Trace(c.Addr.Resource, plan.PathOf(name)).Sources {
					if sources++; !with.Reaches(ResourceID(c.Addr.Resource), s.Node) {
						t.Errorf("%s: only the plan says that %s.%s uses %s", dir, c.Addr, name, s.Node)
					}
				}
			}
		}
	}
	if edges == 0 || sources == 0 {
		t.Errorf("%d edges and %d sources", edges, sources)
	}
}

func BenchmarkChain(b *testing.B) {
	var source strings.Builder
	for i := range 2000 {
		fmt.Fprintf(&source, "resource \"x_y\" \"r%d\" { v = x_y.r%d.id }\n", i+1, i)
	}
	tree := config.NewRepo(filesOf(source.String(), "")).Tree(".", "")
	for b.Loop() {
		New(tree, nil).Cycles()
	}
}
