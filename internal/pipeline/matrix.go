package pipeline

import (
	"maps"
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

// combinations expands a matrix by GitHub's rules. There is always at least one.
func combinations(matrix yamlfile.Node, eval func(yamlfile.Node) value) []values {
	open := matrix.Text() != "" || matrix.Get("include").Text() != ""
	flatten := func(name string, n yamlfile.Node) values {
		flat := values{}
		flat.add(name, n, eval, new(int))
		return flat
	}
	all, axes := []values{{}}, values{}
	for key, list := range matrix.Pairs() {
		name := strings.ToLower(key.Text())
		if name == "include" || name == "exclude" {
			continue
		}
		if !list.IsList() || len(all)*len(list.Items()) > maxCombinations {
			open = true
			continue
		}
		var next []values
		for _, have := range all {
			for _, item := range list.Items() {
				one := flatten(name, item)
				maps.Copy(axes, one)
				maps.Copy(one, have)
				next = append(next, one)
			}
		}
		all = next
	}
	var kept []values
	for _, one := range all {
		excluded := len(one) == 0
		for _, item := range matrix.Get("exclude").Items() {
			excluded = excluded || item.IsMap() && one.agrees(flatten("", item), nil)
		}
		if !excluded {
			kept = append(kept, one)
		}
	}
	original := kept
	for _, item := range matrix.Get("include").Items() {
		extra, placed := flatten("", item), false
		for _, one := range original {
			if one.agrees(extra, axes) {
				maps.Copy(one, extra)
				placed = true
			}
		}
		if !placed && item.IsMap() && len(kept) < maxCombinations {
			kept = append(kept, extra)
		}
	}
	if len(kept) == 0 {
		kept = []values{{}}
	}
	for _, one := range kept {
		if open {
			one[openMatrix] = value{}
		}
	}
	return kept
}

// add puts n's scalars under dotted names. visited ends an alias to itself.
func (v values) add(name string, n yamlfile.Node, eval func(yamlfile.Node) value, visited *int) {
	if *visited++; *visited > maxMatrixKeys {
		return
	}
	if name != "" {
		v[name] = eval(n)
		name += "."
	}
	for key, child := range n.Pairs() {
		v.add(name+strings.ToLower(key.Text()), child, eval, visited)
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
