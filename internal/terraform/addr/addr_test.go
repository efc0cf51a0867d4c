package addr

import (
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"pgregory.net/rapid"

	"github.com/planward/planward/internal/testenv"
)

func TestAddressesRoundTripAndAgreeWithHCL(t *testing.T) {
	pieces := rapid.SampledFrom([]string{"a", "0", `"`, `\`, "\n", "${x}", "%{", "].", "é", "\x01", " ", "module."})
	key := rapid.OneOf(
		rapid.Just(Key{}),
		rapid.Map(rapid.IntRange(0, 9999), IntKey),
		rapid.Map(rapid.SliceOfN(pieces, 0, 4), func(s []string) Key { return StringKey(strings.Join(s, "")) }),
	)
	name := rapid.SampledFrom([]string{"a", "module", "data", "b-c", "Über"})
	testenv.Check(t, func(t *rapid.T) {
		want := Resource{Mode: Mode(rapid.IntRange(0, 2).Draw(t, "mode")), Type: "aws_vpc", Name: name.Draw(t, "name")}.Instance(key.Draw(t, "key"))
		for range rapid.IntRange(0, 3).Draw(t, "depth") {
			want.Module = want.Module.Child(name.Draw(t, "call"), key.Draw(t, "key"))
		}
		if got, err := ParseInstance(want.String()); got != want || err != nil {
			t.Fatalf("ParseInstance(%s) = %s, %v", want, got, err)
		}
		if got := ModuleOf(want.Module.Calls()...); got != want.Module {
			t.Fatalf("calls of %s give %s", want.Module, got)
		}
		traversal, diags := hclsyntax.ParseTraversalAbs([]byte(want.String()), "", hcl.InitialPos)
		if diags.HasErrors() {
			t.Fatal(diags)
		}
		if got, err := FromTraversal(traversal); got.Instance != want || err != nil {
			t.Fatalf("HCL reads %s as %s, %v", want, got, err)
		}
	})
}

func TestParseInstanceRejects(t *testing.T) {
	for _, s := range []string{"", "a", "a.", "a.b.c", "a[0].b", "a.b[-1]", "a.b[x]", `a.b["x]`, "a.b[0][1]", "module.a", "data.a", "a.b c"} {
		if got, err := ParseInstance(s); err == nil {
			t.Errorf("ParseInstance(%q) = %s, want an error", s, got)
		}
	}
}

func TestRelStopsAtWholeSteps(t *testing.T) {
	parent := ModuleOf(Call{Name: "a"})
	for path, want := range map[string]bool{"module.a": true, "module.a.module.b": true, "module.ab": false, "module.a[0]": false} {
		m, err := ParseModule(path)
		if err != nil {
			t.Fatal(err)
		}
		if rel, ok := m.Rel(parent); ok != want || ok && parent.Join(rel) != m {
			t.Errorf("%s within %s = %s, %t", m, parent, rel, ok)
		}
	}
}

func FuzzParseEndpoint(f *testing.F) {
	f.Add(`module.a["x\"]"].data.b.c[0]`)
	f.Add(`module.a[0].module.b["$${x}"]`)
	f.Fuzz(func(t *testing.T, s string) {
		e, err := ParseEndpoint(s)
		if err != nil {
			return
		}
		again, err := ParseEndpoint(e.String())
		if err != nil || again.String() != e.String() {
			t.Fatalf("%q prints as %s, which reads as %s, %v", s, e, again, err)
		}
		e.Instance.Module.Calls()
	})
}

func TestParentFindsTheLastCallWhateverItsKey(t *testing.T) {
	keys := []Key{{}, IntKey(12), AnyName}
	for _, name := range []string{"", "a.module.b", `["`, `a[`, `"]`, `\`, `x"].module.y["z`} {
		keys = append(keys, StringKey(name))
	}
	for _, outer := range keys {
		for _, key := range keys {
			for _, parent := range []Module{{}, ModuleOf(Call{"module", outer})} {
				m := parent.Child("module", key)
				if got, call := m.Parent(); got != parent || call != (Call{"module", key}) {
					t.Errorf("%s has the parent %s and the call %v", m, got, call)
				}
				if got := ModuleEndpoint(m).WithKey(outer); got != ModuleEndpoint(parent.Child("module", outer)) {
					t.Errorf("%s with the key %s is %s", m, outer, got)
				}
			}
		}
	}
}
