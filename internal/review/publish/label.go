package publish

import (
	"context"
	"slices"
	"strings"
)

// Labels leaves a pull request that has the given labels with the one that is
// wanted, if any, and with none of the others.
func (p *Publisher) Labels(ctx context.Context, have []string, wanted string, others []string) error {
	has := func(label string) bool { // GitHub ignores case in a label's name
		return slices.ContainsFunc(have, func(other string) bool { return strings.EqualFold(other, label) })
	}
	stale := slices.DeleteFunc(slices.Clone(others), func(label string) bool { return !has(label) })
	lacking := wanted != "" && !has(wanted)
	if len(stale) == 0 && !lacking {
		return nil
	}
	if err := p.CheckHead(ctx); err != nil {
		return err
	}
	// Automation may merge on a label, so one that no longer holds goes first.
	for _, label := range stale {
		if err := p.Repo.RemoveLabel(ctx, p.Number, label); err != nil {
			return err
		}
	}
	if !lacking {
		return nil
	}
	return p.Repo.AddLabel(ctx, p.Number, wanted)
}
