package githubtest_test

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"fmt"
	"testing"

	"github.com/planward/planward/internal/github/githubtest"
	"github.com/planward/planward/internal/testenv"
)

func TestObjectIDsAreGits(t *testing.T) {
	repo, c := start(t, githubtest.Options{TreeLimit: 2})
	// The ids are from git write-tree on the same files.
	sha := repo.Push("main", files{"main.tf": githubtest.Deleted, "mod.tf": githubtest.Symlink("mod/net.tf")})
	tree := c.get(infra+"/git/trees/"+sha).has("sha", "c2642f96c5b5d622523657c0dd1feefc09bd9c7f", "tree.0.mode",
		"120000", "truncated", "false")
	c.get(infra+"/git/trees/"+sha+"?recursive=1").has("tree.#", "2", "truncated", "true")
	blob := c.get(infra + "/git/trees/" + tree.at("tree.1.sha")).at("tree.0.sha")
	c.get(infra+"/git/blobs/"+blob).has("content", "bmV0Cg==\n")
	testenv.Equal(t, string(c.with("Accept", "application/vnd.github.raw+json").get(infra+"/git/blobs/"+blob).body),
		"net\n")
}

func TestTarballOmitsExportIgnored(t *testing.T) {
	repo, c := start(t, githubtest.Options{})
	sha := repo.Push("main", files{".gitattributes": "mod export-ignore\n"})
	link := c.get(infra + "/tarball/" + sha).is(302).header.Get("Location")
	zipped, err := gzip.NewReader(bytes.NewReader(c.with("Authorization", "").get(link).is(200).body))
	testenv.Must(t, err)
	var names []string
	for archive := tar.NewReader(zipped); ; {
		header, err := archive.Next()
		if err != nil {
			break
		}
		names = append(names, header.Name)
	}
	top := "acme-infra-" + sha[:7] + "/"
	testenv.Equal(t, names, []string{"pax_global_header", top, top + ".gitattributes", top + "main.tf"})
}

func TestBasesOfAPullRequest(t *testing.T) {
	repo, c := start(t, githubtest.Options{})
	first := repo.Commit("main").SHA
	pull := repo.OpenPull(githubtest.PullSpec{Files: files{"mod/net.tf": githubtest.Deleted, "net.tf": "net\n",
		"new.tf": "x\n"}})
	tip := repo.Push("main", files{"README.md": "hi\n"})

	merge := c.get(infra+"/pulls/1").has("base.sha", first, "changed_files", "2").at("merge_commit_sha")
	c.get(infra+"/git/commits/"+merge).has("parents.0.sha", tip, "parents.1.sha", pull.Head())
	c.get(infra+"/compare/main...change/1").has("base_commit.sha", tip, "merge_base_commit.sha", first, "status",
		"diverged")
	c.get(infra+"/pulls/1/files").has("0.status", "renamed", "0.previous_filename", "mod/net.tf", "1.patch",
		"@@ -0,0 +1 @@\n+x")

	c.get(infra+"/compare/main..."+pull.Rebase()).has("status", "ahead", "files.#", "2")
	repo.Push("release/1", files{"new.tf": "y\n"})
	pull.Retarget("release/1")
	c.get(infra+"/pulls/1").has("mergeable", "false", "merge_commit_sha", "<nil>")
	pull.Retarget("main")
	group := repo.Enqueue(pull)
	testenv.Equal(t, group.Branch, "gh-readonly-queue/main/pr-1-"+tip)
	group.Dequeue()
	pull.Merge()
	testenv.Equal(t, repo.Commit("main").Files["new.tf"], "x\n")
	pull.Delete()
	c.get(infra + "/pulls/1").is(404)
}

func TestFileListsAreCut(t *testing.T) {
	repo, c := start(t, githubtest.Options{})
	many := files{}
	for i := range 3001 {
		many[fmt.Sprint("f", i)] = fmt.Sprintln(i)
	}
	pull := repo.OpenPull(githubtest.PullSpec{Files: many})
	last := c.get(c.get(infra+"/pulls/1/files?per_page=500&page=29").next()).has("#", "100")
	testenv.Equal(t, last.next(), "")
	c.get(infra+"/compare/main..."+pull.Head()).has("files.#", "300")
}

func TestCommitting(t *testing.T) {
	repo, c := start(t, githubtest.Options{})
	pull := repo.OpenPull(githubtest.PullSpec{})
	first := pull.Head()
	mutation := obj{"query": "mutation($input: CreateCommitOnBranchInput!) { createCommitOnBranch(input: " +
		"$input) { commit { oid } } }", "variables": obj{"input": obj{
		"branch": obj{"repositoryNameWithOwner": "acme/infra", "branchName": pull.Branch}, "expectedHeadOid": first,
		"message":     obj{"headline": "Add"},
		"fileChanges": obj{"additions": []obj{{"path": "a.tf", "contents": []byte("a\n")}}},
	}}}
	c.do("POST", "/graphql", mutation).has("data.createCommitOnBranch.commit.oid", pull.Head())
	c.do("POST", "/graphql", mutation).is(200).has("errors.0.type", "STALE_DATA")

	base := c.get(infra + "/git/commits/" + pull.Head()).at("tree.sha")
	tree := c.do("POST", infra+"/git/trees", obj{"base_tree": base,
		"tree": []obj{{"path": "b.tf", "mode": "100644", "type": "blob", "content": "b\n"}}}).at("sha")
	for _, try := range []struct {
		parent string
		status int
	}{{first, 422}, {pull.Head(), 200}} {
		sha := c.do("POST", infra+"/git/commits",
			obj{"message": "Add", "tree": tree, "parents": []string{try.parent}}).at("sha")
		c.do("PATCH", infra+"/git/refs/heads/"+pull.Branch, obj{"sha": sha}).is(try.status)
	}
	c.get(infra+"/git/ref/heads/"+pull.Branch).has("object.sha", pull.Head())
	head := repo.Commit(pull.Head())
	testenv.Equal(t, head.Author+head.Files["a.tf"]+head.Files["b.tf"], githubtest.Bot+"a\nb\n")
}
