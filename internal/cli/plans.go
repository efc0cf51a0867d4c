package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/planward/planward/internal/analysis/state"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/settings"
	"github.com/planward/planward/internal/terraform/config"
)

// stdin is the name of standard input among the plans.
const stdin = "-"

// A planArg is one [ROOT[@NAME]=]PLAN argument.
type planArg struct {
	state report.StateID
	file  string
}

// parsePlanArg splits at the "=" that leaves a file that exists, since a root
// and a file name may each hold one.
func parsePlanArg(arg, head string) (planArg, error) {
	split := strings.IndexByte(arg, '=')
	if split < 0 || exists(arg) {
		return planArg{file: arg}, nil
	}
	for i := split; i < len(arg); i++ {
		if arg[i] == '=' && exists(arg[i+1:]) {
			split = i
			break
		}
	}
	label, parsed := filepath.ToSlash(arg[:split]), planArg{file: arg[split+1:]}
	if label == "" || parsed.file == "" {
		return parsed, fmt.Errorf("%s: write a plan as PLAN, ROOT=PLAN or ROOT@NAME=PLAN", arg)
	}
	root, name := settings.SplitState(label)
	switch {
	case exists(filepath.Join(head, label)): // a folder with "@" in its name
		root, name = label, ""
	case label == "@"+name:
		parsed.state.Workspace = name
		return parsed, nil
	}
	root, err := withinHead(root, head)
	parsed.state = report.StateID{Root: root, Workspace: name}
	return parsed, err
}

func exists(file string) bool {
	_, err := os.Stat(file)
	return err == nil || file == stdin
}

// withinHead returns a folder as a path from the repository's top.
func withinHead(dir, head string) (string, error) {
	relative := dir
	if top, err := filepath.Abs(head); err == nil && filepath.IsAbs(dir) {
		if relative, err = filepath.Rel(top, dir); err != nil {
			relative = dir
		}
	}
	if relative = path.Clean(filepath.ToSlash(relative)); !fs.ValidPath(relative) {
		return "", fmt.Errorf("the root %s is outside %s; give the repository's top with --head, and the root from there", dir, head)
	}
	return relative, nil
}

// readPlans reads every plan that the arguments name, on all cores.
func (s *session) readPlans(in *inputs, head *config.Repo, progress *progress) ([]state.State, error) {
	var args []planArg
	for _, text := range in.Plans {
		arg, err := parsePlanArg(text, in.Head)
		if err != nil {
			return nil, err
		}
		if slices.ContainsFunc(args, func(earlier planArg) bool { return earlier.file == stdin && arg.file == stdin }) {
			return nil, errors.New(`"-" stands twice, but standard input can be read only once; save the plans to files`)
		}
		args = append(args, arg)
	}

	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	states, faults := make([][]state.State, len(args)), make([]error, len(args))
	for i, arg := range args {
		group.Go(func() error {
			progress.set(fmt.Sprintf("Reading plan %d of %d", i+1, len(args)))
			states[i], faults[i] = s.readPlanArg(arg, head)
			return nil
		})
	}
	if err := cmp.Or(group.Wait(), errors.Join(faults...)); err != nil {
		return nil, err
	}
	all := slices.Concat(states...)
	return all, refuseTwins(all)
}

// refuseTwins rejects two plans for one named state: their findings could not
// be told apart.
func refuseTwins(states []state.State) error {
	seen := map[report.StateID]bool{}
	for _, s := range states {
		id := s.StateID
		if origin := s.Plan.Origin; origin != nil {
			id = report.StateID{Root: cmp.Or(id.Root, origin.Root), Workspace: cmp.Or(id.Workspace, origin.Workspace)}
		}
		if id.Root != "" && seen[id] {
			return fmt.Errorf("two plans are for %s; give each a name of its own, as in %s@NAME=PLAN", id, id.Root)
		}
		seen[id] = true
	}
	return nil
}
