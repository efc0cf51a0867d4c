package main

import (
	"os"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/planward/planward/internal/testenv"
)

// The small providers stand for all: recording the large ones takes minutes.
func TestRecordingGivesTheCommittedFile(t *testing.T) {
	terraform := testenv.Tool(t, "terraform")
	mirror := os.Getenv("PLANWARD_TEST_PROVIDERS")
	if mirror == "" {
		testenv.Missing(t, "the provider mirror PLANWARD_TEST_PROVIDERS")
	}
	chosen, err := choose([]string{"random", "terraform", "tls"})
	if err != nil {
		t.Fatal(err)
	}
	for _, p := range chosen {
		got, err := record(t.Context(), terraform, mirror, p)
		if err != nil {
			t.Fatal(err)
		}
		want := testenv.ReadFile(t, testenv.Path(t, "internal/terraform/catalog/generated", p.name+".txt"))
		if diff := cmp.Diff(string(want), string(got)); diff != "" {
			t.Errorf("%s differs; run go generate:\n%s", p.name, diff)
		}
	}
}
