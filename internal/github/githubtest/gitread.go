package githubtest

import (
	"archive/tar"
	"bytes"
	"cmp"
	"compress/gzip"
	"encoding/base64"
	"fmt"
	"maps"
	"net/http"
	"path"
	"slices"
	"strings"
	"time"
)

const (
	maxTreeEntries    = 100_000
	maxTreeBytes      = 7 << 20
	maxBlob           = 100 << 20
	maxCompareFiles   = 300
	maxCompareCommits = 250
	tarballLinkLife   = 5 * time.Minute
)

func (s *Server) getTree(c *call) *reply {
	sha := c.params["tree_sha"]
	if commit := c.repo.resolve(sha); commit != nil {
		sha = commit.tree
	}
	if _, known := c.repo.git.trees[sha]; !known {
		return notFound()
	}
	return ok(c.repo.wireTree(sha, c.query("recursive") != ""))
}

func (r *Repo) wireTree(sha string, recursive bool) object {
	entries, limit := r.git.trees[sha], maxTreeEntries
	if recursive {
		entries, limit = r.git.walk(sha, ""), cmp.Or(r.s.opts.TreeLimit, maxTreeEntries)
	}
	shown := []object{}
	for size := 0; len(shown) < min(len(entries), limit) && size < maxTreeBytes; {
		e := entries[len(shown)]
		o := object{"path": e.path, "mode": e.mode, "sha": e.sha, "type": "tree"}
		if e.mode == modeSubmodule {
			o["type"] = "commit"
		} else if e.mode != modeTree {
			o["type"], o["size"] = "blob", len(r.git.blobs[e.sha])
		}
		shown, size = append(shown, o), size+len(e.path)+len(e.mode)+len(e.sha)
	}
	return object{"sha": sha, "url": r.url() + "/git/trees/" + sha, "tree": shown,
		"truncated": len(shown) < len(entries)}
}

func (s *Server) getBlob(c *call) *reply {
	sha := c.params["file_sha"]
	content, known := c.repo.git.blobs[sha]
	switch {
	case !known:
		return notFound()
	case len(content) > maxBlob:
		return refuse(http.StatusForbidden, "This API returns blobs up to 100 MB in size.")
	case strings.Contains(c.Header.Get("Accept"), ".raw"):
		return (&reply{status: http.StatusOK, raw: []byte(content)}).with("Content-Type", "text/plain; charset=utf-8")
	}
	var wrapped strings.Builder
	for rest := base64.StdEncoding.EncodeToString([]byte(content)); rest != ""; rest = rest[min(60, len(rest)):] {
		wrapped.WriteString(rest[:min(60, len(rest))] + "\n")
	}
	return ok(object{
		"sha": sha, "node_id": nodeID("B", sha), "url": c.repo.url() + "/git/blobs/" + sha,
		"size": len(content), "content": wrapped.String(), "encoding": "base64",
	})
}

func (s *Server) getCommit(c *call) *reply {
	commit := c.repo.git.commits[c.params["commit_sha"]]
	if commit == nil {
		return notFound()
	}
	return ok(c.repo.wireGitCommit(commit))
}

func (s *Server) getRef(c *call) *reply {
	ref := c.params["ref"]
	commit := c.repo.resolve(ref)
	if commit == nil || !strings.HasPrefix(ref, "heads/") && !strings.HasPrefix(ref, "pull/") {
		return notFound()
	}
	return ok(c.repo.wireRef(ref, commit))
}

func (s *Server) listRefs(c *call) *reply {
	branches := where(slices.Sorted(maps.Keys(c.repo.branches)), func(branch string) bool {
		return strings.HasPrefix("heads/"+branch, c.params["ref"])
	})
	return ok(each(branches, func(branch string) object {
		return c.repo.wireRef("heads/"+branch, c.repo.branches[branch])
	}))
}

func (s *Server) compare(c *call) *reply {
	r := c.repo
	from, to, _ := strings.Cut(c.params["basehead"], "...")
	base, head := r.resolve(from), r.resolve(to)
	if base == nil || head == nil || mergeBase(base, head) == nil {
		return notFound()
	}
	fork, ahead, behind := mergeBase(base, head), head.since(base), base.since(head)
	status := map[[2]bool]string{
		{false, false}: "identical", {true, false}: "ahead", {false, true}: "behind", {true, true}: "diverged",
	}[[2]bool{len(ahead) > 0, len(behind) > 0}]
	commits, files := ahead[:min(len(ahead), maxCompareCommits)], r.git.diff(fork, head)
	if c.query("per_page") != "" {
		commits = commits[:min(len(commits), s.pageSize(c))]
	}
	if !c.filter("page", 1) {
		commits, files = nil, nil
	}
	return ok(object{
		"url": r.url() + "/compare", "base_commit": r.wireCommit(base), "merge_base_commit": r.wireCommit(fork),
		"status": status, "ahead_by": len(ahead), "behind_by": len(behind), "total_commits": len(ahead),
		"commits": each(commits, r.wireCommit), "files": each(files[:min(len(files), maxCompareFiles)], r.wireDiff),
	}.urls(r.htmlURL(), "html permalink diff patch"))
}

