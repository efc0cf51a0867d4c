package state

import (
	"maps"
	"strings"
	"testing"

	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/testenv"
)

// testdata/typed.json is Terraform's plan of testdata/typed, after terraform_data.old was applied.
func TestWhatAPlanSpellsOtherwise(t *testing.T) {
	planned := files{}
	for _, name := range []string{"main.tf", "moved.tf", "output.tf.json", "names.tf", "keys.tf"} {
		planned[name] = string(testenv.ReadFile(t, "testdata/typed/"+name))
	}
	unmoved := maps.Clone(planned)
	delete(unmoved, "moved.tf")
	for name, test := range map[string]struct {
		head, base, tip files
		want            MismatchKind
	}{
		"typed defaults and JSON templates": {head: planned},
		"a list's default is edited": {
			head: planned.with(files{"names.tf": `variable "names" { default = ["a"] }`}),
			base: planned, want: BaseSource,
		},
		"a key is taken out": {
			head: planned.with(files{"keys.tf": strings.Replace(planned["keys.tf"], `, "b"`, "", 1)}),
			base: planned, want: BaseSource,
		},
		"a key is added": {
			head: planned, base: planned.with(files{"keys.tf": strings.Replace(planned["keys.tf"], `, "b"`, "", 1)}),
		},
		"the moved block is gone":         {head: unmoved, want: UnwrittenMove},
		"the base branch gained the move": {head: unmoved, base: unmoved, tip: planned},
	} {
		f := &Finder{Head: test.head.repo(), Base: test.base.repo(), Tip: test.tip.repo()}
		var got MismatchKind
		p := readPlan(t, "testdata/typed.json")
		if m := f.Check(p, report.StateID{Root: "."}, Clues{}).Mismatch(); m != nil {
			got = m.Kind
		}
		if got != test.want {
			t.Errorf("%s: the mismatch is of kind %d, want %d", name, got, test.want)
		}
	}
}
