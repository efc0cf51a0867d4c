// Package yamlfile reads YAML as a tree that keeps its line numbers.
//
// Every lookup succeeds: what is absent, or of another kind, is an empty
// Node. That suits files whose schema belongs to another program, and leaves
// their validation to it. Aliases are followed on demand, never expanded.
package yamlfile

import (
	"errors"
	"iter"

	"go.yaml.in/yaml/v4"

	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/textfile"
)

// A Node is a scalar, list or mapping. The zero Node is absent.
type Node struct {
	file string
	node *yaml.Node
}

// Parse reads a file's first document, or says why it cannot.
func Parse(file string, data []byte) (Node, *report.Note) {
	var doc yaml.Node
	if err := yaml.Unmarshal(textfile.Decode(data), &doc); err != nil {
		place, cause := report.Place{File: file, Line: 1}, err.Error()
		if load, ok := errors.AsType[*yaml.LoadError](err); ok {
			place.Line, cause = max(load.Mark.Line, 1), load.Message
		}
		return Node{}, &report.Note{Place: place,
			Message: report.Say("This file is not valid YAML (%s), so it was not checked. Correct its syntax.", cause)}
	}
	if len(doc.Content) == 0 {
		return Node{file: file}, nil
	}
	return Node{file: file}.child(doc.Content[0]), nil
}

func (n Node) child(c *yaml.Node) Node {
	if c.Kind == yaml.AliasNode {
		c = c.Alias
	}
	return Node{n.file, c}
}

func (n Node) is(kind yaml.Kind) bool { return n.node != nil && n.node.Kind == kind }

// Exists reports whether n was written at all.
func (n Node) Exists() bool { return n.node != nil }

// IsList reports whether n is a sequence.
func (n Node) IsList() bool { return n.is(yaml.SequenceNode) }

// IsMap reports whether n is a mapping.
func (n Node) IsMap() bool { return n.is(yaml.MappingNode) }

// IsBlock reports whether n is a "|" scalar, whose lines are the file's
// lines, starting with the one after its own.
func (n Node) IsBlock() bool { return n.is(yaml.ScalarNode) && n.node.Style&yaml.LiteralStyle != 0 }

// Place is where n starts.
func (n Node) Place() report.Place {
	if n.node == nil {
		return report.Place{File: n.file}
	}
	return report.Place{File: n.file, Line: n.node.Line}
}

// Text is a scalar as it was written. Null is empty.
func (n Node) Text() string {
	if !n.is(yaml.ScalarNode) || n.node.ShortTag() == "!!null" {
		return ""
	}
	return n.node.Value
}

// Items lists a sequence. A scalar counts as a list of one.
func (n Node) Items() []Node {
	if n.Text() != "" {
		return []Node{n}
	}
	if !n.IsList() {
		return nil
	}
	items := make([]Node, len(n.node.Content))
	for i, c := range n.node.Content {
		items[i] = n.child(c)
	}
	return items
}

// Texts is the text of each of [Node.Items].
func (n Node) Texts() []string {
	var texts []string
	for _, item := range n.Items() {
		texts = append(texts, item.Text())
	}
	return texts
}

// Pairs yields a mapping's keys and values in order, then those that "<<"
// merges into it. Each key comes once.
func (n Node) Pairs() iter.Seq2[Node, Node] {
	return func(yield func(Node, Node) bool) {
		keys, merged := map[string]bool{}, map[*yaml.Node]bool{}
		for queue := []Node{n}; len(queue) > 0; queue = queue[1:] {
			m := queue[0]
			if !m.IsMap() || merged[m.node] {
				continue
			}
			merged[m.node] = true
			for i := 0; i+1 < len(m.node.Content); i += 2 {
				key, value := m.child(m.node.Content[i]), m.child(m.node.Content[i+1])
				switch name := key.Text(); {
				case name == "<<":
					queue = append(append(queue, value), value.Items()...)
				case !keys[name]:
					keys[name] = true
					if !yield(key, value) {
						return
					}
				}
			}
		}
	}
}

// Get follows keys down from n.
func (n Node) Get(keys ...string) Node {
	for _, want := range keys {
		next := Node{file: n.file}
		for key, value := range n.Pairs() {
			if key.Text() == want {
				next = value
				break
			}
		}
		n = next
	}
	return n
}
