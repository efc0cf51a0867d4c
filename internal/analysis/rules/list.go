package rules

// Families returns every rule, grouped as the manual lists them.
func Families() []Family {
	return []Family{
		{"Moves", []*Rule{
			//refactor
		}},

		{"Import and removed", []*Rule{
			importChanges, importReplaces, importDuplicate, importNoEffect, importStale, importGeneratedConfig,
			removedDestroys, forgetRule,
		}},

		{"Destroy and replace", []*Rule{
			destroyRule, replaceRule,
		}},

		{"Dependencies", []*Rule{
			//config
		}},

		{"Lock files and modules", []*Rule{
			//versions
		}},

		{"Terraform version and pipeline", []*Rule{
			//versions
		}},

		{"The plan itself", []*Rule{
			planIncomplete, planMissing, planBehindBase, planExposesSecrets,
		}},
	}
}
