// Package textfile turns text as editors and shells save it into UTF-8.
//
// Line endings are left alone, so line numbers stay true.
package textfile

import (
	"bytes"

	"golang.org/x/text/encoding/unicode"
)

// Decode returns data as UTF-8 with no byte order mark. It knows UTF-16 by
// its mark, or by the zero byte beside a first ASCII character. Plain UTF-8
// is returned as it is, not copied.
func Decode(data []byte) []byte {
	if len(data) < 2 {
		return data
	}
	var order unicode.Endianness
	switch {
	case data[0] == 0xff && data[1] == 0xfe, data[0] != 0 && data[1] == 0:
		order = unicode.LittleEndian
	case data[0] == 0xfe && data[1] == 0xff, data[0] == 0 && data[1] != 0:
		order = unicode.BigEndian
	default:
		return bytes.TrimPrefix(data, mark)
	}
	decoded, err := unicode.UTF16(order, unicode.UseBOM).NewDecoder().Bytes(data)
	if err != nil {
		return data // not text at all: its parser will say so
	}
	return bytes.TrimPrefix(decoded, mark)
}

var mark = []byte("\ufeff")
