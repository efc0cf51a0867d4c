# A tag such as v1.2.3 makes a draft release, with both programs for Linux, macOS and Windows.
name: release

on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+*"]

permissions:
  contents: write

jobs:
  release:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0 # GoReleaser reads the version from the tags
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version: stable
          cache: false
      - run: go test ./...
        env:
          CI: "" # skip what needs the tools that the ci workflow installs
      - uses: goreleaser/goreleaser-action@v6
        with:
          version: v2.11.2
          args: release
        env:
          GITHUB_TOKEN: ${{ github.token }}
