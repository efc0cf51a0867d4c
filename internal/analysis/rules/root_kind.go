package rules

import "github.com/planward/planward/internal/terraform/config"

var (
	entryDirs  = (*config.Repo).Entries
	rootSignOf = (*config.Repo).RootSign
	isShowcase = config.IsShowcase
)

const (
	notApplied  = config.NotApplied
	mayBeRoot   = config.MayBeRoot
	plainlyRoot = config.PlainlyRoot
)
