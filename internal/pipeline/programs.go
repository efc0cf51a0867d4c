package pipeline

import (
	"path"
	"slices"
	"strings"

	"github.com/planward/planward/internal/terraform/version"
)

// inline records the commands of a script given to a shell's -c. A script
// within that script is not followed, so that none can run itself.
func (sh *shell) inline(script value) {
	file, err := parseScript(script.text)
	if err != nil || sh.within != nil {
		return
	}
	inner := sh.fork()
	inner.within = &script.place
	inner.run(file.Stmts)
}

// inImage records a command that is given to one of the tools' images.
func (sh *shell) inImage(install *Install, args []value) {
	if install == nil {
		return
	}
	sh.job.Installs = append(sh.job.Installs, install)
	sh.terraform(install.Tool.Program(), install.Tool, install, args)
}

// wrappers run the command that their later arguments spell.
var wrappers = []string{
	"sudo", "env", "time", "timeout", "exec", "nice", "nohup", "stdbuf", "retry", "aws-vault", "doppler", "op",
	"direnv", "tfcmt", "mise", "asdf", "xargs",
}

// nonInstallingPrograms are known to install neither tool.
var nonInstallingPrograms = []string{"set", "true", "exit", "ls", "pwd", "mkdir", "test", "[", "jq", "grep", "sleep"}

// headMovingVerbs are those of git and gh that may check out another commit.
var headMovingVerbs = []string{"checkout", "switch", "merge", "pull", "reset", "worktree", "apply"}

// program records what an external command does with the tools.
func (sh *shell) program(args []value) {
	name := strings.TrimSuffix(path.Base(args[0].text), ".exe")
	switch name {
	case "terraform", "terraform-bin", "tofu":
		name = strings.TrimSuffix(name, "-bin") // setup-terraform's name for the program behind its wrapper
		tool, _ := version.ToolNamed(name)
		sh.noUnseenInstall = sh.noUnseenInstall && !strings.Contains(args[0].text, "/")
		sh.terraform(name, tool, nil, args[1:])
		return
	case "terragrunt":
		sh.terragrunt(args[1:])
	case "planward":
		sh.planward(args[1:])
	case "bash", "sh":
		if i := slices.IndexFunc(args, func(v value) bool { return v.text == "-c" }); i > 0 && i+1 < len(args) {
			sh.inline(args[i+1])
		}
	case "git", "gh":
		sh.job.mayMoveHead = sh.job.mayMoveHead || slices.ContainsFunc(args, func(v value) bool {
			return slices.Contains(headMovingVerbs, v.text)
		})
		sh.job.Commits = sh.job.Commits || slices.ContainsFunc(args, func(v value) bool { return v.text == "commit" })
	case "docker", "podman":
		if len(args) > 1 && args[1].text == "run" {
			inner := *sh
			inner.dir, inner.vars = unknown("container"), nil // what is mounted where is not followed
			for i, arg := range args {
				inner.inImage(imageInstall(arg, args[0].place), args[i+1:])
			}
		}
	default:
		sh.installer(name, args)
	}
	if slices.Contains(copiers, name) || slices.Contains(filters, name) {
		sh.readsFiles(name, args[1:])
	}
	sh.runsScript(name, args)
	if !slices.Contains(wrappers, name) {
		sh.noUnseenInstall = sh.noUnseenInstall && slices.Contains(nonInstallingPrograms, name)
		return
	}
	sh.noUnseenInstall = false
	inner := sh.fork()
	if name == "xargs" {
		args = append(slices.Clone(args), value{unknown("input"), args[0].place})
	}
	start := slices.IndexFunc(args, func(v value) bool { return v.text == "--" })
	for i := max(start, 0) + 1; i < len(args); i++ {
		switch key, text, assigns := strings.Cut(args[i].text, "="); {
		case assigns:
			inner.vars[key] = value{text, args[i].place}
		case (name == "mise" || name == "asdf") && start < 0 && args[1].text != "exec":
			return
		case slices.Contains([]string{"terraform", "tofu", "terragrunt", "apt", "apt-get", "snap", "docker", "curl",
			"wget", "bash", "sh"}, path.Base(key)):
			inner.program(args[i:])
			return
		}
	}
}
