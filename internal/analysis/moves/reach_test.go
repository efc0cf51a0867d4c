package moves

import (
	"fmt"
	"slices"
	"testing"

	"github.com/planward/planward/internal/analysis/state"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/settings"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/plan"
)

func TestABlockReachesOnlyTheStatesThatKnowOneOfItsEnds(t *testing.T) {
	parse := func(text string) addr.Endpoint {
		e, err := addr.ParseEndpoint(text)
		if err != nil {
			t.Fatal(err)
		}
		return e
	}
	var states []*state.State
	for _, name := range []string{"a", "b", "c"} {
		in := fmt.Sprintf("module.site[%q].", name)
		p := plan.NewPredicted([]*plan.Change{
			{Addr: parse(in + "aws_vpc.old").Instance, Action: plan.Delete},
			{Addr: parse(in + "aws_vpc.new").Instance, Action: plan.Create},
		}, nil)
		states = append(states, state.New(report.StateID{Root: ".", Workspace: name}, p, nil, nil))
	}
	repo := NewRepository(nil, nil, states, settings.Settings{})
	for _, c := range []struct {
		from, to string
		want     []string
	}{
		{`module.site["b"].aws_vpc.old`, `module.site["b"].aws_vpc.new`, []string{"b"}},
		{`module.site["c"]`, `module.site["a"]`, []string{"a", "c"}},
		{`module.site`, `module.net`, []string{"a", "b", "c"}},
		{`module.net`, `module.site`, []string{"a", "b", "c"}},
		{`module.site["d"].aws_vpc.old`, `aws_vpc.other`, nil},
	} {
		var got []string
		for _, u := range repo.reachedBy(candidate{".", route{parse(c.from), parse(c.to)}}) {
			got = append(got, u.state.Workspace)
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s to %s reaches %v, want %v", c.from, c.to, got, c.want)
		}
	}
}
