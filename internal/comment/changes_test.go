package comment

import (
	"fmt"
	"strings"
	"testing"

	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/catalog"
)

// plans returns a report with the given changes, and their states.
func plans(changes ...report.Change) *report.Report {
	r := &report.Report{Changes: changes}
	for _, c := range distinct(changes, func(c report.Change) report.StateID { return c.StateID }) {
		r.States = append(r.States, report.State{StateID: c.StateID, Counts: report.Counts{Update: 1}})
	}
	return r
}

func updated(root, address string, attributes ...report.Attribute) report.Change {
	return report.Change{
		StateID: report.StateID{Root: root}, Address: address, Action: report.ActionUpdate, Attributes: attributes,
		File: "main.tf", Line: 7,
	}
}

func from(path, before, after string) report.Attribute {
	return report.Attribute{Path: path, Before: before, After: after}
}

func wantDiffs(t *testing.T, markdown string, want ...string) {
	t.Helper()
	if got := render(markdown).fences["diff"]; strings.Join(got, "\n") != strings.Join(want, "\n") {
		t.Errorf("the diffs are %q, want %q in:\n%s", got, want, markdown)
	}
}

func TestOneEditToManyInstancesIsOneEntry(t *testing.T) {
	var changes []report.Change
	for i := range 40 {
		changes = append(changes, updated(".", fmt.Sprintf("aws_instance.web[%d]", i), from("size", "1", "2")))
	}
	changes[7].Attributes = append(changes[7].Attributes, from("monitoring", "true", "false"))
	got := Markdown(plans(changes...), pull)
	wantDiffs(t, got, "! size: 1 → 2\n@@ [7] @@\n! monitoring: true → false\n")
	wantAll(t, got, "[`aws_instance.web`]("+pull.RepoURL, "/main.tf#L7) (40 instances)", "!<details>", "!Nothing")
}

func TestWhereEnvironmentsDifferStandsOut(t *testing.T) {
	got := Markdown(plans(
		updated("dev", "module.db.aws_db_instance.this", from("port", "1", "2"), from("size", "10", "20")),
		updated("prod", "module.db.aws_db_instance.this", from("port", "1", "2"), from("size", "100", "20")),
		updated("prod", "aws_vpc.main", from("tags.Team", "", `"net"`)),
		updated("prod", "aws_subnet.a", from("tags.Team", "", `"net"`)),
	), Context{})
	wantDiffs(t, got,
		"! port: 1 → 2\n@@ in dev @@\n! size: 10 → 20\n@@ in prod @@\n! size: 100 → 20\n", "+ tags.Team: \"net\"\n")
	wantAll(t, got, "##### In `dev` and `prod`\n", "##### In `prod`\n", "`aws_vpc.main`, `aws_subnet.a`")
}

func TestAttributeLines(t *testing.T) {
	long := `"` + strings.Repeat("a", 5000)
	c := updated(".", "a.b",
		report.Attribute{Path: "version", Before: "1", After: report.KnownAfterApply, Incidental: true},
		report.Attribute{Path: "token", Before: report.Hidden, After: report.Hidden},
		report.Attribute{Path: "size", Before: "3", After: "2", Drift: true},
		report.Attribute{Path: "script", Lines: []string{" set -e", "-a", "@", "+b"}},
		report.Attribute{Path: "zone", Before: `"a"`, After: `"b"`, Forces: true},
		from("long", long+`x"`, long+`y"`))
	tail := "…" + strings.Repeat("a", 40)
	wantDiffs(t, Markdown(plans(c), pull), strings.Join([]string{
		`! zone: "a" → "b"  # forces replacement`, "! token: changed (hidden)", "! size: 3 → 2  # undoes drift",
		"! script:", "      set -e", "-     a", "      …", "+     b",
		"- long: " + tail + `x"`, "+ long: " + tail + `y"`, "# also changes: version", "",
	}, "\n"))
	wantAll(t, terminal(t, plans(c), Context{}, Terminal{Color: true}), "\x1b[31m- long", "\x1b[32m+ long")
}

func TestTheLeastImportantChangesGoFirst(t *testing.T) {
	var changes []report.Change
	for i := range 20_000 {
		c := updated(".", fmt.Sprintf("aws_sqs_queue.q%d", i), from("name", "", fmt.Sprintf(`"queue-%d"`, i)))
		c.Action = report.ActionCreate
		changes = append(changes, c)
	}
	gone := updated(".", "aws_iam_role.gone")
	gone.Action = report.ActionDelete
	r := plans(append(changes, updated(".", "aws_vpc.main", from("size", "1", "2")), gone)...)
	c := pull
	c.HasCheckPage, c.Reserved = true, 20_000
	body, check := Markdown(r, c), Check(r, c)
	open, _, _ := strings.Cut(body, "<details>")
	wantAll(t, open, "aws_iam_role.gone", "size: 1 → 2")
	wantAll(t, body, "Left out to fit", " changes", "The check's page holds more")
	listed := func(text string) int { return strings.Count(text, "**create**") }
	if len(body) > MaxBytes-c.Reserved || max(len(check.Summary), len(check.Text)) > MaxBytes ||
		listed(check.Summary+check.Text) < 2*listed(body) {
		t.Errorf("the comment lists %d in %d bytes, and the check %d in %d and %d",
			listed(body), len(body), listed(check.Summary+check.Text), len(check.Summary), len(check.Text))
	}
	wantAll(t, body, fmt.Sprintf("%d changes", 20_000-listed(body)))
}

func TestNoBlockingObjectHidesBehindACount(t *testing.T) {
	for _, objects := range []int{9, 40} {
		r := &report.Report{States: []report.State{{StateID: top}}}
		var want []string
		for i := range objects {
			at, follower := instance(fmt.Sprint("s", i), addr.Key{}), instance(fmt.Sprint("f", i), addr.Key{})
			f := destroyed(top, at.String())
			f.Cause, f.Lost = "module", []report.Loss{{Address: at, Stake: catalog.Data}, {Address: follower}}
			r.Findings, want = append(r.Findings, f), append(want, "`"+at.String()+"`", "`"+follower.String()+"`")
		}
		wantAll(t, Markdown(r, pull), append(want, "Blocked: 1 finding", acceptAllCommand)...)
		wantAll(t, terminal(t, r, Context{}, Terminal{}), want...)
	}
}

func TestEqualAdviceIsGivenOnce(t *testing.T) {
	r := &report.Report{Findings: []report.Finding{destroyed(top, "a.a"), destroyed(top, "a.b"), destroyed(top, "a.c")}}
	for _, got := range []string{Markdown(r, pull), terminal(t, r, Context{}, Terminal{})} {
		if strings.Count(got, "Restore its block") != 1 || strings.Count(got, "with its data") != 3 {
			t.Error(got)
		}
	}
}

func TestAQuestionHasBothAnswers(t *testing.T) {
	old, now := instance("a", addr.Key{}), instance("b", addr.Key{})
	r := &report.Report{
		Ambiguous: []report.Group{{StateID: top, From: []addr.Instance{old}, To: []addr.Instance{now}}},
		Findings:  []report.Finding{destroyed(top, old.String())},
	}
	wantAll(t, Markdown(r, pull), questionTitle,
		"/planward pair aws_subnet.a aws_subnet.b", "/planward accept destroy aws_subnet.a REASON")
	wantAll(t, terminal(t, r, Context{}, Terminal{}), "fix --pair 'aws_subnet.a=aws_subnet.b'", "review --unpair ")
}
