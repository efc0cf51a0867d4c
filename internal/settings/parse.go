package settings

import (
	"bytes"
	"encoding"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/agext/levenshtein"
	"go.yaml.in/yaml/v4"

	"github.com/planward/planward/internal/textfile"
)

// An Error is a fault in the settings file.
type Error struct {
	Line    int // 0 when no one line is at fault
	Message string
}

func (e *Error) Error() string {
	if e.Line == 0 {
		return Path + ": " + e.Message
	}
	return fmt.Sprintf("%s:%d: %s", Path, e.Line, e.Message)
}

// Load reads the settings of a repository. With no file it gives the defaults.
func Load(repo fs.FS, knownRules []string) (Settings, error) {
	data, err := fs.ReadFile(repo, Path)
	if errors.Is(err, fs.ErrNotExist) {
		if _, err := fs.Stat(repo, misnamed); err == nil {
			return Settings{}, &Error{Message: "the settings are in " + misnamed +
				", which is not read: rename that file"}
		}
		return Settings{}, nil
	}
	if err != nil {
		return Settings{}, fmt.Errorf("reading the settings: %w", err)
	}
	return Parse(data, knownRules)
}

const misnamed = ".github/planward.yaml"

// Parse reads a settings file. Its error is always an [*Error], and comes
// with the default settings.
func Parse(data []byte, knownRules []string) (Settings, error) {
	// YAML forbids tabs in indentation, but editors insert them. A wrong
	// guess at their width cannot pass unseen, since every key has one place.
	data = indentation.ReplaceAllFunc(textfile.Decode(data), func(indent []byte) []byte {
		return bytes.ReplaceAll(indent, []byte("\t"), []byte("  "))
	})
	var (
		settings  Settings
		documents = yaml.NewDecoder(bytes.NewReader(data))
		d         = decoder{rules: knownRules}
	)
	for seen := false; ; {
		var document yaml.Node
		switch err := documents.Decode(&document); {
		case errors.Is(err, io.EOF):
			return settings, nil
		case err != nil:
			return Settings{}, syntaxError(err)
		case len(document.Content) == 0 || isNull(document.Content[0]):
			continue
		case seen:
			return Settings{}, faultAt(document.Content[0], "a second YAML document starts here: join the two")
		}
		seen = true
		if err := d.decode(document.Content[0], reflect.ValueOf(&settings).Elem(), "the file"); err != nil {
			return Settings{}, err
		}
	}
}

var indentation = regexp.MustCompile(`(?m)^[ \t]*\t`)

func syntaxError(err error) error {
	const advice = "; check the indentation, and quote a value that starts with * or @"
	if load, ok := errors.AsType[*yaml.LoadError](err); ok {
		return &Error{Line: load.Mark.Line, Message: "not valid YAML: " + load.Message + advice}
	}
	return &Error{Message: "not valid YAML: " + err.Error() + advice}
}

// maxValues bounds what aliases can multiply a small file into.
const maxValues = 100_000

// A decoder fills the settings from YAML nodes. The library's own decoding
// names Go types in its errors and suggests no key.
type decoder struct {
	rules  []string
	values int
}

// decode stores node in out. The key is what errors call the value.
func (d *decoder) decode(node *yaml.Node, out reflect.Value, key string) error {
	if d.values++; d.values > maxValues {
		return faultAt(node, "the file holds more than %d values", maxValues)
	}
	if node.Kind == yaml.AliasNode {
		node = node.Alias
	}
	text, isText := out.Addr().Interface().(encoding.TextUnmarshaler)
	scalar := node.Kind == yaml.ScalarNode
	switch kind := out.Kind(); {
	case isNull(node) && (kind == reflect.Slice || kind == reflect.Map || kind == reflect.Struct && !isText):
		return nil
	case isNull(node):
		return faultAt(node, "%s lacks a value", key)
	case kind == reflect.Slice && node.Kind != yaml.MappingNode, kind == reflect.Slice &&
		out.Type().Elem().Kind() == reflect.Struct:
		return d.list(node, out, key)
	case node.Kind == yaml.MappingNode && (kind == reflect.Struct || kind == reflect.Map):
		return d.mapping(node, out)
	case scalar && isText:
		if err := text.UnmarshalText([]byte(node.Value)); err != nil {
			return faultAt(node, "%s: %v", key, err)
		}
	case scalar && kind == reflect.String:
		out.SetString(node.Value)
	case kind == reflect.Bool:
		if !scalar || node.Decode(out.Addr().Interface()) != nil {
			return faultAt(node, "%s must be true or false", key)
		}
	case kind == reflect.Struct || kind == reflect.Map:
		return faultAt(node, "%s must hold lines of the form \"key: value\"", key)
	case kind == reflect.Slice:
		return faultAt(node, "%s must be a list", key)
	default:
		return faultAt(node, "%s must be a single value", key)
	}
	return nil
}

// list takes a lone value as a list of one.
func (d *decoder) list(node *yaml.Node, out reflect.Value, key string) error {
	items := []*yaml.Node{node}
	if node.Kind == yaml.SequenceNode {
		items = node.Content
	}
	out.Set(reflect.MakeSlice(out.Type(), len(items), len(items)))
	for i, item := range items {
		if err := d.decode(item, out.Index(i), "an entry of "+key); err != nil {
			return err
		}
		switch entry := out.Index(i).Interface().(type) {
		case State:
			if entry.Root == "" {
				return faultAt(item, "this state needs a root")
			}
		case Override:
			if len(entry.Paths) == 0 || len(entry.Rules) == 0 {
				return faultAt(item, "this override needs both paths and rules")
			}
		}
	}
	return nil
}

func (d *decoder) mapping(node *yaml.Node, out reflect.Value) error {
	noun, known := "rule", d.rules
	if out.Kind() == reflect.Map {
		out.Set(reflect.MakeMap(out.Type()))
	} else {
		noun, known = "key", nil
		for field := range out.Type().Fields() {
			known = append(known, field.Tag.Get("yaml"))
		}
	}
	lines := map[string]int{}
	for pair := range slices.Chunk(node.Content, 2) {
		key, i := pair[0].Value, slices.Index(known, pair[0].Value)
		if i < 0 {
			return faultAt(pair[0], "unknown %s %q; the nearest known one is %q", noun, key, Nearest(key, known))
		}
		if first, repeated := lines[key]; repeated {
			return faultAt(pair[0], "%s is already set on line %d: keep one of the two", key, first)
		}
		lines[key] = pair[0].Line
		if out.Kind() == reflect.Struct {
			if err := d.decode(pair[1], out.Field(i), key); err != nil {
				return err
			}
			continue
		}
		value := reflect.New(out.Type().Elem()).Elem()
		if err := d.decode(pair[1], value, key); err != nil {
			return err
		}
		out.SetMapIndex(reflect.ValueOf(RuleID(key)), value)
	}
	return nil
}

// Nearest returns the known name that is most like the given one.
func Nearest(name string, known []string) string {
	nearest, best := "", -1.0
	for _, candidate := range known {
		if score := levenshtein.Match(strings.ToLower(name), candidate, nil); score > best {
			nearest, best = candidate, score
		}
	}
	return nearest
}

func isNull(node *yaml.Node) bool { return node.Kind == yaml.ScalarNode && node.ShortTag() == "!!null" }

func faultAt(node *yaml.Node, format string, args ...any) error {
	return &Error{Line: node.Line, Message: fmt.Sprintf(format, args...)}
}
