package match_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/planward/planward/internal/analysis/analysistest"
	"github.com/planward/planward/internal/analysis/match"
	"github.com/planward/planward/internal/analysis/predict"
	"github.com/planward/planward/internal/analysis/state"
	"github.com/planward/planward/internal/artifact"
	"github.com/planward/planward/internal/disclose"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/catalog"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/plan"
	"github.com/planward/planward/internal/testenv"
)

// A mode is what a review of a case is given.
type mode struct {
	name                 string
	plan, packed, source bool
	recall               float64 // the least share of all moves that must be found
}

var (
	withSource = mode{name: "plan and source", plan: true, source: true, recall: 0.95}
	planOnly   = mode{name: "plan alone", plan: true, recall: 0.65}
	sourceOnly = mode{name: "source alone", source: true, recall: 0.90}
	modes      = []mode{
		withSource, planOnly, sourceOnly,
		{name: "packed plan and source", plan: true, packed: true, source: true, recall: 0.95},
		{name: "packed plan alone", plan: true, packed: true, recall: 0.65},
	}
)

// row returns the name of a mode among the manual's figures, where a packed plan must do as well as a raw one.
func (m mode) row() string {
	if !m.plan {
		return m.name
	}
	return strings.TrimPrefix(m.name, "packed ") + ", raw or packed"
}

type loadKey struct {
	dir string
	mode
}

var loaded sync.Map // of loadKey to *state.State, which no test modifies

// load returns the state of a case. From the source alone it is nil if nothing is lost.
func load(t testing.TB, dir string, m mode) *state.State {
	t.Helper()
	if s, ok := loaded.Load(loadKey{dir, m}); ok {
		return s.(*state.State)
	}
	in := analysistest.Input(t, dir)
	in.Head = withDownloads(t, dir)
	p := in.States[0].Plan
	if m.packed {
		var err error
		if p, err = plan.Read(artifact.Seal(p, plan.Origin{}, disclose.Policy{})); err != nil {
			t.Fatal(err)
		}
	}
	var s *state.State
	switch {
	case !m.plan:
		if states, _ := predict.States(t.Context(), predict.Input{Base: in.Base, Head: in.Head}); len(states) > 0 {
			s = states[0]
		}
	case m.source:
		s = state.New(report.StateID{}, p, in.Head.Tree(".", p.Tool), in.Base.Tree(".", p.Tool))
	default:
		s = state.New(report.StateID{}, p, nil, nil)
	}
	loaded.Store(loadKey{dir, m}, s)
	return s
}

var remoteCall = regexp.MustCompile(`module "([^"]+)" {\s*source\s*= "(git::https://git.example.com/([^.]+)[^"]*)"`)

// withDownloads returns a case's head, with its remote/ modules laid out as "terraform init" leaves them.
func withDownloads(t testing.TB, dir string) *config.Repo {
	t.Helper()
	files := readTree(t, filepath.Join(dir, "head"), bytes.Clone)
	var records []map[string]string
	if main := files["main.tf"]; main != nil {
		for _, call := range remoteCall.FindAllStringSubmatch(string(main.Data), -1) {
			into := ".terraform/modules/" + call[1]
			records = append(records, map[string]string{"Key": call[1], "Source": call[2], "Dir": into})
			for name, file := range readTree(t, filepath.Join(dir, "remote", call[3]), bytes.Clone) {
				files[into+"/"+name] = file
			}
		}
	}
	manifest, err := json.Marshal(map[string]any{"Modules": records})
	if err != nil {
		t.Fatal(err)
	}
	files[".terraform/modules/modules.json"] = &fstest.MapFile{Data: manifest}
	return config.NewRepo(files)
}

