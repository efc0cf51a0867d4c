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
	"github.com/planward/planward/internal/layout"
	"github.com/planward/planward/internal/parallel"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/source"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/plan"
)

// nameOf returns what messages call a file.
func nameOf(file string) string {
	if file == stdin {
		return "standard input"
	}
	return file
}

// readFile returns a file or standard input.
func (s *session) readFile(file string) (data []byte, err error) {
	if file == stdin {
		if isTerminal(s.In) {
			return nil, errors.New(`"-" reads a plan from a pipe, as in: ` +
				`terraform show -json tfplan | planward review -`)
		}
		return io.ReadAll(io.LimitReader(s.In, artifact.DefaultSize+1))
	}
	if data, err = os.ReadFile(file); errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("%s: there is no such file; make it with: terraform show -json tfplan > %s", file, file)
	}
	return data, err
}

// initialized returns the folder in which init ran for a plan: that of a saved
// plan's file, else the current one. It is empty if init ran in neither.
func initialized(file string, saved bool) string {
	dirs := []string{"."}
	if saved && file != stdin {
		dirs = []string{filepath.Dir(file), "."}
	}
	for _, dir := range dirs {
		// With only built-in providers and local state, init leaves nothing behind.
		if exists(filepath.Join(dir, ".terraform")) || saved && config.NewRepo(os.DirFS(dir)).Module(".") != nil {
			return dir
		}
	}
	return ""
}

// readPlanFile returns the plans in an argument's file. A binary plan is converted in its root's folder if that is
// here, else where init ran. madeIn is then that folder, from the repository's top.
func (s *session) readPlanFile(arg planArg, at location) (entries []artifact.Entry, madeIn string, _ error) {
	name := nameOf(arg.file)
	data, err := s.readFile(arg.file)
	if err != nil {
		return nil, "", err
	}
	if artifact.IsSaved(data) {
		dir := cmp.Or(initialized(arg.file, true), ".")
		if root := at.onDisk(arg.state.Root); arg.state.Root != "" && exists(root) {
			dir = root
		}
		if data, err = artifact.ShowJSON(s.ctx, data, dir, ""); err != nil {
			return nil, "", fmt.Errorf("%s: %w", name, err)
		}
		// The plan holds its own source, so it can be read in another root's folder too.
		madeIn, _ = at.folder(artifact.RealPath(dir)) // one outside the repository is no clue
	}
	paceForPlan(len(data))
	entries, err = artifact.ReadBytes(name, data, artifact.Limits{})
	if err == nil && len(entries) > 1 && arg.state.Root != "" {
		err = fmt.Errorf("%s holds %d plans, and %s names one state; save each plan by itself, or leave out the root",
			name, len(entries), arg.state)
	}
	return entries, madeIn, err
}

// readPlanArg returns the plans of one argument.
func (s *session) readPlanArg(arg planArg, at location) ([]state.State, error) {
	if info, err := os.Stat(arg.file); err == nil && info.IsDir() && arg.file != stdin {
		return readPlanFolder(arg, at)
	}
	entries, madeIn, err := s.readPlanFile(arg, at)
	if err != nil {
		return nil, err
	}
	states := make([]state.State, len(entries))
	for i, e := range entries {
		clues := e.Clues()
		if e.Name == nameOf(arg.file) { // the name of a lone file is too weak a hint to choose between roots
			clues.Artifact = ""
		}
		if within := cmp.Or(madeIn, at.within); within != "." {
			clues.Within = within
		}
		states[i] = state.State{StateID: arg.state, Plan: e.Plan, Clues: clues}
	}
	return states, nil
}

// readPlanFolder reads a tree of plans, such as Terragrunt's --json-out-dir
// writes, in which each plan lies in a folder named as its root is. The root
// of the argument is where that tree starts.
func readPlanFolder(arg planArg, at location) ([]state.State, error) {
	files, err := planFiles(os.DirFS(arg.file))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", arg.file, err)
	}
	var states []state.State
	inFolder := map[string]int{}
	read, faults := make([][]artifact.Entry, len(files)), make([]error, len(files))
	parallel.Queue(len(files), func(i int) { read[i], faults[i] = readFolderFile(arg.file, files[i]) })
	if err := cmp.Or(faults...); err != nil {
		return nil, err
	}
	for i, file := range files {
		unit, _, _ := strings.Cut("./"+path.Dir(file), "/.terragrunt-cache/")
		folder := path.Join(arg.state.Root, unit)
		if arg.state.Root == "" && folder != "." {
			folder, _ = at.folder(folder) // it cannot lead outside
		}
		for _, e := range read[i] {
			clues := e.Clues()
			if folder != "." {
				clues.Folder = folder
			}
			states = append(states, state.State{
				StateID: report.StateID{Workspace: arg.state.Workspace}, Plan: e.Plan, Clues: clues,
			})
			inFolder[folder]++
		}
	}
	if len(states) == 0 {
		return nil, fmt.Errorf("%s is a folder with no plan in it; to review its Terraform files, give it with --head",
			arg.file)
	}
	head := config.NewRepo(os.DirFS(at.top))
	for i, found := range states {
		// A folder of several plans that is no root does not tell them apart.
		if folder := found.Clues.Folder; inFolder[folder] > 1 && !layout.Plannable(head, folder) {
			states[i].Clues.Folder = ""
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
		case !entry.IsDir() && !source.Relevant(path.Base(name)) &&
			strings.HasSuffix(strings.TrimSuffix(name, ".gz"), ".json"):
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
	paceForPlan(len(data))
	entries, err := artifact.ReadBytes(file, data, artifact.Limits{})
	fault, isPlanError := errors.AsType[*plan.Error](err)
	switch {
	case err == nil:
		return entries, nil
	case isPlanError && (fault.Problem == plan.NotPlan || fault.Problem == plan.State) &&
		!strings.Contains(path.Base(file), "plan"):
		return nil, nil
	}
	return nil, fmt.Errorf("%s/%w", filepath.ToSlash(filepath.Clean(folder)), err)
}
