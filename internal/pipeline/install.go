package pipeline

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/plan"
	"github.com/planward/planward/internal/terraform/version"
)

// setupActions install the latest release unless an input says otherwise.
var setupActions = map[string]struct {
	tool   plan.Tool
	inputs []string
}{
	"hashicorp/setup-terraform": {plan.Terraform, []string{"terraform_version"}},
	"opentofu/setup-opentofu":   {plan.OpenTofu, []string{"tofu_version"}},
	"autero1/action-terraform":  {plan.Terraform, []string{"terraform-version", "terraform_version"}},
}

// toolAction reads the actions that install or run a tool.
func (st *step) toolAction(name string, at report.Place) {
	if setup, ok := setupActions[name]; ok {
		given := st.input(setup.inputs...)
		if file := st.input("tofu_version_file", "terraform-version-file"); file.text != "" {
			given = value{st.versionIn(file.text, setup.tool), file.place}
		}
		i := newInstall(setup.tool, value{cmp.Or(given.text, "latest"), cmp.Or(given.place, at)}, name, at)
		i.Input, i.HasInputs = setup.inputs[0], st.node.Get("with").Exists()
		st.install(i, st.sure)
		return
	}
	switch owner, action := path.Split(name); {
	case name == "jdx/mise-action", name == "asdf-vm/actions/install":
		st.useVersionManager(name, at, plan.Terraform, plan.OpenTofu)
		for file, input := range map[string]value{".tool-versions": st.input("tool_versions"),
			"mise.toml": st.input("mise_toml")} {
			pins, _ := version.ParseFile(file, []byte(input.text))
			for _, p := range pins {
				st.install(newInstall(p.Tool, value{p.Text, input.place}, name, at), st.sure)
			}
		}
	case name == "gruntwork-io/terragrunt-action":
		if v := st.input("tofu_version"); v.text != "" {
			st.install(newInstall(plan.OpenTofu, v, name, at), st.sure)
		} else if v := st.input("tf_version"); v.text != "" {
			st.install(newInstall(plan.Terraform, v, name, at), st.sure)
		}
		st.newShell(resolve(workspace, st.input("tg_dir").text)).terragrunt(fields(st.input("tg_command")))
	case owner == "dflook/":
		st.dflook(action, at)
	}
}

// dflook reads a family of actions that are named after the command they run.
// They choose their own release, and apply only a plan equal to the reviewed one.
func (st *step) dflook(action string, at report.Place) {
	program, verb, _ := strings.Cut(action, "-")
	tool, ok := version.ToolNamed(program)
	if !ok || !slices.Contains([]string{"plan", "apply", "destroy"}, verb) {
		return
	}
	c := &Command{
		Job: st.job, Place: at, Program: program, Tool: tool, Verb: verb, Open: true,
		Dir:       st.repoPath(resolve(workspace, st.input("path").text)),
		Workspace: WorkspaceName(st.input("workspace").text),
	}
	files := func(input string) []string {
		return st.repoPaths(workspace, strings.Fields(strings.ReplaceAll(st.input(input).text, ",", " ")))
	}
	c.VarFiles, c.BackendFiles = files("var_file"), files("backend_config_file")
	if refresh := st.input("refresh"); refresh.text != "" {
		c.Flags = []Flag{{Name: "refresh", Value: refresh.text, Place: refresh.place}}
	}
	st.job.Commands = append(st.job.Commands, c)
}

func newInstall(tool plan.Tool, v value, via string, step report.Place) *Install {
	return &Install{Pin: version.NewPin(tool, strings.TrimSpace(v.text), v.place), Via: via, Step: step}
}

func (st *step) versionIn(file string, tool plan.Tool) string {
	if data, name, ok := st.readFile(resolve(workspace, file)); ok {
		pins, _ := version.ParseFile(name, data)
		if i := slices.IndexFunc(pins, func(p version.Pin) bool { return p.Tool == tool || len(pins) == 1 }); i >= 0 {
			return pins[i].Text
		}
	}
	return unknown(file)
}

// useVersionManager notes that a version manager now provides the tools.
func (m *runner) useVersionManager(via string, at report.Place, tools ...plan.Tool) {
	for _, tool := range tools {
		m.managers[tool] = &Install{Via: via, Step: at}
	}
}

