package settings

import (
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/planward/planward/internal/report"
)

// A Pattern is a glob in which * stays within a folder and ** crosses folders.
type Pattern string

// UnmarshalText accepts a path however it is spelled, so "./envs/prod/" and
// "envs\prod" name the same folder.
func (p *Pattern) UnmarshalText(text []byte) error {
	spelled := strings.TrimSpace(string(text))
	clean := path.Clean(strings.TrimLeft(strings.ReplaceAll(spelled, `\`, "/"), "/"))
	switch {
	case spelled == "":
		return errors.New("the pattern is empty")
	case spelled[0] == '!':
		return fmt.Errorf("%q: patterns cannot be negated; list what is meant instead", text)
	case clean == ".." || strings.HasPrefix(clean, "../"):
		return fmt.Errorf("%q leaves the repository: paths start at its top", text)
	case !doublestar.ValidatePattern(clean):
		return fmt.Errorf("%q is not a valid pattern: check its brackets and braces", text)
	}
	*p = Pattern(clean)
	return nil
}

// Select returns the folders that p names. A pattern with no wildcard names
// itself, whether or not it is among them.
func (p Pattern) Select(folders []string) []string {
	if !strings.ContainsAny(string(p), "*?[{") {
		return []string{string(p)}
	}
	return slices.DeleteFunc(slices.Clone(folders), func(folder string) bool { return !p.matches(folder) })
}

func (p Pattern) matches(name string) bool { return doublestar.MatchUnvalidated(string(p), name) }

func anyMatches(patterns []Pattern, name string) bool {
	return slices.ContainsFunc(patterns, func(p Pattern) bool { return p.matches(name) })
}

// anyCovers reports whether a pattern names a path or a folder above it. The
// repository's top does not count as above: "." is only the root module there.
func anyCovers(patterns []Pattern, name string) bool {
	for len(patterns) > 0 && name != "" {
		if anyMatches(patterns, name) {
			return true
		}
		name = name[:max(strings.LastIndexByte(name, '/'), 0)]
	}
	return false
}

func coversState(patterns []Pattern, state report.StateID) bool {
	return anyCovers(patterns, state.Root) || state.Workspace != "" && anyMatches(patterns, state.String())
}

// Mode says whether findings fail the check.
type Mode string

// The modes. The zero Mode enforces.
const (
	ModeEnforce  Mode = "enforce"
	ModeAdvisory Mode = "advisory"
)

// UnmarshalText reads a mode's name.
func (m *Mode) UnmarshalText(text []byte) error {
	if *m = Mode(text); *m != ModeEnforce && *m != ModeAdvisory {
		return fmt.Errorf("unknown mode %q: use enforce or advisory", text)
	}
	return nil
}

// A RuleID is a rule's public name.
type RuleID string

// Levels are the severities of the rules that differ from their default.
type Levels map[RuleID]Level

// A Level is a severity, or Off.
type Level report.Severity

// Off silences a rule.
const Off Level = -1

// UnmarshalText reads a severity's name or "off". It takes "false" too,
// which is what tools built on YAML 1.1 rewrite "off" to.
func (l *Level) UnmarshalText(text []byte) error {
	var severity report.Severity
	switch {
	case string(text) == "off" || string(text) == "false":
		*l = Off
	case severity.UnmarshalText(text) == nil && severity != report.Never:
		*l = Level(severity)
	default:
		return fmt.Errorf("unknown severity %q: use high, medium, low or off", text)
	}
	return nil
}

// A Login is a GitHub user's name, or a team's as ORG/TEAM.
type Login string

var loginShape = regexp.MustCompile(`^[^/,\s]+(/[^/,\s]+)?$`)

// UnmarshalText accepts a login with or without its "@".
func (l *Login) UnmarshalText(text []byte) error {
	if *l = Login(strings.TrimPrefix(string(text), "@")); !loginShape.MatchString(string(*l)) {
		return fmt.Errorf("%q is not a login: list each person by name, and each team as ORG/TEAM", text)
	}
	return nil
}

// Team returns the organisation and the slug of a team. It reports false for a user.
func (l Login) Team() (org, slug string, ok bool) { return strings.Cut(string(l), "/") }

// A Duration is a length of time with its unit.
type Duration time.Duration

// UnmarshalText reads a duration such as "45m" or "1h30m".
func (d *Duration) UnmarshalText(text []byte) error {
	parsed, err := time.ParseDuration(string(text))
	if err != nil || parsed <= 0 {
		return fmt.Errorf("%q is not a length of time: write it like 45m or 2h", text)
	}
	*d = Duration(parsed)
	return nil
}

// UnmarshalText reads the short form of a state, ROOT or ROOT@NAME.
func (s *State) UnmarshalText(text []byte) error {
	root, name := SplitState(string(text))
	if name != "" {
		s.Workspaces = []string{name}
	}
	return s.Root.UnmarshalText([]byte(root))
}

// SplitState splits ROOT@NAME. An "@" within a folder above the last is part
// of ROOT, and "@NAME" alone is a workspace of the repository's top.
func SplitState(text string) (root, name string) {
	i := strings.LastIndexByte(text, '@')
	switch {
	case i < 0 || strings.Contains(text[i:], "/"):
		return text, ""
	case i == 0:
		return ".", text[1:]
	}
	return text[:i], text[i+1:]
}
