package main

import (
	"bytes"
	_ "embed"
	"html/template"
	"os"
	"regexp"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/renderer/html"
)

//go:embed page.html
var pageSource string

// writePage writes the scenes as one page that loads nothing else.
func writePage(file string, scenes []scene) error {
	page, err := template.New("page").Funcs(template.FuncMap{"markdown": markdown,
		"lines": diffLines}).Parse(pageSource)
	if err != nil {
		return err
	}
	var out bytes.Buffer
	err = page.Execute(&out, struct {
		Repository, Title string
		Scenes            []scene
	}{repository, title, scenes})
	if err != nil {
		return err
	}
	return os.WriteFile(file, out.Bytes(), 0o644)
}

// markdown keeps HTML, which a comment folds its details with. The text is
// planward's own, about the embedded example.
func markdown(text string) (template.HTML, error) {
	var out strings.Builder
	err := goldmark.New(goldmark.WithExtensions(extension.GFM),
		goldmark.WithRendererOptions(html.WithUnsafe(), html.WithHardWraps())).Convert([]byte(text), &out)
	return template.HTML(diffFence.ReplaceAllStringFunc(out.String(), colourDiff)), err
}

var (
	diffFence = regexp.MustCompile(`(?s)<code class="language-diff">.*?</code>`)
	diffSign  = regexp.MustCompile(`(?m)(^|language-diff">)([-+!#@].*)$`)
	signClass = map[byte]string{'+': "added", '-': "removed", '!': "changed", '#': "muted", '@': "hunk"}
)

// colourDiff marks the lines of a diff by their sign, as GitHub does.
func colourDiff(fence string) string {
	return diffSign.ReplaceAllStringFunc(fence, func(match string) string {
		parts := diffSign.FindStringSubmatch(match)
		return parts[1] + `<span class="` + signClass[parts[2][0]] + `">` + parts[2] + "</span>"
	})
}

type diffLine struct{ Class, Text string }

func diffLines(diff string) []diffLine {
	var lines []diffLine
	for line := range strings.Lines(diff) {
		if !strings.HasPrefix(line, "--- ") {
			class := signClass[line[0]]
			if name, ok := strings.CutPrefix(line, "+++ b/"); ok {
				class, line = "file", name
			}
			lines = append(lines, diffLine{class, strings.TrimSuffix(line, "\n")})
		}
	}
	return lines
}
