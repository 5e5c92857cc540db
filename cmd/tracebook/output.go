package main

import (
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"tracebook/internal/progress"
	"tracebook/internal/query"
)

// output is where, and in what format, a command writes its table.
type output struct{ format, path string }

func (o *output) addFlags(command *cobra.Command) {
	command.Flags().StringVar(&o.format, "format", "",
		"write as `FORMAT`: "+strings.Join(query.Formats, ", ")+" (default table, or as --output ends)")
	command.Flags().StringVarP(&o.path, "output", "o", "", "write to `FILE`, replacing it")
}

func (o *output) write(command *cobra.Command, p *project, table func(format string, to io.Writer) error) error {
	if command.Flags().Changed("output") && o.path == "" {
		return usageError("--output is empty; expected a file's name")
	}
	format, err := outputFormat(o.format, o.path, command.OutOrStdout())
	if err != nil {
		return err
	}
	if o.path == "" {
		return table(format, command.OutOrStdout())
	}
	return p.writeWhole(o.path, func(file io.Writer) error { return table(format, file) })
}

// outputFormat settles the format from the flags, of which either may be empty.
func outputFormat(format, path string, stdout io.Writer) (string, error) {
	formats := strings.Join(query.Formats, ", ")
	implied := strings.ToLower(strings.TrimPrefix(filepath.Ext(path), "."))
	if implied == "txt" || path == "" {
		implied = "table"
	}
	isImplied := slices.Contains(query.Formats, implied)
	switch {
	case format == "" && !isImplied:
		return "", usageError("the name %q does not say which format to write; add --format with one of: %s", path, formats)
	case format == "":
		format = implied
	case !slices.Contains(query.Formats, format):
		return "", usageError("--format is %q; expected one of: %s", format, formats)
	case isImplied && implied != "table" && implied != format:
		return "", usageError("--format is %s, but the name %q says %s", format, path, implied)
	}
	switch {
	case path != "" && format == "csv":
		return query.SpreadsheetCSV, nil
	case path == "" && (format == "parquet" || format == "xlsx") && progress.TerminalWidth(stdout) > 0:
		return "", usageError("%s is not for a terminal; add --output result.%[1]s", format)
	}
	return format, nil
}
