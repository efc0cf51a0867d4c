// Package e2e tests planward as its users meet it: the built programs, real
// Terraform, the generated workflow, and the commands that the manual shows.
//
// It has no code but tests. GitHub is the stand-in and its runner is imitated,
// so the tests cannot show that either behaves as documented.
package e2e
