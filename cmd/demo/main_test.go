package main

import (
	"io"
	"strings"
	"testing"

	"github.com/planward/planward/internal/testenv"
)

func TestDemoFailsThenPassesFromAnyFolder(t *testing.T) {
	t.Chdir(t.TempDir())
	var out strings.Builder
	if err := run(t.Context(), []string{"--html", "pull.html"}, &out); err != nil {
		t.Fatalf("%v\n%s", err, &out)
	}
	wantInOrder(t, out.String(), "planward comments", "from = aws_db_instance.db", "to   = aws_db_instance.orders",
		"orders-prod",
		`"192.0.2.0/24" → "0.0.0.0/0"`, `"planward": failure`, "Annotation on main.tf:1", "+moved {",
		"planward edits its comment", `"planward": success`)
	wantInOrder(t, string(testenv.ReadFile(t, "pull.html")), `class="removed"`, "<h3>", `class="language-hcl"`,
		"<details>",
		`<span class="changed">! ingress`,
		"Review comment", `class="box failure"`, "edited its comment", `class="box success"`)
}

func wantInOrder(t *testing.T, text string, parts ...string) {
	t.Helper()
	if strings.Contains(text, "only-an-example") {
		t.Errorf("the database's password is shown in:\n%s", text)
	}
	rest := text
	for _, part := range parts {
		var found bool
		if _, rest, found = strings.Cut(rest, part); !found {
			t.Fatalf("%q is missing or out of order in:\n%s", part, text)
		}
	}
}

func TestAnotherEndingIsAnError(t *testing.T) {
	s, err := rename()
	if err != nil {
		t.Fatal(err)
	}
	s.planMoved = s.plan
	if scenes, err := s.play(t.Context()); len(scenes) != 2 || err == nil ||
		!strings.Contains(err.Error(), "should have ended in success") {
		t.Errorf("a second plan that still destroys gave %d scenes and error %v", len(scenes), err)
	}
}

func TestBadArgumentsGetTheUsage(t *testing.T) {
	for _, arg := range []string{"--pdf", "--html", "pull.html"} {
		if err := run(t.Context(), []string{arg}, io.Discard); err == nil || !strings.Contains(err.Error(), usage) {
			t.Errorf("%s: got %v", arg, err)
		}
	}
}
