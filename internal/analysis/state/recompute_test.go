package state

import (
	"io/fs"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/testenv"
)

// computedSource returns testdata/computed. Beside it is Terraform's plan of it after an apply, which changes nothing.
func computedSource(t *testing.T) files {
	source, dir := files{}, os.DirFS("testdata/computed")
	testenv.Must(t, fs.WalkDir(dir, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			source[name] = string(testenv.ReadFile(t, "testdata/computed/"+name))
		}
		return err
	}))
	return source
}

func TestAPlanThatIsOutdatedInWhatItDoesNotRecord(t *testing.T) {
	planned, p := computedSource(t), readPlan(t, "testdata/computed.json.gz")
	check := func(f *Finder, made Provenance) Mismatch {
		if m := f.Check(p, report.StateID{Root: "."}, Clues{Made: made}).Mismatch(); m != nil {
			return *m
		}
		return Mismatch{}
	}
	for _, test := range []struct {
		file, old, now string
		differs        string // empty if the plan may be of the edited source
		alone          bool   // that shows without the base
	}{
		{"main.tf", `= "audit"`, `= "audit-v2"`, "aws_cloudwatch_log_group.audit.name", false},
		{"main.tf", `}-${local.name}`, `}-logs-${local.name}`, "aws_cloudwatch_log_group.audit.name", false},
		{"main.tf", "365", "14", "aws_cloudwatch_log_group.audit.retention_in_days", false},
		{"main.tf", `"platform"`, `"data"`, "aws_cloudwatch_log_group.audit.tags", false},
		{"main.tf", "[22, 443]", "[443]", "aws_security_group.admin.ingress", false},
		{"main.tf", "[22, 443]", "[23, 443]", "aws_security_group.admin.ingress", false},
		{"main.tf", `"red", "blue"`, `"red"`, `module.queue["blue"]`, true},
		{"main.tf", `"red", "blue"`, `"red", "blue", "green"`, `module.queue["green"]`, true},
		{"main.tf", "depth     = 2", "depth = 1", `module.queue["blue"].terraform_data.slot[1]`, true},
		{"main.tf", `"hello"`, `"bye"`, "output.greeting", true},
		{"policy.tftpl", "GetObject", "DeleteObject", "aws_iam_policy.read.policy", false},
		{"run.sh", "one", "two", "terraform_data.script.triggers_replace", true},
		{"motd.txt", "welcome", "keep out", "motd.txt", false},
		{"sites/c.txt", "", "c", `terraform_data.site["c.txt"]`, false},

		{"main.tf", `"first"`, `"second"`, "", false},
		{"main.tf", "[22, 443]", "[443, 22, 22]", "", false},
		{"main.tf", `"hello"`, `"Hello"`, "", false},
		{"policy.tftpl", `["s3:GetObject"]`, "\r\n\"s3:getobject\"", "", false},
		{"motd.txt", "\n", "\r\n", "", false},
		{"sites/a.txt", "a", "edited", "", false},
	} {
		t.Run(test.now, func(t *testing.T) {
			edited := planned.with(files{test.file: strings.Replace(planned[test.file], test.old, test.now, 1)})
			var asBase, asNeither Mismatch
			if test.differs != "" {
				asBase = Mismatch{Kind: BaseSource, Differs: test.differs}
			}
			if test.alone {
				asNeither = Mismatch{Kind: OtherSource, Differs: test.differs}
			}
			head, base := edited.repo(), planned.repo()
			testenv.Equal(t, check(&Finder{Head: head, Base: base}, MadeAnywhere), asBase)
			testenv.Equal(t, check(&Finder{Head: head, Base: base}, MadeInRun), asBase)
			testenv.Equal(t, check(&Finder{Head: head}, MadeAnywhere), asNeither)

			for name, f := range map[string]*Finder{
				"the plan is of the head":                {Head: base, Base: head},
				"CI has written the planned source":      {Head: head, Base: head},
				"the base branch has the planned source": {Head: head, Base: head, Tip: base},
			} {
				if m := check(f, MadeInRun); m.Kind != 0 {
					t.Errorf("%s, and %s differs", name, m.Differs)
				}
			}
			testenv.Equal(t, check(&Finder{Head: head, Base: base}, MadeFromHead), Mismatch{})
		})
	}

	beside := &Finder{
		Head: planned.with(files{"sites/log.txt": "written after the plan"}).repo(), Base: planned.repo(),
		Withheld: func(name string) bool { return name == "sites/log.txt" },
	}
	testenv.Equal(t, check(beside, MadeAnywhere), Mismatch{})
}

// Beside testdata/rewritten is Terraform's plan of it, in which the provider has hashed or respelled arguments.
func TestAFreshPlanWithValuesThatTheProviderRewrote(t *testing.T) {
	head := string(testenv.ReadFile(t, "testdata/rewritten/main.tf"))
	base := regexp.MustCompile(`(?m)^ *user_data .*\n`).ReplaceAllString(head, "")
	base = strings.NewReplacer(`"all"`, `"-1"`, `"6"`, `"udp"`).Replace(base)
	f := &Finder{Head: files{"main.tf": head}.repo(), Base: files{"main.tf": base}.repo()}
	for _, made := range []Provenance{MadeAnywhere, MadeInRun} {
		at := f.Check(readPlan(t, "testdata/rewritten.json.gz"), report.StateID{Root: "."}, Clues{Made: made})
		if m := at.Mismatch(); m != nil {
			t.Errorf("%s differs", m.Differs)
		}
	}
}

func TestAccentsAreComparedAsTerraformComposesThem(t *testing.T) {
	testenv.Equal(t, sameText("caf\u00e9\n", "cafe\u0301\r\n"), true)
	testenv.Equal(t, sameText("caf\u00e9", "cafe"), false)
}

func TestWhatAProviderMayTakeForTheSame(t *testing.T) {
	for pair, want := range map[string]bool{
		"TCP tcp": true, "60s 1m": true, "1Gi 1024Mi": true, "1h 1h0m0s": true, "8.0 8.0.35": true,
		"main projects/p/networks/main": true, "example.com example.com.": true, "a,b b,a": true,
		"6 tcp": true, "-1 all": true, "17 tcp": false,
		`{"Statement":{"Sid":"","Principal":"*"}} {"Statement":{"Principal":{"AWS":"*"}}}`:            true,
		`{"Statement":{"AWS":"123"}} {"Statement":{"AWS":"arn:aws:iam::123:root"}}`:                   true,
		`{"Statement":{"AWS":"arn:aws:iam::123:root"}} {"Statement":{"AWS":"arn:aws:iam::456:root"}}`: false,
		"logs logs-v2": false, "60s 30s": false, "8.0 8.4": false, "30 300": false, "true false": false,
	} {
		if a, b, _ := strings.Cut(pair, " "); mayMeanTheSame(a, b) != want || mayMeanTheSame(b, a) != want {
			t.Errorf("%s: want %t", pair, want)
		}
	}
}
