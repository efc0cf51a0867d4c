package inputs

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/config"
)

// These files choose releases for every folder below them.
var (
	// Any edit to one of these counts.
	switchFiles     = []string{".tfswitchrc", ".tfswitch.toml"}
	terragruntFiles = []string{".terragrunt-version", ".tgswitchrc"}
	// These pin other tools too. The first kind also gives [Set.Pins].
	parsedManagers = []string{".tool-versions", "mise.toml", ".mise.toml"}
	otherManagers  = []string{"aqua.yaml", ".aqua.yaml", "devbox.json", ".prototools", ".rtx.toml", "mise.ci.toml"}
)

var (
	namesTool    = regexp.MustCompile(`terraform|tofu`)
	setsVariable = regexp.MustCompile(`\bTF_[A-Z]`)
)

// addPins adds the files that choose the releases which plan the root.
func (t *trace) addPins(isUnit bool) {
	var toolchain strings.Builder
	addPinFile := func(file string) {
		t.set.pinFiles[file] = t.set.pinFiles[file] || !t.set.files[file]
		t.addFile(file)
	}
	t.set.Pins = slices.Concat(t.pins.Nearest(t.set.Root), t.pins.Atlantis(t.set.Root))
	for _, pin := range t.set.Pins {
		addPinFile(pin.File)
		fmt.Fprintf(&toolchain, "%s %q %q\n", pin.Tool, pin.Workspace, pin.Text)
	}
	for dir := t.set.Root; ; dir = path.Dir(dir) {
		for _, file := range t.managerFilesIn(dir) {
			name := path.Base(file)
			if slices.Contains(switchFiles, name) || isUnit && slices.Contains(terragruntFiles, name) {
				t.addFile(file)
				continue
			}
			data, _ := t.repo.ReadFile(file) // one that cannot be read shows no pin
			for line := range strings.Lines(string(data)) {
				if isUnit && strings.Contains(line, "terragrunt") || setsVariable.MatchString(line) ||
					slices.Contains(otherManagers, name) && namesTool.MatchString(line) {
					addPinFile(file)
					toolchain.WriteString(strings.TrimSpace(line) + "\n")
				}
			}
		}
		for _, faulty := range t.pins.Faulty(dir) { // a version manager may make more of it
			t.addFile(faulty)
		}
		if dir == "." {
			break
		}
	}
	t.set.Toolchain = toolchain.String()
}

func (t *Tracer) managerFilesIn(dir string) []string {
	files, done := t.managerFiles[dir]
	if !done {
		for _, name := range slices.Concat(switchFiles, terragruntFiles, parsedManagers, otherManagers) {
			if file := path.Join(dir, name); t.repo.Exists(file) {
				files = append(files, file)
			}
		}
		t.managerFiles[dir] = files
	}
	return files
}

// addUnit adds what Terragrunt itself reads, copies and generates.
func (t *trace) addUnit(u *config.Unit) {
	t.at = report.Place{File: u.File.Path}
	for _, file := range slices.Concat([]string{u.File.Path}, u.Stacks, u.Includes, u.Reads) {
		if t.addFile(file); path.Ext(file) == ".hcl" && t.repo.Exists(file) {
			t.checkRead(t.repo.File(file))
		}
	}
	for _, guess := range u.Guesses {
		if located, ok := locate(".", guess); ok {
			t.addPath(located, dataFiles)
		}
	}
	for _, words := range u.Commands {
		dirs := []string{u.Dir}
		if u.Local { // a hook runs in a copy of the module
			dirs = append(dirs, u.Source)
		}
		t.addProgram(words, dirs)
	}
	for _, dir := range u.GeneratedCalls {
		t.addCalled(dir, nil, nil)
	}
	if u.Local {
		t.addModule(u.Source)
	}
	// The unit's own files are copied into the module, which may read any if it is not at hand.
	if u.ModuleDir != u.Dir {
		t.addCalled(u.Dir, nil, nil)
	}
	if u.ModuleDir == "" {
		t.addPattern(pattern{dir: u.Dir, glob: "**", reach: dataFiles})
		t.addInputPaths(u)
	}
	if u.Template != "" {
		t.addPattern(pattern{dir: u.Template, glob: "**", reach: allButDocs})
	}
	if located, ok := locate(".", u.SourceGuess); ok && u.SourceGuess != "" {
		if t.addGuessedModules(located, nil, nil); u.Stacks != nil && u.Template == "" {
			t.addPath(located+anyText, allButDocs) // it is the template that is not known
		}
	}
}

// addInputPaths adds the paths that a unit gives to a module which is not at hand.
func (t *trace) addInputPaths(u *config.Unit) {
	for _, input := range u.Inputs {
		for _, v := range cty.DeepValues(input) {
			if !v.IsKnown() || v.IsNull() || v.Type() != cty.String {
				continue
			}
			if text := v.AsString(); strings.HasPrefix(text, config.Checkout+"/") || strings.HasPrefix(text, "../") {
				t.addArgument(spellings{text}, mayBePath)
			}
		}
	}
}
