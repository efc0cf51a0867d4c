package review_test

import (
	"maps"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/planward/planward/internal/github/githubtest"
	"github.com/planward/planward/internal/review/publish"
	"github.com/planward/planward/internal/server"
	"github.com/planward/planward/internal/testenv"
)

var acceptLine = regexp.MustCompile(`(/planward accept .*?) REASON`)

// pasted returns the first accept line that the comment prints, with a reason.
func (w *scene) pasted(pull *githubtest.Pull, reason string) string {
	w.Helper()
	body := w.sticky(pull).Body
	m := acceptLine.FindStringSubmatch(body)
	if m == nil {
		w.Fatalf("the comment has no line to paste:\n%s", body)
	}
	return m[1] + " " + reason
}

const strict = "fail_on: medium\nrules: {lock-missing: off, plan-exposes-secrets: off}\n"

func anAcceptanceOutlivesAPushButNotAnotherDestroy(w *scene) {
	s := destroy(w, ".")
	w.start(s.base, configured(strict))
	pull := w.open(s.head)
	pull.RunCI(s.raw("tfplan"))
	w.expect(pull.Head(), "failure", "destroy")
	w.obeyed(pull, maintainer, w.pasted(pull, "the file is unused"))
	w.expect(pull.Head(), "success")
	w.sticky(pull, maintainer, "the file is unused")

	pull.Push(files{"README.md": "More\n"})
	w.repo.Push(githubtest.DefaultBranch, files{"other": "1"})
	pull.Rebase()
	pull.RunCI(s.raw("tfplan"))
	w.expect(pull.Head(), "success", "the file is unused")

	for name, edit := range inOrder(map[string]*strings.Replacer{
		"another address": strings.NewReplacer("local_file.config", "local_file.second", `"name":"config"`,
			`"name":"second"`),
		"another object": strings.NewReplacer("app.conf", "other.conf"),
	}) {
		other := story{plan: edit.Replace(s.plan)}
		pull.Push(files{"case": name})
		pull.RunCI(other.raw("tfplan"))
		w.expect(pull.Head(), "failure", "!the file is unused")
	}
}

func anAcceptanceIsOfWhatWasShown(w *scene) {
	s := destroy(w, ".")
	other := story{plan: strings.ReplaceAll(s.plan, "app.conf", "other.conf")}
	w.start(s.base, configured(strict))
	pull := w.open(s.head)
	pull.RunCI(s.raw("tfplan"))
	line := w.pasted(pull, "unused")

	// The reviewer's comment overtakes the events of a push that changes the destroy.
	w.gh.Hold(true)
	pull.Push(files{"n": "1"})
	pull.RunCI(other.raw("tfplan"))
	w.gh.Hold(false)
	w.refused(pull, maintainer, line, "has changed since")
	w.expect(pull.Head(), "failure")

	// One given while plans are awaited is of the stale comment's finding.
	pull.Push(files{"n": "2"})
	w.obeyed(pull, maintainer, line)
	pull.RunCI(other.raw("tfplan"))
	w.expect(pull.Head(), "success")
}

func refusedCommandsDoNothing(w *scene) {
	s := rename(w, ".")
	w.start(s.base, configured("accept:\n  by: [maintainer, author]\n  forbid_author: true\n"))
	w.repo.Grant("colleague", "write")
	pull := w.open(s.head)
	pull.RunCI(s.raw("tfplan"))
	head, check, line := pull.Head(), w.expect(pull.Head(), "failure"), w.pasted(pull, "fine")

	for _, text := range []string{line, "/planward apply", "/planward review",
		"/planward unpair local_file.config local_file.app_config"} {
		w.refused(pull, reader, text, "write access")
	}
	w.refused(pull, githubtest.Author, line, "author")
	w.refused(pull, "colleague", line, "only")
	w.refused(pull, maintainer, "/planward accept missed-move local_file.other fine", "no `missed-move` finding")
	w.refused(pull, maintainer, "/planward accept mised-move local_file.config fine", "no rule")
	w.refused(pull, maintainer, strings.TrimSuffix(line, " fine"), "reason")
	w.refused(pull, maintainer, "/planward pair local_file.config local_file.typo\n/planward apply", "no plan",
		"Nothing was committed")
	w.refused(pull, maintainer, "/planward @everyone", "`/planward @everyone` is not a command")
	for _, shown := range []string{"> " + line, "```\n" + line + "\n```"} {
		if reacted, reply := w.command(pull, maintainer, shown); reacted || reply != "" {
			w.Errorf("%q got a reaction or the reply %q", shown, reply)
		}
	}
	if after := w.expect(head, "failure"); after.Title != check.Title || pull.Head() != head {
		w.Error("a refused command changed the check or the branch")
	}
}

