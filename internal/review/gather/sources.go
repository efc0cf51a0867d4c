package gather

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/planward/planward/internal/analysis/rules"
	"github.com/planward/planward/internal/github"
	"github.com/planward/planward/internal/layout"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/review/gate"
	"github.com/planward/planward/internal/settings"
	"github.com/planward/planward/internal/source"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/inputs"
)

const (
	// maxLinkHops is how long a chain of symbolic links to one file may be.
	maxLinkHops = 8
	// maxTraceRounds is how many scripts or templates in a row may each name the next.
	maxTraceRounds = 5
	// maxAskedFiles bounds those that are fetched for one side in each round.
	maxAskedFiles = 1000
	// These bound the data files that are fetched for each side.
	maxDataFiles     = 100
	maxDataFileBytes = 256 << 10
)

var errNotFetched = errors.New("on a pull request planward reads only configuration, workflows and small data files")

// Commits are the points of a change.
type Commits struct {
	Head string
	Base string // where the head left the base branch
	Tip  string // that branch now
	// Parent is set for a merge group: the commit on which its own change starts.
	Parent string
}

// Sources are the files of a change.
type Sources struct {
	layout.Change // its Tip is nil if the change is up to date with its base branch
	HeadTree      *github.Tree
	Workflows     gate.Workflows
	Expected      []layout.Expectation
	// Fault says why the change cannot pass whatever its plans hold.
	Fault report.Text
	// Remarks qualify the verdict.
	Remarks []report.Text
}

// Version returns the SHA of a file at the head commit, or "".
func (s *Sources) Version(file string) string {
	f, _ := s.HeadTree.File(file)
	return cmp.Or(f.SHA, s.HeadTree.Submodules[file])
}

// Sources reads the files of a change to a branch, and that branch's settings.
func (g *Gatherer) Sources(ctx context.Context, repo *github.Repo, at Commits, branch string) (*Sources, error) {
	f := &fetch{repo: repo, blobs: map[string][]byte{}, asked: map[*github.Tree][]github.File{}}
	s, err := f.sources(ctx, at, branch)
	if err != nil {
		return nil, err
	}
	// Only the trace tells which scripts and templates may name further inputs, and each may name more of its kind.
	for range maxTraceRounds {
		if fetched, err := f.getAsked(ctx); err != nil {
			return nil, err
		} else if !fetched {
			break
		}
		if s, err = f.sources(ctx, at, branch); err != nil {
			return nil, err
		}
	}
	// Only the configuration tells which templates and other data files matter.
	if fetched, err := f.dataFiles(ctx, at, s); err != nil {
		return nil, err
	} else if fetched {
		return f.sources(ctx, at, branch)
	}
	return s, nil
}

// dataFiles fetches the files that the affected roots read, and reports whether
// there were any. One that is left out only makes the review assume and hide more.
func (f *fetch) dataFiles(ctx context.Context, at Commits, s *Sources) (bool, error) {
	var roots []string
	for _, e := range s.Expected {
		roots = append(roots, e.Root)
	}
	roots = slices.Compact(roots)
	before := len(f.blobs)
	for i, repo := range []*config.Repo{s.Head, s.Base} {
		tree, err := f.repo.Tree(ctx, []string{at.Head, at.Base}[i])
		if err != nil {
			return false, err
		}
		var files []github.File
		for _, name := range inputs.DataFiles(repo, roots...) {
			if file, ok := tree.File(name); ok && file.Size <= maxDataFileBytes && len(files) < maxDataFiles {
				files = append(files, file)
			}
		}
		if err := f.get(ctx, tree, files); err != nil {
			return false, err
		}
	}
	return len(f.blobs) > before, nil
}

func (f *fetch) sources(ctx context.Context, at Commits, branch string) (*Sources, error) {
	sides := map[string]*side{}
	for _, commit := range []string{at.Head, at.Base, at.Tip} {
		if sides[commit] != nil {
			continue
		}
		var err error
		if sides[commit], err = f.side(ctx, commit); err != nil {
			return nil, err
		}
	}
	head, base, tip := sides[at.Head], sides[at.Base], sides[at.Tip]
	start, err := f.repo.Tree(ctx, cmp.Or(at.Parent, at.Base))
	if err != nil {
		return nil, err
	}
	s := &Sources{HeadTree: head.tree}
	s.Change = layout.Change{Head: head.repo, Base: base.repo, Files: changed(start, head.tree), Branch: branch}
	if tip != base && at.Parent == "" { // a merge group is planned as it stands
		s.Tip = tip.repo
	}
	s.readSettings(tip.repo)
	s.Workflows = gate.SortWorkflows(s.Layout())
	s.Expected = s.Change.Expected(s.Workflows.Layout)
	for _, name := range s.Files {
		if file, _ := head.tree.File(name); file.Size > config.MaxFileSize && source.Relevant(name) &&
			!s.Settings.Ignores(name) {
			s.Fault = report.Say("%s is larger than the limit of %s for a source file. Split it, or list it under "+
				"`ignore` in the settings.", name, report.Prose(size(config.MaxFileSize)))
		}
	}
	return s, nil
}

