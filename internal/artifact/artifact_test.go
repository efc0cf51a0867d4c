package artifact

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/planward/planward/internal/analysis/state"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/plan"
	"github.com/planward/planward/internal/testenv"
)

func fixture(t testing.TB, name string) string {
	t.Helper()
	return string(testenv.ReadFile(t, testenv.Path(t, "internal", "terraform", "plan", "testdata", name)))
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// zipped and tarred take each file's name and then its content.
func zipped(files ...string) string {
	var b bytes.Buffer
	w := zip.NewWriter(&b)
	for file := range slices.Chunk(files, 2) {
		must(must(w.Create(file[0])).Write([]byte(file[1])))
	}
	must(0, w.Close())
	return b.String()
}

func tarred(files ...string) string {
	var b bytes.Buffer
	w := tar.NewWriter(&b)
	for file := range slices.Chunk(files, 2) {
		must(0, w.WriteHeader(&tar.Header{Name: file[0], Size: int64(len(file[1]))}))
		must(w.Write([]byte(file[1])))
	}
	must(0, w.Close())
	return b.String()
}

func gzipped(content string) string {
	var b bytes.Buffer
	w := gzip.NewWriter(&b)
	must(w.Write([]byte(content)))
	must(0, w.Close())
	return b.String()
}

func utf16(content string) string {
	return must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(content))
}

func pretty(content string) string {
	var b bytes.Buffer
	must(0, json.Indent(&b, []byte(content), "", "\t"))
	return b.String()
}

func crlf(content string) string { return strings.ReplaceAll(content, "\n", "\r\n") }

func wrapped(content string) string {
	escaped := strings.ReplaceAll(content, "\n", "%0A")
	return "[command]/runner/_temp/1/terraform-bin show -json tfplan\n" + content +
		"::debug::Terraform exited with code 0.\n::debug::stdout: " +
		escaped + "\n::debug::stderr: \n::debug::exitcode: 0\n\n::set-output name=stdout::" + escaped + "\n"
}

func prefixed(unit, content string) string {
	return "\x1b[0;90m05:35:36.768\x1b[0m \x1b[0;37mSTDOUT\x1b[0m \x1b[0;38;5;66m[" + unit +
		"] \x1b[0m\x1b[0;36mterraform: \x1b[0m" + content
}

// read holds Read and ReadBytes to the same result.
func read(t testing.TB, name, content string, limits Limits) ([]Entry, error) {
	t.Helper()
	entries, err := Read(name, strings.NewReader(content), int64(len(content)), limits)
	others, otherErr := ReadBytes(name, []byte(content), limits)
	if len(entries) != len(others) || fmt.Sprint(err) != fmt.Sprint(otherErr) {
		t.Fatalf("Read gives %d, %v; ReadBytes gives %d, %v", len(entries), err, len(others), otherErr)
	}
	return entries, err
}

func TestPlansAsPeopleSaveThem(t *testing.T) {
	clean, binaryPlan := fixture(t, "terraform.json.gz"), fixture(t, "other/binary.tfplan")
	want := must(plan.Read([]byte(clean))).Counts()
	for name, c := range map[string]struct {
		content string
		plans   int
	}{
		"clean":             {clean, 1},
		"byte order mark":   {"\ufeff" + clean, 1},
		"PowerShell":        {utf16(crlf(clean)), 1},
		"pretty":            {crlf(pretty(clean)), 1},
		"gzip":              {gzipped(clean), 1},
		"gzip in members":   {gzipped(clean[:100]) + gzipped(clean[100:]), 1},
		"zip with folders":  {zipped("a/", "", `a\b\plan.json`, clean), 1},
		"nested":            {zipped("plans.tgz", gzipped(tarred("./a/plan.json.gz", gzipped(utf16(clean))))), 1},
		"wrapper":           {wrapped(clean), 1},
		"wrapper, one line": {crlf(wrapped(strings.TrimSpace(clean))), 1},
		"log prefix":        {prefixed("app", "Initializing {the backend}\n") + prefixed("app", clean), 1},
		"key-value log":     {"time=now level=stdout prefix=app msg=" + clean, 1},
		"JSON log": {
			`{"level":"info","msg":"hello"}` + "\n" + `{"msg":` + string(must(json.Marshal(clean))) + "}\n", 1,
		},
		"check run": {
			"Planned; see " + textMarker + " below.\n\n" + must(Text([]byte(fixture(t, "packed-v1.json")))) + "Done.",
			1,
		},
		"one after another": {clean + "\ufeff" + strings.TrimSpace(clean) + pretty(clean), 3},
		"array":             {"[" + clean + "," + clean + "]", 2},
		"parallel trees":    {zipped("bin/app/tfplan.tfplan", binaryPlan, "json/app/tfplan.json", clean), 1},
		"whole folder": {zipped("main.tf", `locals { a = { "b" = 1 } }`, "tfplan", binaryPlan, "plan.txt",
			fixture(t, "other/rendered.txt"), "out.json", clean,
			"terraform.tfstate", fixture(t, "other/state.tfstate"), "policy.json", `{"a": ${b}}`, "lambda.zip",
			zipped("index.js", "{"), ".keep", "",
			"tool", "\x7fELF\x00\x00\x00\x00", ".terraform/modules/m/plan.json", clean, "__MACOSX/._out.json", "\x00"),
			1},
	} {
		entries, err := read(t, "plan", c.content, Limits{})
		if err != nil || len(entries) != c.plans {
			t.Errorf("%s: %d plans, %v", name, len(entries), err)
		}
		names := map[string]bool{}
		for _, e := range entries {
			if e.Plan.Counts() != want || names[e.Name] {
				t.Errorf("%s: %s has %v", name, e.Name, e.Plan.Counts())
			}
			names[e.Name] = true
		}
	}
}

