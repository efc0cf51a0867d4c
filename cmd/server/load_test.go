//go:build linux

package main

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/planward/planward/internal/github/githubtest"
)

var (
	loadPulls    = flag.Int("pulls", 200, "how many pull requests BenchmarkLoad plays")
	withWorkflow = flag.Bool("workflow", false, "give each repository of a load the workflow file that plans it")
)

const planWorkflow = `on: pull_request
jobs:
  plan:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: terraform plan -out=tfplan && terraform show -json tfplan > plan.json
      - uses: actions/upload-artifact@v4
        with: {name: tfplan, path: plan.json}
`

// A load is many pull requests, half of them renames without their block and
// half with it. One in five comes from a fork.
type load struct {
	changes [2]change
	repos   []*githubtest.Repo
	pulls   []*githubtest.Pull
}

func newLoad(t testing.TB, gh *githubtest.Server, pulls, installations int) *load {
	l := &load{changes: [2]change{rename(t), loadChange(t, "rules/missed-move-clean-moved", "success")},
		pulls: make([]*githubtest.Pull, pulls)}
	base := l.changes[0].base
	if *withWorkflow {
		base[".github/workflows/terraform.yml"] = planWorkflow
	}
	for i := range installations {
		l.repos = append(l.repos, gh.Repo(fmt.Sprintf("owner%d/infra", i), base))
	}
	return l
}

func (l *load) change(i int) change { return l.changes[i/len(l.repos)%2] }

// patience grows with the load, so that a large one on a busy machine is not taken for a hang.
func (l *load) patience() time.Duration { return patience + time.Duration(len(l.pulls))*time.Second }

// open plays pull request i from its opening to the end of its CI.
func (l *load) open(i int) {
	c := l.change(i)
	l.pulls[i] = l.repos[i%len(l.repos)].OpenPull(githubtest.PullSpec{Files: c.files, Fork: i%5 == 4,
		Author: fmt.Sprint("author", i)})
	l.pulls[i].RunCI(c.artifact())
}

func (l *load) concluded() bool {
	return !slices.ContainsFunc(l.pulls, func(p *githubtest.Pull) bool {
		return p.Check().Status != "completed" || len(p.BotComments()) == 0
	})
}

func (l *load) wantReviewed(t testing.TB) {
	t.Helper()
	for i, pull := range l.pulls {
		l.change(i).wantReviewed(t, pull)
		if n := len(pull.Reviews()); n > 1 {
			t.Errorf("%s#%d has %d reviews", pull.Repo.FullName(), pull.Number, n)
		}
	}
}

func TestFaults(t *testing.T) {
	t.Parallel()
	pulls, installations, kills, pace := 8, 4, 2, 100*time.Millisecond
	if *full {
		pulls, installations, kills, pace = 200, 20, 12, 300*time.Millisecond
	}
	for name, replicas := range map[string]int{"sqlite": 1, "postgres": 1, "postgres-replicas": 2} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			gh, settings := standIn(t), shortLease()
			if name != "sqlite" {
				settings = append(settings, "DATABASE_URL="+cluster.Database(t))
			}
			if !*full {
				settings = append(settings, "REDELIVERY_INTERVAL=1s")
			}
			var servers []*process
			var urls []string
			for range replicas { // they start together, on an empty database
				p := newProcess(t, gh, settings...)
				p.launch()
				servers, urls = append(servers, p), append(urls, p.url+"/webhook")
			}
			for _, p := range servers {
				p.await("/readyz", http.StatusOK)
			}
			gh.SendTo(urls...)
			gh.SetChaos(githubtest.Chaos{Seed: *seed, BadGateway: 0.3, DropReply: 0.05, RateLimit: 0.01})

			l, dice := newLoad(t, gh, pulls, installations), rand.New(rand.NewPCG(*seed, 1))
			fatal := dice.Perm(pulls)[:kills]
			var restarted time.Time
			for i := range pulls {
				l.open(i)
				time.Sleep(time.Duration(dice.Int64N(int64(2 * pace))))
				if slices.Contains(fatal, i) {
					p := servers[dice.IntN(replicas)]
					p.kill()
					p.launch() // the next events meet a closed port
					restarted = time.Now()
				}
			}
			opened := time.Now()
			eventually(t, "all are concluded", func() bool { return l.concluded() && servers[0].idle() })
			l.wantReviewed(t)
			t.Logf("%d calls; concluded %v after the last pull request and %v after the last restart", len(gh.Calls()),
				time.Since(opened).Round(time.Second), time.Since(restarted).Round(time.Second))
		})
	}
}

