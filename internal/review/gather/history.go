package gather

import (
	"bytes"
	"compress/gzip"
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/planward/planward/internal/analysis/rules"
	"github.com/planward/planward/internal/analysis/state"
	"github.com/planward/planward/internal/artifact"
	"github.com/planward/planward/internal/disclose"
	"github.com/planward/planward/internal/github"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/review/gate"
	"github.com/planward/planward/internal/terraform/plan"
)

// A plan past either limit is not kept. Once its artifact is gone, it is missing.
const (
	maxKeptObjects = 20_000
	maxKeptBytes   = 2 << 20 // packed and compressed
)

// A History is what is known of a commit's CI beyond what GitHub lists now.
type History struct {
	FirstSeen time.Time // deadlines count from here
	Suites    []int64   // the check suites that events have named
	// Kept are the uploads that earlier reviews saw, and Open returns the plan of one.
	Kept []Kept
	Open func(context.Context, Kept) ([]byte, error)

	gate.Delivery
	// Delivered are the plans that another CI hands over with this review.
	Delivered []Delivered
	// Own, if set, tells planward's own runs, which are no plan jobs.
	Own func(github.Run) bool
}

// A Delivered plan comes straight from another CI.
type Delivered struct {
	artifact.Entry
	Declared report.StateID
	Commit   string // that was planned
	// Assumed means that the caller named no commit, so that Commit is only the head at the time of the call.
	Assumed bool
}

// A Kept is an upload as it outlives its artifact. Its JSON is stored.
type Kept struct {
	ID       string         `json:"id"`
	Name     string         `json:"name"`
	Declared report.StateID `json:"declared,omitzero"`
	Found    report.StateID `json:"found,omitzero"`
	Binary   bool           `json:"binary,omitempty"`
	Created  time.Time      `json:"created"`
	// Source is zero for a delivered plan.
	Source Source `json:"source,omitzero"`
	// HasPlan is set if the plan itself is kept. Plan holds it, packed and
	// compressed, only on its way to be stored.
	HasPlan bool   `json:"-"`
	Plan    []byte `json:"-"`
}

// A Source is an artifact and its run, as far as they are needed once GitHub has forgotten them.
type Source struct {
	Artifact     int64     `json:"artifact"`
	ArtifactName string    `json:"artifact_name"`
	Run          int64     `json:"run"`
	RunName      string    `json:"run_name"`
	RunCreated   time.Time `json:"run_created"`
	Workflow     int64     `json:"workflow"`
	File         string    `json:"file"`
}

// Delivered reports whether another CI handed the plan over, so that no artifact holds it.
func (k Kept) Delivered() bool { return k.Source.Artifact == 0 }

// addKeptArtifacts lists each artifact that was once seen as an expired one of its run,
// even if the run has been deleted. GitHub's own list then corrects that.
func (c *ciReader) addKeptArtifacts() {
	for _, k := range c.history.Kept {
		if k.Delivered() || !c.situation.Settings.TakesArtifact(k.Source.ArtifactName) {
			continue
		}
		from := k.Source
		i := slices.IndexFunc(c.runs, func(r *run) bool { return r.github.ID == from.Run })
		if i < 0 {
			i = len(c.runs)
			c.addRun(github.Run{
				Progress: github.Progress{Status: "completed", Conclusion: "success"},
				ID:       from.Run, Workflow: from.Workflow, Name: from.RunName, Path: from.File,
				Created: from.RunCreated,
			}).hasJobs = true
		}
		r := c.runs[i]
		if !slices.ContainsFunc(r.artifacts, func(a github.Artifact) bool { return a.ID == from.Artifact }) {
			gone := github.Artifact{ID: from.Artifact, Name: from.ArtifactName, Created: k.Created, Expired: true}
			r.artifacts = append(r.artifacts, gone)
		}
	}
}

// addDelivered takes in the plans that another CI hands over now.
func (c *ciReader) addDelivered() {
	c.direct = &gate.Run{Job: gate.Job{Outcome: gate.Succeeded}, External: true, Direct: true}
	for _, d := range c.history.Delivered {
		u := &gate.Upload{Entry: d.Entry, Run: c.direct, Created: c.situation.Now, Declared: d.Declared}
		if d.Commit != "" && !d.Assumed {
			u.Made = state.MadeInRun
		}
		if d.Commit != "" && !strings.HasPrefix(c.commit, d.Commit) {
			u.Fault, u.Detail = rules.OtherCommit, shortCommit(d.Commit)
		}
		c.delivered = append(c.delivered, u)
	}
	c.situation.Locate(c.delivered...)
}

