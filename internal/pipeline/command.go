package pipeline

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/plan"
)

// A Command is one run of terraform, tofu or terragrunt.
type Command struct {
	Job *Job
	report.Place
	Program  string
	Tool     plan.Tool // empty if Terragrunt's choice cannot be told
	Install  *Install  // nil if unknown
	Verb     string    // such as "plan" or "state mv"
	Flags    []Flag    // those of TF_CLI_ARGS first
	Operands []string
	// Open is set when an argument is unknown, and so may be any flag or file.
	Open bool

	Dir       string   // in the repository
	Recursive bool     // Terragrunt runs in every unit below Dir
	Workspace string   // empty for the default one
	Backend   []string // what the folder's init had as -backend-config

	// BackendFiles are the files among Backend, and VarFiles those that
	// -var-file names, as paths of the repository.
	BackendFiles, VarFiles []string
	// Files are the repository's that the job has run, copied or read by then.
	Files []string
	// Setup spells those, the scripts' arguments, the logins and the environment. It is only for comparing.
	Setup string
	// Environment holds the values of TF_VAR_NAME, by NAME.
	Environment map[string]string
}

// A Flag is one option of a command.
type Flag struct {
	Name, Value string // a bare flag has the value "true"
	Written     string // the word as it stands at Place
	report.Place
}

// Applies reports whether c changes infrastructure.
func (c *Command) Applies() bool { return c.Verb == "apply" || c.Verb == "destroy" }

// Switch returns the last flag of this name, if it is known to have the given value.
func (c *Command) Switch(name string, on bool) (Flag, bool) {
	for _, f := range slices.Backward(c.Flags) {
		if f.Name == name {
			value, err := strconv.ParseBool(f.Value)
			return f, err == nil && value == on
		}
	}
	return Flag{}, false
}

// Values lists what each flag of this name is given.
func (c *Command) Values(name string) []string {
	var all []string
	for _, f := range c.Flags {
		if f.Name == name {
			all = append(all, f.Value)
		}
	}
	return all
}

// PlanFile is the file that a plan saves or an apply reads, or empty.
func (c *Command) PlanFile() string {
	files := c.Operands
	if c.Verb != "apply" {
		files = c.Values("out")
	}
	if len(files) == 0 {
		return ""
	}
	return files[len(files)-1]
}

// valueFlags may have their value as the next word.
var valueFlags = []string{
	"var", "var-file", "out", "target", "exclude", "replace", "state", "state-out", "backup", "backup-out", "config",
	"backend-config", "plugin-dir", "from-module", "lockfile", "lock-timeout", "parallelism", "generate-config-out",
	"provider",
	"root", "workspace", "tool", "o", "output", "base-ref", "head", // planward's own
	"working-dir", "terragrunt-working-dir", "terragrunt-parallelism", "log-level", "terragrunt-log-level", "out-dir",
	"json-out-dir",
}

func (c *Command) parse(args []value) {
	for i := 0; i < len(args); i++ {
		arg := args[i]
		if !strings.HasPrefix(arg.text, "-") {
			c.Operands = append(c.Operands, arg.text)
			c.Open = c.Open || !Known(arg.text)
			continue
		}
		name, text, given := strings.Cut(strings.TrimLeft(arg.text, "-"), "=")
		if !given {
			text = "true"
			if slices.Contains(valueFlags, name) && i+1 < len(args) {
				i++
				text = args[i].text
			}
		}
		c.Flags = append(c.Flags, Flag{name, text, arg.text, arg.place})
	}
}

// terraform records a command whose arguments start after the program's name.
func (sh *shell) terraform(program string, tool plan.Tool, install *Install, args []value) *Command {
	dir := sh.dir
	for len(args) > 0 && strings.HasPrefix(args[0].text, "-") {
		if to, ok := strings.CutPrefix(strings.TrimLeft(args[0].text, "-"), "chdir="); ok {
			dir = resolve(dir, to)
		}
		args = args[1:]
	}
	if len(args) == 0 {
		return nil
	}
	c := &Command{
		Job: sh.job, Place: args[0].place, Program: program, Tool: tool, Verb: args[0].text, Dir: sh.repoPath(dir),
	}
	if args = args[1:]; len(args) > 0 && (c.Verb == "state" || c.Verb == "workspace") {
		c.Verb, args = c.Verb+" "+args[0].text, args[1:]
	}
	for _, name := range []string{"TF_CLI_ARGS", "TF_CLI_ARGS_" + strings.ReplaceAll(c.Verb, " ", "_")} {
		c.parse(splitArgs(sh.vars[name]))
	}
	c.parse(args)
	switch {
	case c.Verb == "init":
		sh.inits[c.Dir], c.Backend = c, c.Values("backend-config")
		settings := func(value string) bool { return strings.Contains(value, "=") }
		c.BackendFiles = sh.repoPaths(dir, slices.DeleteFunc(slices.Clone(c.Backend), settings))
	case (c.Verb == "workspace select" || c.Verb == "workspace new") && len(c.Operands) > 0:
		sh.workspaces[c.Dir] = c.Operands[0]
	}
	if init := sh.inits[c.Dir]; init != nil {
		c.Backend, c.BackendFiles = init.Backend, init.BackendFiles
	}
	c.Workspace = WorkspaceName(cmp.Or(sh.vars["TF_WORKSPACE"].text, sh.workspaces[c.Dir]))
	c.VarFiles, c.Environment = sh.repoPaths(dir, c.Values("var-file")), variables(sh.vars)
	c.VarFiles, c.Files = slices.Concat(sh.copiedValues[c.Dir], c.VarFiles), slices.Clip(sh.read)
	c.Setup = sh.setupWith(sh.vars)
	if c.Install = install; install == nil && tool != "" {
		c.Install = sh.installed(tool, c.Dir, c.Place)
	}
	sh.job.Commands = append(sh.job.Commands, c)
	return c
}

// WorkspaceName spells the default workspace as "".
func WorkspaceName(name string) string {
	if name == "default" {
		return ""
	}
	return name
}

// variables returns the values that an environment gives to Terraform's variables.
func variables(env values) map[string]string {
	vars := map[string]string{}
	for key, v := range env {
		if name, ok := strings.CutPrefix(key, "TF_VAR_"); ok {
			vars[name] = v.text
		}
	}
	return vars
}

var terragruntVerbs = []string{"init", "plan", "apply", "destroy", "validate", "import", "state", "workspace"}

func (sh *shell) terragrunt(args []value) {
	verb := slices.IndexFunc(args, func(v value) bool { return slices.Contains(terragruntVerbs, v.text) })
	if verb < 0 || args[0].text == "hcl" {
		return
	}
	var all Command
	all.parse(args)
	inner := *sh
	for _, dir := range slices.Concat(all.Values("working-dir"), all.Values("terragrunt-working-dir")) {
		inner.dir = resolve(sh.dir, dir)
	}
	var tool plan.Tool
	for installed := range sh.tools {
		if len(sh.tools) == 1 {
			tool = installed
		}
	}
	c := inner.terraform("terragrunt", tool, nil, args[verb:])
	_, everywhere := all.Switch("all", true)
	c.Recursive = everywhere || slices.Contains(all.Operands, "run-all") || slices.Contains(all.Operands, "stack")
	c.Open = c.Open || len(all.Values("out-dir")) > 0 // where it keeps and finds saved plans
}
