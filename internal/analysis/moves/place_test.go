package moves_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/planward/planward/internal/analysis"
	"github.com/planward/planward/internal/analysis/analysistest"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/testenv"
)

// fixed reviews a case's plan against other sources, and returns them fixed.
func fixed(t *testing.T, in analysis.Input, head files) files {
	t.Helper()
	in.Head = head.repo()
	checkFinal(t, in, head)
	return head.with(t, analysistest.Run(t, in).Edits)
}

const (
	renamed = "resource \"local_file\" \"app_config\" {\n  filename = \"out/app.conf\"\n}\n"
	block   = "moved {\n  from = local_file.config\n  to   = local_file.app_config\n}\n"
	history = "moved {\n  from = local_file.first\n  to   = local_file.second\n}\n"
	locals  = "locals {\n  a = 1\n}"
)

func TestWhereABlockGoes(t *testing.T) {
	crlf := strings.NewReplacer("\n", "\r\n").Replace
	const jsonResource = `{"resource": {"local_file": {"app_config": {"filename": "out/app.conf"}}}}`
	const jsonBlock = `{"from": "local_file.config", "to": "local_file.app_config"}`
	for name, c := range map[string]struct{ head, changes files }{
		"above the header": {
			files{"main.tf": locals + "\n\n" + renamed},
			files{"main.tf": locals + "\n\n" + block + "\n" + renamed},
		},
		"above its comments, below the file's": {
			files{"main.tf": "# Licence.\n\n# What it is.\n/* More,\n\nand more. */\n" + renamed},
			files{"main.tf": "# Licence.\n\n" + block + "\n# What it is.\n/* More,\n\nand more. */\n" + renamed},
		},
		"not inside a neighbour's comment": {
			files{"main.tf": locals + " /* a\n\nb */\n" + renamed},
			files{"main.tf": locals + " /* a\n\nb */\n" + block + "\n" + renamed},
		},
		"in the file's own style": {
			files{"main.tf": "\ufeff" + crlf(renamed)},
			files{"main.tf": "\ufeff" + crlf(block+"\n"+renamed)},
		},
		"in the last file of moves": {
			files{"main.tf": renamed, "history_v1.tf": history, "history_v2.tf": strings.TrimSpace(history)},
			files{"history_v2.tf": history + "\n" + strings.TrimSpace(block)},
		},
		"in an empty moved.tf": {files{"main.tf": renamed, "moved.tf": ""}, files{"moved.tf": block}},
		"in a new JSON file": {
			files{"main.tf.json": jsonResource},
			files{"moved.tf.json": "{\n  \"moved\": [\n    {\n      \"from\": \"local_file.config\",\n      \"to\": " +
				"\"local_file.app_config\"\n    }\n  ]\n}\n"},
		},
		"in a JSON list of moves": {
			files{"main.tf.json": jsonResource, "moved.tf.json": `{"moved": [{"from": "a_b.c", "to": "a_b.d"}]}`},
			files{"moved.tf.json": `{"moved": [` + jsonBlock + `, {"from": "a_b.c", "to": "a_b.d"}]}`},
		},
		"beside JSON in a mixed module": {files{"main.tf.json": jsonResource, "other.tf": ""},
			files{"moved.tf": block}},
		"corrected around its comments": {
			files{"main.tf": renamed + crlf("moved { # why\n  from = local_file.confg /* old */\n  to   = "+
				"local_file.app_config\n}")},
			files{"main.tf": renamed + "moved { # why\r\n  from = local_file.config /* old */\r\n  to   = " +
				"local_file.app_config\r\n}"},
		},
	} {
		want := maps.Clone(c.head)
		maps.Copy(want, c.changes)
		if diff := cmp.Diff(want, fixed(t, analysistest.RuleCase(t, "missed-move"), c.head)); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

func TestAMisplacedJSONBlockLeavesValidJSON(t *testing.T) {
	const wrong, other = `{"from": "local_file.config", "to": "local_file.this"}`, `{"from": "a_b.c", "to": "a_b.d"}`
	for moves, left := range map[string]int{
		wrong: 0, "[" + wrong + "]": 0, "[" + wrong + ",\n " + other + "]": 1, "[\n" + other + ",\n" + wrong + "\n]": 1,
		"[" + other + ", " + wrong + ", " + other + "]": 2,
	} {
		in := analysistest.RuleCase(t, "move-no-effect-wrong-module")
		head := read(t, in.Head.FS)
		head["modules/app/main.tf"], _, _ = strings.Cut(head["modules/app/main.tf"], "moved")
		head["modules/app/moved.tf.json"] = fmt.Sprintf(`{"moved": %s}`, moves)
		got := fixed(t, in, head)["modules/app/moved.tf.json"]
		if blocks := config.ParseFile("a.tf.json", []byte(got)).Body.Blocks; !json.Valid([]byte(got)) ||
			len(blocks) != left {
			t.Errorf("%s became %s", moves, got)
		}
	}
}

func TestWhichModuleTakesTheBlocks(t *testing.T) {
	for name, want := range map[string][]string{
		"moves/module-gains-for-each":     {"main.tf"},
		"moves/nested-module-call-rename": {"main.tf", "modules/network/main.tf", "modules/network/main.tf"},
		"moves/shared-module-called-twice": {"modules/network/main.tf", "modules/network/main.tf",
			"modules/network/main.tf"},
		"rules/missed-move-shared-module": {"modules/app/main.tf"},
		"rules/missed-move-caller-keys":   {"live/main.tf", "live/main.tf", "test/main.tf"},
		"rules/missed-move-both-renamed":  {"main.tf", "modules/app/main.tf"},
		"rules/missed-move-one-leaves":    {"main.tf", "main.tf"},
		"rules/missed-move-targeted":      {"main.tf"},
		"rules/move-state-conflict":       nil,
	} {
		var got []string
		for _, b := range analysistest.Run(t, analysistest.Input(t, testenv.Path(t, "testdata", name))).Blocks {
			got = append(got, b.File)
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

func TestThePlanAloneKnowsOfAResourceWithoutInstances(t *testing.T) {
	in := analysistest.RuleCase(t, "missed-move-old-count-zero")
	in.Head, in.Base = nil, nil
	const want = "moved {\n  from = terraform_data.queue[0]\n  to   = terraform_data.jobs[0]\n}"
	if blocks := analysistest.Run(t, in).Blocks; len(blocks) != 1 || blocks[0].HCL != want ||
		blocks[0].File != "moved.tf" {
		t.Errorf("got %+v, want %s in moved.tf", blocks, want)
	}
}
