// Package pgtest runs a real PostgreSQL on loopback for tests.
//
// Each test gets a database of its own in a cluster that a package's tests can
// share, because starting one takes longer than most tests. The cluster does
// not sync to disk: it outlives a killed client, not a power cut.
package pgtest

import (
	"database/sql"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"
	"time"

	_ "github.com/jackc/pgx/v5/stdlib" // registers the "pgx" driver

	"github.com/planward/planward/internal/testenv"
)

// A Cluster starts at its first use. The zero value is ready; call Close when done.
type Cluster struct {
	mu        sync.Mutex
	dir       string
	address   string
	server    *exec.Cmd
	databases int
}

// Database returns the URL of a new, empty database.
func (c *Cluster) Database(t testing.TB) string {
	t.Helper()
	c.Start(t)
	c.mu.Lock()
	defer c.mu.Unlock()
	c.databases++
	name := fmt.Sprint("test", c.databases)
	if err := c.exec("CREATE DATABASE " + name); err != nil {
		t.Fatal(err)
	}
	return c.url(name)
}

func (c *Cluster) url(database string) string {
	return fmt.Sprintf("postgres://planward@%s/%s?sslmode=disable", c.address, database)
}

func (c *Cluster) exec(statement string) error {
	db, err := sql.Open("pgx", c.url("postgres"))
	if err != nil {
		return err
	}
	defer db.Close()
	_, err = db.Exec(statement)
	return err
}

// Start starts the cluster, with its earlier data and address if it was stopped.
func (c *Cluster) Start(t testing.TB) {
	t.Helper()
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.server != nil {
		return
	}
	initdb, postgres := testenv.Tool(t, "initdb"), testenv.Tool(t, "postgres")
	if c.dir == "" {
		//nolint:usetesting // the cluster outlives the test that starts it
		dir, err := os.MkdirTemp("", "planward-postgres-")
		if err != nil {
			t.Fatal(err)
		}
		c.dir, c.address = dir, testenv.FreeAddress(t)
		if out, err := c.command(t, initdb, "--no-sync", "--auth=trust", "--username=planward", "--encoding=UTF8",
			"--locale=C").CombinedOutput(); err != nil {
			t.Fatalf("initdb: %v\n%s", err, out)
		}
	}
	host, port, _ := net.SplitHostPort(c.address)
	server := c.command(t, postgres, "-F", "-h", host, "-p", port, "-k", "", "-c", "max_connections=200")
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	c.server = server
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(50 * time.Millisecond) {
		err := c.exec("SELECT 1")
		if err == nil {
			return
		}
		if time.Now().After(deadline) {
			t.Fatalf("PostgreSQL did not start: %v", err)
		}
	}
}

func (c *Cluster) command(t testing.TB, program string, args ...string) *exec.Cmd {
	cmd := exec.Command(program, append([]string{"-D", filepath.Join(c.dir, "data")}, args...)...)
	cmd.Dir = c.dir
	if err := leaveRoot(cmd); err != nil {
		t.Fatal(err)
	}
	return cmd
}

// Stop shuts the cluster down, cutting off its clients.
func (c *Cluster) Stop() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.server == nil {
		return
	}
	if c.server.Process.Signal(os.Interrupt) != nil {
		_ = c.server.Process.Kill()
	}
	_ = c.server.Wait()
	c.server = nil
}

// Close stops the cluster and removes its data.
func (c *Cluster) Close() {
	c.Stop()
	_ = os.RemoveAll(c.dir)
}
