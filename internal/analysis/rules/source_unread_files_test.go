package rules

import (
	"fmt"
	"testing"

	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/testenv"
)

func TestAnEditBeyondTheLimitOnCallsIsAnEditToTheRoot(t *testing.T) {
	const depth = 16 // each module calls the next twice
	treeWith := func(deepest string) *config.Tree {
		files := map[string]string{fmt.Sprintf("m%d/main.tf", depth): deepest}
		for i := range depth {
			files[fmt.Sprintf("m%d/main.tf", i)] = fmt.Sprintf(
				"module \"a\" { source = \"../m%[1]d\" }\nmodule \"b\" { source = \"../m%[1]d\" }", i+1)
		}
		return config.NewRepo(testenv.MapFS(files)).Tree("m0", "")
	}
	head, base := treeWith(""), treeWith(`resource "a_b" "c" {}`)
	if !head.TooLarge || sameFiles(head, base) {
		t.Errorf("TooLarge is %t, and the files count as the same: %t", head.TooLarge, sameFiles(head, base))
	}
}
