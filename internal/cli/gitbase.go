package cli

import (
	"context"

	"github.com/planward/planward/internal/source"
)

// A gitBase is the branch that a checkout merges into.
type gitBase struct {
	*source.Git
	ref string
	// fork is the commit at which the checkout left the branch. A change starts
	// there, so that what the branch has gained since is no part of it.
	fork      string
	related   bool // if not, fork is the branch's tip
	forkFiles *source.Tree
	tipFiles  *source.Tree // whose settings hold
}

func openGitBase(ctx context.Context, dir, ref string) (*gitBase, error) {
	git, err := source.OpenGit(ctx, dir)
	if err != nil {
		return nil, err
	}
	base := &gitBase{Git: git, ref: ref}
	if err := base.read(ctx); err != nil {
		git.Close()
		return nil, err
	}
	return base, nil
}

func (b *gitBase) read(ctx context.Context) error {
	tip, err := b.Commit(ctx, b.ref)
	if err != nil {
		return err
	}
	if b.tipFiles, err = b.Tree(ctx, tip); err != nil {
		return err
	}
	if b.fork, b.related = b.MergeBase(ctx, tip); !b.related || b.fork == tip {
		b.fork, b.forkFiles = tip, b.tipFiles
		return nil
	}
	b.forkFiles, err = b.Tree(ctx, b.fork)
	return err
}
