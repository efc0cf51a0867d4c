package inputs

import (
	"bytes"
	"path"
	"slices"

	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/config"
)

// These choose a release for every folder below them, and give no [Set.Pins].
var (
	switchFiles     = []string{".tfswitchrc", ".tfswitch.toml"}
	terragruntFiles = []string{".terragrunt-version", ".tgswitchrc"}
	managerFiles    = []string{".tool-versions", "mise.toml", ".mise.toml"}
)

// addPins adds the files that choose the releases which plan the root.
func (t *trace) addPins(isUnit bool) {
	t.set.Pins = slices.Concat(t.pins.Nearest(t.set.Root), t.pins.Atlantis(t.set.Root))
	for _, pin := range t.set.Pins {
		t.addFile(pin.File)
	}
	for dir := t.set.Root; ; dir = path.Dir(dir) {
		for _, name := range slices.Concat(switchFiles, terragruntFiles, managerFiles) {
			file := path.Join(dir, name)
			data, err := t.repo.ReadFile(file)
			pinsTerragrunt := slices.Contains(terragruntFiles, name) || bytes.Contains(data, []byte("terragrunt"))
			if err == nil && (slices.Contains(switchFiles, name) || isUnit && pinsTerragrunt) {
				t.addFile(file)
			}
		}
		for _, faulty := range t.pins.Notes() { // a version manager may make more of it
			if path.Dir(faulty.File) == dir {
				t.addFile(faulty.File)
			}
		}
		if dir == "." {
			return
		}
	}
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
