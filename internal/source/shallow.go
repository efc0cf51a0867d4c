package source

import (
	"bytes"
	"context"
	"encoding/base64"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"time"
)

// IsShallow reports whether the checkout lacks some of its history, as that of actions/checkout does.
func (g *Git) IsShallow(ctx context.Context) bool {
	out, _ := runGit(ctx, g.dir, "rev-parse", "--is-shallow-repository")
	return string(bytes.TrimSpace(out)) == "true"
}

// fetchTimeout bounds each call to the remote.
const fetchTimeout = time.Minute

var commitID = regexp.MustCompile(`^[0-9a-f]{40,64}$`)

// FetchTips fetches from origin, without their history, the commits that refs name: branches, HEAD or commits. It
// returns those that it got, and moves no ref of the checkout.
func (g *Git) FetchTips(ctx context.Context, refs []string) []string {
	var commits, names []string
	for _, ref := range refs {
		switch {
		case commitID.MatchString(ref):
			commits = append(commits, ref)
		case ref == "HEAD":
			names = append(names, ref)
		default:
			names = append(names, "refs/heads/"+strings.TrimPrefix(ref, "origin/"))
		}
	}
	if len(names) > 0 {
		listed, _ := g.remote(ctx, append([]string{"ls-remote", "origin"}, names...)...)
		for line := range strings.Lines(string(listed)) {
			commit, _, _ := strings.Cut(line, "\t")
			commits = append(commits, commit)
		}
	}
	if len(commits) == 0 {
		return nil
	}
	fetch := []string{"fetch", "--depth=1", "--no-tags", "--no-recurse-submodules", "origin"}
	if _, err := g.remote(ctx, append(fetch, commits...)...); err != nil {
		return nil
	}
	return commits
}

// remote runs a git command that talks to origin, and never prompts. In a workflow it signs in with the job's token,
// since the checkout may have kept no credentials.
func (g *Git) remote(ctx context.Context, args ...string) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, fetchTimeout)
	defer cancel()
	git := exec.CommandContext(ctx, "git", append([]string{"-C", g.dir}, args...)...)
	git.Env, git.WaitDelay = append(os.Environ(), "GIT_TERMINAL_PROMPT=0"), time.Second
	if token, server := os.Getenv("GITHUB_TOKEN"), os.Getenv("GITHUB_SERVER_URL"); token != "" && server != "" {
		key := "http." + server + "/.extraheader"
		header := "Authorization: Basic " + base64.StdEncoding.EncodeToString([]byte("x-access-token:"+token))
		// The empty value drops the checkout's own header, since GitHub refuses two.
		git.Env = append(git.Env, "GIT_CONFIG_COUNT=2",
			"GIT_CONFIG_KEY_0="+key, "GIT_CONFIG_VALUE_0=", "GIT_CONFIG_KEY_1="+key, "GIT_CONFIG_VALUE_1="+header)
	}
	return git.Output()
}
