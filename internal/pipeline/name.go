package pipeline

import (
	"cmp"
	"strings"

	"github.com/planward/planward/internal/yamlfile"
)

// maxName is the length at which GitHub cuts a job's name, and ends it with "...".
const maxName = 100

// name gives j the name that GitHub lists it under. The values of a matrix are
// appended, unless the written name has an expression.
func (j *Job) name(written yamlfile.Node, s *scope, c combination) {
	j.skippedName = cmp.Or(written.Text(), j.ID)
	j.Name = cmp.Or(strings.TrimSpace(s.eval(written).text), j.ID)
	if len(c.label) > 0 && !strings.Contains(written.Text(), "${{") {
		j.Name += " (" + strings.Join(c.label, ", ") + ")"
	}
	if j.Name = Shorten(j.Name); s.caller != nil {
		j.Name = s.caller.Name + " / " + j.Name
		j.skippedName = s.caller.skippedName + " / " + j.skippedName
	}
}

// Shorten cuts a job's name as GitHub does.
func Shorten(name string) string {
	if runes := []rune(name); Known(name) && len(runes) > maxName {
		return string(runes[:maxName-len("...")]) + "..."
	}
	return name
}

// Named reports whether a job in GitHub's list may be j. The jobs of another
// repository's workflow are listed below their caller's name.
func (j *Job) Named(listed string) bool {
	return Fits(j.Name, listed) || j.Calls != "" && Fits(j.Name+" / "+unknown("job"), listed)
}

// NamedWhenSkipped reports whether a job in GitHub's list may stand for j and
// the rest of its matrix, or for all of a reusable workflow that holds j.
// GitHub expands neither for a job that it skips.
func (j *Job) NamedWhenSkipped(listed string) bool {
	for _, name := range []string{j.skippedName, j.Name} {
		if strings.HasPrefix(name+" / ", listed+" / ") {
			return true
		}
	}
	return false
}
