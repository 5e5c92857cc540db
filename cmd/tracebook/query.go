package main

import (
	"errors"
	"io"
	"strings"

	"github.com/spf13/cobra"
)

func queryCommand(p *project) *cobra.Command {
	var out output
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
			return out.write(command, p, func(format string, to io.Writer) error { return p.query(command, args[0], format, to) })
		},
	}
	out.addFlags(command)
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