func TestNothingPassesUnseen(t *testing.T) {
	clean, binaryPlan, state := fixture(t, "terraform.json.gz"), fixture(t, "other/binary.tfplan"),
		fixture(t, "other/state.json")
	archive, text := zipped("plan.json", clean), must(Text([]byte(clean)))
	nested := clean
	for range maxNesting + 1 {
		nested = gzipped(nested)
	}
	for name, c := range map[string]struct{ content, want string }{
		"empty":               {"", "art: the file is empty"},
		"binary":              {binaryPlan, "art: this is a binary plan"},
		"zipped binary":       {zipped("README", "hello", "tfplan", binaryPlan), "art/tfplan: this is a binary plan"},
		"zipped state":        {zipped("tfplan", binaryPlan, "out.json", state), "art/out.json: this is state JSON"},
		"stream":              {fixture(t, "other/stream.jsonl"), "log stream"},
		"wrapped stream":      {wrapped(fixture(t, "other/stream.jsonl")), "log stream"},
		"rendered":            {fixture(t, "other/rendered.txt"), "text for people"},
		"wrapped state":       {wrapped(state), "state JSON"},
		"empty zip":           {zipped(), "art: it holds no plan"},
		"zip of other files":  {zipped("a.txt", "a", "b.json", "{}"), "art: it holds no plan"},
		"half a zip":          {archive[:len(archive)/2], "truncated or damaged"},
		"altered zip":         {archive[:200] + "xxxx" + archive[204:], "truncated or damaged"},
		"half a gzip":         {gzipped(clean)[:900], "truncated or damaged"},
		"half a tar":          {tarred("plan.json", clean)[:2000], "truncated or damaged"},
		"half a check run":    {text[:len(text)/2], "truncated or damaged"},
		"second is truncated": {clean + clean[:900] + "\n", "truncated"},
		"first is truncated":  {clean[:900] + "\n" + clean, "invalid at byte"},
		"first lost its head": {clean[900:] + clean, "invalid at byte"},
		"second is state":     {clean + state, "state JSON"},
		"one file is cut":     {zipped("a.json", clean, "b.json", clean[:900]), "art/b.json: the JSON is truncated"},
		"one file is empty":   {zipped("a/out.json", clean, "b/out.json", ""), "art/b/out.json: the file is empty"},
		"one is unconverted": {
			zipped("a/out.json", clean, "b/tfplan", binaryPlan), "art/b/tfplan: this is a binary plan",
		},
		"deep": {
			zipped("plan.json", strings.Repeat(`{"a":`, 1e6)), "nested deeper than the limit of 1000",
		},
		"deep array":    {zipped("plan.json", strings.Repeat("[", 1e6)), "nested deeper than the limit of 1000"},
		"deep archives": {nested, "archives are nested deeper"},
		"newer pack": {
			strings.Replace(fixture(t, "packed-v1.json"), `pack":1`, `pack":99`, 1), "newer planward",
		},
	} {
		_, err := read(t, "art", c.content, Limits{})
		if _, named := errors.AsType[*Error](err); !named || !strings.Contains(err.Error(), c.want) ||
			strings.Contains(err.Error(), "planted") {
			t.Errorf("%s: got %v, want %q", name, err, c.want)
		}
	}
}

