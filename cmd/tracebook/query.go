package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"tracebook/internal/config"
	"tracebook/internal/pipeline"
	"tracebook/internal/query"
	"tracebook/internal/store"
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

func (p *project) query(command *cobra.Command, statement, format string, to io.Writer) error {
	return p.withPublication(command, func(db *store.DB) error {
		return query.Print(command.Context(), db, statement, format, to)
	})
}

// withPublication calls read with a read-only view of the current publication.
func (p *project) withPublication(command *cobra.Command, read func(*store.DB) error) error {
	settings, err := p.settings()
	if err != nil {
		return err
	}
	snapshot, err := filepath.EvalSymlinks(filepath.Join(p.root, config.CurrentLink, config.SnapshotFile))
	if errors.Is(err, fs.ErrNotExist) {
		return p.unpublished()
	} else if err != nil {
		return err
	}
	// A large sort spills to a folder of its own: by default it would go into the publication,
	// under the same file names as any other reader's.
	spill, err := os.MkdirTemp("", "tracebook-query-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(spill)
	db, err := pipeline.Open(command.Context(), "", settings)
	if err != nil {
		return err
	}
	defer db.Close()
	if err := query.Confine(command.Context(), db, snapshot, spill); err != nil {
		return err
	}
	return read(db)
}

func (p *project) unpublished() error {
	return fmt.Errorf("nothing is published in %q; name a project with -C, or publish with 'tracebook run'", p.root)
}

type titledQuery struct{ title, statement string }

// show prints each query's title and table.
func (p *project) show(command *cobra.Command, queries []titledQuery) error {
	for _, q := range queries {
		fmt.Fprintf(command.OutOrStdout(), "\n%s:\n\n", q.title)
		if err := p.query(command, q.statement, "table", command.OutOrStdout()); err != nil {
			return err
		}
	}
	return nil
}
