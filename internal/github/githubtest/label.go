package githubtest

import (
	"maps"
	"slices"
)

// Labels lists the pull request's labels, sorted.
func (p *Pull) Labels() []string { return read(p.s, p.sortedLabels) }

func (p *Pull) sortedLabels() []string { return slices.Sorted(maps.Keys(p.labels)) }

// Label has a person put a label on the pull request.
func (p *Pull) Label(name string) { p.s.change(func() { p.labels[name] = true }) }

func (s *Server) addLabels(c *call) *reply {
	var in struct{ Labels []string }
	p := c.pull()
	if p == nil {
		return notFound()
	}
	if r := c.decode(&in); r != nil {
		return r
	}
	for _, name := range in.Labels {
		p.labels[name] = true
	}
	return ok(p.wireLabels())
}

func (s *Server) removeLabel(c *call) *reply {
	p := c.pull()
	if p == nil || !p.labels[c.params["name"]] {
		return notFound()
	}
	delete(p.labels, c.params["name"])
	return ok(p.wireLabels())
}

func (p *Pull) wireLabels() []object {
	return each(p.sortedLabels(), func(name string) object {
		return object{
			"id": p.s.userID("label " + name), "node_id": nodeID("LA", name), "url": p.Repo.url() + "/labels",
			"name":        name,
			"description": "", "color": "ededed", "default": false, "archived_at": nil, "archived_by": nil,
		}
	})
}
