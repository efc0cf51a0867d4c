// Package examples holds the sample change that the demo plays. It is
// embedded, so the demo runs from any folder.
//
// The plans are Terraform's own output, which rename/record.sh records again.
package examples

import "embed"

// Files holds rename/base and rename/head, the repository before and after a
// database is renamed and a firewall rule edited;
// rename/plan.json, the plan of head; and
// rename/plan-moved.json, its plan once the moved block is added.
//
//go:embed all:rename/base all:rename/head rename/*.json
var Files embed.FS
