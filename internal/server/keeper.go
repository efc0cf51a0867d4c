package server

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"

	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/review"
	"github.com/planward/planward/internal/review/gate"
	"github.com/planward/planward/internal/review/gather"
	"github.com/planward/planward/internal/review/publish"
	"github.com/planward/planward/internal/store"
)

const memoVersion = 1

type storedMemo struct {
	Version int `json:"version"`
	review.Memo
}

// A keeper is the [review.Keeper] that uses the database, for one leased subject.
type keeper struct {
	store *store.Store
	lease *store.Lease
}

// memo returns the last one saved. Without a memo a review is only slower, so
// one of another version is dropped.
func (k keeper) memo() review.Memo {
	var stored storedMemo
	if json.Unmarshal(k.lease.Memo, &stored) != nil || stored.Version != memoVersion {
		return review.Memo{}
	}
	return stored.Memo
}

func (k keeper) SaveMemo(ctx context.Context, memo review.Memo) error {
	data, err := json.Marshal(storedMemo{memoVersion, memo})
	if err != nil || bytes.Equal(data, k.lease.Memo) {
		return err
	}
	return k.lease.SaveMemo(ctx, data)
}

func (k keeper) CheckLease(ctx context.Context) error { return k.lease.Renew(ctx) }

func (k keeper) Requests(ctx context.Context) ([]review.Request, error) {
	commands, err := k.store.Commands(ctx, k.lease.Subject)
	requests := make([]review.Request, len(commands))
	for i, c := range commands {
		r := review.Request{ID: c.ID, Sender: c.Sender, Comment: c.CommentID, Commands: gate.ParseCommands(c.Text)}
		switch {
		case c.Kind == store.RerunCommand:
			r.Rerun, r.Commands = true, []gate.Command{{Verb: gate.Review}}
		case c.Kind == store.ActionCommand && c.Action == publish.ApplyButton:
			r.Commit, r.Commands = c.SHA, []gate.Command{{Verb: gate.Apply}}
		}
		requests[i] = r
	}
	return requests, err
}

func (k keeper) Finish(ctx context.Context, request review.Request) error {
	return k.store.FinishCommand(ctx, k.lease.Subject, store.Command{ID: request.ID})
}

func (k keeper) Decisions(ctx context.Context, pull int) (review.Decisions, error) {
	d, subject := review.Decisions{Accepted: map[gate.Key]report.Acceptance{}}, k.lease.Subject.Repo.Pull(pull)
	acceptances, err := k.store.Acceptances(ctx, subject)
	if err != nil {
		return d, err
	}
	for _, a := range acceptances {
		state := report.StateID{Root: a.Root, Workspace: a.Workspace}
		key := gate.Key{StateID: state, Rule: a.Rule, Target: a.Target, Binding: a.Binding}
		d.Accepted[key] = report.Acceptance{By: a.By, Reason: a.Reason}
	}
	pairings, err := k.store.Pairings(ctx, subject)
	for _, p := range pairings {
		var r report.Rename
		if err := errors.Join(r.From.UnmarshalText([]byte(p.From)), r.To.UnmarshalText([]byte(p.To))); err != nil {
			return d, err
		}
		d = d.With(r, p.Paired)
	}
	return d, err
}

func (k keeper) Accept(ctx context.Context, keys []gate.Key, a report.Acceptance) error {
	rows := make([]store.Acceptance, len(keys))
	for i, key := range keys {
		rows[i] = store.Acceptance{
			Root: key.Root, Workspace: key.Workspace, Rule: key.Rule, Target: key.Target, Binding: key.Binding,
			By: a.By, Reason: a.Reason,
		}
	}
	return k.store.Accept(ctx, k.lease.Subject, rows...)
}

func (k keeper) Pair(ctx context.Context, r report.Rename, paired bool, by string) error {
	return k.store.Pair(ctx, k.lease.Subject,
		store.Pairing{From: r.From.String(), To: r.To.String(), Paired: paired, By: by})
}

func (k keeper) History(ctx context.Context, commit string) (gather.History, error) {
	subject := k.lease.Subject
	head, headErr := k.store.SeeHead(ctx, subject, commit)
	suites, suitesErr := k.store.Suites(ctx, subject.Repo, commit)
	uploads, err := k.store.Uploads(ctx, subject, commit)
	h := gather.History{FirstSeen: head.FirstSeen, Suites: suites, Kept: make([]gather.Kept, len(uploads))}
	h.Open = func(ctx context.Context, kept gather.Kept) ([]byte, error) {
		return k.store.PackedPlan(ctx, subject, commit, kept.ID)
	}
	for i, u := range uploads {
		h.Kept[i].HasPlan = u.HasPlan
		err = errors.Join(err, json.Unmarshal([]byte(u.Description), &h.Kept[i]))
	}
	return h, errors.Join(headErr, suitesErr, err)
}

func (k keeper) Remember(ctx context.Context, commit string, plans *gather.Plans) error {
	watch, err := json.Marshal(plans.Watch)
	if err != nil {
		return err
	}
	uploads := make([]store.Upload, len(plans.New))
	for i, kept := range plans.New {
		description, err := json.Marshal(kept)
		if err != nil {
			return err
		}
		uploads[i] = store.Upload{ID: kept.ID, Description: string(description), Plan: kept.Plan}
	}
	return k.store.Remember(ctx, k.lease.Subject, commit, string(watch), uploads)
}

func (k keeper) Close(ctx context.Context) error { return k.store.DropPlans(ctx, k.lease.Subject) }

func (k keeper) QueueBranches(ctx context.Context) (map[string]string, error) {
	groups, err := k.store.MergeGroups(ctx, k.lease.Subject.Repo)
	branches := map[string]string{}
	for _, group := range groups {
		branches[group.Branch] = group.SHA
	}
	return branches, err
}
