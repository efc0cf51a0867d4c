package moves

import (
	"errors"
	"strings"

	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/catalog"
	"github.com/planward/planward/internal/terraform/plan"
)

// An importID is how an import block names its object.
type importID struct {
	argument string // "id" or "identity"
	value    string // an expression
	text     string // a constant id, unquoted
}

// A hiddenError names an attribute whose value may not be disclosed.
type hiddenError struct{ attr string }

func (e *hiddenError) Error() string { return e.attr + " may not be disclosed" }

// findIDs names the object for each heir, or finds the obstacle to that.
func (h *Handover) findIDs() {
	h.ids = make([]importID, len(h.Heirs))
	for i, heir := range h.Heirs {
		if heir.Importing != nil || h.To.importsAlready(heir.Addr) {
			continue
		}
		var obstacle Obstacle
		if h.ids[i], obstacle = h.idFor(heir); h.ready() {
			h.Obstacle = obstacle
		}
	}
	if list := h.listWithElementLeft(); list != "" && h.ready() {
		h.Obstacle = Obstacle{Kind: ElementLeft, Attr: list}
	}
	if h.Obstacle.Importable() && (h.From.Plan.OlderThan("1.7") || h.To.Plan.OlderThan("1.7")) {
		h.Obstacle = Obstacle{Kind: OldRelease}
	}
}

// idFor prefers the provider's documented id, which every release of both tools
// takes. The object's resource identity serves where that id cannot be had.
func (h *Handover) idFor(heir *plan.Change) (importID, Obstacle) {
	facts := catalog.ImportOf(heir.Addr.Type)
	if facts.Support == catalog.SecretInState {
		return importID{}, Obstacle{Kind: SecretInState}
	}
	for _, attr := range facts.Loses {
		if !h.Object.Before().Attr(attr).Empty() {
			return importID{}, Obstacle{Kind: LosesArgument, Attr: attr}
		}
	}
	id, obstacle := h.documentedID(facts, heir)
	if obstacle.Kind == 0 {
		return importID{"id", addr.Quote(id), id}, obstacle
	}
	// A type may have an identity and no import.
	if identity, ok := h.identity(heir); ok && obstacle.Importable() {
		return importID{argument: "identity", value: identity}, Obstacle{}
	}
	return importID{}, obstacle
}

func (h *Handover) documentedID(facts catalog.Import, heir *plan.Change) (string, Obstacle) {
	switch {
	case facts.Support == catalog.ImportUnknown || h.To.locksBefore(heir.Addr.Type, facts.Since):
		return "", Obstacle{Kind: UnknownForm}
	case facts.Support == catalog.NoImport:
		return "", Obstacle{Kind: NoImport}
	}
	read := h.reader(heir)
	id, err := facts.ID(read)
	if err == nil && catalog.ImportTakesRegion(heir.Addr.Type) && h.To.configures(heir.Addr, "region") {
		var region []string
		if region, err = read("region"); len(region) == 1 {
			id += "@" + region[0]
		}
	}
	if hidden, ok := errors.AsType[*hiddenError](err); ok {
		return "", Obstacle{Kind: HiddenValue, Attr: hidden.attr}
	}
	if missing, ok := errors.AsType[*catalog.MissingError](err); ok {
		return "", Obstacle{Kind: MissingValue, Attr: missing.Attr}
	}
	if err != nil {
		return "", Obstacle{Kind: UnknownForm}
	}
	return id, Obstacle{}
}

// configures reports whether a resource's block sets an argument.
func (rs *RootState) configures(at addr.Instance, argument string) bool {
	r := rs.Eval.Tree().Resource(at.Resource)
	return r != nil && r.Attr(argument) != nil
}

// reader reads the object as it is now. After a change of type, an attribute
// that the old type lacks comes from the new configuration.
func (h *Handover) reader(heir *plan.Change) catalog.Reader {
	old := h.Object
	succession, _ := catalog.Succeeds(old.Addr.Type, heir.Addr.Type)
	oldNames := map[string]string{}
	for oldName, newName := range succession.Renamed {
		oldNames[newName] = oldName
	}
	return func(attr string) ([]string, error) {
		oldName, renamed := oldNames[attr]
		if !renamed {
			oldName = attr
		}
		values, err := h.From.disclosed(old.Addr.Type, old.Before(), oldName)
		if len(values) == 0 && err == nil && old.Addr.Type != heir.Addr.Type {
			return h.To.disclosed(heir.Addr.Type, heir.After(), attr)
		}
		return values, err
	}
}

// disclosed returns an attribute of an object as a [catalog.Reader] does.
func (rs *RootState) disclosed(resourceType string, object plan.Value, attr string) ([]string, error) {
	var path plan.Path
	for name := range strings.SplitSeq(attr, ".") {
		if object.Kind() == plan.List { // a nested block
			path, object = path.Index(0), object.Index(0)
		}
		path, object = path.Attr(name), object.Attr(name)
	}
	var values []string
	for within, leaf := range object.Leaves() {
		if leaf.Text() == "" {
			continue
		}
		text, ok := rs.Judge.Name(resourceType, append(path[:len(path):len(path)], within...), leaf)
		if !ok {
			return nil, &hiddenError{attr}
		}
		values = append(values, text)
	}
	return values, nil
}

// identity spells the object's resource identity, if it has one that the new
// state's tool takes and that may be disclosed.
func (h *Handover) identity(heir *plan.Change) (string, bool) {
	if h.Object.Addr.Type != heir.Addr.Type || h.To.before("1.12", "1.12") {
		return "", false
	}
	var members []string
	for name, v := range h.Object.BeforeIdentity().Fields() {
		if v.Len() == 0 && v.Text() == "" {
			continue // the provider's own setting holds
		}
		if v.Len() > 0 || v.Sensitive() || v.Sealed() || h.From.Judge.Private(v.Text()) {
			return "", false
		}
		members = append(members, objectKey(name)+" = "+addr.Quote(v.Text()))
	}
	return "{\n" + strings.Join(members, "\n") + "\n}", len(members) > 0
}

// listWithElementLeft returns a list of the old object whose elements each
// become an object, if there are fewer heirs than elements. Forgetting the old
// object would then leave a grant or a rule alive that was meant to go.
func (h *Handover) listWithElementLeft() string {
	succession, _ := catalog.Succeeds(h.Object.Addr.Type, h.Heirs[0].Addr.Type)
	var elements int
	var name string
	for list := range succession.Spread {
		if n := h.Object.Before().Attr(list).Len(); n > 0 {
			elements, name = elements+n, max(name, list)
		}
	}
	if elements > len(h.Heirs) {
		return name
	}
	return ""
}

// ImportBlock returns the block that binds an object of this state to an
// address again, if its import id is known.
func (rs *RootState) ImportBlock(c *plan.Change, to addr.Instance) (string, bool) {
	id, obstacle := (&Handover{From: rs, To: rs, Object: c}).idFor(c)
	return importHCL("", to.String(), id) + "\n", obstacle.Kind == 0
}
