// Package conform holds the stand-in for GitHub, and its clients, to GitHub's
// own OpenAPI description, so that the two cannot drift toward one mistake.
//
// The description comes from the npm packages @octokit/openapi and
// @octokit/openapi-webhooks. It says nothing of sizes in bytes or lines in a
// diff, which the stand-in checks itself, and it omits many error replies,
// which therefore pass unchecked.
package conform

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/getkin/kin-openapi/openapi3filter"
	"github.com/getkin/kin-openapi/routers"

	"github.com/planward/planward/internal/github/githubtest"
	"github.com/planward/planward/internal/testenv"
)

// New starts a stand-in that lasts until the test ends, and fails the test for
// each request, reply or webhook that departs from the description. Without
// the npm packages the test runs unchecked, and a skipped subtest says so.
func New(t *testing.T, opts githubtest.Options) *githubtest.Server {
	t.Helper()
	gh := githubtest.New(opts)
	var mu sync.Mutex
	faults := map[string]bool{}
	note := func(err error) {
		if err != nil {
			mu.Lock()
			defer mu.Unlock()
			faults[err.Error()] = true
		}
	}
	t.Cleanup(func() {
		gh.Close()
		mu.Lock()
		defer mu.Unlock()
		for fault := range faults {
			t.Error("departs from GitHub's description:", fault)
		}
	})
	if d := describe(t); d != nil {
		gh.Observe(func(e githubtest.Exchange) {
			note(d.checkExchange(e))
		}, func(e githubtest.Event) { note(d.checkEvent(e)) })
	}
	return gh
}

var shared struct {
	sync.Mutex
	*description
}

// describe loads the description once for each test binary, or returns nil.
func describe(t *testing.T) *description {
	shared.Lock()
	defer shared.Unlock()
	if shared.description == nil {
		t.Run("OpenAPI", func(t *testing.T) {
			rest := testenv.NPMFile(t, "@octokit/openapi/generated/api.github.com.json")
			hooks := testenv.NPMFile(t, "@octokit/openapi-webhooks/generated/api.github.com.json")
			var err error
			if shared.description, err = load(rest, hooks); err != nil {
				t.Fatal(err)
			}
		})
	}
	return shared.description
}

func (d *description) checkExchange(e githubtest.Exchange) error {
	method, path, _ := strings.Cut(e.Operation, " ")
	item := d.rest.Paths.Value(path)
	req := e.Request.Clone(context.Background())
	req.Body = io.NopCloser(bytes.NewReader(e.Body))
	options := &openapi3filter.Options{SkipSettingDefaults: true,
		IncludeResponseStatus: e.Status < http.StatusNotModified}
	options.WithCustomSchemaErrorFunc(brief)
	input := &openapi3filter.RequestValidationInput{
		Request: req, PathParams: e.Params, Options: options,
		Route: &routers.Route{Spec: d.rest, Path: path, PathItem: item, Method: method,
			Operation: item.GetOperation(method)},
	}
	// A request that the stand-in refused as invalid is one on which both agree.
	if e.Status != http.StatusUnprocessableEntity && e.Status != http.StatusBadRequest {
		if err := openapi3filter.ValidateRequest(req.Context(), input); err != nil {
			return fmt.Errorf("request of %s: %w", e.Operation, err)
		}
	}
	// Raw media types are described only in prose.
	options.ExcludeResponseBody = !strings.HasPrefix(e.Header.Get("Content-Type"), "application/json")
	err := openapi3filter.ValidateResponse(req.Context(), &openapi3filter.ResponseValidationInput{
		RequestValidationInput: input, Status: e.Status, Header: e.Header, Body: io.NopCloser(bytes.NewReader(e.Reply)),
		Options: options,
	})
	if err != nil {
		return fmt.Errorf("reply %d of %s: %w", e.Status, e.Operation, err)
	}
	return nil
}

func (d *description) checkEvent(e githubtest.Event) error {
	name := "webhook-" + strings.ReplaceAll(e.Name+"-"+e.Action, "_", "-")
	schema := d.hooks.Components.Schemas[name]
	if schema == nil {
		return fmt.Errorf("%s is not described", name)
	}
	var payload any
	err := json.Unmarshal(e.Body, &payload)
	if err == nil {
		err = schema.Value.VisitJSON(payload, openapi3.SetSchemaErrorMessageCustomizer(brief))
	}
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}

// brief leaves out the schema and the value, which run to thousands of lines.
func brief(err *openapi3.SchemaError) string {
	if err.Origin != nil {
		return fmt.Sprintf("/%s: %v", strings.Join(err.JSONPointer(), "/"), err.Origin)
	}
	return fmt.Sprintf("/%s: %s", strings.Join(err.JSONPointer(), "/"), err.Reason)
}
