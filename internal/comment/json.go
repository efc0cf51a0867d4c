package comment

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"slices"
	"sync"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	jsonv1 "github.com/go-json-experiment/json/v1"

	"github.com/planward/planward/internal/parallel"
	"github.com/planward/planward/internal/report"
)

// JSON writes the report in its public form. A list is never null.
//
// Three lists make up nearly all of a long report. So the rest is encoded with those empty, and their items, which
// several cores encode, are written between their brackets.
func JSON(w io.Writer, r *report.Report, indent bool) error {
	if indent {
		return writeIndented(w, r)
	}
	frame := *r
	frame.Moves, frame.Findings, frame.Changes = nil, nil, nil
	text, err := json.Marshal(&frame, jsonOptions)
	if err != nil {
		return err
	}
	out := bufio.NewWriter(w) // Flush reports any write that failed
	upTo := func(list string) *bufio.Writer {
		opening := `"` + list + `":[`
		end := bytes.Index(text, []byte(opening)) + len(opening)
		_, _ = out.Write(text[:end])
		text = text[end:]
		return out
	}
	err = errors.Join(writeItems(upTo("moves"), r.Moves), writeItems(upTo("findings"), r.Findings),
		writeItems(upTo("changes"), r.Changes))
	_, _ = out.Write(append(text, '\n'))
	return errors.Join(err, out.Flush())
}

// itemsPerPiece is how much of a list one core encodes at a time.
const itemsPerPiece = 256

var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// writeItems writes a list without its brackets.
func writeItems[T any](out *bufio.Writer, items []T) error {
	pieces := slices.Collect(slices.Chunk(items, itemsPerPiece))
	faults := make([]error, len(pieces))
	parallel.InOrder(len(pieces), func(i int) *bytes.Buffer {
		piece := buffers.Get().(*bytes.Buffer)
		faults[i] = json.MarshalWrite(piece, pieces[i], jsonOptions)
		return piece
	}, func(i int, piece *bytes.Buffer) {
		if i > 0 {
			_ = out.WriteByte(',')
		}
		_, _ = out.Write(bytes.Trim(piece.Bytes(), "[]")) // the items are objects
		piece.Reset()
		buffers.Put(piece)
	})
	return errors.Join(faults...)
}

var jsonOptions = json.JoinOptions(
	jsonv1.OmitEmptyWithLegacySemantics(true),
	jsontext.AllowInvalidUTF8(true),
	jsontext.AllowDuplicateNames(true), // structs have none, and the check costs time
)

func writeIndented[T any](w io.Writer, value T) error {
	buffered := bufio.NewWriterSize(w, 64<<10) // the encoder alone would write every 4 KiB
	encoder := jsontext.NewEncoder(buffered, jsonOptions, jsontext.WithIndent("  "))
	if err := json.MarshalEncode(encoder, value); err != nil {
		return err
	}
	return buffered.Flush()
}
