package pipeline

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/planward/planward/internal/yamlfile"
)

// A scope holds what expressions can name.
type scope struct {
	env     values // by exact name, as the shell sees them
	context values // inputs, matrix, steps and needs, by dotted path
	caller  *Job   // of a reusable workflow
}

func (s *scope) fork() *scope {
	child := &scope{env: values{}, context: values{}, caller: s.caller}
	maps.Copy(child.env, s.env)
	maps.Copy(child.context, s.context)
	return child
}

// workspace stands for the runner's working folder in paths.
const workspace = "/github/workspace"

func (s *scope) lookup(name string) value {
	if v, ok := s.context[name]; ok {
		return v
	}
	if variable, ok := strings.CutPrefix(name, "env."); ok {
		for _, key := range slices.Sorted(maps.Keys(s.env)) {
			if strings.EqualFold(key, variable) {
				return s.env[key]
			}
		}
	}
	if _, open := s.context["matrix."+openMatrix]; !open && strings.HasPrefix(name, "matrix.") && Known(name) {
		if parent, nested := s.context[name[:strings.LastIndex(name, ".")]]; !nested || Known(parent.text) {
			return value{}
		}
	}
	if name == "github.workspace" {
		return value{text: workspace}
	}
	return value{text: unknown(name)}
}

func (s *scope) text(name string) string { return s.lookup(name).text }

// eval interpolates a scalar. One that only passes a value on keeps its origin.
func (s *scope) eval(n yamlfile.Node) value {
	var last value
	text := interpolate(n.Text(), func(name string) string {
		last = s.lookup(name)
		return last.text
	})
	if text == last.text && last.place.Line > 0 {
		return last
	}
	return value{text, n.Place()}
}

// with returns a scope that has an "env" mapping on top of s's.
func (s *scope) with(env yamlfile.Node) *scope {
	child := s.fork()
	for key, n := range env.Pairs() {
		child.env[key.Text()] = s.eval(n)
	}
	return child
}

// inputs returns the context that a callee gets: what is given, else its defaults.
func (s *scope) inputs(declared, given yamlfile.Node) values {
	inputs := values{}
	for key, input := range declared.Pairs() {
		v := s.eval(input.Get("default"))
		inputs["inputs."+strings.ToLower(key.Text())] = value{v.text, cmp.Or(v.place, key.Place())}
	}
	for key, n := range given.Pairs() {
		inputs["inputs."+strings.ToLower(key.Text())] = s.eval(n)
	}
	return inputs
}
