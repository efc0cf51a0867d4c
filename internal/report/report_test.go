package report

import (
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestSayQuotesEveryForeignArgument(t *testing.T) {
	got := Say("%s hits %s; run `init -x=%s`, 100%", "@all `x` %s", Count(2, "root"), "y")
	want := Text{{"@all `x` %s", true}, {" hits ", false}, {"2 roots", false}, {"; run ", false}, {"init -x=y", true}, {", 100", false}, {"%", false}}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestList(t *testing.T) {
	items := []string{"a", "b", "c"}
	for limit, want := range map[int]string{2: "`a`, `b` and 1 more", 3: "`a`, `b` and `c`"} {
		if got := List(items, limit).String(); got != want {
			t.Errorf("List(%d) = %s, want %s", limit, got, want)
		}
	}
}

func TestSortPutsTheWorstFirst(t *testing.T) {
	findings := []Finding{
		{Rule: "a-old", Severity: High, Preexisting: true},
		{Rule: "b-low", Severity: Low},
		{Rule: "c-high", Severity: High},
		{Rule: "d-data", Severity: High, HoldsData: true},
	}
	Sort(findings)
	for i, want := range []string{"d-data", "c-high", "b-low", "a-old"} {
		if findings[i].Rule != want {
			t.Errorf("finding %d is %s, want %s", i, findings[i].Rule, want)
		}
	}
}
