package addr

// An Endpoint is what a moved, removed or import block names: a resource or
// a module call, whole or one instance of it. In a block it is relative to
// the module that holds the block.
type Endpoint struct {
	// Instance has an empty Type when the endpoint is a module call. The
	// call is then the last step of Instance.Module.
	Instance Instance
}

// ModuleEndpoint returns the endpoint that names m.
func ModuleEndpoint(m Module) Endpoint {
	return Endpoint{Instance{Resource: Resource{Module: m}}}
}

// IsZero reports whether e names nothing.
func (e Endpoint) IsZero() bool { return e == Endpoint{} }

// IsModule reports whether e names a module call rather than a resource.
func (e Endpoint) IsModule() bool { return e.Instance.IsZero() }

// Key returns the key of e's last step.
func (e Endpoint) Key() Key {
	if e.IsModule() {
		_, call := e.Instance.Module.Parent()
		return call.Key
	}
	return e.Instance.Key
}

// WithKey returns e with another key on its last step.
func (e Endpoint) WithKey(key Key) Endpoint {
	if e.IsModule() {
		return ModuleEndpoint(Module{e.Instance.Module.withoutLastKey().path + key.String()})
	}
	e.Instance.Key = key
	return e
}

// Name returns the name of the resource or call that e ends with.
func (e Endpoint) Name() string {
	if e.IsModule() {
		_, name := e.Instance.Module.withoutLastKey().cutCall()
		return name
	}
	return e.Instance.Name
}

// Holder returns the module instance in which e's last step is declared.
func (e Endpoint) Holder() Module {
	if e.IsModule() {
		parent, _ := e.Instance.Module.withoutLastKey().cutCall()
		return parent
	}
	return e.Instance.Module
}

// LastStep returns e as the module that declares it names it.
func (e Endpoint) LastStep() Endpoint {
	e.Instance.Module, _ = e.Instance.Module.Rel(e.Holder())
	return e
}

// Block returns e without any key.
func (e Endpoint) Block() Endpoint { return Endpoint{Instance{Resource: e.Instance.Block()}} }

// In returns what e names from the root when its block stands in m.
func (e Endpoint) In(m Module) Endpoint {
	e.Instance.Module = m.Join(e.Instance.Module)
	return e
}

func (e Endpoint) String() string {
	if e.IsModule() {
		return e.Instance.Module.String()
	}
	return e.Instance.String()
}
