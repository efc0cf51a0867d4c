package artifact

import (
	"archive/zip"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"
	"github.com/zclconf/go-cty/cty/msgpack"
	"google.golang.org/protobuf/encoding/protowire"

	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/plan"
)

// IsSaved reports whether data is what "plan -out" saves, which only the program that made it can read.
func IsSaved(data []byte) bool { return toolsFor(data) != nil }

// toolsFor returns the programs to try on a saved plan, or nil for other data.
// The setup actions keep the real program under the name with "-bin".
func toolsFor(data []byte) []string {
	terraform, tofu := []string{"terraform-bin", "terraform"}, []string{"tofu-bin", "tofu"}
	if !isZip(data) {
		start := data[:min(len(data), 8*headSize)]
		switch {
		case !bytes.HasPrefix(bytes.TrimSpace(start), []byte("{")) || planStart.Match(start):
		case bytes.Contains(start, []byte(`"encrypted_data"`)):
			return tofu
		case bytes.Contains(start, []byte(`"remote_plan_format"`)): // the bookmark of a run in HCP Terraform
			return append(terraform, tofu...)
		}
		return nil
	}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil || !isBinaryPlan(archive) {
		return nil
	}
	lock, _ := fs.ReadFile(archive, ".terraform.lock.hcl") // a plan need not have one
	if bytes.Contains(lock, []byte("registry.opentofu.org/")) || bytes.Contains(lock, []byte(`"tofu init"`)) {
		return append(tofu, terraform...)
	}
	return append(terraform, tofu...)
}

// ShowJSON converts a saved plan with the named program or, if that is empty,
// with the one that made it. Only the same release can, and only where init has run.
func ShowJSON(ctx context.Context, saved []byte, root, program string) ([]byte, error) {
	tools, dir := toolsFor(saved), workingFolder(root)
	if program != "" {
		tools = []string{program}
	}
	folder, err := os.MkdirTemp("", "planward-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder)
	args, file := []string{"show", "-json", "-no-color"}, filepath.Join(folder, "tfplan")
	if err := os.WriteFile(file, saved, 0o600); err != nil {
		return nil, err
	}
	if values := constValues(saved, dir); values != nil {
		valuesFile := filepath.Join(folder, "const.tfvars.json")
		if err := os.WriteFile(valuesFile, values, 0o600); err != nil {
			return nil, err
		}
		args = append(args, "-var-file="+valuesFile)
	}
	var first error
	for _, tool := range tools {
		found, err := exec.LookPath(tool)
		if err != nil {
			continue
		}
		data, err := show(ctx, absolute(found), dir, append(args, file))
		if err == nil {
			return data, nil
		}
		first = cmp.Or(first, fmt.Errorf("`%s show -json` cannot read this binary plan in %s: name the root in which "+
			"init and plan ran, and put the same release on PATH: %w", tool, root, err))
	}
	return nil, cmp.Or(first, errors.New("this is a binary plan, and the program that made it is not on PATH: "+
		"install it, or give the output of `terraform show -json tfplan`"))
}

func show(ctx context.Context, program, dir string, args []string) ([]byte, error) {
	cmd := exec.CommandContext(ctx, program, args...)
	// Arguments that the job gives every command, such as -var, are none of show's.
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "TF_CLI_ARGS=", "TF_LOG=", "TF_INPUT=0", "CHECKPOINT_DISABLE=1")
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err == nil {
		return out, nil
	}
	if _, unreadable := plan.Read(out); unreadable == nil { // a plan that failed is shown all the same
		return out, nil
	}
	return nil, fmt.Errorf("%w: %s", err, strings.TrimSpace(stderr.String()))
}

// constValues returns, as a file of values, what a saved plan gave the root's
// const variables. Terraform 1.15 needs them to load the modules, and does not
// take them from the plan. It returns nil if there are none.
func constValues(saved []byte, dir string) []byte {
	archive, err := zip.NewReader(bytes.NewReader(saved), int64(len(saved)))
	root := config.NewRepo(os.DirFS(dir)).ModuleFor(".", plan.Terraform)
	if err != nil || root == nil {
		return nil
	}
	wanted := map[string]bool{}
	for _, v := range root.Variables {
		if isConst, _ := v.Bool("const"); isConst {
			wanted[v.Name] = true
		}
	}
	if len(wanted) == 0 {
		return nil
	}
	message, _ := fs.ReadFile(archive, "tfplan") // show reports a damaged plan
	values := map[string]ctyjson.SimpleJSONValue{}
	// Field 2 of the plan maps each variable's name (1) to a value (2), which is msgpack (1).
	for _, entry := range protoFields(message, 2) {
		name := string(bytes.Join(protoFields(entry, 1), nil))
		if !wanted[name] {
			continue
		}
		packed := protoFields(bytes.Join(protoFields(entry, 2), nil), 1)
		if v, err := msgpack.Unmarshal(bytes.Join(packed, nil), cty.DynamicPseudoType); err == nil &&
			v.IsWhollyKnown() {
			values[name] = ctyjson.SimpleJSONValue{Value: v}
		}
	}
	data, _ := json.Marshal(values) // known values always encode
	return data
}

// protoFields returns each length-delimited field of a Protocol Buffers message that has the given number.
func protoFields(message []byte, want protowire.Number) (fields [][]byte) {
	for len(message) > 0 {
		number, kind, length := protowire.ConsumeField(message)
		if length < 0 {
			break
		}
		if number == want && kind == protowire.BytesType {
			field, _ := protowire.ConsumeBytes(message[protowire.SizeTag(number):])
			fields = append(fields, field)
		}
		message = message[length:]
	}
	return fields
}
