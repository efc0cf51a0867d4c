package config

import (
	"os"
	"strings"
	"testing"

	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/plan"
	"github.com/planward/planward/internal/testenv"
)

// masker replaces every string, or none, and keeps keys.
type masker struct{ keep bool }

func (m masker) Key(key string) string            { return key }
func (m masker) Literal(_, _, part string) string { return m.Text(part) }
func (m masker) Text(s string) string {
	if m.keep {
		return s
	}
	return "masked"
}

func carry(m *Module, r Redactor) (*Module, string) {
	data := Carry(map[string]*Module{"m": m}, r)
	return carriedBy(&plan.Plan{Downloads: data})(addr.ModuleOf(addr.Call{Name: "m"})), data
}

func TestCarriedModulesSayWhatTheirSourceDoes(t *testing.T) {
	for _, dir := range testenv.Cases(t, "moves") {
		repo := NewRepo(os.DirFS(dir + "/head"))
		for _, folder := range repo.Dirs() {
			m := repo.Module(folder)
			if m == nil || m.Files[0].JSON {
				continue
			}
			masked, _ := carry(m, masker{})
			kept, _ := carry(m, masker{keep: true})
			if masked == nil || masked.Partial || kept.Partial || m.differs(masked, nil) != "" {
				t.Fatalf("%s/%s is carried as %+v", dir, folder, masked)
			}
			for _, r := range m.Resources {
				if kept.Resource(r.Addr).Fingerprint() != r.Fingerprint() {
					t.Errorf("%s/%s: %s has changed", dir, folder, r.Addr)
				}
			}
		}
	}
}

func TestNoTextEscapesTheRedactor(t *testing.T) {
	m := repoOf("main.tf", `# hunter2
variable "a" {
  description = "hunter2"
  type        = object({ b = optional(string, "hunter2") })
  validation { error_message = "hunter2" }
}
variable "pin" {
  sensitive = true
  default   = { hunter2 = 1 }
}
module "m" { source = "git::https://ci:hunter2@example.com/m.git?sshkey=hunter2" }
resource "x_y" "z" {
  list   = [for s in ["hunter2"] : "${s}hunter2$${x}" /* hunter2 */ if s != "hunter2"] // hunter2
  choice = var.a.b - 1 > 0 ? "hunter2" : { "key" = "hunter2" }["key"]
  text   = <<-EOT
    hunter2 %{if true}hunter2%{endif}
    ${upper("hunter2")}
  EOT
  dynamic "rule" {
    for_each = ["hunter2"]
    content { value = "hunter2" }
  }
}`).Module(".")
	got, data := carry(m, masker{})
	if strings.Contains(data, "hunter2") || got == nil || got.Partial {
		t.Errorf("carried as %s", data)
	}
}
