package eval

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/planward/planward/internal/terraform/plan"
)

// maxSpelledRefs bounds the references of one symbol. Past it, the symbol has
// no spelling and compares with nothing.
const maxSpelledRefs = 256

// A spelling tells a value from every other, as far as the source can.
//
// References are kept apart from the rest, because the same object may have
// another address on the other side of a change.
type spelling struct {
	shape string // a digest of the value with each reference reduced to its number
	refs  []Ref  // each once, in the order of first use
	// plain means that the value only picks parts of inputs and joins them with
	// text. Two plain values of different shapes differ for ordinary inputs,
	// where a function or a condition might have made them the same.
	plain bool
}

// unspelled marks, in a cache, a value that has no spelling.
var unspelled = &spelling{}

// spell returns nil for a value with a part that is unknown and has no symbol.
func (ev *Evaluator) spell(v *Value) *spelling {
	switch v = ev.shallow(v); {
	case v.kind == Known:
		return ev.digest("text "+v.scalar.Text()+strconv.FormatBool(v.isNull()), true)
	case v.kind == failed:
		return ev.digest("error", false)
	case v.weak() && v.symbol == nil:
		return nil
	}
	c := v.cached()
	if c.spelling == nil {
		c.spelling = unspelled
		ev.nested(func() *Value {
			if s := ev.spellParts(v); s != nil {
				c.spelling = s
			}
			return v
		})
	}
	if c.spelling == unspelled {
		return nil
	}
	return c.spelling
}

func (ev *Evaluator) spellParts(v *Value) *spelling {
	if ref, ok := v.Ref(); ok {
		return &spelling{shape: "reference", refs: []Ref{ref}}
	}
	switch s := v.symbol; {
	case v.kind == Term || s != nil && s.operation == template:
		return ev.digest(template, true, ev.pieces(v)...)
	case s != nil:
		plain := s.operation == variable || s.operation == index || s.operation == keyOf
		return ev.digest(s.operation, plain, s.operands...)
	}
	return ev.digest(fmt.Sprintf("collection %d %q", v.kind, v.names), false, v.items...)
}

// pieces takes a template apart, nested ones too, and joins neighbouring text.
func (ev *Evaluator) pieces(v *Value) []*Value {
	var pieces []*Value
	var walk func(*Value)
	walk = func(v *Value) {
		_, bare := v.Ref()
		switch literal, known := v.Text(); {
		case !ev.spend(v.size):
			pieces = []*Value{opaque}
		case v.symbol != nil && v.symbol.operation == template:
			for _, piece := range v.symbol.operands {
				walk(piece)
			}
		case v.kind == Term && !bare:
			for _, part := range v.parts {
				if part.Ref == nil {
					walk(text(part.Text))
				} else {
					walk(reference(part.Ref.Instance, part.Ref.Path))
				}
			}
		case known && len(pieces) > 0 && pieces[len(pieces)-1].kind == Known:
			pieces[len(pieces)-1] = text(pieces[len(pieces)-1].scalar.Text() + literal)
		case !known || literal != "":
			pieces = append(pieces, v)
		}
	}
	walk(v)
	return pieces
}

func (ev *Evaluator) digest(operation string, plain bool, operands ...*Value) *spelling {
	if !ev.spend(1 + len(operands) + len(operation)/bytesPerNode) {
		return nil
	}
	s := &spelling{plain: plain}
	written := []byte(strconv.Quote(operation))
	for _, operand := range operands {
		part := ev.spell(operand)
		if part == nil || !ev.spend(len(part.refs)) {
			return nil
		}
		written, s.plain = append(append(written, ' '), part.shape...), s.plain && part.plain
		for _, ref := range part.refs {
			i := slices.IndexFunc(s.refs, ref.equal)
			if i < 0 {
				i, s.refs = len(s.refs), append(s.refs, ref)
			}
			written = strconv.AppendInt(append(written, ','), int64(i), 10)
		}
		if len(s.refs) > maxSpelledRefs {
			return nil
		}
	}
	sum := sha256.Sum256(written)
	s.shape = hex.EncodeToString(sum[:12])
	return s
}

func (r Ref) equal(other Ref) bool {
	return r.Instance == other.Instance && slices.Equal(r.Path, other.Path)
}

// same reports whether two values are sure to be equal.
func (ev *Evaluator) same(a, b *Value) bool {
	x, y := ev.spell(a), ev.spell(b)
	return x != nil && y != nil && x.shape == y.shape && slices.EqualFunc(x.refs, y.refs, Ref.equal)
}

// spelledOut returns v, which is deep, as an answer: with text in place of each
// symbol and of each reference to an object that exists.
func (ev *Evaluator) spelledOut(v *Value) *Value {
	switch {
	case v.traits == 0:
		return v
	case !ev.spend(1 + len(v.items)):
		return opaque
	case v.kind == List || v.kind == Object:
		return v.withItems(ev.spelledOut)
	case v.kind == JSON:
		return ev.encoded(ev.spelledOut(v.items[0]))
	}
	if ref, bare := v.Ref(); bare && len(ref.Path) > 0 && !v.guessed { // as most are
		if token, exists := ev.alone.Existing(ref); exists {
			return text(token)
		}
		return v
	}
	var out term
	for _, piece := range ev.pieces(v) {
		if literal, known := piece.Text(); known {
			out.write(literal)
		} else if ref, bare := piece.Ref(); bare {
			ev.refer(&out, ref)
		} else if s := ev.spell(piece); s != nil {
			out.write("${" + s.shape)
			for _, ref := range s.refs {
				out.write(" ")
				ev.refer(&out, ref)
			}
			out.write("}")
		} else {
			return opaque
		}
	}
	return out.value()
}

// A term is text and references under construction.
type term struct {
	parts   []Part
	literal strings.Builder
}

func (t *term) write(text string) { t.literal.WriteString(text) }

func (t *term) flush() {
	if t.literal.Len() > 0 {
		t.parts = append(t.parts, Part{Text: t.literal.String()})
		t.literal.Reset()
	}
}

func (t *term) value() *Value {
	if t.parts == nil {
		return text(t.literal.String())
	}
	t.flush()
	return &Value{kind: Term, traits: pending, size: len(t.parts), parts: t.parts}
}

// refer adds a reference to t. A whole object is known by its id.
func (ev *Evaluator) refer(t *term, ref Ref) {
	if len(ref.Path) == 0 {
		ref.Path = plan.PathOf("id")
	}
	if token, exists := ev.alone.Existing(ref); exists {
		t.write(token)
		return
	}
	t.flush()
	t.parts = append(t.parts, Part{Ref: new(ref)})
}