func (s *Server) getTarball(c *call) *reply {
	commit := c.repo.resolve(c.params["ref"])
	if commit == nil {
		return notFound()
	}
	return s.redirect(c.repo.tarball(commit), tarballLinkLife)
}

// tarball packs a commit as git archive does. Writes to a buffer cannot fail.
func (r *Repo) tarball(c *commit) []byte {
	var buf bytes.Buffer
	zipped, _ := gzip.NewWriterLevel(&buf, gzip.BestSpeed)
	archive := tar.NewWriter(zipped)
	top := fmt.Sprintf("%s-%s-%s/", r.Owner, r.Name, c.sha[:7])
	_ = archive.WriteHeader(&tar.Header{Typeflag: tar.TypeXGlobalHeader, Name: "pax_global_header",
		PAXRecords: map[string]string{"comment": c.sha}})
	_ = archive.WriteHeader(&tar.Header{Typeflag: tar.TypeDir, Name: top, Mode: 0o775})
	attributes := r.git.blobs[c.files[".gitattributes"].sha]
	for _, e := range r.git.walk(c.tree, "") {
		content := r.git.blobs[e.sha]
		switch {
		case exportIgnored(attributes, e.path):
		case e.mode == modeTree:
			_ = archive.WriteHeader(&tar.Header{Typeflag: tar.TypeDir, Name: top + e.path + "/", Mode: 0o775})
		case e.mode == modeSymlink:
			_ = archive.WriteHeader(&tar.Header{Typeflag: tar.TypeSymlink, Name: top + e.path, Linkname: content,
				Mode: 0o777})
		default:
			_ = archive.WriteHeader(&tar.Header{Name: top + e.path, Size: int64(len(content)), Mode: 0o664})
			_, _ = archive.Write([]byte(content))
		}
	}
	_ = archive.Close()
	_ = zipped.Close()
	return buf.Bytes()
}

// exportIgnored applies the simple patterns of a top-level .gitattributes.
func exportIgnored(attributes, file string) bool {
	for line := range strings.Lines(attributes) {
		pattern, rest, _ := strings.Cut(line, " ")
		for name := file; name != "." && strings.Contains(rest, "export-ignore"); name = path.Dir(name) {
			whole, _ := path.Match(strings.Trim(pattern, "/"), name)
			last, _ := path.Match(pattern, path.Base(name))
			if whole || last {
				return true
			}
		}
	}
	return false
}

func (c *commit) wirePerson() object {
	return object{"name": c.author, "email": "nobody@example.com", "date": stamp(c.at)}
}

func (c *commit) wireSimple() object {
	return object{
		"id": c.sha, "tree_id": c.tree, "message": c.message, "timestamp": stamp(c.at),
		"author": c.wirePerson(), "committer": c.wirePerson(),
	}
}

func (r *Repo) wireCommitLink(c *commit) object {
	return object{"sha": c.sha, "url": r.url() + "/git/commits/" + c.sha, "html_url": r.htmlURL() + "/commit/" + c.sha}
}

func (r *Repo) wireGitCommit(c *commit) object {
	return r.wireCommitLink(c).plus(object{
		"node_id": nodeID("C", c.sha), "author": c.wirePerson(), "committer": c.wirePerson(), "message": c.message,
		"tree":         object{"sha": c.tree, "url": r.url() + "/git/trees/" + c.tree},
		"parents":      each(c.parents, r.wireCommitLink),
		"verification": object{"verified": false, "reason": "unsigned"}.fill(nil, "signature payload verified_at"),
	})
}

func (r *Repo) wireCommit(c *commit) object {
	return r.wireCommitLink(c).plus(object{
		"node_id": nodeID("C", c.sha), "commit": r.wireGitCommit(c).plus(object{"comment_count": 0}),
		"author": object{}, "committer": object{}, "parents": each(c.parents, r.wireCommitLink),
	}).urls(r.url(), "comments")
}

func (r *Repo) wireRef(ref string, c *commit) object {
	return object{
		"ref": "refs/" + ref, "node_id": nodeID("REF", ref), "url": r.url() + "/git/refs",
		"object": r.wireCommitLink(c).plus(object{"type": "commit"}),
	}
}
