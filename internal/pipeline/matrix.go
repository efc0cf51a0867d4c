package pipeline

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/yamlfile"
)

// A value is an evaluated string and the line that wrote it.
type value struct {
	text  string
	place report.Place
}

// values are named ones. Names of GitHub's contexts are in lower case.
type values map[string]value

const (
	maxCombinations = 256 // GitHub's own limit
	maxMatrixKeys   = 200
	openMatrix      = "*" // a key of a combination whose absent keys are unknown, not empty
)

// A combination is one run of a matrix.
type combination struct {
	values
	label []string // the values that GitHub puts after the job's name
}

// combinations expands a matrix by GitHub's rules. There is always at least one.
func combinations(matrix yamlfile.Node, eval func(yamlfile.Node) value) []combination {
	matrix = fromJSON(matrix, eval)
	include, exclude := fromJSON(matrix.Get("include"), eval), fromJSON(matrix.Get("exclude"), eval)
	open := matrix.Text() != "" || include.Text() != ""
	flatten := func(name string, n yamlfile.Node) combination {
		flat := combination{values: values{}}
		flat.add(name, n, eval, new(int))
		return flat
	}
	all, axes := []combination{{values: values{}}}, values{}
	for key, list := range matrix.Pairs() {
		name := strings.ToLower(key.Text())
		if name == "include" || name == "exclude" {
			continue
		}
		items := fromJSON(list, eval)
		if !items.IsList() || len(all)*len(items.Items()) > maxCombinations {
			open = true
			continue
		}
		var next []combination
		for _, have := range all {
			for _, item := range items.Items() {
				one := flatten(name, item)
				maps.Copy(axes, one.values)
				maps.Copy(one.values, have.values)
				next = append(next, combination{one.values, slices.Concat(have.label, one.label)})
			}
		}
		all = next
	}
	kept := slices.DeleteFunc(all, func(one combination) bool {
		return len(one.values) == 0 || slices.ContainsFunc(exclude.Items(), func(item yamlfile.Node) bool {
			return item.IsMap() && one.agrees(flatten("", item).values, nil)
		})
	})
	original := kept
	for _, item := range include.Items() {
		extra, placed := flatten("", item), false
		for _, one := range original {
			if one.agrees(extra.values, axes) {
				maps.Copy(one.values, extra.values)
				placed = true
			}
		}
		if !placed && item.IsMap() && len(kept) < maxCombinations {
			kept = append(kept, extra)
		}
	}
	if len(kept) == 0 {
		kept = []combination{{values: values{}}}
	}
	for i := 0; open && i < len(kept); i++ {
		kept[i].values[openMatrix], kept[i].label = value{}, []string{unknown("matrix")}
	}
	return kept
}

var fromJSONCall = regexp.MustCompile(`(?is)^\s*\$\{\{\s*fromJSON\((.*)\)\s*\}\}\s*$`)

// fromJSON returns what a ${{ fromJSON(...) }} stands for, if its argument is
// known. Any other node is returned as it is.
func fromJSON(n yamlfile.Node, eval func(yamlfile.Node) value) yamlfile.Node {
	call := fromJSONCall.FindStringSubmatch(n.Text())
	if call == nil {
		return n
	}
	// JSON is YAML. The blank lines give its values the line of the call.
	at := n.Place()
	parse := func(text string) (yamlfile.Node, *report.Note) {
		return yamlfile.Parse(at.File, []byte(strings.Repeat("\n", at.Line-1)+text))
	}
	argument, _ := parse(strconv.Quote("${{" + call[1] + "}}")) // a quoted string always parses
	text := eval(argument).text
	if decoded, fault := parse(text); fault == nil && Known(text) && (decoded.IsList() || decoded.IsMap()) {
		return decoded
	}
	return n
}

// add puts n's scalars under dotted names. visited ends an alias to itself.
func (c *combination) add(name string, n yamlfile.Node, eval func(yamlfile.Node) value, visited *int) {
	if *visited++; *visited > maxMatrixKeys {
		return
	}
	if name != "" {
		c.values[name] = eval(n)
		for _, item := range n.Items() {
			if text := eval(item).text; text != "" {
				c.label = append(c.label, text)
			}
		}
		name += "."
	}
	for key, child := range n.Pairs() {
		c.add(name+strings.ToLower(key.Text()), child, eval, visited)
	}
}

// agrees reports whether v has other's values: those among only, if it is given.
func (v values) agrees(other, only values) bool {
	for name, want := range other {
		if _, counts := only[name]; (counts || only == nil) && v[name].text != want.text {
			return false
		}
	}
	return true
}
