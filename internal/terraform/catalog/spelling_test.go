package catalog

import "testing"

func TestRespelled(t *testing.T) {
	for _, c := range []struct {
		resourceType, path, stored, written string
		want                                bool
	}{
		{"google_storage_bucket_iam_member", "bucket", "b/logs", "logs", true},
		{"google_pubsub_subscription", "topic", "projects/p/topics/orders", "orders", true},
		{
			"google_compute_subnetwork", "network", "https://www.googleapis.com/compute/v1/projects/p/global/networks/n",
			"projects/p/global/networks/n", true,
		},
		{"azurerm_resource_group", "location", "westeurope", "West Europe", true},
		{"aws_route53_record", "name", "www.example.com", "WWW.Example.com.", true},
		{"local_file", "filename", "deploy/.env", "./deploy/.env", true},
		{"aws_ecr_repository", "name", "legacy/api", "api", false},
		{"aws_ssm_parameter", "name", "/prod/db/url", "/db/url", false},
		{"acme_image_policy", "repository", "legacy/api", "api", false},
		{"aws_ecr_lifecycle_policy", "repository", "apps/api", "api", false},
		{"aws_ecs_cluster", "name", "Batch", "batch", false},
		{"aws_sqs_queue", "name", "Orders", "orders", false},
		{"google_pubsub_subscription", "topic", "projects/p/topics/old-orders", "orders", false},
	} {
		if got := Respelled(c.resourceType, c.path, c.stored, c.written); got != c.want {
			t.Errorf("%s.%s: respelled(%q, %q) = %t", c.resourceType, c.path, c.stored, c.written, got)
		} else if got && LooseKey(c.stored) != LooseKey(c.written) {
			t.Errorf("the index would not find %q by %q", c.stored, c.written)
		}
	}
}
