package rules

// Families returns every rule, grouped as the manual lists them.
func Families() []Family {
	return []Family{
		{"Moves", []*Rule{
			//refactor
		}},

		{"Import and removed", []*Rule{
			//changes
		}},

		{"Destroy and replace", []*Rule{
			//changes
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
			planMissing, planBehindBase, planExposesSecrets,
		}},
	}
}
