package artifact

import (
	"archive/zip"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/hashicorp/terraform-exec/tfexec"

	"github.com/planward/planward/internal/analysis/diff"
	"github.com/planward/planward/internal/disclose"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/plan"
)

// PackOptions say where a plan was made. The zero value packs the plan alone.
type PackOptions struct {
	// Root is the root module's folder on disk. With it, the packed plan names
	// its root, workspace, commit and downloaded modules.
	Root string
	// Workspace overrides the workspace that is selected in Root.
	Workspace string
	// Tool is the program that converts a binary plan. By default it is
	// terraform or tofu on PATH, whichever made the plan.
	Tool   string
	Limits Limits

	// Checkout is a folder of the git checkout that was planned. What its commit and the base spell out may be shown.
	// Without it, only the constants in the plan itself may.
	Checkout string
	// BaseRef names the base. By default it is that of the pull request, or else the default branch.
	BaseRef string
	// Disclosure reads from a commit's settings how much may be shown. Nil means the default.
	Disclosure func(commit fs.FS) report.Disclosure
	// Warn, if set, is told why the review of the packed plan will show less than it could.
	Warn func(message string)
}

// Pack returns the packed form of the one plan in data, which is anything
// that [Read] takes, or a binary plan. It is meant for the job that made the
// plan: it reads that job's environment, and may run git and the plan's tool.
func Pack(ctx context.Context, name string, data []byte, options PackOptions) ([]byte, error) {
	if options.Root != "" {
		if info, err := os.Stat(options.Root); err != nil || !info.IsDir() {
			return nil, &Error{options.Root, errors.New("there is no such folder: give --root the root module that was planned")}
		}
	}
	if tools := toolsFor(data); tools != nil {
		if options.Tool != "" {
			tools = []string{options.Tool}
		}
		var err error
		if data, err = showJSON(ctx, data, cmp.Or(options.Root, "."), tools); err != nil {
			return nil, &Error{name, err}
		}
	}
	entries, err := ReadBytes(name, data, options.Limits)
	if err != nil {
		return nil, err
	}
	if len(entries) > 1 {
		return nil, &Error{name, fmt.Errorf("it holds %d plans, and a packed file is for one state: save each plan by itself and pack it with its own --root", len(entries))}
	}
	origin, sources, err := findOrigin(ctx, entries[0].Plan, options)
	if err != nil {
		return nil, err
	}
	checkout, err := openCheckout(ctx, origin, options)
	if err != nil {
		return nil, err
	}
	defer checkout.close()
	return seal(entries[0].Plan, origin, checkout.policy(entries[0].Plan, origin, options), sources), nil
}

// Seal returns the packed form of a plan, which keeps what the policy allows of its changes. It does no I/O. A plan
// that is packed already only takes the origin.
func Seal(p *plan.Plan, origin plan.Origin, policy disclose.Policy) []byte {
	return seal(p, origin, policy, nil)
}

func seal(p *plan.Plan, origin plan.Origin, policy disclose.Policy, sources downloads) []byte {
	with := plan.Packing{Origin: origin}
	if !p.Packed() {
		judge := disclose.New(p, policy)
		sealer := judge.Sealer()
		with.Sealer, with.Diffs = sealer, diff.New(p, judge).ForPacking()
		if counts := p.Counts(); counts.Delete > 0 && counts.Create > 0 { // only pairing reads them
			with.Downloads = config.Carry(sources, sealer)
		}
	}
	return p.Pack(with)
}

// toolsFor returns the programs to try on a binary plan, or nil for other data.
// The setup actions keep the real program under the name with "-bin".
func toolsFor(data []byte) []string {
	terraform, tofu := []string{"terraform-bin", "terraform"}, []string{"tofu-bin", "tofu"}
	if !isZip(data) {
		if start := data[:min(len(data), 8*headSize)]; bytes.HasPrefix(start, []byte("{")) && bytes.Contains(start, []byte(`"encrypted_data":`)) && !planStart.Match(start) {
			return tofu
		}
		return nil
	}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil || !isBinaryPlan(archive) {
		return nil
	}
	if lock, _ := fs.ReadFile(archive, ".terraform.lock.hcl"); bytes.Contains(lock, []byte("registry.opentofu.org/")) || bytes.Contains(lock, []byte(`"tofu init"`)) {
		return append(tofu, terraform...)
	}
	return append(terraform, tofu...)
}

// showJSON converts a binary plan with the first of the tools that can. Only
// the release that made a plan can read it, and only where init has run.
func showJSON(ctx context.Context, binary []byte, dir string, tools []string) ([]byte, error) {
	folder, err := os.MkdirTemp("", "planward-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder)
	file := filepath.Join(folder, "tfplan")
	if err := os.WriteFile(file, binary, 0o600); err != nil {
		return nil, err
	}
	var first error
	for _, tool := range tools {
		program, err := exec.LookPath(tool)
		if err != nil {
			continue
		}
		data, err := show(ctx, program, dir, file)
		if err == nil {
			return data, nil
		}
		first = cmp.Or(first, fmt.Errorf("`%s show -json` cannot read this binary plan in %s: give --root the folder in which init and plan ran, with the same release on PATH: %w", tool, dir, err))
	}
	return nil, cmp.Or(first, errors.New("this is a binary plan, and the program that made it is not on PATH: install it, or pack the output of `terraform show -json tfplan`"))
}

func show(ctx context.Context, program, dir, file string) ([]byte, error) {
	program, err := filepath.Abs(program)
	if err != nil {
		return nil, err
	}
	tf, err := tfexec.NewTerraform(dir, program)
	if err != nil {
		return nil, err
	}
	// The version is asked first and remembered, so that only the plan is captured.
	if _, _, err := tf.Version(ctx, false); err != nil {
		return nil, err
	}
	// terraform-exec's own result lacks members that we need.
	var out bytes.Buffer
	tf.SetStdout(&out)
	if _, err := tf.ShowPlanFile(ctx, file); err != nil {
		if _, unreadable := plan.Read(out.Bytes()); unreadable != nil {
			return nil, err
		}
	}
	return out.Bytes(), nil
}
