package config

import (
	"slices"
	"testing"

	"github.com/planward/planward/internal/testenv"
)

func TestABackendWithSettingsMakesARoot(t *testing.T) {
	const remote, empty = "terraform {\n backend \"s3\" { key = \"k\" }\n}", "terraform {\n backend \"s3\" {}\n}"
	repo := NewRepo(testenv.MapFS(map[string]string{
		"envs/tests/main.tf": remote, "examples/use/main.tf": empty, "prod/main.tf": remote, "shared/main.tf": empty,
		"dr/main.tf": "module \"a\" { source = \"../prod\" }\nmodule \"b\" { source = \"../shared\" }",
	}))
	if got := repo.Entries(); !slices.Equal(got, []string{"dr", "envs/tests", "prod"}) {
		t.Errorf("Entries() = %v", got)
	}
	if repo.RootSign("envs/tests") != PlainlyRoot || repo.RootSign("examples/use") != NotApplied {
		t.Error("among samples, exactly a backend with settings shows a state")
	}
}
