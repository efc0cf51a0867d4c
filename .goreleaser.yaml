# Both programs in one archive for each platform. The action finds an archive by its name.
version: 2
project_name: planward

builds:
  - id: planward
    main: ./cmd/planward
    binary: planward
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X github.com/planward/planward/internal/cli.release=v{{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"
  - id: server
    main: ./cmd/server
    binary: planward-server
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X main.version=v{{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - name_template: planward_v{{ .Version }}_{{ .Os }}_{{ .Arch }}
    wrap_in_directory: true
    files: [LICENSE]
    format_overrides:
      - goos: windows
        formats: [zip]

checksum:
  name_template: SHA256SUMS

changelog:
  disable: true # CHANGELOG.md says what changed

release:
  draft: true
