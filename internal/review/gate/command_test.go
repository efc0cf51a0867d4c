package gate

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/planward/planward/internal/testenv"
)

func TestCommandLines(t *testing.T) {
	const apply = "/planward apply"
	for name, test := range map[string]struct {
		comment string
		want    []string
	}{
		"alone":                {apply, []string{apply}},
		"among prose, CRLF":    {"Looks right.\r\n  " + apply + " \r\nThanks", []string{apply}},
		"two":                  {"/planward review\n\n" + apply, []string{"/planward review", apply}},
		"above a rule":         {apply + "\n---\nSent from my phone", []string{apply}},
		"after a quotation":    {"> why?\n\n" + apply, []string{apply}},
		"after a fence":        {"```\nx\n```\n" + apply, []string{apply}},
		"capitalised":          {"/Planward apply", []string{"/Planward apply"}},
		"quoted":               {"> " + apply, nil},
		"quoted lazily":        {"> he said\n" + apply, nil},
		"fenced":               {"```text\n" + apply + "\n```", nil},
		"fenced with tildes":   {"~~~\n" + apply + "\n~~~", nil},
		"in an unclosed fence": {"```\n" + apply, nil},
		"in a longer fence":    {"````\n```\n" + apply + "\n```\n````", nil},
		"indented":             {"Try:\n\n    " + apply, nil},
		"in a code span":       {"`" + apply + "`", nil},
		"in a long code span":  {"Try `this\n" + apply + "\nhere`", nil},
		"in an HTML comment":   {"<!--\n" + apply + "\n-->", nil},
		"in an inline comment": {"Hm <!--\n" + apply + "\n-->", nil},
		"in a heading":         {"# " + apply, nil},
		"in a sentence":        {"Please run " + apply, nil},
		"another word":         {"/planwards apply", nil},
		"deeply quoted":        {strings.Repeat(">", 60000) + apply, nil},
	} {
		if diff := cmp.Diff(test.want, CommandLines(test.comment)); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

func TestParseAccept(t *testing.T) {
	for line, target := range map[string]string{
		`/planward accept destroy aws_s3_bucket.a it is empty`:             `aws_s3_bucket.a`,
		"/planward  ACCEPT\tdestroy  `aws_s3_bucket.a`  it is empty":       `aws_s3_bucket.a`,
		`/planward accept destroy aws_s3_bucket.a["x y \" z"] it is empty`: `aws_s3_bucket.a["x y \" z"]`,
		`/planward accept destroy "envs/my app" it is empty`:               `envs/my app`,
		`/planward accept destroy 'envs/my app' it is empty`:               `envs/my app`,
	} {
		c := ParseCommand(line)
		if c.Verb != Accept || c.Rule != "destroy" || c.Target != target || c.Reason != "it is empty" {
			t.Errorf("%s gives %+v", line, c)
		}
	}
}

func TestParsePair(t *testing.T) {
	c := ParseCommand(`/planward unpair module.a["x y"].aws_subnet.a[0] aws_subnet.b["web"]`)
	if c.Verb != Unpair || c.From.String() != `module.a["x y"].aws_subnet.a[0]` ||
		c.To.String() != `aws_subnet.b["web"]` {
		t.Errorf("got %+v", c)
	}
}

func TestMalformedCommandsSayWhatIsWrong(t *testing.T) {
	for line, want := range map[string]string{
		"/planward":                            "is not a command",
		"/planward aply":                       "`/planward aply` is not a command",
		"/planward accept destroy a.b":         "your own reason",
		"/planward accept destroy a.b REASON":  "your own reason",
		"/planward pair a.b":                   "two addresses",
		"/planward pair a.b c":                 "`c` is not a resource's address",
		"/planward apply only if you are sure": "takes nothing more",
	} {
		if c := ParseCommand(line); c.Verb != "" || !strings.Contains(c.Fault.String(), want) {
			t.Errorf("%s gives %+v, want a fault with %q", line, c, want)
		}
	}
}

func TestQuotingACommentSilencesIt(t *testing.T) {
	pieces := []string{"/planward ", "accept ", "apply", "pair ", "a.b ", "\n", "\n\n", "`", "```", "\"", "'", "\\",
		"> ", "    ", "<!--", "[", "\t", "é"}
	testenv.Check(t, func(t *rapid.T) {
		comment := strings.Join(rapid.SliceOf(rapid.SampledFrom(pieces)).Draw(t, "pieces"), "")
		for _, line := range CommandLines(comment) {
			if c := ParseCommand(line); (c.Verb == "") == (c.Fault == nil) {
				t.Fatalf("%q gives %+v: want a verb or a fault", line, c)
			}
		}
		if lines := CommandLines("> " + strings.ReplaceAll(comment, "\n", "\n> ")); lines != nil {
			t.Fatalf("the quotation gives %q", lines)
		}
	})
}
