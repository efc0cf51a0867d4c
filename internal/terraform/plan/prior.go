package plan

import (
	"strconv"

	"github.com/planward/planward/internal/terraform/addr"
)

func (r *reader) priorState() {
	for name := range r.members() {
		if name != "values" {
			r.skip()
			continue
		}
		for name := range r.members() {
			switch name {
			case "root_module":
				r.priorModule()
			case "outputs":
				r.plan.priorOutputsJSON = r.value()
			default:
				r.skip()
			}
		}
	}
}

// priorModule builds addresses from their parts, because early releases left
// the module and the key out of a state object's "address".
func (r *reader) priorModule() {
	var module addr.Module
	var own []*Resource
	for name := range r.members() {
		switch name {
		case "address":
			start := r.pos
			var err error
			if module, err = addr.ParseModule(r.text()); err != nil {
				r.pos = start
				r.fail(Misshapen)
			}
		case "resources":
			for range r.elements() {
				object := r.priorResource()
				own, r.plan.prior = append(own, object), append(r.plan.prior, object)
			}
		case "child_modules":
			for range r.elements() {
				r.priorModule()
			}
		default:
			r.skip()
		}
	}
	for _, object := range own {
		object.Addr.Module = module
	}
}

func (r *reader) priorResource() *Resource {
	start := r.pos
	r.count()
	object := new(Resource)
	for name := range r.members() {
		switch name {
		case "mode":
			switch r.text() {
			case "data":
				object.Addr.Mode = addr.Data
			case "ephemeral":
				object.Addr.Mode = addr.Ephemeral
			}
		case "type":
			object.Addr.Type = r.text()
		case "name":
			object.Addr.Name = r.text()
		case "index":
			if r.peek() == '"' {
				object.Addr.Key = addr.StringKey(r.scanner.text())
			} else if i, err := strconv.ParseUint(r.raw(), 10, 31); err == nil {
				object.Addr.Key = addr.IntKey(int(i))
			}
		case "provider_name":
			object.Provider = r.text()
		case "deposed_key":
			object.Deposed = r.text()
		case "tainted":
			object.Tainted = r.flag()
		case "values":
			object.values.json = r.value()
		case "sensitive_values":
			object.values.sensitive = r.raw()
		case "depends_on":
			object.dependsOn = r.value()
		case "identity":
			object.identity = r.value()
		default:
			r.skip()
		}
	}
	if object.Addr.Type == "" || object.Addr.Name == "" {
		r.pos = start
		r.fail(Misshapen)
	}
	return object
}
