version: "2"

run:
  allow-parallel-runners: true

linters:
  default: standard # errcheck, govet, ineffassign, staticcheck, unused
  enable:
    - bidichk
    - bodyclose
    - copyloopvar
    - durationcheck
    - errname
    - errorlint
    - gocheckcompilerdirectives
    - gocognit
    - gocritic
    - gosec
    - intrange
    - makezero
    - modernize
    - nilerr
    - nolintlint
    - nosprintfhostport
    - reassign
    - revive
    - unconvert
    - usestdlibvars
    - usetesting
    - wastedassign
  settings:
    gocognit:
      min-complexity: 40
    gosec:
      excludes:
        - G104 # errcheck's job
        - G115 # pixel and descriptor code narrows integers on purpose
        - G304 # reading the files that users name is the product
        - G404 # seeded generators keep results repeatable; secrets use crypto/rand
        - G602 # cannot follow loops over fixed arrays
        - G703 # as G304
    nolintlint:
      require-explanation: true
      require-specific: true
    revive:
      enable-default-rules: true
  exclusions:
    presets:
      - std-error-handling
    rules:
      - path: _test\.go
        linters: [errcheck, gosec]
      - path: segmenter/decode/
        text: dupSubExpr # in the code that cgo generates
        linters: [gocritic]

formatters:
  enable:
    - gofmt
    - goimports

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
