package github

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"
)

// The kinds of [Error]. Test for them with [errors.Is].
var (
	ErrUnavailable  = errors.New("GitHub is not answering")
	ErrRateLimited  = errors.New("GitHub's rate limit is reached")
	ErrDeferred     = errors.New("it waits, so that checks can still be created")
	ErrUnauthorized = errors.New("GitHub refuses planward's credentials")
	ErrNotInstalled = errors.New("the App is suspended or not installed on the repository")
	ErrForbidden    = errors.New("planward lacks a permission")
	ErrNotFound     = errors.New("it does not exist, or planward may not see it")
	ErrRejected     = errors.New("GitHub rejects the request")
	ErrTooLarge     = errors.New("the answer is larger than planward reads")
	ErrDamaged      = errors.New("the bytes do not match their digest")
	ErrHeadMoved    = errors.New("the branch has a newer commit")
)

// An Error is a failed call. Its text is safe to log and to show.
type Error struct {
	Op     string // what was tried, such as "get pull request"
	Kind   error  // one of the Err values
	Status int    // 0 if no reply came
	Detail string // GitHub's or the network's words, redacted
	Needs  string // the permissions that GitHub asks for, if it says

	until time.Time // when a rate limit ends, or a deferred write may go
}

func (e *Error) Error() string {
	s := e.Op + ": " + e.Kind.Error()
	if e.Status != 0 {
		s += fmt.Sprintf(" (HTTP %d)", e.Status)
	}
	if e.Detail != "" {
		s += ": " + e.Detail
	}
	if e.Needs != "" {
		s += "; it needs " + e.Needs
	}
	return s
}

// Unwrap returns the error's kind.
func (e *Error) Unwrap() error { return e.Kind }

// RetryAt reports whether err is a rate limit, and when it ends. Until then
// the App sends nothing for that installation.
func RetryAt(err error) (time.Time, bool) { return endOf(err, ErrRateLimited) }

// DeferredUntil reports whether err is a write that was held back in favour of
// checks, and when there is room for it. Other calls go on meanwhile.
func DeferredUntil(err error) (time.Time, bool) { return endOf(err, ErrDeferred) }

func endOf(err, kind error) (time.Time, bool) {
	if e, ok := errors.AsType[*Error](err); ok && errors.Is(e, kind) {
		return e.until, true
	}
	return time.Time{}, false
}

// Final reports whether trying again cannot help until a person acts: the
// App was suspended or removed, lacks a permission, or the subject is gone.
func Final(err error) bool {
	return errors.Is(err, ErrNotInstalled) || errors.Is(err, ErrForbidden) || errors.Is(err, ErrNotFound)
}

// ignore returns err, or nil if it is of one of the kinds.
func ignore(err error, kinds ...error) error {
	if slices.ContainsFunc(kinds, func(kind error) bool { return errors.Is(err, kind) }) {
		return nil
	}
	return err
}

const maxDetail = 300

// credential matches URLs, which may be signed, tokens of any length, and JWTs.
var credential = regexp.MustCompile(`https?://\S+|\S*\?\S+=\S*|\b(gh[a-z]_|github_pat_|eyJ)\S+`)

func redact(s string) string {
	s = credential.ReplaceAllString(strings.Join(strings.Fields(s), " "), "[redacted]")
	if len(s) > maxDetail {
		s = strings.ToValidUTF8(s[:maxDetail], "") + "…"
	}
	return s
}