func TestApplyCommitsTheBlocks(t *testing.T) {
	s, fixed := rename(t, "net"), mended(t, "net")
	for name, test := range map[string]struct {
		opts githubtest.Options
		ask  func(*scene, *githubtest.Pull)
	}{
		"by comment": {githubtest.Options{}, func(w *scene, p *githubtest.Pull) {
			w.obeyed(p, maintainer, "/planward apply")
		}},
		"without GraphQL": {githubtest.Options{NoGraphQL: true}, func(w *scene, p *githubtest.Pull) {
			w.obeyed(p, maintainer, "/planward apply")
		}},
		"with a lost reply": {githubtest.Options{Enterprise: true}, func(w *scene, p *githubtest.Pull) {
			w.gh.Inject(githubtest.Fault{Path: "graphql", Times: 1, Drop: true})
			w.obeyed(p, maintainer, "/planward apply")
		}},
		"by button": {githubtest.Options{}, func(w *scene, p *githubtest.Pull) {
			if err := p.Click(maintainer, publish.ApplyButton); err != nil {
				w.Fatal(err)
			}
		}},
	} {
		t.Run(name, func(t *testing.T) {
			w := newServerScene(t, test.opts, func(*server.Config) {}, s.base)
			pull := w.open(s.head)
			pull.RunCI(s.raw("tfplan"))
			reviewed := w.expect(pull.Head(), "failure").HeadSHA
			test.ask(w, pull)
			w.settle()
			commit := w.repo.Commit(pull.Head())
			if len(commit.Parents) != 1 || commit.Parents[0] != reviewed {
				t.Fatalf("the head's parents are %q, want one commit on %s", commit.Parents, reviewed)
			}
			w.holds("the message", commit.Message, maintainer, "!@")
			before, changes := w.repo.Commit(reviewed).Files, commit.Files
			maps.DeleteFunc(changes, func(file, text string) bool { return before[file] == text })
			for file, text := range changes {
				w.holds(file, text, "from = local_file.config\n", "to   = local_file.app_config\n")
			}
			if len(changes) != 1 {
				t.Errorf("changed %d files", len(changes))
			}
			pull.RunCI(fixed.raw("tfplan"))
			w.expect(pull.Head(), "success")
			w.refused(pull, maintainer, "/planward apply", "nothing to commit")
		})
	}
}

func TestApplyNeedsTheReviewedHead(t *testing.T) {
	s := rename(t, ".")
	w := newScene(t, s.base)
	pull := w.open(s.head)
	pull.RunCI(s.raw("tfplan"))
	w.settle()

	head := pull.Head()
	testenv.Must(t, pull.Click(reader, publish.ApplyButton))
	if w.settle(); pull.Head() != head {
		t.Fatal("a reader's click made a commit")
	}

	w.gh.Hold(true)
	pushed := pull.Push(files{"n": "1"})
	pull.RunCI(s.raw("tfplan"))
	w.gh.Hold(false)
	w.refused(pull, maintainer, "/planward apply", "branch has changed")

	w.gh.Before(func(c githubtest.Call) {
		if c.Operation == "POST /graphql" {
			w.gh.Hold(true)
			pushed = pull.Push(files{"n": "2"})
			w.gh.Hold(false)
		}
	})
	w.refused(pull, maintainer, "/planward apply", "branch has changed")
	if pull.Head() != pushed {
		t.Error("committed on top of a head that nobody reviewed")
	}
}

func aForkGetsAPatch(w *scene) {
	s := rename(w, ".")
	w.start(s.base)
	pull := w.repo.OpenPull(githubtest.PullSpec{Author: "stranger", Fork: true, Files: s.head})
	pull.RunCI(s.raw("tfplan"))
	if check := w.expect(pull.Head(), "failure"); len(check.Actions) > 0 {
		w.Error("the check has a button that cannot work")
	}
	w.sticky(pull, "+moved {")
	w.refused(pull, maintainer, "/planward apply", "fork", "patch")
}

func pairAndUnpair(w *scene) {
	s := load(w, "moves/trap-true-twins", ".")
	const block = `= aws_eip.reserved["partner"]`
	w.start(s.base)
	pull := w.open(s.head)
	pull.RunCI(s.raw("tfplan"))
	w.sticky(pull, "/planward pair", "= aws_eip.smtp", "!"+block)

	w.refused(pull, maintainer, `/planward pair aws_eip.pool[0] random_uuid.salt["links"]`, "cannot be moved")
	w.obeyed(pull, maintainer,
		"/planward pair aws_eip.pool[1] aws_eip.reserved[\"partner\"]\n/planward unpair aws_eip.mail aws_eip.smtp")
	w.sticky(pull, "from = aws_eip.pool[1]\n  to   "+block, "!= aws_eip.smtp")

	pull.Push(files{"n": "1"})
	pull.RunCI(s.raw("tfplan"))
	w.sticky(pull, "from = aws_eip.pool[1]\n  to   "+block, "!= aws_eip.smtp")
	w.obeyed(pull, maintainer,
		"/planward pair aws_eip.pool[0] aws_eip.reserved[\"partner\"]\n/planward pair aws_eip.mail aws_eip.smtp")
	w.sticky(pull, "from = aws_eip.pool[0]\n  to   "+block, "= aws_eip.smtp")
}

