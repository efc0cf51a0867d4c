package moves_test

import (
	"fmt"
	"maps"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/planward/planward/internal/analysis"
)

func TestTidy(t *testing.T) {
	const (
		moved   = "moved {\n  from = aws_s3_bucket.old\n  to   = aws_s3_bucket.logs\n}\n"
		removed = "removed {\n  from = aws_sqs_queue.jobs\n}\n"
		output  = "output \"a\" {\n  value = 1\n}\n"
		call    = "module \"store\" {\n  source = \"../modules/store\"\n}\n"
	)
	applied := bucket("no-op", "logs")
	app := func(changes string) map[string]writtenPlan { return map[string]writtenPlan{"app": {changes: changes}} }
	shared := func(more files) files {
		return mergedFiles(files{"app/store.tf": call, "modules/store/main.tf": moved + "\n" + output}, more)
	}
	for _, tt := range []struct {
		name         string
		plans        map[string]writtenPlan
		source, want files
		kept         string
	}{
		{
			name: "each kind, with its comments", plans: app(applied),
			source: files{"app/a.tf": moved + "\n" + removed + "\n" + output + "\n# Adopted.\n" + importBucket},
			want:   files{"app/a.tf": output},
		},
		{
			name: "a licence stays", plans: app(applied),
			source: files{"app/a.tf": "# Licence.\n" + moved}, want: files{"app/a.tf": "# Licence.\n"},
		},
		{
			name: "JSON", plans: app(applied),
			source: files{"app/a.tf.json": `{"moved": [{"from": "aws_s3_bucket.old", "to": "aws_s3_bucket.logs"}]}` +
				"\n"},
			want: files{"app/a.tf.json": `{"moved": []}` + "\n"},
		},
		{
			name: "a module whose every caller has a plan", plans: app(applied),
			source: shared(nil), want: files{"modules/store/main.tf": output},
		},
		{
			name: "a move that is only planned", source: files{"app/a.tf": moved}, kept: "not applied yet",
			plans: app(bucket("create", "logs") + "\n" + `delete aws_s3_bucket.old {"bucket": "logs"}`),
		},
		{
			name: "an import that is only planned", source: files{"app/a.tf": importBucket}, kept: "not applied yet",
			plans: app(applied + ` {"importing": {"id": "logs"}}`),
		},
		{
			name: "a removed block that may have a slip", source: files{"app/a.tf": removed}, kept: "may be meant to " +
				"keep",
			plans: app(applied + "\n" + `delete aws_sqs_queue.job {"name": "jobs"}`),
		},
		{
			name: "one workspace lags", source: files{"app/a.tf": removed}, kept: "`app@prod`",
			plans: map[string]writtenPlan{
				"app@dev": {changes: applied}, "app@prod": {changes: applied + "\n" + `forget aws_sqs_queue.jobs {}`},
			},
		},
		{
			name: "a workspace may be missing", plans: app(applied), kept: "may have other states",
			source: files{"app/a.tf": moved + "locals {\n  stage = terraform.workspace\n}\n"},
		},
		{
			name: "an empty state", plans: app(`create aws_sqs_queue.mail {}`), source: files{"app/a.tf": removed},
			kept: "empty state",
		},
		{
			name: "a caller without a plan", plans: app(applied), source: shared(files{"web/main.tf": call}),
			kept: "no plan of `web`",
		},
		{
			name: "a module with examples", plans: app(applied), source: shared(files{"examples/main.tf": call}),
			kept: "published",
		},
		{
			name: "a module that is also downloaded", plans: app(applied), kept: "published",
			source: shared(files{"web/main.tf": "module \"a\" {\n  source = " +
				"\"github.com/acme/infra//modules/store?ref=v1\"\n}\n"}),
		},
	} {
		t.Run(tt.name, func(t *testing.T) {
			in, head := inputOf(t, tt.plans, tt.source)
			tidying, err := analysis.Tidy(t.Context(), in)
			if err != nil {
				t.Fatal(err)
			}
			want := maps.Clone(head)
			maps.Copy(want, tt.want)
			kept := fmt.Sprint(tidying.Kept)
			if diff := cmp.Diff(want, head.with(t, tidying.Edits)); diff != "" || !strings.Contains(kept, tt.kept) {
				t.Errorf("want %q in %s; files (-want +got):\n%s", tt.kept, kept, diff)
			}
		})
	}
}
