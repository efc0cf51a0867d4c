package main

import (
	"os/exec"
	"strings"
	"testing"
)

func TestTheCLILinksNoDatabase(t *testing.T) {
	out, err := exec.CommandContext(t.Context(), "go", "list", "-deps", ".").Output()
	if err != nil || !strings.Contains(string(out), "planward/internal/review\n") {
		t.Fatalf("go list gave %.200q (%v)", out, err)
	}
	for pkg := range strings.Lines(string(out)) {
		for _, heavy := range []string{"database/sql\n", "sqlite", "pgx", "riverqueue", "prometheus",
			"planward/internal/store"} {
			if strings.Contains(pkg, heavy) {
				t.Errorf("the CLI links %s", strings.TrimSpace(pkg))
			}
		}
	}
}
