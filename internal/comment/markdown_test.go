package comment

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/addr"
)

func TestOpeningLines(t *testing.T) {
	with := func(change func(*report.Finding)) *report.Report {
		f := destroyed(top, "aws_db_instance.db")
		change(&f)
		return &report.Report{
			States: []report.State{{StateID: top, Counts: report.Counts{Delete: 1}}}, Findings: []report.Finding{f},
		}
	}
	blocked, medium := with(func(*report.Finding) {}), with(func(f *report.Finding) { f.Severity = report.Medium })
	moved := report.State{
		StateID: top, Counts: report.Counts{Move: 1}, Moved: []report.Rename{
			{From: instance("a", addr.Key{}), To: instance("b", addr.Key{})},
		},
	}
	const accept = "/planward accept destroy aws_db_instance.db REASON"
	for name, c := range map[string]struct {
		report  *report.Report
		context Context
		opening [3]string
		rest    []string
	}{
		"blocked": {
			blocked, pull, [3]string{"Blocked: 1 finding to resolve, and data would be lost", "with its data",
				"Restore its block"}, []string{accept, "!with its data"},
		},
		"command line": {
			blocked, Context{}, [3]string{"Blocked", "with its data", "Restore"}, []string{"!/planward"},
		},
		"advisory": {
			blocked, Context{PullRequest: true, Advisory: true},
			[3]string{"Advisory: 1 finding would block", "with its data", "Restore"}, []string{"!" + accept},
		},
		"below threshold": {
			medium, pull, [3]string{"Passed, with 1 finding", "with its data", "Restore"}, []string{"!" + accept},
		},
		"lower threshold": {
			medium, Context{PullRequest: true, Threshold: report.Medium},
			[3]string{"Blocked", "with its data", "Restore"}, []string{accept},
		},
		"accepted": {
			with(func(f *report.Finding) { f.Accepted = &report.Acceptance{By: "ana", Reason: "retired"} }), pull,
			[3]string{"Passed, with 1 accepted finding", "with its data", "Read what was accepted"}, []string{
				"accepted by `ana`: `retired`", "!" + accept,
			},
		},
		"preexisting": {
			with(func(f *report.Finding) { f.Preexisting = true }), pull, [3]string{"Passed", "will destroy 1",
				"Read the changes"}, []string{"1 finding of `destroy`", "!with its data"},
		},
		"waiting": {
			blocked, Context{Waiting: []report.StateID{{Root: "a"}, {Root: "b", Workspace: "eu"}}, Expected: 7},
			[3]string{"waiting for 2 of 7 plans, with 1 finding", "with its data", "Restore"},
			[]string{"`a` and `b@eu`"},
		},
		"fork": {
			blocked, Context{NeedsMaintainer: true}, [3]string{"maintainer", "with its data", "Restore"}, nil,
		},
		"failure": {
			nil, Context{PullRequest: true, Failure: report.Say("GitHub refused.")},
			[3]string{"could not finish", "GitHub refused.", "/planward review"}, nil,
		},
		"only moves": {
			&report.Report{States: []report.State{moved}}, pull, [3]string{"Passed", "will move 1 object",
				"Read the changes"}, []string{"`aws_subnet.a` to `aws_subnet.b` works"},
		},
		"no plan": {new(report.Report), pull, [3]string{"Passed", "no plan", "Nothing"}, nil},
		"one move": {
			manyMoves(1), pull, [3]string{"Blocked", "created again", "/planward apply"}, []string{
				"verify the pairing", "/planward unpair aws_subnet.a[0] aws_subnet.a[\"zoné-0\"]", "!created again as",
			},
		},
		"fix": {
			manyMoves(3), Context{Args: []string{"my plan.json"}},
			[3]string{"Blocked: 1 finding", "2 more objects", "`planward fix 'my plan.json'`"}, nil,
		},
		"patch": {
			manyMoves(1), Context{PullRequest: true, Fork: true, Patch: "+moved\n"},
			[3]string{"Blocked", "created again", "patch"}, []string{"```diff\n+moved\n", "!/planward apply"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			lines := strings.SplitN(Markdown(c.report, c.context), "\n", 4)
			onTerminal := strings.Split(terminal(t, c.report, c.context, Terminal{}), "\n")
			for i, want := range c.opening {
				wantAll(t, lines[i], want)
				wantAll(t, onTerminal[i], want)
			}
			wantAll(t, lines[3], append(c.rest, Marker)...)
			wantAll(t, Check(c.report, c.context).Title, c.opening[0])
		})
	}
}

