package githubtest

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"unicode/utf8"
)

const (
	maxOutputBytes     = 65_535
	maxAnnotations     = 50 // a call
	maxAnnotationBytes = 64 << 10
	maxAnnotationTitle = 255
	maxActions         = 3
	maxChecksOfAName   = 1000 // in a suite
)

type checkInput struct {
	Name, Status, Conclusion string
	HeadSHA                  string `json:"head_sha"`
	ExternalID               string `json:"external_id"`
	DetailsURL               string `json:"details_url"`
	CompletedAt              string `json:"completed_at"`
	Actions                  []Action
	Output                   *checkOutput
}

type checkOutput struct {
	Title, Summary, Text *string
	Annotations          []Annotation
}

func (c *call) checkInput() (in checkInput, refusal *reply) {
	if r := c.decode(&in); r != nil {
		return in, r
	}
	conclusions := strings.Fields("action_required cancelled failure neutral success skipped timed_out")
	switch {
	case !slices.Contains([]string{"", "queued", "in_progress", "completed"}, in.Status):
		return in, invalid("%q is not a status that an App may set", in.Status)
	case in.Conclusion == "" && (in.Status == "completed" || in.CompletedAt != ""):
		return in, invalid("A completed check run needs a conclusion")
	case in.Conclusion != "" && !slices.Contains(conclusions, in.Conclusion):
		return in, invalid("%q is not a conclusion that an App may set", in.Conclusion)
	case len(in.Actions) > maxActions:
		return in, invalid("No more than %d actions are allowed", maxActions)
	}
	for _, a := range in.Actions {
		if !fits(a.Label, 20) || !fits(a.Description, 40) || !fits(a.Identifier, 20) {
			return in, invalid("An action needs a label of 1 to 20 characters, " +
				"a description of 1 to 40 and an identifier of 1 to 20")
		}
	}
	return in, in.Output.check()
}

func fits(s string, most int) bool { return s != "" && utf8.RuneCountInString(s) <= most }

func (o *checkOutput) check() *reply {
	switch {
	case o == nil:
		return nil
	case o.Title == nil || o.Summary == nil:
		return invalid("output needs a title and a summary")
	case len(*o.Summary) > maxOutputBytes || o.Text != nil && len(*o.Text) > maxOutputBytes:
		return invalid("summary and text may each have a bytesize of at most %d", maxOutputBytes)
	case len(o.Annotations) > maxAnnotations:
		return invalid("No more than %d annotations are allowed", maxAnnotations)
	}
	for _, a := range o.Annotations {
		switch {
		case a.Path == "" || a.Message == "" || !slices.Contains([]string{"notice", "warning", "failure"}, a.Level):
			return invalid("An annotation needs a path, a message and a level")
		case a.StartLine < 1 || a.EndLine < a.StartLine:
			return invalid("An annotation's lines start at 1 and run forwards")
		case a.StartLine != a.EndLine && (a.StartColumn != 0 || a.EndColumn != 0):
			return invalid("An annotation may have columns only within one line")
		case len(a.Message) > maxAnnotationBytes || len(a.RawDetails) > maxAnnotationBytes ||
			utf8.RuneCountInString(a.Title) > maxAnnotationTitle:
			return invalid("An annotation's text is too long")
		}
	}
	return nil
}

// update appends annotations. It ignores an attempt to reopen a completed
// run, without an error: a client that tries leaves the old verdict standing.
func (c *check) update(in checkInput) {
	c.Name, c.ExternalID, c.DetailsURL = cmp.Or(in.Name, c.Name), cmp.Or(in.ExternalID, c.ExternalID),
		cmp.Or(in.DetailsURL, c.DetailsURL)
	if out := in.Output; out != nil {
		c.Title, c.Summary, c.Text = *out.Title, *out.Summary, *cmp.Or(out.Text, &c.Text)
		c.Annotations = append(c.Annotations, out.Annotations...)
	}
	if in.Actions != nil {
		c.Actions = in.Actions
	}
	if in.Conclusion != "" {
		c.conclude(in.Conclusion)
	} else if c.Status != "completed" {
		c.Status = cmp.Or(in.Status, c.Status)
	}
}

func (s *Server) createCheck(c *call) *reply {
	in, refusal := c.checkInput()
	r, head := c.repo, c.repo.git.commits[in.HeadSHA]
	switch {
	case refusal != nil:
		return refusal
	case in.Name == "":
		return invalid("name is required")
	case head == nil:
		return invalid("No commit found for SHA: %s", in.HeadSHA)
	}
	if same := where(r.ownChecks(head.sha), func(c *check) bool {
		return c.Name == in.Name
	}); len(same) >= maxChecksOfAName {
		r.checks = where(r.checks, func(c *check) bool { return c != same[0] })
	}
	added := r.addCheck(Check{Name: in.Name, HeadSHA: head.sha, App: ownApp, Status: in.Status},
		r.suite(ownApp, head.sha), r.branchAt(head))
	added.update(in)
	return created(added.wire())
}

func (c *call) check() *check {
	return find(c.repo.checks, func(check *check) bool { return check.ID == c.id("check_run_id") })
}

func (s *Server) getCheck(c *call) *reply {
	if c.check() == nil {
		return notFound()
	}
	return ok(c.check().wire())
}

func (s *Server) updateCheck(c *call) *reply {
	in, refusal := c.checkInput()
	check := c.check()
	switch {
	case check == nil:
		return notFound()
	case check.App != ownApp:
		return refuse(http.StatusForbidden, "A check run can only be modified by the App that created it.")
	case refusal != nil:
		return refusal
	}
	check.update(in)
	return ok(check.wire())
}

func (s *Server) listChecks(c *call) *reply {
	head := c.repo.resolve(c.params["ref"])
	if head == nil {
		return invalid("No commit found for SHA: %s", c.params["ref"])
	}
	seen := map[string]bool{}
	return page(s, c, "check_runs", where(newestFirst(c.repo.checks), func(run *check) bool {
		key := fmt.Sprint(run.suite, " ", run.Name)
		latest := !seen[key]
		seen[key] = true
		return run.HeadSHA == head.sha && (latest || c.query("filter") == "all") &&
			c.filter("check_name", run.Name) && c.filter("app_id", run.App.ID) && c.filter("status", run.Status)
	}), (*check).wire)
}
