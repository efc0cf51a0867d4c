package review

import (
	"context"
	"crypto/sha256"
	"fmt"
	"slices"

	"github.com/planward/planward/internal/github"
	"github.com/planward/planward/internal/review/gate"
	"github.com/planward/planward/internal/review/publish"
)

// maxShown bounds the findings that a memo lists.
const maxShown = 2000

// Shown are the findings that reviewers have been shown. An acceptance is of
// these, so it cannot cover what a push has changed meanwhile.
type Shown struct {
	Keys []ShownKey `json:"shown,omitempty"`
	// Digest stands for all findings of the last review, since Keys may be cut short.
	Digest string `json:"shown_digest,omitempty"`
	// Round counts the reviews that have shown something new.
	Round int `json:"round,omitempty"`
	// WrittenIn gives the round in which a comment with commands was written.
	// Its event may be delivered rounds later.
	WrittenIn map[int64]int `json:"written_in,omitempty"`
}

// A ShownKey is a finding, and the round that first showed it.
type ShownKey struct {
	gate.Key
	Round int `json:"round,omitempty"`
}

// before returns the findings that were shown before a comment was written.
func (s Shown) before(comment int64, current []gate.Key) []gate.Key {
	round, earlier := s.WrittenIn[comment]
	var keys []gate.Key
	if !earlier && digestOfKeys(current) == s.Digest {
		keys = slices.Clone(current)
	}
	for _, k := range s.Keys {
		if !earlier || k.Round <= round {
			keys = append(keys, k.Key)
		}
	}
	return keys
}

func digestOfKeys(keys []gate.Key) string {
	lines := make([]string, len(keys))
	for i, k := range keys {
		lines[i] = fmt.Sprintf("%q", []string{k.Root, k.Workspace, k.Rule, k.Target, k.Binding})
	}
	slices.Sort(lines)
	return fmt.Sprintf("%.16x", sha256.Sum256(fmt.Append(nil, lines)))
}

// recordShown notes the findings that are about to be published. Those of a root
// whose plan is awaited stay, since the stale comment still shows them.
func (a *attempt) recordShown(ctx context.Context, pr github.PullRequest, current []gate.Key, v publish.Verdict) error {
	shown := &a.Memo.Shown
	rounds := map[gate.Key]int{}
	for _, k := range shown.Keys {
		rounds[k.Key] = k.Round
	}
	visible := gate.Keys(v.Report)
	sum := digestOfKeys(current)
	if len(visible) != len(current) { // the gate has left some out
		sum = ""
	}
	isNew := func(k gate.Key) bool { _, known := rounds[k]; return !known }
	if (sum == "" || sum != shown.Digest) && slices.ContainsFunc(visible, isNew) {
		if err := a.recordCommands(ctx, pr); err != nil {
			return err
		}
		shown.Round++
	}

	var keys []ShownKey
	for _, k := range visible {
		round, known := rounds[k]
		if !known {
			round = shown.Round
		}
		keys = append(keys, ShownKey{k, round})
	}
	for _, k := range visible {
		delete(rounds, k)
	}
	awaited := map[string]bool{}
	for _, state := range v.Context.Waiting {
		awaited[state.Root] = true
	}
	for _, k := range shown.Keys {
		if _, gone := rounds[k.Key]; gone && awaited[k.Root] {
			keys = append(keys, k)
		}
	}
	shown.Keys, shown.Digest = keys[:min(len(keys), maxShown)], sum
	return nil
}

// recordCommands notes the commands that were written in the round now ending.
func (a *attempt) recordCommands(ctx context.Context, pr github.PullRequest) error {
	if pr.Comments == 0 || pr.Comments == 1 && a.Memo.Published.Comment != 0 {
		return nil // nobody else has commented
	}
	comments, err := a.Repo.Comments(ctx, pr.Number)
	shown := &a.Memo.Shown
	for _, c := range comments {
		if _, noted := shown.WrittenIn[c.ID]; !noted && !c.Bot && len(gate.CommandLines(c.Body)) > 0 {
			if shown.WrittenIn == nil {
				shown.WrittenIn = map[int64]int{}
			}
			shown.WrittenIn[c.ID] = shown.Round
		}
	}
	if github.Final(err) {
		return nil // the check must not wait for comments that cannot be read
	}
	return err
}
