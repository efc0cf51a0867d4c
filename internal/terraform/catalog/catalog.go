// Package catalog is what planward knows about resource types: what a destroy
// loses, what guards against it, which attributes identify an object, and what
// changing each of them does.
//
// The knowledge is data, in two layers. The files in generated are recorded
// from real providers. The other text files are curated, and win where both
// speak. Nothing depends on a type being listed: its stake is then Unknown, and
// its attributes are judged by naming conventions.
//
// Attributes are named by their path without indexes, such as metadata.name.
package catalog

//go:generate go run ../../../cmd/gencatalog -out generated
