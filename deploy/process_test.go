package deploy

import (
	"io"
	"net/http"
	"testing"

	"github.com/planward/planward/internal/testenv"
)

func get(t *testing.T, url string) string {
	t.Helper()
	resp, err := http.Get(url)
	testenv.Must(t, err)
	defer resp.Body.Close()
	body, err := io.ReadAll(resp.Body)
	testenv.Must(t, err)
	return string(body)
}
