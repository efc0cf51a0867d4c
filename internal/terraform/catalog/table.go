package catalog

import (
	"embed"
	"iter"
	"strings"
	"sync"
)

// anyType stands in a table for every type that has the attribute.
const anyType = "*"

// rows yields the fields of each line that is not blank or a comment.
func rows(text string) iter.Seq[[]string] {
	return func(yield func([]string) bool) {
		for line := range strings.Lines(text) {
			fields := strings.Fields(line)
			if len(fields) > 0 && fields[0][0] != '#' && !yield(fields) {
				return
			}
		}
	}
}

// providerOf returns the first word of a type, which is its provider's name.
func providerOf(resourceType string) string {
	provider, _, _ := strings.Cut(resourceType, "_")
	return provider
}

// perProvider returns a look-up in a folder that has a file PROVIDER.txt for
// each provider. A file is parsed when one of its types is first asked for,
// so a review pays only for the providers that it meets. A provider without a
// file gives the zero T.
func perProvider[T any](files embed.FS, folder string, parse func(text string) T) func(resourceType string) T {
	loaders := sync.OnceValue(func() map[string]func() T {
		byProvider := map[string]func() T{}
		entries, _ := files.ReadDir(folder) // embedded, so it is there
		for _, entry := range entries {
			byProvider[strings.TrimSuffix(entry.Name(), ".txt")] = sync.OnceValue(func() T {
				text, _ := files.ReadFile(folder + "/" + entry.Name())
				return parse(string(text))
			})
		}
		return byProvider
	})
	return func(resourceType string) (table T) {
		if load, ok := loaders()[providerOf(resourceType)]; ok {
			return load()
		}
		return table
	}
}

// A Value is an object's attributes, or a part of them. A plan's values are
// such. Every method must work on every kind of value, null included.
type Value[V any] interface {
	Attr(name string) V
	Index(i int) V
	Len() int
	Known() bool
	// Text returns a string, a number or a boolean as text, and else "".
	Text() string
}

// at follows a path without indexes, through the first of repeated blocks.
func at[V Value[V]](object V, attr string) V {
	for name := range strings.SplitSeq(attr, ".") {
		if first := object.Index(0); first.Len() > 0 {
			object = first
		}
		object = object.Attr(name)
	}
	return object
}
