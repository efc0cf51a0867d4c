package e2e

import (
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/planward/planward/internal/github/githubtest"
	"github.com/planward/planward/internal/testenv"
)

// patience ends a wait that would otherwise hang. It is no measure of speed.
const patience = 3 * time.Minute

var (
	bin string
	// build waits for a test that needs the programs, since most skip without Terraform.
	build = sync.OnceValues(func() ([]byte, error) {
		return exec.Command("go", "build", "-ldflags=-s -w", "-o", bin, "../../cmd/planward",
			"../../cmd/server").CombinedOutput()
	})
)

func TestMain(m *testing.M) {
	var err error
	if bin, err = os.MkdirTemp("", "planward-e2e-"); err != nil {
		panic(err)
	}
	defer os.RemoveAll(bin)
	m.Run()
}

// programs returns the folder that holds planward and server.
func programs(t *testing.T) string {
	t.Helper()
	if out, err := build(); err != nil {
		t.Fatalf("go build: %v\n%s", err, out)
	}
	return bin
}

// A service is the built server, to which the stand-in sends signed webhooks.
type service struct {
	t  *testing.T
	gh *githubtest.Server
}

func serve(t *testing.T) service {
	gh := githubtest.New(githubtest.Options{})
	t.Cleanup(gh.Close)
	dir, address := t.TempDir(), testenv.FreeAddress(t)
	testenv.Must(t, os.WriteFile(filepath.Join(dir, "key.pem"), gh.PrivateKey, 0o600))
	var log strings.Builder
	cmd := exec.CommandContext(t.Context(), filepath.Join(programs(t), "server"))
	cmd.Dir, cmd.Stderr = dir, &log
	cmd.Env = []string{
		fmt.Sprint("PLANWARD_APP_ID=", githubtest.AppID), "PLANWARD_PRIVATE_KEY_FILE=key.pem",
		"PLANWARD_WEBHOOK_SECRET=" + gh.WebhookSecret,
		"PLANWARD_GITHUB_API_URL=" + gh.APIURL, "PLANWARD_LISTEN=" + address, "TMPDIR=" + dir,
	}
	testenv.Must(t, cmd.Start())
	t.Cleanup(func() {
		_ = cmd.Wait() // the test's context has killed it
		if t.Failed() {
			t.Logf("the server's log:\n%s", &log)
		}
	})
	s := service{t, gh}
	s.await("the server is ready", func() bool {
		resp, err := http.Get("http://" + address + "/readyz")
		if err != nil {
			return false
		}
		defer resp.Body.Close()
		return resp.StatusCode == http.StatusOK
	})
	gh.SendTo("http://" + address + "/webhook")
	return s
}

func (s service) await(what string, done func() bool) {
	s.t.Helper()
	for deadline := time.Now().Add(patience); !done(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			s.t.Fatal("waited in vain until", what)
		}
	}
}

// wantCheck waits for the verdict on the pull request's head.
func (s service) wantCheck(pull *githubtest.Pull, conclusion string) {
	s.t.Helper()
	s.await("the check concludes", func() bool { return pull.Check().Conclusion != "" })
	if check := pull.Check(); check.Conclusion != conclusion {
		s.t.Fatalf("the check ended in %s, want %s: %s\n%s\n%s", check.Conclusion, conclusion, check.Title,
			check.Summary, check.Text)
	}
}

// comment waits until the only comment, which is written after the check, says something.
func (s service) comment(pull *githubtest.Pull, says string) githubtest.Comment {
	s.t.Helper()
	s.await("the only comment says "+says, func() bool {
		comments := pull.BotComments()
		return len(comments) == 1 && strings.Contains(comments[0].Body, says)
	})
	return pull.BotComments()[0]
}
