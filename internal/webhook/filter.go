package webhook

import (
	"context"
	"encoding/json"
	"slices"

	"github.com/planward/planward/internal/github/event"
	"github.com/planward/planward/internal/review/gate"
	"github.com/planward/planward/internal/store"
)

// filter drops the events about CI that cannot change a verdict. Most are of
// that kind, and each review that is spared saves calls to GitHub.
func (h *Handler) filter(ctx context.Context, name string, p *payload, events []store.Event) ([]store.Event, error) {
	ci := p.WorkflowRun
	if name == "check_run" {
		ci = p.CheckRun
	}
	if len(events) == 0 || events[0].Command != nil || ci.HeadSHA == "" {
		return events, nil
	}
	watchers, err := h.config.Store.Watchers(ctx, events[0].Subject.Repo, ci.HeadSHA)
	if err != nil {
		return nil, err
	}
	matters := func(w store.Watcher) bool {
		var watch gate.Watch
		switch {
		case json.Unmarshal([]byte(w.Watch), &watch) != nil: // no review has said yet
			return true
		case name == "workflow_run":
			return watch.Run(ci.Path, p.Action == "completed")
		case ci.IsOfActions():
			return watch.Job(ci.Suite.ID, ci.Name)
		}
		return watch.App(ci.App.Slug)
	}
	return slices.DeleteFunc(events, func(e store.Event) bool {
		if e.Subject.Kind == store.Commit && len(watchers) == 0 {
			return !p.mayConcernPull(name, ci)
		}
		own := slices.DeleteFunc(slices.Clone(watchers), func(w store.Watcher) bool {
			return e.Subject.Kind != store.Commit && (w.Kind != e.Subject.Kind || w.Number != e.Subject.Number)
		})
		return len(own) > 0 && !slices.ContainsFunc(own, matters)
	}), nil
}

// mayConcernPull reports whether an event that lists no pull request, for a
// commit that no review has seen, is worth the search for one. GitHub lists
// every pull request but a fork's.
func (p *payload) mayConcernPull(name string, ci event.Run) bool {
	if name == "check_run" { // it does not say whose branch it is
		return !ci.IsOfActions() || gate.Watch{}.Job(ci.Suite.ID, ci.Name)
	}
	merged := ci.HeadBranch != "" && ci.HeadBranch == p.Repository.DefaultBranch
	return p.IsFromFork(ci) || !merged && ci.Event != "push"
}
