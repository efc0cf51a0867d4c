// Package trace follows a change back to where it starts: why an object is
// replaced, and what depends on an object that goes.
//
// A plan names the attribute that forces a replacement, but not why that
// attribute changes. The package follows it through the configuration, from
// one changed object to the next, to its origin. Each block is traced once and
// each object judged once, so the cost is that of the plan.
//
// It says that a replacement only follows from another loss when nothing else
// is seen to change the attribute. Without the base commit it sees less, and
// then names the nearest origin that the plan itself proves.
package trace
