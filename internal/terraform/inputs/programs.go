package inputs

import (
	"bytes"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/config"
)

// A program is one command that runs during a plan. Nothing is run to learn what it reads. Its command line and its
// scripts are searched for paths instead, and where it is seen to reach further than those, everything counts.
type program struct {
	*trace
	dirs    []string // that it may run in, from the repository's top
	scripts []string // found so far
	// mentions are the words that may name a file or a folder anywhere, should the program leave its own.
	mentions []string
	leaves   bool // it finds the repository's top, or climbs up by steps that are not followed
	searches bool // it lists files that it does not name
}

// maxScripts bounds the scripts that are searched for one program.
const maxScripts = 200

var (
	scriptEndings = []string{
		".sh", ".bash", ".zsh", ".py", ".js", ".mjs", ".cjs", ".ts", ".rb", ".pl", ".ps1", ".go", ".mk",
	}
	interpreter = regexp.MustCompile(`^(?:(?:ba|z|da)?sh|python[\d.]*|node|ruby|perl|pwsh)$`)
	// commandFiles are read by a command that is not given their names.
	commandFiles = map[string]string{
		"make": "Makefile", "just": "justfile", "task": "Taskfile.yml", "npm": "package.json",
	}

	commentLine = regexp.MustCompile(`(?m)(?:^|\r)[ \t]*(?:#|//)[^\r\n]*`)
	expansion   = regexp.MustCompile(`\$?\{\w*(?:[:%#][^{}"\s]*)?\}|\$\w+|\$\([A-Z_]+\)|%s|\*+`)
	pathWord    = regexp.MustCompile(`["']?[\w.@+/` + anyText + anyName + `-]+`)
	findsTop    = regexp.MustCompile(`--show-(?:toplevel|cdup)|GITHUB_WORKSPACE|CI_PROJECT_DIR` +
		`|(?:REPO|PROJECT|GIT)_(?:ROOT|DIR)|\.parents\b|\.parent\.parent|\bpardir\b` +
		`|dirname\W+(?:\w+\.)*dirname|\bgit\W+(?:ls-files|ls-tree|diff|grep|show)\b`)
	// readsNothing only looks as if it left the folder: "git show" without a commit's files, and jq's ".." operator.
	readsNothing = regexp.MustCompile(`\bgit\W+show\W+-(?:s|q|quiet|no-patch)\b|["'[(]\.\. *\|`)
	listsFiles   = regexp.MustCompile(`\bgit\W+(?:ls-files|ls-tree|diff|grep)\b|\b(?:find|tar|zip|rsync) ` +
		`|\bgrep -\w*[rR]|\b(?:walk|rglob|Walk|WalkDir)\(`)
)

// addProgram adds what a command may read. words are its name and arguments, in any order, and it runs in one of dirs.
func (t *trace) addProgram(words spellings, dirs []string) {
	p := &program{trace: t, dirs: dirs}
	for _, dir := range dirs {
		t.addPattern(pattern{dir: dir, glob: "**", reach: dataFiles})
	}
	for _, word := range words {
		if file, ok := commandFiles[word]; ok {
			p.addNamed(file, dirs)
		}
		if !strings.HasPrefix(word, "--show-") { // "git rev-parse --show-toplevel" by itself only prints a path
			p.search(word, dirs)
		}
		if isExact(word) {
			p.addNamed(word, dirs) // it may have a space, or no ending
		}
	}
	if len(p.scripts) == 0 && slices.Contains(words, anyText) &&
		(len(words) == 1 || slices.ContainsFunc(words, interpreter.MatchString) && !slices.Contains(words, "-c")) {
		p.widenData("This program cannot be evaluated.")
	}
	for _, script := range p.scripts {
		t.addPattern(pattern{dir: path.Dir(script), glob: "**", reach: dataFiles})
	}
	named := false
	// A script may name more scripts, and so may a mention.
	for next := 0; next < len(p.scripts) || p.leaves && len(p.mentions) > 0; {
		if next < len(p.scripts) {
			p.searchScript(p.scripts[next])
			next++
			continue
		}
		for _, mention := range slices.Compact(slices.Sorted(slices.Values(p.mentions))) {
			named = p.addAnywhere(knownPart(mention)) || named
		}
		p.mentions = nil
	}
	if p.leaves && (!named || p.searches) {
		p.widenData("This program leaves its folder, and what it reads there cannot be told.")
	}
}

func (p *program) widenData(format string, args ...any) {
	p.set.patterns[newPattern(anyText, dataFiles)] = true
	p.note(p.at, report.Say(format, args...))
}

func (p *program) searchScript(script string) {
	dir := path.Dir(script)
	data, err := p.repo.ReadFile(script)
	if err != nil || bytes.IndexByte(data, 0) >= 0 {
		p.widenData("%s runs during the plan, and cannot be searched for what it reads.", script)
		return
	}
	text := string(commentLine.ReplaceAll(data, nil))
	p.search(text, append([]string{dir}, p.dirs...))
	// An import names a script beside this one without its ending.
	for _, other := range below(p.repo.Paths(), dir) {
		stem, sameKind := strings.CutSuffix(path.Base(other), path.Ext(script))
		if sameKind && path.Ext(script) != "" && path.Dir(other) == dir && strings.Contains(text, stem) {
			p.addScript(other)
		}
	}
}

