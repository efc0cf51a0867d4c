//go:build linux

package main

import (
	"archive/zip"
	"bytes"
	"compress/flate"
	"compress/gzip"
	"encoding/base64"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/planward/planward/internal/github/githubtest"
	"github.com/planward/planward/internal/testenv"
)

// padded returns a zip whose plan.json is a plan with that many MiB of white
// space inside, and whose header claims the given size, or the true one for 0.
// Deflate's blocks can be repeated, so it takes no time to make.
func padded(t *testing.T, plan string, mib int, claim uint64) []byte {
	deflate := func(data []byte, end func(*flate.Writer) error) []byte {
		var buf bytes.Buffer
		w, _ := flate.NewWriter(&buf, flate.DefaultCompression)
		_, _ = w.Write(data)
		testenv.Must(t, end(w))
		return buf.Bytes()
	}
	head, space, tail := []byte(plan[:1]), bytes.Repeat([]byte(" "), 1<<20), []byte(plan[1:])
	sum := crc32.ChecksumIEEE(head)
	for range mib {
		sum = crc32.Update(sum, crc32.IEEETable, space)
	}
	data := append(deflate(head, (*flate.Writer).Flush), bytes.Repeat(deflate(space, (*flate.Writer).Flush), mib)...)
	data = append(data, deflate(tail, (*flate.Writer).Close)...)
	if claim == 0 {
		claim = uint64(len(plan) + mib<<20)
	}
	var buf bytes.Buffer
	archive := zip.NewWriter(&buf)
	w, err := archive.CreateRaw(&zip.FileHeader{
		Name: "plan.json", Method: zip.Deflate, CRC32: crc32.Update(sum, crc32.IEEETable, tail),
		CompressedSize64: uint64(len(data)), UncompressedSize64: claim,
	})
	testenv.Must(t, err)
	_, _ = w.Write(data)
	testenv.Must(t, archive.Close())
	return buf.Bytes()
}

func TestHostileArtifacts(t *testing.T) {
	t.Parallel()
	gh, c := standIn(t), rename(t)
	p, repo := newProcess(t, gh).start(), gh.Repo("acme/infra", c.base)
	whole := c.artifact().Data
	deep := `{"format_version":"1.2","planned_values":` + strings.Repeat("[", 1e6) + strings.Repeat("]", 1e6) + "}"
	type hostile struct {
		data  []byte
		cause string
	}
	cases := map[string]hostile{
		"inflates to 2 GiB":     {padded(t, c.plan, 2048, 0), "640 MiB"},
		"and hides its size":    {padded(t, c.plan, 2048, 4096), "damaged"},
		"half a zip":            {whole[:len(whole)/2], "truncated"},
		"nested a million deep": {githubtest.Zip("", githubtest.Files{"plan.json": deep}).Data, "nested"},
	}
	if *full {
		var member bytes.Buffer
		w := gzip.NewWriter(&member)
		_, _ = w.Write(bytes.Repeat([]byte(" "), 1<<20))
		testenv.Must(t, w.Close())
		cases["gzip of 2 GiB"] = hostile{bytes.Repeat(member.Bytes(), 2048), "640 MiB"}
		cases["a plan of 600 MiB is reviewed"] = hostile{padded(t, c.plan, 600, 0), "moved {"}
	}
	pulls := map[string]*githubtest.Pull{}
	for name, h := range cases { // all at once, twice, so that they must share the memory
		for _, copy := range []string{name, name + " again"} {
			pulls[copy] = repo.OpenPull(githubtest.PullSpec{Title: copy, Files: c.files})
			pulls[copy].RunCI(githubtest.Artifact{Name: "tfplan", Data: h.data})
		}
	}
	for name, pull := range pulls {
		check, cause := p.verdict(pull), cases[strings.TrimSuffix(name, " again")].cause
		if check.Conclusion != "failure" || !strings.Contains(check.Summary+check.Text, cause) {
			t.Errorf("%s: %s, want a failure that says %q:\n%s", name, check.Conclusion, cause, check.Summary)
		}
	}
	next := c.open(repo)
	p.verdict(next)
	c.wantReviewed(t, next)
	if t.Logf("peak memory %.0f MiB", p.peakMiB()); p.peakMiB() >= 1024 {
		t.Error("that is past 1 GiB")
	}
	if left, _ := filepath.Glob(p.dir + "/planward-*"); len(left) > 0 {
		t.Errorf("temporary files are left: %v", left)
	}
}

func TestTimeLimit(t *testing.T) {
	t.Parallel()
	gh, c := standIn(t), rename(t)
	gh.Before(func(call githubtest.Call) {
		if strings.HasSuffix(call.Path, "/zip") {
			<-t.Context().Done()
		}
	})
	p := newProcess(t, gh, "REVIEW_TIMEOUT=1s").start()
	pull, event := c.openQuietly(gh, gh.Repo("acme/infra", c.base))
	gh.Deliver(event)
	if check := p.verdict(pull); check.Conclusion != "failure" || !strings.Contains(check.Summary, "1s") {
		t.Errorf("%s:\n%s", check.Conclusion, check.Summary)
	}
}

func TestPlantedSecretGoesNowhere(t *testing.T) {
	t.Parallel()
	const planted = "tok-9fQ2planted7LxZ"
	gh, c := standIn(t), rename(t)
	// The provider does not mark this attribute sensitive.
	if c.plan = strings.ReplaceAll(c.plan, "listen 8080", "token="+planted); !strings.Contains(c.plan, planted) {
		t.Fatal("the plan has no place for the secret")
	}
	p, repo := newProcess(t, gh, "LOG_LEVEL=debug").start(), gh.Repo("acme/infra", c.base)
	gh.Inject(githubtest.Fault{Path: "/storage", Times: 2, Drop: true}) // such errors quote the signed URL
	cut := strings.LastIndex(c.plan, planted) + len(planted)
	for _, plan := range []string{c.plan, c.plan[:cut], c.plan[:cut] + `" oops`, planted,
		`{"format_version": "` + planted + `"}`} {
		pull := change{files: c.files, plan: plan}.open(repo)
		p.verdict(pull)
		if plan == c.plan {
			c.wantReviewed(t, pull)
			pull.Say(githubtest.Author, "The token is "+planted+"\n\n/planward apply")
			eventually(t, "the queue is empty", p.idle)
		}
	}

	_, metrics := p.get("/metrics")
	p.kill() // a clean stop would fold the journal, and its older pages, away
	places := map[string]string{"the log": p.log(), "the metrics": metrics}
	files, err := os.ReadDir(p.dir)
	testenv.Must(t, err)
	for _, file := range files {
		places[file.Name()] = string(testenv.ReadFile(t, filepath.Join(p.dir, file.Name())))
	}
	if !strings.Contains(places["planward.db"]+places["planward.db-wal"], repo.Name) {
		t.Fatal("the search does not reach the database's rows")
	}
	for _, call := range gh.Calls() {
		places["requests to GitHub"] += fmt.Sprintln(call.Path, call.Query, string(call.Body))
	}
	secrets := []string{
		planted, base64.StdEncoding.EncodeToString([]byte("token=" + planted))[:28], gh.WebhookSecret,
		strings.Fields(string(gh.PrivateKey))[6], githubtest.SignatureMark, "ghs_", "eyJhbGci",
	}
	for place, content := range places {
		for _, secret := range secrets {
			if at := strings.Index(content, secret); at >= 0 {
				t.Errorf("%s holds %q", place, content[max(0, at-100):at+len(secret)])
			}
		}
	}
}
