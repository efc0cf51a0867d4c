package backend

import (
	"fmt"
	"slices"
	"testing"

	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/testenv"
)

func roots(files map[string]string) []*config.Tree {
	repo := config.NewRepo(testenv.MapFS(files))
	var trees []*config.Tree
	for _, dir := range repo.Roots() {
		trees = append(trees, repo.Tree(dir, ""))
	}
	return trees
}

func block(kind, body string) string {
	return fmt.Sprintf("terraform {\n  backend %q {\n%s\n  }\n}\n", kind, body)
}

func TestLinks(t *testing.T) {
	reader := `variable "env" { default = "prod" }` + "\n"
	for _, r := range [][3]string{
		{"local", "local", `path = "${path.module}/../local/terraform.tfstate"`},
		{"gcs", "gcs", `bucket = "b", prefix = "${var.env}/net/"`},
		{"cloud", "remote", `organization = "o", workspaces = { name = "w" }`},
		{"other_bucket", "gcs", `bucket = "c", prefix = "prod/net"`},
		{"either", "s3", `bucket = var.unknown, key = "k"`},
		{"second", "s3", `bucket = "two", key = "k"`},
	} {
		reader += fmt.Sprintf("data \"terraform_remote_state\" %q {\n  backend = %q\n  config = { %s }\n}\n", r[0],
			r[1], r[2])
	}
	var got []string
	for _, link := range Links(roots(map[string]string{
		"app/main.tf": reader, "local/main.tf": "",
		"gcs/main.tf":        block("gcs", "bucket = \"b\"\nprefix = \"prod/net\""),
		"cloud/main.tf.json": `{"terraform": {"cloud": {"organization": "o", "workspaces": {"name": "w"}}}}`,
		"one/main.tf":        block("s3", "bucket = \"one\"\nkey = \"k\""),
		"two/main.tf":        block("s3", "bucket = \"two\"\nkey = \"k\""),
	})) {
		got = append(got, link.Data.Addr.Name+" reads "+link.Writer)
	}
	if want := []string{"local reads local", "gcs reads gcs", "cloud reads cloud",
		"second reads two"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestUnlocked(t *testing.T) {
	const s3 = "bucket = \"b\"\nkey = \"k\"\n"
	for _, c := range []struct{ file, text, want string }{
		{"main.tf", block("s3", s3), "use_lockfile"},
		{"main.tf", block("s3", s3+"dynamodb_table = null"), "use_lockfile"},
		{"main.tf", block("s3", s3+"use_lockfile = var.lock"), ""},
		{"main.tf", block("s3", `key = "k"`), ""},
		{"main.tf", block("http", `address = "https://example.test"`), "lock_address"},
		{"main.tf", block("consul", "lock = false"), "lock"},
		{"main.tf", block("azurerm", ""), ""},
		{"terragrunt.hcl", "terraform { source = \"tfr:///a/b/c\" }\nremote_state {\nbackend = \"s3\"\nconfig = { " +
			"bucket = \"b\", key = path_relative_to_include() }\n}", "use_lockfile"},
	} {
		if got := Of(roots(map[string]string{c.file: c.text})[0]).Unlocked(nil); got != c.want {
			t.Errorf("%s\nneeds %q, want %q", c.text, got, c.want)
		}
	}
}
