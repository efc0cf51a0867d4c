package graph

import (
	"os"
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
			planner, dir := testenv.NewPlanner(t, tool, nil), t.TempDir()
			testenv.Must(t, os.CopyFS(dir, filesOf(call(), module)))
			planner.Run(t, dir, "get")
			for _, source := range sources {
				testenv.WriteFiles(t, dir, map[string]string{"main.tf": source})
				errs := planner.Outline(t, dir).Errors
				if all := strings.Join(errs, " "); all != "" && !strings.Contains(all, "Cycle") && !strings.Contains(all, "Self-referential") {
					t.Errorf("%s\nfails for another reason: %q", source, errs)
				} else if cycles := graphOf(source, module).Cycles(); (len(cycles) > 0) != (len(errs) > 0) {
					t.Errorf("%s\nhas %d cycles, and the plan says: %q", source, len(cycles), errs)
				}
			}
		})
	}
}
