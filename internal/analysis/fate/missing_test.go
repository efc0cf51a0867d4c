package fate

import (
	"testing"

	"github.com/planward/planward/internal/terraform/plan"
)

func TestIsNamesake(t *testing.T) {
	const table = `{"arn": "arn:aws:dynamodb:eu-west-1:111122223333:table/a"}`
	for _, tt := range []struct {
		before, after string
		want          bool
	}{
		{table, `{"arn": "arn:aws:dynamodb:eu-west-1:444455556666:table/a"}`, true},
		{table, `{"arn": "arn:aws:dynamodb:us-east-1:111122223333:table/a"}`, true},
		{table, `{"arn": "arn:aws:dynamodb:eu-west-1:111122223333:table/renamed"}`, false},
		{`{"arn": null}`, table, false},
		{`{"metadata": [{"uid": "1"}]}`, `{"metadata": [{"uid": "2"}]}`, true},
		{`{"metadata": [{"uid": "1"}]}`, `{"metadata": [{"uid": "1", "generation": 2}]}`, false},
	} {
		before, _ := plan.ParseDocument(tt.before)
		after, _ := plan.ParseDocument(tt.after)
		if got := isNamesake(new(plan.Plan), before, after); got != tt.want {
			t.Errorf("%s to %s: got %t", tt.before, tt.after, got)
		}
	}
}