// installed returns how the tool that runs in dir came to be there, or nil if that is unknown.
func (m *runner) installed(tool plan.Tool, dir string, at report.Place) *Install {
	var i *Install
	switch manager := m.managers[tool]; {
	case m.tools[tool] != nil:
		return m.tools[tool]
	case manager != nil && Known(dir):
		pins := m.files.Nearest(dir)
		found := slices.IndexFunc(pins, func(p version.Pin) bool { return p.Tool == tool })
		if found < 0 {
			return nil
		}
		i = &Install{Pin: pins[found], Via: manager.Via, Step: manager.Step}
	case m.noUnseenInstall:
		i = newInstall(tool, value{place: at}, "", at)
		m.tools[tool] = i
	default:
		return nil
	}
	if !slices.ContainsFunc(m.job.Installs, func(other *Install) bool { return *other == *i }) {
		m.job.Installs = append(m.job.Installs, i)
	}
	return i
}

var (
	toolImage   = regexp.MustCompile(`(?:^|/)(?:hashicorp/(terraform)|opentofu/(opentofu))(?::([^@]+))?(@.+)?$`)
	downloadURL = regexp.MustCompile(`releases\.hashicorp\.com/(terraform)/([^/]+)/|` +
		`opentofu/(opentofu)/releases/download/([^/]+)/`)
)

// imageInstall returns nil unless image is one of the tools' official ones.
func imageInstall(image value, step report.Place) *Install {
	m := toolImage.FindStringSubmatch(image.text)
	if m == nil {
		return nil
	}
	tool, _ := version.ToolNamed(m[1] + m[2])
	tag := cmp.Or(m[3], "latest")
	for _, flavour := range []string{"-minimal", "-amd64", "-arm64"} {
		tag = strings.TrimSuffix(tag, flavour)
	}
	if _, exact := version.Parse(tag); !exact && m[4] != "" {
		tag = unknown(m[4]) // a digest fixes the release without naming it
	}
	return newInstall(tool, value{tag, image.place}, image.text, step)
}

// installer reads a command that may install a tool.
func (sh *shell) installer(program string, args []value) {
	at := args[0].place
	words := slices.DeleteFunc(slices.Clone(args[1:]), func(v value) bool { return strings.HasPrefix(v.text, "-") })
	word := func(i int) string {
		if i < len(words) {
			return words[i].text
		}
		return ""
	}
	install := func(tool plan.Tool, text string) {
		sh.install(newInstall(tool, value{text, at}, program, at), sh.sure)
	}
	choose := func(tool plan.Tool, text string) {
		if text == "" {
			sh.useVersionManager(program, at, tool)
		} else {
			install(tool, text)
		}
	}
	switch program {
	case "tfenv", "tofuenv":
		if word(0) == "install" || word(0) == "use" {
			choose(map[string]plan.Tool{"tfenv": plan.Terraform, "tofuenv": plan.OpenTofu}[program], word(1))
		}
	case "tenv":
		if tool, ok := version.ToolNamed(word(0)); ok && (word(1) == "install" || word(1) == "use") {
			choose(tool, word(2))
		}
	case "tfswitch":
		if _, exact := version.Parse(word(0)); exact || len(args) == 1 {
			choose(plan.Terraform, word(0))
		}
	case "mise", "asdf":
		sh.useVersionManager(program, at, plan.Terraform, plan.OpenTofu)
		name, text, _ := strings.Cut(word(1), "@")
		if tool, ok := version.ToolNamed(name); ok &&
			slices.Contains([]string{"install", "use", "global", "local", "set"}, word(0)) {
			if program == "asdf" {
				text = word(2)
			}
			choose(tool, text)
		}
	case "curl", "wget":
		for _, w := range words {
			if m := downloadURL.FindStringSubmatch(w.text); m != nil {
				tool, _ := version.ToolNamed(m[1] + m[3])
				install(tool, m[2]+m[4])
			}
		}
	case "apt", "apt-get", "brew", "snap", "choco":
		for _, w := range words {
			name, text, fixed := strings.Cut(w.text, "=")
			tool, ok := version.ToolNamed(name)
			switch {
			case !ok || word(0) != "install":
			case fixed:
				release, _, _ := strings.Cut(text, "-") // the package's own revision follows
				install(tool, release)
			case slices.ContainsFunc(args, func(v value) bool { return strings.HasPrefix(v.text, "--version") }):
				install(tool, unknown(at.File))
			default:
				install(tool, "latest")
			}
		}
	}
}