func TestReviewAndRerunMakeANewCheckRun(t *testing.T) {
	s := update(t, ".")
	w := newScene(t, s.base)
	pull := w.open(s.head)
	pull.RunCI(s.raw("tfplan"))
	last := w.expect(pull.Head(), "success")
	for name, ask := range map[string]func(){
		"the command":      func() { w.obeyed(pull, maintainer, "/planward review") },
		"a check's re-run": func() { pull.RerunCheck(maintainer) },
		"a suite's re-run": func() { pull.RerunSuite(maintainer) },
	} {
		ask()
		check := w.expect(pull.Head(), "success")
		if check.ID == last.ID {
			t.Errorf("%s made no new check run", name)
		}
		last = check
	}
	w.sticky(pull)
}

func hostileTextStaysText(w *scene) {
	const root = "@org <b>x ${y} `z`"
	s := update(w, root)
	w.start(s.base)
	pull := w.open(s.head)
	pull.StartRun(jobs("plan @boss\n# big")).Finish("plan @boss\n# big", "failure")
	w.obeyed(pull, maintainer, w.pasted(pull, "@everyone <img src=x> ``` <!-- planward --> [a](https://example.com)"))
	w.expect(pull.Head(), "success")
	w.refused(pull, maintainer, "/planward accept destroy @boss<img> why", "@boss")
	for _, c := range pull.BotComments() {
		w.holds("the live text", liveText(c.Body), "!@", "!<b>", "!<img", "!example.com", "!big")
	}
	w.sticky(pull, "@everyone")
}

func acceptAllCoversWhatWasShown(w *scene) {
	a, b := rename(w, "a"), destroy(w, "b")
	w.start(a.base, b.base, configured(strict))
	pull := w.open(a.head, b.head)
	w.settle()
	pull.RunCI(a.raw("tfplan-a"), b.raw("tfplan-b"))
	w.expect(pull.Head(), "failure", "missed-move", "destroy")
	w.refused(pull, reader, "/planward accept all fine", "write access")
	w.refused(pull, maintainer, "/planward accept all", "reason")
	w.obeyed(pull, maintainer, "/planward accept destroy local_file.config unused")
	w.obeyed(pull, maintainer, "/planward accept all the stack is retired")
	w.expect(pull.Head(), "success", "the stack is retired", "unused")

	b.plan = strings.ReplaceAll(b.plan, "app.conf", "other.conf")
	pull.Push(files{"n": "1"})
	pull.RunCI(a.raw("tfplan-a"), b.raw("tfplan-b"))
	w.expect(pull.Head(), "failure", "the stack is retired", "!unused")
}

// The command's event is delivered only after a review that its sender cannot have read.
func aDelayedCommandCoversOnlyEarlierFindings(w *scene) {
	s := destroy(w, ".")
	other := story{plan: strings.ReplaceAll(s.plan, "app.conf", "other.conf")}
	w.start(s.base, configured(strict))
	for i, line := range []string{"/planward accept all fine", "/planward accept destroy local_file.config fine"} {
		pull := w.open(s.head, files{"case": line})
		pull.RunCI(s.raw("tfplan"))
		w.settle()
		w.gh.Hold(true)
		pull.Say(maintainer, line)
		pull.Push(files{"n": strconv.Itoa(i)})
		delayed := w.gh.Held()
		pull.RunCI(other.raw("tfplan"))
		w.gh.Hold(false)
		for _, events := range [][]githubtest.Event{w.gh.Held(), delayed} {
			for _, event := range events {
				w.gh.Deliver(event)
			}
			w.expect(pull.Head(), "failure")
		}
	}
}

func TestATeamMayAccept(t *testing.T) {
	s := rename(t, ".")
	w := newScene(t, s.base, configured("accept: {by: ['@acme/sre', someone]}\n"))
	w.repo.Grant("colleague", "write")
	w.repo.Team("sre", maintainer, reader)
	pull := w.open(s.head)
	pull.RunCI(s.raw("tfplan"))
	line := w.pasted(pull, "fine")
	w.refused(pull, "colleague", line, "only", "acme/sre", "!Members")
	w.refused(pull, reader, line, "write access")
	w.repo.Installation.SetPermission("members", "")
	w.refused(pull, maintainer, line, "Members: read")
	w.repo.Installation.SetPermission("members", "read")
	w.obeyed(pull, maintainer, line)
	w.expect(pull.Head(), "success")
}
