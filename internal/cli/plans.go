package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/planward/planward/internal/analysis/state"
	"github.com/planward/planward/internal/parallel"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/settings"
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
func parsePlanArg(arg string, at location) (planArg, error) {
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
	switch whole, err := at.folder(label); {
	case err == nil && exists(at.onDisk(whole)): // a folder with "@" in its name
		root, name = label, ""
	case label == "@"+name:
		parsed.state.Workspace = name
		return parsed, nil
	}
	root, err := at.folder(root)
	parsed.state = report.StateID{Root: root, Workspace: name}
	return parsed, err
}

func exists(file string) bool {
	_, err := os.Stat(file)
	return err == nil || file == stdin
}

// readPlans reads every plan that the arguments name, on all cores.
func (s *session) readPlans(texts []string, at location, progress *progress) ([]state.State, error) {
	var args []planArg
	piped := false
	for _, text := range texts {
		arg, err := parsePlanArg(text, at)
		if err != nil {
			return nil, err
		}
		if piped && arg.file == stdin {
			return nil, errors.New(`"-" stands twice, but standard input can be read only once; ` +
				`save the plans to files`)
		}
		args, piped = append(args, arg), piped || arg.file == stdin
	}

	states, faults := make([][]state.State, len(args)), make([]error, len(args))
	parallel.Queue(len(args), func(i int) {
		progress.set(fmt.Sprintf("Reading plan %d of %d", i+1, len(args)))
		states[i], faults[i] = s.readPlanArg(args[i], at)
	})
	if err := errors.Join(faults...); err != nil {
		return nil, err
	}
	all := slices.Concat(states...)
	return all, refuseSameState(all)
}

// refuseSameState rejects two plans for one named state: their findings could not
// be told apart.
func refuseSameState(states []state.State) error {
	seen := map[report.StateID]bool{}
	for _, s := range states {
		id := report.StateID{
			Root:      cmp.Or(s.Root, s.Clues.Declared.Root, s.Clues.Folder),
			Workspace: cmp.Or(s.Workspace, s.Clues.Declared.Workspace),
		}
		if id.Root != "" && seen[id] {
			return fmt.Errorf("two plans are for %s; give each a name of its own, as in %s@NAME=PLAN", id, id.Root)
		}
		seen[id] = true
	}
	return nil
}
