package version

import (
	"cmp"
	"errors"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/plan"
	"github.com/planward/planward/internal/textfile"
	"github.com/planward/planward/internal/yamlfile"
)

// ToolNamed recognises the names under which version managers know the tools.
func ToolNamed(name string) (plan.Tool, bool) {
	switch name[strings.LastIndexAny(name, ":/")+1:] {
	case "terraform", "tf":
		return plan.Terraform, true
	case "opentofu", "tofu":
		return plan.OpenTofu, true
	}
	return "", false
}

// A Pin says which release of a tool to install.
type Pin struct {
	Tool   plan.Tool
	Text   string // as written, such as "1.9.8" or "latest"
	Number Number // zero unless Text is one exact version
	report.Place
	Workspace string // set if the pin is for one workspace only
}

// NewPin reads the version in text.
func NewPin(tool plan.Tool, text string, place report.Place) Pin {
	n, _ := Parse(text)
	return Pin{Tool: tool, Text: text, Number: n, Place: place}
}

// Exact reports whether p names one release.
func (p Pin) Exact() bool { return p.Number != Number{} }

// Files finds the version files of one repository, and reads each once.
// It is not safe for concurrent use.
type Files struct {
	fsys     fs.FS
	dirs     map[string][]Pin
	atlantis map[string][]Pin // by project folder
	notes    []report.Note
	faulty   map[string][]string // the files of the notes, by folder
}

// NewFiles reads from fsys.
func NewFiles(fsys fs.FS) *Files {
	f := &Files{fsys: fsys, dirs: map[string][]Pin{}, atlantis: map[string][]Pin{}, faulty: map[string][]string{}}
	for _, name := range []string{"atlantis.yaml", "atlantis.yml"} {
		f.readAtlantis(name)
	}
	return f
}

// Notes names the files met so far that could not be read.
func (f *Files) Notes() []report.Note { return f.notes }

// Faulty returns the files in dir that [Files.Notes] names.
func (f *Files) Faulty(dir string) []string { return f.faulty[dir] }

// Atlantis returns the pins of the Atlantis projects in dir.
func (f *Files) Atlantis(dir string) []Pin { return f.atlantis[dir] }

// Nearest returns what a version manager finds from dir: for each tool, the
// pins of the nearest folder at or above dir that has any.
func (f *Files) Nearest(dir string) []Pin {
	var pins []Pin
	for ; fs.ValidPath(dir); dir = path.Dir(dir) {
		nearer := pins
		for _, p := range f.in(dir) {
			if !slices.ContainsFunc(nearer, func(q Pin) bool { return q.Tool == p.Tool }) {
				pins = append(pins, p)
			}
		}
		if dir == "." {
			break
		}
	}
	return pins
}

var fileNames = []string{
	".terraform-version", ".opentofu-version", ".tool-versions", "mise.toml", ".mise.toml",
	"mise/config.toml", ".mise/config.toml", ".config/mise.toml", ".config/mise/config.toml",
}

func (f *Files) in(dir string) []Pin {
	pins, done := f.dirs[dir]
	if done {
		return pins
	}
	entries, _ := fs.ReadDir(f.fsys, dir) // a folder that cannot be listed shows no pin
	for _, name := range fileNames {
		first, _, _ := strings.Cut(name, "/")
		if _, listed := slices.BinarySearchFunc(entries, first, byName); !listed {
			continue
		}
		file := path.Join(dir, name)
		if data, ok := f.read(file); ok {
			found, note := ParseFile(file, data)
			pins = append(pins, found...)
			f.note(note)
		}
	}
	f.dirs[dir] = pins
	return pins
}

func byName(e fs.DirEntry, name string) int { return strings.Compare(e.Name(), name) }

func (f *Files) note(note *report.Note) {
	if note != nil {
		dir := path.Dir(note.File)
		f.notes, f.faulty[dir] = append(f.notes, *note), append(f.faulty[dir], note.File)
	}
}

func (f *Files) read(file string) ([]byte, bool) {
	if info, err := fs.Stat(f.fsys, file); err != nil || info.IsDir() {
		return nil, false
	}
	data, err := fs.ReadFile(f.fsys, file)
	if err != nil {
		f.note(&report.Note{Place: report.Place{File: file, Line: 1},
			Message: report.Say("This version file could not be read (%s), so its pin was not checked.", err)})
	}
	return data, err == nil
}

