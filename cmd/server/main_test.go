//go:build linux

package main

import (
	"net/http"
	"regexp"
	"strings"
	"sync"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/planward/planward/internal/github/githubtest"
	"github.com/planward/planward/internal/store/pgtest"
	"github.com/planward/planward/internal/testenv"
)

func TestCommandLine(t *testing.T) {
	t.Parallel()
	gh := standIn(t)
	for _, c := range []struct {
		setting string
		args    []string
		status  int
		want    string
	}{
		{"WEBHOOK_SECRET=", nil, 1, "set PLANWARD_WEBHOOK_SECRET"},
		{"PRIVATE_KEY_FILE=" + binary, nil, 1, "not an RSA key"},
		{"DATABASE_URL=" + binary + "/db", nil, 1, "PLANWARD_DATABASE_URL"},
		{"WEBHOOK_SECRET=", []string{"--version"}, 0, "planward server v0.0.0-test"},
		{"WEBHOOK_SECRET=", []string{"--help"}, 0, "PLANWARD_LISTEN"},
		{"WEBHOOK_SECRET=", []string{"healthcheck"}, 1, "connection refused"},
		{"WEBHOOK_SECRET=", []string{"--port", "80"}, 1, "unknown arguments"},
	} {
		cmd := newProcess(t, gh, c.setting).command(c.args...)
		if out, _ := cmd.CombinedOutput(); cmd.ProcessState.ExitCode() != c.status ||
			!strings.Contains(string(out), c.want) {
			t.Errorf("%s %v: status %d, %s", c.setting, c.args, cmd.ProcessState.ExitCode(), out)
		}
	}
}

func TestWithNoAppItPrintsTheSetupLink(t *testing.T) {
	t.Parallel()
	p := newProcess(t, standIn(t), "APP_ID=", "PRIVATE_KEY_FILE=", "WEBHOOK_SECRET=", "LOG_LEVEL=error").start()
	link := regexp.MustCompile(`/setup\?token=\w{26}\n`)
	eventually(t, "the link is printed", func() bool { return link.MatchString(p.log()) })
	p.await(strings.TrimSpace(link.FindString(p.log())), http.StatusOK)
	testenv.Must(t, p.command("healthcheck").Run())
}

// stall holds up the first call that creates a comment. It returns a wait for
// that call, and its release.
func stall(t *testing.T, gh *githubtest.Server) (wait, release func()) {
	reached, released := make(chan bool, 1), make(chan bool)
	var first sync.Once
	gh.Before(func(call githubtest.Call) {
		if call.Method == "POST" && strings.HasSuffix(call.Path, "/comments") {
			first.Do(func() { reached <- true; <-released })
		}
	})
	release = sync.OnceFunc(func() { close(released) })
	t.Cleanup(release)
	return func() { eventually(t, "a comment is posted", func() bool { return len(reached) > 0 }) }, release
}

// openQuietly opens a pull request whose only event comes after its plan.
func (c change) openQuietly(gh *githubtest.Server, repo *githubtest.Repo) (*githubtest.Pull, githubtest.Event) {
	gh.Hold(true)
	pull, events := c.open(repo), gh.Held()
	return pull, events[len(events)-1]
}

func TestSIGTERMDrains(t *testing.T) {
	t.Parallel()
	gh, c := standIn(t), rename(t)
	p, repo := newProcess(t, gh).start(), gh.Repo("acme/infra", c.base)
	wait, release := stall(t, gh)
	running, event := c.openQuietly(gh, repo)
	gh.Deliver(event)
	wait()
	testenv.Must(t, p.cmd.Process.Signal(syscall.SIGTERM))
	p.await("/readyz", http.StatusServiceUnavailable)
	late, event := c.openQuietly(gh, repo)
	if status := gh.Deliver(event); status != http.StatusAccepted {
		t.Errorf("an event during the drain got %d", status)
	}
	release()
	testenv.Must(t, p.cmd.Wait())
	c.wantReviewed(t, running)
	p.start().verdict(late)
	c.wantReviewed(t, late)
}

func TestSIGKILLWhileTheCommentIsPosted(t *testing.T) {
	t.Parallel()
	gh, c := standIn(t), rename(t)
	p := newProcess(t, gh, shortLease()...).start()
	wait, release := stall(t, gh)
	pull, event := c.openQuietly(gh, gh.Repo("acme/infra", c.base))
	gh.Deliver(event)
	wait()
	p.kill()
	release() // GitHub carries the call out, and nobody hears of it
	p.start().verdict(pull)
	c.wantReviewed(t, pull)
}

// shortLease spares the short tests the wait for a dead process's lease.
func shortLease() []string {
	if *full {
		return nil
	}
	return []string{"LEASE=2s"}
}

func TestFullDisk(t *testing.T) {
	t.Parallel()
	gh := standIn(t)
	p := newProcess(t, gh, "REDELIVERY_INTERVAL=1s").start()
	limitFiles := func(size uint64) {
		testenv.Must(t,
			unix.Prlimit(p.cmd.Process.Pid, unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: size, Max: unix.RLIM_INFINITY}, nil))
	}
	throughOutage(t, gh, p, func() { limitFiles(0) }, func() { limitFiles(unix.RLIM_INFINITY) })
}

func TestUnreachablePostgres(t *testing.T) {
	t.Parallel()
	gh, own := standIn(t), new(pgtest.Cluster)
	t.Cleanup(own.Close)
	p := newProcess(t, gh, "REDELIVERY_INTERVAL=1s", "DATABASE_URL="+own.Database(t)).start()
	throughOutage(t, gh, p, own.Stop, func() { own.Start(t) })
}

func throughOutage(t *testing.T, gh *githubtest.Server, p *process, begin, end func()) {
	c := rename(t)
	pull, event := c.openQuietly(gh, gh.Repo("acme/infra", c.base))
	p.await("/readyz", http.StatusOK)
	begin()
	webhook := gh.Deliver(event)
	ready, _ := p.get("/readyz")
	alive, _ := p.get("/healthz")
	if _, metrics := p.get("/metrics"); webhook != 503 || ready != 503 || alive != 200 ||
		!strings.Contains(metrics, "planward_database_up 0") {
		t.Errorf("without its database: /webhook %d, /readyz %d, /healthz %d", webhook, ready, alive)
	}
	end()
	p.await("/readyz", http.StatusOK)
	p.verdict(pull) // with no new event: the refused one is sent again
	c.wantReviewed(t, pull)
}
