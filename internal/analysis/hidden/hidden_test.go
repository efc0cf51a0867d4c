package hidden

import (
	"fmt"
	"os"
	"testing"
	"testing/fstest"

	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/graph"
	"github.com/planward/planward/internal/terraform/plan"
	"github.com/planward/planward/internal/testenv"
)

func references(tree, base *config.Tree, plans ...*plan.Plan) string {
	found := ""
	for _, d := range Find(tree, base, graph.New(tree, nil), plans...) {
		found += d.To.String() + "." + d.Attr
	}
	return found
}

func TestNames(t *testing.T) {
	for _, c := range []struct{ named, naming, user, using, want string }{
		{"aws_s3_bucket", `bucket = "x"`, "aws_s3_bucket_policy", `bucket = "x"`, "aws_s3_bucket.a.bucket"},
		{"aws_s3_bucket", `bucket = "x"`, "aws_flow_log", `log_destination = "arn:aws:s3:::x"`, "aws_s3_bucket.a.arn"},
		{"aws_iam_role", `name = "x"`, "aws_iam_policy_attachment", `roles = ["y", "x"]`, "aws_iam_role.a.name"},
		{"aws_cloudwatch_log_group", `name = "x"`, "aws_route53_query_log", `log_group_name = "x"`,
			"aws_cloudwatch_log_group.a.name"},
		{"azurerm_resource_group", `name = "x"`, "azurerm_subnet", `resource_group_name = "x"`,
			"azurerm_resource_group.a.name"},
		{"google_compute_network", `name = "x"`, "google_container_cluster", `network = "x"`,
			"google_compute_network.a.name"},
		{"kubernetes_namespace_v1", `metadata { name = "x" }`, "kubernetes_secret", `metadata { namespace = "x" }`,
			"kubernetes_namespace_v1.a.metadata[0].name"},
		{"github_repository", `name = "x"`, "github_branch", `repository = "x"`, "github_repository.a.name"},

		{"local_file", `filename = "out/app.conf"`, "local_file", `source = "out/app.conf"`, "local_file.a.filename"},
		{"aws_sqs_queue", `name = "order-events"`, "aws_lambda_function",
			`environment { variables = { Q = "order-events" } }`, "aws_sqs_queue.a.name"},
		{"aws_sqs_queue", `name = "production"`, "terraform_data", `input = "production"`, ""},
		{"aws_sqs_queue", `name = "order-events"`, "aws_vpc", `tags = { Name = "order-events" }`, ""},
		{"aws_sqs_queue", `name = "order-events"`, "aws_autoscaling_group", `tag { value = "order-events" }`, ""},
		{"aws_iam_role", `name = "x"`, "aws_sqs_queue", `name = "x"`, ""},
		{"aws_iam_role", `name = "x"`, "aws_lambda_function", `function_name = "x"`, ""},
		{"aws_iam_group", `name = "x"`, "aws_db_instance", `parameter_group_name = "x"`, ""},
		{"aws_security_group", `name = "x"`, "aws_iam_group_policy", `group = "x"`, ""},
		{"aws_s3_bucket", `bucket = "x"`, "google_storage_bucket_object", `bucket = "x"`, ""},
		{"aws_s3_bucket", "bucket = \"x\"\ncount = var.n", "aws_s3_bucket_policy", `bucket = "x"`, ""},
		{"aws_s3_bucket", "bucket = \"x\"\nprovider = aws.other", "aws_s3_bucket_policy", `bucket = "x"`, ""},
		{"aws_s3_bucket", "bucket = \"x\"\ntags = { a = aws_s3_bucket_policy.b.id }", "aws_s3_bucket_policy",
			`bucket = "x"`, ""},
		{"aws_s3_bucket", `bucket = "x"`, "aws_s3_bucket_policy", "bucket = \"x\"\npolicy = aws_s3_bucket.a.arn", ""},
	} {
		source := fmt.Sprintf("resource %q \"a\" {\n%s\n}\nresource %q \"b\" {\n%s\n}\n", c.named, c.naming, c.user,
			c.using)
		tree := config.NewRepo(fstest.MapFS{"main.tf": {Data: []byte(source)}}).Tree(".", "")
		if got := references(tree, nil); got != c.want {
			t.Errorf("%s\ngives %q, want %q", source, got, c.want)
		}
	}
}

func TestAnIDCountsOnlyWhereTheChangeWroteIt(t *testing.T) {
	dir := testenv.Path(t, "testdata", "rules", "hidden-dependency-id")
	p, err := plan.Read(testenv.ReadFile(t, dir+"/plan.json"))
	if err != nil {
		t.Fatal(err)
	}
	head, base := config.NewRepo(os.DirFS(dir+"/head")).Tree(".", ""),
		config.NewRepo(os.DirFS(dir+"/base")).Tree(".", "")
	if got := references(head, base, p); got != "aws_sns_topic.alerts.arn" {
		t.Errorf("a new literal gives %q", got)
	}
	if got := references(head, head, p); got != "" {
		t.Errorf("an old literal gives %q", got)
	}
}
