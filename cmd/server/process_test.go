//go:build linux

package main

import (
	"bytes"
	"context"
	"flag"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/planward/planward/internal/github/githubtest"
	"github.com/planward/planward/internal/store/pgtest"
	"github.com/planward/planward/internal/testenv"
)

var (
	full = flag.Bool("full", false, "run the fault and limit tests at full size, which takes minutes")
	seed = flag.Uint64("seed", 1, "the seed of the fault test")

	binary  string
	cluster pgtest.Cluster
)

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "planward-server-")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir)
	defer cluster.Close()
	binary = filepath.Join(dir, "server")
	if out, err := exec.Command("go", "build", "-o", binary, "-ldflags=-s -w -X main.version=v0.0.0-test",
		".").CombinedOutput(); err != nil {
		panic(fmt.Sprintf("go build: %v\n%s", err, out))
	}
	m.Run()
}

// A process is the built server, which can be killed and started again.
type process struct {
	t        testing.TB
	dir, url string
	env      []string
	cmd      *exec.Cmd

	mu     sync.Mutex
	output bytes.Buffer // of all its lives
}

// newProcess prepares a server with only the required variables, and the extra
// ones given as NAME=VALUE without their prefix.
func newProcess(t testing.TB, gh *githubtest.Server, extra ...string) *process {
	address := testenv.FreeAddress(t)
	p := &process{t: t, dir: t.TempDir(), url: "http://" + address}
	key := filepath.Join(t.TempDir(), "key.pem")
	testenv.Must(t, os.WriteFile(key, gh.PrivateKey, 0o600))
	p.env = []string{"TMPDIR=" + p.dir}
	for _, setting := range append([]string{
		fmt.Sprint("APP_ID=", githubtest.AppID), "PRIVATE_KEY_FILE=" + key, "WEBHOOK_SECRET=" + gh.WebhookSecret,
		"GITHUB_API_URL=" + gh.APIURL, "DATABASE_URL=" + filepath.Join(p.dir, "planward.db"), "LISTEN=" + address,
	}, extra...) {
		p.env = append(p.env, "PLANWARD_"+setting)
	}
	gh.SendTo(p.url + "/webhook")
	t.Cleanup(func() {
		p.kill()
		if log := p.log(); t.Failed() {
			t.Logf("the server's last words:\n%s", log[max(0, len(log)-4000):])
		}
	})
	return p
}

func (p *process) command(args ...string) *exec.Cmd {
	cmd := exec.Command(binary, args...)
	cmd.Dir, cmd.Env, cmd.SysProcAttr = p.dir, p.env, &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	return cmd
}

func (p *process) launch() {
	p.cmd = p.command()
	p.cmd.Stdout, p.cmd.Stderr = p, p
	testenv.Must(p.t, p.cmd.Start())
}

func (p *process) start() *process {
	p.t.Helper()
	p.launch()
	p.await("/healthz", http.StatusOK)
	return p
}

func (p *process) kill() {
	if p.cmd != nil {
		_ = p.cmd.Process.Kill()
		_ = p.cmd.Wait()
	}
}

func (p *process) Write(data []byte) (int, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.output.Write(data)
}

func (p *process) log() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.output.String()
}

// get returns status 0 when nothing answers.
func (p *process) get(path string) (int, string) {
	resp, err := http.Get(p.url + path)
	if err != nil {
		return 0, ""
	}
	defer resp.Body.Close()
	body, _ := io.ReadAll(resp.Body)
	return resp.StatusCode, string(body)
}

func (p *process) await(path string, want int) {
	p.t.Helper()
	eventually(p.t, fmt.Sprint(path, " gives ", want), func() bool {
		status, _ := p.get(path)
		return status == want
	})
}

func (p *process) idle() bool {
	_, metrics := p.get("/metrics")
	return strings.Contains(metrics, "\nplanward_queue_depth 0\n")
}

// peakMiB is the most memory that the running process has held.
func (p *process) peakMiB() float64 {
	_, rest, _ := strings.Cut(string(testenv.ReadFile(p.t, fmt.Sprintf("/proc/%d/status", p.cmd.Process.Pid))),
		"VmHWM:")
	var kib float64
	_, err := fmt.Sscan(rest, &kib)
	testenv.Must(p.t, err)
	return kib / 1024
}

// patience ends a wait that would otherwise hang. It is no measure of speed.
const patience = 5 * time.Minute

func eventually(t testing.TB, what string, done func() bool) {
	t.Helper()
	within(t, patience, what, done)
}

func within(t testing.TB, limit time.Duration, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(limit); !done(); time.Sleep(25 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("waited in vain until", what)
		}
	}
}

// A change is a case from testdata, with the verdict that it must get.
type change struct {
	base, files githubtest.Files
	plan        string
	verdict     string
}

func loadChange(t testing.TB, name, verdict string) change {
	dir := testenv.Path(t, "testdata", name)
	base, err := githubtest.ReadFiles(os.DirFS(dir + "/base"))
	testenv.Must(t, err)
	head, err := githubtest.ReadFiles(os.DirFS(dir + "/head"))
	testenv.Must(t, err)
	return change{base, githubtest.Changes(base, head), string(testenv.ReadFile(t, dir+"/plan.json")), verdict}
}

// rename lacks its moved block.
func rename(t testing.TB) change { return loadChange(t, "rules/missed-move", "failure") }

func (c change) artifact() githubtest.Artifact {
	return githubtest.Zip("tfplan", githubtest.Files{"plan.json": c.plan})
}

func (c change) open(repo *githubtest.Repo) *githubtest.Pull {
	pull := repo.OpenPull(githubtest.PullSpec{Files: c.files})
	pull.RunCI(c.artifact())
	return pull
}

func (p *process) verdict(pull *githubtest.Pull) githubtest.Check {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.t.Context(), patience)
	defer cancel()
	_, err := pull.AwaitVerdict(ctx)
	testenv.Must(p.t, err)
	eventually(p.t, "the queue is empty", p.idle)
	return pull.Check()
}

// wantReviewed tells the right verdict from a failure for any other cause.
func (c change) wantReviewed(t testing.TB, pull *githubtest.Pull) {
	t.Helper()
	check, comments := pull.Check(), pull.BotComments()
	if check.Conclusion != c.verdict || len(comments) != 1 ||
		strings.Contains(comments[0].Body, "moved {") != (c.verdict == "failure") {
		t.Errorf("%s#%d: %s %q (%s) with %d comments, want %s", pull.Repo.FullName(), pull.Number,
			check.Status, check.Conclusion, check.Title, len(comments), c.verdict)
	}
}

func standIn(t testing.TB) *githubtest.Server {
	gh := githubtest.New(githubtest.Options{})
	t.Cleanup(gh.Close)
	return gh
}
