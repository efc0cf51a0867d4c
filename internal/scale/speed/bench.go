//go:build unix

package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/planward/planward/internal/scale"
)

// A bench runs programs until the first error, which it keeps.
//
// A child's peak memory starts from its parent's, so all that is large, even
// writing and counting, happens in children.
type bench struct {
	dir, self, planward string
	runs                int
	err                 error
}

type work struct {
	dir     string
	plans   []string
	bytes   float64
	unnamed bool // the plans are given as their folder
}

type usage struct{ seconds, cpu, bytes float64 }

func (b *bench) write(shape scale.Shape, n int) work {
	w := work{dir: filepath.Join(b.dir, string(shape)+strconv.Itoa(n))}
	b.run("", b.self, "write", string(shape), strconv.Itoa(n), w.dir)
	w.plans, _ = filepath.Glob(filepath.Join(w.dir, "plan*.json")) // the pattern is sound
	if len(w.plans) == 0 {
		w.plans, _ = filepath.Glob(filepath.Join(w.dir, scale.PlanFolder, "*.json"))
		w.unnamed = len(w.plans) > 0
	}
	for _, plan := range w.plans {
		if info, err := os.Stat(plan); err == nil {
			w.bytes += float64(info.Size())
		}
	}
	return w
}

func (b *bench) review(w work) []string {
	argv := []string{b.planward, "review", "--format", "json", "--fail-on", "never", "--head", filepath.Join(w.dir,
		"head"), "--base", filepath.Join(w.dir, "base")}
	if w.unnamed {
		return append(argv, filepath.Join(w.dir, scale.PlanFolder))
	}
	for _, plan := range w.plans {
		if parts := strings.Split(filepath.Base(plan), "."); len(parts) == 3 {
			plan = parts[1] + "=" + plan
		}
		argv = append(argv, plan)
	}
	return argv
}

func (b *bench) found(w work) string {
	b.run("", b.review(w)...)
	out, err := exec.Command(b.self, "count", b.output()).Output()
	b.err = errors.Join(b.err, err)
	return string(out)
}

func (b *bench) output() string { return filepath.Join(b.dir, "output") }

func (b *bench) run(dir string, argv ...string) usage {
	if b.err != nil {
		return usage{}
	}
	out, err := os.Create(b.output())
	if b.err = err; err != nil {
		return usage{}
	}
	defer out.Close()
	var complaint strings.Builder
	cmd := exec.Command(argv[0], argv[1:]...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = dir, out, &complaint
	start := time.Now()
	if err := cmd.Run(); err != nil {
		b.err = fmt.Errorf("%s: %w\n%s", argv[0], err, &complaint)
		return usage{}
	}
	u := usage{seconds: time.Since(start).Seconds(), cpu: (cmd.ProcessState.UserTime() +
		cmd.ProcessState.SystemTime()).Seconds()}
	if rusage, ok := cmd.ProcessState.SysUsage().(*syscall.Rusage); ok {
		if u.bytes = float64(rusage.Maxrss); runtime.GOOS != "darwin" {
			u.bytes *= 1024
		}
	}
	return u
}

// measure runs the commands in turn, and returns the median of each.
func (b *bench) measure(commands ...[]string) []usage {
	runs := make([][]usage, len(commands))
	for range max(b.runs, 1) {
		for i, argv := range commands {
			runs[i] = append(runs[i], b.run("", argv...))
		}
	}
	medians := make([]usage, len(commands))
	for i, all := range runs {
		median := func(of func(usage) float64) float64 {
			slices.SortFunc(all, func(a, b usage) int { return cmp.Compare(of(a), of(b)) })
			return of(all[len(all)/2])
		}
		medians[i] = usage{
			seconds: median(func(u usage) float64 { return u.seconds }),
			cpu:     median(func(u usage) float64 { return u.cpu }),
			bytes:   median(func(u usage) float64 { return u.bytes }),
		}
	}
	return medians
}

// compare runs tfautomv once, since it takes a minute. It needs Terraform on PATH.
func (b *bench) compare(tfautomv string) {
	const n = 1000
	w := b.write(scale.Moves, n)
	if b.err != nil {
		return
	}
	ours, found := b.measure(b.review(w))[0], b.found(w)
	theirs := b.run(w.dir, tfautomv, "--preplanned", "--preplanned-file", "plan.json", "--output", "commands")
	commands, err := os.ReadFile(b.output())
	if b.err = errors.Join(b.err, err); b.err != nil {
		return
	}
	fmt.Printf("\n| 1,000 moves | found | time |\n|---|--:|--:|\n| planward | %s | %.3f s |\n| tfautomv | %d | %.1f "+
		"s, %.0f times as long |\n",
		found, ours.seconds, strings.Count(string(commands), "state mv"), theirs.seconds, theirs.seconds/ours.seconds)
}
