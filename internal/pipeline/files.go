package pipeline

import (
	"path"
	"slices"
	"strings"
)

// readsFiles records the files of the repository that a program copies or reads.
func (sh *shell) readsFiles(program string, args []value) {
	var files []string
	for _, arg := range args {
		if !strings.HasPrefix(arg.text, "-") {
			files = append(files, arg.text)
		}
	}
	if slices.Contains([]string{"cp", "ln", "mv"}, program) && len(files) > 1 {
		to := sh.repoPath(resolve(sh.dir, files[len(files)-1]))
		files = files[:len(files)-1]
		if stem := strings.TrimSuffix(path.Base(to), ".json"); stem == "terraform.tfvars" ||
			strings.HasSuffix(stem, ".auto.tfvars") {
			sh.copiedValues[path.Dir(to)] = slices.Concat(sh.copiedValues[path.Dir(to)], sh.repoPaths(sh.dir, files))
			return
		}
	}
	for _, file := range files {
		sh.readFile(resolve(sh.dir, file))
	}
}

// repoPaths returns files that are named from dir as paths of the repository.
func (m *runner) repoPaths(dir string, files []string) []string {
	var paths []string
	for _, file := range files {
		// Joining keeps an unknown part, unless a ".." comes after it.
		if _, tail, _ := strings.Cut(file, unknownOpen); Known(dir) && !path.IsAbs(file) &&
			!strings.Contains(tail, "..") {
			paths = append(paths, m.repoPath(path.Join(dir, file)))
		} else {
			paths = append(paths, m.repoPath(resolve(dir, file)))
		}
	}
	return paths
}
