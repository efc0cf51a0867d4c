package plan

// An Origin is what only CI knew of a packed plan. Any field may be empty.
type Origin struct {
	Root      string `json:"root,omitempty"` // from the repository's top, which is "."
	Workspace string `json:"workspace,omitempty"`
	// Commit was checked out for the plan. If it is the test merge of a pull
	// request, Head and Base are its parents.
	Commit string `json:"commit,omitempty"`
	Head   string `json:"head,omitempty"`
	Base   string `json:"base,omitempty"`
	// Clean means that the checkout had no edit of its own, so the plan is of Commit's source.
	Clean bool `json:"clean,omitempty"`
	// Differs names a value in which the plan was seen to differ from its source, before that was sealed.
	Differs string `json:"differs,omitempty"`
	// Modules are those that init downloaded, and the ones within them.
	Modules []Module `json:"modules,omitempty"`
}

// A Module is a downloaded module, whose source is not in the repository.
type Module struct {
	Key             string        `json:"key"` // call names joined by dots: "net.subnets"
	Source          string        `json:"source"`
	Version         string        `json:"version,omitempty"`
	RequiredVersion []string      `json:"required_version,omitempty"`
	Providers       []Requirement `json:"providers,omitempty"`
	Moved           []Moved       `json:"moved,omitempty"`
}

// A Requirement is an entry of a module's required_providers.
type Requirement struct {
	Name       string `json:"name"`
	Source     string `json:"source,omitempty"` // as written
	Constraint string `json:"constraint,omitempty"`
}

// A Moved is a module's moved block. addr.ParseEndpoint reads both sides.
type Moved struct {
	From string `json:"from"`
	To   string `json:"to"`
}
