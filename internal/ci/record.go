package ci

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/review"
	"github.com/planward/planward/internal/review/gate"
	"github.com/planward/planward/internal/review/gather"
	"github.com/planward/planward/internal/review/publish"
)

const (
	recordVersion = 1
	// maxInlineRecord and maxInlinePlans are how much of the review comment a
	// record may take, and the plans within it, before base64.
	maxInlineRecord = 18 << 10
	maxInlinePlans  = 10 << 10
	// maxShown keeps a record small. The digest of all findings covers the rest.
	maxShown          = 100
	maxInflatedRecord = 32 << 20
)

// A record is all that is kept of one pull request. Its JSON is stored on
// GitHub, so a later release must still read it.
type record struct {
	Version int `json:"version"`

	Acceptances []acceptance    `json:"acceptances,omitempty"`
	Pairs       []report.Rename `json:"pairs,omitempty"`
	Unpairs     []report.Rename `json:"unpairs,omitempty"`
	// Handled lists the requests that have been carried out or refused.
	Handled []string `json:"handled,omitempty"`

	// These are the parts of the [review.Memo] that GitHub itself does not tell.
	Shown    review.Shown    `json:"shown,omitzero"`
	Answers  []review.Answer `json:"answers,omitempty"`
	Reviewed string          `json:"reviewed,omitempty"` // the commit that the comment is about
	Advisory bool            `json:"advisory,omitempty"`

	// Direct is set once another CI has delivered plans for the pull request.
	Direct bool `json:"direct,omitempty"`
	// Head is the commit whose statuses vouch for the record. Uploads and Last are of that commit.
	Head    string   `json:"head"`
	Uploads []upload `json:"uploads,omitempty"`
	Last    bool     `json:"last,omitempty"`
}

// An acceptance is one command's worth of accepted findings.
type acceptance struct {
	report.Acceptance
	Keys []gate.Key `json:"keys"`
}

// An upload is a [gather.Kept] and its plan, if that is kept: in the record
// itself, or in an attachment.
type upload struct {
	gather.Kept
	Inline     []byte `json:"inline,omitempty"`
	Attachment string `json:"attachment,omitempty"`
}

func (r *record) decisions() review.Decisions {
	d := review.Decisions{Accepted: map[gate.Key]report.Acceptance{}, Pairs: r.Pairs, Unpairs: r.Unpairs}
	for _, a := range r.Acceptances {
		for _, key := range a.Keys {
			d.Accepted[key] = a.Acceptance
		}
	}
	return d
}

// worthKeeping reports whether a record has enough in it to start a comment for.
func (r *record) worthKeeping() bool {
	return len(r.Acceptances)+len(r.Pairs)+len(r.Unpairs)+len(r.Uploads) > 0 || r.Last
}

// moveTo turns the record to a commit, and forgets the uploads of any other.
func (r *record) moveTo(commit string) {
	if r.Head != commit {
		r.Head, r.Uploads, r.Last = commit, nil, false
	}
}

// add keeps new uploads, each in place of any with its ID. A plan that does not
// fit in the record is returned as an attachment if nothing else holds it.
func (r *record) add(fresh []gather.Kept) (attachments [][]byte) {
	r.Uploads = slices.DeleteFunc(slices.Clone(r.Uploads), func(old upload) bool {
		return slices.ContainsFunc(fresh, func(k gather.Kept) bool { return k.ID == old.ID })
	})
	room := maxInlinePlans
	for _, u := range r.Uploads {
		room -= len(u.Inline)
	}
	for _, k := range fresh {
		u := upload{Kept: k}
		switch {
		case len(k.Plan) <= room:
			u.Inline, room = k.Plan, room-len(k.Plan)
		case k.Delivered() && len(k.Plan) <= maxAttachment:
			u.Attachment, attachments = digest(k.Plan), append(attachments, k.Plan)
		}
		r.Uploads = append(r.Uploads, u)
	}
	slices.SortStableFunc(r.Uploads, func(a, b upload) int { return strings.Compare(a.ID, b.ID) })
	return attachments
}

func digest(data []byte) string { return fmt.Sprintf("%.16x", sha256.Sum256(data)) }

// recordDigest is the digest that a status carries. It covers the pull request's
// number, so a record is worth nothing on another.
func recordDigest(pull int, encoded []byte) string {
	return digest(fmt.Appendf(nil, "%d %s", pull, encoded))
}

// A trailer is the hidden last line of the review comment. It holds the
// compressed record, or names the attachment that does.
type trailer struct {
	data       []byte
	attachment string
}

var trailerLine = regexp.MustCompile(`^` + publish.TrailerStart + `(?:in:([0-9a-f]+)|([A-Za-z0-9+/=]+)) -->$`)

func (t trailer) String() string {
	if t.attachment != "" {
		return publish.TrailerStart + "in:" + t.attachment + " -->\n"
	}
	return publish.TrailerStart + base64.StdEncoding.EncodeToString(t.data) + " -->\n"
}

func parseTrailer(body string) (t trailer, ok bool) {
	_, line := publish.CutTrailer(body)
	m := trailerLine.FindStringSubmatch(line)
	if m == nil {
		return t, false
	}
	data, err := base64.StdEncoding.DecodeString(m[2])
	return trailer{data, m[1]}, err == nil
}

func deflate(encoded []byte) []byte {
	var out bytes.Buffer // writes to it cannot fail
	z := gzip.NewWriter(&out)
	_, _ = z.Write(encoded)
	_ = z.Close()
	return out.Bytes()
}

// decode returns a record and its JSON. Anyone may have written the data.
func decode(data []byte) (r record, encoded []byte, _ error) {
	z, err := gzip.NewReader(bytes.NewReader(data))
	if err == nil {
		encoded, err = io.ReadAll(io.LimitReader(z, maxInflatedRecord))
	}
	if err == nil {
		err = json.Unmarshal(encoded, &r)
	}
	if err == nil && !commitSHA.MatchString(r.Head) {
		err = errors.New("it names no commit")
	}
	return r, encoded, err
}

var commitSHA = regexp.MustCompile(`^[0-9a-zA-Z]{1,64}$`)
