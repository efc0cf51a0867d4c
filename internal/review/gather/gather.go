// Package gather reads from GitHub all that one review needs: the sources on
// each side of the change, the base branch's settings, and what CI has done.
//
// Everything is in memory before the analysis starts, so the analysis does no
// I/O and a fault of GitHub's can never look like a missing file. The price
// is that every Terraform file of the repository is fetched once, though a
// change may touch one. All reviews of a process share one budget for plans.
package gather

import (
	"cmp"
	"fmt"

	"golang.org/x/sync/semaphore"

	"github.com/planward/planward/internal/artifact"
	"github.com/planward/planward/internal/github"
)

// The limits on sources, over all sides of one change.
const (
	MaxSourceBytes = 128 << 20
	MaxSourceFiles = 50_000
)

// DefaultMemoryBudget is how many bytes of plans are held at once, by default.
const DefaultMemoryBudget = 256 << 20

// keptArtifactBytes bounds the cache that spares a matrix of n jobs from
// costing n² downloads.
const keptArtifactBytes = 16 << 20

// Options bound what gathering may cost. The zero Options are the defaults.
type Options struct {
	TempDir string // for large artifacts; empty means the system's
	// MemoryBudget is how many bytes of plans all reviews hold at once. A
	// review that needs more than that runs alone.
	MemoryBudget int64
	// MaxPlanBytes limits one commit's plans together, as stored and inflated.
	MaxPlanBytes int64
}

// A Gatherer is shared by all reviews of a process.
type Gatherer struct {
	Options
	memory    *semaphore.Weighted
	artifacts *github.Cache[artifactKey, []byte]
}

// New returns a Gatherer.
func New(opts Options) *Gatherer {
	opts.MemoryBudget = cmp.Or(opts.MemoryBudget, DefaultMemoryBudget)
	opts.MaxPlanBytes = cmp.Or(opts.MaxPlanBytes, artifact.DefaultInflated)
	return &Gatherer{
		Options: opts, memory: semaphore.NewWeighted(opts.MemoryBudget),
		artifacts: github.NewCache[artifactKey, []byte](keptArtifactBytes),
	}
}

// A LimitError says which limit a change is past. Trying again cannot help.
type LimitError struct{ Reason string }

func (e *LimitError) Error() string { return e.Reason }

func size(bytes int64) string {
	if bytes%(1<<20) == 0 {
		return fmt.Sprintf("%d MiB", bytes>>20)
	}
	return fmt.Sprintf("%d bytes", bytes)
}
