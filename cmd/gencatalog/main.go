// Gencatalog records what planward uses of real providers: each type's
// attributes, its resource identity, and which attributes force replacement.
// It writes one file for each provider, and the same files on every run.
//
//	go generate ./internal/terraform/catalog
//	go run ./cmd/gencatalog -out DIR [-prefix DIR] [-v] [PROVIDER...]
//
// It installs Terraform and the providers from conda-forge with micromamba.
// They run without credentials, against a stand-in on the loopback interface.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
)

var verbose = flag.Bool("v", false, "say why a provider would not plan a type")

func main() {
	log.SetFlags(0)
	out := flag.String("out", "", "folder to write the files to")
	prefix := flag.String("prefix", "", "conda environment to use (default: one in the user's cache)")
	flag.Parse()
	if err := run(context.Background(), *out, *prefix, flag.Args()); err != nil {
		log.Fatal("gencatalog: ", err)
	}
}

func run(ctx context.Context, out, prefix string, names []string) error {
	if out == "" {
		return errors.New("name the folder to write to with -out")
	}
	chosen, err := choose(names)
	if err != nil {
		return err
	}
	if prefix == "" {
		cache, err := os.UserCacheDir()
		if err != nil {
			return err
		}
		prefix = filepath.Join(cache, "planward-catalog")
	}
	if err := install(ctx, prefix, chosen); err != nil {
		return err
	}
	for _, p := range chosen {
		text, err := record(ctx, filepath.Join(prefix, "bin", "terraform"), filepath.Join(prefix, "plugins"), p)
		if err != nil {
			return fmt.Errorf("%s: %w", p.name, err)
		}
		if err := os.WriteFile(filepath.Join(out, p.name+".txt"), text, 0o644); err != nil {
			return err
		}
	}
	return nil
}

// choose returns the named providers, or all of them.
func choose(names []string) ([]provider, error) {
	if len(names) == 0 {
		return providers, nil
	}
	var chosen []provider
	for _, name := range names {
		i := slices.IndexFunc(providers, func(p provider) bool { return p.name == name })
		if i < 0 {
			return nil, fmt.Errorf("there is no provider %q: add it to providers.go", name)
		}
		chosen = append(chosen, providers[i])
	}
	return chosen, nil
}

// install puts Terraform and the providers in a conda environment.
func install(ctx context.Context, prefix string, chosen []provider) error {
	verb := "install"
	if _, err := os.Stat(filepath.Join(prefix, "conda-meta")); err != nil {
		verb = "create"
	}
	args := []string{verb, "--quiet", "--yes", "--prefix", prefix, "--override-channels", "--channel", "conda-forge"}
	args = append(args, "terraform="+terraformVersion)
	for _, p := range chosen {
		if !p.builtIn() {
			args = append(args, "terraform-provider-"+p.name+"="+p.version)
		}
	}
	if output, err := exec.CommandContext(ctx, "micromamba", args...).CombinedOutput(); err != nil {
		return fmt.Errorf("installing with micromamba: %w\n%s", err, output)
	}
	return nil
}

// record returns the catalogue's file for one provider.
func record(ctx context.Context, terraform, plugins string, p provider) ([]byte, error) {
	dir, err := os.MkdirTemp("", "gencatalog")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	cloud := startCloud()
	defer cloud.Close()

	w, err := newWorkspace(dir, terraform, plugins, p, cloud)
	if err != nil {
		return nil, err
	}
	schema, err := w.schema(ctx)
	if err != nil {
		return nil, err
	}
	effects, err := findEffects(ctx, w, schema.ResourceSchemas)
	if err != nil {
		return nil, err
	}
	log.Printf("%s %s: %d types, %d planned", p.name, p.version, len(schema.ResourceSchemas), len(effects))
	return format(p, schema, effects), nil
}
