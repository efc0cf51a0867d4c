package artifact

import (
	"bytes"
	"crypto/md5"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha512"
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/planward/planward/internal/analysis"
	"github.com/planward/planward/internal/analysis/analysistest"
	"github.com/planward/planward/internal/disclose"
	"github.com/planward/planward/internal/terraform/plan"
	"github.com/planward/planward/internal/testenv"
)

func TestPackingChangesNoReviewAndKeepsNoSecret(t *testing.T) {
	for _, dir := range slices.Concat(testenv.Cases(t, "moves"), testenv.Cases(t, "rules")) {
		t.Run(filepath.Base(dir), func(t *testing.T) {
			t.Parallel()
			raw := analysistest.Input(t, dir)
			if len(raw.States) == 0 {
				return
			}
			var listed []string
			if _, err := os.Stat(filepath.Join(dir, "expect.json")); err == nil {
				listed = analysistest.ReadExpect(t, dir).Secrets
			}
			packed := raw
			packed.States = slices.Clone(raw.States)
			withSource := disclose.Policy{Source: disclose.NewSource(disclose.Repository{
				Sides: []disclose.Side{{Files: raw.Head}, {Files: raw.Base}},
			})}
			for i, state := range raw.States {
				data := Seal(state.Plan, plan.Origin{}, withSource)
				packed.States[i].Plan = must(ReadBytes("packed", data, Limits{}))[0].Plan
				for _, secret := range append(sensitiveValues(state.Plan), listed...) {
					for _, form := range disguises(secret) {
						if bytes.Contains(data, []byte(form)) {
							t.Errorf("the packed plan holds %q as %q", secret, form)
						}
					}
				}
			}
			compareReports(t, "with sources", raw, packed)
			raw.Head, raw.Base, packed.Head, packed.Base = nil, nil, nil, nil
			for i, state := range raw.States {
				packed.States[i].Plan = must(plan.Read(Seal(state.Plan, plan.Origin{}, disclose.Policy{})))
			}
			compareReports(t, "without sources", raw, packed)
		})
	}
}

func compareReports(t *testing.T, when string, raw, packed analysis.Input) {
	want := string(must(json.MarshalIndent(analysistest.Run(t, raw), "", " ")))
	got := string(must(json.MarshalIndent(analysistest.Run(t, packed), "", " ")))
	if got != want {
		t.Errorf("the report %s differs (-raw +packed):\n%s", when, cmp.Diff(want, got))
	}
}

// sensitiveValues returns the marked values that are too long to turn up by chance. A value that is also a
// label or an instance key is none, since addresses are always shown.
func sensitiveValues(p *plan.Plan) (secrets []string) {
	values, shown := []plan.Value{p.Variables()}, map[string]bool{}
	for _, c := range p.Changes {
		key, _ := c.Addr.Key.Name()
		shown[key], shown[c.Addr.Name] = true, true
		values = append(values, c.Before(), c.After())
	}
	for _, r := range p.Prior() {
		values = append(values, r.Values())
	}
	for _, o := range p.Outputs {
		values = append(values, o.Before(), o.After())
	}
	for _, v := range values {
		for _, leaf := range v.Leaves() {
			if leaf.Sensitive() && len(leaf.Text()) >= 6 && !shown[leaf.Text()] {
				secrets = append(secrets, leaf.Text())
			}
		}
	}
	return secrets
}

func disguises(secret string) []string {
	b := []byte(secret)
	quoted := must(json.Marshal(secret))
	forms := []string{secret, string(quoted[1 : len(quoted)-1])}
	a, c, d, e := md5.Sum(b), sha1.Sum(b), sha256.Sum256(b), sha512.Sum512(b)
	for _, form := range [][]byte{b, a[:], c[:], d[:], e[:]} {
		forms = append(forms, hex.EncodeToString(form), base64.RawStdEncoding.EncodeToString(form))
	}
	return forms
}
