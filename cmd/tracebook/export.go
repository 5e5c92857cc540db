package main

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"tracebook/internal/progress"
	"tracebook/internal/store"
	"tracebook/reports/postgres"
)

// No error here repeats an argument, as cobra's own would: it may hold a password.

func exportPublicationCommand(p *project) *cobra.Command {
	command := &cobra.Command{
		Use:   "export",
		Short: "Copy the published tables into PostgreSQL",
		RunE: func(command *cobra.Command, _ []string) error {
			return usageError("expected 'export postgres'\nSee '%s --help'.", command.CommandPath())
		},
	}
	command.SetFlagErrorFunc(func(*cobra.Command, error) error {
		return errors.New("a flag is unknown or has a bad value; expected --schema NAME, or --wait with a time such as 30s")
	})
	command.AddCommand(exportPostgresCommand(p))
	return command
}

func exportPostgresCommand(p *project) *cobra.Command {
	var options postgres.Options
	command := &cobra.Command{
		Use:   "postgres [CONNECTION]",
		Short: "Copy the current publication into a PostgreSQL schema",
		Long: `This copies every published table, with its types and comments, in one transaction. Readers
see the old publication or the new one, and their grants and views stay. It replaces only the
tables that it made, and it works during a run.

It connects as psql does: by PGHOST, PGPORT, PGDATABASE, PGUSER, PGSSLMODE, PGSERVICE and the
like, or by CONNECTION, a URL or key=value pairs. Put the password in ~/.pgpass or PGPASSWORD,
since other users of this machine can see a command line.

It exits with 3 if it exported, but a view uses a table or column that is no longer published.`,
		Example: `  PGHOST=db.example.org PGDATABASE=school tracebook export postgres
  tracebook export postgres --schema north postgres://tracebook@db.example.org/school`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) (err error) {
			if err := postgres.CheckSchema(options.Schema); err != nil {
				return usageError("--schema: %w", err)
			}
			if options.Wait < 0 {
				return usageError("--wait is negative; expected a time such as 30s")
			}
			if options.Connection, err = postgres.ParseConnection(strings.Join(args, "")); err != nil {
				return exitError{err, exitUsage}
			}
			return p.exportPostgres(command, options)
		},
	}
	command.Flags().StringVar(&options.Schema, "schema", "tracebook", "copy into the schema `NAME`, made if need be")
	command.Flags().DurationVar(&options.Wait, "wait", 10*time.Minute, "wait up to `TIME` for another export or a lock")
	return command
}

func (p *project) exportPostgres(command *cobra.Command, options postgres.Options) error {
	// The server takes rows more slowly than one thread gives them, and more would only burn CPU in waking each other.
	publication := func(read func(*store.DB) error) error { return p.withPublicationOn(1, command, read) }
	if err := publication(func(*store.DB) error { return nil }); err != nil { // with nothing to send, do not connect
		return err
	}
	bar := progress.New(command.ErrOrStderr())
	options.Progress = bar
	result, err := postgres.Export(command.Context(), publication, options)
	if bar.Close(); err != nil {
		// Not wrapped, or main would take a broken connection for a closed stdout, and exit with 0.
		return errors.New(err.Error())
	}
	_, err = fmt.Fprintf(command.OutOrStdout(), "Exported %d tables and %s rows to the schema %s.\n",
		result.Tables, humanize.Comma(int64(result.Rows)), progress.Printable(options.Schema))
	if len(result.Warnings) > 0 {
		return exitError{errors.New(strings.Join(result.Warnings, "\n")), exitSetAside}
	}
	return err
}
