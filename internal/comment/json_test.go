package comment

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/planward/planward/internal/report"
)

func TestJSONHasNoNull(t *testing.T) {
	var out bytes.Buffer
	if err := JSON(&out, &report.Report{Version: 1}, false); err != nil {
		t.Fatal(err)
	}
	if want := `{"version":1,"states":[],"moves":[],"ambiguous":[],"blocks":[],"findings":[],"changes":[]}` +
		"\n"; out.String() != want {
		t.Errorf("got %s", &out)
	}
	if err := JSON(&out, manyMoves(1), false); err != nil {
		t.Fatal(err)
	}
	wantAll(t, out.String(), `"changes":[]`, `"preexisting":false`, "!null")
}

func TestJSONAgreesWithTheStandardLibrary(t *testing.T) {
	r, _ := everywhere("a\"\x1b\xff<é>", 2)
	standard, err := json.Marshal(r)
	if err != nil {
		t.Fatal(err)
	}
	for _, indent := range []bool{false, true} {
		var (
			out       bytes.Buffer
			got, want map[string]any
		)
		if err := JSON(&out, r, indent); err != nil || json.Unmarshal(out.Bytes(), &got) != nil ||
			json.Unmarshal(standard, &want) != nil {
			t.Fatalf("not JSON: %v", err)
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Error(diff)
		}
	}
}

func TestALongReportIsWrittenAsIfInOnePiece(t *testing.T) {
	r := manyMoves(3*itemsPerPiece + 1)
	var compact, indented, want bytes.Buffer
	if err := errors.Join(JSON(&compact, r, false), JSON(&indented, r, true)); err != nil {
		t.Fatal(err)
	}
	if err := json.Compact(&want, indented.Bytes()); err != nil || compact.String() != want.String()+"\n" {
		t.Errorf("the two forms differ (%v)", err)
	}
}

func BenchmarkJSON(b *testing.B) {
	r := manyMoves(10_000)
	for b.Loop() {
		if err := JSON(io.Discard, r, false); err != nil {
			b.Fatal(err)
		}
	}
}