// BenchmarkLoad sends the events of many pull requests, ten for each installation,
// with the stand-in and the server on one machine. In "burst" all CI has ended
// and eight senders deliver as fast as they are answered. In "steady" the
// server takes each pull request's opening, the start of its CI and its end in
// turn, so each costs several reviews.
func BenchmarkLoad(b *testing.B) {
	plays := map[string]func(*testing.B, *githubtest.Server, *process, *load) time.Time{"burst": burst,
		"steady": steady}
	for database, replicas := range map[string]int{"sqlite": 1, "postgres": 1, "replicas": 2} {
		for name, play := range plays {
			b.Run(database+"/"+name, func(b *testing.B) {
				for b.Loop() {
					gh, settings := standIn(b), []string{}
					if database != "sqlite" {
						settings = append(settings, "DATABASE_URL="+cluster.Database(b))
					}
					var servers []*process
					var urls []string
					for range replicas {
						p := newProcess(b, gh, settings...).start()
						servers, urls = append(servers, p), append(urls, p.url+"/webhook")
					}
					gh.SendTo(urls...)
					l := newLoad(b, gh, *loadPulls, max(*loadPulls/10, 1))
					began := play(b, gh, servers[0], l)
					concluded := func() bool { return servers[0].idle() && l.concluded() }
					within(b, l.patience(), "all are concluded", concluded)
					b.ReportMetric(time.Since(began).Seconds(), "drain-s")
					l.wantReviewed(b)
					reportLoad(b, gh, servers, l)
					for _, p := range servers {
						p.kill()
					}
				}
			})
		}
	}
}

func burst(_ *testing.B, gh *githubtest.Server, _ *process, l *load) time.Time {
	gh.Hold(true)
	for i := range l.pulls {
		l.open(i)
	}
	events, began := gh.Held(), time.Now()
	gh.Hold(false)
	var senders sync.WaitGroup
	for share := range slices.Chunk(events, len(events)/8) {
		senders.Go(func() {
			for _, event := range share {
				gh.Deliver(event)
			}
		})
	}
	senders.Wait()
	return began
}

func steady(b *testing.B, _ *githubtest.Server, p *process, l *load) time.Time {
	began, runs := time.Now(), make([]*githubtest.Run, len(l.pulls))
	for _, phase := range []func(int){
		func(i int) {
			l.pulls[i] = l.repos[i%len(l.repos)].OpenPull(githubtest.PullSpec{Files: l.change(i).files})
		},
		func(i int) { runs[i] = l.pulls[i].StartRun(githubtest.RunSpec{}) },
		func(i int) { runs[i].Finish("plan", "success", l.change(i).artifact()) },
	} {
		for i := range l.pulls {
			phase(i)
		}
		within(b, l.patience(), "the queue is empty", p.idle)
	}
	return began
}

func reportLoad(b *testing.B, gh *githubtest.Server, servers []*process, l *load) {
	var answers []time.Duration
	for _, d := range gh.Deliveries() {
		if d.Status != http.StatusAccepted {
			b.Errorf("%s %s got %d", d.Name, d.Action, d.Status)
		}
		answers = append(answers, d.Took)
	}
	slices.Sort(answers)
	calls := float64(len(gh.Calls()))
	b.ReportMetric(answers[len(answers)/2].Seconds()*1000, "ack-p50-ms")
	b.ReportMetric(answers[len(answers)*99/100].Seconds()*1000, "ack-p99-ms")
	b.ReportMetric(calls/float64(len(l.pulls)), "calls/pull")
	counted := slices.DeleteFunc(gh.Calls(), func(c githubtest.Call) bool { return !c.Counted() })
	b.ReportMetric(float64(len(counted))/float64(len(l.pulls)), "counted/pull")
	reviews, peak := 0, 0.0
	for _, p := range servers {
		reviews, peak = reviews+strings.Count(p.log(), `"msg":"review"`), max(peak, p.peakMiB())
	}
	b.ReportMetric(calls/float64(reviews), "calls/review")
	b.ReportMetric(peak, "peak-MiB")
	b.ReportMetric(0, "ns/op")
}