// restore puts what was kept in the place of each artifact that is gone, and
// adds the plans delivered earlier for states that get no new one.
func (c *ciReader) restore(ctx context.Context, all []*planFile) ([]*planFile, error) {
	kept := map[int64][]Kept{}
	for _, k := range c.history.Kept {
		kept[k.Source.Artifact] = append(kept[k.Source.Artifact], k)
	}
	var restored []*planFile
	for _, s := range all {
		if s.fault != rules.Expired || kept[s.artifact.ID] == nil {
			restored = append(restored, s)
			continue
		}
		for _, k := range kept[s.artifact.ID] {
			restored = append(restored, &planFile{run: s.run, artifact: s.artifact, kept: &k})
		}
	}
	for _, k := range kept[0] {
		if !slices.ContainsFunc(c.delivered, func(u *gate.Upload) bool { return u.Found == k.Found && u.Fault == "" }) {
			earlier := &planFile{run: c.direct, artifact: github.Artifact{Created: k.Created}, kept: &k}
			restored = append(restored, earlier)
		}
	}
	for _, s := range restored {
		if s.kept == nil {
			continue
		}
		s.fault = rules.Expired
		if s.kept.HasPlan {
			data, err := c.history.Open(ctx, *s.kept)
			if err != nil {
				return nil, err
			}
			if len(data) > 0 {
				s.content, s.fault = &spool{data: data}, ""
			}
		}
	}
	return restored, nil
}

// newUploads returns what the history lacks of the uploads that were read.
func (c *ciReader) newUploads() []Kept {
	known := map[string]Kept{}
	for _, k := range c.history.Kept {
		known[k.ID] = k
	}
	sides := []disclose.Side{{Files: c.situation.Head}, {Files: c.situation.Base}}
	policy := disclose.Policy{
		Degree: c.situation.Settings.ShowValues, Source: disclose.NewSource(disclose.Repository{Sides: sides}),
	}
	var fresh []Kept
	for _, s := range c.loaded {
		if s.kept != nil || s.source.ID == 0 { // another App's check run does not expire before ours
			continue
		}
		for i, u := range s.uploads {
			id := fmt.Sprint(s.artifact.ID, "/", i)
			if old, ok := known[id]; ok && (old.HasPlan || !keepable(u)) {
				continue
			}
			fresh = append(fresh, c.keep(id, u, policy, Source{
				Artifact: s.artifact.ID, ArtifactName: s.artifact.Name, Run: s.source.ID, RunName: s.source.Name,
				RunCreated: s.source.Created, Workflow: s.source.Workflow, File: s.source.Path,
			}))
		}
	}
	for _, u := range c.delivered {
		if u.Fault == "" && u.Found.Root != "" {
			fresh = append(fresh, c.keep(u.Found.String(), u, policy, Source{}))
		}
	}
	return fresh
}

func keepable(u *gate.Upload) bool {
	return u.Fault == "" && len(u.Plan.Changes)+len(u.Plan.Prior()) <= maxKeptObjects
}

func (c *ciReader) keep(id string, u *gate.Upload, policy disclose.Policy, from Source) Kept {
	k := Kept{ID: id, Name: u.Name, Declared: u.Declared, Found: u.Found, Binary: u.Binary, Created: u.Created,
		Source: from}
	if !keepable(u) {
		return k
	}
	var origin plan.Origin
	if u.Plan.Packed() {
		origin = *u.Plan.Origin
	} else if u.Found.Root != "" {
		origin.Differs = c.situation.Differs(u)
		policy.Head = c.situation.Head.Tree(u.Found.Root, u.Plan.Tool)
		policy.Base = c.situation.Base.Tree(u.Found.Root, u.Plan.Tool)
	}
	if data := compress(artifact.Seal(u.Plan, origin, policy)); len(data) <= maxKeptBytes {
		k.HasPlan, k.Plan = true, data
	}
	return k
}

// All reviews share one compressor, since it takes about a megabyte.
var (
	compressor  = sync.OnceValue(func() *gzip.Writer { return gzip.NewWriter(nil) })
	compressing sync.Mutex
)

func compress(data []byte) []byte {
	compressing.Lock()
	defer compressing.Unlock()
	var out bytes.Buffer // writes to it cannot fail
	z := compressor()
	z.Reset(&out)
	_, _ = z.Write(data)
	_ = z.Close()
	return out.Bytes()
}
