package cli

import (
	"cmp"
	"context"

	"github.com/planward/planward/internal/layout"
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

// change completes c, whose Head is the checkout, with its base and its files.
func (b *gitBase) change(ctx context.Context, c layout.Change) (_ layout.Change, err error) {
	c.Base = c.Head.Beside(b.forkFiles)
	c.Files, err = b.Changed(ctx, b.fork)
	return c, err
}

// mergedChange returns the change of the branch that the checkout's commit
// merges into the base. It reports false unless the checkout is such a merge,
// of a branch that is behind.
func (b *gitBase) mergedChange(ctx context.Context, merge layout.Change) (layout.Change, bool) {
	first, _ := b.Commit(ctx, "HEAD^1") // a commit with no parent is no merge
	head, err := b.Commit(ctx, "HEAD^2")
	if err != nil || first != b.fork {
		return merge, false
	}
	fork, related := b.MergeBaseOf(ctx, first, head)
	if !related || fork == first {
		return merge, false
	}
	headFiles, headErr := b.Tree(ctx, head)
	forkFiles, forkErr := b.Tree(ctx, fork)
	c := merge
	c.Files, err = b.ChangedBetween(ctx, fork, head)
	if cmp.Or(headErr, forkErr, err) != nil {
		return merge, false
	}
	c.Head, c.Base, c.Tip = merge.Head.Beside(headFiles), merge.Head.Beside(forkFiles), merge.Base
	return c, true
}
