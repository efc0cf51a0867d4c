package analysis_test

import (
	"fmt"
	"os"
	"testing"

	"github.com/planward/planward/internal/analysis"
	"github.com/planward/planward/internal/analysis/analysistest"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/testenv"
)

// manyRoots returns roots that share one module, in which the bucket has the
// given label. The first root's topics have the other.
func manyRoots(n int, bucket, topic string) sourceFiles {
	files := sourceFiles{"modules/app/main.tf": hcl(`variable "name" {}`,
		fmt.Sprintf(`resource "aws_s3_bucket" %q { bucket = "${var.name}-data" }`, bucket),
		fmt.Sprintf(`resource "aws_s3_bucket_versioning" "this" { bucket = aws_s3_bucket.%s.id }`, bucket),
		`resource "aws_sqs_queue" "this" {;for_each = toset(["a", "b", "c"]);name = "${var.name}-${each.key}";}`)}
	for i := range n {
		dir := fmt.Sprint("envs/r", i)
		files[dir+"/versions.tf"] = hcl(`provider "aws" { region = "eu-west-1" }`,
			fmt.Sprintf(`terraform {;required_version = ">= 1.10";backend "s3" {;bucket = "states";key = %q;};}`, dir))
		files[dir+"/main.tf"] = hcl(fmt.Sprintf(`module "app" {;source = "../../modules/app";name = "r%d";}`, i))
		for j := range 6 {
			files[dir+"/main.tf"] += hcl(
				fmt.Sprintf(`resource "aws_sns_topic" "%s%d" { name = "r%d-%[2]d" }`, topic, j, i),
			)
		}
		topic = "topic"
	}
	return files
}

func BenchmarkSourceAlone(b *testing.B) {
	for _, roots := range []int{50, 500} {
		for _, c := range []struct {
			name, bucket, topic string
			moves               int
		}{{"one root", "this", "renamed", 6}, {"shared module", "renamed", "topic", roots}} {
			b.Run(fmt.Sprint(c.name, "/", roots), func(b *testing.B) {
				base, head := b.TempDir(), b.TempDir()
				testenv.WriteFiles(b, base, manyRoots(roots, "this", "topic"))
				testenv.WriteFiles(b, head, manyRoots(roots, c.bucket, c.topic))
				for b.Loop() {
					in := analysis.Input{Head: config.NewRepo(os.DirFS(head))}
					if in.Base = in.Head.Beside(os.DirFS(base)); len(analysistest.Run(b, in).Moves) != c.moves {
						b.Fatal("moves are missed")
					}
				}
			})
		}
	}
}
