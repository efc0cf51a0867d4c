package plan

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/planward/planward/internal/testenv"
)

// largePlan repeats the real site of the scale template under new names.
func largePlan(b *testing.B, sites int) []byte {
	text := string(testenv.ReadFile(b, testenv.Path(b, "testdata", "scale-template", "plan.json.gz")))
	for _, member := range []string{`"child_modules":`, `"resource_changes":`} {
		parts := strings.Split(text, member)
		for i := 1; i < len(parts); i++ {
			s := scanner{src: parts[i]}
			list := s.raw()
			copies := make([]string, sites)
			for site := range copies {
				copies[site] = strings.ReplaceAll(list[1:len(list)-1], "s00000", fmt.Sprintf("s%05d", site))
			}
			parts[i] = "[" + strings.Join(copies, ",") + "]" + parts[i][s.pos:]
		}
		text = strings.Join(parts, member)
	}
	return []byte(text)
}

// BenchmarkLargePlan has 20,000 changed objects. Every step but the first includes Read.
func BenchmarkLargePlan(b *testing.B) {
	data := largePlan(b, 500)
	run := func(name string, work func()) {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(data)))
			b.ReportAllocs()
			for b.Loop() {
				work()
			}
		})
	}
	run("json.Valid", func() { json.Valid(data) })
	run("Read", func() { mustRead(b, data) })
	run("Values", func() {
		for _, c := range mustRead(b, data).Changes {
			c.Before()
			c.After()
		}
	})
	run("Mentions", func() {
		p := mustRead(b, data)
		for _, c := range p.Changes {
			p.Mentions(c.Before().Attr("policy"))
		}
	})
	run("Pack", func() { packInClear(mustRead(b, data)) })
}
