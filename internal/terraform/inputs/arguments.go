package inputs

import (
	"path"
	"regexp"
	"slices"
	"strings"
)

// A use says what may become of an argument's text.
type use uint8

const (
	mayBePath  use = iota // it is named like a path, or built on one
	isPath                // it is both
	surelyRead            // its provider is known to read it
	command               // it is a program with its arguments, which runs during the plan
	passedOn              // it is built on a path and goes to a local module, which may give it to any provider
)

// addArgument adds paths that a provider may read as a file, a folder or a glob.
func (t *trace) addArgument(paths spellings, u use) {
	r := dataFiles
	switch u {
	case passedOn: // the module's own reads say which files of a folder count
		t.addRelative(slices.DeleteFunc(slices.Clone(paths), func(text string) bool { return !isExact(text) }), r)
		return
	case surelyRead:
		r = everyFile
	case mayBePath, isPath, command:
		paths = likelyPaths(paths, u)
	}
	for _, text := range paths {
		for _, located := range t.addRelative(spellings{text}, r) {
			t.followManifests(located)
		}
		if strings.Contains(text, "*") {
			t.addRelative(spellings{asGlob(text)}, r)
		} else if text != "" && !strings.HasSuffix(text, anyText) {
			t.addRelative(spellings{text + asGlob("/**")}, r)
		}
	}
}

// likelyPaths returns the texts, and those of their words, that may be paths. Text with no known start is none,
// unless it ends like a file's name or the argument is plainly a path.
func likelyPaths(texts spellings, u use) spellings {
	paths := slices.Clone(texts)
	for _, text := range texts { // a path may be one word of a command or a URL
		words := strings.FieldsFunc(strings.ReplaceAll(text, "file://", " "), func(c rune) bool {
			return strings.ContainsRune(" '\"=<", c)
		})
		if len(words) > 0 && words[0] != text {
			paths = append(paths, slices.DeleteFunc(words, func(w string) bool { return !strings.Contains(w, "/") })...)
		}
	}
	return slices.DeleteFunc(paths, func(text string) bool {
		name := path.Base(text)
		plain := u == isPath && slices.Contains(texts, text) || isExact(name) && path.Ext(name) != ""
		return strings.IndexFunc(text, isMark) == 0 && !plain || strings.Contains(text, "\n")
	})
}

// manifests are the files through which Helm and Kustomize reach beyond their folder.
var manifests = []string{"Chart.yaml", "kustomization.yaml", "kustomization.yml", "Kustomization"}

// followManifests adds the charts and bases that the manifests below a path depend on.
func (t *trace) followManifests(located string) {
	if t.followed[located] || strings.HasPrefix(located, anyText) {
		return
	}
	t.followed[located] = true
	files := below(t.repo.Paths(), t.addFile(fixedFolder(located)))
	for _, file := range files {
		if slices.Contains(manifests, path.Base(file)) {
			t.addFile(file)
			t.addMentioned(file, path.Dir(file))
		}
	}
}

// fixedFolder returns a located path if it is exact, or else the folder that all its matches lie below.
func fixedFolder(located string) string {
	if isExact(located) {
		return located
	}
	return newPattern(located, dataFiles).dir
}

var upwardPath = regexp.MustCompile(`(?m)(?:^|[\s"'=/\[,])(\.\.(?:/[\w.@+-]+)*)(?:[\s"'/\],]|$)`)

// addMentioned adds the files and folders that a file's text names by a path which leads up from dir.
func (t *trace) addMentioned(file, dir string) {
	data, _ := t.repo.ReadFile(file) // one that is not at hand counts, and what it names is not seen
	for _, match := range upwardPath.FindAllSubmatch(data, -1) {
		if located, ok := locate(dir, string(match[1])); ok {
			t.addPattern(pattern{dir: located, glob: "**", reach: dataFiles})
			t.followManifests(located)
		}
	}
}
