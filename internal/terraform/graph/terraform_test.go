package graph

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/planward/planward/internal/testenv"
)

// Which references close a cycle through a module is for the real tools to say.
func TestCyclesAgreeWithTheRealTools(t *testing.T) {
	data := func(arguments ...string) string { return block(`resource "terraform_data" "a"`, arguments...) }
	call := func(arguments ...string) string { return block(`module "m"`, append(arguments, `source = "./m"`)...) }
	const feeds, waits = "in = terraform_data.a.id", "depends_on = [terraform_data.a]"
	sources := []string{
		data("input = module.m.used") + call(feeds),
		data("input = module.m.free") + call(feeds),
		data("input = module.m.free") + call(waits),
		data("input = module.m.free") + call("count = length([terraform_data.a.id])"),
		data("input = module.m[0].free") + call(feeds, "count = 1"),
		data(`input = module.m["k"].free`) + call(feeds, `for_each = toset(["k"])`),
		data(`input = module.m["free"]`) + call(feeds),
		data("input = module.m[*].free") + call(feeds, "count = 1"),
		data("count = 1", "input = module.m[count.index].free") + call("in = terraform_data.a[0].id", "count = 1"),
		data("input = module.m") + call("other = terraform_data.a.id"),
		data("depends_on = [module.m]") + call("other = terraform_data.a.id"),
		data("depends_on = [module.m.free]") + call(feeds),
		data("input = module.m.constant") + call(waits),
		data("count = 2", "input = count.index == 1 ? terraform_data.a[0].id : null"),
		data(block(`provisioner "local-exec"`, "command = terraform_data.a.id")),
		data(block("lifecycle", "replace_triggered_by = [terraform_data.b]")) + block(`resource "terraform_data" "b"`, "input = terraform_data.a.id"),
		data(block("lifecycle", block("postcondition", `condition = terraform_data.b.id != ""`, `error_message = "No."`))) +
			block(`resource "terraform_data" "b"`, "input = terraform_data.a.id"),
		data("input = var.v") + block(`variable "v"`, "default = 1", block("validation", "condition = var.v > 0", `error_message = "No."`)),
	}
	const module = child + `output "constant" { value = 1 }`
	for _, tool := range []string{"terraform", "tofu"} {
		t.Run(tool, func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			tf := testenv.Terraform(t, tool, dir, nil)
			if err := os.CopyFS(dir, filesOf(call(), module)); err != nil {
				t.Fatal(err)
			}
			if err := tf.Init(t.Context()); err != nil {
				t.Fatal(err)
			}
			for _, source := range sources {
				if err := os.WriteFile(filepath.Join(dir, "main.tf"), []byte(source), 0o600); err != nil {
					t.Fatal(err)
				}
				_, err := tf.Plan(t.Context())
				if err != nil && !strings.Contains(err.Error(), "Cycle") && !strings.Contains(err.Error(), "Self-referential") {
					t.Errorf("%s\nfails for another reason: %v", source, err)
				} else if cycles := graphOf(source, module).Cycles(); (len(cycles) > 0) != (err != nil) {
					t.Errorf("%s\nhas %d cycles, and the plan says: %v", source, len(cycles), err)
				}
			}
		})
	}
}
