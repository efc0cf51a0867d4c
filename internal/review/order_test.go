package review_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/planward/planward/internal/github/githubtest"
	"github.com/planward/planward/internal/server"
)

// Whatever the order of its events, with repeats and with pushes between them,
// the check never passes before every plan for its commit exists, and it ends
// concluded, with one comment.
func TestEventsInAnyOrder(t *testing.T) {
	stories := map[string]story{"app": update(t, "app"), "net": mended(t, "net")}
	base, head := join(stories["app"].base, stories["net"].base), join(stories["app"].head, stories["net"].head)
	w := newServerScene(t, githubtest.Options{NoRateLimits: true}, func(*server.Config) {}, base)
	w.gh.Hold(true)

	for seed := range uint64(12) {
		random := rand.New(rand.NewPCG(seed, 0))
		var (
			pull    = w.open(head, files{"seed": fmt.Sprint(seed)})
			planned = map[string]int{pull.Head(): 0} // plans uploaded, by commit
			steps   []func()                         // what CI has yet to do, for any commit
			events  []githubtest.Event
		)
		startCI := func() {
			run := pull.StartRun(jobs("plan (app)", "plan (net)"))
			for _, root := range []string{"app", "net"} {
				steps = append(steps, func() {
					if random.IntN(4) == 0 {
						run.Finish("plan ("+root+")", "failure")
						return
					}
					planned[run.HeadSHA]++
					run.Finish("plan ("+root+")", "success", stories[root].raw("tfplan-"+root))
				})
			}
		}
		startCI()
		for pushes := random.IntN(3); ; {
			for commit, plans := range planned {
				passed := slices.ContainsFunc(w.repo.Checks(commit), func(c githubtest.Check) bool { return c.Conclusion == "success" })
				if passed && plans < len(stories) {
					t.Fatalf("seed %d: the check passed with %d plans", seed, plans)
				}
			}
			if events = append(events, w.gh.Held()...); pushes+len(steps)+len(events) == 0 {
				if w.settle(); len(w.gh.Held()) == 0 { // the rest are the App's own
					break
				}
			}
			switch choice := random.IntN(10); {
			case choice == 0 && pushes > 0:
				pushes--
				planned[pull.Push(files{"push": fmt.Sprint(pushes)})] = 0
				startCI()
			case choice < 3 && len(steps) > 0:
				i := random.IntN(len(steps))
				steps[i]()
				steps = slices.Delete(steps, i, i+1)
			case choice == 3:
				w.settle()
			case len(events) > 0:
				i := random.IntN(len(events))
				if w.gh.Deliver(events[i]); choice > 4 {
					events = slices.Delete(events, i, i+1)
				}
			}
		}
		t.Log("seed", seed)
		if planned[pull.Head()] == len(stories) {
			w.expect(pull.Head(), "success")
		} else {
			w.expect(pull.Head(), "failure", "plan-missing")
		}
		w.sticky(pull, pull.Head()[:7], "!stale")
	}
}