// selector matches what version managers take besides an exact version.
var selector = regexp.MustCompile(`^(latest|min-required|system$|lts$|(ref|path|prefix|sub-[0-9.]+):|\{\{|[\s<>=!~^v]*\d[0-9x*.,\s<>=!~]*$)`)

// ParseFile reads a version manager's file, whose kind its name tells. A file
// of any other name holds one version, of OpenTofu if the name says so.
func ParseFile(file string, data []byte) ([]Pin, *report.Note) {
	text := string(textfile.Decode(data))
	var pins []Pin
	switch name := path.Base(file); {
	case strings.HasSuffix(name, ".toml"):
		var note *report.Note
		if pins, note = parseMise(file, text); note != nil {
			return nil, note
		}
	case name == ".tool-versions":
		for i, line := range uncommented(text) {
			// Versions after the first are only fallbacks.
			if words := append(strings.Fields(line), ""); len(words) > 1 {
				if tool, ok := ToolNamed(words[0]); ok {
					pins = append(pins, NewPin(tool, words[1], report.Place{File: file, Line: i + 1}))
				}
			}
		}
	default:
		tool, lines := plan.Terraform, uncommented(text)
		if strings.Contains(name, "tofu") {
			tool = plan.OpenTofu
		}
		i := max(0, slices.IndexFunc(lines, func(line string) bool { return line != "" }))
		pins = []Pin{NewPin(tool, lines[i], report.Place{File: file, Line: i + 1})}
	}
	for _, p := range pins {
		if !p.Exact() && !selector.MatchString(p.Text) {
			return nil, notAVersion(p)
		}
	}
	return pins, nil
}

func notAVersion(p Pin) *report.Note {
	return &report.Note{Place: p.Place, Message: report.Say("This line names no version of %s, so the pin was not "+
		"checked. Write one, such as `1.11.5`.", report.Prose(p.Tool))}
}

func uncommented(text string) []string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		line, _, _ = strings.Cut(line, "#")
		lines[i] = strings.TrimSpace(line)
	}
	return lines
}

func parseMise(file, text string) ([]Pin, *report.Note) {
	var doc struct{ Tools map[string]any }
	if err := toml.Unmarshal([]byte(text), &doc); err != nil {
		place := report.Place{File: file, Line: 1}
		if decode, ok := errors.AsType[*toml.DecodeError](err); ok {
			place.Line, _ = decode.Position()
		}
		return nil, &report.Note{Place: place, Message: report.Say("This file is not valid TOML (%s), so its pins "+
			"were not checked. Correct its syntax.", err)}
	}
	var pins []Pin
	lines := uncommented(text)
	for _, key := range slices.Sorted(maps.Keys(doc.Tools)) {
		tool, ok := ToolNamed(key)
		if !ok {
			continue
		}
		// A tool is a version, a table with one, or a list whose first wins.
		value := doc.Tools[key]
		if list, ok := value.([]any); ok && len(list) > 0 {
			value = list[0]
		}
		if table, ok := value.(map[string]any); ok {
			value = table["version"]
		}
		written, _ := value.(string)
		line := max(0, slices.IndexFunc(lines, func(l string) bool { return strings.Contains(l, key) }))
		line += max(0, slices.IndexFunc(lines[line:], func(l string) bool { return strings.Contains(l, written) }))
		pins = append(pins, NewPin(tool, written, report.Place{File: file, Line: line + 1}))
	}
	return pins, nil
}

func (f *Files) readAtlantis(file string) {
	data, ok := f.read(file)
	if !ok {
		return
	}
	doc, note := yamlfile.Parse(file, data)
	f.note(note)
	for _, project := range doc.Get("projects").Items() {
		written := project.Get("terraform_version")
		if written.Text() == "" {
			continue
		}
		tool, _ := ToolNamed(project.Get("terraform_distribution").Text())
		pin := NewPin(cmp.Or(tool, plan.Terraform), written.Text(), written.Place())
		if !pin.Exact() && !selector.MatchString(pin.Text) {
			f.note(notAVersion(pin))
			continue
		}
		if workspace := project.Get("workspace").Text(); workspace != "default" {
			pin.Workspace = workspace
		}
		dir := path.Clean(project.Get("dir").Text())
		f.atlantis[dir] = append(f.atlantis[dir], pin)
	}
}
