package github

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"
)

func TestCreatingContentIsPaced(t *testing.T) {
	for api, want := range map[string]bool{"": true, "https://api.acme.ghe.com": true,
		"https://git.example.com/api/v3": false} {
		if app, err := newAnonymous(Config{APIURL: api}); err != nil || app.transport(1).limiter.paced != want {
			t.Errorf("%q: paced is not %t (%v)", api, want, err)
		}
	}

	s := newScript(t)
	p := s.app.transport(1).limiter
	p.paced = true
	s.inTurn("POST /repos/o/r/issues/comments/1/reactions", ok(`{}`))
	s.inTurn("GET /repos/o/r/pulls/1", ok(`{}`))
	s.inTurn("POST /repos/o/r/check-runs", ok(`{"id": 1}`))
	for range commentAllowance.perMinute {
		if err := s.repo.React(t.Context(), 1, "+1"); err != nil {
			t.Fatal(err)
		}
	}
	until, deferred := DeferredUntil(s.repo.React(t.Context(), 1, "+1"))
	if sent := s.count("POST /repos"); !deferred || sent != commentAllowance.perMinute ||
		time.Until(until) > time.Minute {
		t.Fatalf("sent %d; deferred %t until %v", sent, deferred, until)
	}
	if _, err := s.repo.PullRequest(t.Context(), 1); err != nil {
		t.Errorf("a read was held back: %v", err)
	}
	if _, err := s.repo.CreateCheck(t.Context(), Check{}); err != nil {
		t.Errorf("a check was held back behind comments: %v", err)
	}
}

func TestCommentsLeaveRoomForChecksInEveryHour(t *testing.T) {
	p, start := &limiter{paced: true}, time.Now()
	var sent []time.Time
	checksRefused := 0
	// For three hours, a comment is wanted every second and a check every half minute.
	for second := range 3 * 3600 {
		now := start.Add(time.Duration(second) * time.Second)
		if p.admit(now, commentAllowance) == nil {
			sent = append(sent, now)
		}
		if second%30 != 0 {
			continue
		}
		if p.admit(now, checkAllowance) != nil {
			checksRefused++
		} else {
			sent = append(sent, now)
		}
	}
	for window, limit := range map[time.Duration]int{time.Minute: 80, time.Hour: 500} {
		for i := limit; i < len(sent); i++ {
			if sent[i].Sub(sent[i-limit]) < window {
				t.Fatalf("more than %d creations within %v", limit, window)
			}
		}
	}
	if checksRefused > 0 || len(sent) < 3*commentAllowance.perHour {
		t.Errorf("%d checks were refused, and %d creations sent", checksRefused, len(sent))
	}
}

func TestARepeatedReadIsConditional(t *testing.T) {
	s := newScript(t)
	comments, notModified := pageSize, 0
	s.HandleFunc("GET /repos/o/r/issues/1/comments", func(w http.ResponseWriter, r *http.Request) {
		count := min(comments, pageSize)
		if r.FormValue("page") == "2" {
			count = comments - pageSize
		}
		tag := fmt.Sprintf(`"%s-%d"`, r.FormValue("page"), count)
		w.Header().Set("ETag", tag)
		w.Header().Set("Cache-Control", "private, max-age=60")
		if r.Header.Get("If-None-Match") == tag {
			notModified++
			w.WriteHeader(http.StatusNotModified)
			return
		}
		fmt.Fprintf(w, "[%s]", strings.TrimSuffix(strings.Repeat("{},", count), ","))
	})
	// The second time the first page is the same, though the list has grown.
	for ; comments <= pageSize+1; comments++ {
		if got, err := s.repo.Comments(t.Context(), 1); err != nil || len(got) != comments {
			t.Fatalf("got %d of %d comments (%v)", len(got), comments, err)
		}
	}
	if notModified != 1 {
		t.Errorf("%d replies were 304, want 1", notModified)
	}
}
