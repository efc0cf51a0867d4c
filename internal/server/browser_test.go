package server_test

import (
	"bufio"
	"encoding/json"
	"os"
	"os/exec"
	"testing"
	"time"

	"github.com/planward/planward/internal/testenv"
)

// A browser is one Chromium tab, driven through the DevTools protocol on a pipe.
type browser struct {
	t       *testing.T
	send    *os.File
	replies *bufio.Reader
	lastID  int
	session string
}

func openBrowser(t *testing.T, url string) *browser {
	program := testenv.Tool(t, "chromium")
	theirIn, send, err := os.Pipe()
	testenv.Must(t, err)
	replies, theirOut, err := os.Pipe()
	testenv.Must(t, err)
	//nolint:usetesting // its helpers may outlive it, and t.TempDir would then fail
	profile, err := os.MkdirTemp("", "planward-chromium-")
	testenv.Must(t, err)
	cmd := exec.Command(program, "--headless", "--no-sandbox", "--disable-gpu", "--remote-debugging-pipe",
		"--user-data-dir="+profile,
		"--no-first-run", "--disable-background-networking", "--no-proxy-server",
		"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
	cmd.ExtraFiles = []*os.File{theirIn, theirOut}
	testenv.Must(t, cmd.Start())
	theirIn.Close()
	theirOut.Close()
	t.Cleanup(func() {
		send.Close() // Chromium exits when its pipe closes
		defer time.AfterFunc(10*time.Second, func() { _ = cmd.Process.Kill() }).Stop()
		_ = cmd.Wait()
		replies.Close()
		_ = os.RemoveAll(profile)
	})
	testenv.Must(t, replies.SetDeadline(time.Now().Add(2*time.Minute)))
	b := &browser{t: t, send: send, replies: bufio.NewReader(replies)}
	target := b.call("Target.createTarget", map[string]any{"url": url}).TargetID
	b.session = b.call("Target.attachToTarget", map[string]any{"targetId": target, "flatten": true}).SessionID
	return b
}

type devToolsResult struct {
	TargetID, SessionID string
	Result              struct{ Value any }
}

func (b *browser) call(method string, params map[string]any) devToolsResult {
	b.t.Helper()
	b.lastID++
	request := map[string]any{"id": b.lastID, "method": method, "params": params}
	if b.session != "" {
		request["sessionId"] = b.session
	}
	data, err := json.Marshal(request)
	testenv.Must(b.t, err)
	_, err = b.send.Write(append(data, 0))
	testenv.Must(b.t, err)
	for {
		data, err := b.replies.ReadBytes(0)
		if err != nil {
			b.t.Fatalf("%s %v: %v", method, params, err)
		}
		var reply struct {
			ID     int
			Result devToolsResult
		}
		testenv.Must(b.t, json.Unmarshal(data[:len(data)-1], &reply))
		if reply.ID == b.lastID {
			return reply.Result
		}
	}
}

// on waits until the page has loaded the element, then returns what script makes of it, as e.
func (b *browser) on(id, script string) string {
	b.t.Helper()
	expression := `(e => e && document.readyState == "complete" ? String(` + script + `) : null)` +
		`(document.getElementById("` + id + `"))`
	for ; ; time.Sleep(20 * time.Millisecond) {
		if value, ok := b.call("Runtime.evaluate", map[string]any{"expression": expression}).Result.Value.(string); ok {
			return value
		}
	}
}

func (b *browser) click(id string) { b.on(id, "e.click()") }

func (b *browser) typeInto(id, text string) {
	b.on(id, "e.focus()")
	b.call("Input.insertText", map[string]any{"text": text})
}
