package config

import (
	"cmp"
	"encoding/json"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/plan"
)

// Whole returns t with the modules filled in that the repository does not hold.
// Each is taken from the first of these that has it:
//
//  1. the copy that "terraform init" downloaded;
//  2. the copy that a packed plan carries: see [Carry];
//  3. the plan's [Outline].
//
// A copy counts only if it declares what the plan does. Either t or p may be
// nil. Check [Module.Origin] before using a position.
func (t *Tree) Whole(p *plan.Plan) *Tree {
	if t != nil && !slices.ContainsFunc(t.nodes, func(n *Node) bool { return n.Module == nil }) {
		return t
	}
	outline, packed := Outline(p), carriedBy(p)
	if t == nil && (p == nil || p.Downloads == "") {
		return outline
	}
	t = cmp.Or(t, &Tree{Dir: "."})
	downloads := t.downloads()
	whole := &Tree{Repo: t.Repo, Dir: t.Dir, Unit: t.Unit, Problems: slices.Clip(t.Problems), Partial: t.Partial}
	return growTree(whole, func(n *Node) *Module {
		if m := t.Module(n.Path); m != nil {
			return m
		}
		outlined := outline.Module(n.Path)
		for _, m := range []*Module{downloads.module(n, p), packed(n.Path)} {
			if m != nil && !m.Partial && (p == nil || outlined != nil && m.differs(outlined, nil) == "") {
				return m
			}
		}
		return outlined
	})
}

// moduleCache is where "terraform init" puts modules, from the root's folder.
const moduleCache = ".terraform/modules"

// downloads is a root's module cache.
type downloads struct {
	files   *Repo
	records map[string]Download // by key
}

// A Download is one record of a module cache's modules.json.
type Download struct {
	Key             string // the names of the calls, joined with dots
	Source, Version string
	Dir             string // from the root's folder
}

// ParseDownloads reads a module cache's modules.json.
func ParseDownloads(data []byte) ([]Download, error) {
	var manifest struct{ Modules []Download }
	err := json.Unmarshal(data, &manifest)
	return manifest.Modules, err
}

// downloads reads the root's module cache. A root without one has no records.
func (t *Tree) downloads() downloads {
	if t.Repo == nil {
		return downloads{}
	}
	cache, _ := fs.Sub(t.Repo.FS, path.Join(t.Dir, moduleCache)) // a root's folder is a valid path
	d := downloads{files: NewRepo(cache), records: map[string]Download{}}
	data, _ := d.files.ReadFile("modules.json")
	records, _ := ParseDownloads(data)
	for _, record := range records {
		d.records[record.Key] = record
	}
	return d
}

// module returns the downloaded module of a call. It is nil if the call has
// been given another source since.
func (d downloads) module(n *Node, p *plan.Plan) *Module {
	record, ok := d.records[cacheKey(n.Path)]
	dir, cached := strings.CutPrefix(slashed(record.Dir), moduleCache+"/")
	if !ok || !cached || n.Call == nil || !sameSource(record.Source, n.Call.Source) {
		return nil
	}
	var tool plan.Tool
	if p != nil {
		tool = p.Tool
	}
	m := d.files.ModuleFor(dir, tool)
	if m != nil {
		m.Origin = FromDownload
	}
	return m
}

func cacheKey(m addr.Module) string {
	var names []string
	for _, call := range m.Calls() {
		names = append(names, call.Name)
	}
	return strings.Join(names, ".")
}

// sameSource compares a source as init records it with the one that is written.
// Init spells out what was left implied: the registry's host, "git::https://"
// and ".git".
func sameSource(recorded, written string) bool {
	plain := strings.NewReplacer(".git", "", ":", "/")
	return strings.HasSuffix(strings.ToLower(plain.Replace(recorded)), strings.ToLower(plain.Replace(written)))
}

// differs returns the address of something that only one of a module and a
// plan's outline of it declares, or "" if they declare the same. A resource
// whose configuration the plan generated is in no file yet.
func (m *Module) differs(outlined *Module, generated func(addr.Resource) bool) string {
	for _, r := range outlined.Resources {
		if !m.Partial && m.Resource(r.Addr) == nil && (generated == nil || !generated(r.Addr)) {
			return r.Addr.String()
		}
	}
	for _, r := range m.Resources {
		if outlined.Resource(r.Addr) == nil && r.Addr.Mode != addr.Ephemeral && !r.InCheck {
			return r.Addr.String()
		}
	}
	odd := slices.Concat(
		oddNames("module.", m.calls, outlined.calls, m.Partial),
		oddNames("var.", m.variables, outlined.variables, m.Partial),
		oddNames("output.", m.outputs, outlined.outputs, m.Partial),
	)
	if len(odd) == 0 {
		return ""
	}
	return slices.Min(odd)
}

func oddNames[B any](prefix string, source, outlined map[string]*B, partial bool) []string {
	var odd []string
	for name := range source {
		if outlined[name] == nil {
			odd = append(odd, prefix+name)
		}
	}
	for name := range outlined {
		if source[name] == nil && !partial {
			odd = append(odd, prefix+name)
		}
	}
	return odd
}
