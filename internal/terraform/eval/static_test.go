package eval_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"
	"pgregory.net/rapid"

	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/eval"
	"github.com/planward/planward/internal/testenv"
)

func treeOf(files ...string) *config.Tree {
	fsys := fstest.MapFS{}
	for i := 0; i < len(files); i += 2 {
		fsys[files[i]] = &fstest.MapFile{Data: []byte(files[i+1])}
	}
	return config.NewRepo(fsys).Tree(".", "")
}

func output(e string) string { return "\noutput \"o\" {\n value = " + e + "\n}\n" }

func TestStaticEvaluation(t *testing.T) {
	tree := treeOf("main.tf", `
variable "env" { default = "dev" }
variable "zones" { type = set(string) }
variable "unset" {}
resource "a_b" "c" { for_each = var.zones }
resource "a_b" "d" { count = length(var.unset) }`+output(`["${var.env}/state", a_b.c["x"].id, terraform.workspace, var.unset]`),
		"terraform.tfvars", `env = "test"`+"\n"+`zones = ["y", "x", "y"]`, "z.auto.tfvars.json", `{"env": "${prod}"}`)
	ev := eval.New(tree, nil, "")
	if got, want := describe(ev.Output("o")), "(${prod}/state opaque(...) opaque() opaque(...))"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	blocks := tree.Root.Module.Resources
	if keys, ok := ev.Keys(addr.Module{}, blocks[0].Meta); !ok || fmt.Sprint(keys) != `[["x"] ["y"]]` {
		t.Errorf("keys = %v, %t", keys, ok)
	}
	if keys, ok := ev.Keys(addr.Module{}, blocks[1].Meta); ok {
		t.Errorf("an unknown count gave %v", keys)
	}
}

// chain defines l0 as seed, and each of n more locals from the one before, @.
func chain(seed, step string, n int) string {
	var b strings.Builder
	fmt.Fprintf(&b, "locals {\n l0 = %s\n", seed)
	for i := range n {
		fmt.Fprintf(&b, " l%d = %s\n", i+1, strings.ReplaceAll(step, "@", fmt.Sprint("local.l", i)))
	}
	return b.String() + "}" + output(fmt.Sprint("local.l", n))
}

func TestRunawayExpressionsEndOpaque(t *testing.T) {
	for name, source := range map[string]string{
		"cycle":        "locals {\n a = local.b\n b = local.a\n}" + output("local.a"),
		"doubled text": chain(`"x"`, `"${@}${@}"`, 80),
		"doubled list": chain(`[1]`, `concat(@, @)`, 80),
		"doubled tree": chain(`[1]`, `[@, @]`, 80),
		"squared":      chain(`10`, `@ * @`, 80),
		"replaced":     chain(`"xx"`, `replace(@, "", @)`, 8),
		"long chain":   chain(`1`, `@`, 10_500),
		"loops":        output(`[for a in range(1000) : [for b in range(1000) : [for c in range(1000) : "${a}${b}${c}"]]]`),
		"product":      output(`setproduct(range(1000), range(1000), range(1000))`),
		"exponent":     output(`"x${1e999999999}"`),
		"text number":  output(`"1e99999999" % 7`),
		"width":        output(`format("%999999999d", 1)`),
		"indent":       output(`indent(999999999, "a\nb")`),
		"template":     output(`templatefile("self.tftpl", {})`),
		"outside":      output(`file("../main.tf")`),
	} {
		t.Run(name, func(t *testing.T) {
			if v := eval.New(treeOf("main.tf", source, "self.tftpl", `x${templatefile("self.tftpl", {})}`), nil, "").Output("o"); v.Exact() {
				t.Errorf("got an exact value of kind %d", v.Kind())
			}
		})
	}
	if got := describe(eval.New(treeOf("main.tf", chain("0", "@ + 1", 2000)), nil, "").Output("o")); got != "2000" {
		t.Errorf("a chain of 2000 locals gives %s", got)
	}
}

