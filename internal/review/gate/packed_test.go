package gate_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/planward/planward/internal/analysis/analysistest"
	"github.com/planward/planward/internal/artifact"
	"github.com/planward/planward/internal/disclose"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/review/gate"
	"github.com/planward/planward/internal/terraform/plan"
	"github.com/planward/planward/internal/testenv"
)

var ownARN = regexp.MustCompile(`("(?:arn|id)":\s*"arn:aws:[^"]+)"`)

// withTenant returns a plan as if a variable from outside had put a tenant's name into each object's ARN.
func withTenant(t *testing.T, path, tenant string) []byte {
	t.Helper()
	var members map[string]json.RawMessage
	testenv.Must(t, json.Unmarshal(ownARN.ReplaceAll(testenv.ReadFile(t, path), []byte(`$1-`+tenant+`"`)), &members))
	variables := map[string]json.RawMessage{"tenant": fmt.Appendf(nil, `{"value":%q}`, tenant)}
	if declared, ok := members["variables"]; ok {
		testenv.Must(t, json.Unmarshal(declared, &variables))
	}
	var err error
	members["variables"], err = json.Marshal(variables)
	testenv.Must(t, err)
	data, err := json.Marshal(members)
	testenv.Must(t, err)
	return data
}

// reviewFor reviews a rule case with the plans of [withTenant].
func reviewFor(t *testing.T, dir, tenant string, packed bool) *report.Report {
	t.Helper()
	in := analysistest.Input(t, dir)
	for id, path := range analysistest.PlanFiles(t, dir) {
		p, err := plan.Read(withTenant(t, path, tenant))
		if err == nil && packed {
			data := artifact.Seal(p, plan.Origin{}, disclose.Policy{})
			if bytes.Contains(data, []byte(tenant)) {
				t.Errorf("%s holds %s once it is packed", path, tenant)
			}
			p, err = plan.Read(data)
		}
		if err != nil {
			t.Fatal(err)
		}
		for n := range in.States {
			if in.States[n].StateID == id {
				in.States[n].Plan = p
			}
		}
	}
	return analysistest.Run(t, in)
}

func accept(keys []gate.Key) map[gate.Key]report.Acceptance {
	accepted := map[gate.Key]report.Acceptance{}
	for _, key := range keys {
		accepted[key] = report.Acceptance{By: "ada"}
	}
	return accepted
}

// open lists the findings that are not accepted.
func open(r *report.Report, accepted map[gate.Key]report.Acceptance) (lines []string) {
	marked := *r
	marked.Findings = slices.Clone(r.Findings)
	gate.MarkAccepted(&marked, accepted)
	for _, f := range marked.Findings {
		if f.Accepted == nil && !f.Preexisting && f.Rule != "plan-exposes-secrets" {
			lines = append(lines, fmt.Sprint(f.Rule, " ", f.Target(), " ", f.Severity))
		}
	}
	return lines
}

func TestSealedIDsKeepFindingsAndAcceptances(t *testing.T) {
	for _, name := range strings.Fields(`object-shared provider-changed provider-changed-no-refresh guard-lowered
		cross-state-move-import-missing destroy-network import-duplicate-by-identity missed-move-new-type
		replace-follower-holds-data`) {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := filepath.Join(testenv.Path(t, "testdata", "rules"), name)
			raw, packed := reviewFor(t, dir, "zephyrine", false), reviewFor(t, dir, "zephyrine", true)
			if want, got := open(raw, nil), open(packed, nil); !slices.Equal(want, got) {
				t.Fatalf("the packed plans give %q, and the raw ones %q", got, want)
			}
			onRaw, onPacked := accept(gate.WithPacked(raw, gate.Keys(raw))), accept(gate.Keys(packed))
			repacked := reviewFor(t, dir, "zephyrine", true)
			if left := slices.Concat(open(packed, onRaw), open(repacked, onPacked), open(raw, onPacked)); left != nil {
				t.Errorf("these must be accepted again: %q", left)
			}
			want := open(reviewFor(t, dir, "marzipan", false), onRaw)
			if got := open(reviewFor(t, dir, "marzipan", true), onPacked); !slices.Equal(want, got) {
				t.Errorf("for other objects, the packed plans leave %q open, and the raw ones %q", got, want)
			}
		})
	}
}

// The first release stored an acceptance under one key, which was made from the ARN in clear.
func TestStoredAcceptanceHoldsOnceItsIDIsSealed(t *testing.T) {
	dir := testenv.Path(t, "testdata", "rules", "object-shared")
	raw, packed := reviewFor(t, dir, "zephyrine", false), reviewFor(t, dir, "zephyrine", true)
	if left := open(packed, accept(gate.Keys(raw))); left != nil || open(packed, nil) == nil {
		t.Errorf("of %q, these must be accepted again: %q", open(packed, nil), left)
	}
}
