package versions_test

import "testing"

func TestWhatTheRepositoryAlreadyDoesIsNotNew(t *testing.T) {
	const state = "terraform {\n  backend \"gcs\" {}\n}\n"
	jobs := files{"jobs/main.tf": core("1.14.5")}
	check(t, []variant{
		{
			name: "a pin that every root has outgrown", base: files{".tool-versions": "terraform 1.6.4", "app/main.tf": core("1.14.5")}, edits: jobs,
			want: "core-constraint-conflict low jobs/main.tf:2; core-constraint-conflict old app/main.tf:2",
		},
		{
			name: "a pin that is in use", base: files{".tool-versions": "terraform 1.6.4", "app/main.tf": core("1.6.4")}, edits: jobs,
			want: "core-constraint-conflict high jobs/main.tf:2",
		},
		{
			name:  "the last lock file, which git is told to ignore",
			base:  files{".gitignore": lockFile, "main.tf": pet, "state.tf": state, lockFile: locked("random", "3.9.0", full)},
			edits: files{lockFile: deleted},
			want:  "lock-missing low main.tf:1",
		},
	})
}
