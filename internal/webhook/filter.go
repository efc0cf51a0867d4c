package webhook

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"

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
		case cmp.Or(ci.App.Slug, actionsApp) == actionsApp:
			return watch.Job(ci.Suite.ID, ci.Name)
		}
		return watch.App(ci.App.Slug)
	}
	return slices.DeleteFunc(events, func(e store.Event) bool {
		if e.Subject.Kind == store.Commit && len(watchers) == 0 {
			// Only a workflow run says whose branch it is. A job's may be a fork's of the same name.
			return p.onDefaultBranch(ci) && (name == "workflow_run" || !matters(store.Watcher{Watch: "{}"}))
		}
		own := slices.DeleteFunc(slices.Clone(watchers), func(w store.Watcher) bool {
			return e.Subject.Kind != store.Commit && (w.Kind != e.Subject.Kind || w.Number != e.Subject.Number)
		})
		return len(own) > 0 && !slices.ContainsFunc(own, matters)
	}), nil
}

// onDefaultBranch reports whether CI seems to have run for what is merged already.
func (p *payload) onDefaultBranch(ci run) bool {
	fork := ci.HeadRepository.ID != 0 && ci.HeadRepository.ID != p.Repository.ID
	branch := cmp.Or(ci.HeadBranch, ci.Suite.HeadBranch)
	return branch != "" && branch == p.Repository.DefaultBranch && !fork
}
