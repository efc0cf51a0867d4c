package eval

import (
	"testing"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function/stdlib"
)

func TestWholeNumbersAreFormattedAsTheLibraryDoes(t *testing.T) {
	for _, verb := range []string{"%d", "%02d", "%3d", "%0d", "%-4d", "%+03d", "%.2d"} {
		for _, n := range []int{0, 7, -7, 1234} {
			want, err := stdlib.Format(cty.StringVal(verb), cty.NumberIntVal(int64(n)))
			if err != nil {
				t.Fatal(err)
			}
			ev := New(nil, nil, "")
			got, _ := ev.ask(func() *Value { return ev.format([]*Value{text(verb), number(n)}) }).Text()
			if got != want.AsString() {
				t.Errorf("format(%q, %d) is %q, want %q", verb, n, got, want.AsString())
			}
		}
	}
}
