// Package internal_test holds the checks that span packages.
package internal_test

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/planward/planward/internal/testenv"
)

// layers lists the product from the bottom up, as docs/architecture.md does.
// A package may import its own entry and the layers below it, so two entries
// of one layer know nothing of each other. The longest matching entry counts.
var layers = [][]string{
	{"terraform/addr"},
	{"terraform/catalog", "textfile", "words", "parallel", "source", "github", "store"},
	{"report"},
	{"patch", "yamlfile", "settings"},
	{"terraform"},
	{"disclose"},
	{"analysis/diff"},
	{"pipeline"},
	{"layout"},
	{"analysis/state"},
	{"analysis/objects"},
	{"analysis/match", "analysis/hidden", "analysis/versions", "analysis/readers", "artifact", "comment"},
	{"analysis/moves"},
	{"analysis/fate", "analysis/predict"},
	{"analysis/release"},
	{"analysis/rules"},
	{"analysis"},
	{"review/gate"},
	{"review/gather", "review/publish", "webhook"},
	{"review"},
	{"server", "ci"},
	{"cli"},
}

// support packages serve tests, benchmarks and the demo, never the product.
var support = []string{
	"testenv", "scale", "e2e", "analysis/analysistest", "ci/citest", "github/githubtest", "server/servertest", "store/pgtest",
}

// pure packages decide from their arguments alone.
var pure = []string{"analysis", "terraform", "pipeline", "layout", "report", "comment", "review/gate"}

func within(pkg string, entries []string) string {
	var longest string
	for _, entry := range entries {
		if (pkg == entry || strings.HasPrefix(pkg, entry+"/")) && len(entry) > len(longest) {
			longest = entry
		}
	}
	return longest
}

func place(pkg string) (entry string, layer int) {
	entry = within(pkg, slices.Concat(layers...))
	return entry, slices.IndexFunc(layers, func(l []string) bool { return slices.Contains(l, entry) })
}

func TestImportsGoOneWay(t *testing.T) {
	tree := os.DirFS(testenv.Path(t, "internal"))
	documented := map[string]bool{}
	err := fs.WalkDir(tree, ".", func(name string, _ fs.DirEntry, err error) error {
		pkg := path.Dir(name)
		if err != nil || !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") || within(pkg, support) != "" {
			return err
		}
		src, err := fs.ReadFile(tree, name)
		if err != nil {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, src, parser.ImportsOnly|parser.ParseComments)
		if err != nil {
			return err
		}
		documented[pkg] = documented[pkg] || file.Doc != nil
		for _, spec := range file.Imports {
			imported, _ := strconv.Unquote(spec.Path.Value)
			if fault := checkImport(pkg, imported); fault != "" {
				t.Errorf("%s imports %s: %s", name, imported, fault)
			}
		}
		return nil
	})
	if err != nil || len(documented) == 0 {
		t.Fatalf("read no package (%v)", err)
	}
	for pkg, ok := range documented {
		if entry, _ := place(pkg); entry == "" || !ok {
			t.Errorf("%s needs a layer and a package comment", pkg)
		}
	}
}

func checkImport(pkg, imported string) string {
	other, ours := strings.CutPrefix(imported, "github.com/planward/planward/internal/")
	entry, layer := place(pkg)
	otherEntry, otherLayer := place(other)
	switch {
	case slices.Contains([]string{"os", "os/exec", "net/http"}, imported) && within(pkg, pure) != "":
		return "this package does no I/O"
	case strings.Contains(imported, "go-github") && entry != "github":
		return "only package github speaks to GitHub"
	case !ours:
	case within(other, support) != "":
		return "the product does not use test support"
	case otherEntry != entry && otherLayer >= layer:
		return "that is not a lower layer"
	}
	return ""
}