// readSettings takes the settings from the base branch, and validates an edit
// to them. Broken settings stop every change but the one that mends them.
func (s *Sources) readSettings(tip *config.Repo) {
	var baseErr, headErr error
	s.Settings, baseErr = settings.Load(tip.FS, rules.IDs())
	edited := slices.ContainsFunc(s.Files, func(name string) bool {
		return strings.HasPrefix(name, strings.TrimSuffix(settings.Path, "yml")) && source.Relevant(name)
	})
	if edited {
		_, headErr = settings.Load(s.Head.FS, rules.IDs())
	}
	if baseErr != nil {
		s.Settings = settings.Settings{}
	}
	switch {
	case headErr != nil:
		s.Fault = report.Say("This change leaves the settings invalid: %s", headErr.Error())
	case baseErr != nil && !edited:
		s.Fault = report.Say("The base branch's settings are invalid, "+
			"and a pull request that mends them must go first: %s", baseErr.Error())
	case baseErr != nil:
		s.Remarks = append(s.Remarks,
			report.Say("This change mends the base branch's invalid settings, and was reviewed with the defaults."))
	}
}

// changed lists the paths that differ. GitHub's own list stops at 3,000 files.
func changed(base, head *github.Tree) []string {
	var names []string
	for _, pair := range [][2]*github.Tree{{base, head}, {head, base}} {
		for _, f := range pair[0].Files {
			if other, _ := pair[1].File(f.Path); other.SHA != f.SHA || other.Mode != f.Mode {
				names = append(names, f.Path)
			}
		}
		for name, commit := range pair[0].Submodules {
			if pair[1].Submodules[name] != commit {
				names = append(names, name)
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// A side is one commit's files.
type side struct {
	tree *github.Tree
	repo *config.Repo
}

// A fetch holds the blobs of one change, which its sides mostly share.
type fetch struct {
	repo  *github.Repo
	blobs map[string][]byte
	bytes int64
	last  *config.Repo // of the latest side, so that they share parsed files too

	mu    sync.Mutex
	asked map[*github.Tree][]github.File // those that were read, and are not at hand
}

// getAsked fetches the small files that were read in vain, and reports whether there were any.
func (f *fetch) getAsked(ctx context.Context) (bool, error) {
	before := len(f.blobs)
	for tree, files := range f.asked {
		if err := f.get(ctx, tree, files); err != nil {
			return false, err
		}
	}
	clear(f.asked)
	return len(f.blobs) > before, nil
}

// notFetched returns the loader of a file that is not at hand.
func (f *fetch) notFetched(tree *github.Tree, file github.File) source.Loader {
	return func() ([]byte, error) {
		f.mu.Lock()
		defer f.mu.Unlock()
		if file.Size <= maxDataFileBytes && len(f.asked[tree]) < maxAskedFiles {
			f.asked[tree] = append(f.asked[tree], file)
		}
		return nil, errNotFetched
	}
}

func (f *fetch) side(ctx context.Context, commit string) (*side, error) {
	tree, err := f.repo.Tree(ctx, commit)
	if err != nil {
		return nil, err
	}
	wanted := slices.DeleteFunc(slices.Clone(tree.Files), func(file github.File) bool {
		// A link may lead to a module's folder, whatever its name.
		return !source.Relevant(file.Path) && (!file.Symlink() || source.InCache(file.Path))
	})
	for hop := 0; len(wanted) > 0 && hop <= maxLinkHops; hop++ {
		if err := f.get(ctx, tree, wanted); err != nil {
			return nil, err
		}
		var targets []github.File
		for _, link := range wanted {
			if !link.Symlink() || hop == 0 && !source.Relevant(link.Path) {
				continue
			}
			if target, ok := tree.File(path.Join(path.Dir(link.Path), string(f.blobs[link.SHA]))); ok {
				targets = append(targets, target)
			}
		}
		wanted = targets
	}

	files := new(source.Tree)
	for _, file := range tree.Files {
		var load source.Loader
		if data, ok := f.blobs[file.SHA]; ok {
			load = func() ([]byte, error) { return data, nil }
		} else {
			load = f.notFetched(tree, file)
		}
		if file.Symlink() {
			files.AddLink(file.Path, load)
		} else {
			files.AddLazy(file.Path, file.Size, load)
		}
	}
	f.last = f.last.Beside(files)
	return &side{tree, f.last}, nil
}

// get fetches the files that are not at hand, if they are within the limits.
func (f *fetch) get(ctx context.Context, tree *github.Tree, files []github.File) error {
	var missing []github.File
	counted := map[string]bool{}
	for _, file := range files {
		if _, have := f.blobs[file.SHA]; !have && !counted[file.SHA] && file.Size <= config.MaxFileSize {
			missing, counted[file.SHA] = append(missing, file), true
			f.bytes += file.Size
		}
	}
	if f.bytes > MaxSourceBytes || len(f.blobs)+len(missing) > MaxSourceFiles {
		return &LimitError{fmt.Sprintf("The repository's source files are past the limit of %d files or %s in all.",
			MaxSourceFiles, size(MaxSourceBytes))}
	}
	blobs, err := f.repo.Blobs(ctx, tree, missing)
	maps.Copy(f.blobs, blobs)
	return err
}
