package gather

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/planward/planward/internal/analysis/rules"
	"github.com/planward/planward/internal/github"
	"github.com/planward/planward/internal/pipeline"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/review/gate"
	"github.com/planward/planward/internal/settings"
	"github.com/planward/planward/internal/source"
	"github.com/planward/planward/internal/terraform/config"
)

// maxLinkHops is how long a chain of symbolic links to one file may be.
const maxLinkHops = 8

var errNotFetched = errors.New("on a pull request planward reads only Terraform's, Terragrunt's and the workflows' own files")

// Commits are the three points of a change.
type Commits struct {
	Head string
	Base string // where the head left the base branch
	Tip  string // that branch now
}

// Sources are the files of a change.
type Sources struct {
	gate.Change
	Tip       *config.Repo // nil if the change is up to date with its base branch
	HeadTree  *github.Tree
	Workflows gate.Workflows
	// Fault says why the change cannot pass whatever its plans hold.
	Fault report.Text
	// Remarks qualify the verdict.
	Remarks []report.Text
}

// Version returns the SHA of a file at the head commit, or "".
func (s *Sources) Version(file string) string {
	f, _ := s.HeadTree.File(file)
	return f.SHA
}

// Sources reads the files of a change and the base branch's settings.
func (g *Gatherer) Sources(ctx context.Context, repo *github.Repo, at Commits) (*Sources, error) {
	f := &fetch{repo: repo, blobs: map[string][]byte{}}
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
	s := &Sources{HeadTree: head.tree, Change: gate.Change{Head: head.repo, Base: base.repo, Files: changed(base.tree, head.tree)}}
	if tip != base {
		s.Tip = tip.repo
	}
	s.readSettings(tip.repo)
	s.Workflows = gate.SortWorkflows(pipeline.Read(head.repo.FS), s.Settings)
	for _, name := range s.Files {
		if file, _ := head.tree.File(name); file.Size > config.MaxFileSize && source.Relevant(name) && !s.Settings.Ignores(name) {
			s.Fault = report.Say("%s is larger than the limit of %s for a source file. Split it, or list it under `ignore` in the settings.",
				name, report.Prose(size(config.MaxFileSize)))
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
		s.Fault = report.Say("The base branch's settings are invalid, and a pull request that mends them must go first: %s", baseErr.Error())
	case baseErr != nil:
		s.Remarks = append(s.Remarks, report.Say("This change mends the base branch's invalid settings, and was reviewed with the defaults."))
	}
}

// changed lists the paths that differ. GitHub's own list stops at 3,000 files.
func changed(base, head *github.Tree) []string {
	var names []string
	for _, pair := range [][2]*github.Tree{{base, head}, {head, base}} {
		for _, f := range pair[0].Files {
			if other, _ := pair[1].File(f.Path); other.SHA != f.SHA {
				names = append(names, f.Path)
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
		load := notFetched
		if data, ok := f.blobs[file.SHA]; ok {
			load = func() ([]byte, error) { return data, nil }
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

func notFetched() ([]byte, error) { return nil, errNotFetched }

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
		return &LimitError{fmt.Sprintf("The repository's source files are past the limit of %d files or %s in all.", MaxSourceFiles, size(MaxSourceBytes))}
	}
	blobs, err := f.repo.Blobs(ctx, tree, missing)
	maps.Copy(f.blobs, blobs)
	return err
}
