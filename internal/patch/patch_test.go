package patch

import (
	"strings"
	"testing"
	"testing/fstest"

	"pgregory.net/rapid"

	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/testenv"
)

func TestApply(t *testing.T) {
	type edits = []report.Edit
	for name, c := range map[string]struct {
		before string
		edits  edits
		want   string
	}{
		"new file":           {"", edits{{Line: 1, Text: "a\n"}}, "a\n"},
		"append":             {"a\n", edits{{Line: 2, Text: "b\n"}}, "a\nb\n"},
		"delete":             {"a\nb\nc\n", edits{{Line: 2, Remove: 1}}, "a\nc\n"},
		"mark stays first":   {"\ufeffa\n", edits{{Line: 1, Text: "b\n"}}, "\ufeffb\na\n"},
		"CRLF":               {"a\r\nb\r\n", edits{{Line: 2, Remove: 1, Text: "c\nd\n"}}, "a\r\nc\r\nd\r\n"},
		"mixed endings stay": {"a\r\nb\nc\n", edits{{Line: 3, Text: "d\n"}}, "a\r\nb\nd\nc\n"},
		"no final newline":   {"a\r\nb", edits{{Line: 3, Text: "c\n"}}, "a\r\nb\r\nc"},
		"insert, then replace": {"a\n", edits{{Line: 1, Remove: 1, Text: "d\n"}, {Line: 1, Text: "b\n"},
			{Line: 1, Text: "c\n"}}, "b\nc\nd\n"},
	} {
		if got, err := Apply([]byte(c.before), c.edits); string(got) != c.want || err != nil {
			t.Errorf("%s: got %q, %v; want %q", name, got, err, c.want)
		}
	}
}

func TestFilesRefuses(t *testing.T) {
	fsys := fstest.MapFS{"a.tf": {Data: []byte("a\nb\n")}, "wide.tf": {Data: []byte("\xff\xfea\x00")}}
	for want, edits := range map[string][]report.Edit{
		"a.tf: line 4 is outside":       {{File: "a.tf", Line: 4}},
		"a.tf: line 2 is outside":       {{File: "a.tf", Line: 2, Remove: 2}},
		"a.tf: two edits change line 2": {{File: "a.tf", Line: 1, Remove: 2}, {File: "a.tf", Line: 2}},
		"not within the repository":     {{File: "../a.tf", Line: 1}},
		"wide.tf: the file is not UTF":  {{File: "wide.tf", Line: 1}},
	} {
		if files, err := Files(fsys, edits); files != nil || err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, %v; want an error with %q", files, err, want)
		}
	}
}

func TestFilesAndDiff(t *testing.T) {
	fsys := fstest.MapFS{"a.tf": {Data: []byte("a\nb\n")}, "same.tf": {Data: []byte("a\n")}}
	files, err := Files(fsys, []report.Edit{
		{File: "new.tf", Line: 1, Text: "n\n"},
		{File: "same.tf", Line: 1, Remove: 1, Text: "a\n"},
		{File: "a.tf", Line: 2, Remove: 1, Text: "c\n"},
	})
	var got string
	for _, f := range files {
		got += f.Diff()
	}
	const want = "--- a/a.tf\n+++ b/a.tf\n@@ -1,2 +1,2 @@\n a\n-b\n+c\n--- /dev/null\n+++ b/new.tf\n@@ -0,0 +1 @@\n+n\n"
	if got != want || err != nil {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}

func TestAnInsertionCanBeUndone(t *testing.T) {
	testenv.Check(t, func(t *rapid.T) {
		ending := rapid.SampledFrom([]string{"\n", "\r\n"}).Draw(t, "ending")
		lines := rapid.SliceOfN(rapid.SampledFrom([]string{"a", " ", "é"}), 1, 5).Draw(t, "lines")
		before := rapid.SampledFrom([]string{"", "\ufeff"}).Draw(t, "mark") + strings.Join(lines, ending) +
			rapid.SampledFrom([]string{"", ending}).Draw(t, "last")
		line := rapid.IntRange(1, len(lines)+1).Draw(t, "line")
		after, err := Apply([]byte(before), []report.Edit{{Line: line, Text: "x\ny\n"}})
		if err != nil {
			t.Fatal(err)
		}
		if got, err := Apply(after, []report.Edit{{Line: line, Remove: 2}}); string(got) != before || err != nil {
			t.Fatalf("%q became %q, then %q, %v", before, after, got, err)
		}
	})
}

func TestANewFileTakesItsNeighboursLineEnding(t *testing.T) {
	repo := testenv.MapFS(map[string]string{
		"main.tf": "a\r\nb\r\n", "app/main.tf": "a\r\n", "app/run.sh": "a\nb\nc\n", "unix/main.tf": "a\n",
	})
	for file, want := range map[string]string{
		"app/moved.tf": "x\r\ny\r\n", "unix/moved.tf": "x\ny\n", "new/moved.tf": "x\r\ny\r\n",
	} {
		files, err := Files(repo, []report.Edit{{File: file, Line: 1, Text: "x\ny\n"}})
		testenv.Must(t, err)
		testenv.Equal(t, string(files[0].After), want)
	}
}
