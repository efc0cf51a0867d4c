package version

import (
	"cmp"
	_ "embed"
	"slices"
	"strings"
	"sync"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/plan"
)

// A Feature is a part of the language that older releases reject.
type Feature struct {
	Key   string
	Name  report.Text
	since map[plan.Tool]Number
}

// Since returns the tool's first release with f, and false if it lacks f.
func (f *Feature) Since(tool plan.Tool) (Number, bool) {
	n, ok := f.since[tool]
	return n, ok
}

// FirstOpenTofu is OpenTofu's first release, and so every configuration's minimum there.
var FirstOpenTofu = Number{Major: 1, Minor: 6}

//go:embed features.txt
var featureTable string

var features = sync.OnceValue(func() map[string]*Feature {
	all := map[string]*Feature{}
	for _, line := range uncommented(featureTable) {
		words := strings.Fields(line)
		if len(words) < 4 {
			continue
		}
		f := &Feature{Key: words[0], Name: report.Say(strings.Join(words[3:], " ")), since: map[plan.Tool]Number{}}
		for i, tool := range []plan.Tool{plan.Terraform, plan.OpenTofu} {
			if n, ok := Parse(words[1+i] + ".0"); ok {
				f.since[tool] = n
			}
		}
		all[f.Key] = f
	}
	return all
})

// A Use is a place that needs a feature.
type Use struct {
	*Feature
	report.Place
}

// Uses returns the first use of each feature in m. It goes by the syntax
// tree, so a feature's name in a comment, a string or an object is none.
func Uses(m *config.Module) []Use {
	u := uses{seen: map[string]bool{}}
	for _, t := range m.Terraform {
		// Before it was released, optional() was an experiment.
		u.seen["optional()"] = u.seen["optional()"] || t.Attr("experiments") != nil
	}
	for _, f := range m.Files {
		if strings.HasSuffix(strings.TrimSuffix(f.Path, ".json"), ".tofu") {
			u.add("tofu-file", hcl.Range{Filename: f.Path, Start: hcl.InitialPos})
		}
		for _, b := range f.Body.Blocks {
			u.block(b)
		}
		u.expressions(f.Body)
	}
	for _, b := range m.Moved {
		if from, to := b.From.Instance.Type, b.To.Instance.Type; from != "" && to != "" && from != to {
			u.add("cross-type-move", b.DefRange)
		}
	}
	return u.all
}

type uses struct {
	all  []Use
	seen map[string]bool
}

// add takes any key, so that the table alone says which are features.
func (u *uses) add(key string, at hcl.Range) {
	if f := features()[key]; f != nil && !u.seen[key] {
		u.seen[key] = true
		u.all = append(u.all, Use{f, config.Place(at)})
	}
}

// expressions adds the features that a file's expressions use, in the order written. HCL visits arguments in any order.
func (u *uses) expressions(body *hclsyntax.Body) {
	type use struct {
		key string
		at  hcl.Range
	}
	var found []use
	_ = hclsyntax.VisitAll(body, func(n hclsyntax.Node) hcl.Diagnostics { // the visitor reports none
		switch n := n.(type) {
		case *hclsyntax.FunctionCallExpr:
			if strings.HasPrefix(n.Name, "provider::") {
				found = append(found, use{"provider-function", n.NameRange})
			}
			if key := strings.TrimPrefix(n.Name, "core::") + "()"; features()[key] != nil {
				found = append(found, use{key, n.NameRange})
			}
		case *hclsyntax.ScopeTraversalExpr:
			if n.Traversal.RootName() != "terraform" {
				break
			}
			if names := config.Names(n.Traversal); len(names) > 1 && names[1] == "applying" {
				found = append(found, use{"terraform.applying", n.SrcRange})
			}
		}
		return nil
	})
	slices.SortStableFunc(found, func(a, b use) int { return a.at.Start.Byte - b.at.Start.Byte })
	for _, one := range found {
		u.add(one.key, one.at)
	}
}

func (u *uses) block(b *hclsyntax.Block) {
	u.add(b.Type, b.TypeRange)
	u.arguments(b.Type, b.Body)
	label := cmp.Or(b.Labels...)
	for _, nested := range b.Body.Blocks {
		u.add(b.Type+"."+nested.Type, nested.TypeRange)
		switch {
		case nested.Type == "lifecycle" && b.Type != "removed":
			u.arguments(nested.Type, nested.Body)
			u.computed("variable-guard", nested.Body, "prevent_destroy")
			for _, rule := range nested.Body.Blocks {
				u.add(rule.Type, rule.TypeRange)
			}
		case b.Type == "terraform" && nested.Type == "backend":
			u.arguments(nested.Type, nested.Body)
		case b.Type == "output":
			u.add(nested.Type, nested.TypeRange)
		case b.Type == "variable" && nested.Type == "validation":
			u.validation(label, nested.Body)
		}
	}
	switch b.Type {
	case "import":
		u.computed("import-id-expression", b.Body, "id")
	case "module":
		u.computed("source-expression", b.Body, "source", "version")
	case "resource":
		if label == "terraform_data" {
			u.add(label, b.TypeRange)
		}
		for _, attr := range (&config.Block{Body: b.Body}).Attrs() {
			if strings.HasSuffix(attr.Name, "_wo") {
				u.add("write-only", attr.NameRange)
			}
		}
	}
}

func (u *uses) arguments(kind string, body *hclsyntax.Body) {
	for _, attr := range (&config.Block{Body: body}).Attrs() {
		u.add(kind+"."+attr.Name, attr.NameRange)
	}
}

// computed notes a feature if one of the named arguments refers to anything.
func (u *uses) computed(key string, body *hclsyntax.Body, names ...string) {
	for _, name := range names {
		if attr := body.Attributes[name]; attr != nil && len(attr.Expr.Variables()) > 0 {
			u.add(key, attr.NameRange)
		}
	}
}

func (u *uses) validation(variable string, body *hclsyntax.Body) {
	for _, attr := range (&config.Block{Body: body}).Attrs() {
		for _, ref := range attr.Expr.Variables() {
			if names := config.Names(ref); len(names) > 1 && (names[0] != "var" || names[1] != variable) {
				u.add("cross-validation", ref.SourceRange())
			}
		}
	}
}
