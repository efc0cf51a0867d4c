package moves

import (
	"path"
	"slices"
	"strings"

	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/catalog"
	"github.com/planward/planward/internal/terraform/lock"
	"github.com/planward/planward/internal/terraform/plan"
	"github.com/planward/planward/internal/terraform/version"
)

// A Handover keeps an object where no moved block can: a removed block takes
// it out of its state, and an import block binds it to its new address. That
// address is in another state, or has another type.
type Handover struct {
	From, To *RootState
	Object   *plan.Change
	// Heirs are the creates or imports that describe the object. There are
	// several where one grant to many members becomes a grant to each.
	Heirs []*plan.Change

	// Obstacle says why the object gets no blocks. [Repository.Migrate] sets it.
	Obstacle Obstacle

	ids []importID // one for each heir
}

// An Obstacle is what stands in the way of a handover. Zero is nothing.
type Obstacle struct {
	Kind ObstacleKind
	Attr string
	With report.StateID
}

// An ObstacleKind classifies an [Obstacle].
type ObstacleKind uint8

// The kinds. Up to OldRelease, no import block keeps the object. Up to
// HiddenValue, one would, but its id is not known.
const (
	SecretInState ObstacleKind = iota + 1
	NoImport
	LosesArgument // Attr: an import leaves it out, so the object is replaced
	OldRelease    // the tool lacks the blocks
	UnknownForm
	MissingValue     // Attr: the id needs it, and the plan lacks it
	HiddenValue      // Attr: the id needs it, and it may not be disclosed
	ElementLeft      // Attr: an element of this list has no heir
	OtherState       // With: the same blocks would harm this state of the root
	RemovedToDestroy // a removed block that we cannot correct says to destroy it
)

// Importable reports whether some import block can keep the object.
func (o Obstacle) Importable() bool { return o.Kind == 0 || o.Kind > OldRelease }

func (h *Handover) ready() bool { return h.Obstacle.Kind == 0 }

// A Migration is handovers that must be written together: a split or merge of
// states, or one resource's change of type.
type Migration struct {
	Handovers []*Handover
	// Blocks holds what the source still lacks for the handovers without an
	// obstacle, and Edits write all of that. Unless Edits can, Manual says why.
	Blocks []RootBlocks
	Edits  []report.Edit
	Manual report.Text
	// Drafts are blocks for a person to finish, for the importable objects
	// that have an obstacle.
	Drafts []RootBlocks
}

// RootBlocks are blocks for one root module, in native syntax.
type RootBlocks struct {
	Root string
	HCL  string
}

// Migrate finds the blocks and edits of each migration.
//
// An object gets both of its blocks or neither, so that it is never forgotten
// without being imported. Blocks that the source has already are not made again.
func (repo *Repository) Migrate(migrations []*Migration) {
	var all []*Handover
	for _, m := range migrations {
		all = append(all, m.Handovers...)
	}
	for _, h := range all {
		h.findIDs()
	}
	removals, ed := repo.chooseRemovals(all), newEditor(repo.Head)
	for _, m := range migrations {
		m.write(repo, ed, removals)
	}
}

// Converts reports whether a moved block can give an object another type in
// this state: the provider must convert it, and the tool must know to ask.
func (rs *RootState) Converts(oldType, newType string) bool {
	c := catalog.ConversionOf(oldType, newType)
	return c.Verdict == catalog.Converts && !rs.before(c.Terraform, c.OpenTofu) && !rs.locksBefore(newType, c.Provider)
}

// before reports whether the state was planned with a release older than the
// one given for its tool.
func (rs *RootState) before(terraform, openTofu string) bool {
	if rs.Plan.Tool == plan.OpenTofu {
		return rs.Plan.OlderThan(openTofu)
	}
	return rs.Plan.OlderThan(terraform)
}

// locksBefore reports whether the root's lock file holds a type's provider at a
// release older than the given one, which may be empty.
func (rs *RootState) locksBefore(resourceType, release string) bool {
	first, limited := version.Parse(release)
	return limited && slices.ContainsFunc(rs.locked(), func(e *lock.Entry) bool {
		return strings.HasPrefix(resourceType, e.Provider.Type+"_") && e.Version.LessThan(first)
	})
}

func (rs *RootState) readLock() []*lock.Entry {
	name := path.Join(rs.Root, ".terraform.lock.hcl")
	if !rs.repo.Head.Exists(name) {
		return nil
	}
	data, _ := rs.repo.Head.ReadFile(name) // the lock rules report a file that cannot be read
	return lock.Parse(name, data).Entries
}
