// Package addr names Terraform modules, resources and their instances.
//
// An address is parsed once, at the edge. Afterwards it is an immutable,
// comparable value that serves as a map key and prints as valid HCL, spelled
// exactly as Terraform spells it in a plan.
package addr

import (
	"cmp"
	"strings"
)

// A Mode tells the kinds of resource block apart.
type Mode uint8

// The modes of a resource.
const (
	Managed Mode = iota
	Data
	Ephemeral
)

// A Resource is a resource block within one module instance.
type Resource struct {
	Module Module
	Mode   Mode
	Type   string
	Name   string
}

// Instance returns the object of r that has the given key.
func (r Resource) Instance(key Key) Instance { return Instance{r, key} }

// Block returns r without the keys of its module path: the block in the
// configuration, which all instances of the module share.
func (r Resource) Block() Resource {
	r.Module = r.Module.Block()
	return r
}

// Local returns r as its own module names it.
func (r Resource) Local() Resource {
	r.Module = Module{}
	return r
}

// Contents returns the stand-in for all the objects of a module instance whose
// source is not at hand. It prints as the module does.
func Contents(m Module) Instance {
	return Instance{Resource: Resource{Module: m, Type: "module"}}
}

// IsContents reports whether r is the stand-in that [Contents] returns.
func (r Resource) IsContents() bool { return r.Type == "module" && r.Name == "" }

func (r Resource) String() string { return string(r.appendTo(make([]byte, 0, usualLength))) }

// usualLength is the room on the stack in which an address is printed. A longer one grows.
const usualLength = 160

func (r Resource) appendTo(b []byte) []byte {
	if b = append(b, r.Module.path...); r.IsContents() {
		return b
	}
	if !r.Module.IsRoot() {
		b = append(b, '.')
	}
	switch r.Mode {
	case Data:
		b = append(b, "data."...)
	case Ephemeral:
		b = append(b, "ephemeral."...)
	}
	return append(append(append(b, r.Type...), '.'), r.Name...)
}

// Compare orders resources by module, mode, type and name.
func (r Resource) Compare(o Resource) int {
	if c := r.Module.Compare(o.Module); c != 0 {
		return c
	}
	return cmp.Or(cmp.Compare(r.Mode, o.Mode), strings.Compare(r.Type, o.Type), strings.Compare(r.Name, o.Name))
}

// An Instance is one object of a resource block.
// Equal addresses compare equal with ==.
type Instance struct {
	Resource
	Key Key // zero without count or for_each; [0] and ["0"] differ
}

// IsZero reports whether i names nothing.
func (i Instance) IsZero() bool { return i.Type == "" }

// Symbolic reports whether i, or a module on the way to it, has a symbolic key.
func (i Instance) Symbolic() bool {
	if strings.Contains(i.Module.path, "[c") || strings.Contains(i.Module.path, "[e") { // count.index or each.key
		for _, call := range i.Module.Steps {
			if call.Key.Symbolic() {
				return true
			}
		}
	}
	return i.Key.Symbolic()
}

func (i Instance) String() string { return string(i.appendTo(make([]byte, 0, usualLength))) }

func (i Instance) appendTo(b []byte) []byte {
	if i.IsZero() {
		return b
	}
	return i.Key.appendTo(i.Resource.appendTo(b))
}

// Compare orders instances by resource, then by key.
func (i Instance) Compare(o Instance) int {
	if c := i.Resource.Compare(o.Resource); c != 0 {
		return c
	}
	return i.Key.Compare(o.Key)
}

// MarshalText prints i as a plan spells it.
func (i Instance) MarshalText() ([]byte, error) { return i.appendTo(nil), nil }

// AppendText is [Instance.MarshalText] into an encoder's own buffer.
func (i Instance) AppendText(b []byte) ([]byte, error) { return i.appendTo(b), nil }

// UnmarshalText accepts everything that [Instance.MarshalText] prints.
func (i *Instance) UnmarshalText(text []byte) (err error) {
	*i = Instance{}
	if len(text) > 0 {
		*i, err = ParseObject(string(text))
	}
	return err
}
