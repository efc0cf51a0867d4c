package config

import (
	"os"
	"slices"
	"testing"

	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/testenv"
)

// The outline of each real plan must agree with the source that it was made from.
func TestOutlineAgreesWithSource(t *testing.T) {
	for _, dir := range testenv.Cases(t, "moves") {
		p := readPlan(t, dir+"/plan.json.gz")
		repo := NewRepo(os.DirFS(dir + "/head"))
		source, outline := repo.Tree(repo.Roots()[0], p.Tool), Outline(p)
		for _, n := range source.Nodes() {
			if n.Module == nil {
				continue
			}
			for _, r := range n.Module.Resources {
				at := r.Addr
				at.Module = n.Path
				outlined := outline.Resource(at)
				if r.Addr.Mode == addr.Ephemeral || r.InCheck {
					continue
				}
				if outlined == nil || len(outlined.DependsOn) != len(r.DependsOn) || outlined.Repeated() && !r.Repeated() {
					t.Fatalf("%s: the outline of %s is %+v", dir, at, outlined)
				}
				for _, name := range outlined.Arguments() {
					if !slices.Contains(r.Arguments(), name) {
						t.Errorf("%s: the outline gives %s the argument %s", dir, at, name)
					}
				}
				_, want, _ := source.ProviderOf(at)
				if _, got, _ := outline.ProviderOf(at); got != want {
					t.Errorf("%s: %s uses the provider %s, but %s in the outline", dir, at, want, got)
				}
			}
		}
	}
}

func TestWholeReadsDownloadedModules(t *testing.T) {
	files := func(recorded string) map[string]string {
		return map[string]string{
			"app/main.tf": `module "db" { source = "acme/db/aws" }`,
			"app/.terraform/modules/modules.json": `{"Modules": [
				{"Key": "db", "Source": "` + recorded + `", "Dir": ".terraform/modules/db"},
				{"Key": "db.logs", "Source": "./logs", "Dir": ".terraform/modules/db/logs"}]}`,
			"app/.terraform/modules/db/main.tf":      `module "logs" { source = "./logs" }`,
			"app/.terraform/modules/db/logs/main.tf": `resource "terraform_data" "a" {}`,
		}
	}
	logs := addr.ModuleOf(addr.Call{Name: "db"}, addr.Call{Name: "logs"})

	tree := NewRepo(testenv.MapFS(files("registry.example.com/acme/db/aws"))).Tree("app", "")
	if m := tree.Whole(nil).Module(logs); m == nil || m.Origin != FromDownload || len(m.Resources) != 1 {
		t.Errorf("the module within the download is %+v", m)
	}
	if tree.Module(logs) != nil {
		t.Error("the repository's own tree gained a downloaded module")
	}
	stale := NewRepo(testenv.MapFS(files("registry.example.com/acme/other/aws"))).Tree("app", "")
	if stale.Whole(nil).At(logs) != nil {
		t.Error("a download of another source was read")
	}
}
