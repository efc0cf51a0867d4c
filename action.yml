name: planward
description: Upload a Terraform or OpenTofu plan without its secrets, or review a pull request's plans.
branding:
  icon: shield
  color: purple

inputs:
  command:
    description: >-
      What to do: pack uploads a plan, ci reviews the pull request of this event, and setup only puts planward on PATH.
    default: pack
  token:
    description: The token with which pack fetches the base commit, and ci reads and reports.
    default: ${{ github.token }}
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
      env:
        COMMAND: ${{ inputs.command }}
        ACTION_REPOSITORY: ${{ github.action_repository }}
        ACTION_REF: ${{ github.action_ref }}
      run: |
        case "$COMMAND" in
          pack | ci | setup) bash "$GITHUB_ACTION_PATH/action/install.sh" find ;;
          *) echo "::error title=planward::The input 'command' must be pack, ci or setup." && exit 1 ;;
        esac

    - name: Restore an earlier build
      id: cache
      if: steps.find.outputs.key != ''
      uses: actions/cache/restore@v5
      with:
        key: ${{ steps.find.outputs.key }}
        path: ${{ steps.find.outputs.folder }}

    - name: Build planward
      if: steps.find.outputs.key != ''
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/action/install.sh" build

    # Saved now, since a job whose plan fails saves nothing at its end.
    - name: Keep the build
      if: steps.find.outputs.key != '' && steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v5
      with:
        key: ${{ steps.find.outputs.key }}
        path: ${{ steps.find.outputs.folder }}

    - name: Review
      if: inputs.command == 'ci'
      shell: bash
      env:
        GITHUB_TOKEN: ${{ inputs.token }}
      run: planward ci

    - name: Pack the plan
      if: inputs.command == 'pack'
      id: pack
      shell: bash
      env:
        PLAN: ${{ inputs.plan }}
        ROOT: ${{ inputs.root }}
        WORKSPACE: ${{ inputs.workspace }}
        GITHUB_TOKEN: ${{ inputs.token }}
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
      if: inputs.command == 'pack'
      uses: actions/upload-artifact@v7
      with:
        name: ${{ steps.pack.outputs.name }}
        path: ${{ steps.pack.outputs.file }}
        if-no-files-found: error
        retention-days: ${{ inputs.retention-days }}
