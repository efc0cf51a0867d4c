package github

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/google/go-cmp/cmp"
)

type memorySink struct{ buf bytes.Buffer }

func (m *memorySink) Write(p []byte) (int, error) { return m.buf.Write(p) }
func (m *memorySink) Reset() error                { m.buf.Reset(); return nil }

func TestDownload(t *testing.T) {
	digest := fmt.Sprintf("sha256:%x", sha256.Sum256([]byte("plan")))
	for name, test := range map[string]struct {
		storage []http.HandlerFunc
		limit   int64
		want    error
	}{
		"after an expired URL and wrong bytes": {[]http.HandlerFunc{reply(403, "sig=SIGNED"), ok("nalp"), ok("plan")},
			4, nil},
		"too large":       {[]http.HandlerFunc{ok("plan")}, 3, ErrTooLarge},
		"damaged":         {[]http.HandlerFunc{ok("nalp")}, 4, ErrDamaged},
		"gone":            {[]http.HandlerFunc{reply(404, "")}, 4, ErrNotFound},
		"storage is down": {[]http.HandlerFunc{drop}, 4, ErrUnavailable},
	} {
		t.Run(name, func(t *testing.T) {
			s := newScript(t)
			s.inTurn("GET /repos/o/r/actions/artifacts/3/zip", reply(302, "", "Location", s.url+"/blob?sig=SIGNED"))
			s.HandleFunc("GET /blob", func(w http.ResponseWriter, r *http.Request) {
				if r.Header.Get("Authorization") != "" {
					t.Error("storage got the token")
				}
				http.Redirect(w, r, "/stored?sig=SIGNED", http.StatusFound)
			})
			s.inTurn("GET /stored", test.storage...)
			var sink memorySink
			err := s.repo.Download(t.Context(), Artifact{ID: 3, Digest: digest}, test.limit, &sink)
			if !errors.Is(err, test.want) || strings.Contains(fmt.Sprint(err), "SIGNED") ||
				err == nil && sink.buf.String() != "plan" {
				t.Errorf("got %q, %v", sink.buf.String(), err)
			}
		})
	}
}

func tarball(t *testing.T, files map[string]string) string {
	fsys := fstest.MapFS{}
	for name, text := range files {
		fsys["o-r-abc/"+name] = &fstest.MapFile{Data: []byte(text)}
	}
	var buf bytes.Buffer
	zw := gzip.NewWriter(&buf)
	tw := tar.NewWriter(zw)
	if err := errors.Join(tw.AddFS(fsys), tw.Close(), zw.Close()); err != nil {
		t.Fatal(err)
	}
	return buf.String()
}

func TestBlobsComeFromTheArchiveThenOneByOneThenTheCache(t *testing.T) {
	tree, want := &Tree{Commit: "abc"}, map[string][]byte{}
	for _, name := range []string{"a", "b", "c", "d", "e"} {
		data := []byte("text " + name)
		tree.Files = append(tree.Files, File{Path: name, SHA: blobSHA(data), Size: int64(len(data))})
		want[blobSHA(data)] = data
	}
	for name, test := range map[string]struct {
		archive http.HandlerFunc
		singles int
	}{
		"one file hidden, one rewritten": {
			ok(tarball(t, map[string]string{"a": "text a", "b": "text b", "c": "text c", "d": "TEXT D"})), 2,
		},
		"no archives":    {reply(404, ""), 5},
		"not an archive": {ok(`{"this is": "not gzip"}`), 5},
	} {
		t.Run(name, func(t *testing.T) {
			s := newScript(t)
			s.inTurn("GET /repos/o/r/tarball/abc", test.archive)
			s.HandleFunc("GET /repos/o/r/git/blobs/{sha}", func(w http.ResponseWriter, r *http.Request) {
				fmt.Fprintf(w, `{"encoding": "base64", "content": "%s\n"}`,
					base64.StdEncoding.EncodeToString(want[r.PathValue("sha")]))
			})
			for range 2 {
				got, err := s.repo.Blobs(t.Context(), tree, tree.Files)
				if diff := cmp.Diff(want, got); err != nil || diff != "" {
					t.Fatal(err, diff)
				}
			}
			if got := s.count("GET /repos/o/r/"); got != 1+test.singles {
				t.Errorf("made %d calls, want %d", got, 1+test.singles)
			}
		})
	}
}

func TestATruncatedTreeIsWalked(t *testing.T) {
	s := newScript(t)
	s.inTurn("GET /repos/o/r/git/trees/abc", ok(`{"truncated": true, "tree": []}`),
		ok(`{"tree": [{"path": "z", "type": "blob"}, {"path": "dir", "type": "tree", "sha": "sub"}, {"path": `+
			`"vendored", "type": "commit"}]}`))
	s.inTurn("GET /repos/o/r/git/trees/sub",
		ok(`{"tree": [{"path": "deep", "type": "tree"}, {"path": "deep/a", "type": "blob"}]}`))
	tree, err := s.repo.Tree(t.Context(), "abc")
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff([]File{{Path: "dir/deep/a"}, {Path: "z"}}, tree.Files); diff != "" {
		t.Error(diff)
	}
}

