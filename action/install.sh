#!/usr/bin/env bash
# Puts planward on PATH for the rest of a job, and changes nothing else there.
#
#   install.sh find    uses the one on PATH, else the binary of the action's release.
#                      With neither, it outputs the key and the folder of a cached build.
#   install.sh build   builds the action's checkout, unless the cache has filled that folder.
set -euo pipefail

source=$(cd "$(dirname "$0")/.." && pwd)
bin=$RUNNER_TEMP/planward-bin
exe='' archive=tar.gz
case $RUNNER_OS in
  Windows) os=windows exe=.exe archive=zip ;;
  macOS) os=darwin ;;
  *) os=linux ;;
esac
case $RUNNER_ARCH in
  X64) arch=amd64 ;;
  X86) arch=386 ;;
  *) arch=$(tr '[:upper:]' '[:lower:]' <<<"$RUNNER_ARCH") ;;
esac

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

fail() {
  echo "::error title=planward::$1"
  exit 1
}

sha256() { if [ "$os" = darwin ]; then shasum -a 256; else sha256sum; fi | cut -d ' ' -f 1; }

download() { curl --fail --silent --location --retry 3 --output "$scratch/$2" "$1"; }

# unpack FILE CHECKSUM unpacks a download into the scratch folder.
unpack() {
  [ "$(sha256 <"$scratch/$1")" = "$2" ] ||
    fail "$1 does not match its published checksum, so it was not run. Run the job again, and check the release if this repeats."
  if [ $archive = zip ]; then (cd "$scratch" && unzip -q "$1"); else (cd "$scratch" && tar -xzf "$1"); fi
}

# Only a version's tag names a release. A job that pins a commit gets that
# commit's source, and never a file that could be replaced later.
install_release() {
  [[ ${ACTION_REF:-} =~ ^v[0-9]+\.[0-9]+\.[0-9]+ ]] || return 1
  local from=$GITHUB_SERVER_URL/$ACTION_REPOSITORY/releases/download/$ACTION_REF
  local name=planward_${ACTION_REF}_${os}_$arch
  download "$from/SHA256SUMS" SHA256SUMS && download "$from/$name.$archive" "$name.$archive" || return 1
  unpack "$name.$archive" "$(awk -v file="$name.$archive" '$2 == file { print $1 }' "$scratch/SHA256SUMS")"
  mkdir -p "$bin" && mv "$scratch/$name/planward$exe" "$bin/"
}

source_digest() {
  cd "$source"
  find go.mod go.sum cmd/planward internal -name testdata -prune -o -type f ! -name '*_test.go' -print |
    LC_ALL=C sort | tr '\n' '\0' | xargs -0 cat | sha256
}

# find_go sets go to the job's own Go, which fetches a newer toolchain if it has
# to. Without one, or with one from before toolchains, it downloads a private copy.
find_go() {
  if go=$(command -v go) && [ -n "$("$go" env GOTOOLCHAIN)" ]; then
    return
  fi
  local name
  name=go$(awk '$1 == "go" { print $2 }' "$source/go.mod").$os-$arch.$archive
  if ! download "https://dl.google.com/go/$name" "$name" || ! download "https://dl.google.com/go/$name.sha256" sum; then
    fail "planward has to be built, and Go could not be downloaded. Install Go, or planward itself, in an earlier step."
  fi
  unpack "$name" "$(cat "$scratch/sum")"
  go=$scratch/go/bin/go
  unset GOROOT
}

case $1 in
  find)
    if command -v planward >/dev/null; then
      exit
    elif install_release; then
      echo "$bin" >>"$GITHUB_PATH"
    else
      printf 'key=planward-%s-%s-%s\nfolder=%s\n' "$os" "$arch" "$(source_digest)" "$bin" >>"$GITHUB_OUTPUT"
    fi
    ;;
  build)
    if [ ! -f "$bin/planward$exe" ]; then
      find_go
      CGO_ENABLED=0 GOWORK=off GOTOOLCHAIN=auto GOOS=$os GOARCH=$arch \
        "$go" build -C "$source" -mod=readonly -buildvcs=false -ldflags '-s -w' -o "$bin/" ./cmd/planward
    fi
    echo "$bin" >>"$GITHUB_PATH"
    ;;
esac