func TestLimits(t *testing.T) {
	clean := fixture(t, "terraform.json.gz")
	size := int64(len(clean))
	two := zipped("a.json", clean, "b.json", clean)
	lying := []byte(gzipped(clean) + gzipped(" "))
	for name, c := range map[string]struct {
		content string
		limits  Limits
		want    string
	}{
		"stored":       {clean, Limits{Size: size - 1}, "size"},
		"sum of files": {two, Limits{Inflated: 2*size - 1}, "inflated size"},
		"gzip":         {string(lying), Limits{Inflated: size}, "inflated size"},
		"files":        {zipped("a", "", "b", "", "plan.json", clean), Limits{Files: 2}, "files"},
	} {
		_, err := read(t, "art", c.content, c.limits)
		if limit, ok := errors.AsType[*LimitError](err); !ok || limit.Limit != c.want {
			t.Errorf("%s: %v", name, err)
		}
	}
	if _, err := read(t, "art", two, Limits{Inflated: 2 * size}); err != nil {
		t.Errorf("exactly at the limit: %v", err)
	}
	for content, want := range map[string]int64{clean: size, gzipped(clean): size, two: 2 * size} {
		if got := Estimate(strings.NewReader(content), int64(len(content)), Limits{}); got != want {
			t.Errorf("estimate %d, want %d", got, want)
		}
	}
}

func TestAZipOf2GiBFailsInLittleMemory(t *testing.T) {
	// Flushed deflate blocks can be repeated, which spares compressing 2 GiB.
	var compressed bytes.Buffer
	z := gzip.NewWriter(&compressed)
	must(z.Write(bytes.Repeat([]byte(" "), 1<<20)))
	must(0, z.Flush())
	const gzipHeader = 10
	stream := append(bytes.Repeat(compressed.Bytes()[gzipHeader:], 2<<10), 3, 0)

	for claimed, want := range map[uint64]string{2 << 30: "inflated size is over the limit of 640 MiB",
		1 << 10: "damaged"} {
		var b bytes.Buffer
		w := zip.NewWriter(&b)
		header := zip.FileHeader{
			Name: "plan.json", Method: zip.Deflate, CompressedSize64: uint64(len(stream)), UncompressedSize64: claimed,
		}
		must(must(w.CreateRaw(&header)).Write(stream))
		must(0, w.Close())
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := ReadBytes("art", b.Bytes(), Limits{})
		runtime.ReadMemStats(&after)
		if spent := after.TotalAlloc - before.TotalAlloc; err == nil || !strings.Contains(err.Error(), want) ||
			spent > 4<<20 {
			t.Errorf("claiming %d bytes: %v, after allocating %d", claimed, err, spent)
		}
	}
	bomb := binary.LittleEndian.AppendUint64(append(compressed.Bytes()[:gzipHeader], stream...), 0)
	if _, err := ReadBytes("art", bomb, Limits{Inflated: 8 << 20}); err == nil ||
		!strings.Contains(err.Error(), "limit of 8 MiB") {
		t.Errorf("as a gzip that claims nothing: %v", err)
	}
}

func TestClues(t *testing.T) {
	clean := fixture(t, "terraform.json.gz")
	for content, want := range map[string]state.Clues{
		zipped("live/vpc/tfplan.json", clean): {Artifact: "tfplan", File: "live/vpc/tfplan.json"},
		prefixed("prod/vpc", clean):           {Artifact: "tfplan", Unit: "prod/vpc"},
		"[/work/live/dev/vpc] " + clean:       {Artifact: "tfplan", Unit: "/work/live/dev/vpc"},
	} {
		testenv.Equal(t, must(read(t, "tfplan", content, Limits{}))[0].Clues(), want)
	}
}

func TestNamesRoundTrip(t *testing.T) {
	text := rapid.StringOfN(rapid.RuneFrom([]rune("a-./+@~%2B:\"\\\né ")), 1, 6, -1)
	testenv.Check(t, func(t *rapid.T) {
		want := report.StateID{
			Root: text.Draw(t, "root"), Workspace: rapid.OneOf(rapid.Just(""), text).Draw(t, "workspace"),
		}
		name := Name(want, 12)
		if got, attempt, ok := ParseName(name); got != want || attempt != 12 || !ok ||
			strings.ContainsAny(name, "\":<>|*?\\/\r\n") {
			t.Fatalf("%s reads as %v, %d, %t", name, got, attempt, ok)
		}
	})
	for _, name := range []string{"planward", "planward-prod", "tfplan-a~1", "planward-~1", "planward-%zz~1"} {
		if state, _, ok := ParseName(name); ok {
			t.Errorf("%s reads as %v", name, state)
		}
	}
}

func FuzzReadBytes(f *testing.F) {
	small := `{"format_version":"1.2","resource_changes":[]}` + "\n"
	for _, seed := range []string{wrapped(small), prefixed("a", small), utf16(small), zipped("a", gzipped(small)),
		tarred("a", small), must(Text([]byte(small)))} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if entries, err := ReadBytes("art", data, Limits{Inflated: 1 << 20}); len(entries) == 0 && err == nil {
			t.Fatal("neither a plan nor an error")
		}
	})
}
