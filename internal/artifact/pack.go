package artifact

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"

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
			return nil, &Error{
				options.Root, errors.New("there is no such folder: give --root the root module that was planned"),
			}
		}
	}
	if IsSaved(data) {
		var err error
		if data, err = ShowJSON(ctx, data, cmp.Or(options.Root, "."), options.Tool); err != nil {
			return nil, &Error{name, err}
		}
	}
	entries, err := ReadBytes(name, data, options.Limits)
	if err != nil {
		return nil, err
	}
	if len(entries) > 1 {
		return nil, &Error{
			name, fmt.Errorf("it holds %d plans, and a packed file is for one state: save each plan by itself and "+
				"pack it with its own --root", len(entries)),
		}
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
	p := entries[0].Plan
	origin.Differs = cmp.Or(origin.Differs, checkout.asBase(p, origin))
	return seal(p, origin, checkout.policy(p, origin, options), sources), nil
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
