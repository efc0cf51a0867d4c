package ci

import (
	"context"
	"encoding/base64"
	"fmt"
	"regexp"
	"slices"

	"github.com/planward/planward/internal/github"
)

// An attachment is data that does not fit in the review comment. It is kept in
// comments of its own, which are never edited, and is named by its digest.

const (
	partBytes     = 48_000 // as base64 that nearly fills a comment
	maxAttachment = 10 * partBytes
	partNotice    = "<sub>planward keeps data for its review in this comment, " +
		"and deletes it when it is no longer needed.</sub>"
)

var partBody = regexp.MustCompile(`\n<!-- planward-part ([0-9a-f]+) (\d+) -->\r?\n<!-- ([A-Za-z0-9+/=]+) -->\s*$`)

func partMarker(name string, index int) string {
	return fmt.Sprintf("<!-- planward-part %s %d -->", name, index)
}

// attach posts the parts of some data that the pull request lacks.
func (s *session) attach(ctx context.Context, data []byte) error {
	name := digest(data)
	for index, part := range slices.Collect(slices.Chunk(data, partBytes)) {
		marker := partMarker(name, index)
		body := partNotice + "\n\n" + marker + "\n<!-- " + base64.StdEncoding.EncodeToString(part) + " -->"
		if slices.ContainsFunc(s.comments, func(c github.Comment) bool {
			return c.Body == body && s.repo.HasLogin(c.Author)
		}) {
			continue
		}
		if _, err := s.repo.CreateComment(ctx, s.subject.Number, marker, body); err != nil {
			return err
		}
	}
	return nil
}

// attachment returns the data of a name, or nil if a part is gone or altered.
// Who wrote the parts does not matter, since the name vouches for them.
func attachment(comments []github.Comment, name string) []byte {
	parts := map[string][]byte{}
	for _, c := range comments {
		if m := partBody.FindStringSubmatch(c.Body); m != nil && m[1] == name && parts[m[2]] == nil {
			parts[m[2]], _ = base64.StdEncoding.DecodeString(m[3]) // a bad part fails the digest
		}
	}
	var data []byte
	for index := range len(parts) {
		data = append(data, parts[fmt.Sprint(index)]...)
	}
	if digest(data) != name {
		return nil
	}
	return data
}

// attachments names all that a stored record needs.
func (s storedRecord) attachments() []string {
	names := []string{s.trailer.attachment}
	for _, u := range s.record.Uploads {
		names = append(names, u.Attachment)
	}
	return names
}

// detach deletes the attachments that the earlier record needed and the new one
// does not. Any other may be one that a concurrent run is about to name.
func (s *session) detach(ctx context.Context, before, after []string) error {
	for _, c := range s.comments {
		m := partBody.FindStringSubmatch(c.Body)
		if m != nil && s.repo.HasLogin(c.Author) && slices.Contains(before, m[1]) && !slices.Contains(after, m[1]) {
			if err := s.repo.DeleteComment(ctx, c.ID); err != nil {
				return err
			}
		}
	}
	return nil
}
