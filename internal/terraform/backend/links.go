package backend

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/planward/planward/internal/terraform/config"
)

// A Link is a data source through which one root reads another's state.
type Link struct {
	Writer, Reader string // root folders
	Node           *config.Node
	Data           *config.Resource
}

// Links resolves each terraform_remote_state under the given roots. One that
// fits no root, or several, is left out.
func Links(roots []*config.Tree) []Link {
	type writer struct {
		dir string
		Backend
	}
	writers := map[string][]writer{}
	for _, t := range roots {
		b := Of(t)
		key := b.key(t.Dir)
		writers[key] = append(writers[key], writer{t.Dir, b})
	}
	delete(writers, "")
	var links []Link
	for _, t := range roots {
		for _, n := range t.Nodes() {
			if n.Module == nil {
				continue
			}
			for _, r := range n.Module.Resources {
				if r.Addr.Type != "terraform_remote_state" {
					continue
				}
				read := newBackend("")
				read.Kind, _ = r.Text("backend")
				scope := t
				if n.Parent != nil {
					scope = nil
				}
				read.object("", r.Expr("config"), scope)
				fits := slices.DeleteFunc(slices.Clone(writers[read.key(t.Dir)]), func(w writer) bool {
					return w.dir == t.Dir || w.differs(read)
				})
				if len(fits) == 1 {
					links = append(links, Link{fits[0].dir, t.Dir, n, r})
				}
			}
		}
	}
	return links
}

// key is the kind and the most telling locator, or empty if that is unknown.
func (b Backend) key(dir string) string {
	first := cmp.Or(locators[b.Kind]...)
	value, set := b.Settings[first]
	if b.Kind == "local" && !set {
		value = "terraform.tfstate"
	}
	switch {
	case first == "" || value == "":
		return ""
	case b.Kind == "local":
		value = path.Join(dir, value)
	}
	return b.Kind + " " + strings.Trim(value, "/")
}

func (b Backend) differs(other Backend) bool {
	return slices.ContainsFunc(locators[b.Kind][1:], func(name string) bool {
		return b.Settings[name] != "" && other.Settings[name] != "" && b.Settings[name] != other.Settings[name]
	})
}
