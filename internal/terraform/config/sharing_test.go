package config_test

import (
	"io/fs"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/planward/planward/internal/terraform/config"
)

func TestSidesShareOnlyEqualFiles(t *testing.T) {
	same := &fstest.MapFile{Data: []byte("a = 1\n")}
	head := config.NewRepo(fstest.MapFS{"same.tf": same, "edited.tf": {Data: []byte("a = 2\n")}})
	base := head.Beside(fstest.MapFS{"same.tf": same, "edited.tf": same})
	if head.File("same.tf").Body != base.File("same.tf").Body {
		t.Error("an unchanged file was parsed twice")
	}
	if f := base.File("edited.tf"); f.Body == head.File("edited.tf").Body || f.Path != "edited.tf" {
		t.Errorf("the base's edited file is %s: %s", f.Path, f.Source)
	}
}

func TestLinkedSettingsAreNoRoot(t *testing.T) {
	repo := config.NewRepo(fstest.MapFS{
		"shared/provider.tf": {Data: []byte(`provider "aws" {}`)},
		"dev/provider.tf":    {Data: []byte("../shared/provider.tf"), Mode: fs.ModeSymlink},
		"dev/main.tf":        {Data: []byte(`resource "aws_vpc" "main" {}`)},
		"prod/main.tf":       {Data: []byte("../dev/main.tf"), Mode: fs.ModeSymlink},
	})
	if got := repo.Roots(); !slices.Equal(got, []string{"dev", "prod"}) {
		t.Errorf("roots are %v", got)
	}
}
