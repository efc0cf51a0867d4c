package github

import (
	"cmp"
	"context"
	"slices"
	"time"

	gh "github.com/google/go-github/v62/github"
)

// A CheckRun is any App's check on a commit.
type CheckRun struct {
	Progress
	ID         int64
	Name       string
	AppID      int64
	AppSlug    string
	ExternalID string
	Text       string
	URL        string
	Started    time.Time
}

func checkRun(run *gh.CheckRun) CheckRun {
	return CheckRun{
		Progress: Progress{run.GetStatus(), run.GetConclusion()},
		ID:       run.GetID(), Name: run.GetName(), AppID: run.GetApp().GetID(), AppSlug: run.GetApp().GetSlug(),
		ExternalID: run.GetExternalID(), Text: run.GetOutput().GetText(),
		URL: run.GetHTMLURL(), Started: run.GetStartedAt().Time,
	}
}

// CheckRuns lists the newest check run of each App and name on a commit.
func (r *Repo) CheckRuns(ctx context.Context, commit string) ([]CheckRun, error) {
	runs, err := r.checkRuns(ctx, commit, gh.ListCheckRunsOptions{})
	type key struct {
		app  int64
		name string
	}
	seen := map[key]bool{}
	return slices.DeleteFunc(runs, func(run CheckRun) bool {
		older := seen[key{run.AppID, run.Name}]
		seen[key{run.AppID, run.Name}] = true
		return older
	}), err
}

// OwnCheck returns this App's newest check run of a name on a commit.
func (r *Repo) OwnCheck(ctx context.Context, commit, name string) (CheckRun, bool, error) {
	runs, err := r.checkRuns(ctx, commit, gh.ListCheckRunsOptions{CheckName: &name, AppID: &r.app.id})
	for _, run := range runs {
		if run.Name == name && cmp.Or(run.AppID, r.app.id) == r.app.id {
			return run, true, nil
		}
	}
	return CheckRun{}, false, err
}

// checkRuns lists newest first. GitHub's "latest" filter goes by the time of
// completion, which a run under way lacks, so it asks for all.
func (r *Repo) checkRuns(ctx context.Context, commit string, opts gh.ListCheckRunsOptions) ([]CheckRun, error) {
	opts.Filter = new("all")
	replies, err := list(ctx, r, "list check runs",
		func(ctx context.Context, c *gh.Client, page gh.ListOptions) ([]*gh.CheckRun, *gh.Response, error) {
			opts.ListOptions = page
			reply, resp, err := c.Checks.ListCheckRunsForRef(ctx, r.Owner, r.Name, commit, &opts)
			if reply == nil {
				return nil, resp, err
			}
			return reply.CheckRuns, resp, err
		})
	runs := convert(replies, checkRun)
	slices.SortFunc(runs, func(a, b CheckRun) int { return cmp.Compare(b.ID, a.ID) })
	return runs, ignore(err, ErrNotFound)
}

// A Check is what to write to a check run.
type Check struct {
	Name   string
	Commit string
	// ExternalID must differ from that of the App's previous check run on
	// the commit. It is how a write whose reply was lost is found.
	ExternalID  string
	Conclusion  string // empty while in progress
	DetailsURL  string
	Title       string
	Summary     string
	Text        string
	Annotations []Annotation // at most 50; they add to those already there
	Buttons     []Button
}

// An Annotation marks a line.
type Annotation struct {
	Path    string
	Line    int
	Level   string // "notice", "warning" or "failure"
	Title   string
	Message string
}

// A Button is an action that a completed check offers.
type Button struct{ ID, Label, Description string }

func (c Check) options() gh.UpdateCheckRunOptions {
	opts := gh.UpdateCheckRunOptions{
		Name: c.Name, ExternalID: &c.ExternalID, DetailsURL: optional(c.DetailsURL), Status: new("in_progress"),
		Output: &gh.CheckRunOutput{Title: &c.Title, Summary: &c.Summary, Text: &c.Text},
		Actions: convert(c.Buttons, func(b Button) *gh.CheckRunAction {
			return &gh.CheckRunAction{Identifier: b.ID, Label: b.Label, Description: b.Description}
		}),
	}
	opts.Output.Annotations = convert(c.Annotations, func(a Annotation) *gh.CheckRunAnnotation {
		return &gh.CheckRunAnnotation{
			Path: &a.Path, StartLine: &a.Line, EndLine: &a.Line,
			AnnotationLevel: &a.Level, Title: optional(a.Title), Message: &a.Message,
		}
	})
	if c.Conclusion != "" {
		opts.Status, opts.Conclusion = new("completed"), &c.Conclusion
		opts.CompletedAt = &gh.Timestamp{Time: time.Now().UTC().Truncate(time.Second)}
	}
	return opts
}

// CreateCheck starts a new check run, and returns its id.
func (r *Repo) CreateCheck(ctx context.Context, check Check) (int64, error) {
	o := check.options()
	return writeOnce(ctx, r, opCreateCheck, func(ctx context.Context, c *gh.Client) (int64, *gh.Response, error) {
		run, resp, err := c.Checks.CreateCheckRun(ctx, r.Owner, r.Name, gh.CreateCheckRunOptions{
			Name: o.Name, HeadSHA: check.Commit, ExternalID: o.ExternalID, DetailsURL: o.DetailsURL,
			Status: o.Status, Conclusion: o.Conclusion, CompletedAt: o.CompletedAt, Output: o.Output,
			Actions: o.Actions,
		})
		return run.GetID(), resp, err
	}, r.findCheck(check))
}

// UpdateCheck rewrites a check run that has not completed.
func (r *Repo) UpdateCheck(ctx context.Context, id int64, check Check) error {
	_, err := writeOnce(ctx, r, "update check run",
		func(ctx context.Context, c *gh.Client) (int64, *gh.Response, error) {
			_, resp, err := c.Checks.UpdateCheckRun(ctx, r.Owner, r.Name, id, check.options())
			return id, resp, err
		}, r.findCheck(check))
	return err
}

func (r *Repo) findCheck(check Check) func(context.Context) (int64, bool, error) {
	return func(ctx context.Context) (int64, bool, error) {
		run, ok, err := r.OwnCheck(ctx, check.Commit, check.Name)
		return run.ID, ok && run.ExternalID == check.ExternalID, err
	}
}
