package config

import "testing"

func TestFilesThatExpressionsReadAreInputs(t *testing.T) {
	r := repoOf("live/main.tf", `
module "m" { source = "../mod[1]" }
locals {
  a = file("config.yaml")
  b = yamldecode(file("${path.root}/../shared/teams.yaml"))
  c = [for f in fileset(path.module, "rules/**/*.{json,yml}") : file("${path.module}/${f}")]
  d = [file(var.any), file("${var.dir}/x.txt"), file("/etc/hosts"), file("~/.ssh/id.pub"), file(""), file()]
}`, "live/more.tf.json", `{"locals": {"e": "${filesha256(\"app.zip\")}"}}`,
		"mod[1]/main.tf", `
resource "aws_instance" "web" {
  user_data = templatefile("${path.module}/init.sh.tftpl", {})
  tags      = { p = file(abspath("${path.module}/policies/${each.key}.json")), q = file("beside-the-root.txt") }
}`)
	in := r.Inputs("live")
	for file, want := range map[string]bool{
		"live/config.yaml": true, "shared/teams.yaml": true, "live/rules/a/b.yml": true, "live/app.zip": true,
		"mod[1]/init.sh.tftpl": true, "mod[1]/policies/read.json": true, "live/beside-the-root.txt": true,
		"live/README.md": false, "live/rules/README.md": false, "live/a/x.txt": false, "live/etc/hosts": false,
		"mod[1]/README.md": false, "mod[1]/policies/README.md": false, "mod[1]/beside-the-root.txt": false, "mod1/init.sh.tftpl": false,
	} {
		if in.Contains(file) != want {
			t.Errorf("Contains(%s) is not %t, with %q", file, want, in.Reads)
		}
	}
}