func TestSixtyRoots(t *testing.T) {
	r := new(report.Report)
	for i := range 60 {
		state := report.State{StateID: report.StateID{Root: fmt.Sprintf("envs/e%02d", i)}}
		if i%20 == 19 {
			state.Counts.Update = 1
		}
		r.States = append(r.States, state)
	}
	wantAll(t, Markdown(r, pull), "envs/e19", "envs/e39", "envs/e59", "3 states with changes, 57 unchanged",
		"!envs/e00")

	for _, s := range r.States {
		r.Findings = append(r.Findings, destroyed(s.StateID, "module.db.aws_db_instance.this"))
	}
	got := Markdown(r, pull)
	wantAll(t, got, "Blocked: 1 finding", "and 57 more", "/blob/"+pull.Commit+"/modules/db/main.tf#L3")
	if n, commands := strings.Count(got, "with its data"), strings.Count(got, "/planward accept"); n != 1 ||
		commands != 1 {
		t.Errorf("one cause is told %d times, with %d commands", n, commands)
	}
	if n := len(Check(r, pull).Annotations); n != 1 {
		t.Errorf("one line has %d annotations", n)
	}
}

func TestFindingsThatReadTheSameAreOneEntry(t *testing.T) {
	r := new(report.Report)
	for _, root := range []string{"dev", "prod"} {
		f := destroyed(report.StateID{Root: root}, "aws_db_instance.this")
		f.Cause, f.File = root, root+"/main.tf"
		r.Findings = append(r.Findings, f)
	}
	wantAll(t, Markdown(r, pull), "Blocked: 1 finding", "in `dev` and `prod`", "!Also at")
}

func TestSizeLimit(t *testing.T) {
	for _, blockers := range []int{1, 3000} {
		r := manyMoves(2000)
		for i := range blockers {
			f := destroyed(top, fmt.Sprintf("aws_db_instance.db[%d]", i))
			f.Line = i + 1
			r.Findings = append(r.Findings, f)
		}
		huge := destroyed(top, strings.Repeat("é", 100_000))
		huge.Snippets = []report.Snippet{{Language: "hcl", Code: strings.Repeat("# long\n", 20_000)}}
		r.Findings = append(r.Findings, huge)
		report.Sort(r.Findings)

		check, body := Check(r, pull), Stale(Markdown(r, pull), pull.Commit)
		wantAll(t, strings.Split(body, "\n")[3], "aws_db_instance.db[0]")
		if len(check.Summary) > MaxBytes || len(check.Text) > MaxBytes {
			t.Errorf("the check has %d and %d bytes", len(check.Summary), len(check.Text))
		}
		for _, text := range []string{body, check.Summary + check.Text} {
			if len(body) > MaxBytes || !utf8.ValidString(text) {
				t.Errorf("%d bytes", len(text))
			}
			got := render(text)
			blocks := parseHCL([]byte(strings.Join(got.fences["hcl"], "\n")))
			if blocks == nil || len(blocks.Blocks) < 100 {
				t.Fatal("the blocks are cut or missing")
			}
			wantAll(t, got.prose, "verify the pairing")
			wantAll(t, text, "/planward accept destroy aws_db_instance.db[0] REASON")
			if left := 2000 - len(blocks.Blocks); left > 0 || text == body {
				wantAll(t, text, fmt.Sprintf("%d blocks", left), "Left out", "`/planward apply` commits every edit")
			}
			if strings.Count(got.html, "<details>") != strings.Count(got.html, "</details>") {
				t.Error("a fold is left open")
			}
		}
		if len(check.Annotations) > MaxAnnotations ||
			blockers > MaxAnnotations && !strings.Contains(check.Summary, "Only the worst") {
			t.Errorf("%d annotations, and the summary says: %s", len(check.Annotations), check.Summary)
		}
	}
}

func TestStaleIsMarkedOnce(t *testing.T) {
	body := Markdown(manyMoves(1), pull)
	twice := Stale(Stale(body, "aaaaaaaaaa"), "bbbbbbbbbb")
	if twice != Stale(body, "bbbbbbbbbb") || !strings.HasSuffix(twice, body) {
		t.Errorf("got:\n%s", twice)
	}
	wantAll(t, twice, "stale", "`bbbbbbb`")
}

func TestQuiet(t *testing.T) {
	old := destroyed(top, "a.b")
	old.Preexisting = true
	if !Quiet(&report.Report{Findings: []report.Finding{old}}, pull) || Quiet(manyMoves(1), pull) ||
		Quiet(nil, Context{Failure: report.Say("No.")}) {
		t.Error("only a report with no plan, new finding or fault is quiet")
	}
}

func TestAcceptTargetIsOneWord(t *testing.T) {
	for want, f := range map[string]report.Finding{
		`a.b["x y"]`: {Address: `a.b["x y"]`, StateID: top},
		`"my env"`:   {StateID: report.StateID{Root: "my env"}},
		`ci.yml`:     {Place: report.Place{File: "ci.yml"}},
	} {
		f.Rule = "destroy"
		wantAll(t, acceptCommand(&f), "/planward accept destroy "+want+" REASON")
	}
}

func BenchmarkMarkdown(b *testing.B) {
	r := manyMoves(10_000)
	for b.Loop() {
		Markdown(r, pull)
	}
}
