package conform

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/planward/planward/internal/github/githubtest"
)

func TestDeparturesAreCaught(t *testing.T) {
	d := describe(t)
	if d == nil {
		t.Skip("needs the OpenAPI description")
	}
	exchange := func(request string, status int, reply string) error {
		req := httptest.NewRequest("POST", "/", nil)
		req.Header.Set("Content-Type", "application/json")
		return d.checkExchange(githubtest.Exchange{
			Call: githubtest.Call{Operation: "POST /repos/{owner}/{repo}/git/blobs", Body: []byte(request),
				Status: status},
			Request: req, Params: map[string]string{"owner": "a", "repo": "b"},
			Header: http.Header{"Content-Type": {"application/json"}}, Reply: []byte(reply),
		})
	}
	const request, reply = `{"content": ""}`, `{"sha": "", "url": ""}`
	if err := exchange(request, 201, reply); err != nil {
		t.Fatal(err)
	}
	for want, err := range map[string]error{
		`"content" is missing`:    exchange(`{}`, 201, reply),
		`"url" is missing`:        exchange(request, 201, `{"sha": ""}`),
		`status is not supported`: exchange(request, 200, reply),
		`"merge_group" is missing`: d.checkEvent(githubtest.Event{Name: "merge_group", Action: "checks_requested",
			Body: []byte(`{"action": "checks_requested"}`)}),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
