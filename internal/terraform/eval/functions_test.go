package eval

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"pgregory.net/rapid"

	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/plan"
	"github.com/planward/planward/internal/testenv"
)

// Source need not be valid, so every function must take every kind of value.
func TestAnyArgumentsGiveAFinishedValue(t *testing.T) {
	p, err := plan.Read(testenv.ReadFile(t, "testdata/language/plan.json.gz"))
	if err != nil {
		t.Fatal(err)
	}
	tree := config.NewRepo(os.DirFS("testdata/language")).Tree(".", "")
	forms := []string{"@[@]", "@.id", "@[*].id", "@ == @", "@ % @", "(@ ? @ : @)", `"${@}-${@}"`, "[@, @]", "{ (@) = @ }", "toset([@, @])",
		"[for k, v in @ : k if @]", "{ for v in @ : v => @... }", "try(@, @)", "can(@)", "templatefile(@, @)", "merge(@ ...)"}
	for _, name := range slices.Concat(slices.Sorted(maps.Keys(carriers)), slices.Sorted(maps.Keys(pure))) {
		forms = append(forms, name+"(@)", name+"(@, @)", name+"(@, @, @)")
	}
	leaves := []string{"null", "true", "0", "-1", "1.5", `""`, `"a"`, `"%s%d"`, `"10.0.0.0/8"`, "[]", "{}", "[null]", `[1, "a", null]`, `[[], {}]`,
		"[{ a = null }, { a = [1] }]", "var.zones", "var.services", "local.ids", "uuid()", "path.cwd", "[][0]", "module.tier", `module.tier["db"]`,
		"terraform_data.single", "terraform_data.single.id", "terraform_data.single.output", "terraform_data.counted", "terraform_data.none"}
	var finished func(v *Value) bool
	finished = func(v *Value) bool {
		return v.Kind() >= Known && v.kind <= Opaque && !slices.ContainsFunc(v.items, func(item *Value) bool { return !finished(item) })
	}
	testenv.Check(t, func(t *rapid.T) {
		var expand func(depth int) string
		expand = func(depth int) string {
			if depth == 0 {
				return rapid.SampledFrom(leaves).Draw(t, "leaf")
			}
			form := rapid.SampledFrom(forms).Draw(t, "form")
			for range strings.Count(form, "@") {
				form = strings.Replace(form, "@", fmt.Sprintf("(%s)", expand(rapid.IntRange(0, depth-1).Draw(t, "depth"))), 1)
			}
			return form
		}
		ev := New(tree, p, "")
		for range 30 {
			source := expand(2)
			e, diags := hclsyntax.ParseExpression([]byte(source), "", hcl.InitialPos)
			if diags.HasErrors() || !finished(ev.Expr(addr.Module{}, e)) {
				t.Fatalf("%s gives an unfinished value; %v", source, diags)
			}
		}
	})
}
