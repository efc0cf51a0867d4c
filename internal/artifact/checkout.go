package artifact

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/planward/planward/internal/analysis/state"
	"github.com/planward/planward/internal/disclose"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/source"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/plan"
)

// A checkout is the commits that a plan's changes are judged against. It never reads the working tree, into which CI
// may have written secrets. The zero checkout has no commit.
type checkout struct {
	git   *source.Git
	top   string
	sides []*config.Repo // the commit that was planned, then its bases
}

func openCheckout(ctx context.Context, origin plan.Origin, options PackOptions) (*checkout, error) {
	c := new(checkout)
	if c.top = gitTop(options.Checkout); options.Checkout == "" || c.top == "" {
		return c, nil
	}
	var err error
	if c.git, err = source.OpenGit(ctx, c.top); err != nil {
		options.warn("the review will hide most values, since git cannot read this checkout: " + err.Error())
		return new(checkout), nil //nolint:nilerr // the plan can be packed all the same
	}
	head, err := c.git.Commit(ctx, "HEAD")
	if err != nil {
		return c, nil //nolint:nilerr // nothing is committed yet
	}
	bases, found := c.findBases(ctx, head, cmp.Or(options.BaseRef, origin.Base))
	switch {
	case !found && options.BaseRef != "":
		c.close()
		return nil, fmt.Errorf("--base-ref: git knows no commit %q: check the name, or fetch it", options.BaseRef)
	case !found && c.git.IsShallow(ctx):
		options.warn("the review will hide old values that only the base spells out, since that commit could not be " +
			"fetched: fetch it before packing, or set GITHUB_TOKEN")
	}
	var last *config.Repo // so that the sides share their parsed files
	for _, commit := range append([]string{head}, bases...) {
		files, err := c.git.Tree(ctx, commit)
		if err != nil {
			c.close()
			return nil, err
		}
		last = last.Beside(files)
		c.sides = append(c.sides, last)
	}
	return c, nil
}

func (c *checkout) close() {
	if c.git != nil {
		c.git.Close() // it was only read
	}
}

// defaultBranches are tried where nothing names the base.
var defaultBranches = []string{"HEAD", "main", "master"}

// findBases returns the commits that the change may start from. A shallow checkout lacks them, so they are fetched.
// One too many does no harm, since every reader of the repository can read it as well. If the base is the head
// itself, as on the default branch, it is found and not listed.
func (c *checkout) findBases(ctx context.Context, head, named string) (bases []string, found bool) {
	refs := defaultBranches
	if named = cmp.Or(named, os.Getenv("GITHUB_BASE_REF")); named != "" {
		refs = []string{named}
	}
	add := func(ref string) {
		commit, err := c.git.Commit(ctx, ref)
		if found = found || err == nil; err != nil || commit == head {
			return
		}
		if fork, related := c.git.MergeBase(ctx, commit); related {
			commit = fork
		}
		bases = append(bases, commit)
	}
	for _, ref := range refs {
		add("refs/remotes/origin/" + ref)
		if ref != "HEAD" || named != "" { // the checkout's own HEAD says nothing of the default branch
			add(ref)
		}
	}
	if len(bases) == 0 && c.git.IsShallow(ctx) {
		for _, commit := range c.git.FetchTips(ctx, refs) {
			add(commit)
		}
	}
	slices.Sort(bases)
	return slices.Compact(bases), found
}

// asBase names a value that the plan has as a base had it, although the commit that is checked out edits it. The plan
// is then older than its checkout, which nobody could tell once that value is sealed.
func (c *checkout) asBase(p *plan.Plan, origin plan.Origin) string {
	if p.Packed() || !origin.Clean || len(c.sides) < 2 {
		return ""
	}
	finder := &state.Finder{Head: c.sides[0], Base: c.sides[1]}
	m := finder.Check(p, report.StateID{Root: origin.Root}, state.Clues{Made: state.MadeInRun}).Mismatch()
	if m == nil || m.Kind != state.BaseSource {
		return ""
	}
	return m.Differs
}

// policy goes by the strictest settings of any side, so that a change cannot widen what is disclosed of itself.
func (c *checkout) policy(p *plan.Plan, origin plan.Origin, options PackOptions) disclose.Policy {
	var policy disclose.Policy
	if len(c.sides) == 0 {
		return policy
	}
	head := c.sides[0]
	repository := disclose.Repository{Roots: []string{origin.Root}}
	for i, side := range c.sides {
		repository.Sides = append(repository.Sides, disclose.Side{Files: side, Withheld: c.isSparse})
		if options.Disclosure == nil {
			continue
		}
		if degree := options.Disclosure(side.FS); i == 0 || degree < policy.Degree {
			policy.Degree = degree
		}
	}
	if origin.Root == "" {
		repository.Roots = (&state.Finder{Head: head}).Infer(p)
	}
	if len(repository.Roots) > 0 && head.Tree(repository.Roots[0], p.Tool) != nil {
		policy.Source = disclose.NewSource(repository)
		policy.Head = head.Tree(repository.Roots[0], p.Tool)
		policy.Base = c.sides[len(c.sides)-1].Tree(repository.Roots[0], p.Tool)
	}
	return policy
}

// isSparse reports whether a sparse checkout left out a file's folder. git would fetch each such file by itself.
func (c *checkout) isSparse(name string) bool {
	if _, err := os.Lstat(filepath.Join(c.top, filepath.FromSlash(path.Dir(name)))); err == nil {
		return false
	}
	_, err := fs.ReadDir(c.sides[0].FS, path.Dir(name))
	return err == nil
}

func (o PackOptions) warn(message string) {
	if o.Warn != nil {
		o.Warn(message)
	}
}