// search adds the paths that a script or a part of a command line names, from one of dirs.
func (p *program) search(text string, dirs []string) {
	text = readsNothing.ReplaceAllLiteralString(withoutProse(text), " ")
	p.leaves = p.leaves || findsTop.MatchString(text)
	p.searches = p.searches || listsFiles.MatchString(text)
	text = expansion.ReplaceAllLiteralString(text, anyName)
	text = strings.NewReplacer(config.Checkout, checkoutWord, ")/", ")"+anyName+"/").Replace(text)
	for _, match := range pathWord.FindAllString(text, -1) {
		word := strings.TrimLeft(match, `"'`)
		if rest, fromTop := strings.CutPrefix(word, checkoutWord); fromTop {
			p.addNamed("."+rest, []string{"."})
			continue
		}
		// What stands before the first slash is most often the script's own folder.
		relative := strings.TrimPrefix(strings.TrimLeft(word, anyText+anyName), "/")
		switch {
		case path.Base(word) == "..":
			p.leaves = true
		case strings.ContainsAny(word, "./") || word != match:
			p.addNamed(relative, dirs)
			p.mentions = append(p.mentions, relative)
			// It may also be a folder that the environment names.
			if isMark(rune(word[0])) && strings.Contains(word, "/") && path.Ext(word) != "" && isExact(relative) {
				p.addAnywhere(relative)
			}
		}
	}
}

// checkoutWord stands for [config.Checkout] while text is cut into words.
const checkoutWord = "/@repository@"

// addNamed adds a path that starts in one of dirs. Most words are none, and name nothing.
func (p *program) addNamed(spelled string, dirs []string) {
	for _, dir := range dirs {
		located, ok := locate(dir, spelled)
		switch leadsUp := strings.HasPrefix(path.Clean(spelled), "../"); {
		case !ok || located == "." || located == dir:
		case !isExact(located) && isMark(rune(spelled[0])):
		case !isExact(located):
			p.addPath(located, dataFiles)
			p.addPath(located+asGlob("/**"), dataFiles)
		case p.repo.Exists(located):
			p.addExisting(located)
		case leadsUp: // the change may add it
			p.addFile(located)
		}
	}
}

func (p *program) addExisting(name string) {
	if p.addFile(name); p.repo.IsDir(name) {
		p.addPattern(pattern{dir: name, glob: "**", reach: dataFiles})
		p.followManifests(name)
	} else if p.isScript(name) {
		p.addScript(name)
	}
}

// isScript goes by a file's name or, if that has no ending, by its start. One that cannot be read may be a script.
func (p *program) isScript(name string) bool {
	if slices.Contains(slices.Collect(maps.Values(commandFiles)), path.Base(name)) {
		return true
	} else if ext := path.Ext(name); ext != "" {
		return slices.Contains(scriptEndings, ext)
	}
	data, err := p.repo.ReadFile(name)
	return err != nil || bytes.HasPrefix(data, []byte("#!")) || bytes.IndexByte(data, 0) >= 0
}

func (p *program) addScript(name string) {
	switch {
	case slices.Contains(p.scripts, name):
	case len(p.scripts) == maxScripts:
		p.widenData("This program has more than %d scripts.", maxScripts)
	default:
		p.addFile(name)
		p.scripts = append(p.scripts, name)
	}
}

// knownPart returns the first run of whole names in a path that is known only in part.
func knownPart(spelled string) string {
	isKnown := func(name string) bool { return name != "" && name != "." && name != ".." && isExact(name) }
	names := strings.Split(spelled, "/")
	for len(names) > 0 && !isKnown(names[0]) {
		names = names[1:]
	}
	if end := slices.IndexFunc(names, func(name string) bool { return !isKnown(name) }); end >= 0 {
		names = names[:end]
	}
	return strings.Join(names, "/")
}

// addAnywhere adds each file and folder whose path ends in the given one. It reports whether any lies outside the
// folders that count anyway.
func (p *program) addAnywhere(ending string) (found bool) {
	for _, name := range p.namedAs(path.Base(ending)) {
		if !strings.HasSuffix("/"+name, "/"+ending) {
			continue
		}
		holds := func(dir string) bool { return dir == name || strings.HasPrefix(name, dir+"/") }
		found = found || !slices.ContainsFunc(p.dirs, holds) &&
			!slices.ContainsFunc(p.scripts, func(script string) bool { return holds(path.Dir(script)) })
		p.addExisting(name)
	}
	return found
}

// namedAs returns the files and folders of a name.
func (t *Tracer) namedAs(base string) []string {
	if t.byName == nil {
		t.byName = map[string][]string{}
		seen := map[string]bool{".": true}
		for _, file := range t.repo.Paths() {
			for name := file; !seen[name]; name = path.Dir(name) {
				seen[name], t.byName[path.Base(name)] = true, append(t.byName[path.Base(name)], name)
			}
		}
	}
	return t.byName[base]
}
