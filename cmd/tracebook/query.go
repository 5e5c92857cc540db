package main

import (
	"errors"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"tracebook/internal/progress"
	"tracebook/internal/query"
)

func queryCommand(p *project) *cobra.Command {
	var format, output string
	formats := strings.Join(query.Formats, ", ")
	command := &cobra.Command{
		Use:   "query SQL",
		Short: "Run read-only SQL on the published tables",
		Long: `Query runs one SELECT, DESCRIBE, SHOW or SUMMARIZE, in DuckDB's SQL, on the current
publication. It can change nothing and read no other file, and it works during a run.
Times are shown in UTC.

--output writes a file, whole or not at all, in the format that its name ends with. For a
spreadsheet, xlsx is best. In a CSV file, text that a spreadsheet would run or change, such
as =1+1 or 007, gets an apostrophe before it; CSV on standard output is exact.`,
		Example: `  tracebook query "show tables"
  tracebook query "select column_name, comment from duckdb_columns where table_name = 'mastery'"
  tracebook query --output review.xlsx "select * from grades where needs_review"
  tracebook query --format csv "from mastery" | gzip > mastery.csv.gz`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 {
				return errors.New("expected the SQL as one argument, in quotes")
			}
			return nil
		},
		RunE: func(command *cobra.Command, args []string) error {
			if command.Flags().Changed("output") && output == "" {
				return usageError("--output is empty; expected a file's name")
			}
			format, err := outputFormat(format, output, command.OutOrStdout())
			if err != nil {
				return err
			}
			if output == "" {
				return p.query(command, args[0], format, command.OutOrStdout())
			}
			return p.writeWhole(output, func(file io.Writer) error { return p.query(command, args[0], format, file) })
		},
	}
	command.Flags().StringVar(&format, "format", "", "write as `FORMAT`: "+formats+" (default table, or as --output ends)")
	command.Flags().StringVarP(&output, "output", "o", "", "write to `FILE`, replacing it")
	return command
}

// shieldComments keeps SQL that opens with a comment line from being read as a flag.
func shieldComments(args []string) []string {
	for i, arg := range args {
		if strings.HasPrefix(arg, "--") && strings.Contains(arg, "\n") {
			args[i] = " " + arg
		}
	}
	return args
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