// readTree returns the files of a folder, each passed through edit.
func readTree(t testing.TB, dir string, edit func([]byte) []byte) fstest.MapFS {
	t.Helper()
	files := fstest.MapFS{}
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[name] = &fstest.MapFile{Data: edit(testenv.ReadFile(t, filepath.Join(dir, name)))}
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func rename(p match.Pair) report.Rename { return report.Rename{From: p.Old.Addr, To: p.New.Addr} }

// isMove reports whether a pair gets a moved block. One whose provider cannot convert its type gets an import.
func isMove(p match.Pair) bool {
	from, to := p.Old.Addr.Type, p.New.Addr.Type
	return from == to || catalog.ConversionOf(from, to).Verdict == catalog.Converts
}

// score fails the test on a wrong pair, and returns the true moves not found.
func score(t testing.TB, name string, truth analysistest.Truth, result match.Result) (missed []report.Rename) {
	t.Helper()
	missed = slices.Clone(truth.Moves)
	for _, p := range result.Pairs {
		if !isMove(p) {
			continue
		}
		if i := slices.Index(missed, rename(p)); i >= 0 {
			missed = slices.Delete(missed, i, i+1)
		} else if !slices.Contains(truth.Undecidable, rename(p)) && !p.Old.Addr.Symbolic() && !p.Old.Addr.IsContents() {
			t.Errorf("%s: wrong pair %s to %s: %s", name, p.Old.Addr, p.New.Addr, p.Evidence)
		}
		if len(p.Evidence) == 0 {
			t.Errorf("%s: no evidence is worded for %s: its row needs a say", name, p.Old.Addr)
		}
	}
	return missed
}

// why returns what a result says of an old object that it does not pair.
func why(result match.Result, move report.Rename) string {
	for _, r := range result.Rejected {
		if r.Old.Addr == move.From {
			return r.Reason.String()
		}
	}
	for _, g := range result.Ambiguous {
		if slices.ContainsFunc(g.Old, func(c *plan.Change) bool { return c.Addr == move.From }) {
			return "Asked: " + g.Settle.String()
		}
	}
	return "It is not destroyed, or has another pair."
}

func TestNoPairIsWrongAndMostMovesAreFound(t *testing.T) {
	for _, m := range modes {
		t.Run(m.name, func(t *testing.T) {
			var found, all int
			for _, dir := range testenv.Cases(t, "moves") {
				var result match.Result
				if s := load(t, dir, m); s != nil {
					result = match.Missed(t.Context(), s, match.Verdicts{})
				}
				name, truth := filepath.Base(dir), analysistest.ReadTruth(t, dir)
				missed := score(t, name, truth, result)
				found, all = found+len(truth.Moves)-len(missed), all+len(truth.Moves)
				for _, r := range missed {
					if testing.Verbose() {
						t.Logf("%s: missed %s: %s", name, r.From, why(result, r))
					}
					if m == withSource && !slices.Contains(truth.Forgone, r.From) {
						t.Errorf("%s: %s is not listed as forgone: %s", name, r.From, why(result, r))
					}
				}
				if m == withSource && len(missed) < len(truth.Forgone) {
					t.Errorf("%s: a move that is listed as forgone was found", name)
				}
			}
			if t.Logf("found %d of %d", found, all); float64(found) < m.recall*float64(all) {
				t.Errorf("found %d of %d moves, want a share of %.2f", found, all, m.recall)
			}
			checkFigure(t, m.row(), found, all)
		})
	}
}

// checkFigure fails the test unless a row of the manual's figures is just what was measured.
func checkFigure(t *testing.T, row string, found, all int) {
	t.Helper()
	checkClaim(t, "docs/pairing.md", "\n| "+row+" | %d of %d | 0 |\n", found, all)
	if row == withSource.row() {
		checkClaim(t, "README.md", "finds %d of %d", found, all)
	}
}

// checkClaim fails the test unless a page has a text with these numbers. With -update it writes them.
func checkClaim(t *testing.T, page, format string, a, b int) {
	t.Helper()
	file, claim := testenv.Path(t, page), regexp.MustCompile(strings.ReplaceAll(regexp.QuoteMeta(format), "%d", `\d+`))
	text := string(testenv.ReadFile(t, file))
	if !claim.MatchString(text) {
		t.Fatalf("%s lacks the text %q", page, format)
	}
	testenv.Golden(t, file, claim.ReplaceAllLiteralString(text, fmt.Sprintf(format, a, b)))
}

func TestTheManualCountsTheCases(t *testing.T) {
	all := testenv.Cases(t, "moves")
	traps := slices.DeleteFunc(slices.Clone(all), func(dir string) bool {
		return !strings.HasPrefix(filepath.Base(dir), "trap-")
	})
	for _, page := range []string{"docs/pairing.md", "README.md"} {
		checkClaim(t, page, "%d cases, %d of them traps", len(all), len(traps))
	}
}
