package githubtest

import (
	"encoding/base64"
	"fmt"
	"strings"
)

func (s *Server) createBlob(c *call) *reply {
	var in struct{ Content, Encoding string }
	if r := c.decode(&in); r != nil {
		return r
	}
	if in.Encoding == "base64" {
		content, err := base64.StdEncoding.DecodeString(in.Content)
		if err != nil {
			return invalid("content is not valid Base64")
		}
		in.Content = string(content)
	}
	sha := c.repo.git.putBlob(in.Content)
	return created(object{"sha": sha, "url": c.repo.url() + "/git/blobs/" + sha})
}

func (s *Server) createTree(c *call) *reply {
	var in struct {
		BaseTree string `json:"base_tree"`
		Tree     []struct {
			Path, Mode   string
			SHA, Content *string
		}
	}
	if r := c.decode(&in); r != nil {
		return r
	}
	git := c.repo.git
	if commit := git.commits[in.BaseTree]; commit != nil {
		in.BaseTree = commit.tree
	}
	if _, known := git.trees[in.BaseTree]; !known && in.BaseTree != "" {
		return invalid("base_tree is not a valid tree oid")
	}
	files := git.snapshot(in.BaseTree)
	for _, e := range in.Tree {
		switch {
		case e.Path == "" || e.Mode == "" || e.Content != nil && e.SHA != nil:
			return invalid("A tree entry needs a path, a mode, and either sha or content")
		case e.Content != nil:
			files[e.Path] = entry{e.Path, e.Mode, git.putBlob(*e.Content)}
		case e.SHA == nil:
			delete(files, e.Path)
		default:
			if _, known := git.blobs[*e.SHA]; !known {
				return invalid("tree.sha %s is not a valid blob", *e.SHA)
			}
			files[e.Path] = entry{e.Path, e.Mode, *e.SHA}
		}
	}
	return created(c.repo.wireTree(git.putTree(files), false))
}

func (s *Server) createCommit(c *call) *reply {
	var in struct {
		Message, Tree string
		Parents       []string
	}
	if r := c.decode(&in); r != nil {
		return r
	}
	git := c.repo.git
	if _, known := git.trees[in.Tree]; !known {
		return invalid("Tree SHA does not exist")
	}
	var parents []*commit
	for _, sha := range in.Parents {
		if git.commits[sha] == nil {
			return invalid("Parent SHA does not exist or is not a commit object")
		}
		parents = append(parents, git.commits[sha])
	}
	return created(c.repo.wireGitCommit(git.putCommit(git.snapshot(in.Tree), in.Message, c.token.login, s.now(),
		parents...)))
}

func (s *Server) updateRef(c *call) *reply {
	var in struct {
		SHA   string
		Force bool
	}
	if r := c.decode(&in); r != nil {
		return r
	}
	branch, isBranch := strings.CutPrefix(c.params["ref"], "heads/")
	from, to := c.repo.branches[branch], c.repo.git.commits[in.SHA]
	switch {
	case !isBranch || from == nil:
		return invalid("Reference does not exist")
	case to == nil:
		return invalid("Object does not exist")
	case !in.Force && !to.history()[from]:
		return invalid("Update is not a fast forward")
	case from != to:
		c.repo.moveBranch(branch, to, c.token.login)
	}
	return ok(c.repo.wireRef(c.params["ref"], to))
}

// commitInput is GraphQL's CreateCommitOnBranchInput.
type commitInput struct {
	Branch          struct{ RepositoryNameWithOwner, BranchName string }
	ExpectedHeadOid string
	Message         struct{ Headline, Body string }
	FileChanges     struct {
		Additions []struct {
			Path     string
			Contents []byte
		}
		Deletions []struct{ Path string }
	}
}

// graphQL knows one mutation, createCommitOnBranch, with its input in the
// variable "input". As on GitHub, its errors come with status 200.
func (s *Server) graphQL(c *call) *reply {
	var in struct {
		Query     string
		Variables struct{ Input commitInput }
	}
	if r := c.decode(&in); r != nil {
		return r
	}
	fail := func(kind, message string) *reply {
		return ok(object{"data": object{"createCommitOnBranch": nil},
			"errors": []object{{"type": kind, "message": message}}})
	}
	input := in.Variables.Input
	if !strings.Contains(in.Query, "createCommitOnBranch") || input.ExpectedHeadOid == "" ||
		input.Message.Headline == "" {
		return fail("INVALID", "Expected createCommitOnBranch with expectedHeadOid and message.headline in $input")
	}
	repo, branch := s.repos[input.Branch.RepositoryNameWithOwner],
		strings.TrimPrefix(input.Branch.BranchName, "refs/heads/")
	switch {
	case c.token.checkAccess(repo, "contents=write") != nil:
		return fail("FORBIDDEN", "Resource not accessible by integration")
	case repo.branches[branch] == nil:
		return fail("NOT_FOUND", "Could not resolve to a Ref")
	case repo.branches[branch].sha != input.ExpectedHeadOid:
		return fail("STALE_DATA",
			fmt.Sprintf("Expected branch to point to %q but it did not. Pull and try again.", input.ExpectedHeadOid))
	}
	change := Files{}
	for _, file := range input.FileChanges.Additions {
		change[file.Path] = string(file.Contents)
	}
	for _, file := range input.FileChanges.Deletions {
		change[file.Path] = Deleted
	}
	message := strings.TrimSpace(input.Message.Headline + "\n\n" + input.Message.Body)
	made := repo.commit(branch, repo.branches[branch], change, message, c.token.login)
	return ok(object{"data": object{"createCommitOnBranch": object{
		"commit": object{"oid": made.sha, "url": repo.htmlURL() + "/commit/" + made.sha},
	}}})
}
