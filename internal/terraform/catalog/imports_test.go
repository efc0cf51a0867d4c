package catalog

import (
	"errors"
	"strings"
	"testing"
)

var errHidden = errors.New("hidden")

// object reads values in which a comma separates the elements of a list, and
// "?" is a value that may not be disclosed.
type object map[string]string

func (o object) read(attr string) ([]string, error) {
	if o[attr] == "?" {
		return nil, errHidden
	}
	return strings.FieldsFunc(o[attr], func(r rune) bool { return r == ',' }), nil
}

func TestImportID(t *testing.T) {
	for _, tt := range []struct {
		resourceType string
		object       object
		want         string
	}{
		{"aws_route_table_association", object{"gateway_id": "igw-1", "route_table_id": "rtb-1"}, "igw-1/rtb-1"},
		{"aws_lambda_permission", object{"function_name": "f", "statement_id": "s"}, "f/s"},
		{"aws_lambda_permission", object{"function_name": "f", "qualifier": "live", "statement_id": "s"}, "f:live/s"},
		{"aws_lambda_permission", object{"function_name": "f"}, "the import id needs statement_id"},
		{"aws_lambda_permission", object{"function_name": "f", "qualifier": "?", "statement_id": "s"}, "hidden"},
		{"aws_iam_user_group_membership", object{"user": "u", "groups": "a,b"}, "u/a/b"},
		{"aws_ecs_service", object{"cluster": "arn:aws:ecs:eu-west-1:1:cluster/c", "name": "s"}, "c/s"},
		{"aws_security_group_rule", object{
			"security_group_id": "sg-1", "type": "egress", "protocol": "-1", "from_port": "0", "to_port": "0",
			"cidr_blocks": "10.0.0.0/8,11.0.0.0/8", "self": "true",
		}, "sg-1_egress_-1_0_0_10.0.0.0/8_11.0.0.0/8_self"},
		{"azurerm_service_plan", object{"id": "/s/serverfarms/web"}, "/s/serverFarms/web"},
		{"azapi_resource", object{"id": "/s/n", "type": "A/b@2024-01-01"}, "/s/n?api-version=2024-01-01"},
		{"google_pubsub_topic_iam_member", object{
			"id": "projects/p/topics/t/projects/p/roles/r", "role": "projects/p/roles/r", "member": "group:g",
		}, "projects/p/topics/t projects/p/roles/r group:g"},
		{"google_storage_bucket_iam_binding", object{
			"bucket": "b/logs", "role": "roles/r", "condition.title": "by day",
		}, "b/logs roles/r by day"},
		{"google_compute_network_peering", object{
			"network": "https://example.com/v1/projects/p/global/networks/n", "name": "x",
		}, "p/n/x"},
	} {
		got, err := ImportOf(tt.resourceType).ID(tt.object.read)
		if err != nil {
			got = err.Error()
		}
		if got != tt.want {
			t.Errorf("%s %v: got %q, want %q", tt.resourceType, tt.object, got, tt.want)
		}
	}
}

func TestImportPage(t *testing.T) {
	for resourceType, want := range map[string]string{
		"aws_route":                      "hashicorp/aws/latest/docs/resources/route",
		"aws_alb":                        "hashicorp/aws/latest/docs/resources/lb",
		"google_project_iam_member":      "hashicorp/google/latest/docs/resources/google_project_iam",
		"google_pubsub_topic_iam_member": "hashicorp/google/latest/docs/resources/pubsub_topic_iam",
	} {
		if got := ImportOf(resourceType).Page; !strings.HasSuffix(got, "/providers/"+want) {
			t.Errorf("the page of %s is %s, want %s", resourceType, got, want)
		}
	}
	if got := ImportOf("aws_no_such_type"); got.Support != ImportUnknown || got.Page != "" {
		t.Errorf("a type that is not listed has %+v", got)
	}
}

// Every form names its page, can be filled, and reads attributes that the
// type has, wherever its schema is recorded.
func TestEveryImportFormIsSound(t *testing.T) {
	files, err := importFiles.ReadDir("imports")
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range files {
		for resourceType := range importsFor(strings.TrimSuffix(file.Name(), ".txt")).exact {
			facts := ImportOf(resourceType)
			if facts.Support != Importable {
				continue
			}
			_, err := facts.ID(func(string) ([]string, error) { return []string{"projects/a/b@c"}, nil })
			if err != nil || strings.Contains(facts.Page, "providers//") {
				t.Errorf("%s, with the page %s: %v", resourceType, facts.Page, err)
			}
			schema, recorded := SchemaOf(resourceType)
			for _, attr := range facts.Attributes() {
				top, _, _ := strings.Cut(attr, ".")
				// azapi's form also reads the azurerm object that it takes over.
				if _, ok := schema.Attribute(top); recorded && !ok && top != "id" && resourceType != "azapi_resource" {
					t.Errorf("the import form of %s reads %s, which the type lacks", resourceType, attr)
				}
			}
		}
	}
}