// On known values the interpreter must agree with HCL's own.
func TestAgreesWithHCL(t *testing.T) {
	ctx := &hcl.EvalContext{Functions: map[string]function.Function{
		"concat": stdlib.ConcatFunc, "flatten": stdlib.FlattenFunc, "distinct": stdlib.DistinctFunc, "compact": stdlib.CompactFunc,
		"sort": stdlib.SortFunc, "reverse": stdlib.ReverseListFunc, "slice": stdlib.SliceFunc, "element": stdlib.ElementFunc,
		"join": stdlib.JoinFunc, "format": stdlib.FormatFunc, "formatlist": stdlib.FormatListFunc, "keys": stdlib.KeysFunc,
		"values": stdlib.ValuesFunc, "merge": stdlib.MergeFunc, "zipmap": stdlib.ZipmapFunc, "lookup": stdlib.LookupFunc,
		"jsonencode": stdlib.JSONEncodeFunc, "toset": stdlib.MakeToFunc(cty.Set(cty.DynamicPseudoType)),
	}}
	grammar := map[byte][]string{
		'S': {`"a"`, `"B"`, `""`, `"${S}-${S}"`, `join(S, L)`, `L[0]`, `element(L, 3)`, `lookup(M, S, S)`, `format("%s|%4s", S, S)`, `(S == S ? S : S)`, `jsonencode(M)`},
		'L': {`["c", "a"]`, `[]`, `[S, S, S]`, `concat(L, L)`, `flatten([L, [L]])`, `distinct(L)`, `compact(L)`, `sort(L)`, `reverse(L)`, `slice(L, 0, 1)`,
			`keys(M)`, `values(M)`, `[for k, v in toset(L) : "${k}${v}"]`, `[for i, v in L : v if i != 1]`, `formatlist("%s.%s", L, S)`},
		'M': {`{ a = "x" }`, `{}`, `{ (S) = S, b = S }`, `merge(M, M)`, `zipmap(["b", "a"], [S, S])`, `{ for k, v in M : "${k}." => v }`},
	}
	testenv.Check(t, func(t *rapid.T) {
		var expand func(form string, depth int) string
		expand = func(form string, depth int) string {
			var b strings.Builder
			for _, c := range []byte(form) {
				forms, ok := grammar[c]
				if !ok {
					b.WriteByte(c)
					continue
				}
				if depth == 0 {
					forms = forms[:2]
				}
				b.WriteString(expand(rapid.SampledFrom(forms).Draw(t, "form"), depth-1))
			}
			return b.String()
		}
		source := expand("jsonencode([S, L, M])", 3)
		e, _ := hclsyntax.ParseExpression([]byte(source), "", hcl.InitialPos)
		want, diags := e.Value(ctx)
		if diags.HasErrors() || !want.IsKnown() {
			return
		}
		if got, _ := eval.New(nil, nil, "").Expr(addr.Module{}, e).Text(); got != want.AsString() {
			t.Fatalf("%s = %s, want %s", source, got, want.AsString())
		}
	})
}

func FuzzEvaluate(f *testing.F) {
	l := readLanguage(f)
	for _, probe := range l.tree.Root.Module.Resources {
		if object, ok := probe.Expr("input").(*hclsyntax.ObjectConsExpr); ok {
			for _, item := range object.Items {
				f.Add(probe.File.Text(item.ValueExpr.Range()))
			}
		}
	}
	f.Fuzz(func(t *testing.T, source string) {
		file := config.ParseFile("probe.tf", []byte("x = "+source+"\n"))
		if file.Body.Attributes["x"] == nil {
			return
		}
		for _, ev := range []*eval.Evaluator{eval.New(l.tree, l.plan, "default"), eval.New(nil, l.plan, ""), eval.New(l.tree, nil, "")} {
			v := ev.Expr(addr.Module{}, file.Body.Attributes["x"].Expr)
			for r := range v.Refs() {
				if l.plan.Change(r.Instance) == nil {
					t.Fatalf("%s names %s, which is not planned", source, r.Instance)
				}
			}
			if _, ok := v.Resolve(l.lookup); ok && !v.Exact() {
				t.Fatalf("%s is not exact, yet resolves", source)
			}
		}
	})
}
