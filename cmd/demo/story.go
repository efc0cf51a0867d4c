package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"regexp"
	"time"

	"github.com/aymanbagabas/go-udiff"

	"github.com/planward/planward/examples"
	"github.com/planward/planward/internal/artifact"
	"github.com/planward/planward/internal/disclose"
	"github.com/planward/planward/internal/github/githubtest"
	"github.com/planward/planward/internal/server/servertest"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/plan"
)

const (
	repository = "acme/infra"
	title      = "Rename the orders database, and let the new office in"
	edited     = "main.tf"
	// patience ends a story that would otherwise hang.
	patience = 2 * time.Minute
)

// A story is a change that lacks a moved block, with Terraform's plans for it
// without and with the block.
type story struct {
	base, head      githubtest.Files
	plan, planMoved []byte
}

// A scene is the pull request once planward has answered a push.
type scene struct {
	Caption, Diff string
	Comment       githubtest.Comment
	Inline        []githubtest.InlineComment // those new in this scene
	Check         githubtest.Check
}

func rename() (story, error) {
	var s story
	var errs [4]error
	s.base, errs[0] = folder("rename/base")
	s.head, errs[1] = folder("rename/head")
	s.plan, errs[2] = examples.Files.ReadFile("rename/plan.json")
	s.planMoved, errs[3] = examples.Files.ReadFile("rename/plan-moved.json")
	return s, errors.Join(errs[:]...)
}

func folder(name string) (githubtest.Files, error) {
	sub, err := fs.Sub(examples.Files, name)
	if err != nil {
		return nil, err
	}
	return githubtest.ReadFiles(sub)
}

// pack seals a plan as the action does, which also has the source of both sides at hand.
func pack(data []byte) ([]byte, error) {
	p, err := plan.Read(data)
	if err != nil {
		return nil, err
	}
	var repository disclose.Repository
	for _, name := range []string{"rename/head", "rename/base"} {
		side, err := fs.Sub(examples.Files, name)
		if err != nil {
			return nil, err
		}
		repository.Sides = append(repository.Sides, disclose.Side{Files: config.NewRepo(side)})
	}
	return artifact.Seal(p, plan.Origin{}, disclose.Policy{Source: disclose.NewSource(repository)}), nil
}

var hclFence = regexp.MustCompile("(?s)```hcl\n(.*?)```")

// play returns the scenes that took place, even if the story went wrong.
func (s story) play(ctx context.Context) (scenes []scene, err error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	gh := githubtest.New(githubtest.Options{})
	defer gh.Close()
	server, err := servertest.Start(ctx, gh)
	if err != nil {
		return nil, fmt.Errorf("start the server: %w", err)
	}
	defer func() { err = errors.Join(err, server.Close()) }()

	pull := gh.Repo(repository, s.base).OpenPull(githubtest.PullSpec{
		Title: title, Files: githubtest.Changes(s.base, s.head),
	})
	shown := 0
	// review plays CI for the latest push, packing its plan as the action does.
	review := func(caption, before, after string, planned []byte, want string) error {
		packed, err := pack(planned)
		if err != nil {
			return err
		}
		pull.RunCI(githubtest.Zip("planward", githubtest.Files{"planward.json": string(packed)}))
		if err := server.Settle(ctx); err != nil {
			return err
		}
		comments, inline, check := pull.BotComments(), pull.InlineComments(), pull.Check()
		if len(comments) != 1 {
			return fmt.Errorf("the pull request has %d comments, and should have one", len(comments))
		}
		scenes = append(scenes, scene{
			caption, udiff.Unified("a/"+edited, "b/"+edited, before, after), comments[0], inline[shown:], check,
		})
		shown = len(inline)
		if check.Conclusion != want {
			return fmt.Errorf("the check is %s with conclusion %q, and should have ended in %s", check.Status,
				check.Conclusion, want)
		}
		return nil
	}

	err = review("A pull request renames a database and edits a firewall rule, and CI uploads its plan.",
		s.base[edited], s.head[edited], s.plan, "failure")
	if err != nil {
		return scenes, err
	}
	block := hclFence.FindStringSubmatch(scenes[0].Comment.Body)
	if block == nil {
		return scenes, errors.New("the comment offers no block")
	}
	mended := s.head[edited] + "\n" + block[1]
	pull.Push(githubtest.Files{edited: mended})
	err = review("The author pushes the block from the comment, and CI plans again.", s.head[edited], mended,
		s.planMoved, "success")
	return scenes, err
}
