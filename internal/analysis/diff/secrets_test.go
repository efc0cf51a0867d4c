package diff_test

import (
	"encoding/base64"
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"pgregory.net/rapid"

	"github.com/planward/planward/internal/analysis"
	"github.com/planward/planward/internal/analysis/state"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/testenv"
)

type object = map[string]any

func toJSON(v any) string {
	text, _ := json.Marshal(v) // only maps, slices and strings
	return string(text)
}

// hidingPlaces each put a secret into a value, beside a word that the repository spells.
var hidingPlaces = map[string]func(secret, word string) any{
	"whole":    func(s, _ string) any { return s },
	"template": func(s, w string) any { return w + "=" + s },
	"element":  func(s, w string) any { return []any{w, s} },
	"block":    func(s, w string) any { return []any{object{"note": s, "label": w}} },
	"pair": func(s, w string) any {
		return []any{object{"name": "label", "value": s}, object{"name": w, "value": ""}}
	},
	"map value":  func(s, w string) any { return object{"note": s, "label": w} },
	"map key":    func(s, w string) any { return object{s: w} },
	"deep key":   func(s, w string) any { return []any{object{"note": object{s: object{"label": w}}}} },
	"JSON value": func(s, w string) any { return toJSON(object{"note": []any{s, w}}) },
	"JSON key":   func(s, w string) any { return toJSON(object{s: w}) },
	"YAML":       func(s, w string) any { return "label: " + w + "\nnote:\n  " + s + ": " + s + "\n" },
	"script":     func(s, w string) any { return "#!/bin/sh\necho " + w + "\necho " + s + "\n" + s + "\n" },
	"base64": func(s, w string) any {
		return base64.StdEncoding.EncodeToString([]byte("echo " + w + "\necho " + s))
	},
}

const plantedSource = `
variable "given" {}
data "acme_lookup" "this" {}
resource "acme_widget" "this" {
  settings = ["label", "note", "echo ${var.given}", "first", "second"]
}
output "copy" { value = acme_widget.this.settings }
`

// planted draws a plan in which an old and a new secret stand in one place of an object and of an output.
func planted(t *rapid.T) (data []byte, secrets []string) {
	secret := rapid.OneOf(
		rapid.StringMatching(`[a-z]{5,7}-[a-z]{5,7}-[a-z]{5,7}`), rapid.StringMatching(`[a-z]{12,16}`),
		rapid.StringMatching(`[A-Za-z][A-Za-z0-9]{19,31}`), rapid.StringMatching(`[a-z]{10}@[a-z]{6}\.example`),
		rapid.StringMatching(`[1-9][0-9]{11}x`))
	old, now := "k"+secret.Draw(t, "old secret"), "q"+secret.Draw(t, "new secret")
	if rapid.Bool().Draw(t, "unchanged") {
		old = now
	}
	place := hidingPlaces[rapid.SampledFrom(slices.Sorted(maps.Keys(hidingPlaces))).Draw(t, "place")]
	before, after := place(old, "first"), place(now, "second")
	origin := rapid.SampledFrom([]string{"marked", "sensitive variable", "variable", "data source"}).Draw(t, "origin")
	actions := rapid.SampledFrom([][]string{{"update"}, {"delete", "create"}, {"create"}, {"delete"}}).Draw(t,
		"actions")

	given, lookup := object{"value": "first"}, object{"id": "lookup"}
	if origin == "data source" {
		lookup["result"] = now
	} else if origin != "marked" {
		given["value"] = now
	}
	marks := object{"settings": origin == "marked"}
	change := object{
		"actions": actions, "before": object{"id": "w-1", "settings": before}, "after": object{"settings": after},
		"after_unknown": object{}, "before_sensitive": marks, "after_sensitive": marks,
	}
	switch toJSON(actions) {
	case `["create"]`:
		change["before"] = nil
	case `["delete"]`:
		change["after"] = nil
	case `["delete","create"]`:
		change["replace_paths"] = [][]string{{"settings", old}, {"settings", now}}
	}
	widget := object{"address": "acme_widget.this", "change": change}
	drift := object{
		"actions": []string{"update"}, "before": object{"settings": place(old, "second")}, "after": change["before"],
		"before_sensitive": marks, "after_sensitive": marks,
	}
	return []byte(toJSON(object{
		"format_version": "1.2", "terraform_version": "1.15.5", "variables": object{"given": given},
		"resource_changes": []any{widget}, "resource_drift": []any{
			object{"address": "acme_widget.this", "change": drift},
		},
		"relevant_attributes": []any{object{"resource": "acme_widget.this", "attribute": []string{"settings", now}}},
		"output_changes": object{"copy": object{
			"actions": []string{"update"}, "before": before, "after": after,
			"before_sensitive": origin == "marked", "after_sensitive": origin == "marked",
		}},
		"prior_state": object{"values": object{"root_module": object{"resources": []any{
			object{
				"mode": "data", "type": "acme_lookup", "name": "this", "values": lookup, "sensitive_values": object{},
			},
		}}}},
		"configuration": object{"root_module": object{
			"variables": object{"given": object{"sensitive": origin == "sensitive variable"}},
			"outputs":   object{"copy": object{}},
			"resources": []any{
				object{"address": "data.acme_lookup.this", "mode": "data", "type": "acme_lookup", "name": "this"},
				object{
					"address": "acme_widget.this", "mode": "managed", "type": "acme_widget", "name": "this",
					"expressions": object{"settings": object{"references": []string{"var.given"}}},
				},
			},
		}},
	})), []string{old, now}
}

func TestNoPlantedSecretIsDisclosed(t *testing.T) {
	repo := config.NewRepo(fstest.MapFS{"main.tf": {Data: []byte(plantedSource)}})
	ctx, showsEdits := t.Context(), false
	testenv.Check(t, func(t *rapid.T) {
		for range 5 {
			data, secrets := planted(t)
			raw := analysis.Input{States: []state.State{{StateID: report.StateID{Root: "."}, Plan: read(t, data)}}}
			if rapid.Bool().Draw(t, "with source") {
				raw.Head, raw.Base = repo, repo
			}
			sealed, file := packed(t, raw)
			all := string(file)
			for _, in := range []analysis.Input{raw, sealed} {
				r, err := analysis.Run(ctx, in)
				if err != nil {
					t.Fatalf("%v", err)
				}
				all += everyOutput(t, r)
			}
			for _, secret := range secrets {
				if i := strings.Index(all, secret); i >= 0 {
					t.Fatalf("%s is disclosed in …%s, of the plan %s", secret, all[max(0, i-200):i+len(secret)], data)
				}
			}
			showsEdits = showsEdits || strings.Contains(all, `"first" → "second"`)
		}
	})
	if !showsEdits {
		t.Error("no edit beside a secret was shown, so the test proves little")
	}
}
