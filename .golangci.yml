version: "2"
linters:
  default: standard
  enable: [copyloopvar, errorlint, intrange, misspell, nilerr, nolintlint, unconvert, usestdlibvars, wastedassign]
  settings:
    errcheck:
      exclude-functions:
        - (*bufio.Writer).WriteString # the error stays until Flush
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
