package artifact

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"errors"
	"fmt"
	"regexp"
	"strings"
)

// MaxText is how many bytes GitHub takes in a check run's output text.
const MaxText = 65535

// textMarker starts the text form, and the base64 of the gzipped plan follows.
const textMarker = "planward-plan:"

// textForm needs base64's spelling of gzip's first bytes, so that prose about
// the marker is not taken for a plan.
var textForm = regexp.MustCompile(textMarker + `(H4sI[A-Za-z0-9+/]*)`)

// Text returns a packed plan as Markdown for the output text of another CI's
// check run. [ReadBytes] finds it there among any other text.
func Text(packed []byte) (string, error) {
	var compressed bytes.Buffer
	z, err := gzip.NewWriterLevel(&compressed, gzip.BestCompression)
	if err != nil {
		return "", err
	}
	_, err = z.Write(packed)
	if err := errors.Join(err, z.Close()); err != nil {
		return "", err
	}
	text := "<details><summary>Packed plan for planward</summary>\n\n```\n" + textMarker +
		base64.StdEncoding.EncodeToString(compressed.Bytes()) + "\n```\n\n</details>\n"
	if len(text) > MaxText {
		return "", fmt.Errorf("the packed plan takes %d bytes as text, and a check run holds %d: upload it as an "+
			"Actions artifact, or run `planward review` in that CI", len(text), MaxText)
	}
	return text, nil
}

// HasText reports whether s holds a plan in the form that [Text] writes.
func HasText(s string) bool { return strings.Contains(s, textMarker+"H4sI") }

func (s *search) textForms(line []byte) error {
	for _, m := range textForm.FindAllSubmatch(line, -1) {
		compressed, err := base64.RawStdEncoding.AppendDecode(nil, m[1])
		if err != nil {
			return errDamaged
		}
		entries, err := s.content(place{s.at.file, s.at.depth + 1}, compressed)
		if s.entries = append(s.entries, entries...); err != nil {
			return err
		}
	}
	return nil
}
