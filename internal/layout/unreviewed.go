package layout

import (
	"path"
	"slices"
	"strings"

	"github.com/planward/planward/internal/pipeline"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/config"
)

// addUnreviewed adds a state for each plan or apply whose files of values no
// reviewed plan of the same root reads.
func (l *Layout) addUnreviewed() {
	used := map[[2]string]bool{}
	for _, s := range l.States {
		for _, c := range s.Plans {
			for _, file := range flagFiles(c) {
				used[[2]string{s.Root, file}] = true
			}
		}
	}
	for _, j := range l.Workflows.Jobs() {
		for _, c := range j.Commands {
			own := slices.DeleteFunc(flagFiles(c), func(file string) bool {
				return !pipeline.Known(file) || used[[2]string{c.Dir, file}]
			})
			if c.Verb != "plan" && c.Verb != "apply" || len(own) == 0 || len(l.byRoot[c.Dir]) == 0 {
				continue
			}
			for _, file := range own {
				used[[2]string{c.Dir, file}] = true
			}
			id := report.StateID{Root: c.Dir, Workspace: c.Workspace}
			if id.Workspace == "" || !pipeline.Known(id.Workspace) {
				id.Workspace = fileName(own[0])
			}
			// Unless every plan of the root is seen, one of them may be this very state's.
			same := l.State(id)
			if unsure := l.unsure(c.Dir); same == nil && !unsure {
				l.Unreviewed = append(l.Unreviewed, &State{StateID: id, Plans: []*pipeline.Command{c}})
				continue
			}
			for _, s := range l.byRoot[c.Dir] {
				if same == nil || s == same {
					s.Plans = append(s.Plans, c)
				}
			}
		}
	}
}

// unsure reports whether some plan of a root is made by a command that is not wholly known.
func (l *Layout) unsure(root string) bool {
	return slices.ContainsFunc(l.byRoot[root], func(s *State) bool {
		how := l.Invocation(s)
		return !how.Seen || strings.Contains(strings.Join(slices.Concat(how.VarFiles, how.BackendFiles), ""),
			config.UnknownText)
	})
}

func flagFiles(c *pipeline.Command) []string { return slices.Concat(c.VarFiles, c.BackendFiles) }

// fileName returns what a file of values is called after, as "prod" for prod.tfvars or prod/terraform.tfvars.
func fileName(file string) string {
	name, _, _ := strings.Cut(path.Base(file), ".")
	if name == "terraform" || name == "backend" || name == "" {
		return path.Base(path.Dir(file))
	}
	return name
}