func TestOwnCommentsMatchMarkerAndAuthorOnEveryPage(t *testing.T) {
	s := newScript(t)
	s.inTurn("GET /app", ok(`{"slug": "planward"}`))
	s.inTurn("GET /repos/o/r/issues/1/comments",
		reply(200, `[{"id": 1, "body": "MARK", "user": {"login": "mallory"}},
			{"id": 2, "body": "MARK", "user": {"login": "other[bot]"}},
			{"id": 3, "body": "MARK", "user": {"login": "x[bot]"}, "performed_via_github_app": {"id": 8}},
			{"id": 4, "body": "quoting MARK", "user": {"login": "planward[bot]"}}]`,
			"Link", `<`+s.url+`/x?page=2>; rel="next"`),
		ok(`[{"id": 5, "body": "MARK", "user": {"login": "planward[bot]"}}, {"id": 6, "body": "MARK", `+
			`"performed_via_github_app": {"id": 7}}]`))
	got, err := s.repo.OwnComments(t.Context(), 1, "MARK")
	if diff := cmp.Diff([]int64{5, 6}, convert(got, func(c Comment) int64 { return c.ID })); err != nil || diff != "" {
		t.Error(err, diff)
	}
}

func TestCompare(t *testing.T) {
	const commits = `"base_commit": {"sha": "tip"}, "merge_base_commit": {"sha": "fork"}`
	const edited = `{"filename": "a.tf", "patch": "@@"}`
	files := func(list string) string { return "{" + commits + `, "files": [` + list + "]}" }
	for name, test := range map[string]struct {
		base, reply string
		want        Comparison
	}{
		"no endpoint":       {"old", "", Comparison{"old", "old", nil}},
		"no files":          {"tip", "{" + commits + "}", Comparison{"tip", "fork", nil}},
		"the whole diff":    {"fork", files(edited), Comparison{"tip", "fork", map[string]string{"a.tf": "@@"}}},
		"another base":      {"old", files(edited), Comparison{"tip", "fork", nil}},
		"a diff is omitted": {"tip", files(edited + `, {"filename": "b.tf"}`), Comparison{"tip", "fork", nil}},
		"the list is cut":   {"tip", files(strings.Repeat(edited+",", 299) + edited), Comparison{"tip", "fork", nil}},
	} {
		s := newScript(t)
		if test.reply != "" {
			s.inTurn("GET /repos/o/r/compare/main...abc", ok(test.reply))
		}
		got, err := s.repo.Compare(t.Context(), PullRequest{BaseRef: "main", Base: test.base, Head: "abc"})
		if diff := cmp.Diff(test.want, got); err != nil || diff != "" {
			t.Error(name, err, diff)
		}
	}
}

func TestPushWithoutGraphQL(t *testing.T) {
	s := newScript(t)
	s.inTurn("GET /repos/o/r/git/commits/abc", ok(`{"tree": {"sha": "t1"}}`))
	s.HandleFunc("POST /repos/o/r/git/trees", func(w http.ResponseWriter, r *http.Request) {
		body := decode[struct {
			Base string `json:"base_tree"`
			Tree []struct{ Path, Mode, Content string }
		}](t, r)
		if got := fmt.Sprint(body); got != "{t1 [{moved.tf 100644 text}]}" {
			t.Errorf("the tree is %s", got)
		}
		ok(`{"sha": "t2"}`)(w, r)
	})
	s.inTurn("POST /repos/o/r/git/commits", ok(`{"sha": "def"}`))
	s.inTurn("PATCH /repos/o/r/git/refs/heads/fix/it", func(w http.ResponseWriter, r *http.Request) {
		if body := decode[struct {
			SHA   string
			Force bool
		}](t, r); body.SHA != "def" || body.Force {
			t.Errorf("the update is %+v", body)
		}
		ok(`{}`)(w, r)
	}, reply(422, `{"message": "Update is not a fast forward"}`))
	change := Change{Branch: "fix/it", Parent: "abc", Headline: "h",
		Files: []NewFile{{Path: "moved.tf", Content: []byte("text")}}}
	if err := s.repo.Push(t.Context(), change); err != nil {
		t.Fatal(err)
	}
	if err := s.repo.Push(t.Context(), change); !errors.Is(err, ErrHeadMoved) {
		t.Errorf("a second push gives %v", err)
	}
}

func TestDeliveriesStopAtTheGivenTime(t *testing.T) {
	s := newScript(t)
	next := []string{"Link", `<` + s.url + `/x?cursor=more>; rel="next"`}
	s.inTurn("GET /app/hook/deliveries",
		reply(200, `[{"id": 3, "status_code": 202, "delivered_at": "2026-01-03T00:00:00Z"}]`, next...),
		reply(200, `[{"id": 2, "status_code": 0, "delivered_at": "2026-01-02T00:00:00Z"}, {"id": 1, "delivered_at": `+
			`"2025-01-01T00:00:00Z"}]`, next...))
	s.inTurn("POST /app/hook/deliveries/2/attempts", reply(202, `{}`))
	got, err := s.app.Deliveries(t.Context(), time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC))
	if err != nil || len(got) != 2 || got[0].Failed() || !got[1].Failed() {
		t.Fatalf("got %+v, %v", got, err)
	}
	if err := s.app.Redeliver(t.Context(), got[1].ID); err != nil {
		t.Error(err)
	}
}
