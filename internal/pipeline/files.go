package pipeline

import (
	"io/fs"
	"maps"
	"path"
	"regexp"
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
	if slices.Contains(copiers, program) && len(files) > 1 {
		to := sh.repoPath(resolve(sh.dir, files[len(files)-1]))
		files = files[:len(files)-1]
		if stem := strings.TrimSuffix(path.Base(to), ".json"); stem == "terraform.tfvars" ||
			strings.HasSuffix(stem, ".auto.tfvars") {
			sh.copiedValues[path.Dir(to)] = slices.Concat(sh.copiedValues[path.Dir(to)], sh.repoPaths(sh.dir, files))
			return
		}
	}
	for _, file := range files {
		if sh.readFile(resolve(sh.dir, file)); slices.Contains(copiers, program) {
			sh.readsFolder(file)
		}
	}
}

var (
	copiers = []string{"cp", "ln", "mv", "rsync"}
	// filters make text of the files that their operands name.
	filters = []string{"source", ".", "jq", "yq", "envsubst", "sops", "gomplate", "jsonnet", "sed", "awk"}
	// interpreters run a script that is among their operands.
	interpreters = []string{"bash", "sh", "zsh", "python", "python3", "node", "ruby", "perl", "pwsh"}
	// taskFiles are those in which a task runner finds its commands.
	taskFiles = map[string][]string{
		"make": {"Makefile", "makefile", "GNUmakefile"}, "just": {"justfile", "Justfile"},
		"task": {"Taskfile.yml", "Taskfile.yaml"},
	}
)

// readsFolder records the files that are copied by a folder's name, or by a pattern with a known start.
func (sh *shell) readsFolder(operand string) {
	name := strings.ReplaceAll(operand, "*", Unknown)
	if strings.HasPrefix(name, unknownOpen) || path.IsAbs(name) && !strings.HasPrefix(name, workspace+"/") {
		return
	}
	name = sh.repoPaths(sh.dir, []string{name})[0]
	if info, err := fs.Stat(sh.fsys, name); err == nil && info.IsDir() && name != "." {
		name += "/" + Unknown
	}
	if !Known(name) && !strings.HasPrefix(name, unknownOpen) && !slices.Contains(sh.read, name) {
		sh.read = append(sh.read, name)
	}
}

// onlyChecks matches the name of a script that judges the files, and makes none.
var onlyChecks = regexp.MustCompile(`^((run|tf|terraform)[-_]?)?(lint|fmt|validate)(\.\w+)?$`)

// runsScript records a command that runs code of the repository's, which may make the plan or its inputs.
func (sh *shell) runsScript(program string, args []value) {
	dir, words := sh.dir, make([]string, len(args))
	for i, arg := range args {
		if words[i] = arg.text; i > 0 && program == "make" && words[i-1] == "-C" {
			dir = resolve(dir, arg.text)
		}
	}
	var scripts []string
	switch {
	case taskFiles[program] != nil:
		scripts = taskFiles[program]
	case slices.Contains(interpreters, program):
		scripts = words[1:]
	case strings.Contains(words[0], "/"):
		scripts = words[:1]
	}
	inRepository := func(file string) bool {
		info, err := fs.Stat(sh.fsys, sh.repoPath(resolve(dir, file)))
		return err == nil && !info.IsDir() && !onlyChecks.MatchString(path.Base(file))
	}
	if slices.ContainsFunc(scripts, inRepository) {
		for _, file := range slices.Concat(scripts, words[1:]) {
			sh.readFile(resolve(dir, file))
		}
		sh.setup = append(sh.setup, strings.Join(words, " "))
	}
}

// logins are the inputs by which an action chooses the cloud account or region.
var logins = map[string][]string{
	"aws-actions/configure-aws-credentials": {"aws-region", "role-to-assume"},
	"google-github-actions/auth":            {"project_id", "service_account"},
	"azure/login":                           {"subscription-id", "tenant-id"},
}

// planSetting matches the variables by which an environment gives values, or chooses an account or a region.
var planSetting = regexp.MustCompile(
	`^(TF_VAR_|TF_CLOUD_|(AWS|ARM|GOOGLE|CLOUDSDK|KUBE)_\w*(REGION|PROFILE|PROJECT|SUBSCRIPTION_ID|TENANT_ID|CTX)$)`)

// setupWith spells what has prepared the runner, and the environment, for a plan.
func (m *runner) setupWith(env values) string {
	all := slices.Concat(m.setup, m.read)
	for _, name := range slices.Sorted(maps.Keys(env)) {
		if planSetting.MatchString(name) {
			all = append(all, name+"="+env[name].text)
		}
	}
	return strings.Join(all, "\n")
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
