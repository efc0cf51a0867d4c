package githubtest

import (
	"archive/zip"
	"bytes"
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"io"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"
)

const (
	artifactLinkLife = time.Minute
	artifactLife     = 90 * 24 * time.Hour
	maxJobArtifacts  = 500
)

// An Artifact is what a job uploads: a [Zip], or any bytes, as with
// upload-artifact's "archive: false".
type Artifact struct {
	Name string
	Data []byte
}

// Zip returns an artifact that holds the files.
func Zip(name string, files Files) Artifact {
	var buf bytes.Buffer // writes to it cannot fail
	archive := zip.NewWriter(&buf)
	for _, path := range slices.Sorted(maps.Keys(files)) {
		w, _ := archive.Create(path)
		_, _ = io.WriteString(w, files[path])
	}
	_ = archive.Close()
	return Artifact{name, buf.Bytes()}
}

type artifact struct {
	Artifact
	id               int64
	digest           string
	created, expires time.Time
}

// Upload adds artifacts without ending a job.
func (r *Run) Upload(artifacts ...Artifact) { r.repo.s.change(func() { r.upload(artifacts) }) }

func (r *Run) upload(artifacts []Artifact) {
	s := r.repo.s
	for _, a := range artifacts {
		if a.Name == "" || strings.ContainsAny(a.Name, "/\\\":<>|*?\r\n") || len(artifacts) > maxJobArtifacts {
			panic(fmt.Sprintf("githubtest: upload-artifact would refuse %q, one of %d", a.Name, len(artifacts)))
		}
		r.artifacts = append(r.artifacts, &artifact{a, s.nextID(), fmt.Sprintf("sha256:%x", sha256.Sum256(a.Data)),
			s.now(), s.now().Add(artifactLife)})
	}
}

// ExpireArtifacts ends the retention of the run's artifacts.
func (r *Run) ExpireArtifacts() {
	r.repo.s.change(func() {
		for _, a := range r.artifacts {
			a.expires = r.repo.s.now()
		}
	})
}

// DeleteArtifacts removes the run's artifacts without a trace.
func (r *Run) DeleteArtifacts() { r.repo.s.change(func() { r.artifacts = nil }) }

func (s *Server) listArtifacts(c *call) *reply {
	r := c.run()
	if r == nil {
		return notFound()
	}
	named := where(newestFirst(r.artifacts), func(a *artifact) bool { return c.filter("name", a.Name) })
	return page(s, c, "artifacts", named, r.wireArtifact)
}

func (s *Server) getArtifact(c *call) *reply {
	for _, r := range c.repo.runs {
		a := find(r.artifacts, func(a *artifact) bool { return a.id == c.id("artifact_id") })
		switch {
		case a == nil || c.params["archive_format"] != "zip":
		case !s.now().Before(a.expires):
			return refuse(http.StatusGone, "Artifact has expired")
		default:
			return s.redirect(a.Data, artifactLinkLife)
		}
	}
	return notFound()
}

func (r *Run) wireArtifact(a *artifact) object {
	url := fmt.Sprint(r.repo.url(), "/actions/artifacts/", a.id)
	o := object{
		"id": a.id, "node_id": nodeID("AR", a.id), "name": a.Name, "size_in_bytes": len(a.Data), "url": url,
		"archive_download_url": url + "/zip", "expired": !r.repo.s.now().Before(a.expires),
		"created_at": stamp(a.created), "updated_at": stamp(a.created), "expires_at": stamp(a.expires),
		"workflow_run": object{
			"id": r.ID, "repository_id": r.repo.ID, "head_repository_id": r.from.ID, "head_branch": r.branch,
			"head_sha": r.HeadSHA,
		},
	}
	if !r.repo.s.opts.Enterprise {
		o["digest"] = a.digest
	}
	return o
}

// SignatureMark begins the secret part of every download URL, so that a test
// can search logs for it.
const SignatureMark = "signed-download-"

type download struct {
	data    []byte
	expires time.Time
}

// redirect sends the client to another host, with a link that soon expires.
func (s *Server) redirect(data []byte, life time.Duration) *reply {
	signature := SignatureMark + rand.Text()
	s.downloads[signature] = download{data, s.now().Add(life)}
	return (&reply{status: http.StatusFound}).with("Location", s.storageURL+"/storage?sig="+signature)
}

func (s *Server) serveStorage(w http.ResponseWriter, req *http.Request) {
	entry := Call{Operation: "GET storage", Method: req.Method, Path: req.URL.Path}
	var out *reply
	s.change(func() {
		d := s.downloads[req.URL.Query().Get("sig")]
		out = s.injectFault(&call{Request: req}, &entry)
		switch {
		case out != nil:
		case req.Header.Get("Authorization") != "":
			out = refuse(http.StatusBadRequest, "Only one way of authentication is allowed")
		case !s.now().Before(d.expires):
			out = refuse(http.StatusForbidden, "The signature is not valid")
		default:
			out = &reply{status: http.StatusOK, raw: d.data}
		}
		entry.Status, entry.At = out.status, s.now()
		s.calls = append(s.calls, entry)
	})
	data := out.encode()
	maps.Copy(w.Header(), out.header)
	w.Header().Set("Content-Length", strconv.Itoa(len(data)))
	w.WriteHeader(out.status)
	if entry.Dropped {
		data = data[:len(data)/2] // net/http then closes the connection
	}
	_, _ = w.Write(data)
}
