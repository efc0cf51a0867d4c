//go:build unix

// Command speed times "planward review" as a whole process on large changes,
// and prints the table of docs/speed.md. Run it from the repository's top.
//
// Each figure is the median of several runs. What it is compared with runs in
// turn with it, so that a busy machine slows both alike.
package main

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"

	"github.com/planward/planward/internal/scale"
)

func main() {
	log.SetFlags(0)
	tfautomv := flag.String("tfautomv", "", "also compare with the tfautomv program at this `path`")
	runs := flag.Int("runs", 7, "runs for each figure")
	flag.Parse()
	var err error
	switch args := flag.Args(); {
	case len(args) == 0:
		err = table(*tfautomv, *runs)
	case len(args) == 4 && args[0] == "write":
		n, _ := strconv.Atoi(args[2]) // a bad count writes nothing large
		err = scale.Write("testdata", scale.Shape(args[1]), n, args[3])
	case args[0] == "scan":
		err = scan(args[1:])
	case len(args) == 2 && args[0] == "count":
		err = count(args[1])
	default:
		err = errors.New("usage: speed [-tfautomv PATH] [-runs N] | speed write SHAPE N DIR")
	}
	if err != nil {
		log.Fatal(err)
	}
}

// scan is the floor for any reader: one pass over the bytes.
func scan(files []string) error {
	for _, file := range files {
		if data, err := os.ReadFile(file); err != nil || !json.Valid(data) {
			return errors.Join(fmt.Errorf("%s is not JSON", file), err)
		}
	}
	return nil
}

// count prints the number of moves in a report.
func count(file string) error {
	var r struct{ Moves []struct{} }
	data, err := os.ReadFile(file)
	if err == nil {
		err = json.Unmarshal(data, &r)
	}
	fmt.Print(len(r.Moves))
	return err
}

func table(tfautomv string, runs int) error {
	dir, err := os.MkdirTemp("", "planward-speed")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	b := &bench{dir: dir, planward: filepath.Join(dir, "planward"), runs: runs}
	if b.self, err = os.Executable(); err != nil {
		return err
	}
	if out, err := exec.Command("go", "build", "-o", b.planward, "./cmd/planward").CombinedOutput(); err != nil {
		return fmt.Errorf("building planward: %w\n%s", err, out)
	}
	fmt.Println("| work | plan | moves found | time | CPU | peak memory | time ÷ scan | memory ÷ plan " +
		"| time ÷ a tenth | memory ÷ a tenth |")
	fmt.Println("|---|--:|--:|--:|--:|--:|--:|--:|--:|--:|")
	for _, row := range []struct {
		title string
		shape scale.Shape
		n     int
	}{
		{"10,000 moves", scale.Moves, 10_000},
		{"5,000 identical twins", scale.Twins, 5000},
		{"5,000 moves that share a value", scale.Shared, 5000},
		{"a chain of 2,000 references", scale.Chain, 2000},
		{"50,000 unchanged, one rename", scale.Unchanged, 50_000},
		{"10,000 updates with diffs", scale.Updates, 10_000},
		{"2,000 roots that share a module", scale.Roots, 2000},
		{"500 such roots, from source alone", scale.Source, 500},
		{"2,000 such roots, whose plans name none", scale.Unnamed, 2000},
		{"those 2,000 plans with no source", scale.Alone, 2000},
		{"500 roots with their own files, one edited", scale.Separate, 500},
		{"2,000 such roots below a renamed folder", scale.Renamed, 2000},
	} {
		full, tenth := b.write(row.shape, row.n), b.write(row.shape, row.n/10)
		m := b.measure(b.review(full), b.review(tenth), append([]string{b.self, "scan"}, full.plans...))
		found := b.found(full)
		if b.err != nil {
			return b.err
		}
		size, byScan, byPlan := "none", "", ""
		if full.bytes > 0 {
			size = fmt.Sprintf("%.1f MB", full.bytes/1e6)
			byScan, byPlan = fmt.Sprintf("%.1f", m[0].seconds/m[2].seconds), fmt.Sprintf("%.1f", m[0].bytes/full.bytes)
		}
		fmt.Printf("| %s | %s | %s of %d | %.2f s | %.2f s | %.0f MB | %s | %s | %.1f | %.1f |\n",
			row.title, size, found, row.shape.Moves(row.n), m[0].seconds, m[0].cpu, m[0].bytes/1e6,
			byScan, byPlan, m[0].seconds/m[1].seconds, m[0].bytes/m[1].bytes)
	}
	if tfautomv != "" {
		b.compare(tfautomv)
	}
	return b.err
}
