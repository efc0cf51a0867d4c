name: planward
description: Pack a Terraform or OpenTofu plan, without its secrets, and upload it for planward to review.
branding:
  icon: shield
  color: purple

inputs:
  plan:
    description: The saved plan, binary or JSON. A relative path is looked for in root, then in the job's workspace.
    default: tfplan
  root:
    description: The root module's folder, where init and plan ran.
    default: .
  workspace:
    description: The workspace, or any name that tells several plans of one root apart. The default is the selected workspace.
    default: ""
  retention-days:
    description: Days to keep the artifact. The default is the repository's setting.
    default: ""

outputs:
  artifact-name:
    description: The name of the uploaded artifact.
    value: ${{ steps.pack.outputs.name }}
  file:
    description: The packed plan on the runner.
    value: ${{ steps.pack.outputs.file }}

runs:
  using: composite
  steps:
    - name: Look for planward
      id: find
      shell: bash
      run: |
        if command -v planward > /dev/null; then
          echo "found=true" >> "$GITHUB_OUTPUT"
        fi

    - name: Set up Go
      if: steps.find.outputs.found != 'true'
      uses: actions/setup-go@v6
      with:
        go-version-file: ${{ github.action_path }}/go.mod
        cache: false

    - name: Build planward
      if: steps.find.outputs.found != 'true'
      shell: bash
      env:
        CGO_ENABLED: "0"
        GOWORK: "off"
      run: |
        bin="$RUNNER_TEMP/planward-bin"
        mkdir -p "$bin"
        go build -C "$GITHUB_ACTION_PATH" -buildvcs=false -o "$bin/" ./cmd/planward
        echo "$bin" >> "$GITHUB_PATH"

    - name: Pack the plan
      id: pack
      shell: bash
      env:
        PLAN: ${{ inputs.plan }}
        ROOT: ${{ inputs.root }}
        WORKSPACE: ${{ inputs.workspace }}
      run: |
        ROOT="${ROOT:-.}"
        if [ -f "$ROOT/$PLAN" ]; then
          PLAN="$ROOT/$PLAN"
        fi
        if [ -z "$WORKSPACE" ]; then
          WORKSPACE="${TF_WORKSPACE:-$(cd -- "$ROOT" 2> /dev/null && cat "${TF_DATA_DIR:-.terraform}/environment" 2> /dev/null || true)}"
        fi
        file="$(mktemp -d "$RUNNER_TEMP/planward.XXXXXX")/planward.json"
        planward pack --root="$ROOT" --workspace="$WORKSPACE" --output="$file" -- "$PLAN"

        # The name spells out the state and the attempt, so no two collide, and
        # planward knows whose plan it was even after it has expired.
        escape() {
          local text="$1" c
          for c in '%' '+' '@' '~' '"' ':' '<' '>' '|' '*' '?' $'\\' $'\r' $'\n'; do
            text="${text//"$c"/$(printf '%%%02X' "'$c")}"
          done
          printf '%s' "${text//\//+}"
        }
        if ! folder="$(git -C "$ROOT" rev-parse --show-prefix 2> /dev/null)"; then
          folder="$(cd -- "$ROOT" && pwd -P)/"
          folder="${folder#"$(pwd -P)/"}"
        fi
        folder="${folder%%.terragrunt-cache/*}"
        folder="${folder%/}"
        name="planward-$(escape "${folder:-.}")"
        if [ "${WORKSPACE:-default}" != default ]; then
          name="$name@$(escape "$WORKSPACE")"
        fi
        {
          echo "name=$name~$GITHUB_RUN_ATTEMPT"
          echo "file=$file"
        } >> "$GITHUB_OUTPUT"

    - name: Upload the packed plan
      uses: actions/upload-artifact@v7
      with:
        name: ${{ steps.pack.outputs.name }}
        path: ${{ steps.pack.outputs.file }}
        if-no-files-found: error
        retention-days: ${{ inputs.retention-days }}
