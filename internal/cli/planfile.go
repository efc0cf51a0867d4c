package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/planward/planward/internal/analysis/state"
	"github.com/planward/planward/internal/artifact"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/source"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/plan"
)

// readFile returns a file or standard input, and what messages call it.
func (s *session) readFile(file string) (name string, data []byte, err error) {
	if file == stdin {
		if isTerminal(s.In) {
			return "", nil, errors.New(`"-" reads a plan from a pipe, as in: terraform show -json tfplan | planward review -`)
		}
		data, err = io.ReadAll(io.LimitReader(s.In, artifact.DefaultSize+1))
		return "standard input", data, err
	}
	if data, err = os.ReadFile(file); errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("%s: there is no such file; make it with: terraform show -json tfplan > %s", file, file)
	}
	return file, data, err
}

// readPlanArg returns the plans of one argument.
func (s *session) readPlanArg(arg planArg, head *config.Repo) ([]state.State, error) {
	if info, err := os.Stat(arg.file); err == nil && info.IsDir() && arg.file != stdin {
		return readPlanFolder(arg, head)
	}
	name, data, err := s.readFile(arg.file)
	if err != nil {
		return nil, err
	}
	entries, err := artifact.ReadBytes(name, data, artifact.Limits{})
	if err != nil {
		return nil, err
	}
	if len(entries) > 1 && arg.state.Root != "" {
		return nil, fmt.Errorf("%s holds %d plans, and %s names one state; save each plan by itself, or leave out the root", name, len(entries), arg.state)
	}
	states := make([]state.State, len(entries))
	for i, e := range entries {
		states[i] = state.State{StateID: arg.state, Plan: e.Plan}
		// The name of a lone file is too weak a hint to choose between roots.
		if _, declared := e.State(); arg.state.Root == "" && (declared || e.Name != name) {
			states[i].Root = rootOf(e, head)
		}
	}
	return states, nil
}

// rootOf picks, among the roots that a plan fits, the one that it was packed
// for or that its surroundings name. If it cannot, the analysis says why.
func rootOf(e artifact.Entry, head *config.Repo) string {
	declared, ok := e.State()
	if ok {
		if tree := head.Tree(declared.Root, e.Plan.Tool); tree != nil && tree.Differs(e.Plan) == "" {
			return declared.Root
		}
	}
	roots := head.Infer(e.Plan)
	if ok {
		// The packed root counts from the top of the checkout, and --head may lie below that.
		roots = slices.DeleteFunc(roots, func(root string) bool { return root != "." && !strings.HasSuffix(declared.Root, "/"+root) })
		if len(roots) == 1 {
			return roots[0]
		}
		return declared.Root
	}
	if len(roots) == 0 {
		roots = head.Roots() // a Terragrunt unit may have no source here to fit
	}
	candidates := make([]report.StateID, len(roots))
	for i, root := range roots {
		candidates[i].Root = root
	}
	if best := e.Match(candidates); len(best) == 1 {
		return best[0].Root
	}
	return ""
}

// readPlanFolder reads a tree of plans, such as Terragrunt's --json-out-dir
// writes, in which each plan lies in a folder named as its root is. The root
// of the argument is where that tree starts.
func readPlanFolder(arg planArg, head *config.Repo) ([]state.State, error) {
	files, err := planFiles(os.DirFS(arg.file))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", arg.file, err)
	}
	var (
		states []state.State
		dirs   []string
		inDir  = map[string]int{}
	)
	for _, file := range files {
		entries, err := readFolderFile(arg.file, file)
		if err != nil {
			return nil, err
		}
		unit, _, _ := strings.Cut("./"+path.Dir(file), "/.terragrunt-cache/")
		dir := path.Join(arg.state.Root, unit)
		for _, e := range entries {
			found := state.State{StateID: report.StateID{Workspace: arg.state.Workspace}, Plan: e.Plan}
			if _, declared := e.State(); !declared && dir != "." && slices.Contains(head.Dirs(), dir) {
				found.Root = dir
			} else {
				found.Root = rootOf(e, head)
			}
			states, dirs = append(states, found), append(dirs, dir)
			inDir[dir]++
		}
	}
	if len(states) == 0 {
		return nil, fmt.Errorf("%s is a folder with no plan in it; to review its Terraform files, give it with --head", arg.file)
	}
	for i, found := range states {
		// With no source to go by, its folder still tells a plan from the others.
		if dirs[i] != "." && inDir[dirs[i]] == 1 && len(head.Infer(found.Plan)) == 0 {
			states[i].Root = cmp.Or(found.Root, dirs[i])
		}
	}
	return states, nil
}

// planFiles lists the files of a folder that may be plans.
func planFiles(folder fs.FS) ([]string, error) {
	var files []string
	err := fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && slices.Contains([]string{".git", ".terraform", "node_modules"}, entry.Name()):
			return fs.SkipDir
		case !entry.IsDir() && !source.Relevant(path.Base(name)) && strings.HasSuffix(strings.TrimSuffix(name, ".gz"), ".json"):
			files = append(files, name)
		}
		return nil
	})
	return files, err
}

// readFolderFile passes over sound JSON of another kind, unless it is named as a plan.
func readFolderFile(folder, file string) ([]artifact.Entry, error) {
	data, err := os.ReadFile(filepath.Join(folder, file))
	if err != nil {
		return nil, err
	}
	entries, err := artifact.ReadBytes(file, data, artifact.Limits{})
	fault, isPlanError := errors.AsType[*plan.Error](err)
	switch {
	case err == nil:
		return entries, nil
	case isPlanError && (fault.Problem == plan.NotPlan || fault.Problem == plan.State) && !strings.Contains(path.Base(file), "plan"):
		return nil, nil
	}
	return nil, fmt.Errorf("%s/%w", filepath.ToSlash(filepath.Clean(folder)), err)
}
