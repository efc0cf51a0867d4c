package inputs

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/planward/planward/internal/terraform/config"
)

// A spelled path is plain text with marks that no real path holds.
const (
	anyText = config.UnknownText // may hold slashes
	anyName = "\x01"             // may not
	// globShift moves the special characters of a glob into a private-use
	// block, so that a folder may still be named "app[1]".
	globShift = 0xE100
	globChars = `*?[]{}\`
)

// asGlob marks the special characters of text as those of a glob.
func asGlob(text string) string {
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune(globChars, r) {
			return r + globShift
		}
		return r
	}, text)
}

func isUnknown(r rune) bool { return string(r) == anyText || string(r) == anyName }

func isMark(r rune) bool { return isUnknown(r) || strings.ContainsRune(globChars, r-globShift) }

func isExact(spelled string) bool { return !strings.ContainsFunc(spelled, isMark) }

// A reach says which files a pattern leaves out, although it matches their paths.
type reach uint8

const (
	everyFile reach = iota // the read is sure to cover them all
	// dataFiles leaves out documentation and the tools' own files, which only
	// a guess covers.
	dataFiles
	// allButDocs is for source that could not be read, which may call any module.
	allButDocs
)

// A pattern is a set of paths.
type pattern struct {
	dir    string // the folder that they all lie below
	glob   string // for doublestar, from dir
	suffix string // the known text at the end
	reach  reach
}

// locate returns a spelled path, which starts in dir, from the repository's
// top. It reports false for one that lies outside the repository.
func locate(dir, spelled string) (string, bool) {
	// Between two unknown parts that may hold slashes, nothing is worth matching.
	first, last := strings.Index(spelled, anyText), strings.LastIndex(spelled, anyText)
	if first >= 0 {
		suffix := spelled[last+len(anyText):]
		if up := strings.LastIndex(suffix, "../"); up >= 0 { // this may lead anywhere
			first, suffix = 0, suffix[up+len(".."):]
		}
		if first == 0 {
			return path.Clean(anyText + strings.TrimPrefix(suffix, "/")), true
		}
		spelled = spelled[:first] + anyText + suffix
	}
	if rest, ok := strings.CutPrefix(spelled, config.Checkout); ok { // Terragrunt's paths are absolute
		dir, spelled = ".", "./"+rest
	}
	if path.IsAbs(spelled) || strings.HasPrefix(spelled, "~") {
		return "", false
	}
	located := path.Join(dir, spelled)
	return located, fs.ValidPath(located)
}

// newPattern compiles a located path that is not exact.
func newPattern(located string, r reach) pattern {
	dir, _ := path.Split(located[:strings.IndexFunc(located, isMark)])
	p := pattern{dir: path.Clean(dir), reach: r}
	if last := strings.LastIndexFunc(located, isUnknown); last >= 0 {
		p.suffix, p.reach = located[last+1:], max(r, dataFiles)
	}
	var glob strings.Builder
	for _, c := range located[len(dir):] {
		switch {
		case string(c) == anyText:
			glob.WriteString("{*,*/**/*}")
		case string(c) == anyName:
			glob.WriteString("*")
		case isMark(c):
			glob.WriteRune(c - globShift)
		case strings.ContainsRune(globChars, c):
			glob.WriteString(`\` + string(c))
		default:
			glob.WriteRune(c)
		}
	}
	p.glob = glob.String()
	return p
}

// matches is given a file below p.dir.
func (p pattern) matches(file string) bool {
	rest := file
	if p.dir != "." {
		rest = file[len(p.dir)+1:]
	}
	if !doublestar.MatchUnvalidated(p.glob, rest) {
		return false
	}
	// A read of "${var.name}.md" asks for Markdown, whatever else is unknown.
	if ext := path.Ext(p.suffix); p.reach == everyFile || IsDocumentation("x"+ext) || IsToolFile("x"+ext) {
		return true
	}
	return !IsDocumentation(rest) && !isHousekeeping(file) && (p.reach == allButDocs || !IsToolFile(file))
}

// IsDocumentation reports whether a file is for people to read.
func IsDocumentation(file string) bool {
	file = strings.ToLower(file)
	ext := path.Ext(file)
	switch strings.TrimSuffix(path.Base(file), ext) {
	case "readme", "license", "licence", "notice", "changelog", "contributing", "authors", "codeowners":
		if ext == "" || ext == ".txt" {
			return true
		}
	}
	if slices.Contains([]string{".md", ".markdown", ".mdx", ".rst", ".adoc"}, ext) {
		return true
	}
	inDocs := slices.ContainsFunc(strings.Split(path.Dir(file), "/"), func(dir string) bool {
		return dir == "docs" || dir == "doc"
	})
	return inDocs && slices.Contains([]string{
		".txt", ".html", ".pdf", ".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg",
		".drawio", ".excalidraw", ".puml", ".mmd",
	}, ext)
}

// isHousekeeping reports whether a file configures git, GitHub or an editor.
func isHousekeeping(file string) bool {
	return strings.HasPrefix(file, ".github/") ||
		slices.Contains([]string{".gitignore", ".gitattributes", ".editorconfig"}, path.Base(file))
}

// IsToolFile reports whether Terraform or Terragrunt itself gives a file its meaning.
func IsToolFile(file string) bool {
	return config.IsConfigFile(file) || config.IsVarsFile(file) || config.IsUnitFile(file) ||
		path.Base(file) == lockFile
}

// covers reports whether p matches a path, whatever kind of file that is.
func (p pattern) covers(name string) bool {
	p.reach = everyFile
	return (p.dir == "." || strings.HasPrefix(name, p.dir+"/")) && p.matches(name)
}
