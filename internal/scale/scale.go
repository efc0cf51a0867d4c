// Package scale makes large changes, for benchmarks, out of small plans that
// Terraform really produced.
//
// Each seed under testdata holds one site named s00000. A large change
// repeats that site with names and ids of its own, so it has the shape and
// the bulk of a real plan without an hour of applying.
package scale

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// A Shape is one way of being large.
type Shape string

// The shapes. What n counts is given for each.
const (
	Moves     Shape = "moves"     // moves, twenty to a network module
	Twins     Shape = "twins"     // identical objects that nothing tells apart
	Shared    Shape = "shared"    // moves that all share one value
	Chain     Shape = "chain"     // objects, each known only by the one before it
	Unchanged Shape = "unchanged" // objects that stay, beside one rename
	Roots     Shape = "roots"     // roots that call one module, with twenty moves each
	Updates   Shape = "updates"   // objects whose tags are edited, beside one rename
	Source    Shape = "source"    // roots as in Roots, with no plans
	Unnamed   Shape = "unnamed"   // roots as in Roots, whose plans lie in one folder and name none of them
	Alone     Shape = "alone"     // those plans with no source
	Separate  Shape = "separate"  // roots with files of their own and no plans, of which one has twenty moves
	Renamed   Shape = "renamed"   // such roots with no moves, below a folder that is renamed
)

const perSite = 20

// Moves returns how many moves a review of the shape must find.
func (s Shape) Moves(n int) int {
	switch s {
	case Twins, Renamed:
		return 0
	case Chain:
		return n + 1
	case Unchanged, Updates:
		return 1
	case Roots, Source, Unnamed, Alone:
		return n * perSite
	case Separate:
		return perSite
	}
	return n
}

// Write makes base/, head/ and the plans of a change in out, from the seeds in
// testdata. A plan is named plan.json, or plan.ROOT.json among several.
// Those that name no root are in plans/.
func Write(testdata string, shape Shape, n int, out string) error {
	dir := filepath.Join(testdata, "scale-template")
	if shape == Twins || shape == Shared || shape == Chain {
		dir = filepath.Join(testdata, "scale-shapes", string(shape))
	}
	files, err := readSeed(dir)
	if err != nil {
		return err
	}
	switch shape {
	case Moves:
		err = files.repeat(n/perSite, ownIDs)
	case Twins, Shared:
		err = files.repeat(n, ownIDs)
	case Chain:
		err = files.chain(n)
	case Unchanged:
		err = files.settled(n/perSite, false)
	case Updates:
		err = files.settled(n/perSite, true)
	case Roots, Source, Unnamed, Alone:
		files = files.sharedModule(shape, n)
	case Separate, Renamed:
		files = files.ownFiles(shape, n)
	default:
		err = fmt.Errorf("no shape is named %q", shape)
	}
	for name, text := range files {
		path := filepath.Join(out, name)
		err = errors.Join(err, os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o644))
	}
	return err
}

// A change is its files by name.
type change map[string]string

const planFile = "plan.json"

func readSeed(dir string) (change, error) {
	files := change{}
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || strings.Contains(name, "tfstate") {
			return err
		}
		data, err := os.ReadFile(filepath.Join(dir, name))
		if inner, zipped := strings.CutSuffix(name, ".gz"); zipped && err == nil {
			var r io.Reader
			if r, err = gzip.NewReader(bytes.NewReader(data)); err == nil {
				data, err = io.ReadAll(r)
			}
			name = inner
		}
		files[name] = string(data)
		return err
	})
	return files, err
}

func (c change) repeat(sites int, copyOf copier) (err error) {
	c[planFile], err = repeat(c[planFile], sites, copyOf)
	return err
}

// chain points each link at the one before it instead of at the anchor.
func (c change) chain(links int) error {
	ids := regexp.MustCompile(`"before":\{"id":"([^"]+)"`).FindAllStringSubmatch(c[planFile], 2)
	if len(ids) != 2 {
		return errors.New("the chain's seed must destroy an anchor and a link")
	}
	anchorID, linkID := ids[0][1], ids[1][1]
	link := func(text string, site int) string {
		text = strings.NewReplacer(firstSite, siteName(site), linkID, ownIDs(linkID, site)).Replace(text)
		if site == 0 {
			return text
		}
		return strings.NewReplacer("_anchor", "_"+siteName(site-1), anchorID, ownIDs(linkID, site-1)).Replace(text)
	}
	for _, name := range []string{"base/links.tf", "head/links.tf"} {
		var all strings.Builder
		for site := range links {
			all.WriteString(link(c[name], site))
		}
		c[name] = all.String()
	}
	return c.repeat(links, link)
}
