package comment

import (
	"bufio"
	"io"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	jsonv1 "github.com/go-json-experiment/json/v1"

	"github.com/planward/planward/internal/report"
)

// JSON writes the report in its public form. A list is never null.
func JSON(w io.Writer, r *report.Report, indent bool) error { return writeJSON(w, r, indent) }

func writeJSON[T any](w io.Writer, value T, indent bool) error {
	options := []json.Options{
		jsonv1.OmitEmptyWithLegacySemantics(true),
		jsontext.AllowInvalidUTF8(true),
		jsontext.AllowDuplicateNames(true), // structs have none, and the check costs time
	}
	if indent {
		options = append(options, jsontext.WithIndent("  "))
	}
	buffered := bufio.NewWriterSize(w, 64<<10) // the encoder alone would write every 4 KiB
	if err := json.MarshalEncode(jsontext.NewEncoder(buffered, options...), value); err != nil {
		return err
	}
	return buffered.Flush()
}
